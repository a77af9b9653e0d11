// Classes and enums, gathered from wherever their parts are defined.
#include "game/eval/walker.h"

#include <string.h>

static Symbol class_key(const Node *definition) {
    return symbol_from(
        phrase("class %d %u %d", definition->file, definition->start, definition->kind).text);
}

Datum enum_of(Walker *walker, const Node *definition, int scope) {
    int members = heap_new(&walker->heap, OBJECT_PLAIN, 0);
    Datum next = number_constant(walker, 0);
    for (Node *member = definition->first; member; member = member->next) {
        Datum value = member->kind == NODE_PAIR ? evaluate(walker, member->first) : next;
        if (!member->name || value.kind != DATUM_NUMBER)
            continue;
        value.flags = DATUM_IS_INTEGER;
        value.text = member->name;
        heap_set(&walker->heap, members, member->name, value);
        if (!definition->name || walker_has_syntax(walker, SYNTAX_LIKE_C))
            heap_set(&walker->heap, scope, member->name, value);
        next = number_constant(walker, value.number + 1);
    }
    if (definition->name)
        heap_set(&walker->heap, scope, definition->name, datum_object(members));
    return datum_object(members);
}

static Node *method_named(const Node *body, Symbol name) {
    Node *method = body->first;
    while (method && !(method->kind == NODE_FUNCTION && method->name == name))
        method = method->next;
    return method;
}

static void add_accessors(Walker *walker, int class, const Node *property) {
    for (Node *accessor = property->first; accessor; accessor = accessor->next) {
        Node *function = accessor->kind == NODE_OPAQUE
                             ? method_named(property->parent, accessor->type)
                             : accessor;
        if (!(accessor->flags & NODE_IS_PROPERTY) || !node_is(function, NODE_FUNCTION))
            continue;
        Datum made = function_make(walker, function, class, class);
        made.flags = accessor->flags & NODE_IS_LATE ? DATUM_IS_SETGET : 0;
        heap_set(&walker->heap, class,
                 phrase("%s %s", accessor->name ? accessor->name : "get", property->name).text,
                 made);
    }
}

static bool is_method(const Node *member) {
    if (member->kind != NODE_FUNCTION || !member->name || (member->flags & NODE_IS_ATTRIBUTE))
        return false;
    return member->first->next->kind != NODE_OPAQUE;
}

static void add_method(Walker *walker, int class, Node *method) {
    if (!heap_own_slot(&walker->heap, class, method->name))
        heap_set(&walker->heap, class, method->name, function_make(walker, method, class, class));
}

static void add_methods_and_enums(Walker *walker, int class, const Node *body) {
    for (Node *member = body->first; member; member = member->next) {
        if (member->kind == NODE_BLOCK)
            add_methods_and_enums(walker, class, member);
        else if (is_method(member))
            add_method(walker, class, member);
        else if (member->kind == NODE_DECLARE && (member->flags & NODE_IS_PROPERTY))
            add_accessors(walker, class, member);
        else if (member->kind == NODE_ENUM)
            evaluate(walker, member);
    }
}

static void add_static_members(Walker *walker, int class, const Node *body) {
    for (Node *member = body->first; member; member = member->next) {
        const bool is_attribute =
            member->kind == NODE_ASSIGN && walker_has_syntax(walker, SYNTAX_PYTHON);
        if (member->kind == NODE_BLOCK)
            add_static_members(walker, class, member);
        else if (member->kind == NODE_CLASS || is_attribute)
            evaluate(walker, member);
        else if (member->kind == NODE_DECLARE && (member->flags & NODE_IS_STATIC))
            declare(walker, member, class);
    }
}

// Methods come first, since a static field's initialiser may call one.
static void add_members(Walker *walker, int class, const Node *body) {
    add_methods_and_enums(walker, class, body);
    add_static_members(walker, class, body);
}

static void add_part(Walker *walker, int class, Node *part) {
    Heap *heap = &walker->heap;
    heap_set(heap, walker->registry, class_key(part), datum_object(class));
    add_members(walker, class, part->first->next);
    const int parts =
        heap_child(heap, heap_slot(heap, class, symbol_from("other parts")), OBJECT_LIST);
    list_append(heap, parts, function_make(walker, part, class, class), 0);
}

