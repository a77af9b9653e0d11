#include "design/shorten.h"

#include "design/notes.h"
#include "settings/format.h"

#include <math.h>

#define HEIGHT_TOLERANCE 1e-4

// For a setting that no height depends on, such as max-fall.
#define SETTING_TOLERANCE 1e-3

static bool is_near(double value, double target, double tolerance) {
    return fabs(value - target) <= tolerance * fabs(target);
}

static bool gives_same_jump(const Study *trial, const Study *target) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!is_near(trial->settings.value[id].number, target->settings.value[id].number,
                     id == SET_RUN ? HEIGHT_TOLERANCE : SETTING_TOLERANCE))
            return false;
    return is_near(trial->outcome.height, target->outcome.height, HEIGHT_TOLERANCE) &&
           is_near(trial->smallest.height, target->smallest.height, HEIGHT_TOLERANCE) &&
           (trial->outcome.apex_frame == target->outcome.apex_frame || notes_sits_on_tie(target)) &&
           (trial->outcome.ledge_first >= 0) == (target->outcome.ledge_first >= 0);
}

// Returns whether it found one. The nearest rounding is tried before its two neighbours.
static bool shorten_one(Numbers numbers, int index, const Study *target, bool avoids_ties) {
    static const int NEIGHBOURS[] = {0, 1, -1};
    const double exact = numbers.values[index];
    for (int digits = 1; digits < DIGITS_DATA; digits++) {
        double unit = pow(10, floor(log10(fabs(exact))) + 1 - digits);
        for (int i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
            numbers.values[index] =
                round_to_digits(round_to_digits(exact, digits) + NEIGHBOURS[i] * unit, digits);
            Settings settings = numbers.settings_of(numbers.context, numbers.values);
            Study trial;
            Error unused;
            if (study_make(&settings, &trial, &unused) && gives_same_jump(&trial, target) &&
                !(avoids_ties && notes_sits_on_tie(&trial)))
                return true;
        }
    }
    numbers.values[index] = exact;
    return false;
}

void shorten(Numbers numbers) {
    Settings settings = numbers.settings_of(numbers.context, numbers.values);
    Study target;
    Error unused;
    if (!study_make(&settings, &target, &unused))
        return;
    // A tie may be none of this number's doing.
    for (int i = 0; i < numbers.count; i++)
        if (numbers.may_change[i] && numbers.values[i] != 0 &&
            !shorten_one(numbers, i, &target, true))
            shorten_one(numbers, i, &target, false);
}
