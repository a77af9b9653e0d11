#include "design/compare.h"

#include "design/change.h"
#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>

typedef struct {
    int count;
    Value value[MAX_VARIANTS];
} Values;

static void add(Values *values, Value value) {
    if (values->count == 0 || !values_equal(values->value[values->count - 1], value))
        values->value[values->count++] = value;
}

static Values choices_around(const Settings *settings, SettingId id) {
    Values values = {0};
    int count = names_count(setting_at(id)->choices);
    const int shown = id == SET_MODEL ? MODEL_COUNT : USUAL_VARIANTS;
    int first = clamp_int((int)settings->value[id].number - shown / 2, 0, count - shown);
    for (int i = first; i < count && values.count < shown; i++)
        add(&values, number_value(i));
    return values;
}

// The usual display rates, in order. Any other present rate takes the place of 144.
static Values rates_around(const Settings *settings) {
    double rates[USUAL_VARIANTS] = {30, 60, 120, 144, 240};
    double now = settings_amount(settings, SET_RATE);
    Values values = {0};
    if (now != 30 && now != 60 && now != 120 && now != 144 && now != 240) {
        int at = 3;
        for (rates[at] = now; at > 0 && rates[at - 1] > now; at--) {
            rates[at] = rates[at - 1];
            rates[at - 1] = now;
        }
        if (now > rates[4]) {
            rates[3] = rates[4];
            rates[4] = now;
        }
    }
    for (int i = 0; i < USUAL_VARIANTS; i++)
        add(&values, number_value(rates[i]));
    return values;
}

static Values holds_up_to_full(const Study *study) {
    Values values = {0};
    const int useful = outcome_useful_hold(&study->jump);
    add(&values, number_value(TAP_HOLD));
    for (int quarter = 1; quarter < 4; quarter++)
        add(&values, number_value(max_int(TAP_HOLD, useful * quarter / 4)));
    add(&values, (Value){0, FORM_WORD});
    return values;
}

// From 70 % to 130 % of the present value, or from 0 to 80 % of a typical one if it is 0 or a word.
static Values numbers_around(const Settings *settings, SettingId id) {
    Values values = {0};
    Value now = settings->value[id];
    bool is_zero_or_word = value_is_word(now) || now.number == 0;
    double typical = scale_typical(settings, id);
    for (int i = 0; i < USUAL_VARIANTS; i++) {
        Settings scratch = *settings;
        double number = is_zero_or_word ? round_to_digits(typical * i / 5, 2)
                                        : round_to_digits(now.number * (0.7 + 0.15 * i), 3);
        scratch.value[id] = (Value){number, value_is_word(now) ? FORM_NUMBER : now.form};
        scale_snap(&scratch, id);
        add(&values, i == (is_zero_or_word ? 0 : 2) ? now : scratch.value[id]);
    }
    return values;
}

static Values counts_around(const Settings *settings, SettingId id) {
    Values values = {0};
    int first =
        max_int(setting_at(id)->above_zero, (int)settings->value[id].number - USUAL_VARIANTS / 2);
    for (int i = 0; i < USUAL_VARIANTS; i++)
        add(&values, number_value(first + i));
    return values;
}

static Values values_to_compare(const Study *study, SettingId id) {
    if (setting_at(id)->choices)
        return choices_around(&study->settings, id);
    if (setting_at(id)->largest > 0)
        return counts_around(&study->settings, id);
    if (id == SET_RATE)
        return rates_around(&study->settings);
    return id == SET_HOLD ? holds_up_to_full(study) : numbers_around(&study->settings, id);
}

void compare_setting(const Study *study, SettingId id, double locked_height, Effort effort,
                     Comparison *comparison) {
    Values values = values_to_compare(study, id);
    if (id == SET_MODEL)
        locked_height = study->full.ends ? study->full.height : NAN;
    comparison->setting = id;
    comparison->count = 0;
    for (int i = 0; i < values.count; i++) {
        Variant *variant = &comparison->variant[comparison->count];
        Settings *settings = &variant->settings;
        Value value = values.value[i];
        Error error;
        *settings = study->settings;
        if (id == SET_MODEL)
            settings->value[SET_HOLD].form = FORM_WORD;
        variant->is_current = values_equal(value, study->settings.value[id]);
        if (variant->is_current && id != SET_MODEL)
            variant->outcome = study->outcome;
        else if (!change_with_outcome(settings, id, value, locked_height, effort, &variant->outcome,
                                      &error))
            continue;
        variant->name = format_value(id, settings->value[id]);
        variant->jump = settings_jump(settings);
        variant->figures = id == SET_MODEL ? figures_of(settings) : figures_unknown();
        comparison->count++;
    }
}

void compare_candidates(const Study *study, const Candidates *candidates, Comparison *comparison) {
    bool has_current = false;
    comparison->setting = SETTING_COUNT;
    comparison->count = 0;
    for (int i = 0; i < candidates->count; i++) {
        const Candidate *candidate = &candidates->items[i];
        comparison->variant[comparison->count++] = (Variant){.name = candidate->name,
                                                             .jump = candidate->jump,
                                                             .outcome = candidate->outcome,
                                                             .figures = candidate->figures,
                                                             .is_current = candidate->is_current};
        has_current |= candidate->is_current;
    }
    if (!has_current)
        comparison->variant[comparison->count++] = (Variant){.name = phrase("now"),
                                                             .jump = study->jump,
                                                             .outcome = study->outcome,
                                                             .figures = candidates->current,
                                                             .is_current = true};
}
