#include "level/formats/unity_parts.h"

#include <stdlib.h>

enum { MAX_PARTS = 500000, MAX_DEPTH = 32 };

static const char WANTED_TYPES[] =
    "GameObject Transform Grid Tilemap TilemapCollider2D CompositeCollider2D BoxCollider2D "
    "CapsuleCollider2D CircleCollider2D PolygonCollider2D Rigidbody2D PlatformEffector2D "
    "MonoBehaviour";

// A part, by the ID that it has in the file being read.
typedef struct {
    int64_t id;
    int part;
} Named;

typedef struct {
    LIST_OF(Named) list;
    Map parts; // by ID; 1 + the part
} Names;

typedef struct {
    Codebase *codebase;
    Level *level;
    UnityScene scene;
    int instances;
} Builder;

static int64_t id_of(const char *text) {
    return text ? strtoll(text, NULL, 10) : 0;
}

static int64_t id_at(Excerpt text, const char *key) {
    return id_of(reference_part(excerpt_value(text, key), "fileID"));
}

// Unity before 2018.3 has other names for the parts of a prefab instance.
static const char *value_of_either(Excerpt text, const char *key, const char *old_key) {
    const char *value = excerpt_value(text, key);
    return value ? value : excerpt_value(text, old_key);
}

static void name_part(Names *names, int64_t id, int part) {
    LIST_ADD(names->list, (Named){id, part});
    map_set(&names->parts, WANTED_TYPES, (size_t)id, part + 1);
}

static int part_named(const Names *names, int64_t id) {
    return map_get(&names->parts, WANTED_TYPES, (size_t)id) - 1;
}

static void names_free(Names *names) {
    free(names->list.items);
    map_free(&names->parts);
}

// What a prefab's object is called in the file that has the instance.
static int64_t id_in_instance(int64_t instance, int64_t id) {
    return (instance ^ id) & INT64_MAX;
}

static void apply_modifications(Builder *builder, const Document *instance, const Names *inner) {
    UnityScene *scene = &builder->scene;

    for (Modification change = {0}; modification_next(instance, &change);) {
        const int index = part_named(inner, id_of(change.target));
        if (index == NO_PART || !change.value)
            continue;
        const Override override = {change.path, change.value,
                                   scene->parts.items[index].last_override};
        scene->parts.items[index].last_override = 1 + LIST_ADD(scene->overrides, override);
    }
    for (const char *line = excerpt_find(instance->text, "m_RemovedComponents");
         line && line < instance->text.end; line = line_after(line, instance->text.end)) {
        const char *item = line + strspn(line, " ");
        if (strncmp(item, "m_Added", 7) == 0 || strncmp(item, "m_Source", 8) == 0)
            break;
        const int index = strncmp(item, "- {", 3) == 0
                              ? part_named(inner, id_of(reference_part(item + 2, "fileID")))
                              : NO_PART;
        if (index != NO_PART)
            scene->parts.items[index].is_removed = true;
    }
}

// The transform that a part or an instance's root is to be put under, once all are named.
typedef struct {
    int part;
    int64_t id;
} Pending;

typedef LIST_OF(Pending) Pendings;

static Names add_file(Builder *builder, int file, int depth);

static void add_instance(Builder *builder, const Document *instance, Names *names,
                         Pendings *fathers, int depth) {
    const int prefab = unity_file_of(
        builder->codebase,
        reference_part(value_of_either(instance->text, "m_SourcePrefab", "m_ParentPrefab"),
                       "guid"));
    if (prefab == NO_FILE)
        return;
    Names inner = add_file(builder, prefab, depth + 1);
    if (!builder->scene.parts.items) {
        names_free(&inner);
        return;
    }
    apply_modifications(builder, instance, &inner);
    for (int i = 0; i < inner.list.count; i++) {
        const int index = inner.list.items[i].part;
        const Part *part = &builder->scene.parts.items[index];
        name_part(names, id_in_instance(id_of(instance->id), inner.list.items[i].id), index);
        if (symbol_is(part->type, "Transform") && part->object != NO_PART &&
            builder->scene.parts.items[part->object].parent == NO_PART)
            LIST_ADD(*fathers, (Pending){index, id_at(instance->text, "m_TransformParent")});
    }
    names_free(&inner);
}

static void join_to_objects(UnityScene *scene, const Names *names, const Pendings *owners,
                            const Pendings *fathers) {
    Part *parts = scene->parts.items;
    for (int i = 0; i < owners->count; i++) {
        const int index = owners->items[i].part, object = part_named(names, owners->items[i].id);
        if (object == NO_PART || !symbol_is(parts[object].type, "GameObject"))
            continue;
        parts[index].object = object;
        parts[index].next_of_object = parts[object].next_of_object;
        parts[object].next_of_object = index;
        if (symbol_is(parts[index].type, "Transform"))
            parts[object].transform = index;
    }
    for (int i = 0; i < fathers->count; i++) {
        const int object = parts[fathers->items[i].part].object,
                  father = part_named(names, fathers->items[i].id);
        if (object != NO_PART && father != NO_PART)
            parts[object].parent = parts[father].object;
    }
}

