// The ways in which a player is thrown upward. A bounce is a spring, a pad or a stomp.
#ifndef JUMPTUNE_GAME_GUESS_JUMP_KIND_H
#define JUMPTUNE_GAME_GUESS_JUMP_KIND_H

typedef enum { JUMP_GROUND, JUMP_AIR, JUMP_WALL, JUMP_BOUNCE, JUMP_OTHER } JumpKind;

#endif
