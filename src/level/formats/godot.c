// A Godot scene as a level: its player, its tile maps and its static bodies.
#include "level/formats/godot_nodes.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const LevelSource *source;
    SceneNodes nodes;
    int player;
    TileMaps maps;
    Level level;
} Scene;

static bool is_mover(const SceneNode *node) {
    return symbol_among(node->type, "KinematicBody2D CharacterBody2D RigidBody2D");
}

static bool is_shape(const SceneNode *node) {
    return symbol_among(node->type, "CollisionShape2D CollisionPolygon2D") &&
           !node_flag(node, "disabled", false);
}

static Points outline_of(const Scene *scene, const SceneNode *node) {
    Excerpt file = {0};
    const char *shape = node_value(node, "shape", &file);
    return shape ? shape_points(scene->source->codebase, file, shape)
                 : points_in(node_value(node, "polygon", NULL));
}

// The body that has his script or is above it, or else one that is named for him.
static int find_player(const Scene *scene) {
    const SceneNode *nodes = scene->nodes.items;
    int named = NO_NODE;
    for (int i = 0; i < scene->nodes.count; i++) {
        int body = level_source_is_player(scene->source, nodes[i].script) ? i : NO_NODE;
        while (body != NO_NODE && !is_mover(&nodes[body]))
            body = nodes[body].parent;
        if (body != NO_NODE)
            return body;
        if (named == NO_NODE && is_mover(&nodes[i]) && start_rank_of_name(nodes[i].name) >= 2)
            named = i;
    }
    return named;
}

// Of a collision layer or mask, which is the first layer unless it is set.
static unsigned layer_bits(const SceneNode *node, const char *key) {
    return (unsigned)fmin(UINT32_MAX, fmax(0, node_number(node, key, 1)));
}

static void place_player(Scene *scene) {
    const SceneNode *player = &scene->nodes.items[scene->player];
    scene->maps.mask = layer_bits(player, "collision_mask");
    scene->maps.layer = layer_bits(player, "collision_layer");
    level_place_player(&scene->level, affine_bounds(player->place, (Box){0}));
    for (int i = scene->player + 1; i < scene->nodes.count && !scene->level.body_quote.path; i++) {
        const SceneNode *node = &scene->nodes.items[i];
        Points points =
            node->parent == scene->player && is_shape(node) ? outline_of(scene, node) : (Points){0};
        Excerpt file = {0};
        const char *shape =
            points.count > 0
                ? node_value(node, symbol_is(node->type, "CollisionShape2D") ? "shape" : "polygon",
                             &file)
                : NULL;
        if (shape) {
            level_place_player(&scene->level,
                               affine_bounds(node->place, box_around(points.items, points.count)));
            scene->level.body_quote = quote_in_scene(scene->source->codebase, file.file, shape);
        }
        free(points.items);
    }
}

static void place_at_marker(Scene *scene) {
    int best = 0;
    for (int i = 0; i < scene->nodes.count; i++) {
        const SceneNode *node = &scene->nodes.items[i];
        const bool is_marker = symbol_among(node->type, "Marker2D Position2D Node2D") &&
                               node_value(node, "position", NULL);
        if (is_marker && start_rank_of_name(node->name) > best) {
            best = start_rank_of_name(node->name);
            level_place_player(&scene->level, affine_bounds(node->place, (Box){0}));
        }
    }
}

// What the node, or one that it is part of, is known to be.
typedef struct {
    unsigned omission;
    int spring;
    bool is_players;
} Owner;

static Owner owner_of(const Scene *scene, int index) {
    Owner owner = {.spring = -1};
    for (; index != NO_NODE; index = scene->nodes.items[index].parent) {
        const SceneNode *node = &scene->nodes.items[index];
        owner.is_players |= index == scene->player;
        if (owner.spring < 0 && !is_mover(node))
            owner.spring = level_source_spring(scene->source, node->script);
        if (node->parent != NO_NODE)
            owner.omission |= symbol_among(node->type, "AnimatableBody2D PathFollow2D")
                                  ? OMITS_MOVING_PLATFORMS
                                  : omission_of_name(node->name);
    }
    return owner;
}

