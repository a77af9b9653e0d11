#include "export/constants.h"

#include "export/fixed_point.h"
#include "export/step.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

typedef enum {
    KIND_UPWARD,
    KIND_DOWNWARD,
    KIND_SPEED,
    KIND_RATIO,
    KIND_COUNT,
    KIND_TIME_STEP
} Kind;

typedef struct {
    const char *name;
    bool needed;
    Kind kind;
    double value;
    Phrase remark;
} Constant;

static Phrase float_text(const Code *code, double value) {
    // Nine digits are enough to give any float32 exactly.
    Phrase text = format_without_exponent(value, code->syntax->float_suffix ? 9 : DIGITS_DATA);
    return strchr(text.text, '.') ? text : phrase("%s.0", text.text);
}

static void write_constant(const Code *code, const Settings *settings, Constant constant) {
    const Syntax *syntax = code->syntax;
    bool negative = constant.kind == (code->y_down ? KIND_UPWARD : KIND_DOWNWARD);
    double value = negative ? -constant.value : constant.value;
    Phrase text = code_translate(code, constant.kind == KIND_COUNT ? format_data(value).text
                                       : constant.kind == KIND_TIME_STEP
                                           ? phrase("1.0 / %s", float_text(code, value).text).text
                                           : float_text(code, value).text);
    if (syntax->fixed_point && constant.kind != KIND_COUNT) {
        Settings styled = *settings;
        styled.c_hex = syntax->hex_prefix ? *syntax->hex_prefix == '0' : settings->c_hex;
        text = format_subpixels(&styled,
                                constant.kind == KIND_RATIO
                                    ? ratio_in_256ths(value)
                                    : round(value * settings_amount(settings, SET_SUBPIXELS)));
        constant.remark = constant.kind == KIND_RATIO
                              ? phrase("%s, in 256ths", format_number(value).text)
                              : format_number(value);
    }
    code_indent(code);
    code_expand(code, syntax->constant,
                (Substitution[]){
                    {"name", code_translate(code, constant.name).text},
                    {"value", text.text},
                    {"type", constant.kind == KIND_COUNT ? syntax->int_type : syntax->float_type},
                    {NULL, NULL}});
    if (*constant.remark.text)
        text_printf(code->out, "  %s %s", syntax->comment, constant.remark.text);
    text_add_char(code->out, '\n');
}

static Phrase unit_of(const Settings *settings, SettingId id) {
    Phrase hex = format_value_hex(settings, id);
    Phrase unit = setting_unit_name(settings, id);
    return *hex.text ? phrase("%s; %s in subpixels", unit.text, hex.text) : unit;
}

static void write_needed(const Code *code, const Settings *settings, const Constant *constants,
                         int count) {
    for (int i = 0; i < count; i++)
        if (constants[i].needed)
            write_constant(code, settings, constants[i]);
}

// The exported step divides by FADE_FRAMES, so it must not be 0.
#define MIN_FADE_FRAMES 1e-9

static void write_jump_constants(const Code *code, const Settings *settings) {
    Jump jump = settings_jump(settings);
    bool cuts = jump.model->cuts;
    const Constant constants[] = {
        {"JUMP_FORCE", true, KIND_UPWARD, jump.force, unit_of(settings, SET_FORCE)},
        {"GRAVITY", true, KIND_DOWNWARD, jump.gravity, unit_of(settings, SET_GRAVITY)},
        {"RELEASE_GRAVITY",
         jump.release_gravity != jump.gravity,
         KIND_DOWNWARD,
         jump.release_gravity,
         {"rising with the button up"}},
        {"FALL_GRAVITY", jump.fall_gravity != jump.gravity, KIND_DOWNWARD, jump.fall_gravity, {""}},
        {"MASS", jump.mass != 1 && !jump.model->ignores_mass, KIND_RATIO, jump.mass, {""}},
        {"HOLD_FRAMES",
         model_has_window(jump.model),
         KIND_COUNT,
         jump.window,
         {"how long the button can act"}},
        {"FADE_FRAMES",
         jump.model->window == WINDOW_FADES,
         KIND_RATIO,
         fmax(jump.hold_time, MIN_FADE_FRAMES),
         {"until the force has faded"}},
        {"CUT_SPEED",
         cuts && jump.cut_speed > 0,
         KIND_UPWARD,
         jump.cut_speed,
         {"what release cuts the speed to"}},
        {"CUT_ABOVE",
         cuts && jump.cut_above > jump.cut_speed,
         KIND_UPWARD,
         jump.cut_above,
         {"only faster rises are cut"}},
        {"CUT_SCALE",
         cuts && jump.cut_scale > 0,
         KIND_RATIO,
         jump.cut_scale,
         {"share of the speed that release keeps"}},
        {"APEX_SPEED",
         jump.apex_speed > 0,
         KIND_SPEED,
         jump.apex_speed,
         {"below this speed, a held jump's gravity is scaled"}},
        {"APEX_SCALE", jump.apex_speed > 0, KIND_RATIO, jump.apex_scale, {""}},
        {"MAX_FALL", isfinite(jump.max_fall), KIND_DOWNWARD, jump.max_fall, {""}},
    };
    write_needed(code, settings, constants, COUNT_OF(constants));
}

