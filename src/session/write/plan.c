// The values to give the game's numbers: solved for, made short, and rounded as they are stored.
#include "design/shorten.h"
#include "game/fit/numbers.h"
#include "game/write/retune.h"
#include "session/write/write.h"

#include <stdlib.h>

typedef struct {
    const Write *write;
    const Settings *aimed;
    SettingSet changed;
} Plan;

static Settings settings_of(const void *context, const double *values) {
    const Plan *plan = context;
    Settings settings = *plan->aimed;
    if (plan->changed)
        retune_apply(&plan->write->reading, values, ~plan->write->intent.kept, &settings);
    return settings;
}

static bool is_changed(const Plan *plan, const double *values, int number) {
    return values[number] != plan->write->reading.numbers.items[number].site.value;
}

// Whether the user gave every changed setting that the number feeds.
static bool is_asked(const Plan *plan, int number) {
    const SettingSet solved = plan->changed & ~plan->write->request.asked;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if ((solved & setting_bit(id)) &&
            number_sensitivity(&plan->write->reading, number, id) != 0)
            return false;
    return true;
}

// A short number that the user typed is written as it was typed.
static void shorten_values(const Plan *plan, double *values) {
    const Reading *reading = &plan->write->reading;
    bool *may_change = memory_zeroed((size_t)reading->numbers.count, sizeof *may_change);
    for (int i = 0; i < reading->numbers.count; i++)
        if (is_changed(plan, values, i) && !reading->numbers.items[i].site.is_whole)
            may_change[i] = !is_asked(plan, i) || !is_short_number(values[i]);
    shorten((Numbers){values, may_change, reading->numbers.count, settings_of, plan});
    free(may_change);
}

// A short number that the user typed, or that was made short on purpose, stays as it is.
static void round_values_for_storage(const Plan *plan, double *values) {
    const Reading *reading = &plan->write->reading;
    const Numbers numbers = {values, NULL, reading->numbers.count, settings_of, plan};
    for (int i = 0; i < numbers.count; i++) {
        const Site *site = &reading->numbers.items[i].site;
        const double error = storage_error(site->type.storage, values[i]);
        if (!is_changed(plan, values, i) || site->is_whole || error == 0)
            continue;
        if (is_short_number(values[i]) && (is_asked(plan, i) || plan->write->request.is_short))
            continue;
        round_for_storage(numbers, i, storage_round(site->type.storage, values[i]), error);
    }
}

bool attempt_plan(const Write *write, const Settings *aimed, SettingSet changed, Attempt *attempt,
                  Error *error) {
    const Plan plan = {write, aimed, changed};
    *attempt = (Attempt){.values = retune_start(&write->reading)};
    if (changed &&
        !retune(&write->reading, aimed, changed, write->request.asked, attempt->values, error))
        return false;
    if (write->request.is_short)
        shorten_values(&plan, attempt->values);
    round_values_for_storage(&plan, attempt->values);
    attempt->planned = settings_of(&plan, attempt->values);
    return true;
}
