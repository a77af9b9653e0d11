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

// A cell is solid if its top is.
static bool is_solid(const Picture *picture, int x, int y) {
    const double at = (x + 0.5) / picture->columns_per_unit;
    const double height = fmax(picture->test->room.bounds.bottom / 2,
                               (picture->ground - y + 1 - 1e-5) / picture->rows_per_unit);
    return room_find(&picture->test->room,
                     body_box(point_body(picture->test->room.tile), at, height),
                     BLOCK_SOLID) != NULL;
}

static void draw_labels(const Picture *picture) {
    for (int i = 0; i < COUNT_OF(picture->test->labels); i++) {
        const RoomLabel *label = &picture->test->labels[i];
        const int x =
            (int)(label->x * picture->columns_per_unit) - text_width(label->text.text) / 2;
        const int y =
            label->height < 0 ? picture->pane.height - 1 : row_of(picture, label->height) + 2;
        pane_text(picture->pane, x, y, ROLE_MARK, label->text.text);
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

void room_picture_draw(Pane pane, const TestRoom *test, const Point *path, int count) {
    enum { ROWS_BELOW = 2 };

    const Picture picture = {pane, test, pane.width / test->width,
                             max_int(1, pane.height - ROWS_BELOW - 1) / test->top,
                             pane.height - ROWS_BELOW - 1};
    for (int x = 0; x < pane.width; x++)
        for (int y = 0; y < pane.height; y++)
            if (is_solid(&picture, x, y))
                pane_put(pane, x, y, '#', ROLE_TEXT);
    draw_labels(&picture);
    for (int i = 0; i < count; i++)
        draw_point(&picture, path[i], i + 1 < count ? '.' : '@',
                   i + 1 < count ? ROLE_ARC : ROLE_HEADING);
}
