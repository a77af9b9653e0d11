// The check command: tests the settings against a log and against each --expect.
#include "base/escape.h"
#include "cli/report.h"
#include "design/expect.h"

static void check_log(Invocation *invocation) {
    const Verdict *verdict = &invocation->verdict;
    const Agreement *agreement = &verdict->agreement;
    const Phrase explanation = verdict_explanation(verdict);
    if (invocation->format == FORMAT_TEXT)
        text_printf(&invocation->out, "%-6s the log: %s\n", agreement->matches ? "ok" : "FAILS",
                    agreement_summary(agreement).text);
    report_json_agreement(invocation, "log", agreement);
    if (!agreement->matches)
        error_set(&invocation->failure, STATUS_NO_ANSWER, "%s: %s%s%s",
                  invocation->arguments->option[OPTION_LOG], agreement_departure(agreement).text,
                  *explanation.text ? "; " : "", explanation.text);
}

static bool check_expectation(Invocation *invocation, const Study *study, const Expected *expected,
                              Error *error) {
    Expectation result;
    if (!expectation_check(expected->text, study, &result, error)) {
        if (expected->line > 0)
            error_prefix(error, "%s:%d: ", invocation->project->settings_path, expected->line);
        return false;
    }
    if (invocation->format == FORMAT_TEXT) {
        text_printf(&invocation->out, "%-6s ", result.holds ? "ok" : "FAILS");
        escape_for_terminal(&invocation->out, expected->text);
        text_printf(&invocation->out, ": %s\n", result.reached.text);
    }
    text_add(&invocation->json_members, "\n    {\"expect\": ");
    escape_for_json(&invocation->json_members, expected->text);
    text_printf(&invocation->json_members, ", \"holds\": %s}", result.holds ? "true" : "false");
    if (!result.holds && invocation->failure.status == STATUS_OK)
        error_set(&invocation->failure, STATUS_NO_ANSWER, "expected %.200s, but found %s",
                  expected->text, result.reached.text);
    return true;
}

bool run_check(Invocation *invocation, Error *error) {
    const Project *project = invocation->project;
    Study study;
    if (!invocation->log && project->expected.count == 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "there is nothing to check; give --log LOG or --expect 'height >= 64'");
    if (!study_make(&invocation->settings, &study, error))
        return false;
    if (invocation->log)
        check_log(invocation);
    text_add(&invocation->json_members, ",\n  \"expectations\": [");
    for (int i = 0; i < project->expected.count; i++) {
        text_add(&invocation->json_members, i > 0 ? "," : "");
        if (!check_expectation(invocation, &study, &project->expected.items[i], error))
            return false;
    }
    text_add(&invocation->json_members, project->expected.count > 0 ? "\n  ]" : "]");
    report_finish(invocation, &study);
    return true;
}