// C++'s methods outside the class, Rust's impl blocks and C#'s partial classes.
static void add_other_parts(Walker *walker, int class, const Node *definition) {
    Symbol name = definition->name;
    const FileSet files = codebase_mentions(walker->codebase, name, NAME_DEFINED, definition->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk_outside_functions(node, root)) {
            const bool is_function = node->kind == NODE_FUNCTION && node->name;
            if (is_function && node_last_name(node_child(node, 2)) == name)
                add_method(walker, class, node);
            else if (node->kind == NODE_CLASS && node != definition && node->name == name)
                add_part(walker, class, node);
        }
    }
}

// The first base that the project defines is the parent, and the first other one is the type.
static void set_base(Walker *walker, int class, Datum base, Symbol name) {
    Object *derived = object_at(&walker->heap, class);
    const bool is_cycle = base.id == class || is_instance(walker, base.id, class);
    if (base.kind != DATUM_OBJECT || is_cycle) {
        if (!derived->type)
            derived->type = name;
    } else if (!derived->parent) {
        derived->parent = base.id;
    }
}

// GDScript's "class_name" and "extends".
static void follow_script_heading(Walker *walker, int class, const Node *line) {
    if (symbol_is(line->name, "class_name"))
        object_at(&walker->heap, class)->name = line->type;
    else if (strchr(line->type, '.'))
        set_base(walker, class, module_import(walker, line->type, line->file), NULL);
    else
        set_base(walker, class, datum_object(class_named(walker, line->type, line->file)),
                 line->type);
}

static void find_bases(Walker *walker, int class, const Node *definition) {
    if (definition->kind == NODE_BLOCK) {
        for (const Node *line = definition->first; line; line = line->next)
            if (line->kind == NODE_IMPORT)
                follow_script_heading(walker, class, line);
        return;
    }
    for (Node *base = definition->first->first; base; base = base->next) {
        if (walker_has_syntax(walker, SYNTAX_TYPED_LITERALS))
            set_base(walker, class, datum_object(class_named(walker, base->name, base->file)),
                     base->name);
        else
            set_base(walker, class, evaluate(walker, base), node_last_name(base));
    }
}

// The definition is a class, or all of a GDScript file.
int class_of(Walker *walker, Node *definition, int outer) {
    int class = heap_get(&walker->heap, walker->registry, class_key(definition)).id;
    // A mixin makes a new class each time, on the base that it is given.
    const bool is_mixin = !definition->name && node_is(definition->parent, NODE_RETURN) &&
                          object_at(&walker->heap, outer)->kind == OBJECT_SCOPE;
    if (class && !is_mixin)
        return class;
    class = heap_new(&walker->heap, OBJECT_CLASS, 0);
    Object *made = object_at(&walker->heap, class);
    made->node = definition;
    made->outer = outer;
    made->home = class;
    made->name = definition->kind == NODE_CLASS
                     ? definition->name
                     : walker->codebase->files.items[definition->file].stem;
    object_at(&walker->heap, outer)->is_captured = true;
    heap_set(&walker->heap, walker->registry, class_key(definition), datum_object(class));
    const Node *body = definition->kind == NODE_CLASS ? definition->first->next : definition;
    const Flow flow = walker->flow;
    Context context = walker_enter(walker, class, definition->file);
    walker->flow = FLOW_NORMAL;
    walker->depth++;
    if (!walker_is_over_budget(walker))
        find_bases(walker, class, definition);
    add_members(walker, class, body);
    if (walker_has_syntax(walker, SYNTAX_TYPED_LITERALS))
        add_other_parts(walker, class, definition);
    walker->depth--;
    walker->flow = flow;
    walker_leave(walker, context);
    return class;
}

static int class_at(Walker *walker, Node *definition) {
    Node *outer = node_enclosing(definition, NODE_CLASS);
    return class_of(walker, definition,
                    outer ? class_at(walker, outer) : module_of(walker, definition->file));
}

// The class that an engine would attach: the one named like the file, or else the first with a base
// class, or else the first.
int class_of_file(Walker *walker, int file) {
    if (file == NO_FILE || !walker->codebase->files.items[file].is_script)
        return 0;
    Node *root = codebase_tree(walker->codebase, file), *chosen = NULL;
    if (language_has(walker->codebase->files.items[file].language, SYNTAX_GDSCRIPT))
        return module_of(walker, file);
    for (Node *node = root; node;) {
        if (node->kind != NODE_CLASS) {
            node = node_walk(node, root);
            continue;
        }
        if (node->name == walker->codebase->files.items[file].stem)
            return class_at(walker, node);
        if (!chosen || (node->first->first && !chosen->first->first))
            chosen = node;
        node = node_walk_skip_children(node, root);
    }
    return chosen ? class_at(walker, chosen) : 0;
}

