// Parsing and formatting the text of links.
#include "game/write/links/link.h"

#include "base/memory.h"
#include "io/path.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SCALE_LENGTH = 60, // so that a scale fits in a Phrase
    MAX_LINE_DIGITS = 9    // so that a line number fits in an int
};

// These refuse a scale of 0, and one so extreme that it must be a mistake.
static const double MIN_SCALE = 1e-18, MAX_SCALE = 1e18;

static void link_free(Link *link) {
    free(link->path);
    free(link->name);
    quote_free(&link->quote);
    free(link->place.text);
    *link = (Link){0};
}

void links_free(Links *links) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        link_free(&links->link[id]);
}

static char *copy_or_null(const char *string) {
    return string ? memory_copy_string(string) : NULL;
}

Links links_copy(const Links *links) {
    Links copy = *links;
    for (Link *link = copy.link; link < copy.link + SETTING_COUNT; link++) {
        link->path = copy_or_null(link->path);
        link->name = copy_or_null(link->name);
        link->quote.path = copy_or_null(link->quote.path);
        link->quote.text = copy_or_null(link->quote.text);
        link->place.text = copy_or_null(link->place.text);
    }
    return copy;
}

bool links_any(const Links *links) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (links->link[id].path)
            return true;
    return false;
}

// Each of these cuts its part off the end of `place`, since a path may hold any character.

static bool cut_scale(char *place, Link *link, Error *error) {
    char *name = strrchr(place, ':');
    char *line = strrchr(place, '@');
    char *last = name && (!line || name > line) ? name : line;
    for (char *at = last ? last + strcspn(last, "*/") : NULL; at && *at;
         at += 1 + strcspn(at + 1, "*/")) {
        Expression expression;
        Reader reader = {.dialect.typed = true, .hex_unit = 1};
        Phrase product = phrase("1%s", at);
        link->scales_gravity = strcmp(at, "*gravity") == 0;
        bool is_scale =
            link->scales_gravity || (strlen(at) < MAX_SCALE_LENGTH &&
                                     expression_read(product.text, reader, &expression, error) &&
                                     product.text[expression.length] == '\0');
        // A "/" that no number follows is part of a name, as in Godot's 2d/default_gravity.
        if (!is_scale && *at == '/' && strspn(at + 1, "0.") < strlen(at + 1))
            continue;
        link->scale = !is_scale ? 0 : link->scales_gravity ? 1 : expression.value;
        if (!(fabs(link->scale) >= MIN_SCALE && fabs(link->scale) <= MAX_SCALE))
            return FAIL(error, STATUS_BAD_INPUT,
                        "link: \"%.40s\" is not a scale such as *9.81 or /256", at);
        link->scale_text = phrase("%s", at);
        *at = '\0';
        break;
    }
    return true;
}

// The number after the last `mark`, if nothing else follows it; otherwise 0.
static int cut_number(char *place, char mark) {
    char *at = strrchr(place, mark);
    size_t digits = at ? strspn(at + 1, "0123456789") : 0;
    int number = digits == 0 || digits > MAX_LINE_DIGITS || at[1 + digits]
                     ? 0
                     : (int)strtol(at + 1, NULL, 10);
    if (number > 0)
        *at = '\0';
    return number;
}

static void cut_line(char *place, Link *link) {
    link->position = strchr(place, '@') ? cut_number(place, '#') : 0;
    link->line = cut_number(place, '@');
    if (link->position > 0 && link->line == 0) {
        place[strlen(place)] = '#';
        link->position = 0;
    }
}

static void cut_name(char *place, Link *link) {
    char *colon = strrchr(place, ':');
    if (!colon || colon[1] == '\0')
        return;
    Span name = span_trim(colon, (Span){1, strlen(colon)});
    link->name = memory_copy_span(colon + name.start, name.end - name.start);
    *colon = '\0';
}

static bool parse_setting(const char *text, size_t length, Link *link, Error *error) {
    Span span = span_trim(text, (Span){0, length});
    int id;
    if (!names_choose(setting_name_at, "link",
                      phrase("%.*s", (int)(span.end - span.start), text + span.start).text, &id,
                      error))
        return false;
    link->setting = (SettingId)id;
    return !setting_at(link->setting)->choices ||
           FAIL(error, STATUS_BAD_INPUT, "link: %s is not a number, so it cannot be linked",
                setting_at(link->setting)->name);
}

static bool parse_place(char *place, const char *settings_path, Link *link, Error *error) {
    if (!cut_scale(place, link, error))
        return false;
    if (link->scales_gravity && !setting_at(link->setting)->may_be_multiple)
        return FAIL(error, STATUS_BAD_INPUT,
                    "link: only release-gravity and fall-gravity can be *gravity");
    cut_line(place, link);
    cut_name(place, link);
    if (*place && (link->name || link->line > 0))
        link->path = settings_path ? path_sibling(settings_path, place) : memory_copy_string(place);
    return true;
}

bool links_add(Links *links, const char *text, const char *settings_path, SettingId *id,
               Error *error) {
    Link link = {0};
    const char *equals = strchr(text, '=');
    char *place = memory_copy_string(equals ? equals + 1 + strspn(equals + 1, " \t") : "");
    bool ok = !equals || (parse_setting(text, (size_t)(equals - text), &link, error) &&
                          parse_place(place, settings_path, &link, error));
    free(place);
    if (ok && !link.path)
        ok = FAIL(error, STATUS_BAD_INPUT,
                  "link: \"%.200s\" should be SETTING=FILE:NAME or SETTING=FILE@LINE", text);
    if (!ok) {
        link_free(&link);
        return false;
    }
    link_free(&links->link[link.setting]);
    links->link[link.setting] = link;
    *id = link.setting;
    return true;
}

void link_format(const Link *link, const char *path, Text *out) {
    text_printf(out, "%s=%s", setting_at(link->setting)->name, path);
    if (link->name)
        text_printf(out, ":%s", link->name);
    if (link->line > 0)
        text_printf(out, "@%d", link->line);
    if (link->position > 0)
        text_printf(out, "#%d", link->position);
    text_add(out, link->scale_text.text);
}

bool links_same_target(const Link *a, const Link *b) {
    if (!a->path || !b->path)
        return a->path == b->path;
    Text formatted[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        char *real = path_resolve((i == 0 ? a : b)->path);
        link_format(i == 0 ? a : b, real, &formatted[i]);
        free(real);
    }
    bool same = strcmp(formatted[0].bytes, formatted[1].bytes) == 0;
    text_free(&formatted[0]);
    text_free(&formatted[1]);
    return same;
}
