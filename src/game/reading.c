// Choosing the player's launch among the candidates, and comparing the scenes that use it.
#include "game/reading.h"

#include "game/doubts.h"
#include "game/origins.h"
#include "game/statements.h"
#include "io/path.h"
#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// These limits trade thoroughness for the time that a reading takes.
enum {
    LAUNCHES_TRIED = 8,
    RIVALS_TRIED = 3, // after one that jumps at the press of a button
    PLACEMENTS_TRIED = 6,
    MAX_STEPS = 6000000 // over all the launches that are tried
};

// How a trial changes a launch's static score.
enum {
    NATURAL_BONUS = 40,          // it jumps at the press of a button
    PENALTY_PER_FORCED = 3,      // for each condition assumed true, to prefer a standing jump
    MAX_FORCED_COUNTED = 4,      // keeps that penalty below PENALTY_OUTLINE
    PENALTY_DIRECT_CALL = 5,     // its function has callers, but had to be called directly
    PENALTY_OUTLINE = 15,        // its frame could not be followed
    PENALTY_UNLIKELY_SCENE = 25, // it is only in a scene that seems unused, such as a Unity prefab
    PENALTY_NO_SCENE = 50,       // it is in no scene, or only in one at or below EXCLUDED_RANK
    PENALTY_SHORT_RISE = 80,     // the rise is too short for a jump
    PENALTY_NO_JUMP = 200        // it gives no complete jump
};

enum {
    EXCLUDED_RANK = -900, // placements rank below this if disabled, an enemy's, or a Godot sample
    RIVAL_MARGIN = 25,    // a launch that scores within this of the best may be the player's too
    UNREAD_MARGIN = 10    // the lead in static score that makes an unread launch a doubt
};

// Low and high frame rates in Hz, to see whether the height depends on the rate.
enum { SLOW_RATE = 30, FAST_RATE = 144 };

// Heights within this relative difference count as the same jump.
static const double HEIGHT_TOLERANCE = 1e-3;

// A larger relative change of height at SLOW_RATE is a doubt, if the game may limit its rate.
static const double MAX_RATE_EFFECT = 0.2;

// The result of trying one candidate launch.
typedef struct {
    Node *launch;
    const Node *launched_by; // the statement that launched the player; may not be `launch`
    int score, static_score; // after the trial, and before it
    TrialResult result;
    double height;
    bool is_placed, is_short;
} Verdict;

typedef LIST_OF(Verdict) Verdicts;

static Verdict judge(Codebase *codebase, Node *launch, int static_score, bool is_short,
                     long *steps) {
    int score = static_score;
    Trial trial;
    trial_start(&trial, codebase, launch, is_short);
    trial_run_best(&trial, codebase);
    bool is_placed = !trial.platform->find_placements || !trial.has_scenes ||
                     (trial.placements.count > 0 && trial.placements.items[0].rank >= 0);
    score +=
        trial.result == TRIAL_NATURAL ? NATURAL_BONUS
        : trial.result == TRIAL_FORCED
            ? (trial.scenario.calls_launch && trial.route.hop_count > 0 ? -PENALTY_DIRECT_CALL : 0)
        : trial.result == TRIAL_OUTLINE ? -PENALTY_OUTLINE
                                        : -PENALTY_NO_JUMP;
    score -= PENALTY_PER_FORCED * min_int(trial.track.motion.forced_count, MAX_FORCED_COUNTED);
    score -=
        trial.result >= TRIAL_OUTLINE && trial.track.rise < MIN_RISE_STEPS ? PENALTY_SHORT_RISE : 0;
    score -= is_placed ? 0
             : trial.placements.count > 0 && trial.placements.items[0].rank > EXCLUDED_RANK
                 ? PENALTY_UNLIKELY_SCENE
                 : PENALTY_NO_SCENE;
    Verdict verdict = {launch,       trial.track.motion.launch, score,     static_score,
                       trial.result, trial.track.height,        is_placed, is_short};
    bool has_loop = trial.platform == &PLATFORM_LOOP;
    *steps += trial.walker.steps;
    trial_free(&trial);
    if (is_short || !has_loop || verdict.result >= TRIAL_FORCED)
        return verdict;
    // The whole frame could not be followed, so this retries with only the player's part of it.
    Verdict retry = judge(codebase, launch, static_score, true, steps);
    return retry.result >= verdict.result ? retry : verdict;
}

