// A game's jump as its files give it: the settings, where each came from, and what is in doubt.
#ifndef JUMPTUNE_GAME_FIT_READING_H
#define JUMPTUNE_GAME_FIT_READING_H

#include "game/eval/term.h"
#include "game/fit/doubt.h"
#include "game/fit/quote.h"
#include "io/draft.h"
#include "settings/settings.h"
#include "source/watch.h"

typedef enum { FROM_ASSUMED, FROM_SOURCE, FROM_ENGINE, FROM_OPTION } OriginKind;

typedef struct {
    OriginKind from;
    Quote quote;
    bool is_computed; // the number on that line is not the setting itself
} Origin;

// A number that plays the same part as another, such as the same override in another scene.
typedef struct {
    Site site;
    char *path;
} Copy;

// A number in the game's files that a setting depends on.
typedef struct {
    Site site;
    char *path;
    bool is_shared;        // code outside the jump uses it too
    bool is_of_other_jump; // an earlier jump in the list has its force from it
    bool is_in_output;     // a build makes its file

    // These are found only for a write.
    LIST_OF(Copy) copies;
    LIST_OF(Quote) uses;       // by anything but the jump
    LIST_OF(Quote) lookalikes; // the same statement, where it seems to be for something else
} Number;

// Where the settings only come near the game's jump.
typedef struct {
    MetricSet figures;       // those that the settings cannot be trusted for
    Quote quote;             // the statement at which they first depart; no path if they never do
    LIST_OF(double) heights; // of the game's held jump, from the ground, frame by frame
} Departure;

typedef struct {
    Symbol subject; // the name of the jump that was read; NULL for the ground jump
    Settings settings;
    SettingSet read; // the settings that were found
    bool is_y_down;
    Figures figures;    // of the game's own jumps; NAN for one that was not found
    double slow_height; // at 30 Hz, if its physics runs once per drawn frame; otherwise 0
    Departure departure;
    Origin origin[SETTING_COUNT];
    Formula formula[SETTING_COUNT]; // over `numbers`; empty for a setting that is not computed
    LIST_OF(Number) numbers;
    Doubts doubts;
    LIST_OF(Quote) skipped; // statements that change the speed, but that the jump never ran
    Notes notes;
    bool is_by_button; // the jump came from a press, with no condition taken to hold
    bool has_endless_air_jumps;
    bool is_rise_unslowed; // no gravity acts on it
    bool is_entry_unused;  // the file that was named has another's numbers, and not the player's
    Watch watch;
} Reading;

// The name of a jump that the game does not have yet.
#define JUMP_NEW "new"

struct Trial;

typedef struct {
    const Drafts *drafts;           // read in place of their files; may be NULL
    const Assumptions *assumptions; // may be NULL
    bool is_for_write;              // also find each number's copies and uses, which takes longer

    struct JumpList *list; // gets all of the game's jumps, which takes longer; may be NULL
    const char *subject;   // one of those, as for jump_list_find; NULL for the ground jump

    // Is shown the ground jump's code, which lasts only as long as the reading is being made. May
    // be NULL.
    void (*visit)(void *context, struct Trial *trial);
    void *context;
} ReadingOptions;

// `path` is a source file or a folder. Fails with ERROR_NO_JUMP when it finds no force or no
// gravity, and then holds whatever it did find. Free it even on failure.
bool reading_make(const char *path, ReadingOptions options, Reading *reading, Error *error);
void reading_free(Reading *reading);

// The game's own figure where the settings agree with the reading's on it, and otherwise theirs.
double reading_figure(const Reading *reading, const Settings *settings, Metric metric);
Figures reading_figures(const Reading *reading, const Settings *settings);

// Those of the settings' figures that are only near what the game would have.
MetricSet reading_rough_figures(const Reading *reading, const Settings *settings);

// Says where the settings depart from the game's jump.
void departure_describe(const Departure *departure, Text *out);

// origin_name gives "source", "engine", "option" or "assumed". origin_describe gives the phrase
// shown before the quote.
const char *origin_name(OriginKind from);
const char *origin_describe(const Origin *origin);

#endif
