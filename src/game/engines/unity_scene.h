// Unity's scenes, prefabs and assets: finding the player in them, and making its components.
#ifndef JUMPTUNE_GAME_ENGINES_UNITY_SCENE_H
#define JUMPTUNE_GAME_ENGINES_UNITY_SCENE_H

#include "game/engines/platform.h"

// One "--- !u!114 &123" and the lines below it.
typedef struct {
    Excerpt text;
    Symbol id;
    bool is_stripped; // a placeholder for an object in a prefab
} Document;

// To iterate, start with document_before_first and call document_next until it returns false.
Document document_before_first(Excerpt file);
bool document_next(Document *document, const char *end);

// Advances to the document that contains `at`. False if there is none.
bool document_find(Document *document, const char *at, const char *end);

bool document_with_id(Excerpt file, Symbol id, Document *document);

// The next line by which a component names this game object as its owner; NULL if there is none.
const char *next_owner_line(const char *from, Symbol owner);

// Such as "MonoBehaviour".
Symbol document_type(const Document *document);

// A part of a reference such as {fileID: 1, guid: 2f, type: 3}; NULL if it has none.
Symbol reference_part(const char *reference, const char *part);

// Indexes scenes by the GUIDs that they mention, and files by their own.
void unity_index(Codebase *codebase);
Symbol unity_guid_of(Codebase *codebase, int file);
int unity_file_of(Codebase *codebase, Symbol guid);

// One override that a prefab instance applies to its prefab.
typedef struct {
    const char *next;
    Symbol target, path;
    const char *value, *reference;
} Modification;

bool modification_next(const Document *instance, Modification *modification);

void unity_find_placements(Codebase *codebase, const GameGuesser *guesser, int script,
                           Placements *placements);

// The field that a name in a scene stands for: a script's own, or one of a body's. NULL for none.
Symbol unity_field_for(const Walker *walker, int object, Symbol key);

// Makes the player's components, adds them to the walker's "components", and returns its script.
int unity_instantiate(Walker *walker, const Placement *placement);

// Loads an instance of the class from a scene or asset; 0 if none is found.
int unity_load_instance(Walker *walker, int class);

#endif
