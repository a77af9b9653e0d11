#include "design/like.h"

#include "design/solve.h"
#include "design/study.h"
#include "settings/format.h"
#include "settings/preset.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>

// The settings that give a jump its shape. The rest say how the game steps, and what its level is.
static const SettingId SHAPE[] = {SET_MODEL,        SET_ORDER,      SET_FORCE,
                                  SET_GRAVITY,      SET_HOLD_TIME,  SET_CUT_SPEED,
                                  SET_CUT_SCALE,    SET_CUT_ABOVE,  SET_RELEASE_GRAVITY,
                                  SET_FALL_GRAVITY, SET_APEX_SPEED, SET_APEX_SCALE,
                                  SET_MAX_FALL,     SET_DRAG};

// The preset at the user's rate and in the user's units, with every length multiplied alike.
static Settings scaled_preset(const Settings *user, LikeRequest request) {
    Settings scaled = preset_settings(request.preset);
    const double factor = request.height / metric_of(&scaled, METRIC_HEIGHT);
    scaled.value[SET_SUBPIXELS] = setting_at(SET_SUBPIXELS)->initial;
    scale_to_rate(&scaled, settings_amount(user, SET_RATE));
    scale_to_units(&scaled, settings_units(user));
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (quantity_is_motion(setting_at(id)->quantity) && scaled.value[id].form == FORM_NUMBER)
            scaled.value[id].number =
                round_to_digits(scaled.value[id].number * factor, DIGITS_DATA);
    return scaled;
}

static bool has_linked_settings(const Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings->source[id].unit > 0)
            return true;
    return false;
}

static bool may_change(const Settings *user, SettingSet fixed, SettingId id) {
    // An engine has its own order, and its own meaning of drag.
    const bool is_set_by_engine =
        (id == SET_ORDER || id == SET_DRAG) && settings_engine(user) != engine_at(ENGINE_PLAIN);
    if ((fixed & setting_bit(id)) || is_set_by_engine)
        return false;
    return !has_linked_settings(user) || (user->source[id].unit > 0 && !setting_at(id)->choices);
}

// Copies the SHAPE settings. Returns those that the preset uses and that could not be copied.
static SettingSet copy_shape(const Settings *scaled, SettingSet fixed, Settings *result) {
    const Settings user = *result;
    SettingSet left_out = 0;
    for (int i = 0; i < COUNT_OF(SHAPE); i++) {
        const SettingId id = SHAPE[i];
        const bool is_used = !settings_inactive_reason(scaled, id);
        // A linked constant cannot become "off", and need not change if the preset does not use it.
        const bool is_unwritable =
            user.source[id].unit > 0 &&
            (value_is_word(scaled->value[id]) || (!is_used && id != SET_RELEASE_GRAVITY));
        const bool means_the_same =
            id != SET_FORCE || settings_model(result)->launches == settings_model(scaled)->launches;
        if (may_change(&user, fixed, id) && !is_unwritable && means_the_same) {
            result->value[id] = user.source[id].unit > 0
                                    ? scale_in_form(scaled, id, user.value[id].form)
                                    : scaled->value[id];
            result->value[id].number *= id == SET_FORCE && !settings_model(result)->ignores_mass
                                            ? settings_amount(&user, SET_MASS)
                                            : 1;
            result->chosen |= setting_bit(id);
            scale_snap(result, id);
            scale_shorten_duration(result, id);
        } else if (is_used && !setting_is_main(id) &&
                   !values_equal(scaled->value[id], user.value[id])) {
            left_out |= setting_bit(id);
        }
    }
    return left_out;
}

