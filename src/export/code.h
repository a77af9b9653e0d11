// Writes statements in any language of the table, from one neutral spelling.
//
// In that spelling $name is a field of the jump's state, UPPER_CASE is a constant, "&&", "||" and
// "!" are the language's own, and a number with a point is a float, or whole in fixed point.
// A comparison, plus or minus after "^" is along the y axis, so it turns round when y points down.
// So do the functions @up and @down, which round.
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

// A word for a template, and what to fill in. A list of them ends with {NULL}.
typedef struct {
    const char *word;
    const char *text;
} Filling;

Phrase code_translate(const Code *code, const char *neutral);
void code_fill(const Code *code, const char *template, const Filling *fillings);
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
