#include "game/origins.h"

#include "game/statements.h"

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
    const Jump jump = settings_jump(&fit->settings);
    bool is_clear_of_rounding =
        fit->track->motion.is_on_grid && !fit->misfit && !jump_rounds(&jump);
    if (fit->breaks_tie)
        notes_add(&reading->notes, "a move is whole on paper but not in the game's floats; "
                                   "gravity's ninth digit is changed to round as they do");
    // A rounding that does nothing to whole numbers would act as soon as one had a fraction.
    for (int i = 0; i < reading->numbers.count && is_clear_of_rounding; i++) {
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

void origins_record_passed_over(Reading *reading, const Trial *trial) {
    enum { MAX_LISTED = 12 };
    const Walker *walker = &trial->walker;
    const Node *root = codebase_tree(walker->codebase, trial->track.motion.launch->file);
    for (const Node *node = root; node && reading->passed_over.count < MAX_LISTED;
         node = node_walk(node, root)) {
        const Node *function = node_enclosing(node, NODE_FUNCTION);
        if (statement_subject(node) == trial->route.speed && node != trial->track.motion.launch &&
            node != trial->route.launch && !map_get(&walker->followed, node, 0) &&
            (node_enclosing(node, NODE_IF) ||
             (function && !words_have(function_name(function), WORD_SET_UP))))
            LIST_ADD(reading->passed_over, quote_node(walker->codebase, node));
    }
}
