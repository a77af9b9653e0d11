// A Tiled map as a level: which of its tiles and objects are solid, and where the player starts.
#include "io/path.h"
#include "level/formats/tiled_cells.h"

#include <math.h>
#include <stdlib.h>

static const char SOLID_NAMES[] =
    "ground collision collide solid terrain platform wall floor block";
static const char NOT_SOLID_NAMES[] = "background bg foreground underground nocoll nonsolid deco";
static const char SOLID_PROPERTIES[] = "collide collidable collision solid";
static const char ONE_WAY_NAMES[] = "oneway flooronly semisolid jumpthrough passthrough";

// The highest bits of a tile's number flip it.
static const uint32_t NUMBER_BITS = 0x0FFFFFFF;

typedef struct {
    uint32_t number;
    TileShape shape;
} MarkedTile;

typedef struct {
    const LevelSource *source;
    Arena arena;
    Point tile;
    LIST_OF(MarkedTile)
    marked;           // the shapes of the tiles that say they are solid; those of one are together
    Map first_marked; // by the number; 1 + the index
    Map templates;    // by the path; 1 + the index
    LIST_OF(const Element *) template_objects;
    bool goes_by_names; // no tile that is used is marked
    bool is_infinite;   // its layers are in chunks
    double cells;
    int start_rank;
    Text layers;
    Level level;
} TiledMap;

static const Element *read_beside(TiledMap *map, const char *name) {
    char *path = path_sibling(map->level.name, name);
    TextFile file = {0};
    Element *root = NULL;
    Error error;
    const bool ok = textfile_read(path, LEVEL_MAX_MEBIBYTES, &file, &error) &&
                    elements_parse(&file.text, &map->arena, &root, &error);
    text_free(&file.text);
    free(path);
    return ok ? root : NULL;
}

// Whether a property that has one of the words in its name is on. Old JSON has them as one object.
static bool has_property(const Element *element, const char *words) {
    const Element *holder = element_child(element, "properties");
    for (const Attribute *old = holder ? holder->attributes : NULL; old; old = old->next)
        if (name_has_word(old->name, words) && strchr("t1", *old->value) && *old->value)
            return true;
    holder = holder ? holder : element;
    for (const Element *property = holder ? holder->first : NULL; property;
         property = property->next) {
        const char *value =
            element_is(property, "property") ? element_text(property, "value") : NULL;
        if (value && *value && strchr("tT1", *value) &&
            name_has_word(element_text(property, "name"), words))
            return true;
    }
    return false;
}

static bool is_named(const Element *element, const char *words) {
    return name_has_word(element_text(element, "name"), words) ||
           name_has_word(element_text(element, "class"), words) ||
           (element_is(element, "object") && name_has_word(element_text(element, "type"), words));
}

static BlockKind kind_of(const Element *element) {
    return is_named(element, ONE_WAY_NAMES) || has_property(element, ONE_WAY_NAMES) ? BLOCK_ONE_WAY
                                                                                    : BLOCK_SOLID;
}

// `usual` is the object of its template, or NULL. An object that is a tile stands on its position.
static Points outline_of(const Element *object, const Element *usual) {
    const double width = element_number(object, "width", element_number(usual, "width", 0));
    const double height = element_number(object, "height", element_number(usual, "height", 0));
    const double top = element_text(object, "gid") || element_text(usual, "gid") ? -height : 0;
    const Affine place =
        affine_of((Point){element_number(object, "x", 0), element_number(object, "y", 0)},
                  element_number(object, "rotation", 0) * M_PI / 180, (Point){1, 1});
    const char *listed = element_text(element_child(object, "polygon"), "points");
    NumberList numbers = numbers_read(listed ? listed : "");
    Points outline = {0};
    for (int i = 0; i + 1 < numbers.count; i += 2)
        LIST_ADD(outline, affine_apply(place, (Point){numbers.items[i], numbers.items[i + 1]}));
    for (const Element *corner = object->first; corner; corner = corner->next)
        if (element_is(corner, "corner"))
            LIST_ADD(outline, affine_apply(place, (Point){element_number(corner, "x", 0),
                                                          element_number(corner, "y", 0)}));
    const Point corners[] = {{0, top}, {width, top}, {width, top + height}, {0, top + height}};
    for (int i = outline.count > 0 ? COUNT_OF(corners) : 0; i < COUNT_OF(corners); i++)
        LIST_ADD(outline, affine_apply(place, corners[i]));
    free(numbers.items);
    return outline;
}

