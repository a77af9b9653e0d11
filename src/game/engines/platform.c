#include "game/engines/platform.h"

#include "io/path.h"

#include <math.h>
#include <stdlib.h>

const Platform *platform_of(Codebase *codebase, int file) {
    const CodeFile *script = &codebase->files.items[file];
    codebase_tree(codebase, file);
    if (language_has(script->language, SYNTAX_GML))
        return &PLATFORM_GAMEMAKER;
    if (!path_has_extension(script->path, "cs"))
        return language_has(script->language, SYNTAX_GDSCRIPT) ? &PLATFORM_GODOT : &PLATFORM_LOOP;
    if (strstr(script->text.bytes, "Godot") ||
        codebase_find_file(codebase, "project.godot", file) != NO_FILE)
        return &PLATFORM_GODOT;
    bool is_unity = strstr(script->text.bytes, "UnityEngine") ||
                    strstr(script->text.bytes, "MonoBehaviour") || strstr(script->path, "Assets/");
    return is_unity ? &PLATFORM_UNITY : &PLATFORM_LOOP;
}

typedef LIST_OF(int) Scripts;

static void add_script(Scripts *scripts, int file) {
    for (int i = 0; i < scripts->count; i++)
        if (scripts->items[i] == file)
            return;
    LIST_ADD(*scripts, file);
}

// The name of the class that the node defines; NULL for any other node.
static Symbol class_defined_by(const Node *node) {
    if (node->kind == NODE_IMPORT && symbol_is(node->name, "class_name"))
        return node->type;
    return node->kind == NODE_CLASS ? node->name : NULL;
}

// The player's come first, and an enemy's are left out.
static void add_users(Codebase *codebase, const GameGuesser *guesser, int script,
                      Scripts *scripts) {
    const Node *root = codebase_tree(codebase, script);
    for (const Node *node = root; node; node = node_walk_outside_functions(node, root)) {
        const FileSet users =
            codebase_mentions(codebase, class_defined_by(node), NAME_USED, script);
        for (int i = 0; i < users.count; i++)
            if (guesser->owner_of_file(codebase, users.file[i]).is_players)
                add_script(scripts, users.file[i]);
        for (int i = 0; i < users.count; i++)
            if (!guesser->owner_of_file(codebase, users.file[i]).is_enemys)
                add_script(scripts, users.file[i]);
    }
}

static int compare_ranks(const void *a, const void *b) {
    const Placement *first = a, *second = b;
    return first->rank != second->rank ? second->rank - first->rank : first->file - second->file;
}

// The launch's own script may be in no scene, but only called or used by one that is.
Placements platform_placements(const Platform *platform, Codebase *codebase,
                               const GameGuesser *guesser, const Route *route) {
    Placements placements = {0};
    Scripts scripts = {0};
    if (!platform->find_placements)
        return placements;
    add_script(&scripts, route->launch->file);
    add_script(&scripts, route->launch_root->file);
    for (int i = 0; i < scripts.count && placements.count == 0; i++) {
        platform->find_placements(codebase, guesser, scripts.items[i], &placements);
        add_users(codebase, guesser, scripts.items[i], &scripts);
    }
    free(scripts.items);
    for (int i = 0; i < placements.count; i++)
        if (codebase->files.items[placements.items[i].file].is_output)
            placements.items[i].rank = min_int(placements.items[i].rank, EXCLUDED_RANK);
    return placements;
}

static void merge_placement(Placements *placements, Placement placement) {
    for (Placement *earlier = placements->items;
         earlier && earlier < placements->items + placements->count; earlier++) {
        if (earlier->hash != placement.hash)
            continue;
        int rank =
            max_int(earlier->rank, placement.rank) + (placement.rank >= 0 && earlier->rank >= 0);
        *earlier = placement.rank > earlier->rank ? placement : *earlier;
        earlier->rank = rank;
        return;
    }
    LIST_ADD(*placements, placement);
}

Placements placements_distinct(const Placements *instances) {
    Placements distinct = {0};
    for (int i = 0; i < instances->count; i++)
        merge_placement(&distinct, instances->items[i]);
    if (distinct.count == 0)
        return distinct;
    qsort(distinct.items, (size_t)distinct.count, sizeof(Placement), compare_ranks);
    while (distinct.items[0].rank >= 0 && distinct.items[distinct.count - 1].rank < 0)
        distinct.count--;
    return distinct;
}

