#include "game/fit/numbers.h"

#include "game/guess/words.h"

#include <math.h>
#include <stdlib.h>

// A smaller sensitivity is rounding error in the finite difference.
static const double MIN_SENSITIVITY = 1e-5;

// The cost of changing a number is the sum of these, plus 1 for each setting that it affects.
enum {
    COST_OF_DEFAULT = 300,
    COST_OF_WORLD = 200,
    COST_OF_OTHER_JUMP = 100,
    COST_OF_GENERAL_CONSTANT = 60, // shared, and not named for the jump, such as the size of a tile
    COST_OF_COEFFICIENT = 50,
    COST_OF_MASS = 20, // mass affects every force on the body
    COST_OF_SHARING = 10,
    COST_OF_FACTOR = 1,        // the number that it multiplies is the one that people tune
    COST_OF_UNRELATED_NAME = 2 // its name says neither jump nor gravity
};

double number_sensitivity(const Reading *reading, int number, SettingId id) {
    const double nudge = 1e-3; // the relative step of the finite difference
    const Formula *formula = &reading->formula[id];
    if (!formula_has_site(formula, number))
        return 0;
    // A link gives its setting and no other, even while it is 0.
    if (reading->numbers.items[number].site.kind == SITE_LINKED)
        return 1;
    double *values = memory_resize(NULL, (size_t)reading->numbers.count, sizeof *values);
    for (int i = 0; i < reading->numbers.count; i++)
        values[i] = reading->numbers.items[i].site.value;
    const double before = formula_value(formula, values);
    values[number] *= 1 + nudge;
    const double share = (formula_value(formula, values) / before - 1) / nudge;
    free(values);
    return fabs(share) > MIN_SENSITIVITY ? share : 0;
}

static bool is_direction(const Site *site) {
    if (fabs(site->value) != 1 || site->kind >= SITE_WORLD || site->kind == SITE_LINKED)
        return false;
    if (site->kind == SITE_INLINE || site->component)
        return true;
    return strstr(symbol_folded(site->name), "dir") || strstr(symbol_folded(site->name), "sign");
}

static bool is_coefficient(const Site *site) {
    if (is_direction(site))
        return true;
    return site->kind == SITE_INLINE && (site->value == 2 || site->value == 0.5);
}

static bool is_named_as_factor(const Site *site) {
    Symbol name = symbol_folded(site->name);
    return name && (strstr(name, "mult") || strstr(name, "factor") || strstr(name, "modifier"));
}

static int cost_of_place(const Number *number) {
    const Site *site = &number->site;
    if (site->kind == SITE_DEFAULT)
        return COST_OF_DEFAULT;
    if (site->kind == SITE_WORLD)
        return COST_OF_WORLD;
    if (number->is_of_other_jump)
        return COST_OF_OTHER_JUMP;
    if (is_coefficient(site))
        return COST_OF_COEFFICIENT;
    if (site->kind == SITE_INLINE)
        return COST_OF_INLINE_NUMBER;
    if (symbol_is(site->name, "mass"))
        return COST_OF_MASS;
    if (!number->is_shared)
        return is_named_as_factor(site) ? COST_OF_FACTOR : 0;
    const bool is_about_motion = words_have(site->name, WORD_JUMP | WORD_GRAVITY | WORD_SPEED);
    return is_about_motion ? COST_OF_SHARING : COST_OF_GENERAL_CONSTANT;
}

int number_cost(const Reading *reading, int number) {
    const Number *at = &reading->numbers.items[number];
    int cost = cost_of_place(at);
    if (!words_have(at->site.name, WORD_JUMP | WORD_GRAVITY))
        cost += COST_OF_UNRELATED_NAME;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        cost += number_sensitivity(reading, number, id) != 0;
    return cost;
}

// In "vy += 0.5" the 0.5 is the gravity itself, since no other number gives it.
bool number_is_structural(const Reading *reading, int number, SettingId id) {
    const Site *site = &reading->numbers.items[number].site;
    if (!is_coefficient(site))
        return false;
    for (int i = 0; i < reading->numbers.count; i++) {
        const Number *other = &reading->numbers.items[i];
        if (is_direction(&other->site) || i == number || number_sensitivity(reading, i, id) == 0)
            continue;
        if (number_sensitivity(reading, i, SET_RATE) != 0)
            continue;
        if (is_direction(site) || cost_of_place(other) < COST_OF_COEFFICIENT)
            return true;
    }
    return false;
}
