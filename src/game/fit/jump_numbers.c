// Which of the game's numbers its jumps share, and which each has to itself.
#include "game/fit/jump_list.h"
#include "game/fit/numbers.h"

#include <math.h>

// Sensitivities are finite differences, so equal ones differ by this much.
static const double SENSITIVITY_TOLERANCE = 1e-3;

static int number_at_site(const Reading *reading, const Site *site) {
    for (int i = 0; i < reading->numbers.count; i++) {
        const Site *own = &reading->numbers.items[i].site;
        if (own->file == site->file && own->start == site->start && own->name == site->name)
            return i;
    }
    return NO_NUMBER;
}

static double sensitivity_at_site(const Reading *reading, const Site *site, SettingId id) {
    const int number = number_at_site(reading, site);
    return number == NO_NUMBER ? 0 : number_sensitivity(reading, number, id);
}

int reading_force_number(const Reading *reading) {
    int best = NO_NUMBER;
    for (int i = 0; i < reading->numbers.count; i++) {
        if (number_sensitivity(reading, i, SET_FORCE) == 0 ||
            reading->numbers.items[i].site.kind >= SITE_WORLD)
            continue;
        if (best == NO_NUMBER || number_cost(reading, i) < number_cost(reading, best))
            best = i;
    }
    return best;
}

// A number that is only a direction, or a unit, need not be in both.
static bool is_multiple(const Reading *reading, const Reading *base) {
    const int tuned = reading_force_number(base);
    for (int i = 0; i < base->numbers.count && tuned != NO_NUMBER; i++) {
        const Site *site = &base->numbers.items[i].site;
        const double own = sensitivity_at_site(reading, site, SET_FORCE);
        const double bases = number_sensitivity(base, i, SET_FORCE);
        if (i != tuned && (own == 0 || bases == 0))
            continue;
        if (fabs(own - bases) > SENSITIVITY_TOLERANCE)
            return false;
    }
    return tuned != NO_NUMBER;
}

bool forces_share_numbers(const Reading *a, const Reading *b) {
    return is_multiple(a, b) && is_multiple(b, a);
}

static void mark_numbers_of(Reading *reading, const Reading *earlier) {
    for (int i = 0; i < reading->numbers.count; i++) {
        Number *number = &reading->numbers.items[i];
        if (sensitivity_at_site(earlier, &number->site, SET_FORCE) != 0)
            number->is_of_other_jump = true;
    }
}

static int find_own_number(const Reading *reading) {
    const int number = reading_force_number(reading);
    if (number == NO_NUMBER || reading->numbers.items[number].is_of_other_jump)
        return NO_NUMBER;
    if (number_sensitivity(reading, number, SET_GRAVITY) != 0 ||
        number_is_structural(reading, number, SET_FORCE))
        return NO_NUMBER;
    return number;
}

void jump_list_relate(JumpList *list) {
    for (int i = 0; i < list->jumps.count; i++) {
        ListedJump *jump = &list->jumps.items[i];
        jump->multiple_of = NO_JUMP;
        for (int earlier = i - 1; earlier >= 0; earlier--) {
            if (is_multiple(&jump->reading, &list->jumps.items[earlier].reading))
                jump->multiple_of = earlier;
            mark_numbers_of(&jump->reading, &list->jumps.items[earlier].reading);
        }
        jump->own_number =
            jump->multiple_of == NO_JUMP ? find_own_number(&jump->reading) : NO_NUMBER;
    }
}

void reading_take_copies(Reading *reading, const Reading *from) {
    for (int i = 0; i < reading->numbers.count; i++) {
        Number *number = &reading->numbers.items[i];
        const int index = number_at_site(from, &number->site);
        if (index == NO_NUMBER)
            continue;
        const Number *known = &from->numbers.items[index];
        number->is_shared = known->is_shared;
        number->site.is_whole |= known->site.is_whole;
        for (int k = 0; k < known->copies.count; k++)
            LIST_ADD(number->copies, (Copy){known->copies.items[k].site,
                                            memory_copy_string(known->copies.items[k].path)});
        for (int k = 0; k < known->uses.count; k++)
            LIST_ADD(number->uses, quote_copy(&known->uses.items[k]));
    }
}
