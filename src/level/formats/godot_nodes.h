// A Godot scene's nodes, with those of the scenes that it has instances of.
#ifndef JUMPTUNE_LEVEL_FORMATS_GODOT_NODES_H
#define JUMPTUNE_LEVEL_FORMATS_GODOT_NODES_H

#include "game/engines/godot_scene.h"
#include "level/formats/formats.h"

enum { NO_NODE = -1, MAX_NODE_LAYERS = 6 };

// A part of a file, and the whole of that file, in which its references are looked up.
typedef struct {
    Excerpt body, file;
} Resource;

typedef struct {
    Symbol name, type;
    int parent;                       // before it in the list
    Resource layers[MAX_NODE_LAYERS]; // its properties; a later one overrides
    int layer_count;
    int script;
    Affine place; // into the level, whose y is up
} SceneNode;

typedef LIST_OF(SceneNode) SceneNodes;

SceneNodes scene_nodes_read(Codebase *codebase, int scene, Level *level, SceneParts *parts);

// NULL if it has the default. `file` may be NULL.
const char *node_value(const SceneNode *node, const char *key, Excerpt *file);
double node_number(const SceneNode *node, const char *key, double otherwise);
bool node_flag(const SceneNode *node, const char *key, bool otherwise);

// Such as Vector2(1, 2). `value` may be NULL.
Point vector_in(const char *value, Point otherwise);

// Follows a SubResource or an ExtResource. `type` may be NULL.
bool resource_find(Codebase *codebase, Excerpt file, const char *reference, Resource *resource,
                   Symbol *type);

// The outline of a shape resource; a round one gives its box. Free the list.
Points shape_points(Codebase *codebase, Excerpt file, const char *reference);
Points points_in(const char *value);

bool scene_is_of_godot_3(Excerpt file);

// godot_tiles.c

typedef struct {
    const LevelSource *source;
    unsigned mask, layer; // the player's
    Text layers;          // the names that --solid can have
    bool has_tiles;
    size_t
        longest; // the text of the solid layer that has most cells, which gives the level its grid
} TileMaps;

// For a TileMap or a TileMapLayer. Each is first measured, and then called again to add its tiles.
void godot_tile_map_add(TileMaps *maps, const SceneNode *node, Level *level, bool adds_tiles);

// Godot 3 also stops a body whose layer is in the other's mask.
bool godot_stops_player(const TileMaps *maps, const SceneNode *node, unsigned layer);

#endif
