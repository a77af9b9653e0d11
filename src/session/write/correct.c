// Correcting a plan that misses. The game's own code judges each try, so this also serves whole
// numbers, and jumps that the settings only come near.
#include "game/write/retune.h"
#include "session/write/write.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

// Relative to a target: how far under it a figure may be. A short number is allowed the
// 0.01 % that shorten.h states.
static const double UNDER_TOLERANCE = 1e-6, SHORT_UNDER_TOLERANCE = 1.01e-4;

// Relative. A setting or a figure this close to the plan's has been read back.
static const double READ_BACK_TOLERANCE = 1e-3;

// Relative. A bracket this narrow that has no hit in it lies across a step.
static const double MIN_BRACKET = 5e-5;

enum {
    MAX_TRIALS = 60, // each reads the game once
    MAX_PROBES = 80, // in one search; a probe that gives known values needs no trial
    MAX_ROUNDS = 6,  // of the aims in turn, since meeting one can disturb another
    MAX_STALLS = 3   // trials in a row that change the numbers and leave the figure as it was
};

// An aim, and the figures that count as meeting it.
typedef struct {
    Aim aim;
    double low, high;
} Window;

static Window window_of(const Write *write, Aim aim) {
    const WriteRequest *request = &write->request;
    if (metric_counts_frames(aim.metric))
        return (Window){aim, aim.target, aim.target};
    // On a grid the solver has taken the lowest step already, if the settings follow the game.
    const bool is_rough = write->project->reading.departure.figures & metric_bit(aim.metric);
    const double step = is_rough ? 0 : metric_of(&request->settings, aim.metric);
    const double under = request->is_short ? SHORT_UNDER_TOLERANCE : UNDER_TOLERANCE;
    return (Window){aim, aim.target * (1 - under),
                    fmax(aim.target, step) * (1 + WRITE_OVER_TOLERANCE)};
}

static bool is_within(const Window *window, double figure) {
    return figure >= window->low && figure <= window->high;
}

// A value of the aim's setting that has been tried.
typedef struct {
    double value; // 0 for none
    double figure;
    Attempt attempt;
} Probe;

typedef struct {
    Write *write;
    Window *window;
    Settings *aimed;
    Probe under, over; // the nearest on each side of the window
    double power;      // the figure goes as the value to this power, by the settings
} Search;

static bool has_same_values(const Write *write, const Attempt *a, const Attempt *b) {
    const size_t size = (size_t)write->reading.numbers.count * sizeof *a->values;
    return a->values && b->values && memcmp(a->values, b->values, size) == 0;
}

static bool has_only_whole_changes(const Write *write, const Attempt *attempt) {
    for (int i = 0; i < write->reading.numbers.count; i++) {
        const Site *site = &write->reading.numbers.items[i].site;
        if (attempt->values[i] != site->value && !site->is_whole)
            return false;
    }
    return true;
}

static void replace_probe(Probe *old, Probe new) {
    attempt_free(&old->attempt);
    *old = new;
}

typedef enum { PROBE_FAILED, PROBE_KNOWN, PROBE_STALLED, PROBE_MOVED } ProbeResult;

// A hit is kept as `over`.
static ProbeResult probe_value(Search *search, double value) {
    Write *write = search->write;
    const Aim *aim = &search->window->aim;
    Settings aimed = *search->aimed;
    Probe probe = {.value = value};
    Error unused;
    aimed.value[aim->setting].number = value;
    const SettingSet changed = write->intent.changed | setting_bit(aim->setting);
    bool ok = attempt_plan(write, &aimed, changed, &probe.attempt, &unused);
    Probe *sides[] = {&search->under, &search->over};
    for (int i = 0; i < COUNT_OF(sides) && ok; i++) {
        if (has_same_values(write, &sides[i]->attempt, &probe.attempt)) {
            sides[i]->value = value;
            attempt_free(&probe.attempt);
            return PROBE_KNOWN;
        }
    }
    if (!ok || !attempt_try(write, &probe.attempt, &unused)) {
        attempt_free(&probe.attempt);
        return PROBE_FAILED;
    }
    probe.figure = attempt_figure(&probe.attempt, aim->metric);
    Probe *side = probe.figure < search->window->low ? &search->under : &search->over;
    const bool has_stalled = side->value != 0 && metric_hits(probe.figure, side->figure);
    replace_probe(side, probe);
    return has_stalled ? PROBE_STALLED : PROBE_MOVED;
}

static bool has_hit(const Search *search) {
    return search->over.value != 0 && search->over.figure <= search->window->high;
}

