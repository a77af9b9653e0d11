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

// The rows of a fit: one for each frame, and then the take-off. A miss is a residual before the
// shifts, so that changing a shift needs no new simulation.
typedef struct {
    double misses[MAX_ROWS], dead_zones[MAX_ROWS];
} Rows;

// Just under half a pixel, so that a fit at the edge of a rounding range still rounds the right
// way.
#define HALF_PIXEL 0.49

// A rounded move gives only a range for the move before rounding. This measures the residual from
// the middle of that range, and makes the range its dead zone.
static void widen_to_range(double move, Rounding rounding, double *miss, double *dead_zone) {
    const bool rounds_up = rounding == ROUND_UP || (rounding == ROUND_ZERO && move < 0);
    const bool spans_zero = rounding == ROUND_ZERO && move == 0;
    *miss += rounding == ROUND_NEAREST || spans_zero ? 0 : rounds_up ? 0.5 : -0.5;
    *dead_zone = HALF_PIXEL + (spans_zero ? 0.5 : 0);
}

// The misses are of moves if the game rounds its moves, and otherwise of heights.
static void simulate(const Hypothesis *hypothesis, const Evidence *evidence, int frames,
                     Rows *rows) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const Log *log = evidence->log;
    const bool are_moves = jump.round_move != ROUND_OFF;
    const double dead_zone = evidence->is_strict ? 2 * HALF_PIXEL * log->noise : 0;
    for (int i = 0, row = 0; row < frames; i++) {
        const LoggedJump *logged = evidence->jump[i];
        const int count = min_int(frames - row, log_frames(logged));
        log_residuals(log, logged, &jump, hypothesis->press[i], count, are_moves,
                      rows->misses + row, NULL);
        for (int k = 0; k < count; k++, row++) {
            rows->dead_zones[row] = dead_zone;
            if (are_moves)
                widen_to_range(log_height(log, logged, k + 1) - log_height(log, logged, k),
                               jump.round_move, &rows->misses[row], &rows->dead_zones[row]);
        }
    }
    rows->dead_zones[frames] = dead_zone;
}

// What a set of residuals is charged beyond its frames, so that short ones use up the budget too.
enum { SETUP_WORK = 20 };

// Adds the shifts to the misses, and charges the budget.
static void compute_residuals(const Hypothesis *hypothesis, Evidence *evidence, int frames,
                              const Rows *rows, double *residuals) {
    const int substeps = (int)hypothesis->settings.value[SET_SUBSTEPS].number;
    evidence->work_left -= frames * substeps + SETUP_WORK;
    for (int i = 0, row = 0; row < frames; i++) {
        const LoggedJump *logged = evidence->jump[i];
        const double shift = settings_round_moves(&hypothesis->settings) ? 0
                             : logged->air_number == 0                   ? hypothesis->shift
                                                                         : hypothesis->air_shift;
        for (const int end = min_int(frames, row + log_frames(logged)); row < end; row++)
            residuals[row] = rows->misses[row] + shift;
    }
    // A margin lets the rest of the jump move away from its take-off.
    residuals[frames] = hypothesis->has_margin ? 0 : hypothesis->shift;
}

static double cost_of_residuals(const double *residuals, const Rows *rows, int frames) {
    double cost = 0;
    for (int row = 0; row <= frames; row++)
        cost += dead_zone_cost(residuals[row], rows->dead_zones[row]);
    return isfinite(cost) ? cost : INFINITY;
}

// The unknowns after the settings are the two shifts.
enum { UNKNOWN_SHIFT = SETTING_COUNT, UNKNOWN_AIR_SHIFT };

// The smallest factor by which one step may scale a setting, so that an overshoot cannot reach 0.
#define MIN_STEP_FACTOR 0.02

// Applies one change. For a setting the change is relative, which keeps the setting above 0.
static void change_unknown(Hypothesis *hypothesis, int unknown, double change) {
    if (unknown >= UNKNOWN_SHIFT) {
        *(unknown == UNKNOWN_SHIFT ? &hypothesis->shift : &hypothesis->air_shift) += change;
        return;
    }
    double *number = &hypothesis->settings.value[unknown].number;
    const double largest = settings_is_fraction(&hypothesis->settings, (SettingId)unknown) ? 1
                           : unknown == SET_HOLD_TIME ? LOG_MAX_FRAMES
                                                      : LARGEST_MAGNITUDE;
    *number = fmax(SMALLEST_MAGNITUDE, fmin(largest, *number * fmax(MIN_STEP_FACTOR, 1 + change)));
}

// Computes one column of the Jacobian by finite differences. At an exact tie, a tiny step can
// change which gravity a frame uses. That shows as a slope above `max_slope`, and the step is then
// taken in the other direction.
static void compute_jacobian_column(const Hypothesis *hypothesis, Evidence *evidence, int frames,
                                    int unknown, const Rows *rows, const double *residuals,
                                    double *jacobian) {
    const double step = 1e-7,
                 max_slope = 1e3 * (evidence->jump[0]->height + 1e3 * evidence->log->noise);
    bool is_smooth = false;
    for (int direction = 1; direction >= -1 && !is_smooth; direction -= 2) {
        Hypothesis moved = *hypothesis;
        const bool is_setting = unknown < UNKNOWN_SHIFT;
        Rows moved_rows;
        double after[MAX_ROWS];
        change_unknown(&moved, unknown, direction * step);
        if (is_setting)
            simulate(&moved, evidence, frames, &moved_rows);
        compute_residuals(&moved, evidence, frames, is_setting ? &moved_rows : rows, after);
        is_smooth = true;
        for (int row = 0; row <= frames; row++) {
            jacobian[row] = (after[row] - residuals[row]) / (direction * step);
            is_smooth = is_smooth && fabs(jacobian[row]) < max_slope;
        }
    }
}

