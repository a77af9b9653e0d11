#include "log/rules.h"

#include "settings/scale.h"

#include <math.h>

// Typical multiples, for least squares to start from.
#define START_RELEASE_GRAVITY 2
#define START_FALL_GRAVITY 1.5
#define START_APEX_SCALE 0.6
#define START_AIR_FORCE 0.8

// Where a hypothesis departs from the log.
typedef struct {
    const Hypothesis *parent;
    Evidence *evidence;
    Frontier *frontier;
    int index;                     // of the jump
    int frame;                     // from 0
    double speeds[LOG_MAX_FRAMES]; // the parent's, before each frame of that jump
} Departure;

// Whether it has too many settings for the number of frames; with enough, any curve would match.
static bool is_overfitted(const Hypothesis *hypothesis, const Evidence *evidence) {
    const int frames_per_setting = evidence->log->step < COARSE_STEP ? 3 : 4;
    return hypothesis->complexity > max_int(3, evidence_frames(evidence) / frames_per_setting);
}

// Fits the hypothesis, and adds it to the frontier if it follows two more frames than its parent. A
// thorough search accepts one more, since two rules may begin a frame apart.
static void try_hypothesis(Departure *departure, Hypothesis hypothesis) {
    Evidence *evidence = departure->evidence;
    if (evidence->work_left <= 0 ||
        frontier_can_prune(departure->frontier, evidence, hypothesis.complexity) ||
        is_overfitted(&hypothesis, evidence))
        return;
    Hypothesis copy = hypothesis;
    // In a coarse log, first try all the frames, which constrain the fit better than a few do.
    if (evidence->is_thorough && evidence->is_strict &&
        hypothesis_extend(&copy, evidence, evidence_frames(evidence))) {
        frontier_add(departure->frontier, &copy);
        return;
    }
    copy = hypothesis;
    if (hypothesis_extend(&copy, evidence, departure->parent->frames + 2))
        frontier_add(departure->frontier, &copy);
    else if (evidence->is_thorough &&
             hypothesis_extend(&hypothesis, evidence, departure->parent->frames + 1))
        frontier_add(departure->frontier, &hypothesis);
}

static void try_with_setting(Departure *departure, Hypothesis hypothesis, SettingId id,
                             Value value) {
    if (hypothesis_add_parameter(&hypothesis, departure->evidence, id, value))
        try_hypothesis(departure, hypothesis);
}

static bool is_fixed(const Departure *departure, SettingId id) {
    return departure->evidence->fixed & setting_bit(id);
}

static double logged_speed(const Departure *departure, int frame) {
    const LoggedJump *logged = departure->evidence->jump[departure->index];
    frame = clamp_int(frame, 0, log_frames(logged) - 1);
    const Jump jump = settings_jump(&departure->parent->settings);
    return (log_height(departure->evidence->log, logged, frame + 1) -
            log_height(departure->evidence->log, logged, frame)) /
           jump_move_dt(&jump);
}

// Tries each effect that a release can have, on a hypothesis that has a release at `frame`.
static void try_release_rules(Departure *departure, Hypothesis released, int frame) {
    const Model *model = settings_model(&released.settings);
    try_with_setting(departure, released, SET_RELEASE_GRAVITY,
                     (Value){START_RELEASE_GRAVITY, FORM_MULTIPLE});
    if (!model->cuts && (model != model_at(MODEL_IMPULSE) || is_fixed(departure, SET_MODEL)))
        return;
    const double after = logged_speed(departure, frame + 1), before = departure->speeds[frame];
    released.settings.value[SET_MODEL] = number_value(MODEL_CUT);
    if (!model->cuts) {
        released.complexity++;
        try_hypothesis(departure, released);
        released.complexity--;
    }
    // Start from the speed that the log shows, kept away from a cut of all or nothing.
    try_with_setting(departure, released, SET_CUT_SPEED, number_value(fmax(before / 20, after)));
    try_with_setting(departure, released, SET_CUT_SCALE,
                     number_value(fmax(0.05, fmin(0.95, after / before))));
}

static void try_release(Departure *departure, int frame) {
    Hypothesis released = *departure->parent;
    Press *press = &released.press[departure->index];
    if (press->hold < FRAME_LIMIT || frame + press->hidden_frames < 1)
        return;
    press->hold = frame + press->hidden_frames;
    released.complexity += departure->index == 0;
    if (!settings_inactive_reason(&released.settings, SET_HOLD))
        try_hypothesis(departure, released);
    if (departure->speeds[frame] > 0)
        try_release_rules(departure, released, frame);
}

