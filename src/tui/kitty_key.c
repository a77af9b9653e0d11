#include "tui/kitty_key.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SHIFT = 1, CTRL = 4, LOCKS = 64 | 128 };
enum { ACTION_PRESS = 1, ACTION_REPEAT, ACTION_RELEASE };

// `shifted` is the key's code with Shift, or 0 if the terminal did not send one.
static int key_of(long code, long shifted, char final, bool is_shifted) {
    static const char ARROWS[] = "ABDC";
    static const int ARROW_KEYS[] = {PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT};
    if (strchr(ARROWS, final))
        return ARROW_KEYS[strchr(ARROWS, final) - ARROWS];
    if (final != 'u' || code <= 0 || code > PRESS_BACKSPACE)
        return 0;
    if (!is_shifted)
        return (int)code;
    if (code == PRESS_TAB)
        return PRESS_BACK_TAB;
    return shifted > 0 && shifted < PRESS_BACKSPACE ? (int)shifted : toupper((int)code);
}

bool kitty_key_decode(const char *sequence, Event *event) {
    const char final = sequence[strlen(sequence) - 1];
    char *at;
    *event = (Event){0};
    if (sequence[0] != '[')
        return false;
    if (sequence[1] == '?' && final == 'u') {
        event->kind = EVENT_HAS_KEY_RELEASES;
        return true;
    }
    const long code = strtol(sequence + 1, &at, 10);
    const long shifted = *at == ':' ? strtol(at + 1, &at, 10) : 0;
    at += strspn(at, ":0123456789");
    const long modifiers = *at == ';' ? strtol(at + 1, &at, 10) : 1;
    const long held = modifiers > 0 ? (modifiers - 1) & ~(long)LOCKS : 0;
    const bool has_action = *at == ':';
    const long action = has_action ? strtol(at + 1, &at, 10) : ACTION_PRESS;
    // A sequence with no "u", no action and no lock modifier is the legacy form, which every
    // terminal sends.
    if (final != 'u' && !has_action && modifiers <= 64)
        return false;
    const int key = key_of(code, shifted, final, held & SHIFT);
    if (held == CTRL && action == ACTION_PRESS && (key == 'c' || key == 'z' || key == '\\'))
        *event = (Event){.kind = EVENT_SIGNAL,
                         .key = key == 'c'   ? SIGINT
                                : key == 'z' ? SIGTSTP
                                             : SIGQUIT};
    else if (key != 0 && (action == ACTION_RELEASE || (held & ~SHIFT) == 0))
        *event = (Event){.kind = action == ACTION_RELEASE ? EVENT_KEY_RELEASE : EVENT_KEY,
                         .key = key,
                         .is_repeat = action == ACTION_REPEAT};
    return true;
}
