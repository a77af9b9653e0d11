#include "game/engines/buttons.h"

#include "game/engines/state.h"

#include <math.h>
#include <string.h>

// The buttons in each group, as plain_name gives them: folded, and without prefixes such as K_ and
// vk_. Numbers are key codes or PICO-8 buttons, and the escapes are PICO-8's button symbols.
static const char *const BUTTON_NAMES[] = {
    [BUTTONS_NAMED_JUMP] = "space spacebar 32 accept uiaccept",
    [BUTTONS_UP] = "up uiup moveup w 38 87 2 vertical \xE2\xAC\x86\xEF\xB8\x8F",
    [BUTTONS_LETTERS] = "z x 90 88 4 5 \xE2\x9D\x8E \xF0\x9F\x85\xBE\xEF\xB8\x8F",
    [BUTTONS_ONE] = "",
};
static const char RIGHT_NAMES[] = "d 39 68 1 \xE2\x9E\xA1\xEF\xB8\x8F";

static Symbol plain_name(Symbol name) {
    static const char *const PREFIXES[] = {"sdlscancode", "sdlk", "keycode", "arrow",
                                           "key",         "vk",   "k"};
    static const char *const SUFFIXES[] = {"key", "pressed", "down"};
    if (symbol_is(name, " "))
        return symbol_from("space");
    name = symbol_folded(name);
    const size_t length = strlen(name);
    for (int i = 0; i < COUNT_OF(PREFIXES); i++) {
        const size_t cut = strlen(PREFIXES[i]);
        if (length > cut && strncmp(name, PREFIXES[i], cut) == 0)
            return symbol_from(name + cut);
    }
    for (int i = 0; i < COUNT_OF(SUFFIXES); i++) {
        const size_t cut = strlen(SUFFIXES[i]);
        if (length > cut && strcmp(name + length - cut, SUFFIXES[i]) == 0)
            return symbol_from_span(name, length - cut);
    }
    return name;
}

bool button_is_in_group(Symbol name, Buttons group) {
    return symbol_among(plain_name(name), BUTTON_NAMES[group]);
}

static bool is_jump_button(const Walker *walker, Symbol name) {
    const Game *game = walker->game;
    if (!name)
        return false;
    if (game->scenario.buttons == BUTTONS_ONE && name == game->scenario.button)
        return true;
    if (game->has_own_jump_key && symbol_is(name, "ui_accept"))
        return false;
    return game->guesser->use_of_button(name).is_jump ||
           button_is_in_group(name, game->scenario.buttons);
}

static bool is_right_button(const Walker *walker, Symbol name) {
    if (!name || !walker->game->scenario.run ||
        walker->game->guesser->use_of_button(name).is_other_move)
        return false;
    return strstr(symbol_folded(name), "right") || symbol_among(plain_name(name), RIGHT_NAMES);
}

bool is_running(const Walker *walker) {
    return walker->game->scenario.run && walker->frame >= walker->game->scenario.run;
}

bool is_run_event(const Walker *walker) {
    return walker->game->scenario.run && walker->frame == walker->game->scenario.run;
}

bool is_input_frame(const Walker *walker) {
    const Scenario *scenario = &walker->game->scenario;
    if (walker->game->has_seen_input)
        return false;
    return walker->frame == scenario->press || walker->frame == scenario->release ||
           is_run_event(walker);
}

static bool is_event_button(const Walker *walker, Symbol name) {
    return is_run_event(walker) ? is_right_button(walker, name) : is_jump_button(walker, name);
}

static Symbol button_name(Datum button) {
    if (button.kind == DATUM_NUMBER && !button.text && fabs(button.number) < MAX_INDEX_VALUE)
        return list_key((int)button.number);
    return button.text;
}

static bool passes(const Walker *walker, ButtonTest test, int press, int release) {
    if (test == BUTTON_HELD)
        return walker->frame >= press && walker->frame < release;
    return !walker->game->has_seen_input &&
           walker->frame == (test == BUTTON_PRESSED ? press : release);
}

