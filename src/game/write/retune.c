#include "game/write/retune.h"

#include "game/fit/numbers.h"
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
    if (number_is_structural(reading, number, id))
        return false;
    return (id == SET_RUN || number_sensitivity(reading, number, SET_RUN) == 0) &&
           (id == SET_RATE || number_sensitivity(reading, number, SET_RATE) == 0);
}

static int cheapest_number(const Reading *reading, SettingId id, bool is_asked) {
    int best = -1;
    for (int i = 0; i < reading->numbers.count; i++)
        if (number_sensitivity(reading, i, id) != 0 && may_change(reading, i, id, is_asked) &&
            (best < 0 || number_cost(reading, i) < number_cost(reading, best)))
            best = i;
    return best;
}

bool retune_can_change(const Reading *reading, SettingId id, bool is_asked) {
    return cheapest_number(reading, id, is_asked) >= 0;
}

// One that feeds force and gravity both is changed with another number, which hides its steps.
static bool feeds_only(const Reading *reading, int number, SettingId id) {
    for (SettingId other = SET_FORCE; other <= SET_GRAVITY; other++)
        if (other != id && setting_is_force_or_gravity(id) &&
            number_sensitivity(reading, number, other) != 0)
            return false;
    return true;
}

SourceScale retune_scale(const Reading *reading, SettingId id) {
    const int number = cheapest_number(reading, id, true);
    const Value value = reading->settings.value[id];
    if (number < 0)
        return (SourceScale){.form = value.form};
    const Site *site = &reading->numbers.items[number].site;
    const bool is_proportional =
        fabs(number_sensitivity(reading, number, id) - 1) < PROPORTIONAL_TOLERANCE;
    if (site->is_whole && is_proportional && feeds_only(reading, number, id))
        return (SourceScale){
            .unit = value.number / fabs(site->value), .whole = true, .form = value.form};
    return (SourceScale){.unit = 1, .form = value.form};
}

// Gaussian elimination, a row at a time, with the cheapest number as each row's pivot. `rows` has
// the earlier rows, already reduced. False if this setting already follows from them.
static bool add_equation(System *system, double *rows, SettingId id, double target, bool is_asked,
                         int cost_limit) {
    const Reading *reading = system->reading;
    int count = reading->numbers.count, pivot = -1;
    double *row = rows + (size_t)system->count * (size_t)count;
    for (int i = 0; i < count; i++)
        row[i] = number_sensitivity(reading, i, id);
    for (int earlier = 0; earlier < system->count; earlier++) {
        const double *above = rows + (size_t)earlier * (size_t)count;
        double factor = row[system->number[earlier]] / above[system->number[earlier]];
        for (int i = 0; i < count; i++)
            row[i] -= factor * above[i];
    }
    for (int i = 0; i < count; i++)
        if (fabs(row[i]) > MIN_PIVOT && may_change(reading, i, id, is_asked) &&
            number_cost(reading, i) < cost_limit &&
            (pivot < 0 || number_cost(reading, i) < number_cost(reading, pivot)))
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

static bool check_result(const Reading *reading, const Settings *goal, SettingSet required,
                         const double *values, Error *error) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!(required & setting_bit(id)) || reading->formula[id].count == 0)
            continue;
        const double target = goal->value[id].number;
        const double miss = formula_value(&reading->formula[id], values) - target;
        if (!(fabs(miss) <= TARGET_TOLERANCE * fabs(target)))
            return FAIL(error, STATUS_NO_ANSWER,
                        "no values of the game's own numbers give %s %s along with the rest",
                        setting_at(id)->name, format_value(id, goal->value[id]).text);
    }
    return true;
}

// The number that the setting is linked to; -1 for none.
static int linked_number(const Reading *reading, SettingId id) {
    for (int i = 0; i < reading->numbers.count; i++)
        if (reading->numbers.items[i].site.kind == SITE_LINKED &&
            formula_has_site(&reading->formula[id], i))
            return i;
    return -1;
}

// Equations are added by priority: the changed settings, then the others that are required, and
// then the rest. To hold one of the rest, only a named number with no other use is changed.
static System make_system(const Reading *reading, const Settings *goal, SettingSet changed,
                          SettingSet required, SettingSet asked) {
    const SettingSet groups[] = {changed, required & ~changed, ~required};
    const int cost_limits[] = {INT32_MAX, INT32_MAX, COST_OF_INLINE_NUMBER};
    System system = {.reading = reading};
    double *rows =
        memory_resize(NULL, (size_t)SETTING_COUNT * (size_t)reading->numbers.count, sizeof *rows);
    for (int group = 0; group < COUNT_OF(groups); group++) {
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            if (!(groups[group] & setting_bit(id)) || reading->formula[id].count == 0)
                continue;
            if (settings_is_off(goal, id) || linked_number(reading, id) >= 0)
                continue;
            // An air jump is a jump of its own, whose height is kept rather than its force.
            if (id == SET_AIR_FORCE && !(changed & setting_bit(id)))
                continue;
            add_equation(&system, rows, id, goal->value[id].number,
                         asked & changed & setting_bit(id), cost_limits[group]);
        }
    }
    free(rows);
    return system;
}

// A link may be 0 or change its sign, which the system's logarithms cannot do.
static void solve_links(const Reading *reading, const Settings *goal, SettingSet changed,
                        double *values) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const int number = linked_number(reading, id);
        if (number < 0 || !(changed & setting_bit(id)))
            continue;
        values[number] = 1;
        values[number] = goal->value[id].number / formula_value(&reading->formula[id], values);
    }
}

static double rounded_for_site(const Site *site, double value) {
    if (site->kind == SITE_LINKED)
        return site->is_whole ? round(value) : round_to_digits(value, DIGITS_DATA);
    if (fabs(value - site->value) <= MIN_NUMBER_CHANGE * fabs(site->value))
        return site->value;
    if (site->is_whole)
        return copysign(fmax(1, round(fabs(value))), value);
    return round_to_digits(value, DIGITS_KEPT);
}

bool retune(const Reading *reading, const Settings *wanted, SettingSet changed, SettingSet asked,
            double *values, Error *error) {
    const SettingSet held = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    Settings goal = reading->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!(changed & setting_bit(id)))
            continue;
        goal.value[id] = scale_in_form(wanted, id, goal.value[id].form);
        if (value_is_word(goal.value[id]))
            return FAIL(error, STATUS_NO_ANSWER, "%s is %s, which is no number to write",
                        setting_at(id)->name, format_value(id, goal.value[id]).text);
    }
    const System system = make_system(reading, &goal, changed, changed | held, asked);
    solve_system(&system, values);
    solve_links(reading, &goal, changed, values);
    if (!check_result(reading, &goal, changed | held, values, error))
        return false;
    for (int i = 0; i < reading->numbers.count; i++)
        if (values[i] != reading->numbers.items[i].site.value)
            values[i] = rounded_for_site(&reading->numbers.items[i].site, values[i]);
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
        const double change = fabs(number - formula_value(&reading->formula[id], before));
        if (change > 0 && linked_number(reading, id) >= 0)
            value.number = round_to_digits(number, DIGITS_DATA);
        else if (change > MIN_SETTING_CHANGE * value.number)
            value.number = round_to_digits(number, DIGITS_KEPT);
        settings->value[id] = value;
    }
    free(before);
}
