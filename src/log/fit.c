#include "log/fit.h"

#include "log/search.h"
#include "log/simplify.h"
#include "settings/format.h"
#include "settings/scale.h"

#include <math.h>
#include <string.h>

// In frames flown: for one way of stepping, and for all of them. The second is about half a second.
enum { QUICK_WORK = 100000, WORK_PER_STEPPING = 800000, WORK_IN_ALL = 9000000 };

// What a fit starts from: nothing of the jump but what is fixed.
static Settings plain_settings(const Settings *known, SettingSet fixed) {
    Settings plain = *known;
    const SettingSet kept =
        fixed | setting_bit(SET_UNITS) | setting_bit(SET_RATE) | setting_bit(SET_ENGINE);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!(kept & setting_bit(id)) && (setting_is_in_code(id) || id == SET_AIR_FORCE))
            plain.value[id] = id == SET_DRAG
                                  ? number_value(settings_engine(known)->drag_law == DRAG_KEPT)
                                  : setting_at(id)->initial;
    plain.preset = NULL;
    return plain;
}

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
    const Order first = settings_jump(plain).order;
    const int roundings = may_round_moves(choice->evidence) ? ROUND_COUNT - 1 : 0;
    for (int i = 0; i < ORDER_COUNT; i++)
        try_stepping(choice, plain, (Order)((first + (unsigned)i) % ORDER_COUNT), SET_ORDER, 0);
    for (int i = 0; i < ORDER_COUNT * roundings; i++)
        try_stepping(choice, plain, (Order)((first + (unsigned)(i / roundings)) % ORDER_COUNT),
                     SET_ROUND_MOVE, ROUND_UP + i % roundings);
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
static Hypothesis search_steppings(const Settings *plain, Evidence *evidence, LoggedJump moved[2]) {
    enum { PASS_QUICK, PASS_THOROUGH, PASS_NEAR };
    Choice choice = {.evidence = evidence, .best.frames = -1, .total = evidence_frames(evidence)};
    const bool is_coarse = evidence->log->step >= COARSE_STEP;
    for (int pass = PASS_QUICK;
         pass <= (is_coarse ? PASS_NEAR : PASS_THOROUGH) && !has_match(&choice); pass++) {
        evidence->is_strict = is_coarse && pass != PASS_NEAR;
        evidence->is_thorough = pass != PASS_QUICK;
        choice.work_each = pass == PASS_QUICK ? QUICK_WORK : WORK_PER_STEPPING;
        choice.work_left = WORK_IN_ALL / 2.0;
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

// A jump that departs may only show a rule that the others do not, such as a cut.
static void take_in_other_jumps(Hypothesis *hypothesis, Evidence *evidence) {
    while (hypothesis->frames == evidence_frames(evidence) && evidence->count < MAX_FITTED_JUMPS) {
        const Agreement agreement = follow_log(evidence->log, &hypothesis->settings);
        if (agreement.matches)
            return;
        evidence->jump[evidence->count++] = &evidence->log->jumps.items[agreement.departed];
        evidence->work_left = 2 * WORK_PER_STEPPING;
        Hypothesis wider = search_on(hypothesis, evidence);
        // One short jump cannot tell a cut to a speed from a cut by a share, and the next may.
        for (SettingId id = SET_CUT_SPEED;
             id <= SET_CUT_SCALE && wider.frames < evidence_frames(evidence); id++) {
            const SettingId other = id == SET_CUT_SPEED ? SET_CUT_SCALE : SET_CUT_SPEED;
            Hypothesis swapped = *hypothesis;
            swapped.free &= ~setting_bit(id);
            swapped.settings.value[id] = setting_at(id)->initial;
            swapped.complexity--;
            const double start =
                other == SET_CUT_SCALE ? 0.5 : swapped.settings.value[SET_FORCE].number / 8;
            if ((hypothesis->free & setting_bit(id)) &&
                hypothesis_free(&swapped, evidence, other, number_value(start)))
                wider = search_on(&swapped, evidence);
        }
        if (wider.frames < evidence_frames(evidence)) {
            evidence->count--;
            return;
        }
        *hypothesis = wider;
    }
}

// The speed after a frame is the next frame's move in move-first, and this frame's in
// gravity-first. A game that sets the jump speed after gravity prints the second, though it behaves
// as the first.
static bool speed_column_allows(const Hypothesis *hypothesis, const Evidence *evidence,
                                Order order) {
    const Log *log = evidence->log;
    const LoggedJump *logged = evidence->jump[0];
    const Jump jump = settings_jump(&hypothesis->settings);
    const int row = logged->start + 1;
    double misses[2];
    if (!log->speeds || logged->frames < 3 || (log->step >= 1 && hypothesis->cost >= EXACT_COST))
        return true;
    // The fitted moves have less noise than the log's.
    follow_misses(log, logged, &jump, hypothesis->press[0], 2, false, misses, NULL);
    const double first = log_height(log, logged, 1) + misses[0],
                 loss = 2 * first - log_height(log, logged, 2) - misses[1];
    const double share =
        1 + log->speeds[row] / (log->speeds[row] - log->speeds[row + 1]) - first / loss;
    if (!(loss > 0 && fabs(2 * share - round(2 * share)) < 0.2 && share > -0.2 && share < 1.2))
        return true;
    return fabs(share - order_share(order)) < 0.1 || (order == ORDER_MOVE_FIRST && share > 0.9);
}

// Leads with the order that is known, or else with the one whose numbers are roundest.
static Hypothesis choose_order(const Hypothesis *found, Evidence *evidence, int preferred,
                               LogFit *fit) {
    Hypothesis lead = *found;
    int least = INT32_MAX;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Hypothesis other = *found;
        fit->force_in_order[order] = NAN;
        if (order != settings_jump(&found->settings).order &&
            ((evidence->fixed & setting_bit(SET_ORDER)) ||
             !hypothesis_in_order(&other, evidence, order)))
            continue;
        simplify_numbers(&other, evidence);
        const bool is_allowed = speed_column_allows(found, evidence, order);
        // Average is the rarest in games, so it needs numbers that are plainly rounder.
        int rank = (int)order == preferred
                       ? -1
                       : hypothesis_digits(&other, other.free) + (order == ORDER_AVERAGE);
        rank += is_allowed ? 0 : 1000;
        fit->force_in_order[order] = is_allowed ? other.settings.value[SET_FORCE].number : NAN;
        if (rank < least) {
            least = rank;
            lead = other;
        }
    }
    fit->force_in_order[settings_jump(&lead.settings).order] =
        lead.settings.value[SET_FORCE].number;
    return lead;
}

// Rounded one at a time, a force that is a whole number of gravities comes out a little off that,
// and then shows a frame of rising that the game does not have.
static void restore_tie(Hypothesis *hypothesis, Evidence *evidence) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const double frames = jump_launch_speed(&jump) / (jump.gravity * jump_push_dt(&jump));
    Hypothesis tied = *hypothesis;
    if (!(tied.free & setting_bit(SET_FORCE)) || !(fabs(frames / round(frames) - 1) < 1e-5))
        return;
    tied.free = 0;
    tied.settings.value[SET_FORCE].number =
        round_to_digits(jump.force * round(frames) / frames, DIGITS_DATA);
    hypothesis_refit(&tied, evidence, evidence_frames(evidence));
    if (tied.frames == evidence_frames(evidence))
        hypothesis->settings = tied.settings;
}

