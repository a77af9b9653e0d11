// How the engines ask about buttons, and deliver their events.
#include "game/idioms/idiom.h"

// The state of the button that an object stands for, such as a Phaser key or a Unity action.
static Datum state_of_object(Walker *walker, Datum object, Symbol source_name, ButtonTest test) {
    Datum button = heap_get(&walker->heap, datum_fields(object), "button");
    return button_state(walker, button.kind == DATUM_ABSENT ? object : button,
                        source_name ? source_name : object.text, test);
}

static Datum state_of(Walker *walker, const Call *call, ButtonTest test) {
    if (call->count == 0 && call->receiver.kind == DATUM_KEY)
        return datum_bool((walker->frame < walker->scenario.release) == (test != BUTTON_RELEASED));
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

static Datum follow_axis(Walker *walker, const Call *call) {
    Datum state = call->receiver.kind == DATUM_KEY || call->count == 0 ? follow_held(walker, call)
                                                                       : datum_bool(false);
    if (call->count > 0) {
        Datum last = call->argument[call->count > 1 && call->argument[1].kind == DATUM_TEXT];
        bool runs = walker->scenario.buttons == BUTTONS_RIGHT &&
                    (call->count == 1
                         ? words_have(last.text, WORD_HORIZONTAL) && !strstr(call->name, "strength")
                         : call->count == 2 && !words_have(last.text, WORD_VERTICAL | WORD_JUMP));
        state = runs ? datum_bool(!is_before_press(walker))
                     : button_state(walker, last, NULL, BUTTON_HELD);
    }
    Datum amount = number_constant(walker, state.number);
    amount.text = state.text;
    bool is_stick =
        symbol_is(call->name, "getvector") || (call->node && is_vector_type(call->node->type));
    if (!is_stick)
        return amount;
    bool is_held = !is_before_press(walker) && walker->frame < walker->scenario.release;
    // Some games jump when the stick is pushed up, which in Godot is negative.
    double up = symbol_is(call->name, "getvector") ? -1 : 1;
    return vector_constant(walker, is_held && walker->scenario.buttons == BUTTONS_RIGHT,
                           is_held && walker->scenario.buttons == BUTTONS_UP ? up : 0, 0);
}

static Datum follow_get(Walker *walker, const Call *call) {
    if (call->receiver.kind == DATUM_KEY)
        return follow_axis(walker, call);
    if (!symbol_is(call->receiver_name, "event") || call->receiver.kind != DATUM_UNKNOWN)
        return idiom_no_match();
    int events = heap_new(&walker->heap, OBJECT_LIST, 0);
    if (is_input_frame(walker) && !walker->has_polled)
        list_append(&walker->heap, events, key_event(PHASE_ANY), 0);
    walker->has_polled = true;
    return datum_object(events);
}

static Datum follow_poll(Walker *walker, const Call *call) {
    bool has_event = is_input_frame(walker) && !walker->has_polled;
    walker->has_polled = true;
    if (has_event && call->count > 0 && call->node)
        assign(walker, call->node->first->next, key_event(PHASE_ANY));
    return has_event && call->count == 0 ? key_event(PHASE_ANY) : datum_bool(has_event);
}

static Datum follow_key_table(Walker *walker, const Call *call) {
    Datum keys = opaque_new(walker, symbol_from("keys"));
    object_at(&walker->heap, keys.id)->type = symbol_from("keys");
    return symbol_is(call->receiver_name, "mouse") ? idiom_no_match() : keys;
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
        return idiom_no_match();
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

Datum input_member(Walker *walker, Datum object, Symbol name) {
    Symbol folded = symbol_folded(name);
    if (object.kind != DATUM_UNKNOWN)
        return idiom_no_match();
    if (symbol_among(folded, "isdown ispressed inprogress"))
        return state_of_object(walker, object, NULL, BUTTON_HELD);
    if (symbol_among(folded, "justdown waspressedthisframe triggered"))
        return state_of_object(walker, object, NULL, BUTTON_PRESSED);
    if (symbol_among(folded, "justup wasreleasedthisframe"))
        return state_of_object(walker, object, NULL, BUTTON_RELEASED);
    return symbol_is(folded, "isup")
               ? datum_bool(state_of_object(walker, object, NULL, BUTTON_HELD).number == 0)
               : idiom_no_match();
}

const Idiom INPUT_IDIOMS[] = {
    {"isactionpressed isphysicalkeypressed isjoybuttonpressed isaction getkey getbutton "
     "getmousebutton "
     "keyboardcheck keyboardcheckdirect gamepadbuttoncheck inputcheck btn isdown isscancodedown "
     "isscancodepressed "
     "iskeydown keyisdown isgamepaddown isgamepadbuttondown ispressed inprogress readvalueasbutton "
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
    {"addeventlistener addlistener on once then ready keydown keyup add", follow_listen},
    {NULL, NULL},
};
