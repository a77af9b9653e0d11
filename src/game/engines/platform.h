// What a game's engine does around its scripts: makes its objects, calls them, and moves them.
#ifndef JUMPTUNE_GAME_ENGINES_PLATFORM_H
#define JUMPTUNE_GAME_ENGINES_PLATFORM_H

#include "game/engines/idioms/idiom.h"
#include "game/engines/known.h"

// One instance of the player in a game's scenes. Each may override different values.
typedef struct Placement {
    int file;      // the scene
    Symbol node;   // which of the scene's objects, in the engine's own terms
    int base;      // for Unity, the prefab that it is an instance of; otherwise NO_FILE
    unsigned hash; // of the values that it overrides
    int rank;      // higher if likelier to be the one that is played; below 0 if unused
    Symbol owner;  // for Unity, the game object that has the script
} Placement;

typedef LIST_OF(Placement) Placements;

// A placement ranks at or below this if it is switched off, an enemy's, or a sample's.
enum { EXCLUDED_RANK = -900 };

struct Platform {
    const char *callbacks; // the functions that it calls each frame, separated by spaces
    const Idiom *idioms, *more_idioms; // tried before the common ones; may be NULL
    const KnownEngine *known;          // NULL where the game picks its physics
    const char *parts; // the walker's list of the objects that make up the player; may be NULL

    // Builds the game's initial state. `placement` is NULL if no scene has the launch's script.
    void (*set_up)(Walker *walker, const Placement *placement);

    // Follows one step in which the player can move.
    void (*step)(Walker *walker);

    // The rest may be NULL.
    void (*find_placements)(Codebase *codebase, const GameGuesser *guesser, int script,
                            Placements *placements);
    bool (*member)(Walker *walker, Datum object, Symbol name, Datum *result);
    Place (*alias)(Walker *walker, Place place);
    // Sees "holder.name = value", for a holder such as Engine.
    void (*set_global)(Walker *walker, Symbol holder, Symbol name, Datum value);
    int (*object_of_type)(Walker *walker, Symbol type, int near);
    bool (*make_instance)(Walker *walker, int class, int *instance);

    // Makes what a placement of another object's script describes, and starts it.
    void (*place_other)(Walker *walker, const Placement *placement);
    // Follows a file of statements that the engine runs for an object, the player's or another's.
    void (*follow_file)(Walker *walker, const Trigger *trigger);
};

extern const Platform PLATFORM_GODOT, PLATFORM_UNITY, PLATFORM_GAMEMAKER, PLATFORM_LOOP;

// platform.c
const Platform *platform_of(Codebase *codebase, int file);

// Every instance of the player in the game's scenes.
Placements platform_placements(const Platform *platform, Codebase *codebase,
                               const GameGuesser *guesser, const Route *route);

// One for each set of values that the instances give, highest rank first. Each repeat raises the
// rank. Those in scenes that are not part of the game count only when there are no others.
Placements placements_distinct(const Placements *instances);

// False once scenes are nested too deep, or give too many objects, which is recorded as a limit.
bool scene_may_nest(Codebase *codebase, int scene, int depth, int objects);
unsigned hash_add(unsigned hash, const char *start, const char *end);

// Runs one step of an engine that has both drawn frames and fixed physics steps. Calls `draw` and
// then `step`, each as many times as it falls due.
void platform_interleave(Walker *walker, void (*draw)(Walker *), void (*step)(Walker *));

// Calls the launch's own function, where the scenario says that nothing else will.
void platform_call_launch(Walker *walker);

// Runs a trigger's entry, for the object that its placement or construction gives.
void platform_enter_trigger(Walker *walker, const Trigger *trigger);

// excerpt.c: the text of scenes and settings. It can be long, so it is searched and not parsed.
typedef struct {
    int file;
    const char *text;
    const char *start, *end;
} Excerpt;

// The text lasts as long as the codebase.
Excerpt excerpt_of_file(Walker *walker, int file);
Excerpt excerpt_from(Excerpt whole, const char *start, const char *end);
const char *excerpt_find(Excerpt excerpt, const char *text);
int excerpt_line(Walker *walker, Excerpt excerpt, const char *at);
const char *line_after(const char *at, const char *end);

// What follows `key` and its ":" or "=", where the key starts a line; NULL if none does.
const char *excerpt_value(Excerpt excerpt, const char *key);

// The number at `at`, as a site of that kind; unknown if there is none.
Datum excerpt_number(Walker *walker, Excerpt excerpt, const char *at, SiteKind kind, Symbol name,
                     bool is_whole);

// The same for a component of a vector; 0 if there is none.
Datum excerpt_component(Walker *walker, Excerpt excerpt, const char *at, Symbol name, int axis);

// The text up to any of `ends`.
Symbol symbol_until(const char *at, const char *ends);

// body.c: a body is an object that the engine moves by its velocity.
typedef struct {
    const char *engine; // a name from physics/engine.c; NULL if the engine does not move the body
    Datum gravity;      // along y
    Datum drag;
    bool is_damping;   // Phaser's drag is the share of the speed that is left after a second
    Datum speed_limit; // DATUM_ABSENT for none
    Datum across_acceleration, across_drag, across_limit; // Phaser has its own along x
    double speed_time_unit; // speeds are distances per this many seconds; 0 means 1
} BodyPhysics;

// The body's field if it is a number, or else the engine's default, `otherwise`.
Datum body_field(Walker *walker, int body, const char *name, double otherwise);
int body_velocity(Walker *walker, int body);
void body_set_speed(Walker *walker, int body, Datum speed);
void body_add_speed(Walker *walker, int body, int axis, Datum change);

// The force acts in the next step.
void body_add_force(Walker *walker, int body, int axis, Datum acceleration);
void body_scale_forces(Walker *walker, int body, double factor);
void bodies_step(Walker *walker, BodyPhysics (*physics_of)(Walker *walker, int body));

#endif
