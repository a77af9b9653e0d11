#include "log/jumps.h"
#include "base/common.h"

#include <math.h>

static double move_at(Positions positions, int row) {
    return (positions.values[row] - positions.values[row - 1]) * positions.up;
}

static double height_at(Positions positions, int start, int row) {
    return (positions.values[row] - positions.values[start]) * positions.up;
}

// Each of a move's two ends can be off by the noise, and so can those of another move.
static double move_noise(Positions positions) {
    return 4.04 * positions.noise;
}

// In free flight, moves that have begun to shrink never grow again. So a jump ends at the last of
// its smallest moves: what follows is a landing or another launch. Returns that row.
static int find_end(Positions positions, int start, bool *is_complete) {
    enum { ROWS_AT_REST = 4 };
    double greatest = 0, least = INFINITY, top = 0;
    int least_at = start, still = 0;
    *is_complete = true;
    for (int row = start + 1; row < positions.count; row++) {
        const double move = move_at(positions, row), height = height_at(positions, start, row);
        top = fmax(top, height);
        // A fall too slow to tell from noise by its moves ends where it stays put.
        still = move == 0 && height < top - 6 * positions.noise ? still + 1 : 0;
        if (still == ROWS_AT_REST)
            return row - ROWS_AT_REST;
        if (move > least + move_noise(positions))
            return least_at;
        greatest = fmax(greatest, move);
        if (move <= least + 2.02 * positions.noise &&
            (move < greatest - move_noise(positions) || move < 0)) {
            least = fmin(least, move);
            least_at = row;
        }
    }
    *is_complete = false;
    return positions.count - 1;
}

// It slows on the way up, which walking over a hill does not, and then falls or launches again.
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
    if (apex - jump->start < 2 || jump->height < 8 * positions.noise)
        return false;
    bool slows = move_at(positions, apex) < 0.9 * fastest;
    bool falls = height_at(positions, jump->start, end) < jump->height - 2 * positions.noise;
    bool speeds_up = end > apex + 1 && move_at(positions, end) < 1.2 * move_at(positions, apex + 1);
    return (slows && (falls || launches_again)) || (falls && speeds_up);
}

// A walk up a slope that leads into the launch is a run of equal moves, each well below the
// launch's.
static int skip_slope(Positions positions, int start) {
    int row = start + 1;
    while (row + 1 < positions.count &&
           fabs(move_at(positions, row + 1) - move_at(positions, start + 1)) <=
               move_noise(positions))
        row++;
    bool launches = row > start + 2 && row + 1 < positions.count &&
                    move_at(positions, row + 1) >
                        2.5 * fmax(move_at(positions, start + 1), move_at(positions, row)) +
                            move_noise(positions);
    return launches ? row : start;
}

// A thrust starts from no speed, so its first frames may not move. Its moves then grow, and a
// launch's shrink.
static bool launches_after(Positions positions, int row) {
    enum { MAX_STILL = 3, GROWING = 3 };
    int first = row + 1;
    while (first <= row + MAX_STILL && first < positions.count &&
           fabs(move_at(positions, first)) <= positions.noise)
        first++;
    if (first >= positions.count || move_at(positions, first) <= positions.noise)
        return false;
    const bool is_hidden = first == row + 2 || move_at(positions, first) < 5 * positions.noise;
    return first == row + 1 || (is_hidden && first + GROWING < positions.count &&
                                move_at(positions, first + GROWING) >= move_at(positions, first));
}

// The floor may have shortened the last move, unless a good part of another follows it.
static bool may_be_clipped(Positions positions, int row) {
    return move_at(positions, row) < 0 &&
           !(row + 1 < positions.count &&
             move_at(positions, row + 1) < move_at(positions, row) / 20);
}

LoggedJumps jumps_find(Positions positions) {
    LoggedJumps jumps = {0};
    int ground = 0, air_number = 0; // the row of the last take-off from the ground
    for (int start = 0; start + 1 < positions.count;) {
        if (air_number == 0 && !(move_at(positions, start + 1) > 1.9 * positions.noise)) {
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

bool jumps_move_takeover(LoggedJump *before, LoggedJump *after, int nth) {
    static const int ROWS[] = {0, -1, -2, 1, -3, -4, 2, -5};
    enum { MIN_FRAMES = 3 };
    if (nth >= COUNT_OF(ROWS) || after->air_number == 0 ||
        min_int(before->frames + ROWS[nth], after->frames - ROWS[nth]) < MIN_FRAMES)
        return false;
    before->frames += ROWS[nth];
    after->start += ROWS[nth];
    after->frames -= ROWS[nth];
    return true;
}
