#include "game/fit/doubts.h"

#include "design/tie.h"
#include "game/engines/changes.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "io/path.h"
#include "settings/format.h"

#include <math.h>

// An engine reports a body's contact with the ground a step or two late, so a launch can repeat
// for this many steps without being meant to.
enum { MAX_CONTACT_LAG_STEPS = 3 };

// A longer rise more likely means a misread force or gravity than a real jump.
static const double LONG_RISE_SECONDS = 2.5;

// Relative to the height. Timing alone can make a tap a little higher.
static const double HIGH_TAP_MARGIN = 0.05;

#define DOUBT_AT(reading, walker, node, settings, ...)                                             \
    doubts_add_at(&(reading)->doubts, (Doubt){.settled_by = (settings)}, (walker)->codebase, node, \
                  __VA_ARGS__)

static void doubt_guess(Reading *reading, const Walker *walker, int guess, Doubt doubt) {
    if (guess == 0)
        return;
    const Guess *made = &walker->guesses.items[guess - 1];
    const char *path = walker->codebase->files.items[made->node->file].path;
    if (!made->reason) {
        doubts_add(&reading->doubts, doubt,
                   "%s:%d: %s changes the jump, and its value was not found. Give it with "
                   "--assume %s=NUMBER.",
                   path, made->node->line, made->name, made->name);
        return;
    }
    const char *placeholder = strstr(made->reason, "%s");
    doubts_add_at(&reading->doubts, doubt, walker->codebase, made->node, "%.*s%s%s",
                  (int)(placeholder - made->reason), made->reason, made->name, placeholder + 2);
}

// The guess that the track rests on after that many steps.
static int guess_after(const Track *track, int steps) {
    return steps > 0 ? track->steps.items[steps - 1].guess : 0;
}

static void doubt_guesses(Reading *reading, const Fit *fit, const Probes *probes) {
    const Walker *walker = fit->walker;
    const Track *held = fit->track;
    const int force = term_at(&walker->terms, fit->term[SET_FORCE])->guess;
    const int gravity = term_at(&walker->terms, fit->term[SET_GRAVITY])->guess;
    const MetricSet of_fall = metric_bit(METRIC_AIRTIME) | metric_bit(METRIC_DISTANCE);
    const MetricSet of_tap = metric_bit(METRIC_MIN_HEIGHT), of_run = metric_bit(METRIC_DISTANCE);
    doubt_guess(reading, walker, force, (Doubt){.settled_by = setting_bit(SET_FORCE)});
    if (gravity != force)
        doubt_guess(reading, walker, gravity, (Doubt){.settled_by = setting_bit(SET_GRAVITY)});
    if (gravity && gravity != force && reading->origin[SET_GRAVITY].from == FROM_ENGINE)
        reading->origin[SET_GRAVITY].from = FROM_ASSUMED;
    doubt_guess(reading, walker, guess_after(held, held->rise), (Doubt){0});
    doubt_guess(reading, walker, guess_after(held, held->landing), (Doubt){.spared = ~of_fall});
    if (!isnan(reading->figures.of[METRIC_MIN_HEIGHT]))
        doubt_guess(reading, walker, guess_after(&probes->tap, probes->tap.rise),
                    (Doubt){.spared = ~of_tap});
    if (!isnan(reading->figures.of[METRIC_DISTANCE]))
        doubt_guess(reading, walker, term_at(&walker->terms, probes->running.run_up.last)->guess,
                    (Doubt){.spared = ~of_run, .settled_by = setting_bit(SET_RUN)});
}

// Whether the game's own code calls the launch's function, rather than an engine or an input event.
static bool has_callers(const Trial *trial) {
    Node *root = trial->route.launch_root;
    Symbol name = root->kind == NODE_FUNCTION ? function_name(root) : NULL;
    if (trial->route.is_short || words_have(name, WORD_JUMP | WORD_INPUT))
        return false;
    return codebase_mentions(trial->walker.codebase, name, NAME_USED, root->file).count > 0;
}

static bool is_unreached_gravity(const Trial *trial, const Node *node) {
    const Walker *walker = &trial->walker;
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    if (statement_subject(node) != trial->route.speed || !statement_accumulates(node))
        return false;
    if (!function || map_get(&walker->followed, function, 0))
        return false;
    const unsigned words =
        words_of(function_name(function)) | words_of(function_owner(walker->codebase, function));
    if ((words | words_of_guards(node)) & (WORD_SPECIAL | WORD_ENEMY | WORD_RELEASE))
        return false;
    return (words & WORD_GRAVITY) || ((words & WORD_UPDATE) && (words_in(node) & WORD_GRAVITY));
}

