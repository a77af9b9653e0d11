// The sections of a scene's text, and the scenes that the player is in.
#include "game/engines/godot_scene.h"

#include "io/path.h"
#include "io/textfile.h"

#include <ctype.h>

// Ranks of a placement; any other scene has 0. The wide gaps leave room for placements_distinct,
// which adds 1 for each duplicate.
enum {
    RANK_MAIN_SCENE = 1000,
    RANK_UNLIKELY = -1000 // an enemy, a sample or a menu
};

Section section_before_first(Excerpt file) {
    return (Section){excerpt_from(file, file.start, file.start),
                     excerpt_from(file, file.start, file.start)};
}

static const char *next_heading(const char *at, const char *end) {
    while (at < end && !(*at == '[' && islower((unsigned char)at[1])))
        at = line_after(at, end);
    return at;
}

bool section_next(Section *section, const char *end) {
    const char *start = next_heading(section->body.end, end);
    const char *body = line_after(start, end);
    section->heading = excerpt_from(section->body, start, body);
    section->body = excerpt_from(section->heading, body, next_heading(body, end));
    return start < end;
}

bool section_is(const Section *section, const char *kind) {
    return strncmp(section->heading.start + 1, kind, strlen(kind)) == 0;
}

Symbol section_attribute(const Section *section, const char *name) {
    const char *at = excerpt_find(section->heading, phrase(" %s=", name).text);
    if (!at)
        return NULL;
    at += strlen(name) + 2;
    if (*at == '"')
        return symbol_until(at + 1, "\"\n");
    return symbol_until(at, isdigit((unsigned char)*at) ? " ]\n" : ")]\n");
}

Symbol section_node_path(const Section *section) {
    Symbol parent = section_attribute(section, "parent"), name = section_attribute(section, "name");
    if (!parent || !name)
        return symbol_from(".");
    return symbol_is(parent, ".") ? name : symbol_printf("%s/%s", parent, name);
}

static Symbol reference_id(const char *reference) {
    const char *open =
        reference && strncmp(reference, "ExtResource", 11) == 0 ? strchr(reference, '(') : NULL;
    return open ? symbol_until(open + strspn(open, "( \""), "\" )\n") : NULL;
}

// A scene or a resource has its uid in its first line, and a script in a file beside it.
static bool has_uid(const Codebase *codebase, int file, Symbol uid) {
    const char *path = codebase->files.items[file].path;
    TextFile beside = {0};
    Error unused;
    if (path_has_extension(path, "tscn tres"))
        beside.text = codebase_read(codebase, file);
    else if (!path_has_extension(path, "gd cs") ||
             !textfile_read(symbol_printf("%s.uid", path), 1, &beside, &unused))
        return false;
    const char *at = strstr(symbol_until(text_string(&beside.text), "\n"), "uid://");
    text_free(&beside.text);
    return at && symbol_until(at, "\" \r") == uid;
}

int godot_file_at(const Codebase *codebase, Symbol path, int near) {
    if (!path)
        return NO_FILE;
    if (strncmp(path, "uid://", 6) == 0) {
        for (int file = 0; file < codebase->files.count; file++)
            if (has_uid(codebase, file, path))
                return file;
        return NO_FILE;
    }
    const bool is_from_root = strncmp(path, "res://", 6) == 0;
    return codebase_find_file(codebase, is_from_root ? path + 6 : path, near);
}

int scene_external_file(const Codebase *codebase, Excerpt file, const char *reference) {
    Symbol id = reference_id(reference);
    for (Section section = section_before_first(file);
         id && section_next(&section, file.end) && !section_is(&section, "node");)
        if (section_is(&section, "ext_resource") && section_attribute(&section, "id") == id)
            return godot_file_at(codebase, section_attribute(&section, "path"), file.file);
    return NO_FILE;
}

bool scene_sub_resource(Excerpt file, const char *reference, Section *section) {
    const char *inside = reference + strcspn(reference, "(\n");
    Symbol id = symbol_until(inside + strspn(inside, "( \""), "\" )");
    *section = section_before_first(file);
    while (section_next(section, file.end) && !section_is(section, "node"))
        if (section_is(section, "sub_resource") && section_attribute(section, "id") == id)
            return true;
    return false;
}

static Excerpt excerpt_of_text(const Text *text, int file) {
    return (Excerpt){file, text->bytes, text->bytes, text->bytes + text->length};
}

// A scene is indexed by the names of the files that it uses.
static void index_scenes(Codebase *codebase) {
    for (int i = 0; i < codebase->files.count && !codebase->has_scene_index; i++) {
        if (!path_has_extension(codebase->files.items[i].path, "tscn"))
            continue;
        Text text = codebase_read(codebase, i);
        Excerpt file = excerpt_of_text(&text, i);
        for (Section section = section_before_first(file);
             section_next(&section, file.end) && !section_is(&section, "node");)
            if (section_is(&section, "ext_resource") && section_attribute(&section, "path"))
                codebase_mention(codebase,
                                 symbol_from(path_name(section_attribute(&section, "path"))),
                                 NAME_USED, i);
        text_free(&text);
    }
    codebase->has_scene_index = true;
}

static bool is_within(Symbol path, Symbol ancestor) {
    size_t length = strlen(ancestor);
    return symbol_is(ancestor, ".") ||
           (strncmp(path, ancestor, length) == 0 && (!path[length] || path[length] == '/'));
}

