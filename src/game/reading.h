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
    SettingSet settled_by; // options for all of these settle it; 0 if none can
} Doubt;

// A number in the game's files that a setting depends on.
typedef struct {
    Site site;
    char *path;
    Quote other_use; // of its name, outside the jump; may be empty
} Number;

typedef struct {
    Settings settings;
    SettingSet read;
    bool is_y_down;
    bool is_adjusted; // force or gravity is not the code's, but gives the code's height
    Origin origin[SETTING_COUNT];
    Formula formula[SETTING_COUNT]; // over `numbers`; empty for a setting that is not computed
    LIST_OF(Number) numbers;
    LIST_OF(Doubt) doubts;
    LIST_OF(Quote) passed_over; // statements that change the speed, but not in a free jump
    Notes notes;
    Stamps files; // that it was read from
} Reading;

// `path` is a source file or a folder. Fails with ERROR_NO_JUMP when it finds no force or no
// gravity, and then holds whatever it did find. Free it even on failure.
bool reading_make(const char *path, Reading *reading, Error *error);
void reading_free(Reading *reading);

void reading_doubt(Reading *reading, SettingSet settled_by, const char *format, ...)
    PRINTF_LIKE(3, 4);

// "source", "engine", "option" or "assumed"; and the same for people, to go before the quote.
const char *origin_name(OriginKind from);
const char *origin_describe(const Origin *origin);

// How much a setting changes, as a share, for each share that the number does; 0 if it does not.
double reading_sensitivity(const Reading *reading, SettingId id, int number);

// Lower for a number that a write would rather change.
int reading_number_cost(const Reading *reading, int number);

#endif
