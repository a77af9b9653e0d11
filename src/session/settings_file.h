// Reading and updating a settings file's links, game path and expectations, along with its values.
#ifndef JUMPTUNE_SESSION_SETTINGS_FILE_H
#define JUMPTUNE_SESSION_SETTINGS_FILE_H

#include "base/list.h"
#include "design/pins.h"
#include "game/guess/assumption.h"
#include "game/write/links/link.h"
#include "jumpfile/jumpfile.h"
#include "session/named_jumps.h"

// A condition that the check command tests, such as "height >= 64".
typedef struct {
    char *text;
    int line; // in the settings file; 0 for an option
} Expected;

typedef LIST_OF(Expected) ExpectedList;

// What to put in a settings file.
typedef struct {
    const Settings *settings;
    const ExpectedList *expected;   // may be NULL
    const Assumptions *assumptions; // may be NULL
    const Links *links;
    const Pins *pins;        // may be NULL
    const NamedJumps *jumps; // may be NULL
    const char *subject;     // the jump that the values are of; NULL for the ground jump
    const char *game;        // the source file or folder that is read; may be NULL
    SettingSet from_game;    // unchanged from the game or assumed, so they need no line
    SettingSet pending;      // the file has values for these that are not yet written to the game
    SettingSet overriding;   // these override the game, so they need a line
    const char *summary;     // a comment for a new file; may be NULL
    bool has_absolute_paths;
} Saved;

bool settings_file_links(const JumpFile *file, Links *links, Error *error);

// Brings the file's text up to date, without writing it.
bool settings_file_update(JumpFile *file, const Saved *saved, Error *error);

// Over an existing file, changes only the values that changed; refuses one that is not a settings
// file. `written` gets the status of the file as it was written.
bool settings_file_save(const char *path, const Saved *saved, struct stat *written, Error *error);

#endif
