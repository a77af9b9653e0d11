// Putting a reading together from the launch that is chosen.
#include "game/reading.h"

#include "game/choice.h"
#include "game/doubts.h"
#include "game/origins.h"
#include "game/scenes.h"
#include "game/write/copies.h"
#include "game/write/uses.h"
#include "io/path.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// Low and high frame rates in Hz, to see whether the height depends on the rate.
enum { SLOW_RATE = 30, FAST_RATE = 144 };

// A larger relative change of height at SLOW_RATE is a doubt, if the game may limit its rate.
static const double MAX_RATE_EFFECT = 0.2;

static void note_other_rates(Reading *reading, Codebase *codebase, Trial *trial, double height) {
    trial_run(trial, codebase, trial_first_placement(trial), SLOW_RATE);
    const double slow = trial->track.height;
    trial_run(trial, codebase, trial_first_placement(trial), FAST_RATE);
    FileSet sleep_users = codebase_mentions(codebase, symbol_from("sleep"), NAME_USED, NO_FILE);
    if (slow > 0 && fabs(slow / height - 1) > MAX_RATE_EFFECT && sleep_users.count > 0)
        reading_doubt(reading, setting_bit(SET_RATE),
                      "%s:%d: the height depends on the frame rate, which %s may limit",
                      codebase->files.items[trial->route.launch->file].path,
                      trial->route.launch->line,
                      path_name(codebase->files.items[sleep_users.file[0]].path));
    if (!(slow > 0 && trial->track.height > 0))
        notes_add(&reading->notes, "its physics runs once per drawn frame, assumed to be 60 Hz");
    else if (!fit_agree(slow, height) || !fit_agree(trial->track.height, height))
        notes_add(&reading->notes,
                  "its physics runs once per drawn frame, assumed to be 60 Hz; the height is %s at "
                  "30 Hz and %s at 144",
                  format_digits(slow, 5).text, format_digits(trial->track.height, 5).text);
    else
        notes_add(&reading->notes, "its physics runs once per drawn frame, assumed to be 60 Hz; "
                                   "the height is the same at 30 and 144");
}

static bool fail_without_apex(Reading *reading, const Codebase *codebase, Trial *trial,
                              Error *error) {
    const Motion *motion = &trial->track.motion;
    const Node *launch = motion->launch ? motion->launch : trial->route.launch;
    const char *path = codebase->files.items[launch->file].path;
    if (!motion->launch)
        return FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                       "%s:%d looks like the launch, but no value of %s was found", path,
                       launch->line, motion->unknown_force);
    origins_record_launch(reading, &trial->walker, motion);
    return FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER,
                   "%s:%d looks like the launch, but %s was not found", path, launch->line,
                   motion->lift_off_frame < 0 ? "the statement that moves the player"
                                              : "a gravity that ends the rise within 400 frames");
}

// The uses come last, since they need to know every scene that the player is in.
static void find_copies_and_uses(Reading *reading, Codebase *codebase, Trial *trial) {
    bool *is_players = memory_zeroed((size_t)codebase->files.count, sizeof *is_players);
    scenes_find_copies(reading, codebase, trial, is_players);
    trial_run(trial, codebase, trial_first_placement(trial), 0);
    if (trial->result >= TRIAL_OUTLINE) {
        const Fit fit = fit_trial(trial);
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

static void record_jump(Reading *reading, Codebase *codebase, Trial *trial) {
    const Fit fit = fit_trial(trial);
    JumpCode code = jump_code_find(&trial->walker);
    origins_record(reading, &fit, &code);
    doubts_record(reading, &fit, trial);
    doubts_record_limits(reading, &code);
    doubts_record_unused_entry(reading, &trial->walker);
    origins_record_skipped(reading, trial);
    jump_code_free(&code);
    reading->is_by_button = trial->result == TRIAL_NATURAL;
    const bool has_variable_rate =
        trial->track.motion.moves_when_drawn && !(fit.read & setting_bit(SET_RATE));
    const double height = trial->track.height;
    scenes_doubt_others(reading, codebase, trial);
    if (has_variable_rate)
        note_other_rates(reading, codebase, trial, height);
}

static bool read_launch(Reading *reading, Codebase *codebase, const Verdict *best,
                        ReadingOptions options, Error *error) {
    Trial trial;
    trial_start(&trial, codebase, best->launch, best->is_short);
    trial_run_best(&trial, codebase);
    const bool has_jump = trial.result >= TRIAL_OUTLINE;
    if (has_jump)
        record_jump(reading, codebase, &trial);
    else
        fail_without_apex(reading, codebase, &trial, error);
    if (codebase->limit.reason)
        doubts_add(&reading->doubts, (Doubt){.kind = DOUBT_OF_OTHER_JUMP}, "%s:1 %s",
                   codebase->files.items[codebase->limit.file].path, codebase->limit.reason);
    if (has_jump && options.is_for_write)
        find_copies_and_uses(reading, codebase, &trial);
    trial_free(&trial);
    return has_jump;
}

static bool read_codebase(const char *path, Codebase *codebase, ReadingOptions options,
                          Reading *reading, Error *error) {
    Launches launches = {.codebase = codebase};
    codebase_index(codebase, launches_collect, &launches);
    launches_rank(&launches);
    Verdicts verdicts = choice_judge(codebase, &launches);
    const Verdict *best = choice_best(&verdicts);
    bool ok;
    if (best)
        ok = read_launch(reading, codebase, best, options, error);
    else
        ok = FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER, "found no jump in %s", path);
    if (ok)
        choice_doubt_rivals(reading, codebase, &launches, &verdicts, best);
    free(verdicts.items);
    free(launches.list.items);
    return ok;
}

bool reading_make(const char *path, ReadingOptions options, Reading *reading, Error *error) {
    Codebase codebase;
    *reading = (Reading){.settings = settings_defaults()};
    const bool ok = codebase_open(path, options.drafts, &codebase, error) &&
                    read_codebase(path, &codebase, options, reading, error);
    reading->watch = codebase.watch;
    codebase.watch = (Watch){0};
    codebase_free(&codebase);
    return ok;
}

static void number_free(Number *number) {
    for (int i = 0; i < number->copies.count; i++)
        free(number->copies.items[i].path);
    for (int i = 0; i < number->uses.count; i++)
        quote_free(&number->uses.items[i]);
    for (int i = 0; i < number->lookalikes.count; i++)
        quote_free(&number->lookalikes.items[i]);
    free(number->lookalikes.items);
    free(number->copies.items);
    free(number->uses.items);
    free(number->path);
}

void reading_free(Reading *reading) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        quote_free(&reading->origin[id].quote);
        free(reading->formula[id].items);
    }
    for (int i = 0; i < reading->numbers.count; i++)
        number_free(&reading->numbers.items[i]);
    for (int i = 0; i < reading->skipped.count; i++)
        quote_free(&reading->skipped.items[i]);
    free(reading->numbers.items);
    free(reading->skipped.items);
    doubts_free(&reading->doubts);
    watch_free(&reading->watch);
    *reading = (Reading){.read = 0};
}
