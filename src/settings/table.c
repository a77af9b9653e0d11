// The table of settings: each one's name, help, limits and default.
#include "settings/settings.h"

#include <stddef.h>

static const char *order_name(int index) {
    static const char *const NAMES[] = {[ORDER_MOVE_FIRST] = "move-first",
                                        [ORDER_AVERAGE] = "average",
                                        [ORDER_GRAVITY_FIRST] = "gravity-first",
                                        NULL};
    return NAMES[index];
}

static const char *order_alias(int index) {
    static const char *const NAMES[] = {"explicit", "verlet", "semi-implicit", NULL};
    return NAMES[index];
}

static const char *rounding_name(int index) {
    static const char *const NAMES[ROUND_COUNT + 1] = {[ROUND_OFF] = "off",
                                                       [ROUND_UP] = "up",
                                                       [ROUND_DOWN] = "down",
                                                       [ROUND_ZERO] = "zero",
                                                       [ROUND_NEAREST] = "nearest"};
    return NAMES[index];
}

static const char *units_name(int index) {
    static const char *const NAMES[UNITS_COUNT + 1] = {[UNITS_FRAME] = "frame",
                                                       [UNITS_SECOND] = "second",
                                                       [UNITS_MIXED] = "mixed",
                                                       [UNITS_FRAME_SPEED] = "frame-speed"};
    return NAMES[index];
}

static const char *timer_name(int index) {
    static const char *const NAMES[] = {[TIMER_EXACT] = "exact", [TIMER_FLOAT32] = "float32", NULL};
    return NAMES[index];
}

static const char *speed_type_name(int index) {
    static const char *const NAMES[] = {
        [SPEED_ANY] = "any",     [SPEED_INT8] = "int8",     [SPEED_UINT8] = "uint8",
        [SPEED_INT16] = "int16", [SPEED_UINT16] = "uint16", NULL};
    return NAMES[index];
}

static const char *inactive_without_window(const Settings *settings) {
    return model_has_window(settings_model(settings)) ? NULL
                                                      : "unless model is thrust, sustain or fade";
}

static const char *inactive_timer(const Settings *settings) {
    if (inactive_without_window(settings) || settings->value[SET_HOLD_TIME].form == FORM_SECONDS)
        return inactive_without_window(settings);
    return "unless hold-time is in seconds";
}

static const char *inactive_without_cut(const Settings *settings) {
    return settings_model(settings)->cuts ? NULL : "unless model is cut";
}

static const char *inactive_hold(const Settings *settings) {
    bool acts =
        settings_model(settings)->cuts || model_has_window(settings_model(settings)) ||
        settings_amount(settings, SET_APEX_SPEED) > 0 ||
        settings_amount(settings, SET_RELEASE_GRAVITY) != settings_amount(settings, SET_GRAVITY);
    return acts ? NULL : "in the impulse model without release-gravity or apex-speed";
}

static const char *inactive_apex_scale(const Settings *settings) {
    return settings_amount(settings, SET_APEX_SPEED) > 0 ? NULL : "while apex-speed is 0";
}

static const char *inactive_mass(const Settings *settings) {
    return settings_model(settings)->ignores_mass ? "in the sustain model" : NULL;
}

static const char *inactive_without_air_jumps(const Settings *settings) {
    return settings->value[SET_AIR_JUMPS].number > 0 ? NULL : "while air-jumps is 0";
}

static const char *inactive_without_run(const Settings *settings) {
    return settings_is_off(settings, SET_RUN) ? "while run is off" : NULL;
}

