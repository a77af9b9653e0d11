#include "game/retune.h"

#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>

// A smaller sensitivity is no pivot: the number would have to change too much.
static const double MIN_PIVOT = 0.01;

// A sensitivity this close to 1 means that the setting is proportional to the number.
static const double PROPORTIONAL_TOLERANCE = 1e-6;

// The largest relative error at which a setting has reached its target.
static const double TARGET_TOLERANCE = 1e-7;

// Smaller relative changes of a number and of a setting are rounding error, and are dropped.
static const double MIN_NUMBER_CHANGE = 1e-8, MIN_SETTING_CHANGE = 1e-9;

// Results are rounded to this many digits, to drop the solver's rounding error.
enum { DIGITS_KEPT = 12 };

// A square system of equations. Row i says that setting[i] equals target[i], and its unknown is
// number[i].
typedef struct {
    const Reading *reading;
    int count;
    SettingId setting[SETTING_COUNT];
    double target[SETTING_COUNT];
    int number[SETTING_COUNT];
} System;

double *retune_start(const Reading *reading) {
    double *values = memory_resize(NULL, (size_t)reading->numbers.count, sizeof *values);
    for (int i = 0; i < reading->numbers.count; i++)
        values[i] = reading->numbers.items[i].site.value;
    return values;
}

// Whether the number may be changed to reach setting `id`. One that affects the run speed or the
// rate is changed only for that setting.
static bool may_change(const Reading *reading, int number, SettingId id, bool is_asked) {
    SiteKind kind = reading->numbers.items[number].site.kind;
    if (kind == SITE_DEFAULT || (kind == SITE_WORLD && !is_asked))
        return false;
    return (id == SET_RUN || reading_sensitivity(reading, SET_RUN, number) == 0) &&
           (id == SET_RATE || reading_sensitivity(reading, SET_RATE, number) == 0);
}

static int cheapest_number(const Reading *reading, SettingId id, bool is_asked) {
    int best = -1;
    for (int i = 0; i < reading->numbers.count; i++)
        if (reading_sensitivity(reading, id, i) != 0 && may_change(reading, i, id, is_asked) &&
            (best < 0 || reading_number_cost(reading, i) < reading_number_cost(reading, best)))
            best = i;
    return best;
}

bool retune_can_change(const Reading *reading, SettingId id, bool is_asked) {
    return cheapest_number(reading, id, is_asked) >= 0;
}

SourceScale retune_scale(const Reading *reading, SettingId id) {
    int number = cheapest_number(reading, id, true);
    Value value = reading->settings.value[id];
    if (number < 0)
        return (SourceScale){0, false, value.form};
    const Site *site = &reading->numbers.items[number].site;
    bool is_grid = site->is_whole &&
                   fabs(reading_sensitivity(reading, id, number) - 1) < PROPORTIONAL_TOLERANCE;
    return (SourceScale){is_grid ? value.number / fabs(site->value) : 1, is_grid, value.form};
}

// Gaussian elimination, a row at a time, with the cheapest number as each row's pivot. `rows` has
// the earlier rows, already reduced. False if this setting already follows from them.
static bool add_equation(System *system, double *rows, SettingId id, double target, bool is_asked,
                         int cost_limit) {
    const Reading *reading = system->reading;
    int count = reading->numbers.count, pivot = -1;
    double *row = rows + (size_t)system->count * (size_t)count;
    for (int i = 0; i < count; i++)
        row[i] = reading_sensitivity(reading, id, i);
    for (int earlier = 0; earlier < system->count; earlier++) {
        const double *above = rows + (size_t)earlier * (size_t)count;
        double factor = row[system->number[earlier]] / above[system->number[earlier]];
        for (int i = 0; i < count; i++)
            row[i] -= factor * above[i];
    }
    for (int i = 0; i < count; i++)
        if (fabs(row[i]) > MIN_PIVOT && may_change(reading, i, id, is_asked) &&
            reading_number_cost(reading, i) < cost_limit &&
            (pivot < 0 || reading_number_cost(reading, i) < reading_number_cost(reading, pivot)))
            pivot = i;
    if (pivot < 0)
        return false;
    system->setting[system->count] = id;
    system->target[system->count] = target;
    system->number[system->count++] = pivot;
    return true;
}

static double residual(const System *system, int row, const double *values) {
    return formula_value(&system->reading->formula[system->setting[row]], values) -
           system->target[row];
}

