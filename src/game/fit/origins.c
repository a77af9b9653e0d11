#include "game/fit/origins.h"

#include "design/study.h"
#include "game/fit/numbers.h"
#include "game/fit/uses.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "physics/exact.h"

#include <math.h>
#include <stdlib.h>

const char *origin_name(OriginKind from) {
    static const char *const NAMES[] = {[FROM_ASSUMED] = "assumed",
                                        [FROM_SOURCE] = "source",
                                        [FROM_ENGINE] = "engine",
                                        [FROM_OPTION] = "option"};
    return NAMES[from];
}

const char *origin_describe(const Origin *origin) {
    static const char *const PHRASES[] = {[FROM_ASSUMED] = "assumed",
                                          [FROM_SOURCE] = "from",
                                          [FROM_ENGINE] = "the engine's own",
                                          [FROM_OPTION] = "as you set it"};
    return origin->is_computed ? "computed from" : PHRASES[origin->from];
}

static Quote quote_node(const Codebase *codebase, const Node *node) {
    const CodeFile *file = &codebase->files.items[node->file];
    return quote_at(file->path, &file->text, node->start, node->line);
}

static int index_of_site(Reading *reading, const JumpCode *code, Site site) {
    for (int i = 0; i < reading->numbers.count; i++) {
        const Site *known = &reading->numbers.items[i].site;
        if (known->file == site.file && known->start == site.start &&
            (site.file != NO_FILE || known->name == site.name))
            return i;
    }
    Number number = {.site = site, .is_shared = number_is_shared(code, &site)};
    if (site.file != NO_FILE) {
        const CodeFile *file = &code->walker->codebase->files.items[site.file];
        number.path = memory_copy_string(file->path);
        number.is_in_output = file->is_output;
    }
    return LIST_ADD(reading->numbers, number);
}

// Renumbers the formula's sites as indexes into reading->numbers, adding those that are new.
static void renumber_sites(Reading *reading, const JumpCode *code, Formula *formula) {
    for (Term *term = formula->items; term < formula->items + formula->count; term++)
        if (term->kind == TERM_SITE)
            term->left = index_of_site(reading, code, code->walker->terms.sites.items[term->left]);
}

// Sets a setting's origin to the cheapest number that it depends on, or else to `node`.
static void find_origin(Reading *reading, const Codebase *codebase, SettingId id,
                        const Node *node) {
    Origin *origin = &reading->origin[id];
    int best = -1, best_cost = INT32_MAX;
    for (int i = 0; i < reading->numbers.count && reading->formula[id].count > 0; i++) {
        int cost = number_sensitivity(reading, i, id) != 0 ? number_cost(reading, i) : INT32_MAX;
        best = cost < best_cost ? i : best;
        best_cost = min_int(cost, best_cost);
    }
    const Site *site = best >= 0 ? &reading->numbers.items[best].site : NULL;
    bool is_default = site ? site->kind == SITE_DEFAULT : !node;
    origin->from = is_default ? FROM_ENGINE : FROM_SOURCE;
    if (site && site->kind != SITE_DEFAULT) {
        const CodeFile *file = &codebase->files.items[site->file];
        origin->quote = quote_at(file->path, &file->text, site->start, site->line);
        origin->is_computed = !fit_agree(fabs(site->value), reading->settings.value[id].number);
    } else if (!site && node) {
        origin->quote = quote_node(codebase, node);
    }
}

static bool has_whole_moves(const Fit *fit) {
    for (int step = 0; step < fit->track->rise; step++)
        if (!exact_is_whole(fit_value(fit, fit->track->steps.items[step].moved)))
            return false;
    return true;
}

