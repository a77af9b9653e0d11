#include "log/fit.h"

#include "log/search.h"
#include "log/simplify.h"
#include "log/stepping.h"
#include "settings/format.h"

#include <math.h>

// The settings that a fit starts from: defaults, except for the units, rate, engine and `fixed`.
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

// Adds each jump that departs to the evidence and searches on. Such a jump may show a rule that the
// others do not, such as a cut.
static void fit_other_jumps(Hypothesis *hypothesis, Evidence *evidence) {
    while (hypothesis->frames == evidence_frames(evidence) && evidence->count < MAX_FITTED_JUMPS) {
        const Agreement agreement = log_compare(evidence->log, &hypothesis->settings);
        if (agreement.matches)
            return;
        evidence->jump[evidence->count++] = &evidence->log->jumps.items[agreement.departed];
        evidence->work_left = 2 * WORK_PER_STEPPING;
        Hypothesis wider = search_resume(hypothesis, evidence);
        // One short jump fits both cut-speed and cut-scale, so the wrong one may have been chosen.
        // Try the other.
        static const SettingId CUTS[] = {SET_CUT_SPEED, SET_CUT_SCALE};
        for (int i = 0; i < COUNT_OF(CUTS) && wider.frames < evidence_frames(evidence); i++) {
            const SettingId id = CUTS[i], other = CUTS[1 - i];
            Hypothesis swapped = *hypothesis;
            swapped.free &= ~setting_bit(id);
            swapped.settings.value[id] = setting_at(id)->initial;
            swapped.complexity--;
            const double start =
                other == SET_CUT_SCALE ? 0.5 : swapped.settings.value[SET_FORCE].number / 8;
            if ((hypothesis->free & setting_bit(id)) &&
                hypothesis_add_parameter(&swapped, evidence, other, number_value(start)))
                wider = search_resume(&swapped, evidence);
        }
        if (wider.frames < evidence_frames(evidence)) {
            evidence->count--;
            return;
        }
        *hypothesis = wider;
    }
}

// Whether the log's speed column, if it has a usable one, is consistent with this order. The speed
// after a frame is the next frame's move in move-first, and this frame's in gravity-first. A game
// that sets the jump speed after gravity prints the second, though it behaves as move-first.
static bool speed_column_allows(const Hypothesis *hypothesis, const Evidence *evidence,
                                Order order) {
    const Log *log = evidence->log;
    const LoggedJump *logged = evidence->jump[0];
    const Jump jump = settings_jump(&hypothesis->settings);
    const int row = logged->start + 1;
    double residuals[2];
    if (!log->speeds || logged->frames < 3 || (log->step >= 1 && hypothesis->cost >= EXACT_COST))
        return true;
    // The fitted moves have less noise than the log's.
    log_residuals(log, logged, &jump, hypothesis->press[0], 2, false, residuals, NULL);
    const double first = log_height(log, logged, 1) + residuals[0],
                 loss = 2 * first - log_height(log, logged, 2) - residuals[1];
    // The log's estimate of order_weight: 0, 1/2 or 1. If it is near none, it rules nothing out.
    const double share =
        1 + log->speeds[row] / (log->speeds[row] - log->speeds[row + 1]) - first / loss;
    if (!(loss > 0 && fabs(2 * share - round(2 * share)) < 0.2 && share > -0.2 && share < 1.2))
        return true;
    return fabs(share - order_weight(order)) < 0.1 || (order == ORDER_MOVE_FIRST && share > 0.9);
}

// More than any count of digits, so that an order which the speed column rules out comes last.
enum { DISALLOWED_RANK = 1000 };

// Chooses among the orders that give the same arc: the preferred one, or else the one with the
// roundest numbers. Also fills in `fit->force_in_order`.
static Hypothesis choose_order(const Hypothesis *found, Evidence *evidence, int preferred,
                               LogFit *fit) {
    Hypothesis chosen = *found;
    int best_rank = INT32_MAX;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Hypothesis other = *found;
        fit->force_in_order[order] = NAN;
        if (order != settings_jump(&found->settings).order &&
            ((evidence->fixed & setting_bit(SET_ORDER)) ||
             !hypothesis_in_order(&other, evidence, order)))
            continue;
        simplify_numbers(&other, evidence);
        const bool is_allowed = speed_column_allows(found, evidence, order);
        // Average is the rarest order in games, so it is charged one more digit.
        int rank = (int)order == preferred
                       ? -1
                       : hypothesis_digits(&other, other.free) + (order == ORDER_AVERAGE);
        rank += is_allowed ? 0 : DISALLOWED_RANK;
        fit->force_in_order[order] = is_allowed ? other.settings.value[SET_FORCE].number : NAN;
        if (rank < best_rank) {
            best_rank = rank;
            chosen = other;
        }
    }
    fit->force_in_order[settings_jump(&chosen.settings).order] =
        chosen.settings.value[SET_FORCE].number;
    return chosen;
}

