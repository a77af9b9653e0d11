// The list of further settings: opening it, finding a setting by its name, and closing it.
#ifndef JUMPTUNE_TUI_PANEL_H
#define JUMPTUNE_TUI_PANEL_H

#include "settings/settings.h"
#include "tui/keys.h"

typedef struct {
    bool is_open;
    int row_before; // selected again when it closes
    SettingSet
        leading; // those that were in use when it opened, so that no row moves while it is open
    Phrase typed;
} Panel;

// An action.
void panel_open(App *app, int amount);
void panel_close(App *app);

// Takes the keys that spell a name. False for any other.
bool panel_type(App *app, int key);

#endif
