// Idioms: tables that give the effect of known calls into an engine or a standard library.
#ifndef JUMPTUNE_GAME_IDIOMS_IDIOM_H
#define JUMPTUNE_GAME_IDIOMS_IDIOM_H

#include "game/walk/walker.h"

// A row of a table, which ends with a row of NULLs. If `follow` returns DATUM_ABSENT
// (idiom_no_match), the next table is tried.
typedef struct {
    const char *names; // folded, and separated by spaces
    Datum (*follow)(Walker *walker, const Call *call);
} Idiom;

extern const Idiom MATH_IDIOMS[], VECTOR_IDIOMS[], OBJECT_IDIOMS[], INPUT_IDIOMS[], TIME_IDIOMS[],
    BODY_IDIOMS[];

// Evaluates a call of a function that the project does not define.
Datum idiom_call(Walker *walker, const Call *call);

// Reads a member that the project does not define, such as Vector2.UP. False if no idiom has it.
bool idiom_member(Walker *walker, Datum object, Symbol name, Datum *result);

// The members that each file knows; DATUM_ABSENT for any other.
Datum vector_member(Walker *walker, Datum object, Symbol name);
Datum input_member(Walker *walker, Datum object, Symbol name);
Datum object_member(Walker *walker, Datum object, Symbol name);

Datum number_clamped(Walker *walker, Datum value, Datum low, Datum high);
Datum number_moved_toward(Walker *walker, Datum from, Datum to, Datum step);

bool is_vector_type(Symbol name);
Datum vector_from_call(Walker *walker, const Call *call);

// The seconds since the game started, times `scale`.
Datum clock_now(Walker *walker, double scale);

// An unknown value if there is no such argument.
static inline Datum call_argument(const Call *call, int index) {
    return index >= 0 && index < call->count ? call->argument[index] : datum_unknown(NULL);
}

static inline Datum idiom_no_match(void) {
    return (Datum){.kind = DATUM_ABSENT};
}

// The last name in an argument as it is written; may be NULL.
Symbol call_argument_name(const Call *call, int index);

// An unknown that can be given fields.
Datum opaque_new(Walker *walker, Symbol name);

#endif
