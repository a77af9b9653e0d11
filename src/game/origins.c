#include "game/origins.h"

#include "game/statements.h"

#include <math.h>
#include <stdlib.h>

// A smaller sensitivity is rounding error in the finite difference.
static const double MIN_SENSITIVITY = 1e-5;

// The cost of changing a number is the sum of these, plus 1 for each setting that it affects.
enum {
    COST_PER_KIND = 100,    // times the SiteKind, for a project setting or an engine default
    COST_COEFFICIENT = 50,  // 1, 2 or 0.5 in a formula, such as the 2 of 2*h/t
    COST_MASS = 20,         // mass affects every force on the body
    COST_OTHER_USE = 10,    // it is also used outside the jump
    COST_INLINE = 6,        // a literal in a statement, rather than a named constant
    COST_UNRELATED_NAME = 2 // its name says neither jump nor gravity
};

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
    const double nudge = 1e-3; // the relative step of the finite difference
    double *values = memory_resize(NULL, (size_t)reading->numbers.count, sizeof *values);
    for (int i = 0; i < reading->numbers.count; i++)
        values[i] = reading->numbers.items[i].site.value;
    double before = formula_value(&reading->formula[id], values);
    values[number] *= 1 + nudge;
    double share = (formula_value(&reading->formula[id], values) / before - 1) / nudge;
    free(values);
    return fabs(share) > MIN_SENSITIVITY ? share : 0;
}

// A number in a formula, such as the 2 of 2*h/t, is changed only when no named one will do.
int reading_number_cost(const Reading *reading, int number) {
    const Number *at = &reading->numbers.items[number];
    int settings = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings += reading_sensitivity(reading, id, number) != 0;
    bool is_inline = at->site.kind == SITE_INLINE;
    bool is_coefficient = is_inline && at->site.name &&
                          (at->site.value == 1 || at->site.value == 2 || at->site.value == 0.5);
    return COST_PER_KIND * (at->site.kind >= SITE_WORLD ? (int)at->site.kind : 0) +
           (is_coefficient ? COST_COEFFICIENT
            : is_inline    ? COST_INLINE
                           : 0) +
           (at->other_use.path ? COST_OTHER_USE : 0) +
           (words_have(at->site.name, WORD_JUMP | WORD_GRAVITY) ? 0 : COST_UNRELATED_NAME) +
           (symbol_is(at->site.name, "mass") ? COST_MASS : 0) + settings;
}

// Finds a use of the site's name in a statement unrelated to the jump. The path is NULL if there is
// none.
static Quote find_other_use(Walker *walker, const Site *site) {
    Codebase *codebase = walker->codebase;
    FileSet files = codebase_mentions(codebase, site->name, NAME_USED, walker->route->launch->file);
    const unsigned about_jump = WORD_JUMP | WORD_GRAVITY | WORD_VERTICAL;
    bool has_jump_name = words_have(site->name, WORD_JUMP);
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
            bool belongs_to_jump = map_get(&walker->followed, statement, 0) ||
                                   (i < 0 && (has_jump_name || (others & about_jump) ||
                                              node_mentions(statement, walker->route->speed)));
            if ((!belongs_to_jump ||
                 (others & (WORD_HORIZONTAL | WORD_VERTICAL)) == WORD_HORIZONTAL) &&
                !map_get(&walker->followed, statement, 0) && !(statement->marks & MARKS_OF_ROUTE))
                return quote_node(codebase, node);
        }
    }
    return (Quote){.path = NULL};
}

// Renumbers the formula's sites as indexes into reading->numbers, adding those that are new.
static void renumber_sites(Reading *reading, Walker *walker, Formula *formula) {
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

// Sets a setting's origin to the cheapest number that it depends on, or else to `node`.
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
        renumber_sites(reading, fit->walker, &reading->formula[id]);
    }
    const Jump jump = settings_jump(&fit->settings);
    bool has_idle_rounding = fit->track->motion.is_rounded && !fit->misfit && !jump_rounds(&jump);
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

void origins_record_skipped(Reading *reading, const Trial *trial) {
    enum { MAX_LISTED = 12 }; // keeps the report short
    const Walker *walker = &trial->walker;
    const Node *root = codebase_tree(walker->codebase, trial->track.motion.launch->file);
    for (const Node *node = root; node && reading->skipped.count < MAX_LISTED;
         node = node_walk(node, root)) {
        const Node *function = node_enclosing(node, NODE_FUNCTION);
        if (statement_subject(node) == trial->route.speed && node != trial->track.motion.launch &&
            node != trial->route.launch && !map_get(&walker->followed, node, 0) &&
            (node_enclosing(node, NODE_IF) ||
             (function && !words_have(function_name(function), WORD_SET_UP))))
            LIST_ADD(reading->skipped, quote_node(walker->codebase, node));
    }
}
