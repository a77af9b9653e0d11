// Where comments and strings end, so that nothing in them is mistaken for code.
#ifndef JUMPTUNE_SOURCE_COMMENTS_STRINGS_H
#define JUMPTUNE_SOURCE_COMMENTS_STRINGS_H

#include "source/language.h"

// A position in a text that is being split into tokens.
typedef struct {
    const char *text;
    const Language *language;
    const char *at, *end;
    const char *line_start;
    int line;
    char previous; // the last character of code on this line that is not a space; NUL for none
} Lexer;

// Each returns the end of what starts at `at`, or NULL if no such thing starts there.
const char *lexer_comment_end(const Lexer *lexer, const char *at);
const char *lexer_string_end(const Lexer *lexer, const char *at);

#endif
