// Finding the player, and the one object of a class that the game would have.
#include "game/guess/guess.h"

#include "game/engines/state.h"
#include "game/guess/callers.h"

#include <stdlib.h>

// Makes an instance by evaluating the project's first constructor call, to get its arguments.
static int construct_as_the_game_does(Walker *walker, int class) {
    Nodes calls = constructions_of(walker->codebase, object_at(&walker->heap, class)->name,
                                   walker->game->route->launch->file, 1);
    Node *call = calls.count > 0 ? calls.items[0] : NULL;
    free(calls.items);
    if (!call)
        return 0;
    // Loading its file may make the instance.
    module_of(walker, call->file);
    if (instance_existing(walker, class))
        return instance_existing(walker, class);
    const Datum made = evaluate_in_its_file(walker, call);
    if (instance_existing(walker, class))
        return instance_existing(walker, class);
    if (datum_is(&walker->heap, made, OBJECT_PLAIN))
        return made.id;
    return object_at(&walker->heap, class)->kind == OBJECT_PLAIN ? class : 0;
}

// A table that is never used as a class is its own instance.
int guess_instance(Walker *walker, int class) {
    const Platform *platform = walker->game->platform;
    const ObjectKind kind = (ObjectKind)object_at(&walker->heap, class)->kind;
    const bool is_table = kind != OBJECT_CLASS && kind != OBJECT_FUNCTION;
    int instance = 0;
    if (platform->make_instance && platform->make_instance(walker, class, &instance))
        return instance;
    if (is_table && state_is_set(walker, class, STATE_IS_SET_UP))
        return class;
    instance = construct_as_the_game_does(walker, class);
    if (instance)
        return instance;
    if (is_table && !call_method(walker, class, "load init initialize new create", 0, NULL))
        return class;
    instance = instance_existing(walker, class);
    if (instance)
        return instance;
    return is_table ? class : construct(walker, class, &(Call){.count = 0}).id;
}

// Whether the launch sets a field of its own object, and not of one such as "self.player".
static bool launches_itself(const Walker *walker) {
    const Node *launch = walker->game->route->launch, *base = launch->first;
    while (base->first)
        base = base->first;
    for (const Node *part = base; part->parent != launch; part = part->parent)
        if (words_have(part->name, WORD_PLAYER))
            return false;
    if (symbol_among(base->name, "self this") || walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS))
        return true;
    const int class = object_at(&walker->heap, walker->player)->parent;
    return words_have(object_at(&walker->heap, class)->name, WORD_PLAYER);
}

// In "entity.speed = -5" the object that is launched is an argument. If it cannot be found, an
// empty object is used, and its fields are looked up when they are needed.
void guess_player(Walker *walker) {
    Game *game = walker->game;
    const Node *launcher = enclosing_routine(game->route->launch);
    if (launcher->kind == NODE_FUNCTION)
        walker->player = instance_of(walker, class_of_function(walker, launcher));
    if (walker->player && launches_itself(walker))
        game->actor = walker->player;
    else
        game->actor =
            datum_fields(find_definition_value(walker, symbol_from("player"), launcher->file));
    if (!game->actor)
        game->actor = heap_new(&walker->heap, OBJECT_OPAQUE, 0);
}
