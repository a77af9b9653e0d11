#include "level/formats/godot_nodes.h"

#include <stdlib.h>

enum { MAX_NODES = 100000, MAX_DEPTH = 32 };

typedef struct {
    Codebase *codebase;
    Level *level;
    SceneParts *parts;
    SceneNodes nodes;
    Map by_name; // by the name and the parent; 1 + the node
} Builder;

static int child_named(const Builder *builder, int parent, Symbol name) {
    return map_get(&builder->by_name, name, (size_t)parent) - 1;
}

static int node_at(const Builder *builder, int root, const char *path) {
    for (const char *at = path; *at && root != NO_NODE && strcmp(at, ".") != 0; at += *at == '/') {
        root = child_named(builder, root, symbol_from_span(at, strcspn(at, "/")));
        at += strcspn(at, "/");
    }
    return root;
}

static int add_node(Builder *builder, int parent, Symbol name, Symbol type) {
    const int index = LIST_ADD(builder->nodes, (SceneNode){name, type, parent, .script = NO_FILE});
    if (parent != NO_NODE)
        map_set(&builder->by_name, name, (size_t)parent, index + 1);
    if (index == MAX_NODES)
        level_refuse(builder->level, "it is past the limit of 100,000 nodes");
    return index;
}

static void add_layer(Builder *builder, int index, Resource layer) {
    SceneNode *node = &builder->nodes.items[index];
    const char *script = excerpt_value(layer.body, "script");
    if (script)
        node->script = scene_external_file(builder->codebase, layer.file, script);
    if (node->layer_count == MAX_NODE_LAYERS)
        level_refuse(builder->level, "%s is past the limit of %d scenes that change one node",
                     node->name, MAX_NODE_LAYERS);
    else if (layer.body.end - layer.body.start > 2)
        node->layers[node->layer_count++] = layer;
}

// Returns its root, which is named `name` unless that is NULL.
static int add_scene(Builder *builder, int scene, int parent, Symbol name, int depth) {
    const Excerpt file = scene_text(builder->codebase, scene);
    int root = NO_NODE;
    if (depth > MAX_DEPTH)
        level_refuse(builder->level, "it is past the limit of scenes nested %d deep", MAX_DEPTH);
    for (Section section = section_before_first(file);
         !builder->level->problem && section_next(&section, file.end);) {
        Symbol own_name = section_is(&section, "node") ? section_attribute(&section, "name") : NULL;
        const Symbol path = section_attribute(&section, "parent"),
                     type = section_attribute(&section, "type");
        if (!own_name || (root != NO_NODE) != (path != NULL))
            continue;
        const int above = path ? node_at(builder, root, path) : parent;
        const int instance =
            scene_external_file(builder->codebase, file, section_attribute(&section, "instance"));
        if (path && above == NO_NODE)
            continue;
        own_name = !path && name ? name : own_name;
        int index = path && !type ? child_named(builder, above, own_name) : NO_NODE;
        if (instance != NO_FILE) {
            LIST_ADD(builder->parts->parts, instance);
            index = add_scene(builder, instance, above, own_name, depth + 1);
        }
        if (index == NO_NODE)
            index = add_node(builder, above, own_name, type);
        add_layer(builder, index, (Resource){section.body, file});
        root = path ? root : index;
    }
    return root;
}

const char *node_value(const SceneNode *node, const char *key, Excerpt *file) {
    for (int i = node->layer_count; i-- > 0;) {
        const char *value = excerpt_value(node->layers[i].body, key);
        if (value && file)
            *file = node->layers[i].file;
        if (value)
            return value;
    }
    return NULL;
}

double node_number(const SceneNode *node, const char *key, double otherwise) {
    const char *value = node_value(node, key, NULL);
    return value ? strtod(value, NULL) : otherwise;
}

bool node_flag(const SceneNode *node, const char *key, bool otherwise) {
    const char *value = node_value(node, key, NULL);
    return value ? *value == 't' : otherwise;
}