static void note_what_is_hidden(const Hypothesis *hypothesis, const Evidence *evidence,
                                LogFit *fit) {
    const Settings *settings = &fit->settings;
    int releases = 0;
    for (int i = 0; i < evidence->count; i++)
        releases += hypothesis->press[i].hold < FRAME_LIMIT;
    if (releases == 0)
        notes_add(&fit->notes,
                  "no jump was let go early, so the log shows no cut or release-gravity%s",
                  model_has_window(settings_model(settings))
                      ? "; hold-time may also be where the button went up"
                      : "");
    if (releases == 1 && (fit->fitted & (setting_bit(SET_CUT_SPEED) | setting_bit(SET_CUT_SCALE))))
        notes_add(&fit->notes, "one short jump cannot tell cut-speed from cut-scale; log another, "
                               "of a different hold");
    if (settings_is_off(settings, SET_MAX_FALL))
        notes_add(&fit->notes, "the fall is too short to show any max-fall");
    if (fit->fitted & setting_bit(SET_APEX_SCALE))
        notes_add(&fit->notes, "apex-speed is known only to within a frame's gravity");
    if (evidence->log->step == 1)
        notes_add(&fit->notes, "%s",
                  settings->value[SET_ROUND_MOVE].number != ROUND_OFF
                      ? "round-move gives these whole numbers exactly, but so may values near these"
                      : "whole numbers may be a rounded log or a game that rounds; these settings "
                        "give them to about a pixel");
}

// A log of one flight gets its air jumps as they were pressed.
static void set_presses(Settings *settings, const Hypothesis *hypothesis,
                        const Evidence *evidence) {
    const Log *log = evidence->log;
    int air_jumps = 0;
    for (int i = 0; i < log->jumps.count; i++)
        air_jumps = max_int(air_jumps, log->jumps.items[i].air_number);
    if (hypothesis->press[0].hold < FRAME_LIMIT)
        settings->value[SET_HOLD] = number_value(hypothesis->press[0].hold);
    if (air_jumps > settings->value[SET_AIR_JUMPS].number)
        settings->value[SET_AIR_JUMPS] =
            number_value(fmin(air_jumps, setting_at(SET_AIR_JUMPS)->largest));
    if (air_jumps > 0 && air_jumps + 1 == log->jumps.count &&
        !(evidence->fixed & setting_bit(SET_AIR_AT)))
        settings->value[SET_AIR_AT] =
            number_value(evidence->jump[0]->frames + hypothesis->press[0].lead);
}

LogFit log_fit(const Log *log, const Settings *known, SettingSet fixed, bool prefers_order) {
    LogFit fit = {.force_in_order = {NAN, NAN, NAN}};
    Settings plain = plain_settings(known, fixed);
    Evidence evidence = evidence_start(log, fixed);
    plain.value[SET_ORDER] = known->value[SET_ORDER];
    LoggedJump moved[2];
    Hypothesis found = search_steppings(&plain, &evidence, moved);
    take_in_other_jumps(&found, &evidence);
    if (found.frames == evidence_frames(&evidence)) {
        Hypothesis lead = choose_order(
            &found, &evidence, prefers_order ? (int)known->value[SET_ORDER].number : -1, &fit);
        restore_tie(&lead, &evidence);
        // Numbers that were rounded on a few jumps must still give the others.
        if (follow_log(log, &lead.settings).followed >= follow_log(log, &found.settings).followed)
            found = lead;
    }
    fit.settings = found.settings;
    fit.fitted = found.free;
    set_presses(&fit.settings, &found, &evidence);
    fit.agreement = follow_log(log, &fit.settings);
    if (fit.agreement.matches)
        note_what_is_hidden(&found, &evidence, &fit);
    return fit;
}
