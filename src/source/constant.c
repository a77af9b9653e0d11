#include "source/constant.h"

#include "physics/exact.h"
#include "settings/format.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

// Drops brackets that enclose all of it, as in #define JUMP (-6.5f), so that they stay as they are.
static Span without_brackets(const char *code, Span span) {
    while (span.end - span.start >= 2 && code[span.start] == '(') {
        size_t close = span.start + 1;
        for (int depth = 1; close < span.end; close++)
            if ((depth += (code[close] == '(') - (code[close] == ')')) == 0)
                break;
        if (close != span.end - 1)
            break;
        span = span_trim(code, (Span){span.start + 1, span.end - 1});
    }
    return span;
}

static bool evaluate(const Source *source, const char *text, double subpixels,
                     Expression *expression, Error *error) {
    Reader reader = {language_dialect(source->language), 1, subpixels};
    bool foreign = !language_has(source->language, SYNTAX_SIGIL_NUMBERS) && strpbrk(text, "$%#");
    bool read = !foreign && expression_read(text, reader, expression, error);
    if (read && text[expression->length] == '\0')
        return isfinite(expression->value) ||
               FAIL(error, STATUS_NO_ANSWER, "is past the limit of 1e9");
    if (read && text[expression->length] == ',')
        return FAIL(error, STATUS_BAD_INPUT, "has a comma, and source has no decimal comma");
    if (!read && !foreign && error->code != ERROR_NOT_A_NUMBER)
        return false;
    bool names = false;
    for (const char *at = text + (read ? expression->length : 0); *at; at++)
        names |= isalpha((unsigned char)*at) != 0;
    return FAIL_AS(ERROR_NOT_A_NUMBER, error, STATUS_BAD_INPUT,
                   "%s; link a constant that is a number",
                   names ? "names other identifiers" : "is not a number, or + - * / on numbers");
}

// The value's text, with spaces for its comments and line ends. One that is too long stays so.
static void copy_code(const Source *source, Span value, char code[VALUE_LENGTH_LIMIT + 2]) {
    const char *text = source->file.text.bytes;
    if (value.end - value.start > VALUE_LENGTH_LIMIT)
        value.end = value.start + VALUE_LENGTH_LIMIT + 1;
    Lexer lexer = lexer_start_within(text, value, 1, source->language);
    lexer.previous = '=';
    memset(code, ' ', value.end - value.start);
    code[value.end - value.start] = '\0';
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        for (size_t at = token.start; at < token.end && at < value.end; at++)
            code[at - value.start] = (char)(token.kind == TOKEN_STRING ? '"' : text[at]);
}

bool constant_read(const Source *source, const Definition *definition, double subpixels,
                   Constant *constant, Error *error) {
    char code[VALUE_LENGTH_LIMIT + 2];
    copy_code(source, definition->value, code);
    Span inside = without_brackets(code, (Span){0, strlen(code)});
    Span value = {definition->value.start + inside.start, definition->value.start + inside.end};
    const char *text = code + inside.start;
    code[inside.end] = '\0';

    Expression expression;
    // A signed byte has a sign on any grid.
    if (definition->type.most == INT8_MAX && subpixels > 0)
        subpixels = 1;
    if (!evaluate(source, text, subpixels, &expression, error))
        return false;
    // A new number in place of the "(1)" of "(1)2" would join what follows it.
    char next = source->file.text.bytes[value.end];
    if (inside.end > 0 && code[inside.end - 1] == ')' && next &&
        (isalnum((unsigned char)next) || strchr("_.'", next) || (unsigned char)next >= 0x80))
        return FAIL_AS(ERROR_NOT_A_NUMBER, error, STATUS_BAD_INPUT, "is not a number");
    Literal style = expression.model;
    bool integer = !expression.is_float || definition->type.kind == TYPE_INTEGER;
    *constant = (Constant){.raw = integer ? trunc(expression.value) : expression.value,
                           .subpixels = subpixels,
                           .most = definition->type.most,
                           .span = value,
                           .owns_sign = true,
                           .style = style,
                           .style_at = value.start + expression.model_start,
                           .is_integer = integer,
                           .top_bit_set = literal_wrap(&style, 2) > 0,
                           .line = definition->line};
    constant->is_whole = definition->type.kind == TYPE_INTEGER ||
                         (integer && (definition->type.kind == TYPE_INFERRED || style.radix != 10 ||
                                      style.suffix_length > 0));
    constant->needs_f = language_has(source->language, SYNTAX_FLOAT_SUFFIX) && integer &&
                        !constant->is_whole && style.suffix_length == 0 &&
                        (definition->type.is_single || definition->type.kind == TYPE_UNSTATED);
    if (expression.literal_count == 1 && expression.wrapped && expression.value < 0)
        constant->wrap = literal_wrap(&style, subpixels);
    if (expression.literal_count == 1 && expression.wrapped == (constant->wrap > 0)) {
        constant->span = (Span){constant->style_at, constant->style_at + literal_length(&style)};
        constant->owns_sign = false;
    }
    return true;
}

