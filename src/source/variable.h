// Which variable a name stands for, by the scopes and classes around it and without running code.
#ifndef JUMPTUNE_SOURCE_VARIABLE_H
#define JUMPTUNE_SOURCE_VARIABLE_H

#include "source/codebase.h"

typedef enum {
    SCOPE_LOCAL,
    SCOPE_FILE,    // a global, or a module's
    SCOPE_MEMBER,  // of a class or a table that is known
    SCOPE_RECEIVER // of an object whose class is not known, as in body.speed
} ScopeKind;

typedef struct {
    Symbol name;
    ScopeKind kind;
    Node *scope;  // the function, file or class that declares it; NULL if that is not known
    Symbol owner; // the name of its class, table, module or receiver; may be NULL
} Variable;

// `name` is a name, a member, a declaration or an entry of a table.
Variable variable_of(Codebase *codebase, Node *name);
bool variables_match(Codebase *codebase, const Variable *a, const Variable *b);

// A class is a NODE_CLASS, or the root of a GDScript file. These give NULL for none.
Node *class_around(Codebase *codebase, Node *node);
Node *class_base(Codebase *codebase, const Node *class);

// Whether the class is `base`, or derives from it.
bool class_derives_from(Codebase *codebase, const Node *class, const Node *base);

// The node that names the class's base; NULL if it has none.
Node *class_base_name(const Node *class);

// The declaration of a class's own member, or for Python and JavaScript its first assignment
// through "self" or "this". NULL if it has none.
Node *class_member(Node *class, Symbol name);

#endif
