// Numbers, lists and tables, as they are written in the source.
#include "game/eval/walker.h"

#include "source/definition.h"

#include <string.h>

static bool is_negation_or_cast(const Node *node) {
    return node &&
           (node->kind == NODE_CAST || (node->kind == NODE_UNARY && node->operation == OP_NEGATE));
}

// 0.5f, or Rust's 0.5f32.
static bool has_single_suffix(const Walker *walker, const Node *number) {
    const char *end = walker->codebase->files.items[number->file].text.bytes + number->end;
    if (!(number->flags & NODE_IS_FLOAT))
        return false;
    if (end[-1] == 'f' || end[-1] == 'F')
        return true;
    return number->end - number->start > 3 && strncmp(end - 3, "f32", 3) == 0;
}

// In C# and Java a whole number of no stated type is likely on its way to a float.
static bool is_stored_single(const Walker *walker, const Node *number, NumberType type) {
    const Language *language = walker->codebase->files.items[number->file].language;
    if (number->flags & NODE_IS_FLOAT)
        return has_single_suffix(walker, number);
    return type.kind == TYPE_UNSTATED && language_has(language, SYNTAX_CSHARP_OR_JAVA);
}

static bool must_stay_whole(const Walker *walker, const Node *number, NumberType type) {
    if (type.kind == TYPE_INTEGER)
        return true;
    if (number->flags & NODE_IS_FLOAT)
        return false;
    const char first = walker->codebase->files.items[number->file].text.bytes[number->start];
    const bool is_hex = first == '0' || first == '$';
    return type.kind == TYPE_INFERRED || is_hex;
}

static Symbol component_name(const Node *argument) {
    int axis = 0;
    for (const Node *other = argument->parent->first->next; other != argument; other = other->next)
        axis++;
    return axis < 3 ? vector_axis_name(axis) : NULL;
}

Site site_of_literal(const Walker *walker, const Node *number) {
    const Language *language = walker->codebase->files.items[number->file].language;
    const Node *value = number;
    while (is_negation_or_cast(value->parent))
        value = value->parent;
    Site site = {.kind = SITE_INLINE,
                 .file = number->file,
                 .line = number->line,
                 .start = number->start,
                 .end = number->end,
                 .value = number->number,
                 .type = definition_type_of(value, language)};
    bool is_component = node_is(value->parent, NODE_CALL) && value != value->parent->first &&
                        is_vector_type(node_last_name(value->parent));
    if (is_component)
        site.component = component_name(value);
    if (is_component && language_has(language, SYNTAX_CSHARP_OR_JAVA | SYNTAX_GDSCRIPT))
        site.type = number_type_named(symbol_from("float"));
    if (language_has(language, SYNTAX_CARTRIDGE))
        site.type.storage = STORED_FIXED_16_16;
    else if (is_stored_single(walker, number, site.type))
        site.type.storage = STORED_SINGLE;
    site.is_whole = must_stay_whole(walker, number, site.type);
    if (definition_name_of(is_component ? value->parent : value))
        site.kind = SITE_NAMED;
    while (value->parent && !definition_name_of(value) && value->parent->kind != NODE_BLOCK)
        value = value->parent;
    site.name = definition_name_of(value) ? definition_name_of(value)->name : NULL;
    return site;
}

Datum evaluate_number(Walker *walker, const Node *node) {
    int term = map_get(&walker->literal_terms, node, 0);
    if (!term && node->number != 0) {
        // The 1 of "a++" is in no file.
        term = node->end > node->start ? term_site(&walker->terms, site_of_literal(walker, node))
                                       : term_constant(&walker->terms, node->number);
        map_set(&walker->literal_terms, node, 0, term);
    }
    Datum number = number_of_term(walker, term);
    number.flags = node->flags & NODE_IS_FLOAT ? 0 : DATUM_IS_INTEGER;
    if (has_single_suffix(walker, node))
        return number_with_storage(walker, number, STORED_SINGLE);
    // A number in a scene, and a literal in Rust, take their type from where they are used.
    const Language *language = walker->codebase->files.items[node->file].language;
    return (node->flags & NODE_IS_FLOAT) && language_has(language, SYNTAX_TYPE_FIRST)
               ? number_with_storage(walker, number, STORED_DOUBLE)
               : number;
}

Datum evaluate_list(Walker *walker, const Node *node) {
    int list = heap_new(&walker->heap, node->kind == NODE_LIST ? OBJECT_LIST : OBJECT_PLAIN, 0);
    for (Node *item = node->first; item; item = item->next) {
        Datum value = evaluate(walker, item->kind == NODE_PAIR ? item->first : item);
        bool is_shorthand = node->kind == NODE_TABLE && item->kind == NODE_NAME &&
                            walker_has_syntax(walker, SYNTAX_JAVASCRIPT | SYNTAX_RUST);
        bool is_spread = node->kind == NODE_TABLE && item->kind == NODE_CAST &&
                         value.kind == DATUM_OBJECT && walker_has_syntax(walker, SYNTAX_JAVASCRIPT);
        if (item->kind == NODE_PAIR || is_shorthand) {
            slot_write(walker, heap_slot(&walker->heap, list, item->name), value);
        } else if (is_spread) {
            object_at(&walker->heap, list)->parent = value.id;
        } else if (node->kind == NODE_TABLE && walker_has_syntax(walker, SYNTAX_INDENTS) &&
                   item->next) {
            // A key that is an expression, and its value after it.
            Symbol key = field_key(walker, datum_object(list), value);
            field_write(walker, list, key, evaluate(walker, item = item->next));
        } else {
            list_append(&walker->heap, list, value, walker_first_index(walker));
        }
    }
    return datum_object(list);
}

// Braces that fill in a type: its constructor's arguments, or its fields.
Datum evaluate_as_type(Walker *walker, Node *table, Symbol type) {
    int class = class_named(walker, type, table->file);
    if (!class && !is_vector_type(type))
        return evaluate_list(walker, table);
    Call call = {.node = table, .name = symbol_folded(type)};
    int fields = 0;
    for (Node *item = table->first; item; item = item->next)
        fields += item->kind == NODE_PAIR || walker_has_syntax(walker, SYNTAX_RUST);
    if (class && fields > 0) {
        int instance = instance_new(walker, class);
        instance_set_fields(walker, instance, false);
        for (Node *item = table->first; item; item = item->next)
            field_write(walker, instance, item->name,
                        evaluate(walker, item->kind == NODE_PAIR ? item->first : item));
        return datum_object(instance);
    }
    for (Node *item = table->first; item && call.count < MAX_ARGUMENTS; item = item->next) {
        call.argument_name[call.count] = item->kind == NODE_PAIR ? item->name : NULL;
        call.argument[call.count++] =
            evaluate(walker, item->kind == NODE_PAIR ? item->first : item);
    }
    return class ? construct(walker, class, &call) : vector_from_call(walker, &call);
}
