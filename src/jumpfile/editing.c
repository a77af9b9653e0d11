// Saving a settings file by editing its text, so that all that the user wrote stays.
#include "jumpfile/jumpfile.h"

#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/value_format.h"

#include <string.h>

static void format_setting(const char *value, bool in_quotes, Text *out) {
    size_t length = strlen(value);
    bool quote = strpbrk(value, "#;\"'") || (length > 0 && value[length - 1] == ' ');
    for (const char *at = value; *at; at++)
        quote |= (unsigned char)*at < ' ';
    text_add(out, quote && !in_quotes ? "\"" : "");
    for (const char *at = value; *at; at++) {
        if ((quote || in_quotes) && ((unsigned char)*at < ' ' || strchr("\"'\\", *at)))
            text_printf(out, "\\x%02X", (unsigned char)*at);
        else
            text_add_char(out, *at);
    }
    text_add(out, quote && !in_quotes ? "\"" : "");
}

void jumpfile_append(JumpFile *file, const char *name, const char *value) {
    Text *text = &file->file.text;
    const char *first_end = strpbrk(text_string(text), "\r\n");
    const char *line_end = !first_end || *first_end == '\n' ? "\n"
                           : first_end[1] == '\n'           ? "\r\n"
                                                            : "\r";
    if (text->length > 0 && !strchr("\r\n", text->bytes[text->length - 1]))
        text_add(text, line_end);
    text_printf(text, "%s = ", name);
    format_setting(value, false, text);
    text_add(text, line_end);
}

void jumpfile_replace_value(JumpFile *file, const Entry *entry, const char *value) {
    Text formatted = {0};
    format_setting(value, entry->is_quoted, &formatted);
    text_replace(&file->file.text, entry->value.start, entry->value.end - entry->value.start,
                 formatted.bytes);
    text_free(&formatted);
}

void jumpfile_remove(JumpFile *file, const Entry *entry) {
    Text *text = &file->file.text;
    Span line = span_of_line(text, entry->value.start);
    line.end += text->bytes[line.end] == '\r';
    line.end += text->bytes[line.end] == '\n';
    text_replace(text, line.start, line.end - line.start, "");
}

bool jumpfile_set(JumpFile *file, int key, const char *name, const char *value, Error *error) {
    if (!jumpfile_find(file, key))
        jumpfile_append(file, name, value);
    for (int i = file->count - 1; i >= 0; i--)
        if (file->entries[i].key == key)
            jumpfile_replace_value(file, &file->entries[i], value);
    return jumpfile_parse(file, error);
}

// Uses hex if the existing line does, or if there is no line yet, provided that it reads back
// exactly.
static Phrase format_for_file(const JumpFile *file, const Settings *settings, SettingId id) {
    const Entry *old = jumpfile_find(file, (int)id);
    Settings styled = *settings;
    styled.c_hex = old ? strstr(old->text, "0x") != NULL : settings->c_hex;
    Phrase hex = format_value_hex(&styled, id);
    Value value;
    Error unused;
    if (*hex.text && (!old || styled.c_hex || strchr(old->text, '$')) &&
        parse_value(setting_at(id), hex.text, settings, &value, &unused) &&
        values_equal(value, settings->value[id]))
        return hex;
    return format_value_exact(id, settings->value[id]);
}

// Whether the file already gives the setting its value, assuming that the settings it may refer to
// are right.
static bool gives_value(const JumpFile *file, const Settings *settings, SettingId id) {
    const Entry *entry = jumpfile_find(file, (int)id);
    const Entry *preset_entry = jumpfile_find(file, KEY_PRESET);
    const Preset *preset;
    Settings base = settings_defaults();
    Error unused;
    if (preset_entry && preset_find(preset_entry->text, &preset, &unused))
        preset_apply(preset, &base);
    if (id != SET_ENGINE)
        base.value[SET_ENGINE] = settings->value[SET_ENGINE];
    settings_fill_from_engine(&base);
    if (!entry)
        return values_equal(base.value[id], settings->value[id]);

    Settings context = *settings;
    context.value[id] = base.value[id];
    if (id == SET_TILE)
        context.value[SET_BODY] = base.value[SET_BODY];
    for (entry = file->entries; entry < file->entries + file->count; entry++) {
        Value value;
        if (entry->key == (int)id &&
            !(parse_value(setting_at(id), entry->text, &context, &value, &unused) &&
              values_equal(value, settings->value[id])))
            return false;
    }
    return true;
}

bool jumpfile_update_values(JumpFile *file, const Settings *settings, SettingSet left_out,
                            SettingSet required, Error *error) {
    const Entry *preset = jumpfile_find(file, KEY_PRESET);
    bool is_new = file->count == 0;
    bool sets_preset =
        settings->preset && (preset ? !names_match(preset->text, settings->preset->name) : is_new);
    if ((is_new &&
         !jumpfile_set(file, KEY_VERSION, "version", phrase("%d", JUMPFILE_VERSION).text, error)) ||
        (sets_preset && !jumpfile_set(file, KEY_PRESET, "preset", settings->preset->name, error)))
        return false;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        bool needs_line = (is_new && setting_is_main(id)) ||
                          ((required & setting_bit(id)) && !jumpfile_find(file, (int)id));
        if (!(left_out & setting_bit(id)) && (needs_line || !gives_value(file, settings, id)) &&
            !jumpfile_set(file, (int)id, setting_at(id)->name,
                          format_for_file(file, settings, id).text, error))
            return false;
    }
    return true;
}
