// The interpreter's values, objects and variables (slots).
#ifndef JUMPTUNE_GAME_EVAL_HEAP_H
#define JUMPTUNE_GAME_EVAL_HEAP_H

#include "game/eval/term.h"
#include "source/tree.h"

typedef enum {
    DATUM_ABSENT,  // in a slot that has never been set
    DATUM_UNKNOWN, // such as what a library returns; `id` may be an object that keeps its fields
    DATUM_NIL,
    DATUM_BOOL,
    DATUM_NUMBER, // `id` is its term
    DATUM_TEXT,
    DATUM_OBJECT,
    DATUM_KEY // a keyboard event or its key; it matches whichever button is being pressed
} DatumKind;

typedef enum {
    DATUM_IS_INTEGER = 1 << 0,
    DATUM_IS_MISSING = 1 << 1,       // unknown because nothing has set it, and so likely nil
    DATUM_DEPENDS_ON_LEVEL = 1 << 2, // unknown because it depends on the level's layout
    DATUM_IS_SETGET = 1 << 3,        // Godot 3's setget, which bare names in its script bypass
    DATUM_IS_SINGLE = 1 << 4,        // a 32-bit float
    DATUM_IS_DOUBLE = 1 << 5,        // a 64-bit float, in a language that has both
    DATUM_PRECISION = DATUM_IS_SINGLE | DATUM_IS_DOUBLE
} DatumFlag;

// A number's `height_kind`: whether it is a y coordinate in the level. The player's starting height
// is made up, so only numbers of the same kind can be compared, and mixed ones cannot.
enum {
    HEIGHT_NONE,     // not a coordinate; the difference of two heights is not one either
    HEIGHT_ABSOLUTE, // a height, plus or minus known offsets
    HEIGHT_MIXED     // computed from a height in any other way
};

// A value in the game's code.
typedef struct {
    uint8_t kind;        // a DatumKind
    uint8_t flags;       // DatumFlags
    int8_t likely_truth; // for an unknown: 1 if it is likely true, -1 if likely false
    uint8_t height_kind;
    int id;
    int self;      // for a method, the object that it was taken from
    double number; // the value that the game would have; its term may keep more digits
    Symbol text;   // for an unknown, the name that it came from; for a button's state, the button
} Datum;

typedef enum {
    OBJECT_PLAIN,
    OBJECT_OPAQUE, // an unknown object, which may have fields that are not listed
    OBJECT_VECTOR,
    OBJECT_LIST,
    OBJECT_FUNCTION,
    OBJECT_CLASS,
    OBJECT_SCOPE,
    OBJECT_MODULE
} ObjectKind;
_Static_assert(OBJECT_LIST == 3 && OBJECT_SCOPE == 6 && OBJECT_MODULE == 7,
               "data comes first and scopes last, and each is tested as a range");

// Ends a walk up a chain of base classes or prototypes, which a game's code may make into a cycle.
enum { MAX_BASES = 64 };

// Object 0 and slot 0 mean none.
typedef struct {
    uint8_t kind;       // an ObjectKind
    bool is_captured;   // a scope that a function refers to
    bool is_indexed;    // its slots are in Heap.index
    uint8_t slot_count; // counted only until it is indexed
    int first_slot;
    int parent;     // its class, its base class, or the scope around it
    int outer;      // for a class, the scope that it was defined in
    int holder;     // the slot that owns this vector or opaque object
    int self, home; // for a scope or a function: "this", and the class of the method
    Symbol name, type;
    Node *node;
} Object;

// A variable, a field or an item of a list.
typedef struct {
    Datum value;
    Symbol name;
    Symbol type; // as declared; may be NULL
    int owner, next;
    int child;               // the object that holds its vector, or the fields of its unknown
    bool is_integer;         // by its declared type
    bool is_engine_position; // a position that no script has set
    bool is_from_floor_test; // a flag that the game sets from the engine's own test for the floor
    bool has_lost_number;    // an unknown was written over a number
    bool is_height;          // a coordinate in the level, which is made up
    // The largest change in this frame, and in the last frame before the press.
    float last_change, resting_change;
    int change_frame; // the frame of `last_change`
} Slot;

