#include "game/doubts.h"

#include "design/tie.h"
#include "game/statements.h"
#include "io/path.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// An engine reports a body's contact with the ground a step or two late, so a launch can repeat
// for this many steps without being meant to.
enum { MAX_CONTACT_LAG_STEPS = 3 };

// A longer rise more likely means a misread force or gravity than a real jump.
static const double MAX_RISE_SECONDS = 2.5;

static void add_doubt(Doubts *doubts, Doubt doubt, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void add_doubt(Doubts *doubts, Doubt doubt, const char *format, va_list arguments) {
    Text text = {0};
    text_vprintf(&text, format, arguments);
    for (int i = 0; i < doubts->count; i++) {
        Doubt *listed = &doubts->items[i];
        if (strcmp(listed->text, text.bytes) != 0)
            continue;
        if (listed->settled_by)
            listed->settled_by |= doubt.settled_by;
        text_free(&text);
        return;
    }
    doubt.text = text.bytes;
    LIST_ADD(*doubts, doubt);
}

void doubts_add(Doubts *doubts, Doubt doubt, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_doubt(doubts, doubt, format, arguments);
    va_end(arguments);
}

void reading_doubt(Reading *reading, SettingSet settled_by, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_doubt(&reading->doubts, (Doubt){.settled_by = settled_by}, format, arguments);
    va_end(arguments);
}

bool doubts_have(const Doubts *doubts, const char *text) {
    for (int i = 0; i < doubts->count; i++)
        if (strcmp(doubts->items[i].text, text) == 0)
            return true;
    return false;
}

void doubts_free(Doubts *doubts) {
    for (int i = 0; i < doubts->count; i++)
        free(doubts->items[i].text);
    free(doubts->items);
    *doubts = (Doubts){0};
}

static void doubt_guess(Reading *reading, const Walker *walker, int guess, SettingSet settled_by) {
    if (guess == 0)
        return;
    const Guess *made = &walker->guesses.items[guess - 1];
    const char *placeholder = strstr(made->reason, "%s");
    reading_doubt(reading, settled_by, "%s:%d: %.*s%s%s",
                  walker->codebase->files.items[made->node->file].path, made->node->line,
                  (int)(placeholder - made->reason), made->reason, made->name, placeholder + 2);
}

static void doubt_misfit(Reading *reading, const Fit *fit) {
    const Node *node = fit->misfit;
    bool rounds = node == fit->track->motion.rounding;
    Phrase stated = isnan(fit->stated_gravity)
                        ? phrase("%s", "")
                        : phrase(" from %s", format_number(fit->stated_gravity).text);
    doubts_add(&reading->doubts, (Doubt){.height = fit->track->height},
               "%s:%d %s; %s is adjusted%s so that the arc reaches the code's height of %s, "
               "but its timing may differ from the game's",
               fit->walker->codebase->files.items[node->file].path, node->line,
               rounds ? "rounds the motion in a way that jumptune cannot model"
                      : "changes the motion in a way that jumptune cannot model",
               fit->stated_gravity == fit->settings.value[SET_GRAVITY].number ? "force" : "gravity",
               fit->stated_gravity == fit->settings.value[SET_GRAVITY].number ? "" : stated.text,
               format_number(fit->track->height).text);
}

// Whether the game's own code calls the launch's function, rather than an engine or an input event.
static bool has_callers(const Trial *trial) {
    Node *root = trial->route.launch_root;
    Symbol name = root->kind == NODE_FUNCTION ? function_name(root) : NULL;
    return !trial->route.is_short &&
           codebase_mentions(trial->walker.codebase, name, NAME_USED, root->file).count > 0 &&
           !words_have(name, WORD_JUMP | WORD_INPUT);
}

// Adds a doubt if an update function in the launch's file applies gravity to the speed, but the
// walk never entered it.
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
        reading_doubt(reading, 0, "%s:%d changes the speed, but its caller could not be traced",
                      walker->codebase->files.items[node->file].path, node->line);
        return;
    }
}

// Whether the launch's conditions suggest coyote time, such as a timer since the ground was left.
static bool mentions_coyote_time(const Node *launch) {
    unsigned guards = words_of_guards(launch);
    return (guards & WORD_GROUND) && (guards & WORD_QUANTITY) && !(guards & WORD_AIR);
}