static void mark_tile(TiledMap *map, uint32_t number, TileShape shape) {
    const int index = LIST_ADD(map->marked, (MarkedTile){number, shape});
    if (!map_get(&map->first_marked, map, number))
        map_set(&map->first_marked, map, number, index + 1);
}

static void read_tile(TiledMap *map, const Element *tile, uint32_t number, Affine to_cell) {
    const Element *group = element_child(tile, "objectgroup");
    const int before = map->marked.count;
    for (const Element *object = group ? group->first : NULL; object; object = object->next) {
        if (!element_is(object, "object"))
            continue;
        Points outline = outline_of(object, NULL);
        mark_tile(map, number,
                  tile_shape_of(to_cell, outline.items, outline.count,
                                kind_of(tile) == BLOCK_ONE_WAY ? BLOCK_ONE_WAY : kind_of(object)));
        free(outline.items);
    }
    if (map->marked.count == before && has_property(tile, ONE_WAY_NAMES))
        mark_tile(map, number, ONE_WAY_TILE);
    else if (map->marked.count == before && has_property(tile, SOLID_PROPERTIES))
        mark_tile(map, number, FULL_TILE);
}

static uint32_t number_of(double number) {
    return (uint32_t)fmin(NUMBER_BITS, fmax(0, number));
}

// A tile that is taller than the map's stands on the bottom of its cell.
static void read_tile_set(TiledMap *map, const Element *reference) {
    const char *file = element_text(reference, "source");
    const Element *set = file ? read_beside(map, file) : reference;
    const uint32_t first = number_of(element_number(reference, "firstgid", 1));
    const Affine to_cell = {.xx = 1 / map->tile.x,
                            .yy = 1 / map->tile.y,
                            .y = 1 - element_number(set, "tileheight", map->tile.y) / map->tile.y};
    if (!set && !map->source->solid)
        level_refuse(&map->level,
                     "its tile set %.200s cannot be read; name the solid layers with --solid",
                     file);
    for (const Element *tile = set ? set->first : NULL; tile; tile = tile->next)
        if (element_is(tile, "tile") && element_text(tile, "id"))
            read_tile(map, tile, first + number_of(element_number(tile, "id", 0)), to_cell);
}

static bool is_solid_layer(const TiledMap *map, const Element *layer) {
    if (map->source->solid)
        return name_is_listed(element_text(layer, "name"), map->source->solid);
    if (has_property(layer, SOLID_PROPERTIES))
        return true;
    const bool has_name = is_named(layer, SOLID_NAMES) || is_named(layer, ONE_WAY_NAMES);
    return has_name && !is_named(layer, NOT_SOLID_NAMES) &&
           !omission_of_name(element_text(layer, "name"));
}

