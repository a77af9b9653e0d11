// Doubts about guesses that give other figures when they are made the other way.
#include "game/fit/doubts.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

// Steps of evaluation for trying all of a reading's choices: about 0.1 s.
enum { MAX_STEPS = 600000 };

// A longer condition is cut short in a doubt.
enum { MAX_QUOTED = 60 };

static void add_code(const Codebase *codebase, const Node *node, Text *out) {
    const char *code = codebase->files.items[node->file].text.bytes + node->start;
    const int line_length = (int)strcspn(code, "\r\n"), length = (int)(node->end - node->start);
    int shown = min_int(min_int(length, line_length), MAX_QUOTED);
    while (shown < length && (code[shown] & 0xC0) == 0x80)
        shown++;
    text_printf(out, "`%.*s%s`", shown, code, shown < length ? "..." : "");
}

static void describe_choice(const Codebase *codebase, const Choice *choice, Text *out) {
    const bool is_named = !strchr(choice->name, ':');
    if (symbol_is(choice->name, GROUND_PROBE)) {
        text_printf(out,
                    "does the ground probe %s still touch until the player has risen %s? If so ",
                    node_last_name(choice->node), choice->other);
        return;
    }
    if (symbol_is(choice->name, RECT_ROUNDING)) {
        text_add(out, "does the game run on pygame-ce, or on pygame before 2.3, where a Rect "
                      "truncates? If so ");
        return;
    }
    if (!choice->reason)
        text_add(out, "is ");
    if (is_named)
        text_printf(out, "`%s`", choice->name);
    else
        add_code(codebase, choice->node, out);
    if (choice->reason)
        text_printf(out, " %s. By the code alone ", choice->reason);
    else
        text_printf(out, " %s in a normal jump? If so ", choice->other);
}

static void doubt_choice(Reading *reading, const Codebase *codebase, const Choice *choice,
                         const Figures *other) {
    const MetricSet differing = figures_differing(&reading->figures, other);
    const Doubt doubt = {.spared = ~differing,
                         .other = *other,
                         .name = choice->name,
                         .taken = choice->taken,
                         .untaken = choice->other};
    Text text = {0};
    if (!differing)
        return;
    describe_choice(codebase, choice, &text);
    figures_describe_change(differing, &reading->figures, other, &text);
    text_add(&text, ". Settle it with --assume ");
    assumption_format((Assumption){choice->name, choice->other}, &text);
    doubts_add(&reading->doubts, doubt, "%s:%d: %s, or =%s.",
               codebase->files.items[choice->node->file].path, choice->node->line, text.bytes,
               choice->taken);
    text_free(&text);
}

typedef struct {
    Reading *reading;
    Trial *trial;
    long last_step;
} Search;

static bool are_same(const Figures *before, const Figures *after) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (isnan(before->of[metric]) != isnan(after->of[metric]))
            return false;
    return figures_differing(before, after) == 0;
}

static void try_choices(Search *search, const Choice *choices, int count);

// For choices that change a figure only if several are made the other way.
static void doubt_together(const Search *search, const Choice *choices, int count,
                           const Figures *other) {
    Reading *reading = search->reading;
    const MetricSet differing = figures_differing(&reading->figures, other);
    const Doubt doubt = {.spared = ~differing,
                         .other = *other,
                         .name = choices->name,
                         .taken = choices->taken,
                         .untaken = choices->other};
    Text text = {0};
    if (!differing)
        return;
    for (int i = 0; i < count; i++) {
        text_add(&text, "--assume ");
        assumption_format((Assumption){choices[i].name, choices[i].other}, &text);
        text_add_char(&text, ' ');
    }
    figures_describe_change(differing, &reading->figures, other, &text);
    text_add(&text, ". Settle it with those, or with --assume ");
    assumption_format((Assumption){choices->name, choices->taken}, &text);
    doubts_add(&reading->doubts, doubt, "%s:%d: several guesses matter together. With %s.",
               search->trial->walker.codebase->files.items[choices->node->file].path,
               choices->node->line, text.bytes);
    text_free(&text);
}

// One that is behind another was not reached, and is tried again without that one.
static void try_unreached(Search *search, const Choice *choices, int count) {
    Choices unreached = {0};
    for (int i = 0; i < count; i++)
        if (!map_get(&search->trial->walker.game->record->reached, choices[i].name, 0))
            LIST_ADD(unreached, choices[i]);
    if (unreached.count < count)
        try_choices(search, unreached.items, unreached.count);
    free(unreached.items);
}

// Most choices change nothing, so they are tried together, and in halves if a figure changes.
static void try_choices(Search *search, const Choice *choices, int count) {
    Trial *trial = search->trial;
    Reading *reading = search->reading;
    Assumptions tried = {0};
    unsigned runs = 0;
    if (count == 0 || search->last_step == LONG_MIN)
        return;
    if (trial_steps(trial) > search->last_step) {
        doubts_add_at(
            &reading->doubts, (Doubt){0}, trial->walker.codebase, choices->node,
            "this was guessed, and there were too many guesses to try each the other way");
        search->last_step = LONG_MIN;
        return;
    }
    for (int i = 0; i < count; i++) {
        LIST_ADD(tried, (Assumption){choices[i].name, choices[i].other});
        runs |= choices[i].runs;
    }
    const Figures other = figures_assuming(trial, &tried, runs, &reading->figures);
    free(tried.items);
    if (count == 1) {
        doubt_choice(reading, trial->walker.codebase, choices, &other);
    } else if (are_same(&reading->figures, &other)) {
        try_unreached(search, choices, count);
    } else {
        const int doubts = reading->doubts.count;
        try_choices(search, choices, count / 2);
        try_choices(search, choices + count / 2, count - count / 2);
        if (reading->doubts.count == doubts)
            doubt_together(search, choices, count, &other);
    }
}

// The rest of a game, such as its enemies and its menus, has many guesses of its own.
static bool is_on_jumps_path(const JumpCode *code, const Choice *choice) {
    const Node *node = choice->node;
    if (code->is_own[node->file] || choice->reason)
        return true;
    if (walker_is_essential(code->walker, node_enclosing(node, NODE_FUNCTION)))
        return true;
    return code_may_change_jump(code, node->parent);
}

void doubts_record_choices(Reading *reading, Trial *trial, const JumpCode *code) {
    enum { OVERRULES = 1, IS_IN_SET_UP = 2, KIND_COUNT = 4 };
    const Record *record = trial->walker.game->record;
    Search search = {reading, trial, trial_steps(trial) + MAX_STEPS};
    Choices kinds[KIND_COUNT] = {{0}};
    for (int i = 0; i < record->choices.count; i++) {
        const Choice choice = record->choices.items[i];
        const int kind =
            (choice.reason ? OVERRULES : 0) | (choice.runs & RUN_SET_UP ? IS_IN_SET_UP : 0);
        if (is_on_jumps_path(code, &choice))
            LIST_ADD(kinds[kind], choice);
    }
    // Those made in set-up come last, since trying them sets the game up again.
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        try_choices(&search, kinds[kind].items, kinds[kind].count);
        free(kinds[kind].items);
    }
}
