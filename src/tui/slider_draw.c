#include "tui/slider_draw.h"

#include "draw/overview.h"
#include "settings/format.h"
#include "settings/value_format.h"
#include "tui/slider_row.h"
#include "tui/tuning.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Widths in columns. From TWO_COLUMN_WIDTH, the result sliders go beside the main ones.
enum {
    TWO_COLUMN_WIDTH = 76,
    MAIN_LABEL_WIDTH = 8,
    EXTRA_LABEL_WIDTH = 16,
    MIN_BAR = 5,
    MAX_BAR = 60
};

static void draw_bar(Pane bar, double fraction) {
    int inside = bar.width - 2;
    int knob = clamp_int((int)lround(fraction * (inside - 1)), 0, inside - 1);
    pane_put(bar, 0, 0, '[', ROLE_TEXT);
    pane_repeat(bar, 1, 0, '=', knob, ROLE_TEXT);
    pane_put(bar, 1 + knob, 0, 'o', ROLE_TEXT);
    pane_repeat(bar, 2 + knob, 0, '-', inside - knob - 1, ROLE_TEXT);
    pane_put(bar, bar.width - 1, 0, ']', ROLE_TEXT);
}

// Each choice takes its name and a column on either side, for the brackets.
static int choices_width(NameAt *choices) {
    int width = 0;
    for (int i = 0; choices(i); i++)
        width += text_width(choices(i)) + 2;
    return width;
}

static void draw_choices(Pane pane, NameAt *choices, int chosen) {
    for (int i = 0, x = 0; choices(i); i++)
        x = pane_printf(pane, x, 0, i == chosen ? ROLE_HEADING : ROLE_TEXT,
                        i == chosen ? "(%s)" : " %s ", choices(i));
}

double sliders_fraction_at(const App *app, int row, int x) {
    Pane bar = app->hit_areas.bar[row];
    NameAt *choices = row_choices(row);
    if (!choices || bar.width != choices_width(choices))
        return fmin(1, fmax(0, (x - bar.x - 1.0) / max_int(1, bar.width - 3)));
    int index = 0;
    for (int end = bar.x; choices(index + 1) && x >= (end += text_width(choices(index)) + 2);)
        index++;
    return (double)index / (names_count(choices) - 1);
}

// The game's own tap may be another than the settings', or may not have been found.
static Phrase describe_fixed_tap(const App *app, int width) {
    const double *own = app->project->reading.figures.of;
    const bool has_one_height = metric_hits(own[METRIC_MIN_HEIGHT], own[METRIC_HEIGHT]);
    const bool departs = app->project->reading.departure.figures & metric_bit(METRIC_MIN_HEIGHT);
    const bool is_unlike = isnan(own[METRIC_MIN_HEIGHT]) || (departs && !has_one_height);
    const char *text = "same as held", *short_text = "same";
    if (app->project->has_jump && !app->example.is_shown && is_unlike) {
        text = isnan(own[METRIC_MIN_HEIGHT]) ? "not found" : "no setting";
        short_text = "?";
    }
    return phrase("%s", width >= text_width(text) ? text : short_text);
}

// The row's value as text. To fit `width` it drops the unit, and then the hex, before any digit.
static Phrase fitted_value(const App *app, int row, int width) {
    const Phrase whole = row_text(app, row);
    const Value value = row_value(app, row);
    if (row == ROW_TAP && !app->study.is_variable_height)
        return describe_fixed_tap(app, width);
    if (text_width(whole.text) <= width)
        return whole;
    if (row >= SETTING_COUNT)
        return row == ROW_HEIGHT ? format_short(value.number) : format_digits(value.number, 4);
    const Phrase hex = format_value_hex(&app->study.settings, (SettingId)row);
    const Value shown = {strtod(format_short(value.number).text, NULL), value.form};
    const Phrase number = format_value((SettingId)row, *hex.text ? value : shown);
    const Phrase with_hex = phrase("%s (%s)", number.text, hex.text);
    return *hex.text && text_width(with_hex.text) <= width ? with_hex : number;
}

static bool is_assumed(const App *app, int row) {
    return row >= 0 && row < SETTING_COUNT &&
           (app->project->assumed & setting_bit((SettingId)row)) && !app->example.is_shown;
}

