// A game's source file, beside a copy of it that holds only its code.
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

// In any letter case. `list` has a space on both sides of every word.
bool source_word_is_among(const Source *source, Span word, const char *list);

#endif
