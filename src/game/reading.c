// Putting a reading together from the launch that is chosen.
#include "game/fit/reading.h"

#include "base/progress.h"
#include "game/choice.h"
#include "game/fit/doubts.h"
#include "game/fit/origins.h"
#include "game/fit/uses.h"
#include "game/jumps.h"
#include "game/scenes.h"
#include "game/unread.h"
#include "game/write/copies.h"
#include "io/path.h"
#include "settings/format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

// Low and high frame rates in Hz, to see whether the height depends on the rate.
enum { SLOW_RATE = 30, FAST_RATE = 144, MAX_SLOW_RATE_STEPS = 50000 };

// A larger relative change of height at SLOW_RATE is a doubt, if the game may limit its rate.
static const double MAX_RATE_EFFECT = 0.2;

static void note_other_rates(Reading *reading, Codebase *codebase, Trial *trial, double height) {
    static const char PER_FRAME[] = "its physics runs once per drawn frame, assumed to be 60 Hz";
    const long steps = trial_steps(trial);
    trial_repeat(trial, SLOW_RATE);
    const double slow = reading->slow_height = trial->track.height;
    if (fit_agree(slow, height)) {
        notes_add(&reading->notes, "%s; the height is the same at 30 Hz", PER_FRAME);
        return;
    }
    // The fast rate has five times the frames of the slow one.
    const bool tries_fast = trial_steps(trial) - steps < MAX_SLOW_RATE_STEPS;
    if (tries_fast)
        trial_repeat(trial, FAST_RATE);
    const double fast = tries_fast ? trial->track.height : 0;
    FileSet sleep_users = codebase_mentions(codebase, symbol_from("sleep"), NAME_USED, NO_FILE);
    if (slow > 0 && fabs(slow / height - 1) > MAX_RATE_EFFECT && sleep_users.count > 0)
        doubts_add_at(&reading->doubts, (Doubt){.settled_by = setting_bit(SET_RATE)}, codebase,
                      trial->route.launch,
                      "the height depends on the frame rate, which %s may limit",
                      path_name(codebase->files.items[sleep_users.file[0]].path));
    if (slow > 0 && fast > 0)
        notes_add(&reading->notes, "%s; the height is %s at 30 Hz and %s at 144", PER_FRAME,
                  format_digits(slow, 5).text, format_digits(fast, 5).text);
    else if (slow > 0)
        notes_add(&reading->notes, "%s; the height is %s at 30 Hz", PER_FRAME,
                  format_digits(slow, 5).text);
    else
        notes_add(&reading->notes, "%s", PER_FRAME);
}

// A component such as y, or an index, names too many things to be given a value.
static bool can_be_assumed(Symbol name) {
    return name && strlen(name) >= 2 && !isdigit((unsigned char)*name) && !strchr(name, ' ');
}

// Keeps the force where that was found, so that the user has only the rest to give.
static bool fail_without_apex(Reading *reading, const Codebase *codebase, Trial *trial,
                              Error *error) {
    const Motion *motion = &trial->track.motion;
    const bool has_moved = motion->lift_off_frame >= 0;
    // With no move, nothing shows that a write other than the ranked one is the launch.
    const bool has_force = motion->launch && (has_moved || motion->launch == trial->route.launch);
    const Node *launch = has_force ? motion->launch : trial->route.launch;
    const char *path = codebase->files.items[launch->file].path;
    Symbol unknown = has_force ? motion->unknown_in_flight : motion->unknown_force;
    const char *missing = "its speed";
    if (has_force) {
        origins_record_launch(reading, &trial->walker, motion);
        missing = has_moved ? "a gravity that ends the rise within 400 frames"
                            : "the statement that moves the player";
    }
    if (has_force && !has_moved)
        doubts_add_at(&reading->doubts, (Doubt){.settled_by = setting_bit(SET_FORCE)}, codebase,
                      launch, "this was taken for the launch, but was not seen to move the player");
    if (can_be_assumed(unknown))
        return FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                       "%s:%d looks like the launch, but no value of %s was found; give it with "
                       "--assume %s=NUMBER",
                       path, launch->line, unknown, unknown);
    return FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                   "%s:%d looks like the launch, but %s was not found", path, launch->line,
                   missing);
}