// For a jump that no press of a button gave.
static void doubt_forced(Reading *reading, const Trial *trial) {
    const Walker *walker = &trial->walker;
    const Route *route = &trial->route;
    const Node *launch = trial->track.motion.launch;
    if (trial->result == TRIAL_OUTLINE) {
        DOUBT_AT(reading, walker, launch, 0,
                 "the code that calls this launch was not followed, so the jump is from it and the "
                 "gravity at %s:%d alone, once a frame",
                 path_name(walker->codebase->files.items[route->gravity->file].path),
                 route->gravity->line);
        return;
    }
    const bool is_called_directly = trial->scenario.calls_launch && has_callers(trial);
    if (trial->scenario.runs_launch_only || trial->track.motion.is_overruled ||
        is_called_directly) {
        DOUBT_AT(reading, walker, launch, 0, "the jump button could not be traced to this line");
        return;
    }
    const Node *root = codebase_tree(walker->codebase, route->launch->file);
    const Node *node = root;
    while (node && !is_unreached_gravity(trial, node))
        node = node_walk(node, root);
    if (node)
        DOUBT_AT(reading, walker, node, 0,
                 "this changes the speed, but its caller could not be traced");
}

// Whether the launch's conditions suggest coyote time, such as a timer since the ground was left.
static bool mentions_coyote_time(const Node *launch) {
    const unsigned guards = words_of_guards(launch);
    return (guards & (WORD_GROUND | WORD_QUANTITY | WORD_AIR)) == (WORD_GROUND | WORD_QUANTITY);
}

static void doubt_repeated_launch(Reading *reading, const Fit *fit) {
    const Walker *walker = fit->walker;
    const Motion *motion = &fit->track->motion;
    const SettingSet hold_time = setting_bit(SET_HOLD_TIME);
    const bool is_brief = settings_amount(&fit->settings, SET_HOLD_TIME) <= MAX_CONTACT_LAG_STEPS;
    if (settings_model(&fit->settings)->window != WINDOW_SUSTAINS)
        return;
    const bool may_be_contact = mentions_coyote_time(motion->launch) || (motion->body && is_brief);
    const double *figures = reading->figures.of;
    const bool is_held_by_other_code =
        !motion->launch_repeats && figures[METRIC_MIN_HEIGHT] < figures[METRIC_HEIGHT];
    if (may_be_contact && !is_held_by_other_code)
        DOUBT_AT(reading, walker, motion->launch, hold_time,
                 "this launch repeats for as long as the player counts as on the ground, which "
                 "depends on the level");
    else if (motion->changes_when_drawn && !motion->moves_when_drawn && walker->game->fixed_rate)
        DOUBT_AT(reading, walker, motion->launch, hold_time,
                 "this repeats once a drawn frame, so how many physics steps it lasts can vary");
}

static bool rounds_position(const Walker *walker, const Node *node) {
    if (!statement_sets_height(node) || !statement_accumulates(node))
        return false;
    if (!map_get(&walker->followed, node_enclosing(node, NODE_FUNCTION), 0))
        return false;
    if (words_of_guards(node) & (WORD_SPECIAL | WORD_ON_GROUND))
        return false;
    if (words_in(node->first) & (WORD_ENEMY | WORD_DRAWING))
        return false;
    return symbol_among(symbol_folded(node_last_name(node->first->next)),
                        "round floor ceil snapped");
}

// The walk does not track a position that the engine moves, so it would miss its rounding.
static void doubt_position_rounding(Reading *reading, const Walker *walker, const Node *launch) {
    const Node *root = codebase_tree(walker->codebase, launch->file);
    for (const Node *node = root; node; node = node_walk(node, root))
        if (rounds_position(walker, node))
            DOUBT_AT(reading, walker, node, 0,
                     "this rounds the position, which the height leaves out");
}

static bool sets_at_start(const Node *node, Symbol name) {
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    if (node->kind != NODE_ASSIGN || statement_subject(node) != name || !function)
        return false;
    const bool is_neutral = node->first->next->number == 1 || statement_sets_zero(node);
    return !is_neutral && words_have(function_name(function), WORD_SET_UP);
}

static void doubt_time_scale(Reading *reading, const Walker *walker) {
    Symbol name =
        symbol_from(walker_has_syntax(walker, SYNTAX_GDSCRIPT) ? "time_scale" : "TimeScale");
    const FileSet files =
        codebase_mentions(walker->codebase, name, NAME_ASSIGNED, walker->game->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        const Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (const Node *node = root; node; node = node_walk(node, root))
            if (sets_at_start(node, name))
                DOUBT_AT(reading, walker, node, 0,
                         "this changes the time scale, and so the length of a step");
    }
}

static void doubt_unmodelled(Reading *reading, Walker *walker) {
    for (int i = 0; i < walker->game->changes.count; i++) {
        const Change change = walker->game->changes.items[i];
        const Node place = {.file = change.file, .line = change.line};
        Symbol name;
        const char *target = change_unmodelled(walker, change, &name);
        if (target)
            DOUBT_AT(reading, walker, &place, 0, "`%s` acts on %s, and is not modelled", name,
                     target);
    }
}

