// Unity's ProjectSettings: gravity and the fixed step.
#include "game/engines/unity.h"

#include "game/engines/changes.h"

#include <stdlib.h>

static Excerpt settings_file(Walker *walker, const char *name) {
    return excerpt_of_file(walker, codebase_find_file(walker->codebase,
                                                      phrase("ProjectSettings/%s.asset", name).text,
                                                      walker->game->route->launch->file));
}

// Returns `value` if it was read, or else the engine's default. The default is marked as a guess,
// unless the project has Physics2DSettings.asset and lacks only this setting's file.
static Datum setting_or_default(Walker *walker, Datum value, const char *name, double otherwise,
                                Excerpt file) {
    if (value.kind == DATUM_NUMBER)
        return value;
    value = number_default(walker, name, otherwise);
    if (file.file != NO_FILE ||
        codebase_find_file(walker->codebase, "ProjectSettings/Physics2DSettings.asset", NO_FILE) ==
            NO_FILE) {
        value = number_guessed(
            walker, value, walker->game->route->launch,
            "%s could not be read from ProjectSettings; assuming Unity's default", name);
    }
    return value;
}

static void set_gravity(Walker *walker, const char *system, const char *settings) {
    Excerpt file = settings_file(walker, settings);
    const char *vector = excerpt_value(file, "m_Gravity");
    const char *y = vector ? strstr(vector, "y: ") : NULL;
    Datum gravity =
        excerpt_number(walker, file, y ? y + 3 : NULL, SITE_WORLD, symbol_from("m_Gravity"), false);
    gravity = setting_or_default(walker, gravity, "the world's gravity", -9.81, file);
    changes_note_lines(walker, unity_shared_object(walker, system), file, 2);
    field_write(walker, unity_shared_object(walker, system), symbol_from("gravity"),
                vector_make(walker, number_constant(walker, 0), gravity, datum_absent()));
}

// Unity 6 writes the step as a count of ticks, and how many of those make a second.
static int read_fixed_rate(Walker *walker) {
    // In seconds. A step outside this range is taken to be misread, and Unity's default is used.
    static const double MIN_STEP = 1e-4, MAX_STEP = 1, DEFAULT_STEP = 0.02;
    Excerpt file = settings_file(walker, "TimeManager");
    Symbol name = symbol_from("Fixed Timestep");
    Datum seconds =
        excerpt_number(walker, file, excerpt_value(file, name), SITE_WORLD, name, false);
    Datum count =
        excerpt_number(walker, file, excerpt_value(file, "m_Count"), SITE_WORLD, name, true);
    const char *ticks = excerpt_value(file, "m_Numerator");
    if (seconds.kind != DATUM_NUMBER && count.kind == DATUM_NUMBER && ticks)
        seconds = operate(walker, OP_DIVIDE, count, number_constant(walker, strtod(ticks, NULL)));
    seconds = seconds.kind == DATUM_NUMBER && seconds.number > MIN_STEP && seconds.number < MAX_STEP
                  ? seconds
                  : number_default(walker, name, DEFAULT_STEP);
    return term_make(&walker->terms, TERM_DIVIDE, term_constant(&walker->terms, 1), seconds.id);
}

void unity_read_settings(Walker *walker) {
    walker_set_rates(walker, read_fixed_rate(walker));
    set_gravity(walker, "Physics2D", "Physics2DSettings");
    set_gravity(walker, "Physics", "DynamicsManager");
}
