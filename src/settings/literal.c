#include "settings/literal.h"

#include "base/common.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The longest run of digits that is read. It bounds the buffer in decimal_value.
enum { MAX_DIGITS = 300 };

// Above every radix.
enum { NOT_A_DIGIT = 99 };

static int digit_value(char c) {
    if (isdigit((unsigned char)c))
        return c - '0';
    return isxdigit((unsigned char)c) ? tolower((unsigned char)c) - 'a' + 10 : NOT_A_DIGIT;
}

// Digits, with "_" or C++'s "'" between them.
static size_t digits_span(const char *text, int radix) {
    size_t n = 0;
    while (n < MAX_DIGITS &&
           (digit_value(text[n]) < radix ||
            (n > 0 && (text[n] == '_' || text[n] == '\'') && digit_value(text[n + 1]) < radix)))
        n++;
    return n;
}

static bool ends_word(const char *at) {
    return !isalnum((unsigned char)*at) && *at != '_';
}

static void read_whole(const char *text, size_t prefix_length, int radix, Literal *literal) {
    const char *digits = text + prefix_length;
    *literal = (Literal){.radix = radix,
                         .prefix_length = prefix_length,
                         .digits_length = digits_span(digits, radix),
                         .in_subpixels = radix == 16};
    for (size_t i = 0; i < literal->digits_length; i++) {
        if (digit_value(digits[i]) < radix) {
            literal->value = literal->value * radix + digit_value(digits[i]);
            literal->digit_count++;
        }
    }
}

static void read_hex_fraction(const char *text, Literal *literal) {
    const char *point = text + literal_length(literal);
    size_t digits = *point == '.' ? digits_span(point + 1, 16) : 0;
    if (digits == 0)
        return;
    double place = 1;
    for (size_t i = 1; i <= digits; i++)
        if (digit_value(point[i]) < 16)
            literal->value += digit_value(point[i]) * (place /= 16);
    literal->digits_length += 1 + digits;
    literal->digit_count = 0;
    literal->has_point = literal->is_float = true;
    literal->in_subpixels = false;
}

static bool read_prefixed(const char *text, Dialect dialect, Literal *literal) {
    static const struct {
        const char *prefix;
        int radix;
    } PREFIXES[] = {{"#$", 16}, {"$", 16}, {"0x", 16}, {"0b", 2}, {"0o", 8}, {"%", 2}};
    for (int i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (*text != *PREFIXES[i].prefix)
            continue;
        size_t length = strlen(PREFIXES[i].prefix);
        if ((PREFIXES[i].radix == 16 || !dialect.typed) &&
            strncasecmp(text, PREFIXES[i].prefix, length) == 0 &&
            digit_value(text[length]) < PREFIXES[i].radix) {
            read_whole(text, length, PREFIXES[i].radix, literal);
            if (dialect.hex_fractions && literal->radix == 16)
                read_hex_fraction(text, literal);
            return true;
        }
    }
    return false;
}

static bool read_hex_with_h(const char *text, Literal *literal) {
    size_t length = digits_span(text, 16);
    if (!isdigit((unsigned char)text[0]) || tolower((unsigned char)text[length]) != 'h' ||
        !ends_word(text + length + 1))
        return false;
    read_whole(text, 0, 16, literal);
    literal->suffix_length = 1;
    if (text[0] == '0' && isalpha((unsigned char)text[1]))
        literal->digit_count--;
    return true;
}

static size_t exponent_span(const char *text) {
    if (tolower((unsigned char)text[0]) != 'e')
        return 0;
    size_t sign = text[1] == '+' || text[1] == '-';
    size_t digits = digits_span(text + 1 + sign, 10);
    return digits > 0 ? 1 + sign + digits : 0;
}

static double decimal_value(const char *text, size_t length) {
    char plain[3 * MAX_DIGITS + 8];
    size_t n = 0;
    for (size_t i = 0; i < length; i++)
        if (text[i] != '_' && text[i] != '\'')
            plain[n++] = (char)(text[i] == ',' ? '.' : text[i]);
    plain[n] = '\0';
    return strtod(plain, NULL);
}

static bool read_decimal(const char *text, Dialect dialect, Literal *literal) {
    size_t whole = digits_span(text, 10);
    bool comma = dialect.typed && !dialect.in_arguments && whole > 0 && text[whole] == ',' &&
                 isdigit((unsigned char)text[whole + 1]);
    bool point = comma || text[whole] == '.';
    size_t decimals = point ? digits_span(text + whole + 1, 10) : 0;
    if (whole + decimals == 0)
        return false;
    size_t exponent = exponent_span(text + whole + point + decimals);
    if (dialect.octal && text[0] == '0' && whole > 1 && !point && exponent == 0) {
        read_whole(text, 1, 8, literal);
        return true;
    }
    size_t length = whole + point + decimals + exponent;
    *literal =
        (Literal){.value = decimal_value(text, length),
                  .radix = 10,
                  .digits_length = length,
                  .has_point = point,
                  .is_float = point || exponent > 0,
                  .ambiguous_comma = comma && decimals == 3 && decimal_value(text, whole) > 0};
    return true;
}

static void read_suffix(const char *text, Dialect dialect, Literal *literal) {
    // The first two are the only ones a person would type; floats come before integers.
    static const char *const SUFFIXES[] = {"f",     "d",  "m",   "f32", "f64", "u",    "l",
                                           "ul",    "ll", "ull", "i8",  "i16", "i32",  "i64",
                                           "isize", "u8", "u16", "u32", "u64", "usize"};
    enum { TYPED_COUNT = 2, FLOAT_COUNT = 5 };
    if (dialect.typed && strncasecmp(text, "sp", 2) == 0 && ends_word(text + 2)) {
        literal->suffix_length = 2;
        literal->in_subpixels = true;
        return;
    }
    size_t gap = !dialect.typed && text[0] == '_';
    // Only a decimal can be a float.
    for (int i = literal->radix == 10 ? 0 : FLOAT_COUNT;
         i < (dialect.typed ? TYPED_COUNT : COUNT_OF(SUFFIXES)); i++) {
        size_t length = strlen(SUFFIXES[i]);
        if (strncasecmp(text + gap, SUFFIXES[i], length) == 0 && ends_word(text + gap + length)) {
            literal->suffix_length = gap + length;
            literal->is_float = literal->is_float || i < FLOAT_COUNT;
            return;
        }
    }
}

bool literal_read(const char *text, Dialect dialect, Literal *literal) {
    if (read_hex_with_h(text, literal))
        return true;
    if (!read_prefixed(text, dialect, literal) && !read_decimal(text, dialect, literal))
        return false;
    if (!ends_word(text + literal_length(literal)))
        read_suffix(text + literal_length(literal), dialect, literal);
    return true;
}

size_t literal_length(const Literal *literal) {
    return literal->prefix_length + literal->digits_length + literal->suffix_length;
}

double literal_wrap(const Literal *literal, double subpixels) {
    int digits = literal->digit_count;
    bool has_sign = (digits == 2 && subpixels <= 1) || (digits == 4 && subpixels <= 4096) ||
                    (digits == 6 && subpixels <= 65536) || digits == 8;
    double wrap = has_sign ? (double)(1ULL << (4 * digits)) : 0;
    return literal->radix == 16 && literal->value >= wrap / 2 ? wrap : 0;
}
