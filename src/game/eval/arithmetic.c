// Arithmetic on what may be numbers, vectors or unknowns.
#include "game/eval/walker.h"

#include <math.h>

// floor(x + this) rounds up. It is just under 1 so that a whole number stays as it is.
#define CEILING_SHIFT (1 - 1e-9)

// Below this, a double holds every whole number exactly and fits a long long.
#define MAX_BITWISE_OPERAND 1e15

Datum number_of_term(const Walker *walker, int term) {
    return (Datum){
        .kind = DATUM_NUMBER, .id = term, .number = term_at(&walker->terms, term)->value};
}

Datum number_constant(Walker *walker, double value) {
    return number_of_term(walker, term_constant(&walker->terms, value));
}

Datum number_default(Walker *walker, const char *name, double value) {
    Site site = {.kind = SITE_DEFAULT, .file = NO_FILE, .value = value, .name = symbol_from(name)};
    return number_of_term(walker, term_site(&walker->terms, site));
}

// The same number, tagged with a guess that every term computed from it inherits.
Datum number_guessed(Walker *walker, Datum number, const Node *node, const char *reason,
                     Symbol name) {
    if (number.kind != DATUM_NUMBER)
        return number;
    number.id = term_make(&walker->terms, TERM_COPY, number.id, 0);
    term_at(&walker->terms, number.id)->guess = walker_guess(walker, node, reason, name);
    return number;
}

static int term_of(Walker *walker, Datum number) {
    return number.kind == DATUM_NUMBER ? number.id : term_constant(&walker->terms, number.number);
}

// Whether it was computed from the launch speed.
bool number_is_from_launch(const Walker *walker, Datum number) {
    return number.kind == DATUM_NUMBER &&
           (term_at(&walker->terms, number.id)->flags & TERM_FROM_LAUNCH);
}

// Any rounding is floor(x + shift), where the shift depends only on its kind and its direction.
static double shift_of(double (*round_with)(double), bool is_upward) {
    if (round_with != floor && round_with != ceil && round_with != trunc)
        return 0.5;
    return is_upward ? CEILING_SHIFT : 0;
}

Datum number_rounded(Walker *walker, Datum number, double (*round_with)(double)) {
    Terms *terms = &walker->terms;
    if (number.kind != DATUM_NUMBER)
        return number;
    // Real heights are taken to be positive (on the screen), so truncating one is a floor, even if
    // the made-up height is negative.
    const bool is_height = number.height_kind != HEIGHT_NONE;
    const double rounded =
        round_with == trunc && is_height ? floor(number.number) : round_with(number.number);
    if (is_height || number_is_from_launch(walker, number)) {
        walker->library->note_rounding(walker, number, rounded);
        number.id = term_rounded(terms, number.id, rounded);
    } else if (rounded != number.number) {
        const int shift = term_constant(terms, shift_of(round_with, rounded > number.number));
        number.id = term_make(terms, TERM_FLOOR, term_make(terms, TERM_ADD, number.id, shift), 0);
    }
    number.number = rounded;
    return number;
}

Datum number_as_integer(Walker *walker, Datum number) {
    number = number_rounded(walker, number, trunc);
    number.flags = (number.flags & (uint8_t)~DATUM_PRECISION) | DATUM_IS_INTEGER;
    return number;
}

static uint8_t result_height_kind(Operation operation, Datum left, Datum right) {
    if (left.height_kind == HEIGHT_NONE && right.height_kind == HEIGHT_NONE)
        return HEIGHT_NONE;
    if (operation == OP_SUBTRACT && left.height_kind == HEIGHT_ABSOLUTE &&
        right.height_kind == HEIGHT_ABSOLUTE)
        return HEIGHT_NONE;
    bool is_shifted =
        operation == OP_ADD || (operation == OP_SUBTRACT && right.height_kind == HEIGHT_NONE);
    return is_shifted && left.height_kind + right.height_kind == HEIGHT_ABSOLUTE ? HEIGHT_ABSOLUTE
                                                                                 : HEIGHT_MIXED;
}

