#include "log/line.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || c == '_';
}

static uint32_t hash_add(uint32_t hash, char c) {
    // FNV-1a's prime.
    return (hash ^ (unsigned char)c) * 16777619U;
}

static const char *read_digits(const char *at, LogNumber *number, bool is_fraction) {
    for (; is_digit(*at); at++) {
        number->value = number->value * 10 + (*at - '0');
        number->digits += number->value > 0;
        number->decimals += is_fraction;
    }
    return at;
}

// Reads thousands groups, such as the ",234" of "1,234.5". Only for where commas do not separate
// fields.
static const char *read_thousands(const char *at, LogNumber *number) {
    const char *end = at;
    while (*end == ',' && is_digit(end[1]) && is_digit(end[2]) && is_digit(end[3]) &&
           !is_digit(end[4]))
        end += 4;
    if (*end != '.' || number->digits > 3 || !is_digit(end[1]))
        return at;
    while (at < end)
        at = read_digits(at + 1, number, false);
    return at;
}

// Exponents are clamped to this, which is beyond a double's range and safe to convert to int.
enum { MAX_EXPONENT = 400 };

static const char *read_decimal(const char *at, LogNumber *number, char point, bool may_group) {
    at = read_digits(at, number, false);
    at = may_group ? read_thousands(at, number) : at;
    if ((*at == point || *at == '.') && is_digit(at[1]))
        at = read_digits(at + 1, number, true);
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *end;
        number->decimals -=
            (int)fmax(-MAX_EXPONENT, fmin(MAX_EXPONENT, (double)strtol(at + 1, &end, 10)));
        at = end;
    }
    number->value = number->decimals > 0 ? number->value / pow(10, number->decimals)
                                         : number->value * pow(10, -number->decimals);
    return at;
}

// Reads a time of day, or minutes and seconds with a fraction. Returns its end, or NULL if there is
// none.
static const char *read_clock(const char *at, LogNumber *number) {
    int parts = 0;
    for (;; at++, parts++) {
        size_t length = strspn(at, "0123456789");
        if (length == 0 || length > 2 || (parts > 0 && length != 2))
            return NULL;
        number->value =
            number->value * 60 + strtod((char[]){at[0], (char)(length > 1 ? at[1] : 0), 0}, NULL);
        at += length;
        if (*at != ':' || !is_digit(at[1]) || parts == 2)
            break;
    }
    LogNumber fraction = {0};
    if (parts > 0 && *at && strchr(".,:", *at) && is_digit(at[1]) &&
        (*at != ',' || strspn(at + 1, "0123456789.") == 3))
        at = read_digits(at + 1, &fraction, true);
    number->value += fraction.value / pow(10, fraction.decimals);
    number->decimals = fraction.decimals;
    number->is_clock = true;
    return parts == 2 || (parts == 1 && fraction.decimals > 0) ? at : NULL;
}

static bool is_date(const char *at) {
    return strspn(at, "0123456789") == 4 && at[4] == '-' && strspn(at + 5, "0123456789") == 2 &&
           at[7] == '-' && is_digit(at[8]) && is_digit(at[9]);
}

// Returns the end of the number, or NULL if none starts here. Accepts U+2212 as a minus, which word
// processors write.
static const char *read_number(const char *at, LogNumber *number, char point, bool may_group) {
    const size_t sign = *at == '-' || *at == '+'                               ? 1
                        : *at == '\xE2' && strncmp(at, "\xE2\x88\x92", 3) == 0 ? 3
                                                                               : 0;
    const char *digits = at + sign, *end;
    const size_t hex = *digits == '$'                                             ? 1
                       : *digits == '0' && (digits[1] == 'x' || digits[1] == 'X') ? 2
                                                                                  : 0;
    *number = (LogNumber){0};
    if (hex > 0 && isxdigit((unsigned char)digits[hex])) {
        char *hex_end;
        number->value = (double)strtoull(digits + hex, &hex_end, 16);
        number->digits = LOG_HEX_DIGITS;
        end = hex_end;
    } else if (!is_digit(*digits) && !(*digits == '.' && is_digit(digits[1]))) {
        return NULL;
    } else if (sign > 0 || !(end = read_clock(digits, number))) {
        *number = (LogNumber){0};
        end = read_decimal(digits, number, point, may_group);
    }
    number->value = sign > 0 && *at != '+' ? -number->value : number->value;
    return end;
}

