// A game's jump as its files give it: the settings, where each came from, and what is in doubt.
#ifndef JUMPTUNE_GAME_READING_H
#define JUMPTUNE_GAME_READING_H

#include "game/quote.h"
#include "game/term.h"
#include "io/stamp.h"
#include "settings/settings.h"

typedef enum { FROM_ASSUMED, FROM_SOURCE, FROM_ENGINE, FROM_OPTION } OriginKind;

typedef struct {
    OriginKind from;
    Quote quote;
    bool is_computed; // the number on that line is not the setting itself
} Origin;

// Something that could change the ground jump's height.
typedef struct {
    char *text;
    SettingSet settled_by; // giving options for all of these removes the doubt; 0 if nothing can
} Doubt;

// A number in the game's files that a setting depends on.
typedef struct {
    Site site;
    char *path;
    Quote other_use; // a use of its name outside the jump; may be empty
} Number;

typedef struct {
    Settings settings;
    SettingSet read; // the settings that were found
    bool is_y_down;
    bool is_adjusted; // force or gravity was adjusted to give the code's height
    Origin origin[SETTING_COUNT];
    Formula formula[SETTING_COUNT]; // over `numbers`; empty for a setting that is not computed
    LIST_OF(Number) numbers;
    LIST_OF(Doubt) doubts;
    LIST_OF(Quote) skipped; // statements that change the speed, but that the jump never ran
    Notes notes;
    Stamps files; // the files that were read
} Reading;

// `path` is a source file or a folder. Fails with ERROR_NO_JUMP when it finds no force or no
// gravity, and then holds whatever it did find. Free it even on failure.
bool reading_make(const char *path, Reading *reading, Error *error);
void reading_free(Reading *reading);

void reading_doubt(Reading *reading, SettingSet settled_by, const char *format, ...)
    PRINTF_LIKE(3, 4);

// origin_name gives "source", "engine", "option" or "assumed". origin_describe gives the phrase
// shown before the quote.
const char *origin_name(OriginKind from);
const char *origin_describe(const Origin *origin);

// The setting's relative change divided by the number's: 1 if proportional, 0 if independent.
double reading_sensitivity(const Reading *reading, SettingId id, int number);

// The cost of changing a number. A write prefers the cheapest.
int reading_number_cost(const Reading *reading, int number);

#endif
