#include "game/fit/uses.h"

#include "game/engines/unity_scene.h"
#include "game/fit/literal.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "io/path.h"

typedef struct {
    const JumpCode *code;
    const Site *site;
    Number *number; // gets each use; NULL if only `is_shared` is wanted
    bool is_shared;
} Search;

void number_add_use(Number *number, Quote use) {
    for (int i = 0; i < number->uses.count; i++) {
        const Quote *listed = &number->uses.items[i];
        if (listed->line == use.line && strcmp(listed->path, use.path) == 0) {
            quote_free(&use);
            return;
        }
    }
    LIST_ADD(number->uses, use);
}

static void add_node_as_use(const Codebase *codebase, Number *number, const Node *node) {
    const CodeFile *file = &codebase->files.items[node->file];
    number_add_use(number, quote_at(file->path, &file->text, node->start, node->line));
}

static bool reads_value(const Node *name, const Site *site) {
    const Node *parent = name->parent;
    if (name->kind == NODE_DECLARE)
        return false;
    if (parent->kind == NODE_LIST && node_is(parent->parent, NODE_ASSIGN))
        return parent->parent->first != parent;
    if (parent->kind == NODE_ASSIGN)
        return parent->first != name;
    const bool takes_component =
        parent->kind == NODE_MEMBER && symbol_among(parent->name, "x y z X Y Z");
    if (site->component && takes_component)
        return symbol_folded(parent->name) == site->component;
    return true;
}

static bool is_part_of_jump(const JumpCode *code, const Node *statement) {
    if (jump_code_has_run(code, statement))
        return true;
    if (!code->is_own[statement->file] && !jump_code_has_entered(code, statement))
        return false;
    const bool is_condition = statement->parent && statement->parent->first == statement &&
                              statement->parent->kind == NODE_IF;
    if (is_condition)
        return node_mentions(statement, code->walker->game->route->speed);
    return jump_code_is_fed_by(code, statement) && code->walker->has_loaded[statement->file];
}

static void visit_reference(void *context, Node *name) {
    Search *search = context;
    const JumpCode *code = search->code;
    const Node *statement = statement_around(name);
    if (!reads_value(name, search->site) || is_part_of_jump(code, statement))
        return;
    const bool is_about_speed = statement_subject(statement) == code->walker->game->route->speed;
    const bool is_named_for_jump = words_have(search->site->name, WORD_JUMP | WORD_GRAVITY);
    if (!code->is_own[name->file] || !(is_about_speed || is_named_for_jump))
        search->is_shared = true;
    if (search->number)
        add_node_as_use(code->walker->codebase, search->number, name);
}

// The speed's own name, as in "vy = -5", does not hold the number for others to use.
static bool find_holder(const JumpCode *code, const Site *site, Variable *variable) {
    Node *literal = literal_of_site(code->walker->codebase, site);
    if (literal && statement_subject(statement_around(literal)) == code->walker->game->route->speed)
        return false;
    return variable_of_site(code, site, variable);
}

bool number_is_shared(const JumpCode *code, const Site *site) {
    Codebase *codebase = code->walker->codebase;
    const int launch_file = code->walker->game->route->launch->file;
    Search search = {.code = code, .site = site};
    Variable variable;
    if (site->kind != SITE_NAMED || !find_holder(code, site, &variable))
        return false;
    variable_visit_references(code, &variable, launch_file, visit_reference, &search);
    if (variable.scope && variable.scope->file != launch_file)
        variable_visit_references(code, &variable, variable.scope->file, visit_reference, &search);
    const FileSet files = codebase_mentions(codebase, site->name, NAME_USED, launch_file);
    for (int i = 0; i < files.count && !search.is_shared; i++)
        if (files.file[i] != launch_file && !codebase->files.items[files.file[i]].is_output)
            variable_visit_references(code, &variable, files.file[i], visit_reference, &search);
    return search.is_shared;
}

