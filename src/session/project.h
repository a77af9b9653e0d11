// All the layers of settings put together, with the files they came from.
#ifndef JUMPTUNE_SESSION_PROJECT_H
#define JUMPTUNE_SESSION_PROJECT_H

#include "export/export.h"
#include "game/fit/jump_list.h"
#include "game/write/links/link.h"
#include "level/measures.h"
#include "session/settings_file.h"
#include "settings/layer.h"

enum { MAX_EXPECT_OPTIONS = 32, MAX_ASSUME_OPTIONS = 32 };

// What the command line asks for.
typedef struct {
    const char *file;
    const char *preset;
    Layer options;
    const char *links[2 * SETTING_COUNT];
    int link_count;
    const char *expected[MAX_EXPECT_OPTIONS];
    int expected_count;
    Symbol assumed[MAX_ASSUME_OPTIONS]; // each is NAME=VALUE
    int assumed_count;
    const char *level, *solid, *start; // as the options give them; each may be NULL
    bool resume;
    bool is_for_screen; // which shows the values that a settings file has and the source has not
    bool lists_jumps;   // as the game is read, which saves reading it again for project_list_jumps
    const char *jump;   // the subject: as for jump_list_find, JUMP_NEW, NAME=FORCE or NAME=LINK

    // Only a project that is opened again has these. Each may be NULL.
    const char *game;                // read as well as FILE
    const NamedJumps *named;         // those that the settings file may lack
    const struct Project *unchanged; // its reading is used again, and then belongs to both
} Request;

// Adds NAME=VALUE to its assumptions.
bool request_assume(Request *request, const char *text, Error *error);

typedef struct Project {
    Request request;
    Phrase chosen[SETTING_COUNT]; // options that were given on the screen; empty for none

    Settings settings;
    Settings last_saved; // as opened, or as last saved and written
    Settings without_options;
    Settings unwritten;    // `settings`, but with the settings file's values where the source won
    SettingSet overridden; // the settings for which those two differ
    Links links;
    char *settings_path; // NULL unless there is a settings file
    char *game_path;     // NULL unless a source file or a folder is read
    char *resumed_path;  // the recovery file that was resumed; otherwise NULL
    char *resumed_save;  // the --save path stored in that file
    ExpectedList expected;
    Assumptions assumptions; // from the settings file, and then from the request
    Notes notes;
    Stamps files;          // the settings file and the linked files; the reading watches the game's
    Stamps settings_stamp; // the settings file as last read or saved

    bool has_unsaved_links; // picked on the screen
    Pins pins;
    bool has_unsaved_pins;

    // The jump that the settings are of.
    Symbol subject;           // NULL for the ground jump
    bool is_subject_named;    // it is one of `named`, and not one that was read
    NamedJumps named;         // has the ground jump too, if the subject took its force or link
    Settings ground_settings; // as they were before a named subject's force

    // These are empty without a game.
    Reading reading;
    Measures measures;
    JumpList listed;    // until project_list_jumps takes them
    bool has_jump;      // both force and gravity were read
    Error no_jump;      // the reason, if has_jump is false
    SettingSet stated;  // set by an option or the settings file, overriding the reading
    SettingSet assumed; // not found anywhere, so given a default
    Doubts doubts;      // those that no option, link or log has resolved
    Error unreadable;   // why the files as they are now cannot be read; STATUS_OK if they can
} Project;

// Later layers override earlier ones: defaults, engine, preset, FILE, game, links, options. Free it
// even on failure.
bool project_open(const Request *request, Project *project, Error *error);
void project_free(Project *project);

// Opens it again from its files as they are now. Unless `id` is SETTING_COUNT, that setting is
// given the `value` or the `link` that is not NULL. On failure it stays as it was.
bool project_reopen(Project *project, SettingId id, const char *value, const char *link,
                    Error *error);

// Opens it again with one more assumption. On failure it stays as it was.
bool project_assume(Project *project, Assumption assumption, Error *error);

// Opens it again with another subject, as for Request.jump. On failure it stays as it was.
bool project_choose_jump(Project *project, const char *jump, Error *error);

// The path of a file that has changed, gone or appeared since the project was read; NULL for none.
const char *project_find_change(Project *project);
bool project_has_files(const Project *project);

// Opens it again after such a change. If the game's jump can no longer be read, the last reading
// stays, `unreadable` says why, and only a further change counts as one.
bool project_reload(Project *project);

// Whether a game is open, but nothing gives its force or its gravity.
bool project_assumes_force_or_gravity(const Project *project);

// The same, and there is no link or resumed tuning to go on with.
bool project_lacks_jump(const Project *project);

SettingSet project_options_given(const Project *project);

// The settings that come from the game's reading, and not from a link.
SettingSet project_read_settings(const Project *project);

// project_has_origin is whether a setting has an effect and an origin to show. The quote in
// project_origin's result belongs to the project.
bool project_has_origin(const Project *project, SettingId id);
Origin project_origin(const Project *project, SettingId id);

// The changed settings that have yet to be saved in a settings file.
SettingSet project_find_unsaved(const Project *project, const Settings *settings);

// Whether a changed setting has yet to be written to the game's source.
bool project_has_unwritten(const Project *project, const Settings *settings);
bool project_can_write(const Project *project);

// Whether the game's files leave the setting open, so that a value for it contradicts nothing.
bool project_leaves_open(const Project *project, SettingId id);

// The jump that the game has now, without the tuning that an option or a settings file adds.
Settings project_game_settings(const Project *project);

// Whether the setting has the value that was measured in the game, and so need not be saved.
bool project_has_measured(const Project *project, const Settings *settings, SettingId id);
bool project_is_y_down(const Project *project);

// For code in the language of the game's source, or else in C, and with its direction of y.
ExportOptions project_export_options(const Project *project);

// subject.c

// Finds the subject among the named jumps, or else leaves it for the game's reading. Takes from
// the file and the links what belongs to another jump.
bool subject_choose(Project *project, JumpFile *file, Error *error);

// Once the game and the links have been read: gives the settings a named subject's force.
bool subject_apply(Project *project, Error *error);

// The named jumps, with the subject's as it is in `settings`.
NamedJumps subject_named_jumps(const Project *project, const Settings *settings);

// Whether the subject is a jump that has no number in the game.
bool subject_lacks_number(const Project *project);

ReadingOptions project_reading_options(const Project *project);

#endif
