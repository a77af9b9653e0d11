#include "source/function.h"

#include "io/path.h"
#include "source/definition.h"

#include <stdlib.h>

Symbol function_name(const Node *function) {
    const Node *name = function->flags & NODE_IS_EXPRESSION ? definition_name_of(function) : NULL;
    return name ? name->name : function->name;
}

static const Node *without_prototype(const Node *holder) {
    if (holder && holder->first && symbol_is(holder->name, "prototype"))
        return holder->first;
    return holder;
}

// The owner in "owner.name = function".
static Symbol owner_of_assigned(const Node *function) {
    const Node *holder = without_prototype(function->parent->first->first);
    const Node *constructor = node_enclosing(function, NODE_FUNCTION);
    if (!constructor || !symbol_among(holder->name, "this self"))
        return node_last_name(holder);
    const Node *class = node_enclosing(function, NODE_CLASS);
    return class ? class->name : function_name(constructor);
}

Symbol function_owner(const Codebase *codebase, const Node *function) {
    const Node *parent = function->parent;
    if (node_child(function, 2))
        return node_last_name(node_child(function, 2));
    if (node_is(parent, NODE_ASSIGN) && parent->first->kind == NODE_MEMBER)
        return owner_of_assigned(function);
    if (node_is(parent, NODE_PAIR)) {
        const Node *table = without_prototype(definition_name_of(parent->parent));
        return table ? table->name : NULL;
    }
    const Node *class = node_enclosing(function, NODE_CLASS);
    if (class)
        return class->name;
    const CodeFile *file = &codebase->files.items[function->file];
    return language_has(file->language, SYNTAX_GDSCRIPT) ? file->stem : NULL;
}

Node *enclosing_routine(Node *node) {
    while (node->parent) {
        node = node->parent;
        if (node->kind == NODE_FUNCTION)
            break;
    }
    return node;
}

bool node_mentions(const Node *node, Symbol name) {
    for (const Node *below = node; below; below = node_walk(below, node))
        if (below->name == name)
            return true;
    return false;
}

Symbol object_name_at(const Codebase *codebase, const Node *node) {
    const CodeFile *file = &codebase->files.items[node->file];
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    Symbol owner = function ? function_owner(codebase, function) : NULL;
    if (!language_has(file->language, SYNTAX_GML))
        return owner ? owner : file->stem;
    char *folder = path_folder(file->path);
    Symbol name = symbol_from(path_name(folder));
    free(folder);
    return name;
}
