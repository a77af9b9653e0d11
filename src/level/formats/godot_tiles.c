// The cells of Godot's tile maps, and the collision shapes of their tile sets.
#include "level/formats/godot_nodes.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    TileShape shape;
    int next; // 1 + the tile's next shape; 0 for none
} ListedShape;

typedef struct {
    Codebase *codebase;
    Point size; // of a cell
    Map first;  // by tile_key; 1 + the tile's first shape
    LIST_OF(ListedShape) shapes;
} TileSet;

// Which tile a cell has. In Godot 3 `source` is the tile's number.
typedef struct {
    unsigned source, x, y, alternative;
} TileId;

// For the shapes of a Godot 3 tile that is no atlas.
enum { ANY_PLACE = 0xFFFF };

static size_t tile_key(TileId id) {
    return (size_t)((uint64_t)(id.source & 0xFFFFU) << 48 ^ (uint64_t)(id.x & 0xFFFFU) << 32 ^
                    (id.y & 0xFFFFU) << 16 ^ (id.alternative & 0xFFFU));
}

static int first_shape(const TileSet *set, TileId id) {
    return map_get(&set->first, set, tile_key(id));
}

static void add_shape(TileSet *set, TileId id, Affine to_cell, Points points, bool is_one_way) {
    if (points.count >= 2) {
        const ListedShape listed = {tile_shape_of(to_cell, points.items, points.count,
                                                  is_one_way ? BLOCK_ONE_WAY : BLOCK_SOLID),
                                    first_shape(set, id)};
        map_set(&set->first, set, tile_key(id), 1 + LIST_ADD(set->shapes, listed));
    }
    free(points.items);
}

static unsigned whole_of(double number) {
    return fabs(number) < 0x1p40 ? (unsigned)(int64_t)number : 0;
}

static const char *text_after(Excerpt within, const char *key) {
    const char *at = excerpt_find(within, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), " ") : NULL;
}

static void read_godot_3_shape(TileSet *set, Resource tiles, Excerpt entry, TileId id) {
    const Point place = vector_in(text_after(entry, "\"autotile_coord\":"), (Point){0, 0});
    const char *one_way = text_after(entry, "\"one_way\":");
    Points columns = points_in(text_after(entry, "\"shape_transform\":"));
    Affine to_cell = {.xx = 1 / set->size.x, .yy = 1 / set->size.y};
    if (columns.count == 3)
        to_cell = affine_join(to_cell,
                              (Affine){columns.items[0].x, columns.items[1].x, columns.items[0].y,
                                       columns.items[1].y, columns.items[2].x, columns.items[2].y});
    if (id.x != ANY_PLACE)
        id = (TileId){id.source, whole_of(place.x), whole_of(place.y), 0};
    add_shape(set, id, to_cell,
              shape_points(set->codebase, tiles.file, text_after(entry, "\"shape\":")),
              one_way && *one_way == 't');
    free(columns.items);
}

// Lines such as 3/tile_mode = 1, and 3/shapes = [ {...}, {...} ] over several.
static void read_godot_3_tiles(TileSet *set, Resource tiles) {
    bool is_atlas = false;
    for (const char *line = tiles.body.start; line < tiles.body.end;
         line = line_after(line, tiles.body.end)) {
        char *key;
        const unsigned number = (unsigned)strtoul(line, &key, 10);
        if (key > line && strncmp(key, "/tile_mode = ", 13) == 0)
            is_atlas = key[13] != '0';
        if (key == line || strncmp(key, "/shapes = ", 10) != 0)
            continue;
        const TileId id = {number, is_atlas ? 0 : ANY_PLACE, ANY_PLACE, 0};
        for (const char *at = key; *(at += strcspn(at, "{]")) == '{' && at < tiles.body.end;) {
            const char *end = at + strcspn(at, "}");
            read_godot_3_shape(set, tiles, excerpt_from(tiles.body, at, end), id);
            at = line = end;
        }
    }
}