static Names add_file(Builder *builder, int file, int depth) {
    const Excerpt text = scene_text(builder->codebase, file);
    Names names = {0};
    Pendings owners = {0}, fathers = {0};
    if (depth > MAX_DEPTH || builder->scene.parts.count + builder->instances++ > MAX_PARTS)
        level_refuse(builder->level,
                     "it is past the limit of 500,000 components in prefabs nested %d deep",
                     MAX_DEPTH);
    for (Document document = document_before_first(text);
         !builder->level->problem && document_next(&document, text.end);) {
        const Symbol type = document_type(&document);
        if (symbol_among(type, "PrefabInstance Prefab"))
            add_instance(builder, &document, &names, &fathers, depth);
        if (document.is_stripped || !symbol_among(type, WANTED_TYPES))
            continue;
        const int index =
            LIST_ADD(builder->scene.parts, (Part){type, document.text, NO_PART, NO_PART, NO_PART,
                                                  .next_of_object = NO_PART});
        name_part(&names, id_of(document.id), index);
        if (symbol_is(type, "GameObject"))
            builder->scene.parts.items[index].object = index;
        else
            LIST_ADD(owners, (Pending){index, id_at(document.text, "m_GameObject")});
        if (symbol_is(type, "Transform"))
            LIST_ADD(fathers, (Pending){index, id_at(document.text, "m_Father")});
    }
    for (Document document = document_before_first(text); document_next(&document, text.end);) {
        if (!document.is_stripped)
            continue;
        const char *instance =
            value_of_either(document.text, "m_PrefabInstance", "m_PrefabInternal");
        const char *inner =
            value_of_either(document.text, "m_CorrespondingSourceObject", "m_PrefabParentObject");
        const int index =
            part_named(&names, id_in_instance(id_of(reference_part(instance, "fileID")),
                                              id_of(reference_part(inner, "fileID"))));
        if (index != NO_PART && part_named(&names, id_of(document.id)) == NO_PART)
            name_part(&names, id_of(document.id), index);
    }
    join_to_objects(&builder->scene, &names, &owners, &fathers);
    free(owners.items);
    free(fathers.items);
    return names;
}

// An object cannot be its own ancestor in Unity, but it can in a file.
static void check_depths(const UnityScene *scene, Level *level) {
    enum { MAX_ANCESTORS = 256 };
    for (int i = 0; i < scene->parts.count; i++) {
        int depth = 0;
        for (int object = i; object != NO_PART && !level->problem;
             object = scene->parts.items[object].parent)
            if (depth++ == MAX_ANCESTORS)
                level_refuse(level, "it is past the limit of objects nested %d deep",
                             MAX_ANCESTORS);
    }
}

UnityScene unity_scene_read(Codebase *codebase, int file, Level *level) {
    Builder builder = {codebase, .level = level};
    unity_index(codebase);
    Names names = add_file(&builder, file, 0);
    names_free(&names);
    check_depths(&builder.scene, level);
    if (level->problem)
        builder.scene.parts.count = 0;
    return builder.scene;
}

void unity_scene_free(UnityScene *scene) {
    free(scene->parts.items);
    free(scene->overrides.items);
}

const char *part_value(const UnityScene *scene, int part, const char *path) {
    if (part == NO_PART)
        return NULL;
    for (int i = scene->parts.items[part].last_override; i > 0;
         i = scene->overrides.items[i - 1].next)
        if (symbol_is(scene->overrides.items[i - 1].path, path))
            return scene->overrides.items[i - 1].value;
    const char *dot = strchr(path, '.');
    const char *value = excerpt_value(scene->parts.items[part].text,
                                      phrase("%.*s", (int)strcspn(path, "."), path).text);
    return dot ? reference_part(value, dot + 1) : value;
}

double part_number(const UnityScene *scene, int part, const char *path, double otherwise) {
    const char *value = part_value(scene, part, path);
    return value ? strtod(value, NULL) : otherwise;
}

int object_component(const UnityScene *scene, int object, const char *type) {
    const Part *parts = scene->parts.items;
    for (int i = parts[object].next_of_object; i != NO_PART; i = parts[i].next_of_object)
        if (symbol_is(parts[i].type, type) && !parts[i].is_removed &&
            part_number(scene, i, "m_Enabled", 1) != 0)
            return i;
    return NO_PART;
}
