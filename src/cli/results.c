// The commands that print one jump's result: calc, solve and retime.
#include "cli/report.h"
#include "design/like.h"
#include "design/retime.h"
#include "design/solve.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/scale.h"
#include "settings/spell.h"

#include <math.h>

static void add_rival_height(Text *out, const char *label, const Study *study, double height) {
    Phrase error = show_error_percent(height, study->outcome.height);
    if (isnan(height))
        return;
    report_label(out, label);
    text_printf(out, *error.text ? "%s (%s)\n" : "%s%s\n",
                spell_length(&study->settings, height).text, error.text);
}

bool run_calc(Invocation *invocation, Error *error) {
    Study study;
    if (!invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_outcome(&study, &invocation->out);
        text_add_char(&invocation->out, '\n');
        add_rival_height(&invocation->out, "textbook", &study, study.textbook);
        for (Order order = 0; order < ORDER_COUNT; order++)
            if (order != study.jump.order)
                add_rival_height(&invocation->out, setting_at(SET_ORDER)->choices((int)order),
                                 &study, study_height_in_order(&study, order));
    }
    report_finish(invocation, &study);
    return true;
}

static bool read_goal(const Invocation *invocation, Goal *goal, Error *error) {
    static const OptionId TARGETS[] = {[METRIC_HEIGHT] = OPTION_HEIGHT,
                                       [METRIC_APEX] = OPTION_APEX,
                                       [METRIC_MIN_HEIGHT] = OPTION_MIN_HEIGHT,
                                       [METRIC_DISTANCE] = OPTION_DISTANCE,
                                       [METRIC_AIRTIME] = OPTION_AIRTIME};
    const Arguments *arguments = invocation->arguments;
    bool any = false;
    *goal = goal_none();
    for (int metric = 0; metric < COUNT_OF(TARGETS); metric++) {
        const char *text = arguments->option[TARGETS[metric]];
        if (text && !goal_parse(goal, (Metric)metric, text, &invocation->settings, error))
            return false;
        any = any || text;
    }
    if (!any && !arguments->option[OPTION_LIKE])
        return FAIL(error, STATUS_BAD_INPUT,
                    "solve needs a target: --height, --apex, --airtime, --min-height, --distance "
                    "or --like");
    if (!arguments->option[OPTION_FOR])
        return true;
    goal->free = (SettingId)arguments->choice[OPTION_FOR];
    return !setting_at(goal->free)->choices ||
           FAIL(error, STATUS_BAD_INPUT, "for: %s is not a number; try sweep %s=all",
                setting_at(goal->free)->name, setting_at(goal->free)->name);
}

static void add_neighbours(Text *out, const Settings *solved, SettingId id, Metric metric) {
    double grid = scale_grid(solved, id);
    if (grid == 0 || settings_is_off(solved, id))
        return;
    text_printf(out, "\n%s on its grid:\n", setting_at(id)->name);
    for (int step = -1; step <= 1; step++) {
        Settings neighbour = *solved;
        Error unused;
        neighbour.value[id].number =
            round_to_digits((round(solved->value[id].number / grid) + step) * grid, DIGITS_DATA);
        if (!check_value(setting_at(id), neighbour.value[id], &unused))
            continue;
        scale_steady_duration(&neighbour, id);
        Phrase hex = spell_hex(&neighbour, id);
        text_printf(out, "%c %s%s%-12s %s %s\n", step == 0 ? '>' : ' ', hex.text,
                    *hex.text ? "  " : "", spell_digits(id, neighbour.value[id], DIGITS_DATA).text,
                    metric_name(metric), show(metric_of(&neighbour, metric)).text);
    }
}

