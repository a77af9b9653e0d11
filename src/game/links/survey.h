// Listing a file's numeric constants and guessing force and gravity by name, when no launch is
// found.
#ifndef JUMPTUNE_GAME_LINKS_SURVEY_H
#define JUMPTUNE_GAME_LINKS_SURVEY_H

#include "base/error.h"
#include "base/text.h"
#include "settings/settings.h"

// The last tenth of this limit is reserved for names that mention a jump or gravity.
enum { MAX_CANDIDATES = 2000 };

// Passed to assumed_gravity when there is no force either: a typical one in pixels a second.
enum { ASSUMED_FORCE = 400 };

// A smaller force in units a second is taken as metres, and a larger one as pixels.
enum { MIN_PIXEL_FORCE = 50 };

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
