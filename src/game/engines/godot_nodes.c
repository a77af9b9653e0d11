// Making a scene's nodes and resources, with the values that the scene gives them.
#include "game/engines/godot_scene.h"

#include "game/engines/changes.h"
#include "game/engines/state.h"
#include "io/path.h"

#include <stdlib.h>

// Added to the walker's depth, so that a cycle of resources ends soon.
enum { LOAD_DEPTH_COST = 20 };

// A node as one scene describes it. A scene that instances that one adds a layer over it.
typedef struct {
    Excerpt file;
    Section section;
} Layer;

typedef struct {
    Symbol path, type;
    int script;
    LIST_OF(Layer) layers;
    int object;
} SceneNode;

typedef LIST_OF(SceneNode) SceneNodes;

static Symbol join_node_path(Symbol prefix, const char *rest) {
    if (!*rest || strcmp(rest, ".") == 0)
        return prefix;
    return symbol_is(prefix, ".") ? symbol_from(rest) : symbol_printf("%s/%s", prefix, rest);
}

static SceneNode *find_node(const SceneNodes *nodes, Symbol path) {
    for (int i = 0; i < nodes->count; i++)
        if (nodes->items[i].path == path)
            return &nodes->items[i];
    return NULL;
}

// The rest of `path` below `top`; NULL if it is not below it.
static const char *path_below(Symbol path, Symbol top) {
    size_t length = strlen(top);
    if (!path || symbol_is(top, "."))
        return path;
    return strncmp(path, top, length) == 0 && (!path[length] || path[length] == '/')
               ? path + length + (path[length] == '/')
               : NULL;
}

static void collect_nodes(Walker *walker, SceneNodes *nodes, int scene, Symbol top, Symbol prefix,
                          int depth) {
    if (!scene_may_nest(walker->codebase, scene, depth, nodes->count))
        return;
    Excerpt file = excerpt_of_file(walker, scene);
    for (Section section = section_before_first(file); section_next(&section, file.end);) {
        const char *rest =
            section_is(&section, "node") ? path_below(section_node_path(&section), top) : NULL;
        if (!rest)
            continue;
        Symbol path = join_node_path(prefix, rest);
        int instanced =
            scene_external_file(walker->codebase, file, section_attribute(&section, "instance"));
        if (instanced != NO_FILE)
            collect_nodes(walker, nodes, instanced, symbol_from("."), path, depth + 1);
        if (!find_node(nodes, path))
            LIST_ADD(*nodes, (SceneNode){.path = path, .script = NO_FILE});
        SceneNode *node = find_node(nodes, path);
        LIST_ADD(node->layers, (Layer){file, section});
        node->type =
            section_attribute(&section, "type") ? section_attribute(&section, "type") : node->type;
        if (excerpt_value(section.body, "script"))
            node->script =
                scene_external_file(walker->codebase, file, excerpt_value(section.body, "script"));
    }
}

static int object_of_script(Walker *walker, int script) {
    int class = class_of_file(walker, script);
    return class ? construct(walker, class, &(Call){.is_constructor = true}).id
                 : heap_new(&walker->heap, OBJECT_OPAQUE, 0);
}

static Datum read_value(Walker *walker, const Layer *layer, const char *at, Symbol name,
                        bool is_whole);

// Godot ignores a line for a variable that the script no longer has. It cannot be told from one of
// the engine's properties, except that a scene lists those before the script.
static bool is_after_script(Excerpt body, const char *line) {
    const char *script = excerpt_value(body, "script");
    return script && script < line;
}

static void set_properties(Walker *walker, int object, const Layer *layer) {
    Excerpt body = layer->section.body;
    Symbol node_paths = section_attribute(&layer->section, "node_paths");
    for (const char *line = body.start; line < body.end; line = line_after(line, body.end)) {
        // A name that is not ASCII is in quotes.
        const bool is_quoted = *line == '"';
        Symbol name = symbol_until(line + is_quoted, is_quoted ? "\"\n" : " =\n");
        const char *rest = line + strlen(name) + (is_quoted ? 2 : 0);
        if (!*name || rest >= body.end || strncmp(rest, " = ", 3) != 0 || symbol_is(name, "script"))
            continue;
        const int slot = heap_find_slot(&walker->heap, object, name);
        // What a class holds is a constant or static, and Godot ignores a line that is left for it.
        if (slot && slot_at(&walker->heap, slot)->owner != object)
            continue;
        if (!slot && !is_after_script(body, line))
            changes_note_line(walker, object, body, line);
        Datum value =
            read_value(walker, layer, rest + 3, name, slot_at(&walker->heap, slot)->is_integer);
        if (value.kind == DATUM_TEXT && node_paths &&
            strstr(node_paths, phrase("\"%s\"", name).text))
            value = datum_object(godot_find_node(walker, object, value.text));
        if (value.kind != DATUM_UNKNOWN && !symbol_is(name, "position"))
            field_write(walker, object, name, value);
    }
}

