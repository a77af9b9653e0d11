// Making a scene's components and assets, with the values that the scene gives them.
#include "game/engines/unity_scene.h"

#include "game/engines/changes.h"
#include "game/engines/state.h"
#include "io/path.h"

#include <stdlib.h>

// Added to the walker's depth, so that a chain of references does not load the whole scene.
enum { LOAD_DEPTH_COST = 40 };

// Unity's KeyCode for the up arrow, and the virtual-key code that the walker uses for it.
enum { UNITY_KEY_UP = 273, VIRTUAL_KEY_UP = 38 };

static Symbol object_key(int file, Symbol id) {
    return symbol_from(phrase("object %d %s", file, id).text);
}

static int load_object(Walker *walker, int file, Symbol id);

static Datum read_reference(Walker *walker, int file, const char *reference) {
    Symbol guid = reference_part(reference, "guid"), id = reference_part(reference, "fileID");
    file = guid ? unity_file_of(walker->codebase, guid) : file;
    // A reference to a prefab is something to spawn, not part of the player, so it is not loaded.
    if (file == NO_FILE ||
        (guid && !path_has_extension(walker->codebase->files.items[file].path, "asset")))
        return datum_unknown(NULL);
    return datum_object(symbol_is(id, "0") ? 0 : load_object(walker, file, id));
}

static Symbol force_mode_name(double mode) {
    static const char *const NAMES[] = {"Force", "Impulse", "VelocityChange",
                                        "",      "",        "Acceleration"};
    return symbol_from(mode >= 0 && mode < COUNT_OF(NAMES) ? NAMES[(int)mode] : "");
}

// The virtual key for a KeyCode, as a scene saves it.
static double virtual_key(double key_code) {
    if (key_code >= 'a' && key_code <= 'z')
        return key_code - ('a' - 'A');
    return key_code == UNITY_KEY_UP ? VIRTUAL_KEY_UP : key_code;
}

static Datum read_value(Walker *walker, Excerpt text, const char *at, Symbol name, int slot) {
    Datum old = slot_at(&walker->heap, slot)->value;
    if (strncmp(at, "{x: ", 4) == 0) {
        Datum part[3];
        for (int axis = 0; axis < 3; axis++) {
            const char *number = *at == '}' || !*at ? NULL : at + strcspn(at, "-0123456789}");
            part[axis] = excerpt_component(walker, text, number, name, axis);
            at += *at && *at != '}' ? 1 + strcspn(at + 1, ",}") : 0;
        }
        return vector_make(walker, part[0], part[1], part[2]);
    }
    if (*at == '{')
        return slot ? read_reference(walker, text.file, at) : datum_unknown(NULL);
    Datum number = excerpt_number(walker, text, at, SITE_NAMED, name,
                                  slot_at(&walker->heap, slot)->is_integer);
    if (number.kind != DATUM_NUMBER)
        return symbol_is(slot_at(&walker->heap, slot)->type, "string")
                   ? datum_text(symbol_until(at, "\r\n"))
                   : number;
    if (symbol_among(slot_at(&walker->heap, slot)->type, "ForceMode ForceMode2D"))
        return datum_text(force_mode_name(number.number));
    if (symbol_is(slot_at(&walker->heap, slot)->type, "KeyCode"))
        number = number_constant(walker, virtual_key(number.number));
    return old.kind == DATUM_BOOL ? datum_bool(number.number != 0) : number;
}

// The object in a field, made here if the field's type is one of the project's classes, as Unity
// does. The scene lists its fields indented below it. 0 if there is none.
static int nested_object(Walker *walker, int object, Symbol name) {
    int slot = heap_own_slot(&walker->heap, object, name);
    int class = slot_at(&walker->heap, slot)->value.kind == DATUM_OBJECT
                    ? 0
                    : class_named(walker, slot_at(&walker->heap, slot)->type,
                                  walker->game->route->launch->file);
    if (class)
        slot_write(walker, slot, construct(walker, class, &(Call){.is_constructor = true}));
    return slot_at(&walker->heap, slot)->value.kind == DATUM_OBJECT
               ? slot_at(&walker->heap, slot)->value.id
               : 0;
}

static void set_field(Walker *walker, int object, Symbol name, Excerpt text, const char *at) {
    Datum value = read_value(walker, text, at, name, heap_own_slot(&walker->heap, object, name));
    if (symbol_is(name, "gravityScale"))
        state_set(walker, object, STATE_SAVED_GRAVITY_SCALE, value);
    if (value.kind != DATUM_UNKNOWN)
        slot_write(walker, heap_slot(&walker->heap, object, name), value);
}

// A list of numbers or of assets. Any other is left unknown, since it could load the whole scene.
static void set_list(Walker *walker, int object, Symbol name, Excerpt text, const char *line,
                     size_t indent) {
    const int list = heap_new(&walker->heap, OBJECT_LIST, 0);
    for (; line < text.end && strspn(line, " ") == indent && line[indent] == '-';
         line = line_after(line, text.end)) {
        const char *at = line + indent + 1 + strspn(line + indent + 1, " ");
        Datum item = excerpt_number(walker, text, at, SITE_NAMED, name, false);
        if (*at == '{' && reference_part(at, "guid"))
            item = read_reference(walker, text.file, at);
        if (item.kind == DATUM_UNKNOWN)
            return;
        list_append(&walker->heap, list, item, 0);
    }
    slot_write(walker, heap_slot(&walker->heap, object, name), datum_object(list));
}