// By the constant's own letters, or failing that by the first hex in the file that has any.
static bool writes_hex_in_lower_case(const Source *source, const Constant *constant) {
    const char *digits =
        source->file.text.bytes + constant->style_at + constant->style.prefix_length;
    for (size_t i = 0; i < constant->style.digits_length; i++)
        if (isalpha((unsigned char)digits[i]))
            return islower((unsigned char)digits[i]);
    for (const char *at = source->file.text.bytes; *at; at++) {
        if (*at != '$' && !(*at == 'x' && at > source->file.text.bytes && at[-1] == '0'))
            continue;
        const char *letter = at + 1 + strspn(at + 1, "0123456789");
        if (isxdigit((unsigned char)*letter))
            return islower((unsigned char)*letter);
    }
    return false;
}

static void add_whole(Text *out, const Source *source, const Constant *constant, double size) {
    const Literal *style = &constant->style;
    const char *symbols =
        writes_hex_in_lower_case(source, constant) ? "0123456789abcdef" : "0123456789ABCDEF";
    // Leading zeros that were there are a width to keep.
    bool padded = source->file.text.bytes[constant->style_at + style->prefix_length] == '0' ||
                  constant->wrap > 0;
    char digits[80];
    int count = 0;
    for (unsigned long long rest = (unsigned long long)size;
         rest > 0 || count == 0 || (padded && count < min_int(64, style->digit_count));
         rest /= (unsigned)style->radix)
        digits[count++] = symbols[rest % (unsigned)style->radix];
    Literal written = {.value = size, .radix = style->radix, .digit_count = count};
    bool looks_negative = constant->wrap == 0 && !constant->top_bit_set &&
                          literal_wrap(&written, constant->subpixels == 1 ? 1 : 2) > 0;
    bool looks_like_name = style->prefix_length == 0 && isalpha((unsigned char)digits[count - 1]);
    text_add(out, looks_negative && looks_like_name   ? "00"
                  : looks_negative || looks_like_name ? "0"
                                                      : "");
    while (count > 0)
        text_add_char(out, digits[--count]);
}

static void add_decimal(Text *out, const Source *source, const Constant *constant, double size) {
    const char *suffix =
        source->file.text.bytes + constant->style_at + constant->style.digits_length;
    size_t suffix_length = constant->style.suffix_length;
    bool single = constant->needs_f ||
                  (suffix_length == 1 && tolower((unsigned char)*suffix) == 'f') ||
                  (suffix_length >= 3 && strncmp(suffix + suffix_length - 3, "f32", 3) == 0);
    // A float32 holds nine digits at most, and more would only be clutter.
    int digits = single ? 6 : DIGITS_DATA;
    while (single && digits < 9 && (float)round_to_digits(size, digits) != (float)size)
        digits++;
    Phrase number = format_without_exponent(size, digits);
    // C needs a point before "f" where an exponent did the job: 1e3f.
    const char *written = source->file.text.bytes + constant->style_at;
    bool had_exponent = strcspn(written, "eE") < constant->style.digits_length;
    bool needs_point =
        constant->style.has_point || had_exponent || (!constant->is_integer && suffix_length == 0);
    text_printf(out, "%s%s", number.text,
                needs_point && !constant->is_whole && !strchr(number.text, '.') ? ".0" : "");
}

bool constant_spell(const Source *source, const Constant *constant, double raw, Phrase *text,
                    Error *error) {
    const Literal *style = &constant->style;
    const char *written = source->file.text.bytes + constant->style_at;
    double size = fabs(raw);
    if (constant->is_whole && fabs(size - round(size)) > 1e-9 * size)
        return FAIL(error, STATUS_NO_ANSWER, "must stay a whole number, and cannot be %s",
                    show(raw).text);
    if (size > (constant->most > 0 ? constant->most + (raw < 0) : 1e18) ||
        (constant->wrap > 0 && (raw > 0 || size > constant->wrap / 2)))
        return FAIL(error, STATUS_NO_ANSWER, "cannot hold %s", show(raw).text);
    if (constant->is_whole)
        size = round(size);
    if (constant->wrap > 0 && size > 0)
        size = constant->wrap - size;

    Text out = {0};
    text_add(&out, constant->owns_sign && raw < 0 ? "-" : "");
    if (style->radix != 10 && constant->is_integer) {
        text_add_span(&out, written, style->prefix_length);
        add_whole(&out, source, constant, size);
    } else {
        add_decimal(&out, source, constant, size);
    }
    if (style->is_float ? !constant->is_whole : style->radix == 10 || constant->is_integer)
        text_add_span(&out, written + style->prefix_length + style->digits_length,
                      style->suffix_length);
    text_add(&out, constant->needs_f && strchr(out.bytes, '.') ? "f" : "");
    *text = phrase("%s", out.bytes);
    text_free(&out);
    return true;
}