static void draw_slider(App *app, Pane pane, int row, int label_width, int bar_width) {
    bool selected = row == app->row;
    Phrase label = phrase("%s", row_name(row));
    NameAt *choices = row_choices(row);
    if (!row_is_extra(row))
        label.text[0] = (char)toupper((unsigned char)label.text[0]);
    app->hit_areas.row[row] = pane;
    pane_text(pane, 1, 0, ROLE_HEADING, selected ? ">" : "");
    pane_take_left(&pane, 3);
    pane_text(pane_take_left(&pane, label_width), 0, 0, selected ? ROLE_SELECTED : ROLE_TEXT,
              label.text);

    if (is_assumed(app, row)) {
        bool has_word = !choices && bar_width >= 12;
        pane_put(app->hit_areas.row[row], 2, 0, '?', ROLE_WARNING);
        bar_width -= has_word ? 8 : 0;
        pane_text(pane_take_right(&pane, has_word ? 8 : 0), 0, 0, ROLE_WARNING, "assumed");
    }
    double fraction = row_fraction(app, row);
    if (choices && choices_width(choices) <= pane.width) {
        app->hit_areas.bar[row] = pane_take_left(&pane, choices_width(choices));
        draw_choices(app->hit_areas.bar[row], choices, (int)row_value(app, row).number);
        return;
    }
    if (bar_width >= MIN_BAR) {
        app->hit_areas.bar[row] = pane_take_left(&pane, bar_width);
        pane_take_left(&pane, 1);
        draw_bar(app->hit_areas.bar[row], fraction);
    }
    const bool is_missed = tuning_misses_height(app, app->locked_height);
    if (row == ROW_HEIGHT && !isnan(app->locked_height) && app->hit_areas.bar[row].width >= 8)
        pane_text(app->hit_areas.bar[row], (bar_width - 6) / 2, 0, ROLE_MARK,
                  is_missed ? "missed" : "locked");
    else if (row == ROW_HEIGHT && !isnan(app->locked_height))
        pane_put(app->hit_areas.row[row], 2, 0, is_missed ? '!' : '=', ROLE_MARK);
    pane_text_fitted(pane, 0, 0, ROLE_TEXT, fitted_value(app, row, pane.width).text);
}

static int results_width(int width) {
    return 32 + (width - 80) / 3;
}

static void draw_airtime(const App *app, Pane pane, int value_at) {
    int frames = app->study.outcome.air_frames;
    Phrase count = phrase_count(frames, "frame");
    Phrase with_seconds = phrase("%s, %.3g s", count.text, study_seconds(&app->study, frames));
    pane_text(pane, 3, 0, ROLE_TEXT, "Airtime");
    pane_text_fitted(pane, value_at, 0, ROLE_TEXT,
                     value_at + text_width(with_seconds.text) <= pane.width ? with_seconds.text
                                                                            : count.text);
}

static void draw_results(App *app, Pane *left, Pane *rest) {
    enum { RESULT_WIDTH = 12 };
    static const int RESULT_ROWS[] = {ROW_HEIGHT, ROW_APEX, ROW_TAP};
    if (left->width >= TWO_COLUMN_WIDTH) {
        Pane right = pane_take_right(left, results_width(left->width));
        int bar = min_int(MAX_BAR, right.width - 3 - MAIN_LABEL_WIDTH - 1 - RESULT_WIDTH);
        for (int i = 0; i < COUNT_OF(RESULT_ROWS); i++)
            draw_slider(app, pane_take_top(&right, 1), RESULT_ROWS[i], MAIN_LABEL_WIDTH, bar);
        return;
    }
    Pane line = pane_take_top(rest, 1);
    bool has_three = line.width >= 56;
    draw_slider(app, pane_take_left(&line, has_three ? line.width * 2 / 5 : line.width * 11 / 20),
                ROW_HEIGHT, MAIN_LABEL_WIDTH, 0);
    if (has_three)
        draw_slider(app, pane_take_left(&line, line.width / 2), ROW_APEX, 5, 0);
    draw_slider(app, line, has_three || app->row == ROW_TAP ? ROW_TAP : ROW_APEX, 5, 0);
}

