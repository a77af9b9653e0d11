#include "source/constant.h"

#include "physics/exact.h"
#include "settings/format.h"
#include "source/operand_type.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

// The upper bound of a constant whose type sets none. It fits in a 64-bit integer.
static const double UNBOUNDED = 1e18;

// Drops brackets around the whole span, as in #define JUMP (-6.5f), so that a write keeps them.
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
    bool has_foreign_sigil =
        !language_has(source->language, SYNTAX_SIGIL_NUMBERS) && strpbrk(text, "$%#");
    bool read = !has_foreign_sigil && expression_read(text, reader, expression, error);
    if (read && text[expression->length] == '\0')
        return isfinite(expression->value) ||
               FAIL(error, STATUS_NO_ANSWER, "is past the limit of 1e9");
    if (read && text[expression->length] == ',')
        return FAIL(error, STATUS_BAD_INPUT, "has a comma, and source has no decimal comma");
    if (!read && !has_foreign_sigil && error->code != ERROR_NOT_A_NUMBER)
        return false;
    bool has_names = false;
    for (const char *at = text + (read ? expression->length : 0); *at; at++)
        has_names |= isalpha((unsigned char)*at) != 0;
    return FAIL_AS(ERROR_NOT_A_NUMBER, error, STATUS_BAD_INPUT,
                   "%s; link a constant that is a number",
                   has_names ? "refers to other variables or constants"
                             : "is not a number, or + - * / on numbers");
}

// Copies the value's text, with spaces for its comments and line ends. A value that is too long is
// cut to one character over the limit, so that it is still rejected.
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

// Combines the type of the literal's suffix, as in 7u8 and 7f, with the type of the definition.
static NumberType type_of(const Source *source, const Definition *definition,
                          const Expression *expression, const char *text) {
    const Literal *style = &expression->model;
    const char *suffix =
        text + expression->model_start + style->prefix_length + style->digits_length;
    Symbol name = symbol_folded(symbol_from_span(suffix, style->suffix_length));
    NumberType own = number_type_named(symbol_is(name, "f") ? symbol_from("float") : name);
    NumberType type = definition->type;
    if (language_has(source->language, SYNTAX_ASSEMBLY))
        type = operand_type(source, definition, fabs(expression->value));
    // rgbasm's 2.5 and all of PICO-8's numbers are fixed point.
    if (language_has(source->language, SYNTAX_CARTRIDGE) ||
        (language_has(source->language, SYNTAX_ASSEMBLY) && expression->is_float && type.high == 0))
        return (NumberType){.kind = TYPE_FLOAT, .storage = STORED_FIXED_16_16};
    return type.kind == TYPE_INFERRED && own.kind == TYPE_FLOAT ? own
                                                                : number_types_intersect(type, own);
}

// Sets `low` and `high`. If the current value does not fit, the type must have been misread, so the
// range is doubled until it fits.
static void set_range(Constant *constant, NumberType type) {
    bool is_integer = constant->is_whole && !(type.kind == TYPE_FLOAT);
    constant->high = type.storage == STORED_FIXED_16_16 ? INT16_MAX
                     : type.high > 0                    ? type.high
                     : !is_integer                      ? UNBOUNDED
                     : type.is_unsigned                 ? UINT32_MAX
                                                        : INT32_MAX;
    constant->low = type.high > 0 ? type.low : type.is_unsigned ? 0 : -constant->high - 1;
    if (constant->raw < constant->low)
        constant->low = -constant->high - 1;
    while (fabs(constant->raw) > constant->high + (constant->raw < 0) &&
           constant->high < UNBOUNDED) {
        constant->high = 2 * constant->high + 1;
        constant->low *= 2;
    }
}

static const char *fraction_suffix(const Source *source, const Constant *constant,
                                   NumberType type) {
    if (!language_has(source->language, SYNTAX_CSHARP_OR_JAVA) || !constant->is_integer ||
        constant->is_whole)
        return "";
    return type.storage == STORED_DECIMAL                                ? "m"
           : type.storage == STORED_SINGLE || type.kind == TYPE_UNSTATED ? "f"
                                                                         : "";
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
    // In a signed byte, hex with the top bit set is negative whatever the number of subpixels.
    if (definition->type.high == INT8_MAX && subpixels > 0)
        subpixels = 1;
    if (!evaluate(source, text, subpixels, &expression, error))
        return false;
    Literal style = expression.model;
    NumberType type = type_of(source, definition, &expression, text);
    if (language_has(source->language, SYNTAX_ASSEMBLY) && expression.is_float &&
        (type.kind == TYPE_INTEGER || expression.literal_count > 1))
        return FAIL(
            error, STATUS_BAD_INPUT,
            "has a point, which to an assembler is fixed point; that can be linked only by itself");
    bool integer = !expression.is_float || type.kind == TYPE_INTEGER;
    *constant = (Constant){.raw = integer ? trunc(expression.value) : expression.value,
                           .subpixels = subpixels,
                           .storage = type.storage,
                           .span = value,
                           .span_includes_sign = true,
                           .style = style,
                           .style_start = value.start + expression.model_start,
                           .is_integer = integer,
                           .top_bit_set = literal_wrap(&style, 2) > 0,
                           .line = definition->line};
    constant->is_whole =
        type.kind == TYPE_INTEGER ||
        (integer && (type.kind == TYPE_INFERRED || style.radix != 10 || style.suffix_length > 0));
    constant->fraction_suffix = fraction_suffix(source, constant, type);
    constant->storage = *constant->fraction_suffix == 'f' ? STORED_SINGLE : constant->storage;
    set_range(constant, type);
    if (expression.literal_count == 1 && expression.wrapped && expression.value < 0)
        constant->wrap = literal_wrap(&style, subpixels);
    if (expression.literal_count == 1 && expression.wrapped == (constant->wrap > 0)) {
        constant->span =
            (Span){constant->style_start, constant->style_start + literal_length(&style)};
        constant->span_includes_sign = false;
    }
    return true;
}