static int list_unknowns(const Hypothesis *hypothesis, const Evidence *evidence, int frames,
                         int *unknowns) {
    int count = 0, last = frames - 1;
    for (SettingId id = 0; id < SETTING_COUNT && count < MAX_FREE - 1; id++)
        if (hypothesis->free & setting_bit(id))
            unknowns[count++] = (int)id;
    if (settings_round_moves(&hypothesis->settings))
        return count;
    unknowns[count++] = UNKNOWN_SHIFT;
    if (evidence->log->step >= COARSE_STEP &&
        evidence->jump[evidence_locate(evidence, &last)]->air_number > 0)
        unknowns[count++] = UNKNOWN_AIR_SHIFT;
    return count;
}

// Iteration ends at a step that keeps this much of the cost, or changes no setting by more than
// this fraction. Both trade accuracy for time.
#define STALLED_COST_RATIO 0.9
#define CONVERGED_STEP 1e-5

// One Gauss-Newton step, or a part of it that lowers the cost. Returns whether another may help.
// `rows` are those of the hypothesis, before the step and after one that returns true.
static bool gauss_newton_step(Hypothesis *hypothesis, Evidence *evidence, int frames, Rows *rows,
                              double *jacobian) {
    // Each try takes a quarter of the step before.
    enum { MAX_TRIES = 4 };
    int unknowns[MAX_UNKNOWNS];
    double residuals[MAX_ROWS], changes[MAX_UNKNOWNS], largest = 0;
    const int count = list_unknowns(hypothesis, evidence, frames, unknowns);
    compute_residuals(hypothesis, evidence, frames, rows, residuals);
    const double before = hypothesis->cost = cost_of_residuals(residuals, rows, frames);
    for (int i = 0; i < count; i++)
        compute_jacobian_column(hypothesis, evidence, frames, unknowns[i], rows, residuals,
                                jacobian + (ptrdiff_t)i * (frames + 1));
    least_squares_solve(&(LinearProblem){frames + 1, count, residuals, jacobian, rows->dead_zones},
                        changes);
    for (int tries = 0; tries < MAX_TRIES && count > 0; tries++) {
        const double part = 1.0 / (1 << 2 * tries);
        Hypothesis moved = *hypothesis;
        for (int i = 0; i < count; i++) {
            change_unknown(&moved, unknowns[i], part * changes[i]);
            largest = fmax(largest, unknowns[i] < UNKNOWN_SHIFT ? fabs(changes[i]) : 0);
        }
        simulate(&moved, evidence, frames, rows);
        compute_residuals(&moved, evidence, frames, rows, residuals);
        moved.cost = cost_of_residuals(residuals, rows, frames);
        if (moved.cost < before) {
            *hypothesis = moved;
            // Stop once the cost barely falls, or the step is so small that heights are linear in
            // it.
            return moved.cost < STALLED_COST_RATIO * before && largest > CONVERGED_STEP;
        }
    }
    return false;
}

static int count_following(const Hypothesis *hypothesis, Evidence *evidence) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const MatchMode mode = hypothesis->has_margin ? MATCH_WITH_MARGIN
                           : evidence->is_strict  ? MATCH_STRICT
                                                  : MATCH_NORMAL;
    int frames = 0;
    for (int i = 0; i < evidence->count; i++) {
        const int following = log_matching_frames(evidence->log, evidence->jump[i], &jump,
                                                  hypothesis->press[i], mode);
        evidence->work_left -= following * jump.substeps;
        frames += following;
        if (following < log_frames(evidence->jump[i]))
            break;
    }
    return frames;
}

void hypothesis_refit(Hypothesis *hypothesis, Evidence *evidence, int frames) {
    // Bounds the time spent on a fit that does not converge.
    enum { MAX_STEPS = 12 };
    double *jacobian = memory_resize(NULL, (size_t)(frames + 1) * MAX_UNKNOWNS, sizeof *jacobian);
    Rows rows;
    simulate(hypothesis, evidence, frames, &rows);
    for (int step = 0;
         step < MAX_STEPS && gauss_newton_step(hypothesis, evidence, frames, &rows, jacobian);
         step++)
        continue;
    free(jacobian);
    hypothesis->frames = count_following(hypothesis, evidence);
}

bool hypothesis_extend(Hypothesis *hypothesis, Evidence *evidence, int min_frames) {
    const int total = evidence_frames(evidence);
    min_frames = min_int(min_frames, total);
    hypothesis_refit(hypothesis, evidence, min_frames);
    if (hypothesis->frames < min_frames)
        return false;
    // The stride grows fourfold after a success, and shrinks after a failure.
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

bool hypothesis_add_parameter(Hypothesis *hypothesis, const Evidence *evidence, SettingId id,
                              Value value) {
    if ((evidence->fixed | hypothesis->free) & setting_bit(id))
        return false;
    value.number = fmax(SMALLEST_MAGNITUDE, fmin(LARGEST_MAGNITUDE, value.number));
    hypothesis->settings.value[id] = value;
    hypothesis->free |= setting_bit(id);
    hypothesis->complexity++;
    return true;
}
