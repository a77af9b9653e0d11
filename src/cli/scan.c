// The scan command: a game's jump, where each number came from, and what is in doubt.
#include "base/escape.h"
#include "cli/report.h"
#include "settings/value_format.h"

#include <math.h>

static void add_quote(Text *out, const Quote *quote) {
    escape_for_terminal(out, quote->path);
    text_printf(out, ":%d\n", quote->line);
    report_label(out, "");
    text_add(out, "    ");
    escape_for_terminal(out, quote->text);
    text_add_char(out, '\n');
}

static void add_origins(const Invocation *invocation, Text *out) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!project_has_origin(invocation->project, id))
            continue;
        Origin origin = project_origin(invocation->project, id);
        report_label(out, setting_at(id)->name);
        text_printf(out, "%-23s %s", format_value_with_unit(&invocation->settings, id).text,
                    origin_describe(&origin));
        if (origin.quote.path) {
            text_add_char(out, ' ');
            add_quote(out, &origin.quote);
        } else {
            text_add_char(out, '\n');
        }
    }
}

static void add_skipped(const Reading *reading, Text *out) {
    enum { MAX_LISTED = 12 }; // keeps the report short
    for (int i = 0; i < reading->skipped.count && i < MAX_LISTED; i++) {
        const Quote *quote = &reading->skipped.items[i];
        text_add(out, i == 0 ? "\nIgnored, since a jump in open air never runs them:\n  " : "  ");
        escape_for_terminal(out, quote->path);
        text_printf(out, ":%d  ", quote->line);
        escape_for_terminal(out, quote->text);
        text_add_char(out, '\n');
    }
    if (reading->skipped.count > MAX_LISTED)
        text_printf(out, "  and %d more\n", reading->skipped.count - MAX_LISTED);
}

bool run_scan(Invocation *invocation, Error *error) {
    Study study;
    if (!invocation->project->game_path)
        return FAIL(error, STATUS_BAD_INPUT,
                    "scan needs a game's folder or source file, as in: jumptune scan .");
    if (!invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_outcome(&study, &invocation->out);
        if (isnan(study.jump.run)) {
            report_label(&invocation->out, "distance");
            text_add(&invocation->out, "not found; --run gives the speed of the run\n");
        }
        text_add_char(&invocation->out, '\n');
        add_origins(invocation, &invocation->out);
        text_add(&invocation->out, invocation->project->doubts.count > 0 ? "\n" : "\nNo doubts.\n");
    }
    invocation->lists_origins = true;
    report_finish(invocation, &study);
    if (invocation->format == FORMAT_TEXT) {
        add_skipped(&invocation->project->reading, &invocation->out);
        report_jumps_in_short(invocation, &invocation->out);
    }
    return true;
}
