// Puts changed settings back into the source they came from.
#ifndef JUMPTUNE_GAME_REWRITE_H
#define JUMPTUNE_GAME_REWRITE_H

#include "game/links/link.h"
#include "game/reading.h"
#include "io/safe_write.h"
#include "io/stamp.h"

typedef struct {
    SettingId setting;
    int file; // index into the rewrite's sources
    Span span;
    Phrase literal;
    int line;
    Text old_line, new_line; // trimmed, and cut to the part around the number if they are long
    const Quote *other_use;  // another use of the same number; NULL for none
    bool is_linked;
    bool conflicts; // someone else has changed this constant since it was read
} Edit;

typedef struct {
    Source source[SETTING_COUNT];
    const char *path[SETTING_COUNT];
    int source_count;
    Edit edit[SETTING_COUNT];
    int edit_count;
} Rewrite;

// Plans an edit for each link whose setting changed. It rereads the files, so edits made since are
// kept. Free it even on failure.
bool rewrite_plan(const Links *links, const Settings *settings, Rewrite *rewrite, Error *error);

// Adds an edit of a number that a reading found, in a file that has not changed since.
bool rewrite_add_number(Rewrite *rewrite, const Number *number, double value, SettingId id,
                        Error *error);

// The first edit that would overwrite someone else's change, or NULL.
const Edit *rewrite_conflict(const Rewrite *rewrite);

// Prints each edit's place, old line, new line and any other use. Users' text is escaped.
void rewrite_describe(const Rewrite *rewrite, Text *out);

// `also` is a file that must change together with these; it may be NULL. `stamps` follow the
// files that are written.
bool rewrite_apply(Rewrite *rewrite, Links *links, const Settings *settings, FileWrite *also,
                   Stamps *stamps, Error *error);
void rewrite_free(Rewrite *rewrite);

#endif
