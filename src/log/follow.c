#include "log/follow.h"

#include "physics/frame.h"

double log_tolerance(const Log *log, const LoggedJump *jump) {
    // An engine's 32-bit speed gives the height to about this share.
    const double float_error = 2e-5;
    return (log->step < COARSE_STEP ? 1.8 : 1.6) * log->noise + float_error * jump->height;
}

int log_frames(const LoggedJump *jump) {
    return min_int(jump->frames, LOG_MAX_FRAMES);
}

// As it is just before the first frame that the log shows.
static Hero launch(const LoggedJump *logged, const Jump *jump, Press press) {
    Hero hero = hero_at_rest(jump);
    hero_launch(&hero, logged->air_number > 0 ? jump->air_force : jump->force);
    while (hero.ticks < press.lead)
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
    return hero;
}

void follow_misses(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                   int count, bool are_moves, double *misses, double *speeds) {
    Hero hero = launch(logged, jump, press);
    for (int frame = 1; frame <= count; frame++) {
        if (speeds)
            speeds[frame - 1] = hero.speed_now;
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
        const double height = log_height(log, logged, frame);
        misses[frame - 1] =
            are_moves ? hero.climb - hero.rounding - (height - log_height(log, logged, frame - 1))
                      : hero.height.rounded - height;
    }
}

double follow_margin(const LoggedJump *logged) {
    // Godot's is 0.08 px, on jumps of 40 px and more.
    return 0.002 * logged->height;
}

// The take-off is rounded like any row, so frames follow while their misses and its 0 lie in one
// band.
int follow_frames(const Log *log, const LoggedJump *logged, const Jump *jump, Press press,
                  Leeway leeway) {
    // A game that rounds its moves is logged exactly.
    const bool is_exact = jump->round_move != ROUND_OFF && log->step == 1;
    // Rows that lie on both edges of their ranges leave least squares no room, so it gets a little.
    const double strict = 1.04 * log->noise;
    const double band =
        is_exact ? 0.5 : 2 * (leeway == LEEWAY_STRICT ? strict : log_tolerance(log, logged));
    const double margin = leeway == LEEWAY_MARGIN && !is_exact ? follow_margin(logged) : 0;
    double least = margin, greatest = -margin;
    Hero hero = launch(logged, jump, press);
    for (int frame = 1; frame <= log_frames(logged); frame++) {
        hero_step(&hero, (Input){.is_held = hero.ticks < press.hold});
        const double miss = hero.height.rounded - log_height(log, logged, frame);
        least = miss < least ? miss : least;
        greatest = miss > greatest ? miss : greatest;
        if (!(greatest - least <= band) || isnan(miss))
            return frame - 1;
    }
    return log_frames(logged);
}

// A release shows on the frame that it acts on, or in a coarse log some frames later.
static Following follow_any_hold(const Log *log, const LoggedJump *logged, const Jump *jump,
                                 int lead, Leeway leeway) {
    enum { LOOK_BACK = 12 };
    Following best = {.press = {FRAME_LIMIT, lead}};
    best.frames = follow_frames(log, logged, jump, best.press, leeway);
    const int departure = best.frames + lead;
    for (int hold = departure + 1;
         hold >= max_int(0, departure - LOOK_BACK) && best.frames < log_frames(logged); hold--) {
        const int frames = follow_frames(log, logged, jump, (Press){hold, lead}, leeway);
        if (frames > best.frames)
            best = (Following){.press = {hold, lead}, .frames = frames};
    }
    return best;
}

static void measure_misses(const Log *log, const LoggedJump *logged, const Jump *jump,
                           bool has_margin, Following *following) {
    double misses[LOG_MAX_FRAMES], least = INFINITY, greatest = -INFINITY;
    follow_misses(log, logged, jump, following->press, log_frames(logged), false, misses, NULL);
    for (int i = 0; i < log_frames(logged); i++) {
        least = fmin(least, misses[i]);
        greatest = fmax(greatest, misses[i]);
    }
    following->shift = has_margin ? -(least + greatest) / 2 : 0;
    following->worst = fmax(fabs(least + following->shift), fabs(greatest + following->shift));
}

Following follow_jump(const Log *log, const LoggedJump *logged, const Jump *jump) {
    enum { MAX_LEAD = 4 };
    const int max_lead = jump->model->launches || logged->air_number > 0 ? 0 : MAX_LEAD;
    Following best = {.frames = -1};
    bool has_margin = false;
    for (Leeway leeway = log->step < COARSE_STEP ? LEEWAY_USUAL : LEEWAY_STRICT;
         leeway <= LEEWAY_MARGIN; leeway++) {
        for (int lead = 0; lead <= max_lead && best.frames < log_frames(logged); lead++) {
            const Following following = follow_any_hold(log, logged, jump, lead, leeway);
            // A margin must explain the whole jump, or it would only hide the first frame that
            // departs.
            if (following.frames > best.frames &&
                (leeway != LEEWAY_MARGIN || following.frames == log_frames(logged))) {
                best = following;
                has_margin = leeway == LEEWAY_MARGIN;
            }
        }
    }
    measure_misses(log, logged, jump, has_margin, &best);
    return best;
}

static bool follows_whole(const Log *log, const LoggedJump *logged, const Jump *jump) {
    return follow_jump(log, logged, jump).frames == log_frames(logged);
}

static void settle_takeover(const Log *log, const Jump *jump, LoggedJump *before,
                            LoggedJump *after) {
    LoggedJump first = *before, second = *after;
    for (int nth = 0; jumps_move_takeover(&first, &second, nth);
         nth++, first = *before, second = *after) {
        if (follows_whole(log, &first, jump) && follows_whole(log, &second, jump)) {
            *before = first;
            *after = second;
            return;
        }
    }
}

Agreement follow_log(const Log *log, const Settings *settings) {
    const Jump jump = settings_jump(settings);
    Agreement agreement = {.jumps = log->jumps.count, .departed = -1};
    LoggedJump next = log->jumps.items[0];
    for (int i = 0; i < log->jumps.count; i++) {
        LoggedJump current = next;
        const LoggedJump *logged = &current;
        if (i + 1 < log->jumps.count) {
            next = log->jumps.items[i + 1];
            settle_takeover(log, &jump, &current, &next);
        }
        const Following following = follow_jump(log, logged, &jump);
        agreement.frames += log_frames(logged);
        agreement.worst = fmax(agreement.worst, following.worst);
        agreement.shift =
            fabs(following.shift) > fabs(agreement.shift) ? following.shift : agreement.shift;
        agreement.followed += following.frames == log_frames(logged);
        if (following.frames == log_frames(logged) || agreement.departed >= 0)
            continue;
        double misses[LOG_MAX_FRAMES];
        agreement.departed = i;
        agreement.frame = following.frames + 1;
        agreement.line = log->lines[logged->start + agreement.frame];
        follow_misses(log, logged, &jump, following.press, agreement.frame, false, misses, NULL);
        agreement.miss = misses[agreement.frame - 1];
    }
    agreement.matches = agreement.departed < 0;
    return agreement;
}
