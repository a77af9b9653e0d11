#include "session/write/record.h"

#include "io/path.h"
#include "io/state_folder.h"
#include "jumpfile/jumpfile.h"
#include "settings/value_format.h"
#include "source/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RECORDS_KEPT = 100, RECORD_LIMIT_MEBIBYTES = 64 };

static const char FORMAT[] = "jumptune write 1";
static const char MADE[] = ".write", UNDONE[] = ".undone";

// FNV-1a.
uint64_t record_hash(const Text *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text->length; i++)
        hash = (hash ^ (unsigned char)text->bytes[i]) * 0x100000001B3U;
    return hash;
}

static void add_field(Text *out, const char *start, size_t length) {
    text_add_char(out, '\t');
    for (const char *at = start; at < start + length; at++) {
        if ((unsigned char)*at < ' ' || *at == '%')
            text_printf(out, "%%%02X", (unsigned char)*at);
        else
            text_add_char(out, *at);
    }
}

static void add_string(Text *out, const char *string) {
    add_field(out, string, strlen(string));
}

static int line_at(const Text *text, size_t offset) {
    int line = 1;
    for (size_t at = 0; at < offset; at++)
        line += is_line_end(text->bytes + at);
    return line;
}

static void add_edits(Text *out, const Draft *draft) {
    const Text *old = &draft->original.text;
    char *path = path_resolve(draft->path);
    size_t added = 0, removed = 0;
    for (int i = 0; i < draft->replacements.count; i++) {
        const Replacement *replacement = &draft->replacements.items[i];
        const size_t old_length = replacement->span.end - replacement->span.start;
        const size_t offset = replacement->span.start + added - removed;
        Anchor anchor = anchor_at(&draft->text, (Span){offset, offset + strlen(replacement->text)});
        text_add(out, "edit");
        add_string(out, path);
        text_printf(out, "\t%d", line_at(&draft->text, offset));
        add_field(out, old->bytes + replacement->span.start, old_length);
        add_string(out, replacement->text);
        text_printf(out, "\t%zu\t%" PRIu64 "\t%" PRIu64, offset, record_hash(old),
                    record_hash(&draft->text));
        add_string(out, anchor.before);
        add_string(out, anchor.after);
        text_printf(out, "\t%d\t%d\n", anchor.index, anchor.count);
        anchor_free(&anchor);
        added += strlen(replacement->text);
        removed += old_length;
    }
    free(path);
}

// The resolved folder of the project that the path is or belongs to.
static char *project_root(const char *path) {
    char *root = folder_root_of(path);
    if (!root)
        root = path_is_folder(path) ? memory_copy_string(path) : path_folder(path);
    char *real = path_resolve(root);
    free(root);
    return real;
}

static Phrase height_of(const Settings *settings) {
    return format_length(settings, metric_of(settings, METRIC_HEIGHT));
}

static void add_heading(Text *out, const Write *write, const char *root) {
    const Project *project = write->project;
    const char *named = project->settings_path ? project->settings_path : project->game_path;
    char *opened = path_resolve(named ? named : ".");
    const time_t now = time(NULL);
    struct tm local;
    Phrase when;
    strftime(when.text, sizeof when.text, "%Y-%m-%d %H:%M", localtime_r(&now, &local));
    text_add(out, FORMAT);
    add_string(out, when.text);
    add_string(out, root);
    add_string(out, opened);
    add_string(out, phrase("%s to %s", height_of(&write->before).text,
                           height_of(&write->result.alone).text)
                        .text);
    text_add_char(out, '\n');
    free(opened);
}

bool record_store(const Write *write, char **path, Error *error) {
    const Drafts *drafts = &write->edits.drafts;
    const char *game = write->project->game_path;
    char *root = project_root(game ? game : drafts->items[0].path);
    Text name = {0}, text = {0};
    state_folder_append(&name);
    text_printf(&name, "/writes/%016" PRIx64 "/", record_hash(&(Text){root, strlen(root), 0}));
    state_folder_append_new_name(&name);
    text_add(&name, MADE);
    state_folder_prepare(name.bytes);
    add_heading(&text, write, root);
    for (int i = 0; i < drafts->count; i++)
        add_edits(&text, &drafts->items[i]);
    const TextFile none = {0};
    FileWrite file = {.path = name.bytes, .original = &none, .text = &text};
    const bool ok = write_files(&file, 1, NULL, error);
    if (!ok)
        error_prefix(error, "the write cannot be recorded for undo, so set XDG_STATE_HOME to a "
                            "folder that can be written: ");
    *path = name.bytes;
    text_free(&text);
    free(root);
    return ok;
}

