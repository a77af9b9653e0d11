#include "export/export.h"

#include "design/tie.h"
#include "export/constants.h"
#include "export/fixed_point.h"
#include "export/step.h"
#include "physics/flight.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

static void write_summary(const Code *code, const Study *study) {
    const Outcome *outcome = &study->outcome;
    code_comment(
        code,
        phrase("Reaches %s on frame %d and lands on frame %d%s.",
               format_length(&study->settings, outcome->height).text, outcome->apex_frame,
               outcome->air_frames,
               study->jump.hold < FRAME_LIMIT ? phrase(", held for %d", study->jump.hold).text : "")
            .text);
    code_comment(code, phrase("Tuned for %s frames a second and the %s order, with y pointing %s.",
                              format_number(study->jump.rate).text,
                              setting_at(SET_ORDER)->choices((int)study->jump.order),
                              code->y_down ? "down" : "up")
                           .text);
    if (!code->syntax->fixed_point && tie_changes_trace(study))
        code_comment(code,
                     "This jump sits on or near an exact tie, which floats may tip by a frame.");
}

static void write_fields(const Code *code, const Jump *jump, const char *template) {
    const Syntax *syntax = code->syntax;
    const Phrase launch = step_launch_speed(code, jump, "JUMP_FORCE");
    const struct {
        bool needed;
        const char *name, *type, *value;
    } fields[] = {{true, "$y", syntax->float_type, "0.0"},
                  {true, "$vy", syntax->float_type, launch.text},
                  {step_runs(jump), "$x", syntax->float_type, "0.0"},
                  {step_runs(jump), "$vx", syntax->float_type, "0.0"},
                  {step_keeps_force(jump), "$force", syntax->float_type, "JUMP_FORCE"},
                  {jump->air_jumps > 0, "$jumps_left", syntax->int_type, "AIR_JUMPS"},
                  {step_counts_frames(jump), "$ticks", syntax->int_type, "0"},
                  {step_remembers_release(jump), "$was_cut", syntax->bool_type, "false"}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].needed)
            code_expand(code, template,
                        (Substitution[]){{"name", code_translate(code, fields[i].name).text},
                                         {"type", fields[i].type},
                                         {"value", code_translate(code, fields[i].value).text},
                                         {NULL, NULL}});
}

// Adds a parameter or an argument to the step's list of them.
static void add_flag(const Code *code, Text *flags, bool is_parameter, const char *pseudocode) {
    const Syntax *syntax = code->syntax;
    Code list = *code;
    list.out = flags;
    text_add(flags, flags->length > 0 || syntax->takes_jump || (syntax->takes_self && is_parameter)
                        ? ", "
                        : "");
    code_expand(&list, is_parameter ? syntax->flag_parameter : "`name`",
                (Substitution[]){{"name", code_translate(code, pseudocode).text}, {NULL, NULL}});
}

// Writes the function that applies the coyote time and the jump buffer.
static void write_due_function(Code code) {
    text_add_char(code.out, '\n');
    code_comment(&code,
                 "Whether to jump now, given the frames since the ground and since a press.");
    code_expand(
        &code, code.syntax->due_function,
        (Substitution[]){
            {"test",
             code_translate(&code, "since_ground <= COYOTE_FRAMES && since_press <= BUFFER_FRAMES")
                 .text},
            {NULL, NULL}});
}

static void write_step(Code code, const Jump *jump) {
    const Syntax *syntax = code.syntax;
    code_expand(&code, syntax->declare_open, NULL);
    write_fields(&code, jump, syntax->declare_field);
    code_expand(&code, syntax->declare_close, NULL);
    code_expand(&code, syntax->start_open, NULL);
    write_fields(&code, jump, syntax->start_field);
    code_expand(&code, syntax->start_close, NULL);

    text_add_char(code.out, '\n');
    code.depth = syntax->step_depth - 1;
    code_comment(&code, step_reads_button(jump)
                            ? "One physics frame. held: the button has been down since take-off."
                            : "One physics frame.");
    Text flags = {0};
    if (step_reads_button(jump))
        add_flag(&code, &flags, true, "held");
    if (jump->air_jumps > 0) {
        code_comment(&code,
                     "pressed: it went down again on this frame, which counts as a take-off.");
        add_flag(&code, &flags, true, "pressed");
    }
    code_expand(&code, syntax->step_open,
                (Substitution[]){{"flags", text_string(&flags)}, {NULL, NULL}});
    text_free(&flags);
    code.depth++;
    code.state = syntax->state;
    step_write(&code, jump);
    code_expand(&code, syntax->step_close, NULL);
}

// The demo's condition for pressing the button again, on the same frames as physics/flight.c does.
static Phrase press_test(const Jump *jump) {
    const Flight flight = flight_start(jump);
    if (!jump_presses_in_air(jump))
        return phrase("false");
    if (jump->air_jumps == 1 || flight.press_after == flight.air_interval)
        return phrase("$jumps_left > 0 && $ticks == %d", flight.press_after);
    return phrase("frame == %d || ($jumps_left > 0 && $jumps_left < %d && $ticks == %d)",
                  flight.press_after + 1, jump->air_jumps, flight.air_interval);
}

