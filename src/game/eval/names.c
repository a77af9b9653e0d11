// What a name means: a local, a field, or something that another file defines.
#include "game/eval/walker.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static Symbol module_key(Walker *walker, int file) {
    return walker_key(walker, "module", list_key(file));
}

// A function or class may be used above the line that defines it.
static void hoist(Walker *walker, const Node *block) {
    for (Node *node = block->first; node; node = node->next) {
        if (node->kind == NODE_BLOCK)
            hoist(walker, node);
        else if ((node->kind == NODE_FUNCTION && !node_child(node, 2)) || node->kind == NODE_ENUM)
            evaluate(walker, node);
    }
}

// A GameMaker event is only followed when it happens, but its macros hold from the start.
static void walk_gml_globals(Walker *walker, const Node *root) {
    const bool is_script = strstr(walker->codebase->files.items[root->file].path, "scripts/");
    for (Node *node = root->first; node; node = node->next)
        if ((node->flags & NODE_IS_GLOBAL) || (is_script && node->kind == NODE_ASSIGN))
            evaluate(walker, node);
}

int module_of(Walker *walker, int file) {
    Node *root = codebase_tree(walker->codebase, file);
    const Language *language = walker->codebase->files.items[file].language;
    if (language && language_has(language, SYNTAX_GDSCRIPT))
        return class_of(walker, root, walker->globals);
    int module = heap_get(&walker->heap, walker->registry, module_key(walker, file)).id;
    if (module)
        return module;
    module = heap_new(&walker->heap, OBJECT_MODULE, 0);
    object_at(&walker->heap, module)->node = root;
    object_at(&walker->heap, module)->name = walker->codebase->files.items[file].stem;
    heap_set(&walker->heap, walker->registry, module_key(walker, file), datum_object(module));
    const Flow flow = walker->flow;
    Context context = walker_enter(walker, module, file);
    walker->flow = FLOW_NORMAL;
    if (walker_has_syntax(walker, SYNTAX_BRACES))
        hoist(walker, root);
    if (walker_has_syntax(walker, SYNTAX_GML))
        walk_gml_globals(walker, root);
    else
        walk_block(walker, root);
    if (walker->flow == FLOW_RETURN)
        heap_set(&walker->heap, module, "exports", walker->returned);
    walker->flow = flow;
    walker_leave(walker, context);
    return module;
}

Datum module_import(Walker *walker, Symbol module, int from) {
    int file = module ? codebase_find_module(walker->codebase, module, from) : NO_FILE;
    // These class libraries are too dynamic to follow, so an idiom stands in for them.
    if (file != NO_FILE &&
        symbol_among(walker->codebase->files.items[file].stem, "middleclass 30log"))
        return opaque_new(walker, symbol_from("class"));
    if (file == NO_FILE || !walker->codebase->files.items[file].is_script) {
        const char *last = module ? module + strlen(module) : NULL;
        while (last > module && !strchr("./", last[-1]))
            last--;
        return opaque_new(walker, last ? symbol_from(last) : NULL);
    }
    int loaded = module_of(walker, file);
    Datum exports = heap_get(&walker->heap, loaded, "exports");
    return exports.kind == DATUM_ABSENT ? datum_object(loaded) : exports;
}