bool scene_may_nest(Codebase *codebase, int scene, int depth, int objects) {
    // Scenes that contain each other would nest without end, and each level can double the objects.
    enum { MAX_DEPTH = 32, MAX_OBJECTS = 10000 };
    static const char REASON[] = "was not read whole, since its scenes are nested more than 32 "
                                 "deep or give more than 10,000 objects";
    if (depth > MAX_DEPTH || objects > MAX_OBJECTS) {
        codebase_reach_limit(codebase, scene, REASON);
        codebase->has_endless_scenes = true;
    }
    return depth == 0 || !codebase->has_endless_scenes;
}

unsigned hash_add(unsigned hash, const char *start, const char *end) {
    for (; start < end; start++)
        hash = hash * 31 + (unsigned char)*start;
    return hash;
}

// The number of ticks, one each `period`, before `time`. The first tick comes just after the
// physics step on which the button goes down.
static int ticks_before(double time, double period) {
    // In periods. Keeps rounding error from counting a tick that falls exactly on `time`.
    static const double TICK_TOLERANCE = 1e-6;
    return (int)ceil(time / period - TICK_TOLERANCE);
}

void platform_interleave(Walker *walker, void (*draw)(Walker *), void (*step)(Walker *)) {
    // In seconds. A physics step at the same time as a drawn frame is counted before it.
    static const double TIE_BREAK = 1e-7;
    Game *game = walker->game;
    const double drawn = term_at(&walker->terms, game->step)->value;
    const double fixed = term_at(&walker->terms, game->fixed_step)->value;
    const int frames = walker->frame - game->scenario.press;
    int draws = 1, steps = 1;
    if (game->counts_drawn_frames) {
        const double now = frames * drawn + TIE_BREAK;
        steps = ticks_before(now + drawn, fixed) - ticks_before(now, fixed);
    } else {
        draws = ticks_before(frames * fixed + fixed, drawn) - ticks_before(frames * fixed, drawn);
    }

    for (int i = 0; i < draws; i++) {
        game->is_drawing = true;
        game->has_seen_input = i > 0;
        game->delta = game->step;
        game->drawn_frames++;
        draw(walker);
        waiting_end_frame(walker);
    }
    game->is_drawing = game->has_seen_input = false;
    game->delta = game->fixed_step;
    for (int i = 0; i < steps; i++) {
        step(walker);
        waiting_end_step(walker);
    }
}

void platform_call_launch(Walker *walker) {
    const Game *game = walker->game;
    const Route *route = game->route;
    const Datum event = key_event(PHASE_ANY);
    if (!game->scenario.calls_launch || walker->frame != game->scenario.press ||
        game->has_seen_input)
        return;
    if (game->scenario.runs_launch_only)
        walk_statement_alone(walker, route->launch, route->launch, game->actor);
    else if (route->launch_root->kind == NODE_FUNCTION)
        call_with(walker, function_at(walker, route->launch_root), route->launch_takes_event,
                  &event);
}

// The object is taken off the list of the player's parts again, so that no frame calls it.
static int place_other(Walker *walker, const Placement *placement, int class) {
    Heap *heap = &walker->heap;
    const int parts = walker_list(walker, walker->game->platform->parts);
    const int own_parts = list_length(heap, parts);
    int object = 0;
    walker->game->platform->place_other(walker, placement);
    for (int i = own_parts; i < list_length(heap, parts) && !object; i++)
        if (is_instance(walker, list_item(heap, parts, i).id, class))
            object = list_item(heap, parts, i).id;
    list_set_length(heap, parts, own_parts);
    return object;
}

// 0 for the one that instance_of gives.
static int make_other(Walker *walker, const Trigger *trigger) {
    const int frame = walker->frame;
    const TriggerPhase phase = walker->game->trigger.phase;
    int object = 0;
    walker->frame = -1;
    walker->game->trigger.phase = TRIGGER_WAITS;
    if (trigger->placement)
        object = place_other(walker, trigger->placement, class_of_function(walker, trigger->entry));
    else if (trigger->construction)
        object = datum_fields(evaluate_in_its_file(walker, trigger->construction));
    walker->game->trigger.phase = phase;
    walker->frame = frame;
    return object;
}

void platform_enter_trigger(Walker *walker, const Trigger *trigger) {
    const Platform *platform = walker->game->platform;
    if (trigger->entry->kind == NODE_FUNCTION) {
        const int other = make_other(walker, trigger);
        Datum function = function_at(walker, trigger->entry);
        if (other)
            function.self = other;
        else if (!function.self && platform->follow_file)
            function.self = walker->player;
        call_with(walker, function, 0, NULL);
    } else if (!trigger->entry->parent && platform->follow_file) {
        platform->follow_file(walker, trigger);
    } else {
        walk_statement_alone(walker, trigger->statement, trigger->statement, walker->game->actor);
    }
}
