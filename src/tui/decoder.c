#include "tui/decoder.h"

#include "base/text.h"
#include "tui/kitty_key.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Seconds to wait for the rest of a sequence. Nobody types "Esc [", so it can be long enough for a
// slow connection.
#define SEQUENCE_DELAY 2.0
// Seconds of silence after which a paste is taken to have lost its end marker.
#define PASTE_DELAY 10.0
// Milliseconds to wait after a lone Esc. Longer tolerates more lag, but slows the Esc key.
enum { DEFAULT_ESCAPE_DELAY_MS = 100 };
#define ESC '\033'

// Both cursor modes, and the forms of xterm, tmux, PuTTY, rxvt and the Linux console.
static const struct {
    const char *sequence;
    int key;
} SEQUENCES[] = {
    {"[A", PRESS_UP},           {"OA", PRESS_UP},          {"[B", PRESS_DOWN},
    {"OB", PRESS_DOWN},         {"[C", PRESS_RIGHT},       {"OC", PRESS_RIGHT},
    {"[D", PRESS_LEFT},         {"OD", PRESS_LEFT},        {"[1;2C", PRESS_SHIFT_RIGHT},
    {"O2C", PRESS_SHIFT_RIGHT}, {"[c", PRESS_SHIFT_RIGHT}, {"[1;2D", PRESS_SHIFT_LEFT},
    {"O2D", PRESS_SHIFT_LEFT},  {"[d", PRESS_SHIFT_LEFT},  {"[H", PRESS_HOME},
    {"OH", PRESS_HOME},         {"[1~", PRESS_HOME},       {"[7~", PRESS_HOME},
    {"[F", PRESS_END},          {"OF", PRESS_END},         {"[4~", PRESS_END},
    {"[8~", PRESS_END},         {"[5~", PRESS_PAGE_UP},    {"[6~", PRESS_PAGE_DOWN},
    {"[Z", PRESS_BACK_TAB},     {"[3~", PRESS_DELETE},     {"OM", PRESS_ENTER},
    {"\t", PRESS_BACK_TAB},
};

Decoder decoder_start(const char *escape_delay, int (*lookup)(const char *sequence)) {
    char *end = NULL;
    long milliseconds = escape_delay ? strtol(escape_delay, &end, 10) : -1;
    if (milliseconds < 0 || end == escape_delay)
        milliseconds = DEFAULT_ESCAPE_DELAY_MS;
    return (Decoder){
        .escape_delay = (double)milliseconds / 1000, .escaped_at = -INFINITY, .lookup = lookup};
}

// Whether Esc and this byte start a control string: OSC, DCS, APC, PM or SOS.
static bool opens_string(char introducer) {
    return introducer && strchr("]P_^X", introducer);
}

// The length of the sequence that starts with the Esc at `at`, or 0 if more must come.
static size_t sequence_length(const char *at, size_t available) {
    if (available < 2)
        return 0;
    if (opens_string(at[1])) {
        for (size_t i = 2; i < available; i++)
            if (at[i] == '\a' || (at[i] == '\\' && at[i - 1] == ESC))
                return i + 1;
        return 0;
    }
    // The Linux console's Shift-Tab.
    if (at[1] == '\t')
        return 2;
    // Anything else after Esc is a key of its own.
    if (at[1] != '[' && at[1] != 'O')
        return 1;
    // Two forms have a fixed length: the X10 mouse report, which ends in three raw bytes, and the
    // Linux console's function keys, which have a second "[".
    size_t fixed = available < 3 || at[1] != '[' ? 0 : at[2] == 'M' ? 6 : at[2] == '[' ? 4 : 0;
    if (fixed > 0)
        return available >= fixed ? fixed : 0;
    for (size_t i = 2; i < available; i++) {
        if ((unsigned char)at[i] < ' ')
            return i;
        // rxvt ends shifted keys with "$", which elsewhere has a letter after it.
        if (at[i] >= '@' || (at[i] == '$' && i <= 4 && at[2] != '?'))
            return i + 1;
    }
    return 0;
}

static Event mouse_event(long button, long column, long row, bool released) {
    // The bits of xterm's button code, and a bound on coordinates that keeps them within an int.
    enum { BUTTON_MASK = 3, MOTION = 32, WHEEL = 64, EXTRA_BUTTONS = 128, MAX_COORDINATE = 100000 };
    if (column < 1 || column > MAX_COORDINATE || row < 1 || row > MAX_COORDINATE ||
        (button & EXTRA_BUTTONS))
        return (Event){0};
    Event event = {.x = (int)column - 1, .y = (int)row - 1};
    long which = button & BUTTON_MASK;
    if (button & WHEEL)
        event.kind = which == 0 ? EVENT_WHEEL_UP : which == 1 ? EVENT_WHEEL_DOWN : EVENT_NONE;
    else if (button & MOTION)
        event.kind = which == 0 ? EVENT_DRAG : EVENT_NONE;
    else if (which == 0 || which == BUTTON_MASK)
        event.kind = released || which == BUTTON_MASK ? EVENT_RELEASE : EVENT_CLICK;
    return event;
}

