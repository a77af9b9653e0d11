// Recognising launch, gravity and move statements by their syntax and names.
#ifndef JUMPTUNE_GAME_GUESS_STATEMENTS_H
#define JUMPTUNE_GAME_GUESS_STATEMENTS_H

#include "source/function.h"

// The name of what an assignment changes or a call sets in motion: "vy" for self.vy, and
// "velocity" for velocity.y and setVelocityY(). NULL for anything else, and for an x.
Symbol statement_subject(const Node *statement);

// Whether it is "a += b", or "a = a + b" and its like.
bool statement_accumulates(const Node *statement);
// The subject of an assignment that does so; NULL for any other node.
Symbol statement_accumulated(const Node *node);
bool statement_sets_zero(const Node *statement);
bool statement_stops(const Node *statement, Symbol speed);
bool statement_sets_height(const Node *statement);

// The words of the name of the function that a node is in.
unsigned words_of_routine(const Node *node);

// The words of the conditions that must hold for a node to be reached in its function.
unsigned words_of_guards(const Node *node);

// The words of a condition. WORD_SPECIAL and WORD_ON_GROUND are left out where they are negated, as
// in "and not on_wall", and WORD_SPECIAL also where only one side of an "or" has it.
unsigned words_required_by(const Node *condition);

#endif
