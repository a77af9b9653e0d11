// Changes to text files, held in memory so that they can be read and shown before they are made.
#ifndef JUMPTUNE_IO_DRAFT_H
#define JUMPTUNE_IO_DRAFT_H

#include "base/list.h"
#include "io/safe_write.h"

typedef struct {
    Span span; // in the original text
    char *text;
} Replacement;

typedef struct {
    char *path;
    TextFile original;
    LIST_OF(Replacement) replacements; // in the order of the text; none overlaps another
    Text text;                         // the original with those replacements
} Draft;

// Starts as {0}.
typedef LIST_OF(Draft) Drafts;

// Reads the file, unless it is open already under this path or another. `*index` is its draft.
bool drafts_open(Drafts *drafts, const char *path, int limit_mebibytes, int *index, Error *error);
void drafts_free(Drafts *drafts);

// False if the span overlaps another replacement, unless that is the very same one.
bool draft_replace(Draft *draft, Span span, const char *text);

// Drops every replacement, and keeps the files open.
void drafts_revert(Drafts *drafts);

int drafts_count_replacements(const Drafts *drafts);

// As textfile_read, but a file that has a draft gives the draft's text. `drafts` may be NULL.
bool drafts_read(const Drafts *drafts, const char *path, int limit_mebibytes, TextFile *file,
                 Error *error);

// Writes each draft that has a replacement, as write_files does.
bool drafts_write(const Drafts *drafts, const CommitHook *hook, Error *error);

#endif
