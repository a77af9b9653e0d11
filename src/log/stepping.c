#include "log/stepping.h"

#include "log/search.h"
#include "log/simplify.h"

#include <string.h>

// Budgets in simulated frames: for a quick search of one stepping, and for one pass over all of
// them, which takes about half a second.
enum { QUICK_WORK = 100000, WORK_PER_PASS = 4500000 };

// A match with more settings than this may be imitating another order, so the others are tried too.
enum { FEW_SETTINGS = 3 };

typedef struct {
    Evidence *evidence;
    Hypothesis best;
    int total_frames;            // frames in the evidence
    double work_each, work_left; // the budget for each stepping, and what the pass has left
} SteppingSearch;

// The complexity, minus a bonus for an exact match; lower is better. Giving the log's numbers
// exactly is better evidence than passing near them.
static int penalty_of(const Hypothesis *hypothesis) {
    enum { EXACT_BONUS = 3 };
    const bool is_exact =
        settings_round_moves(&hypothesis->settings) || hypothesis->cost < EXACT_COST;
    return hypothesis->complexity - (is_exact ? EXACT_BONUS : 0);
}

// Whether varying `id` (order, round-move or substeps) could still give a better match.
static bool is_worth_trying(const SteppingSearch *search, SettingId id) {
    const Hypothesis *best = &search->best;
    if (best->frames < search->total_frames)
        return true;
    if (search->evidence->is_thorough || id == SET_SUBSTEPS)
        return false;
    if (id == SET_ROUND_MOVE)
        return penalty_of(best) == best->complexity;
    return (search->evidence->fixed & setting_bit(SET_FORCE)) ||
           (search->evidence->log->step < 1 && best->complexity > FEW_SETTINGS);
}

static void try_stepping(SteppingSearch *search, const Settings *plain, Order order, SettingId id,
                         int value) {
    Evidence *evidence = search->evidence;
    Settings settings = *plain;
    settings.value[SET_ORDER] = number_value(order);
    settings.value[id] = id == SET_ORDER ? settings.value[id] : number_value(value);
    if (search->work_left <= 0 || !is_worth_trying(search, id) ||
        ((evidence->fixed & setting_bit(id)) && id != SET_ORDER) ||
        ((evidence->fixed & setting_bit(SET_ORDER)) && order != settings_jump(plain).order))
        return;
    evidence->work_left = search->work_each;
    Hypothesis found = search_from_scratch(&settings, evidence);
    if (found.frames == search->total_frames)
        simplify_rules(&found, evidence, &settings);
    search->work_left -= search->work_each - evidence->work_left;
    found.complexity += id == SET_SUBSTEPS;
    if (found.frames > search->best.frames ||
        (found.frames == search->best.frames && penalty_of(&found) < penalty_of(&search->best)))
        search->best = found;
}

// Whether the game may round its moves. If it does, they never grow again once they have shrunk. If
// only the printed heights are rounded, the moves go up and down.
static bool may_round_moves(const Evidence *evidence) {
    const LoggedJump *logged = evidence->jump[0];
    bool has_shrunk = false;
    for (int frame = 2; frame <= log_frames(logged); frame++) {
        const double growth = log_height(evidence->log, logged, frame) -
                              2 * log_height(evidence->log, logged, frame - 1) +
                              log_height(evidence->log, logged, frame - 2);
        if (has_shrunk && growth > 0)
            return false;
        has_shrunk |= growth < 0;
    }
    return evidence->log->step == 1;
}

static void try_steppings(SteppingSearch *search, const Settings *plain) {
    enum { MAX_SUBSTEPS = 4 };
    static const int ROUNDINGS[] = {ROUND_UP, ROUND_DOWN, ROUND_ZERO, ROUND_NEAREST};
    const Order first = settings_jump(plain).order;
    const int roundings = may_round_moves(search->evidence) ? COUNT_OF(ROUNDINGS) : 0;
    for (int i = 0; i < ORDER_COUNT; i++)
        try_stepping(search, plain, (Order)((first + (unsigned)i) % ORDER_COUNT), SET_ORDER, 0);
    for (int i = 0; i < ORDER_COUNT * roundings; i++)
        try_stepping(search, plain, (Order)((first + (unsigned)(i / roundings)) % ORDER_COUNT),
                     SET_ROUND_MOVE, ROUNDINGS[i % roundings]);
    for (int i = 0; i < ORDER_COUNT * (MAX_SUBSTEPS - 1) &&
                    (search->evidence->log->step < 1 || search->evidence->is_thorough);
         i++)
        try_stepping(search, plain, (Order)(i % ORDER_COUNT), SET_SUBSTEPS,
                     MAX_SUBSTEPS - i / ORDER_COUNT);
}

