#include "physics/room.h"

#include "base/common.h"

#include <math.h>
#include <stdlib.h>

// Bounds the index's memory. A room that would need more gets larger cells.
enum { MAX_INDEX_ENTRIES = 4000000 };

void room_add(Room *room, Box box, BlockKind kind) {
    if (box.left < box.right && box.bottom < box.top)
        LIST_ADD(room->blocks, (Block){box, kind, 0});
}

static int compare_blocks(const void *first, const void *second) {
    const Block *a = first, *b = second;
    const double keys[] = {a->box.top - b->box.top, a->box.bottom - b->box.bottom,
                           (int)a->kind - (int)b->kind, a->box.left - b->box.left};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i] != 0)
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

// Leaves the blocks sorted by their tops.
static void join_rows(Room *room) {
    Block *blocks = room->blocks.items;
    int count = 0;
    if (room->blocks.count > 0)
        qsort(blocks, (size_t)room->blocks.count, sizeof *blocks, compare_blocks);
    for (int i = 0; i < room->blocks.count; i++) {
        Block *last = &blocks[max_int(0, count - 1)];
        const bool is_level = count > 0 && last->box.top == blocks[i].box.top &&
                              last->box.bottom == blocks[i].box.bottom;
        if (is_level && last->kind == blocks[i].kind && last->kind != BLOCK_SPRING &&
            blocks[i].box.left <= last->box.right + room_tolerance(room))
            last->box.right = fmax(last->box.right, blocks[i].box.right);
        else
            blocks[count++] = blocks[i];
    }
    room->blocks.count = count;
}

typedef struct {
    int left, bottom, right, top; // inclusive
} CellRange;

static inline int cell_at(double offset, double size, int count) {
    const double cell = offset / size;
    if (!(cell > 0))
        return 0;
    return cell < count ? (int)cell : count - 1;
}

static inline CellRange cells_of(const Room *room, Box box) {
    const Box *bounds = &room->bounds;
    return (CellRange){cell_at(box.left - bounds->left, room->cell_size, room->columns),
                       cell_at(box.bottom - bounds->bottom, room->cell_size, room->rows),
                       cell_at(box.right - bounds->left, room->cell_size, room->columns),
                       cell_at(box.top - bounds->bottom, room->cell_size, room->rows)};
}

static double count_entries(const Room *room, double size) {
    const Box *bounds = &room->bounds;
    double count =
        ((bounds->right - bounds->left) / size + 1) * ((bounds->top - bounds->bottom) / size + 1);
    for (int i = 0; i < room->blocks.count; i++) {
        const Box *box = &room->blocks.items[i].box;
        count += ((box->right - box->left) / size + 1) * ((box->top - box->bottom) / size + 1) - 1;
    }
    return count;
}

// Counts each cell's blocks in `first`, or else lists them and counts back down.
static void enter_blocks(Room *room) {
    for (int i = 0; i < room->blocks.count; i++) {
        const CellRange cells = cells_of(room, room->blocks.items[i].box);
        for (int y = cells.bottom; y <= cells.top; y++) {
            for (int x = cells.left; x <= cells.right; x++) {
                int *first = &room->first[y * room->columns + x];
                if (room->listed)
                    room->listed[--*first] = i;
                else
                    ++*first;
            }
        }
    }
}

void room_finish(Room *room) {
    Box *bounds = &room->bounds;
    join_rows(room);
    *bounds = room->blocks.count > 0 ? room->blocks.items[0].box : (Box){0};
    for (int i = 1; i < room->blocks.count; i++) {
        const Box *box = &room->blocks.items[i].box;
        *bounds = (Box){fmin(bounds->left, box->left), fmin(bounds->bottom, box->bottom),
                        fmax(bounds->right, box->right), fmax(bounds->top, box->top)};
    }
    room->cell_size = 2 * room->tile;
    while (count_entries(room, room->cell_size) > MAX_INDEX_ENTRIES)
        room->cell_size *= 2;
    room->columns = 1 + (int)((bounds->right - bounds->left) / room->cell_size);
    room->rows = 1 + (int)((bounds->top - bounds->bottom) / room->cell_size);
    const int cells = room->columns * room->rows;
    room->first = memory_zeroed((size_t)cells + 1, sizeof *room->first);
    enter_blocks(room);
    for (int i = 1; i <= cells; i++)
        room->first[i] += room->first[i - 1];
    room->listed = memory_zeroed((size_t)room->first[cells] + 1, sizeof *room->listed);
    enter_blocks(room);
}

void room_free(Room *room) {
    free(room->blocks.items);
    free(room->first);
    free(room->listed);
    *room = (Room){.tile = room->tile};
}

bool room_visit(const Room *room, Box box, bool (*visit)(void *context, const Block *block),
                void *context) {
    const CellRange cells = cells_of(room, box);
    for (int y = cells.bottom; y <= cells.top; y++) {
        const int *first = &room->first[(size_t)y * (size_t)room->columns];
        for (int i = first[cells.left]; i < first[cells.right + 1]; i++) {
            const Block *block = &room->blocks.items[room->listed[i]];
            const bool overlaps = block->box.left < box.right && box.left < block->box.right &&
                                  block->box.bottom < box.top && box.bottom < block->box.top;
            if (overlaps && visit(context, block))
                return true;
        }
    }
    return false;
}

