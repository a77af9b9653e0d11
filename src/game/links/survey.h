// A first look at a source file: its numeric constants, and which are likely the jump's.
#ifndef JUMPTUNE_GAME_LINKS_SURVEY_H
#define JUMPTUNE_GAME_LINKS_SURVEY_H

#include "base/error.h"
#include "base/text.h"
#include "settings/settings.h"

// Of a file with more, the ones with likely names are kept.
enum { CANDIDATES_MOST = 2000 };

typedef struct {
    char *name;
    char *written; // its value, as in the file
    double raw;
    int line;
    bool is_hex, is_integer;
    bool name_repeats;
} Candidate;

typedef struct {
    const char *path;
    Candidate *candidates;
    int count;
    int chosen[SETTING_COUNT]; // index of a candidate, or -1
    int unread_gravity_line;   // of a likely gravity that is not a number; 0 for none
    Units units;
    int engine;
    int subpixels; // 0 for off
} Survey;

// Free it even on failure. Units, engine and subpixels that the user gave are not guessed.
bool survey_source(const char *path, const Settings *given, Survey *survey, Error *error);
void survey_free(Survey *survey);

// The scale that a chosen candidate needs, such as "*9.81"; mostly empty.
const char *survey_scale(const Survey *survey, SettingId id);

// The link that a chosen candidate makes, as it would be typed.
void survey_spell_link(const Survey *survey, SettingId id, Text *out);

// The gravity that stands in when the file has none: the engine's starter, in the force's scale.
double survey_stand_in_gravity(const Survey *survey);

// Says so, and why.
Phrase survey_describe_stand_in(const Survey *survey);

// Everything that is chosen, as options for a shell.
void survey_spell_options(const Survey *survey, Text *out);

#endif
