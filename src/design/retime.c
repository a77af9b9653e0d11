#include "design/retime.h"

#include "design/aim.h"
#include "design/study.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/value_format.h"

// Snapping to the grid gets a note if it changes a value by more than this fraction.
#define MAX_SILENT_SNAP 0.02

// One frame, plus a margin for rounding.
#define MAX_AIRTIME_ERROR (1 + 1e-9)

static bool fit_to_grids(const Settings *before, Settings *after, Notes *notes, Error *error) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Value scaled = after->value[id];
        const Setting *setting = setting_at(id);
        if (values_equal(before->value[id], scaled))
            continue;
        scale_snap(after, id);
        // A press that lasted a frame must not round away to none.
        if (setting->quantity == QUANTITY_DURATION && after->value[id].number == 0 &&
            scaled.number > 0)
            after->value[id].number = scale_grid(after, id);
        scale_shorten_duration(after, id);
        if (!check_value(setting, after->value[id], error)) {
            error_prefix(error, "%s would be %s, which ", setting->name,
                         format_value(id, scaled).text);
            return false;
        }
        bool solved_later = id == SET_FORCE || id == SET_GRAVITY;
        if (!solved_later && !settings_inactive_reason(after, id) &&
            fabs(after->value[id].number - scaled.number) > MAX_SILENT_SNAP * scaled.number)
            notes_add(notes, "%s would be %s, but the grid allows only %s", setting->name,
                      format_value(id, scaled).text, format_value(id, after->value[id]).text);
    }
    return true;
}

static double airtime_error(const Settings *settings, double air_frames) {
    return fabs(exact_zero_if_tie(metric_of(settings, METRIC_AIRTIME) - air_frames, air_frames));
}

// Restores the airtime at this height by solving for gravity, and then if need be for fall-gravity.
static void keep_airtime(Settings *settings, const Aim *height, double air_frames) {
    static const SettingId ADJUSTABLE[] = {SET_GRAVITY, SET_FALL_GRAVITY};
    for (int i = 0;
         i < COUNT_OF(ADJUSTABLE) && airtime_error(settings, air_frames) > MAX_AIRTIME_ERROR; i++) {
        if (settings->value[ADJUSTABLE[i]].form != FORM_NUMBER)
            continue;
        Settings adjusted = *settings;
        Aim airtime = {ADJUSTABLE[i], METRIC_AIRTIME, round(air_frames), height};
        Error unused;
        aim_setting(&adjusted, &airtime, EFFORT_FULL, &unused);
        if (aim_setting(&adjusted, height, EFFORT_FULL, &unused) &&
            airtime_error(&adjusted, air_frames) < airtime_error(settings, air_frames))
            *settings = adjusted;
    }
}

bool retime(const Settings *settings, double rate, Settings *retimed, Notes *notes, Error *error) {
    Outcome before;
    Outcome after;
    if (!study_outcome(settings, &before, error))
        return false;
    double air_frames = before.air_frames * rate / settings_amount(settings, SET_RATE);
    *retimed = *settings;
    scale_to_rate(retimed, rate);
    if (!fit_to_grids(settings, retimed, notes, error))
        return false;
    if (before.apex_frame == 0 || settings_equal(settings, retimed))
        return study_outcome(retimed, &after, error);

    Aim height = {SET_FORCE, METRIC_HEIGHT, before.height, NULL};
    if (!aim_setting(retimed, &height, EFFORT_FULL, error))
        return false;
    keep_airtime(retimed, &height, air_frames);
    if (!study_outcome(retimed, &after, error))
        return false;

    if (!metric_hits(after.height, before.height))
        notes_add(notes,
                  "%s does not allow a height of exactly %s; the nearest that reaches it is %s",
                  scale_grid(retimed, SET_FORCE) > 0 ? "the grid" : "rounding",
                  format_number(before.height).text, format_number(after.height).text);
    if (airtime_error(retimed, air_frames) > MAX_AIRTIME_ERROR)
        notes_add(notes, "the %s does not allow an airtime of %s frames at this height; it is %d",
                  scale_grid(retimed, SET_GRAVITY) > 0 ? "grid" : "model",
                  format_number(air_frames).text, after.air_frames);
    return true;
}
