#include "game/engines/state.h"

// No language allows a space in a name, so these never meet the game's own.
static const char *const SLOT_NAMES[] = {
    [STATE_IS_BODY] = "is a body",
    [STATE_IS_SET_UP] = "is set up",
    [STATE_SECONDS_TO_WAIT] = "seconds to wait",
    [STATE_NODE_NAME] = "node name",
    [STATE_NODE_PARENT] = "parent node",
    [STATE_NODE_GROUPS] = "node groups",
    [STATE_GAME_OBJECT] = "game object",
    [STATE_SAVED_GRAVITY_SCALE] = "gravityScale in the scene",
    [STATE_LAST_MOVE] = "last move",
    [STATE_EVENT_LEVEL] = "event level",
    [STATE_LISTENER_ALIAS] = "other name",
    [STATE_ANIMATION_FRAME] = "animation frame",
    [STATE_WORLD] = "physics world",
    [STATE_PIXELS_PER_METRE] = "pixels in a metre",
    [STATE_WORLD_GRAVITY] = "configured gravity",
    [STATE_BODY_GRAVITY] = "own gravity",
};

Datum state_get(const Walker *walker, int object, EngineState state) {
    return heap_get(&walker->heap, object, SLOT_NAMES[state]);
}

void state_set(Walker *walker, int object, EngineState state, Datum value) {
    heap_set(&walker->heap, object, SLOT_NAMES[state], value);
}
