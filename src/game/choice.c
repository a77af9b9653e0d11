#include "game/choice.h"

#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

// These limits trade thoroughness for the time that a reading takes.
enum {
    LAUNCHES_TRIED = 8,
    RIVALS_TRIED = 3,  // after one that jumps at the press of a button
    MAX_STEPS = 800000 // over all the launches that are tried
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
    RIVAL_MARGIN = 25, // a launch that scores within this of the best may be the player's too
    UNREAD_MARGIN = 10 // the lead in static score that makes an unread launch a doubt
};

// Heights within this relative difference count as the same jump.
static const double HEIGHT_TOLERANCE = 1e-3;

static int score_of_result(const Trial *trial) {
    if (trial->result < TRIAL_OUTLINE)
        return -PENALTY_NO_JUMP;
    int score = trial->track.rise < MIN_RISE_STEPS ? -PENALTY_SHORT_RISE : 0;
    if (trial->result == TRIAL_NATURAL)
        score += NATURAL_BONUS;
    else if (trial->result == TRIAL_OUTLINE)
        score -= PENALTY_OUTLINE;
    else if (trial->scenario.calls_launch && trial->route.hop_count > 0)
        score -= PENALTY_DIRECT_CALL;
    return score;
}

static int penalty_of_scenes(const Trial *trial) {
    const Placement *first = trial_first_placement(trial);
    if (!trial->platform->find_placements || !trial->has_scenes)
        return 0;
    if (!first || first->rank <= EXCLUDED_RANK)
        return PENALTY_NO_SCENE;
    return first->rank < 0 ? PENALTY_UNLIKELY_SCENE : 0;
}

// What the trials of all the launches share.
typedef struct {
    Codebase *codebase;
    const Assumptions *given;
    long steps;
} Judging;

static void drop_trial(Verdict *verdict) {
    if (verdict->trial)
        trial_free(verdict->trial);
    free(verdict->trial);
    verdict->trial = NULL;
}

static Verdict judge(Judging *judging, Node *launch, int static_score, bool is_short) {
    Trial *trial = memory_zeroed(1, sizeof *trial);
    trial_start(trial, judging->codebase, launch, is_short, judging->given);
    trial_run_best(trial, judging->codebase);
    const int forced = min_int(trial->track.motion.forced_count, MAX_FORCED_COUNTED);
    const int penalty = penalty_of_scenes(trial) + PENALTY_PER_FORCED * forced;
    Verdict verdict = {.trial = trial,
                       .launch = launch,
                       .launched_by = trial->track.motion.launch,
                       .score = static_score + score_of_result(trial) - penalty,
                       .static_score = static_score,
                       .result = trial->result,
                       .height = trial->track.height,
                       .is_placed = penalty_of_scenes(trial) == 0};
    judging->steps += trial_steps(trial);
    if (is_short || trial->platform != &PLATFORM_LOOP || verdict.result >= TRIAL_FORCED)
        return verdict;
    // The whole frame could not be followed, so this retries with only the player's part of it.
    Verdict retry = judge(judging, launch, static_score, true);
    const bool is_better = retry.result >= verdict.result;
    drop_trial(is_better ? &verdict : &retry);
    return is_better ? retry : verdict;
}

static bool has_jump_in_file(const Verdicts *verdicts, int file) {
    for (int i = 0; i < verdicts->count; i++) {
        const Verdict *verdict = &verdicts->items[i];
        if (verdict->result != TRIAL_NATURAL)
            continue;
        if (verdict->launch->file == file || verdict->launched_by->file == file)
            return true;
    }
    return false;
}

// Once one launch jumps at the press of a button, the others in its file are skipped.
Verdicts choice_judge(Codebase *codebase, const Launches *launches, const Assumptions *given) {
    Judging judging = {.codebase = codebase, .given = given};
    Verdicts verdicts = {0};
    int best = INT32_MIN, most = LAUNCHES_TRIED;
    for (int i = 0; i < launches->list.count && verdicts.count < most; i++) {
        const Launch *launch = &launches->list.items[i];
        if (judging.steps >= MAX_STEPS || launch->score + NATURAL_BONUS + RIVAL_MARGIN < best)
            break;
        Node *node =
            has_jump_in_file(&verdicts, launch->file) ? NULL : launch_node(codebase, launch);
        if (!node)
            continue;
        const Verdict verdict = judge(&judging, node, launch->score, false);
        LIST_ADD(verdicts, verdict);
        for (int k = 0; k < verdicts.count; k++)
            if (&verdicts.items[k] != choice_best(&verdicts))
                drop_trial(&verdicts.items[k]);
        best = max_int(best, verdict.score);
        if (verdict.result == TRIAL_NATURAL)
            most = min_int(most, verdicts.count + RIVALS_TRIED);
    }
    return verdicts;
}