void sliders_draw_main(App *app, Pane *pane) {
    enum { VALUE_WIDTH = 19, HEX_WIDTH = 8 };
    Pane left = pane_take_top(pane, 3);
    // The lesson asks the user to work out the results, so they are hidden.
    if (!view_at(app->view)->is_lesson)
        draw_results(app, &left, pane);
    else if (left.width >= TWO_COLUMN_WIDTH)
        pane_take_right(&left, results_width(left.width));
    // Reserve a fixed width for hex, so that the bar's width does not change with the value.
    int value_width =
        VALUE_WIDTH +
        (settings_is_off(&app->study.settings, SET_SUBPIXELS) && left.width < 60 ? 2 : HEX_WIDTH);
    int bar = clamp_int(left.width - 3 - MAIN_LABEL_WIDTH - 1 - value_width, 10, MAX_BAR);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_is_main(id))
            draw_slider(app, pane_take_top(&left, 1), (int)id, MAIN_LABEL_WIDTH, bar);
}

// A hint shown when no game, settings file or link is open.
static const char *welcome(const App *app) {
    const Settings usual = settings_defaults();
    if (app->project->game_path || app->project->settings_path || links_any(&app->project->links) ||
        app->example.is_shown)
        return "";
    return settings_equal(&app->study.settings, &usual)
               ? "Sonic's jump. Open yours: jumptune FOLDER"
               : "Open your own game: jumptune FOLDER";
}

void sliders_draw_more(App *app, Pane row) {
    if (row_is_extra(app->row) && !app->panel.is_open) {
        draw_slider(app, row, app->row,
                    row.width < TWO_COLUMN_WIDTH ? text_width(row_name(app->row)) + 1
                                                 : EXTRA_LABEL_WIDTH,
                    row.width < TWO_COLUMN_WIDTH ? 8 : 24);
        return;
    }
    if (row.width >= TWO_COLUMN_WIDTH)
        draw_airtime(app, pane_take_right(&row, results_width(row.width)), 3 + MAIN_LABEL_WIDTH);
    Text extras = {0};
    overview_changed_settings(&app->study.settings, &extras);
    if (extras.length > 0) {
        pane_text(row, 3, 0, ROLE_TEXT, "m More");
        pane_text_fitted(row, 3 + MAIN_LABEL_WIDTH, 0, ROLE_TEXT, extras.bytes);
        app->hit_areas.more = row;
    } else {
        pane_text_fitted(row, 3, 0, ROLE_TEXT, welcome(app));
    }
    text_free(&extras);
}

// A line of the panel is a row, or ROW_NONE for the heading of the row after it.
static int list_panel(const App *app, int lines[ROW_COUNT + GROUP_COUNT]) {
    int rows[ROW_COUNT], count = 0;
    const int row_count = rows_in_order(app, rows);
    for (int i = 1; i < row_count; i++) {
        if (row_heading(app, rows[i]) != row_heading(app, rows[i - 1]))
            lines[count++] = ROW_NONE;
        if (row_is_extra(rows[i]))
            lines[count++] = rows[i];
    }
    return count;
}

void sliders_draw_panel(App *app, Pane pane) {
    int lines[ROW_COUNT + GROUP_COUNT];
    const int count = list_panel(app, lines);
    int selected = 0;
    for (int i = 0; i < count; i++)
        selected = lines[i] == app->row ? i : selected;
    Pane heading = pane_take_top(&pane, 1);
    // Scroll by whole pages, so that rows do not move under the mouse.
    int top =
        max_int(0, min_int(selected - selected % max_int(1, pane.height), count - pane.height));
    const char *typed = app->panel.typed.text;
    pane_text_fitted(heading, 1, 0, ROLE_HEADING,
                     *typed ? phrase("Find: %s", typed).text : "More settings");
    pane_text_right(heading, heading.width, 0, ROLE_TEXT,
                    top + pane.height < count ? "more below" : "");
    for (int i = top; i < count && pane.height > 0; i++) {
        Pane line = pane_take_top(&pane, 1);
        if (lines[i] != ROW_NONE)
            draw_slider(app, line, lines[i], EXTRA_LABEL_WIDTH,
                        pane.width >= PANEL_WIDTH ? pane.width - 36 : 0);
        else if (pane.height > 0 && i + 1 < count)
            pane_text_fitted(line, 1, 0, ROLE_MARK, row_heading(app, lines[i + 1]));
    }
}