static Event interpret(const Decoder *decoder, const char *at, size_t length) {
    if (length == 1)
        return (Event){.kind = EVENT_KEY, .key = PRESS_ESCAPE};
    if (length == 6 && at[1] == '[' && at[2] == 'M')
        return mouse_event((unsigned char)at[3] - 32, (unsigned char)at[4] - 32,
                           (unsigned char)at[5] - 32, false);
    Phrase sequence = phrase("%.*s", (int)length, at);
    if (strncmp(sequence.text + 1, "[<", 2) == 0) {
        char *next = sequence.text + 2;
        long number[3] = {0};
        for (int i = 0; i < COUNT_OF(number) && (*next == '<' || *next == ';'); i++)
            number[i] = strtol(next + 1, &next, 10);
        return *next == 'M' || *next == 'm'
                   ? mouse_event(number[0], number[1], number[2], *next == 'm')
                   : (Event){0};
    }
    for (int i = 0; i < COUNT_OF(SEQUENCES); i++)
        if (strcmp(SEQUENCES[i].sequence, sequence.text + 1) == 0)
            return (Event){.kind = EVENT_KEY, .key = SEQUENCES[i].key};
    Event event;
    if (kitty_key_decode(sequence.text + 1, &event))
        return event;
    int key = decoder->lookup ? decoder->lookup(sequence.text) : 0;
    return (Event){.kind = key != 0 ? EVENT_KEY : EVENT_NONE, .key = key};
}

// Whether the bytes are the rest of a sequence whose Esc has already timed out, as lag can cause.
// Typed keys do not arrive in one read as "[1;2C" does, so the caller puts the Esc back.
static bool is_delayed_sequence(const Decoder *decoder, const char *bytes, size_t count,
                                double now) {
    if (now - decoder->escaped_at > SEQUENCE_DELAY || decoder->end > 0 || count < 2)
        return false;
    return (bytes[0] == '[' && bytes[1] && strchr("0123456789<?ABCDFHMZ", bytes[1])) ||
           (bytes[0] == 'O' && bytes[1] && strchr("ABCDFH", bytes[1]));
}

void decoder_feed(Decoder *decoder, const char *bytes, size_t count, double now) {
    decoder->end -= decoder->start;
    memmove(decoder->bytes, decoder->bytes + decoder->start, decoder->end);
    decoder->start = 0;
    if (is_delayed_sequence(decoder, bytes, count, now))
        decoder->bytes[decoder->end++] = ESC;
    // End a paste whose end marker was lost, or all later keys would count as pasted.
    if (now - decoder->fed_at > PASTE_DELAY)
        decoder->pasting = false;
    memcpy(decoder->bytes + decoder->end, bytes, count);
    decoder->end += count;
    decoder->fed_at = now;
    decoder->escaped_at = -INFINITY;
}

double decoder_deadline(const Decoder *decoder) {
    size_t available = decoder->end - decoder->start;
    if (available == 0)
        return INFINITY;
    // Esc and then "]" or "P" may be two real keys.
    bool may_be_typed =
        available == 1 || (available == 2 && opens_string(decoder->bytes[decoder->start + 1]));
    double delay = decoder->pasting ? PASTE_DELAY : may_be_typed ? 0 : SEQUENCE_DELAY;
    return decoder->fed_at + fmax(delay, decoder->escape_delay);
}

static Event plain_byte(const Decoder *decoder, unsigned char byte) {
    if (decoder->pasting)
        return (Event){.kind = EVENT_PASTED, .key = byte};
    return (Event){.kind = EVENT_KEY,
                   .key = byte == '\n'   ? PRESS_ENTER
                          : byte == '\b' ? PRESS_BACKSPACE
                                         : byte};
}

// Returns how many bytes to drop, or 0 to wait for more.
static size_t handle_unfinished_sequence(Decoder *decoder, double now, Event *event) {
    char *at = decoder->bytes + decoder->start;
    size_t available = decoder->end - decoder->start;
    if (now >= decoder_deadline(decoder)) {
        bool was_typed = available == 1 || (available == 2 && opens_string(at[1]));
        if (was_typed && !decoder->pasting) {
            *event = interpret(decoder, at, 1);
            decoder->escaped_at = now;
        }
        return was_typed ? 1 : available;
    }
    if (available < DECODER_MAX_SEQUENCE)
        return 0;
    // Shorten an overlong sequence to its first three bytes, which give its kind, and its last
    // byte, which may begin its terminator.
    at[3] = at[available - 1];
    decoder->end = decoder->start + 4;
    return 0;
}

static size_t take_pasted(Decoder *decoder, double now, Event *event) {
    static const char PASTE_END[] = "\033[201~";
    const char *at = decoder->bytes + decoder->start;
    size_t available = decoder->end - decoder->start;
    size_t length = sizeof PASTE_END - 1;
    if (memcmp(at, PASTE_END, available < length ? available : length) != 0) {
        *event = plain_byte(decoder, (unsigned char)*at);
        return 1;
    }
    if (available < length)
        return handle_unfinished_sequence(decoder, now, event);
    decoder->pasting = false;
    return length;
}

bool decoder_next(Decoder *decoder, double now, Event *event) {
    for (*event = (Event){0}; event->kind == EVENT_NONE && decoder->start < decoder->end;) {
        const char *at = decoder->bytes + decoder->start;
        size_t length = 1;
        if (decoder->pasting) {
            length = take_pasted(decoder, now, event);
        } else if (*at != ESC) {
            *event = plain_byte(decoder, (unsigned char)*at);
        } else if ((length = sequence_length(at, decoder->end - decoder->start)) > 0) {
            decoder->pasting = length == 6 && memcmp(at, "\033[200~", 6) == 0;
            *event = interpret(decoder, at, length);
        } else {
            length = handle_unfinished_sequence(decoder, now, event);
        }
        if (length == 0)
            return false;
        decoder->start += length;
    }
    return event->kind != EVENT_NONE;
}
