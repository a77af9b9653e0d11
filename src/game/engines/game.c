#include "game/engines/platform.h"

#include "base/memory.h"

#include <stdlib.h>

static bool is_pygame_rectangle(const Walker *walker, int id) {
    const Heap *heap = &walker->heap;
    const Object *object = object_at(heap, id);
    const bool is_corner = object->kind == OBJECT_VECTOR && object->holder &&
                           symbol_among(object->name, "center topleft bottomleft midbottom midtop");
    if (is_corner)
        object = object_at(heap, slot_at(heap, object->holder)->owner);
    if (object->type)
        return symbol_is(object->type, "Rect");
    // Its construction may not have been followed.
    return object->kind == OBJECT_OPAQUE && walker_has_syntax(walker, SYNTAX_PYTHON) &&
           walker->game->guesser->is_rectangle(object->name);
}

// Y is y in a library's vector, and a rectangle's edges all move with its x and y.
static Place alias(Walker *walker, Place place) {
    const Object *owner = object_at(&walker->heap, place.object);
    const Platform *platform = walker->game->platform;
    if (owner->kind == OBJECT_VECTOR || owner->kind == OBJECT_OPAQUE) {
        if (symbol_among(place.name, "X Y Z"))
            return (Place){place.object, symbol_folded(place.name)};
        const bool is_edge = symbol_among(place.name, "left right centerx top bottom centery");
        if (is_edge &&
            (is_pygame_rectangle(walker, place.object) || symbol_is(owner->type, "FRect")))
            return (Place){place.object,
                           vector_axis_name(symbol_among(place.name, "top bottom centery"))};
    }
    return platform->alias ? platform->alias(walker, place) : place;
}

static int object_of_type(Walker *walker, Symbol type, int near) {
    if (walker->game->platform->object_of_type)
        return walker->game->platform->object_of_type(walker, type, near);
    return instance_of(walker, class_named(walker, type, near));
}

static const Library LIBRARY = {.call = idiom_call,
                                .member = idiom_member,
                                .element = key_table_read,
                                .alias = alias,
                                .keeps_whole_numbers = is_pygame_rectangle,
                                .object_of_type = object_of_type,
                                .listen = listeners_add,
                                .wait = waiting_await,
                                .event_member = key_member,
                                .event_equals = key_equals,
                                .event_is_press = key_is_down,
                                .event_as_index = key_as_index,
                                .note_rounding = motion_note_rounding,
                                .note_comparison = motion_note_comparison};

void game_start(Walker *walker, Codebase *codebase, const Route *route, const Platform *platform,
                double rate) {
    walker_start(walker, codebase, route->launch);
    walker->library = &LIBRARY;
    walker->essential_marks = MARKS_OF_ROUTE;
    walker->game = memory_zeroed(1, sizeof(Game));
    *walker->game = (Game){.route = route,
                           .platform = platform,
                           .rate = rate,
                           .scenario = {.press = NEVER, .release = NEVER},
                           .motion = {.lift_off_frame = -1}};
}

void game_free(Walker *walker) {
    map_free(&walker->game->idioms);
    map_free(&walker->game->wanted);
    map_free(&walker->game->has_written);
    map_free(&walker->game->is_listed_as_idle);
    free(walker->game->idle.items);
    free(walker->game);
    walker_free(walker);
}

void walker_set_rates(Walker *walker, int fixed_rate) {
    Game *game = walker->game;
    game->fixed_rate = fixed_rate;
    game->delta = game->fixed_step = game->step = term_step(&walker->terms, 1 / game->rate);
    if (fixed_rate)
        game->fixed_step =
            term_step(&walker->terms, 1 / term_at(&walker->terms, fixed_rate)->value);
}

void request_lookup(Walker *walker, Symbol name) {
    if (name)
        map_set(&walker->game->wanted, name, 0, 1);
}