void verdicts_free(Verdicts *verdicts) {
    for (int i = 0; i < verdicts->count; i++)
        drop_trial(&verdicts->items[i]);
    free(verdicts->items);
}

bool heights_differ(double a, double b) {
    return fabs(a - b) > HEIGHT_TOLERANCE * fmax(a, b);
}

static bool is_as_likely(const Verdict *other, const Verdict *best) {
    if (other->is_placed != best->is_placed)
        return other->is_placed;
    return other->result >= best->result && other->score >= best->score - RIVAL_MARGIN;
}

static void doubt_other_players(Reading *reading, const Codebase *codebase,
                                const Verdicts *verdicts, const Verdict *best) {
    for (const Verdict *other = verdicts->items; other < verdicts->items + verdicts->count;
         other++) {
        if (other->result < TRIAL_FORCED || other->launched_by->file == best->launched_by->file ||
            !is_as_likely(other, best))
            continue;
        const char *path = codebase->files.items[other->launched_by->file].path;
        if (heights_differ(other->height, best->height))
            doubts_add(
                &reading->doubts,
                (Doubt){.kind = DOUBT_OF_OTHER_JUMP, .other.of[METRIC_HEIGHT] = other->height},
                "%s:%d is another player's jump, and reaches %s; name the file of the one you mean",
                path, other->launched_by->line, format_number(other->height).text);
        else
            notes_add(&reading->notes, "%s:%d is another player's jump, of the same height", path,
                      other->launched_by->line);
    }
}

static bool looks_likelier(const Verdict *other, const Verdict *best) {
    if (other->is_placed != best->is_placed)
        return other->is_placed && other->static_score >= best->static_score;
    if (other->result == TRIAL_NO_APEX)
        return other->static_score >= best->static_score;
    return other->static_score > best->static_score + UNREAD_MARGIN;
}

// A likelier launch in another script may be the player's, though it could not be followed.
static void doubt_unread_players(Reading *reading, const Codebase *codebase,
                                 const Verdicts *verdicts, const Verdict *best) {
    for (const Verdict *other = verdicts->items; other < verdicts->items + verdicts->count;
         other++) {
        const int file = other->launch->file;
        if (file == best->launch->file || file == best->launched_by->file)
            continue;
        if (other->result >= TRIAL_FORCED || !looks_likelier(other, best))
            continue;
        doubts_add_at(&reading->doubts, (Doubt){0}, codebase, other->launch,
                      "this may be the player's launch, and could not be followed");
        return;
    }
}

static bool has_tried_file(const Verdicts *verdicts, int file) {
    for (int i = 0; i < verdicts->count; i++) {
        const Verdict *verdict = &verdicts->items[i];
        if (verdict->launch->file == file)
            return true;
        if (verdict->launched_by && verdict->launched_by->file == file)
            return true;
    }
    return false;
}

// The limits on how many launches are tried may leave out one that is as likely as the best.
static void doubt_untried_players(Reading *reading, Codebase *codebase, const Launches *launches,
                                  const Verdicts *verdicts, const Verdict *best) {
    for (int i = 0; i < launches->list.count; i++) {
        const Launch *launch = &launches->list.items[i];
        if (launch->score < best->static_score)
            return;
        const Node *node =
            has_tried_file(verdicts, launch->file) ? NULL : launch_node(codebase, launch);
        if (!node)
            continue;
        doubts_add(&reading->doubts, (Doubt){.kind = DOUBT_OF_OTHER_JUMP},
                   "%s:%d may be another player's jump, and there were too many to try; name the "
                   "file of the one you mean",
                   codebase->files.items[launch->file].path, node->line);
        return;
    }
}

void choice_doubt_rivals(Reading *reading, Codebase *codebase, const Launches *launches,
                         const Verdicts *verdicts, const Verdict *best) {
    doubt_other_players(reading, codebase, verdicts, best);
    doubt_unread_players(reading, codebase, verdicts, best);
    doubt_untried_players(reading, codebase, launches, verdicts, best);
}

const Verdict *choice_best(const Verdicts *verdicts) {
    const Verdict *best = NULL;
    for (int i = 0; i < verdicts->count; i++) {
        const Verdict *verdict = &verdicts->items[i];
        if (verdict->result > TRIAL_NO_JUMP && (!best || verdict->score > best->score))
            best = verdict;
    }
    return best;
}
