#include "cli/report.h"

#include "base/escape.h"
#include "design/reach.h"
#include "design/shorten.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

void report_label(Text *out, const char *label) {
    text_printf(out, "%-15s ", label);
}

static void report_length(Text *out, const char *label, const Settings *settings, double length) {
    Phrase tiles = format_in_tiles(settings, length);
    report_label(out, label);
    if (isnan(length))
        text_add(out, "not found\n");
    else
        text_printf(out, *tiles.text ? "%s (%s)\n" : "%s%s\n", format_length(settings, length).text,
                    tiles.text);
}

static void report_frames(Text *out, const Study *study, Metric metric) {
    const double frames = study->figures.of[metric];
    const Phrase count =
        metric == METRIC_APEX ? phrase("frame %.0f", frames) : phrase_count(frames, "frame");
    report_label(out, metric_label(metric));
    if (isnan(frames))
        text_add(out, "not found\n");
    else
        text_printf(out, "%s (%s s)\n", count.text,
                    format_digits(study_seconds(study, frames), 4).text);
}

void report_outcome(const Study *study, Text *out) {
    const Settings *settings = &study->settings;
    const Outcome *outcome = &study->outcome;
    const double height = study->figures.of[METRIC_HEIGHT],
                 tap = study->figures.of[METRIC_MIN_HEIGHT];
    report_length(out, "height", settings, height);
    report_frames(out, study, METRIC_APEX);
    report_frames(out, study, METRIC_AIRTIME);
    if (study->is_variable_height || (!isinf(tap) && !metric_hits(tap, height)))
        report_length(out, metric_label(METRIC_MIN_HEIGHT), settings, tap);
    if (!isnan(study_air_height(study)) && study->jump.air_at != AIR_AT_APEX)
        report_length(out, "with air jumps", settings, study_air_height(study));
    if (!isnan(study->jump.run))
        report_length(out, "distance", settings, study->figures.of[METRIC_DISTANCE]);
    if (!isnan(jump_standing_distance(&study->jump, outcome->air_frames)))
        report_length(out, "from standing", settings,
                      jump_standing_distance(&study->jump, outcome->air_frames));
    if (!isnan(study->jump.ledge)) {
        report_label(out, "ledge");
        reach_describe(study, out);
        text_add_char(out, '\n');
    }
}

static void add_value(Text *out, const Settings *settings, SettingId id, int digits) {
    Phrase hex = format_value_hex(settings, id);
    if (*hex.text)
        text_printf(out, "%s (%s)", format_value_digits(id, settings->value[id], DIGITS_DATA).text,
                    hex.text);
    else
        text_add(out, digits > DIGITS_SHOWN
                          ? format_value_digits(id, settings->value[id], digits).text
                          : format_value(id, settings->value[id]).text);
}

void report_changes(const Settings *before, const Settings *after, Text *out) {
    int digits = digits_to_retype(before, after);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (values_equal(before->value[id], after->value[id]) ||
            settings_inactive_reason(after, id))
            continue;
        report_label(out, setting_at(id)->name);
        add_value(out, after, id, digits);
        text_add(out, ", was ");
        add_value(out, before, id, DIGITS_SHOWN);
        text_add_char(out, '\n');
    }
    text_add(out, settings_equal(before, after) ? "Nothing has to change.\n\n" : "\n");
}

void report_doubts(Invocation *invocation, Text *out) {
    for (int i = 0; i < invocation->project->doubts.count && !invocation->has_shown_doubts; i++) {
        text_add(out, "doubt: ");
        escape_for_terminal(out, invocation->project->doubts.items[i].text);
        text_add_char(out, '\n');
    }
    invocation->has_shown_doubts = true;
}

void report_notes(const Notes *notes, Text *out) {
    for (int i = 0; i < notes->count; i++) {
        text_add(out, "note: ");
        escape_for_terminal(out, notes->line[i]);
        text_add_char(out, '\n');
    }
}

void report_value_cell(Rows *rows, SettingId id, Value value) {
    if (value_is_bare_number(id, value))
        rows_number(rows, value.number);
    else
        rows_string(rows, format_value_digits(id, value, DIGITS_DATA).text);
}

static Phrase json_number(double number) {
    return isfinite(number) ? format_data(number) : phrase("null");
}

static void add_json_ledge(const Study *study, Text *out) {
    Reach reach = reach_of(study);
    text_printf(
        out,
        "  \"ledge\": {\"clears\": %s, \"margin\": %s, \"first_frame\": %s, \"last_frame\": %s, "
        "\"gap\": %s, \"shortest_hold\": %s},\n",
        reach.clears ? "true" : "false", json_number(reach.margin).text,
        json_number(reach.clears ? (double)reach.first_frame : NAN).text,
        json_number(reach.clears ? (double)reach.last_frame : NAN).text,
        json_number(reach.gap).text,
        json_number(reach.shortest_hold >= 0 ? (double)reach.shortest_hold : NAN).text);
}