static bool has_match(const SteppingSearch *search) {
    return search->best.frames == search->total_frames;
}

// Searches on thoroughly from the best hypothesis so far, which is the most likely to need only one
// more rule.
static void resume_best(SteppingSearch *search) {
    Evidence *evidence = search->evidence;
    const bool was_thorough = evidence->is_thorough;
    if (has_match(search))
        return;
    evidence->is_thorough = true;
    evidence->work_left = search->work_each;
    const Hypothesis further = search_resume(&search->best, evidence);
    evidence->is_thorough = was_thorough;
    if (further.frames > search->best.frames)
        search->best = further;
}

// Tries each boundary between the first jump and its air jump. Stores the best pair in `jumps`, and
// leaves the evidence pointing there.
static void try_boundaries(SteppingSearch *search, const Settings *plain, LoggedJump jumps[2]) {
    Evidence *evidence = search->evidence;
    const LoggedJump found[2] = {*evidence->jump[0], *evidence->jump[1]};
    LoggedJump tried[2] = {found[0], found[1]};
    evidence->jump[0] = &tried[0];
    evidence->jump[1] = &tried[1];
    memcpy(jumps, found, sizeof found);
    for (int nth = 0;
         !has_match(search) && (nth == 0 || jumps_move_boundary(&tried[0], &tried[1], nth));
         nth++) {
        SteppingSearch moved = *search;
        moved.best.frames = -1;
        try_steppings(&moved, plain);
        resume_best(&moved);
        if (moved.best.frames > search->best.frames) {
            search->best = moved.best;
            memcpy(jumps, tried, sizeof tried);
        }
        memcpy(tried, found, sizeof found);
    }
    evidence->jump[0] = &jumps[0];
    evidence->jump[1] = &jumps[1];
}

// Tries to turn an approximate match into a strict one. It has most of its rules right, so it is a
// good start.
static void tighten(Hypothesis *approximate, Evidence *evidence) {
    evidence->is_strict = true;
    evidence->work_left = 3 * WORK_PER_STEPPING;
    const Hypothesis strict = search_resume(approximate, evidence);
    if (strict.frames == approximate->frames) {
        *approximate = strict;
        return;
    }
    // Failing that, refit with the strict cost, which gives a smaller worst residual than ordinary
    // least squares does.
    Hypothesis refitted = *approximate;
    hypothesis_refit(&refitted, evidence, approximate->frames);
    evidence->is_strict = false;
    refitted.free = 0;
    hypothesis_refit(&refitted, evidence, approximate->frames);
    if (refitted.frames == approximate->frames)
        approximate->settings = refitted.settings;
}

// Makes up to three passes. The quick one fits most logs. The last accepts an approximate match,
// for a coarse log that no settings round to, such as one measured from a video.
Hypothesis stepping_search(const Settings *plain, Evidence *evidence, LoggedJump moved[2]) {
    enum { PASS_QUICK, PASS_THOROUGH, PASS_APPROXIMATE };
    SteppingSearch search = {
        .evidence = evidence, .best.frames = -1, .total_frames = evidence_frames(evidence)};
    const bool is_coarse = evidence->log->step >= COARSE_STEP;
    for (int pass = PASS_QUICK;
         pass <= (is_coarse ? PASS_APPROXIMATE : PASS_THOROUGH) && !has_match(&search); pass++) {
        evidence->is_strict = is_coarse && pass != PASS_APPROXIMATE;
        evidence->is_thorough = pass != PASS_QUICK;
        search.work_each = pass == PASS_QUICK ? QUICK_WORK : WORK_PER_STEPPING;
        search.work_left = WORK_PER_PASS;
        if (evidence->count > 1 && pass == PASS_QUICK) {
            try_boundaries(&search, plain, moved);
            continue;
        }
        if (pass != PASS_QUICK)
            resume_best(&search);
        try_steppings(&search, plain);
        resume_best(&search);
    }
    if (has_match(&search) && is_coarse && !evidence->is_strict)
        tighten(&search.best, evidence);
    return search.best;
}
