#include "draw/room_picture.h"

#include "settings/format.h"

#include <math.h>

typedef struct {
    Pane pane;
    const TestRoom *test;
    double columns_per_unit, rows_per_unit;
    int ground; // the row that the hero is on at height 0
} Picture;

static int row_of(const Picture *picture, double height) {
    return picture->ground -
           (int)fmax(-1e6, fmin(1e6, floor(height * picture->rows_per_unit + 1e-6)));
}

static bool is_solid(const Picture *picture, int x, int y) {
    const TestRoom *test = picture->test;
    const double at = (x + 0.5) / picture->columns_per_unit;
    const double floor = room_floor_at(&test->room, at), ceiling = room_ceiling_at(&test->room, at);
    return (floor != test->pit && y > row_of(picture, floor)) ||
           (!isinf(ceiling) && y < row_of(picture, ceiling));
}

// Labels each ledge with its height, and the gap with its width, in tiles.
static void draw_labels(const Picture *picture, const TestRoom *test, double tile) {
    const Room *room = &test->room;
    for (int first = 0, end = 0; first < room->columns; first = end) {
        const double floor = room->floor[first];
        while (end < room->columns && room->floor[end] == floor)
            end++;
        const Phrase label =
            floor == test->pit
                ? phrase("gap %s", format_number(round((end - first) * room->tile / tile)).text)
                : format_signed(round(floor / tile));
        const int x = (int)((first + end) / 2.0 * room->tile * picture->columns_per_unit) -
                      text_width(label.text) / 2;
        if (floor != 0)
            pane_text(picture->pane, x,
                      floor == test->pit ? picture->pane.height - 1 : row_of(picture, floor) + 2,
                      ROLE_MARK, label.text);
    }
}

// Draws one point of the path. Walls are drawn to the nearest column, so a point beside one may
// fall on it. It is then moved one column aside.
static void draw_point(const Picture *picture, Point point, char glyph, Role role) {
    const int y = clamp_int(row_of(picture, point.y), 0, picture->pane.height - 1);
    const double exact = point.x * picture->columns_per_unit;
    int x = clamp_int((int)exact, 0, picture->pane.width - 1);
    if (is_solid(picture, x, y))
        x += exact - x < 0.5 ? -1 : 1;
    pane_put(picture->pane, clamp_int(x, 0, picture->pane.width - 1), y, glyph, role);
}

void room_picture_draw(Pane pane, const TestRoom *test, double tile, const Point *path, int count) {
    enum { ROWS_BELOW = 2 };
    const double width = test->room.columns * test->room.tile;
    const Picture picture = {pane, test, pane.width / width,
                             max_int(1, pane.height - ROWS_BELOW - 1) / test->top,
                             pane.height - ROWS_BELOW - 1};
    for (int x = 0; x < pane.width; x++)
        for (int y = 0; y < pane.height; y++)
            if (is_solid(&picture, x, y))
                pane_put(pane, x, y, '#', ROLE_TEXT);
    draw_labels(&picture, test, tile);
    for (int i = 0; i < count; i++)
        draw_point(&picture, path[i], i + 1 < count ? '.' : '@',
                   i + 1 < count ? ROLE_ARC : ROLE_HEADING);
}
