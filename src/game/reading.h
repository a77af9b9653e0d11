// A game's jump as its files give it: the settings, where each came from, and what is in doubt.
#ifndef JUMPTUNE_GAME_READING_H
#define JUMPTUNE_GAME_READING_H

#include "game/quote.h"
#include "game/term.h"
#include "io/draft.h"
#include "settings/settings.h"
#include "source/watch.h"

typedef enum { FROM_ASSUMED, FROM_SOURCE, FROM_ENGINE, FROM_OPTION } OriginKind;

typedef struct {
    OriginKind from;
    Quote quote;
    bool is_computed; // the number on that line is not the setting itself
} Origin;

typedef enum {
    DOUBT_OF_READING,    // the jump shown may be misread, so a log that matches it settles this
    DOUBT_OF_OTHER_JUMP, // another scene or player may differ, which no log of this one shows
    DOUBT_OF_LOG         // the log and the settings disagree
} DoubtKind;

// Something that could change the ground jump's height.
typedef struct {
    char *text;
    DoubtKind kind;
    SettingSet settled_by; // giving options for all of these removes the doubt; 0 if nothing can
    double height;         // if the doubt proves true; 0 where that is not known
} Doubt;

typedef LIST_OF(Doubt) Doubts;

// Adds the doubt with that text, unless one already has it.
void doubts_add(Doubts *doubts, Doubt doubt, const char *format, ...) PRINTF_LIKE(3, 4);
bool doubts_have(const Doubts *doubts, const char *text);
void doubts_free(Doubts *doubts);

// A number that plays the same part as another, such as the same override in another scene.
typedef struct {
    Site site;
    char *path;
} Copy;

// A number in the game's files that a setting depends on.
typedef struct {
    Site site;
    char *path;
    bool is_shared;    // code outside the jump uses it too
    bool is_in_output; // a build makes its file

    // These are found only for a write.
    LIST_OF(Copy) copies;
    LIST_OF(Quote) uses;       // by anything but the jump
    LIST_OF(Quote) lookalikes; // the same statement, where it seems to be for something else
} Number;

typedef struct {
    Settings settings;
    SettingSet read; // the settings that were found
    bool is_y_down;
    bool is_adjusted; // force or gravity was adjusted to give the code's height
    Origin origin[SETTING_COUNT];
    Formula formula[SETTING_COUNT]; // over `numbers`; empty for a setting that is not computed
    LIST_OF(Number) numbers;
    Doubts doubts;
    LIST_OF(Quote) skipped; // statements that change the speed, but that the jump never ran
    Notes notes;
    bool is_by_button;    // the jump came from a press, with no condition taken to hold
    bool is_entry_unused; // the file that was named has another's numbers, and not the player's
    Watch watch;
} Reading;

typedef struct {
    const Drafts *drafts; // read in place of their files; may be NULL
    bool is_for_write;    // also find each number's copies and uses, which takes longer
} ReadingOptions;

// `path` is a source file or a folder. Fails with ERROR_NO_JUMP when it finds no force or no
// gravity, and then holds whatever it did find. Free it even on failure.
bool reading_make(const char *path, ReadingOptions options, Reading *reading, Error *error);
void reading_free(Reading *reading);

// Adds a doubt of the reading, whose other height is not known.
void reading_doubt(Reading *reading, SettingSet settled_by, const char *format, ...)
    PRINTF_LIKE(3, 4);

// origin_name gives "source", "engine", "option" or "assumed". origin_describe gives the phrase
// shown before the quote.
const char *origin_name(OriginKind from);
const char *origin_describe(const Origin *origin);

#endif