// Tries reduced gravity near the apex, starting at `frame`. Its threshold, apex-speed, is known
// only to lie between two frames' speeds, so this takes the midpoint.
static void try_apex_gravity(Departure *departure, int frame) {
    Hypothesis with_apex = *departure->parent;
    const double before = frame > 0 ? departure->speeds[frame - 1] : 0,
                 speed = departure->speeds[frame];
    if (speed >= before || before <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        with_apex.settings.value[SET_APEX_SPEED].number > 0 ||
        with_apex.press[departure->index].hold <= frame)
        return;
    with_apex.settings.value[SET_APEX_SPEED] = number_value((before + fabs(speed)) / 2);
    with_apex.complexity++;
    if (is_fixed(departure, SET_APEX_SCALE))
        try_hypothesis(departure, with_apex);
    try_with_setting(departure, with_apex, SET_APEX_SCALE, number_value(START_APEX_SCALE));
}

// A speed that differs from apex-speed by more than this fraction is too far off to try.
#define MAX_THRESHOLD_CHANGE 0.9
// Factors that put the threshold clearly on one side of a speed without passing the next one.
#define JUST_BELOW 0.998
#define JUST_ABOVE 1.002

// Moves apex-speed to just the other side of the speed of a falling frame.
static void try_other_threshold(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    double *threshold = &moved.settings.value[SET_APEX_SPEED].number;
    const double speed = -departure->speeds[frame];
    if (*threshold == 0 || speed <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        fabs(speed / *threshold - 1) > MAX_THRESHOLD_CHANGE)
        return;
    *threshold = speed * (speed < *threshold ? JUST_BELOW : JUST_ABOVE);
    try_hypothesis(departure, moved);
}

// A speed is near 0 if it is within 1/5 of a frame's change of speed.
enum { NEAR_ZERO_DIVISOR = 5 };
// The speed is moved by this multiple of itself, which is more than 1 so that it crosses 0, and by
// this fraction of a frame's change, in case it is exactly 0.
#define TIE_OVERSHOOT 2.5
#define TIE_NUDGE 1e-7

// After a fit, a speed that should be exactly 0 is slightly above or below it, which decides the
// frame's gravity. This changes gravity or force to put it on the other side.
static void try_other_side_of_tie(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    const double speed = departure->speeds[frame],
                 change = fabs(departure->speeds[max_int(0, frame - 1)] - speed);
    const SettingId id = moved.free & setting_bit(SET_GRAVITY) ? SET_GRAVITY : SET_FORCE;
    if (change == 0 || fabs(speed) > change / NEAR_ZERO_DIVISOR || !(moved.free & setting_bit(id)))
        return;
    moved.settings.value[id].number *=
        1 + (id == SET_GRAVITY ? 1 : -1) *
                (TIE_OVERSHOOT * speed + copysign(TIE_NUDGE * change, speed)) / (change * frame);
    try_hypothesis(departure, moved);
    if (!(moved.free & setting_bit(SET_FALL_GRAVITY)))
        try_with_setting(departure, moved, SET_FALL_GRAVITY,
                         (Value){START_FALL_GRAVITY, FORM_MULTIPLE});
}

Value rules_initial_drag(const Settings *settings) {
    return number_value(settings_engine(settings)->drag_law == DRAG_KEPT
                            ? 0.9
                            : scale_typical(settings, SET_DRAG) / 10);
}

static void try_whole_jump_rules(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const Settings *settings = &parent->settings;
    const double falling = -logged_speed(departure, departure->frame + 1);
    if (departure->speeds[departure->frame] <= 0)
        try_with_setting(departure, *parent, SET_FALL_GRAVITY,
                         (Value){START_FALL_GRAVITY, FORM_MULTIPLE});
    if (falling > 0)
        try_with_setting(departure, *parent, SET_MAX_FALL, number_value(falling));
    if (falling > 0 && departure->evidence->is_thorough && departure->frame > 1)
        try_with_setting(departure, *parent, SET_MAX_FALL,
                         number_value(-departure->speeds[departure->frame - 2]));
    try_with_setting(departure, *parent, SET_DRAG, rules_initial_drag(settings));
    if (parent->press[departure->index].hold < FRAME_LIMIT)
        try_release_rules(departure, *parent,
                          clamp_int(parent->press[departure->index].hold, 0, departure->frame));
    if (departure->evidence->jump[departure->index]->air_number > 0)
        try_with_setting(departure, *parent, SET_AIR_FORCE,
                         (Value){START_AIR_FORCE, FORM_MULTIPLE});
    if (!parent->has_margin && departure->index == 0 &&
        departure->evidence->log->step < COARSE_STEP) {
        Hypothesis shifted = *parent;
        shifted.has_margin = true;
        shifted.complexity++;
        try_hypothesis(departure, shifted);
    }
}

