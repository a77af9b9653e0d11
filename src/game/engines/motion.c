#include "game/engines/game.h"

#include <math.h>

// A move this many times the largest at rest is a launch, when the launch only sets a flag.
#define LAUNCH_MOVE_RATIO 2

void motion_note_change(Walker *walker) {
    Motion *motion = &walker->game->motion;
    for (int i = 0; i < motion->change_count; i++)
        if (motion->changes[i] == walker->statement)
            return;
    if (motion->change_count < COUNT_OF(motion->changes))
        motion->changes[motion->change_count++] = walker->statement;
}

static void zero_resting_speed(Walker *walker) {
    const Motion *motion = &walker->game->motion;
    Slot *speed = slot_at(&walker->heap, motion->speed);
    if (motion->launch || motion->is_launched_by_flag || motion->has_landing)
        return;
    if (speed->value.kind == DATUM_NUMBER && !walker->game->route->is_never_stopped)
        speed->value = number_of_term(walker, 0);
}

static bool is_launch_by_flag(const Walker *walker, double distance) {
    const Game *game = walker->game;
    if (!game->route->is_flag || game->motion.launch || is_before_press(walker))
        return false;
    return (walker->statement->marks & MARK_MOVE) &&
           fabs(distance) > LAUNCH_MOVE_RATIO * game->motion.resting_move;
}

// Whether a standing player's move leaves the ground.
static bool lifts_off(Walker *walker, Datum distance) {
    Motion *motion = &walker->game->motion;
    const Node *launch = walker->game->route->launch;
    const bool is_pixel_step = motion->launch && fabs(distance.number) == 1;
    const bool shows_way_up = number_is_from_launch(walker, distance) || is_pixel_step;
    if (motion->up == 0 && distance.number != 0 && shows_way_up)
        motion->up = copysign(1, distance.number);
    if (is_launch_by_flag(walker, distance.number)) {
        motion->up = copysign(1, distance.number);
        motion->launch = launch;
        motion->launch_frame = walker->frame;
        motion->is_launched_by_flag = true;
    }
    if (!motion->launch)
        motion->resting_move = fmax(motion->resting_move, fabs(distance.number));
    // A move down means that the supposed launch was only gravity.
    if (distance.number * motion->up < 0 && motion->launch != launch)
        motion->launch = NULL;
    return motion->launch && distance.number * motion->up > 0;
}

void motion_move(Walker *walker, Datum distance) {
    Motion *motion = &walker->game->motion;
    walker->effects++;
    if (distance.kind != DATUM_NUMBER || walker->frame < 0) {
        request_lookup(walker, distance.text);
        if (motion->launch && !motion->guess)
            motion->guess = walker_guess(walker, walker->statement, NULL, distance.text);
        return;
    }
    if (is_on_ground(walker)) {
        if (!lifts_off(walker, distance)) {
            zero_resting_speed(walker);
            return;
        }
        motion->lift_off_frame = walker->frame;
        motion->move = walker->statement;
        motion->moves_when_drawn = walker->game->is_drawing;
    }
    const Datum speed = slot_at(&walker->heap, motion->speed)->value;
    if (!motion->moved && speed.kind == DATUM_NUMBER)
        motion->speed_at_move = speed.id;
    motion->moved = term_make(&walker->terms, TERM_ADD, motion->moved, distance.id);
    motion->move_count++;
    motion->risen = term_make(&walker->terms, TERM_ADD, motion->risen, distance.id);
    motion_note_change(walker);
}

void motion_move_across(Walker *walker, int axis, Datum distance) {
    Motion *motion = &walker->game->motion;
    int *sum = &motion->across[axis / 2];
    if (!walker->game->scenario.run)
        return;
    if (distance.kind == DATUM_NUMBER)
        *sum = term_make(&walker->terms, TERM_ADD, *sum, distance.id);
    else
        motion->is_across_unknown = true;
}

static Datum part_of_move(Walker *walker, Datum vector, int axis, int step) {
    const Datum part = vector_part(walker, vector, axis);
    return step ? operate(walker, OP_MULTIPLY, part, number_of_term(walker, step)) : part;
}

void motion_move_by_engine(Walker *walker, Datum vector, int step) {
    walker->game->motion.is_moved_by_engine = true;
    motion_move(walker, part_of_move(walker, vector, 1, step));
    for (int axis = 0; axis <= 2 && walker->game->scenario.run; axis += 2)
        motion_move_across(walker, axis, part_of_move(walker, vector, axis, step));
}

void motion_note_rounding(Walker *walker, Datum number, double rounded) {
    Motion *motion = &walker->game->motion;
    if (!number_is_from_launch(walker, number))
        return;
    motion->is_rounded = true;
    if (rounded != number.number && !motion->rounding)
        motion->rounding = walker->statement;
}

// Records the constant nearest to the speed that it is compared with, since gravity may change at
// that speed.
void motion_note_comparison(Walker *walker, Datum left, Datum right) {
    Motion *motion = &walker->game->motion;
    const bool is_left_moving = number_is_from_launch(walker, left);
    const Datum fixed = is_left_moving ? right : left;
    if (is_left_moving == number_is_from_launch(walker, right))
        return;
    if (fixed.kind != DATUM_NUMBER || fixed.number == 0)
        return;
    const double speed = fabs(slot_at(&walker->heap, motion->speed)->value.number);
    const double best = fabs(term_at(&walker->terms, motion->threshold)->value);
    if (!motion->threshold || fabs(fabs(fixed.number) - speed) < fabs(best - speed))
        motion->threshold = fixed.id;
}
