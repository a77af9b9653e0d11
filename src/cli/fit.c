// The fit command: the settings that give a log.
#include "cli/report.h"
#include "session/log_layer.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

static bool is_worth_a_line(const Settings *settings, SettingId id) {
    return setting_is_main(id) || (!settings_inactive_reason(settings, id) &&
                                   !values_equal(settings->value[id], setting_at(id)->initial));
}

static bool amounts_agree(const Settings *a, const Settings *b, SettingId id) {
    // A relative tolerance: fitted values are rounded to the log's precision, and the source's are
    // not.
    const double tolerance = 1e-3;
    return values_equal(a->value[id], b->value[id]) ||
           fabs(settings_amount(a, id) - settings_amount(b, id)) <=
               tolerance * fabs(settings_amount(a, id));
}

static void add_settings(const Project *project, const Settings *fitted, Text *out) {
    const char *other = project->has_jump || links_any(&project->links) ? "source"
                        : project->settings_path                        ? "file"
                                                                        : "preset";
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const bool is_compared = project_has_own_jump(project) &&
                                 !project->request.options.text[id] &&
                                 (setting_is_in_code(id) || id == SET_UNITS);
        if (!is_worth_a_line(fitted, id) &&
            !(is_compared && is_worth_a_line(&project->settings, id)))
            continue;
        report_label(out, setting_at(id)->name);
        if (!is_compared)
            text_printf(out, "%s\n", format_value_with_unit(fitted, id).text);
        else if (amounts_agree(fitted, &project->settings, id))
            text_printf(out, "%-23s as in the %s\n", format_value_with_unit(fitted, id).text,
                        other);
        else
            text_printf(out, "%-23s but the %s has %s\n", format_value_with_unit(fitted, id).text,
                        other, format_value(id, project->settings.value[id]).text);
    }
}

static void note_other_orders(const LogFit *fit, Notes *notes) {
    Text others = {0};
    for (Order order = 0; order < ORDER_COUNT; order++)
        if (order != settings_jump(&fit->settings).order && !isnan(fit->force_in_order[order]))
            text_printf(&others, "%s%s with force %s", others.length > 0 ? " or " : "",
                        setting_at(SET_ORDER)->choices((int)order),
                        format_number(fit->force_in_order[order]).text);
    if (others.length > 0)
        notes_add(notes, "positions alone cannot tell the order: %s gives the same arc",
                  others.bytes);
    text_free(&others);
}

bool run_fit(Invocation *invocation, Error *error) {
    Study study;
    if (!invocation->log)
        return FAIL(error, STATUS_BAD_INPUT, "fit needs a log, as in: jumptune fit run.log");
    const LogFit fit = project_fit_log(invocation->project, &invocation->project->settings,
                                       project_options_given(invocation->project), invocation->log);
    const Agreement *agreement = &fit.agreement;
    invocation->settings = fit.settings;
    invocation->has_shown_doubts |= !invocation->project->has_jump || agreement->matches;
    if (!study_make(&fit.settings, &study, error)) {
        error_prefix(error, "no settings give this log, and the best fit is not a valid jump: ");
        error->status = STATUS_NO_ANSWER;
        return false;
    }
    if (invocation->project->game_path && !project_has_own_jump(invocation->project))
        notes_add(&invocation->notes, "the source was not compared: %.250s",
                  invocation->project->no_jump.message);
    note_other_orders(&fit, &invocation->notes);
    for (int i = 0; i < fit.notes.count; i++)
        notes_add(&invocation->notes, "%s", fit.notes.line[i]);
    agreement_add_notes(agreement, invocation->log, &invocation->notes);
    if (log_has_other_rate(invocation->log, &fit.settings))
        notes_add(&invocation->notes, "%s", log_describe_rate(invocation->log, &fit.settings).text);
    if (invocation->format == FORMAT_TEXT) {
        text_printf(&invocation->out, "%s: %s.\n\n",
                    agreement->matches ? "These settings give the log"
                                       : "No settings give the log. This is the best fit",
                    agreement_summary(agreement).text);
        add_settings(invocation->project, &fit.settings, &invocation->out);
        text_add_char(&invocation->out, '\n');
        if (agreement->matches)
            report_outcome(&study, &invocation->out);
        report_label(&invocation->out, "logged height");
        text_printf(
            &invocation->out, "%s\n",
            format_length(
                &fit.settings,
                round_to_digits(invocation->log->jumps.items[log_tallest(invocation->log)].height,
                                DIGITS_SHOWN))
                .text);
    }
    report_json_agreement(invocation, "fit", agreement);
    report_finish(invocation, &study);
    if (!agreement->matches)
        error_set(&invocation->failure, STATUS_NO_ANSWER,
                  "no settings give this log; against the best fit, %s",
                  agreement_departure(agreement).text);
    return true;
}
