// Translates statements from one pseudocode into any language in export/syntax.c.
//
// In the pseudocode, $name is a field of the jump's state and UPPER_CASE is a constant. "&&", "||"
// and "!" become the language's operators. A number with a point is a float, or an integer in fixed
// point. A "^" before a comparison, "+" or "-" means that it is along the y axis, so it is reversed
// when y points down. @up and @down round up and down in height, so they swap too.
#ifndef JUMPTUNE_EXPORT_CODE_H
#define JUMPTUNE_EXPORT_CODE_H

#include "base/text.h"
#include "export/syntax.h"

typedef struct {
    const Syntax *syntax;
    bool y_down;
    Text *out;
    int depth;
    const char *state; // what goes before a field's name
} Code;

// A placeholder in a template, and the text that replaces it. A list of them ends with {NULL}.
typedef struct {
    const char *word;
    const char *text;
} Substitution;

Phrase code_translate(const Code *code, const char *pseudocode);
void code_expand(const Code *code, const char *template, const Substitution *substitutions);
void code_indent(const Code *code);
void code_comment(const Code *code, const char *comment);

// `operation` is '=', or '+', '-' or '*' to change the target by the value.
void code_assign(Code *code, const char *target, char operation, const char *value);
void code_local(Code *code, const char *name, const char *value);
void code_if(Code *code, const char *test);
void code_else_if(Code *code, const char *test);
void code_else(Code *code);
void code_repeat(Code *code, const char *count);
void code_end(Code *code);

#endif
