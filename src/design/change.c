#include "design/change.h"

#include "design/study.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

static void switch_engine(Settings *settings, Value engine) {
    static const SettingId FROM_ENGINE[] = {SET_ORDER, SET_RATE, SET_DRAG, SET_TIMER, SET_SUBSTEPS};
    if (!engine_takes_units(engine_at((int)engine.number), settings_units(settings)))
        scale_to_units(settings, engine_units(engine_at((int)engine.number)));
    settings->value[SET_ENGINE] = engine;
    for (int i = 0; i < COUNT_OF(FROM_ENGINE); i++)
        if (settings->source[FROM_ENGINE[i]].unit == 0)
            settings->value[FROM_ENGINE[i]] = settings_engine_default(settings, FROM_ENGINE[i]);
}

static void switch_model(Settings *settings, Value model) {
    // A speed spread over the window is a fair first guess at an acceleration, and the reverse.
    Jump before = settings_jump(settings);
    double window = fmax(1, before.hold_time) * jump_accel_dt(&before);
    double *force = &settings->value[SET_FORCE].number;
    settings->value[SET_MODEL] = model;
    // Make air-force a multiple, so that it follows force between speed and acceleration.
    if (before.model->launches != settings_model(settings)->launches)
        settings->value[SET_AIR_FORCE] = scale_in_form(settings, SET_AIR_FORCE, FORM_MULTIPLE);
    if (before.model->launches && !settings_model(settings)->launches)
        *force = *force / window + before.gravity;
    else if (!before.model->launches && settings_model(settings)->launches)
        *force = fabs(*force - before.gravity) * window;
}

// Units and subpixels cannot change while constants are linked: the game's code fixes them, and
// only the constants are written back.
static bool check_linked_units(const Settings *before, const Settings *after, Error *error) {
    static const SettingId UNIT_SETTINGS[] = {SET_UNITS, SET_SUBPIXELS};
    bool linked = false;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        linked = linked || (before->source[id].unit > 0 && id != SET_SUBPIXELS);
    for (int i = 0; i < COUNT_OF(UNIT_SETTINGS) && linked; i++)
        if (!values_equal(before->value[UNIT_SETTINGS[i]], after->value[UNIT_SETTINGS[i]]))
            return FAIL(error, STATUS_NO_ANSWER,
                        "the linked constants were read with %s %s, so that must stay",
                        setting_at(UNIT_SETTINGS[i])->name,
                        format_value(UNIT_SETTINGS[i], before->value[UNIT_SETTINGS[i]]).text);
    return true;
}

static bool check_and_commit(Settings *settings, Settings *changed, Outcome *outcome,
                             Error *error) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (values_equal(settings->value[id], changed->value[id]))
            continue;
        if (changed->source[id].whole) {
            changed->value[id] = scale_in_form(changed, id, changed->source[id].form);
            scale_snap(changed, id);
        }
        if (!check_value(setting_at(id), changed->value[id], error)) {
            error_prefix(error, "%s: %s ", setting_at(id)->name,
                         format_value(id, changed->value[id]).text);
            return false;
        }
        changed->guessed_hex &= ~setting_bit(id);
        changed->wrapped_hex &= ~setting_bit(id);
    }
    if (!check_linked_units(settings, changed, error) || !study_outcome(changed, outcome, error))
        return false;
    *settings = *changed;
    return true;
}

bool change_with_outcome(Settings *settings, SettingId id, Value value, double locked_height,
                         Effort effort, Outcome *outcome, Error *error) {
    Settings changed = *settings;
    Aim keep = {id == SET_FORCE ? SET_GRAVITY : SET_FORCE, METRIC_HEIGHT, locked_height, NULL};
    if (values_equal(value, settings->value[id]))
        return study_outcome(settings, outcome, error);
    if (id == SET_UNITS) {
        const Engine *engine = settings_engine(settings);
        if (!engine_takes_units(engine, (Units)value.number))
            return FAIL(error, STATUS_BAD_INPUT,
                        "engine %s works per %s; choose the plain engine first", engine->name,
                        setting_at(SET_UNITS)->choices((int)engine_units(engine)));
        scale_to_units(&changed, (Units)value.number);
    } else if (id == SET_ENGINE) {
        switch_engine(&changed, value);
    } else if (id == SET_MODEL) {
        if (isnan(keep.target))
            keep.target = metric_of(settings, METRIC_HEIGHT);
        switch_model(&changed, value);
        // Avoid "has no effect" notes on settings that were given for the previous model.
        changed.given = 0;
    } else {
        changed.value[id] = value;
        changed.given |= setting_bit(id);
    }

    // Hold and air-at are the player's input, and are meant to change the height.
    bool keeps = keep.target > 0 && id != SET_HOLD && id != SET_AIR_AT;
    if (!settings_check(&changed, error))
        return false;
    if (keeps && !aim_setting(&changed, &keep, effort, error))
        return false;
    return check_and_commit(settings, &changed, outcome, error);
}

bool change_setting(Settings *settings, SettingId id, Value value, double locked_height,
                    Effort effort, Error *error) {
    Outcome unused;
    return change_with_outcome(settings, id, value, locked_height, effort, &unused, error);
}

bool change_to_model(const Settings *settings, int model, Effort effort, Settings *tuned,
                     Error *error) {
    *tuned = *settings;
    tuned->value[SET_HOLD].form = FORM_WORD;
    return change_setting(tuned, SET_MODEL, number_value(model), NAN, effort, error);
}
