#include "draw/overview.h"

#include "design/reach.h"
#include "draw/formula.h"
#include "draw/stack.h"
#include "draw/table.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

// The stack goes beside the arc from this width, or else below it from this height.
enum { SIDE_BY_SIDE_WIDTH = 56, STACKED_HEIGHT = 20, MIN_STACK_WIDTH = 25 };

// The heights from which each text is shown. Below them, the arc needs the rows.
enum { MIN_HEIGHT_FOR_LEDGE = 8, MIN_HEIGHT_FOR_FORMULA = 10, MIN_HEIGHT_FOR_FORMULA_KEY = 12 };

enum { LIST_COLUMN_WIDTH = 26, MAX_LIST_ROWS = 3 };

static void draw_listed(Pane cell, char letter, const char *name, Phrase height, Role role) {
    pane_take_right(&cell, 2);
    pane_put(cell, 0, 0, letter, ROLE_MARK);
    pane_text_right(pane_take_right(&cell, 8), 8, 0, role, height.text);
    pane_text_fitted(cell, 2, 0, role, name);
}

// The jumps with their heights, in columns. The subject is first.
static void draw_list(Pane *pane, const Study *study, const ArcOptions *options) {
    const int columns = max_int(1, pane->width / LIST_COLUMN_WIDTH),
              count = options->other_count + 1;
    const int rows =
        min_int((count + columns - 1) / columns, max_int(MAX_LIST_ROWS, pane->height / 6));
    const Pane list = pane_take_bottom(pane, rows);
    for (int i = 0; i < min_int(count, rows * columns); i++) {
        const Pane cell =
            pane_part(list, i % columns * LIST_COLUMN_WIDTH, i / columns, LIST_COLUMN_WIDTH, 1);
        if (i == 0) {
            draw_listed(cell, '>', options->name, format_digits(study->outcome.height, 4),
                        ROLE_ARC);
        } else if (i + 1 == rows * columns && i + 1 < count) {
            pane_printf(cell, 2, 0, ROLE_TEXT, "and %d more", count - i);
        } else {
            const OtherArc *other = &options->others[i - 1];
            const Phrase height = isnan(other->height)
                                      ? phrase("varies")
                                      : phrase("%s%s", format_digits(other->height, 4).text,
                                               other->is_in_doubt ? "?" : "");
            draw_listed(cell, isnan(other->height) ? ' ' : other_arc_letter(i - 1), other->name,
                        height, ROLE_TEXT);
        }
    }
}

static void add_figures(Table *table, const char *label, const Settings *settings,
                        const Figures *figures) {
    const double *of = figures->of;
    table_add(table, "%s\t%s high\tapex %s", label,
              format_level_length(settings, of[METRIC_HEIGHT]).text,
              format_short(of[METRIC_APEX]).text);
    table_add(table, "tap %s", format_level_length(settings, of[METRIC_MIN_HEIGHT]).text);
    if (isnan(of[METRIC_DISTANCE]))
        table_add(table, "%s", "");
    else
        table_add(table, "%s far", format_level_length(settings, of[METRIC_DISTANCE]).text);
}

// The game's jump, and below it the tuned one.
static void draw_changes(Pane pane, const Study *study, const Candidates *candidates) {
    const Candidate *game = &candidates->items[0];
    Table table = {.align = "lrlll", .marked_row = 1};
    add_figures(&table, "Game", &study->settings, &game->figures);
    if (!game->is_current)
        add_figures(&table, "Tuned", &study->settings, &candidates->current);
    table_draw(&table, pane);
    table_free(&table);
}

Pane overview_draw(Pane pane, const Study *study, ArcOptions options) {
    if (!isnan(study->jump.ledge) && pane.height >= MIN_HEIGHT_FOR_LEDGE) {
        Text reach = {0};
        text_add(&reach, "Ledge ");
        reach_describe(study, &reach);
        pane_wrap_verbatim(pane_take_bottom(&pane, wrapped_rows(reach.bytes, pane.width)),
                           ROLE_TEXT, reach.bytes);
        text_free(&reach);
    }
    const bool has_text = pane.height >= MIN_HEIGHT_FOR_FORMULA;
    const bool has_game = options.candidates && options.candidates->has_game;
    if (has_text && has_game)
        draw_changes(pane_take_bottom(&pane, 2), study, options.candidates);
    if (has_text && options.other_count > 0)
        draw_list(&pane, study, &options);
    else if (has_text && !has_game)
        formula_draw(pane_take_bottom(&pane, pane.height >= MIN_HEIGHT_FOR_FORMULA_KEY ? 3 : 2),
                     study);
    Pane stack = {0};
    if (pane.width >= SIDE_BY_SIDE_WIDTH && pane.height >= 5) {
        stack = pane_take_right(&pane, max_int(MIN_STACK_WIDTH, pane.width * 2 / 5 + 1));
        pane_take_right(&pane, 2);
    } else if (pane.height >= STACKED_HEIGHT) {
        stack = pane_take_bottom(&pane, pane.height * 2 / 5);
    }
    options.is_beside_stack = options.is_beside_stack && stack.canvas;
    if (options.is_beside_stack && options.cursor < 0)
        options.cursor = stack_typical_frame(stack, study);
    if (stack.canvas)
        stack_draw(stack, study, options.cursor);
    arc_draw(pane, study, options);
    return pane;
}

void overview_changed_settings(const Settings *settings, Text *out) {
    const char *separator = "";
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        // The sliders' own units already show units and subpixels.
        if (setting_is_main(id) || id == SET_UNITS || id == SET_SUBPIXELS ||
            settings_inactive_reason(settings, id) ||
            values_equal(settings->value[id], setting_at(id)->initial))
            continue;
        text_printf(out, "%s%s %s", separator, setting_at(id)->name,
                    format_value(id, settings->value[id]).text);
        separator = ", ";
    }
}
