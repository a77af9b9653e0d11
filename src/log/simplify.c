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

// Fixes a setting at `value` and refits the rest. Keeps the result if every frame still follows and
// the cost is at most `max_cost`.
static bool try_value(Hypothesis *hypothesis, Evidence *evidence, SettingId id, Value value,
                      double max_cost) {
    Hypothesis rounder = *hypothesis;
    rounder.free &= ~setting_bit(id);
    rounder.settings.value[id] = value;
    if (!(value.number > 0) || !follows_all(&rounder, evidence) || rounder.cost > max_cost)
        return false;
    *hypothesis = rounder;
    return true;
}

// How much worse a fit with a rounder number may be. It trades accuracy for short numbers.
#define MAX_COST_RATIO 1.3
// Rounding that changes a value by more than this fraction is not worth a refit.
#define MAX_ROUNDING_CHANGE 0.1

void simplify_numbers(Hypothesis *hypothesis, Evidence *evidence) {
    enum { MAX_DIGITS = 9 };
    const double noise = evidence->log->noise;
    Hypothesis best = *hypothesis;
    if (follows_all(&best, evidence))
        *hypothesis = best;
    // A rounder number may cost a little more than the best fit, plus what one free setting gains
    // by fitting noise. If the game rounds its moves, any number that follows will do.
    const double max_cost = best.cost < EXACT_COST ? EXACT_COST
                            : settings_round_moves(&best.settings)
                                ? INFINITY
                                : MAX_COST_RATIO * best.cost +
                                      2 * dead_zone_cost(noise, evidence->is_strict ? noise : 0);
    const SettingSet threshold = hypothesis->settings.value[SET_APEX_SPEED].number > 0
                                     ? setting_bit(SET_APEX_SPEED) & ~evidence->fixed
                                     : 0;
    const SettingSet free = hypothesis->free;
    // Try one digit on every setting, then two, and so on: each that is fixed constrains the rest.
    SettingSet unrounded = free | threshold;
    for (int digits = 1; digits <= MAX_DIGITS; digits++) {
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            for (int as_number = 0;
                 as_number <= setting_at(id)->may_be_multiple && (unrounded & setting_bit(id));
                 as_number++) {
                Value value = as_number ? scale_in_form(&hypothesis->settings, id, FORM_NUMBER)
                                        : hypothesis->settings.value[id];
                const double exact = value.number;
                value.number = round_to_digits(exact, digits);
                // apex-speed is only loosely known, so any rounding of it is tried.
                if ((id == SET_APEX_SPEED ||
                     fabs(value.number / exact - 1) < MAX_ROUNDING_CHANGE) &&
                    try_value(hypothesis, evidence, id, value, max_cost))
                    unrounded &= ~setting_bit(id);
            }
        }
    }
    hypothesis->free = free;
}

// At each move, gravity-first has made one more change of speed than move-first. So what lasts n
// frames in move-first shows for n + 1 moves.
bool hypothesis_in_order(Hypothesis *hypothesis, Evidence *evidence, Order order) {
    const Jump jump = settings_jump(&hypothesis->settings);
    const int half_frames = (int)order - (int)jump.order;
    // Odd attempts also shift the holds. The last two lower the force slightly, to break a tie.
    for (int attempt = 0; attempt < 4; attempt++) {
        Hypothesis other = *hypothesis;
        Value *value = other.settings.value;
        const int shift = half_frames / 2;
        const double gravity = jump.gravity * jump_accel_dt(&jump) * half_frames / 2;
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
            other.press[i].hidden_frames =
                jump.model->launches || (i < evidence->count && evidence->jump[i]->air_number > 0)
                    ? 0
                    : max_int(0, other.press[i].hidden_frames - shift);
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
