// The state of a game that is being followed, beyond its own variables.
#ifndef JUMPTUNE_ENGINES_GAME_H
#define JUMPTUNE_ENGINES_GAME_H

#include "game/engines/motion.h"
#include "game/engines/route.h"
#include "game/engines/scenario.h"
#include "game/engines/trigger.h"

typedef struct Platform Platform;

// What a button or an input action is for.
typedef struct {
    bool is_jump;
    bool is_horizontal, is_vertical;
    bool is_steering;   // a stick or an axis that the player runs with
    bool is_other_move; // such as a dash or a crouch
} ButtonUse;

// Whose a scene, a node or a script is.
typedef struct {
    bool is_players, is_enemys;
    bool is_special; // for a state such as swimming or dying
    bool is_sample;  // a test, a demo or an add-on
    bool is_menu;
} Ownership;

// What the pygame that a project names does to a fraction that is put in a Rect.
typedef enum { RECT_NOT_READ, RECT_UNNAMED, RECT_ROUNDS, RECT_TRUNCATES } RectRule;

// What the engines cannot tell for themselves. game/guess answers it.
typedef struct {
    ButtonUse (*use_of_button)(Symbol name);
    Ownership (*owner_of_name)(Symbol name);
    Ownership (*owner_of_file)(const Codebase *codebase, int file);
    bool (*may_tune_jump)(Symbol property);
    bool (*is_rectangle)(Symbol name);
    bool (*rect_rounds)(Walker *walker, RectRule named);
    // Whether a frame's function takes the time of a clock as this parameter.
    bool (*is_clock)(Symbol parameter);
    // A library call that has no idiom, such as a test for a collision.
    Datum (*unknown_call)(Walker *walker, const Call *call);
    // Sets Walker.player and Game.actor, in a game that has no scenes.
    void (*find_player)(Walker *walker);
    // The number that the user has assumed for a name; an unknown of that name if there is none.
    Datum (*assumed_number)(Walker *walker, Symbol name);
    // Phaser's gravity for the world or for the player's body, where set-up did not reach it.
    Datum (*gravity_set_elsewhere)(Walker *walker, bool is_of_body);
} GameGuesser;

typedef struct {
    const char *text, *at;
    int line; // of `at`
} LineCount;

// A call on an object, or a value given to one of its properties.
typedef struct {
    int object;
    Symbol name, value; // `value` is NULL where it has no name
    int file, line;
    bool is_call;
    bool is_saved; // in a scene or a configuration, and not by a statement
} Change;

typedef enum { WORLD_OTHER, WORLD_PHASER, WORLD_MATTER } WorldKind;

typedef struct Game {
    const Route *route;
    const Platform *platform;
    const GameGuesser *guesser;
    struct Record *record; // the guesses that have been made
    LineCount line_count;  // a cache
    Map idioms;            // a cache
    Map has_written;       // the statements in the launch's file that have written in any frame
    LIST_OF(Node *) idle;  // the statements that have been skipped for MARK_IS_IDLE
    Map is_listed_as_idle;
    LIST_OF(Change) changes;
    Map has_change; // by the node and the object
    Map wanted;     // names that the jump needed but were unknown, to be looked up

    int actor; // the object that jumps: Walker.player, unless it is passed as an argument
    const Node *main_loop;
    int main_scope;
    double up; // the sign of a rise; 0 if either will do

    // Each engine's own.
    bool is_godot_3;
    bool has_own_jump_key;    // Godot's "jump" action does not share the space bar with ui_accept
    bool has_loose_scripts;   // Godot's scripts came without their scenes
    bool uses_worlds_gravity; // which a Godot area can replace
    bool is_in_metres;
    bool has_started; // Unity has called Start
    RectRule rect_rule;
    WorldKind world; // of a game in JavaScript

    // Time.
    double rate;              // drawn frames a second
    int found_rate;           // term: the rate that the game asks for; 0 if it asks for none
    int fixed_rate;           // term: physics steps a second; 0 if the engine has none of its own
    bool has_fixed_rate;      // the engine keeps to `found_rate` whatever the display's is
    bool counts_drawn_frames; // the player moves when a frame is drawn, and not in physics steps
    int step;                 // term: the seconds of a frame
    int fixed_step;           // term: the seconds of a physics step
    int delta;                // term: whichever of the two is being followed
    int drawn_frames;
    int ticking_clock;          // object: the pygame clock that limits the rate
    int ticks, ticks_per_frame; // of that clock, so far in this frame and in the last

    // The jump.
    Scenario scenario;
    Motion motion;
    TriggerProgress trigger;
    double rise_sign; // of a speed that is upward; 0 until the ground jump has shown it
    bool is_drawing;  // in code that runs once a drawn frame, and not once a physics step
    bool has_stepped_bodies;
    bool has_polled;     // this frame's event has been delivered
    bool has_seen_input; // an earlier drawn frame of this step got the press or release
    bool has_reached_launch;
    bool has_tested_jump_button;
    int level_guesses;      // how many answers have depended on the level
    int level_branches;     // how many of those chose a branch
    Symbol seen_button[12]; // the buttons that the code has tested
    int seen_button_count;
} Game;

// The guessers are left for the caller to set. `rate` is in drawn frames a second.
void game_start(Walker *walker, Codebase *codebase, const Route *route, const Platform *platform,
                double rate);
void game_free(Walker *walker);

// `fixed_rate` is the term of the engine's physics steps a second, or 0.
void walker_set_rates(Walker *walker, int fixed_rate);

// Has a name looked up in the project the next time that it is read while unset.
void request_lookup(Walker *walker, Symbol name);

// The player stands until the first move up, and then touches nothing.
static inline bool is_on_ground(const Walker *walker) {
    return walker->game->motion.lift_off_frame < 0;
}

static inline bool is_before_press(const Walker *walker) {
    return walker->frame < walker->game->scenario.press;
}

static inline bool is_on_way_to_trigger(const Walker *walker, const Node *node) {
    return walker->game->trigger.phase == TRIGGER_IS_DUE && node && (node->marks & MARK_TO_TRIGGER);
}

static inline bool is_launch_due(const Walker *walker) {
    return !is_before_press(walker) && !walker->game->motion.launch && is_on_ground(walker);
}

#endif
