#include "log/stepping.h"

#include "log/search.h"
#include "log/simplify.h"

#include <string.h>

// In frames flown: for a quick search of one way of stepping, and for all of them, which is about
// half a second.
enum { QUICK_WORK = 100000, WORK_PER_PASS = 4500000 };

// A match with more settings than this may be imitating another order, so the others are tried too.
enum { FEW_SETTINGS = 3 };

typedef struct {
    Evidence *evidence;
    Hypothesis best;
    int total;
    double work_each, work_left;
} Choice;

// Whole numbers that a rounding gives exactly are better evidence than a curve that only passes
// near.
static int standing_of(const Hypothesis *hypothesis) {
    enum { ROUNDING_BONUS = 3 };
    const bool is_exact = hypothesis->settings.value[SET_ROUND_MOVE].number != ROUND_OFF ||
                          hypothesis->cost < EXACT_COST;
    return hypothesis->complexity - (is_exact ? ROUNDING_BONUS : 0);
}

// Whether a way of stepping, which is named by its setting, could still give a better match.
static bool is_worth_trying(const Choice *choice, SettingId id) {
    const Hypothesis *best = &choice->best;
    if (best->frames < choice->total)
        return true;
    if (choice->evidence->is_thorough || id == SET_SUBSTEPS)
        return false;
    if (id == SET_ROUND_MOVE)
        return standing_of(best) == best->complexity;
    return (choice->evidence->fixed & setting_bit(SET_FORCE)) ||
           (choice->evidence->log->step < 1 && best->complexity > FEW_SETTINGS);
}

static void try_stepping(Choice *choice, const Settings *plain, Order order, SettingId id,
                         int value) {
    Evidence *evidence = choice->evidence;
    Settings settings = *plain;
    settings.value[SET_ORDER] = number_value(order);
    settings.value[id] = id == SET_ORDER ? settings.value[id] : number_value(value);
    if (choice->work_left <= 0 || !is_worth_trying(choice, id) ||
        ((evidence->fixed & setting_bit(id)) && id != SET_ORDER) ||
        ((evidence->fixed & setting_bit(SET_ORDER)) && order != settings_jump(plain).order))
        return;
    evidence->work_left = choice->work_each;
    Hypothesis found = search_from_scratch(&settings, evidence);
    if (found.frames == choice->total)
        simplify_rules(&found, evidence, &settings);
    choice->work_left -= choice->work_each - evidence->work_left;
    found.complexity += id == SET_SUBSTEPS;
    if (found.frames > choice->best.frames ||
        (found.frames == choice->best.frames && standing_of(&found) < standing_of(&choice->best)))
        choice->best = found;
}

// In a game that rounds its moves, they never grow again once they have shrunk. In a log that is
// only printed rounded, they go up and down.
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

static void try_steppings(Choice *choice, const Settings *plain) {
    enum { MAX_SUBSTEPS = 4 };
    static const int ROUNDINGS[] = {ROUND_UP, ROUND_DOWN, ROUND_ZERO, ROUND_NEAREST};
    const Order first = settings_jump(plain).order;
    const int roundings = may_round_moves(choice->evidence) ? COUNT_OF(ROUNDINGS) : 0;
    for (int i = 0; i < ORDER_COUNT; i++)
        try_stepping(choice, plain, (Order)((first + (unsigned)i) % ORDER_COUNT), SET_ORDER, 0);
    for (int i = 0; i < ORDER_COUNT * roundings; i++)
        try_stepping(choice, plain, (Order)((first + (unsigned)(i / roundings)) % ORDER_COUNT),
                     SET_ROUND_MOVE, ROUNDINGS[i % roundings]);
    for (int i = 0; i < ORDER_COUNT * (MAX_SUBSTEPS - 1) &&
                    (choice->evidence->log->step < 1 || choice->evidence->is_thorough);
         i++)
        try_stepping(choice, plain, (Order)(i % ORDER_COUNT), SET_SUBSTEPS,
                     MAX_SUBSTEPS - i / ORDER_COUNT);
}

