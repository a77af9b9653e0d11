#include "settings/expression.h"

#include "physics/exact.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *text;
    const char *at;
    Reader reader;
    int depth;
    Expression *result;
    Error *error;
} Parser;

typedef struct {
    double value;
    bool is_float;
    bool is_sum, is_product; // at the top level, outside any brackets
} Operand;

static bool read_shift(Parser *parser, Operand *shifted);

// Consumes `symbol` if it comes next. Word processors write U+2212 for a minus.
static bool consume(Parser *parser, char symbol) {
    const char *at = parser->at + strspn(parser->at, " \t");
    if (symbol == '-' && strncmp(at, "\xE2\x88\x92", 3) == 0)
        parser->at = at + 3;
    else if (*at == symbol)
        parser->at = at + 1;
    else
        return false;
    return true;
}

static void record_literal(Parser *parser, const Literal *literal) {
    Expression *result = parser->result;
    bool is_more_specific =
        (literal->is_float && !result->model.is_float) ||
        (literal->is_float && literal->suffix_length > result->model.suffix_length) ||
        (literal->radix == 16 && !result->model.is_float && result->model.radix != 16);
    if (result->literal_count++ == 0 || is_more_specific) {
        result->model = *literal;
        result->model_start = (size_t)(parser->at - parser->text);
    }
    result->used_subpixels |= literal->in_subpixels;
    result->used_c_hex |= literal->radix == 16 && literal->prefix_length == 2 && *parser->at == '0';
}

static bool read_number(Parser *parser, bool has_minus, Operand *number) {
    Literal literal;
    parser->at += strspn(parser->at, " \t");
    if (!literal_read(parser->at, parser->reader.dialect, &literal))
        return FAIL_AS(ERROR_NOT_A_NUMBER, parser->error, STATUS_BAD_INPUT, "is not a number");
    if (literal.ambiguous_comma)
        return FAIL(parser->error, STATUS_BAD_INPUT, "is ambiguous: write %s or %s",
                    format_data(literal.value * 1000).text, phrase("%.3f", literal.value).text);
    // Detect underflow: strtod gives 0 for it, which would pass as a valid value.
    if (literal.value == 0 && literal.radix == 10 &&
        strspn(parser->at, "0.,_'") < strcspn(parser->at, "eE") &&
        strspn(parser->at, "0.,_'") < literal.digits_length)
        return FAIL(parser->error, STATUS_NO_ANSWER, "is past the limit: use 0, or 1e-9 to 1e9");
    if (parser->reader.dialect.ambiguous_octal && literal.radix == 10 && !literal.is_float &&
        *parser->at == '0' && literal.value >= 8)
        return FAIL(parser->error, STATUS_BAD_INPUT,
                    "is octal to some assemblers and decimal to others; drop its leading 0");
    record_literal(parser, &literal);
    parser->at += literal_length(&literal);

    double wrap = parser->reader.subpixels > 0 && !has_minus
                      ? literal_wrap(&literal, parser->reader.subpixels)
                      : 0;
    parser->result->wrapped |= wrap > 0;
    number->value = (literal.value - wrap) / (literal.in_subpixels ? parser->reader.hex_unit : 1);
    number->is_float = literal.is_float;
    return true;
}

static bool read_brackets(Parser *parser, Operand *inside) {
    if (++parser->depth > BRACKET_LIMIT)
        return FAIL(parser->error, STATUS_NO_ANSWER, "is past the limit of %d brackets deep",
                    BRACKET_LIMIT);
    if (!read_shift(parser, inside))
        return false;
    parser->depth--;
    return consume(parser, ')') || FAIL(parser->error, STATUS_BAD_INPUT, "lacks a closing bracket");
}

static bool consume_typed(Parser *parser, const char *text) {
    const char *at = parser->at + strspn(parser->at, " \t");
    if (!parser->reader.dialect.typed || strncasecmp(at, text, strlen(text)) != 0)
        return false;
    parser->at = at + strlen(text);
    return true;
}

static bool raise_to(Parser *parser, Operand *base, double exponent) {
    if (base->value == 0 && exponent < 0)
        return FAIL(parser->error, STATUS_BAD_INPUT, "divides by zero");
    base->value = exponent == 0.5 ? sqrt(base->value) : pow(base->value, exponent);
    base->is_float = true;
    return !isnan(base->value) ||
           FAIL(parser->error, STATUS_BAD_INPUT, "takes the root of a negative number");
}