void report_json_agreement(Invocation *invocation, const char *name, const Agreement *agreement) {
    text_printf(&invocation->json_members,
                ",\n  \"%s\": {\"matches\": %s, \"worst\": %s, \"frames\": %d, \"jumps\": %d, "
                "\"departs_at_frame\": %s, \"departs_at_line\": %s}",
                name, agreement->matches ? "true" : "false", json_number(agreement->worst).text,
                agreement->frames, agreement->jumps,
                json_number(agreement->matches ? NAN : (double)agreement->frame).text,
                json_number(agreement->matches ? NAN : (double)agreement->line).text);
}

static void add_json_doubts(const Project *project, Text *out) {
    text_add(out, ",\n  \"doubts\": [");
    for (int i = 0; i < project->doubts.count; i++) {
        text_add(out, i > 0 ? ",\n    " : "\n    ");
        escape_for_json(out, project->doubts.items[i].text);
    }
    text_add(out, project->doubts.count > 0 ? "\n  ]" : "]");
}

static void add_json_origins(const Project *project, Text *out) {
    const char *separator = "";
    text_add(out, ",\n  \"origins\": {");
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Origin origin = project_origin(project, id);
        if (!project_has_origin(project, id))
            continue;
        text_printf(out, "%s\n    \"%s\": {\"from\": \"%s\", \"file\": ", separator,
                    setting_at(id)->name, origin_name(origin.from));
        if (origin.quote.path)
            escape_for_json(out, origin.quote.path);
        text_add(out, origin.quote.path ? phrase(", \"line\": %d}", origin.quote.line).text
                                        : "null, \"line\": null}");
        separator = ",";
    }
    text_add(out, "\n  }");
}

static void add_json(const Invocation *invocation, const Study *study, Text *out) {
    const Notes *notes = &invocation->notes;
    const Outcome *outcome = &study->outcome;
    const double *figure = study->figures.of;
    text_printf(out, "{\n  \"height\": %s,\n  \"apex_frame\": %s,\n  \"air_frames\": %s,\n",
                json_number(figure[METRIC_HEIGHT]).text, json_number(figure[METRIC_APEX]).text,
                json_number(figure[METRIC_AIRTIME]).text);
    text_printf(out, "  \"textbook_height\": %s,\n  \"distance\": %s,\n  \"min_height\": %s,\n",
                json_number(study->textbook).text, json_number(figure[METRIC_DISTANCE]).text,
                json_number(figure[METRIC_MIN_HEIGHT]).text);
    text_printf(out, "  \"air_height\": %s,\n  \"standing_distance\": %s,\n",
                json_number(study_air_height(study)).text,
                json_number(jump_standing_distance(&study->jump, outcome->air_frames)).text);
    if (!isnan(study->jump.ledge))
        add_json_ledge(study, out);
    text_add(out, "  \"notes\": [");
    for (int i = 0; i < notes->count; i++) {
        text_add(out, i > 0 ? ",\n    " : "\n    ");
        escape_for_json(out, notes->line[i]);
    }
    text_add(out, notes->count > 0 ? "\n  ],\n  \"settings\": {" : "],\n  \"settings\": {");
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Value value = study->settings.value[id];
        const char *quote = value_is_bare_number(id, value) ? "" : "\"";
        text_printf(out, "%s\n    \"%s\": %s%s%s", id > 0 ? "," : "", setting_at(id)->name, quote,
                    format_value_digits(id, value, DIGITS_DATA).text, quote);
    }
    text_add(out, "\n  }");
    if (invocation->project->game_path || invocation->project->doubts.count > 0)
        add_json_doubts(invocation->project, out);
    if (invocation->lists_origins)
        add_json_origins(invocation->project, out);
    text_printf(out, "%s\n}\n", text_string(&invocation->json_members));
}

static void print_csv(const Study *study) {
    enum { RESULTS = 5 };
    Column columns[RESULTS + SETTING_COUNT] = {{"height", 0},
                                               {"apex_frame", 0},
                                               {"air_frames", 0},
                                               {"textbook_height", 0},
                                               {"distance", 0}};
    const double *figure = study->figures.of;
    const double results[RESULTS] = {figure[METRIC_HEIGHT], figure[METRIC_APEX],
                                     figure[METRIC_AIRTIME], study->textbook,
                                     figure[METRIC_DISTANCE]};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        columns[RESULTS + id].name = setting_at(id)->name;
    Rows rows = rows_begin(FORMAT_CSV, columns, COUNT_OF(columns));
    for (int i = 0; i < RESULTS; i++)
        rows_number(&rows, results[i]);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        report_value_cell(&rows, id, study->settings.value[id]);
    rows_end(&rows);
}

void report_finish(Invocation *invocation, const Study *study) {
    if (invocation->format == FORMAT_DIFF)
        return;
    if (invocation->format == FORMAT_CSV) {
        print_csv(study);
        return;
    }
    if (invocation->format == FORMAT_JSON) {
        add_json(invocation, study, &invocation->out);
    } else {
        report_doubts(invocation, &invocation->out);
        report_notes(&invocation->notes, &invocation->out);
    }
    invocation->has_shown_doubts = true;
    invocation->notes.count = 0;
}

void report_outcome_cells(Rows *rows, const Outcome *outcome) {
    rows_number(rows, outcome->height);
    rows_number(rows, outcome->apex_frame);
    rows_number(rows, outcome->air_frames);
}