static void add_cells(TiledMap *map, const Element *layer, const Element *format,
                      const Element *holder, Affine grid) {
    const Element *sized = element_is(holder, "chunk") ? holder : layer;
    const double width = element_number(sized, "width", 0),
                 height = element_number(sized, "height", 0);
    const Point corner = {sized == holder ? element_number(holder, "x", 0) : 0,
                          sized == holder ? element_number(holder, "y", 0) : 0};
    const bool is_solid = map->goes_by_names && is_solid_layer(map, layer);
    map->cells += width * height;
    if (!(width >= 0 && height >= 0 && map->cells <= LEVEL_MAX_CELLS && width <= LEVEL_MAX_CELLS &&
          height <= LEVEL_MAX_CELLS))
        level_refuse(&map->level, "it is past the limit of 4,000,000 cells in all its layers");
    if (map->level.problem)
        return;
    TileNumbers numbers = tile_numbers_read(format, holder, (int)width * (int)height, &map->level);
    for (int i = 0; i < numbers.count && !map->level.problem; i++) {
        const uint32_t number = numbers.items[i] & NUMBER_BITS, high = numbers.items[i] >> 29;
        const unsigned flips =
            (high & 4U ? FLIP_X : 0) | (high & 2U ? FLIP_Y : 0) | (high & 1U ? FLIP_DIAGONAL : 0);
        const int row = i / (int)width;
        const Point cell = {corner.x + i % (int)width, corner.y + row};
        if (number != 0 && is_solid)
            level_add_tile(&map->level, grid, cell,
                           kind_of(layer) == BLOCK_ONE_WAY ? ONE_WAY_TILE : FULL_TILE, 0);
        int shape = map->goes_by_names ? 0 : map_get(&map->first_marked, map, number);
        for (; shape > 0 && shape <= map->marked.count &&
               map->marked.items[shape - 1].number == number;
             shape++)
            level_add_tile(&map->level, grid, cell, map->marked.items[shape - 1].shape, flips);
    }
    map->level.omissions |= is_solid && is_named(layer, "slope ramp") ? OMITS_SLOPES : 0;
    free(numbers.items);
}

static void add_tile_layer(TiledMap *map, const Element *layer, Affine place) {
    const Affine grid = affine_join(place, (Affine){.xx = map->tile.x, .yy = map->tile.y});
    const Element *format = element_child(layer, "data") ? element_child(layer, "data") : layer;
    if (!element_child(format, "chunk") && !map->is_infinite)
        add_cells(map, layer, format, format, grid);
    for (const Element *chunk = format->first; chunk; chunk = chunk->next)
        if (element_is(chunk, "chunk"))
            add_cells(map, layer, format, chunk, grid);
}

static const Element *template_of(TiledMap *map, const Element *object) {
    const char *file = element_text(object, "template");
    if (!file)
        return NULL;
    if (!map_get(&map->templates, symbol_from(file), 0)) {
        const Element *usual = element_child(read_beside(map, file), "object");
        map_set(&map->templates, symbol_from(file), 0, 1 + LIST_ADD(map->template_objects, usual));
    }
    return map->template_objects.items[map_get(&map->templates, symbol_from(file), 0) - 1];
}

static void add_object(TiledMap *map, const Element *layer, const Element *object, Affine place) {
    static const char *const KEYS[] = {"name", "type", "class"};
    const Element *usual = template_of(map, object);
    Points outline = outline_of(object, usual);
    int rank = 0;
    unsigned omission = 0;
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const char *name = element_text(element_text(object, KEYS[i]) ? object : usual, KEYS[i]);
        rank = max_int(rank, 2 * start_rank_of_name(name));
        omission |= omission_of_name(name);
    }
    rank = max_int(rank, start_rank_of_name(element_text(layer, "name")) >= 2);
    map->level.omissions |= omission;
    if (rank > map->start_rank) {
        map->start_rank = rank;
        level_place_player(&map->level,
                           affine_bounds(place, box_around(outline.items, outline.count)));
        map->level.body = (Body){0};
    }
    const bool is_solid = is_solid_layer(map, layer) ||
                          (!map->source->solid && has_property(object, SOLID_PROPERTIES));
    if (is_solid && rank == 0 && !(omission & (OMITS_MOVING_PLATFORMS | OMITS_ENEMIES)))
        level_add_polygon(&map->level, place, outline.items, outline.count,
                          kind_of(layer) == BLOCK_ONE_WAY ? BLOCK_ONE_WAY : kind_of(object));
    free(outline.items);
}

