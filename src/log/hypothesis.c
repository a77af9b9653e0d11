#include "log/hypothesis.h"

#include "base/memory.h"
#include "log/least_squares.h"
#include "settings/parse.h"

#include <math.h>
#include <stdlib.h>

// One unknown is the shift, and one row is the take-off.
enum { MAX_FREE = MAX_UNKNOWNS - 1, MAX_ROWS = MAX_FITTED_JUMPS * LOG_MAX_FRAMES + 1 };

Evidence evidence_start(const Log *log, SettingSet fixed) {
    Evidence evidence = {.log = log, .fixed = fixed};
    for (int i = log_tallest(log); i < log->jumps.count && evidence.count < MAX_FITTED_JUMPS - 1 &&
                                   (evidence.count == 0 || log->jumps.items[i].air_number > 0);
         i++)
        evidence.jump[evidence.count++] = &log->jumps.items[i];
    return evidence;
}

int evidence_frames(const Evidence *evidence) {
    int frames = 0;
    for (int i = 0; i < evidence->count; i++)
        frames += log_frames(evidence->jump[i]);
    return frames;
}

int evidence_locate(const Evidence *evidence, int *frame) {
    int index = 0;
    while (index + 1 < evidence->count && *frame >= log_frames(evidence->jump[index]))
        *frame -= log_frames(evidence->jump[index++]);
    return index;
}

// The rows of a fit: one for each frame, and then the take-off.
typedef struct {
    double misses[MAX_ROWS], dead_zones[MAX_ROWS];
} Rows;

// A little inside the range, so that a fit which is on its edge still rounds the right way.
#define HALF_PIXEL 0.49

// A whole move says only that the move before rounding lay in a range. This centres the miss on it.
static void widen_to_range(double move, Rounding rounding, double *miss, double *dead_zone) {
    const bool rounds_up = rounding == ROUND_UP || (rounding == ROUND_ZERO && move < 0);
    const bool spans_zero = rounding == ROUND_ZERO && move == 0;
    *miss += rounding == ROUND_NEAREST || spans_zero ? 0 : rounds_up ? 0.5 : -0.5;
    *dead_zone = HALF_PIXEL + (spans_zero ? 0.5 : 0);
}

// A game that rounds its moves is fitted by its moves, and any other by its heights. Returns the
// cost.
static double find_misses(const Hypothesis *hypothesis, Evidence *evidence, int frames,
                          Rows *rows) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const Log *log = evidence->log;
    const bool are_moves = jump.round_move != ROUND_OFF;
    const double dead_zone = evidence->is_strict ? 2 * HALF_PIXEL * log->noise : 0;
    double cost = 0;
    evidence->work_left -= frames * jump.substeps + 20;
    for (int i = 0, row = 0; row < frames; i++) {
        const LoggedJump *logged = evidence->jump[i];
        const int count = min_int(frames - row, log_frames(logged));
        follow_misses(log, logged, &jump, hypothesis->press[i], count, are_moves,
                      rows->misses + row, NULL);
        for (int k = 0; k < count; k++, row++) {
            rows->dead_zones[row] = dead_zone;
            if (are_moves)
                widen_to_range(log_height(log, logged, k + 1) - log_height(log, logged, k),
                               jump.round_move, &rows->misses[row], &rows->dead_zones[row]);
            else if (logged->air_number == 0)
                rows->misses[row] += hypothesis->shift;
            else
                rows->misses[row] += hypothesis->air_shift;
            cost += dead_zone_cost(rows->misses[row], rows->dead_zones[row]);
        }
    }
    // A margin lets the rest of the jump move away from its take-off.
    rows->misses[frames] = hypothesis->has_margin ? 0 : hypothesis->shift;
    rows->dead_zones[frames] = dead_zone;
    cost += dead_zone_cost(rows->misses[frames], dead_zone);
    return isfinite(cost) ? cost : INFINITY;
}

// The unknowns after the settings are the two shifts.
enum { UNKNOWN_SHIFT = SETTING_COUNT, UNKNOWN_AIR_SHIFT };

// A setting changes by a share of itself, and so stays above 0.
static void change_unknown(Hypothesis *hypothesis, int unknown, double change) {
    if (unknown >= UNKNOWN_SHIFT) {
        *(unknown == UNKNOWN_SHIFT ? &hypothesis->shift : &hypothesis->air_shift) += change;
        return;
    }
    double *number = &hypothesis->settings.value[unknown].number;
    const double largest = settings_is_share(&hypothesis->settings, (SettingId)unknown) ? 1
                           : unknown == SET_HOLD_TIME ? LOG_MAX_FRAMES
                                                      : LARGEST_MAGNITUDE;
    *number = fmax(SMALLEST_MAGNITUDE, fmin(largest, *number * fmax(0.02, 1 + change)));
}

