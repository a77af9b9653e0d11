// Finds the definitions in a source file.
#ifndef JUMPTUNE_FILES_SCANNER_H
#define JUMPTUNE_FILES_SCANNER_H

#include "files/number_type.h"

// A name that is given a value, which may or may not be a number.
typedef struct {
    Span name;
    Span value;
    int line;
    NumberType type;
    bool is_shared; // the value is one of several, or goes on over the next line
} Definition;

// Starts as {.source = &source}.
typedef struct {
    const Source *source;
    size_t at;
    int lines_passed;
    int depth;     // of brackets
    Span word;     // the last one before `at`, if nothing but spaces followed it
    char previous; // the last character on this line that is not a space
    bool exported; // this line has GDScript's "export"
    Span type;     // the last one named in this statement: in "int a = 1, b = 2" it is b's too
} Scanner;

// False at the end of the file.
bool scanner_next(Scanner *scanner, Definition *definition);

// The numbers written on a line, as nameless definitions. Returns how many there are, and stores
// the first.
int source_numbers_on_line(const Source *source, int line, Definition *first);

// "physics.gravity" and "2d/gravity" also answer to "gravity".
bool definition_is_named(const Source *source, const Definition *definition, const char *name);

#endif
