#include "session/settings_file.h"

#include "io/path.h"
#include "io/safe_write.h"
#include "settings/layer.h"

#include <stdlib.h>
#include <strings.h>

static bool is_for_further_jump(const char *link_text) {
    return link_text[strcspn(link_text, "/@")] == '/';
}

bool settings_file_links(const JumpFile *file, Links *links, Error *error) {
    const Entry *first[SETTING_COUNT] = {0};
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        SettingId id;
        if (entry->key != KEY_LINK)
            continue;
        if (!links_add(links, entry->text, file->path, &id, error))
            return jumpfile_fail_at(file, entry, error);
        if (first[id] && strcmp(first[id]->text, entry->text) != 0)
            return jumpfile_fail_as_repeat(file, first[id], entry, error);
        first[id] = entry;
    }
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == KEY_LINK_TEXT && !is_for_further_jump(file->entries[i].text) &&
            !links_add_line_text(links, file->entries[i].text, error))
            return jumpfile_fail_at(file, &file->entries[i], error);
    return true;
}

static char *path_to_save(const JumpFile *file, const Saved *saved, const char *path) {
    return saved->has_absolute_paths ? path_resolve(path) : path_relative(file->path, path);
}

static void format_link(const JumpFile *file, const Saved *saved, const Link *link, Text *out) {
    char *path = path_to_save(file, saved, link->path);
    link_format(link, path, out);
    free(path);
}

static bool update_links(JumpFile *file, const Saved *saved, Error *error) {
    const Links *links = saved->links;
    SettingSet present = 0;
    Text formatted = {0};
    for (int i = file->count - 1; i >= 0; i--) {
        const Entry *entry = &file->entries[i];
        Links old = {0};
        SettingId id;
        if (entry->key != KEY_LINK || !links_add(&old, entry->text, file->path, &id, error))
            continue;
        present |= setting_bit(id);
        text_truncate(&formatted, 0);
        if (!links->link[id].path) {
            // Comments out a removed link, which would otherwise override the value being saved.
            text_replace(&file->file.text, span_of_line(&file->file.text, entry->value.start).start,
                         0, "# ");
        } else if (!links_same_target(&old.link[id], &links->link[id])) {
            format_link(file, saved, &links->link[id], &formatted);
            jumpfile_replace_value(file, entry, formatted.bytes);
        }
        links_free(&old);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!links->link[id].path || (present & setting_bit(id)))
            continue;
        text_truncate(&formatted, 0);
        format_link(file, saved, &links->link[id], &formatted);
        jumpfile_append(file, "link", formatted.bytes);
    }
    text_free(&formatted);
    return jumpfile_parse(file, error);
}

// `jump` is NULL for the file's own links.
static bool update_link_text(JumpFile *file, Symbol jump, const Link *link, Error *error) {
    Text formatted = {0};
    if (!link_format_line_text(link, &formatted))
        return true;
    if (jump)
        text_replace(&formatted, 0, 0, symbol_printf("%s/", jump));
    const Entry *old = NULL;
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == KEY_LINK_TEXT &&
            strncasecmp(file->entries[i].text, formatted.bytes,
                        strcspn(formatted.bytes, "@") + 1) == 0)
            old = &file->entries[i];
    if (old)
        jumpfile_replace_value(file, old, formatted.bytes);
    else
        jumpfile_append(file, "link-text", formatted.bytes);
    text_free(&formatted);
    return jumpfile_parse(file, error);
}

// The settings whose lines are not added or updated, because the game's source already has their
// values. A value that an earlier save left pending stays in the file until a write replaces it.
static SettingSet settings_left_out(const JumpFile *file, const Saved *saved) {
    SettingSet left_out = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &saved->links->link[id];
        bool has_line = jumpfile_find(file, (int)id) != NULL;
        if (link->path ? !link_differs(link, saved->settings) && !(link->was_written && has_line) &&
                             !layer_defines_unit(id)
                       : (saved->from_game & setting_bit(id)) &&
                             (!has_line || (saved->pending & setting_bit(id))))
            left_out |= setting_bit(id);
    }
    return left_out;
}

static bool update_game(JumpFile *file, const Saved *saved, bool is_new, Error *error) {
    if (!saved->game)
        return true;
    // Appends "/." to a folder, so that the relative path is also right for a settings file inside
    // it.
    char *real = path_is_folder(saved->game) ? realpath(saved->game, NULL) : NULL;
    Text inside = {0};
    text_printf(&inside, "%s%s", real ? real : saved->game, real ? "/." : "");
    char *path = path_to_save(file, saved, inside.bytes);
    if (real && !saved->has_absolute_paths && strlen(path) > 2)
        path[strlen(path) - 2] = '\0';
    if (is_new && saved->summary)
        text_printf(&file->file.text, "# %s\n", saved->summary);
    bool ok = jumpfile_set(file, KEY_GAME, "game", path, error);
    free(path);
    free(real);
    text_free(&inside);
    return ok;
}

static bool update_expected(JumpFile *file, const ExpectedList *expected, Error *error) {
    for (int i = 0; expected && i < expected->count; i++) {
        bool is_there = false;
        for (const Entry *entry = file->entries; entry && entry < file->entries + file->count;
             entry++)
            is_there |=
                entry->key == KEY_EXPECT && strcmp(entry->text, expected->items[i].text) == 0;
        if (!is_there)
            jumpfile_append(file, "expect", expected->items[i].text);
    }
    return jumpfile_parse(file, error);
}

