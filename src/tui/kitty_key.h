// Keys in the kitty keyboard protocol, which reports their releases too.
#ifndef JUMPTUNE_TUI_KITTY_KEY_H
#define JUMPTUNE_TUI_KITTY_KEY_H

#include "tui/decoder.h"

// QUERY asks whether the terminal supports the protocol. PUSH turns it on for all keys, with
// releases. POP turns it off.
#define KITTY_QUERY "\033[?u"
#define KITTY_PUSH "\033[>14u" // releases, shifted keys, and every key as an escape code
#define KITTY_POP "\033[<u"

// `sequence` is without its Esc, as in "[32;1:3u". False if it is not of this protocol.
bool kitty_key_decode(const char *sequence, Event *event);

#endif
