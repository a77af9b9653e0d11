// The commands that print a row for each of many: trace, sweep, models and presets.
#include "cli/report.h"
#include "design/change.h"
#include "design/reach.h"
#include "design/sweep.h"
#include "draw/comparison.h"
#include "physics/flight.h"
#include "settings/format.h"
#include "settings/preset.h"
#include "settings/spell.h"

#include <math.h>
#include <string.h>

bool run_trace(Invocation *invocation, Error *error) {
    static const Column COLUMNS[] = {
        {"frame", 7}, {"time", 11}, {"height", 13}, {"speed", 13}, {"moved", 13}};
    Study study;
    if (!invocation_study(invocation, &study, error))
        return false;
    Rows rows = rows_begin(invocation->format, COLUMNS, COUNT_OF(COLUMNS));
    Flight flight = flight_start(&study.jump);
    do {
        rows_number(&rows, flight.frame);
        rows_number(&rows, study_seconds(&study, flight.frame));
        rows_number(&rows, flight_height(&flight));
        rows_number(&rows, flight_speed(&flight));
        rows_number(&rows, flight_climb(&flight));
    } while (rows_flowing() && flight_step(&flight));
    rows_end(&rows);
    return true;
}

static void add_outcome(Rows *rows, const Outcome *outcome) {
    rows_number(rows, outcome->height);
    rows_number(rows, outcome->apex_frame);
    rows_number(rows, outcome->air_frames);
}

typedef struct {
    Sweep sweep[2];
    int count;
    Rows rows;
    Settings settings;
    bool has_ledge; // set or swept
} Sweeping;

static void add_ledge(Sweeping *sweeping, const Outcome *outcome) {
    const Jump jump = settings_jump(&sweeping->settings);
    if (isnan(jump.ledge))
        rows_number(&sweeping->rows, NAN);
    else
        rows_truth(&sweeping->rows, outcome->ledge_first >= 0);
    rows_number(&sweeping->rows, isnan(jump.ledge) ? NAN : reach_gap(&jump, outcome));
}

static bool print_sweep_row(Sweeping *sweeping, Error *error) {
    Outcome outcome;
    bool ok = study_outcome(&sweeping->settings, &outcome, error);
    for (int i = 0; i < sweeping->count; i++) {
        SettingId id = sweeping->sweep[i].setting;
        if (ok)
            report_value_cell(&sweeping->rows, id, sweeping->settings.value[id]);
        else
            error_prefix(error, "at %s=%s: ", setting_at(id)->name,
                         spell_short(id, sweeping->settings.value[id]).text);
    }
    if (ok)
        add_outcome(&sweeping->rows, &outcome);
    if (ok && sweeping->has_ledge)
        add_ledge(sweeping, &outcome);
    return ok;
}

static bool sweep_from(Sweeping *sweeping, int level, Error *error) {
    if (level == sweeping->count)
        return print_sweep_row(sweeping, error);
    const Sweep *sweep = &sweeping->sweep[level];
    for (int run = 0; run < sweep->run_count; run++) {
        for (int i = 0; i < (int)sweep->runs[run].count && rows_flowing(); i++) {
            sweep_apply(sweep, sweep_value(sweep, run, i), &sweeping->settings);
            if (!sweep_from(sweeping, level + 1, error))
                return false;
        }
    }
    return true;
}

static bool read_sweeps(Invocation *invocation, Sweeping *sweeping, Error *error) {
    double rows = 1;
    if (sweeping->count == 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "sweep needs NAME=VALUES, such as rate=30,60,144 or force=5:8:0.25");
    for (int i = 0; i < sweeping->count; i++) {
        if (!sweep_parse(invocation->arguments->sweep[i], &invocation->settings,
                         &sweeping->sweep[i], error))
            return false;
        rows *= sweeping->sweep[i].count;
    }
    SettingId first = sweeping->sweep[0].setting;
    if (sweeping->count == 2 && first == sweeping->sweep[1].setting)
        return FAIL(error, STATUS_BAD_INPUT, "sweep: %s is named twice", setting_at(first)->name);
    if (sweeping->count == 1 && settings_idle_reason(&invocation->settings, first))
        notes_add(&invocation->notes, "%s has no effect %s", setting_at(first)->name,
                  settings_idle_reason(&invocation->settings, first));
    return rows <= SWEEP_ROW_LIMIT ||
           FAIL(error, STATUS_NO_ANSWER,
                "sweep: %s rows are past the limit of 10,000,000; take larger steps",
                show(rows).text);
}

