#include "io/draft.h"

#include "io/stamp.h"

#include <stdlib.h>
#include <string.h>

// A path that is spelled alike also matches, since an editor may have replaced the file.
static Draft *find_draft(const Drafts *drafts, const char *path) {
    if (!drafts || drafts->count == 0)
        return NULL;
    const struct stat status = status_of(path);
    for (int i = 0; i < drafts->count; i++) {
        Draft *draft = &drafts->items[i];
        const struct stat *opened = &draft->original.status;
        if (opened->st_dev == status.st_dev && opened->st_ino == status.st_ino)
            return draft;
        if (strcmp(draft->path, path) == 0)
            return draft;
    }
    return NULL;
}

static void apply_replacements(Draft *draft) {
    const Text *original = &draft->original.text;
    size_t copied = 0;
    text_truncate(&draft->text, 0);
    for (int i = 0; i < draft->replacements.count; i++) {
        const Replacement *replacement = &draft->replacements.items[i];
        text_add_span(&draft->text, original->bytes + copied, replacement->span.start - copied);
        text_add(&draft->text, replacement->text);
        copied = replacement->span.end;
    }
    text_add_span(&draft->text, original->bytes + copied, original->length - copied);
}

bool drafts_open(Drafts *drafts, const char *path, int limit_mebibytes, int *index, Error *error) {
    const Draft *open = find_draft(drafts, path);
    if (open) {
        *index = (int)(open - drafts->items);
        return true;
    }
    Draft draft = {0};
    if (!textfile_read(path, limit_mebibytes, &draft.original, error))
        return false;
    draft.path = memory_copy_string(path);
    apply_replacements(&draft);
    *index = LIST_ADD(*drafts, draft);
    return true;
}

static void drop_replacements(Draft *draft) {
    for (int i = 0; i < draft->replacements.count; i++)
        free(draft->replacements.items[i].text);
    draft->replacements.count = 0;
}

void drafts_free(Drafts *drafts) {
    for (int i = 0; i < drafts->count; i++) {
        Draft *draft = &drafts->items[i];
        drop_replacements(draft);
        free(draft->replacements.items);
        free(draft->path);
        text_free(&draft->original.text);
        text_free(&draft->text);
    }
    free(drafts->items);
    *drafts = (Drafts){0};
}

bool draft_replace(Draft *draft, Span span, const char *text) {
    int place = 0;
    for (int i = 0; i < draft->replacements.count; i++) {
        const Replacement *other = &draft->replacements.items[i];
        bool is_same_span = other->span.start == span.start && other->span.end == span.end;
        if (other->span.start < span.end && span.start < other->span.end)
            return is_same_span && strcmp(other->text, text) == 0;
        if (other->span.end <= span.start)
            place = i + 1;
    }
    const Replacement added = {span, memory_copy_string(text)};
    const int last = LIST_ADD(draft->replacements, added);
    Replacement *items = draft->replacements.items;
    memmove(items + place + 1, items + place, (size_t)(last - place) * sizeof *items);
    items[place] = added;
    apply_replacements(draft);
    return true;
}

void drafts_revert(Drafts *drafts) {
    for (int i = 0; i < drafts->count; i++) {
        drop_replacements(&drafts->items[i]);
        apply_replacements(&drafts->items[i]);
    }
}

int drafts_count_replacements(const Drafts *drafts) {
    int count = 0;
    for (int i = 0; i < drafts->count; i++)
        count += drafts->items[i].replacements.count;
    return count;
}

bool drafts_read(const Drafts *drafts, const char *path, int limit_mebibytes, TextFile *file,
                 Error *error) {
    const Draft *draft = find_draft(drafts, path);
    if (!draft)
        return textfile_read(path, limit_mebibytes, file, error);
    *file = draft->original;
    file->text = (Text){0};
    text_add_span(&file->text, draft->text.bytes, draft->text.length);
    return true;
}

bool drafts_write(const Drafts *drafts, const CommitHook *hook, Error *error) {
    LIST_OF(FileWrite) writes = {0};
    for (int i = 0; i < drafts->count; i++) {
        const Draft *draft = &drafts->items[i];
        if (draft->replacements.count > 0)
            LIST_ADD(writes, (FileWrite){.path = draft->path,
                                         .original = &draft->original,
                                         .text = &draft->text});
    }
    const bool ok = write_files(writes.items, writes.count, hook, error);
    free(writes.items);
    return ok;
}
