// Arithmetic on what may be numbers, vectors or unknowns.
#include "game/walk/walker.h"

#include <math.h>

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

// The same number, with a doubt for whatever rests on it.
Datum number_guessed(Walker *walker, Datum number, const Node *node, const char *reason,
                     Symbol name) {
    if (number.kind != DATUM_NUMBER)
        return number;
    number.id = term_make(&walker->terms, TERM_COPY, number.id, 0);
    term_at(&walker->terms, number.id)->guess = walker_guess(walker, node, reason, name);
    return number;
}

int term_of(Walker *walker, Datum number) {
    return number.kind == DATUM_NUMBER ? number.id : term_constant(&walker->terms, number.number);
}

bool number_is_moving(const Walker *walker, Datum number) {
    return number.kind == DATUM_NUMBER &&
           (term_at(&walker->terms, number.id)->flags & TERM_FROM_LAUNCH);
}

Datum number_rounded(Walker *walker, Datum number, double (*round_with)(double)) {
    if (number.kind != DATUM_NUMBER)
        return number;
    // The player is on the screen, where a height is above 0 wherever the walk has put it.
    double rounded =
        (round_with == trunc && number.level != LEVEL_NONE ? floor : round_with)(number.number);
    Terms *terms = &walker->terms;
    if (number_is_moving(walker, number) || number.level != LEVEL_NONE) {
        walker->motion.is_on_grid |= number_is_moving(walker, number);
        if (rounded != number.number && number_is_moving(walker, number) &&
            !walker->motion.rounding)
            walker->motion.rounding = walker->statement;
        number.id = term_rounded(terms, number.id, rounded);
    } else if (rounded != number.number) {
        // Any rounding is a floor after a shift that depends only on its kind and the sign.
        double shift = round_with == round ? 0.5 : rounded > number.number ? 1 - 1e-9 : 0;
        number.id =
            term_make(terms, TERM_FLOOR,
                      term_make(terms, TERM_ADD, number.id, term_constant(terms, shift)), 0);
    }
    number.number = rounded;
    return number;
}

static uint8_t level_after(Operation operation, Datum left, Datum right) {
    if (left.level == LEVEL_NONE && right.level == LEVEL_NONE)
        return LEVEL_NONE;
    if (operation == OP_SUBTRACT && left.level == LEVEL_HEIGHT && right.level == LEVEL_HEIGHT)
        return LEVEL_NONE;
    bool is_shifted =
        operation == OP_ADD || (operation == OP_SUBTRACT && right.level == LEVEL_NONE);
    return is_shifted && left.level + right.level == LEVEL_HEIGHT ? LEVEL_HEIGHT : LEVEL_MIXED;
}

static Datum combine(Walker *walker, TermKind kind, double number, Datum left, Datum right) {
    int first = term_of(walker, left);
    Datum result =
        number_of_term(walker, term_make(&walker->terms, kind, first, term_of(walker, right)));
    // A timer's last frame can hang on the rounding of C#'s floats.
    result.number =
        walker_speaks(walker, SYNTAX_FLOAT_SUFFIX) && fabs(number) < 1e30 ? (float)number : number;
    result.flags = left.flags & right.flags & DATUM_IS_INTEGER;
    return isfinite(number) || !isfinite(left.number + right.number) ? result : datum_unknown(NULL);
}

static Datum divide(Walker *walker, Datum left, Datum right) {
    Datum quotient = combine(walker, TERM_DIVIDE, left.number / right.number, left, right);
    if (!(quotient.flags & DATUM_IS_INTEGER) || walker_speaks(walker, SYNTAX_REAL_DIVISION)) {
        quotient.flags = 0;
        return quotient;
    }
    return number_rounded(walker, quotient, trunc);
}

static Datum bits(Walker *walker, Operation operation, Datum left, Datum right) {
    if (!(fabs(left.number) < 1e15 && fabs(right.number) < 1e15))
        return datum_unknown(NULL);
    long long a = (long long)left.number, b = (long long)right.number;
    double result = (double)(operation == OP_BIT_AND ? a & b : a | b);
    return left.kind == DATUM_BOOL && right.kind == DATUM_BOOL ? datum_bool(result != 0)
                                                               : number_constant(walker, result);
}

