#include "source/codebase.h"

#include "base/progress.h"
#include "io/path.h"
#include "source/build_output.h"
#include "source/source.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    // Indexing keeps the trees of this much source. A tree is about 15 times the size of its text.
    MAX_CACHED_BYTES = 1 << 20,
    // Once this much source has trees in memory, further scripts are treated as empty.
    MAX_PARSED_BYTES = 4 << 20,
    // A script whose average line is longer is assumed to be minified, and is skipped.
    MINIFIED_LINE_LENGTH = 500
};

// The codebase takes over the path.
static void add_file(Codebase *codebase, FolderFile listed) {
    char *path = listed.path;
    const size_t size = (size_t)listed.status.st_size;
    LIST_ADD(codebase->watch.files, (Stamp){memory_copy_string(path), listed.status});
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    const Language *language = path_has_extension(name, "html htm vue svelte")
                                   ? language_of("page.js")
                                   : language_of(name);
    bool is_script = language && !language_has(language, SYNTAX_DATA | SYNTAX_ASSEMBLY) &&
                     size <= (size_t)SCRIPT_LIMIT_MEBIBYTES << 20;
    LIST_ADD(codebase->files,
             (CodeFile){.path = path,
                        .stem = symbol_from_span(name, dot ? (size_t)(dot - name) : strlen(name)),
                        .size = size,
                        .language = language,
                        .is_script = is_script,
                        .is_output = listed.is_output});
}

static bool find_entry(Codebase *codebase, const char *path, Error *error) {
    TextFile file;
    if (!textfile_read(path, SOURCE_LIMIT_MEBIBYTES, &file, error))
        return false;
    text_free(&file.text);
    for (int i = 0; i < codebase->files.count && codebase->entry == NO_FILE; i++) {
        struct stat status;
        const char *listed = codebase->files.items[i].path;
        if (strcmp(path_name(listed), path_name(path)) == 0 && stat(listed, &status) == 0 &&
            status.st_ino == file.status.st_ino && status.st_dev == file.status.st_dev)
            codebase->entry = i;
    }
    if (codebase->entry == NO_FILE) {
        codebase->entry = codebase->files.count;
        add_file(codebase, (FolderFile){.path = memory_copy_string(path), .status = file.status});
    }
    return true;
}

static bool check_size(const Codebase *codebase, Error *error) {
    size_t scripts = 0, scenes = 0;
    for (int i = 0; i < codebase->files.count; i++) {
        const CodeFile *file = &codebase->files.items[i];
        scripts += file->is_script ? file->size : 0;
        scenes += path_has_extension(file->path, "tscn unity prefab") ? file->size : 0;
    }
    bool has_room = scripts >> 20 < SCRIPTS_LIMIT_MEBIBYTES;
    return (has_room && scenes >> 20 < SCENES_LIMIT_MEBIBYTES) ||
           FAIL(error, STATUS_NO_ANSWER,
                "%s is past the limit of %d MiB of %s; name the game's own folder", codebase->root,
                has_room ? SCENES_LIMIT_MEBIBYTES : SCRIPTS_LIMIT_MEBIBYTES,
                has_room ? "scenes" : "scripts");
}

bool codebase_open(const char *path, const Drafts *drafts, Codebase *codebase, Error *error) {
    FolderFiles listed = {0};
    bool is_folder = path_is_folder(path);
    *codebase = (Codebase){.root = folder_root_of(path), .entry = NO_FILE, .drafts = drafts};
    LIST_ADD(codebase->mentions, (Mention){NO_FILE, 0});
    if (is_folder && !codebase->root)
        return FAIL(error, STATUS_NO_ANSWER,
                    "%s is the home folder or /, and not one game's; name the game's own folder",
                    path);
    bool ok = true;
    if (codebase->root) {
        codebase->watch.root = memory_copy_string(codebase->root);
        ok = folder_list(codebase->root, &listed, &codebase->watch.folders, error);
        build_output_mark(codebase->root, &listed);
    }
    for (int i = 0; i < listed.count; i++)
        add_file(codebase, listed.items[i]);
    free(listed.items);
    return ok && check_size(codebase, error) && (is_folder || find_entry(codebase, path, error));
}

