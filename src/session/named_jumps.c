#include "session/named_jumps.h"

#include "settings/parse.h"

#include <stdlib.h>
#include <strings.h>

NamedJump *named_jumps_find(const NamedJumps *jumps, const char *name) {
    for (int i = 0; name && i < jumps->count; i++)
        if (strcasecmp(jumps->items[i].name, name) == 0)
            return &jumps->items[i];
    return NULL;
}

void named_jumps_set(NamedJumps *jumps, Symbol name, Symbol force, const Link *link) {
    Links links = {0};
    if (link && link->path)
        links.link[SET_FORCE] = *link;
    const NamedJump jump = {name, links.link[SET_FORCE].path ? NULL : force, links_copy(&links)};
    NamedJump *old = named_jumps_find(jumps, name);
    if (!old) {
        LIST_ADD(*jumps, jump);
        return;
    }
    links_free(&old->links);
    *old = jump;
}

static Symbol trimmed(const char *text, size_t start, size_t end) {
    const Span span = span_trim(text, (Span){start, end});
    return symbol_from_span(text + span.start, span.end - span.start);
}

bool named_jumps_add(NamedJumps *jumps, const char *text, const char *settings_path, Symbol *name,
                     Error *error) {
    const size_t equals = strcspn(text, "=");
    *name = trimmed(text, 0, equals);
    if (!text[equals] || !**name || strpbrk(*name, ":/@"))
        return FAIL(
            error, STATUS_BAD_INPUT,
            "jump: \"%.100s\" should be NAME=FORCE, or NAME=LINK as in spring=spring.h:POWER",
            text);
    Symbol value = trimmed(text, equals + 1, strlen(text));
    Links links = {0};
    SettingId id;
    // Every link has one of these, and no number does.
    const bool is_link = strpbrk(value, ":@") != NULL;
    if (is_link && !links_add(&links, symbol_printf("force=%s", value), settings_path, &id, error))
        return false;
    named_jumps_set(jumps, *name, value, &links.link[SET_FORCE]);
    links_free(&links);
    return true;
}

// A link-text line for a further jump starts with its name and a slash.
static bool add_line_text(NamedJumps *jumps, const char *text, Error *error) {
    const size_t slash = strcspn(text, "/@");
    NamedJump *jump =
        text[slash] == '/' ? named_jumps_find(jumps, symbol_from_span(text, slash)) : NULL;
    return !jump || links_add_line_text(&jump->links, text + slash + 1, error);
}

bool named_jumps_read(NamedJumps *jumps, const JumpFile *file, Error *error) {
    for (int i = 0; i < file->count; i++) {
        const Entry *entry = &file->entries[i];
        const int count = jumps->count;
        Symbol name;
        if (entry->key != KEY_JUMP)
            continue;
        if (!named_jumps_add(jumps, entry->text, file->path, &name, error))
            return jumpfile_fail_at(file, entry, error);
        if (jumps->count == count) {
            error_set(error, STATUS_BAD_INPUT, "jump: there are two named %.60s; keep one", name);
            return jumpfile_fail_at(file, entry, error);
        }
    }
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == KEY_LINK_TEXT &&
            !add_line_text(jumps, file->entries[i].text, error))
            return jumpfile_fail_at(file, &file->entries[i], error);
    return true;
}

void named_jumps_free(NamedJumps *jumps) {
    for (int i = 0; i < jumps->count; i++)
        links_free(&jumps->items[i].links);
    free(jumps->items);
    *jumps = (NamedJumps){0};
}

void settings_make_plain_launch(Settings *settings) {
    settings->value[SET_MODEL] = number_value(MODEL_IMPULSE);
    settings->value[SET_AIR_JUMPS] = setting_at(SET_AIR_JUMPS)->initial;
}

bool named_jump_apply(NamedJump *jump, const Drafts *drafts, Settings *settings, Error *error) {
    const Settings final = *settings;
    Notes unused = {0};
    settings->source[SET_FORCE] = (SourceScale){0};
    const bool ok = jump->force
                        ? parse_into(settings, SET_FORCE, jump->force, error)
                        : links_read(&jump->links, drafts, &final, settings, &unused, error);
    if (!ok)
        error_prefix(error, "jump %.60s: ", jump->name);
    return ok;
}