// In JSON every layer is a "layer", with a type.
static bool is_layer_of(const Element *layer, const char *tag, const char *type) {
    const char *own = element_is(layer, "layer") ? element_text(layer, "type") : NULL;
    return own ? strcmp(own, type) == 0 : element_is(layer, tag);
}

static void add_layers(TiledMap *map, const Element *group, Affine above, bool adds_objects) {
    for (const Element *layer = group->first; layer && !map->level.problem; layer = layer->next) {
        const Affine place =
            affine_join(above, (Affine){1, 0, 0, 1, element_number(layer, "offsetx", 0),
                                        element_number(layer, "offsety", 0)});
        const bool has_tiles = is_layer_of(layer, "layer", "tilelayer"),
                   has_objects = is_layer_of(layer, "objectgroup", "objectgroup");
        const char *name = element_text(layer, "name");
        if (is_layer_of(layer, "group", "group"))
            add_layers(map, layer, place, adds_objects);
        if (has_tiles && !adds_objects)
            add_tile_layer(map, layer, place);
        for (const Element *object = has_objects && adds_objects ? layer->first : NULL; object;
             object = object->next)
            if (element_is(object, "object"))
                add_object(map, layer, object, place);
        if (adds_objects && name && (has_tiles || has_objects)) {
            text_printf(&map->layers, "%s%s", map->layers.length > 0 ? ", " : "", name);
            map->level.omissions |= omission_of_name(name);
        }
    }
}

static void read_map(TiledMap *map, const Element *root) {
    const Affine y_down = {.xx = 1, .yy = -1};
    Level *level = &map->level;
    const char *infinite = element_text(root, "infinite");
    map->is_infinite = infinite && (*infinite == '1' || *infinite == 't');
    for (const Element *set = root->first; set; set = set->next)
        if (element_is(set, "tileset"))
            read_tile_set(map, set);
    if (map->marked.count > 0 && !map->source->solid)
        add_layers(map, root, y_down, false);
    map->goes_by_names = level->room.blocks.count == 0;
    map->cells = 0;
    if (map->goes_by_names)
        add_layers(map, root, y_down, false);
    add_layers(map, root, y_down, true);
    if (level->room.blocks.count == 0)
        level_ask_for_solid(level, map->source, &map->layers);
}

Level tiled_level_read(const LevelSource *source, const char *path, const Text *text) {
    TiledMap map = {source, .level = {symbol_from(path), .is_y_down = true, .has_own_scale = true}};
    Element *root = NULL;
    Error error;
    if (!elements_parse(text, &map.arena, &root, &error)) {
        level_refuse(&map.level, "%s", error.message);
        root = NULL;
    }
    const char *orientation = element_text(root, "orientation"),
               *size = strstr(text_string(text), "tileheight");
    map.tile = (Point){element_number(root, "tilewidth", 0), element_number(root, "tileheight", 0)};
    map.level.room.tile = map.tile.y;
    if (!orientation || !size || !(map.tile.x > 0 && map.tile.y > 0))
        level_refuse(&map.level, "it is not a Tiled map");
    else if (strcmp(orientation, "orthogonal") != 0)
        level_refuse(&map.level, "it is %.20s, and only orthogonal maps are read", orientation);
    else
        map.level.tile_quote = quote_in_text(path, text, size);
    if (root && !map.level.problem && !source->only_measures)
        read_map(&map, root);
    arena_free(&map.arena);
    free(map.marked.items);
    free(map.template_objects.items);
    map_free(&map.first_marked);
    map_free(&map.templates);
    text_free(&map.layers);
    return map.level;
}

bool tiled_looks_like_map(const Text *text) {
    return strstr(text_string(text), "\"orientation\"") && strstr(text->bytes, "\"tileheight\"") &&
           strstr(text->bytes, "\"layers\"");
}