// A relative difference this small is put down to rounding.
#define MAX_TIE_ERROR 1e-5

// Makes the force an exact multiple of gravity if it very nearly is one. Rounding the two
// separately can leave it slightly over, which adds a rising frame that the game does not have.
static void restore_tie(Hypothesis *hypothesis, Evidence *evidence) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const double frames = jump_launch_speed(&jump) / (jump.gravity * jump_accel_dt(&jump));
    Hypothesis tied = *hypothesis;
    if (!(tied.free & setting_bit(SET_FORCE)) ||
        !(fabs(frames / round(frames) - 1) < MAX_TIE_ERROR))
        return;
    tied.free = 0;
    tied.settings.value[SET_FORCE].number =
        round_to_digits(jump.force * round(frames) / frames, DIGITS_DATA);
    hypothesis_refit(&tied, evidence, evidence_frames(evidence));
    if (tied.frames == evidence_frames(evidence))
        hypothesis->settings = tied.settings;
}

// Whether jumps from the ground fall short of the tallest by two different amounts.
static bool has_two_short_jumps(const Log *log) {
    const double tallest = log->jumps.items[log_tallest(log)].height;
    double first_short = NAN;
    for (int i = 0; i < log->jumps.count; i++) {
        const LoggedJump *jump = &log->jumps.items[i];
        if (jump->air_number > 0 || log_is_same_height(log, jump->height, tallest))
            continue;
        if (isnan(first_short))
            first_short = jump->height;
        if (!log_is_same_height(log, jump->height, first_short))
            return true;
    }
    return false;
}

static void note_ambiguities(const Hypothesis *hypothesis, const Evidence *evidence, LogFit *fit) {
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
    if (releases == 1 && !has_two_short_jumps(evidence->log) &&
        (fit->fitted & (setting_bit(SET_CUT_SPEED) | setting_bit(SET_CUT_SCALE))))
        notes_add(&fit->notes, "one short jump cannot tell cut-speed from cut-scale; log another, "
                               "of a different hold");
    if (settings_is_off(settings, SET_MAX_FALL))
        notes_add(&fit->notes, "the fall is too short to show any max-fall");
    if (fit->fitted & setting_bit(SET_APEX_SCALE))
        notes_add(&fit->notes, "apex-speed is known only to within a frame's gravity");
    if (evidence->log->step == 1)
        notes_add(&fit->notes, "%s",
                  settings_round_moves(settings)
                      ? "round-move gives these whole numbers exactly, but so may values near these"
                      : "whole numbers may be a rounded log or a game that rounds; these settings "
                        "give them to about a pixel");
}

// Sets hold and air-jumps from the log, and air-at too if the log is a single flight.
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
            number_value(evidence->jump[0]->frames + hypothesis->press[0].hidden_frames);
}

LogFit log_fit(const Log *log, const Settings *known, SettingSet fixed, bool prefers_order) {
    LogFit fit = {.force_in_order = {NAN, NAN, NAN}};
    Settings plain = plain_settings(known, fixed);
    Evidence evidence = evidence_start(log, fixed);
    plain.value[SET_ORDER] = known->value[SET_ORDER];
    LoggedJump moved[2];
    Hypothesis found = stepping_search(&plain, &evidence, moved);
    fit_other_jumps(&found, &evidence);
    if (found.frames == evidence_frames(&evidence)) {
        Hypothesis chosen = choose_order(
            &found, &evidence, prefers_order ? (int)known->value[SET_ORDER].number : -1, &fit);
        restore_tie(&chosen, &evidence);
        // Numbers that were rounded on a few jumps must still give the others.
        if (log_compare(log, &chosen.settings).followed >=
            log_compare(log, &found.settings).followed)
            found = chosen;
    }
    fit.settings = found.settings;
    fit.fitted = found.free;
    set_presses(&fit.settings, &found, &evidence);
    fit.agreement = log_compare(log, &fit.settings);
    if (fit.agreement.matches)
        note_ambiguities(&found, &evidence, &fit);
    return fit;
}