// Records an import, which is loaded when its name is first read. Modules that import each other
// are then loaded in the order in which they are needed.
void walk_import(Walker *walker, const Node *import) {
    if (import->name && !walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        heap_set(&walker->heap, walker->scope, phrase("import %s", import->name).text,
                 (Datum){.kind = DATUM_NIL, .id = import->file, .number = import->start});
}

static const Node *find_import(const Walker *walker, Symbol name, Datum where) {
    const Node *root = codebase_tree(walker->codebase, where.id);
    for (const Node *node = root; node; node = node_walk(node, root))
        if (node->kind == NODE_IMPORT && node->name == name && node->start == where.number)
            return node;
    return NULL;
}

// The file in Python's "from package import module"; NO_FILE if the member is no module.
static int find_submodule(Walker *walker, Datum module, Symbol member, int from) {
    if (!walker_has_syntax(walker, SYNTAX_INDENTS))
        return NO_FILE;
    const FileSet definers = codebase_mentions(walker->codebase, member, NAME_DEFINED, from);
    if (module.kind == DATUM_OBJECT && definers.count > 0)
        return NO_FILE;
    return codebase_find_module(walker->codebase, member, from);
}

static Datum follow_import(Walker *walker, Symbol name, Datum where) {
    const Node *import = find_import(walker, name, where);
    if (!import)
        return datum_unknown(name);
    const Datum module = module_import(walker, import->type, import->file);
    if (!import->first)
        return module;

    Symbol member = import->first->name;
    const int slot =
        module.kind == DATUM_OBJECT ? heap_find_slot(&walker->heap, module.id, member) : 0;
    if (slot)
        return slot_read(walker, slot);
    if (symbol_is(member, "default"))
        member = name;
    const int file = find_submodule(walker, module, member, import->file);
    if (file != NO_FILE)
        return datum_object(module_of(walker, file));
    const Datum found = name_in_project(walker, member, import->file);
    return found.kind == DATUM_ABSENT ? opaque_new(walker, member) : found;
}

// Only a file that has the name outside any function or class is worth loading for it.
static bool has_at_top_level(Walker *walker, int file, Symbol name) {
    const Node *root = codebase_tree(walker->codebase, file);
    for (const Node *node = root; node && walker_may_search(walker);) {
        if (node->name == name)
            return true;
        if (node->kind == NODE_FUNCTION || node->kind == NODE_CLASS)
            node = node_walk_skip_children(node, root);
        else
            node = node_walk(node, root);
    }
    return false;
}

static int defined_slot(Walker *walker, Symbol name, int near) {
    FileSet files = codebase_mentions(walker->codebase, name, NAME_DEFINED, near);
    if (walker_has_syntax(walker, SYNTAX_GDSCRIPT))
        return 0;
    for (int i = 0; i < files.count; i++) {
        if (!has_at_top_level(walker, files.file[i], name))
            continue;
        int slot = heap_own_slot(&walker->heap, module_of(walker, files.file[i]), name);
        slot = slot ? slot : heap_own_slot(&walker->heap, walker->globals, name);
        if (slot)
            return slot;
    }
    return 0;
}

// DATUM_ABSENT if no file defines it.
Datum name_in_project(Walker *walker, Symbol name, int near) {
    int class = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS | SYNTAX_RUST)
                    ? class_named(walker, name, near)
                    : 0;
    if (class)
        return datum_object(class);
    int slot = defined_slot(walker, name, near);
    return slot ? slot_read(walker, slot) : datum_absent();
}

static bool has_field(Walker *walker, int object, Symbol name) {
    return heap_find_slot(&walker->heap, object, name) ||
           (walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) &&
            heap_find_slot(&walker->heap, object, walker_key(walker, "get", name)));
}

// A method sees its class's members by their bare names only where "this" is implicit.
static bool scope_has(Walker *walker, int scope, Symbol name) {
    if (object_at(&walker->heap, scope)->kind != OBJECT_CLASS)
        return heap_own_slot(&walker->heap, scope, name) != 0;
    const bool is_visible =
        walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) || scope == walker->scope;
    return is_visible && has_field(walker, scope, name);
}

static int scope_around(const Heap *heap, int scope) {
    const Object *object = object_at(heap, scope);
    return object->kind == OBJECT_CLASS ? object->outer : object->parent;
}

// The innermost visible scope or object that has the name; 0 for none.
static int find_holder(Walker *walker, Symbol name) {
    const Heap *heap = &walker->heap;
    int self = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) ? walker_self(walker) : 0;
    for (int scope = walker->scope; scope; scope = scope_around(heap, scope)) {
        // The object's fields come after the locals, and before all else.
        if (self && object_at(heap, scope)->kind != OBJECT_SCOPE) {
            if (has_field(walker, self, name))
                return self;
            self = 0;
        }
        if (scope_has(walker, scope, name))
            return scope;
    }
    return heap_own_slot(heap, walker->globals, name) ? walker->globals : 0;
}

static int enclosing_module(const Walker *walker) {
    int scope = walker->scope;
    while (scope && object_at(&walker->heap, scope)->kind != OBJECT_MODULE)
        scope = scope_around(&walker->heap, scope);
    return scope ? scope : walker->globals;
}

