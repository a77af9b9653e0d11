#include "session/write/undo.h"

#include "base/escape.h"
#include "io/path.h"
#include "source/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool undo_choose(const Records *records, const char *file, Record **record, Error *error) {
    for (int i = 0; i < records->count; i++) {
        *record = &records->items[i];
        if (!(*record)->is_undone)
            return true;
    }
    return FAIL(error, STATUS_NO_ANSWER, "there is no write to undo in %s", file);
}

// Whether the text has this whole number at the offset, and not only the start of a longer one.
static bool has_text_at(const Text *text, size_t offset, const char *wanted) {
    const size_t length = strlen(wanted);
    if (offset > text->length || strncmp(text->bytes + offset, wanted, length) != 0)
        return false;
    const char next = text->bytes[offset + length];
    if (length > 0 && is_line_end(wanted + length - 1))
        return true;
    return !isalnum((unsigned char)next) && next != '.' && next != '_';
}

static bool fail_at(const RecordedEdit *edit, const char *reason, Error *error) {
    char *path = path_from_here(edit->path);
    error_set(error, STATUS_NO_ANSWER, "nothing was undone: the %s that was written at %s:%d %s",
              edit->new_text, path, edit->line, reason);
    free(path);
    return false;
}

// A number that has its old text already is left, as after a write that was cut short.
static bool draft_undo(Drafts *drafts, const RecordedEdit *edit, Error *error) {
    int index;
    if (!drafts_open(drafts, edit->path, SOURCE_LIMIT_MEBIBYTES, &index, error))
        return false;
    Draft *draft = &drafts->items[index];
    const Text *text = &draft->original.text;
    const uint64_t hash = record_hash(text);
    size_t offset = edit->offset;
    if (hash == edit->old_hash) {
        remove_temporary_files(edit->path);
        return true;
    }
    if (hash != edit->new_hash && !anchor_find(&edit->anchor, text, &offset))
        return fail_at(edit, "cannot be found again for certain", error);
    const bool is_as_written =
        hash == edit->new_hash && offset + strlen(edit->new_text) <= text->length;
    if (is_as_written || has_text_at(text, offset, edit->new_text)) {
        if (draft_replace(draft, (Span){offset, offset + strlen(edit->new_text)}, edit->old_text))
            return true;
        return fail_at(edit, "cannot be told from another", error);
    }
    if (has_text_at(text, offset, edit->old_text))
        return true;
    return fail_at(edit, "has changed since", error);
}

bool undo_record(Record *record, Error *error) {
    Drafts drafts = {0};
    bool ok = true;
    for (int i = 0; i < record->edits.count && ok; i++)
        ok = draft_undo(&drafts, &record->edits.items[i], error);
    ok = ok && drafts_write(&drafts, NULL, error) && record_mark_undone(record, error);
    drafts_free(&drafts);
    return ok;
}

void undo_after_failure(const Write *write, Error *error) {
    Record record;
    Error unused;
    if (!write->record)
        return;
    if (record_read(write->record, &record) && undo_record(&record, &unused))
        error_prefix(error, "the write was taken back: ");
    else
        error_prefix(error, "the change was written, and jumptune undo takes it back: ");
    record_free(&record);
}

// A line that was added to a settings file is shown without its line end.
static void add_value(Text *out, const char *value) {
    const Span span = span_trim(value, (Span){0, strlen(value)});
    char *trimmed = memory_copy_span(value + span.start, span.end - span.start);
    escape_for_terminal(out, *trimmed ? trimmed : "nothing");
    free(trimmed);
}

void record_describe(const Record *record, Text *out) {
    escape_for_terminal(out, record->time);
    text_add(out, "  height ");
    escape_for_terminal(out, record->heights);
    text_add(out, record->is_undone ? "  (undone)\n" : "\n");
    for (int i = 0; i < record->edits.count; i++) {
        const RecordedEdit *edit = &record->edits.items[i];
        char *path = path_from_here(edit->path);
        text_add(out, "  ");
        escape_for_terminal(out, path);
        text_printf(out, ":%d  ", edit->line);
        add_value(out, edit->old_text);
        text_add(out, " to ");
        add_value(out, edit->new_text);
        text_add_char(out, '\n');
        free(path);
    }
}
