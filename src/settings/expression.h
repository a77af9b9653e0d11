// Parses arithmetic on literals: + - * / and brackets, << in source code, and ** sqrt and pow in
// typed input. Every value of a setting is read with this parser.
#ifndef JUMPTUNE_SETTINGS_EXPRESSION_H
#define JUMPTUNE_SETTINGS_EXPRESSION_H

#include "base/error.h"
#include "settings/literal.h"

// Far more than a real value needs. They bound the parser's recursion.
enum { VALUE_LENGTH_LIMIT = 256, BRACKET_LIMIT = 32 };

typedef struct {
    Dialect dialect;
    double hex_unit;  // what hex and "sp" are divided by: the subpixels, or 1 for the raw number
    double subpixels; // decides whether a hex word can be negative; 0 if none can
} Reader;

typedef struct {
    double value;
    size_t length; // bytes consumed; the caller checks what follows
    int literal_count;
    Literal model;      // the literal whose format represents the expression
    size_t model_start; // where that one starts
    bool is_float;
    bool used_subpixels;
    bool used_c_hex; // "0x"
    bool wrapped;    // a hex word was read as negative
} Expression;

// The error completes a sentence that starts with the text: "divides by zero".
bool expression_read(const char *text, Reader reader, Expression *expression, Error *error);

#endif
