#include "level/formats/elements.h"

#include "base/common.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_TILED
#include <expat.h>
#endif

enum { MAX_ITEMS = 2000000, MAX_DEPTH = 64 };

typedef struct {
    Arena *arena;
    Element top; // its child is the root
    Element *open;
    int count, depth;
    const char *fault; // NULL for none
    Text content;
} Builder;

static const char *copy_span(Builder *builder, const char *start, size_t length) {
    return memcpy(arena_allocate(builder->arena, length + 1), start, length);
}

static void count_item(Builder *builder) {
    if (++builder->count > MAX_ITEMS)
        builder->fault = "it is past the limit of 2,000,000 elements and attributes";
}

static void open_element(Builder *builder, const char *name) {
    Element *element = arena_allocate(builder->arena, sizeof *element), *parent = builder->open;
    *element = (Element){copy_span(builder, name, strlen(name)), .parent = parent};
    if (parent->last)
        parent->last->next = element;
    else
        parent->first = element;
    builder->open = parent->last = element;
    count_item(builder);
    if (++builder->depth > MAX_DEPTH)
        builder->fault = "it is past the limit of elements nested 64 deep";
}

static void close_element(Builder *builder) {
    builder->open = builder->open->parent;
    builder->depth--;
}

static void add_attribute(Builder *builder, const char *name, const char *value, size_t length) {
    Attribute *attribute = arena_allocate(builder->arena, sizeof *attribute);
    *attribute = (Attribute){copy_span(builder, name, strlen(name)),
                             copy_span(builder, value, length), builder->open->attributes};
    builder->open->attributes = attribute;
    count_item(builder);
}

#ifdef HAVE_TILED
static void start_tag(void *parser, const char *name, const char **attributes) {
    Builder *builder = XML_GetUserData((XML_Parser)parser);
    open_element(builder, name);
    for (; *attributes; attributes += 2)
        add_attribute(builder, attributes[0], attributes[1], strlen(attributes[1]));
    text_truncate(&builder->content, 0);
    if (builder->fault)
        XML_StopParser(parser, XML_FALSE);
}

static void end_tag(void *parser, const char *name) {
    Builder *builder = XML_GetUserData((XML_Parser)parser);
    if (!builder->open->first && (strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0))
        add_attribute(builder, "data", text_string(&builder->content), builder->content.length);
    close_element(builder);
}

static void take_content(void *parser, const char *content, int length) {
    Builder *builder = XML_GetUserData((XML_Parser)parser);
    text_add_span(&builder->content, content, (size_t)length);
}

// The text has been turned into UTF-8, unless it is in a single-byte encoding that it declares.
static void parse_xml(Builder *builder, const Text *text, int *line) {
    const char *declared = strstr(phrase("%.100s", text->bytes).text, "-16") ? "UTF-8" : NULL;
    XML_Parser parser = XML_ParserCreate(declared);
    XML_SetUserData(parser, builder);
    XML_UseParserAsHandlerArg(parser);
    XML_SetElementHandler(parser, start_tag, end_tag);
    XML_SetCharacterDataHandler(parser, take_content);
    if (strstr(text->bytes, "<!ENTITY"))
        builder->fault = "it declares entities, which Tiled never does";
    else if (XML_Parse(parser, text->bytes, (int)text->length, XML_TRUE) != XML_STATUS_OK &&
             !builder->fault)
        builder->fault = XML_ErrorString(XML_GetErrorCode(parser));
    *line = (int)XML_GetCurrentLineNumber(parser);
    XML_ParserFree(parser);
}
#else
static void parse_xml(Builder *builder, const Text *text, int *line) {
    (void)text;
    *line = 1;
    builder->fault = "this jumptune was built without expat and zlib, which Tiled's maps need";
}
#endif

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

// Into builder->content. An escape other than \" \\ and \/ stays as it is, since only names and
// paths matter.
static const char *read_string(Builder *builder, const char *at) {
    text_truncate(&builder->content, 0);
    for (at++; *at && *at != '"'; at++) {
        at += *at == '\\' && at[1] && strchr("\"\\/", at[1]);
        text_add_char(&builder->content, *at);
    }
    if (!*at)
        builder->fault = "a string is not closed";
    return at + (*at != '\0');
}

