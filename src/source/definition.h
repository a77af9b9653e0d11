// Definitions: the places in a tree where a name is given a value.
#ifndef JUMPTUNE_SOURCE_DEFINITION_H
#define JUMPTUNE_SOURCE_DEFINITION_H

#include "source/number_type.h"
#include "source/tree.h"

// The value may or may not be a number.
typedef struct {
    Span name; // with its qualifiers, as in self.gravity; empty for a number that has none
    Span value;
    int line;
    NumberType type;
    Symbol function;     // the enclosing function; NULL for none, "" for an anonymous one
    bool is_declaration; // as opposed to an assignment, whose variable is declared elsewhere
    bool is_conditional;
} Definition;

typedef LIST_OF(Definition) Definitions;

// The node with the name that `value` is assigned to; NULL if it is not assigned to a name.
Node *definition_name_of(const Node *value);

// The type that a number written in `value` must have.
NumberType definition_type_of(const Node *value, const Language *language);

// All definitions, in the order of the text. Declarations that have no value go to `declared`.
Definitions definitions_find(const Text *text, const Language *language, Definitions *declared);

// The numbers written on a line, or on all lines if `line` is 0, as definitions with no name.
Definitions definitions_of_numbers(const Text *text, const Language *language, int line);

// The name "gravity" also matches "physics.gravity" and "2d/gravity".
bool definition_is_named(const char *text, const Definition *definition, const char *name);

#endif
