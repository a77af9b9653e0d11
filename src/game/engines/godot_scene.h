// Godot's scenes and resources: finding the player in them, and making its nodes.
#ifndef JUMPTUNE_GAME_ENGINES_GODOT_SCENE_H
#define JUMPTUNE_GAME_ENGINES_GODOT_SCENE_H

#include "game/engines/platform.h"

// A [heading] and the lines below it.
typedef struct {
    Excerpt heading, body;
} Section;

// To iterate, start with section_before_first and call section_next until it returns false.
bool section_next(Section *section, const char *end);
Section section_before_first(Excerpt file);
bool section_is(const Section *section, const char *kind);

// Without its quotes; NULL if the heading lacks it.
Symbol section_attribute(const Section *section, const char *name);

// "." for the root, and otherwise as in "StateMachine/Idle".
Symbol section_node_path(const Section *section);

// The file at a res:// path, or with a uid://; NO_FILE for none.
int godot_file_at(const Codebase *codebase, Symbol path, int near);

// The file that `reference` names, as in ExtResource("1"); NO_FILE for none.
int scene_external_file(const Codebase *codebase, Excerpt file, const char *reference);

// The section that `reference` names, as in SubResource("1"). False if there is none.
bool scene_sub_resource(Excerpt file, const char *reference, Section *section);

void godot_find_placements(Codebase *codebase, const GameGuesser *guesser, int script,
                           Placements *placements);

// Makes the node at `path` and all below it, adds them to the walker's "nodes", and returns it.
int godot_instantiate(Walker *walker, int scene, Symbol path);
int godot_node_of_script(Walker *walker, int script);
int godot_add_loose_script(Walker *walker, int script, Symbol name, int parent);
Datum godot_load_resource(Walker *walker, int file);
int godot_find_node(Walker *walker, int from, const char *path);
void godot_connect(Walker *walker, Datum signal, Datum function);

// godot_settings.c
void godot_read_settings(Walker *walker);
Excerpt godot_settings(Walker *walker);
Excerpt godot_settings_section(Walker *walker, const char *name);
// `name` has no section, as in project.godot. `otherwise` is the default, or negative for none.
Datum godot_setting(Walker *walker, const char *name, double otherwise);
Datum godot_gravity(Walker *walker, bool is_3d); // along y
Datum godot_follow_get_setting(Walker *walker, const Call *call);
Datum godot_follow_set_setting(Walker *walker, const Call *call);
void godot_set_global(Walker *walker, Symbol holder, Symbol name, Datum value);

// godot.c
void godot_make_ready(Walker *walker, int node);
bool godot_find_autoload(Walker *walker, Symbol name, Datum *result);

// godot_tree.c
extern const Idiom GODOT_TREE_IDIOMS[];
int godot_receiver(Walker *walker, const Call *call);
void godot_run_timers(Walker *walker, bool is_physics_step);

#endif
