// Idioms: tables that give the effect of known calls into an engine or a standard library.
#ifndef JUMPTUNE_GAME_ENGINES_IDIOMS_IDIOM_H
#define JUMPTUNE_GAME_ENGINES_IDIOMS_IDIOM_H

#include "game/engines/buttons.h"
#include "game/engines/waiting.h"

// A row of a table, which ends with a row of NULLs. If `follow` returns DATUM_ABSENT, the next
// table is tried.
typedef struct {
    const char *names; // folded, and separated by spaces
    Datum (*follow)(Walker *walker, const Call *call);
} Idiom;

extern const Idiom MATH_IDIOMS[], VECTOR_IDIOMS[], OBJECT_IDIOMS[], INPUT_IDIOMS[], TIME_IDIOMS[],
    BODY_IDIOMS[], LIST_IDIOMS[];

// Evaluates a call of a function that the project does not define.
Datum idiom_call(Walker *walker, const Call *call);

// Reads a member that the project does not define, such as Vector2.UP. False if no idiom has it.
bool idiom_member(Walker *walker, Datum object, Symbol name, Datum *result);

// The members that each file knows; DATUM_ABSENT for any other.
Datum vector_member(Walker *walker, Datum object, Symbol name);
Datum time_member(Walker *walker, Datum object, Symbol name);
Datum input_member(Walker *walker, Datum object, Symbol name);
Datum object_member(Walker *walker, Datum object, Symbol name);

Datum number_clamped(Walker *walker, Datum value, Datum low, Datum high);
Datum number_moved_toward(Walker *walker, Datum from, Datum to, Datum step);

// The seconds since the game started, times `scale`.
Datum clock_now(Walker *walker, double scale);

// The last name in an argument as it is written; may be NULL.
Symbol call_argument_name(const Call *call, int index);

#endif
