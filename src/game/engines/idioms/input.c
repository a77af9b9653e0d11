// How the engines ask about buttons, and deliver their events.
#include "game/engines/idioms/idiom.h"

#include "game/engines/state.h"

// The state of the button that an object stands for, such as a Phaser key or a Unity action.
static Datum state_of_object(Walker *walker, Datum object, Symbol source_name, ButtonTest test) {
    Datum button = heap_get(&walker->heap, datum_fields(object), "button");
    if (button.kind == DATUM_ABSENT)
        button = object;
    return button_state(walker, button, source_name ? source_name : object.text, test);
}

static Datum state_of(Walker *walker, const Call *call, ButtonTest test) {
    if (call->count == 0 && call->receiver.kind == DATUM_KEY)
        return datum_bool(key_is_down(walker) == (test != BUTTON_RELEASED));
    if (call->count == 0)
        return state_of_object(walker, call->receiver, call->receiver_name, test);
    // An event reports a press only on the frame when it happens.
    test = call->receiver.kind == DATUM_KEY && test == BUTTON_HELD ? BUTTON_PRESSED : test;
    // A game pad's number, or a window, may come before the button. PICO-8's player comes after.
    Datum state = datum_bool(false);
    for (int i = 0; i < (strncmp(call->name, "btn", 3) == 0 ? 1 : call->count) && state.number == 0;
         i++)
        if (i == 0 || call->argument[i].kind != DATUM_BOOL)
            state = state_of_object(walker, call->argument[i], call_argument_name(call, i), test);
    return state;
}

static Datum follow_held(Walker *walker, const Call *call) {
    return state_of(walker, call, BUTTON_HELD);
}

// raylib's IsKeyPressed is one frame long, where SFML's isKeyPressed and Godot's are not.
static Datum follow_key_pressed(Walker *walker, const Call *call) {
    return state_of(walker, call, call->receiver_name ? BUTTON_HELD : BUTTON_PRESSED);
}

static Datum follow_pressed(Walker *walker, const Call *call) {
    return state_of(walker, call, BUTTON_PRESSED);
}

static Datum follow_released(Walker *walker, const Call *call) {
    return state_of(walker, call, BUTTON_RELEASED);
}

static Datum follow_not_held(Walker *walker, const Call *call) {
    return datum_bool(follow_held(walker, call).number == 0);
}

// Some games jump when the stick is pushed up, which in Godot is negative.
static Datum state_of_stick(Walker *walker, const Call *call) {
    const bool is_held = !is_before_press(walker) && key_is_down(walker);
    const double up = symbol_is(call->name, "getvector") ? -1 : 1;
    const bool is_up = is_held && walker->game->scenario.buttons == BUTTONS_UP;
    return vector_constant(walker, is_running(walker), is_up ? up : 0, 0);
}

// An axis is one name, as in Unity, or two buttons, as in Godot.
static bool is_run_axis(const Walker *walker, const Call *call, Symbol name) {
    const ButtonUse use = walker->game->guesser->use_of_button(name);
    if (call->count == 2 && call->argument[1].kind == DATUM_TEXT)
        return !use.is_vertical && !use.is_jump && !use.is_other_move;
    return use.is_steering && !strstr(call->name, "strength");
}

static Datum follow_axis(Walker *walker, const Call *call) {
    Datum state;
    if (call->count == 0) {
        state = follow_held(walker, call);
        if (call->receiver.kind != DATUM_KEY && is_run_axis(walker, call, call->receiver_name))
            state.number = is_running(walker);
    } else {
        const Datum last = call->argument[call->count > 1 && call->argument[1].kind == DATUM_TEXT];
        state = button_state(walker, last, NULL, BUTTON_HELD);
        if (is_running(walker) && is_run_axis(walker, call, last.text))
            state.number = 1;
    }
    if (symbol_is(call->name, "getvector") || (call->node && is_vector_type(call->node->type)))
        return state_of_stick(walker, call);
    Datum amount = number_constant(walker, state.number);
    amount.text = state.text;
    return amount;
}

static Datum follow_get(Walker *walker, const Call *call) {
    if (call->receiver.kind == DATUM_KEY)
        return follow_axis(walker, call);
    if (!symbol_is(call->receiver_name, "event") || call->receiver.kind != DATUM_UNKNOWN)
        return datum_absent();
    int events = heap_new(&walker->heap, OBJECT_LIST, 0);
    if (is_input_frame(walker) && !walker->game->has_polled)
        list_append(&walker->heap, events, key_event(PHASE_ANY), 0);
    walker->game->has_polled = true;
    return datum_object(events);
}

static Datum follow_poll(Walker *walker, const Call *call) {
    bool has_event = is_input_frame(walker) && !walker->game->has_polled;
    walker->game->has_polled = true;
    if (has_event && call->count > 0 && call->node)
        assign(walker, call->node->first->next, key_event(PHASE_ANY));
    return has_event && call->count == 0 ? key_event(PHASE_ANY) : datum_bool(has_event);
}

