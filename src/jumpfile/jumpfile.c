#include "jumpfile/jumpfile.h"

#include "base/memory.h"
#include "settings/layer.h"
#include "settings/parse.h"
#include "settings/preset.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *key_name_at(int index) {
    static const char *const NAMES[KEY_COUNT + 1] = {
        [KEY_PRESET] = "preset", [KEY_LINK] = "link",       [KEY_VERSION] = "version",
        [KEY_OPENED] = "opened", [KEY_GAME] = "game",       [KEY_LINK_TEXT] = "link-text",
        [KEY_SAVE] = "save",     [KEY_EXPECT] = "expect",   [KEY_ASSUME] = "assume",
        [KEY_JUMP] = "jump",     [KEY_SUBJECT] = "subject", [KEY_PIN] = "pin"};
    return index < SETTING_COUNT ? setting_name_at(index) : NAMES[index];
}

// Word processors turn straight quotes into curly ones.
static size_t quote_length(const char *at) {
    if (*at == '"' || *at == '\'')
        return 1;
    return strncmp(at, "\xE2\x80", 2) == 0 && at[2] && strchr("\x98\x99\x9C\x9D", at[2]) ? 3 : 0;
}

// If the span starts with a quoted string, narrows it to the inside and returns the offset after
// the closing quote. Otherwise returns 0.
static size_t unquote(const char *text, Span *span) {
    size_t open = span->start < span->end ? quote_length(text + span->start) : 0;
    for (size_t at = span->start + open; open > 0 && at < span->end; at++) {
        if (quote_length(text + at) == open && (open == 3 || text[at] == text[span->start])) {
            *span = (Span){span->start + open, at};
            return at + open;
        }
    }
    return 0;
}

// The offset of the "#" or ";" that starts a comment, or `value.end`. "#$680" is hex, not a
// comment. A path may contain either character, so there a comment must follow a space.
static size_t comment_start(const char *text, Span value, bool is_path) {
    for (size_t at = value.start; at < value.end; at++) {
        bool is_hex = text[at] == '#' &&
                      (text[at + 1] == '$' || strncmp(text + at + 1, "-$", 2) == 0) &&
                      (at == value.start || strchr("(+-*/", text[at - 1]));
        bool spaced = at == value.start || isspace((unsigned char)text[at - 1]);
        if (((text[at] == '#' && !is_hex) || text[at] == ';') && (spaced || !is_path))
            return at;
    }
    return value.end;
}

// In quotes, \xNN stands for a byte, so that any path can be saved.
static char *copy_value(const char *text, Span span, bool is_quoted) {
    Text value = {0};
    text_add(&value, "");
    for (size_t at = span.start; at < span.end; at++) {
        bool escaped = is_quoted && at + 3 < span.end && strncmp(text + at, "\\x", 2) == 0 &&
                       isxdigit((unsigned char)text[at + 2]) &&
                       isxdigit((unsigned char)text[at + 3]);
        text_add_char(&value, (char)(escaped ? strtol(phrase("%.2s", text + at + 2).text, NULL, 16)
                                             : text[at]));
        at += escaped ? 3 : 0;
    }
    return value.bytes;
}

static bool parse_key(const char *text, Span span, Entry *entry, Error *error) {
    span = span_trim(text, span);
    unquote(text, &span);
    Phrase name = phrase("%.*s", (int)(span.end - span.start < 60 ? span.end - span.start : 60),
                         text + span.start);
    entry->key = names_find(key_name_at, name.text);
    if (entry->key >= 0)
        return true;
    const char *nearest = names_nearest(key_name_at, name.text);
    return FAIL(error, STATUS_BAD_INPUT, "unknown setting \"%s\"; %s", name.text,
                nearest ? phrase("did you mean %s?", nearest).text : "jumptune --help lists them");
}

static bool holds_path(int key) {
    return key == KEY_LINK || key == KEY_GAME || key == KEY_LINK_TEXT || key == KEY_SAVE ||
           key == KEY_JUMP;
}

static bool parse_entry(const char *text, Span line, Entry *entry, Error *error) {
    size_t separator = line.start;
    while (separator < line.end && text[separator] != '=' && text[separator] != ':')
        separator++;
    if (separator == line.end)
        return FAIL(error, STATUS_BAD_INPUT, "\"%.*s\" should be name = value",
                    (int)(line.end - line.start < 60 ? line.end - line.start : 60),
                    text + line.start);
    if (!parse_key(text, (Span){line.start, separator}, entry, error))
        return false;
    entry->value = span_trim(text, (Span){separator + 1, line.end});
    size_t after_quotes = unquote(text, &entry->value);
    Span rest = span_trim(text, (Span){after_quotes, line.end});
    entry->is_quoted = after_quotes > 0;
    if (entry->is_quoted && comment_start(text, rest, false) != rest.start)
        return FAIL(error, STATUS_BAD_INPUT, "%s: only a comment may follow a quoted value",
                    key_name_at(entry->key));
    if (!entry->is_quoted) {
        entry->value.end = comment_start(text, entry->value, holds_path(entry->key));
        entry->value = span_trim(text, entry->value);
    }
    entry->text = copy_value(text, entry->value, entry->is_quoted);
    return true;
}