Points points_in(const char *value) {
    const char *open = value ? value + strcspn(value, "(\n") : "";
    NumberList numbers = numbers_read(*open == '(' ? open : "");
    Points points = {0};
    for (int i = 0; i + 1 < numbers.count; i += 2)
        LIST_ADD(points, (Point){numbers.items[i], numbers.items[i + 1]});
    free(numbers.items);
    return points;
}

Point vector_in(const char *value, Point otherwise) {
    Points points = points_in(value);
    const Point vector = points.count > 0 ? points.items[0] : otherwise;
    free(points.items);
    return vector;
}

SceneNodes scene_nodes_read(Codebase *codebase, int scene, Level *level, SceneParts *parts) {
    static const Affine Y_DOWN = {.xx = 1, .yy = -1};
    Builder builder = {codebase, level, .parts = parts};
    add_scene(&builder, scene, NO_NODE, NULL, 0);
    for (int i = 0; i < builder.nodes.count; i++) {
        SceneNode *node = &builder.nodes.items[i];
        const Affine own = affine_of(vector_in(node_value(node, "position", NULL), (Point){0, 0}),
                                     node_number(node, "rotation", 0),
                                     vector_in(node_value(node, "scale", NULL), (Point){1, 1}));
        // A plain Node does not pass its parent's place on.
        const bool is_top = node->parent == NO_NODE ||
                            symbol_among(node->type, "Node CanvasLayer") ||
                            node_flag(node, "top_level", false);
        node->place = affine_join(is_top ? Y_DOWN : builder.nodes.items[node->parent].place, own);
    }
    map_free(&builder.by_name);
    return builder.nodes;
}

bool resource_find(Codebase *codebase, Excerpt file, const char *reference, Resource *resource,
                   Symbol *type) {
    Section section;
    if (reference && strncmp(reference, "SubResource", strlen("SubResource")) == 0) {
        if (!scene_sub_resource(file, reference, &section))
            return false;
        *resource = (Resource){section.body, file};
        if (type)
            *type = section_attribute(&section, "type");
        return true;
    }
    const int external = scene_external_file(codebase, file, reference);
    if (external == NO_FILE)
        return false;
    file = scene_text(codebase, external);
    for (section = section_before_first(file); section_next(&section, file.end);) {
        if (type && section_is(&section, "gd_resource"))
            *type = section_attribute(&section, "type");
        *resource = (Resource){section.body, file};
        if (section_is(&section, "resource"))
            return true;
    }
    return false;
}

bool scene_is_of_godot_3(Excerpt file) {
    return excerpt_find(excerpt_from(file, file.start, line_after(file.start, file.end)),
                        "format=2") != NULL;
}

static double number_in(Excerpt body, const char *key, double otherwise) {
    const char *value = excerpt_value(body, key);
    return value ? strtod(value, NULL) : otherwise;
}

// Half its width and height. Godot 3 gives a capsule's height without its ends.
static Point half_size_of(Resource shape, Symbol type) {
    const bool is_godot_3 = scene_is_of_godot_3(shape.file);
    const double radius = number_in(shape.body, "radius", 10);
    if (symbol_is(type, "CircleShape2D"))
        return (Point){radius, radius};
    if (symbol_is(type, "CapsuleShape2D"))
        return (Point){radius, is_godot_3 ? number_in(shape.body, "height", 20) / 2 + radius
                                          : number_in(shape.body, "height", 30) / 2};
    const Point size = vector_in(excerpt_value(shape.body, "size"), (Point){20, 20});
    return vector_in(excerpt_value(shape.body, "extents"), (Point){size.x / 2, size.y / 2});
}

Points shape_points(Codebase *codebase, Excerpt file, const char *reference) {
    Resource shape;
    Symbol type = NULL;
    Points points = {0};
    if (!resource_find(codebase, file, reference, &shape, &type))
        return points;
    if (symbol_among(type, "ConvexPolygonShape2D ConcavePolygonShape2D"))
        return points_in(excerpt_value(
            shape.body, symbol_is(type, "ConvexPolygonShape2D") ? "points" : "segments"));
    if (!symbol_among(type, "RectangleShape2D CircleShape2D CapsuleShape2D"))
        return points;
    const Point half = half_size_of(shape, type);
    const Point corners[] = {
        {-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        LIST_ADD(points, corners[i]);
    return points;
}
