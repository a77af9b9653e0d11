// The table of settings, and a set of values for them.
//
// One row gives a setting its option, its line in a file, its slider, its help and its completion.
#ifndef JUMPTUNE_SETTINGS_SETTINGS_H
#define JUMPTUNE_SETTINGS_SETTINGS_H

#include "base/error.h"
#include "base/names.h"
#include "physics/engine.h"
#include "physics/jump.h"

#include <stdint.h>

// In the order of the CSV columns, so a new one goes last.
typedef enum {
    SET_FORCE,
    SET_GRAVITY,
    SET_ORDER,
    SET_MODEL,
    SET_HOLD,
    SET_HOLD_TIME,
    SET_TIMER,
    SET_CUT_SPEED,
    SET_CUT_SCALE,
    SET_CUT_ABOVE,
    SET_RELEASE_GRAVITY,
    SET_FALL_GRAVITY,
    SET_APEX_SPEED,
    SET_APEX_SCALE,
    SET_MAX_FALL,
    SET_RATE,
    SET_UNITS,
    SET_ENGINE,
    SET_DRAG,
    SET_MASS,
    SET_SUBPIXELS,
    SET_RUN,
    SET_TILE,
    SET_BODY,
    SET_LEDGE,
    SET_ROUND_MOVE,
    SET_ROUND_SPEED,
    SET_SUBSTEPS,
    SET_AIR_JUMPS,
    SET_AIR_FORCE,
    SET_AIR_AT,
    SET_COYOTE,
    SET_BUFFER,
    SET_ACCEL,
    SET_SPEED_TYPE,
    SET_WIDTH,
    SETTING_COUNT
} SettingId;
_Static_assert(SET_GRAVITY == SET_FORCE + 1, "some loops run from force to gravity");

typedef enum {
    QUANTITY_CHOICE,
    QUANTITY_SPEED,
    QUANTITY_ACCELERATION,
    QUANTITY_DURATION,
    QUANTITY_LENGTH,
    QUANTITY_NUMBER
} Quantity;

// Speeds and accelerations: magnitudes that scale with time and lie on the subpixel grid.
static inline bool quantity_is_motion(Quantity quantity) {
    return quantity == QUANTITY_SPEED || quantity == QUANTITY_ACCELERATION;
}

typedef enum {
    FORM_NUMBER,   // for a choice, its index; for a duration, frames
    FORM_WORD,     // "off" or "full"
    FORM_MULTIPLE, // of another setting
    FORM_SECONDS,
    FORM_APEX // a duration that lasts until the apex
} Form;

typedef struct {
    double number;
    Form form;
} Value;

// In the order the screen lists them.
typedef enum {
    GROUP_MAIN,
    GROUP_BUTTON,
    GROUP_FALL,
    GROUP_AIR,
    GROUP_FRAME,
    GROUP_LEVEL,
    GROUP_COUNT
} Group;
_Static_assert(GROUP_MAIN == 0, "a row that names no group is a main one");

enum { TIMER_EXACT, TIMER_FLOAT32 };
enum { SPEED_ANY, SPEED_INT8, SPEED_UINT8, SPEED_INT16, SPEED_UINT16 };

typedef struct Settings Settings;
typedef struct Preset Preset;

typedef struct {
    const char *name;
    const char *help;
    Quantity quantity;
    Group group;
    Value initial;
    const char *word; // what FORM_WORD is called; NULL if it is not allowed
    NameAt *choices;
    NameAt *aliases; // other names for the choices, in the same order
    bool above_zero, at_most_one, whole, may_be_negative, may_be_multiple, may_be_apex;
    SettingId multiple_of;
    double largest;                                    // 0 for LARGEST_MAGNITUDE
    const char *(*inactive)(const Settings *settings); // why it has no effect now, or NULL
} Setting;

// How a constant in the game's source converts to the setting that it is linked to.
typedef struct {
    double unit;    // the setting's value when the constant is 1; 0 if it is not linked
    bool whole;     // whether the constant must stay a whole number
    uint8_t window; // of a linked force: that of the game's model, which gives it its meaning
    Form form;
} SourceScale;

// A bit for each SettingId.
typedef uint64_t SettingSet;
_Static_assert(SETTING_COUNT <= 64, "a SettingSet has a bit for each setting");

struct Settings {
    Value value[SETTING_COUNT];
    const Preset *preset;
    SettingSet chosen;      // by a preset or the user, so that no engine default replaces it
    SettingSet given;       // by the user
    SettingSet guessed_hex; // read at 256 to the pixel, because `subpixels` is off
    SettingSet wrapped_hex; // read as two's complement
    SettingSet high_byte;   // a byte of hex with its top bit set, read as positive
    bool is_in_metres;      // as an open game is, whatever its engine
    bool c_hex;             // the user writes 0x680, not $680

    // Last, since the screen's history stores it apart from the rest.
    SourceScale source[SETTING_COUNT];
};

const Setting *setting_at(SettingId id);
const char *setting_name_at(int index);
const char *group_name(Group group);

static inline SettingSet setting_bit(SettingId id) {
    return (SettingSet)1 << id;
}

// Force, gravity and order: the three that every jump states.
static inline bool setting_is_main(SettingId id) {
    return setting_at(id)->group == GROUP_MAIN;
}

static inline bool setting_is_force_or_gravity(SettingId id) {
    return id == SET_FORCE || id == SET_GRAVITY;
}

static inline Value number_value(double number) {
    return (Value){number, FORM_NUMBER};
}

static inline bool value_is_word(Value value) {
    return value.form == FORM_WORD || value.form == FORM_APEX;
}

bool values_equal(Value a, Value b);

Settings settings_defaults(void);
bool settings_equal(const Settings *a, const Settings *b);

// What a setting is in this engine if nobody sets it.
Value settings_engine_default(const Settings *settings, SettingId id);

// Gives every setting that nobody chose the engine's default.
void settings_fill_from_engine(Settings *settings);

// Checks combinations of settings, such as an engine with the wrong units.
bool settings_check(const Settings *settings, Error *error);

const Model *settings_model(const Settings *settings);
Units settings_units(const Settings *settings);
const Engine *settings_engine(const Settings *settings);
bool settings_is_off(const Settings *settings, SettingId id);

bool settings_round_moves(const Settings *settings);

// A value as a plain amount: multiples worked out, seconds as frames, and NAN for a word.
double settings_amount(const Settings *settings, SettingId id);

// As the table says, except that a force is an acceleration in thrust and fade.
Quantity settings_quantity(const Settings *settings, SettingId id);

// Whether it is a fraction from 0 to 1, by the table or by the engine's drag law.
bool settings_is_fraction(const Settings *settings, SettingId id);

// Why a setting has no effect now, such as "unless model is cut"; NULL if it has one.
const char *settings_inactive_reason(const Settings *settings, SettingId id);

// Whether it affects the ground jump and would be visible in a game's code. If reading a game does
// not find such a setting, the game does not use it.
bool setting_is_in_code(SettingId id);

// Whether the setting describes the input, the level or how numbers are read, not the game's jump.
bool setting_is_about_play(SettingId id);

Jump settings_jump(const Settings *settings);

#endif