static bool check_version(const Entry *entry, Error *error) {
    char *end;
    double version = strtod(entry->text, &end);
    if (*end || !(version >= 1))
        return FAIL(error, STATUS_BAD_INPUT, "version: \"%.20s\" should be %d", entry->text,
                    JUMPFILE_VERSION);
    return version <= JUMPFILE_VERSION ||
           FAIL(error, STATUS_BAD_INPUT,
                "version %.20s is newer than this jumptune, which reads version %d", entry->text,
                JUMPFILE_VERSION);
}

static void free_entries(JumpFile *file) {
    for (int i = 0; i < file->count; i++)
        free(file->entries[i].text);
    free(file->entries);
    file->entries = NULL;
    file->count = 0;
}

static bool holds_entry(const char *text, Span line) {
    // A DOS editor may end the file with Ctrl-Z.
    return line.start < line.end && !strchr("#;[\x1A", text[line.start]);
}

// After an error, the remaining lines are still checked for a newer version. That is the likely
// cause, so it is reported instead.
bool jumpfile_parse(JumpFile *file, Error *error) {
    const char *text = text_string(&file->file.text);
    bool ok = true;
    free_entries(file);
    size_t at = 0;
    for (int number = 1; text[at]; number++) {
        size_t end = at + strcspn(text + at, "\r\n");
        Span line = span_trim(text, (Span){at, end});
        Entry entry = {.line = number};
        Error line_error;
        at = end + (strncmp(text + end, "\r\n", 2) == 0 ? 2 : text[end] != '\0');
        if (!holds_entry(text, line) || (!ok && tolower((unsigned char)text[line.start]) != 'v'))
            continue;
        bool parsed = parse_entry(text, line, &entry, &line_error);
        if (parsed) {
            // The array grows when its count is 0 or a power of two.
            if ((file->count & (file->count - 1)) == 0)
                file->entries =
                    memory_resize(file->entries, 2 * (size_t)file->count + 1, sizeof entry);
            file->entries[file->count++] = entry;
        }
        if (parsed ? entry.key == KEY_VERSION && !check_version(&entry, &line_error) : ok) {
            ok =
                FAIL(error, line_error.status, "%s:%d: %s", file->path, number, line_error.message);
        }
    }
    return ok;
}

bool jumpfile_read(const char *path, JumpFile *file, Error *error) {
    *file = (JumpFile){.path = path};
    return textfile_read(path, JUMPFILE_LIMIT_MEBIBYTES, &file->file, error) &&
           jumpfile_parse(file, error);
}

void jumpfile_free(JumpFile *file) {
    free_entries(file);
    text_free(&file->file.text);
}

const Entry *jumpfile_find(const JumpFile *file, int key) {
    for (int i = file->count - 1; i >= 0; i--)
        if (file->entries[i].key == key)
            return &file->entries[i];
    return NULL;
}

bool jumpfile_fail_at(const JumpFile *file, const Entry *entry, Error *error) {
    error_prefix(error, "%s:%d: ", file->path, entry->line);
    return false;
}

bool jumpfile_fail_as_repeat(const JumpFile *file, const Entry *first, const Entry *again,
                             Error *error) {
    error_set(error, STATUS_BAD_INPUT, "%s is \"%.60s\" here but \"%.60s\" on line %d; keep one",
              key_name_at(again->key), again->text, first->text, first->line);
    return jumpfile_fail_at(file, again, error);
}

bool jumpfile_apply_values(const JumpFile *file, Settings *settings, Error *error) {
    const Entry *first[SETTING_COUNT] = {0};
    Layer layer = {.path = file->path};
    for (int i = file->count - 1; i >= 0; i--) {
        const Entry *entry = &file->entries[i];
        if (entry->key < SETTING_COUNT) {
            first[entry->key] = entry;
            layer.text[entry->key] = entry->text;
            layer.line[entry->key] = entry->line;
        }
    }
    const Settings below = *settings;
    if (!layer_apply(&layer, settings, error))
        return false;
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        if (entry->key >= SETTING_COUNT || strcmp(entry->text, first[entry->key]->text) == 0)
            continue;
        Settings context = *settings;
        Value value;
        context.value[entry->key] = below.value[entry->key];
        if (!parse_value(setting_at((SettingId)entry->key), entry->text, &context, &value, error))
            return jumpfile_fail_at(file, entry, error);
        if (!values_equal(value, settings->value[entry->key]))
            return jumpfile_fail_as_repeat(file, first[entry->key], entry, error);
    }
    return true;
}

bool jumpfile_apply(const JumpFile *file, Settings *settings, Error *error) {
    const Entry *first = NULL;
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        const Preset *preset;
        if (entry->key != KEY_PRESET)
            continue;
        if (!preset_find(entry->text, &preset, error))
            return jumpfile_fail_at(file, entry, error);
        if (first && preset != settings->preset)
            return jumpfile_fail_as_repeat(file, first, entry, error);
        if (!first)
            *settings = preset_settings(preset);
        first = first ? first : entry;
    }
    return jumpfile_apply_values(file, settings, error);
}