// Where an assignment to the name goes.
Place name_place(Walker *walker, Symbol name) {
    if (walker_has_syntax(walker, SYNTAX_PYTHON)) {
        bool is_global =
            heap_own_slot(&walker->heap, walker->scope, walker_key(walker, "global", name));
        int holder = is_global ? find_holder(walker, name) : walker->scope;
        return (Place){holder ? holder : enclosing_module(walker), name};
    }
    int holder = find_holder(walker, name);
    int self = walker_self(walker);
    if (!holder && !walker_has_syntax(walker, SYNTAX_GML | SYNTAX_LUA))
        holder = slot_at(&walker->heap, defined_slot(walker, name, walker->statement->file))->owner;
    if (!holder)
        holder = self && walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) ? self : walker->globals;
    return (Place){holder, name};
}

static Datum read_keyword(Walker *walker, Symbol name) {
    const Object *scope = object_at(&walker->heap, walker->scope);
    if (symbol_among(name, "true True false False"))
        return datum_bool(tolower((unsigned char)*name) == 't');
    if (symbol_among(name, "nil null None NULL nullptr undefined noone"))
        return datum_nil();
    const char *own_names = walker_has_syntax(walker, SYNTAX_GML) ? "this self id" : "this self";
    if (scope->self && symbol_among(name, own_names))
        return datum_object(scope->self);
    if (symbol_is(name, "Self") && scope->home)
        return datum_object(scope->home);
    if (symbol_among(name, "window global globalThis _G"))
        return datum_object(walker->globals);
    if (symbol_among(name, "module exports"))
        return datum_object(enclosing_module(walker));
    if (symbol_among(name, "INF Infinity INFINITY"))
        return number_constant(walker, INFINITY);
    if (symbol_among(name, "PI M_PI pi"))
        return number_constant(walker, acos(-1));
    return datum_absent();
}

static Datum read_import(Walker *walker, Symbol name) {
    Symbol key = walker_key(walker, "import", name);
    int holder = find_holder(walker, key);
    if (!holder)
        return datum_absent();
    Datum value = follow_import(walker, name, heap_get(&walker->heap, holder, key));
    if (datum_fields(value))
        heap_set(&walker->heap, holder, name, value);
    return value;
}

Datum name_read(Walker *walker, const Node *node) {
    Symbol name = node->name;
    int holder = find_holder(walker, name);
    if (holder && object_at(&walker->heap, holder)->kind >= OBJECT_SCOPE)
        return slot_read(walker, heap_own_slot(&walker->heap, holder, name));
    if (holder)
        return field_read(walker, datum_object(holder), name);
    Datum value = read_keyword(walker, name);
    if (value.kind == DATUM_ABSENT && symbol_among(name, "this self"))
        return datum_unknown(name);
    // A library's demo also defines love.load, and must not be loaded for it.
    if (symbol_is(name, "love") && walker_has_syntax(walker, SYNTAX_LUA)) {
        heap_set(&walker->heap, walker->globals, name, datum_unknown(name));
        return slot_read(walker, heap_own_slot(&walker->heap, walker->globals, name));
    }
    if (value.kind == DATUM_ABSENT)
        value = read_import(walker, name);
    if (value.kind == DATUM_ABSENT)
        value = name_in_project(walker, name, node->file);
    if (value.kind != DATUM_ABSENT)
        return value;
    bool is_called = node_is(node->parent, NODE_CALL) && node->parent->first == node;
    int self = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) ? walker_self(walker) : 0;
    if (is_called && !walker_has_syntax(walker, SYNTAX_GML))
        return datum_unknown(name);
    if (self && !walker_has_syntax(walker, SYNTAX_LIKE_C))
        return field_read(walker, datum_object(self), name);
    // Store it as a global even if it stays unknown, so that it is searched for only once and keeps
    // its fields.
    int slot = heap_slot(&walker->heap, walker->globals, name);
    slot_at(&walker->heap, slot)->value = (Datum){.kind = DATUM_UNKNOWN, .text = name};
    value = walker->guesser->missing_global(walker, name, node->file);
    if (value.kind != DATUM_UNKNOWN)
        slot_write(walker, slot, value);
    return slot_read(walker, slot);
}