static bool is_animated(const Scene *scene, int body) {
    for (int i = body + 1; i < scene->nodes.count && scene->nodes.items[i].parent >= body; i++)
        if (scene->nodes.items[i].parent == body &&
            symbol_is(scene->nodes.items[i].type, "AnimationPlayer"))
            return true;
    return false;
}

static void add_collider(Scene *scene, const SceneNode *node) {
    const SceneNode *body = &scene->nodes.items[node->parent];
    Owner owner = owner_of(scene, node->parent);
    const bool is_fixed =
        symbol_is(body->type, "StaticBody2D") ||
        (symbol_is(body->type, "AnimatableBody2D") && body->script == NO_FILE &&
         !is_animated(scene, node->parent) &&
         !(owner_of(scene, body->parent).omission | omission_of_name(body->name)));
    const unsigned layer = layer_bits(body, "collision_layer");
    Points points = outline_of(scene, node);
    if (owner.spring >= 0 && !(owner.omission & OMITS_ENEMIES) && symbol_is(body->type, "Area2D") &&
        points.count > 0) {
        level_add_spring(&scene->level, node->place, box_around(points.items, points.count),
                         owner.spring);
    } else if (!owner.is_players) {
        if (is_fixed && !symbol_is(body->type, "StaticBody2D"))
            owner.omission = 0;
        scene->level.omissions |=
            owner.omission & (owner.spring >= 0 ? ~(unsigned)OMITS_SPRINGS : ~0U);
        if (is_fixed && !(owner.omission & (OMITS_MOVING_PLATFORMS | OMITS_ENEMIES)) &&
            godot_stops_player(&scene->maps, body, layer)) {
            scene->level.omissions |= points.count < 3 ? OMITS_OTHER_SHAPES : 0;
            level_add_polygon(&scene->level, node->place, points.items, points.count,
                              node_flag(node, "one_way_collision", false) ? BLOCK_ONE_WAY
                                                                          : BLOCK_SOLID);
        }
    }
    free(points.items);
}

static bool is_in_background(const Scene *scene, int index) {
    for (; index != NO_NODE; index = scene->nodes.items[index].parent)
        if (symbol_among(scene->nodes.items[index].type, "ParallaxBackground Parallax2D"))
            return true;
    return false;
}

static void add_tile_maps(Scene *scene, bool adds_tiles) {
    for (int i = 0; i < scene->nodes.count; i++)
        if (symbol_among(scene->nodes.items[i].type, "TileMap TileMapLayer") &&
            !is_in_background(scene, i))
            godot_tile_map_add(&scene->maps, &scene->nodes.items[i], &scene->level, adds_tiles);
}

Level godot_level_read(const LevelSource *source, int file, SceneParts *parts) {
    Scene scene = {
        source, .maps = {source, .mask = ~0U},
        .level = {symbol_from(source->codebase->files.items[file].path), .is_y_down = true}};
    Level *level = &scene.level;
    scene.nodes = scene_nodes_read(source->codebase, file, level, parts);
    scene.player = find_player(&scene);
    if (scene.player != NO_NODE)
        place_player(&scene);
    else
        place_at_marker(&scene);
    add_tile_maps(&scene, false);
    parts->has_tiles = scene.maps.has_tiles;
    if (!source->only_measures && parts->has_tiles) {
        if (level->room.tile == 0)
            level->room.tile = level->body.height;
        add_tile_maps(&scene, true);
        for (int i = 0; i < scene.nodes.count && level->room.tile > 0; i++)
            if (is_shape(&scene.nodes.items[i]) && scene.nodes.items[i].parent != NO_NODE)
                add_collider(&scene, &scene.nodes.items[i]);
        if (level->room.blocks.count == 0 || (source->solid && scene.maps.longest == 0))
            level_ask_for_solid(level, source, &scene.maps.layers);
    }
    text_free(&scene.maps.layers);
    free(scene.nodes.items);
    return scene.level;
}
