#include "level/picture.h"

#include <math.h>

// Cells are about twice as high as wide, so a tile has twice the columns that it has rows.
typedef struct {
    Pane pane;
    double left, top; // of the first cell
    double cell_width, cell_height;
} Window;

// The first of `shown` tiles. It moves in strides, so that running does not redraw all on each
// frame.
static double first_shown(double low, double high, double centre, double shown) {
    const double stride = fmax(1, floor(shown / 4));
    if (high - low <= shown)
        return floor(low - (shown - (high - low)) / 2 + 1e-6);
    const double wanted = stride * round((centre - shown / 2) / stride);
    return fmin(fmax(wanted, floor(fmin(low, centre - 1))), ceil(fmax(high, centre + 2) - shown));
}

static Window window_of(Pane pane, const LevelPicture *picture) {
    const Level *level = picture->level;
    const Box bounds = level->room.bounds;
    const double tile = level->room.tile;
    const double wide = (bounds.right - bounds.left) / tile,
                 high = (bounds.top - bounds.bottom) / tile + 3;
    const double zoom = fmax(1, floor(fmin(3, fmin(pane.width / (2 * wide), pane.height / high))));
    const Point low = {(bounds.left - level->origin.x) / tile,
                       (bounds.bottom - level->origin.y) / tile};
    const double column = first_shown(
        low.x, low.x + wide, (picture->centre.x - level->origin.x) / tile, pane.width / (2 * zoom));
    const double row = first_shown(
        low.y, low.y + high, (picture->centre.y - level->origin.y) / tile, pane.height / zoom);
    return (Window){pane, level->origin.x + column * tile,
                    level->origin.y + (row + pane.height / zoom) * tile, tile / (2 * zoom),
                    tile / zoom};
}

static int column_of(const Window *window, double x) {
    return (int)fmax(-1, fmin(window->pane.width, floor((x - window->left) / window->cell_width)));
}

// The row that is just above that height.
static int row_above(const Window *window, double height) {
    return (int)fmax(-2, fmin(window->pane.height,
                              floor((window->top - height) / window->cell_height + 0.5) - 1));
}

// Every box gets at least one cell.
static void fill(const Window *window, Box box, char glyph, Role role) {
    const int left = column_of(window, box.left + window->cell_width / 2),
              top = row_above(window, box.top) + 1;
    const int right = max_int(left, column_of(window, box.right - window->cell_width / 2));
    const int bottom = max_int(top, row_above(window, box.bottom));
    for (int y = max_int(0, top); y <= min_int(bottom, window->pane.height - 1); y++)
        for (int x = max_int(0, left); x <= min_int(right, window->pane.width - 1); x++)
            pane_put(window->pane, x, y, glyph, role);
}

static void mark(const Window *window, Point point, char glyph, Role role) {
    const int x = column_of(window, point.x), y = row_above(window, point.y);
    if (pane_contains(window->pane, window->pane.x + x, window->pane.y + y) &&
        (glyph != '.' || pane_glyph(window->pane, x, y) == ' '))
        pane_put(window->pane, x, y, glyph, role);
}

static void draw_ledges(const Window *window, const LevelPicture *picture) {
    static const struct {
        char glyph;
        Role role;
    } MARKS[LEDGE_STATE_COUNT] = {[LEDGE_OUT_OF_REACH] = {'-', ROLE_TEXT},
                                  [LEDGE_REACHED] = {'=', ROLE_ARC},
                                  [LEDGE_LOST] = {'X', ROLE_WARNING},
                                  [LEDGE_GAINED] = {'+', ROLE_GAIN}};
    for (int i = 0; i < picture->survey->ledges.count; i++) {
        const Ledge *ledge = &picture->survey->ledges.items[i];
        const LedgeState state = survey_state(picture->survey, i);
        fill(window, (Box){ledge->left, ledge->top, ledge->right, ledge->top}, MARKS[state].glyph,
             i == picture->chosen ? ROLE_SELECTED : MARKS[state].role);
        if (i == picture->chosen)
            mark(window, (Point){(ledge->left + ledge->right) / 2, ledge->top}, 'v', ROLE_MARK);
    }
}

void level_picture_draw(Pane pane, const LevelPicture *picture) {
    const Window window = window_of(pane, picture);
    const Room *room = &picture->level->room;
    for (int i = 0; i < room->blocks.count; i++) {
        Block block = room->blocks.items[i];
        if (block.kind == BLOCK_ONE_WAY)
            block.box.bottom = block.box.top;
        fill(&window, block.box, block.kind == BLOCK_SPRING ? '^' : '#',
             block.kind == BLOCK_SPRING ? ROLE_MARK : ROLE_TEXT);
    }
    if (picture->survey)
        draw_ledges(&window, picture);
    for (int i = 0; i < picture->path_count; i++)
        mark(&window, picture->path[i], '.', ROLE_MARK);
    mark(&window, picture->player, '@', ROLE_HEADING);
}
