// The only code that knows curses: it paints a canvas, and sets and restores the terminal's modes.
#ifndef JUMPTUNE_TUI_TERMINAL_H
#define JUMPTUNE_TUI_TERMINAL_H

#include "draw/canvas.h"

// Whether input and output are a terminal that could show a screen.
bool terminal_is_available(void);

// Sets `*stand_in` to the terminal type used in place of an unknown TERM, or to NULL.
bool terminal_open(bool mouse, const char **fallback_term);
void terminal_close(void);

// For Ctrl-Z, and for coming back from it or from any other stop.
void terminal_suspend(void);
void terminal_resume(void);

// Asks whether the terminal can report key releases. Any reply arrives as input. Only the first
// call asks.
void terminal_ask_for_key_releases(void);

// Turns key release reports on or off, on a terminal that supports them. Every way of leaving the
// screen turns them off.
void terminal_report_key_releases(bool on);

// Whether the terminal has consumed the last output, as far as can be told.
bool terminal_is_ready(void);

void terminal_size(int *width, int *height);
void terminal_paint(const Canvas *canvas);

// Asks the terminal to put the text on its clipboard, with OSC 52, which also works over SSH.
void terminal_copy(const char *text);

// The PRESS_ key that terminfo gives for an escape sequence, or 0.
int terminal_lookup_key(const char *sequence);

#endif