static Datum make_resource(Walker *walker, const Layer *layer) {
    if (walker_is_over_budget(walker))
        return datum_unknown(NULL);
    walker->depth += LOAD_DEPTH_COST;
    int object =
        object_of_script(walker, scene_external_file(walker->codebase, layer->file,
                                                     excerpt_value(layer->section.body, "script")));
    if (object_at(&walker->heap, object)->kind != OBJECT_OPAQUE)
        set_properties(walker, object, layer);
    walker->depth -= LOAD_DEPTH_COST;
    return object_at(&walker->heap, object)->kind == OBJECT_OPAQUE ? datum_unknown(NULL)
                                                                   : datum_object(object);
}

Datum godot_load_resource(Walker *walker, int file) {
    if (file == NO_FILE || !path_has_extension(walker->codebase->files.items[file].path, "tres"))
        return datum_object(class_of_file(walker, file));
    Phrase key = phrase("resource %d", file);
    Datum loaded = heap_get(&walker->heap, walker->registry, key.text);
    Layer layer = {.file = excerpt_of_file(walker, file)};
    for (layer.section = section_before_first(layer.file);
         loaded.kind == DATUM_ABSENT && section_next(&layer.section, layer.file.end);)
        if (section_is(&layer.section, "resource"))
            heap_set(&walker->heap, walker->registry, key.text,
                     loaded = make_resource(walker, &layer));
    return loaded.kind == DATUM_ABSENT ? datum_unknown(NULL) : loaded;
}

static Datum read_value(Walker *walker, const Layer *layer, const char *at, Symbol name,
                        bool is_whole) {
    const char *inside = at + strcspn(at, "(\n");
    inside += strspn(inside, "( \"");
    if (strncmp(at, "Vector", 6) == 0) {
        Datum part[3];
        for (int axis = 0; axis < 3; axis++) {
            part[axis] = excerpt_component(walker, layer->section.body, inside, name, axis);
            inside += strcspn(inside, ",)\n");
            inside += strspn(inside, ", ");
        }
        return vector_make(walker, part[0], part[1], part[2]);
    }
    if (strncmp(at, "ExtResource", 11) == 0)
        return godot_load_resource(walker, scene_external_file(walker->codebase, layer->file, at));
    Layer sub = {.file = layer->file};
    if (strncmp(at, "SubResource", 11) == 0 && scene_sub_resource(sub.file, at, &sub.section))
        return make_resource(walker, &sub);
    if (strncmp(at, "NodePath(\"", 10) == 0)
        return datum_text(symbol_until(at + 10, "\"\n"));
    if (strncmp(at, "&\"", 2) == 0)
        return datum_text(symbol_until(at + 2, "\"\n"));
    if (*at == '"')
        return datum_text(symbol_until(at + 1, "\"\n"));
    if (strncmp(at, "true", 4) == 0 || strncmp(at, "false", 5) == 0)
        return datum_bool(*at == 't');
    return excerpt_number(walker, layer->section.body, at, SITE_NAMED, name, is_whole);
}

static int children_of(Walker *walker, int node) {
    return heap_child(&walker->heap, heap_slot(&walker->heap, node, symbol_from("child nodes")),
                      OBJECT_LIST);
}

static int child_named(Walker *walker, int node, Symbol name, bool at_any_depth) {
    int children = children_of(walker, node), found = 0;
    for (int i = 0; !found && i < list_length(&walker->heap, children); i++) {
        int child = list_item(&walker->heap, children, i).id;
        if (state_get(walker, child, STATE_NODE_NAME).text == name)
            return child;
        found = at_any_depth ? child_named(walker, child, name, true) : 0;
    }
    return found;
}

static void add_node(Walker *walker, int object, Symbol name, int parent) {
    state_set(walker, object, STATE_NODE_NAME, datum_text(name));
    state_set(walker, object, STATE_NODE_PARENT, datum_object(parent));
    if (parent)
        list_append(&walker->heap, children_of(walker, parent), datum_object(object), 0);
    if (object_at(&walker->heap, object)->kind != OBJECT_OPAQUE)
        list_append(&walker->heap, walker_list(walker, "nodes"), datum_object(object), 0);
}

