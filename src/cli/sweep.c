// The sweep command: one row for each value of one or two settings.
#include "design/sweep.h"
#include "cli/report.h"
#include "design/notes.h"
#include "design/reach.h"
#include "settings/format.h"
#include "settings/speed_type.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

typedef struct {
    Sweep sweep[2];
    int count;
    Rows rows;
    Settings settings;
    bool has_ledge;              // set or swept
    Notes notes;                 // each that calc would print for one of the first rows
    Phrase first_row[MAX_NOTES]; // that has each note
    int rows_with[MAX_NOTES];
    int noted_rows;
} SweepState;

static void add_ledge(SweepState *state, const Outcome *outcome) {
    const Jump jump = settings_jump(&state->settings);
    if (isnan(jump.ledge))
        rows_number(&state->rows, NAN);
    else
        rows_bool(&state->rows, outcome->ledge_first >= 0);
    rows_number(&state->rows, isnan(jump.ledge) ? NAN : reach_gap(&jump, outcome));
}

// A note takes several flights to find, so a long sweep gets those of its first rows.
enum { MAX_NOTED_ROWS = 200 };

static Phrase name_row(const SweepState *state) {
    Phrase name = {""};
    for (int i = 0; i < state->count; i++) {
        const SettingId id = state->sweep[i].setting;
        name = phrase("%s%s%s=%s", name.text, i > 0 ? " " : "", setting_at(id)->name,
                      format_value(id, state->settings.value[id]).text);
    }
    return name;
}

static void gather_notes(SweepState *state) {
    Study study;
    Error unused;
    Notes notes = {0};
    if (state->noted_rows == MAX_NOTED_ROWS || !study_make(&state->settings, &study, &unused))
        return;
    state->noted_rows++;
    notes_on_jump(&study, TIE_IN_TIMING, &notes);
    for (int i = 0; i < notes.count; i++) {
        int known = 0;
        while (known < state->notes.count && strcmp(state->notes.line[known], notes.line[i]) != 0)
            known++;
        if (known == MAX_NOTES)
            continue;
        if (known == state->notes.count) {
            notes_add(&state->notes, "%s", notes.line[i]);
            state->first_row[known] = name_row(state);
        }
        state->rows_with[known]++;
    }
}

static void add_notes(const SweepState *state, Notes *notes) {
    for (int i = 0; i < state->notes.count; i++) {
        const int others = state->rows_with[i] - 1;
        if (state->rows_with[i] == state->noted_rows)
            notes_add(notes, "%s", state->notes.line[i]);
        else if (others == 0)
            notes_add(notes, "at %s: %s", state->first_row[i].text, state->notes.line[i]);
        else
            notes_add(notes, "at %s and %s: %s", state->first_row[i].text,
                      phrase_count(others, "later row").text, state->notes.line[i]);
    }
    if (state->noted_rows == MAX_NOTED_ROWS && state->notes.count > 0)
        notes_add(notes, "these notes are for the first %d rows", MAX_NOTED_ROWS);
}

static bool print_sweep_row(SweepState *state, Error *error) {
    Outcome outcome;
    bool ok = speed_type_check(&state->settings, error) &&
              study_outcome(&state->settings, &outcome, error);
    gather_notes(state);
    for (int i = 0; i < state->count; i++) {
        SettingId id = state->sweep[i].setting;
        if (ok)
            report_value_cell(&state->rows, id, state->settings.value[id]);
        else
            error_prefix(error, "at %s=%s: ", setting_at(id)->name,
                         format_value(id, state->settings.value[id]).text);
    }
    if (ok)
        report_outcome_cells(&state->rows, &outcome);
    if (ok && state->has_ledge)
        add_ledge(state, &outcome);
    return ok;
}

static bool sweep_from(SweepState *state, int level, Error *error) {
    if (level == state->count)
        return print_sweep_row(state, error);
    const Sweep *sweep = &state->sweep[level];
    for (int run = 0; run < sweep->run_count; run++) {
        for (int i = 0; i < (int)sweep->runs[run].count && output_is_open(); i++) {
            sweep_apply(sweep, sweep_value(sweep, run, i), &state->settings);
            if (!sweep_from(state, level + 1, error))
                return false;
        }
    }
    return true;
}

static bool read_sweeps(Invocation *invocation, SweepState *state, Error *error) {
    double rows = 1;
    if (state->count == 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "sweep needs NAME=VALUES, such as rate=30,60,144 or force=5:8:0.25");
    for (int i = 0; i < state->count; i++) {
        if (!sweep_parse(invocation->arguments->sweep[i], &invocation->settings, &state->sweep[i],
                         error))
            return false;
        rows *= state->sweep[i].count;
    }
    SettingId first = state->sweep[0].setting;
    if (state->count == 2 && first == state->sweep[1].setting)
        return FAIL(error, STATUS_BAD_INPUT, "sweep: %s is named twice", setting_at(first)->name);
    if (state->count == 1 && settings_inactive_reason(&invocation->settings, first))
        notes_add(&invocation->notes, "%s has no effect %s", setting_at(first)->name,
                  settings_inactive_reason(&invocation->settings, first));
    return rows <= SWEEP_ROW_LIMIT ||
           FAIL(error, STATUS_NO_ANSWER,
                "sweep: %s rows are past the limit of 10,000,000; take larger steps",
                format_number(rows).text);
}

bool run_sweep(Invocation *invocation, Error *error) {
    SweepState state = {.count = invocation->arguments->sweep_count,
                        .settings = invocation->settings};
    bool ok = read_sweeps(invocation, &state, error);
    if (ok) {
        const Column all[] = {{setting_at(state.sweep[0].setting)->name, 15},
                              {setting_at(state.sweep[state.count - 1].setting)->name, 15},
                              {"height", 13},
                              {"apex_frame", 10},
                              {"air_frames", 10},
                              {"clears", 6},
                              {"gap", 11}};
        int unused = 2 - state.count;
        state.has_ledge = !settings_is_off(&state.settings, SET_LEDGE) ||
                          state.sweep[0].setting == SET_LEDGE ||
                          state.sweep[state.count - 1].setting == SET_LEDGE;
        state.rows = rows_begin(invocation->format, all + unused,
                                COUNT_OF(all) - unused - (state.has_ledge ? 0 : 2));
        ok = sweep_from(&state, 0, error);
        rows_end(&state.rows);
        add_notes(&state, &invocation->notes);
    }
    sweep_free(&state.sweep[0]);
    sweep_free(&state.sweep[1]);
    return ok;
}
