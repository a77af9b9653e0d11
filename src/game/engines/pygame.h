// pygame's Rect, which holds whole numbers.
#ifndef JUMPTUNE_GAME_ENGINES_PYGAME_H
#define JUMPTUNE_GAME_ENGINES_PYGAME_H

#include "game/engines/platform.h"

bool pygame_is_rectangle(const Walker *walker, int id);

// Whether a fraction that is put in a Rect is rounded, and not truncated.
bool pygame_rounds(Walker *walker);

#endif
