#include "export/code.h"

#include <ctype.h>
#include <string.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *add_name(const Code *code, const char *at, Text *out) {
    for (bool starts_word = true; isalpha((unsigned char)*at) || *at == '_'; at++) {
        if (!code->syntax->pascal_case)
            text_add_char(out, *at);
        else if (*at != '_')
            text_add_char(out, (char)(starts_word ? toupper((unsigned char)*at)
                                                  : tolower((unsigned char)*at)));
        starts_word = *at == '_';
    }
    return at;
}

static const char *add_token(const Code *code, const char *at, Text *out) {
    const Syntax *syntax = code->syntax;
    size_t digits = isdigit((unsigned char)*at) ? strspn(at, "0123456789.") : 0;
    if (*at == '$') {
        text_add(out, or_empty(code->state));
        return add_name(code, at + 1, out);
    }
    if (isupper((unsigned char)*at))
        return add_name(code, at, out);
    if (digits > 0 && syntax->fixed_point) {
        text_add_span(out, at, strspn(at, "0123456789"));
        return at + digits;
    }
    if (digits > 0) {
        text_printf(out, "%.*s%s", (int)digits, at,
                    memchr(at, '.', digits) ? or_empty(syntax->float_suffix) : "");
        return at + digits;
    }
    if (*at == '^' && strchr("+-", at[1])) {
        text_add_char(out, (at[1] == '+') != code->y_down ? '+' : '-');
        return at + 2;
    }
    if (*at == '^') {
        text_add_char(out, (at[1] == '>') != code->y_down ? '>' : '<');
        return at + 2;
    }
    const char *const WORDS[][2] = {{"&&", syntax->and_word},
                                    {"||", syntax->or_word},
                                    {"!", syntax->not_word},
                                    {"@up", code->y_down ? syntax->floor : syntax->ceil},
                                    {"@down", code->y_down ? syntax->ceil : syntax->floor},
                                    {"true", syntax->true_word},
                                    {"false", syntax->false_word}};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (strncmp(at, WORDS[i][0], strlen(WORDS[i][0])) == 0) {
            text_add(out, WORDS[i][1]);
            return at + strlen(WORDS[i][0]);
        }
    }
    text_add_char(out, *at);
    return at + 1;
}

Phrase code_translate(const Code *code, const char *pseudocode) {
    Text out = {0};
    while (*pseudocode)
        pseudocode = add_token(code, pseudocode, &out);
    Phrase translated = phrase("%s", text_string(&out));
    text_free(&out);
    return translated;
}

void code_expand(const Code *code, const char *template, const Substitution *substitutions) {
    for (const char *at = or_empty(template); *at; at++) {
        if (*at != '`') {
            text_add_char(code->out, *at);
            continue;
        }
        Span word = {1, 1 + strcspn(at + 1, "`")};
        for (const Substitution *substitution = substitutions; substitution && substitution->word;
             substitution++)
            if (span_equals(at, word, substitution->word))
                text_add(code->out, or_empty(substitution->text));
        at += word.end;
    }
}

void code_indent(const Code *code) {
    for (int i = 0; i < code->depth; i++)
        text_add(code->out, code->syntax->indent);
}

void code_comment(const Code *code, const char *comment) {
    code_indent(code);
    text_printf(code->out, "%s %s\n", code->syntax->comment, comment);
}

static void write_line(const Code *code, const char *template, const char *word,
                       const char *pseudocode, const char *name) {
    if (!template)
        return;
    code_indent(code);
    code_expand(code, template,
                (Substitution[]){
                    {word, code_translate(code, pseudocode).text}, {"name", name}, {NULL, NULL}});
    text_add_char(code->out, '\n');
}

void code_assign(Code *code, const char *target, char operation, const char *value) {
    Phrase statement = operation == '=' ? phrase("%s = %s", target, value)
                       : code->syntax->lacks_compound_assignment
                           ? phrase("%s = %s %c %s", target, target, operation, value)
                           : phrase("%s %c= %s", target, operation, value);
    write_line(code, "`value``name`", "value", statement.text, code->syntax->statement_end);
}

void code_local(Code *code, const char *name, const char *value) {
    write_line(code, code->syntax->local, "value", value, name);
}

void code_if(Code *code, const char *test) {
    write_line(code, code->syntax->if_open, "test", test, NULL);
    code->depth++;
}

void code_else_if(Code *code, const char *test) {
    code->depth--;
    write_line(code, code->syntax->else_if, "test", test, NULL);
    code->depth++;
}

void code_else(Code *code) {
    code->depth--;
    write_line(code, code->syntax->otherwise, "test", "", NULL);
    code->depth++;
}

void code_repeat(Code *code, const char *count) {
    write_line(code, code->syntax->repeat_open, "count", count, NULL);
    code->depth++;
}

void code_end(Code *code) {
    code->depth--;
    write_line(code, code->syntax->block_close, "test", "", NULL);
}