static bool has_bracket(const Search *search) {
    return search->under.value != 0 && search->over.value != 0;
}

// A little over the target, so that rounding does not leave it under.
static double aimed_figure(const Search *search) {
    return search->window->aim.target * (1 + WRITE_OVER_TOLERANCE / 8);
}

// Steps outward until the target lies between two probes. Each step that falls short is doubled.
static void find_bracket(Search *search) {
    const double telling_step =
        0.02; // changes the figure even where the game moves by whole pixels
    const double largest_step = 1;
    double boost = 1;
    int stalls = 0;
    for (int i = 0; i < MAX_PROBES && !has_bracket(search) && !has_hit(search); i++) {
        const Probe *from = search->under.value != 0 ? &search->under : &search->over;
        const double step = boost * log(aimed_figure(search) / from->figure) / search->power;
        const double size = fmin(largest_step, fabs(step));
        const ProbeResult result = probe_value(search, from->value * exp(copysign(size, step)));
        if (result == PROBE_STALLED && size > telling_step)
            stalls++;
        if (result == PROBE_FAILED || stalls == MAX_STALLS || search->write->trials >= MAX_TRIALS)
            return;
        boost *= result == PROBE_MOVED ? 1.5 : 3;
    }
}

// Interpolates while that makes progress, and otherwise halves the bracket.
static void narrow_bracket(Search *search) {
    const Probe *under = &search->under, *over = &search->over;
    ProbeResult result = PROBE_MOVED;
    for (int i = 0; i < MAX_PROBES && has_bracket(search) && !has_hit(search); i++) {
        if (fabs(over->value / under->value - 1) < MIN_BRACKET)
            return;
        double share = 0.5;
        if (result == PROBE_MOVED && i % 3 != 2)
            share = (aimed_figure(search) - under->figure) / (over->figure - under->figure);
        result = probe_value(search, under->value + share * (over->value - under->value));
        if (result == PROBE_FAILED || search->write->trials >= MAX_TRIALS)
            return;
    }
}

// The edge of a step is a long number, and one that the game's floats could put on either side.
static void move_into_step(Search *search) {
    enum { MOST_DIGITS = 4 };
    const double edge = search->over.value, figure = search->over.figure;
    const double inward = copysign(1, edge - search->under.value);
    Probe kept = search->over;
    search->over = (Probe){0};
    for (int digits = 2; digits <= MOST_DIGITS; digits++) {
        const double unit = pow(10, floor(log10(edge)) + 1 - digits);
        probe_value(search, round_to_digits(inward * ceil(inward * edge / unit) * unit, digits));
        if (search->over.value != 0 && metric_hits(search->over.figure, figure)) {
            attempt_free(&kept.attempt);
            return;
        }
    }
    replace_probe(&search->over, kept);
}

static double power_by_settings(const Settings *aimed, const Aim *aim) {
    const double factor = 1.25; // large enough to change a count of frames
    Settings larger = *aimed;
    larger.value[aim->setting].number *= factor;
    return log(metric_of(&larger, aim->metric) / metric_of(aimed, aim->metric)) / log(factor);
}

// Where the target lies between two steps, the window is widened to the one above it.
static bool search_setting(Write *write, Window *window, Settings *aimed) {
    const Aim *aim = &window->aim;
    Search search = {write, window, aimed, .power = power_by_settings(aimed, aim)};
    const Probe first = {aimed->value[aim->setting].number,
                         attempt_figure(&write->result, aim->metric), write->result};
    if (!isnormal(search.power) || !(first.value > 0))
        return false;
    if (!retune_can_change(&write->reading, aim->setting,
                           write->request.asked & setting_bit(aim->setting)))
        return false;
    // The first attempt stays the result unless the search succeeds, so the search gets a copy.
    Probe *side = first.figure < window->low ? &search.under : &search.over;
    *side = (Probe){first.value, first.figure, {.values = retune_start(&write->reading)}};
    memcpy(side->attempt.values, first.attempt.values,
           (size_t)write->reading.numbers.count * sizeof(double));
    find_bracket(&search);
    narrow_bracket(&search);
    const bool is_step = has_bracket(&search) && !metric_counts_frames(aim->metric) &&
                         fabs(search.over.value / search.under.value - 1) < MIN_BRACKET;
    if (is_step && !has_hit(&search) && !has_only_whole_changes(write, &search.over.attempt))
        move_into_step(&search);
    const bool is_found = has_hit(&search) || is_step;
    if (is_found) {
        window->high = fmax(window->high, search.over.figure);
        aimed->value[aim->setting].number = search.over.value;
        write->intent.changed |= setting_bit(aim->setting);
    }
    if (is_found && !has_same_values(write, &search.over.attempt, &write->result)) {
        attempt_free(&write->result);
        write->result = search.over.attempt;
        search.over.attempt = (Attempt){0};
    }
    attempt_free(&search.under.attempt);
    attempt_free(&search.over.attempt);
    return is_found;
}