static Datum calculate(Walker *walker, Operation operation, Datum left, Datum right) {
    double a = left.number, b = right.number;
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
        Datum times = combine(walker, TERM_DIVIDE, a / b, left, right);
        double whole =
            walker_speaks(walker, SYNTAX_BRACES | SYNTAX_GDSCRIPT) ? trunc(a / b) : floor(a / b);
        return times.kind == DATUM_NUMBER
                   ? operate(walker, OP_SUBTRACT, left, number_constant(walker, whole * b))
                   : times;
    }
    case OP_SHIFT_LEFT:
        return combine(walker, TERM_MULTIPLY, a * exp2(b), left, number_constant(walker, exp2(b)));
    case OP_SHIFT_RIGHT:
        return calculate(walker, OP_FLOOR_DIVIDE, left, number_constant(walker, exp2(b)));
    case OP_BIT_AND:
    case OP_BIT_OR:
        return bits(walker, operation, left, right);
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
    for (int i = 0;
         datum_is(&walker->heap, event, OBJECT_LIST) && i < list_length(&walker->heap, event.id);
         i++)
        list_append(&walker->heap, list, heap_get(&walker->heap, event.id, list_key(i)), 0);
    list_append(&walker->heap, list, handler, 0);
    return datum_object(list);
}

static Datum with_unknown(Walker *walker, Operation operation, Datum left, Datum right) {
    if ((operation == OP_MULTIPLY && (is_zero(left) || is_zero(right))) ||
        (operation == OP_DIVIDE && is_zero(left)))
        return number_constant(walker, 0);
    Datum known = datum_is_numeric(left) ? left : right,
          unknown = datum_is_numeric(left) ? right : left;
    // A height plus the unknown size of a sprite is still a height, though not a comparable one.
    bool is_size =
        !words_have(unknown.text, WORD_SPEED | WORD_GRAVITY | WORD_TIME_STEP | WORD_JUMP) &&
        !(walker->statement->marks & MARK_MOVE);
    if (known.level != LEVEL_NONE && is_size && (operation == OP_ADD || operation == OP_SUBTRACT)) {
        known.level = LEVEL_MIXED;
        return known;
    }
    if ((operation == OP_BIT_OR || operation == OP_BIT_AND) && known.kind == DATUM_BOOL)
        return (known.number != 0) == (operation == OP_BIT_OR) ? known : unknown;
    Datum result = datum_unknown(unknown.kind == DATUM_UNKNOWN ? unknown.text : NULL);
    bool is_about_place =
        known.level != LEVEL_NONE || ((left.flags | right.flags) & DATUM_IS_ABOUT_PLACE);
    result.flags = is_about_place ? DATUM_IS_ABOUT_PLACE : 0;
    return result;
}

Datum operate(Walker *walker, Operation operation, Datum left, Datum right) {
    if (operation >= OP_LESS && operation <= OP_IN)
        return compare(walker, operation, left, right);
    if (datum_is_numeric(left) && datum_is_numeric(right)) {
        Datum result = calculate(walker, operation, left, right);
        result.level =
            result.kind == DATUM_NUMBER ? level_after(operation, left, right) : LEVEL_NONE;
        return result;
    }
    if (is_callable(walker, right))
        return operation == OP_ADD ? subscribe(walker, left, right) : left;
    if (is_vector(walker, left) || is_vector(walker, right))
        return vector_operate(walker, operation, left, right);
    if (left.kind == DATUM_TEXT && right.kind == DATUM_TEXT)
        return datum_text(symbol_from(phrase("%s%s", left.text, right.text).text));
    return with_unknown(walker, operation, left, right);
}

Datum negate(Walker *walker, Datum value) {
    Datum minus_one = number_constant(walker, -1);
    minus_one.flags = DATUM_IS_INTEGER;
    return operate(walker, OP_MULTIPLY, minus_one, value);
}