// Lines such as 2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(...).
static void read_atlas(TileSet *set, Resource atlas, unsigned source, unsigned stopping_layers) {
    const Affine to_cell = {.xx = 1 / set->size.x, .yy = 1 / set->size.y, .x = 0.5, .y = 0.5};
    for (const char *line = atlas.body.start; line < atlas.body.end;
         line = line_after(line, atlas.body.end)) {
        const Excerpt text = excerpt_from(atlas.body, line, line_after(line, atlas.body.end));
        const char *points = text_after(text, "/points =");
        NumberList key =
            numbers_read(points ? phrase("%.*s", (int)strcspn(line, "=\n"), line).text : "");
        if (key.count == 5 && (stopping_layers >> (whole_of(key.items[3]) & 31U) & 1U)) {
            const Excerpt next = excerpt_from(text, text.end, line_after(text.end, atlas.body.end));
            const TileId id = {source, whole_of(key.items[0]), whole_of(key.items[1]),
                               whole_of(key.items[2])};
            add_shape(set, id, to_cell, points_in(points),
                      excerpt_find(next, "/one_way = true") != NULL);
        }
        free(key.items);
    }
}

static void read_godot_4_tiles(TileSet *set, Resource tiles, unsigned mask) {
    unsigned stopping_layers = 0;
    for (unsigned i = 0; i < 32; i++) {
        const char *layer =
            excerpt_value(tiles.body, phrase("physics_layer_%u/collision_layer", i).text);
        stopping_layers |= layer && (strtoul(layer, NULL, 10) & mask) ? 1U << i : 0;
    }
    for (const char *line = tiles.body.start; line < tiles.body.end;
         line = line_after(line, tiles.body.end)) {
        Resource atlas;
        if (strncmp(line, "sources/", 8) == 0 &&
            resource_find(
                set->codebase, tiles.file,
                text_after(excerpt_from(tiles.body, line, line_after(line, tiles.body.end)), "="),
                &atlas, NULL))
            read_atlas(set, atlas, (unsigned)strtoul(line + 8, NULL, 10), stopping_layers);
    }
}

typedef LIST_OF(uint32_t) Words;

// Three words for each cell. A TileMapLayer has them as bytes, after two of its own.
static Words words_in(const char *value) {
    const char *open = value + strcspn(value, "(\n");
    NumberList numbers = numbers_read(*open == '(' && open[1] != '"' ? open : "");
    Words words = {0};
    Text bytes = {0};
    const bool has_bytes = strncmp(value, "PackedByteArray", strlen("PackedByteArray")) == 0;
    if (*open == '(' && open[1] == '"')
        base64_decode(open + 2, &bytes);
    for (int i = 0; i < numbers.count; i++) {
        if (has_bytes)
            text_add_char(&bytes, (char)whole_of(numbers.items[i]));
        else
            LIST_ADD(words, whole_of(numbers.items[i]));
    }
    for (size_t at = 2; at + 4 <= bytes.length; at += 4)
        LIST_ADD(words, word_at(bytes.bytes + at));
    free(numbers.items);
    text_free(&bytes);
    return words;
}

static double signed_half(uint32_t word) {
    return (double)(word & 0x7FFFU) - (word & 0x8000U);
}

// `set` is NULL if every tile is solid.
static void add_cells(Level *level, Affine grid, const TileSet *set, const char *data) {
    const bool is_godot_3 = strncmp(data, "Pool", 4) == 0;
    Words words = words_in(data);
    if (words.count > 3 * LEVEL_MAX_CELLS)
        level_refuse(level, "it is past the limit of 4,000,000 cells");
    for (int i = 0; i + 2 < words.count && !level->problem; i += 3) {
        const uint32_t *word = &words.items[i];
        const Point cell = {signed_half(word[0]), signed_half(word[0] >> 16)};
        const TileId id = is_godot_3 ? (TileId){word[1], word[2], word[2] >> 16, 0}
                                     : (TileId){word[1], word[1] >> 16, word[2], word[2] >> 16};
        const unsigned flips = (is_godot_3 ? word[1] >> 29 : word[2] >> 28) & 7U;
        if (!set) {
            level_add_tile(level, grid, cell, FULL_TILE, 0);
            continue;
        }
        int shape = first_shape(set, id);
        if (!shape && is_godot_3)
            shape = first_shape(set, (TileId){id.source, ANY_PLACE, ANY_PLACE, 0});
        for (; shape; shape = set->shapes.items[shape - 1].next)
            level_add_tile(level, grid, cell, set->shapes.items[shape - 1].shape, flips);
    }
    free(words.items);
}

