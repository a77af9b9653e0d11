// The lexer, which splits text into tokens that record their position.
#ifndef JUMPTUNE_SOURCE_TOKEN_H
#define JUMPTUNE_SOURCE_TOKEN_H

#include "base/list.h"
#include "base/text.h"
#include "source/comments_strings.h"
#include "source/symbol.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
    TOKEN_DIRECTIVE // a whole preprocessor line
} TokenKind;

typedef struct {
    Symbol text; // for a string, its contents if they are short; for a number, ""
    uint32_t start, end;
    int line;
    int closer;      // index of the matching bracket; the token count for an unclosed "{"; else 0
    uint16_t indent; // of its line
    uint8_t kind;    // a TokenKind
    bool starts_line;
} Token;

typedef LIST_OF(Token) Tokens;

// Over all the code in the text, or over a part that starts on the given line.
Lexer lexer_start(const char *text, size_t length, const Language *language);
Lexer lexer_start_within(const char *text, Span span, int line, const Language *language);

// Gives TOKEN_END at the end, and sets no `closer`.
Token lexer_next(Lexer *lexer);

// Replaces `tokens` with the next part of the text, and `directives` with its preprocessor lines.
// A long text is cut between statements, so that memory stays bounded. False at the end.
bool lexer_read_part(Lexer *lexer, Tokens *tokens, Tokens *directives);

#endif
