// The sections of a scene's text, and the scenes that the player is in.
#include "game/platforms/godot_scene.h"

#include "io/path.h"

#include <ctype.h>

// Ranks of a placement; any other scene has 0. The wide gaps leave room for placements_add, which
// adds 1 for each duplicate.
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
    return *at == '"' ? symbol_until(at + 1, "\"\n")
                      : symbol_until(at, isdigit((unsigned char)*at) ? " ]\n" : ")]\n");
}

Symbol section_node_path(const Section *section) {
    Symbol parent = section_attribute(section, "parent"), name = section_attribute(section, "name");
    if (!parent || !name)
        return symbol_from(".");
    return symbol_is(parent, ".") ? name : symbol_from(phrase("%s/%s", parent, name).text);
}

static Symbol reference_id(const char *reference) {
    const char *open =
        reference && strncmp(reference, "ExtResource", 11) == 0 ? strchr(reference, '(') : NULL;
    return open ? symbol_until(open + strspn(open, "( \""), "\" )\n") : NULL;
}

static int file_at(const Codebase *codebase, Symbol path, int near) {
    return path ? codebase_find_file(codebase, path + (strncmp(path, "res://", 6) == 0 ? 6 : 0),
                                     near)
                : NO_FILE;
}

int scene_external_file(const Codebase *codebase, Excerpt file, const char *reference) {
    Symbol id = reference_id(reference);
    for (Section section = section_before_first(file);
         id && section_next(&section, file.end) && !section_is(&section, "node");)
        if (section_is(&section, "ext_resource") && section_attribute(&section, "id") == id)
            return file_at(codebase, section_attribute(&section, "path"), file.file);
    return NO_FILE;
}

static Excerpt excerpt_of_text(const Text *text, int file) {
    return (Excerpt){file, text->bytes, text->bytes, text->bytes + text->length, 1};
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

// Hashes the lines that can affect the jump, in a node and its descendants.
static unsigned hash_of_subtree(Excerpt file, Section section, Symbol path) {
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
                hash = hash_add(hash, line, line_after(line, section.body.end));
        }
    } while (section_next(&section, file.end));
    return hash;
}

// The body that a node belongs to: the nearest one at or above it.
static Section enclosing_body(Excerpt file, Section node, bool *is_found) {
    Symbol path = section_node_path(&node);
    Section body = node;
    *is_found = false;
    for (Section section = section_before_first(file);
         section_next(&section, file.end) && section.heading.start <= node.heading.start;) {
        if (!section_is(&section, "node") || !is_within(path, section_node_path(&section)))
            continue;
        Symbol type = section_attribute(&section, "type");
        if (type ? strstr(type, "Body") != NULL
                 : section.heading.start < node.heading.start ||
                       !section_attribute(&section, "parent")) {
            body = section;
            *is_found = true;
        }
    }
    return body;
}

static int rank_of(const Codebase *codebase, int scene, Symbol main_scene) {
    const char *path = codebase->files.items[scene].path;
    if (main_scene && file_at(codebase, main_scene, scene) == scene)
        return RANK_MAIN_SCENE;
    unsigned words = words_in_path(path, codebase->root);
    return words & (WORD_SAMPLE | WORD_ENEMY) || words_name_menu(codebase->files.items[scene].stem)
               ? RANK_UNLIKELY
               : 0;
}

typedef struct {
    Codebase *codebase;
    Placements *placements;
    Symbol main_scene;
} Search;

static bool add_user_placements(const Search *search, int used, const char *key, unsigned hash,
                                int depth);

// Adds a placement for the node's body. If that is the scene's root, the scene's instances are
// added instead, where it has any.
static void add_node_placement(const Search *search, Excerpt file, Section node, unsigned hash,
                               int depth) {
    bool is_body;
    Section body = enclosing_body(file, node, &is_body);
    Symbol path = section_node_path(&body);
    bool is_enemy =
        (words_of(section_attribute(&body, "name")) & (WORD_ENEMY | WORD_PLAYER)) == WORD_ENEMY;
    hash = hash * 7 + hash_of_subtree(file, body, path);
    if (symbol_is(path, ".") && !is_enemy &&
        add_user_placements(search, file.file, NULL, hash, depth + 1))
        return;
    int rank = is_enemy ? RANK_UNLIKELY : rank_of(search->codebase, file.file, search->main_scene);
    placements_add(search->placements, (Placement){file.file, path, NO_FILE, hash, rank, NULL});
}

// `key` is the property that refers to a script, or NULL for a scene that is instanced.
static bool add_user_placements(const Search *search, int used, const char *key, unsigned hash,
                                int depth) {
    enum { MAX_DEPTH = 4 }; // of scenes within scenes; each level reads more files
    Codebase *codebase = search->codebase;
    FileSet scenes = codebase_mentions(
        codebase, symbol_from(path_name(codebase->files.items[used].path)), NAME_USED, NO_FILE);
    bool is_placed = false;
    for (int i = 0; i < scenes.count && depth < MAX_DEPTH; i++) {
        Text text = codebase_read(codebase, scenes.file[i]);
        Excerpt file = excerpt_of_text(&text, scenes.file[i]);
        Symbol id = NULL;
        for (Section section = section_before_first(file); section_next(&section, file.end);) {
            Symbol path =
                section_is(&section, "ext_resource") ? section_attribute(&section, "path") : NULL;
            if (path && strcmp(path_name(path), path_name(codebase->files.items[used].path)) == 0 &&
                file_at(codebase, path, file.file) == used)
                id = section_attribute(&section, "id");
            if (!id || !section_is(&section, "node") ||
                reference_id(key ? excerpt_value(section.body, key)
                                 : section_attribute(&section, "instance")) != id)
                continue;
            add_node_placement(search, file, section, hash, depth);
            is_placed |= rank_of(codebase, file.file, search->main_scene) >= 0;
        }
        text_free(&text);
    }
    return is_placed;
}

void godot_find_placements(Codebase *codebase, int script, Placements *placements) {
    int settings = codebase_find_file(codebase, "project.godot", script);
    Text text = settings == NO_FILE ? (Text){0} : codebase_read(codebase, settings);
    const char *main_scene =
        text.bytes ? excerpt_value(excerpt_of_text(&text, settings), "run/main_scene") : NULL;
    Search search = {codebase, placements,
                     main_scene && *main_scene ? symbol_until(main_scene + 1, "\"") : NULL};
    text_free(&text);
    index_scenes(codebase);
    add_user_placements(&search, script, "script", 0, 0);
}