int godot_add_loose_script(Walker *walker, int script, Symbol name, int parent) {
    const int object = object_of_script(walker, script);
    add_node(walker, object, name, parent);
    heap_set(&walker->heap, object, "owner", datum_object(walker->player));
    return object;
}

// With no scene to say otherwise, the child Idle has the script idle.gd.
static int add_child_for_name(Walker *walker, int node, Symbol name) {
    for (int i = 0; i < walker->codebase->files.count; i++) {
        const CodeFile *file = &walker->codebase->files.items[i];
        if (!file->is_script || symbol_folded(file->stem) != symbol_folded(name))
            continue;
        const int child = godot_add_loose_script(walker, i, name, node);
        godot_make_ready(walker, child);
        return child;
    }
    return 0;
}

// The first name of a path may be a unique name, which is found anywhere in the scene.
static int follow_path_part(Walker *walker, int node, Symbol name, bool is_first) {
    const int owner = heap_get(&walker->heap, node, "owner").id;
    if (symbol_is(name, "."))
        return node;
    if (symbol_is(name, ".."))
        return state_get(walker, node, STATE_NODE_PARENT).id;
    int found = child_named(walker, node, name, false);
    if (!found && is_first)
        found = child_named(walker, owner ? owner : node, name, true);
    if (!found && walker->game->has_loose_scripts)
        found = add_child_for_name(walker, node, name);
    return found;
}

int godot_find_node(Walker *walker, int from, const char *path) {
    int node = from;
    for (const char *at = path; *at && node; at += strcspn(at, "/"), at += *at == '/')
        node = follow_path_part(walker, node, symbol_until(at + (*at == '%'), "/:"), at == path);
    return node;
}

void godot_connect(Walker *walker, Datum signal, Datum function) {
    if (datum_fields(signal) && datum_is(&walker->heap, function, OBJECT_FUNCTION))
        list_append(&walker->heap, signal.id, function, 0);
}

static void connect_signals(Walker *walker, int root, const Layer *layer, Symbol top) {
    for (Section section = layer->section; section_next(&section, layer->file.end);) {
        const char *from = section_is(&section, "connection")
                               ? path_below(section_attribute(&section, "from"), top)
                               : NULL;
        const char *to = from ? path_below(section_attribute(&section, "to"), top) : NULL;
        Symbol signal = section_attribute(&section, "signal"),
               method = section_attribute(&section, "method");
        if (to && signal && method && godot_find_node(walker, root, from) &&
            godot_find_node(walker, root, to))
            godot_connect(walker, field_named(walker, godot_find_node(walker, root, from), signal),
                          field_named(walker, godot_find_node(walker, root, to), method));
    }
}

int godot_node_of_script(Walker *walker, int script) {
    int object = object_of_script(walker, script);
    add_node(walker, object, walker->codebase->files.items[script].stem, 0);
    return object;
}

static Symbol parent_path(Symbol path) {
    const char *slash = strrchr(path, '/');
    return slash ? symbol_from_span(path, (size_t)(slash - path)) : symbol_from(".");
}

int godot_instantiate(Walker *walker, int scene, Symbol path) {
    SceneNodes nodes = {0};
    collect_nodes(walker, &nodes, scene, path, symbol_from("."), 0);
    for (int i = 0; i < nodes.count; i++) {
        SceneNode *node = &nodes.items[i];
        const SceneNode *parent = i == 0 ? NULL : find_node(&nodes, parent_path(node->path));
        Symbol name =
            section_attribute(&node->layers.items[node->layers.count - 1].section, "name");
        node->object = object_of_script(walker, node->script);
        object_at(&walker->heap, node->object)->type = node->type;
        add_node(walker, node->object, name ? name : node->path, parent ? parent->object : 0);
        if (i > 0)
            heap_set(&walker->heap, node->object, "owner", datum_object(nodes.items[0].object));
        Symbol groups = section_attribute(&node->layers.items[0].section, "groups");
        state_set(walker, node->object, STATE_NODE_GROUPS,
                  datum_text(groups ? groups : symbol_from("")));
    }
    for (const SceneNode *node = nodes.items; node && node < nodes.items + nodes.count; node++) {
        for (int i = 0; i < node->layers.count; i++) {
            const Layer *layer = &node->layers.items[i];
            set_properties(walker, node->object, layer);
            if (!section_attribute(&layer->section, "parent") || node == nodes.items)
                connect_signals(walker, node->object, layer, section_node_path(&layer->section));
        }
        free(node->layers.items);
    }
    int root = nodes.count > 0 ? nodes.items[0].object : 0;
    free(nodes.items);
    return root;
}