// The walk calculates PICO-8's 16.16 numbers in doubles, which may break a tie the other way.
static void doubt_fixed_point_tie(Reading *reading, const Fit *fit) {
    const Node *rounding = fit->track->motion.rounding;
    Study study;
    Error unused;
    if (!rounding || !walker_has_syntax(fit->walker, SYNTAX_CARTRIDGE))
        return;
    const bool is_on_tie =
        study_make(&fit->settings, &study, &unused) && tie_changes_height(&study);
    if (fit->is_gravity_nudged || is_on_tie)
        DOUBT_AT(reading, fit->walker, rounding, 0,
                 "this rounds a move that is whole on paper, which PICO-8's fixed point may round "
                 "the other way");
}

static void doubt_start_of_jump(Reading *reading, const Trial *trial) {
    const Walker *walker = &trial->walker;
    const Route *route = &trial->route;
    const Motion *motion = &trial->track.motion;
    const bool is_stopped = motion->has_landing || motion->is_moved_by_engine;
    if (statement_accumulates(motion->launch) && motion->has_gravity_at_rest && !is_stopped)
        DOUBT_AT(reading, walker, motion->launch, 0,
                 "this adds to the speed, but the speed on the ground is unknown");
    const bool has_both_roots = route->is_short && route->gravity_root && route->move_root;
    if (has_both_roots && route->gravity_root != route->move_root && !motion->body)
        DOUBT_AT(reading, walker, route->move, setting_bit(SET_ORDER),
                 "could not tell whether gravity comes before this move or after it");
}

void doubts_record(Reading *reading, const Fit *fit, const Trial *trial, const Probes *probes) {
    const Walker *walker = fit->walker;
    const Track *track = fit->track;
    const Node *launch = track->motion.launch;
    const SettingSet main_numbers = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    doubt_guesses(reading, fit, probes);
    doubt_fixed_point_tie(reading, fit);
    doubt_unmodelled(reading, fit->walker);
    if (trial->result != TRIAL_NATURAL)
        doubt_forced(reading, trial);
    doubt_repeated_launch(reading, fit);
    doubt_start_of_jump(reading, trial);
    if (track->motion.is_moved_by_engine)
        doubt_position_rounding(reading, walker, launch);
    if (fit->settings.value[SET_UNITS].number != UNITS_FRAME)
        doubt_time_scale(reading, walker);
    if (track->rise / settings_amount(&fit->settings, SET_RATE) > LONG_RISE_SECONDS)
        DOUBT_AT(reading, walker, launch, main_numbers,
                 "this rises for %d frames, which is long for a jump", track->rise);
    if (reading->figures.of[METRIC_MIN_HEIGHT] > (1 + HIGH_TAP_MARGIN) * track->height)
        DOUBT_AT(reading, walker, launch, 0,
                 "a tap goes higher than a held jump, which few games mean");
    if (!track->landing && trial->result != TRIAL_OUTLINE)
        DOUBT_AT(reading, walker, launch, 0,
                 "the player does not come down again from this launch");
    if (trial->platform->find_placements && trial->placements.count == 0 && trial->has_scenes)
        DOUBT_AT(
            reading, walker, launch, main_numbers,
            "no scene that could be read has this script, so a scene may give it other values");
}

void doubts_record_triggered(Reading *reading, const Fit *fit, const Probes *probes) {
    doubt_guesses(reading, fit, probes);
    doubt_fixed_point_tie(reading, fit);
    doubt_unmodelled(reading, fit->walker);
}

static bool has_number_in(const Reading *reading, int file) {
    for (int i = 0; i < reading->numbers.count; i++)
        if (reading->numbers.items[i].site.file == file)
            return true;
    return false;
}

static bool defines_number_of(const Reading *reading, Codebase *codebase, int script) {
    for (int i = 0; i < reading->numbers.count; i++) {
        const Site *site = &reading->numbers.items[i].site;
        if (site->kind != SITE_NAMED || !words_have(site->name, WORD_JUMP | WORD_GRAVITY))
            continue;
        const FileSet files = codebase_mentions(codebase, site->name, NAME_DEFINED, NO_FILE);
        for (int k = 0; k < files.count; k++)
            if (files.file[k] == script)
                return true;
    }
    return false;
}

void doubts_record_unused_entry(Reading *reading, const Walker *walker) {
    const int entry = walker->codebase->entry;
    if (entry == NO_FILE)
        return;
    const CodeFile *file = &walker->codebase->files.items[entry];
    if (path_has_extension(file->path, "tres asset"))
        reading->is_entry_unused =
            !has_number_in(reading, entry) && !strstr(file->path, "ProjectSettings");
    else if (path_has_extension(file->path, "tscn unity prefab"))
        reading->is_entry_unused = !walker->has_loaded[entry];
    else if (!walker->has_loaded[entry])
        reading->is_entry_unused = defines_number_of(reading, walker->codebase, entry);
    if (reading->is_entry_unused)
        doubts_add(&reading->doubts, (Doubt){.kind = DOUBT_OF_OTHER_JUMP},
                   "%s:1: the player's jump does not use this file, so the jump shown is not from "
                   "it. Name the game's folder instead.",
                   file->path);
}
