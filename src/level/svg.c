// A level as a picture to share, with the way to each platform.
#include "draw/svg.h"
#include "level/picture.h"

#include <math.h>

// In the picture's own pixels.
enum {
    MARGIN = 16,
    HEADING = 72,
    MIN_WIDTH = 640,
    MAX_SIDE = 4000,
    MAX_TILE = 24,
    KEY_WIDTH = 150
};

static const struct {
    const char *colour, *name;
} STATES[LEDGE_STATE_COUNT] = {[LEDGE_OUT_OF_REACH] = {"#555", "out of reach"},
                               [LEDGE_REACHED] = {"#0072b2", "in reach"},
                               [LEDGE_LOST] = {"#d55e00", "lost"},
                               [LEDGE_GAINED] = {"#009e73", "gained"}};

static void add_box(Text *out, Affine place, Box box, const char *colour) {
    const Box placed = affine_bounds(place, box);
    svg_box(out, placed.left, placed.bottom, placed.right - placed.left, placed.top - placed.bottom,
            colour);
}

static void add_ledge(Text *out, const Survey *survey, Affine place, int index) {
    const Ledge *ledge = &survey->ledges.items[index];
    const LedgeState state = survey_state(survey, index);
    Series path = survey_path(survey, index);
    for (int i = 0; i < path.points.count; i++)
        path.points.items[i] = affine_apply(place, path.points.items[i]);
    if (path.points.count > 1)
        svg_line(out, path.points.items, path.points.count, STATES[state].colour,
                 state == LEDGE_LOST);
    series_free(&path);
    add_box(out, place,
            (Box){ledge->left, ledge->top - survey->level->room.tile / 3, ledge->right, ledge->top},
            STATES[state].colour);
    const Point above = affine_apply(place, (Point){(ledge->left + ledge->right) / 2, ledge->top});
    if (state == LEDGE_LOST || state == LEDGE_GAINED)
        svg_text(out, above.x, above.y - 4, "middle", STATES[state].name);
}

void level_svg(const Survey *survey, Text *out) {
    static const char *const FILLS[] = {
        [BLOCK_SOLID] = "#ccc", [BLOCK_ONE_WAY] = "#eee", [BLOCK_SPRING] = "#e69f00"};
    const Room *room = &survey->level->room;
    const Player *player = &survey->after.start;
    const Box start = body_box(player->moves->body, player->hero.x, player_height(player));
    const Box shown = {fmin(room->bounds.left, start.left), room->bounds.bottom,
                       fmax(room->bounds.right, start.right),
                       fmax(room->bounds.top + 4 * room->tile, start.top)};
    const double scale = fmin(MAX_TILE / room->tile,
                              MAX_SIDE / fmax(shown.right - shown.left, shown.top - shown.bottom));
    const Affine place = {.xx = scale,
                          .yy = -scale,
                          .x = MARGIN - shown.left * scale,
                          .y = HEADING + shown.top * scale};
    svg_begin(out, fmax(MIN_WIDTH, (shown.right - shown.left) * scale + 2 * MARGIN),
              HEADING + (shown.top - shown.bottom) * scale + MARGIN, survey->level->name);
    for (int state = 0; state < LEDGE_STATE_COUNT; state++) {
        svg_box(out, MARGIN + state * KEY_WIDTH, 36, 12, 12, STATES[state].colour);
        svg_text(out, MARGIN + state * KEY_WIDTH + 18, 46, "start",
                 phrase("%d %s", survey->count[state], STATES[state].name).text);
    }
    svg_text(out, MARGIN, 64, "start",
             "The black box is the player. A line is a jump that reaches a platform; a dashed one "
             "no longer does.");
    for (int i = 0; i < room->blocks.count; i++)
        add_box(out, place, room->blocks.items[i].box, FILLS[room->blocks.items[i].kind]);
    for (int i = 0; i < survey->ledges.count; i++)
        add_ledge(out, survey, place, i);
    add_box(out, place, start, SVG_INK);
    svg_end(out);
}