bool log_name_is(const char *name, size_t length, const char *words) {
    // A unit in brackets is no part of the name.
    size_t end = 0;
    while (end < length && name[end] != '(' && name[end] != '[')
        end++;
    while (end > 0 && !isalpha((unsigned char)name[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && isalpha((unsigned char)name[start - 1]) &&
           !(start < end && isupper((unsigned char)name[start]) &&
             islower((unsigned char)name[start - 1])))
        start--;
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " "), same = 0;
        while (size == end - start && same < size &&
               tolower((unsigned char)name[start + same]) == word[same])
            same++;
        if (same == size)
            return true;
        word += size;
    }
    return false;
}

typedef struct {
    const char *text;
    LogLine *line;
    Span word;        // the last word, if only quotes, spaces, "=" or ":" have followed it
    bool is_assigned; // "=" or ":" has followed it
    uint32_t prefix_hash;
    int in_brackets; // how many numbers the open bracket holds so far; -1 outside one
    bool is_quoted;
} Scanner;

static void add_number(Scanner *scan, LogNumber number) {
    const Span word = scan->word;
    // A label is hashed into the line's shape. Other words, such as the name of a state, are not.
    if (scan->is_assigned ||
        log_name_is(scan->text + word.start, word.end - word.start, LOG_HEIGHT_NAMES))
        for (size_t at = word.start; at < word.end; at++)
            scan->prefix_hash = hash_add(scan->prefix_hash, scan->text[at]);
    number.label = word;
    number.prefix_hash = scan->prefix_hash;
    number.is_second_in_brackets = scan->in_brackets == 1 && word.start == word.end;
    scan->in_brackets += scan->in_brackets >= 0;
    scan->line->shape = hash_add(scan->line->shape ^ scan->prefix_hash, '0');
    scan->prefix_hash = 0;
    scan->word = (Span){0, 0};
    scan->is_assigned = false;
    LIST_ADD(scan->line->numbers, number);
}

static size_t add_word(Scanner *scan, size_t start) {
    size_t end = start;
    for (; is_letter(scan->text[end]) || is_digit(scan->text[end]) ||
           (scan->text[end] == '.' &&
            (is_letter(scan->text[end + 1]) || is_digit(scan->text[end - 1])));
         end++)
        scan->line->word_hash = hash_add(scan->line->word_hash, scan->text[end]);
    scan->prefix_hash = hash_add(scan->prefix_hash, 'a');
    scan->word = (Span){start, end};
    scan->is_assigned = false;
    return end;
}

static void add_punctuation(Scanner *scan, char c) {
    scan->is_quoted ^= c == '"';
    if (c == ' ' || c == '\t' || c == '"' || c == '\'' || (unsigned char)c >= 0x80)
        return;
    scan->prefix_hash = hash_add(scan->prefix_hash, c);
    scan->is_assigned = c == '=' || c == ':';
    scan->word = scan->is_assigned ? scan->word : (Span){0, 0};
    scan->in_brackets = strchr("([<{", c) ? 0 : strchr(")]>}", c) ? -1 : scan->in_brackets;
}

void log_line_read(LogLine *line, const char *text, Span span, bool has_decimal_commas) {
    Scanner scan = {.text = text, .line = line, .in_brackets = -1};
    const bool has_other_separator = memchr(text + span.start, ';', span.end - span.start) ||
                                     memchr(text + span.start, '\t', span.end - span.start);
    *line = (LogLine){.numbers = {line->numbers.items, 0, line->numbers.capacity}};
    for (size_t at = span.start; at < span.end;) {
        LogNumber number;
        const char *end;
        if (is_digit(text[at]) && is_date(text + at)) {
            at += strlen("2026-12-25") + (text[at + strlen("2026-12-25")] == 'T');
        } else if (text[at] == '\033' && text[at + 1] == '[') {
            at += 2 + strspn(text + at + 2, "0123456789;") + 1;
        } else if (is_letter(text[at])) {
            at = add_word(&scan, at);
        } else if ((end = read_number(text + at, &number, (char)(has_decimal_commas ? ',' : '.'),
                                      has_other_separator || scan.is_quoted))) {
            number.span = (Span){at, (size_t)(end - text)};
            add_number(&scan, number);
            at = number.span.end;
        } else {
            add_punctuation(&scan, text[at++]);
        }
    }
    line->shape = hash_add(line->shape, (char)(scan.word.end > scan.word.start ? 'a' : ' '));
}

void log_line_free(LogLine *line) {
    free(line->numbers.items);
    *line = (LogLine){0};
}
