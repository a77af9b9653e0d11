// For a file in which no launch is found: its numeric constants, and which have likely names.
#ifndef JUMPTUNE_GAME_LINKS_SURVEY_H
#define JUMPTUNE_GAME_LINKS_SURVEY_H

#include "base/error.h"
#include "base/text.h"
#include "settings/settings.h"

// Of a file with more, the ones with likely names are kept.
enum { MAX_CANDIDATES = 2000 };

typedef struct {
    char *name;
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

// The link that a chosen candidate makes, as it would be typed.
void survey_format_link(const Survey *survey, SettingId id, Text *out);

// A usual gravity for a force of that size, for a file that has none.
double assumed_gravity(Units units, double force);

// Everything that is chosen, as options for a shell.
void survey_format_options(const Survey *survey, Text *out);

#endif
