// A game's level, in whichever format: its blocks, its start, and what it has that is not
// simulated.
#ifndef JUMPTUNE_LEVEL_LEVEL_H
#define JUMPTUNE_LEVEL_LEVEL_H

#include "draw/series.h"
#include "game/fit/quote.h"
#include "physics/room.h"
#include "source/symbol.h"

enum {
    LEVEL_MAX_MEBIBYTES = 64,
    LEVEL_MAX_CELLS = 4000000, // of all its layers together, unpacked
    LEVEL_MAX_BLOCKS = 1000000,
    LEVEL_MAX_TILES_ACROSS = 100000
};

typedef enum {
    OMITS_SLOPES = 1 << 0,
    OMITS_MOVING_PLATFORMS = 1 << 1,
    OMITS_LADDERS = 1 << 2,
    OMITS_ENEMIES = 1 << 3,
    OMITS_HAZARDS = 1 << 4,
    OMITS_SPRINGS = 1 << 5,
    OMITS_OTHER_SHAPES = 1 << 6
} LevelOmission;

typedef struct {
    Symbol name;    // its file, and for rows in a script their first line
    Symbol problem; // why it cannot be searched, and what to give; NULL if it can
    Room room;
    Point origin;   // the corner at which tile 0,0 starts
    bool is_y_down; // in the numbers of its rows
    bool has_start;
    Point start; // the middle of the player's feet
    Body body;   // zeros if the level does not have it
    Quote tile_quote, body_quote;
    bool has_own_scale; // a Tiled map, which a game may draw larger
    bool has_margin;    // its engine keeps bodies apart
    unsigned omissions;
} Level;

typedef LIST_OF(Level) Levels;

// x' = xx * x + xy * y + x, and likewise for y.
typedef struct {
    double xx, xy, yx, yy, x, y;
} Affine;

static const Affine AFFINE_SAME = {1, 0, 0, 1, 0, 0};

// Scales, then turns, then moves.
Affine affine_of(Point position, double angle, Point scale);

// `inner` is applied first.
Affine affine_join(Affine outer, Affine inner);
Point affine_apply(Affine affine, Point point);
Box affine_bounds(Affine affine, Box box);
Box box_around(const Point *points, int count);

// Keeps the first problem.
void level_refuse(Level *level, const char *format, ...) PRINTF_LIKE(2, 3);

// A slanted edge becomes steps, each at most a tile wide.
void level_add_polygon(Level *level, Affine affine, const Point *points, int count, BlockKind kind);
void level_add_box(Level *level, Affine affine, Box box, BlockKind kind);

// The shape of a tile, in a cell from 0,0 to 1,1.
typedef struct {
    Box box;
    BlockKind kind;
    bool is_slope;
} TileShape;

static const TileShape FULL_TILE = {{0, 0, 1, 1}, BLOCK_SOLID, false};
static const TileShape ONE_WAY_TILE = {{0, 0, 1, 1}, BLOCK_ONE_WAY, false};

// Its bounding box, to the nearest sixteenth of a tile, since shapes are often drawn by hand.
TileShape tile_shape_of(Affine to_cell, const Point *points, int count, BlockKind kind);

typedef enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 } Flip;

// `grid` takes a cell's column and row to the level.
void level_add_tile(Level *level, Affine grid, Point cell, TileShape shape, unsigned flips);

// What an object or a layer of that name is, if it is not simulated; otherwise 0.
unsigned omission_of_name(const char *name);

// Whether the name has one of the words, in any case and with or without "_", "-" and spaces.
bool name_has_word(const char *name, const char *words);

// Whether it is one of a list that is separated by commas.
bool name_is_listed(const char *name, const char *list);

// "slopes and ladders".
void omissions_describe(unsigned omissions, Text *out);

// In the level's own columns and rows.
Point level_to_tiles(const Level *level, Point point);
Point level_from_tiles(const Level *level, Point tiles);

// With a margin, a body does not fit under a ceiling of exactly its own height.
Body level_body_with_margin(const Level *level, Body body);

// Makes its tiles that large, before level_finish.
void level_scale(Level *level, double tile);
void level_finish(Level *level);
void level_free(Level *level);
void levels_free(Levels *levels);

#endif