// A reference's ID means something only within its scene, so what it refers to is hashed instead.
static unsigned hash_of_line(const Codebase *codebase, Excerpt file, const char *line,
                             unsigned hash) {
    const Excerpt text = {.start = line, .end = line_after(line, file.end)};
    const char *external = excerpt_find(text, "ExtResource");
    if (external) {
        const int used = scene_external_file(codebase, file, external);
        return hash_add(hash, line, external) + (unsigned)used;
    }
    const char *internal = excerpt_find(text, "SubResource");
    Section resource;
    if (internal && scene_sub_resource(file, internal, &resource) &&
        excerpt_value(resource.body, "script"))
        return hash_add(hash, resource.body.start, resource.body.end);
    return hash_add(hash, line, text.end);
}

// Hashes the lines that can affect the jump, in a node and its descendants.
static unsigned hash_of_subtree(const Codebase *codebase, Excerpt file, Section section,
                                Symbol path) {
    unsigned hash = 0;
    do {
        if (!section_is(&section, "node") || !is_within(section_node_path(&section), path))
            break;
        for (const char *line = section.body.start; line < section.body.end;
             line = line_after(line, section.body.end)) {
            Symbol key = symbol_until(line, " =\r\n");
            if (*key &&
                !symbol_among(key, "position transform z_index visible scale rotation "
                                   "unique_name_in_owner modulate") &&
                strncmp(key, "limit_", 6) != 0)
                hash = hash_of_line(codebase, file, line, hash);
        }
    } while (section_next(&section, file.end));
    return hash;
}

// The body that a node belongs to: the nearest one at or above it.
static Section enclosing_body(Excerpt file, Section node) {
    Symbol path = section_node_path(&node);
    Section body = node;
    for (Section section = section_before_first(file);
         section_next(&section, file.end) && section.heading.start <= node.heading.start;) {
        if (!section_is(&section, "node") || !is_within(path, section_node_path(&section)))
            continue;
        Symbol type = section_attribute(&section, "type");
        if (type ? strstr(type, "Body") != NULL
                 : section.heading.start < node.heading.start ||
                       !section_attribute(&section, "parent"))
            body = section;
    }
    return body;
}

typedef struct {
    Codebase *codebase;
    const GameGuesser *guesser;
    Placements *placements;
    int main_scene;
} Search;

static int rank_of(const Search *search, int scene) {
    const Ownership owner = search->guesser->owner_of_file(search->codebase, scene);
    if (scene == search->main_scene && !owner.is_menu)
        return RANK_MAIN_SCENE;
    return owner.is_sample || owner.is_enemys || owner.is_menu ? RANK_UNLIKELY : 0;
}

// The script, or a scene that has it, whose users are looked for.
typedef struct {
    int file;
    bool is_body;  // a scene whose root is the player's body
    unsigned hash; // of the values that it gives
    int depth;     // 0 for the script
} Used;

static bool add_user_placements(const Search *search, Used used);

// Adds a placement for the node's body. If that is the scene's root, the scene's instances are
// added instead, where it has any.
static void add_node_placement(const Search *search, Excerpt file, Section node, Used used) {
    const Section body = used.is_body ? node : enclosing_body(file, node);
    Symbol path = section_node_path(&body), type = section_attribute(&body, "type");
    const Ownership owner = search->guesser->owner_of_name(section_attribute(&body, "name"));
    const bool is_enemy = owner.is_enemys && !owner.is_players;
    const Used scene = {.file = file.file,
                        .is_body = used.is_body || (type && strstr(type, "Body")),
                        .hash = used.hash * 7 + hash_of_subtree(search->codebase, file, body, path),
                        .depth = used.depth + 1};
    if (symbol_is(path, ".") && !is_enemy && add_user_placements(search, scene))
        return;
    int rank = is_enemy ? RANK_UNLIKELY : rank_of(search, file.file);
    LIST_ADD(*search->placements, (Placement){file.file, path, NO_FILE, scene.hash, rank, NULL});
}

static bool add_user_placements(const Search *search, Used used) {
    Codebase *codebase = search->codebase;
    const char *name = path_name(codebase->files.items[used.file].path);
    const FileSet scenes = codebase_mentions(codebase, symbol_from(name), NAME_USED, NO_FILE);
    bool is_placed = false;
    for (int i = 0; i < scenes.count; i++) {
        if (!scene_may_nest(codebase, scenes.file[i], used.depth, search->placements->count))
            break;
        Text text = codebase_read(codebase, scenes.file[i]);
        Excerpt file = excerpt_of_text(&text, scenes.file[i]);
        Symbol id = NULL;
        for (Section section = section_before_first(file); section_next(&section, file.end);) {
            Symbol path =
                section_is(&section, "ext_resource") ? section_attribute(&section, "path") : NULL;
            if (path && strcmp(path_name(path), name) == 0 &&
                godot_file_at(codebase, path, file.file) == used.file)
                id = section_attribute(&section, "id");
            if (!id || !section_is(&section, "node"))
                continue;
            const char *reference = used.depth == 0 ? excerpt_value(section.body, "script")
                                                    : section_attribute(&section, "instance");
            if (reference_id(reference) != id)
                continue;
            add_node_placement(search, file, section, used);
            is_placed |= rank_of(search, file.file) >= 0;
        }
        text_free(&text);
    }
    return is_placed;
}

void godot_find_placements(Codebase *codebase, const GameGuesser *guesser, int script,
                           Placements *placements) {
    int settings = codebase_find_file(codebase, "project.godot", script);
    Text text = settings == NO_FILE ? (Text){0} : codebase_read(codebase, settings);
    const char *main_scene =
        text.bytes ? excerpt_value(excerpt_of_text(&text, settings), "run/main_scene") : NULL;
    Symbol path = main_scene && *main_scene ? symbol_until(main_scene + 1, "\"") : NULL;
    Search search = {codebase, guesser, placements, godot_file_at(codebase, path, script)};
    text_free(&text);
    index_scenes(codebase);
    add_user_placements(&search, (Used){.file = script});
}
