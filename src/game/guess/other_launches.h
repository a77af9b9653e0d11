// Finding the statements, other than the ground jump's, that may launch the player.
#ifndef JUMPTUNE_GAME_GUESS_OTHER_LAUNCHES_H
#define JUMPTUNE_GAME_GUESS_OTHER_LAUNCHES_H

#include "game/engines/platform.h"
#include "game/guess/jump_kind.h"

typedef struct {
    Trigger trigger;
    JumpKind kind;
    Start start;
    bool is_named_as_launch; // so it is listed even if its speed is not found
    bool is_foreign;         // its root is another object's
    Symbol state;            // a word for where it happens, such as water, if not in open air
} OtherLaunch;

typedef LIST_OF(OtherLaunch) OtherLaunches;

// The walker has followed the ground jump. `is_own` says which files are the player's. Each
// statement that is found gets MARK_MAY_LAUNCH.
OtherLaunches other_launches_find(Walker *walker, const bool *is_own);

// launch_kinds.c: fills in all but the way to the statement. False if it is no launch, as climbing
// a ladder is not.
bool other_launch_classify(const Walker *walker, const bool *is_own, OtherLaunch *launch);

#endif