void codebase_free(Codebase *codebase) {
    for (int i = 0; i < codebase->files.count; i++) {
        free(codebase->files.items[i].path);
        text_free(&codebase->files.items[i].text);
        tree_free(&codebase->files.items[i].tree);
    }
    free(codebase->files.items);
    free(codebase->mentions.items);
    free(codebase->root);
    map_free(&codebase->first_mention);
    free(codebase->values.items);
    map_free(&codebase->first_value);
    free(codebase->sets.items);
    map_free(&codebase->set_positions);
    arena_free(&codebase->set_files);
    watch_free(&codebase->watch);
    *codebase = (Codebase){0};
}

Text codebase_read(const Codebase *codebase, int file) {
    TextFile read;
    Error unused;
    if (drafts_read(codebase->drafts, codebase->files.items[file].path, SOURCE_LIMIT_MEBIBYTES,
                    &read, &unused))
        return read.text;
    Text empty = {0};
    text_add(&empty, "");
    return empty;
}

// Blanks all of a web page but its scripts, keeping every offset and line.
static void keep_only_scripts(Text *page) {
    for (char *at = page->bytes; *at;) {
        char *open = strstr(at, "<script");
        char *code = open ? strchr(open, '>') : NULL;
        for (; *at && (!code || at <= code); at++)
            *at = (char)(*at == '\n' || *at == '\r' ? *at : ' ');
        char *close = strstr(at, "</script");
        at = close ? close : at + strlen(at);
    }
}

static bool is_minified(const Text *text) {
    size_t lines = 1;
    for (const char *at = text->bytes; *(at += strcspn(at, "\r\n")); at++)
        lines++;
    return text->length / lines > MINIFIED_LINE_LENGTH;
}

static void parse(Codebase *codebase, int index) {
    CodeFile *file = &codebase->files.items[index];
    file->text = codebase_read(codebase, index);
    if (path_has_extension(file->path, "html htm vue svelte"))
        keep_only_scripts(&file->text);
    bool is_skipped = !file->is_script || (index != codebase->entry && is_minified(&file->text)) ||
                      codebase->parsed_bytes > MAX_PARSED_BYTES;
    if (file->is_script && codebase->parsed_bytes > MAX_PARSED_BYTES)
        codebase_reach_limit(codebase, index,
                             "was not read, since the scripts that the jump may use are too large");
    if (is_skipped)
        text_truncate(&file->text, 0);
    file->tree =
        tree_parse(&file->text, file->language ? file->language : language_fallback(), index);
    codebase->parsed_bytes += file->text.length;
}

Node *codebase_tree(Codebase *codebase, int file) {
    if (!codebase->files.items[file].tree.root)
        parse(codebase, file);
    return codebase->files.items[file].tree.root;
}

bool codebase_has_scenes(const Codebase *codebase) {
    for (int i = 0; i < codebase->files.count; i++)
        if (path_has_extension(codebase->files.items[i].path, "tscn unity prefab"))
            return true;
    return false;
}

void codebase_reach_limit(Codebase *codebase, int file, const char *reason) {
    if (!codebase->limit.reason)
        codebase->limit = (LimitReached){file, reason};
}

void codebase_mention(Codebase *codebase, Symbol name, NameRole role, int file) {
    int first = name ? map_get(&codebase->first_mention, name, role) : 0;
    if (!name || codebase->mentions.items[first].file == file)
        return;
    map_set(&codebase->first_mention, name, role, codebase->mentions.count);
    LIST_ADD(codebase->mentions, (Mention){file, first});
}

static bool is_capitalised(Symbol name) {
    return name && isupper((unsigned char)*name);
}

static void index_assignment(Codebase *codebase, const Node *target, bool is_outermost) {
    Symbol name = node_last_name(target);
    codebase_mention(codebase, name, NAME_ASSIGNED, target->file);
    if (target->kind == NODE_NAME && is_outermost)
        codebase_mention(codebase, name, NAME_DEFINED, target->file);
    // In "velocity.y = 0" it is the velocity that changes.
    if (target->kind == NODE_INDEX || (target->kind == NODE_MEMBER && !name[1]))
        codebase_mention(codebase, node_last_name(target->first), NAME_ASSIGNED, target->file);
    for (const Node *item = target->first; item && target->kind == NODE_LIST; item = item->next)
        index_assignment(codebase, item, is_outermost);
}

