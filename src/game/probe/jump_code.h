// The code that a followed jump depends on, and the scripts that are the player's own.
#ifndef JUMPTUNE_GAME_PROBE_JUMP_CODE_H
#define JUMPTUNE_GAME_PROBE_JUMP_CODE_H

#include "game/engines/platform.h"

typedef struct {
    Walker *walker;
    Map names;    // of the variables and functions that feed the vertical motion
    bool *is_own; // for each file
} JumpCode;

JumpCode jump_code_find(Walker *walker);
void jump_code_free(JumpCode *code);

// The statement or the condition that a node is part of.
Node *statement_around(Node *node);

// Whether the statement changed the speed in the jump, or is the launch, gravity or the move.
bool jump_code_has_run(const JumpCode *code, const Node *statement);

// Whether the statement is outside any function, or in one that the jump entered.
bool jump_code_has_entered(const JumpCode *code, const Node *statement);

// Whether the statement gives a value to a variable or function that feeds the vertical motion.
bool jump_code_is_fed_by(const JumpCode *code, const Node *statement);

#endif
