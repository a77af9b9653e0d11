#include "source/variable.h"

#include "source/definition.h"

// Ends a walk up the base classes, which a game's code may make into a cycle.
enum { MAX_ANCESTORS = 64 };

static bool has_syntax(const Codebase *codebase, const Node *node, unsigned syntax) {
    return language_has(codebase->files.items[node->file].language, syntax);
}

static bool is_self(const Node *node) {
    return node_is(node, NODE_NAME) && symbol_among(node->name, "self this Self");
}

static Node *script_header(const Node *root, const char *keyword) {
    for (Node *node = root->first; node; node = node->next)
        if (node->kind == NODE_IMPORT && symbol_is(node->name, keyword))
            return node;
    return NULL;
}

static Symbol class_name(const Codebase *codebase, const Node *class) {
    if (class->kind == NODE_CLASS)
        return class->name;
    const Node *header = script_header(class, "class_name");
    return header ? header->type : codebase->files.items[class->file].stem;
}

static Node *class_called(Codebase *codebase, Symbol name, int near) {
    const FileSet files = codebase_mentions(codebase, name, NAME_DEFINED, near);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(codebase, files.file[i]);
        const Node *header = script_header(root, "class_name");
        if (header && header->type == name)
            return root;
        for (Node *node = root; node; node = node_walk_outside_functions(node, root))
            if (node->kind == NODE_CLASS && node->name == name)
                return node;
    }
    return NULL;
}

// The "Player" of Player::jump and of function Player:jump().
static Symbol method_owner(const Node *node) {
    for (; node; node = node->parent)
        if (node->kind == NODE_FUNCTION && node_child(node, 2))
            return node_last_name(node_child(node, 2));
    return NULL;
}

Node *class_around(Codebase *codebase, Node *node) {
    Node *class = node_enclosing(node, NODE_CLASS);
    if (class)
        return class;
    if (has_syntax(codebase, node, SYNTAX_GDSCRIPT))
        return codebase_tree(codebase, node->file);
    return class_called(codebase, method_owner(node), node->file);
}

Node *class_base_name(const Node *class) {
    return class->kind == NODE_CLASS ? class->first->first : script_header(class, "extends");
}

Node *class_base(Codebase *codebase, const Node *class) {
    const Node *base = class_base_name(class);
    if (!base)
        return NULL;
    if (base->kind != NODE_IMPORT)
        return class_called(codebase, node_last_name(base), class->file);
    if (!strchr(base->type, '.'))
        return class_called(codebase, base->type, class->file);
    const int file = codebase_find_module(codebase, base->type, class->file);
    if (file == NO_FILE || !codebase->files.items[file].is_script)
        return NULL;
    return codebase_tree(codebase, file);
}

bool class_derives_from(Codebase *codebase, const Node *class, const Node *base) {
    for (int i = 0; class && i < MAX_ANCESTORS; i++, class = class_base(codebase, class))
        if (class == base)
            return true;
    return false;
}

static bool is_assigned(const Node *name) {
    const Node *target = node_is(name->parent, NODE_LIST) ? name->parent : name;
    return node_is(target->parent, NODE_ASSIGN) && target->parent->first == target;
}

static bool defines(const Node *node, Symbol name) {
    if (node->name != name)
        return false;
    return node->kind == NODE_DECLARE || (node->kind == NODE_NAME && is_assigned(node));
}

// `definition` is a node that `defines` accepts.
static bool is_declaration(const Node *definition) {
    return definition->kind == NODE_DECLARE ||
           (node_enclosing(definition, NODE_ASSIGN)->flags & NODE_IS_LOCAL);
}

// The next node that is directly in the scope, and not in a function or class within it.
static Node *next_in_scope(const Node *node, const Node *scope) {
    if (node != scope && (node->kind == NODE_FUNCTION || node->kind == NODE_CLASS))
        return node_walk_skip_children(node, scope);
    return node_walk(node, scope);
}

static Node *definition_in(Node *scope, Symbol name) {
    for (Node *node = scope; node; node = next_in_scope(node, scope))
        if (defines(node, name))
            return node;
    return NULL;
}

Node *class_member(Node *class, Symbol name) {
    Node *declared = definition_in(class, name);
    for (Node *node = class; node && !declared; node = node_walk(node, class))
        if (node->kind == NODE_MEMBER && node->name == name && is_self(node->first) &&
            is_assigned(node))
            return node;
    return declared;
}

// The topmost class that has the member, so that all classes that share it give the same one.
static Node *declaring_class(Codebase *codebase, Node *class, Symbol name) {
    Node *found = NULL;
    for (int i = 0; class && i < MAX_ANCESTORS; i++, class = class_base(codebase, class))
        if (class_member(class, name))
            found = class;
    return found;
}

// In Python an assignment makes a local, unless the function calls the name global.
static bool is_local_of(const Codebase *codebase, Node *function, Symbol name) {
    const bool is_python = has_syntax(codebase, function, SYNTAX_INDENTS) &&
                           !has_syntax(codebase, function, SYNTAX_GDSCRIPT);
    bool is_local = false;
    for (const Node *node = function; node; node = next_in_scope(node, function)) {
        if (!defines(node, name))
            continue;
        if (node->flags & NODE_IS_GLOBAL)
            return false;
        is_local |= is_python || is_declaration(node);
    }
    return is_local;
}

static Variable member_of(Codebase *codebase, Node *class, Symbol name) {
    return (Variable){name, SCOPE_MEMBER, class, class_name(codebase, class)};
}

