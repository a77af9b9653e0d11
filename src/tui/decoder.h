// Turns the terminal's bytes into keys, clicks and pasted text.
//
// Curses passes an unknown escape sequence on as plain keys, and its digits would then switch
// views. This decoder consumes every sequence whole, known or not.
#ifndef JUMPTUNE_TUI_DECODER_H
#define JUMPTUNE_TUI_DECODER_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

// A key is a byte, or one of these.
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_UP = UCHAR_MAX + 1,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_DELETE
};

typedef enum {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_KEY_RELEASE,
    EVENT_HAS_KEY_RELEASES, // the terminal's reply to KITTY_QUERY
    EVENT_SIGNAL,           // Ctrl-C, Ctrl-Z or Ctrl-\ sent as a key; `key` is the signal
    EVENT_PASTED,           // one byte of pasted text
    EVENT_CLICK,
    EVENT_DRAG,
    EVENT_RELEASE,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN
} EventKind;

typedef struct {
    EventKind kind;
    int key;
    int x, y;
    bool is_repeat; // known only while releases are reported
} Event;

// The most bytes in one decoder_feed, and the most kept of an unfinished sequence.
enum { DECODER_MAX_FEED = 1024, DECODER_MAX_SEQUENCE = 256 };

typedef struct {
    char bytes[DECODER_MAX_FEED + DECODER_MAX_SEQUENCE + 2];
    size_t start, end;
    double fed_at;
    double escape_delay;
    double escaped_at; // when a lone Esc last timed out and was taken as a key
    bool pasting;

    int (*lookup)(const char *sequence); // for sequences that only terminfo knows; may be NULL
} Decoder;

// `escape_delay` is the text of ESCDELAY, in milliseconds, or NULL. Times are in seconds.
Decoder decoder_start(const char *escape_delay, int (*lookup)(const char *sequence));

// Call decoder_next until it is false before feeding more.
void decoder_feed(Decoder *decoder, const char *bytes, size_t count, double now);
bool decoder_next(Decoder *decoder, double now, Event *event);

// When to stop waiting for the rest of a sequence; INFINITY if none is unfinished.
double decoder_deadline(const Decoder *decoder);

#endif