static bool has_match(const Choice *choice) {
    return choice->best.frames == choice->total;
}

// The nearest so far is the likeliest to need only one more rule.
static void take_best_further(Choice *choice) {
    Evidence *evidence = choice->evidence;
    const bool was_thorough = evidence->is_thorough;
    if (has_match(choice))
        return;
    evidence->is_thorough = true;
    evidence->work_left = choice->work_each;
    const Hypothesis further = search_on(&choice->best, evidence);
    evidence->is_thorough = was_thorough;
    if (further.frames > choice->best.frames)
        choice->best = further;
}

// Leaves the evidence pointing to `jumps`, which have the takeover that followed furthest.
static void try_takeovers(Choice *choice, const Settings *plain, LoggedJump jumps[2]) {
    Evidence *evidence = choice->evidence;
    const LoggedJump found[2] = {*evidence->jump[0], *evidence->jump[1]};
    LoggedJump tried[2] = {found[0], found[1]};
    evidence->jump[0] = &tried[0];
    evidence->jump[1] = &tried[1];
    memcpy(jumps, found, sizeof found);
    for (int nth = 0;
         !has_match(choice) && (nth == 0 || jumps_move_takeover(&tried[0], &tried[1], nth));
         nth++) {
        Choice moved = *choice;
        moved.best.frames = -1;
        try_steppings(&moved, plain);
        take_best_further(&moved);
        if (moved.best.frames > choice->best.frames) {
            choice->best = moved.best;
            memcpy(jumps, tried, sizeof tried);
        }
        memcpy(tried, found, sizeof found);
    }
    evidence->jump[0] = &jumps[0];
    evidence->jump[1] = &jumps[1];
}

// A match that is only near has most of its rules right, so it is a good start for a strict one.
static void tighten(Hypothesis *near, Evidence *evidence) {
    evidence->is_strict = true;
    evidence->work_left = 3 * WORK_PER_STEPPING;
    const Hypothesis strict = search_on(near, evidence);
    if (strict.frames == near->frames) {
        *near = strict;
        return;
    }
    // Failing that, the strict cost still makes the worst miss less than plain least squares does.
    Hypothesis flatter = *near;
    hypothesis_refit(&flatter, evidence, near->frames);
    evidence->is_strict = false;
    flatter.free = 0;
    hypothesis_refit(&flatter, evidence, near->frames);
    if (flatter.frames == near->frames)
        near->settings = flatter.settings;
}

// Most logs are fitted by a quick search. A coarse one that no settings round to, such as one read
// off a video, may still be near some.
Hypothesis stepping_search(const Settings *plain, Evidence *evidence, LoggedJump moved[2]) {
    enum { PASS_QUICK, PASS_THOROUGH, PASS_NEAR };
    Choice choice = {.evidence = evidence, .best.frames = -1, .total = evidence_frames(evidence)};
    const bool is_coarse = evidence->log->step >= COARSE_STEP;
    for (int pass = PASS_QUICK;
         pass <= (is_coarse ? PASS_NEAR : PASS_THOROUGH) && !has_match(&choice); pass++) {
        evidence->is_strict = is_coarse && pass != PASS_NEAR;
        evidence->is_thorough = pass != PASS_QUICK;
        choice.work_each = pass == PASS_QUICK ? QUICK_WORK : WORK_PER_STEPPING;
        choice.work_left = WORK_PER_PASS;
        if (evidence->count > 1 && pass == PASS_QUICK) {
            try_takeovers(&choice, plain, moved);
            continue;
        }
        if (pass != PASS_QUICK)
            take_best_further(&choice);
        try_steppings(&choice, plain);
        take_best_further(&choice);
    }
    if (has_match(&choice) && is_coarse && !evidence->is_strict)
        tighten(&choice.best, evidence);
    return choice.best;
}
