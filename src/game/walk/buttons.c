// The simulated keyboard, on which one button goes down on one frame and comes up on another.
#include "game/idioms/idiom.h"

#include <math.h>

// The buttons in each group, as plain_name gives them: folded, and without prefixes such as K_ and
// vk_. Numbers are key codes or PICO-8 buttons, and the escapes are PICO-8's button symbols.
static const char *const BUTTON_NAMES[] = {
    [BUTTONS_NAMED_JUMP] = "space spacebar 32 accept uiaccept",
    [BUTTONS_UP] = "up uiup moveup w 38 87 2 vertical \xE2\xAC\x86\xEF\xB8\x8F",
    [BUTTONS_LETTERS] = "z x 90 88 4 5 \xE2\x9D\x8E \xF0\x9F\x85\xBE\xEF\xB8\x8F",
    [BUTTONS_ONE] = "",
    [BUTTONS_RIGHT] = "right uiright moveright d 39 68 1 \xE2\x9E\xA1\xEF\xB8\x8F",
};

static Symbol plain_name(Symbol name) {
    static const char *const PREFIXES[] = {"sdlscancode", "sdlk", "keycode", "arrow",
                                           "key",         "vk",   "k"};
    if (symbol_is(name, " "))
        return symbol_from("space");
    name = symbol_folded(name);
    for (int i = 0; i < COUNT_OF(PREFIXES); i++)
        if (strncmp(name, PREFIXES[i], strlen(PREFIXES[i])) == 0 && name[strlen(PREFIXES[i])])
            return symbol_from(name + strlen(PREFIXES[i]));
    for (const char *suffix = "key\0pressed\0down\0"; *suffix; suffix += strlen(suffix) + 1)
        if (strlen(name) > strlen(suffix) &&
            strcmp(name + strlen(name) - strlen(suffix), suffix) == 0)
            return symbol_from_span(name, strlen(name) - strlen(suffix));
    return name;
}

bool button_is_in_group(Symbol name, Buttons group) {
    return symbol_among(plain_name(name), BUTTON_NAMES[group]);
}

// Whether the scenario presses this button.
static bool is_chosen(const Walker *walker, Symbol name) {
    Buttons buttons = walker->scenario.buttons;
    if (!name)
        return false;
    if (buttons != BUTTONS_ONE && walker->has_own_jump_key && symbol_is(name, "ui_accept"))
        return false;
    if (buttons == BUTTONS_ONE && name == walker->scenario.button)
        return true;
    if (buttons != BUTTONS_RIGHT && (words_of(name) & (WORD_JUMP | WORD_SPECIAL)) == WORD_JUMP)
        return true;
    return button_is_in_group(name, buttons) ||
           (buttons == BUTTONS_RIGHT && strstr(symbol_folded(name), "right"));
}

static Symbol button_name(Datum button) {
    if (button.kind == DATUM_NUMBER && !button.text && fabs(button.number) < MAX_INDEX_VALUE)
        return list_key((int)button.number);
    return button.text;
}

// `source_name` is the name by which the code refers to the button; it may be NULL.
Datum button_state(Walker *walker, Datum button, Symbol source_name, ButtonTest test) {
    Symbol name = button_name(button);
    const Scenario *scenario = &walker->scenario;
    bool is_now =
        test == BUTTON_HELD
            ? walker->frame >= scenario->press && walker->frame < scenario->release
            : walker->frame == (test == BUTTON_PRESSED ? scenario->press : scenario->release) &&
                  !walker->has_seen_input;
    Datum state = datum_bool(is_now && (is_chosen(walker, name) || is_chosen(walker, source_name)));
    state.text = name ? name : source_name;
    bool is_new =
        state.text && !words_have(state.text, WORD_HORIZONTAL | WORD_GROUND | WORD_SPECIAL);
    for (int i = 0; i < walker->seen_button_count; i++)
        is_new = is_new && walker->seen_button[i] != state.text;
    if (is_new && walker->seen_button_count < COUNT_OF(walker->seen_button))
        walker->seen_button[walker->seen_button_count++] = state.text;
    return state;
}

bool is_input_frame(const Walker *walker) {
    return !walker->has_seen_input &&
           (walker->frame == walker->scenario.press || walker->frame == walker->scenario.release);
}

Datum key_event(Phase phase) {
    return (Datum){.kind = DATUM_KEY, .id = (int)phase};
}

Datum key_member(Walker *walker, Datum event, Symbol name) {
    bool is_down = walker->frame < walker->scenario.release;
    Symbol folded = symbol_folded(name);
    if (symbol_among(folded, "started performed"))
        return datum_bool(is_down &&
                          event.id != (*folded == 's' ? PHASE_PERFORMED : PHASE_STARTED));
    if (symbol_among(folded, "pressed ispressed isdown triggered"))
        return datum_bool(is_down);
    if (symbol_among(folded, "canceled cancelled released"))
        return datum_bool(!is_down);
    return symbol_among(folded, "repeat echo isecho isrepeat ctrlkey altkey shiftkey metakey")
               ? datum_bool(false)
               : event;
}

// Whether the event is of that type, or its key is that key.
Datum key_equals(Walker *walker, Datum other) {
    Symbol name = symbol_folded(other.text);
    bool is_down = walker->frame < walker->scenario.release;
    if (other.kind == DATUM_BOOL)
        return datum_bool(is_down == (other.number != 0));
    if (symbol_among(name,
                     "keydown sdlkeydown sdleventkeydown keypressed pressed performed started"))
        return datum_bool(is_down);
    if (symbol_among(name, "keyup sdlkeyup sdleventkeyup keyreleased released canceled"))
        return datum_bool(!is_down);
    if (symbol_is(name, "inputeventkey"))
        return datum_bool(true);
    return button_state(walker, other, NULL, is_down ? BUTTON_PRESSED : BUTTON_RELEASED);
}

