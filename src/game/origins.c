#include "game/origins.h"

#include "game/statements.h"
#include "settings/format.h"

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

double reading_sensitivity(const Reading *reading, SettingId id, int number) {
    const double nudge = 1e-3;
    double *values = memory_resize(NULL, (size_t)reading->numbers.count, sizeof *values);
    for (int i = 0; i < reading->numbers.count; i++)
        values[i] = reading->numbers.items[i].site.value;
    double before = formula_value(&reading->formula[id], values, 1);
    values[number] *= 1 + nudge;
    double share = (formula_value(&reading->formula[id], values, 1) / before - 1) / nudge;
    free(values);
    return fabs(share) > 1e-5 ? share : 0;
}

// A number in a formula, such as the 2 of 2*h/t, is changed only when no named one will do.
int reading_number_cost(const Reading *reading, int number) {
    const Number *at = &reading->numbers.items[number];
    int settings = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings += reading_sensitivity(reading, id, number) != 0;
    bool is_inline = at->site.kind == SITE_INLINE;
    bool is_formula = is_inline && at->site.name &&
                      (at->site.value == 1 || at->site.value == 2 || at->site.value == 0.5);
    return 100 * (at->site.kind >= SITE_WORLD ? (int)at->site.kind : 0) +
           (is_formula  ? 50
            : is_inline ? 6
                        : 0) +
           (at->other_use.path ? 10 : 0) +
           (words_have(at->site.name, WORD_JUMP | WORD_GRAVITY) ? 0 : 2) +
           (symbol_is(at->site.name, "mass") ? 20 : 0) + settings;
}

// A mention of the name, in a statement that has nothing to do with the jump.
static Quote find_other_use(Walker *walker, const Site *site) {
    Codebase *codebase = walker->codebase;
    FileSet files = codebase_mentions(codebase, site->name, NAME_USED, walker->route->launch->file);
    const unsigned about_jump = WORD_JUMP | WORD_GRAVITY | WORD_VERTICAL;
    bool is_own = words_have(site->name, WORD_JUMP);
    for (int i = -1; site->name && site->kind == SITE_NAMED && i < files.count; i++) {
        if (i >= 0 && files.file[i] == walker->route->launch->file)
            continue;
        const Node *root =
            codebase_tree(codebase, i < 0 ? walker->route->launch->file : files.file[i]);
        for (const Node *node = root; node; node = node_walk(node, root)) {
            const Node *statement = node;
            if (node->name != site->name ||
                (node->kind != NODE_NAME && node->kind != NODE_MEMBER) ||
                (node_is(node->parent, NODE_ASSIGN) && node->parent->first == node))
                continue;
            while (statement->parent && statement->parent->kind != NODE_BLOCK &&
                   statement->parent->kind != NODE_IF)
                statement = statement->parent;
            unsigned others = 0;
            for (const Node *part = statement; part; part = node_walk(part, statement))
                others |= part->name == site->name ? 0 : words_of(part->name);
            bool is_jumps = map_get(&walker->followed, statement, 0) ||
                            (i < 0 && (is_own || (others & about_jump) ||
                                       node_mentions(statement, walker->route->speed)));
            if ((!is_jumps || (others & (WORD_HORIZONTAL | WORD_VERTICAL)) == WORD_HORIZONTAL) &&
                !map_get(&walker->followed, statement, 0) && !(statement->marks & MARKS_OF_ROUTE))
                return quote_node(codebase, node);
        }
    }
    return (Quote){.path = NULL};
}

// Numbers the formula's sites by the reading's own list.
static void adopt_sites(Reading *reading, Walker *walker, Formula *formula) {
    for (Term *term = formula->items; term < formula->items + formula->count; term++) {
        if (term->kind != TERM_SITE)
            continue;
        const Site site = walker->terms.sites.items[term->left];
        for (term->left = 0; term->left < reading->numbers.count; term->left++) {
            const Site *known = &reading->numbers.items[term->left].site;
            if (known->file == site.file && known->start == site.start &&
                (site.file != NO_FILE || known->name == site.name))
                break;
        }
        if (term->left == reading->numbers.count) {
            Number number = {
                site,
                site.file == NO_FILE
                    ? NULL
                    : memory_copy_string(walker->codebase->files.items[site.file].path),
                find_other_use(walker, &site)};
            LIST_ADD(reading->numbers, number);
        }
    }
}