static void index_node(Codebase *codebase, const Node *node) {
    const Node *parent = node->parent;
    switch (node->kind) {
    case NODE_FUNCTION:
        codebase_mention(codebase, node_last_name(node_child(node, 2)), NAME_DEFINED, node->file);
        codebase_mention(codebase, node->name, NAME_DEFINED, node->file);
        break;
    case NODE_CLASS:
    case NODE_ENUM:
        codebase_mention(codebase, node->name, NAME_DEFINED, node->file);
        break;
    case NODE_IMPORT:
        codebase_mention(codebase, node->type,
                         symbol_is(node->name, "class_name") ? NAME_DEFINED : NAME_USED,
                         node->file);
        break;
    case NODE_DECLARE:
    case NODE_PAIR:
        codebase_mention(codebase, node->first ? node->name : NULL, NAME_ASSIGNED, node->file);
        codebase_mention(codebase, is_capitalised(node->type) ? node->type : NULL, NAME_USED,
                         node->file);
        if (parent->kind == NODE_ENUM ||
            (node->kind == NODE_DECLARE && !node_enclosing(node, NODE_FUNCTION) &&
             !node_enclosing(node, NODE_CLASS)))
            codebase_mention(codebase, node->name, NAME_DEFINED, node->file);
        break;
    case NODE_ASSIGN:
        index_assignment(codebase, node->first, !node_enclosing(node, NODE_FUNCTION));
        break;
    case NODE_NAME:
    case NODE_MEMBER:
        if (parent->kind == NODE_ENUM)
            codebase_mention(codebase, node->name, NAME_DEFINED, node->file);
        else if (parent->kind == NODE_CALL || is_capitalised(node->name))
            codebase_mention(codebase, node->name, NAME_USED, node->file);
        break;
    default:
        break;
    }
}

static bool defines_main(const Node *root) {
    for (const Node *node = root ? root->first : NULL; node; node = node->next)
        if (node->kind == NODE_FUNCTION && symbol_is(node->name, "main"))
            return true;
    return false;
}

void codebase_index(Codebase *codebase, ScriptVisitor *visit, void *context) {
    for (int i = 0; i < codebase->files.count && progress_goes_on(); i++) {
        CodeFile *file = &codebase->files.items[i];
        if (!file->is_script)
            continue;
        parse(codebase, i);
        for (const Node *node = file->tree.root; node; node = node_walk(node, file->tree.root))
            index_node(codebase, node);
        file->stands_alone =
            language_has(file->language, SYNTAX_CARTRIDGE) && !strstr(file->text.bytes, "#include");
        file->has_main =
            language_has(file->language, SYNTAX_LIKE_C) && defines_main(file->tree.root);
        visit(context, file);
        if (codebase->parsed_bytes > MAX_CACHED_BYTES) {
            codebase->parsed_bytes -= file->text.length;
            text_free(&file->text);
            tree_free(&file->tree);
        }
    }
}

// A score that is higher for a file nearer to `near`. Shared folders count most, then fewer folders
// below those, then being `near` itself. With no `near`, a shorter path is nearer.
static int closeness_of_paths(const Codebase *codebase, int file, int near) {
    if (near == NO_FILE)
        return -(int)strlen(codebase->files.items[file].path);
    const char *a = codebase->files.items[file].path, *b = codebase->files.items[near].path;
    int shared = 0, extra_depth = 0;
    for (; *a && *a == *b; a++, b++)
        shared += *a == '/';
    for (; *a; a++)
        extra_depth += *a == '/';
    return 4 * MAX_FOLDER_DEPTH * shared - 2 * extra_depth + (file == near);
}

// Source comes before any output of a build, unless `near` is such output itself.
static int closeness(const Codebase *codebase, int file, int near) {
    enum { OUTPUT_PENALTY = 1 << 20 }; // more than any difference of paths
    const bool wants_output = near != NO_FILE && codebase->files.items[near].is_output;
    const int score = closeness_of_paths(codebase, file, near);
    return codebase->files.items[file].is_output == wants_output ? score : score - OUTPUT_PENALTY;
}

