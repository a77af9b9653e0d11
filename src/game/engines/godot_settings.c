// Godot's project settings, as project.godot gives them and as code changes them at the start.
#include "game/engines/godot_scene.h"

#include "game/engines/changes.h"

#include <stdlib.h>

Excerpt godot_settings(Walker *walker) {
    return excerpt_of_file(walker, codebase_find_file(walker->codebase, "project.godot",
                                                      walker->game->route->launch->file));
}

Excerpt godot_settings_section(Walker *walker, const char *name) {
    const Excerpt file = godot_settings(walker);
    for (Section section = section_before_first(file); section_next(&section, file.end);)
        if (section_is(&section, phrase("%s]", name).text))
            return section.body;
    return excerpt_from(file, file.end, file.end);
}

static bool is_version_3(Walker *walker) {
    const char *version = excerpt_value(godot_settings(walker), "config_version");
    const char *script =
        walker->codebase->files.items[walker->game->route->launch->file].text.bytes;
    return version ? *version < '5' : strstr(script, "KinematicBody") != NULL;
}

static Phrase key_of(const char *name) {
    return phrase("setting %s", name);
}

Datum godot_setting(Walker *walker, const char *name, double otherwise) {
    Datum value = heap_get(&walker->heap, walker->registry, key_of(name).text);
    if (value.kind != DATUM_ABSENT)
        return value;
    Excerpt settings = godot_settings(walker);
    value = excerpt_number(walker, settings, excerpt_value(settings, name), SITE_WORLD,
                           symbol_from(name), false);
    if (value.kind != DATUM_NUMBER && otherwise >= 0)
        value = number_default(walker, name, otherwise);
    heap_set(&walker->heap, walker->registry, key_of(name).text, value);
    return value;
}

static Datum gravity_strength(Walker *walker, bool is_3d) {
    if (is_3d)
        return godot_setting(walker, "3d/default_gravity", 9.8);
    return godot_setting(walker, "2d/default_gravity", walker->game->is_godot_3 ? 98 : 980);
}

// The y of default_gravity_vector, which Godot does not normalise.
static Datum gravity_direction(Walker *walker, bool is_3d) {
    const char *name = is_3d ? "3d/default_gravity_vector" : "2d/default_gravity_vector";
    Datum y = heap_get(&walker->heap, walker->registry, key_of(name).text);
    if (y.kind != DATUM_ABSENT)
        return y.kind == DATUM_OBJECT ? vector_part(walker, y, 1) : y;
    const char *vector = excerpt_value(godot_settings(walker), name);
    const char *comma = vector ? strchr(vector, ',') : NULL;
    y = number_constant(walker, comma ? strtod(comma + 1, NULL) : 1);
    if (!comma && is_3d)
        y = number_constant(walker, -1);
    heap_set(&walker->heap, walker->registry, key_of(name).text, y);
    return y;
}

Datum godot_gravity(Walker *walker, bool is_3d) {
    const Datum strength = gravity_strength(walker, is_3d);
    const Datum direction = gravity_direction(walker, is_3d);
    return direction.number == 1 ? strength : operate(walker, OP_MULTIPLY, strength, direction);
}

// The setting that a call on ProjectSettings names, without its section; NULL for any other call.
static const char *setting_named(const Call *call) {
    const Datum name = call_argument(call, 0);
    if (!symbol_is(call->receiver_name, "ProjectSettings") || name.kind != DATUM_TEXT)
        return NULL;
    return strchr(name.text, '/') ? strchr(name.text, '/') + 1 : NULL;
}

Datum godot_follow_get_setting(Walker *walker, const Call *call) {
    const char *name = setting_named(call);
    if (!name)
        return datum_absent();
    const bool is_3d = strstr(name, "3d");
    if (strstr(name, "default_gravity_vector"))
        return vector_make(walker, number_constant(walker, 0), gravity_direction(walker, is_3d),
                           number_constant(walker, 0));
    if (strstr(name, "default_gravity"))
        return gravity_strength(walker, is_3d);
    return godot_setting(walker, name, -1);
}

// A script reads the new value back, but the physics server has read the old one by now.
Datum godot_follow_set_setting(Walker *walker, const Call *call) {
    const char *name = setting_named(call);
    if (!name || !call->node)
        return datum_absent();
    heap_set(&walker->heap, walker->registry, key_of(name).text, call_argument(call, 1));
    if (strncmp(call->argument[0].text, "physics/", 8) == 0)
        changes_note(walker, (Change){walker->registry, node_last_name(call->node), NULL,
                                      call->node->file, call->node->line, .is_call = true});
    return datum_nil();
}

void godot_set_global(Walker *walker, Symbol holder, Symbol name, Datum value) {
    if (!symbol_is(holder, "Engine") || !(value.number >= 1))
        return;
    if (symbol_among(symbol_folded(name), "physicstickspersecond iterationspersecond"))
        walker_set_rates(walker, value.id);
}

void godot_read_settings(Walker *walker) {
    Game *game = walker->game;
    game->is_godot_3 = is_version_3(walker);
    const Datum rate = godot_setting(
        walker, game->is_godot_3 ? "common/physics_fps" : "common/physics_ticks_per_second", 60);
    const Datum cap =
        godot_setting(walker, game->is_godot_3 ? "settings/fps/force_fps" : "run/max_fps", 0);
    game->found_rate = cap.number > 0 ? cap.id : 0;
    walker_set_rates(walker, rate.number > 0 ? rate.id : 0);
    changes_note_lines(walker, walker->registry, godot_settings_section(walker, "physics"), 0);
}