// Solves the augmented matrix in place, with partial pivoting. The last column becomes the answer.
static void solve_linear(double matrix[SETTING_COUNT][SETTING_COUNT + 1], int size) {
    for (int column = 0; column < size; column++) {
        int pivot = column;
        for (int row = column; row < size; row++)
            pivot = fabs(matrix[row][column]) > fabs(matrix[pivot][column]) ? row : pivot;
        double divisor = matrix[pivot][column];
        for (int i = 0; i <= size; i++) {
            double entry = matrix[pivot][i];
            matrix[pivot][i] = matrix[column][i];
            matrix[column][i] = entry / divisor;
        }
        for (int row = 0; row < size; row++) {
            double factor = row == column ? 0 : matrix[row][column];
            for (int i = 0; i <= size; i++)
                matrix[row][i] -= factor * matrix[column][i];
        }
    }
}

// Newton's method on the numbers' logarithms, so that none changes its sign.
static void solve_system(const System *system, double *values) {
    enum { ITERATIONS = 60 };  // each changes a number by a factor of e at most
    const double nudge = 1e-5; // the step of the finite difference
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        double matrix[SETTING_COUNT][SETTING_COUNT + 1];
        for (int row = 0; row < system->count; row++) {
            matrix[row][system->count] = -residual(system, row, values);
            for (int column = 0; column < system->count; column++) {
                const double before = values[system->number[column]];
                values[system->number[column]] *= exp(nudge);
                matrix[row][column] =
                    (residual(system, row, values) + matrix[row][system->count]) / nudge;
                values[system->number[column]] = before;
            }
        }
        solve_linear(matrix, system->count);
        for (int i = 0; i < system->count; i++)
            if (isfinite(matrix[i][system->count]))
                values[system->number[i]] *= exp(fmax(-1, fmin(1, matrix[i][system->count])));
    }
}

static double target_of(const Reading *reading, const Settings *wanted, SettingId id) {
    return scale_in_form(wanted, id, reading->settings.value[id].form).number;
}

static bool check_result(const Reading *reading, const Settings *wanted, SettingSet required,
                         const double *values, Error *error) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        double target = target_of(reading, wanted, id);
        if ((required & setting_bit(id)) && reading->formula[id].count > 0 &&
            (settings_is_off(wanted, id) || !(fabs(formula_value(&reading->formula[id], values) -
                                                   target) <= TARGET_TOLERANCE * fabs(target))))
            return FAIL(error, STATUS_NO_ANSWER,
                        "no values of the game's own numbers give %s %s along with the rest",
                        setting_at(id)->name, format_value(id, wanted->value[id]).text);
    }
    return true;
}

bool retune(const Reading *reading, const Settings *wanted, SettingSet changed, SettingSet asked,
            double *values, Error *error) {
    // To hold a setting other than force and gravity, only a named number with no other use is
    // changed. This matches COST_INLINE in origins.c.
    enum { MINOR_COST_LIMIT = 6 };
    // An adjusted force or gravity is not the code's own value, so it is not held fixed.
    const SettingSet required =
        changed | (reading->is_adjusted ? 0 : setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY));
    System system = {.reading = reading};
    double *rows =
        memory_resize(NULL, (size_t)SETTING_COUNT * (size_t)reading->numbers.count, sizeof *rows);
    // Equations are added by priority: the changed settings, then force and gravity, then the rest.
    for (int pass = 0; pass < (reading->is_adjusted ? 1 : 3); pass++) {
        SettingSet which = pass == 0 ? changed : pass == 1 ? required & ~changed : ~required;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if ((which & setting_bit(id)) && reading->formula[id].count > 0 &&
                !settings_is_off(wanted, id))
                add_equation(
                    &system, rows, id,
                    target_of(reading, changed & setting_bit(id) ? wanted : &reading->settings, id),
                    asked & changed & setting_bit(id), pass == 2 ? MINOR_COST_LIMIT : INT32_MAX);
    }
    free(rows);
    solve_system(&system, values);
    Settings goal = reading->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        goal.value[id] = changed & setting_bit(id) ? scale_in_form(wanted, id, goal.value[id].form)
                                                   : goal.value[id];
    if (!check_result(reading, &goal, required, values, error))
        return false;
    for (int i = 0; i < reading->numbers.count; i++) {
        const Site *site = &reading->numbers.items[i].site;
        double rounded = site->is_whole ? copysign(fmax(1, round(fabs(values[i]))), values[i])
                                        : round_to_digits(values[i], DIGITS_KEPT);
        values[i] = fabs(values[i] - site->value) <= MIN_NUMBER_CHANGE * fabs(site->value)
                        ? site->value
                        : rounded;
    }
    return true;
}

void retune_apply(const Reading *reading, const double *values, SettingSet which,
                  Settings *settings) {
    double *before = retune_start(reading);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!(which & setting_bit(id)) || reading->formula[id].count == 0)
            continue;
        Value value = reading->settings.value[id];
        double number = formula_value(&reading->formula[id], values);
        if (fabs(number - formula_value(&reading->formula[id], before)) >
            MIN_SETTING_CHANGE * value.number)
            value.number = round_to_digits(number, DIGITS_KEPT);
        settings->value[id] = value;
    }
    free(before);
}
