// Turning new values for a reading's numbers into changes of the files' text.
#ifndef JUMPTUNE_GAME_WRITE_EDITS_H
#define JUMPTUNE_GAME_WRITE_EDITS_H

#include "game/fit/reading.h"
#include "game/write/links/link.h"

typedef struct {
    SettingId setting;    // the first that depends on the number
    const Number *number; // in the reading that it was made from
    Symbol jump;          // the other jump whose height it keeps; NULL for the subject
    bool is_copy;
    bool is_left_out; // a copy that stays as it is
    int draft;
    int line;
    Span span;
    Phrase literal;
} Edit;

// Starts as {0}.
typedef struct {
    Drafts drafts;
    LIST_OF(Edit) list;
} Edits;

// A line of a file. It does not own the path.
typedef struct {
    const char *path;
    int line;
} FileLine;

typedef LIST_OF(FileLine) FileLines;

// Makes each link a number of the reading, and its setting's formula. `settings` are the ones that
// the links were read into.
void reading_add_links(Reading *reading, const Links *links, const Settings *settings);

// Replaces the edits with those that give the numbers, and each copy that is not `left_out`, these
// values. A link's constant is found again, so other edits of its file are kept.
bool edits_make(Edits *edits, const Reading *reading, const Links *links, const double *values,
                const FileLines *left_out, Error *error);

// Adds those of another jump's reading. `links` may be NULL if it has none.
bool edits_add(Edits *edits, Symbol jump, const Reading *reading, const Links *links,
               const double *values, const FileLines *left_out, Error *error);

// The edits that are not left out.
int edits_count(const Edits *edits);
bool edits_change_line(const Edits *edits, const char *path, int line);
bool edits_leave_out(const Edits *edits, FileLine place);
void edits_free(Edits *edits);

#endif
