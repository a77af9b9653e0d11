// Settings files: one "name = value" a line.
#ifndef JUMPTUNE_JUMPFILE_JUMPFILE_H
#define JUMPTUNE_JUMPFILE_JUMPFILE_H

#include "io/textfile.h"
#include "settings/settings.h"

enum { JUMPFILE_VERSION = 1, JUMPFILE_LIMIT_MEBIBYTES = 1 };

// A line's key is a SettingId or one of these. Only recovery files have "opened" and "save".
enum {
    KEY_PRESET = SETTING_COUNT,
    KEY_LINK,
    KEY_VERSION,
    KEY_OPENED,
    KEY_GAME,
    KEY_LINK_TEXT,
    KEY_SAVE,
    KEY_EXPECT,
    KEY_ASSUME,
    KEY_JUMP,
    KEY_SUBJECT,
    KEY_PIN,
    KEY_COUNT
};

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
} JumpFile;

// Free it even on failure.
bool jumpfile_read(const char *path, JumpFile *file, Error *error);

// Parses file->file.text, replacing any earlier entries.
bool jumpfile_parse(JumpFile *file, Error *error);
void jumpfile_free(JumpFile *file);

// The last entry with that key, or NULL.
const Entry *jumpfile_find(const JumpFile *file, int key);

// Applies the file's preset, if it has one, and then its values.
bool jumpfile_apply(const JumpFile *file, Settings *settings, Error *error);

// Applies its values alone.
bool jumpfile_apply_values(const JumpFile *file, Settings *settings, Error *error);

// Each puts the entry's file and line before the error, and returns false.
bool jumpfile_fail_at(const JumpFile *file, const Entry *entry, Error *error);
bool jumpfile_fail_as_repeat(const JumpFile *file, const Entry *first, const Entry *again,
                             Error *error);

// Brings the text's version, preset and values up to date. A setting that is `left_out` gets no
// line, and one that is `required` gets one even for its default.
bool jumpfile_update_values(JumpFile *file, const Settings *settings, SettingSet left_out,
                            SettingSet required, Error *error);
bool jumpfile_set(JumpFile *file, int key, const char *name, const char *value, Error *error);

// This invalidates the spans of later entries, so a caller works backwards and then parses again.
void jumpfile_replace_value(JumpFile *file, const Entry *entry, const char *value);

// Removes the entry's line. As above, this invalidates the spans of later entries.
void jumpfile_remove(JumpFile *file, const Entry *entry);

// Adds a line to the file's text, with the value quoted if it has to be.
void jumpfile_append(JumpFile *file, const char *name, const char *value);

#endif
