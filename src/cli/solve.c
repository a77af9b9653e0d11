// The solve command: constants for the targets that were given. The solver is design/solve.c.
#include "design/solve.h"
#include "base/escape.h"
#include "cli/report.h"
#include "cli/write.h"
#include "design/change.h"
#include "design/like.h"
#include "session/new_number.h"
#include "session/write/patch.h"
#include "session/write/preview.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>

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
        scale_shorten_duration(&neighbour, id);
        Phrase hex = format_value_hex(&neighbour, id);
        text_printf(out, "%c %s%s%-12s %s %s\n", step == 0 ? '>' : ' ', hex.text,
                    *hex.text ? "  " : "",
                    format_value_digits(id, neighbour.value[id], DIGITS_DATA).text,
                    metric_name(metric), format_number(metric_of(&neighbour, metric)).text);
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
                format_error_percent(height, goal->target[METRIC_HEIGHT]).text);
}

// With --like, the preset is matched first, and any target other than the height is solved from
// there.
static bool find_solution(Invocation *invocation, const Goal *goal, Solution *solution,
                          Error *error) {
    const Arguments *arguments = invocation->arguments;
    const Settings *before = &invocation->settings;
    if (!arguments->option[OPTION_LIKE])
        return solve(before, goal, EFFORT_FULL, solution, error);
    Settings start, full = *before;
    full.value[SET_HOLD] = setting_at(SET_HOLD)->initial;
    const LikeRequest request = {preset_at(arguments->choice[OPTION_LIKE]),
                                 goal_asks(goal, METRIC_HEIGHT) ? goal->target[METRIC_HEIGHT]
                                                                : metric_of(&full, METRIC_HEIGHT),
                                 project_options_given(invocation->project) &
                                     ~(setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY))};
    if (!like_preset(before, request, &start, &invocation->notes, error))
        return false;
    bool asks_more = false;
    *solution = (Solution){.settings = start};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        solution->solved_setting[metric] = SETTING_COUNT;
        asks_more |= metric != METRIC_HEIGHT && goal_asks(goal, metric);
    }
    return !asks_more || solve(&start, goal, EFFORT_FULL, solution, error);
}

// The timing comes first, since a change of gravity for it moves every length.
static void add_aims(const Goal *goal, const Solution *solution, WriteRequest *request) {
    static const Metric ORDER[] = {METRIC_APEX, METRIC_HEIGHT, METRIC_AIRTIME, METRIC_MIN_HEIGHT,
                                   METRIC_DISTANCE};
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        const Metric metric = ORDER[i];
        if (!goal_asks(goal, metric) || solution->solved_setting[metric] == SETTING_COUNT)
            continue;
        const double target = metric_counts_frames(metric) ? metric_of(&solution->settings, metric)
                                                           : goal->target[metric];
        request->aims[request->aim_count++] =
            (Aim){solution->solved_setting[metric], metric, target, NULL};
    }
}

// The solver keeps the settings' height where no other is asked for. The write must keep the
// game's.
static void keep_games_height(const Project *project, const Settings *before, Goal *goal) {
    const double height = reading_figure(&project->reading, before, METRIC_HEIGHT);
    if (!goal_asks(goal, METRIC_HEIGHT) && height != metric_of(before, METRIC_HEIGHT))
        goal->target[METRIC_HEIGHT] = height;
}

// The steps are the solver's grid, or those that the game's own numbers make.
static void note_steps(Invocation *invocation, const Goal *goal, const Solution *solution) {
    // A patch states its own figures.
    if (invocation->format == FORMAT_DIFF && !invocation->write)
        return;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!goal_asks(goal, metric))
            continue;
        const double target = goal->target[metric];
        const double reached =
            reading_figure(invocation_reading(invocation), &invocation->settings, metric);
        const bool is_on_grid = !metric_hits(metric_of(&solution->settings, metric), target);
        if (reached > target * (1 + (is_on_grid ? METRIC_TOLERANCE : WRITE_OVER_TOLERANCE)))
            notes_add(&invocation->notes,
                      "%s %s falls between two steps; the nearest that reaches it is %s",
                      metric_name(metric), format_number(target).text,
                      preview_overshoot(reached, target).text);
    }
}

static void add_new_number(Invocation *invocation) {
    Text number = {0};
    if (!subject_lacks_number(invocation->project) ||
        !new_number_describe(invocation->project, &invocation->settings, &number))
        return;
    report_label(&invocation->out, "in the game");
    escape_for_terminal(&invocation->out, number.bytes);
    text_add(&invocation->out, "\n\n");
    text_free(&number);
}

static void keep_figure(const Project *project, const Settings *own, Metric metric, Goal *goal) {
    if (!goal_asks(goal, metric) && goal->free == SETTING_COUNT)
        goal->target[metric] = reading_figure(&project->reading, own, metric);
}

// The game's force means something else in another model, so it is first tuned to the game's
// height. A rise that gravity does not slow has no gravity to keep, so it keeps its apex.
static bool adopt_model(Invocation *invocation, Goal *goal, Error *error) {
    const Project *project = invocation->project;
    Settings own = invocation->settings;
    const Value model = own.value[SET_MODEL];
    if (!patch_is_needed(project, &own) || project->request.options.text[SET_FORCE])
        return true;
    const bool has_window = model_has_window(settings_model(&own));
    const bool is_replaced = patch_replaces_jump(&project->reading);
    own.value[SET_MODEL] = project->reading.settings.value[SET_MODEL];
    if (has_window || is_replaced)
        keep_figure(project, &own, METRIC_HEIGHT, goal);
    if (is_replaced && !project->request.options.text[SET_GRAVITY])
        keep_figure(project, &own, METRIC_APEX, goal);
    if (!change_setting(&own, SET_MODEL, model, NAN, EFFORT_FULL, error))
        return false;
    own.given = invocation->settings.given;
    invocation->settings = own;
    return true;
}

bool run_solve(Invocation *invocation, Error *error) {
    const Settings before = invocation->settings;
    Goal goal;
    Solution solution;
    Study study;
    if (!read_goal(invocation, &goal, error) || !adopt_model(invocation, &goal, error) ||
        !find_solution(invocation, &goal, &solution, error))
        return false;
    Goal kept = goal;
    keep_games_height(invocation->project, &invocation->settings, &kept);
    invocation->settings = solution.settings;
    add_aims(&kept, &solution, &invocation->request);
    if (!invocation_study(invocation, &study, error))
        return false;
    note_steps(invocation, &goal, &solution);
    if (invocation->format == FORMAT_TEXT) {
        report_changes(&before, &invocation->settings, &invocation->out);
        add_new_number(invocation);
        report_outcome(&study, &invocation->out);
        if (!invocation->arguments->option[OPTION_LIKE])
            add_textbook(&invocation->out, &before, &goal);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            if (solution.solved_setting[metric] != SETTING_COUNT && !metric_counts_frames(metric))
                add_neighbours(&invocation->out, &solution.settings,
                               solution.solved_setting[metric], metric);
    }
    report_finish(invocation, &study);
    return true;
}
