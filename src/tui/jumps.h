// The game's other jumps on the screen: listing them, and making another the subject.
#ifndef JUMPTUNE_TUI_JUMPS_H
#define JUMPTUNE_TUI_JUMPS_H

#include "tui/app.h"

bool jumps_need_listing(const App *app);

// Lists them, unless progress_goes_on stops that.
void jumps_list(App *app);

// `jump` is as for Request.jump. Fails while there is tuning that would be lost.
bool jumps_choose(App *app, const char *jump, Error *error);

// An action.
void jumps_choose_next(App *app, int amount);

#endif
