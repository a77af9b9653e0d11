// Recognising launch, gravity and move statements by their syntax and names.
#ifndef JUMPTUNE_GAME_GUESS_STATEMENTS_H
#define JUMPTUNE_GAME_GUESS_STATEMENTS_H

#include "base/list.h"
#include "source/function.h"

// The name of what an assignment changes or a call sets in motion: "vy" for self.vy, and
// "velocity" for velocity.y and setVelocityY(). NULL for anything else, and for an x.
Symbol statement_subject(const Node *statement);

// Whether it is "a += b", or "a = a + b" and its like.
bool statement_accumulates(const Node *statement);
bool statement_sets_zero(const Node *statement);
bool statement_stops(const Node *statement, Symbol speed);
bool statement_sets_height(const Node *statement);

// A statement that may be the launch.
typedef struct {
    int file;
    uint32_t start, end;
    int score;
} Launch;

typedef struct {
    const Codebase *codebase;
    LIST_OF(Launch) list;
} Launches;

// A ScriptVisitor, whose context is a Launches.
void launches_collect(void *context, const CodeFile *file);

// Puts the likeliest first. Those in a build's output are dropped, unless there are no others.
void launches_rank(Launches *launches);
Node *launch_node(Codebase *codebase, const Launch *candidate);

// The words of the conditions that must hold for a node to be reached in its function.
unsigned words_of_guards(const Node *node);

// The words of a condition. WORD_SPECIAL and WORD_ON_GROUND are left out where they are negated, as
// in "and not on_wall", and WORD_SPECIAL also where only one side of an "or" has it.
unsigned words_required_by(const Node *condition);

#endif
