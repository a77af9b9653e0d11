// The elements of an SVG picture. Lengths are in the picture's own pixels.
#ifndef JUMPTUNE_DRAW_SVG_H
#define JUMPTUNE_DRAW_SVG_H

#include "draw/series.h"

#include "base/text.h"

#define SVG_INK "#222"

// Starts a picture with a white background and a heading.
void svg_begin(Text *out, double width, double height, const char *title);
void svg_end(Text *out);

void svg_box(Text *out, double x, double y, double width, double height, const char *fill);
void svg_dot(Text *out, double x, double y, const char *fill);
void svg_line(Text *out, const Point *points, int count, const char *stroke, bool is_dashed);

// `anchor` is "start", "middle" or "end". The text may be a user's.
void svg_text(Text *out, double x, double y, const char *anchor, const char *text);

#endif
