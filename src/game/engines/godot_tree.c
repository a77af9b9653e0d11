// Godot's calls on the tree of nodes: finding them, groups, signals and timers.
#include "game/engines/godot_scene.h"

#include "game/engines/state.h"
#include "io/path.h"

#include <math.h>

int godot_receiver(Walker *walker, const Call *call) {
    return call->receiver.kind == DATUM_ABSENT ? walker_self(walker) : datum_fields(call->receiver);
}

static Datum node_or_unknown(Walker *walker, int node, Symbol name) {
    if (node && object_at(&walker->heap, node)->kind == OBJECT_OPAQUE)
        return (Datum){.kind = DATUM_UNKNOWN, .id = node, .text = name, .likely_truth = 1};
    return node ? datum_object(node) : opaque_new(walker, name);
}

static Datum follow_get_node(Walker *walker, const Call *call) {
    Datum path = call_argument(call, 0), autoload;
    int node = path.kind == DATUM_TEXT
                   ? godot_find_node(walker, godot_receiver(walker, call), path.text)
                   : 0;
    if (symbol_is(call->name, "hasnode"))
        return datum_bool(node);
    Symbol name = path.kind == DATUM_TEXT ? symbol_from(path_name(path.text)) : NULL;
    if (!node && name && godot_find_autoload(walker, name, &autoload))
        return autoload;
    if (!node && walker->game->guesser->owner_of_name(name).is_players)
        return datum_object(walker->player);
    return node_or_unknown(walker, node, name);
}

static Datum follow_tree(Walker *walker, const Call *call) {
    enum { MAX_CHILD_INDEX = 100 }; // keeps the conversion to int in range
    int node = godot_receiver(walker, call);
    int children = heap_child(
        &walker->heap, heap_slot(&walker->heap, node, symbol_from("child nodes")), OBJECT_LIST);
    if (symbol_among(call->name, "getchildren findchildren"))
        return datum_object(children);
    if (symbol_is(call->name, "getchild"))
        return node_or_unknown(
            walker,
            heap_get(&walker->heap, children,
                     list_key((int)fmin(MAX_CHILD_INDEX, fabs(call_argument(call, 0).number))))
                .id,
            NULL);
    if (symbol_is(call->name, "getname"))
        return state_get(walker, node, STATE_NODE_NAME);
    if (symbol_is(call->name, "getowner"))
        return node_or_unknown(walker, heap_get(&walker->heap, node, "owner").id, NULL);
    return node_or_unknown(walker, state_get(walker, node, STATE_NODE_PARENT).id, NULL);
}

static Datum follow_add_child(Walker *walker, const Call *call) {
    int child = call_argument(call, 0).kind == DATUM_OBJECT ? call->argument[0].id : 0;
    if (child && !state_is_set(walker, child, STATE_NODE_PARENT)) {
        state_set(walker, child, STATE_NODE_PARENT, datum_object(godot_receiver(walker, call)));
        list_append(&walker->heap, walker_list(walker, "nodes"), datum_object(child), 0);
        godot_make_ready(walker, child);
    }
    return datum_nil();
}

static Datum follow_group(Walker *walker, const Call *call) {
    int node = godot_receiver(walker, call);
    Symbol group = call_argument(call, 0).text,
           groups = state_get(walker, node, STATE_NODE_GROUPS).text;
    if (!group || strstr(call->name, "first"))
        return walker->game->guesser->owner_of_name(group).is_players ? datum_object(walker->player)
                                                                      : datum_absent();
    if (*call->name == 'a')
        heap_set(&walker->heap, node, phrase("in group %s", group).text, datum_nil());
    return datum_bool(heap_get(&walker->heap, node, phrase("in group %s", group).text).kind !=
                          DATUM_ABSENT ||
                      (groups && strstr(groups, group)));
}

static Datum signal_of(Walker *walker, const Call *call, bool is_named) {
    if (!is_named)
        return call->receiver;
    Symbol name = call_argument(call, 0).text;
    if (!name)
        return datum_nil();
    return field_read(walker, datum_object(godot_receiver(walker, call)), name);
}

// A first state, such as a spawn, may wait for its animation. That is over before the jump.
static bool ends_opening(const Walker *walker, const Call *call, bool is_named) {
    const Node *function = node_enclosing(call->node, NODE_FUNCTION);
    Symbol signal = is_named ? call->argument[0].text : call->receiver_name;
    if (walker->frame >= 0 || !function ||
        symbol_among(function->name, "_ready _init _enter_tree _Ready"))
        return false;
    return symbol_is(signal, "animation_finished");
}

// signal.connect(function), or connect("signal", object, "method").
static Datum follow_connect(Walker *walker, const Call *call) {
    bool is_named = call->count > 1 && !datum_is(&walker->heap, call->argument[0], OBJECT_FUNCTION);
    Datum function = call_argument(call, is_named);
    if (call_argument(call, 2).kind == DATUM_TEXT)
        function = field_read(walker, function, call->argument[2].text);
    godot_connect(walker, signal_of(walker, call, is_named), function);
    if (ends_opening(walker, call, is_named))
        list_append(&walker->heap, walker_list(walker, "opening"), function, 0);
    return datum_nil();
}

static void emit(Walker *walker, Datum signal, int count, const Datum *arguments) {
    for (int i = 0; i < list_length(&walker->heap, datum_fields(signal)); i++)
        call_with(walker, list_item(&walker->heap, signal.id, i), count, arguments);
}

static Datum follow_emit(Walker *walker, const Call *call) {
    bool is_named = symbol_is(call->name, "emitsignal") && call->count > 0;
    emit(walker, signal_of(walker, call, is_named), call->count - is_named,
         call->argument + is_named);
    return datum_nil();
}