static Datum combine(Walker *walker, TermKind kind, double number, Datum left, Datum right) {
    int first = term_of(walker, left);
    Datum result =
        number_of_term(walker, term_make(&walker->terms, kind, first, term_of(walker, right)));
    const uint8_t precision = precision_of_result(walker, left, right);
    result.number = precision_round(precision, number);
    result.flags = (left.flags & right.flags & DATUM_IS_INTEGER) | precision;
    return isfinite(number) || !isfinite(left.number + right.number) ? result : datum_unknown(NULL);
}

static Datum divide(Walker *walker, Datum left, Datum right) {
    Datum quotient = combine(walker, TERM_DIVIDE, left.number / right.number, left, right);
    if (!(quotient.flags & DATUM_IS_INTEGER) || walker_has_syntax(walker, SYNTAX_REAL_DIVISION)) {
        quotient.flags &= DATUM_PRECISION;
        return quotient;
    }
    return number_rounded(walker, quotient, trunc);
}

static Datum bitwise(Walker *walker, Operation operation, Datum left, Datum right) {
    if (!(fabs(left.number) < MAX_BITWISE_OPERAND && fabs(right.number) < MAX_BITWISE_OPERAND))
        return datum_unknown(NULL);
    long long a = (long long)left.number, b = (long long)right.number;
    double result = (double)(operation == OP_BIT_AND ? a & b : a | b);
    return left.kind == DATUM_BOOL && right.kind == DATUM_BOOL ? datum_bool(result != 0)
                                                               : number_constant(walker, result);
}

static Datum calculate(Walker *walker, Operation operation, Datum left, Datum right) {
    const uint8_t precision = precision_of_result(walker, left, right);
    double a = precision_round(precision, left.number),
           b = precision_round(precision, right.number);
    switch (operation) {
    case OP_ADD:
        return combine(walker, TERM_ADD, a + b, left, right);
    case OP_SUBTRACT:
        return combine(walker, TERM_SUBTRACT, a - b, left, right);
    case OP_MULTIPLY:
        return combine(walker, TERM_MULTIPLY, a * b, left, right);
    case OP_DIVIDE:
        return divide(walker, left, right);
    case OP_POWER:
        return combine(walker, TERM_POWER, pow(a, b), left, right);
    case OP_FLOOR_DIVIDE:
        return number_rounded(walker, combine(walker, TERM_DIVIDE, a / b, left, right), floor);
    case OP_REMAINDER: {
        Datum quotient = combine(walker, TERM_DIVIDE, a / b, left, right);
        double whole = walker_has_syntax(walker, SYNTAX_BRACES | SYNTAX_GDSCRIPT) ? trunc(a / b)
                                                                                  : floor(a / b);
        return quotient.kind == DATUM_NUMBER
                   ? operate(walker, OP_SUBTRACT, left, number_constant(walker, whole * b))
                   : quotient;
    }
    case OP_SHIFT_LEFT:
        return combine(walker, TERM_MULTIPLY, a * exp2(b), left, number_constant(walker, exp2(b)));
    case OP_SHIFT_RIGHT:
        // PICO-8's numbers have a fraction, which a shift keeps.
        if (walker_has_syntax(walker, SYNTAX_CARTRIDGE))
            return calculate(walker, OP_DIVIDE, left, number_constant(walker, exp2(b)));
        return calculate(walker, OP_FLOOR_DIVIDE, left, number_constant(walker, exp2(b)));
    case OP_BIT_AND:
    case OP_BIT_OR:
        return bitwise(walker, operation, left, right);
    default:
        return datum_unknown(NULL);
    }
}

static bool is_zero(Datum datum) {
    return datum_is_numeric(datum) && datum.number == 0;
}

static bool is_callable(const Walker *walker, Datum datum) {
    return datum_is(&walker->heap, datum, OBJECT_FUNCTION);
}