static const char *singular_of(const char *key) {
    static const char *const NAMES[][2] = {{"layers", "layer"}, {"tilesets", "tileset"},
                                           {"tiles", "tile"},   {"objects", "object"},
                                           {"chunks", "chunk"}, {"polygon", "corner"}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(key, NAMES[i][0]) == 0)
            return NAMES[i][1];
    return strcmp(key, "properties") == 0 ? "property" : key;
}

static const char *read_value(Builder *builder, const char *at, const char *key);

// An object's members, or an array's items if `item` is their name.
static const char *read_members(Builder *builder, const char *at, const char *item) {
    const char close = item ? ']' : '}';
    for (at = skip_space(at + 1); *at != close && !builder->fault;) {
        Phrase key = phrase("%s", item ? item : "");
        if (!item && *at == '"') {
            at = skip_space(read_string(builder, at));
            key = phrase("%s", text_string(&builder->content));
        }
        if (!item && *at != ':') {
            builder->fault = "a member has no name";
            break;
        }
        at = skip_space(read_value(builder, skip_space(at + !item), key.text));
        if (*at != ',' && *at != close && !builder->fault)
            builder->fault = "a comma is missing";
        at = skip_space(at + (*at == ','));
    }
    return at + (*at != '\0');
}

static const char *read_value(Builder *builder, const char *at, const char *key) {
    if (*at == '{') {
        open_element(builder, key);
        at = read_members(builder, at, NULL);
        close_element(builder);
    } else if (*at == '[' && at[1 + strspn(at + 1, "0123456789, \t\r\n")] == ']') {
        add_attribute(builder, key, at + 1, strcspn(at + 1, "]"));
        at += strcspn(at, "]") + 1;
    } else if (*at == '[') {
        builder->fault = ++builder->depth > MAX_DEPTH
                             ? "it is past the limit of elements nested 64 deep"
                             : builder->fault;
        at = read_members(builder, at, singular_of(key));
        builder->depth--;
    } else if (*at == '"') {
        at = read_string(builder, at);
        add_attribute(builder, key, text_string(&builder->content), builder->content.length);
    } else {
        const size_t length = strcspn(at, ",]} \t\r\n");
        builder->fault = length == 0 ? "a value is missing" : builder->fault;
        add_attribute(builder, key, at, length);
        at += length;
    }
    return at;
}

bool elements_parse(const Text *text, Arena *arena, Element **root, Error *error) {
    Builder builder = {.arena = arena};
    const char *start = skip_space(text_string(text));
    int line = 1;
    builder.open = &builder.top;
    if (*start == '{') {
        const char *end = read_value(&builder, start, "root");
        for (const char *at = text->bytes; at < end; at++)
            line += *at == '\n';
    } else if (*start) {
        parse_xml(&builder, text, &line);
    }
    text_free(&builder.content);
    *root = builder.top.first;
    if (builder.fault || !*root)
        return FAIL(error, STATUS_BAD_INPUT, "line %d: %s", line,
                    builder.fault ? builder.fault : "it is empty");
    (*root)->parent = NULL;
    return true;
}

const char *element_text(const Element *element, const char *name) {
    for (const Attribute *attribute = element ? element->attributes : NULL; attribute;
         attribute = attribute->next)
        if (strcmp(attribute->name, name) == 0)
            return attribute->value;
    return NULL;
}

double element_number(const Element *element, const char *name, double otherwise) {
    const char *text = element_text(element, name);
    return text ? strtod(text, NULL) : otherwise;
}

bool element_is(const Element *element, const char *name) {
    return element && strcmp(element->name, name) == 0;
}

const Element *element_child(const Element *element, const char *name) {
    const Element *child = element ? element->first : NULL;
    while (child && !element_is(child, name))
        child = child->next;
    return child;
}