static Datum follow_call(Walker *walker, const Call *call) {
    if (call_argument(call, 0).kind != DATUM_TEXT)
        return call->receiver.kind == DATUM_OBJECT
                   ? call_with(walker, call->receiver, call->count, call->argument)
                   : datum_absent();
    Datum method =
        field_read(walker, datum_object(godot_receiver(walker, call)), call->argument[0].text);
    if (symbol_is(call->name, "hasmethod"))
        return datum_bool(method.kind == DATUM_OBJECT);
    return call_with(walker, method, call->count - 1, call->argument + 1);
}

static Datum follow_callable(Walker *walker, const Call *call) {
    return call_argument(call, 1).kind == DATUM_TEXT
               ? field_read(walker, call->argument[0], call->argument[1].text)
               : datum_absent();
}

static Datum follow_load(Walker *walker, const Call *call) {
    const Datum path = call_argument(call, 0);
    int file = NO_FILE;
    if (path.kind == DATUM_TEXT && strncmp(path.text, "uid://", 6) == 0)
        file = godot_file_at(walker->codebase, path.text, walker->statement->file);
    else if (path.kind == DATUM_TEXT)
        file = codebase_find_module(walker->codebase, path.text, walker->statement->file);
    return file == NO_FILE ? opaque_new(walker, NULL) : godot_load_resource(walker, file);
}

// Godot 3 calls the property process_mode.
static bool counts_physics_steps(const Walker *walker, int timer) {
    const char *name = walker->game->is_godot_3 ? "process_mode" : "process_callback";
    const Datum callback = heap_get(&walker->heap, timer, name);
    return callback.kind == DATUM_NUMBER && callback.number == 0;
}

static Datum follow_timer(Walker *walker, const Call *call) {
    int timer = godot_receiver(walker, call);
    Datum left = heap_get(&walker->heap, timer, "time_left");
    if (symbol_among(call->name, "isstopped gettimeleft"))
        return *call->name == 'i' ? datum_bool(left.number <= 0)
                                  : number_constant(walker, left.number);
    if (call->count > 0 && call->argument[0].kind == DATUM_NUMBER)
        heap_set(&walker->heap, timer, "wait_time", call->argument[0]);
    if (left.kind == DATUM_ABSENT)
        list_append(&walker->heap, walker_list(walker, "timers"), datum_object(timer), 0);
    Datum seconds = number_of_term(walker, 0);
    if (symbol_is(call->name, "start"))
        seconds = body_field(walker, timer, "wait_time", 1);
    // A stopped timer that is started in a physics step first counts in the next one.
    const bool starts_late =
        left.number <= 0 && counts_physics_steps(walker, timer) && !walker->game->is_drawing;
    if (seconds.number > 0 && starts_late)
        seconds =
            operate(walker, OP_ADD, seconds, number_of_term(walker, walker->game->fixed_step));
    heap_set(&walker->heap, timer, "time_left", seconds);
    return datum_nil();
}

void godot_run_timers(Walker *walker, bool is_physics_step) {
    const int step = is_physics_step ? walker->game->fixed_step : walker->game->step;
    int timers = walker_list(walker, "timers");
    for (int i = 0; i < list_length(&walker->heap, timers); i++) {
        int timer = list_item(&walker->heap, timers, i).id;
        if (counts_physics_steps(walker, timer) != is_physics_step)
            continue;
        double before = heap_get(&walker->heap, timer, "time_left").number;
        double after = before - term_at(&walker->terms, step)->value;
        heap_set(&walker->heap, timer, "time_left", number_constant(walker, fmax(0, after)));
        if (before > 0 && after <= 0)
            emit(walker, field_named(walker, timer, "timeout"), 0, NULL);
    }
}

static Datum follow_set_process(Walker *walker, const Call *call) {
    Datum is_on = as_condition(walker, call_argument(call, 0));
    heap_set(&walker->heap, godot_receiver(walker, call), call->name, is_on);
    return datum_nil();
}

// The signal in C#'s ToSignal(source, name), and in Godot 3's yield(source, name).
static Datum follow_to_signal(Walker *walker, const Call *call) {
    Symbol name = call_argument(call, 1).text;
    if (!name)
        return datum_unknown(NULL);
    return field_read(walker, call->argument[0],
                      symbol_is(name, "Timeout") ? symbol_folded(name) : name);
}

static Datum follow_yield(Walker *walker, const Call *call) {
    return walk_await(walker, call->node, follow_to_signal(walker, call));
}

static Datum follow_is_editor(Walker *walker, const Call *call) {
    (void)walker;
    return datum_bool(symbol_is(call->name, "isinstancevalid") &&
                      call_argument(call, 0).kind != DATUM_NIL);
}

const Idiom GODOT_TREE_IDIOMS[] = {
    {"getnode getnodeornull findchild findnode hasnode", follow_get_node},
    {"getparent getowner getchildren findchildren getchild getname", follow_tree},
    {"addchild", follow_add_child},
    {"addtogroup isingroup getfirstnodeingroup", follow_group},
    {"connect", follow_connect},
    {"emit emitsignal", follow_emit},
    {"call calldeferred hasmethod", follow_call},
    {"callable funcref", follow_callable},
    {"preload load", follow_load},
    {"start stop isstopped gettimeleft", follow_timer},
    {"setprocess setphysicsprocess setprocessinput setprocessunhandledinput", follow_set_process},
    {"tosignal", follow_to_signal},
    {"yield", follow_yield},
    {"iseditorhint isinstancevalid", follow_is_editor},
    {NULL, NULL},
};