// Tries a half and a third of the gravity, with a release-gravity that makes up for it. A thrust
// that is released shows only force minus gravity, and then the gravity after the release. It takes
// a weaker air jump to separate them.
static void try_lighter_gravity(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const SettingSet needed = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    if (departure->index == 0 || parent->press[0].hold == FRAME_LIMIT ||
        settings_model(&parent->settings)->launches || (parent->free & needed) != needed)
        return;
    for (int factor = 2; factor <= 3; factor++) {
        Hypothesis lighter = *parent;
        Value *value = lighter.settings.value;
        const double force = value[SET_FORCE].number;
        value[SET_FORCE].number -= value[SET_GRAVITY].number * (1 - 1.0 / factor);
        value[SET_GRAVITY].number /= factor;
        value[SET_FALL_GRAVITY].number *= factor;
        value[SET_HOLD_TIME].number *=
            lighter.free & setting_bit(SET_HOLD_TIME) ? value[SET_FORCE].number / force : 1;
        try_with_setting(departure, lighter, SET_RELEASE_GRAVITY, (Value){factor, FORM_MULTIPLE});
    }
}

// Tries starting each rule a frame earlier or later, since such an error can take many frames to
// show.
static void try_neighbours(Departure *departure) {
    // On a typical threshold, these are steps of about one frame's gravity.
    static const double THRESHOLD_FACTORS[] = {0.85, 1.15, 0.7, 1.3, 1.5};
    const Hypothesis *parent = departure->parent;
    for (int i = 0;
         i < COUNT_OF(THRESHOLD_FACTORS) && parent->settings.value[SET_APEX_SPEED].number > 0 &&
         !is_fixed(departure, SET_APEX_SPEED);
         i++) {
        Hypothesis moved = *parent;
        moved.settings.value[SET_APEX_SPEED].number *= THRESHOLD_FACTORS[i];
        try_hypothesis(departure, moved);
    }
    for (int frames = -1; frames <= 1; frames += 2) {
        Hypothesis moved = *parent;
        moved.press[0].hold += frames;
        if (parent->press[0].hold < FRAME_LIMIT && moved.press[0].hold > 0)
            try_hypothesis(departure, moved);
        moved = *parent;
        moved.settings.value[SET_HOLD_TIME].number += frames;
        if (model_has_window(settings_model(&parent->settings)) &&
            !is_fixed(departure, SET_HOLD_TIME) && moved.settings.value[SET_HOLD_TIME].number > 0)
            try_hypothesis(departure, moved);
    }
    // Try the first jump's hold on the others, as a script that plays the game would give.
    for (int i = 1; i <= departure->index && parent->press[0].hold < FRAME_LIMIT; i++) {
        Hypothesis same = *parent;
        same.press[i].hold = same.press[0].hold;
        try_hypothesis(departure, same);
    }
}

void rules_try_all(const Hypothesis *parent, Evidence *evidence, Frontier *frontier) {
    // Limits the frames at which every rule is tried, to bound the time.
    enum { MAX_LOOK_BACK = 9 };
    Departure departure = {
        .parent = parent, .evidence = evidence, .frontier = frontier, .frame = parent->frames};
    double residuals[LOG_MAX_FRAMES];
    departure.index = evidence_locate(evidence, &departure.frame);
    const LoggedJump *logged = evidence->jump[departure.index];
    const Jump jump = settings_jump(&parent->settings);
    log_residuals(evidence->log, logged, &jump, parent->press[departure.index], log_frames(logged),
                  false, residuals, departure.speeds);
    try_whole_jump_rules(&departure);
    try_lighter_gravity(&departure);
    if (evidence->is_thorough)
        try_neighbours(&departure);
    // A rule may have begun before the departure. A change of gravity takes about sqrt(tolerance /
    // gravity) frames to exceed the tolerance, and the fit hides it for longer.
    const double gravity = 8 * logged->height / logged->frames / logged->frames;
    const int look_back =
        (int)fmin(MAX_LOOK_BACK, 2 + 3 * sqrt(log_tolerance(evidence->log, logged) / gravity));
    for (int frame = min_int(departure.frame + 1, log_frames(logged) - 1);
         frame >= max_int(0, departure.frame - look_back); frame--) {
        try_release(&departure, frame);
        try_apex_gravity(&departure, frame);
        try_other_threshold(&departure, frame);
        try_other_side_of_tie(&departure, frame);
    }
    // Drag or a wrong gravity can hide a release for longer still.
    for (int frame = departure.frame - look_back - 1; frame > 0 && evidence->is_strict; frame--)
        if (departure.speeds[frame] > 0)
            try_release(&departure, frame);
}
