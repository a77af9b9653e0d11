// A game's source file, and the definitions in it.
#ifndef JUMPTUNE_SOURCE_SOURCE_H
#define JUMPTUNE_SOURCE_SOURCE_H

#include "io/draft.h"
#include "source/definition.h"

enum { SOURCE_LIMIT_MEBIBYTES = 64 };

typedef struct {
    TextFile file;
    const Language *language;
    Definitions definitions;
    Definitions declared; // with no value
} Source;

// `drafts` are read in place of their files, and may be NULL.
bool source_open(const char *path, const Drafts *drafts, Source *source, Error *error);

// As source_open, but does not look for definitions.
bool source_open_text(const char *path, Source *source, Error *error);

// A copy of a file that has been read already, without its definitions.
Source source_from_file(const char *path, const TextFile *file);
Source source_from_text(const char *text, const Language *language);
void source_close(Source *source);

void source_find_definitions(Source *source);

#endif
