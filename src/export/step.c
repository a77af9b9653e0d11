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

// The expression for force divided by mass. `force` is a constant's name, or the field that holds
// the current jump's force.
static Phrase force_over_mass(const Code *code, const Jump *jump, const char *force) {
    if (jump->mass == 1 || jump->model->ignores_mass)
        return phrase("%s", force);
    return phrase("%s%s / MASS", force, code->syntax->fixed_point ? " * 256" : "");
}

Phrase step_launch_speed(const Code *code, const Jump *jump, const char *force) {
    return jump->model->launches ? force_over_mass(code, jump, force) : phrase("0.0");
}

bool step_keeps_force(const Jump *jump) {
    return !jump->model->launches && jump->air_jumps > 0;
}

bool step_runs(const Jump *jump) {
    return isfinite(jump->accel) && !isnan(jump->run);
}

bool step_reads_button(const Jump *jump) {
    return jump->model->cuts || model_has_window(jump->model) || has_release_gravity(jump) ||
           jump->apex_speed > 0;
}

bool step_counts_frames(const Jump *jump) {
    return model_has_window(jump->model) || jump->air_jumps > 0;
}

bool step_remembers_release(const Jump *jump) {
    return jump->model->cuts && jump->cut_scale > 0;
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
    if (jump->model->window == WINDOW_SUSTAINS)
        return phrase("0.0");
    return phrase(
        "%s%s + GRAVITY",
        force_over_mass(code, jump, step_keeps_force(jump) ? "$force" : "JUMP_FORCE").text,
        jump->model->window == WINDOW_FADES ? fading : "");
}

// Writes the code that chooses the frame's acceleration, and returns the name that holds it.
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
    if (model_has_window(jump->model))
        assign_if(code, "held && $ticks < HOLD_FRAMES", "accel", '=',
                  window_acceleration(code, jump).text);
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

// What an amount is multiplied by in one substep.
static const char *time_step(const Jump *jump, bool is_per_second) {
    if (jump->substeps > 1)
        return is_per_second ? " * DT / SUBSTEPS" : " / SUBSTEPS";
    return is_per_second ? " * DT" : "";
}

// Adds the move to `target`.
static void write_motion(Code *code, const Jump *jump, const char *acceleration,
                         const char *target) {
    const char *average = code->syntax->fixed_point ? "(before + $vy) / 2" : "(before + $vy) * 0.5";
    const Phrase move = phrase("%s%s", jump->order == ORDER_AVERAGE ? average : "$vy",
                               time_step(jump, units_have_speeds_per_second(jump->units)));
    if (jump->order == ORDER_MOVE_FIRST)
        code_assign(code, target, '+', move.text);
    if (jump->order == ORDER_AVERAGE)
        code_local(code, "before", "$vy");
    write_drag(code, jump, DRAG_BEFORE_GRAVITY);
    code_assign(
        code, "$vy", '+',
        phrase("%s%s", acceleration, time_step(jump, units_scale_acceleration(jump->units))).text);
    write_drag(code, jump, DRAG_AFTER_GRAVITY);
    write_limits(code, jump);
    if (jump->order != ORDER_MOVE_FIRST)
        code_assign(code, target, '+', move.text);
}

// Writes the rounding of `name`. SLACK stops floating-point error from rounding a whole value to
// the next whole number.
static void write_rounding(Code *code, Rounding rounding, const char *name) {
    const Phrase up = phrase("@up(%s ^- SLACK)", name), down = phrase("@down(%s ^+ SLACK)", name);
    const bool is_nearest = rounding == ROUND_NEAREST;
    if (rounding == ROUND_UP || rounding == ROUND_DOWN) {
        code_assign(code, name, '=', rounding == ROUND_UP ? up.text : down.text);
        return;
    }
    code_if(code, phrase("%s ^> 0.0", name).text);
    code_assign(code, name, '=',
                is_nearest ? phrase("@down(%s ^+ 0.5 ^+ SLACK)", name).text : down.text);
    code_else(code);
    code_assign(code, name, '=',
                is_nearest ? phrase("@up(%s ^- 0.5 ^- SLACK)", name).text : up.text);
    code_end(code);
}

static void write_air_jump(Code *code, const Jump *jump) {
    code_if(code, "pressed && $jumps_left > 0");
    code_assign(code, "$jumps_left", '-', "1");
    code_assign(code, "$vy", '=', step_launch_speed(code, jump, "AIR_FORCE").text);
    if (step_keeps_force(jump))
        code_assign(code, "$force", '=', "AIR_FORCE");
    code_assign(code, "$ticks", '=', "0");
    if (step_remembers_release(jump))
        code_assign(code, "$was_cut", '=', "false");
    code_end(code);
}

static void write_run(Code *code, const Jump *jump) {
    code_assign(code, "$vx", '+',
                units_scale_acceleration(jump->units) ? "RUN_ACCEL * DT" : "RUN_ACCEL");
    assign_if(code, "$vx > RUN_SPEED", "$vx", '=', "RUN_SPEED");
    const bool has_drag = engine_run_drag(jump).kept < 1;
    code_assign(code, "$x", '+',
                phrase("$vx%s%s", has_drag ? " * RUN_MOVED" : "",
                       units_have_speeds_per_second(jump->units) ? " * DT" : "")
                    .text);
    if (has_drag)
        code_assign(code, "$vx", '*', "RUN_KEPT");
}

void step_write(Code *code, const Jump *jump) {
    const bool rounds_move = jump->round_move != ROUND_OFF;
    if (jump->air_jumps > 0)
        write_air_jump(code, jump);
    if (jump->model->cuts)
        write_cut(code, jump);
    const char *acceleration = write_acceleration(code, jump);
    if (step_counts_frames(jump))
        code_assign(code, "$ticks", '+', "1");
    if (rounds_move)
        code_local(code, "move", "0.0");
    if (jump->substeps > 1)
        code_repeat(code, "SUBSTEPS");
    write_motion(code, jump, acceleration, rounds_move ? "move" : "$y");
    if (jump->substeps > 1)
        code_end(code);
    if (rounds_move) {
        write_rounding(code, jump->round_move, "move");
        code_assign(code, "$y", '+', "move");
    }
    write_drag(code, jump, DRAG_AFTER_MOVE);
    if (jump->round_speed != ROUND_OFF)
        write_rounding(code, jump->round_speed, "$vy");
    if (step_runs(jump))
        write_run(code, jump);
}