// The class's node, or GDScript's "class_name" statement; NULL if the project has neither.
static Node *find_class_definition(Walker *walker, Symbol name, int near) {
    FileSet files = codebase_mentions(walker->codebase, name, NAME_DEFINED, near);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk_outside_functions(node, root)) {
            if (node->kind == NODE_CLASS && node->name == name)
                return node;
            const bool is_script_name =
                node->kind == NODE_IMPORT && symbol_is(node->name, "class_name");
            if (is_script_name && node->type == name)
                return node;
        }
    }
    return NULL;
}

Node *class_definition(Walker *walker, Symbol name, int near) {
    if (!name)
        return NULL;
    int position = map_get(&walker->class_positions, name, (size_t)near);
    if (position == 0) {
        position =
            1 + LIST_ADD(walker->class_definitions, find_class_definition(walker, name, near));
        map_set(&walker->class_positions, name, (size_t)near, position);
    }
    return walker->class_definitions.items[position - 1];
}

static int look_for_class(Walker *walker, Symbol name, int near) {
    Node *definition = class_definition(walker, name, near);
    if (!definition)
        return 0;
    return definition->kind == NODE_CLASS ? class_at(walker, definition)
                                          : module_of(walker, definition->file);
}

// 0 if the project has no such class. Its own vector classes are left to the idioms.
int class_named(Walker *walker, Symbol name, int near) {
    if (!name || is_vector_type(name) ||
        codebase_mentions(walker->codebase, name, NAME_DEFINED, near).count == 0)
        return 0;
    Symbol key = symbol_from(phrase("class %s %d", name, near).text);
    Datum known = heap_get(&walker->heap, walker->registry, key);
    if (known.kind == DATUM_ABSENT)
        heap_set(&walker->heap, walker->registry, key,
                 known = datum_object(look_for_class(walker, name, near)));
    return known.id;
}

// The "Game.Level" of Game.Level.prototype = {update: ...} and of function Game.Level:update().
static Node *qualified_owner(const Node *function) {
    const Node *value = node_is(function->parent, NODE_PAIR) ? function->parent->parent : function;
    Node *owner = node_child(function, 2);
    if (!owner && node_is(value->parent, NODE_ASSIGN))
        owner = value == function ? value->parent->first->first : value->parent->first;
    if (node_is(owner, NODE_MEMBER) && symbol_is(owner->name, "prototype"))
        return owner->first;
    return node_is(owner, NODE_MEMBER) && !node_enclosing(function, NODE_FUNCTION) ? owner : NULL;
}

// The class, table or constructor function that a method belongs to; 0 for none.
int class_of_function(Walker *walker, const Node *function) {
    const Language *language = walker->codebase->files.items[function->file].language;
    Node *definition = node_enclosing(function, NODE_CLASS);
    if (definition)
        return class_at(walker, definition);
    int module = module_of(walker, function->file);
    if (language_has(language, SYNTAX_GDSCRIPT))
        return module;
    Node *qualified =
        language_has(language, SYNTAX_TYPED_LITERALS) ? NULL : qualified_owner(function);
    Datum holder = qualified ? evaluate_in_its_file(walker, qualified) : datum_nil();
    if (holder.kind == DATUM_OBJECT)
        return holder.id;
    Symbol owner = NULL;
    for (; function && !owner; function = node_enclosing(function, NODE_FUNCTION))
        owner = function->kind == NODE_FUNCTION ? function_owner(walker->codebase, function) : NULL;
    if (!owner || language_has(language, SYNTAX_TYPED_LITERALS))
        return class_named(walker, owner, object_at(&walker->heap, module)->node->file);
    Node name = {
        .kind = NODE_NAME, .name = owner, .file = object_at(&walker->heap, module)->node->file};
    Context context = walker_enter(walker, module, name.file);
    Datum class = name_read(walker, &name);
    walker_leave(walker, context);
    return class.kind == DATUM_OBJECT ? class.id : 0;
}

bool is_instance(const Walker *walker, int object, int class) {
    for (int i = 0; object && i < MAX_BASES; i++)
        if ((object = object_at(&walker->heap, object)->parent) == class)
            return class != 0;
    return false;
}

bool object_has_type(const Walker *walker, int object, Symbol type) {
    for (int i = 0; object && type && i < MAX_BASES;
         i++, object = object_at(&walker->heap, object)->parent) {
        const Object *at = object_at(&walker->heap, object);
        if (at->type == type || (at->kind == OBJECT_CLASS && at->name == type))
            return true;
    }
    return false;
}
