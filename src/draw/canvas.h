// A canvas is a grid of cells, and a pane is a clipped rectangle of one to draw in.
#ifndef JUMPTUNE_DRAW_CANVAS_H
#define JUMPTUNE_DRAW_CANVAS_H

#include "base/text.h"

#include <wchar.h>

// What a cell shows, which a terminal may map to a colour. Colour never carries meaning alone:
// whatever has a role also has its own glyph or label.
typedef enum {
    ROLE_TEXT,
    ROLE_HEADING,
    ROLE_SELECTED,
    ROLE_ARC,
    ROLE_MARK,
    ROLE_PINNED,
    ROLE_LOSS,
    ROLE_GAIN,
    ROLE_WARNING,
    ROLE_COUNT
} Role;

typedef struct {
    wchar_t glyph; // 0 in the cell after a character that is two columns wide
    unsigned char role;
} Cell;

typedef struct {
    int width, height;
    Cell *cells;
    int clipped_glyphs; // how many glyphs fell outside their pane
} Canvas;

typedef struct {
    Canvas *canvas;
    int x, y;
    int width, height;
} Pane;

// Resizes and clears the canvas, which starts as {0}. Returns a pane that covers it.
Pane canvas_pane(Canvas *canvas);
Pane canvas_reset(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);
Cell canvas_at(const Canvas *canvas, int x, int y);

// The number of rows down to the last that is not blank.
int canvas_used_rows(const Canvas *canvas);

// Those rows as plain text, without trailing spaces.
void canvas_to_text(const Canvas *canvas, Text *out);

// The part of a rectangle that lies within the pane.
Pane pane_part(Pane pane, int x, int y, int width, int height);

// Each cuts a strip off the pane and returns it.
Pane pane_take_top(Pane *pane, int rows);
Pane pane_take_bottom(Pane *pane, int rows);
Pane pane_take_left(Pane *pane, int columns);
Pane pane_take_right(Pane *pane, int columns);

// `x` and `y` are canvas coordinates. In the other functions they are relative to the pane.
bool pane_contains(Pane pane, int x, int y);

wchar_t pane_glyph(Pane pane, int x, int y);
void pane_put(Pane pane, int x, int y, wchar_t glyph, Role role);
void pane_fill(Pane pane, char glyph, Role role);
void pane_copy(Pane pane, const Canvas *source, int first_row);

// These return the column after what they wrote. A byte of anything that the locale cannot print
// in columns of its own shows as \xNN.
int pane_repeat(Pane pane, int x, int y, char glyph, int count, Role role);
int pane_text(Pane pane, int x, int y, Role role, const char *text);
int pane_printf(Pane pane, int x, int y, Role role, const char *format, ...) PRINTF_LIKE(5, 6);

// Ends the text just before column `end`.
void pane_text_right(Pane pane, int end, int y, Role role, const char *text);

// Ends with "..." if the text does not fit.
void pane_text_fitted(Pane pane, int x, int y, Role role, const char *text);

// Wraps at spaces and newlines, and returns the rows it needs. A "~" is a space that never breaks.
int pane_wrap(Pane pane, Role role, const char *text);

// As pane_wrap, for text that may be a user's: "~" and newline have no special meaning.
int pane_wrap_verbatim(Pane pane, Role role, const char *text);

// The rows that pane_wrap_verbatim would need.
int wrapped_rows(const char *text, int width);

// The width in columns, counting each \xNN escape as 4.
int text_width(const char *text);

#endif
