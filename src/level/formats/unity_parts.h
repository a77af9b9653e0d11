// A Unity scene's objects and components, with those of its prefab instances.
#ifndef JUMPTUNE_LEVEL_FORMATS_UNITY_PARTS_H
#define JUMPTUNE_LEVEL_FORMATS_UNITY_PARTS_H

#include "game/engines/unity_scene.h"
#include "level/formats/formats.h"

enum { NO_PART = -1 };

typedef struct {
    Symbol path; // such as m_LocalPosition.x
    const char *value;
    int next; // 1 + the part's earlier override; 0 for none
} Override;

// A game object, or a component of one.
typedef struct {
    Symbol type;
    Excerpt text;
    int object;         // a component's game object; a game object's own index
    int parent;         // of a game object; NO_PART for none
    int transform;      // of a game object
    int next_of_object; // a game object's first component, and then each component's next
    int last_override;  // 1 + its index; 0 for none
    bool is_removed;
} Part;

typedef struct {
    LIST_OF(Part) parts;
    LIST_OF(Override) overrides;
} UnityScene;

UnityScene unity_scene_read(Codebase *codebase, int file, Level *level);
void unity_scene_free(UnityScene *scene);

// `path` is a key, or a key and a member, as in m_Size.x. NULL if the part has none.
const char *part_value(const UnityScene *scene, int part, const char *path);
double part_number(const UnityScene *scene, int part, const char *path, double otherwise);

// The game object's first component of that type that is switched on; or NO_PART.
int object_component(const UnityScene *scene, int object, const char *type);

#endif