// The uses come last, since they need to know every scene that the player is in.
static void find_copies_and_uses(Reading *reading, Codebase *codebase, Trial *trial) {
    bool *is_players = memory_zeroed((size_t)codebase->files.count, sizeof *is_players);
    scenes_find_copies(reading, codebase, trial, is_players);
    trial_run(trial, codebase, trial_first_placement(trial), 0);
    if (trial->result >= TRIAL_OUTLINE) {
        const Fit fit = fit_with_probes(trial);
        JumpCode code = jump_code_find(&trial->walker);
        copies_find_in_jump(reading, &fit);
        copies_find_in_code(reading, &code);
        for (int file = 0; file < codebase->files.count; file++)
            is_players[file] |= trial->walker.has_loaded[file];
        for (int i = 0; i < reading->numbers.count; i++)
            number_find_uses(&code, &reading->numbers.items[i], is_players);
        jump_code_free(&code);
    }
    free(is_players);
}

static bool remove_doubts_named(Doubts *doubts, Symbol name) {
    const int before = doubts->count;
    for (int i = before; i-- > 0;)
        if (doubts->items[i].name == name)
            doubts_remove(doubts, i);
    return doubts->count < before;
}

// `used` has the names of those that changed what the code does.
// `used` is NULL if no jump was followed.
static void apply_assumptions(Reading *reading, const Assumptions *given, const Map *used) {
    for (int i = 0; given && i < given->count; i++) {
        Symbol name = given->items[i].name;
        const bool settles_doubt = remove_doubts_named(&reading->doubts, name);
        if (!settles_doubt && used && !map_get(used, name, 0))
            notes_add(&reading->notes, "%s is assumed, but the jump does not use it", name);
    }
}

// Skipping idle code saves most of the time, but some of it may act only later in a jump.
static void follow_needed_code(Trial *trial) {
    JumpCode code = jump_code_find(&trial->walker);
    const bool has_skipped_too_much = limits_restore_needed(&code);
    jump_code_free(&code);
    if (has_skipped_too_much && trial->result >= TRIAL_FORCED)
        trial_repeat(trial, 0);
    if (has_skipped_too_much && trial->result < TRIAL_FORCED)
        trial_run(trial, trial->walker.codebase, trial->placement, 0);
}

static void record_jump(Reading *reading, Codebase *codebase, Trial *trial, Map *used) {
    Probes probes = probes_follow(trial);
    const Fit fit = fit_trial(trial, &probes);
    JumpCode code = jump_code_find(&trial->walker);
    reading->figures = probes_figures(trial, &probes);
    reading->is_by_button = trial->result == TRIAL_NATURAL;
    origins_record(reading, &fit, &code);
    origins_record_departure(reading, &fit, &probes);
    origins_record_skipped(reading, trial);
    doubts_record(reading, &fit, trial, &probes);
    doubts_record_limits(reading, &code);
    doubts_record_unused_entry(reading, &trial->walker);
    probes_free(&probes);
    *used = trial->walker.game->record->used;
    trial->walker.game->record->used = (Map){0};

    const bool has_variable_rate =
        trial->track.motion.moves_when_drawn && !(fit.read & setting_bit(SET_RATE));
    const TrialResult result = trial->result;
    if (result != TRIAL_OUTLINE)
        doubts_record_choices(reading, trial, &code);
    jump_code_free(&code);
    scenes_doubt_others(reading, trial, result);
    trial->placement = trial_first_placement(trial);
    if (has_variable_rate)
        note_other_rates(reading, codebase, trial, reading->figures.of[METRIC_HEIGHT]);
}

static bool check_is_jump(Reading *reading, const Codebase *codebase, Trial *trial, Error *error) {
    const Node *launch = trial->track.motion.launch;
    if (trial->result < TRIAL_OUTLINE)
        return fail_without_apex(reading, codebase, trial, error);
    if (trial->track.rise >= MIN_RISE_STEPS)
        return true;
    return FAIL_AS(
        ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
        "%s:%d looks like the launch, but it rises for only %s, which is not like a jump",
        codebase->files.items[launch->file].path, launch->line,
        phrase_count(trial->track.rise, "frame").text);
}