typedef struct {
    LIST_OF(Object) objects;
    LIST_OF(Slot) slots;
    LIST_OF(Datum) saved;
    Map index; // from a name and an object to the slot
    int free_slot, free_scope;
} Heap;

Heap heap_start(void);
void heap_free(Heap *heap);

// These pointers are invalid once another object or slot is made.
static inline Object *object_at(const Heap *heap, int object) {
    return &heap->objects.items[object];
}

static inline Slot *slot_at(const Heap *heap, int slot) {
    return &heap->slots.items[slot];
}

int heap_new(Heap *heap, ObjectKind kind, int parent);

// Frees a scope and its slots for reuse, unless a function has captured it.
void heap_release_scope(Heap *heap, int scope);

// The named slot even if it has no value; 0 for none. These three are the most frequent calls.
static inline int heap_named_slot(const Heap *heap, int object, Symbol name) {
    if (object_at(heap, object)->is_indexed)
        return name ? map_get(&heap->index, name, (size_t)object) : 0;
    int slot = object_at(heap, object)->first_slot;
    while (slot && slot_at(heap, slot)->name != name)
        slot = slot_at(heap, slot)->next;
    return slot;
}

// The named slot if it has a value, or else 0.
static inline int heap_own_slot(const Heap *heap, int object, Symbol name) {
    int slot = heap_named_slot(heap, object, name);
    return slot_at(heap, slot)->value.kind == DATUM_ABSENT ? 0 : slot;
}

// The same, also in the parents.
static inline int heap_find_slot(const Heap *heap, int object, Symbol name) {
    int slot = 0;
    for (int i = 0; object && !slot && i < MAX_BASES; i++, object = object_at(heap, object)->parent)
        slot = heap_own_slot(heap, object, name);
    return slot;
}

// The object's own slot of that name, made if need be.
int heap_slot(Heap *heap, int object, Symbol name);

// The slot's child object, made if need be. It keeps its number across heap_restore.
int heap_child(Heap *heap, int slot, ObjectKind kind);

// Raw access, without the getters, aliases and guesses of field_read and field_write.
Datum heap_get(const Heap *heap, int object, const char *name);
void heap_set(Heap *heap, int object, const char *name, Datum value);

// A list is an object with a slot for each index, and its length in the slot "#".
int list_length(const Heap *heap, int list);
void list_set_length(Heap *heap, int list, int length);
Symbol list_key(int index);
// The item at that index, which is 0 or 1 for the first, as in list_append.
Datum list_item(const Heap *heap, int list, int index);
void list_append(Heap *heap, int list, Datum value, int first_index);

// Restoring puts every slot's value back as it was. Objects and slots keep their numbers.
void heap_save(Heap *heap);
void heap_restore(Heap *heap);

static inline Datum datum_object(int object) {
    return (Datum){.kind = object ? DATUM_OBJECT : DATUM_UNKNOWN, .id = object};
}

static inline Datum datum_bool(bool value) {
    return (Datum){.kind = DATUM_BOOL, .number = value};
}

static inline Datum datum_text(Symbol text) {
    return (Datum){.kind = DATUM_TEXT, .text = text};
}

static inline Datum datum_unknown(Symbol name) {
    return (Datum){.kind = DATUM_UNKNOWN, .text = name};
}

static inline Datum datum_absent(void) {
    return (Datum){.kind = DATUM_ABSENT};
}

static inline Datum datum_nil(void) {
    return (Datum){.kind = DATUM_NIL};
}

// The object that holds its fields, known or not; 0 for none.
static inline int datum_fields(Datum datum) {
    return datum.kind == DATUM_OBJECT || datum.kind == DATUM_UNKNOWN ? datum.id : 0;
}

static inline bool datum_is(const Heap *heap, Datum datum, ObjectKind kind) {
    return datum.kind == DATUM_OBJECT && object_at(heap, datum.id)->kind == kind;
}

static inline bool datum_is_numeric(Datum datum) {
    return datum.kind == DATUM_NUMBER || datum.kind == DATUM_BOOL;
}

// Marks a scope and those around it as still needed after their block ends.
void scope_capture(Heap *heap, int scope);

#endif