static void set_fields(Walker *walker, int object, Excerpt text, const char *line, size_t indent) {
    for (; line < text.end && strspn(line, " ") >= indent; line = line_after(line, text.end)) {
        const char *colon = line + strcspn(line, ":\n"), *next = line_after(line, text.end);
        if (strspn(line, " ") != indent || *colon != ':')
            continue;
        Symbol name = unity_field_for(walker, object, symbol_until(line + indent, ":"));
        const char *value = colon + 1 + strspn(colon + 1, " ");
        if (!name)
            continue;
        const bool goes_on_below = strchr("\r\n", *value) != NULL;
        if (goes_on_below && strspn(next, " ") == indent && next[indent] == '-')
            set_list(walker, object, name, text, next, indent);
        else if (goes_on_below && nested_object(walker, object, name))
            set_fields(walker, nested_object(walker, object, name), text, next, indent + 2);
        else
            set_field(walker, object, name, text, value);
    }
}

static int make_object(Walker *walker, const Document *document) {
    Symbol type = document_type(document);
    int script = unity_file_of(walker->codebase,
                               reference_part(excerpt_value(document->text, "m_Script"), "guid"));
    int class = class_of_file(walker, script);
    if (!class &&
        !symbol_among(type,
                      "Rigidbody Rigidbody2D CharacterController ConstantForce ConstantForce2D"))
        return 0;
    int object = class ? instance_new(walker, class) : heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    object_at(&walker->heap, object)->type = class ? NULL : type;
    heap_set(&walker->heap, walker->registry, object_key(document->text.file, document->id),
             datum_object(object));
    instance_set_fields(walker, object, false);
    if (!class)
        changes_note_lines(walker, object, document->text, 2);
    Symbol owner = reference_part(excerpt_value(document->text, "m_GameObject"), "fileID");
    state_set(walker, object, STATE_GAME_OBJECT, datum_text(owner));
    if (owner && !symbol_is(owner, "0"))
        list_append(&walker->heap, walker_list(walker, "components"), datum_object(object), 0);
    return object;
}

static int load_document(Walker *walker, const Document *document) {
    int object =
        heap_get(&walker->heap, walker->registry, object_key(document->text.file, document->id)).id;
    if (object || document->is_stripped || walker_is_over_budget(walker))
        return object;
    walker->depth += LOAD_DEPTH_COST;
    object = make_object(walker, document);
    if (object)
        set_fields(
            walker, object, document->text,
            line_after(line_after(document->text.start, document->text.end), document->text.end),
            2);
    walker->depth -= LOAD_DEPTH_COST;
    return object;
}

static int load_object(Walker *walker, int file, Symbol id) {
    Document document;
    int object = id ? heap_get(&walker->heap, walker->registry, object_key(file, id)).id : 0;
    return object || !document_with_id(excerpt_of_file(walker, file), id, &document)
               ? object
               : load_document(walker, &document);
}

// Goes through a game object's components, loading them if asked to, and returns its transform.
static Document scan_components(Walker *walker, Excerpt file, Symbol owner, bool loads,
                                bool *has_body) {
    Document transform = {.id = NULL}, document = document_before_first(file);
    for (const char *at = file.start; (at = next_owner_line(at, owner)); at = document.text.end) {
        if (!document_find(&document, at, file.end))
            break;
        transform = symbol_is(document_type(&document), "Transform") ? document : transform;
        *has_body |=
            symbol_among(document_type(&document), "Rigidbody Rigidbody2D CharacterController");
        if (loads)
            load_document(walker, &document);
    }
    return transform;
}

static Symbol owner_of(Excerpt file, Symbol component) {
    Document document;
    return document_with_id(file, component, &document)
               ? reference_part(excerpt_value(document.text, "m_GameObject"), "fileID")
               : NULL;
}

static void load_with_children(Walker *walker, Excerpt file, Symbol owner, int depth) {
    bool unused = false;
    Symbol key = symbol_printf("children of %d %s", file.file, owner ? owner : "");
    if (heap_own_slot(&walker->heap, walker->registry, key) ||
        !scene_may_nest(walker->codebase, file.file, depth, 0))
        return;
    heap_set(&walker->heap, walker->registry, key, datum_nil());
    Document transform = scan_components(walker, file, owner, true, &unused);
    const char *child = transform.id ? excerpt_value(transform.text, "m_Children") : NULL;
    while (child && strncmp(child = line_after(child, transform.text.end), "  - {", 5) == 0)
        load_with_children(walker, file, owner_of(file, reference_part(child + 4, "fileID")),
                           depth + 1);
}

