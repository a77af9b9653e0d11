#include "design/expect.h"

#include "design/metric.h"
#include "design/reach.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/value_format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MEASURE_HEIGHT,
    MEASURE_MIN_HEIGHT,
    MEASURE_APEX,
    MEASURE_AIRTIME,
    MEASURE_GAP,
    MEASURE_UNREACHABLE
};

static const char *measure_name(int index) {
    static const char *const NAMES[] = {[MEASURE_HEIGHT] = "height",
                                        [MEASURE_MIN_HEIGHT] = "min-height",
                                        [MEASURE_APEX] = "apex",
                                        [MEASURE_AIRTIME] = "airtime",
                                        [MEASURE_GAP] = "gap",
                                        [MEASURE_UNREACHABLE] = "unreachable",
                                        NULL};
    return NAMES[index];
}

static const Metric METRICS[] = {[MEASURE_HEIGHT] = METRIC_HEIGHT,
                                 [MEASURE_MIN_HEIGHT] = METRIC_MIN_HEIGHT,
                                 [MEASURE_APEX] = METRIC_APEX,
                                 [MEASURE_AIRTIME] = METRIC_AIRTIME,
                                 [MEASURE_GAP] = METRIC_DISTANCE};

static Phrase describe_reached(const Study *study, Metric metric, double reached) {
    if (isnan(reached))
        return phrase("%s", metric == METRIC_DISTANCE ? "the ledge out of reach"
                                                      : "no figure in the game's code");
    if (!metric_counts_frames(metric))
        return format_length(&study->settings, reached);
    return phrase("%s, %s s", phrase_count(reached, "frame").text,
                  format_digits(study_seconds(study, reached), 4).text);
}

// Half a unit in the last digit of a plain decimal, relative to that number; 0 for any other form.
static double typed_precision(const char *text) {
    static const char *const UNITS[] = {"",       "px", "tile", "tiles", "body",
                                        "bodies", "s",  "ms",   "frame", "frames"};
    double digits = 0;
    for (text += strspn(text, " \t"); *text && strchr("0123456789.,_", *text); text++)
        digits = isdigit((unsigned char)*text) ? 10 * digits + (*text - '0') : digits;
    const Span rest = span_trim(text, (Span){0, strlen(text)});
    const Phrase unit = phrase("%.*s", (int)(rest.end - rest.start), text + rest.start);
    for (int i = 0; i < COUNT_OF(UNITS); i++)
        if (digits > 0 && strcasecmp(unit.text, UNITS[i]) == 0)
            return 0.5 / digits;
    return 0;
}

// `excess` is how far the figure is above the value; NAN fails every comparison.
static bool comparison_holds(const char *comparison, double excess, double tolerance) {
    const bool allows_equal = comparison[0] == '=' || comparison[1] == '=';
    if (fabs(excess) <= tolerance)
        return allows_equal;
    return (comparison[0] == '<' && excess < 0) || (comparison[0] == '>' && excess > 0);
}

static bool evaluate_count(const char *comparison, int count, Expectation *expectation,
                           Error *error) {
    const Setting setting = {.name = "unreachable", .quantity = QUANTITY_NUMBER, .whole = true};
    const Settings context = settings_defaults();
    Value value;
    if (!parse_value(&setting, comparison + 1 + (comparison[1] == '='), &context, &value, error))
        return false;
    *expectation =
        (Expectation){comparison_holds(comparison, count - value.number, 0), METRIC_COUNT,
                      phrase("%s out of reach", phrase_count(count, "platform").text)};
    return true;
}

static bool evaluate(const char *text, const Study *study, int unreachable,
                     Expectation *expectation, Error *error) {
    const Span name = span_trim(text, (Span){0, strcspn(text, "<>=")});
    const char *comparison = text + strcspn(text, "<>=");
    int measure;
    Value value;
    if (!*comparison)
        return FAIL(error, STATUS_BAD_INPUT, "it needs <, <=, =, >= or >, as in \"height >= 64\"");
    if (!names_choose(
            measure_name, "its measure",
            phrase("%.*s", min_int(40, (int)(name.end - name.start)), text + name.start).text,
            &measure, error))
        return false;
    if (measure == MEASURE_UNREACHABLE)
        return evaluate_count(comparison, unreachable, expectation, error);
    const bool is_time = measure == MEASURE_APEX || measure == MEASURE_AIRTIME;
    const Setting setting = {.name = measure_name(measure),
                             .quantity = is_time ? QUANTITY_DURATION : QUANTITY_LENGTH};
    const char *amount = comparison + 1 + (comparison[1] == '=');
    if (!parse_value(&setting, amount, &study->settings, &value, error))
        return false;
    if (measure == MEASURE_GAP && isnan(study->jump.run))
        return FAIL(error, STATUS_BAD_INPUT, "a gap needs run to be set");
    const double wanted = value.number * (value.form == FORM_SECONDS ? study->jump.rate : 1);
    const bool is_to_ledge = measure == MEASURE_GAP && !isnan(study->jump.ledge);
    const double reached = is_to_ledge ? reach_of(study).gap : study->figures.of[METRICS[measure]];
    const double tolerance =
        wanted * (METRIC_TOLERANCE + (*comparison == '=' ? typed_precision(amount) : 0));
    expectation->metric = is_to_ledge ? METRIC_COUNT : METRICS[measure];
    expectation->holds = comparison_holds(comparison, reached - wanted, tolerance);
    expectation->reached = describe_reached(study, METRICS[measure], reached);
    return true;
}

bool expectation_is_of_levels(const char *text) {
    const Span name = span_trim(text, (Span){0, strcspn(text, "<>=")});
    return names_find(
               measure_name,
               phrase("%.*s", min_int(40, (int)(name.end - name.start)), text + name.start).text) ==
           MEASURE_UNREACHABLE;
}

bool expectation_check(const char *text, const Study *study, int unreachable,
                       Expectation *expectation, Error *error) {
    if (evaluate(text, study, unreachable, expectation, error))
        return true;
    error_prefix(error, "expect \"%.60s\": ", text);
    return false;
}
