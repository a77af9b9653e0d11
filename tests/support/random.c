#include "support/random.h"

#include "design/study.h"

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

static void set_tenths(Settings *settings, SettingId id, int tenths) {
    settings->value[id] = number_value(tenths / 10.0);
}

static void pick_stepping(Random *random, Settings *settings) {
    static const int RATES[] = {10, 20, 30, 50, 60};
    if (random_chance(random, 50))
        settings->value[SET_ENGINE].number = random_int(random, 1, names_count(engine_name_at) - 1);
    settings_fill_from_engine(settings);
    if (settings->value[SET_ENGINE].number == ENGINE_PLAIN)
        settings->value[SET_UNITS].number = random_int(random, 0, UNITS_COUNT - 1);
    settings->value[SET_RATE].number = RATES[random_int(random, 0, COUNT_OF(RATES) - 1)];
    settings->value[SET_ORDER].number = random_int(random, 0, ORDER_COUNT - 1);
    settings->value[SET_MODEL].number = random_int(random, 0, MODEL_COUNT - 1);
    settings->value[SET_TIMER].number = TIMER_EXACT;
    if (random_chance(random, 25))
        settings->value[SET_DRAG].number =
            random_int(random, 1, 9) / (settings_units(settings) == UNITS_SECOND ? 10.0 : 100.0);
}

static Settings any_jump(Random *random) {
    Settings settings = settings_defaults();
    pick_stepping(random, &settings);
    // In tenths. Speeds are whole numbers of `step`, as a frame's gravity is, so that they meet 0.
    int step = random_int(random, 1, 3);
    int per_frame =
        settings_units(&settings) == UNITS_SECOND ? (int)settings.value[SET_RATE].number : 1;
    int gravity = step * per_frame * random_int(random, 1, 2);
    set_tenths(&settings, SET_GRAVITY, gravity);
    set_tenths(&settings, SET_FORCE,
               model_launches(settings_model(&settings)) ? step * random_int(random, 1, 60)
                                                         : gravity * random_int(random, 1, 6));
    settings.value[SET_HOLD_TIME].number = random_int(random, 1, 12);
    if (random_chance(random, 50))
        settings.value[SET_HOLD] = number_value(random_int(random, 0, 14));
    if (random_chance(random, 50))
        set_tenths(&settings, SET_CUT_SPEED, step * random_int(random, 1, 20));
    if (random_chance(random, 30))
        set_tenths(&settings, SET_CUT_ABOVE, step * random_int(random, 1, 30));
    if (random_chance(random, 30))
        set_tenths(&settings, SET_CUT_SCALE, random_int(random, 1, 9));
    for (SettingId id = SET_RELEASE_GRAVITY; id <= SET_FALL_GRAVITY; id++)
        if (random_chance(random, 35))
            settings.value[id] = (Value){random_int(random, 1, 6) / 2.0, FORM_MULTIPLE};
    if (random_chance(random, 25))
        set_tenths(&settings, SET_APEX_SPEED, step * random_int(random, 1, 10));
    if (random_chance(random, 25))
        set_tenths(&settings, SET_MAX_FALL, step * random_int(random, 5, 30));
    if (random_chance(random, 20))
        settings.value[SET_MASS].number = random_int(random, 1, 4) / 2.0;
    return settings;
}

Settings random_jump(Random *random) {
    for (;;) {
        Settings settings = any_jump(random);
        Outcome outcome;
        Error error;
        if (study_outcome(&settings, &outcome, &error) && outcome.last_frame <= 600)
            return settings;
    }
}