// The buttons that are tested may be tried as the jump's.
static void note_tested(Game *game, Symbol name) {
    const ButtonUse use = game->guesser->use_of_button(name);
    if (!name || use.is_horizontal || use.is_other_move)
        return;
    for (int i = 0; i < game->seen_button_count; i++)
        if (game->seen_button[i] == name)
            return;
    if (game->seen_button_count < COUNT_OF(game->seen_button))
        game->seen_button[game->seen_button_count++] = name;
}

// `source_name` is the name by which the code refers to the button; it may be NULL.
Datum button_state(Walker *walker, Datum button, Symbol source_name, ButtonTest test) {
    Game *game = walker->game;
    Symbol name = button_name(button);
    Datum state = datum_bool(false);
    walker->effects++;
    if (is_jump_button(walker, name) || is_jump_button(walker, source_name)) {
        state = datum_bool(passes(walker, test, game->scenario.press, game->scenario.release));
        game->has_tested_jump_button = true;
    } else if (is_right_button(walker, name) || is_right_button(walker, source_name)) {
        state = datum_bool(passes(walker, test, game->scenario.run, NEVER));
    }
    state.text = name ? name : source_name;
    note_tested(game, state.text);
    return state;
}

Datum key_event(Phase phase) {
    return (Datum){.kind = DATUM_KEY, .id = (int)phase};
}

bool key_is_down(const Walker *walker) {
    return walker->frame < walker->game->scenario.release;
}

// Where "keys[event.code] = true" is kept, since the event's key has no one name.
static Symbol index_of_key(bool is_right) {
    return symbol_from(is_right ? "right key" : "jump key");
}

Symbol key_as_index(const Walker *walker) {
    return index_of_key(is_run_event(walker));
}

