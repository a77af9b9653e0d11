// Following one launch other than the ground jump, and describing it.
#ifndef JUMPTUNE_GAME_OTHER_JUMP_H
#define JUMPTUNE_GAME_OTHER_JUMP_H

#include "game/fit/jump_list.h"
#include "game/guess/other_launches.h"
#include "game/probe/jump_code.h"
#include "game/probe/trial.h"

// The ground jump that each of the others starts from.
typedef struct {
    Trial *trial;
    const Reading *reading;
    Scenario scenario;
    Motion motion;
    Map followed;       // as in Walker
    Map choice_of_name; // as in Record
    const bool *is_own; // as in JumpCode
    ReadingOptions options;
} GroundJump;

// Leaves its track and its scenario in the trial. False if it does not launch the player.
bool other_jump_follow(const GroundJump *ground, OtherLaunch *launch);

// For the launch that was just followed. It has no name yet.
ListedJump other_jump_describe(const GroundJump *ground, const OtherLaunch *launch, bool with_run);

#endif