static bool update_assumption(JumpFile *file, Assumption assumption, Error *error) {
    Symbol text = symbol_printf("%s=%s", assumption.name, assumption.value);
    for (int i = file->count; i-- > 0;) {
        Assumptions line = {0};
        if (file->entries[i].key == KEY_ASSUME)
            assumptions_add(&line, file->entries[i].text, error);
        Symbol value = assumptions_find(&line, assumption.name);
        free(line.items);
        if (!value)
            continue;
        if (value != assumption.value)
            jumpfile_replace_value(file, &file->entries[i], text);
        return jumpfile_parse(file, error);
    }
    jumpfile_append(file, "assume", text);
    return jumpfile_parse(file, error);
}

// The line that names the jump, which is read into `old`; NULL for none.
static const Entry *find_jump_line(const JumpFile *file, Symbol name, NamedJumps *old) {
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        Symbol added;
        Error unused;
        if (entry->key == KEY_JUMP &&
            named_jumps_add(old, entry->text, file->path, &added, &unused) &&
            named_jumps_find(old, name))
            return entry;
    }
    return NULL;
}

static bool update_jump(JumpFile *file, const Saved *saved, const NamedJump *jump, Error *error) {
    const Link *link = &jump->links.link[SET_FORCE];
    NamedJumps old = {0};
    const Entry *line = find_jump_line(file, jump->name, &old);
    const NamedJump *was = named_jumps_find(&old, jump->name);
    Text text = {0};
    if (link->path)
        format_link(file, saved, link, &text);
    Symbol value =
        symbol_printf("%s=%s", jump->name, link->path ? strchr(text.bytes, '=') + 1 : jump->force);
    if (!line)
        jumpfile_append(file, "jump", value);
    else if (was->force != jump->force ||
             (link->path && !links_same_target(&was->links.link[SET_FORCE], link)))
        jumpfile_replace_value(file, line, value);
    named_jumps_free(&old);
    text_free(&text);
    return jumpfile_parse(file, error) && update_link_text(file, jump->name, link, error);
}

static bool update_subject(JumpFile *file, const Saved *saved, bool is_new, Error *error) {
    const Entry *entry = jumpfile_find(file, KEY_SUBJECT);
    const char *held = entry ? entry->text : JUMP_GROUND_NAME;
    const char *subject = saved->subject ? saved->subject : JUMP_GROUND_NAME;
    if (is_new)
        return !saved->subject || jumpfile_set(file, KEY_SUBJECT, "subject", subject, error);
    if (strcasecmp(held, subject) == 0)
        return true;
    return FAIL(error, STATUS_NO_ANSWER,
                "%s holds the tuning of the jump %.60s; save that of %.60s in another file",
                file->path, held, subject);
}

static bool have_same_line(const Pin *a, const Pin *b) {
    const Settings applied = pin_apply(a, &b->settings);
    return strcmp(a->name, b->name) == 0 && settings_equal(&applied, &b->settings);
}

// The line of a pin that has not changed stays as it is.
static bool update_pins(JumpFile *file, const Pins *pins, Error *error) {
    bool has_line[MAX_PINS] = {false};
    for (int i = file->count; i-- > 0;) {
        Pins old = {0};
        if (file->entries[i].key != KEY_PIN || !pins_parse(&old, file->entries[i].text, error))
            continue;
        int index = 0;
        while (index < pins->count && !have_same_line(&old.items[0], &pins->items[index]))
            index++;
        if (index < pins->count)
            has_line[index] = true;
        else
            jumpfile_remove(file, &file->entries[i]);
    }
    for (int i = 0; i < pins->count; i++) {
        Text line = {0};
        pin_format(&pins->items[i], &line);
        if (!has_line[i])
            jumpfile_append(file, "pin", line.bytes);
        text_free(&line);
    }
    return jumpfile_parse(file, error);
}

bool settings_file_update(JumpFile *file, const Saved *saved, Error *error) {
    bool is_new = file->count == 0;
    bool ok = jumpfile_update_values(file, saved->settings, settings_left_out(file, saved),
                                     saved->overriding, error) &&
              update_game(file, saved, is_new, error) && update_links(file, saved, error) &&
              update_expected(file, saved->expected, error) &&
              update_subject(file, saved, is_new, error);
    ok = ok && (!saved->pins || update_pins(file, saved->pins, error));
    for (int i = 0; saved->jumps && i < saved->jumps->count && ok; i++)
        ok = update_jump(file, saved, &saved->jumps->items[i], error);
    for (int i = 0; saved->assumptions && i < saved->assumptions->count && ok; i++)
        ok = update_assumption(file, saved->assumptions->items[i], error);
    for (SettingId id = 0; id < SETTING_COUNT && ok; id++)
        ok = update_link_text(file, NULL, &saved->links->link[id], error);
    return ok;
}

bool settings_file_save(const char *path, const Saved *saved, struct stat *written, Error *error) {
    JumpFile file = {.path = path};
    struct stat status;
    if (language_of(path))
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is named like source code; name a settings file NAME.jump", path);
    bool ok =
        stat(path, &status) != 0 || !S_ISREG(status.st_mode) || jumpfile_read(path, &file, error);
    if (!ok)
        error_prefix(error, "not saving over what is there: ");
    FileWrite write = {.path = path, .original = &file.file, .text = &file.file.text};
    ok = ok && settings_file_update(&file, saved, error) && write_files(&write, 1, NULL, error);
    *written = write.status;
    jumpfile_free(&file);
    return ok;
}
