// The functions of every language's math library.
#include "game/engines/idioms/idiom.h"

#include <math.h>

// In Rust's x.min(y) the receiver is the first operand.
static Datum operand(const Call *call, int index) {
    bool has_receiver = call->receiver.kind == DATUM_NUMBER;
    return has_receiver && index == 0 ? call->receiver : call_argument(call, index - has_receiver);
}

static Datum absolute(Walker *walker, Datum value) {
    return value.kind == DATUM_NUMBER && value.number < 0 ? negate(walker, value) : value;
}

static Datum follow_abs(Walker *walker, const Call *call) {
    return call->count > 0 || call->receiver.kind == DATUM_NUMBER
               ? absolute(walker, operand(call, 0))
               : datum_absent();
}

// The minimum or maximum. A limit that is unknown, or is the edge of the level, is assumed not to
// be reached.
static Datum min_or_max(Walker *walker, Datum a, Datum b, bool is_min) {
    if (!datum_is_numeric(a) || !datum_is_numeric(b)) {
        const Datum known = datum_is_numeric(a) ? a : b;
        const Datum unknown = datum_is_numeric(a) ? b : a;
        const bool is_motion =
            number_is_from_launch(walker, known) || known.height_kind != HEIGHT_NONE;
        return is_motion ? known : unknown;
    }
    if (a.height_kind != b.height_kind)
        return a.height_kind == HEIGHT_ABSOLUTE || b.height_kind == HEIGHT_NONE ? a : b;
    const bool takes_b = is_min ? b.number < a.number : b.number > a.number;
    return takes_b ? b : a;
}

static Datum follow_min_max(Walker *walker, const Call *call) {
    Datum result = operand(call, 0);
    for (int i = 1; i < call->count + (call->receiver.kind == DATUM_NUMBER); i++)
        result = min_or_max(walker, result, operand(call, i), strstr(call->name, "min"));
    return result;
}

Datum number_clamped(Walker *walker, Datum value, Datum low, Datum high) {
    return min_or_max(walker, min_or_max(walker, value, low, false), high, true);
}

static Datum follow_clamp(Walker *walker, const Call *call) {
    if (symbol_is(call->name, "clamp01"))
        return number_clamped(walker, operand(call, 0), number_constant(walker, 0),
                              number_constant(walker, 1));
    return number_clamped(walker, operand(call, 0), operand(call, 1), operand(call, 2));
}

static Datum follow_median(Walker *walker, const Call *call) {
    Datum a = operand(call, 0), b = operand(call, 1), c = operand(call, 2);
    return min_or_max(walker, min_or_max(walker, a, b, true),
                      min_or_max(walker, min_or_max(walker, a, b, false), c, true), false);
}

static Datum follow_power(Walker *walker, const Call *call) {
    Datum exponent = operand(call, 1);
    if (strstr(call->name, "sqrt"))
        exponent = number_constant(walker, 0.5);
    else if (symbol_is(call->name, "sqr"))
        exponent = number_constant(walker, 2);
    Datum result = operate(walker, OP_POWER, operand(call, 0), exponent);
    result.flags &= DATUM_PRECISION;
    return result;
}

static Datum follow_exp(Walker *walker, const Call *call) {
    return operate(walker, OP_POWER, number_constant(walker, exp(1)), operand(call, 0));
}

// As Java's and JavaScript's Math.round do, for negative numbers too.
static double round_half_up(double number) {
    return floor(number + 0.5);
}

typedef double Rounding(double);

// `name` is one of this file's names for floor, ceil, round, or a cast to a whole number.
static Rounding *rounding_named(const Walker *walker, Symbol name) {
    if (*name == 'f')
        return floor;
    if (*name == 'c')
        return ceil;
    if (*name != 'r')
        return trunc;
    if (walker_has_syntax(walker, SYNTAX_JAVASCRIPT | SYNTAX_JAVA))
        return round_half_up;
    if (walker_has_syntax(walker, SYNTAX_GML | SYNTAX_CSHARP_OR_JAVA | SYNTAX_PYTHON))
        return nearbyint;
    return round;
}

static Datum follow_rounding(Walker *walker, const Call *call) {
    Datum value = operand(call, 0);
    if (!datum_is_numeric(value))
        return datum_absent();
    if (value.kind != DATUM_NUMBER)
        return number_constant(walker, value.number);
    // A second argument is a count of decimals, which changes too little to matter.
    if (call->count > 1)
        return value;
    value = number_rounded(walker, value, rounding_named(walker, call->name));
    if (*call->name == 'i' || strstr(call->name, "int"))
        value.flags |= DATUM_IS_INTEGER;
    return value;
}