// The number that a write would change, or else the project's or the engine's that it rests on.
static void find_origin(Reading *reading, const Codebase *codebase, SettingId id,
                        const Node *node) {
    Origin *origin = &reading->origin[id];
    int best = -1, best_cost = INT32_MAX;
    for (int i = 0; i < reading->numbers.count && reading->formula[id].count > 0; i++) {
        int cost =
            reading_sensitivity(reading, id, i) != 0 ? reading_number_cost(reading, i) : INT32_MAX;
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

void origins_record(Reading *reading, const Fit *fit) {
    reading->settings = fit->settings;
    reading->read = fit->read;
    reading->is_adjusted = fit->misfit != NULL;
    reading->is_y_down = fit->track->motion.up < 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!fit->term[id])
            continue;
        reading->formula[id] = formula_of(&fit->walker->terms, fit->term[id]);
        adopt_sites(reading, fit->walker, &reading->formula[id]);
    }
    // A rounding that does nothing to whole numbers would act as soon as one had a fraction.
    for (int i = 0; i < reading->numbers.count && fit->track->motion.is_on_grid && !fit->misfit;
         i++) {
        Site *site = &reading->numbers.items[i].site;
        site->is_whole |= site->value == round(site->value);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        // An engine's body is moved by no statement of the game's.
        bool is_engines = fit->track->motion.body && !fit->term[id] &&
                          (id == SET_ORDER || id == SET_UNITS || id == SET_DRAG);
        if (fit->read & setting_bit(id))
            find_origin(reading, fit->walker->codebase, id, is_engines ? NULL : fit->node[id]);
        if (is_engines)
            reading->origin[id].from = FROM_ENGINE;
    }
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
    origins_record(reading, &fit);
}

static void doubt_guess(Reading *reading, const Walker *walker, int guess, SettingSet settled_by) {
    if (guess == 0)
        return;
    const Guess *made = &walker->guesses.items[guess - 1];
    const char *blank = strstr(made->reason, "%s");
    reading_doubt(reading, settled_by, "%s:%d: %.*s%s%s",
                  walker->codebase->files.items[made->node->file].path, made->node->line,
                  (int)(blank - made->reason), made->reason, made->name, blank + 2);
}

static void doubt_misfit(Reading *reading, const Fit *fit) {
    const Node *node = fit->misfit;
    bool rounds = node == fit->track->motion.rounding;
    Phrase stated = isnan(fit->stated_gravity) ? phrase("%s", "")
                                               : phrase(" from %s", show(fit->stated_gravity).text);
    reading_doubt(
        reading, 0, "%s:%d %s; %s is adjusted%s so that the arc reaches the code's height of %s",
        fit->walker->codebase->files.items[node->file].path, node->line,
        rounds ? "rounds the motion, which no setting does"
               : "changes the motion in a way that no setting gives",
        fit->stated_gravity == fit->settings.value[SET_GRAVITY].number ? "force" : "gravity",
        fit->stated_gravity == fit->settings.value[SET_GRAVITY].number ? "" : stated.text,
        show(fit->track->height).text);
}

// Whether the launch's function is the game's to call, and not an engine's.
static bool has_callers(const Trial *trial) {
    Node *root = trial->route.launch_root;
    Symbol name = root->kind == NODE_FUNCTION ? function_name(root) : NULL;
    return !trial->route.is_short &&
           codebase_mentions(trial->walker.codebase, name, NAME_USED, root->file).count > 0 &&
           !words_have(name, WORD_JUMP | WORD_INPUT);
}

// An update function beside the launch that changes the speed, and that the walk never came to.
static void doubt_unreached(Reading *reading, const Trial *trial) {
    const Walker *walker = &trial->walker;
    const Node *root = codebase_tree(walker->codebase, trial->route.launch->file);
    for (const Node *node = root; node; node = node_walk(node, root)) {
        const Node *function = statement_subject(node) == trial->route.speed
                                   ? node_enclosing(node, NODE_FUNCTION)
                                   : NULL;
        unsigned words = function ? words_of(function_name(function)) |
                                        words_of(function_owner(walker->codebase, function))
                                  : 0;
        if (!function || map_get(&walker->followed, function, 0) || !statement_accumulates(node) ||

            ((words | words_of_guards(node)) & (WORD_SPECIAL | WORD_ENEMY | WORD_RELEASE)) ||
            !(words & (WORD_UPDATE | WORD_GRAVITY)) || !((words_in(node) | words) & WORD_GRAVITY) ||
            trial->result == TRIAL_NATURAL)
            continue;
        reading_doubt(reading, 0,
                      "%s:%d changes the speed, and the way to it could not be followed",
                      walker->codebase->files.items[node->file].path, node->line);
        return;
    }
}

// Whether a launch's conditions allow it for a while after the ground is left.
static bool mentions_grace(const Node *launch) {
    unsigned guards = words_of_guards(launch);
    return (guards & WORD_GROUND) && (guards & WORD_QUANTITY) && !(guards & WORD_AIR);
}

// An engine's position is not followed, so a statement that rounds it is looked for.
static void doubt_snapping(Reading *reading, const Walker *walker, const Node *launch) {
    const Node *root = codebase_tree(walker->codebase, launch->file);
    for (const Node *node = root; node; node = node_walk(node, root)) {
        if (!statement_sets_height(node) || !statement_accumulates(node) ||
            !map_get(&walker->followed, node_enclosing(node, NODE_FUNCTION), 0) ||
            (words_of_guards(node) & (WORD_SPECIAL | WORD_ON_GROUND)) ||
            (words_in(node->first) & (WORD_ENEMY | WORD_DRAWING)))
            continue;
        if (symbol_among(symbol_folded(node_last_name(node->first->next)),
                         "round floor ceil snapped"))
            reading_doubt(reading, 0, "%s:%d rounds the position, which the height leaves out",
                          walker->codebase->files.items[node->file].path, node->line);
    }
}

