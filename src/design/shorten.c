#include "design/shorten.h"

#include "design/metric.h"
#include "design/tie.h"
#include "settings/format.h"
#include "settings/scale.h"

#include <math.h>

// Relative. A metric that moves this little is the same to about six digits.
#define RETYPED_TOLERANCE 2e-6

// Relative. A larger one gives shorter numbers and a less exact jump.
#define HEIGHT_TOLERANCE 1e-4

// Relative. It limits the change in a setting that no height depends on, such as max-fall.
#define SETTING_TOLERANCE 1e-3

static bool is_near(double value, double target, double tolerance) {
    return fabs(value - target) <= tolerance * fabs(target);
}

static bool gives_same_jump(const Study *trial, const Study *target) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!is_near(trial->settings.value[id].number, target->settings.value[id].number,
                     id == SET_RUN ? HEIGHT_TOLERANCE : SETTING_TOLERANCE))
            return false;
    // A jump that was tuned to a ledge must not fall short of it.
    if (trial->outcome.height < target->outcome.height * (1 - METRIC_TOLERANCE))
        return false;
    return is_near(trial->outcome.height, target->outcome.height, HEIGHT_TOLERANCE) &&
           is_near(trial->smallest.height, target->smallest.height, HEIGHT_TOLERANCE) &&
           (trial->outcome.apex_frame == target->outcome.apex_frame ||
            tie_in_outcome(target) != TIE_NONE) &&
           (trial->outcome.ledge_first >= 0) == (target->outcome.ledge_first >= 0);
}

// Returns whether a shorter value was found. At each length, the nearest rounding is tried before
// its two neighbours.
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
                !(avoids_ties && tie_in_outcome(&trial) != TIE_NONE))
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
    // A tie may come from another number, so the second attempt allows one.
    for (int i = 0; i < numbers.count; i++)
        if (numbers.may_change[i] && numbers.values[i] != 0 &&
            !shorten_one(numbers, i, &target, true))
            shorten_one(numbers, i, &target, false);
}

static Settings settings_with_values(const void *context, const double *values) {
    Settings settings = *(const Settings *)context;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settings.value[id].number = values[id];
    return settings;
}

void shorten_settings(Settings *settings, SettingSet which) {
    double values[SETTING_COUNT];
    bool may_change[SETTING_COUNT];
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        values[id] = settings->value[id].number;
        may_change[id] =
            (which & setting_bit(id)) && !setting_at(id)->choices && scale_grid(settings, id) == 0;
    }
    shorten((Numbers){values, may_change, SETTING_COUNT, settings_with_values, settings});
    *settings = settings_with_values(settings, values);
}

bool is_short_number(double value) {
    const double tolerance = 1e-11; // relative; allows for the rounding of a solved value
    return is_near(round_to_digits(value, DIGITS_SHOWN), value, tolerance);
}

static bool study_of(Numbers numbers, int index, double value, Study *study) {
    Error unused;
    numbers.values[index] = value;
    Settings settings = numbers.settings_of(numbers.context, numbers.values);
    return study_make(&settings, study, &unused);
}

// Scores a trial: 0 if it is lower than the target, and otherwise 1 plus the number of other
// measures that it keeps.
static int match_score(Numbers numbers, int index, double value, const Study *target) {
    Study trial;
    if (!study_of(numbers, index, value, &trial) || trial.outcome.height < target->outcome.height)
        return 0;
    return 1 + (trial.smallest.height >= target->smallest.height) +
           (trial.outcome.apex_frame == target->outcome.apex_frame) +
           (trial.outcome.air_frames >= target->outcome.air_frames);
}

void round_for_storage(Numbers numbers, int index, double stored, double storage_error) {
    // In units of the last digit. Rounding can err by half a unit, and storing by one more.
    static const int OFFSETS[] = {0, 1, -1, 2, -2};
    const double exact = numbers.values[index], unit = pow(10, ceil(log10(storage_error)));
    Study target;
    if (!study_of(numbers, index, exact, &target))
        return;
    bool has_few_digits = round_to_digits(round(exact / unit) * unit, DIGITS_DATA) == exact;
    double best = exact;
    int best_score = has_few_digits ? match_score(numbers, index, stored, &target) : 0;
    for (int i = 0; i < COUNT_OF(OFFSETS); i++) {
        double value = round_to_digits((round(exact / unit) + OFFSETS[i]) * unit, DIGITS_DATA);
        int score = min_int(match_score(numbers, index, value - storage_error, &target),
                            match_score(numbers, index, value + storage_error, &target));
        if (score > best_score && value * exact > 0) {
            best = value;
            best_score = score;
        }
    }
    numbers.values[index] = best;
}

int digits_to_retype(const Settings *before, const Settings *after) {
    for (int digits = DIGITS_SHOWN; digits < DIGITS_DATA; digits++) {
        Settings typed = *after;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (!values_equal(before->value[id], after->value[id]))
                typed.value[id].number = round_to_digits(after->value[id].number, digits);
        bool same = true;
        for (Metric metric = 0; metric < METRIC_COUNT && same; metric++) {
            double exact = metric_of(after, metric);
            same = !(fabs(metric_of(&typed, metric) - exact) > RETYPED_TOLERANCE * exact);
        }
        if (same)
            return digits;
    }
    return DIGITS_DATA;
}
