#include "log/jumps.h"
#include "base/common.h"

#include <math.h>

// The move into a row: its change of position from the row before, up-positive.
static double move_at(Positions positions, int row) {
    return (positions.values[row] - positions.values[row - 1]) * positions.up;
}

static double height_at(Positions positions, int start, int row) {
    return (positions.values[row] - positions.values[start]) * positions.up;
}

// The most that noise can make two equal moves differ by.
static double move_noise(Positions positions) {
    return MOVE_DIFFERENCE_ERROR * positions.noise;
}

// How far below the top, in multiples of the noise, equal rows mean a landing and not the apex.
enum { MIN_LANDING_DROP = 6 };
// Equal rows that count as a landing. Fewer could be a slow fall in rounded numbers.
enum { ROWS_AT_REST = 4 };

// Returns the row on which a jump ends. In free flight, moves that have begun to decrease never
// increase again. So the jump ends at the last of its lowest moves, and what follows is a landing
// or another launch.
static int find_end(Positions positions, int start, bool *is_complete) {
    double highest = 0, lowest = INFINITY, top = 0;
    int lowest_row = start, rows_at_rest = 0;
    *is_complete = true;
    for (int row = start + 1; row < positions.count; row++) {
        const double move = move_at(positions, row), height = height_at(positions, start, row);
        top = fmax(top, height);
        // In a very slow fall, noise hides the change in the moves, so also end where it stops.
        rows_at_rest =
            move == 0 && height < top - MIN_LANDING_DROP * positions.noise ? rows_at_rest + 1 : 0;
        if (rows_at_rest == ROWS_AT_REST)
            return row - ROWS_AT_REST;
        if (move > lowest + move_noise(positions))
            return lowest_row;
        highest = fmax(highest, move);
        if (move <= lowest + MOVE_ERROR * positions.noise &&
            (move < highest - move_noise(positions) || move < 0)) {
            lowest = fmin(lowest, move);
            lowest_row = row;
        }
    }
    *is_complete = false;
    return positions.count - 1;
}

// In multiples of the noise. A lower rise could be jitter.
enum { MIN_JUMP_HEIGHT = 8 };
// The ratios between two moves that count as slowing down and as speeding up. They are far enough
// from 1 that a walk at a steady speed is neither.
#define SLOWING_RATIO 0.9
#define SPEEDING_RATIO 1.2

// Whether the rows look like a jump, and not like a walk over a hill: they slow on the way up and
// then fall or launch again, or else they fall faster and faster. Also sets the jump's height.
static bool is_like_jump(Positions positions, LoggedJump *jump, bool launches_again) {
    int apex = jump->start;
    double fastest = 0;
    for (int row = jump->start + 1; row <= jump->start + jump->frames; row++) {
        fastest = fmax(fastest, move_at(positions, row));
        apex = height_at(positions, jump->start, row) > height_at(positions, jump->start, apex)
                   ? row
                   : apex;
    }
    const int end = jump->start + jump->frames;
    jump->height = height_at(positions, jump->start, apex);
    if (apex - jump->start < 2 || jump->height < MIN_JUMP_HEIGHT * positions.noise)
        return false;
    bool slows = move_at(positions, apex) < SLOWING_RATIO * fastest;
    bool falls = height_at(positions, jump->start, end) < jump->height - 2 * positions.noise;
    bool speeds_up =
        end > apex + 1 && move_at(positions, end) < SPEEDING_RATIO * move_at(positions, apex + 1);
    return (slows && (falls || launches_again)) || (falls && speeds_up);
}

// A launch is at least this many times a slope's move. A lower ratio would take the growing moves
// of a thrust for a slope.
#define MIN_LAUNCH_RATIO 2.5

// Skips a walk up a slope that leads into a launch: a run of equal moves, followed by a much larger
// one. Returns the take-off row.
static int skip_slope(Positions positions, int start) {
    int row = start + 1;
    while (row + 1 < positions.count &&
           fabs(move_at(positions, row + 1) - move_at(positions, start + 1)) <=
               move_noise(positions))
        row++;
    bool launches =
        row > start + 2 && row + 1 < positions.count &&
        move_at(positions, row + 1) >
            MIN_LAUNCH_RATIO * fmax(move_at(positions, start + 1), move_at(positions, row)) +
                move_noise(positions);
    return launches ? row : start;
}

// A body may sink into the floor and be put back a frame later, at rest or as it lands. That is not
// a launch. `ground` is the row of the last take-off, or -1.
static bool is_put_back(Positions positions, int row, int ground) {
    if (row < 1 || row + 2 >= positions.count || move_at(positions, row) >= 0)
        return false;
    if (ground >= 0 && fabs(height_at(positions, ground, row + 1)) <= positions.noise)
        return true;
    const bool undoes_move = fabs(height_at(positions, row - 1, row + 1)) <= positions.noise;
    return undoes_move &&
           move_at(positions, row + 2) > MIN_LAUNCH_RATIO * move_at(positions, row + 1);
}

// In multiples of the noise. After a move this small, earlier ones may have been rounded to 0.
enum { SMALL_MOVE = 5 };