static Datum follow_key_table(Walker *walker, const Call *call) {
    Datum keys = opaque_new(walker, symbol_from("keys"));
    object_at(&walker->heap, keys.id)->type = symbol_from("keys");
    return symbol_is(call->receiver_name, "mouse") ? datum_absent() : keys;
}

static Datum follow_button_object(Walker *walker, const Call *call) {
    Datum object = opaque_new(walker, call_argument(call, 0).text);
    heap_set(&walker->heap, object.id, "button", call_argument(call, 0));
    return object;
}

static Datum follow_ord(Walker *walker, const Call *call) {
    (void)walker;
    return call_argument(call, 0);
}

// A start-up callback is called at once. An update or key callback is stored for later.
static Datum follow_listen(Walker *walker, const Call *call) {
    Datum function = call_argument(call, call->count > 1 && call->argument[0].kind == DATUM_TEXT);
    Symbol event =
        call_argument(call, 0).kind == DATUM_TEXT ? call->argument[0].text : call->receiver_name;
    if (!datum_is(&walker->heap, function, OBJECT_FUNCTION))
        return datum_absent();
    Datum context = call_argument(call, call->count - 1);
    function.self = function.self || datum_is(&walker->heap, context, OBJECT_FUNCTION)
                        ? function.self
                        : datum_fields(context);
    if (symbol_among(symbol_folded(event), "load domcontentloaded ready") ||
        symbol_among(call->name, "then ready"))
        call_with(walker, function, 0, NULL);
    else if (symbol_among(symbol_folded(event), "update beforeupdate beforetick afterupdate"))
        list_append(&walker->heap, walker_list(walker, "on update"), function, 0);
    else
        listeners_add(walker, symbol_among(call->name, "keydown keyup") ? call->name : event,
                      call->receiver, function);
    return call->receiver.kind == DATUM_ABSENT ? datum_nil() : call->receiver;
}

static Datum follow_animation_frame(Walker *walker, const Call *call) {
    if (walker->frame < 0)
        state_set(walker, walker->registry, STATE_ANIMATION_FRAME, call_argument(call, 0));
    return datum_unknown(call->name);
}

Datum input_member(Walker *walker, Datum object, Symbol name) {
    Symbol folded = symbol_folded(name);
    if (object.kind != DATUM_UNKNOWN)
        return datum_absent();
    if (symbol_among(folded, "isdown ispressed inprogress"))
        return state_of_object(walker, object, NULL, BUTTON_HELD);
    if (symbol_among(folded, "justdown waspressedthisframe triggered"))
        return state_of_object(walker, object, NULL, BUTTON_PRESSED);
    if (symbol_among(folded, "justup wasreleasedthisframe"))
        return state_of_object(walker, object, NULL, BUTTON_RELEASED);
    return symbol_is(folded, "isup")
               ? datum_bool(state_of_object(walker, object, NULL, BUTTON_HELD).number == 0)
               : datum_absent();
}

const Idiom INPUT_IDIOMS[] = {
    {"isactionpressed isphysicalkeypressed isjoybuttonpressed isaction getkey getbutton "
     "getmousebutton "
     "keyboardcheck keyboardcheckdirect gamepadbuttoncheck inputcheck btn isdown isscancodedown "
     "isscancodepressed "
     "isbuttondown iskeydown keyisdown isgamepaddown isgamepadbuttondown ispressed inprogress "
     "readvalueasbutton "
     "glfwgetkey pressed down checkdown",
     follow_held},
    {"iskeypressed", follow_key_pressed},
    {"isactionjustpressed getkeydown getbuttondown getmousebuttondown keyboardcheckpressed "
     "gamepadbuttoncheckpressed inputcheckpressed btnp justdown justpressed waspressedthisframe "
     "wasperformedthisframe isgamepadbuttonpressed iskeyjustpressed",
     follow_pressed},
    {"isactionjustreleased isactionreleased getkeyup getbuttonup getmousebuttonup "
     "keyboardcheckreleased "
     "gamepadbuttoncheckreleased inputcheckreleased justup justreleased wasreleasedthisframe "
     "iskeyreleased released",
     follow_released},
    {"iskeyup", follow_not_held},
    {"getaxis getaxisraw getactionstrength getactionrawstrength getvector readvalue "
     "gamepadaxisvalue "
     "getjoyaxis getgamepadaxis",
     follow_axis},
    {"get", follow_get},
    {"sdlpollevent pollevent", follow_poll},
    {"getpressed sdlgetkeyboardstate", follow_key_table},
    {"addkey findaction", follow_button_object},
    {"ord", follow_ord},
    {"requestanimationframe", follow_animation_frame},
    {"addeventlistener addlistener on once then ready keydown keyup add", follow_listen},
    {NULL, NULL},
};
