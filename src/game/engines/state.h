// What an engine knows of an object, which the game's code cannot name. It is kept in the heap, so
// that it is restored with the game's variables.
#ifndef JUMPTUNE_GAME_ENGINES_STATE_H
#define JUMPTUNE_GAME_ENGINES_STATE_H

#include "game/eval/walker.h"

typedef enum {
    STATE_IS_BODY,         // of any object: it is in the list of bodies
    STATE_IS_SET_UP,       // of any object: a function such as load or init has been called on it
    STATE_SECONDS_TO_WAIT, // of a timer that the code can await
    STATE_NODE_NAME,       // of a Godot node
    STATE_NODE_PARENT,     // of a Godot node
    STATE_NODE_GROUPS,     // of a Godot node, as its scene lists them
    STATE_GAME_OBJECT,     // of a Unity component: the id of what it is attached to
    STATE_SAVED_GRAVITY_SCALE, // of a Unity body, before any script sets it
    STATE_LAST_MOVE,           // of a CharacterController
    STATE_EVENT_LEVEL,         // of a GameMaker event's scope: how many parents up its object is
    STATE_LISTENER_ALIAS,      // of a listener: the name that the game gave its button

    // Of the whole game, and so kept on Walker.registry.
    STATE_ANIMATION_FRAME,  // the function last given to requestAnimationFrame
    STATE_WORLD,            // the world of LOVE or the space of Chipmunk
    STATE_PIXELS_PER_METRE, // in LOVE
    STATE_WORLD_GRAVITY,    // from the configuration of Phaser or Matter
    STATE_BODY_GRAVITY,     // of the player in Phaser, where set-up did not reach it
} EngineState;

// DATUM_ABSENT until it has been set.
Datum state_get(const Walker *walker, int object, EngineState state);
void state_set(Walker *walker, int object, EngineState state, Datum value);

static inline bool state_is_set(const Walker *walker, int object, EngineState state) {
    return state_get(walker, object, state).kind != DATUM_ABSENT;
}

#endif
