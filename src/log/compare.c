#include "log/compare.h"

#include "physics/frame.h"

// Tolerances in multiples of the noise. They are above 1 because settings are rounded too. Larger
// ones would let wrong settings match.
#define FINE_TOLERANCE 1.8
#define COARSE_TOLERANCE 1.6

double log_tolerance(const Log *log, const LoggedJump *jump) {
    // The relative error in height that an engine's 32-bit speed causes.
    const double float_error = 2e-5;
    return (log->step < COARSE_STEP ? FINE_TOLERANCE : COARSE_TOLERANCE) * log->noise +
           float_error * jump->height;
}

int log_frames(const LoggedJump *jump) {
    return min_int(jump->frames, LOG_MAX_FRAMES);
}

// The hero's state just before the first frame that the log shows.
static Hero launch(const LoggedJump *logged, const Jump *jump, Press press) {
    Hero hero = hero_at_rest(jump);
    hero_launch(&hero, logged->air_number > 0 ? jump->air_force : jump->force);
    while (hero.ticks < press.hidden_frames)
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
    return hero;
}

void log_residuals(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                   int count, bool are_moves, double *residuals, double *speeds) {
    Hero hero = launch(logged, jump, press);
    for (int frame = 1; frame <= count; frame++) {
        if (speeds)
            speeds[frame - 1] = hero.speed_now;
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
        const double height = log_height(log, logged, frame);
        residuals[frame - 1] =
            are_moves ? hero.climb - hero.rounding - (height - log_height(log, logged, frame - 1))
                      : hero.height.rounded - height;
    }
}

double log_collision_margin(const LoggedJump *logged) {
    // Godot's margin is 0.08 px, which is this fraction of a 40 px jump.
    return 0.002 * logged->height;
}

// The take-off height is rounded like any other. So frames follow for as long as their residuals,
// and the take-off's residual of 0, all fit in one band.
int log_matching_frames(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                        MatchMode mode) {
    // A game that rounds its moves is logged exactly.
    const bool is_exact = jump->round_move != ROUND_OFF && log->step == 1;
    // 4% over the noise, since a fit has no slack if rows lie at both ends of their rounding range.
    const double strict = 1.04 * log->noise;
    const double band =
        is_exact ? 0.5 : 2 * (mode == MATCH_STRICT ? strict : log_tolerance(log, logged));
    const double margin = mode == MATCH_WITH_MARGIN && !is_exact ? log_collision_margin(logged) : 0;
    double low = margin, high = -margin;
    Hero hero = launch(logged, jump, press);
    for (int frame = 1; frame <= log_frames(logged); frame++) {
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
        const double miss = hero.height.rounded - log_height(log, logged, frame);
        low = miss < low ? miss : low;
        high = miss > high ? miss : high;
        if (!(high - low <= band) || isnan(miss))
            return frame - 1;
    }
    return log_frames(logged);
}

// Finds the hold with which the most frames follow. Tries holds near where a full hold departs: a
// release shows on the frame that it acts on, or in a coarse log some frames later.
static JumpMatch match_any_hold(const Log *log, const LoggedJump *logged, const Jump *jump,
                                int hidden_frames, MatchMode mode) {
    // How late a release may show. Each frame more costs one more simulation.
    enum { LOOK_BACK = 12 };
    JumpMatch best = {.press = {FRAME_LIMIT, hidden_frames}};
    best.frames = log_matching_frames(log, logged, jump, best.press, mode);
    const int departure = best.frames + hidden_frames;
    for (int hold = departure + 1;
         hold >= max_int(0, departure - LOOK_BACK) && best.frames < log_frames(logged); hold--) {
        const int frames =
            log_matching_frames(log, logged, jump, (Press){hold, hidden_frames}, mode);
        if (frames > best.frames)
            best = (JumpMatch){.press = {hold, hidden_frames}, .frames = frames};
    }
    return best;
}

