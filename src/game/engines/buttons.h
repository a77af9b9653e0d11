// The simulated keyboard: the jump's button goes down and comes up, and "right" may be held.
#ifndef JUMPTUNE_ENGINES_BUTTONS_H
#define JUMPTUNE_ENGINES_BUTTONS_H

#include "game/engines/game.h"

typedef enum { BUTTON_HELD, BUTTON_PRESSED, BUTTON_RELEASED } ButtonTest;
_Static_assert(BUTTON_RELEASED == BUTTON_HELD + 2, "a loop runs over all three");
Datum button_state(Walker *walker, Datum button, Symbol source_name, ButtonTest test);
bool button_is_in_group(Symbol name, Buttons group);
bool is_running(const Walker *walker);
// Whether a button goes down or comes up now, and whether that button is "right".
bool is_run_event(const Walker *walker);
bool is_input_frame(const Walker *walker);

// Unity's input system reports a press twice: as started, and then as performed.
typedef enum { PHASE_ANY, PHASE_STARTED, PHASE_PERFORMED } Phase;
Datum key_event(Phase phase);
bool key_is_down(const Walker *walker);
Symbol key_as_index(const Walker *walker);
Datum key_member(Walker *walker, Datum event, Symbol name);
Datum key_equals(Walker *walker, Datum other);
// Reads from a table of held keys, which the engine provides or the game fills in from key events.
// False if `table` is not one.
bool key_table_read(Walker *walker, Datum table, Symbol table_name, Datum key, Symbol source_name,
                    Datum *result);
// Registers a function that the engine calls when a button goes down or comes up.
void listeners_add(Walker *walker, Symbol event, Datum source, Datum function);
bool is_listener(Walker *walker, const Node *function);
void listeners_notify(Walker *walker);

#endif
