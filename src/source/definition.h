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
    Symbol function;     // that it is in; NULL outside any, and "" in one with no name
    bool is_declaration; // as opposed to an assignment, whose variable is declared elsewhere
    bool is_conditional;
} Definition;

typedef LIST_OF(Definition) Definitions;

// If `value` is what some name is given, the node that has that name; otherwise NULL.
const Node *definition_name_of(const Node *value);

// The type that a number in that expression must keep to.
NumberType definition_type_of(const Node *value, const Language *language);

// All of them, in the order of the text. Declarations that have no value go to `declared`.
Definitions definitions_find(const Text *text, const Language *language, Definitions *declared);

// The numbers written on a line, or on all lines if `line` is 0, as definitions with no name.
Definitions definitions_of_numbers(const Text *text, const Language *language, int line);

// "physics.gravity" and "2d/gravity" also answer to "gravity".
bool definition_is_named(const char *text, const Definition *definition, const char *name);

#endif