// The nearest game object at or above the script's that has a body; else the script's own.
static Symbol body_owner(Walker *walker, Excerpt file, Symbol owner) {
    Symbol above = owner;
    for (int i = 0; above && scene_may_nest(walker->codebase, file.file, i, 0); i++) {
        bool has_body = false;
        Document transform = scan_components(walker, file, above, false, &has_body);
        if (has_body)
            return above;
        above = transform.id
                    ? owner_of(file,
                               reference_part(excerpt_value(transform.text, "m_Father"), "fileID"))
                    : NULL;
    }
    return owner;
}

static void apply_modification(Walker *walker, int object, const Document *instance,
                               const Modification *change) {
    const char *path = change->path;
    for (; object && strchr(path, '.'); path = strchr(path, '.') + 1)
        object = unity_field_for(walker, object, symbol_until(path, "."))
                     ? nested_object(walker, object,
                                     unity_field_for(walker, object, symbol_until(path, ".")))
                     : 0;
    Symbol name = object ? unity_field_for(walker, object, symbol_from(path)) : NULL;
    const char *value =
        change->value && !strchr("\r\n", *change->value) ? change->value : change->reference;
    if (name && value)
        set_field(walker, object, name, instance->text, value);
}

// The ID that an object has in its prefab. In an instance, its ID is that one XOR the instance's
// ID. `instances` is the XOR of the IDs of the enclosing instances.
static Symbol id_in_prefab(Symbol id, unsigned long long instances) {
    unsigned long long outer = (unsigned long long)strtoll(id ? id : "0", NULL, 10);
    return instances == 0 ? id : symbol_from(phrase("%llu", (outer ^ instances) & INT64_MAX).text);
}

static int instanced_object(Walker *walker, int base, Symbol id, unsigned long long instances) {
    int object = load_object(walker, base, id_in_prefab(id, instances));
    // Unity clears the sign bit after the XOR, so the negative ID is tried too.
    long long negative =
        (long long)(strtoull(id_in_prefab(id, instances) ? id_in_prefab(id, instances) : "0", NULL,
                             10) |
                    ~(unsigned long long)INT64_MAX);
    return object || instances == 0
               ? object
               : load_object(walker, base, symbol_from(phrase("%lld", negative).text));
}

// If the script was added to an instance of a prefab, loads that prefab, which has the body.
static void load_enclosing_prefab(Walker *walker, Excerpt file, Symbol owner) {
    Document stub, instance;
    if (!document_with_id(file, owner, &stub) || !stub.is_stripped)
        return;
    const char *source = excerpt_value(stub.text, "m_CorrespondingSourceObject");
    int prefab = unity_file_of(walker->codebase, reference_part(source, "guid"));
    if (prefab == NO_FILE)
        return;
    load_with_children(walker, excerpt_of_file(walker, prefab), reference_part(source, "fileID"),
                       0);
    for (Modification change = {0};
         document_with_id(file,
                          reference_part(excerpt_value(stub.text, "m_PrefabInstance"), "fileID"),
                          &instance) &&
         modification_next(&instance, &change);)
        apply_modification(walker,
                           heap_get(&walker->heap, walker->registry,
                                    object_key(prefab, change.target ? change.target : ""))
                               .id,
                           &instance, &change);
}

int unity_instantiate(Walker *walker, const Placement *placement) {
    Excerpt base = excerpt_of_file(walker, placement->base);
    Symbol script = symbol_until(placement->node, " ");
    Symbol owner = owner_of(base, script);
    load_enclosing_prefab(walker, base, owner);
    load_with_children(walker, base, body_owner(walker, base, owner), 0);
    load_with_children(walker, base, owner, 0);
    unsigned long long instances = 0;
    for (const char *link = strchr(placement->node, ' '); link; link = strchr(link + 1, ' ')) {
        char *id;
        Excerpt file = excerpt_of_file(walker, (int)strtol(link, &id, 10));
        Document instance;
        if (*id != ':' || !document_with_id(file, symbol_until(id + 1, " "), &instance))
            break;
        for (Modification change = {0}; modification_next(&instance, &change);)
            if (strncmp(change.path, "m_Local", 7) != 0)
                apply_modification(
                    walker, instanced_object(walker, placement->base, change.target, instances),
                    &instance, &change);
        instances ^= (unsigned long long)strtoll(instance.id, NULL, 10);
    }
    return load_object(walker, placement->base, script);
}

int unity_load_instance(Walker *walker, int class) {
    const Node *definition = object_at(&walker->heap, class)->node;
    Symbol guid =
        definition && class_of_file(walker, definition->file) == class ? unity_guid_of(
                                                                             walker->codebase,
                                                                             definition->file)
                                                                       : NULL;
    FileSet users = codebase_mentions(walker->codebase, guid, NAME_USED, NO_FILE);
    Excerpt file = excerpt_of_file(walker, users.count > 0 ? users.file[0] : NO_FILE);
    for (Document document = document_before_first(file); document_next(&document, file.end);)
        if (!document.is_stripped &&
            reference_part(excerpt_value(document.text, "m_Script"), "guid") == guid)
            return load_document(walker, &document);
    return 0;
}
