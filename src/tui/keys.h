// Key bindings as rows of a table, and the direction keys that all lists share.
#ifndef JUMPTUNE_TUI_KEYS_H
#define JUMPTUNE_TUI_KEYS_H

#include "base/text.h"
#include "tui/decoder.h"

typedef struct App App;

enum { KEYS_PER_ACTION = 3 };

// A table of these ends in a row whose `run` is NULL.
typedef struct {
    int keys[KEYS_PER_ACTION];
    void (*run)(App *app, int amount);
    int amount;
    const char *help; // NULL when the row shares the help of the one before
} Action;

#define KEYS_UP PRESS_UP, 'k'
#define KEYS_DOWN PRESS_DOWN, 'j'
#define KEYS_LEFT PRESS_LEFT, 'h'
#define KEYS_RIGHT PRESS_RIGHT, 'l'

// -1 for up or left, 1 for down or right, and 0 for any other key.
int key_vertical(int key);
int key_horizontal(int key);

// NULL for a key that the table lacks. The table may be NULL.
const Action *action_for_key(const Action *table, int key);

// "Shift-Left", "q".
Phrase key_name(int key);

#endif
