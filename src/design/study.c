#include "design/study.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "settings/speed_type.h"

// Relative. Two heights this close differ only by rounding noise.
#define HEIGHT_TOLERANCE 1e-12

bool study_outcome(const Settings *settings, Outcome *outcome, Error *error) {
    if (!settings_check(settings, error))
        return false;
    Jump jump = settings_jump(settings);
    *outcome = outcome_of(&jump);
    if (outcome->ends)
        return true;
    const char *advice = "lower force or raise gravity";
    if (jump.round_speed != ROUND_OFF && jump.gravity * jump_accel_dt(&jump) < 1)
        advice = "round-speed undoes a frame's gravity, which is less than 1";
    else if (jump.round_move != ROUND_OFF && outcome_of_rise(&jump).ends)
        advice = "round-move makes its fall 0";
    else if (engine_resistance(&jump).keep == 0 || engine_resistance(&jump).brake > 0)
        advice = "lower drag or raise gravity";
    else if (jump.apex_speed > 0 && jump.apex_scale == 0)
        advice = "with apex-scale 0 it hangs for ever";
    else if (outcome_of_rise(&jump).ends && (jump.ledge < 0 || isfinite(jump.max_fall)))
        advice = "it falls too slowly or too far";
    return FAIL(error, STATUS_NO_ANSWER,
                "force %s with gravity %s: the flight is past the limit of 1,000,000 frames; %s",
                format_number(jump.force).text, format_number(jump.gravity).text, advice);
}

static Outcome outcome_at_hold(const Study *study, int hold) {
    if (hold == study->jump.hold || settings_inactive_reason(&study->settings, SET_HOLD))
        return study->outcome;
    Jump held = jump_with_hold(&study->jump, hold);
    return outcome_of(&held);
}

// NULL if the closed form gives the right height and apex, even with a setting that could change
// them.
static const char *find_complication(const Study *study) {
    const char *complication = outcome_rise_complication(&study->jump);
    double height = study->outcome.height;
    bool agrees = study->jump.model->launches && !jump_presses_in_air(&study->jump) &&
                  plain_rising_frames(study->plain) == study->outcome.apex_frame &&
                  fabs(plain_height(study->plain) - height) <= HEIGHT_TOLERANCE * height;
    return agrees ? NULL : complication;
}

static double find_rounding_gain(const Study *study) {
    Jump unrounded = study->jump;
    unrounded.round_move = unrounded.round_speed = ROUND_OFF;
    Outcome rise = outcome_of_rise(&unrounded);
    double size = rise.height + study->outcome.height;
    return rise.ends
               ? exact_denoise(exact_zero_if_tie(study->outcome.height - rise.height, size), size)
               : 0;
}

bool study_make(const Settings *settings, Study *study, Error *error) {
    Outcome outcome;
    if (!speed_type_check(settings, error) || !study_outcome(settings, &outcome, error))
        return false;
    *study = (Study){.settings = *settings, .jump = settings_jump(settings), .outcome = outcome};
    study->smallest = outcome_at_hold(study, TAP_HOLD);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        study->figures.of[metric] = metric_of_outcome(settings, &outcome, metric);
    study->figures.of[METRIC_MIN_HEIGHT] =
        metric_of_outcome(settings, &study->smallest, METRIC_MIN_HEIGHT);
    study->full = outcome_at_hold(study, FRAME_LIMIT);
    study->is_variable_height =
        study->smallest.ends && study->full.ends &&
        fabs(study->smallest.height - study->full.height) > HEIGHT_TOLERANCE * study->full.height;

    Jump at_apex = jump_with_air_at(&study->jump, AIR_AT_APEX);
    study->air_best = at_apex.air_jumps > 0 ? outcome_of(&at_apex) : outcome;
    study->rounding_gain = jump_rounds(&study->jump) ? find_rounding_gain(study) : 0;

    study->plain = plain_of(&study->jump);
    study->textbook = textbook_height(study->plain);
    if (!study->jump.model->launches) {
        study->plain.force = outcome.top_speed * jump_move_dt(&study->jump);
        study->textbook = NAN;
    }
    study->complication = find_complication(study);
    return true;
}

double study_height_in_order(const Study *study, Order order) {
    Jump jump = study->jump;
    jump.order = order;
    Outcome outcome = outcome_of_rise(&jump);
    return outcome.ends ? outcome.height : NAN;
}

double study_air_height(const Study *study) {
    return study->jump.air_jumps > 0 && study->air_best.ends ? study->air_best.height : NAN;
}

double study_seconds(const Study *study, double frames) {
    return frames / study->jump.rate;
}
