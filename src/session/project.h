// All the layers of settings put together, with the files they came from.
#ifndef JUMPTUNE_SESSION_PROJECT_H
#define JUMPTUNE_SESSION_PROJECT_H

#include "game/links/link.h"
#include "game/links/survey.h"
#include "settings/layer.h"

// What the command line asks for.
typedef struct {
    const char *file;
    const char *preset;
    Layer options;
    const char *links[2 * SETTING_COUNT];
    int link_count;
    bool resume;
} Request;

typedef struct {
    Settings settings;
    Settings kept;      // as opened, or as last saved and written
    Settings unwritten; // as `settings`, with the settings file's own values for what is linked
    Links links;
    char *settings_path; // NULL unless FILE is a settings file
    char *source_path;   // NULL unless FILE is source code
    char *resumed_path;  // the unsaved tuning that it came from
    Notes notes;
} Project;

// Layers win in this order: defaults, engine, preset, FILE, links, options. Free it even on
// failure.
bool project_open(const Request *request, Project *project, Error *error);
void project_free(Project *project);

// Whether FILE is source code whose constants have yet to be chosen.
bool project_needs_links(const Project *project);

// Opens it again with the survey's choices. On failure it stays as it was.
bool project_link(Project *project, const Request *request, const Survey *survey, Error *error);

// Whether a setting has changed that belongs in the settings file, or in linked source.
bool project_has_unsaved(const Project *project, const Settings *settings);
bool project_has_unwritten(const Project *project, const Settings *settings);

bool project_save(Project *project, const char *path, const Settings *settings, Error *error);

// Lists the settings that differ and have no link, so that a write leaves them out.
void project_name_unlinked_changes(const Project *project, const Settings *before,
                                   const Settings *after, Text *out);

// After the linked constants have been written.
void project_note_written(Project *project, const Settings *settings);

// A command that brings these settings and links back.
void project_command_line(const Project *project, const Settings *settings, Text *out);

#endif
