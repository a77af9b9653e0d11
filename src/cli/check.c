// The check command: tests the settings against a log and against each --expect.
#include "base/escape.h"
#include "cli/report.h"
#include "design/expect.h"

static void fail_for_doubt(Invocation *invocation, const char *subject, const Doubt *doubt) {
    if (invocation->failure.status == STATUS_OK)
        error_set(&invocation->failure, STATUS_NO_ANSWER,
                  "a doubt could overturn %.200s; --despite-doubts passes it all the same: %s",
                  subject, doubt->text);
}

static const char *verdict_word(bool holds, const Doubt *doubt) {
    if (!holds)
        return "FAILS";
    return doubt ? "UNSURE" : "ok";
}

// A log is evidence of its own, so only a doubt about the log could overturn its match.
static const Doubt *find_doubt_of_log(const Invocation *invocation) {
    const Doubts *doubts = &invocation->project->doubts;
    for (int i = 0; i < doubts->count && !invocation->arguments->option[OPTION_DESPITE_DOUBTS]; i++)
        if (doubts->items[i].kind == DOUBT_OF_LOG)
            return &doubts->items[i];
    return NULL;
}

static void check_log(Invocation *invocation) {
    const Verdict *verdict = &invocation->verdict;
    const Agreement *agreement = &verdict->agreement;
    const Phrase explanation = verdict_explanation(verdict);
    const Doubt *doubt = find_doubt_of_log(invocation);
    if (invocation->format == FORMAT_TEXT)
        text_printf(&invocation->out, "%-6s the log: %s\n", verdict_word(agreement->matches, doubt),
                    agreement_summary(agreement).text);
    report_json_agreement(invocation, "log", agreement);
    if (!agreement->matches)
        error_set(&invocation->failure, STATUS_NO_ANSWER, "%s: %s%s%s",
                  invocation->arguments->option[OPTION_LOG], agreement_departure(agreement).text,
                  *explanation.text ? "; " : "", explanation.text);
    else if (doubt)
        fail_for_doubt(invocation, "the log's match", doubt);
}

// A doubt that knows its other figure overturns only an expectation that fails with that figure.
static bool could_overturn(const Invocation *invocation, const Doubt *doubt, const Study *study,
                           const Expected *expected, const Expectation *result) {
    const Metric metric = result->metric;
    if (metric == METRIC_COUNT)
        return true;
    if (doubt->spared & metric_bit(metric))
        return false;
    const Reading *reading = &invocation->project->reading;
    const double unchanged = reading_figure(reading, &reading->settings, metric);
    if (!(doubt->other.of[metric] > 0) || !metric_hits(study->figures.of[metric], unchanged))
        return true;
    Study other = *study;
    Expectation other_result;
    Error unused;
    other.figures.of[metric] = doubt->other.of[metric];
    return !expectation_check(expected->text, &other, 0, &other_result, &unused) ||
           !other_result.holds;
}

// The first doubt that could overturn an expectation that holds; NULL for none.
static const Doubt *find_overturning(const Invocation *invocation, const Study *study,
                                     const Expected *expected, const Expectation *result) {
    const Doubts *doubts = &invocation->project->doubts;
    if (!result->holds || invocation->arguments->option[OPTION_DESPITE_DOUBTS])
        return NULL;
    for (int i = 0; i < doubts->count; i++)
        if (could_overturn(invocation, &doubts->items[i], study, expected, result))
            return &doubts->items[i];
    return NULL;
}

static bool check_expectation(Invocation *invocation, const Study *study, const Expected *expected,
                              Error *error) {
    Expectation result;
    int unreachable = 0;
    if (expectation_is_of_levels(expected->text) &&
        !invocation_count_unreachable(invocation, &unreachable, error))
        return false;
    if (!expectation_check(expected->text, study, unreachable, &result, error)) {
        if (expected->line > 0)
            error_prefix(error, "%s:%d: ", invocation->project->settings_path, expected->line);
        return false;
    }
    const Doubt *doubt = find_overturning(invocation, study, expected, &result);
    if (invocation->format == FORMAT_TEXT) {
        text_printf(&invocation->out, "%-6s ", verdict_word(result.holds, doubt));
        escape_for_terminal(&invocation->out, expected->text);
        text_printf(&invocation->out, ": %s\n", result.reached.text);
    }
    text_add(&invocation->json_members, "\n    {\"expect\": ");
    escape_for_json(&invocation->json_members, expected->text);
    text_printf(&invocation->json_members, ", \"holds\": %s%s}", result.holds ? "true" : "false",
                doubt ? ", \"in_doubt\": true" : "");
    if (doubt)
        fail_for_doubt(invocation, expected->text, doubt);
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
    invocation_take_figures(invocation, &study);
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