// Tries the likeliest launches. Once one jumps at the press of a button, the others in its file are
// skipped.
static Verdicts judge_launches(Codebase *codebase, const Launches *launches) {
    Verdicts verdicts = {0};
    long steps = 0;
    int best = INT32_MIN, most = LAUNCHES_TRIED;
    for (int i = 0; i < launches->list.count && verdicts.count < most && steps < MAX_STEPS; i++) {
        const Launch *launch = &launches->list.items[i];
        bool is_skipped = launch->score + NATURAL_BONUS + RIVAL_MARGIN < best;
        for (const Verdict *earlier = verdicts.items;
             earlier && earlier < verdicts.items + verdicts.count; earlier++)
            is_skipped |=
                earlier->result == TRIAL_NATURAL && (earlier->launch->file == launch->file ||
                                                     earlier->launched_by->file == launch->file);
        Node *node = is_skipped ? NULL : launch_node(codebase, launch);
        if (!node)
            continue;
        Verdict verdict = judge(codebase, node, launch->score, false, &steps);
        LIST_ADD(verdicts, verdict);
        best = max_int(best, verdict.score);
        if (verdict.result == TRIAL_NATURAL)
            most = min_int(most, verdicts.count + RIVALS_TRIED);
    }
    return verdicts;
}

static bool heights_differ(double a, double b) {
    return fabs(a - b) > HEIGHT_TOLERANCE * fmax(a, b);
}

static void doubt_other_players(Reading *reading, const Codebase *codebase,
                                const Verdicts *verdicts, const Verdict *best) {
    for (const Verdict *other = verdicts->items; other < verdicts->items + verdicts->count;
         other++) {
        bool is_as_likely =
            other->is_placed == best->is_placed
                ? other->result >= best->result && other->score >= best->score - RIVAL_MARGIN
                : other->is_placed;
        if (other->result < TRIAL_FORCED || other->launched_by->file == best->launched_by->file ||
            !is_as_likely)
            continue;
        const char *path = codebase->files.items[other->launched_by->file].path;
        if (heights_differ(other->height, best->height))
            reading_doubt(
                reading, 0,
                "%s:%d is another player's jump, and reaches %s; name the file of the one you mean",
                path, other->launched_by->line, format_number(other->height).text);
        else
            notes_add(&reading->notes, "%s:%d is another player's jump, of the same height", path,
                      other->launched_by->line);
    }
}

// A likelier launch in another script may be the player's, though it could not be followed.
static void doubt_unread_players(Reading *reading, const Codebase *codebase,
                                 const Verdicts *verdicts, const Verdict *best) {
    for (const Verdict *other = verdicts->items; other < verdicts->items + verdicts->count;
         other++) {
        bool is_likelier =
            other->is_placed == best->is_placed
                ? other->static_score >
                      best->static_score + (other->result == TRIAL_NO_APEX ? -1 : UNREAD_MARGIN)
                : other->is_placed && other->static_score >= best->static_score;
        if (other->result >= TRIAL_FORCED || !is_likelier ||
            other->launch->file == best->launch->file ||
            other->launch->file == best->launched_by->file)
            continue;
        reading_doubt(reading, 0, "%s:%d may be the player's launch, and could not be followed",
                      codebase->files.items[other->launch->file].path, other->launch->line);
        return;
    }
}

static void doubt_other_placements(Reading *reading, Codebase *codebase, Trial *trial) {
    const double height = trial->track.height;
    const TrialResult result = trial->result;
    for (int i = 1; i < trial->placements.count && i < PLACEMENTS_TRIED; i++) {
        trial_run(trial, codebase, i, 0);
        if (trial->result < result || !heights_differ(trial->track.height, height))
            continue;
        Fit fit = fit_rise(&trial->walker, &trial->track);
        Reading other = {0};
        SettingSet differing = 0;
        SettingId first = SET_FORCE;
        origins_record(&other, &fit);
        for (SettingId id = SETTING_COUNT; id-- > 0;) {
            if ((fit.read & reading->read & setting_bit(id)) &&
                !values_equal(fit.settings.value[id], reading->settings.value[id])) {
                differing |= setting_bit(id);
                first = id;
            }
        }
        const Quote *quote = &other.origin[first].quote;
        const char *scene = codebase->files.items[trial->placements.items[i].file].path;
        reading_doubt(reading, differing,
                      "%s:%d gives %s %s in %s, which reaches %s; the jump shown is that of %s",
                      quote->path ? quote->path : scene, quote->line, setting_at(first)->name,
                      format_number(fit.settings.value[first].number).text, path_name(scene),
                      format_number(trial->track.height).text,
                      path_name(codebase->files.items[trial->placements.items[0].file].path));
        reading_free(&other);
    }
    if (trial->placements.count > PLACEMENTS_TRIED)
        notes_add(&reading->notes,
                  "%d more scenes give the player other values, and were not compared",
                  trial->placements.count - PLACEMENTS_TRIED);
}

