#include "log/rules.h"

#include "settings/scale.h"

#include <math.h>

// Where a hypothesis departs from the log.
typedef struct {
    const Hypothesis *parent;
    Evidence *evidence;
    Frontier *frontier;
    int index; // of the jump
    int frame; // from 0
    double speeds[LOG_MAX_FRAMES];
} Departure;

// With a setting for every few frames, any curve could be matched.
static bool is_overfitted(const Hypothesis *hypothesis, const Evidence *evidence) {
    const int frames_per_setting = evidence->log->step < COARSE_STEP ? 3 : 4;
    return hypothesis->complexity > max_int(3, evidence_frames(evidence) / frames_per_setting);
}

// In a fine log, two rules may begin a frame apart.
static void consider(Departure *departure, Hypothesis hypothesis) {
    Evidence *evidence = departure->evidence;
    if (evidence->work_left <= 0 ||
        frontier_outdoes(departure->frontier, evidence, hypothesis.complexity) ||
        is_overfitted(&hypothesis, evidence))
        return;
    Hypothesis copy = hypothesis;
    // Late in a coarse log, a fit to all of it is better pinned down than one to the frames so far.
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

static void consider_free(Departure *departure, Hypothesis hypothesis, SettingId id, Value value) {
    if (hypothesis_free(&hypothesis, departure->evidence, id, value))
        consider(departure, hypothesis);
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

// The rules for what a release does, for a hypothesis that has one.
static void try_release_rules(Departure *departure, Hypothesis released, int frame) {
    const Model *model = settings_model(&released.settings);
    consider_free(departure, released, SET_RELEASE_GRAVITY, (Value){2, FORM_MULTIPLE});
    if (!model->cuts && (model != model_at(MODEL_IMPULSE) || is_fixed(departure, SET_MODEL)))
        return;
    const double left = logged_speed(departure, frame + 1), before = departure->speeds[frame];
    released.settings.value[SET_MODEL] = number_value(MODEL_CUT);
    if (!model->cuts) {
        released.complexity++;
        consider(departure, released);
        released.complexity--;
    }
    consider_free(departure, released, SET_CUT_SPEED, number_value(fmax(before / 20, left)));
    consider_free(departure, released, SET_CUT_SCALE,
                  number_value(fmax(0.05, fmin(0.95, left / before))));
}

static void try_release(Departure *departure, int frame) {
    Hypothesis released = *departure->parent;
    Press *press = &released.press[departure->index];
    if (press->hold < FRAME_LIMIT || frame + press->lead < 1)
        return;
    press->hold = frame + press->lead;
    released.complexity += departure->index == 0;
    if (!settings_inactive_reason(&released.settings, SET_HOLD))
        consider(departure, released);
    if (departure->speeds[frame] > 0)
        try_release_rules(departure, released, frame);
}

// The threshold is known only to lie between two frames' speeds, until the fall narrows it.
static void try_hang(Departure *departure, int frame) {
    Hypothesis hangs = *departure->parent;
    const double before = frame > 0 ? departure->speeds[frame - 1] : 0,
                 speed = departure->speeds[frame];
    if (speed >= before || before <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        hangs.settings.value[SET_APEX_SPEED].number > 0 ||
        hangs.press[departure->index].hold <= frame)
        return;
    hangs.settings.value[SET_APEX_SPEED] = number_value((before + fabs(speed)) / 2);
    hangs.complexity++;
    if (is_fixed(departure, SET_APEX_SCALE))
        consider(departure, hangs);
    consider_free(departure, hangs, SET_APEX_SCALE, number_value(0.6));
}

static void try_other_threshold(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    double *threshold = &moved.settings.value[SET_APEX_SPEED].number;
    const double speed = -departure->speeds[frame];
    if (*threshold == 0 || speed <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        fabs(speed / *threshold - 1) > 0.9)
        return;
    *threshold = speed * (speed < *threshold ? 0.998 : 1.002);
    consider(departure, moved);
}

// A speed that is 0 on paper is a little to one side of it after a fit.
static void try_other_side_of_tie(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    const double speed = departure->speeds[frame],
                 change = fabs(departure->speeds[max_int(0, frame - 1)] - speed);
    const SettingId id = moved.free & setting_bit(SET_GRAVITY) ? SET_GRAVITY : SET_FORCE;
    if (fabs(speed) > change / 5 || !(moved.free & setting_bit(id)))
        return;
    moved.settings.value[id].number *= 1 + (id == SET_GRAVITY ? 1 : -1) *
                                               (2.5 * speed + copysign(1e-7 * change, speed)) /
                                               (change * frame);
    consider(departure, moved);
    if (!(moved.free & setting_bit(SET_FALL_GRAVITY)))
        consider_free(departure, moved, SET_FALL_GRAVITY, (Value){1.5, FORM_MULTIPLE});
}

Value rules_first_drag(const Settings *settings) {
    return number_value(settings_engine(settings)->drag_law == DRAG_KEPT
                            ? 0.9
                            : scale_typical(settings, SET_DRAG) / 10);
}

static void try_whole_jump_rules(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const Settings *settings = &parent->settings;
    const double falling = -logged_speed(departure, departure->frame + 1);
    if (departure->speeds[departure->frame] <= 0)
        consider_free(departure, *parent, SET_FALL_GRAVITY, (Value){1.5, FORM_MULTIPLE});
    if (falling > 0)
        consider_free(departure, *parent, SET_MAX_FALL, number_value(falling));
    if (falling > 0 && departure->evidence->is_thorough && departure->frame > 1)
        consider_free(departure, *parent, SET_MAX_FALL,
                      number_value(-departure->speeds[departure->frame - 2]));
    consider_free(departure, *parent, SET_DRAG, rules_first_drag(settings));
    if (parent->press[departure->index].hold < FRAME_LIMIT)
        try_release_rules(departure, *parent,
                          clamp_int(parent->press[departure->index].hold, 0, departure->frame));
    if (departure->evidence->jump[departure->index]->air_number > 0)
        consider_free(departure, *parent, SET_AIR_FORCE, (Value){0.8, FORM_MULTIPLE});
    if (!parent->has_margin && departure->index == 0 &&
        departure->evidence->log->step < COARSE_STEP) {
        Hypothesis shifted = *parent;
        shifted.has_margin = true;
        shifted.complexity++;
        consider(departure, shifted);
    }
}

// A thrust that is let go shows only force less gravity, and then the gravity after the release. A
// weaker air jump tells them apart.
static void try_lighter_gravity(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const SettingSet needed = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    if (departure->index == 0 || parent->press[0].hold == FRAME_LIMIT ||
        settings_model(&parent->settings)->launches || (parent->free & needed) != needed)
        return;
    for (int times = 2; times <= 3; times++) {
        Hypothesis lighter = *parent;
        Value *value = lighter.settings.value;
        const double force = value[SET_FORCE].number;
        value[SET_FORCE].number -= value[SET_GRAVITY].number * (1 - 1.0 / times);
        value[SET_GRAVITY].number /= times;
        value[SET_FALL_GRAVITY].number *= times;
        value[SET_HOLD_TIME].number *=
            lighter.free & setting_bit(SET_HOLD_TIME) ? value[SET_FORCE].number / force : 1;
        consider_free(departure, lighter, SET_RELEASE_GRAVITY, (Value){times, FORM_MULTIPLE});
    }
}

// A rule that began a frame early or late can go unnoticed for a long time.
static void try_neighbours(Departure *departure) {
    // Each is about a frame's gravity on a usual threshold.
    static const double THRESHOLD_FACTORS[] = {0.85, 1.15, 0.7, 1.3, 1.5};
    const Hypothesis *parent = departure->parent;
    for (int i = 0;
         i < COUNT_OF(THRESHOLD_FACTORS) && parent->settings.value[SET_APEX_SPEED].number > 0 &&
         !is_fixed(departure, SET_APEX_SPEED);
         i++) {
        Hypothesis moved = *parent;
        moved.settings.value[SET_APEX_SPEED].number *= THRESHOLD_FACTORS[i];
        consider(departure, moved);
    }
    for (int frames = -1; frames <= 1; frames += 2) {
        Hypothesis moved = *parent;
        moved.press[0].hold += frames;
        if (parent->press[0].hold < FRAME_LIMIT && moved.press[0].hold > 0)
            consider(departure, moved);
        moved = *parent;
        moved.settings.value[SET_HOLD_TIME].number += frames;
        if (model_has_window(settings_model(&parent->settings)) &&
            !is_fixed(departure, SET_HOLD_TIME) && moved.settings.value[SET_HOLD_TIME].number > 0)
            consider(departure, moved);
    }
    // A script that plays the game holds each jump for as long.
    for (int i = 1; i <= departure->index && parent->press[0].hold < FRAME_LIMIT; i++) {
        Hypothesis same = *parent;
        same.press[i].hold = same.press[0].hold;
        consider(departure, same);
    }
}

void rules_try_all(const Hypothesis *parent, Evidence *evidence, Frontier *frontier) {
    enum { MAX_LOOK_BACK = 9 };
    Departure departure = {
        .parent = parent, .evidence = evidence, .frontier = frontier, .frame = parent->frames};
    double misses[LOG_MAX_FRAMES];
    departure.index = evidence_locate(evidence, &departure.frame);
    const LoggedJump *logged = evidence->jump[departure.index];
    const Jump jump = settings_jump(&parent->settings);
    follow_misses(evidence->log, logged, &jump, parent->press[departure.index], log_frames(logged),
                  false, misses, departure.speeds);
    try_whole_jump_rules(&departure);
    try_lighter_gravity(&departure);
    if (evidence->is_thorough)
        try_neighbours(&departure);
    // A change of gravity takes n frames to add up to the tolerance, and a fit hides it for as long
    // again.
    const double gravity = 8 * logged->height / logged->frames / logged->frames;
    const int look_back =
        (int)fmin(MAX_LOOK_BACK, 2 + 3 * sqrt(log_tolerance(evidence->log, logged) / gravity));
    for (int frame = min_int(departure.frame + 1, log_frames(logged) - 1);
         frame >= max_int(0, departure.frame - look_back); frame--) {
        try_release(&departure, frame);
        try_hang(&departure, frame);
        try_other_threshold(&departure, frame);
        try_other_side_of_tie(&departure, frame);
    }
    // Drag or a wrong gravity can hide a release for longer still.
    for (int frame = departure.frame - look_back - 1; frame > 0 && evidence->is_strict; frame--)
        if (departure.speeds[frame] > 0)
            try_release(&departure, frame);
}