static bool is_named_as_keys(Symbol name) {
    return symbol_among(
        symbol_folded(name),
        "keys key pressed keyspressed pressedkeys keystate keystates keysdown keydown keyboard "
        "keyboardstate cursors cursorkeys heldkeys input inputs controls controller buttons");
}

// Reads from a table of held keys, which the engine provides or the game fills in from key events.
// False if `table` is not one.
bool key_table_read(Walker *walker, Datum table, Symbol table_name, Datum key, Symbol source_name,
                    Datum *result) {
    int fields = datum_fields(table);
    if (key.kind == DATUM_KEY && table.kind == DATUM_OBJECT &&
        !heap_own_slot(&walker->heap, fields, symbol_from("any key"))) {
        // A map from keys to actions, or to an object for each key.
        for (int slot = object_at(&walker->heap, fields)->first_slot; slot;
             slot = slot_at(&walker->heap, slot)->next) {
            *result = slot_at(&walker->heap, slot)->value;
            if (result->kind != DATUM_ABSENT &&
                (is_chosen(walker, slot_at(&walker->heap, slot)->name) ||
                 (result->kind == DATUM_TEXT && is_chosen(walker, result->text))))
                return true;
        }
        return false;
    }
    Symbol name = key.kind == DATUM_KEY ? NULL : button_name(key);
    if (table.kind != DATUM_OBJECT && source_name &&
        strncmp(source_name, "SDL_SCANCODE_", 13) == 0) {
        *result = button_state(walker, key, source_name, BUTTON_HELD);
        return true;
    }
    if (!fields || (!name && !source_name) || walker->frame < 0)
        return false;
    int any = heap_own_slot(&walker->heap, fields, symbol_from("any key"));
    Datum own = name ? heap_get(&walker->heap, fields, name) : datum_nil();
    if (own.kind == DATUM_OBJECT || own.kind == DATUM_TEXT)
        return false;
    if (any) {
        bool is_set = is_chosen(walker, name) || is_chosen(walker, source_name);
        *result = is_set ? slot_at(&walker->heap, any)->value
                         : button_state(walker, key, source_name, BUTTON_HELD);
        return true;
    }
    bool is_from_engine = symbol_is(object_at(&walker->heap, fields)->type, "keys");
    bool is_unfilled = is_named_as_keys(table_name) && own.kind == DATUM_ABSENT &&
                       (source_name || key.kind == DATUM_NUMBER) &&
                       !(table.kind == DATUM_UNKNOWN && key.kind == DATUM_TEXT);
    if (is_from_engine || is_unfilled)
        *result = button_state(walker, key, source_name, BUTTON_HELD);
    return is_from_engine || is_unfilled;
}

// Registers a function that the engine calls when a button goes down or comes up.
void listeners_add(Walker *walker, Symbol event, Datum source, Datum function) {
    Symbol name = symbol_folded(event);
    if (!name)
        return;
    bool is_down =
        strstr(name, "keydown") || symbol_among(name, "down ondown performed started keypress");
    bool is_up = strstr(name, "keyup") || symbol_among(name, "up onup canceled");
    if (!is_down && !is_up)
        return;
    // Phaser names the key in the event, as in "keydown-SPACE", or listens on the key itself.
    const char *suffix = strpbrk(event, "-_");
    Symbol button = suffix ? symbol_from(suffix + 1) : strstr(name, "key") ? NULL : source.text;
    Datum own_name = heap_get(&walker->heap, datum_fields(source), "button");
    int listener = heap_new(&walker->heap, OBJECT_PLAIN, 0);
    heap_set(&walker->heap, listener, "function", function);
    heap_set(&walker->heap, listener, "button", datum_text(button));
    heap_set(&walker->heap, listener, "other name", datum_text(button_name(own_name)));
    heap_set(&walker->heap, listener, "phase",
             key_event(symbol_is(name, "started") ? PHASE_STARTED : PHASE_PERFORMED));
    list_append(&walker->heap, walker_list(walker, is_down ? "on press" : "on release"),
                datum_object(listener), 0);
}

bool is_listener(Walker *walker, const Node *function) {
    for (int pass = 0; pass < 2; pass++) {
        int list = walker_list(walker, pass == 0 ? "on press" : "on release");
        for (int i = 0; i < list_length(&walker->heap, list); i++)
            if (object_at(&walker->heap,
                          heap_get(&walker->heap, heap_get(&walker->heap, list, list_key(i)).id,
                                   "function")
                              .id)
                    ->node == function)
                return true;
    }
    return false;
}

void listeners_notify(Walker *walker) {
    int list =
        walker_list(walker, walker->frame == walker->scenario.press ? "on press" : "on release");
    for (int i = 0; is_input_frame(walker) && i < list_length(&walker->heap, list); i++) {
        int listener = heap_get(&walker->heap, list, list_key(i)).id;
        Symbol button = heap_get(&walker->heap, listener, "button").text;
        Datum event = key_event((Phase)heap_get(&walker->heap, listener, "phase").id);
        if (!button || is_chosen(walker, button) ||
            is_chosen(walker, heap_get(&walker->heap, listener, "other name").text))
            call_with(walker, heap_get(&walker->heap, listener, "function"), 1, &event);
    }
}
