// Putting a tuning back into the game. The edits are planned, tried on copies in memory, and
// corrected until the game's own code gives what was asked. Only then is a file changed.
#ifndef JUMPTUNE_SESSION_WRITE_WRITE_H
#define JUMPTUNE_SESSION_WRITE_WRITE_H

#include "design/aim.h"
#include "game/write/edits.h"
#include "session/jumps.h"

// Relative to a target. A figure further over it is the lowest step that reaches it.
#define WRITE_OVER_TOLERANCE 2e-4

typedef struct {
    Settings settings;      // as tuned
    SettingSet asked;       // by the user; only for these is a setting of the whole project changed
    Aim aims[METRIC_COUNT]; // the figures that the game must reach, with the setting for each
    int aim_count;
    bool is_short;       // use the fewest digits that give the same jump
    SettingSet saved;    // these go to the settings file if they have no number in the game
    FileLines left_out;  // copies that are to stay as they are
    bool leaves_others;  // the other jumps are not retuned to keep their heights
    bool despite_doubts; // they are, even if in doubt
} WriteRequest;

// What becomes of each setting.
typedef struct {
    SettingSet changed;       // through the game's numbers
    SettingSet unwritten;     // tuned, but there is no linked constant for it
    SettingSet corrections;   // the settings file or the screen contradicts the game's files
    SettingSet kept;          // stays as it was given, whatever is read; includes the two above
    SettingSet checked_links; // the game's code gives the same value, so it judges them too
} Intent;

// The game with one set of values in its files.
typedef struct {
    double *values;   // for each number of the write's reading
    Settings planned; // as the game's formulas give them
    Settings judged;  // as they are read again, with the kept settings on top
    Settings alone;   // as the files give them, with no option on top
    Reading reading;  // made from the drafts
} Attempt;

// What becomes of a jump other than the subject.
typedef enum {
    FATE_UNCHANGED,
    FATE_KEPT,
    FATE_FOLLOWS, // it is a multiple of another
    FATE_LEFT,    // as was asked
    FATE_HAS_NO_HEIGHT,
    FATE_HAS_NO_NUMBER,
    FATE_NUMBER_IS_SHARED,
    FATE_IS_IN_DOUBT,
    FATE_MISSES // no value of its number was found that keeps it
} Fate;

typedef struct {
    Fate fate;
    double value;  // of its own number
    double height; // after the write; NAN if that is not known
} OtherJump;

typedef struct {
    const Project *project;
    WriteRequest request;
    Reading reading; // the game's, with the links as further numbers
    Intent intent;
    Edits edits;     // of `result`
    Settings before; // as the files give them now, with no option on top
    Attempt result;
    JumpList jumps;    // before the write
    OtherJump *others; // for each of those
    int trials;        // how often the game has been read from the drafts
    char *record;      // its path, once the write is made
} Write;

// Adds the aim of the height that the request's settings give, if force or gravity has changed and
// there is no aim for the height yet. Where the settings only come near the game's height, one that
// they keep is the game's own, and a force or gravity that the user set is written as it is.
void write_request_keep_height(WriteRequest *request, const Reading *reading,
                               const Settings *before);

// Changes no file. Fails if the game's numbers cannot give the tuning. Free it even on failure.
bool write_prepare(const Project *project, const WriteRequest *request, Write *write, Error *error);

// The first doubt about a figure that the write aims at or, if it has no aim, changes; or NULL.
const Doubt *write_find_doubt(const Write *write);

// Changes every file or none, and records that for undo.
bool write_commit(Write *write, Error *error);

// Opens the project again after a commit. Options for what was written no longer apply.
bool write_reopen(const Write *write, Project *project, Error *error);
void write_free(Write *write);

// intent.c
bool intent_of(const Project *project, const Reading *reading, const WriteRequest *request,
               Intent *intent, Error *error);

// plan.c: finds values for the numbers, and the settings that their formulas give.
bool attempt_plan(const Write *write, const Settings *aimed, SettingSet changed, Attempt *attempt,
                  Error *error);

// attempt.c: makes the attempt's edits in memory, and reads the game from them.
bool attempt_try(Write *write, Attempt *attempt, Error *error);
// As the game's own code gives it, unless a kept setting changes it.
double attempt_figure(const Attempt *attempt, Metric metric);
void attempt_free(Attempt *attempt);

// The settings as the project's files alone give them.
Settings settings_of_files(const Write *write, const Reading *reading, const Settings *judged);

// keep.c: retunes the other jumps to their heights, and makes all the edits.
bool write_keep_others(Write *write, Error *error);

// correct.c: improves write->result until it meets the aims, or says what is in the way.
bool write_correct(Write *write, Error *error);

#endif
