// Tiled's files, in XML or in JSON, as one kind of tree. The names are those of the XML.
#ifndef JUMPTUNE_LEVEL_FORMATS_ELEMENTS_H
#define JUMPTUNE_LEVEL_FORMATS_ELEMENTS_H

#include "base/arena.h"
#include "base/error.h"
#include "base/text.h"

typedef struct Attribute {
    const char *name, *value;
    struct Attribute *next;
} Attribute;

typedef struct Element {
    const char *name;
    Attribute *attributes;
    struct Element *first, *last, *next, *parent;
} Element;

// An XML element's text is its attribute "data". A JSON array of numbers is one attribute, with its
// commas.
bool elements_parse(const Text *text, Arena *arena, Element **root, Error *error);

// These take a NULL element as one that has nothing.
const char *element_text(const Element *element, const char *name);
double element_number(const Element *element, const char *name, double otherwise);
const Element *element_child(const Element *element, const char *name);
bool element_is(const Element *element, const char *name);

#endif