static bool is_new_doubt(const Write *write, const Doubt *doubt) {
    return !doubts_have(&write->project->reading.doubts, doubt->text);
}

// Ends the error with what keeps the setting from taking effect, where the reading shows it.
static bool fail_with_obstacle(Write *write, SettingId id, Error *error) {
    const Reading *after = &write->result.reading;
    const Quote *now = &after->origin[id].quote;
    const Quote *before = &write->project->reading.origin[id].quote;
    const Error miss = *error;
    const bool has_moved = now->path && before->path &&
                           (now->line != before->line || strcmp(now->path, before->path) != 0);
    if (has_moved)
        return FAIL(error, STATUS_NO_ANSWER, "%.400s, since %s:%d then decides the %s: %s",
                    miss.message, now->path, now->line, setting_at(id)->name, now->text);
    for (int i = 0; i < after->doubts.count; i++)
        if (is_new_doubt(write, &after->doubts.items[i]))
            return FAIL(error, STATUS_NO_ANSWER, "%.400s: %s", miss.message,
                        after->doubts.items[i].text);
    return FAIL(error, STATUS_NO_ANSWER,
                "%.400s, and no value that was tried for its %s does better", miss.message,
                setting_at(id)->name);
}

// The first aim that the result misses; NULL for none.
static Window *find_miss(const Write *write, Window *windows) {
    for (int i = 0; i < write->request.aim_count; i++)
        if (!is_within(&windows[i], attempt_figure(&write->result, windows[i].aim.metric)))
            return &windows[i];
    return NULL;
}

static bool meet_aims(Write *write, Error *error) {
    const WriteRequest *request = &write->request;
    Window windows[METRIC_COUNT];
    Settings aimed = request->settings;
    for (int i = 0; i < request->aim_count; i++)
        windows[i] = window_of(write, request->aims[i]);
    Window *missed = find_miss(write, windows);
    for (int i = 0; missed && i < MAX_ROUNDS * request->aim_count; i++) {
        if (!search_setting(write, missed, &aimed))
            break;
        missed = find_miss(write, windows);
    }
    if (!missed)
        return true;
    const Aim *aim = &missed->aim;
    error_set(error, STATUS_NO_ANSWER, "the game would reach %s %s, not %s",
              metric_name(aim->metric),
              format_number(attempt_figure(&write->result, aim->metric)).text,
              format_number(aim->target).text);
    return fail_with_obstacle(write, aim->setting, error);
}

static bool is_near(double value, double planned) {
    return !(fabs(value - planned) > READ_BACK_TOLERANCE * fabs(planned));
}

static bool has_planned_figures(const Attempt *attempt) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (!is_near(metric_of(&attempt->judged, metric), metric_of(&attempt->planned, metric)))
            return false;
    return true;
}

static bool is_aimed_with(const WriteRequest *request, SettingId id) {
    for (int i = 0; i < request->aim_count; i++)
        if (request->aims[i].setting == id)
            return true;
    return false;
}

// Force, gravity and each changed setting must come back as planned, unless they serve an aim. One
// that makes no difference to the jump, such as a speed limit that is never reached, cannot be read
// back and need not be.
static bool check_read_back(Write *write, Error *error) {
    const Attempt *result = &write->result;
    if (has_planned_figures(result))
        return true;
    const SettingSet checked =
        write->intent.changed | setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (result->reading.origin[id].from == FROM_ASSUMED &&
            (result->reading.read & setting_bit(id)))
            continue;
        if (!(checked & setting_bit(id)) || is_aimed_with(&write->request, id))
            continue;
        if (is_near(settings_amount(&result->judged, id), settings_amount(&result->planned, id)))
            continue;
        error_set(error, STATUS_NO_ANSWER, "the game would have %s %s, not %s",
                  setting_at(id)->name, format_value(id, result->judged.value[id]).text,
                  format_value(id, result->planned.value[id]).text);
        return fail_with_obstacle(write, id, error);
    }
    return true;
}

bool write_correct(Write *write, Error *error) {
    return meet_aims(write, error) && check_read_back(write, error);
}
