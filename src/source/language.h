// Each source language, as a row of lexical rules.
#ifndef JUMPTUNE_SOURCE_LANGUAGE_H
#define JUMPTUNE_SOURCE_LANGUAGE_H

#include "settings/literal.h"

typedef enum {
    SYNTAX_SLASH_COMMENTS = 1 << 0, // "//" and "/* */"
    SYNTAX_NESTED_COMMENTS = 1 << 1,
    SYNTAX_HASH_COMMENTS = 1 << 2,
    SYNTAX_SEMICOLON_COMMENTS = 1 << 3,
    SYNTAX_LUA = 1 << 4, // "--" comments and [[long brackets]]
    SYNTAX_TRIPLE_QUOTES = 1 << 5,
    SYNTAX_MULTILINE_STRINGS = 1 << 6, // an ordinary string may span lines
    SYNTAX_RAW_STRINGS = 1 << 7,       // R"(C++)", @"C#", r#"Rust"#
    SYNTAX_CHAR_LITERALS = 1 << 8,     // ' quotes one character, or is a lifetime or a separator
    SYNTAX_JAVASCRIPT = 1 << 9,        // `templates` and /regular expressions/
    SYNTAX_ASSEMBLY = 1 << 10,         // "equ", and every number is whole
    SYNTAX_DATA = 1 << 11,             // keys and values; a key may hold "-" and "/"
    SYNTAX_YAML = 1 << 12,
    SYNTAX_BRACES = 1 << 13,         // blocks are in braces
    SYNTAX_TYPED_LITERALS = 1 << 14, // with no type given, 400 makes an integer
    SYNTAX_SIGIL_NUMBERS = 1 << 15,  // $FF and %101
    SYNTAX_OCTAL = 1 << 16,
    SYNTAX_REAL_DIVISION = 1 << 17,
    SYNTAX_INDENTS = 1 << 18,        // blocks are indented
    SYNTAX_DIRECTIVES = 1 << 19,     // #define and #macro
    SYNTAX_TYPE_FIRST = 1 << 20,     // "float speed", and casts in brackets
    SYNTAX_RUST = 1 << 21,           // blocks are expressions; |closures|
    SYNTAX_GDSCRIPT = 1 << 22,       // $Node; a file is a class
    SYNTAX_GML = 1 << 23,            // "=" also compares
    SYNTAX_CARTRIDGE = 1 << 24,      // only the __lua__ section is code
    SYNTAX_CSHARP_OR_JAVA = 1 << 25, // a float cannot be given 7.5, only 7.5f
    SYNTAX_IMPLICIT_THIS = 1 << 26,  // a method can use its fields without "this"
    SYNTAX_JAVA = 1 << 27,
    SYNTAX_AMBIGUOUS_OCTAL = 1 << 28, // it is not known whether a leading 0 means base 8
    SYNTAX_LIKE_C = 1 << 29,          // C, C++ and Java
    SYNTAX_PYTHON = 1 << 30
} SyntaxTrait;

typedef struct {
    const char *extensions; // each has a space before and after it
    unsigned syntax;
    const char *export_name; // the nearest language that export writes
} Language;

// NULL past the last.
const Language *language_at(int index);

// By the file's extension; NULL if that is not known.
const Language *language_of(const char *path);

// For assembly, picks the assembler by looking at the text, since all use the same extensions. Any
// other language is returned as it is.
const Language *language_refined(const Language *language, const char *text);

// For a linked file whose extension is not known.
const Language *language_fallback(void);

static inline bool language_has(const Language *language, unsigned any_of) {
    return (language->syntax & any_of) != 0;
}

Dialect language_dialect(const Language *language);

#endif