// On a tie, a tiny step one way changes a frame's gravity, so then it is taken the other way.
static void find_slopes(const Hypothesis *hypothesis, Evidence *evidence, int frames, int unknown,
                        const Rows *rows, double *slopes) {
    const double step = 1e-7,
                 steepest = 1e3 * (evidence->jump[0]->height + 1e3 * evidence->log->noise);
    bool is_smooth = false;
    for (int way = 1; way >= -1 && !is_smooth; way -= 2) {
        Hypothesis moved = *hypothesis;
        Rows after;
        change_unknown(&moved, unknown, way * step);
        find_misses(&moved, evidence, frames, &after);
        is_smooth = true;
        for (int row = 0; row <= frames; row++) {
            slopes[row] = (after.misses[row] - rows->misses[row]) / (way * step);
            is_smooth = is_smooth && fabs(slopes[row]) < steepest;
        }
    }
}

static int list_unknowns(const Hypothesis *hypothesis, const Evidence *evidence, int frames,
                         int *unknowns) {
    int count = 0, last = frames - 1;
    for (SettingId id = 0; id < SETTING_COUNT && count < MAX_FREE - 1; id++)
        if (hypothesis->free & setting_bit(id))
            unknowns[count++] = (int)id;
    if (hypothesis->settings.value[SET_ROUND_MOVE].number != ROUND_OFF)
        return count;
    unknowns[count++] = UNKNOWN_SHIFT;
    if (evidence->log->step >= COARSE_STEP &&
        evidence->jump[evidence_locate(evidence, &last)]->air_number > 0)
        unknowns[count++] = UNKNOWN_AIR_SHIFT;
    return count;
}

// One Gauss-Newton step, or a part of it that lowers the cost. Returns whether another may help.
static bool improve(Hypothesis *hypothesis, Evidence *evidence, int frames, double *slopes) {
    enum { MAX_TRIES = 4 };
    Rows rows;
    int unknowns[MAX_UNKNOWNS];
    double changes[MAX_UNKNOWNS], largest = 0;
    const int count = list_unknowns(hypothesis, evidence, frames, unknowns);
    const double before = hypothesis->cost = find_misses(hypothesis, evidence, frames, &rows);
    for (int i = 0; i < count; i++)
        find_slopes(hypothesis, evidence, frames, unknowns[i], &rows,
                    slopes + (ptrdiff_t)i * (frames + 1));
    least_squares_solve(&(LinearProblem){frames + 1, count, rows.misses, slopes, rows.dead_zones},
                        changes);
    for (int tries = 0; tries < MAX_TRIES && count > 0; tries++) {
        Hypothesis moved = *hypothesis;
        for (int i = 0; i < count; i++) {
            change_unknown(&moved, unknowns[i], ldexp(changes[i], -2 * tries));
            largest = fmax(largest, unknowns[i] < UNKNOWN_SHIFT ? fabs(changes[i]) : 0);
        }
        moved.cost = find_misses(&moved, evidence, frames, &rows);
        if (moved.cost < before) {
            *hypothesis = moved;
            // Heights are linear in a step this small, so it was the last.
            return moved.cost < 0.9 * before && largest > 1e-5;
        }
    }
    return false;
}

static int count_following(const Hypothesis *hypothesis, Evidence *evidence) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const Leeway leeway = hypothesis->has_margin ? LEEWAY_MARGIN
                          : evidence->is_strict  ? LEEWAY_STRICT
                                                 : LEEWAY_USUAL;
    int frames = 0;
    for (int i = 0; i < evidence->count; i++) {
        const int following =
            follow_frames(evidence->log, evidence->jump[i], &jump, hypothesis->press[i], leeway);
        evidence->work_left -= following * jump.substeps;
        frames += following;
        if (following < log_frames(evidence->jump[i]))
            break;
    }
    return frames;
}

void hypothesis_refit(Hypothesis *hypothesis, Evidence *evidence, int frames) {
    enum { MAX_STEPS = 12 };
    double *slopes = memory_resize(NULL, (size_t)(frames + 1) * MAX_UNKNOWNS, sizeof *slopes);
    for (int step = 0; step < MAX_STEPS && improve(hypothesis, evidence, frames, slopes); step++)
        continue;
    free(slopes);
    hypothesis->frames = count_following(hypothesis, evidence);
}

bool hypothesis_extend(Hypothesis *hypothesis, Evidence *evidence, int least) {
    const int total = evidence_frames(evidence);
    least = min_int(least, total);
    hypothesis_refit(hypothesis, evidence, least);
    if (hypothesis->frames < least)
        return false;
    for (int stride = 1; hypothesis->frames < total && evidence->work_left > 0;) {
        Hypothesis longer = *hypothesis;
        hypothesis_refit(&longer, evidence, min_int(total, hypothesis->frames + stride));
        if (longer.frames > hypothesis->frames) {
            *hypothesis = longer;
            stride *= 4;
        } else if (stride > 1) {
            stride = stride > 4 ? stride / 16 + 1 : 1;
        } else {
            break;
        }
    }
    return true;
}

bool hypothesis_free(Hypothesis *hypothesis, const Evidence *evidence, SettingId id, Value value) {
    if ((evidence->fixed | hypothesis->free) & setting_bit(id))
        return false;
    value.number = fmax(SMALLEST_MAGNITUDE, fmin(LARGEST_MAGNITUDE, value.number));
    hypothesis->settings.value[id] = value;
    hypothesis->free |= setting_bit(id);
    hypothesis->complexity++;
    return true;
}
