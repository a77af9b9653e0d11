// Finding the constant that a link means, and saying why when there is not exactly one.
#include "game/write/links/link.h"

#include "base/memory.h"
#include "game/guess/words.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/speed_type.h"
#include "source/declared_type.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The most bytes of a definition's value that an error message quotes.
enum { MAX_QUOTED = 60 };

static double wrap_subpixels(const Link *link, const Settings *settings) {
    if (!quantity_has_pixels(setting_at(link->setting)->quantity))
        return 0;
    if (settings->value[SET_SPEED_TYPE].number != SPEED_ANY && link->setting == SET_FORCE)
        return speed_type_wrap(settings, setting_at(SET_FORCE), 0);
    if (link->scale != 0)
        return 1 / fabs(link->scale);
    return settings_is_off(settings, SET_SUBPIXELS) ? DEFAULT_SUBPIXELS
                                                    : settings_amount(settings, SET_SUBPIXELS);
}

static bool read_definition(const Link *link, const Source *source, const Settings *settings,
                            const Definition *definition, Constant *constant, Error *error) {
    Definition typed = *definition;
    typed.type = declared_type(source, link->path, definition);
    if (constant_read(source, &typed, wrap_subpixels(link, settings), constant, error))
        return true;
    Span value = definition->value;
    error_prefix(error, "%s:%d: %s%s\"%.*s\" ", link->path, definition->line,
                 link->name ? link->name : "", link->name ? " = " : "",
                 (int)(value.end - value.start < MAX_QUOTED ? value.end - value.start : MAX_QUOTED),
                 source->file.text.bytes + value.start);
    return false;
}

static bool fail_with_nearest_names(const Link *link, const Source *source, Error *error) {
    // FAR marks an empty entry. A name that contains the wanted one ranks as two edits away.
    enum { SHOWN = 3, FAR = 1000, SUBSTRING_DISTANCE = 2 };
    Phrase nearest[SHOWN + 1] = {{""}};
    int distance[SHOWN + 1] = {FAR, FAR, FAR};
    for (int index = 0; index < source->definitions.count; index++) {
        const Definition definition = source->definitions.items[index];
        Constant constant;
        Phrase name = phrase("%.*s", (int)(definition.name.end - definition.name.start),
                             source->file.text.bytes + definition.name.start);
        int how_far = strstr(name.text, link->name) ? SUBSTRING_DISTANCE
                                                    : names_distance(name.text, link->name);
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

static bool is_set_up(const Definition *definition) {
    return !definition->is_conditional &&
           (!definition->function ||
            (words_of(definition->function) & (WORD_SET_UP | WORD_SPECIAL)) == WORD_SET_UP);
}

int definition_overridden_line(const Source *source, const Definition *definition,
                               const char *name) {
    const char *text = source->file.text.bytes;
    if (definition->is_declaration || is_set_up(definition))
        return 0;
    for (int i = 0; i < source->definitions.count; i++) {
        const Definition *other = &source->definitions.items[i];
        // "self.gravity = gravity" only passes a value on.
        if (is_set_up(other) && definition_is_named(text, other, name) &&
            !span_equals(text, other->value, name))
            return other->line;
    }
    bool is_event = definition->is_conditional ||
                    words_have(definition->function, WORD_SPECIAL | WORD_COLLISION) ||
                    (definition->function && strstr(symbol_folded(definition->function), "enter"));
    for (int i = 0; is_event && i < source->declared.count; i++)
        if (is_set_up(&source->declared.items[i]) &&
            definition_is_named(text, &source->declared.items[i], name))
            return source->declared.items[i].line;
    return 0;
}

// Prefers definitions that are numbers, so "self.gravity = gravity" does not make "gravity = 980"
// ambiguous.
static bool find_by_name(const Link *link, int line, const Source *source, const Settings *settings,
                         Constant *constant, Error *error) {
    enum { MAX_LIST_BYTES = 96 }; // keeps the list of lines in a message short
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
        if (is_number && lines.length < (size_t)MAX_LIST_BYTES)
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
    else if (numbers == 1 && line == 0 &&
             definition_overridden_line(source, &chosen, link->name) > 0)
        error_set(error, STATUS_BAD_INPUT,
                  "%s:%d gives %s no number, and line %d only changes it for a time; link what it "
                  "is made from, or %s@%d for that line",
                  link->path, definition_overridden_line(source, &chosen, link->name), link->name,
                  chosen.line, link->name, chosen.line);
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

// In "float a = f(7)" the 7 has the type of f's parameter, which is not known.
static bool is_argument(const Source *source, const Definition *definition, size_t number) {
    const char *text = source->file.text.bytes;
    for (size_t at = definition->value.start + 1; at < number; at++)
        if (text[at] == '[' ||
            (text[at] == '(' && (isalnum((unsigned char)text[at - 1]) || text[at - 1] == '>')))
            return true;
    return false;
}

static bool find_on_line(const Link *link, int line, const Source *source, const Settings *settings,
                         Constant *constant, Error *error) {
    Definitions numbers = definitions_of_numbers(&source->file.text, source->language, line);
    int count = numbers.count;
    bool is_unambiguous = link->position > 0 ? link->position <= count : count == 1;
    Definition number =
        is_unambiguous ? numbers.items[max_int(0, link->position - 1)] : (Definition){0};
    free(numbers.items);
    if (!is_unambiguous)
        return FAIL(error, STATUS_BAD_INPUT, "%s:%d has %s%s", link->path, line,
                    count == 0 ? "no number" : phrase_count(count, "number").text,
                    count > 1 ? phrase("; pick one, from @%d#1 to @%d#%d", line, line, count).text
                              : "");
    for (int i = 0; i < source->definitions.count; i++) {
        const Definition *definition = &source->definitions.items[i];
        if (definition->value.start <= number.value.start &&
            definition->value.end >= number.value.end &&
            !is_argument(source, definition, number.value.start))
            number.type = declared_type(source, link->path, definition);
    }
    return read_definition(link, source, settings, &number, constant, error);
}

bool link_locate(const Link *link, const Source *source, const Settings *settings,
                 Constant *constant, Error *error) {
    int line;
    return link_find_line(link, source, &line, error) &&
           (link->name ? find_by_name : find_on_line)(link, line, source, settings, constant,
                                                      error);
}

void link_remember(Link *link, const Source *source, const Constant *constant, Value value) {
    link->raw = constant->raw;
    link->value = value;
    link->storage = constant->storage;
    quote_free(&link->quote);
    link->quote = quote_at(link->path, &source->file.text, constant->span.start, constant->line);
    if (link->line > 0)
        link_remember_line(link, source, constant);
}

bool link_format_current(const Link *link, const Settings *settings, Text *out, Error *error) {
    Source source;
    Constant constant;
    Link moved = *link;
    bool ok = source_open(link->path, NULL, &source, error) &&
              link_locate(link, &source, settings, &constant, error);
    moved.line = ok && link->line > 0 ? constant.line : link->line;
    link_format(&moved, link->path, out);
    source_close(&source);
    return ok;
}
