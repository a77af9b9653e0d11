#include "export/fixed_point.h"

#include "physics/flight.h"
#include "settings/parse.h"
#include "settings/scale.h"

#include <string.h>

enum { RATIO_ONE = 256 };

double ratio_in_256ths(double ratio) {
    return ratio > 0 ? fmax(1, round(ratio * RATIO_ONE)) : 0;
}

static double round_ratio(double ratio) {
    return ratio_in_256ths(ratio) / RATIO_ONE;
}

static Settings settings_on_grid(Settings settings) {
    scale_to_units(&settings, UNITS_FRAME);
    memset(settings.source, 0, sizeof settings.source);
    if (settings_is_off(&settings, SET_SUBPIXELS))
        settings.value[SET_SUBPIXELS] = number_value(DEFAULT_SUBPIXELS);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (settings.value[id].form == FORM_MULTIPLE)
            settings.value[id] = scale_in_form(&settings, id, FORM_NUMBER);
        if (quantity_has_pixels(setting_at(id)->quantity))
            scale_snap(&settings, id);
    }
    return settings;
}

bool fixed_point_fits_32_bits(const Jump *jump) {
    double fade =
        jump->model->window == WINDOW_FADES ? jump->force / jump->mass * jump->hold_time : 0;
    double largest = RATIO_ONE * fmax(fmax(fmax(jump->force, jump->air_force), fade),
                                      jump->fall_gravity * jump->apex_scale);
    for (Flight flight = flight_start(jump); flight_step(&flight);)
        largest = fmax(largest,
                       fmax(fabs(flight_height(&flight)), RATIO_ONE * fabs(flight_speed(&flight))));
    return largest / jump->subpixel <= INT32_MAX;
}

bool fixed_point_study(const Study *study, Study *rounded, Error *error) {
    const Settings settings = settings_on_grid(study->settings);
    if (!study_make(&settings, rounded, error))
        return false;
    Jump *jump = &rounded->jump;
    jump->subpixel = 1 / settings_amount(&settings, SET_SUBPIXELS);
    jump->cut_scale = round_ratio(jump->cut_scale);
    jump->apex_scale = round_ratio(jump->apex_scale);
    jump->mass = round_ratio(jump->mass);
    jump->hold_time = round_ratio(jump->hold_time);
    jump->drag = 1 - round_ratio(engine_resistance(jump).keep);
    rounded->outcome = outcome_of(jump);
    return rounded->outcome.ends ||
           FAIL(error, STATUS_NO_ANSWER,
                "in whole subpixels this jump never lands, since drag or apex-scale truncates its "
                "gravity to 0; raise subpixels");
}
