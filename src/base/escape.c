#include "base/escape.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

// The length of the well-formed, printable UTF-8 character at `string`, or 0.
static size_t printable_length(const char *string) {
    // By length in bytes. Anything lower is an overlong encoding or a C1 control character.
    static const uint32_t MIN_CODE_POINT[] = {0, 0, 0xA0, 0x800, 0x10000};
    unsigned char lead = (unsigned char)string[0];
    if (lead < 0x80)
        return lead >= 0x20 && lead != 0x7F;
    if (lead < 0xC0 || lead > 0xF4)
        return 0;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    uint32_t code_point = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        unsigned char next = (unsigned char)string[i];
        if ((next & 0xC0) != 0x80)
            return 0;
        code_point = code_point << 6 | (next & 0x3FU);
    }
    bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point >= MIN_CODE_POINT[length] && code_point <= 0x10FFFF && !surrogate ? length
                                                                                        : 0;
}

typedef enum { BYTE_AS_HEX, BYTE_AS_JSON, BYTE_AS_OCTAL } ByteStyle;

static void add_escaped(Text *out, const char *string, const char *backslashed, ByteStyle style) {
    while (*string) {
        size_t length = printable_length(string);
        unsigned byte = (unsigned char)*string;
        if (strchr(backslashed, *string))
            text_add_char(out, '\\');
        if (length > 0)
            text_add_span(out, string, length);
        else if (style == BYTE_AS_JSON)
            text_printf(out, "\\u%04x", byte);
        else if (style == BYTE_AS_OCTAL)
            text_printf(out, "\\%03o", byte);
        else
            text_printf(out, "\\x%02X", byte);
        string += length > 0 ? length : 1;
    }
}

void escape_for_terminal(Text *out, const char *string) {
    add_escaped(out, string, "", BYTE_AS_HEX);
}

void escape_for_json(Text *out, const char *string) {
    text_add_char(out, '"');
    add_escaped(out, string, "\"\\", BYTE_AS_JSON);
    text_add_char(out, '"');
}

void escape_for_shell(Text *out, const char *string) {
    bool bare = *string != '\0';
    bool printable = true;
    for (const char *at = string; *at && printable; at += printable_length(at)) {
        printable = printable_length(at) > 0;
        bare = bare && (isalnum((unsigned char)*at) || strchr("+-./:=@_,", *at));
    }
    if (bare) {
        text_add(out, string);
        return;
    }
    text_add(out, printable ? "'" : "$'");
    if (!printable)
        add_escaped(out, string, "'\\", BYTE_AS_OCTAL);
    for (const char *at = string; printable && *at; at++) {
        if (*at == '\'')
            text_add(out, "'\\''");
        else
            text_add_char(out, *at);
    }
    text_add_char(out, '\'');
}

void escape_for_csv(Text *out, const char *string) {
    const bool is_number = strchr("+-", *string) && *string && isdigit((unsigned char)string[1]) &&
                           !strpbrk(string, "(|!");
    const bool is_quoted = strpbrk(string, ",\"\r\n") != NULL;
    text_add(out, is_quoted ? "\"" : "");
    if (*string && strchr("=+-@\t", *string) && !is_number)
        text_add_char(out, '\'');
    for (const char *at = string; *at; at++) {
        if (*at == '"')
            text_add_char(out, '"');
        text_add_char(out, *at);
    }
    text_add(out, is_quoted ? "\"" : "");
}

void escape_for_xml(Text *out, const char *string) {
    Text printable = {0};
    escape_for_terminal(&printable, string);
    for (const char *at = text_string(&printable); *at; at++) {
        if (strchr("<>&", *at))
            text_printf(out, "&#%d;", *at);
        else
            text_add_char(out, *at);
    }
    text_free(&printable);
}
