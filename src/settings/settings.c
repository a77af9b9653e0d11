#include "settings/settings.h"

#include "settings/format.h"

#include <math.h>

// Per second, for an engine that has no defaults of its own. The gravity is about that of Earth, at
// 100 pixels to the metre, and the force gives a jump of about 2.5 m or 80 px.
#define DEFAULT_FORCE_METRES 7
#define DEFAULT_FORCE_PIXELS 400
#define DEFAULT_GRAVITY_METRES 9.81
#define DEFAULT_GRAVITY_PIXELS 980

bool values_equal(Value a, Value b) {
    return a.form == b.form && (value_is_word(a) || a.number == b.number);
}

Settings settings_defaults(void) {
    Settings settings = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings.value[id] = setting_at(id)->initial;
    return settings;
}

bool settings_equal(const Settings *a, const Settings *b) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!values_equal(a->value[id], b->value[id]))
            return false;
    return true;
}

Value settings_engine_default(const Settings *settings, SettingId id) {
    const Engine *engine = settings_engine(settings);
    if (engine == engine_at(ENGINE_PLAIN))
        return setting_at(id)->initial;
    switch (id) {
    case SET_FORCE:
        return number_value(engine->force > 0   ? engine->force
                            : engine->in_metres ? DEFAULT_FORCE_METRES
                                                : DEFAULT_FORCE_PIXELS);
    case SET_GRAVITY:
        return number_value(engine->gravity > 0 ? engine->gravity
                            : engine->in_metres ? DEFAULT_GRAVITY_METRES
                                                : DEFAULT_GRAVITY_PIXELS);
    case SET_ORDER:
        return number_value(engine->order);
    case SET_UNITS:
        return number_value(engine_units(engine));
    case SET_SUBSTEPS:
        return number_value(max_int(1, engine->substeps));
    case SET_RATE:
        return engine->rate > 0 ? number_value(engine->rate) : setting_at(id)->initial;
    case SET_DRAG:
        return number_value(engine->drag);
    case SET_TIMER:
        return number_value(engine->float32_timer ? TIMER_FLOAT32 : TIMER_EXACT);
    default:
        return setting_at(id)->initial;
    }
}

void settings_fill_from_engine(Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (id != SET_ENGINE && !(settings->chosen & setting_bit(id)))
            settings->value[id] = settings_engine_default(settings, id);
}

bool settings_check(const Settings *settings, Error *error) {
    const Engine *engine = settings_engine(settings);
    Units units = settings_units(settings);
    double drag = settings_amount(settings, SET_DRAG);
    if (!engine_takes_units(engine, units))
        return FAIL(error, STATUS_BAD_INPUT, "units: \"%s\" must be %s%s for engine %s",
                    setting_at(SET_UNITS)->choices((int)units),
                    setting_at(SET_UNITS)->choices((int)engine_units(engine)),
                    engine->takes_mixed ? " or mixed" : "", engine->name);
    if (engine_drag_is_fraction(engine) && drag > 1)
        return FAIL(error, STATUS_BAD_INPUT, "drag: \"%s\" must be at most 1 for engine %s",
                    format_number(drag).text, engine->name);
    return true;
}

const Model *settings_model(const Settings *settings) {
    return model_at((int)settings->value[SET_MODEL].number);
}

Units settings_units(const Settings *settings) {
    return (Units)settings->value[SET_UNITS].number;
}

const Engine *settings_engine(const Settings *settings) {
    return engine_at((int)settings->value[SET_ENGINE].number);
}

bool settings_is_off(const Settings *settings, SettingId id) {
    return settings->value[id].form == FORM_WORD;
}

bool settings_round_moves(const Settings *settings) {
    return settings->value[SET_ROUND_MOVE].number != ROUND_OFF;
}

// Inline for settings_jump, which a fit calls for every simulation.
inline double settings_amount(const Settings *settings, SettingId id) {
    Value value = settings->value[id];
    switch (value.form) {
    case FORM_WORD:
    case FORM_APEX:
        return NAN;
    case FORM_MULTIPLE:
        return value.number * settings->value[setting_at(id)->multiple_of].number;
    case FORM_SECONDS:
        return value.number * settings->value[SET_RATE].number;
    case FORM_NUMBER:
        break;
    }
    return value.number;
}