void records_prune(const char *path) {
    char *folder = path_folder(path);
    glob_t found = path_glob(folder, "/*");
    for (size_t i = 0; i + RECORDS_KEPT < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
    free(folder);
}

// Takes the field after the tab at `*at`. At the end of a line it is empty.
static char *take_field(const char **at) {
    Text field = {0};
    text_add(&field, "");
    if (**at != '\t')
        return field.bytes;
    for (++*at; **at && !strchr("\t\n", **at); ++*at) {
        if (**at == '%' && strspn(*at + 1, "0123456789ABCDEF") >= 2) {
            text_add_char(&field, (char)strtol(phrase("%.2s", *at + 1).text, NULL, 16));
            *at += 2;
        } else {
            text_add_char(&field, **at);
        }
    }
    return field.bytes;
}

static uint64_t take_number(const char **at) {
    char *field = take_field(at);
    const uint64_t number = strtoull(field, NULL, 10);
    free(field);
    return number;
}

static RecordedEdit take_edit(const char **at) {
    RecordedEdit edit;
    edit.path = take_field(at);
    edit.line = (int)(take_number(at) & INT32_MAX);
    edit.old_text = take_field(at);
    edit.new_text = take_field(at);
    edit.offset = take_number(at);
    edit.old_hash = take_number(at);
    edit.new_hash = take_number(at);
    edit.anchor.before = take_field(at);
    edit.anchor.after = take_field(at);
    edit.anchor.index = (int)(take_number(at) & INT32_MAX);
    edit.anchor.count = (int)(take_number(at) & INT32_MAX);
    return edit;
}

bool record_read(const char *path, Record *record) {
    static const char EDIT[] = "\nedit";
    TextFile file;
    Error unused;
    *record = (Record){0};
    if (!textfile_read(path, RECORD_LIMIT_MEBIBYTES, &file, &unused))
        return false;
    if (strncmp(file.text.bytes, FORMAT, strlen(FORMAT)) == 0) {
        const char *at = file.text.bytes + strlen(FORMAT);
        record->path = memory_copy_string(path);
        record->is_undone = path_has_extension(path, UNDONE + 1);
        record->time = take_field(&at);
        record->root = take_field(&at);
        record->opened = take_field(&at);
        record->heights = take_field(&at);
        while (strncmp(at, EDIT, strlen(EDIT)) == 0) {
            at += strlen(EDIT);
            const RecordedEdit edit = take_edit(&at);
            LIST_ADD(record->edits, edit);
        }
    }
    text_free(&file.text);
    return record->path != NULL;
}

void record_free(Record *record) {
    for (int i = 0; i < record->edits.count; i++) {
        RecordedEdit *edit = &record->edits.items[i];
        free(edit->path);
        free(edit->old_text);
        free(edit->new_text);
        anchor_free(&edit->anchor);
    }
    free(record->edits.items);
    free(record->path);
    free(record->time);
    free(record->root);
    free(record->opened);
    free(record->heights);
}

// `named` is a resolved file or folder, and `root` is its project's.
static bool is_of_project(const Record *record, const char *named, const char *root) {
    if (strcmp(record->root, root) == 0 || path_is_within(record->opened, named))
        return true;
    for (int i = 0; i < record->edits.count; i++)
        if (path_is_within(record->edits.items[i].path, named))
            return true;
    return false;
}

// A settings file stands for its game.
static char *root_of_named(const char *path) {
    JumpFile file = {0};
    Error unused;
    const bool is_settings =
        path_has_extension(path, "jump") && jumpfile_read(path, &file, &unused);
    const Entry *entry = is_settings ? jumpfile_find(&file, KEY_GAME) : NULL;
    char *game = entry ? path_sibling(path, entry->text) : NULL;
    char *root = project_root(game ? game : path);
    free(game);
    jumpfile_free(&file);
    return root;
}

static int compare_newest_first(const void *a, const void *b) {
    return strcmp(path_name(((const Record *)b)->path), path_name(((const Record *)a)->path));
}

bool records_find(const char *file, Records *records, Error *error) {
    *records = (Records){0};
    if (access(file, F_OK) != 0)
        return FAIL(error, STATUS_NO_ANSWER, "cannot read %s: %s", file, strerror(errno));
    char *named = path_resolve(file), *root = root_of_named(file);
    Text folder = {0};
    state_folder_append(&folder);
    glob_t found = path_glob(folder.bytes, "/writes/*/*");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Record record;
        if (record_read(found.gl_pathv[i], &record) && is_of_project(&record, named, root))
            LIST_ADD(*records, record);
        else
            record_free(&record);
    }
    if (records->count > 0)
        qsort(records->items, (size_t)records->count, sizeof(Record), compare_newest_first);
    globfree(&found);
    text_free(&folder);
    free(named);
    free(root);
    return true;
}

void records_free(Records *records) {
    for (int i = 0; i < records->count; i++)
        record_free(&records->items[i]);
    free(records->items);
    *records = (Records){0};
}

bool record_mark_undone(Record *record, Error *error) {
    Text path = {0};
    text_printf(&path, "%.*s%s", (int)(strlen(record->path) - strlen(MADE)), record->path, UNDONE);
    record->is_undone = rename(record->path, path.bytes) == 0;
    if (!record->is_undone)
        error_set(error, STATUS_NO_ANSWER, "cannot rename %s: %s", record->path, strerror(errno));
    text_free(&path);
    return record->is_undone;
}