// Whether another launch follows the row. A thrust starts from zero speed, so a few rows without a
// move may come first. They are accepted only if the moves then grow, as a thrust's do.
static bool launches_after(Positions positions, int row) {
    enum { MAX_STILL = 3, GROWTH_ROWS = 3 };
    int first = row + 1;
    while (first <= row + MAX_STILL && first < positions.count &&
           fabs(move_at(positions, first)) <= positions.noise)
        first++;
    if (first >= positions.count || move_at(positions, first) <= positions.noise)
        return false;
    const bool may_be_rounded_away =
        first == row + 2 || move_at(positions, first) < SMALL_MOVE * positions.noise;
    return first == row + 1 ||
           (may_be_rounded_away && first + GROWTH_ROWS < positions.count &&
            move_at(positions, first + GROWTH_ROWS) >= move_at(positions, first));
}

// The fall goes on if the next move is over 1/20 of this one. Less may be settling on the floor.
enum { CLIPPED_MOVE_DIVISOR = 20 };

// Whether the floor may have cut short the move into this row. It has not if the fall goes on.
static bool may_be_clipped(Positions positions, int row) {
    return move_at(positions, row) < 0 &&
           !(row + 1 < positions.count &&
             move_at(positions, row + 1) < move_at(positions, row) / CLIPPED_MOVE_DIVISOR);
}

// In multiples of the noise: just under one step of the printed numbers, which is about 2.
#define PRINTED_STEP 1.9

LoggedJumps jumps_find(Positions positions) {
    LoggedJumps jumps = {0};
    int ground = 0, air_number = 0; // the row of the last take-off from the ground
    for (int start = 0; start + 1 < positions.count;) {
        if (air_number == 0 && !(move_at(positions, start + 1) > PRINTED_STEP * positions.noise)) {
            start++;
            continue;
        }
        if (air_number == 0 &&
            is_put_back(positions, start,
                        jumps.count > 0 ? jumps.items[jumps.count - 1].start : -1)) {
            start++;
            continue;
        }
        start = air_number == 0 ? skip_slope(positions, start) : start;
        ground = air_number == 0 ? start : ground;
        LoggedJump jump = {.start = start, .air_number = air_number};
        const int end = find_end(positions, start, &jump.is_complete);
        const bool is_in_air = jump.is_complete && launches_after(positions, end) &&
                               height_at(positions, ground, end) >
                                   fmax(0, -move_at(positions, end)) / 2 + 2 * positions.noise;
        jump.frames =
            end - start - (jump.is_complete && !is_in_air && may_be_clipped(positions, end));
        const bool is_jump = is_like_jump(positions, &jump, is_in_air);
        if (is_jump)
            LIST_ADD(jumps, jump);
        air_number = is_jump && is_in_air ? air_number + 1 : 0;
        start = max_int(end, start + 1);
    }
    return jumps;
}

// How many times the move falls to a new low, after its highest. Gravity does that frame after
// frame; a pause, a slope or a steady fall does not.
static int count_slowings(Positions positions, const LoggedJump *jump) {
    double highest = -INFINITY, lowest = -INFINITY;
    int slowings = 0;
    for (int row = jump->start + 1; row <= jump->start + jump->frames; row++) {
        const double move = move_at(positions, row);
        if (move > highest) {
            highest = lowest = move;
            slowings = 0;
        } else if (move < lowest - PRINTED_STEP * positions.noise) {
            lowest = move;
            slowings++;
        }
    }
    return slowings;
}

// Whether the jump is followed by a rest, or by a walk on a slope that is much slower than its
// fall.
static bool ends_on_ground(Positions positions, const LoggedJump *jump) {
    // The jump's frames may leave out its last full move, and one that the floor cut short.
    enum { LANDING_ROWS = 2, MIN_SLOWDOWN = 4 };
    const int last = jump->start + jump->frames, first = last + LANDING_ROWS + 1;
    const int end = min_int(first + ROWS_AT_REST, positions.count);
    for (int row = first; row < end; row++)
        if (fabs(move_at(positions, row)) > fabs(move_at(positions, last)) / MIN_SLOWDOWN)
            return false;
    return first < end;
}

int jumps_evidence(Positions positions, const LoggedJumps *jumps) {
    // Upside down, a weak thrust slows for several times the frames of its fall, but it ends in
    // the air.
    enum { LANDING_WEIGHT = 8 };
    int evidence = 0;
    for (int i = 0; i < jumps->count; i++)
        evidence += count_slowings(positions, &jumps->items[i]) *
                    (ends_on_ground(positions, &jumps->items[i]) ? LANDING_WEIGHT : 1);
    return evidence;
}

bool jumps_move_boundary(LoggedJump *before, LoggedJump *after, int nth) {
    // Most likely first. They are mostly negative, since a slow start is noticed late.
    static const int OFFSETS[] = {0, -1, -2, 1, -3, -4, 2, -5};
    enum { MIN_FRAMES = 3 };
    if (nth >= COUNT_OF(OFFSETS) || after->air_number == 0 ||
        min_int(before->frames + OFFSETS[nth], after->frames - OFFSETS[nth]) < MIN_FRAMES)
        return false;
    before->frames += OFFSETS[nth];
    after->start += OFFSETS[nth];
    after->frames -= OFFSETS[nth];
    return true;
}
