// Taking a recorded write back.
#ifndef JUMPTUNE_SESSION_WRITE_UNDO_H
#define JUMPTUNE_SESSION_WRITE_UNDO_H

#include "session/write/record.h"

// The newest that is not yet undone. Fails if there is none.
bool undo_choose(const Records *records, const char *file, Record **record, Error *error);

// Finds each number again and gives it its old text, in every file or in none. Other edits are
// kept. Fails if a number has changed since it was written.
bool undo_record(Record *record, Error *error);

// Takes back a write that has just been committed, after the error. If it cannot, the error says
// so.
void undo_after_failure(const Write *write, Error *error);

// When it was written, the height before and after, and each change. Users' text is escaped.
void record_describe(const Record *record, Text *out);

#endif
