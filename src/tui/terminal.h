// The only code that knows curses: it paints a canvas, and sets and restores the terminal's modes.
#ifndef JUMPTUNE_TUI_TERMINAL_H
#define JUMPTUNE_TUI_TERMINAL_H

#include "draw/canvas.h"

// Whether input and output are a terminal that could show a screen.
bool terminal_is_there(void);

// `*stand_in` is the type used in place of an unknown TERM, or NULL.
bool terminal_open(bool mouse, const char **stand_in);
void terminal_close(void);

// For Ctrl-Z, and for coming back from it or from any other stop.
void terminal_suspend(void);
void terminal_resume(void);

// The answer, if any, comes as input. Only the first call asks.
void terminal_ask_for_key_releases(void);

// For a terminal that has them. Every way of leaving the screen turns them off.
void terminal_report_key_releases(bool on);

// Whether it has taken in what was last painted, as far as can be told.
bool terminal_is_ready(void);

void terminal_size(int *width, int *height);
void terminal_paint(const Canvas *canvas);

// Asks the terminal, wherever it is, to put the text on its clipboard.
void terminal_copy(const char *text);

// The Key that terminfo gives an escape sequence, or 0.
int terminal_lookup_key(const char *sequence);

#endif