static bool read_launch(Reading *reading, Codebase *codebase, const Verdict *best,
                        ReadingOptions options, Map *used, Error *error) {
    Trial *trial = best->trial;
    trial_resume(trial);
    follow_needed_code(trial);
    const bool has_jump = check_is_jump(reading, codebase, trial, error);
    if (has_jump && options.visit)
        options.visit(options.context, trial);
    if (has_jump)
        record_jump(reading, codebase, trial, used);
    if (codebase->limit.reason)
        doubts_add(&reading->doubts, (Doubt){.kind = DOUBT_OF_OTHER_JUMP}, "%s:1 %s",
                   codebase->files.items[codebase->limit.file].path, codebase->limit.reason);
    if (has_jump && options.is_for_write)
        find_copies_and_uses(reading, codebase, trial);
    return has_jump;
}

// What is in doubt of the ground jump's height is in doubt of every other's.
static void inherit_doubts(Reading *subject, const Reading *ground) {
    for (int i = 0; i < ground->doubts.count; i++) {
        Doubt doubt = ground->doubts.items[i];
        doubt.other = (Figures){{0}};
        if (!(doubt.spared & metric_bit(METRIC_HEIGHT)))
            doubts_add(&subject->doubts, doubt, "%s", doubt.text);
    }
}

static bool choose_subject(Reading *reading, ReadingOptions options, Error *error) {
    JumpList *list = options.list;
    int index = 0;
    bool ok = !options.subject || jump_list_find(list, options.subject, &index, error);
    if (ok && !jump_has_height(&list->jumps.items[index]))
        ok = FAIL(error, STATUS_NO_ANSWER, "%s has no one height, since %s",
                  list->jumps.items[index].name, list->jumps.items[index].remark);
    *reading = jump_list_take_subject(list, ok ? index : 0);
    reading->subject = ok && index > 0 ? list->jumps.items[index].name : NULL;
    if (ok && index > 0)
        inherit_doubts(reading, &list->jumps.items[0].reading);
    return ok;
}

// An assumption may be for any of them.
static void list_jumps(const Reading *reading, Trial *trial, ReadingOptions options, Map *used) {
    const Assumptions *given = options.assumptions;
    jump_list_fill(trial, reading, options);
    for (int i = 0; given && i < given->count; i++) {
        Symbol name = given->items[i].name;
        bool is_used = map_get(&trial->walker.game->record->used, name, 0);
        for (int k = 1; k < options.list->jumps.count; k++)
            is_used |= remove_doubts_named(&options.list->jumps.items[k].reading.doubts, name);
        if (is_used)
            map_set(used, name, 0, 1);
    }
}

static const char *name_of_game(const char *path) {
    return strcmp(path, ".") == 0 ? "this folder" : path;
}

static bool read_codebase(const char *path, Codebase *codebase, ReadingOptions options,
                          Reading *reading, Error *error) {
    Launches launches = {.codebase = codebase};
    codebase_index(codebase, launches_collect, &launches);
    launches_rank(&launches);
    Verdicts verdicts = choice_judge(codebase, &launches, options.assumptions);
    Map used = {0};
    const Verdict *best = choice_best(&verdicts);
    // A game may use such an engine only to draw, and have a jump of its own.
    const char *unread = best && best->result == TRIAL_NATURAL ? NULL : unread_kind_of(codebase);
    bool ok;
    if (unread)
        ok = FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                     "%s is %s, which jumptune does not read", name_of_game(path), unread);
    else if (best)
        ok = read_launch(reading, codebase, best, options, &used, error);
    else
        ok = FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER, "found no jump in %s",
                     name_of_game(path));
    if (ok)
        choice_doubt_rivals(reading, codebase, &launches, &verdicts, best);
    if (ok && options.list)
        list_jumps(reading, best->trial, options, &used);
    Reading *ground = ok && options.list ? &options.list->jumps.items[0].reading : reading;
    apply_assumptions(ground, options.assumptions, ok ? &used : NULL);
    if (ok && options.list)
        ok = choose_subject(reading, options, error);
    map_free(&used);
    verdicts_free(&verdicts);
    free(launches.list.items);
    return ok;
}

bool reading_make(const char *path, ReadingOptions options, Reading *reading, Error *error) {
    Codebase codebase;
    *reading = (Reading){.settings = settings_defaults()};
    JumpList unwanted = {0};
    if (options.subject && !options.list)
        options.list = &unwanted;
    progress_goes_on();
    const bool ok = codebase_open(path, options.drafts, &codebase, error) &&
                    read_codebase(path, &codebase, options, reading, error);
    reading->watch = codebase.watch;
    codebase.watch = (Watch){0};
    codebase_free(&codebase);
    jump_list_free(&unwanted);
    return ok;
}