static void note_other_rates(Reading *reading, Codebase *codebase, Trial *trial, double height) {
    trial_run(trial, codebase, 0, SLOW_RATE);
    const double slow = trial->track.height;
    trial_run(trial, codebase, 0, FAST_RATE);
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
                                              : "the gravity that ends the rise");
}

static bool read_jump(Reading *reading, Codebase *codebase, const Verdicts *verdicts,
                      const Verdict *best, Error *error) {
    Trial trial;
    trial_start(&trial, codebase, best->launch, best->is_short);
    trial_run_best(&trial, codebase);
    if (codebase->unread_script)
        reading_doubt(reading, 0,
                      "%s:1 was not read, since the scripts that the jump may use are too large",
                      codebase->unread_script);
    bool ok = trial.result >= TRIAL_OUTLINE || fail_without_apex(reading, codebase, &trial, error);
    if (ok) {
        Fit fit = fit_rise(&trial.walker, &trial.track);
        fit_fall(&fit);
        if (trial.result > TRIAL_OUTLINE) {
            fit_release(&fit, trial.scenario);
            fit_coyote_and_buffer(&fit);
            fit_run(&fit, trial.scenario);
            fit_air_jumps(&fit, trial.scenario);
        }
        origins_record(reading, &fit);
        doubts_record(reading, &fit, &trial);
        origins_record_skipped(reading, &trial);
        bool has_variable_rate =
            trial.track.motion.moves_when_drawn && !(fit.read & setting_bit(SET_RATE));
        const double height = trial.track.height;
        doubt_other_players(reading, codebase, verdicts, best);
        doubt_unread_players(reading, codebase, verdicts, best);
        doubt_other_placements(reading, codebase, &trial);
        if (has_variable_rate)
            note_other_rates(reading, codebase, &trial, height);
    }
    trial_free(&trial);
    return ok;
}

bool reading_make(const char *path, Reading *reading, Error *error) {
    Codebase codebase;
    Launches launches = {.codebase = &codebase};
    *reading = (Reading){.settings = settings_defaults()};
    bool ok = codebase_open(path, &codebase, error);
    if (ok)
        codebase_index(&codebase, launches_collect, &launches);
    Verdicts verdicts = judge_launches(&codebase, &launches);
    const Verdict *best = NULL;
    for (int i = 0; i < verdicts.count; i++)
        if (verdicts.items[i].result > TRIAL_NO_JUMP &&
            (!best || verdicts.items[i].score > best->score))
            best = &verdicts.items[i];
    if (ok)
        ok = best ? read_jump(reading, &codebase, &verdicts, best, error)
                  : FAIL_AS(ERROR_NO_JUMP, error, STATUS_NO_ANSWER, "found no jump in %s", path);
    for (int i = 0; i < codebase.files.count; i++)
        if (codebase.files.items[i].is_used || i == codebase.entry)
            stamps_add(&reading->files, codebase.files.items[i].path);
    free(verdicts.items);
    free(launches.list.items);
    codebase_free(&codebase);
    return ok;
}

void reading_free(Reading *reading) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        quote_free(&reading->origin[id].quote);
        free(reading->formula[id].items);
    }
    for (int i = 0; i < reading->numbers.count; i++) {
        free(reading->numbers.items[i].path);
        quote_free(&reading->numbers.items[i].other_use);
    }
    for (int i = 0; i < reading->doubts.count; i++)
        free(reading->doubts.items[i].text);
    for (int i = 0; i < reading->skipped.count; i++)
        quote_free(&reading->skipped.items[i]);
    free(reading->numbers.items);
    free(reading->doubts.items);
    free(reading->skipped.items);
    stamps_free(&reading->files);
    *reading = (Reading){.read = 0};
}

void reading_doubt(Reading *reading, SettingSet settled_by, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    for (int i = 0; i < reading->doubts.count; i++) {
        if (strcmp(reading->doubts.items[i].text, text.bytes) == 0) {
            reading->doubts.items[i].settled_by |=
                reading->doubts.items[i].settled_by ? settled_by : 0;
            text_free(&text);
            return;
        }
    }
    LIST_ADD(reading->doubts, (Doubt){text.bytes, settled_by});
}