// Adds a doubt for a statement that rounds the position. The walk does not track a position that
// the engine moves, so it would miss this.
static void doubt_position_rounding(Reading *reading, const Walker *walker, const Node *launch) {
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

// Adds a doubt if the time scale is set at start-up, which changes the length of every step.
static void doubt_time_scale(Reading *reading, const Walker *walker) {
    Symbol name =
        symbol_from(walker_has_syntax(walker, SYNTAX_GDSCRIPT) ? "time_scale" : "TimeScale");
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

// The walk calculates PICO-8's 16.16 numbers in doubles, which may break a tie the other way.
static void doubt_fixed_point_tie(Reading *reading, const Fit *fit) {
    const Node *rounding = fit->track->motion.rounding;
    Study study;
    Error unused;
    if (rounding && walker_has_syntax(fit->walker, SYNTAX_CARTRIDGE) &&
        (fit->is_gravity_nudged ||
         (study_make(&fit->settings, &study, &unused) && tie_changes_height(&study))))
        reading_doubt(reading, 0,
                      "%s:%d rounds a move that is whole on paper, which PICO-8's fixed point may "
                      "round the other way",
                      fit->walker->codebase->files.items[rounding->file].path, rounding->line);
}

void doubts_record(Reading *reading, const Fit *fit, const Trial *trial) {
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
    doubt_fixed_point_tie(reading, fit);
    if (trial->result == TRIAL_OUTLINE)
        reading_doubt(reading, 0,
                      "%s:%d: the frame around this launch could not be followed, so only it, "
                      "gravity and the move were read",
                      path, launch->line);
    else if (trial->scenario.runs_launch_only || track->motion.is_overruled ||
             (trial->scenario.calls_launch && has_callers(trial)))
        reading_doubt(reading, 0, "%s:%d: the jump button could not be traced to this line", path,
                      launch->line);
    else
        doubt_unreached(reading, trial);
    bool repeats_briefly = track->motion.body &&
                           settings_amount(&fit->settings, SET_HOLD_TIME) <= MAX_CONTACT_LAG_STEPS;
    if (settings_model(&fit->settings)->window == WINDOW_SUSTAINS &&
        (mentions_coyote_time(launch) || repeats_briefly))
        reading_doubt(reading, setting_bit(SET_HOLD_TIME),
                      "%s:%d: this launch repeats for as long as the player counts as on the "
                      "ground, which depends on the level",
                      path, launch->line);
    else if (settings_model(&fit->settings)->window == WINDOW_SUSTAINS &&
             track->motion.launches_when_drawn && !track->motion.moves_when_drawn &&
             walker->fixed_rate)
        reading_doubt(
            reading, setting_bit(SET_HOLD_TIME),
            "%s:%d repeats once a drawn frame, so how many physics steps it lasts can vary", path,
            launch->line);
    if (statement_accumulates(launch) && track->motion.has_gravity_at_rest &&
        !track->motion.has_landing && !track->motion.is_moved_by_engine)
        reading_doubt(reading, 0, "%s:%d adds to the speed, but the speed on the ground is unknown",
                      path, launch->line);
    if (track->motion.is_moved_by_engine)
        doubt_position_rounding(reading, walker, launch);
    if (fit->settings.value[SET_UNITS].number != UNITS_FRAME)
        doubt_time_scale(reading, walker);
    double seconds = track->rise / settings_amount(&fit->settings, SET_RATE);
    if (track->rise < MIN_RISE_STEPS || seconds > MAX_RISE_SECONDS)
        reading_doubt(reading, setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY),
                      "%s:%d: this rises for %s, which is not like a jump", path, launch->line,
                      phrase_count(track->rise, "frame").text);
    bool has_separate_roots = route->is_short && route->gravity_root && route->move_root &&
                              route->gravity_root != route->move_root;
    if (has_separate_roots && !track->motion.body)
        reading_doubt(reading, setting_bit(SET_ORDER),
                      "%s:%d: could not tell whether gravity comes before this move or after it",
                      walker->codebase->files.items[route->move->file].path, route->move->line);
    if (trial->platform->find_placements && trial->placements.count == 0 && trial->has_scenes)
        reading_doubt(reading, setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY),
                      "%s:%d: no scene that could be read has this script, so a scene may give it "
                      "other values",
                      path, launch->line);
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
        doubts_add(
            &reading->doubts, (Doubt){.kind = DOUBT_OF_OTHER_JUMP},
            "%s:1: the player's jump does not use this file, so the jump shown is not from it",
            file->path);
}