static Datum follow_conversion(Walker *walker, const Call *call) {
    Datum value = operand(call, 0);
    if (call->node && number_type_named(call->node->type).kind == TYPE_INTEGER)
        return number_rounded(walker, value, trunc);
    value.flags &= (uint8_t)~DATUM_IS_INTEGER;
    return value.kind == DATUM_BOOL ? number_constant(walker, value.number) : value;
}

static Datum follow_sign(Walker *walker, const Call *call) {
    Datum value = operand(call, 0);
    // Unity's and PICO-8's give 1 for 0.
    bool has_zero = !symbol_is(call->name, "sgn") && !symbol_is(call->receiver_name, "Mathf");
    if (!datum_is_numeric(value))
        return value;
    Datum sign = number_constant(walker, value.number < 0 ? -1 : value.number > 0 || !has_zero);
    sign.flags = DATUM_IS_INTEGER;
    return sign;
}

static Datum follow_lerp(Walker *walker, const Call *call) {
    bool has_receiver = is_vector(walker, call->receiver);
    Datum from = has_receiver ? call->receiver : operand(call, 0);
    Datum to = operand(call, 1 - has_receiver), fraction = operand(call, 2 - has_receiver);
    if (walker_has_syntax(walker, SYNTAX_CSHARP_OR_JAVA) && fraction.kind == DATUM_NUMBER &&
        fraction.number > 1)
        return to;
    return operate(walker, OP_ADD, from,
                   operate(walker, OP_MULTIPLY, operate(walker, OP_SUBTRACT, to, from), fraction));
}

// Unity's is kept between 0 and 1, and Godot's is not.
static Datum follow_inverse_lerp(Walker *walker, const Call *call) {
    Datum from = operand(call, 0);
    from.flags &= (uint8_t)~DATUM_IS_INTEGER;
    Datum fraction =
        operate(walker, OP_DIVIDE, operate(walker, OP_SUBTRACT, operand(call, 2), from),
                operate(walker, OP_SUBTRACT, operand(call, 1), from));
    return walker_has_syntax(walker, SYNTAX_GDSCRIPT)
               ? fraction
               : number_clamped(walker, fraction, number_constant(walker, 0),
                                number_constant(walker, 1));
}

Datum number_moved_toward(Walker *walker, Datum from, Datum to, Datum step) {
    if (!datum_is_numeric(from) || !datum_is_numeric(to))
        return datum_is_numeric(from) ? to : from;
    if (from.number == to.number ||
        (datum_is_numeric(step) && fabs(to.number - from.number) <= step.number))
        return to;
    return operate(walker, to.number > from.number ? OP_ADD : OP_SUBTRACT, from, step);
}

static Datum follow_move_toward(Walker *walker, const Call *call) {
    return number_moved_toward(walker, operand(call, 0), operand(call, 1), operand(call, 2));
}

static Datum follow_trigonometry(Walker *walker, const Call *call) {
    Datum angle = operand(call, 0);
    if (angle.kind != DATUM_NUMBER ||
        (walker_has_syntax(walker, SYNTAX_LUA) && !call->receiver_name))
        return datum_absent();
    double radians = angle.number * (*call->name == 'd' ? acos(-1) / 180 : 1);
    return number_constant(walker, strstr(call->name, "cos") ? cos(radians) : sin(radians));
}

static Datum follow_approximately(Walker *walker, const Call *call) {
    return compare(walker, OP_EQUAL, operand(call, 0),
                   call->count > 1 ? operand(call, 1) : number_constant(walker, 0));
}

const Idiom MATH_IDIOMS[] = {
    {"abs absf absi fabs fabsf", follow_abs},
    {"min minf mini fmin fminf max maxf maxi fmax fmaxf", follow_min_max},
    {"clamp clampf clampi clamp01 constrain", follow_clamp},
    {"mid median", follow_median},
    {"sqrt sqrtf sqr pow powf powi power", follow_power},
    {"exp", follow_exp},
    {"floor floorf floori flr floortoint ceil ceilf ceili ceiling ceiltoint round roundf roundi "
     "roundtoint trunc truncate int",
     follow_rounding},
    {"float double number real tonumber parsefloat staticcast assingle asdouble asint32 tofloat",
     follow_conversion},
    {"sign signf signi sgn signum", follow_sign},
    {"lerp lerpf linear linearinterpolate", follow_lerp},
    {"inverselerp", follow_inverse_lerp},
    {"movetoward movetowards", follow_move_toward},
    {"sin sinf dsin cos cosf dcos", follow_trigonometry},
    {"approximately isequalapprox iszeroapprox", follow_approximately},
    {NULL, NULL},
};