// Slow motion changes the step. One that is set as the game starts lasts.
static void doubt_time_scale(Reading *reading, const Walker *walker) {
    Symbol name = symbol_from(walker_speaks(walker, SYNTAX_GDSCRIPT) ? "time_scale" : "TimeScale");
    FileSet files =
        codebase_mentions(walker->codebase, name, NAME_ASSIGNED, walker->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        const Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (const Node *node = root; node; node = node_walk(node, root)) {
            const Node *function = node_enclosing(node, NODE_FUNCTION);
            if (statement_subject(node) == name && node->kind == NODE_ASSIGN && function &&
                words_have(function_name(function), WORD_SET_UP) &&
                node->first->next->number != 1 && !statement_sets_zero(node))
                reading_doubt(reading, 0,
                              "%s:%d changes the time scale, and so the length of a step",
                              walker->codebase->files.items[node->file].path, node->line);
        }
    }
}

void origins_record_doubts(Reading *reading, const Fit *fit, const Trial *trial) {
    const Walker *walker = fit->walker;
    const Route *route = &trial->route;
    const Track *track = fit->track;
    const Node *launch = track->motion.launch;
    const char *path = walker->codebase->files.items[launch->file].path;
    int force_guess = term_at(&walker->terms, fit->term[SET_FORCE])->guess;
    int gravity_guess = term_at(&walker->terms, fit->term[SET_GRAVITY])->guess;
    doubt_guess(reading, walker, force_guess, setting_bit(SET_FORCE));
    doubt_guess(reading, walker, gravity_guess,
                gravity_guess == force_guess ? setting_bit(SET_FORCE) : setting_bit(SET_GRAVITY));
    doubt_guess(reading, walker, track->steps.items[track->rise - 1].guess, 0);
    if (gravity_guess && gravity_guess != force_guess &&
        reading->origin[SET_GRAVITY].from == FROM_ENGINE)
        reading->origin[SET_GRAVITY].from = FROM_ASSUMED;
    if (fit->misfit)
        doubt_misfit(reading, fit);
    if (trial->result == TRIAL_OUTLINE)
        reading_doubt(reading, 0,
                      "%s:%d: the frame around this launch could not be followed, so only it, "
                      "gravity and the move were read",
                      path, launch->line);
    else if (trial->scenario.is_alone ||
             (trial->scenario.calls_launch ? has_callers(trial) : track->motion.is_overruled))
        reading_doubt(reading, 0,
                      "%s:%d: the way from the button to this launch could not be followed", path,
                      launch->line);
    else
        doubt_unreached(reading, trial);
    if (settings_model(&fit->settings) == MODEL_SUSTAIN && mentions_grace(launch))
        reading_doubt(reading, setting_bit(SET_HOLD_TIME),
                      "%s:%d: this launch repeats for as long as the player counts as on the "
                      "ground, which depends on the level",
                      path, launch->line);
    if (statement_accumulates(launch) && track->motion.sinks && !track->motion.has_landing &&
        !track->motion.is_moved_by_engine)
        reading_doubt(reading, 0,
                      "%s:%d adds to the speed, and what that is on the ground could not be told",
                      path, launch->line);
    if (track->motion.is_moved_by_engine)
        doubt_snapping(reading, walker, launch);
    if (fit->settings.value[SET_UNITS].number != UNITS_FRAME)
        doubt_time_scale(reading, walker);
    double seconds = track->rise / settings_amount(&fit->settings, SET_RATE);
    if (track->rise < RISE_STEPS_MIN || seconds > 2.5)
        reading_doubt(reading, setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY),
                      "%s:%d: this rises for %s, which is not like a jump", path, launch->line,
                      phrase_count(track->rise, "frame").text);
    bool is_stitched = route->is_short && route->gravity_root && route->move_root &&
                       route->gravity_root != route->move_root;
    if (is_stitched && !track->motion.body)
        reading_doubt(reading, setting_bit(SET_ORDER),
                      "%s:%d: could not tell whether gravity comes before this move or after it",
                      walker->codebase->files.items[route->move->file].path, route->move->line);
    if (trial->platform->find_placements && trial->placements.count == 0 && trial->has_scenes)
        reading_doubt(reading, setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY),
                      "%s:%d: no scene that could be read has this script, so a scene may give it "
                      "other values",
                      path, launch->line);
}

void origins_record_passed_over(Reading *reading, const Trial *trial) {
    enum { LISTED_MAX = 12 };
    const Walker *walker = &trial->walker;
    const Node *root = codebase_tree(walker->codebase, trial->track.motion.launch->file);
    for (const Node *node = root; node && reading->passed_over.count < LISTED_MAX;
         node = node_walk(node, root)) {
        const Node *function = node_enclosing(node, NODE_FUNCTION);
        if (statement_subject(node) == trial->route.speed && node != trial->track.motion.launch &&
            node != trial->route.launch && !map_get(&walker->followed, node, 0) &&
            (node_enclosing(node, NODE_IF) ||
             (function && !words_have(function_name(function), WORD_SET_UP))))
            LIST_ADD(reading->passed_over, quote_node(walker->codebase, node));
    }
}
