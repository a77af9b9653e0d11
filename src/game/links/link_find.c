// Finding the constant that a link means, and saying why when there is not exactly one.
#include "game/links/link.h"

#include "base/memory.h"
#include "settings/format.h"
#include "settings/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double wrap_subpixels(const Link *link, const Settings *settings) {
    if (!quantity_has_pixels(setting_at(link->setting)->quantity))
        return 0;
    if (link->scale != 0)
        return 1 / fabs(link->scale);
    return settings_is_off(settings, SET_SUBPIXELS) ? DEFAULT_SUBPIXELS
                                                    : settings_amount(settings, SET_SUBPIXELS);
}

static bool read_definition(const Link *link, const Source *source, const Settings *settings,
                            const Definition *definition, Constant *constant, Error *error) {
    if (constant_read(source, definition, wrap_subpixels(link, settings), constant, error))
        return true;
    Span value = definition->value;
    error_prefix(error, "%s:%d: %s%s\"%.*s\" ", link->path, definition->line,
                 link->name ? link->name : "", link->name ? " = " : "",
                 (int)(value.end - value.start < 60 ? value.end - value.start : 60),
                 source->file.text.bytes + value.start);
    return false;
}

static bool fail_with_nearest_names(const Link *link, const Source *source, Error *error) {
    enum { SHOWN = 3, FAR = 1000 };
    Phrase nearest[SHOWN + 1] = {{""}};
    int distance[SHOWN + 1] = {FAR, FAR, FAR};
    for (int index = 0; index < source->definitions.count; index++) {
        const Definition definition = source->definitions.items[index];
        Constant constant;
        Phrase name = phrase("%.*s", (int)(definition.name.end - definition.name.start),
                             source->file.text.bytes + definition.name.start);
        int how_far = strstr(name.text, link->name) ? 2 : names_distance(name.text, link->name);
        bool listed = false;
        for (int i = 0; i < SHOWN; i++)
            listed |= strcmp(nearest[i].text, name.text) == 0;
        if (listed || how_far >= distance[SHOWN - 1] ||
            !constant_read(source, &definition, 0, &constant, error))
            continue;
        int at = SHOWN - 1;
        for (; at > 0 && how_far < distance[at - 1]; at--) {
            nearest[at] = nearest[at - 1];
            distance[at] = distance[at - 1];
        }
        nearest[at] = name;
        distance[at] = how_far;
    }
    Text names = {0};
    for (int i = 0; i < SHOWN && distance[i] < FAR; i++)
        text_printf(&names, "%s%s", i == 0 ? "the nearest names: " : ", ", nearest[i].text);
    error_set(error, STATUS_BAD_INPUT, "%s has no constant %s; %s", link->path, link->name,
              names.bytes ? names.bytes
                          : "none was found, but FILE@LINE takes the number on a line");
    text_free(&names);
    return false;
}

// Definitions that are numbers come first: "self.gravity = gravity" is no rival to "gravity = 980".
static bool find_by_name(const Link *link, int line, const Source *source, const Settings *settings,
                         Constant *constant, Error *error) {
    enum { LINES_LISTED = 12 };
    Definition chosen = {0};
    Text lines = {0};
    int numbers = 0;
    for (int i = 0; i < source->definitions.count; i++) {
        const Definition definition = source->definitions.items[i];
        if (!definition_is_named(source->file.text.bytes, &definition, link->name))
            continue;
        bool wanted = line == 0 || definition.line == line;
        bool is_number = constant_read(source, &definition, 0, constant, error) ||
                         error->code != ERROR_NOT_A_NUMBER;
        if (wanted && (is_number ? numbers++ == 0 : chosen.line == 0))
            chosen = definition;
        if (is_number && lines.length < (size_t)LINES_LISTED * 8)
            text_printf(&lines, "%s%d", lines.bytes ? ", " : "", definition.line);
    }
    bool ok = false;
    if (numbers > 1 && line > 0)
        error_set(error, STATUS_BAD_INPUT,
                  "%s:%d defines %s more than once; put them on separate lines", link->path, line,
                  link->name);
    else if (numbers > 1)
        error_set(error, STATUS_BAD_INPUT, "%s defines %s on lines %s; pick one, as in %s@%d",
                  link->path, link->name, lines.bytes, link->name, chosen.line);
    else if (chosen.line > 0)
        ok = read_definition(link, source, settings, &chosen, constant, error);
    else if (lines.bytes)
        error_set(error, STATUS_BAD_INPUT, "%s:%d does not define %s; see line %s", link->path,
                  line, link->name, lines.bytes);
    else
        fail_with_nearest_names(link, source, error);
    text_free(&lines);
    return ok;
}

