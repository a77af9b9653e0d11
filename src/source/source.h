// A game's source file, and the definitions in it.
#ifndef JUMPTUNE_SOURCE_SOURCE_H
#define JUMPTUNE_SOURCE_SOURCE_H

#include "io/textfile.h"
#include "source/definition.h"

enum { SOURCE_LIMIT_MEBIBYTES = 64 };

typedef struct {
    TextFile file;
    const Language *language;
    Definitions definitions;
    Definitions declared; // with no value
} Source;

bool source_open(const char *path, Source *source, Error *error);

// As source_open, but does not look for definitions.
bool source_open_text(const char *path, Source *source, Error *error);
Source source_from_text(const char *text, const Language *language);
void source_close(Source *source);

// Finds the definitions again, after the text has been edited.
void source_parse_again(Source *source);

#endif
