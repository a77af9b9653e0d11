// Turning the shapes of tiles and colliders into upright boxes.
#include "level/level.h"

#include <math.h>
#include <stdlib.h>

// A turn this small is a slip in the editor, and would make a step of every tile.
static double without_noise(double sine) {
    return fabs(sine - round(sine)) < 5e-4 ? round(sine) : sine;
}

Affine affine_of(Point position, double angle, Point scale) {
    const double cosine = without_noise(cos(angle)), sine = without_noise(sin(angle));
    return (Affine){cosine * scale.x, -sine * scale.y, sine * scale.x,
                    cosine * scale.y, position.x,      position.y};
}

Point affine_apply(Affine affine, Point point) {
    return (Point){affine.xx * point.x + affine.xy * point.y + affine.x,
                   affine.yx * point.x + affine.yy * point.y + affine.y};
}

Affine affine_join(Affine outer, Affine inner) {
    const Point offset = affine_apply(outer, (Point){inner.x, inner.y});
    return (Affine){outer.xx * inner.xx + outer.xy * inner.yx,
                    outer.xx * inner.xy + outer.xy * inner.yy,
                    outer.yx * inner.xx + outer.yy * inner.yx,
                    outer.yx * inner.xy + outer.yy * inner.yy,
                    offset.x,
                    offset.y};
}

Box box_around(const Point *points, int count) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count; i++)
        box = (Box){fmin(box.left, points[i].x), fmin(box.bottom, points[i].y),
                    fmax(box.right, points[i].x), fmax(box.top, points[i].y)};
    return box;
}

Box affine_bounds(Affine affine, Box box) {
    const Point corners[] = {affine_apply(affine, (Point){box.left, box.bottom}),
                             affine_apply(affine, (Point){box.right, box.bottom}),
                             affine_apply(affine, (Point){box.right, box.top}),
                             affine_apply(affine, (Point){box.left, box.top})};
    return box_around(corners, COUNT_OF(corners));
}

static void add_block(Level *level, Box box, BlockKind kind) {
    if (level->room.blocks.count >= LEVEL_MAX_BLOCKS)
        level_refuse(level, "it is past the limit of 1,000,000 solid tiles and boxes");
    if (!level->problem)
        room_add(&level->room, box, kind);
}

// The heights of an edge at the two sides of a strip.
typedef struct {
    double low, high;
} Crossing;

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int compare_crossings(const void *first, const void *second) {
    const Crossing *a = first, *b = second;
    return (a->low + a->high > b->low + b->high) - (a->low + a->high < b->low + b->high);
}

static double height_on_edge(Point a, Point b, double x) {
    return a.y == b.y ? a.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

// No corner of the polygon lies within the strip.
static void add_strip(Level *level, const Point *points, int count, Box strip, BlockKind kind) {
    LIST_OF(Crossing) crossings = {0};
    for (int i = 0; i < count; i++) {
        const Point a = points[i], b = points[(i + 1) % count];
        if (fmin(a.x, b.x) > strip.left || fmax(a.x, b.x) < strip.right)
            continue;
        const double left = height_on_edge(a, b, strip.left),
                     right = height_on_edge(a, b, strip.right);
        LIST_ADD(crossings, (Crossing){fmin(left, right), fmax(left, right)});
        level->omissions |= fabs(left - right) > level->room.tile / 8 ? OMITS_SLOPES : 0;
    }
    if (crossings.count > 0)
        qsort(crossings.items, (size_t)crossings.count, sizeof(Crossing), compare_crossings);
    for (int i = 0; i + 1 < crossings.count; i += 2)
        add_block(
            level,
            (Box){strip.left, crossings.items[i].low, strip.right, crossings.items[i + 1].high},
            kind);
    free(crossings.items);
}

void level_add_polygon(Level *level, Affine affine, const Point *points, int count,
                       BlockKind kind) {
    enum { MAX_CORNERS = 2000, MAX_STEPS_BETWEEN_CORNERS = 64 };
    Point placed[MAX_CORNERS];
    double xs[MAX_CORNERS];
    if (count > MAX_CORNERS)
        level_refuse(level, "a polygon is past the limit of 2,000 corners");
    for (int i = 0; i < count && !level->problem; i++) {
        placed[i] = affine_apply(affine, points[i]);
        xs[i] = placed[i].x;
        if (!isfinite(placed[i].x + placed[i].y))
            level_refuse(level, "a shape has a position that is not a number");
    }
    if (level->problem || count < 3)
        return;
    qsort(xs, (size_t)count, sizeof *xs, compare_doubles);
    for (int i = 1; i < count && !level->problem; i++) {
        const double width = xs[i] - xs[i - 1];
        const int steps =
            (int)fmin(MAX_STEPS_BETWEEN_CORNERS, fmax(width > 0, ceil(width / level->room.tile)));
        for (int step = 0; step < steps; step++) {
            const double right =
                step + 1 == steps ? xs[i] : fmin(xs[i], xs[i - 1] + width * (step + 1) / steps);
            add_strip(level, placed, count,
                      (Box){.left = xs[i - 1] + width * step / steps, .right = right}, kind);
        }
    }
}

void level_add_box(Level *level, Affine affine, Box box, BlockKind kind) {
    const Point corners[] = {
        {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}, {box.left, box.top}};
    if ((affine.xy == 0 && affine.yx == 0) || (affine.xx == 0 && affine.yy == 0) ||
        kind == BLOCK_SPRING)
        add_block(level, affine_bounds(affine, box), kind);
    else
        level_add_polygon(level, affine, corners, COUNT_OF(corners), kind);
}

static double to_sixteenth(double share) {
    const double nearest = round(share * 16) / 16;
    return fabs(nearest - round(nearest)) <= 1.0 / 16 ? round(nearest) : nearest;
}

TileShape tile_shape_of(Affine to_cell, const Point *points, int count, BlockKind kind) {
    const Box bounds = affine_bounds(to_cell, box_around(points, count));
    TileShape shape = {{to_sixteenth(bounds.left), to_sixteenth(bounds.bottom),
                        to_sixteenth(bounds.right), to_sixteenth(bounds.top)},
                       kind,
                       false};
    // A thin platform must not round away.
    if (shape.box.top == shape.box.bottom)
        shape.box.top += 1.0 / 16;
    for (int i = 0; i < count; i++) {
        const Point a = affine_apply(to_cell, points[i]),
                    b = affine_apply(to_cell, points[(i + 1) % count]);
        shape.is_slope |= fabs(a.x - b.x) > 0.2 && fabs(a.y - b.y) > 0.2;
    }
    return shape;
}

void level_add_tile(Level *level, Affine grid, Point cell, TileShape shape, unsigned flips) {
    Box box = shape.box;
    if (flips & FLIP_DIAGONAL)
        box = (Box){box.bottom, box.left, box.top, box.right};
    if (flips & FLIP_X)
        box = (Box){1 - box.right, box.bottom, 1 - box.left, box.top};
    if (flips & FLIP_Y)
        box = (Box){box.left, 1 - box.top, box.right, 1 - box.bottom};
    level->omissions |= shape.is_slope ? OMITS_SLOPES : 0;
    level_add_box(
        level, grid,
        (Box){cell.x + box.left, cell.y + box.bottom, cell.x + box.right, cell.y + box.top},
        shape.kind);
}