bool run_sweep(Invocation *invocation, Error *error) {
    Sweeping sweeping = {.count = invocation->arguments->sweep_count,
                         .settings = invocation->settings};
    bool ok = read_sweeps(invocation, &sweeping, error);
    if (ok) {
        const Column all[] = {{setting_at(sweeping.sweep[0].setting)->name, 15},
                              {setting_at(sweeping.sweep[sweeping.count - 1].setting)->name, 15},
                              {"height", 13},
                              {"apex_frame", 10},
                              {"air_frames", 10},
                              {"clears", 6},
                              {"gap", 11}};
        int unused = 2 - sweeping.count;
        sweeping.has_ledge = !settings_is_off(&sweeping.settings, SET_LEDGE) ||
                             sweeping.sweep[0].setting == SET_LEDGE ||
                             sweeping.sweep[sweeping.count - 1].setting == SET_LEDGE;
        sweeping.rows = rows_begin(invocation->format, all + unused,
                                   COUNT_OF(all) - unused - (sweeping.has_ledge ? 0 : 2));
        ok = sweep_from(&sweeping, 0, error);
        rows_end(&sweeping.rows);
    }
    sweep_free(&sweeping.sweep[0]);
    sweep_free(&sweeping.sweep[1]);
    return ok;
}

static void print_model_rows(Format format, const Comparison *comparison) {
    static const Column COLUMNS[] = {{"model", 0},      {"force", 0},      {"height", 0},
                                     {"apex_frame", 0}, {"air_frames", 0}, {"min_height", 0},
                                     {"feel", 0}};
    Rows rows = rows_begin(format, COLUMNS, COUNT_OF(COLUMNS));
    for (const Variant *variant = comparison->variant;
         variant < comparison->variant + comparison->count; variant++) {
        report_value_cell(&rows, SET_MODEL, variant->settings.value[SET_MODEL]);
        rows_number(&rows, variant->jump.force);
        add_outcome(&rows, &variant->outcome);
        rows_number(&rows, variant->smallest);
        rows_word(&rows, variant->jump.model->feel);
    }
    rows_end(&rows);
}

bool run_models(Invocation *invocation, Error *error) {
    Study study;
    Comparison comparison;
    // Every model is tried here, so none of their settings is idle.
    invocation->settings.given = 0;
    if (!invocation_study(invocation, &study, error))
        return false;
    compare_setting(&study, SET_MODEL, NAN, EFFORT_FULL, &comparison);
    for (int model = 0; model_at(model) && model_at(comparison.count); model++) {
        Settings tuned;
        if (!change_to_model(&study.settings, model, EFFORT_FULL, &tuned, error))
            notes_add(&invocation->notes, "%s is left out: %.250s", model_name_at(model),
                      error->message);
    }
    if (invocation->format != FORMAT_TEXT) {
        print_model_rows(invocation->format, &comparison);
        return true;
    }
    Table table = comparison_of_models(&comparison, false);
    table_to_text(&table, &invocation->out);
    table_free(&table);
    return true;
}

bool run_presets(Invocation *invocation, Error *error) {
    static const Column COLUMNS[] = {{"preset", -13},    {"height", 9},  {"apex_frame", 10},
                                     {"air_frames", 10}, {"source", -1}, {"limit", -1}};
    bool is_text = invocation->format == FORMAT_TEXT;
    Rows rows = rows_begin(invocation->format, COLUMNS, COUNT_OF(COLUMNS) - is_text);
    bool ok = true;
    for (int i = 0; preset_at(i) && ok; i++) {
        const Preset *preset = preset_at(i);
        Settings settings = preset_settings(preset);
        Outcome outcome = {0};
        ok = study_outcome(&settings, &outcome, error);
        rows_word(&rows, preset->name);
        add_outcome(&rows, &outcome);
        rows_word(&rows, preset->source);
        if (!is_text)
            rows_word(&rows, preset->limit ? preset->limit : "");
        else if (preset->limit)
            text_printf(&invocation->out, "%s%s is %s.\n", invocation->out.length > 0 ? "" : "\n",
                        preset->name, preset->limit);
    }
    rows_end(&rows);
    return ok;
}
