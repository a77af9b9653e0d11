// A model's lines for a person to place. A name that is not certain is left as a placeholder.
#include "base/escape.h"
#include "game/write/patch/lines.h"
#include "settings/format.h"

static const char SPEED[] = "VERTICAL_SPEED", HELD[] = "JUMP_BUTTON_IS_DOWN";

static void add_place(const PatchPoint *point, Text *out) {
    if (!point->path)
        return;
    text_add(out, ", at ");
    escape_for_terminal(out, point->path);
    text_printf(out, ":%d", point->line);
}

// Ends the sentence that says where they go.
static void add_lines(const ModelLines *lines, LinesPart part, PatchPoint point, Text *out) {
    point.indent = lines->sites->indent_step;
    point.speed = point.speed ? point.speed : symbol_from(SPEED);
    point.held = point.held ? point.held : symbol_from(HELD);
    text_add(out, ", add:\n\n");
    model_lines_write(lines, part, &point, out);
}

static void describe_state(const ModelLines *lines, Text *out) {
    const PatchSites *sites = lines->sites;
    text_printf(out, "Give the player a flag, %s, and a number, %s.\n", sites->rising,
                sites->last_speed);
    if (model_lines_have_timer(&lines->jump))
        text_printf(out, "Give it a second number, %s.\n", sites->timer);
    text_printf(out, "The flag starts as %s.\n", sites->syntax->no);
}

static void describe_step(const ModelLines *lines, Text *out) {
    static const char *const PLACES[POINT_COUNT] = {[POINT_BEFORE_GRAVITY] = "before gravity",
                                                    [POINT_BEFORE_MOVE] = "before the move",
                                                    [POINT_AFTER_MOVE] = "after the move"};
    const PatchSites *sites = lines->sites;
    const PointKind kind = model_lines_best_point(&lines->jump);
    text_printf(out, "\nOnce in each physics step, at %s a second, ",
                format_number(lines->jump.rate).text);
    if (sites->rigid_place) {
        text_add(out, sites->rigid_place);
    } else {
        text_printf(out, "just %s", PLACES[kind]);
        add_place(kind == POINT_BEFORE_GRAVITY ? &sites->gravity : &sites->move, out);
    }
    add_lines(lines, LINES_STEP, sites->gravity, out);
    text_add_char(out, '\n');
    if (model_lines_count_time(&lines->jump) && !model_lines_count_seconds(lines, &sites->gravity))
        text_add(out,
                 "These count steps. If the game's steps vary in length, choose the cut model.\n");
}

void model_lines_describe(const ModelLines *lines, Text *out) {
    const PatchSites *sites = lines->sites;
    describe_state(lines, out);
    text_add(out, "\nAfter the launch");
    add_place(&sites->launch, out);
    add_lines(lines, LINES_LAUNCH, sites->launch, out);
    text_add(out, "\nRepeat those at each launch that comes from a press of the button.\n"
                  "Skip them where a bounce or an enemy runs the same code.\n");
    describe_step(lines, out);
    if (strstr(out->bytes, SPEED))
        text_printf(out, "For %s, put the player's speed in y. Up is %s.\n", SPEED,
                    sites->speed_scale > 0 ? "positive" : "negative");
    if (strstr(out->bytes, HELD))
        text_printf(out, "For %s, put a test that is true for as long as that is held.\n", HELD);
}
