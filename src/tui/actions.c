#include "tui/actions.h"

#include "tui/rows.h"
#include "tui/tuning.h"

void actions_select(App *app, int amount) {
    int rows[ROW_COUNT];
    int count = rows_in_order(app, rows);
    int at = 0;
    while (at < count - 1 && rows[at] != app->row)
        at++;
    app->row = rows[clamp_int(at + amount, 0, count - 1)];
}

static void cycle_view(App *app, int amount) {
    view_show(app, (app->view + amount + VIEW_COUNT) % VIEW_COUNT);
}

static void move_cursor(App *app, int amount) {
    int last = app->study.outcome.last_frame;
    play_stop(app);
    // Where the cursor is only a visitor, stepping back off the ground puts it away.
    app->cursor = clamp_int(clamp_int(app->cursor, 0, last) + amount, -1, last);
}

void actions_toggle_panel(App *app, int amount) {
    (void)amount;
    if (view_at(app->view)->is_lesson) {
        app_say(app, "The lesson has only these three sliders; press 1 for the rest.");
        return;
    }
    app->panel_is_open = !app->panel_is_open;
    if (app->panel_is_open && !row_is_extra(app->row))
        app->row = SET_MODEL;
}

static void step_back(App *app, int amount) {
    (void)amount;
    play_stop(app);
    if (!app->panel_is_open && row_is_extra(app->row))
        app->row = SET_FORCE;
    app->panel_is_open = false;
}

static void toggle_pin(App *app, int amount) {
    (void)amount;
    app->has_pin = !(app->has_pin && settings_equal(&app->pinned.settings, &app->study.settings));
    app->pinned = app->study;
    app_say(app, app->has_pin
                     ? "Pinned: this arc stays as a dotted line. p on the same arc removes it."
                     : "Pin removed.");
}

static void toggle_textbook(App *app, int amount) {
    (void)amount;
    app->shows_textbook = !app->shows_textbook;
    if (app->shows_textbook && isnan(app->study.textbook))
        app_say(app, "This model has no launch speed, and so no textbook parabola.");
}

static const Action ACTIONS[] = {
    {{PRESS_UP, 'k'}, actions_select, -1, "select a slider"},
    {{PRESS_DOWN, 'j'}, actions_select, 1, NULL},
    {{PRESS_LEFT, 'h'}, tuning_step, -STEP_PLAIN, "one step"},
    {{PRESS_RIGHT, 'l'}, tuning_step, STEP_PLAIN, NULL},
    {{PRESS_SHIFT_LEFT, 'H'}, tuning_step, -STEP_COARSE, "ten steps"},
    {{PRESS_SHIFT_RIGHT, 'L'}, tuning_step, STEP_COARSE, NULL},
    {{','}, tuning_step, -STEP_FINE, "a tenth of a step"},
    {{'.'}, tuning_step, STEP_FINE, NULL},
    {{PRESS_ENTER}, dialog_type_value, 0, "type a value: 7/32, $680, 0.3s, 4tiles"},
    {{'u'}, tuning_travel, -1, "undo; redo"},
    {{'U'}, tuning_travel, 1, NULL},
    {{'r'}, tuning_reset, 0, "reset to the values at the start"},
    {{'='}, tuning_toggle_lock, 0, "lock the height"},
    {{'m'}, actions_toggle_panel, 0, "more settings"},
    {{'P'}, dialog_pick_preset, 0, "presets from real games"},
    {{'1'}, view_show, 0, "views"},
    {{'2'}, view_show, 1, NULL},
    {{'3'}, view_show, 2, NULL},
    {{'4'}, view_show, 3, NULL},
    {{'5'}, view_show, 4, NULL},
    {{'6'}, view_show, 5, NULL},
    {{PRESS_TAB}, cycle_view, 1, NULL},
    {{PRESS_BACK_TAB}, cycle_view, -1, NULL},
    {{']'}, move_cursor, 1, "frame cursor forward and back"},
    {{'['}, move_cursor, -1, NULL},
    {{PRESS_HOME}, move_cursor, -FRAME_LIMIT, "first and last frame"},
    {{PRESS_END}, move_cursor, FRAME_LIMIT, NULL},
    {{' '}, play_toggle, 0, "play the jump in real time"},
    {{'p'}, toggle_pin, 0, "pin the arc as a ghost"},
    {{'t'}, toggle_textbook, 0, "show the textbook parabola"},
    {{'F'}, overlay_adopt_fit, 0, "fit the sliders to the log"},
    {{'e'}, tuning_toggle_even, 0, "to a force that divides evenly, and back"},
    {{'z'}, example_toggle, 0, "to numbers small enough to count, and back"},
    {{'s'}, dialog_save, 0, "save the settings file; save it elsewhere"},
    {{'S'}, dialog_save, 1, NULL},
    {{'o'}, dialog_origins, 0, "where the game's numbers came from"},
    {{'w'}, dialog_write, 0, "write the tuning to the game's source"},
    {{'y'}, dialog_copy, 0, "copy the constants to your clipboard"},
    {{'!'}, dialog_notes, 0, "read the notes in full"},
    {{PRESS_ESCAPE}, step_back, 0, "close or cancel; it never quits"},
    {{'?'}, dialog_help, 0, "this help"},
    {{'q'}, dialog_quit, 0, "quit"},
    {.run = NULL},
};

const Action *action_at(int index) {
    return index < COUNT_OF(ACTIONS) - 1 ? &ACTIONS[index] : NULL;
}

static bool has_key(const Action *action, int key) {
    for (int k = 0; k < KEYS_PER_ACTION; k++)
        if (key != 0 && action->keys[k] == key)
            return true;
    return false;
}

const Action *action_of_key(int key) {
    for (int i = 0; i < COUNT_OF(ACTIONS); i++)
        if (has_key(&ACTIONS[i], key))
            return &ACTIONS[i];
    return NULL;
}

void actions_press(App *app, int key) {
    const Action *action = action_of_key(key);
    for (const Action *own = view_at(app->view)->actions; own && own->run; own++)
        action = has_key(own, key) ? own : action;
    app->dragged_row = ROW_NONE;
    if (action)
        action->run(app, action->amount);
}

Phrase key_name(int key) {
    static const char *const NAMES[] = {"Up",         "Down",        "Left",      "Right",
                                        "Shift-Left", "Shift-Right", "Home",      "End",
                                        "PgUp",       "PgDn",        "Shift-Tab", "Delete"};
    if (key >= PRESS_UP)
        return phrase("%s", NAMES[key - PRESS_UP]);
    const char *name = key == ' '            ? "Space"
                       : key == PRESS_ENTER  ? "Enter"
                       : key == PRESS_TAB    ? "Tab"
                       : key == PRESS_ESCAPE ? "Esc"
                                             : NULL;
    return name ? phrase("%s", name) : phrase("%c", key);
}
