// What a game does to bodies and to the world, so that anything that is not modelled is a doubt.
#ifndef JUMPTUNE_GAME_ENGINES_CHANGES_H
#define JUMPTUNE_GAME_ENGINES_CHANGES_H

#include "game/engines/platform.h"

// These record a change to any object, since the player's body is known only after the launch.
void changes_note_call(Walker *walker, const Call *call);
void changes_note_assignment(Walker *walker, const Node *target, Place place, Datum value);

// The same for a line of a scene or of settings, and for each of several lines that have this
// indent. The object is Walker.registry for the world.
void changes_note_line(Walker *walker, int object, Excerpt text, const char *line);
void changes_note_lines(Walker *walker, int object, Excerpt text, size_t indent);
void changes_note(Walker *walker, Change change);

// "the player's body" or "the world's physics" if the change acts on it and is not modelled, and
// otherwise NULL. `*name` is set to the property or the call.
const char *change_unmodelled(Walker *walker, Change change, Symbol *name);

#endif
