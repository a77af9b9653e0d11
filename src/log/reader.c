#include "log/reader.h"

#include <ctype.h>
#include <string.h>

bool next_line(LineReader *lines) {
    const char *text = text_string(lines->text);
    if (lines->next >= lines->text->length)
        return false;
    lines->span = (Span){lines->next, lines->next + strcspn(text + lines->next, "\r\n")};
    lines->next =
        lines->span.end + 1 + (text[lines->span.end] == '\r' && text[lines->span.end + 1] == '\n');
    lines->number++;
    bool is_too_long = lines->span.end - lines->span.start > (size_t)LOG_LINE_LIMIT_MEBIBYTES << 20;
    log_line_read(&lines->line, text, is_too_long ? (Span){0, 0} : lines->span,
                  lines->has_decimal_commas);
    return true;
}

Phrase line_first_word(const LineReader *lines) {
    const char *at = lines->text->bytes + lines->span.start;
    while (at < lines->text->bytes + lines->span.end && !isalpha((unsigned char)*at))
        at++;
    int length = 0;
    while (length < LOG_MAX_NAME_LENGTH &&
           (isalnum((unsigned char)at[length]) || at[length] == '_'))
        length++;
    return phrase("%.*s", length, at);
}
