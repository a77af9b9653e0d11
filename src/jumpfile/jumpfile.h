// Settings files: one "name = value" a line.
#ifndef JUMPTUNE_JUMPFILE_JUMPFILE_H
#define JUMPTUNE_JUMPFILE_JUMPFILE_H

#include "game/links/link.h"
#include "io/textfile.h"

enum { JUMPFILE_VERSION = 1, JUMPFILE_LIMIT_MEBIBYTES = 1 };

// A line's key is a SettingId or one of these. Only unsaved tuning has "opened".
enum { KEY_PRESET = SETTING_COUNT, KEY_LINK, KEY_VERSION, KEY_OPENED };

typedef struct {
    int key;
    int line;
    Span value; // in the text, inside any quotes
    bool is_quoted;
    char *text;
} Entry;

typedef struct {
    const char *path;
    TextFile file;
    Entry *entries;
    int count;
    bool has_absolute_links; // when saved
} JumpFile;

// Free it even on failure.
bool jumpfile_read(const char *path, JumpFile *file, Error *error);

// Finds the entries in file->file.text, afresh.
bool jumpfile_parse(JumpFile *file, Error *error);
void jumpfile_free(JumpFile *file);

// The last entry with that key, or NULL.
const Entry *jumpfile_find(const JumpFile *file, int key);

// Applies the file's preset, if it has one, and then its values.
bool jumpfile_apply(const JumpFile *file, Settings *settings, Error *error);

// Applies its values alone.
bool jumpfile_apply_values(const JumpFile *file, Settings *settings, Error *error);
bool jumpfile_links(const JumpFile *file, Links *links, Error *error);

// Over an existing file, changes only the values that changed; refuses one that is not a settings
// file.
bool jumpfile_save(const char *path, const Settings *settings, const Links *links, Error *error);

// Brings the file's text up to date, without writing it.
bool jumpfile_update(JumpFile *file, const Settings *settings, const Links *links, Error *error);

// Adds a line to the file's text, with the value quoted if it has to be.
void jumpfile_append(JumpFile *file, const char *name, const char *value);

#endif
