// What else in the game uses a number that the jump uses.
#ifndef JUMPTUNE_GAME_FIT_USES_H
#define JUMPTUNE_GAME_FIT_USES_H

#include "game/fit/reading.h"
#include "game/probe/jump_code.h"

// Takes over the quote. A use that is listed already is dropped.
void number_add_use(Number *number, Quote use);

// Whether code that is not about the player's vertical motion uses the number. It looks only in the
// files that the index gives, so it is quick.
bool number_is_shared(const JumpCode *code, const Site *site);

// Lists the statements that use the number's variable, the classes that inherit it, and the files
// that load the resource that it is in. `is_players` says which files are the player's scenes.
void number_find_uses(const JumpCode *code, Number *number, const bool *is_players);

#endif