static void write_control_constants(const Code *code, const Settings *settings) {
    Jump jump = settings_jump(settings);
    bool has_coyote_or_buffer = jump.coyote > 0 || jump.buffer > 0;
    const Constant constants[] = {
        {"AIR_JUMPS", jump.air_jumps > 0, KIND_COUNT, jump.air_jumps, {""}},
        {"AIR_FORCE", jump.air_jumps > 0, KIND_UPWARD, jump.air_force, {""}},
        {"COYOTE_FRAMES", has_coyote_or_buffer, KIND_COUNT, jump.coyote, {"after leaving a ledge"}},
        {"BUFFER_FRAMES", has_coyote_or_buffer, KIND_COUNT, jump.buffer, {"before landing"}},
        {"RUN_SPEED", step_runs(&jump), KIND_SPEED, jump.run, unit_of(settings, SET_RUN)},
        {"RUN_ACCEL", step_runs(&jump), KIND_SPEED, jump.accel, unit_of(settings, SET_ACCEL)},
        {"RUN_MOVED",
         step_runs(&jump) && engine_run_drag(&jump).kept < 1,
         KIND_RATIO,
         engine_run_drag(&jump).moved,
         {"what drag leaves of a frame's move"}},
        {"RUN_KEPT",
         step_runs(&jump) && engine_run_drag(&jump).kept < 1,
         KIND_RATIO,
         engine_run_drag(&jump).kept,
         {"and of its speed"}},
    };
    write_needed(code, settings, constants, COUNT_OF(constants));
}

// A value this near a whole number counts as it. It must exceed a float32's error on a move or
// speed, and stay far below a pixel.
#define ROUNDING_SLACK 1e-4

static void write_frame_constants(const Code *code, const Settings *settings) {
    Jump jump = settings_jump(settings);
    Resistance resistance = engine_resistance(&jump);
    Phrase drag = phrase("from %s's drag of %s",
                         jump.engine == engine_at(ENGINE_PLAIN) ? "a frame" : jump.engine->name,
                         format_number(jump.drag).text);
    const Constant constants[] = {
        {"DRAG_KEEP", resistance.keep != 1, KIND_RATIO, resistance.keep, drag},
        {"DRAG_STEP", resistance.brake > 0, KIND_SPEED, resistance.brake, drag},
        {"SPEED_CAP", isfinite(resistance.cap), KIND_SPEED, resistance.cap,
         phrase("%s's own", jump.engine->name)},
        {"SUBSTEPS", jump.substeps > 1, KIND_COUNT, jump.substeps, {""}},
        {"SLACK",
         jump_rounds(&jump),
         KIND_RATIO,
         ROUNDING_SLACK,
         {"a float this near a whole number counts as it"}},
        {"DT", jump.units != UNITS_FRAME, KIND_TIME_STEP, jump.rate, {"seconds"}},
    };
    write_needed(code, settings, constants, COUNT_OF(constants));
}

void constants_write(const Code *code, const Settings *settings) {
    write_jump_constants(code, settings);
    write_control_constants(code, settings);
    write_frame_constants(code, settings);
}