bool godot_stops_player(const TileMaps *maps, const SceneNode *node, unsigned layer) {
    const Excerpt file = node->layers[0].file;
    const bool is_godot_3 = node->layer_count > 0 && scene_is_of_godot_3(file);
    return (layer & maps->mask) ||
           (is_godot_3 && (whole_of(node_number(node, "collision_mask", 1)) & maps->layer));
}

// Fills in the set, and gives where its size was read. False if the map stops nothing.
static bool read_tile_set(TileSet *set, const TileMaps *maps, const SceneNode *node, Level *level,
                          Excerpt *size_at) {
    Excerpt file = {0};
    Resource tiles = {.body = {NO_FILE, "", "", ""}};
    const char *reference = node_value(node, "tile_set", &file);
    const bool has_set = resource_find(set->codebase, file, reference, &tiles, NULL);
    const bool is_godot_3 = reference && scene_is_of_godot_3(file);
    const char *size = is_godot_3 ? node_value(node, "cell_size", size_at)
                                  : excerpt_value(tiles.body, "tile_size");
    if (!is_godot_3)
        *size_at = tiles.file;
    if (!size)
        *size_at = file;
    size_at->start = size ? size : reference;
    set->size = vector_in(size, is_godot_3 ? (Point){64, 64} : (Point){16, 16});
    if (node_number(node, "mode", 0) != 0 || excerpt_value(tiles.body, "tile_shape"))
        level_refuse(level, "the tiles of %s are not square", node->name);
    if (reference && !has_set && !maps->source->solid)
        level_refuse(level,
                     "the tile set of %s is missing or is not saved as text; give --solid %s",
                     node->name, node->name);
    if (!has_set || !node_flag(node, "collision_enabled", true))
        return false;
    if (!is_godot_3)
        read_godot_4_tiles(set, tiles, maps->mask);
    else if (godot_stops_player(maps, node, whole_of(node_number(node, "collision_layer", 1))))
        read_godot_3_tiles(set, tiles);
    return set->shapes.count > 0;
}

static void take_grid(Level *level, const Codebase *codebase, Affine grid, Excerpt size_at) {
    level->room.tile = hypot(grid.xy, grid.yy);
    level->origin = (Point){grid.x, grid.y};
    quote_free(&level->tile_quote);
    level->tile_quote = quote_in_scene(codebase, size_at.file, size_at.start);
}

void godot_tile_map_add(TileMaps *maps, const SceneNode *node, Level *level, bool adds_tiles) {
    enum { MAX_LAYERS = 32 };
    const char *solid = maps->source->solid;
    TileSet set = {.codebase = maps->source->codebase};
    Excerpt size_at = {0};
    const bool has_shapes = read_tile_set(&set, maps, node, level, &size_at);
    const Affine grid = affine_join(node->place, (Affine){.xx = set.size.x, .yy = set.size.y});
    for (int i = -2; i < MAX_LAYERS && node_flag(node, "enabled", true); i++) {
        const char *data = node_value(node,
                                      i >= 0    ? phrase("layer_%d/tile_data", i).text
                                      : i == -1 ? "tile_data"
                                                : "tile_map_data",
                                      NULL);
        if (!data || !node_flag(node, phrase("layer_%d/enabled", i).text, true))
            continue;
        const char *quoted = node_value(node, phrase("layer_%d/name", i).text, NULL);
        const Symbol name =
            quoted && *quoted && quoted[1] != '"' ? symbol_until(quoted + 1, "\"\n") : node->name;
        const size_t length = strcspn(data, "\n");
        maps->has_tiles |= length > strlen("PackedInt32Array(  )");
        if (!adds_tiles)
            text_printf(&maps->layers, "%s%s", maps->layers.length > 0 ? ", " : "", name);
        level->omissions |= omission_of_name(name);
        if (solid ? !name_is_listed(name, solid) && !name_is_listed(node->name, solid)
                  : !has_shapes)
            continue;
        if (adds_tiles)
            add_cells(level, grid, solid ? NULL : &set, data);
        else if (length > maps->longest && size_at.start)
            take_grid(level, set.codebase, grid, size_at);
        maps->longest = length > maps->longest ? length : maps->longest;
    }
    map_free(&set.first);
    free(set.shapes.items);
}