// "event += handler" makes a list of handlers, which can be called as one.
static Datum subscribe(Walker *walker, Datum event, Datum handler) {
    int list = heap_new(&walker->heap, OBJECT_LIST, 0);
    if (is_callable(walker, event))
        list_append(&walker->heap, list, event, 0);
    if (datum_is(&walker->heap, event, OBJECT_LIST))
        for (int i = 0; i < list_length(&walker->heap, event.id); i++)
            list_append(&walker->heap, list, list_item(&walker->heap, event.id, i), 0);
    list_append(&walker->heap, list, handler, 0);
    return datum_object(list);
}

static Datum operate_on_unknown(Walker *walker, Operation operation, Datum left, Datum right) {
    if ((operation == OP_MULTIPLY && (is_zero(left) || is_zero(right))) ||
        (operation == OP_DIVIDE && is_zero(left)))
        return number_constant(walker, 0);
    Datum known = datum_is_numeric(left) ? left : right;
    const Datum unknown = datum_is_numeric(left) ? right : left;
    if ((operation == OP_BIT_OR || operation == OP_BIT_AND) && known.kind == DATUM_BOOL)
        return (known.number != 0) == (operation == OP_BIT_OR) ? known : unknown;
    Datum result = datum_unknown(unknown.kind == DATUM_UNKNOWN ? unknown.text : NULL);
    bool depends_on_level =
        known.height_kind != HEIGHT_NONE || ((left.flags | right.flags) & DATUM_DEPENDS_ON_LEVEL);
    result.flags = depends_on_level ? DATUM_DEPENDS_ON_LEVEL : 0;
    return result;
}

// Lua's metamethods and Python's special methods. DATUM_ABSENT if neither operand has one.
static Datum call_operator(Walker *walker, Operation operation, Datum left, Datum right) {
    static const char *const NAMES[] = {
        [OP_ADD] = "add", [OP_SUBTRACT] = "sub", [OP_MULTIPLY] = "mul", [OP_DIVIDE] = "div"};
    const Heap *heap = &walker->heap;
    const bool is_on_left = datum_is(heap, left, OBJECT_PLAIN);
    const Datum object = is_on_left ? left : right;
    if (operation < OP_ADD || operation > OP_DIVIDE || !datum_is(heap, object, OBJECT_PLAIN))
        return datum_absent();

    Datum method = heap_get(heap, object.id, phrase("__%s", NAMES[operation]).text);
    if (is_callable(walker, method))
        return call_with(walker, method, 2, (Datum[]){left, right});
    const char *name = operation == OP_DIVIDE ? "truediv" : NAMES[operation];
    method = heap_get(heap, object.id, phrase("__%s%s__", is_on_left ? "" : "r", name).text);
    method.self = object.id;
    if (is_callable(walker, method))
        return call_with(walker, method, 1, is_on_left ? &right : &left);
    return datum_absent();
}

Datum operate(Walker *walker, Operation operation, Datum left, Datum right) {
    if (operation >= OP_LESS && operation <= OP_IN)
        return compare(walker, operation, left, right);
    if (datum_is_numeric(left) && datum_is_numeric(right)) {
        Datum result = calculate(walker, operation, left, right);
        result.height_kind =
            result.kind == DATUM_NUMBER ? result_height_kind(operation, left, right) : HEIGHT_NONE;
        return result;
    }
    if (is_callable(walker, right))
        return operation == OP_ADD ? subscribe(walker, left, right) : left;
    const Datum overloaded = call_operator(walker, operation, left, right);
    if (overloaded.kind != DATUM_ABSENT)
        return overloaded;
    if (is_vector(walker, left) || is_vector(walker, right))
        return vector_operate(walker, operation, left, right);
    if (left.kind == DATUM_TEXT && right.kind == DATUM_TEXT)
        return datum_text(symbol_from(phrase("%s%s", left.text, right.text).text));
    return operate_on_unknown(walker, operation, left, right);
}

Datum negate(Walker *walker, Datum value) {
    Datum minus_one = number_constant(walker, -1);
    minus_one.flags = DATUM_IS_INTEGER;
    return operate(walker, OP_MULTIPLY, minus_one, value);
}