Quantity settings_quantity(const Settings *settings, SettingId id) {
    if ((id == SET_FORCE || id == SET_AIR_FORCE) && !settings_model(settings)->launches)
        return QUANTITY_ACCELERATION;
    return setting_at(id)->quantity;
}

bool settings_is_fraction(const Settings *settings, SettingId id) {
    return setting_at(id)->at_most_one ||
           (id == SET_DRAG && engine_drag_is_fraction(settings_engine(settings)));
}

const char *settings_inactive_reason(const Settings *settings, SettingId id) {
    const Setting *setting = setting_at(id);
    return setting->inactive ? setting->inactive(settings) : NULL;
}

bool setting_is_in_code(SettingId id) {
    Group group = setting_at(id)->group;
    return group != GROUP_LEVEL && group != GROUP_AIR && id != SET_SUBPIXELS &&
           id != SET_SPEED_TYPE && id != SET_SUBSTEPS;
}

static int window_frames(const Settings *settings) {
    if (settings->value[SET_TIMER].number == TIMER_FLOAT32 &&
        !settings_inactive_reason(settings, SET_TIMER))
        return frames_of_float32_timer(settings->value[SET_HOLD_TIME].number,
                                       settings_amount(settings, SET_RATE));
    return frames_rounded_up(settings_amount(settings, SET_HOLD_TIME));
}

static double amount_or(const Settings *settings, SettingId id, double when_off) {
    return settings_is_off(settings, id) ? when_off : settings_amount(settings, id);
}

static int air_at_frames(const Settings *settings) {
    Form form = settings->value[SET_AIR_AT].form;
    return form == FORM_WORD   ? AIR_AT_OFF
           : form == FORM_APEX ? AIR_AT_APEX
                               : frames_rounded_up(settings_amount(settings, SET_AIR_AT));
}

Jump settings_jump(const Settings *settings) {
    return (Jump){.force = settings_amount(settings, SET_FORCE),
                  .gravity = settings_amount(settings, SET_GRAVITY),
                  .order = (Order)settings->value[SET_ORDER].number,
                  .units = settings_units(settings),
                  .rate = settings_amount(settings, SET_RATE),
                  .substeps = (int)settings->value[SET_SUBSTEPS].number,
                  .round_move = (Rounding)settings->value[SET_ROUND_MOVE].number,
                  .round_speed = (Rounding)settings->value[SET_ROUND_SPEED].number,
                  .model = settings_model(settings),
                  .hold = frames_rounded_up(amount_or(settings, SET_HOLD, FRAME_LIMIT)),
                  .window = window_frames(settings),
                  .hold_time = settings_amount(settings, SET_HOLD_TIME),
                  .cut_speed = settings_amount(settings, SET_CUT_SPEED),
                  .cut_scale = settings_amount(settings, SET_CUT_SCALE),
                  .cut_above = settings_amount(settings, SET_CUT_ABOVE),
                  .release_gravity = settings_amount(settings, SET_RELEASE_GRAVITY),
                  .fall_gravity = settings_amount(settings, SET_FALL_GRAVITY),
                  .apex_speed = settings_amount(settings, SET_APEX_SPEED),
                  .apex_scale = settings_amount(settings, SET_APEX_SCALE),
                  .max_fall = amount_or(settings, SET_MAX_FALL, INFINITY),
                  .air_jumps = (int)settings->value[SET_AIR_JUMPS].number,
                  .air_force = settings_amount(settings, SET_AIR_FORCE),
                  .air_at = air_at_frames(settings),
                  .coyote = frames_rounded_up(settings_amount(settings, SET_COYOTE)),
                  .buffer = frames_rounded_up(settings_amount(settings, SET_BUFFER)),
                  .drag = settings_amount(settings, SET_DRAG),
                  .mass = settings_amount(settings, SET_MASS),
                  .engine = settings_engine(settings),
                  .frame_limit = FRAME_LIMIT,
                  .run = settings_amount(settings, SET_RUN),
                  .accel = amount_or(settings, SET_ACCEL, INFINITY),
                  .ledge = settings_amount(settings, SET_LEDGE)};
}

bool setting_is_about_play(SettingId id) {
    return id == SET_HOLD || id == SET_AIR_AT || id == SET_TILE || id == SET_BODY ||
           id == SET_WIDTH || id == SET_LEDGE || id == SET_SUBPIXELS || id == SET_SPEED_TYPE ||
           id == SET_TIMER;
}
