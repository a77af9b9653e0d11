// The record of a write, kept in the state folder so that it can be listed and undone.
//
// jumptune(5) gives the format.
#ifndef JUMPTUNE_SESSION_WRITE_RECORD_H
#define JUMPTUNE_SESSION_WRITE_RECORD_H

#include "io/anchor.h"
#include "session/write/write.h"

#include <stdint.h>

typedef struct {
    char *path; // resolved
    int line;
    char *old_text, *new_text;
    size_t offset;               // of the new text, in the file as it was written
    uint64_t old_hash, new_hash; // of the whole file
    Anchor anchor;
} RecordedEdit;

// It owns its strings.
typedef struct {
    char *path; // of the record itself
    bool is_undone;
    char *time;    // local, to the minute
    char *root;    // the project's folder
    char *opened;  // the FILE of the command, or else its folder
    char *heights; // "85 px to 64 px"
    LIST_OF(RecordedEdit) edits;
} Record;

typedef LIST_OF(Record) Records;

uint64_t record_hash(const Text *text);

// Gives the path of the new record, newly allocated.
bool record_store(const Write *write, char **path, Error *error);

// Removes all but the newest 100 records of the project that this record is of.
void records_prune(const char *path);

// False for a file that is no record. Free the record even then.
bool record_read(const char *path, Record *record);
void record_free(Record *record);

// The writes to the project that `file` is or belongs to, newest first. Free them even on failure.
bool records_find(const char *file, Records *records, Error *error);
void records_free(Records *records);

bool record_mark_undone(Record *record, Error *error);

#endif
