#include "tui/keys.h"

static bool is_among(int key, const int keys[KEYS_PER_ACTION]) {
    for (int i = 0; i < KEYS_PER_ACTION; i++)
        if (key != 0 && keys[i] == key)
            return true;
    return false;
}

int key_vertical(int key) {
    static const int UP[KEYS_PER_ACTION] = {KEYS_UP}, DOWN[KEYS_PER_ACTION] = {KEYS_DOWN};
    return is_among(key, DOWN) - is_among(key, UP);
}

int key_horizontal(int key) {
    static const int LEFT[KEYS_PER_ACTION] = {KEYS_LEFT}, RIGHT[KEYS_PER_ACTION] = {KEYS_RIGHT};
    return is_among(key, RIGHT) - is_among(key, LEFT);
}

const Action *action_for_key(const Action *table, int key) {
    for (const Action *action = table; action && action->run; action++)
        if (is_among(key, action->keys))
            return action;
    return NULL;
}

Phrase key_name(int key) {
    static const struct {
        int key;
        const char *name;
    } NAMES[] = {{PRESS_UP, "Up"},
                 {PRESS_DOWN, "Down"},
                 {PRESS_LEFT, "Left"},
                 {PRESS_RIGHT, "Right"},
                 {PRESS_SHIFT_LEFT, "Shift-Left"},
                 {PRESS_SHIFT_RIGHT, "Shift-Right"},
                 {PRESS_HOME, "Home"},
                 {PRESS_END, "End"},
                 {PRESS_PAGE_UP, "PgUp"},
                 {PRESS_PAGE_DOWN, "PgDn"},
                 {PRESS_BACK_TAB, "Shift-Tab"},
                 {PRESS_DELETE, "Delete"},
                 {PRESS_ENTER, "Enter"},
                 {PRESS_TAB, "Tab"},
                 {PRESS_ESCAPE, "Esc"},
                 {' ', "Space"}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i].key == key)
            return phrase("%s", NAMES[i].name);
    return phrase("%c", key);
}
