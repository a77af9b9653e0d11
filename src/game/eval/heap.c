#include "game/eval/heap.h"

#include <stdlib.h>

// Up to this many, searching an object's slots from end to end is faster than hashing.
enum { MAX_SEARCHED_SLOTS = 12 };

Heap heap_start(void) {
    Heap heap = {0};
    LIST_ADD(heap.objects, (Object){.kind = OBJECT_OPAQUE});
    LIST_ADD(heap.slots, (Slot){.name = NULL});
    return heap;
}

void heap_free(Heap *heap) {
    free(heap->objects.items);
    free(heap->slots.items);
    free(heap->saved.items);
    map_free(&heap->index);
}

int heap_new(Heap *heap, ObjectKind kind, int parent) {
    Object object = {.kind = (uint8_t)kind, .parent = parent};
    int reused = kind == OBJECT_SCOPE ? heap->free_scope : 0;
    if (!reused) {
        LIST_ADD(heap->objects, object);
        return heap->objects.count - 1;
    }
    heap->free_scope = object_at(heap, reused)->parent;
    *object_at(heap, reused) = object;
    return reused;
}

void heap_release_scope(Heap *heap, int scope) {
    Object *object = object_at(heap, scope);
    if (object->is_captured)
        return;
    for (int slot = object->first_slot, next; slot; slot = next) {
        next = slot_at(heap, slot)->next;
        object_at(heap, slot_at(heap, slot)->child)->holder = 0;
        *slot_at(heap, slot) = (Slot){.next = heap->free_slot};
        heap->free_slot = slot;
    }
    *object = (Object){.kind = OBJECT_SCOPE, .parent = heap->free_scope};
    heap->free_scope = scope;
}

static void index_slots(Heap *heap, int object) {
    object_at(heap, object)->is_indexed = true;
    for (int slot = object_at(heap, object)->first_slot; slot; slot = slot_at(heap, slot)->next)
        map_set(&heap->index, slot_at(heap, slot)->name, (size_t)object, slot);
}

int heap_slot(Heap *heap, int object, Symbol name) {
    int slot = heap_named_slot(heap, object, name);
    if (slot || !object || !name)
        return slot;
    Slot made = {.name = name, .owner = object, .next = object_at(heap, object)->first_slot};
    slot = heap->free_slot ? heap->free_slot : heap->slots.count;
    if (heap->free_slot)
        heap->free_slot = slot_at(heap, slot)->next;
    else
        LIST_ADD(heap->slots, made);
    *slot_at(heap, slot) = made;
    Object *owner = object_at(heap, object);
    owner->first_slot = slot;
    if (owner->is_indexed)
        map_set(&heap->index, name, (size_t)object, slot);
    else if (owner->kind != OBJECT_SCOPE && ++owner->slot_count > MAX_SEARCHED_SLOTS)
        index_slots(heap, object);
    return slot;
}

int heap_child(Heap *heap, int slot, ObjectKind kind) {
    if (!slot)
        return heap_new(heap, kind, 0);
    if (!slot_at(heap, slot)->child) {
        int child = heap_new(heap, kind, 0);
        object_at(heap, child)->holder = slot;
        object_at(heap, child)->name = slot_at(heap, slot)->name;
        slot_at(heap, slot)->child = child;
    }
    object_at(heap, slot_at(heap, slot)->child)->kind = (uint8_t)kind;
    return slot_at(heap, slot)->child;
}

Datum heap_get(const Heap *heap, int object, const char *name) {
    return slot_at(heap, heap_find_slot(heap, object, symbol_from(name)))->value;
}

void heap_set(Heap *heap, int object, const char *name, Datum value) {
    int slot = heap_slot(heap, object, symbol_from(name));
    if (slot)
        slot_at(heap, slot)->value = value;
}

int list_length(const Heap *heap, int list) {
    return (int)slot_at(heap, heap_own_slot(heap, list, symbol_from("#")))->value.number;
}

void list_set_length(Heap *heap, int list, int length) {
    heap_set(heap, list, "#", (Datum){.kind = DATUM_BOOL, .number = length});
}

Symbol list_key(int index) {
    static Symbol known[1 << 14]; // formatting a number is slow
    if (index < 0 || index >= COUNT_OF(known))
        return symbol_from(phrase("%d", index).text);
    if (!known[index])
        known[index] = symbol_from(phrase("%d", index).text);
    return known[index];
}

Datum list_item(const Heap *heap, int list, int index) {
    return slot_at(heap, heap_find_slot(heap, list, list_key(index)))->value;
}

void list_append(Heap *heap, int list, Datum value, int first_index) {
    int length = list_length(heap, list);
    heap_set(heap, list, list_key(first_index + length), value);
    list_set_length(heap, list, length + 1);
}

void heap_save(Heap *heap) {
    heap->saved.count = 0;
    for (int i = 0; i < heap->slots.count; i++)
        LIST_ADD(heap->saved, slot_at(heap, i)->value);
}

void heap_restore(Heap *heap) {
    for (int i = 0; i < heap->slots.count; i++) {
        Slot *slot = slot_at(heap, i);
        slot->value = i < heap->saved.count ? heap->saved.items[i] : datum_absent();
        slot->last_change = slot->resting_change = 0;
    }
}

void scope_capture(Heap *heap, int scope) {
    for (; scope && object_at(heap, scope)->kind == OBJECT_SCOPE;
         scope = object_at(heap, scope)->parent)
        object_at(heap, scope)->is_captured = true;
}
