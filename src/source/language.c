#include "source/language.h"

#include "base/text.h"
#include "io/path.h"

#include <ctype.h>
#include <string.h>

enum {
    BRACES = SYNTAX_SLASH_COMMENTS | SYNTAX_BRACES,
    COMPILED = BRACES | SYNTAX_TYPED_LITERALS | SYNTAX_RAW_STRINGS | SYNTAX_SHORT_APOSTROPHES,
    LIKE_C = COMPILED | SYNTAX_TYPE_FIRST | SYNTAX_DIRECTIVES | SYNTAX_IMPLICIT_THIS,
    SCRIPT = SYNTAX_HASH_COMMENTS | SYNTAX_TRIPLE_QUOTES,
};

static const Language LANGUAGES[] = {
    {" c h cc cpp cxx hh hpp hxx inl ino m mm ", LIKE_C | SYNTAX_OCTAL, "c"},
    {" cs ", LIKE_C | SYNTAX_TRIPLE_QUOTES | SYNTAX_FLOAT_SUFFIX, "csharp"},
    {" java ", LIKE_C | SYNTAX_TRIPLE_QUOTES | SYNTAX_OCTAL | SYNTAX_FLOAT_SUFFIX, "c"},
    {" rs ", COMPILED | SYNTAX_RUST | SYNTAX_NESTED_COMMENTS | SYNTAX_LONG_STRINGS, "c"},
    {" gd ", SCRIPT | SYNTAX_INDENTS | SYNTAX_GDSCRIPT | SYNTAX_IMPLICIT_THIS, "gdscript"},
    {" py pyw ", SCRIPT | SYNTAX_INDENTS | SYNTAX_REAL_DIVISION, "python"},
    {" gml ",
     BRACES | SYNTAX_GML | SYNTAX_DIRECTIVES | SYNTAX_IMPLICIT_THIS | SYNTAX_RAW_STRINGS |
         SYNTAX_SIGIL_NUMBERS | SYNTAX_REAL_DIVISION,
     "js"},
    {" lua ", SYNTAX_LUA | SYNTAX_REAL_DIVISION, "lua"},
    {" p8 ", SYNTAX_LUA | SYNTAX_CARTRIDGE | SYNTAX_SLASH_COMMENTS | SYNTAX_REAL_DIVISION, "lua"},
    {" js mjs cjs jsx ts tsx ", BRACES | SYNTAX_JAVASCRIPT | SYNTAX_REAL_DIVISION, "js"},
    {" asm s inc a65 z80 68k x68 ",
     SYNTAX_ASSEMBLY | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_SLASH_COMMENTS | SYNTAX_SIGIL_NUMBERS,
     "asm"},
    {" json json5 jsonc yy ", SYNTAX_DATA | SYNTAX_SLASH_COMMENTS, "js"},
    {" toml ", SYNTAX_DATA | SCRIPT, "python"},
    {" ini cfg properties ",
     SYNTAX_DATA | SYNTAX_HASH_COMMENTS | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_SIGIL_NUMBERS,
     "python"},
    {" tscn tres godot ", SYNTAX_DATA | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_LONG_STRINGS,
     "gdscript"},
    {" yaml yml ", SYNTAX_DATA | SYNTAX_YAML | SYNTAX_HASH_COMMENTS | SYNTAX_LONG_STRINGS,
     "python"},
    {" prefab unity asset ", SYNTAX_DATA | SYNTAX_YAML | SYNTAX_HASH_COMMENTS | SYNTAX_LONG_STRINGS,
     "csharp"},
};

const Language *language_at(int index) {
    return index < COUNT_OF(LANGUAGES) ? &LANGUAGES[index] : NULL;
}

const Language *language_of(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot || strchr(dot, ' '))
        return NULL;
    Phrase extension = phrase(" %.20s ", dot + 1);
    for (char *at = extension.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (int i = 0; i < COUNT_OF(LANGUAGES); i++)
        if (strstr(LANGUAGES[i].extensions, extension.text))
            return &LANGUAGES[i];
    return NULL;
}

const Language *language_fallback(void) {
    static const Language ANY = {"",
                                 BRACES | SYNTAX_TYPE_FIRST | SYNTAX_DIRECTIVES |
                                     SYNTAX_HASH_COMMENTS | SYNTAX_SIGIL_NUMBERS,
                                 "c"};
    return &ANY;
}

Dialect language_dialect(const Language *language) {
    return (Dialect){.octal = language_has(language, SYNTAX_OCTAL),
                     .integer_division = !language_has(language, SYNTAX_REAL_DIVISION),
                     .hex_fractions = language_has(language, SYNTAX_LUA)};
}