static bool find_on_line(const Link *link, int line, const Source *source, const Settings *settings,
                         Constant *constant, Error *error) {
    Definitions numbers = definitions_of_numbers(&source->file.text, source->language, line);
    int count = numbers.count;
    bool is_clear = link->position > 0 ? link->position <= count : count == 1;
    Definition number = is_clear ? numbers.items[max_int(0, link->position - 1)] : (Definition){0};
    free(numbers.items);
    if (!is_clear)
        return FAIL(error, STATUS_BAD_INPUT, "%s:%d has %s%s", link->path, line,
                    count == 0 ? "no number" : phrase_count(count, "number").text,
                    count > 1 ? phrase("; pick one, from @%d#1 to @%d#%d", line, line, count).text
                              : "");
    for (int i = 0; i < source->definitions.count; i++) {
        const Definition *definition = &source->definitions.items[i];
        if (definition->value.start <= number.value.start &&
            definition->value.end >= number.value.end)
            number.type = definition->type;
    }
    return read_definition(link, source, settings, &number, constant, error);
}

// `surroundings` is the text before the number, a newline, and the text after it.
static bool is_twin(const char *surroundings, const char *bytes, Span line) {
    size_t before = strcspn(surroundings, "\n");
    const char *after = surroundings + before + 1;
    size_t length = line.end - line.start;
    return length > before + strlen(after) &&
           memcmp(bytes + line.start, surroundings, before) == 0 &&
           memcmp(bytes + line.end - strlen(after), after, strlen(after)) == 0;
}

typedef struct {
    int count;
    int before;   // how many come before the line asked about
    int nth_line; // where the one asked for is
} Twins;

static Twins find_twins(const Link *link, const Source *source, int asked_line, int nth) {
    const Text *text = &source->file.text;
    Twins twins = {0};
    size_t at = 0;
    for (int line = 1; at <= text->length; line++) {
        Span span = {at, at + strcspn(text->bytes + at, "\r\n")};
        if (is_twin(link->surroundings, text->bytes, span)) {
            twins.nth_line = twins.count++ == nth ? line : twins.nth_line;
            twins.before += line < asked_line;
        }
        at = span.end + 1 + (strncmp(text->bytes + span.end, "\r\n", 2) == 0);
    }
    return twins;
}

bool link_locate(const Link *link, const Source *source, const Settings *settings,
                 Constant *constant, Error *error) {
    int line = link->line;
    if (line > 0 && link->twins > 0) {
        Twins twins = find_twins(link, source, line, link->twins_before);
        if (twins.count == link->twins)
            line = twins.nth_line;
        else if (!link->name || twins.count > 0 || link->twins > 1)
            return FAIL(error, STATUS_NO_ANSWER,
                        "%s has changed, and its line %d cannot be found again for certain",
                        link->path, line);
    }
    return link->name ? find_by_name(link, line, source, settings, constant, error)
                      : find_on_line(link, line, source, settings, constant, error);
}

void link_remember(Link *link, const Source *source, const Constant *constant, Value value) {
    const char *bytes = source->file.text.bytes;
    Span span = constant->span;
    link->raw = constant->raw;
    link->value = value;
    quote_free(&link->quote);
    link->quote = quote_at(link->path, &source->file.text, span.start, constant->line);
    if (link->line == 0)
        return;
    Span line = span_of_line(&source->file.text, span.start);
    Text surroundings = {0};
    text_printf(&surroundings, "%.*s\n%.*s", (int)(span.start - line.start), bytes + line.start,
                (int)(line.end - span.end), bytes + span.end);
    free(link->surroundings);
    link->surroundings = surroundings.bytes;
    link->line = constant->line;
    Twins twins = find_twins(link, source, link->line, 0);
    link->twins = twins.count;
    link->twins_before = twins.before;
}

bool link_spell_again(const Link *link, const Settings *settings, Text *out, Error *error) {
    Source source;
    Constant constant;
    Link moved = *link;
    bool ok = source_open(link->path, &source, error) &&
              link_locate(link, &source, settings, &constant, error);
    moved.line = ok && link->line > 0 ? constant.line : link->line;
    link_spell(&moved, link->path, out);
    source_close(&source);
    return ok;
}