static const Setting SETTINGS[SETTING_COUNT] = {
    [SET_FORCE] = {"force", "launch speed; in thrust and fade, an acceleration", QUANTITY_SPEED,
                   GROUP_MAIN, .initial = {6.5, FORM_NUMBER}},
    [SET_GRAVITY] = {"gravity", "speed lost each frame or second", QUANTITY_ACCELERATION,
                     GROUP_MAIN, .initial = {0.21875, FORM_NUMBER}, .above_zero = true},
    [SET_ORDER] = {"order", "whether a frame moves before or after gravity", QUANTITY_CHOICE,
                   GROUP_MAIN, .choices = order_name, .aliases = order_alias},
    [SET_MODEL] = {"model", "what the button does", QUANTITY_CHOICE, GROUP_BUTTON,
                   .choices = model_name_at},
    [SET_HOLD] = {"hold", "how long the button stays down", QUANTITY_DURATION, GROUP_BUTTON,
                  .initial = {0, FORM_WORD}, .word = "full", .inactive = inactive_hold},
    [SET_HOLD_TIME] = {"hold-time", "how long thrust, sustain and fade can act", QUANTITY_DURATION,
                       GROUP_BUTTON, .initial = {15, FORM_NUMBER},
                       .inactive = inactive_without_window},
    [SET_TIMER] = {"timer", "how a hold-time in seconds is counted", QUANTITY_CHOICE, GROUP_BUTTON,
                   .choices = timer_name, .inactive = inactive_timer},
    [SET_CUT_SPEED] = {"cut-speed", "speed that release cuts down to", QUANTITY_SPEED, GROUP_BUTTON,
                       .inactive = inactive_without_cut},
    [SET_CUT_SCALE] = {"cut-scale", "share of the speed that release keeps", QUANTITY_NUMBER,
                       GROUP_BUTTON, .at_most_one = true, .inactive = inactive_without_cut},
    [SET_CUT_ABOVE] = {"cut-above", "release cuts only speeds above this", QUANTITY_SPEED,
                       GROUP_BUTTON, .inactive = inactive_without_cut},
    [SET_RELEASE_GRAVITY] = {"release-gravity", "gravity while rising with the button up, or 2x",
                             QUANTITY_ACCELERATION, GROUP_BUTTON, .initial = {1, FORM_MULTIPLE},
                             .above_zero = true, .may_be_multiple = true,
                             .multiple_of = SET_GRAVITY},
    [SET_FALL_GRAVITY] = {"fall-gravity", "gravity while falling, or 2.5x", QUANTITY_ACCELERATION,
                          GROUP_FALL, .initial = {1, FORM_MULTIPLE}, .above_zero = true,
                          .may_be_multiple = true, .multiple_of = SET_GRAVITY},
    [SET_APEX_SPEED] = {"apex-speed", "below this speed, a held jump gets apex-scale",
                        QUANTITY_SPEED, GROUP_FALL, .initial = {0, FORM_NUMBER}},
    [SET_APEX_SCALE] = {"apex-scale", "share of gravity below apex-speed", QUANTITY_NUMBER,
                        GROUP_FALL, .initial = {0.5, FORM_NUMBER}, .inactive = inactive_apex_scale},
    [SET_MAX_FALL] = {"max-fall", "terminal speed", QUANTITY_SPEED, GROUP_FALL,
                      .initial = {0, FORM_WORD}, .word = "off", .above_zero = true},
    [SET_RATE] = {"rate", "physics frames a second", QUANTITY_NUMBER, GROUP_FRAME,
                  .initial = {60, FORM_NUMBER}, .above_zero = true},
    [SET_UNITS] = {"units", "whether values are per frame or per second", QUANTITY_CHOICE,
                   GROUP_FRAME, .choices = units_name},
    [SET_ENGINE] = {"engine", "whose drag, speed cap and defaults apply", QUANTITY_CHOICE,
                    GROUP_FRAME, .choices = engine_name_at},
    [SET_DRAG] = {"drag", "the engine's own damping number", QUANTITY_NUMBER, GROUP_FALL,
                  .initial = {0, FORM_NUMBER}},
    [SET_MASS] = {"mass", "divides force, except in sustain", QUANTITY_NUMBER, GROUP_FALL,
                  .initial = {1, FORM_NUMBER}, .above_zero = true, .inactive = inactive_mass},
    [SET_SUBPIXELS] = {"subpixels", "fixed-point units to the pixel", QUANTITY_NUMBER, GROUP_FRAME,
                       .initial = {0, FORM_WORD}, .word = "off", .above_zero = true, .whole = true},
    [SET_RUN] = {"run", "horizontal speed", QUANTITY_SPEED, GROUP_LEVEL, .initial = {0, FORM_WORD},
                 .word = "off"},
    [SET_TILE] = {"tile", "size of a tile", QUANTITY_LENGTH, GROUP_LEVEL, .initial = {0, FORM_WORD},
                  .word = "off", .above_zero = true},
    [SET_BODY] = {"body", "height of the character", QUANTITY_LENGTH, GROUP_LEVEL,
                  .initial = {0, FORM_WORD}, .word = "off", .above_zero = true},
    [SET_LEDGE] = {"ledge", "height of a platform to reach; may be negative", QUANTITY_LENGTH,
                   GROUP_LEVEL, .initial = {0, FORM_WORD}, .word = "off", .may_be_negative = true},
    [SET_ROUND_MOVE] = {"round-move", "how each frame's move becomes a whole number",
                        QUANTITY_CHOICE, GROUP_FRAME, .choices = rounding_name},
    [SET_ROUND_SPEED] = {"round-speed", "how the speed becomes whole after each frame",
                         QUANTITY_CHOICE, GROUP_FRAME, .choices = rounding_name},
    [SET_SUBSTEPS] = {"substeps", "equal parts that a frame is stepped in", QUANTITY_NUMBER,
                      GROUP_FRAME, .initial = {1, FORM_NUMBER}, .above_zero = true, .whole = true,
                      .largest = 32},
    [SET_AIR_JUMPS] = {"air-jumps", "extra jumps allowed in the air", QUANTITY_NUMBER, GROUP_AIR,
                       .whole = true, .largest = 100},
    [SET_AIR_FORCE] = {"air-force", "force of an air jump, or 0.8x", QUANTITY_SPEED, GROUP_AIR,
                       .initial = {1, FORM_MULTIPLE}, .may_be_multiple = true,
                       .multiple_of = SET_FORCE, .inactive = inactive_without_air_jumps},
    [SET_AIR_AT] = {"air-at", "when the next jump is pressed: a time, or apex", QUANTITY_DURATION,
                    GROUP_AIR, .initial = {0, FORM_WORD}, .word = "off", .above_zero = true,
                    .may_be_apex = true, .inactive = inactive_without_air_jumps},
    [SET_COYOTE] = {"coyote", "how long after leaving a ledge a press counts", QUANTITY_DURATION,
                    GROUP_AIR, .initial = {0, FORM_NUMBER}},
    [SET_BUFFER] = {"buffer", "how long before landing a press counts", QUANTITY_DURATION,
                    GROUP_AIR, .initial = {0, FORM_NUMBER}},
    [SET_ACCEL] = {"accel", "horizontal acceleration from rest up to run", QUANTITY_ACCELERATION,
                   GROUP_LEVEL, .initial = {0, FORM_WORD}, .word = "off", .above_zero = true,
                   .inactive = inactive_without_run},
    [SET_SPEED_TYPE] = {"speed-type", "the integer that holds a speed in subpixels",
                        QUANTITY_CHOICE, GROUP_FRAME, .choices = speed_type_name},
    [SET_WIDTH] = {"width", "width of the character, in a level", QUANTITY_LENGTH, GROUP_LEVEL,
                   .initial = {0, FORM_WORD}, .word = "off", .above_zero = true},
};

const Setting *setting_at(SettingId id) {
    return &SETTINGS[id];
}

const char *setting_name_at(int index) {
    return index < SETTING_COUNT ? SETTINGS[index].name : NULL;
}

const char *group_name(Group group) {
    switch (group) {
    case GROUP_BUTTON:
        return "The button";
    case GROUP_FALL:
        return "Apex, fall and drag";
    case GROUP_AIR:
        return "Air jumps and timing";
    case GROUP_FRAME:
        return "The frame and the engine";
    case GROUP_LEVEL:
        return "Running and the level";
    case GROUP_MAIN:
    case GROUP_COUNT:
        break;
    }
    return "The jump";
}