void origins_record(Reading *reading, const Fit *fit, const JumpCode *code) {
    reading->settings = fit->settings;
    reading->settings.is_in_metres = fit->walker->game->is_in_metres;
    reading->read = fit->read;

    reading->is_y_down = fit->track->motion.up < 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!fit->term[id])
            continue;
        reading->formula[id] = formula_of(&fit->walker->terms, fit->term[id]);
        renumber_sites(reading, code, &reading->formula[id]);
    }
    const Jump jump = settings_jump(&fit->settings);
    const bool has_idle_rounding =
        fit->track->motion.is_rounded && !jump_rounds(&jump) && has_whole_moves(fit);
    reading->has_endless_air_jumps = fit->has_endless_air_jumps;
    if (fit->has_endless_air_jumps)
        notes_add(&reading->notes, "the player jumped again at each of five presses in the air, so "
                                   "the air jumps were not counted");
    if (fit->is_gravity_nudged)
        notes_add(&reading->notes, "a move is whole on paper but not in the game's floats; "
                                   "gravity's ninth digit is changed to round as they do");
    // The game rounds, with no effect while its numbers are whole. They must stay whole, or the
    // rounding would change the jump.
    for (int i = 0; i < reading->numbers.count && has_idle_rounding; i++) {
        Site *site = &reading->numbers.items[i].site;
        site->is_whole |= site->value == round(site->value);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        // The engine moves a body, so no statement in the game gives its order, units or drag.
        bool is_from_engine = fit->track->motion.body && !fit->term[id] &&
                              (id == SET_ORDER || id == SET_UNITS || id == SET_DRAG);
        if (fit->read & setting_bit(id))
            find_origin(reading, fit->walker->codebase, id, is_from_engine ? NULL : fit->node[id]);
        if (is_from_engine)
            reading->origin[id].from = FROM_ENGINE;
    }
    reading->is_rise_unslowed = fit->is_gravity_assumed;
    if (fit->is_gravity_assumed)
        reading->origin[SET_GRAVITY].from = FROM_ASSUMED;
}

static const Node *cause_of_step(const Track *track, int step) {
    const Motion *motion = &track->motion;
    const Node *change = track->steps.items[step].change;
    if (change && step > 1)
        return change;
    if (motion->rounding)
        return motion->rounding;
    return motion->gravity_statement ? motion->gravity_statement : motion->move;
}

static void keep_heights(Departure *departure, const Walker *walker, const Track *held) {
    double height = 0;
    LIST_ADD(departure->heights, 0);
    for (int step = 0; step < max_int(held->landing, held->rise); step++) {
        height += track_climb(walker, held, step);
        LIST_ADD(departure->heights, fmax(0, height));
    }
}

void origins_record_departure(Reading *reading, const Fit *fit, const Probes *probes) {
    Departure *departure = &reading->departure;
    const Track *held = fit->track;
    const Figures fitted = figures_of(&fit->settings);
    const bool has_tap = !isnan(reading->figures.of[METRIC_MIN_HEIGHT]);
    const int held_step = fit_find_departure(fit, held, FRAME_LIMIT);
    const int tap_step = has_tap ? fit_find_departure(fit, &probes->tap, TAP_HOLD) : -1;
    if (held_step < 0 && tap_step < 0)
        return;
    const Node *cause =
        held_step >= 0 ? cause_of_step(held, held_step) : cause_of_step(&probes->tap, tap_step);
    departure->quote = quote_node(fit->walker->codebase, cause);
    departure->figures = figures_differing(&reading->figures, &fitted);
    if (tap_step >= 0)
        departure->figures |= metric_bit(METRIC_MIN_HEIGHT);
    if (held_step < 0)
        return;
    departure->figures |= metric_bit(METRIC_AIRTIME) | metric_bit(METRIC_DISTANCE);
    if (held_step < held->rise)
        departure->figures = ALL_METRICS;
    keep_heights(departure, fit->walker, held);
}

void origins_record_launch(Reading *reading, Walker *walker, const Motion *motion) {
    Track track = {.motion = *motion};
    Fit fit = {.walker = walker, .track = &track, .settings = settings_defaults()};
    if (!motion->launch_term)
        return;
    fit_set(&fit, SET_FORCE,
            term_scaled(&walker->terms, motion->launch_term,
                        copysign(1, fit_value(&fit, motion->launch_term))),
            FORM_NUMBER, motion->launch);
    if (motion->engine)
        fit_choose(&fit, SET_ENGINE, names_find(engine_name_at, motion->engine), motion->move);
    JumpCode code = jump_code_find(walker);
    origins_record(reading, &fit, &code);
    jump_code_free(&code);
}

static bool is_skipped(const Trial *trial, const Node *node) {
    const Walker *walker = &trial->walker;
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    if (statement_subject(node) != trial->route.speed || node == trial->route.launch)
        return false;
    if (map_get(&walker->followed, node, 0) || map_get(&walker->game->has_written, node, 0))
        return false;
    return node_enclosing(node, NODE_IF) ||
           (function && !words_have(function_name(function), WORD_SET_UP));
}

void origins_record_skipped(Reading *reading, const Trial *trial) {
    Codebase *codebase = trial->walker.codebase;
    const Node *root = codebase_tree(codebase, trial->route.launch->file);
    for (const Node *node = root; node && trial->result != TRIAL_OUTLINE;
         node = node_walk(node, root))
        if (is_skipped(trial, node))
            LIST_ADD(reading->skipped, quote_node(codebase, node));
}
