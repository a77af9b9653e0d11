#include "source/operand_type.h"

#include "base/common.h"
#include "source/token.h"

#include <stdint.h>

// Operand ranges, by folded directive, instruction or register. A byte or a word may be signed or
// unsigned.
static const struct {
    const char *words, *ending;
    int low, high;
} WIDTHS[] = {
    {"moveq moveq.l", NULL, INT8_MIN, INT8_MAX},
    {"addq addq.b addq.w addq.l subq subq.b subq.w subq.l", NULL, 1, 8},
    {"db defb byte byt fcb movb al bl cl dl ah bh ch dh", ".b", INT8_MIN, UINT8_MAX},
    {"dw defw word short hword fdb addr movw ax bx cx dx si di", ".w", INT16_MIN, UINT16_MAX},
    {"dd dl dq long dword quad int float movl movq eax ebx ecx edx esi edi rax rbx rcx rdx equ "
     "equiv set define",
     ".l", 0, 0},
};

static int width_row(Symbol word, const Token *before) {
    word = symbol_folded(word);
    // "ld hl, 5" loads a pair of registers, where "ld [hl], 5" stores a byte.
    if (symbol_among(word, "hl de bc ix iy") && before->kind == TOKEN_WORD)
        word = symbol_from("word");
    for (int i = 0; i < COUNT_OF(WIDTHS); i++) {
        const char *ending = strrchr(word, '.');
        if (symbol_among(word, WIDTHS[i].words) || (ending && symbol_is(WIDTHS[i].ending, ending)))
            return i;
    }
    return -1;
}

// For an unknown instruction, the width is the smallest that holds the current value.
static NumberType type_on_line(const Source *source, size_t operand, double magnitude) {
    const char *text = source->file.text.bytes;
    Span line = {span_of_line(&source->file.text, operand).start, operand};
    Lexer lexer = lexer_start_within(text, line, 1, source->language);
    Token before = {.kind = TOKEN_END};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; before = token) {
        int row = token.kind == TOKEN_WORD && text[token.end] != ':'
                      ? width_row(token.text, &before)
                      : -1;
        if (row >= 0 && WIDTHS[row].high > 0)
            return number_type_with_range(WIDTHS[row].low, WIDTHS[row].high);
        if (row >= 0 || symbol_among(token.text, "= :="))
            return (NumberType){.kind = TYPE_INTEGER};
    }
    return magnitude <= UINT8_MAX    ? number_type_with_range(INT8_MIN, UINT8_MAX)
           : magnitude <= UINT16_MAX ? number_type_with_range(INT16_MIN, UINT16_MAX)
                                     : (NumberType){.kind = TYPE_INTEGER};
}

// Whether the name at `use` is a whole operand, and not an address or a low or high byte.
static bool is_whole_operand(const char *text, Span line, Span use) {
    size_t start = use.start - (use.start > line.start && text[use.start - 1] == '-');
    bool is_marked = start > line.start && (text[start - 1] == '#' || text[start - 1] == '$');
    char after = text[use.end + strspn(text + use.end, " \t")];
    return strchr(",;\r\n", after) &&
           (is_marked || (start > line.start && strchr(", \t", text[start - 1]))) &&
           strcspn(text + line.start, ";<>([") >= use.start - line.start;
}

NumberType operand_type(const Source *source, const Definition *definition, double magnitude) {
    const char *text = source->file.text.bytes;
    NumberType type = type_on_line(source, definition->value.start, magnitude);
    const bool is_equate = type.high == 0;
    Phrase name = phrase("%.*s", (int)(definition->name.end - definition->name.start),
                         text + definition->name.start);
    for (const char *at = text; *name.text && is_equate && (at = strstr(at, name.text)); at++) {
        Span use = {(size_t)(at - text), (size_t)(at - text) + strlen(name.text)};
        if (use.start == definition->name.start ||
            !is_whole_operand(text, span_of_line(&source->file.text, use.start), use))
            continue;
        NumberType used = type_on_line(source, use.start, magnitude);
        type = magnitude <= used.high ? number_types_intersect(type, used) : type;
    }
    return type;
}