Datum key_member(Walker *walker, Datum event, Symbol name) {
    bool is_down = key_is_down(walker);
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
    bool is_down = key_is_down(walker);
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

// The entry for the event's key in a map from keys to actions, or to an object for each key.
static bool find_event_entry(const Walker *walker, int table, Datum *result) {
    const Heap *heap = &walker->heap;
    if (heap_own_slot(heap, table, key_as_index(walker)))
        return false;
    for (int slot = object_at(heap, table)->first_slot; slot; slot = slot_at(heap, slot)->next) {
        const Slot *entry = slot_at(heap, slot);
        Symbol action = entry->value.kind == DATUM_TEXT ? entry->value.text : NULL;
        if (entry->value.kind == DATUM_ABSENT || entry->name == index_of_key(true))
            continue;
        if (is_event_button(walker, entry->name) || is_event_button(walker, action)) {
            *result = entry->value;
            return true;
        }
    }
    return false;
}

// From a table that the game fills in from key events. False if it is not one.
static bool read_stored_event(Walker *walker, int table, Datum key, Symbol source_name,
                              Datum *result) {
    const Heap *heap = &walker->heap;
    if (walker->frame < walker->game->scenario.press && !is_running(walker))
        return false;
    const int jump = heap_own_slot(heap, table, index_of_key(false));
    const int right = heap_own_slot(heap, table, index_of_key(true));
    Symbol name = key.kind == DATUM_KEY ? NULL : button_name(key);
    if (!jump && !right)
        return false;
    *result = button_state(walker, key, source_name, BUTTON_HELD);
    if (jump && (is_jump_button(walker, name) || is_jump_button(walker, source_name)))
        *result = slot_at(heap, jump)->value;
    else if (right && (is_right_button(walker, name) || is_right_button(walker, source_name)))
        *result = slot_at(heap, right)->value;
    return true;
}

bool key_table_read(Walker *walker, Datum table, Symbol table_name, Datum key, Symbol source_name,
                    Datum *result) {
    const int fields = datum_fields(table);
    if (key.kind == DATUM_KEY && table.kind == DATUM_OBJECT)
        return find_event_entry(walker, fields, result);
    const bool is_scancode = source_name && strncmp(source_name, "SDL_SCANCODE_", 13) == 0;
    if (is_scancode && table.kind != DATUM_OBJECT) {
        *result = button_state(walker, key, source_name, BUTTON_HELD);
        return true;
    }

    Symbol name = key.kind == DATUM_KEY ? NULL : button_name(key);
    if (!fields || walker->frame < 0 || (!name && !source_name))
        return false;
    const Datum own = slot_at(&walker->heap, heap_find_slot(&walker->heap, fields, name))->value;
    if (own.kind == DATUM_OBJECT || own.kind == DATUM_TEXT)
        return false;
    if (read_stored_event(walker, fields, key, source_name, result))
        return true;

    const bool is_from_engine = symbol_is(object_at(&walker->heap, fields)->type, "keys");
    const bool is_indexed = source_name || key.kind == DATUM_NUMBER;
    const bool is_library_member = table.kind == DATUM_UNKNOWN && key.kind == DATUM_TEXT;
    const bool is_unfilled = name && own.kind == DATUM_ABSENT && is_indexed && !is_library_member;
    if (!is_from_engine && !(is_unfilled && is_named_as_keys(table_name)))
        return false;
    *result = button_state(walker, key, source_name, BUTTON_HELD);
    return true;
}

// Phaser names the key in the event, as in "keydown-SPACE", or listens on the key itself. NULL for
// every key.
static Symbol button_listened_to(Symbol event, Datum source) {
    const char *suffix = strpbrk(event, "-_");
    if (suffix)
        return symbol_from(suffix + 1);
    return strstr(symbol_folded(event), "key") ? NULL : source.text;
}

void listeners_add(Walker *walker, Symbol event, Datum source, Datum function) {
    Heap *heap = &walker->heap;
    Symbol name = symbol_folded(event);
    if (!name)
        return;
    const bool is_down =
        strstr(name, "keydown") || symbol_among(name, "down ondown performed started keypress");
    const bool is_up = strstr(name, "keyup") || symbol_among(name, "up onup canceled");
    if (!is_down && !is_up)
        return;
    const Datum own_name = heap_get(heap, datum_fields(source), "button");
    const int listener = heap_new(heap, OBJECT_PLAIN, 0);
    heap_set(heap, listener, "function", function);
    heap_set(heap, listener, "button", datum_text(button_listened_to(event, source)));
    state_set(walker, listener, STATE_LISTENER_ALIAS, datum_text(button_name(own_name)));
    heap_set(heap, listener, "phase",
             key_event(symbol_is(name, "started") ? PHASE_STARTED : PHASE_PERFORMED));
    list_append(heap, walker_list(walker, is_down ? "on press" : "on release"),
                datum_object(listener), 0);
}

static bool is_in_list(const Heap *heap, int listeners, const Node *function) {
    for (int i = 0; i < list_length(heap, listeners); i++) {
        const int listener = list_item(heap, listeners, i).id;
        if (object_at(heap, heap_get(heap, listener, "function").id)->node == function)
            return true;
    }
    return false;
}

bool is_listener(Walker *walker, const Node *function) {
    const int on_press = walker_list(walker, "on press");
    const int on_release = walker_list(walker, "on release");
    return is_in_list(&walker->heap, on_press, function) ||
           is_in_list(&walker->heap, on_release, function);
}

static bool hears_event(const Walker *walker, int listener) {
    Symbol button = heap_get(&walker->heap, listener, "button").text;
    Symbol other_name = state_get(walker, listener, STATE_LISTENER_ALIAS).text;
    if (!button || is_event_button(walker, button) || is_event_button(walker, other_name))
        return true;
    return is_run_event(walker) && walker->game->guesser->use_of_button(button).is_steering;
}

void listeners_notify(Walker *walker) {
    const Heap *heap = &walker->heap;
    if (!is_input_frame(walker))
        return;
    const int list = walker_list(walker, key_is_down(walker) ? "on press" : "on release");
    for (int i = 0; i < list_length(heap, list); i++) {
        const int listener = list_item(heap, list, i).id;
        const Datum event = key_event((Phase)heap_get(heap, listener, "phase").id);
        if (hears_event(walker, listener))
            call_with(walker, heap_get(heap, listener, "function"), 1, &event);
    }
}