static Phrase hold_test(const Jump *jump) {
    if (jump->hold == FRAME_LIMIT)
        return phrase("true");
    if (!jump_presses_in_air(jump) || jump->hold == 0)
        return phrase("frame <= %d", jump->hold);
    return phrase("$ticks < %d || (%s)", jump->hold, press_test(jump).text);
}

static void write_demo(Code code, const Jump *jump) {
    Text flags = {0};
    code.state = code.syntax->demo_state;
    if (step_reads_button(jump))
        add_flag(&code, &flags, false, hold_test(jump).text);
    if (jump->air_jumps > 0)
        add_flag(&code, &flags, false, press_test(jump).text);
    double ground =
        jump->subpixel > 0 ? round(jump_floor(jump) / jump->subpixel) : jump_floor(jump);
    Phrase floor = format_without_exponent(code.y_down ? -ground : ground, DIGITS_DATA);
    code_expand(
        &code, code.syntax->demo,
        (Substitution[]){
            {"flags", text_string(&flags)},
            {"landed",
             code_translate(&code, phrase("$y ^<= %s && $vy ^<= 0", floor.text).text).text},
            {"height", code_translate(&code, code.y_down ? "-$y" : "$y").text},
            {"subpixels", format_data(jump->subpixel > 0 ? round(1 / jump->subpixel) : 1).text},
            {NULL, NULL}});
    text_free(&flags);
}

// A smaller relative difference between two heights is floating-point error.
#define HEIGHT_TOLERANCE 1e-9

static void write_rounding(const Code *code, const Study *study, const Study *rounded) {
    Jump untruncated = rounded->jump;
    untruncated.subpixel = 0;
    const Outcome exact = outcome_of(&untruncated), *outcome = &rounded->outcome;
    code_comment(code,
                 phrase("Per frame, at %s subpixels to the pixel.",
                        format_number(settings_amount(&rounded->settings, SET_SUBPIXELS)).text)
                     .text);
    if (fabs(outcome->height - exact.height) > HEIGHT_TOLERANCE * exact.height ||
        outcome->air_frames != exact.air_frames)
        code_comment(code, "That is with every product and quotient truncated toward zero.");
    if (fabs(outcome->height - study->outcome.height) > HEIGHT_TOLERANCE * study->outcome.height)
        code_comment(code, phrase("Before rounding to that grid it reached %s.",
                                  format_number(study->outcome.height).text)
                               .text);
}

static bool round_for_syntax(const Syntax *syntax, const Study *study, Study *rounded,
                             Error *error) {
    *rounded = *study;
    if (!syntax->fixed_point)
        return true;
    if (!study->jump.engine->counts_in_frames)
        return FAIL(error, STATUS_BAD_INPUT,
                    "lang: %s has whole subpixels a frame, so it needs engine plain, not %s",
                    syntax->name, study->jump.engine->name);
    if (jump_rounds(&study->jump) || study->jump.substeps > 1)
        return FAIL(error, STATUS_BAD_INPUT,
                    "lang: %s has whole subpixels a frame, so it has no %s", syntax->name,
                    jump_rounds(&study->jump) ? "round-move or round-speed" : "substeps");
    return fixed_point_study(study, rounded, error) &&
           (!syntax->step_open || fixed_point_fits_32_bits(&rounded->jump) ||
            FAIL(error, STATUS_NO_ANSWER,
                 "in subpixels this jump overflows 32 bits; lower subpixels"));
}

bool export_code(const Study *study, ExportOptions options, Text *out, Error *error) {
    const Syntax *syntax = options.syntax;
    Code code = {.syntax = syntax, .y_down = options.y_down, .out = out};
    Study rounded;
    if (options.demo && (options.only_constants || !syntax->step_open))
        return FAIL(error, STATUS_BAD_INPUT, "--demo needs the step function, which %s leaves out",
                    syntax->step_open ? "--only constants"
                                      : phrase("--lang %s", syntax->name).text);
    if (!round_for_syntax(syntax, study, &rounded, error))
        return false;
    write_summary(&code, &rounded);
    if (syntax->fixed_point)
        write_rounding(&code, study, &rounded);
    if (options.only_constants || !syntax->step_open) {
        constants_write(&code, &rounded.settings);
        return true;
    }
    // Use the unrounded ratios, so that the step refers to each constant that is written, even a
    // ratio that rounds to 1.
    const Jump as_written = settings_jump(&rounded.settings);
    if (jump_rounds(&as_written))
        code_expand(&code, syntax->math_head, NULL);
    code_expand(&code, options.demo && syntax->demo_head ? syntax->demo_head : syntax->head, NULL);
    code.depth = syntax->depth;
    constants_write(&code, &rounded.settings);
    write_step(code, &as_written);
    if (as_written.coyote > 0 || as_written.buffer > 0)
        write_due_function(code);
    if (options.demo)
        write_demo(code, &rounded.jump);
    code_expand(&code, syntax->tail, NULL);
    return true;
}