// After "pow(".
static bool read_pow(Parser *parser, Operand *power) {
    const bool was_in_arguments = parser->reader.dialect.in_arguments;
    Operand exponent;
    parser->reader.dialect.in_arguments = true;
    if (!read_shift(parser, power))
        return false;
    if (!consume(parser, ','))
        return FAIL(parser->error, STATUS_BAD_INPUT, "lacks the second number of pow");
    if (!read_brackets(parser, &exponent))
        return false;
    parser->reader.dialect.in_arguments = was_in_arguments;
    return raise_to(parser, power, exponent.value);
}

static bool read_primary(Parser *parser, bool has_minus, Operand *primary) {
    if (consume_typed(parser, "sqrt("))
        return read_brackets(parser, primary) && raise_to(parser, primary, 0.5);
    if (consume_typed(parser, "pow("))
        return read_pow(parser, primary);
    return consume(parser, '(') ? read_brackets(parser, primary)
                                : read_number(parser, has_minus, primary);
}

// As in Python, -2**2 is -4 and 2**3**2 is 2**9.
static bool read_factor(Parser *parser, Operand *factor) {
    // An assembler's "#" may stand before the sign: #-$680.
    if (strncmp(parser->at, "#-", 2) == 0)
        parser->at++;
    bool negative = consume(parser, '-');
    Operand exponent;
    if (!negative)
        consume(parser, '+');
    if (!read_primary(parser, negative, factor) ||
        (consume_typed(parser, "**") &&
         !(read_factor(parser, &exponent) && raise_to(parser, factor, exponent.value))))
        return false;
    factor->is_sum = factor->is_product = false;
    if (negative)
        factor->value = -factor->value;
    return true;
}

static bool read_product(Parser *parser, Operand *product) {
    if (!read_factor(parser, product))
        return false;
    for (bool divide; (divide = consume(parser, '/')) || consume(parser, '*');) {
        Operand factor;
        if (!read_factor(parser, &factor))
            return false;
        product->is_float |= factor.is_float;
        if (divide && factor.value == 0)
            return FAIL(parser->error, STATUS_BAD_INPUT, "divides by zero");
        if (divide && !product->is_float && parser->reader.dialect.integer_division)
            return FAIL(parser->error, STATUS_BAD_INPUT,
                        "is integer division, which drops the fraction; give a number a point");
        product->is_float |= divide;
        product->is_product = true;
        product->value = divide ? product->value / factor.value : product->value * factor.value;
    }
    return true;
}

static bool read_sum(Parser *parser, Operand *sum) {
    if (!read_product(parser, sum))
        return false;
    for (bool subtract; (subtract = consume(parser, '-')) || consume(parser, '+');) {
        Operand term;
        if (!read_product(parser, &term))
            return false;
        double size = fabs(sum->value) + fabs(term.value);
        sum->is_float |= term.is_float;
        sum->is_sum = true;
        sum->value += subtract ? -term.value : term.value;
        sum->value = exact_denoise(sum->value, size);
    }
    return true;
}

// Fixed point is often written 6 << 8.
static bool read_shift(Parser *parser, Operand *shifted) {
    if (!read_sum(parser, shifted))
        return false;
    const char *at = parser->at + strspn(parser->at, " \t");
    if (parser->reader.dialect.typed || strncmp(at, "<<", 2) != 0)
        return true;
    Operand bits;
    parser->at = at + 2;
    if (!read_sum(parser, &bits))
        return false;
    if (parser->reader.dialect.ambiguous_shift &&
        (shifted->is_sum || bits.is_sum || bits.is_product))
        return FAIL(
            parser->error, STATUS_BAD_INPUT,
            "depends on how tightly << binds, which differs between assemblers; add brackets");
    shifted->value *= exp2(bits.value);
    return true;
}

bool expression_read(const char *text, Reader reader, Expression *expression, Error *error) {
    if (strnlen(text, VALUE_LENGTH_LIMIT + 1) > VALUE_LENGTH_LIMIT)
        return FAIL(error, STATUS_NO_ANSWER, "is past the limit of %d characters",
                    VALUE_LENGTH_LIMIT);
    *expression = (Expression){0};
    Parser parser = {
        .text = text, .at = text, .reader = reader, .result = expression, .error = error};
    Operand whole;
    if (!read_shift(&parser, &whole))
        return false;
    expression->value = whole.value;
    expression->is_float = whole.is_float;
    expression->length = (size_t)(parser.at - text);
    return true;
}
