#include "support/random.h"

#include "design/study.h"
#include "physics/flight.h"

// A linear congruential generator, of which only the high bits are used.
static uint32_t next(Random *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 33);
}

int random_int(Random *random, int low, int high) {
    return low + (int)(next(random) % (uint32_t)(high - low + 1));
}

bool random_chance(Random *random, int percent) {
    return random_int(random, 1, 100) <= percent;
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * next(random) / 2147483648.0;
}

// The engine, units and rate come first, since they say what the other numbers mean.
static void pick_stepping(Random *random, Settings *settings) {
    static const int RATES[] = {10, 20, 30, 50, 60};
    if (random_chance(random, 50))
        settings->value[SET_ENGINE].number = random_int(random, 1, names_count(engine_name_at) - 1);
    settings_fill_from_engine(settings);
    Units units = (Units)random_int(random, 0, UNITS_COUNT - 1);
    if (engine_takes_units(settings_engine(settings), units))
        settings->value[SET_UNITS].number = units;
    settings->value[SET_RATE].number = RATES[random_int(random, 0, COUNT_OF(RATES) - 1)];
    settings->value[SET_ORDER].number = random_int(random, 0, ORDER_COUNT - 1);
    settings->value[SET_MODEL].number = random_int(random, 0, names_count(model_name_at) - 1);
}

// A random value, chosen from the setting's row in the table. Speeds and a frame's gravity are
// multiples of `step` tenths, so that the speed often reaches exactly 0.
static Value any_value(Random *random, const Settings *settings, SettingId id, int step) {
    const Setting *setting = setting_at(id);
    bool scales = units_scale_acceleration(settings_units(settings));
    int rate = scales ? (int)settings->value[SET_RATE].number : 1;
    if (setting->may_be_multiple && random_chance(random, 80))
        return (Value){random_int(random, 1, 6) / 2.0, FORM_MULTIPLE};
    if (setting->may_be_apex && random_chance(random, 50))
        return (Value){0, FORM_APEX};
    switch (settings_quantity(settings, id)) {
    case QUANTITY_CHOICE:
        return number_value(random_int(random, 0, names_count(setting->choices) - 1));
    case QUANTITY_SPEED:
        return number_value(step * random_int(random, 1, id == SET_FORCE ? 60 : 25) / 10.0);
    case QUANTITY_ACCELERATION:
        return number_value(step * rate * random_int(random, 1, id == SET_FORCE ? 12 : 2) / 10.0);
    case QUANTITY_DURATION:
        return number_value(random_int(random, setting->above_zero, 14));
    case QUANTITY_LENGTH:
        return number_value(random_int(random, setting->may_be_negative ? -10 : 1, 30) / 10.0);
    case QUANTITY_NUMBER:
        break;
    }
    if (id == SET_DRAG)
        return number_value(random_int(random, 1, 9) / (scales ? 10.0 : 100.0));
    return number_value(setting->whole         ? random_int(random, 1, 4)
                        : setting->at_most_one ? random_int(random, 1, 9) / 10.0
                                               : random_int(random, 1, 4) / 2.0);
}

// Draws from every setting in the table, so a new setting that the oracle lacks fails the tests.
static Settings any_jump(Random *random) {
    // pick_stepping sets these, except subpixels, speed-type and width, which do not act in the
    // frame.
    const SettingSet fixed = setting_bit(SET_ENGINE) | setting_bit(SET_UNITS) |
                             setting_bit(SET_RATE) | setting_bit(SET_ORDER) |
                             setting_bit(SET_MODEL) | setting_bit(SET_SUBPIXELS) |
                             setting_bit(SET_SPEED_TYPE) | setting_bit(SET_WIDTH);
    Settings settings = settings_defaults();
    pick_stepping(random, &settings);
    int step = random_int(random, 1, 3) * (random_chance(random, 30) ? 7 : 1);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        // A setting that only acts along with another is drawn more often, to make up for that.
        int percent = setting_is_force_or_gravity(id) ? 100 : setting_at(id)->inactive ? 55 : 22;
        if (!(fixed & setting_bit(id)) && random_chance(random, percent))
            settings.value[id] = any_value(random, &settings, id, step);
    }
    return settings;
}

// Drag brings a fall ever closer to one speed. Where that is a whole move, rounding depends on a
// difference too small for a double, and the frame and the oracle need not agree.
static bool rounds_a_limit(const Jump *jump) {
    Flight flight = flight_start(jump);
    double before = NAN;
    while (jump_rounds(jump) && flight.hero.drag_time >= 0 && flight_step(&flight)) {
        if (before != flight.hero.speed_now && fabs(flight.hero.speed_now / before - 1) < 1e-12)
            return true;
        before = flight.hero.speed_now;
    }
    return false;
}

Settings random_jump(Random *random) {
    for (;;) {
        Settings settings = any_jump(random);
        Jump jump = settings_jump(&settings);
        jump.frame_limit = 600;
        Error error;
        if (settings_check(&settings, &error) && outcome_of(&jump).ends &&
            outcome_of(&jump).last_frame <= jump.frame_limit && !rounds_a_limit(&jump))
            return settings;
    }
}

Settings random_unrounded_jump(Random *random) {
    for (;;) {
        Settings settings = random_jump(random);
        Jump jump = settings_jump(&settings);
        if (!jump_rounds(&jump))
            return settings;
    }
}
