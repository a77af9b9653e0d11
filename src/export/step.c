#include "export/step.h"

#include "physics/engine.h"

#include <math.h>

// Speeds and gravities are signed along the y axis, so every statement adds, whichever way is up.

static bool has_release_gravity(const Jump *jump) {
    return jump->release_gravity != jump->gravity;
}

static bool has_fall_gravity(const Jump *jump) {
    return jump->fall_gravity != jump->gravity;
}

static const char *push(const Code *code, const Jump *jump) {
    if (jump->mass == 1 || jump->model == MODEL_SUSTAIN)
        return "JUMP_FORCE";
    return code->syntax->fixed_point ? "JUMP_FORCE * 256 / MASS" : "JUMP_FORCE / MASS";
}

const char *step_launch_speed(const Code *code, const Jump *jump) {
    return model_launches(jump->model) ? push(code, jump) : "0.0";
}

bool step_reads_button(const Jump *jump) {
    return jump->model != MODEL_IMPULSE || has_release_gravity(jump) || jump->apex_speed > 0;
}

bool step_counts_frames(const Jump *jump) {
    return model_has_window(jump->model);
}

bool step_remembers_release(const Jump *jump) {
    return jump->model == MODEL_CUT && jump->cut_scale > 0;
}

static void assign_if(Code *code, const char *test, const char *target, char operation,
                      const char *value) {
    code_if(code, test);
    code_assign(code, target, operation, value);
    code_end(code);
}

static void multiply_by(Code *code, const char *target, const char *ratio) {
    if (code->syntax->fixed_point)
        code_assign(code, target, '=', phrase("%s * %s / 256", target, ratio).text);
    else
        code_assign(code, target, '*', ratio);
}

static void write_cut(Code *code, const Jump *jump) {
    const char *floor = jump->cut_speed > 0 ? "CUT_SPEED" : "0.0";
    Phrase fast = phrase("$vy ^> %s", jump->cut_above > jump->cut_speed ? "CUT_ABOVE" : floor);
    if (!step_remembers_release(jump)) {
        assign_if(code, phrase("!held && %s", fast.text).text, "$vy", '=', floor);
        return;
    }
    code_if(code, phrase("!held && !$was_cut && %s", fast.text).text);
    code_assign(code, "$was_cut", '=', "true");
    multiply_by(code, "$vy", "CUT_SCALE");
    if (jump->cut_speed > 0)
        assign_if(code, "$vy ^< CUT_SPEED", "$vy", '=', "CUT_SPEED");
    code_end(code);
}

static Phrase window_acceleration(const Code *code, const Jump *jump) {
    const char *fading = code->syntax->fixed_point ? " * (FADE_FRAMES - $ticks * 256) / FADE_FRAMES"
                                                   : " * (1.0 - $ticks / FADE_FRAMES)";
    if (jump->model == MODEL_SUSTAIN)
        return phrase("0.0");
    return phrase("%s%s + GRAVITY", push(code, jump), jump->model == MODEL_FADE ? fading : "");
}

// Returns what holds the frame's acceleration.
static const char *write_acceleration(Code *code, const Jump *jump) {
    if (!has_fall_gravity(jump) && !has_release_gravity(jump) && jump->apex_speed == 0 &&
        !model_has_window(jump->model))
        return "GRAVITY";
    code_local(code, "accel", "GRAVITY");
    if (has_fall_gravity(jump)) {
        code_if(code, "$vy ^<= 0.0");
        code_assign(code, "accel", '=', "FALL_GRAVITY");
        if (has_release_gravity(jump)) {
            code_else_if(code, "!held");
            code_assign(code, "accel", '=', "RELEASE_GRAVITY");
        }
        code_end(code);
    } else if (has_release_gravity(jump)) {
        assign_if(code, "!held && $vy ^> 0.0", "accel", '=', "RELEASE_GRAVITY");
    }
    if (jump->apex_speed > 0) {
        code_if(code, "held && $vy > -APEX_SPEED && $vy < APEX_SPEED");
        multiply_by(code, "accel", "APEX_SCALE");
        code_end(code);
    }
    if (model_has_window(jump->model)) {
        assign_if(code, "held && $ticks < HOLD_FRAMES", "accel", '=',
                  window_acceleration(code, jump).text);
        code_assign(code, "$ticks", '+', "1");
    }
    return "accel";
}

static void write_drag(Code *code, const Jump *jump, DragTime now) {
    Resistance resistance = engine_resistance(jump);
    if (jump->engine->drag_time != now)
        return;
    if (resistance.keep != 1)
        multiply_by(code, "$vy", "DRAG_KEEP");
    if (resistance.brake == 0)
        return;
    code_if(code, "$vy > DRAG_STEP");
    code_assign(code, "$vy", '-', "DRAG_STEP");
    code_else_if(code, "$vy < -DRAG_STEP");
    code_assign(code, "$vy", '+', "DRAG_STEP");
    code_else(code);
    code_assign(code, "$vy", '=', "0.0");
    code_end(code);
}

static void write_limits(Code *code, const Jump *jump) {
    if (isfinite(engine_resistance(jump).cap)) {
        code_if(code, "$vy > SPEED_CAP");
        code_assign(code, "$vy", '=', "SPEED_CAP");
        code_else_if(code, "$vy < -SPEED_CAP");
        code_assign(code, "$vy", '=', "-SPEED_CAP");
        code_end(code);
    }
    if (isfinite(jump->max_fall))
        assign_if(code, "$vy ^< MAX_FALL", "$vy", '=', "MAX_FALL");
}

static void write_motion(Code *code, const Jump *jump, const char *acceleration) {
    const char *dt = jump->engine->extra_substeps > 0 ? " * DT / SUBSTEPS" : " * DT";
    const char *average = code->syntax->fixed_point ? "(before + $vy) / 2" : "(before + $vy) * 0.5";
    const char *move_dt = jump->units == UNITS_FRAME ? "" : dt;
    if (jump->order == ORDER_MOVE_FIRST)
        code_assign(code, "$y", '+', phrase("$vy%s", move_dt).text);
    if (jump->order == ORDER_AVERAGE)
        code_local(code, "before", "$vy");
    write_drag(code, jump, DRAG_BEFORE_GRAVITY);
    code_assign(code, "$vy", '+',
                phrase("%s%s", acceleration, jump->units == UNITS_SECOND ? dt : "").text);
    write_drag(code, jump, DRAG_AFTER_GRAVITY);
    write_limits(code, jump);
    if (jump->order != ORDER_MOVE_FIRST)
        code_assign(code, "$y", '+',
                    phrase("%s%s", jump->order == ORDER_AVERAGE ? average : "$vy", move_dt).text);
}

void step_write(Code *code, const Jump *jump) {
    if (jump->model == MODEL_CUT)
        write_cut(code, jump);
    const char *acceleration = write_acceleration(code, jump);
    if (jump->engine->extra_substeps > 0)
        code_repeat(code, "SUBSTEPS");
    write_motion(code, jump, acceleration);
    if (jump->engine->extra_substeps > 0)
        code_end(code);
    write_drag(code, jump, DRAG_AFTER_MOVE);
}
