// Further jumps that a settings file or an option names, each with its own force or link.
#ifndef JUMPTUNE_SESSION_NAMED_JUMPS_H
#define JUMPTUNE_SESSION_NAMED_JUMPS_H

#include "game/write/links/link.h"
#include "jumpfile/jumpfile.h"

#define JUMP_GROUND_NAME "ground"

typedef struct {
    Symbol name;
    Symbol force; // as it was typed; NULL if it is linked
    Links links;  // only the force's is used
} NamedJump;

typedef LIST_OF(NamedJump) NamedJumps;

// NULL for none.
NamedJump *named_jumps_find(const NamedJumps *jumps, const char *name);

// In place of any with that name. `link` is copied, and may be NULL or have no path.
void named_jumps_set(NamedJumps *jumps, Symbol name, Symbol force, const Link *link);

// Reads NAME=FORCE or NAME=LINK. `settings_path` is as for links_add.
bool named_jumps_add(NamedJumps *jumps, const char *text, const char *settings_path, Symbol *name,
                     Error *error);
bool named_jumps_read(NamedJumps *jumps, const JumpFile *file, Error *error);
void named_jumps_free(NamedJumps *jumps);

// Leaves out what belongs to the ground jump alone: its model, and its air jumps.
void settings_make_plain_launch(Settings *settings);

// Gives `settings` the jump's force. A link is read, from `drafts` if they have its file.
bool named_jump_apply(NamedJump *jump, const Drafts *drafts, Settings *settings, Error *error);

#endif
