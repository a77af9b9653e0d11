#include "source/language.h"

#include "base/text.h"
#include "io/path.h"

#include <ctype.h>
#include <string.h>

enum {
    BRACES = SYNTAX_SLASH_COMMENTS | SYNTAX_BRACES,
    COMPILED = BRACES | SYNTAX_TYPED_LITERALS | SYNTAX_RAW_STRINGS | SYNTAX_CHAR_LITERALS,
    TYPED = COMPILED | SYNTAX_TYPE_FIRST | SYNTAX_DIRECTIVES | SYNTAX_IMPLICIT_THIS,
    ASSEMBLY = SYNTAX_ASSEMBLY | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_SLASH_COMMENTS,
    SCRIPT = SYNTAX_HASH_COMMENTS | SYNTAX_TRIPLE_QUOTES,
};

static const Language LANGUAGES[] = {
    {" c h cc cpp cxx hh hpp hxx inl ino m mm ", TYPED | SYNTAX_LIKE_C | SYNTAX_OCTAL, "c"},
    {" cs ", TYPED | SYNTAX_TRIPLE_QUOTES | SYNTAX_CSHARP_OR_JAVA, "csharp"},
    {" java ",
     TYPED | SYNTAX_LIKE_C | SYNTAX_TRIPLE_QUOTES | SYNTAX_OCTAL | SYNTAX_CSHARP_OR_JAVA |
         SYNTAX_JAVA,
     "c"},
    {" rs ", COMPILED | SYNTAX_RUST | SYNTAX_NESTED_COMMENTS | SYNTAX_MULTILINE_STRINGS, "c"},
    {" gd ", SCRIPT | SYNTAX_INDENTS | SYNTAX_GDSCRIPT | SYNTAX_IMPLICIT_THIS, "gdscript"},
    {" py pyw ", SCRIPT | SYNTAX_INDENTS | SYNTAX_PYTHON | SYNTAX_REAL_DIVISION, "python"},
    {" gml ",
     BRACES | SYNTAX_GML | SYNTAX_DIRECTIVES | SYNTAX_IMPLICIT_THIS | SYNTAX_RAW_STRINGS |
         SYNTAX_SIGIL_NUMBERS | SYNTAX_REAL_DIVISION,
     "js"},
    {" lua ", SYNTAX_LUA | SYNTAX_REAL_DIVISION, "lua"},
    {" p8 ", SYNTAX_LUA | SYNTAX_CARTRIDGE | SYNTAX_SLASH_COMMENTS | SYNTAX_REAL_DIVISION, "lua"},
    {" js mjs cjs jsx ts tsx ", BRACES | SYNTAX_JAVASCRIPT | SYNTAX_REAL_DIVISION, "js"},
    {" asm s inc a65 z80 68k x68 ", ASSEMBLY | SYNTAX_SIGIL_NUMBERS, "asm"},
    {" json json5 jsonc yy ", SYNTAX_DATA | SYNTAX_SLASH_COMMENTS, "js"},
    {" toml ", SYNTAX_DATA | SCRIPT, "python"},
    {" ini cfg properties ",
     SYNTAX_DATA | SYNTAX_HASH_COMMENTS | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_SIGIL_NUMBERS,
     "python"},
    {" tscn tres godot ", SYNTAX_DATA | SYNTAX_SEMICOLON_COMMENTS | SYNTAX_MULTILINE_STRINGS,
     "gdscript"},
    {" yaml yml ", SYNTAX_DATA | SYNTAX_YAML | SYNTAX_HASH_COMMENTS | SYNTAX_MULTILINE_STRINGS,
     "python"},
    {" prefab unity asset ",
     SYNTAX_DATA | SYNTAX_YAML | SYNTAX_HASH_COMMENTS | SYNTAX_MULTILINE_STRINGS, "csharp"},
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

// `markers` is separated by "|".
static bool contains_any(const char *text, const char *markers) {
    for (size_t length; *markers; markers += length + (markers[length] == '|')) {
        length = strcspn(markers, "|");
        if (strstr(text, phrase("%.*s", (int)length, markers).text))
            return true;
    }
    return false;
}

// Only the GNU assembler has the comma in ".equ NAME, 1".
static bool has_gnu_equate(const char *text) {
    for (const char *at = text; (at = strchr(at, '.')); at++)
        if ((strncmp(at, ".equ", 4) == 0 || strncmp(at, ".set", 4) == 0) &&
            isblank((unsigned char)at[4]) && at[strcspn(at, ",=;\n")] == ',')
            return true;
    return false;
}

const Language *language_refined(const Language *language, const char *text) {
    // For x86 the GNU assembler marks an immediate with "$", which elsewhere means hex.
    static const Language GNU_X86 = {"", ASSEMBLY | SYNTAX_OCTAL, "asm"};
    static const Language GNU = {"", ASSEMBLY | SYNTAX_OCTAL | SYNTAX_SIGIL_NUMBERS, "asm"};
    static const Language UNKNOWN = {"", ASSEMBLY | SYNTAX_AMBIGUOUS_OCTAL | SYNTAX_SIGIL_NUMBERS,
                                     "asm"};
    if (!language_has(language, SYNTAX_ASSEMBLY))
        return language;
    if (contains_any(text,
                     "%eax|%ebx|%ecx|%edx|%esi|%edi|%ebp|%esp|%rax|%rbx|%rcx|%rdx|%rsi|%rdi|%rbp|"
                     "%rsp|%rip|%ax|%bx|%cx|%dx|%al|%bl|%cl|%dl|movl\t$|movl $|movw\t$|movw $"))
        return &GNU_X86;
    if (has_gnu_equate(text) || contains_any(text, ".globl|.text\n|.text\r|.syntax |.intel_syntax"))
        return &GNU;
    return contains_any(text, "$| equ|\tequ| EQU|\tEQU|.segment|.proc|lda |LDA |dc.") ? language
                                                                                      : &UNKNOWN;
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
                     .hex_fractions = language_has(language, SYNTAX_LUA),
                     .ambiguous_octal = language_has(language, SYNTAX_AMBIGUOUS_OCTAL),
                     .ambiguous_shift =
                         language_has(language, SYNTAX_ASSEMBLY | SYNTAX_SIGIL_NUMBERS)};
}