// In Lua and GML, a name that is not declared is the same one in every file that assigns it.
static Variable global_named(Codebase *codebase, const Node *name) {
    Node *root = codebase_tree(codebase, name->file);
    const Node *definition = definition_in(root, name->name);
    Variable global = {name->name, SCOPE_FILE, NULL, NULL};
    if (!definition)
        return global;
    if (definition->flags & NODE_IS_GLOBAL)
        return global;
    if (!is_declaration(definition) && has_syntax(codebase, name, SYNTAX_LUA))
        return global;
    global.scope = root;
    global.owner = codebase->files.items[name->file].stem;
    return global;
}

// A GameMaker object is a folder of events, which share its variables.
static Variable gamemaker_variable(Codebase *codebase, const Node *name) {
    const char *path = codebase->files.items[name->file].path;
    const char *object = strstr(path, "objects/");
    if (!object)
        return (Variable){name->name, SCOPE_FILE, NULL, NULL};
    object += strlen("objects/");
    return (Variable){name->name, SCOPE_MEMBER, NULL,
                      symbol_from_span(object, strcspn(object, "/"))};
}

static Variable variable_of_bare_name(Codebase *codebase, Node *name) {
    Node *function = node_enclosing(name, NODE_FUNCTION);
    for (Node *outer = function; outer; outer = node_enclosing(outer, NODE_FUNCTION))
        if (is_local_of(codebase, outer, name->name))
            return (Variable){name->name, SCOPE_LOCAL, outer, NULL};
    if (has_syntax(codebase, name, SYNTAX_GML) && !(name->flags & NODE_IS_GLOBAL))
        return gamemaker_variable(codebase, name);
    if (!function || has_syntax(codebase, name, SYNTAX_IMPLICIT_THIS)) {
        Node *class = declaring_class(codebase, class_around(codebase, name), name->name);
        if (class)
            return member_of(codebase, class, name->name);
    }
    return global_named(codebase, name);
}

static Variable variable_of_own_member(Codebase *codebase, Node *member) {
    Node *class = class_around(codebase, member);
    if (!class) {
        Symbol owner = method_owner(member);
        return (Variable){member->name, SCOPE_MEMBER, NULL,
                          owner ? owner : codebase->files.items[member->file].stem};
    }
    Node *declaring = declaring_class(codebase, class, member->name);
    return member_of(codebase, declaring ? declaring : class, member->name);
}

// The class that a receiver names, or is declared to be of in the same file.
static Node *class_of_receiver(Codebase *codebase, const Node *receiver) {
    Symbol name = node_last_name(receiver);
    const Node *root = codebase_tree(codebase, receiver->file);
    for (const Node *node = root; node; node = node_walk(node, root))
        if (node->kind == NODE_DECLARE && node->name == name && node->type)
            return class_called(codebase, node->type, receiver->file);
    return class_called(codebase, name, receiver->file);
}

Variable variable_of(Codebase *codebase, Node *name) {
    if (name->kind == NODE_PAIR) {
        const Node *table = definition_name_of(name->parent);
        return (Variable){name->name, SCOPE_RECEIVER, NULL, table ? table->name : NULL};
    }
    if (name->kind == NODE_STRING)
        return (Variable){name->name, SCOPE_RECEIVER, NULL, node_last_name(name->parent->first)};
    if (name->kind != NODE_MEMBER)
        return variable_of_bare_name(codebase, name);
    if (is_self(name->first))
        return variable_of_own_member(codebase, name);
    Node *class = declaring_class(codebase, class_of_receiver(codebase, name->first), name->name);
    if (class)
        return member_of(codebase, class, name->name);
    return (Variable){name->name, SCOPE_RECEIVER, NULL, node_last_name(name->first)};
}

static bool owners_match(const Variable *a, const Variable *b) {
    return a->owner && b->owner && symbol_folded(a->owner) == symbol_folded(b->owner);
}

// Whether no other class, table or module has a variable of this name.
static bool is_only_one_so_named(Codebase *codebase, const Variable *variable) {
    const FileSet files = codebase_mentions(codebase, variable->name, NAME_ASSIGNED, NO_FILE);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root)) {
            Node *defined = definition_name_of(node);
            if (!defined || defined->name != variable->name)
                continue;
            const Variable other = variable_of(codebase, defined);
            const bool is_entry = defined->kind == NODE_PAIR;
            if (other.kind == SCOPE_LOCAL || (other.kind == SCOPE_RECEIVER && !is_entry))
                continue;
            if (other.scope != variable->scope || other.owner != variable->owner)
                return false;
        }
    }
    return true;
}

bool variables_match(Codebase *codebase, const Variable *a, const Variable *b) {
    if (a->name != b->name)
        return false;
    if (a->kind > b->kind)
        return variables_match(codebase, b, a);
    if (a->kind == SCOPE_LOCAL)
        return a->scope == b->scope;
    if (b->kind == SCOPE_RECEIVER) {
        if (owners_match(a, b))
            return true;
        if (a->kind == SCOPE_FILE && !a->scope)
            return symbol_among(b->owner, "global window _G");
        return is_only_one_so_named(codebase, a) ||
               (a->kind == SCOPE_RECEIVER && is_only_one_so_named(codebase, b));
    }
    // GameMaker's scripts and macros have no object of their own.
    if (a->kind != b->kind)
        return !a->scope && !b->scope && is_only_one_so_named(codebase, a);
    if (a->kind == SCOPE_FILE)
        return a->scope == b->scope || !a->scope || !b->scope;
    return a->scope == b->scope && owners_match(a, b);
}