// Whether each Godot scene that has the script gives the member a value of its own.
static bool scenes_override(Codebase *codebase, int script, Symbol member) {
    Symbol file_name = symbol_from(path_name(codebase->files.items[script].path));
    const FileSet scenes = codebase_mentions(codebase, file_name, NAME_USED, NO_FILE);
    bool do_all = scenes.count > 0;
    for (int i = 0; i < scenes.count && do_all; i++) {
        Text text = codebase_read(codebase, scenes.file[i]);
        do_all = strstr(text.bytes, symbol_printf("\n%s = ", member)) != NULL;
        text_free(&text);
    }
    return do_all;
}

static bool inherits_value(const JumpCode *code, Node *class, const Node *base, const Site *site) {
    Codebase *codebase = code->walker->codebase;
    if (class == base || !class_derives_from(codebase, class, base))
        return false;
    Node *players = class_around(codebase, code->walker->game->route->launch);
    const Node *actors =
        object_at(&code->walker->heap,
                  object_at(&code->walker->heap, code->walker->game->actor)->parent)
            ->node;
    if (class_derives_from(codebase, players, class))
        return false;
    if (node_is(actors, class->kind) && class_derives_from(codebase, actors, class))
        return false;
    // The states of the player's own state machine share a base too.
    if (code->is_own[class->file] && code->walker->game->platform->parts)
        return false;
    if (site->kind != SITE_NAMED)
        return true;
    return !class_member(class, site->name) && !scenes_override(codebase, class->file, site->name);
}

static void find_heirs(const JumpCode *code, Number *number) {
    Codebase *codebase = code->walker->codebase;
    Node *literal = literal_of_site(codebase, &number->site);
    const Node *base = literal ? class_around(codebase, literal) : NULL;
    for (int i = 0; base && i < codebase->files.count; i++) {
        const CodeFile *file = &codebase->files.items[i];
        if (file->language != codebase->files.items[base->file].language ||
            !script_may_mention(codebase, i, base->kind == NODE_CLASS ? "class" : "extends"))
            continue;
        Node *root = codebase_tree(codebase, i);
        for (Node *class = root; class; class = node_walk_outside_functions(class, root))
            if ((class == root || class->kind == NODE_CLASS) &&
                inherits_value(code, class, base, &number->site))
                add_node_as_use(codebase, number, class_base_name(class));
    }
}

// Whether the path that ends with the file name at `name` leads to that file.
static bool is_path_of(const Codebase *codebase, const Text *text, const char *name, int near,
                       int file) {
    const char *start = name;
    while (start > text->bytes && !strchr("\"':\n", start[-1]))
        start--;
    start += strspn(start, "./");
    const size_t length =
        (size_t)(name - start) + strlen(path_name(codebase->files.items[file].path));
    return start <= name &&
           codebase_find_file(codebase, symbol_from_span(start, length), near) == file;
}

static void find_loaders(Codebase *codebase, Number *number, const bool *is_players) {
    const int resource = number->site.file;
    Symbol guid = unity_guid_of(codebase, resource);
    const char *key = guid ? guid : path_name(number->path);
    for (int i = 0; i < codebase->files.count; i++) {
        const CodeFile *file = &codebase->files.items[i];
        if (i == resource || is_players[i] || file->is_output ||
            path_has_extension(file->path, "meta"))
            continue;
        Text text = codebase_read(codebase, i);
        const char *at = strstr(text.bytes, key);
        while (at && !guid && !is_path_of(codebase, &text, at, i, resource))
            at = strstr(at + 1, key);
        int line = 1;
        for (const char *before = text.bytes; at && before < at; before++)
            line += is_line_end(before);
        if (at)
            number_add_use(number, quote_at(file->path, &text, (size_t)(at - text.bytes), line));
        text_free(&text);
    }
}

void number_find_uses(const JumpCode *code, Number *number, const bool *is_players) {
    Codebase *codebase = code->walker->codebase;
    const Site *site = &number->site;
    Search search = {.code = code, .site = site, .number = number};
    Variable variable;
    if (site->kind >= SITE_WORLD)
        return;
    const bool has_holder = find_holder(code, site, &variable);
    for (int i = 0; has_holder && i < codebase->files.count; i++)
        if (script_may_mention(codebase, i, variable.name))
            variable_visit_references(code, &variable, i, visit_reference, &search);
    find_heirs(code, number);
    if (path_has_extension(number->path, "tres asset json"))
        find_loaders(codebase, number, is_players);
}
