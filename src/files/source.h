// A game's source file, and the definitions in it.
#ifndef JUMPTUNE_FILES_SOURCE_H
#define JUMPTUNE_FILES_SOURCE_H

#include "files/language.h"
#include "files/textfile.h"

enum { SOURCE_LIMIT_MEBIBYTES = 64 };

typedef struct {
    TextFile file;
    char *mask; // the text with comments and strings hidden
    const Language *language;
} Source;

bool source_open(const char *path, Source *source, Error *error);
Source source_from_text(const char *text, const Language *language);
void source_close(Source *source);

// After its text has been edited.
void source_mask_again(Source *source);

typedef enum { TYPE_UNSTATED, TYPE_INFERRED, TYPE_INTEGER, TYPE_FLOAT } NumberType;

// A name that is given a value, which may or may not be a number.
typedef struct {
    Span name;
    Span value;
    int line;
    NumberType type;
    int most;       // that a narrow integer type can hold; otherwise 0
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
