// The sweep command: one row for each value of one or two settings.
#include "design/sweep.h"
#include "cli/report.h"
#include "design/reach.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

typedef struct {
    Sweep sweep[2];
    int count;
    Rows rows;
    Settings settings;
    bool has_ledge; // set or swept
} SweepState;

static void add_ledge(SweepState *state, const Outcome *outcome) {
    const Jump jump = settings_jump(&state->settings);
    if (isnan(jump.ledge))
        rows_number(&state->rows, NAN);
    else
        rows_bool(&state->rows, outcome->ledge_first >= 0);
    rows_number(&state->rows, isnan(jump.ledge) ? NAN : reach_gap(&jump, outcome));
}

static bool print_sweep_row(SweepState *state, Error *error) {
    Outcome outcome;
    bool ok = study_outcome(&state->settings, &outcome, error);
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
    }
    sweep_free(&state.sweep[0]);
    sweep_free(&state.sweep[1]);
    return ok;
}
