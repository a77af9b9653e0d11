// All of a game's jumps: the ground jump, air jumps, wall jumps, springs and the rest.
#ifndef JUMPTUNE_GAME_FIT_JUMP_LIST_H
#define JUMPTUNE_GAME_FIT_JUMP_LIST_H

#include "game/fit/reading.h"
#include "game/guess/jump_kind.h"

enum { NO_JUMP = -1, NO_NUMBER = -1 };

// It owns its strings.
typedef struct {
    Symbol name; // unique in the list
    JumpKind kind;
    Quote statement;
    Quote call; // of the function that the statement is in; it may have no path

    // Its height is NAN where there is no one value. The jump that is the subject keeps only its
    // settings, figures and doubts here.
    Reading reading;
    bool is_subject;
    char *remark; // why it has no height, or what else is to be known; may be NULL

    // On steering straight back after a wall jump: the frame that meets the wall, or 0 if that is
    // not known, and how much higher the player then is.
    int wall_frame;
    double wall_gain;

    int multiple_of; // an earlier jump, whose force this one's is a multiple of; or NO_JUMP
    int own_number;  // the one of `reading` that sets its force and nothing else; or NO_NUMBER
} ListedJump;

// The ground jump is first.
typedef struct JumpList {
    LIST_OF(ListedJump) jumps;
    Notes notes;
} JumpList;

const char *jump_kind_name(JumpKind kind);

static inline bool jump_has_height(const ListedJump *jump) {
    return jump->reading.figures.of[METRIC_HEIGHT] > 0;
}

static inline bool jump_is_in_doubt(const ListedJump *jump) {
    return doubts_find(&jump->reading.doubts, metric_bit(METRIC_HEIGHT)) != NULL;
}

// `wanted` is a name, a kind that only one has, or FILE:LINE.
bool jump_list_find(const JumpList *list, const char *wanted, int *index, Error *error);

// NO_JUMP for none.
int jump_list_index_of(const JumpList *list, Symbol name);

// Gives the jump the first of these names that is not NULL and not taken, or else the last with a
// number after it.
void jump_list_name(JumpList *list, ListedJump *jump, const Symbol *names, int count);

// Moves the jump's reading out of the list.
Reading jump_list_take_subject(JumpList *list, int index);
void listed_jump_free(ListedJump *jump);
void jump_list_free(JumpList *list);

// jump_numbers.c

// Sets `multiple_of` and `own_number`, and marks the numbers that an earlier jump depends on.
void jump_list_relate(JumpList *list);

// The cheapest number that the force depends on; NO_NUMBER for none.
int reading_force_number(const Reading *reading);

// Whether both forces are the same function of the same numbers, up to a factor.
bool forces_share_numbers(const Reading *a, const Reading *b);

// Gives each of the reading's numbers the copies and uses that it has in `from`.
void reading_take_copies(Reading *reading, const Reading *from);

#endif