// Solves for the height, the apex and the airtime, in that order, as far as the settings that may
// change allow.
static bool meet_timing(const Settings *user, SettingSet fixed, const double *targets,
                        Settings *result, Error *error) {
    static const struct {
        Metric metric;
        SettingId setting;
    } STEPS[] = {
        {METRIC_HEIGHT, SET_FORCE}, {METRIC_APEX, SET_GRAVITY}, {METRIC_AIRTIME, SET_FALL_GRAVITY}};
    Goal goal = goal_none();
    if (!may_change(user, fixed, SET_FORCE))
        goal.free = SET_GRAVITY;
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        const Metric metric = STEPS[i].metric;
        Solution solution;
        goal.target[metric] = targets[metric];
        if (metric_hits(metric_of(result, metric), targets[metric]))
            continue;
        if (i > 0 && (goal.free != SETTING_COUNT || !may_change(user, fixed, STEPS[i].setting)))
            return true;
        const Aim height = {SET_FORCE, METRIC_HEIGHT, targets[METRIC_HEIGHT], NULL};
        solution.settings = *result;
        if (metric == METRIC_AIRTIME
                ? !aim_setting(&solution.settings,
                               &(Aim){SET_FALL_GRAVITY, metric, targets[metric], &height},
                               EFFORT_FULL, error)
                : !solve(result, &goal, EFFORT_FULL, &solution, error))
            return i > 0;
        *result = solution.settings;
    }
    return true;
}

static void note_unmatched(const Settings *scaled, SettingSet left_out, const double *targets,
                           const Settings *result, Notes *notes) {
    const char *name = scaled->preset->name;
    Text list = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (left_out & setting_bit(id))
            text_printf(&list, "%s%s %s", list.length > 0 ? ", " : "", setting_at(id)->name,
                        format_value_digits(id, scaled->value[id], 4).text);
    if (list.length > 0)
        notes_add(notes, "%s would also have %s, which %s", name, list.bytes,
                  has_linked_settings(result) ? "this game has no constant for"
                                              : "stay as they were given");
    text_free(&list);
    const double apex = metric_of(result, METRIC_APEX), airtime = metric_of(result, METRIC_AIRTIME);
    if (apex != targets[METRIC_APEX] || airtime != targets[METRIC_AIRTIME])
        notes_add(notes,
                  "%s would peak on frame %g and land on %g; this peaks on %g and lands on %g",
                  name, targets[METRIC_APEX], targets[METRIC_AIRTIME], apex, airtime);
}

bool like_preset(const Settings *settings, LikeRequest request, Settings *result, Notes *notes,
                 Error *error) {
    if (!(request.height > 0))
        return FAIL(error, STATUS_BAD_INPUT, "a jump like %s needs a height above 0",
                    request.preset->name);
    const Settings preset = preset_settings(request.preset),
                   scaled = scaled_preset(settings, request);
    const double rate_ratio =
        settings_amount(settings, SET_RATE) / settings_amount(&preset, SET_RATE);
    const double targets[METRIC_COUNT] = {
        [METRIC_HEIGHT] = request.height,
        [METRIC_APEX] = fmax(1, round(metric_of(&preset, METRIC_APEX) * rate_ratio)),
        [METRIC_AIRTIME] = round(metric_of(&preset, METRIC_AIRTIME) * rate_ratio)};
    Settings user = *settings;
    Outcome outcome;
    // The preset's arc is that of a full jump from the ground.
    user.value[SET_HOLD] = setting_at(SET_HOLD)->initial;
    user.value[SET_AIR_AT] = setting_at(SET_AIR_AT)->initial;
    user.value[SET_LEDGE] = setting_at(SET_LEDGE)->initial;
    *result = user;
    const SettingSet left_out = copy_shape(&scaled, request.fixed, result);
    if (!meet_timing(&user, request.fixed, targets, result, error))
        return false;
    note_unmatched(&scaled, left_out, targets, result, notes);
    result->value[SET_HOLD] = settings->value[SET_HOLD];
    result->value[SET_AIR_AT] = settings->value[SET_AIR_AT];
    result->value[SET_LEDGE] = settings->value[SET_LEDGE];
    return study_outcome(result, &outcome, error);
}
