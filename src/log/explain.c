#include "log/explain.h"

#include "log/simplify.h"
#include "settings/scale.h"

// Whether the log follows once `id` is set to `start`, and fitted if `is_free`. If so, updates
// `settings`.
static bool explains(const Log *log, Settings *settings, SettingId id, Value start, bool is_free) {
    Evidence evidence = evidence_start(log, 0);
    Hypothesis hypothesis = {.settings = *settings, .free = is_free ? setting_bit(id) : 0};
    hypothesis.settings.value[id] = start;
    const Jump jump = settings_jump(&hypothesis.settings);
    for (int attempt = 0; attempt < 2 && is_free; attempt++) {
        Hypothesis trial = hypothesis;
        for (int i = 0; i < evidence.count; i++)
            trial.press[i] = attempt == 0 ? (Press){FRAME_LIMIT, !jump.model->launches &&
                                                                     jump.order == ORDER_MOVE_FIRST}
                                          : log_compare_jump(log, evidence.jump[i], &jump).press;
        trial.has_margin = log->step < COARSE_STEP && jump.round_move == ROUND_OFF;
        hypothesis_refit(&trial, &evidence, evidence_frames(&evidence));
        if (trial.frames == evidence_frames(&evidence)) {
            simplify_numbers(&trial, &evidence);
            hypothesis = trial;
            break;
        }
    }
    Error unused;
    const Jump changed = settings_jump(&hypothesis.settings);
    if (!settings_check(&hypothesis.settings, &unused) ||
        log_compare_jump(log, evidence.jump[0], &changed).frames < log_frames(evidence.jump[0]) ||
        !log_compare(log, &hypothesis.settings).matches)
        return false;
    *settings = hypothesis.settings;
    return true;
}

SettingId log_explain(const Log *log, Settings *settings) {
    // The most common mistakes first. A change of force can imitate a change of order, so order
    // comes before force.
    static const SettingId SUSPECTS[] = {
        SET_ORDER,     SET_UNITS,        SET_ROUND_MOVE, SET_FORCE,    SET_GRAVITY,
        SET_RATE,      SET_FALL_GRAVITY, SET_DRAG,       SET_MAX_FALL, SET_RELEASE_GRAVITY,
        SET_CUT_SPEED, SET_CUT_SCALE,    SET_APEX_SCALE, SET_AIR_FORCE};
    for (int i = 0; i < COUNT_OF(SUSPECTS); i++) {
        const SettingId id = SUSPECTS[i];
        NameAt *choices = setting_at(id)->choices;
        Value start = settings->value[id];
        for (int choice = 0; choices && choices(choice); choice++)
            if (explains(log, settings, id, number_value(choice), false))
                return id;
        if (value_is_word(start) || start.number == 0)
            start = number_value(scale_typical(settings, id) / (id == SET_DRAG ? 10 : 2));
        if (!choices && !settings_inactive_reason(settings, id) &&
            explains(log, settings, id, start, true))
            return id;
    }
    return SETTING_COUNT;
}
