#include "log/simplify.h"

#include "log/least_squares.h"
#include "settings/format.h"
#include "settings/scale.h"

#include <math.h>

static bool follows_all(Hypothesis *hypothesis, Evidence *evidence) {
    hypothesis_refit(hypothesis, evidence, evidence_frames(evidence));
    return hypothesis->frames == evidence_frames(evidence);
}

void simplify_rules(Hypothesis *hypothesis, Evidence *evidence, const Settings *plain) {
    const SettingSet needed =
        setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY) | setting_bit(SET_HOLD_TIME);
    for (SettingId id = SETTING_COUNT; id-- > 0;) {
        Hypothesis simpler = *hypothesis;
        if (!(simpler.free & ~needed & setting_bit(id)))
            continue;
        simpler.free &= ~setting_bit(id);
        simpler.settings.value[id] = plain->value[id];
        simpler.complexity--;
        if (id == SET_APEX_SCALE && !(evidence->fixed & setting_bit(SET_APEX_SPEED))) {
            simpler.settings.value[SET_APEX_SPEED] = plain->value[SET_APEX_SPEED];
            simpler.complexity--;
        }
        if (follows_all(&simpler, evidence))
            *hypothesis = simpler;
    }
    Hypothesis simpler = *hypothesis;
    simpler.has_margin = false;
    simpler.complexity--;
    if (hypothesis->has_margin && follows_all(&simpler, evidence))
        *hypothesis = simpler;
}

// A round number is taken if it fits nearly as well as the best: within what the noise would give
// one more free setting, and a little.
static bool try_value(Hypothesis *hypothesis, Evidence *evidence, SettingId id, Value value,
                      double allowed) {
    Hypothesis rounder = *hypothesis;
    rounder.free &= ~setting_bit(id);
    rounder.settings.value[id] = value;
    if (!(value.number > 0) || !follows_all(&rounder, evidence) || rounder.cost > allowed)
        return false;
    *hypothesis = rounder;
    return true;
}

void simplify_numbers(Hypothesis *hypothesis, Evidence *evidence) {
    enum { MAX_DIGITS = 9 };
    const double noise = evidence->log->noise;
    Hypothesis best = *hypothesis;
    if (follows_all(&best, evidence))
        *hypothesis = best;
    // A game that rounds its moves gives only ranges, and any number within them will do.
    const double allowed =
        best.cost < EXACT_COST ? EXACT_COST
        : best.settings.value[SET_ROUND_MOVE].number != ROUND_OFF
            ? INFINITY
            : 1.3 * best.cost + 2 * dead_zone_cost(noise, evidence->is_strict ? noise : 0);
    const SettingSet threshold = hypothesis->settings.value[SET_APEX_SPEED].number > 0
                                     ? setting_bit(SET_APEX_SPEED) & ~evidence->fixed
                                     : 0;
    const SettingSet free = hypothesis->free;
    // The shortest numbers of all the settings go first, since each that is fixed narrows the rest.
    SettingSet left = free | threshold;
    for (int digits = 1; digits <= MAX_DIGITS; digits++) {
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            for (int as_number = 0;
                 as_number <= setting_at(id)->may_be_multiple && (left & setting_bit(id));
                 as_number++) {
                Value value = as_number ? scale_in_form(&hypothesis->settings, id, FORM_NUMBER)
                                        : hypothesis->settings.value[id];
                const double exact = value.number;
                value.number = round_to_digits(exact, digits);
                // A tenth off is too far to be worth a fit, except for a threshold.
                if ((id == SET_APEX_SPEED || fabs(value.number / exact - 1) < 0.1) &&
                    try_value(hypothesis, evidence, id, value, allowed))
                    left &= ~setting_bit(id);
            }
        }
    }
    hypothesis->free = free;
}

// Gravity-first has made one more change of speed by the time of each move, so what lasts n frames
// in move-first shows for n + 1 of its moves.
bool hypothesis_in_order(Hypothesis *hypothesis, Evidence *evidence, Order order) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const int later = (int)order - (int)jump.order;
    for (int attempt = 0; attempt < 4; attempt++) {
        Hypothesis other = *hypothesis;
        Value *value = other.settings.value;
        const int shift = later / 2;
        const double gravity = jump.gravity * jump_push_dt(&jump) * later / 2;
        value[SET_ORDER] = number_value(order);
        if (jump.model->launches && !model_has_window(jump.model) &&
            (other.free & setting_bit(SET_FORCE)))
            value[SET_FORCE].number = fmax(1e-9, value[SET_FORCE].number + gravity * jump.mass);
        if (other.free & setting_bit(SET_CUT_SPEED))
            value[SET_CUT_SPEED].number = fmax(1e-9, value[SET_CUT_SPEED].number + gravity);
        if (jump.model->window == WINDOW_SUSTAINS &&
            !(evidence->fixed & setting_bit(SET_HOLD_TIME)))
            value[SET_HOLD_TIME].number += shift;
        for (int i = 0; i < MAX_FITTED_JUMPS; i++) {
            other.press[i].hold += other.press[i].hold < FRAME_LIMIT && attempt % 2 ? shift : 0;
            other.press[i].lead =
                jump.model->launches || (i < evidence->count && evidence->jump[i]->air_number > 0)
                    ? 0
                    : max_int(0, other.press[i].lead - shift);
        }
        if (attempt >= 2 && (other.free & setting_bit(SET_FORCE)))
            value[SET_FORCE].number *= 1 - 1e-9;
        if (follows_all(&other, evidence)) {
            *hypothesis = other;
            return true;
        }
    }
    return false;
}

int hypothesis_digits(const Hypothesis *hypothesis, SettingSet which) {
    int total = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const double number = hypothesis->settings.value[id].number;
        for (int digits = 1; (which & setting_bit(id)) && digits < DIGITS_DATA &&
                             round_to_digits(number, digits) != number;
             digits++)
            total++;
    }
    return total;
}