static void measure_residuals(const Log *log, const LoggedJump *logged, const Jump *jump,
                              bool has_margin, JumpMatch *match) {
    double residuals[LOG_MAX_FRAMES], low = INFINITY, high = -INFINITY;
    log_residuals(log, logged, jump, match->press, log_frames(logged), false, residuals, NULL);
    for (int i = 0; i < log_frames(logged); i++) {
        low = fmin(low, residuals[i]);
        high = fmax(high, residuals[i]);
    }
    match->shift = has_margin ? -(low + high) / 2 : 0;
    match->worst = fmax(fabs(low + match->shift), fabs(high + match->shift));
}

JumpMatch log_compare_jump(const Log *log, const LoggedJump *logged, const Jump *jump) {
    // How many of a thrust's first frames may be too small to show. Each repeats the search.
    enum { MAX_HIDDEN_FRAMES = 4 };
    const int max_hidden_frames =
        jump->model->launches || logged->air_number > 0 ? 0 : MAX_HIDDEN_FRAMES;
    JumpMatch best = {.frames = -1};
    bool has_margin = false;
    for (MatchMode mode = log->step < COARSE_STEP ? MATCH_NORMAL : MATCH_STRICT;
         mode <= MATCH_WITH_MARGIN; mode++) {
        for (int hidden_frames = 0;
             hidden_frames <= max_hidden_frames && best.frames < log_frames(logged);
             hidden_frames++) {
            const JumpMatch match = match_any_hold(log, logged, jump, hidden_frames, mode);
            // Accept a margin only if the whole jump then follows. Otherwise it would just hide the
            // first frame that departs.
            if (match.frames > best.frames &&
                (mode != MATCH_WITH_MARGIN || match.frames == log_frames(logged))) {
                best = match;
                has_margin = mode == MATCH_WITH_MARGIN;
            }
        }
    }
    measure_residuals(log, logged, jump, has_margin, &best);
    return best;
}

static bool follows_whole(const Log *log, const LoggedJump *logged, const Jump *jump) {
    return log_compare_jump(log, logged, jump).frames == log_frames(logged);
}

// Moves the boundary between two jumps to where both follow, if there is such a row.
static void adjust_boundary(const Log *log, const Jump *jump, LoggedJump *before,
                            LoggedJump *after) {
    LoggedJump first = *before, second = *after;
    for (int nth = 0; jumps_move_boundary(&first, &second, nth);
         nth++, first = *before, second = *after) {
        if (follows_whole(log, &first, jump) && follows_whole(log, &second, jump)) {
            *before = first;
            *after = second;
            return;
        }
    }
}

Agreement log_compare(const Log *log, const Settings *settings) {
    const Jump jump = settings_jump(settings);
    Agreement agreement = {.jumps = log->jumps.count, .departed = -1};
    LoggedJump next = log->jumps.items[0];
    for (int i = 0; i < log->jumps.count; i++) {
        LoggedJump current = next;
        const LoggedJump *logged = &current;
        if (i + 1 < log->jumps.count) {
            next = log->jumps.items[i + 1];
            adjust_boundary(log, &jump, &current, &next);
        }
        const JumpMatch match = log_compare_jump(log, logged, &jump);
        agreement.frames += log_frames(logged);
        agreement.worst = fmax(agreement.worst, match.worst);
        agreement.shift = fabs(match.shift) > fabs(agreement.shift) ? match.shift : agreement.shift;
        agreement.followed += match.frames == log_frames(logged);
        if (match.frames == log_frames(logged) || agreement.departed >= 0)
            continue;
        double residuals[LOG_MAX_FRAMES] = {0};
        agreement.departed = i;
        agreement.frame = match.frames + 1;
        agreement.line = log->lines[logged->start + agreement.frame];
        log_residuals(log, logged, &jump, match.press, agreement.frame, false, residuals, NULL);
        agreement.miss = residuals[agreement.frame - 1];
    }
    agreement.matches = agreement.departed < 0;
    return agreement;
}
