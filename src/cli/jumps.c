// The jumps command: a row for each way in which the player is thrown upward.
#include "session/jumps.h"
#include "base/escape.h"
#include "cli/report.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

// As they are with the invocation's settings, and with no number of the game's changed.
static Figures figures_of_jump(const Invocation *invocation, const JumpList *list, int index) {
    const Reading *reading = &list->jumps.items[index].reading;
    if (!jump_has_height(&list->jumps.items[index]))
        return figures_unknown();
    const Settings settings = jump_when_tuned(list, index, &invocation->settings, false);
    return reading_figures(reading, &settings);
}

static bool is_as_read(const ListedJump *jump, const Figures *figures) {
    return !jump_has_height(jump) || !figures_differing(figures, &jump->reading.figures);
}

// What a row's columns do not say; NULL for nothing.
static Symbol note_on(const ListedJump *jump, const Figures *figures) {
    const Phrase gain =
        format_length(&jump->reading.settings, round_to_digits(fabs(jump->wall_gain), 5));
    if (!jump_has_height(jump))
        return symbol_printf("it has no one height, since %s", jump->remark);
    if (!is_as_read(jump, figures))
        return NULL;
    if (jump->kind != JUMP_WALL)
        return jump->remark;
    if (!jump->wall_frame)
        return "the way back to the wall could not be followed";
    return symbol_printf(
        "steering straight back meets the wall on frame %d, %s %s, so one wall %s be climbed",
        jump->wall_frame, gain.text, jump->wall_gain > 0 ? "higher" : "lower",
        jump->wall_gain > 0 ? "can" : "cannot");
}

// Those of the ground jump's height hold for every jump, and are the project's.
static bool is_in_doubt(const JumpList *list, int index) {
    return jump_is_in_doubt(&list->jumps.items[index]) || jump_is_in_doubt(&list->jumps.items[0]);
}

static void add_doubts(Invocation *invocation, const ListedJump *jump) {
    for (int i = 0; i < jump->reading.doubts.count && !jump->is_subject; i++)
        doubts_add(&invocation->project->doubts, jump->reading.doubts.items[i], "%s",
                   jump->reading.doubts.items[i].text);
}

static int widest_name(const JumpList *list) {
    int width = (int)strlen("name");
    for (int i = 0; i < list->jumps.count; i++)
        width = max_int(width, (int)strlen(list->jumps.items[i].name));
    return width;
}

static Phrase format_figure(double figure) {
    return isnan(figure) ? phrase("-") : format_digits(figure, 6);
}

static void add_text_row(const JumpList *list, int index, const Figures *figures, Text *out) {
    const ListedJump *jump = &list->jumps.items[index];
    escape_for_terminal(out, symbol_printf("%-*s  %-6s %9s%c %9s %5s %8s", widest_name(list),
                                           jump->name, jump_kind_name(jump->kind),
                                           format_figure(figures->of[METRIC_HEIGHT]).text,
                                           is_in_doubt(list, index) ? '?' : ' ',
                                           format_figure(figures->of[METRIC_MIN_HEIGHT]).text,
                                           format_figure(figures->of[METRIC_APEX]).text,
                                           format_figure(figures->of[METRIC_AIRTIME]).text));
    if (jump->statement.path)
        escape_for_terminal(out,
                            symbol_printf("  %s:%d", jump->statement.path, jump->statement.line));
    text_add_char(out, '\n');
}

static void add_text(const Invocation *invocation, const JumpList *list, Text *out) {
    Text notes = {0};
    text_printf(out, "%-*s  %-6s %9s  %9s %5s %8s  %s\n", widest_name(list), "name", "kind",
                phrase("height,%s", length_unit_name(&invocation->settings)).text, "not held",
                "apex", "airtime", "launch");
    for (int i = 0; i < list->jumps.count; i++) {
        const Figures figures = figures_of_jump(invocation, list, i);
        Symbol note = note_on(&list->jumps.items[i], &figures);
        add_text_row(list, i, &figures, out);
        if (note) {
            escape_for_terminal(&notes, symbol_printf("%s: %s.", list->jumps.items[i].name, note));
            text_add_char(&notes, '\n');
        }
    }
    text_printf(out, "%s%s", notes.length > 0 ? "\n" : "", text_string(&notes));
    text_free(&notes);
}

static void print_data(const Invocation *invocation, const JumpList *list) {
    static const Column COLUMNS[] = {{"name", 0},       {"kind", 0},       {"height", 0},
                                     {"min_height", 0}, {"apex_frame", 0}, {"air_frames", 0},
                                     {"file", 0},       {"line", 0},       {"wall_frame", 0},
                                     {"wall_gain", 0},  {"in_doubt", 0},   {"note", 0}};
    Rows rows = rows_begin(invocation->format, COLUMNS, COUNT_OF(COLUMNS));
    for (int i = 0; i < list->jumps.count; i++) {
        const ListedJump *jump = &list->jumps.items[i];
        const Figures figures = figures_of_jump(invocation, list, i);
        const bool meets_wall = jump->wall_frame && is_as_read(jump, &figures);
        rows_string(&rows, jump->name);
        rows_string(&rows, jump_kind_name(jump->kind));
        rows_number(&rows, figures.of[METRIC_HEIGHT]);
        rows_number(&rows, figures.of[METRIC_MIN_HEIGHT]);
        rows_number(&rows, figures.of[METRIC_APEX]);
        rows_number(&rows, figures.of[METRIC_AIRTIME]);
        rows_string(&rows, jump->statement.path);
        rows_number(&rows, jump->statement.path ? (double)jump->statement.line : NAN);
        rows_number(&rows, meets_wall ? (double)jump->wall_frame : NAN);
        rows_number(&rows, meets_wall ? round_to_digits(jump->wall_gain, DIGITS_SHOWN) : NAN);
        rows_bool(&rows, is_in_doubt(list, i));
        rows_string(&rows, note_on(jump, &figures));
    }
    rows_end(&rows);
}

bool run_jumps(Invocation *invocation, Error *error) {
    JumpList list;
    Outcome outcome;
    if (!study_outcome(&invocation->settings, &outcome, error))
        return false;
    const bool ok = project_list_jumps(invocation->project, &list, error);
    if (ok && invocation->format == FORMAT_TEXT)
        add_text(invocation, &list, &invocation->out);
    else if (ok)
        print_data(invocation, &list);
    for (int i = 0; i < list.jumps.count; i++)
        add_doubts(invocation, &list.jumps.items[i]);
    for (int i = 0; i < list.notes.count; i++)
        notes_add(&invocation->notes, "%s", list.notes.line[i]);
    jump_list_free(&list);
    return ok;
}

void report_jumps_in_short(const Invocation *invocation, Text *out) {
    JumpList list;
    Error unused;
    const bool has_several =
        project_list_jumps(invocation->project, &list, &unused) && list.jumps.count > 1;
    if (has_several)
        text_add(out, "\nIts jumps; jumptune jumps says more, and --jump NAME picks one:\n");
    for (int i = 0; i < list.jumps.count && has_several; i++) {
        const ListedJump *jump = &list.jumps.items[i];
        const double height = figures_of_jump(invocation, &list, i).of[METRIC_HEIGHT];
        escape_for_terminal(
            out, symbol_printf("  %-*s  %-6s  %s%s", widest_name(&list), jump->name,
                               jump_kind_name(jump->kind),
                               isnan(height) ? "no one height"
                                             : format_length(&invocation->settings, height).text,
                               is_in_doubt(&list, i) ? ", in doubt" : ""));
        text_add_char(out, '\n');
    }
    jump_list_free(&list);
}
