#include "draw/canvas.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

Pane canvas_pane(Canvas *canvas) {
    return (Pane){.canvas = canvas, .width = canvas->width, .height = canvas->height};
}

Pane canvas_reset(Canvas *canvas, int width, int height) {
    Cell *cells = memory_resize(canvas->cells, (size_t)width * (size_t)height, sizeof(Cell));
    *canvas = (Canvas){width, height, cells, 0};
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (Cell){' ', ROLE_TEXT};
    return canvas_pane(canvas);
}

void canvas_free(Canvas *canvas) {
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Cell canvas_at(const Canvas *canvas, int x, int y) {
    return canvas->cells[y * canvas->width + x];
}

static int used_columns(const Canvas *canvas, int y) {
    int columns = canvas->width;
    while (columns > 0 && canvas_at(canvas, columns - 1, y).glyph == ' ')
        columns--;
    return columns;
}

int canvas_used_rows(const Canvas *canvas) {
    int rows = canvas->height;
    while (rows > 0 && used_columns(canvas, rows - 1) == 0)
        rows--;
    return rows;
}

static void add_glyph(Text *out, wchar_t glyph) {
    char bytes[MB_LEN_MAX];
    const int length = glyph ? wctomb(bytes, glyph) : 0;
    if (length > 0)
        text_add_span(out, bytes, (size_t)length);
}

void canvas_to_text(const Canvas *canvas, Text *out) {
    for (int y = 0, rows = canvas_used_rows(canvas); y < rows; y++) {
        for (int x = 0, columns = used_columns(canvas, y); x < columns; x++)
            add_glyph(out, canvas_at(canvas, x, y).glyph);
        text_add_char(out, '\n');
    }
}

Pane pane_part(Pane pane, int x, int y, int width, int height) {
    x = clamp_int(x, 0, pane.width);
    y = clamp_int(y, 0, pane.height);
    return (Pane){pane.canvas, pane.x + x, pane.y + y, clamp_int(width, 0, pane.width - x),
                  clamp_int(height, 0, pane.height - y)};
}

Pane pane_take_top(Pane *pane, int rows) {
    Pane strip = pane_part(*pane, 0, 0, pane->width, rows);
    *pane = pane_part(*pane, 0, strip.height, pane->width, pane->height);
    return strip;
}

Pane pane_take_bottom(Pane *pane, int rows) {
    Pane rest = pane_take_top(pane, pane->height - rows);
    Pane strip = *pane;
    *pane = rest;
    return strip;
}

Pane pane_take_left(Pane *pane, int columns) {
    Pane strip = pane_part(*pane, 0, 0, columns, pane->height);
    *pane = pane_part(*pane, strip.width, 0, pane->width, pane->height);
    return strip;
}

Pane pane_take_right(Pane *pane, int columns) {
    Pane rest = pane_take_left(pane, pane->width - columns);
    Pane strip = *pane;
    *pane = rest;
    return strip;
}

bool pane_contains(Pane pane, int x, int y) {
    return x >= pane.x && x < pane.x + pane.width && y >= pane.y && y < pane.y + pane.height;
}

wchar_t pane_glyph(Pane pane, int x, int y) {
    if (!pane_contains(pane, pane.x + x, pane.y + y))
        return '\0';
    return canvas_at(pane.canvas, pane.x + x, pane.y + y).glyph;
}

void pane_put(Pane pane, int x, int y, wchar_t glyph, Role role) {
    if (pane_contains(pane, pane.x + x, pane.y + y))
        pane.canvas->cells[(pane.y + y) * pane.canvas->width + pane.x + x] =
            (Cell){glyph, (unsigned char)role};
    else
        pane.canvas->clipped_glyphs += glyph != ' ';
}

void pane_fill(Pane pane, char glyph, Role role) {
    for (int y = 0; y < pane.height; y++)
        pane_repeat(pane, 0, y, glyph, pane.width, role);
}

void pane_copy(Pane pane, const Canvas *source, int first_row) {
    for (int y = 0; y < min_int(pane.height, source->height - first_row); y++) {
        for (int x = 0; x < source->width; x++) {
            Cell cell = canvas_at(source, x, first_row + y);
            pane_put(pane, x, y, cell.glyph, (Role)cell.role);
        }
    }
    pane.canvas->clipped_glyphs += source->clipped_glyphs;
}

int pane_repeat(Pane pane, int x, int y, char glyph, int count, Role role) {
    for (int i = 0; i < count; i++)
        pane_put(pane, x++, y, glyph, role);
    return x;
}

typedef struct {
    wchar_t glyph; // 0 for a byte that is escaped
    size_t length; // in bytes
    int width;     // in columns
} Character;

static Character character_at(const char *text) {
    enum { ESCAPE_WIDTH = 4 };
    wchar_t glyph;
    if (*text >= ' ' && *text <= '~')
        return (Character){(unsigned char)*text, 1, 1};
    const size_t length = mbrtowc(&glyph, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
    if (length > 1 && length <= MB_LEN_MAX && wcwidth(glyph) > 0)
        return (Character){glyph, length, wcwidth(glyph)};
    return (Character){0, 1, ESCAPE_WIDTH};
}

static size_t character_length(const char *text) {
    return character_at(text).length;
}

// Draws the character that starts the text, and moves both `x` and the text past it.
static void put_character(Pane pane, int *x, int y, const char **text, Role role) {
    const Character character = character_at(*text);
    if (!character.glyph) {
        pane_text(pane, *x, y, role, phrase("\\x%02X", (unsigned char)**text).text);
    } else if (character.width == 1) {
        pane_put(pane, *x, y, character.glyph, role);
    } else if (*x + character.width <= pane.width) {
        pane_put(pane, *x, y, character.glyph, role);
        pane_put(pane, *x + 1, y, 0, role);
    }
    *x += character.width;
    *text += character.length;
}

int text_width(const char *text) {
    int width = 0;
    for (; *text; text += character_length(text))
        width += character_at(text).width;
    return width;
}

int pane_text(Pane pane, int x, int y, Role role, const char *text) {
    while (*text)
        put_character(pane, &x, y, &text, role);
    return x;
}

int pane_printf(Pane pane, int x, int y, Role role, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    x = pane_text(pane, x, y, role, text.bytes);
    text_free(&text);
    return x;
}

void pane_text_right(Pane pane, int end, int y, Role role, const char *text) {
    pane_text(pane, end - text_width(text), y, role, text);
}

void pane_text_fitted(Pane pane, int x, int y, Role role, const char *text) {
    bool fits = x + text_width(text) <= pane.width;
    while (*text && (fits || x + character_at(text).width <= pane.width - 3))
        put_character(pane, &x, y, &text, role);
    if (!fits)
        pane_repeat(pane, x, y, '.', min_int(3, pane.width - x), role);
}

// Where the row that starts at `text` should end.
static const char *row_end(const char *text, int width, bool verbatim) {
    const char *last_space = NULL;
    const char *at = text;
    for (int used = 0; *at && (verbatim || *at != '\n'); at += character_length(at)) {
        if (*at == ' ' && at > text)
            last_space = at;
        used += character_at(at).width;
        if (used > width && at > text)
            return last_space ? last_space : at;
    }
    return at;
}

// Returns the number of rows. If the pane has no canvas, it draws nothing.
static int wrap(Pane pane, Role role, const char *text, bool verbatim) {
    int y = 0;
    for (; *text; y++) {
        const char *end = row_end(text, pane.width, verbatim);
        for (int x = 0; pane.canvas && text < end;) {
            const bool is_space = *text == '~' && !verbatim;
            put_character(pane, &x, y, &text, role);
            if (is_space)
                pane_put(pane, x - 1, y, ' ', role);
        }
        text = end;
        if (*text == ' ' || (*text == '\n' && !verbatim))
            text++;
    }
    return y;
}

int pane_wrap(Pane pane, Role role, const char *text) {
    return wrap(pane, role, text, false);
}

int pane_wrap_verbatim(Pane pane, Role role, const char *text) {
    return wrap(pane, role, text, true);
}

int wrapped_rows(const char *text, int width) {
    return wrap((Pane){.width = width}, ROLE_TEXT, text, true);
}
