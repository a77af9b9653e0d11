// The function or class that a node of a tree belongs to.
#ifndef JUMPTUNE_SOURCE_FUNCTION_H
#define JUMPTUNE_SOURCE_FUNCTION_H

#include "source/codebase.h"

// The name of a function, or the name that a function expression is assigned to; may be NULL.
Symbol function_name(const Node *function);

// The name of the class or table that a function belongs to; may be NULL.
Symbol function_owner(const Codebase *codebase, const Node *function);

// The class that a node is in, or in GameMaker the object; otherwise the stem of its file.
Symbol object_name_at(const Codebase *codebase, const Node *node);

// The function that a node is in, or else its file's root.
Node *enclosing_routine(Node *node);

bool node_mentions(const Node *node, Symbol name);

#endif