// Judged by the constant's own hex letters, or else by the first hex number in the file with any.
static bool writes_hex_in_lower_case(const Source *source, const Constant *constant) {
    const char *digits =
        source->file.text.bytes + constant->style_start + constant->style.prefix_length;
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

static void add_non_decimal(Text *out, const Source *source, const Constant *constant,
                            double magnitude) {
    const Literal *style = &constant->style;
    const char *digit_chars =
        writes_hex_in_lower_case(source, constant) ? "0123456789abcdef" : "0123456789ABCDEF";
    // If the old number had leading zeros, keep its width.
    bool padded = source->file.text.bytes[constant->style_start + style->prefix_length] == '0' ||
                  constant->wrap > 0;
    char digits[80];
    int count = 0;
    for (unsigned long long rest = (unsigned long long)magnitude;
         rest > 0 || count == 0 || (padded && count < min_int(64, style->digit_count));
         rest /= (unsigned)style->radix)
        digits[count++] = digit_chars[rest % (unsigned)style->radix];
    Literal written = {.value = magnitude, .radix = style->radix, .digit_count = count};
    bool looks_negative = constant->wrap == 0 && !constant->top_bit_set &&
                          literal_wrap(&written, constant->subpixels == 1 ? 1 : 2) > 0;
    bool looks_like_name = style->prefix_length == 0 && isalpha((unsigned char)digits[count - 1]);
    text_add(out, looks_negative && looks_like_name   ? "00"
                  : looks_negative || looks_like_name ? "0"
                                                      : "");
    while (count > 0)
        text_add_char(out, digits[--count]);
}

static void add_decimal(Text *out, const Source *source, const Constant *constant,
                        double magnitude) {
    size_t suffix_length = constant->style.suffix_length;
    // Nine significant digits identify any float, so more add nothing.
    enum { FLOAT_DIGITS = 9 };
    int digits =
        constant->storage == STORED_SINGLE && !constant->is_whole ? FLOAT_DIGITS : DIGITS_DATA;
    Phrase number = format_without_exponent(magnitude, digits);
    // In C the suffix "f" needs a point or an exponent, so 1e3f becomes 1000.0f.
    const char *written = source->file.text.bytes + constant->style_start;
    bool had_exponent = strcspn(written, "eE") < constant->style.digits_length;
    bool needs_point =
        constant->style.has_point || had_exponent || (!constant->is_integer && suffix_length == 0);
    text_printf(out, "%s%s", number.text,
                needs_point && !constant->is_whole && !strchr(number.text, '.') ? ".0" : "");
}

// A new number must not join its neighbours, as it would in "#macro A.3" and "a = (1)2".
static bool is_separate_token(const Source *source, const Constant *constant, const char *written) {
    const char *text = source->file.text.bytes, *digits = written + (*written == '-');
    unsigned char before =
        constant->span.start > 0 ? (unsigned char)text[constant->span.start - 1] : ' ';
    unsigned char after = (unsigned char)text[constant->span.end];
    bool joins_before = isalnum(before) || before == '_' || before == '.' || before >= 0x80;
    Literal literal;
    if (!language_has(source->language, SYNTAX_LUA) &&
        (isalnum(after) || after == '_' || after >= 0x80))
        return false;
    return !joins_before &&
           literal_read(phrase("%s%.8s", digits, text + constant->span.end).text,
                        language_dialect(source->language), &literal) &&
           literal_length(&literal) == strlen(digits);
}

bool constant_format(const Source *source, const Constant *constant, double raw, Phrase *text,
                     Error *error) {
    const Literal *style = &constant->style;
    const char *written = source->file.text.bytes + constant->style_start;
    // Relative; allows for rounding error in the arithmetic that gave `raw`.
    static const double INTEGER_TOLERANCE = 1e-9;
    double magnitude = fabs(raw);
    if (constant->is_whole && fabs(magnitude - round(magnitude)) > INTEGER_TOLERANCE * magnitude)
        return FAIL(error, STATUS_NO_ANSWER, "must stay a whole number, and cannot be %s",
                    format_number(raw).text);
    if (round(raw) < constant->low || round(raw) > constant->high ||
        (constant->wrap > 0 && (raw > 0 || magnitude > constant->wrap / 2)))
        return FAIL(error, STATUS_NO_ANSWER, "cannot hold %s%s", format_number(raw).text,
                    constant->high < UNBOUNDED && constant->wrap == 0
                        ? phrase(", only %s to %s", format_number(constant->low).text,
                                 format_number(constant->high).text)
                              .text
                        : "");
    if (constant->is_whole)
        magnitude = round(magnitude);
    if (constant->wrap > 0 && magnitude > 0)
        magnitude = constant->wrap - magnitude;

    Text out = {0};
    text_add(&out, constant->span_includes_sign && raw < 0 ? "-" : "");
    if (style->radix != 10 && constant->is_integer) {
        text_add_span(&out, written, style->prefix_length);
        add_non_decimal(&out, source, constant, magnitude);
    } else {
        add_decimal(&out, source, constant, magnitude);
    }
    if (style->is_float ? !constant->is_whole : style->radix == 10 || constant->is_integer)
        text_add_span(&out, written + style->prefix_length + style->digits_length,
                      style->suffix_length);
    text_add(&out, strchr(out.bytes, '.') ? constant->fraction_suffix : "");
    *text = phrase("%s", out.bytes);
    text_free(&out);
    return is_separate_token(source, constant, text->text) ||
           FAIL(error, STATUS_NO_ANSWER, "would run into the text beside it; put a space there");
}
