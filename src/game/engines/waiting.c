#include "game/engines/waiting.h"

#include "game/engines/state.h"

Datum waiting_timer(Walker *walker, Datum seconds) {
    const Datum timer = opaque_new(walker, symbol_from("timer"));
    state_set(walker, timer.id, STATE_SECONDS_TO_WAIT, seconds);
    // Godot awaits the timer's signal.
    heap_set(&walker->heap, timer.id, "timeout", timer);
    return timer;
}

bool waiting_add(Walker *walker, Datum seconds, Datum function) {
    Heap *heap = &walker->heap;
    const Game *game = walker->game;
    if (seconds.kind != DATUM_NUMBER || walker->frame < 0)
        return false;
    // The frame in which the wait starts does not count toward it.
    const double start = game->drawn_frames;
    const int wait = heap_new(heap, OBJECT_PLAIN, 0);
    heap_set(heap, wait, "function", function);
    heap_set(heap, wait, "due", number_constant(walker, start + seconds.number * game->rate));
    heap_set(heap, wait, "start", number_constant(walker, start));
    list_append(heap, walker_list(walker, "waiting"), datum_object(wait), 0);
    return true;
}

bool waiting_await(Walker *walker, Datum awaited, Datum rest) {
    const Datum seconds = state_get(walker, datum_fields(awaited), STATE_SECONDS_TO_WAIT);
    Symbol name = symbol_folded(awaited.text);
    if (seconds.kind != DATUM_ABSENT)
        return waiting_add(walker, seconds, rest);
    if (symbol_among(name, "physicsframe waitforfixedupdate")) {
        list_append(&walker->heap, walker_list(walker, "waiting for a step"), rest, 0);
        return true;
    }
    if (awaited.kind != DATUM_UNKNOWN ||
        symbol_among(name, "processframe idleframe waitforendofframe"))
        return waiting_add(walker, number_of_term(walker, 0), rest);
    // A signal is a list of what it calls. Only a timer's is sure to be sent.
    if (awaited.id)
        list_append(&walker->heap, awaited.id, rest, 0);
    return symbol_is(name, "timeout");
}

void waiting_end_frame(Walker *walker) {
    const double tie = 1e-6; // in frames
    Heap *heap = &walker->heap;
    const int waiting = walker_list(walker, "waiting"), now = walker->game->drawn_frames;
    for (int i = 0, count = list_length(heap, waiting); i < count; i++) {
        const int wait = list_item(heap, waiting, i).id;
        if (!wait || heap_get(heap, wait, "start").number == now)
            continue;
        if (heap_get(heap, wait, "due").number > now + tie)
            continue;
        heap_set(heap, waiting, list_key(i), datum_nil());
        call_with(walker, heap_get(heap, wait, "function"), 0, NULL);
    }
}

// The rest of a coroutine runs only once, so it can stay in the list.
void waiting_end_step(Walker *walker) {
    const int waiting = walker_list(walker, "waiting for a step");
    for (int i = 0, count = list_length(&walker->heap, waiting); i < count; i++)
        call_with(walker, list_item(&walker->heap, waiting, i), 0, NULL);
}