typedef struct {
    BlockKind kind;
    const Block *found;
} Finding;

static bool note_if_of_kind(void *context, const Block *block) {
    Finding *finding = context;
    finding->found = block;
    return block->kind == finding->kind;
}

const Block *room_find(const Room *room, Box box, BlockKind kind) {
    Finding finding = {kind, NULL};
    return room_visit(room, box, note_if_of_kind, &finding) ? finding.found : NULL;
}

Box body_box(Body body, double x, double y) {
    return (Box){x - body.width / 2, y, x + body.width / 2, y + body.height};
}

// The shares of a move during which a point is between two bounds.
typedef struct {
    double enter, leave;
} Passage;

static inline Passage passage_of(double from, double move, double low, double high) {
    if (move == 0)
        return from > low && from < high ? (Passage){-INFINITY, INFINITY}
                                         : (Passage){INFINITY, -INFINITY};
    const double a = (low - from) / move, b = (high - from) / move;
    return a < b ? (Passage){a, b} : (Passage){b, a};
}

typedef struct {
    Body body;
    double x, y, dx, dy, tolerance;
    double share; // of the move, at which the first block is met
    bool is_wall, is_at_corner;
    double edge; // the body's x or y against that block; NAN if none is met
} Sweep;

// A block that the body is already inside does not stop it.
static bool note_if_met(void *context, const Block *block) {
    Sweep *sweep = context;
    const double tolerance = sweep->tolerance;
    const Box around = {block->box.left - sweep->body.width / 2,
                        block->box.bottom - sweep->body.height,
                        block->box.right + sweep->body.width / 2, block->box.top};
    const Passage across =
        passage_of(sweep->x, sweep->dx, around.left + tolerance, around.right - tolerance);
    const Passage up =
        passage_of(sweep->y, sweep->dy, around.bottom + tolerance, around.top - tolerance);
    const bool is_wall = across.enter > up.enter;
    const double enter = is_wall ? across.enter : up.enter;
    if (enter < 0 || enter > sweep->share || enter >= across.leave || enter >= up.leave)
        return false;
    if (block->kind == BLOCK_SPRING || (block->kind == BLOCK_ONE_WAY && (is_wall || sweep->dy > 0)))
        return false;
    // Where two blocks are met at once, their seam is no corner.
    const bool is_first = isnan(sweep->edge) || enter < sweep->share;
    sweep->is_at_corner = (is_first || sweep->is_at_corner) && across.enter >= 0 && up.enter >= 0;
    sweep->share = enter;
    sweep->is_wall = is_wall;
    if (is_wall)
        sweep->edge = sweep->dx > 0 ? around.left : around.right;
    else
        sweep->edge = sweep->dy > 0 ? around.bottom : around.top;
    return false;
}

Contact room_move(const Room *room, Body body, double x, double y, double dx, double dy) {
    Contact contact = {x, y, 0, 0, false};
    while (dx != 0 || dy != 0) {
        Sweep sweep = {body,       contact.x,  contact.y, dx, dy, room_tolerance(room),
                       .share = 1, .edge = NAN};
        Box swept = body_box(body, contact.x, contact.y);
        swept = (Box){swept.left + (dx < 0) * dx, swept.bottom + (dy < 0) * dy,
                      swept.right + (dx > 0) * dx, swept.top + (dy > 0) * dy};
        room_visit(room, swept, note_if_met, &sweep);
        contact.x += dx * sweep.share;
        contact.y += dy * sweep.share;
        if (isnan(sweep.edge))
            break;
        const bool is_at_corner = contact.is_at_corner || sweep.is_at_corner;
        if (sweep.is_wall)
            contact =
                (Contact){sweep.edge, contact.y, dx > 0 ? 1 : -1, contact.floor, is_at_corner};
        else
            contact = (Contact){contact.x, sweep.edge, contact.wall, dy < 0 ? 1 : -1, is_at_corner};
        dx *= sweep.is_wall ? 0 : 1 - sweep.share;
        dy *= sweep.is_wall ? 1 - sweep.share : 0;
    }
    return contact;
}

typedef struct {
    Box soles;
    const Block *floor;
} Standing;

static bool note_if_floor(void *context, const Block *block) {
    Standing *standing = context;
    if (block->kind != BLOCK_SPRING && block->box.top < standing->soles.top)
        standing->floor = block;
    return standing->floor != NULL;
}

const Block *room_floor_at(const Room *room, Body body, double x, double y) {
    const double tolerance = room_tolerance(room);
    Standing standing = {.soles = {x - body.width / 2 + tolerance, y - 2 * tolerance,
                                   x + body.width / 2 - tolerance, y + 2 * tolerance}};
    room_visit(room, standing.soles, note_if_floor, &standing);
    return standing.floor;
}
