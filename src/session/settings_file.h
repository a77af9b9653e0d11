// A settings file together with what it refers to: its links, and the game that it is for.
#ifndef JUMPTUNE_SESSION_SETTINGS_FILE_H
#define JUMPTUNE_SESSION_SETTINGS_FILE_H

#include "base/list.h"
#include "game/links/link.h"
#include "jumpfile/jumpfile.h"

// Something that check holds the jump to, such as "height >= 64".
typedef struct {
    char *text;
    int line; // in the settings file; 0 for an option
} Expected;

typedef LIST_OF(Expected) ExpectedList;

typedef struct {
    const Settings *settings;
    const ExpectedList *expected; // may be NULL
    const Links *links;
    const char *game;      // the source file or folder that is read; may be NULL
    SettingSet the_games;  // those that it gives as they are, which need no line
    SettingSet waiting;    // the file has tuning for these that is yet to be written to the game
    SettingSet overriding; // those that it gives otherwise, which need one
    const char *summary;   // a comment for a new file; may be NULL
    bool has_absolute_paths;
} Saved;

bool settings_file_links(const JumpFile *file, Links *links, Error *error);

// Brings the file's text up to date, without writing it.
bool settings_file_update(JumpFile *file, const Saved *saved, Error *error);

// Over an existing file, changes only the values that changed; refuses one that is not a settings
// file.
bool settings_file_save(const char *path, const Saved *saved, Error *error);

#endif
