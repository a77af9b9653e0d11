#include "game/engines/platform.h"

#include "base/memory.h"
#include "game/engines/changes.h"
#include "game/engines/pygame.h"

#include <stdlib.h>

// Y is y in a library's vector, and a rectangle's edges all move with its x and y.
static Place alias(Walker *walker, Place place) {
    const Object *owner = object_at(&walker->heap, place.object);
    const Platform *platform = walker->game->platform;
    if (owner->kind == OBJECT_VECTOR || owner->kind == OBJECT_OPAQUE) {
        if (symbol_among(place.name, "X Y Z"))
            return (Place){place.object, symbol_folded(place.name)};
        const bool is_edge = symbol_among(place.name, "left right centerx top bottom centery");
        if (is_edge &&
            (pygame_is_rectangle(walker, place.object) || symbol_is(owner->type, "FRect")))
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

static void note_assignment(Walker *walker, const Node *target, Place place, Datum value) {
    const Platform *platform = walker->game->platform;
    if (walker->frame < 0 && platform->set_global && value.kind == DATUM_NUMBER)
        platform->set_global(walker, target->first ? node_last_name(target->first) : NULL,
                             place.name, value);
    changes_note_assignment(walker, target, place, value);
}

static const Library LIBRARY = {.call = idiom_call,
                                .member = idiom_member,
                                .element = key_table_read,
                                .alias = alias,
                                .keeps_whole_numbers = pygame_is_rectangle,
                                .rounds_to_whole = pygame_rounds,
                                .object_of_type = object_of_type,
                                .listen = listeners_add,
                                .wait = waiting_await,
                                .event_member = key_member,
                                .event_equals = key_equals,
                                .event_is_press = key_is_down,
                                .event_as_index = key_as_index,
                                .note_assignment = note_assignment,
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
    free(walker->game->changes.items);
    map_free(&walker->game->has_change);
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
