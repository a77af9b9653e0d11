#include "session/game_layer.h"

#include "game/write/retune.h"
#include "io/path.h"
#include "settings/format.h"
#include "settings/preset.h"
#include "settings/value_format.h"

#include <stdlib.h>

// The height depends on these, so assuming one is a doubt.
static const SettingId ESSENTIAL[] = {SET_FORCE, SET_GRAVITY, SET_ORDER, SET_UNITS};

bool game_layer_read(Project *project, Error *error) {
    const Project *unchanged = project->request.unchanged;
    ReadingOptions options = project_reading_options(project);
    if (project->request.lists_jumps)
        options.list = &project->listed;
    if (unchanged) {
        project->reading = unchanged->reading;
        project->measures = measures_copy(&unchanged->measures);
        project->has_jump = unchanged->has_jump;
        project->no_jump = unchanged->no_jump;
        return true;
    }
    options.visit = measures_find;
    options.context = &project->measures;
    project->has_jump =
        reading_make(project->game_path, options, &project->reading, &project->no_jump);
    if (options.subject && !project->has_jump) {
        *error = project->no_jump;
        return false;
    }
    if (options.subject)
        project->subject = project->reading.subject;
    // Links need no reading, so they still work in a project that is too large for one.
    if (project->has_jump || project->no_jump.code == ERROR_NO_JUMP ||
        project->request.link_count > 0)
        return true;
    *error = project->no_jump;
    return false;
}

// A feature that the code lacks, such as a cut or drag, is given as off, so that no engine default
// adds it.
bool game_layer_gives(const Reading *reading, bool has_jump, SettingId id) {
    if (reading->read & setting_bit(id))
        return true;
    return has_jump && setting_is_in_code(id) && id != SET_TIMER;
}

bool game_layer_needs(SettingId id) {
    return setting_is_main(id) || id == SET_UNITS || id == SET_RATE;
}

void game_layer_apply(Project *project) {
    const Reading *reading = &project->reading;
    Settings *settings = &project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Measure *measure = measures_get(&project->measures, id);
        if (measure && !(project->stated & setting_bit(id))) {
            settings->value[id] = number_value(measure->value);
            settings->chosen |= setting_bit(id);
        }
        if (reading->read & setting_bit(id))
            settings->source[id] = retune_scale(reading, id);
        if (game_layer_gives(reading, project->has_jump, id) &&
            !(project->stated & setting_bit(id))) {
            settings->value[id] = reading->settings.value[id];
            settings->chosen |= setting_bit(id);
        }
    }
}

// A smaller force in units a second is taken as metres, and a larger one as pixels.
enum { MIN_PIXEL_FORCE = 50 };

// A usual gravity for a force of that size. The engine cannot tell metres from pixels: Godot uses
// metres in 3D and pixels in 2D.
static double assumed_gravity(Units units, double force) {
    const double gravity = force < MIN_PIXEL_FORCE ? 9.81 : 980;
    if (units == UNITS_FRAME)
        return setting_at(SET_GRAVITY)->initial.number;
    return units == UNITS_MIXED ? round_to_digits(gravity / 60, 3) : gravity;
}

static void assume(Project *project, SettingId id, double number) {
    if (!(project->settings.chosen & setting_bit(id)))
        project->settings.value[id] = number_value(number);
    project->settings.chosen |= setting_bit(id);
}

static void doubt_assumed(Project *project) {
    const Quote *launch = &project->reading.origin[SET_FORCE].quote;
    const Link *force = &project->links.link[SET_FORCE];
    const char *path = launch->path ? launch->path : force->path ? force->path : project->game_path;
    int line = launch->path ? launch->line : force->quote.line;
    for (int i = 0; i < COUNT_OF(ESSENTIAL); i++) {
        SettingId id = ESSENTIAL[i];
        if ((project->assumed & setting_bit(id)) && !(project->reading.read & setting_bit(id)))
            doubts_add(&project->doubts, (Doubt){0},
                       "%s%s: %s not found; assuming %s. Settle it with --%s.", path,
                       line > 0 ? phrase(":%d", line).text : "", setting_at(id)->name,
                       format_value(id, project->settings.value[id]).text, setting_at(id)->name);
    }
}

void game_layer_finish(Project *project) {
    const Reading *reading = &project->reading;
    Settings *settings = &project->settings;
    settings->is_in_metres = reading->settings.is_in_metres;
    SettingSet settled = project->stated;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        settled |= project->links.link[id].path ? setting_bit(id) : 0;
    if ((reading->read & setting_bit(SET_FORCE)) && !project->has_jump) {
        double force = reading->settings.value[SET_FORCE].number;
        Units units = force >= MIN_PIXEL_FORCE ? UNITS_SECOND : UNITS_FRAME;
        if (reading->read & setting_bit(SET_ENGINE))
            units = engine_units(settings_engine(&reading->settings));
        assume(project, SET_UNITS, units);
        assume(project, SET_GRAVITY, assumed_gravity(settings_units(settings), force));
    }
    // If the user states units that the detected engine does not take, the engine is dropped.
    if (!engine_takes_units(settings_engine(settings), settings_units(settings)) &&
        !(project->stated & setting_bit(SET_ENGINE)) && (project->stated & setting_bit(SET_UNITS)))
        settings->value[SET_ENGINE] = number_value(ENGINE_PLAIN);
    if (project->has_jump && (project->stated & setting_bit(SET_ENGINE)) &&
        !(project->stated & setting_bit(SET_UNITS)) &&
        !engine_takes_units(settings_engine(settings), settings_units(settings)))
        settings->value[SET_UNITS] = number_value(engine_units(settings_engine(settings)));
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        bool is_from_engine =
            !setting_is_force_or_gravity(id) && (project->stated & setting_bit(SET_ENGINE));
        if (game_layer_needs(id) && !is_from_engine && !(settled & setting_bit(id)) &&
            reading->origin[id].from == FROM_ASSUMED)
            project->assumed |= setting_bit(id);
    }
    for (const Doubt *doubt = reading->doubts.items;
         doubt && doubt < reading->doubts.items + reading->doubts.count; doubt++)
        if (doubt->settled_by == 0 || (doubt->settled_by & ~settled))
            doubts_add(&project->doubts, *doubt, "%s", doubt->text);
    doubt_assumed(project);
    for (int i = 0; i < reading->notes.count; i++)
        notes_add(&project->notes, "%s", reading->notes.line[i]);
}