static void add_textbook(Text *out, const Settings *before, const Goal *goal) {
    Settings textbook;
    if (!solve_by_textbook(before, goal, &textbook))
        return;
    report_label(out, "textbook");
    text_printf(out, "force %s", format_digits(textbook.value[SET_FORCE].number, 6).text);
    if (!values_equal(textbook.value[SET_GRAVITY], before->value[SET_GRAVITY]))
        text_printf(out, " with gravity %s",
                    format_digits(textbook.value[SET_GRAVITY].number, 6).text);
    double height = metric_of(&textbook, METRIC_HEIGHT);
    text_printf(out, " would reach %s (%s)\n", format_digits(height, 4).text,
                show_error_percent(height, goal->target[METRIC_HEIGHT]).text);
}

// With --like, the preset comes first, and any target besides the height then moves on from it.
static bool find_solution(Invocation *invocation, const Goal *goal, Solution *solution,
                          Error *error) {
    const Arguments *arguments = invocation->arguments;
    const Settings *before = &invocation->settings;
    if (!arguments->option[OPTION_LIKE])
        return solve(before, goal, EFFORT_FULL, solution, error);
    Settings start, full = *before;
    full.value[SET_HOLD] = setting_at(SET_HOLD)->initial;
    const Likeness likeness = {preset_at(arguments->choice[OPTION_LIKE]),
                               goal_asks(goal, METRIC_HEIGHT) ? goal->target[METRIC_HEIGHT]
                                                              : metric_of(&full, METRIC_HEIGHT),
                               project_options_given(invocation->project) &
                                   ~(setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY))};
    if (!like_preset(before, likeness, &start, &invocation->notes, error))
        return false;
    bool asks_more = false;
    *solution = (Solution){.settings = start};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        solution->served_by[metric] = SETTING_COUNT;
        asks_more |= metric != METRIC_HEIGHT && goal_asks(goal, metric);
    }
    return !asks_more || solve(&start, goal, EFFORT_FULL, solution, error);
}

bool run_solve(Invocation *invocation, Error *error) {
    const Settings before = invocation->settings;
    Goal goal;
    Solution solution;
    Study study;
    if (!read_goal(invocation, &goal, error) || !find_solution(invocation, &goal, &solution, error))
        return false;
    invocation->settings = solution.settings;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        double reached = goal_asks(&goal, metric) ? metric_of(&solution.settings, metric) : NAN;
        if (goal_asks(&goal, metric) && !metric_hits(reached, goal.target[metric]))
            notes_add(&invocation->notes,
                      "%s %s falls between two steps; the nearest that reaches it is %s",
                      metric_name(metric), show(goal.target[metric]).text, show(reached).text);
    }
    if (!invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_changes(&before, &invocation->settings, &invocation->out);
        report_outcome(&study, &invocation->out);
        if (!invocation->arguments->option[OPTION_LIKE])
            add_textbook(&invocation->out, &before, &goal);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            if (solution.served_by[metric] != SETTING_COUNT && !metric_counts_frames(metric))
                add_neighbours(&invocation->out, &solution.settings, solution.served_by[metric],
                               metric);
    }
    report_finish(invocation, &study);
    return true;
}

bool run_retime(Invocation *invocation, Error *error) {
    const Settings before = invocation->settings;
    const char *to = invocation->arguments->option[OPTION_TO];
    const Setting rate_setting = {.name = "to", .quantity = QUANTITY_NUMBER, .above_zero = true};
    Value rate;
    Study old;
    Study study;
    if (!to)
        return FAIL(error, STATUS_BAD_INPUT, "retime needs --to RATE, such as --to 50");
    if (!parse_value(&rate_setting, to, &before, &rate, error) ||
        !study_make(&before, &old, error) ||
        !retime(&before, rate.number, &invocation->settings, &invocation->notes, error) ||
        !invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_changes(&before, &invocation->settings, &invocation->out);
        report_outcome(&study, &invocation->out);
        report_label(&invocation->out, phrase("at %s Hz", show(old.jump.rate).text).text);
        text_printf(&invocation->out, "height %s, airtime %s s\n", show(old.outcome.height).text,
                    format_digits(study_seconds(&old, old.outcome.air_frames), 4).text);
    }
    report_finish(invocation, &study);
    return true;
}