bool codebase_can_see(const Codebase *codebase, int from, int other) {
    const CodeFile *user = &codebase->files.items[from], *used = &codebase->files.items[other];
    if (from == other)
        return true;
    if (user->stands_alone || used->stands_alone || (user->has_main && used->has_main))
        return false;
    return strcmp(user->language->export_name, used->language->export_name) == 0;
}

typedef struct {
    int file, closeness;
    int mention; // of two that are as near, the one that was indexed first wins
} RankedFile;

static int compare_closeness(const void *a, const void *b) {
    const RankedFile *first = a, *second = b;
    if (first->closeness != second->closeness)
        return second->closeness - first->closeness;
    return first->mention - second->mention;
}

static FileSet rank_mentions(Codebase *codebase, int first, int near) {
    LIST_OF(RankedFile) ranked = {0};
    for (int at = first; at > 0; at = codebase->mentions.items[at].next) {
        const int file = codebase->mentions.items[at].file;
        if (near == NO_FILE || codebase_can_see(codebase, near, file))
            LIST_ADD(ranked, (RankedFile){file, closeness(codebase, file, near), at});
    }
    if (ranked.count == 0)
        return (FileSet){0};
    qsort(ranked.items, (size_t)ranked.count, sizeof *ranked.items, compare_closeness);
    int *sorted = arena_allocate(&codebase->set_files, (size_t)ranked.count * sizeof *sorted);
    for (int i = 0; i < ranked.count; i++)
        sorted[i] = ranked.items[i].file;
    free(ranked.items);
    return (FileSet){sorted, ranked.count};
}

FileSet codebase_mentions(Codebase *codebase, Symbol name, NameRole role, int near) {
    const int first = name ? map_get(&codebase->first_mention, name, role) : 0;
    if (first == 0)
        return (FileSet){0};
    // A further mention changes `first`, so no result goes out of date.
    const size_t key = (size_t)first * (size_t)(codebase->files.count + 1) + (size_t)(near + 1);
    int position = map_get(&codebase->set_positions, name, key);
    if (position == 0) {
        const FileSet set = rank_mentions(codebase, first, near);
        position = LIST_ADD(codebase->sets, set) + 1;
        map_set(&codebase->set_positions, name, key, position);
    }
    return codebase->sets.items[position - 1];
}

int codebase_find_file(const Codebase *codebase, const char *tail, int near) {
    int best = NO_FILE;
    size_t length = strlen(tail);
    for (int i = 0; i < codebase->files.count && length > 0; i++) {
        const char *path = codebase->files.items[i].path;
        size_t whole = strlen(path);
        if (whole >= length && strcmp(path + whole - length, tail) == 0 &&
            (whole == length || path[whole - length - 1] == '/') &&
            (best == NO_FILE || closeness(codebase, i, near) > closeness(codebase, best, near)))
            best = i;
    }
    return best;
}

int codebase_find_module(const Codebase *codebase, const char *module, int from) {
    static const char *const ENDINGS[] = {"", ".", "/init.", "/index.", "/__init__.", ".ts", ".js"};
    const char *path = codebase->files.items[from].path;
    const char *own_extension = strrchr(path, '.') + 1;
    bool is_dotted =
        !language_has(codebase->files.items[from].language, SYNTAX_JAVASCRIPT | SYNTAX_GDSCRIPT) &&
        !path_has_extension(module, "lua cs");
    module += strncmp(module, "res:", 4) == 0 ? 4 : 0;
    Phrase stem = phrase("%s", module + strspn(module, "./@~"));
    for (char *dot = stem.text; is_dotted && (dot = strchr(dot, '.'));)
        *dot = '/';
    // TypeScript imports its own files as ".js".
    if (path_has_extension(stem.text, "js"))
        *strrchr(stem.text, '.') = '\0';
    for (int i = 0; i < COUNT_OF(ENDINGS) && *stem.text; i++) {
        bool takes_own = *ENDINGS[i] && ENDINGS[i][strlen(ENDINGS[i]) - 1] == '.';
        int file = codebase_find_file(
            codebase, phrase("%s%s%s", stem.text, ENDINGS[i], takes_own ? own_extension : "").text,
            from);
        if (file != NO_FILE && file != from)
            return file;
    }
    return NO_FILE;
}
