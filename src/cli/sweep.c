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
                         format_value(id, sweeping->settings.value[id]).text);
    }
    if (ok)
        report_outcome_cells(&sweeping->rows, &outcome);
    if (ok && sweeping->has_ledge)
        add_ledge(sweeping, &outcome);
    return ok;
}

static bool sweep_from(Sweeping *sweeping, int level, Error *error) {
    if (level == sweeping->count)
        return print_sweep_row(sweeping, error);
    const Sweep *sweep = &sweeping->sweep[level];
    for (int run = 0; run < sweep->run_count; run++) {
        for (int i = 0; i < (int)sweep->runs[run].count && output_is_open(); i++) {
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
    if (sweeping->count == 1 && settings_inactive_reason(&invocation->settings, first))
        notes_add(&invocation->notes, "%s has no effect %s", setting_at(first)->name,
                  settings_inactive_reason(&invocation->settings, first));
    return rows <= SWEEP_ROW_LIMIT ||
           FAIL(error, STATUS_NO_ANSWER,
                "sweep: %s rows are past the limit of 10,000,000; take larger steps",
                format_number(rows).text);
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
