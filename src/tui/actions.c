#include "tui/actions.h"

#include "tui/dialogs/dialog.h"
#include "tui/jumps.h"
#include "tui/slider_row.h"
#include "tui/tuning.h"

static void select_slider(App *app, int amount) {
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
    // Stepping back from frame 0 gives -1, which hides the cursor in views where it is optional.
    app->cursor = clamp_int(clamp_int(app->cursor, 0, last) + amount, -1, last);
}

static void cancel(App *app, int amount) {
    (void)amount;
    play_stop(app);
    if (!app->panel.is_open && row_is_extra(app->row))
        app->row = SET_FORCE;
    panel_close(app);
}

static void toggle_textbook(App *app, int amount) {
    (void)amount;
    app->shows_textbook = !app->shows_textbook;
    if (app->shows_textbook && isnan(app->study.textbook))
        app_show_message(app, "This model has no launch speed, and so no textbook parabola.");
}

static void show_help(App *app, int amount) {
    (void)amount;
    dialog_help(app, actions_table());
}

static const Action ACTIONS[] = {
    {{KEYS_UP}, select_slider, -1, "select a slider"},
    {{KEYS_DOWN}, select_slider, 1, NULL},
    {{KEYS_LEFT}, tuning_step, -STEP_NORMAL, "one step"},
    {{KEYS_RIGHT}, tuning_step, STEP_NORMAL, NULL},
    {{PRESS_SHIFT_LEFT, 'H'}, tuning_step, -STEP_COARSE, "ten steps"},
    {{PRESS_SHIFT_RIGHT, 'L'}, tuning_step, STEP_COARSE, NULL},
    {{','}, tuning_step, -STEP_FINE, "a tenth of a step"},
    {{'.'}, tuning_step, STEP_FINE, NULL},
    {{PRESS_ENTER}, dialog_type_value, 0, "type a value: 7/32, $680, 0.3s, 4tiles"},
    {{'u'}, tuning_undo_or_redo, -1, "undo; redo"},
    {{'U'}, tuning_undo_or_redo, 1, NULL},
    {{'r'}, tuning_reset, 0, "reset to the values as opened or last read"},
    {{'='}, tuning_toggle_lock, 0, "lock the height"},
    {{'m'}, panel_open, 0, "more settings; there, type a name"},
    {{'J'}, jumps_choose_next, 1, "the game's next jump, such as a spring"},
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
    {{'p'}, dialog_pin, 0, "pin the tuning under a name; go to the next pin"},
    {{'a'}, tuning_next_pin, 0, NULL},
    {{'t'}, toggle_textbook, 0, "show the textbook parabola"},
    {{'F'}, overlay_adopt_fit, 0, "fit the sliders to the log"},
    {{'e'}, tuning_toggle_even, 0, "to a force that divides evenly, and back"},
    {{'z'}, example_toggle, 0, "to numbers small enough to count, and back"},
    {{'s'}, dialog_save, 0, "save the settings file; save it elsewhere"},
    {{'S'}, dialog_save, 1, NULL},
    {{'o'}, dialog_origins, 0, "where the game's numbers came from"},
    {{'w'}, dialog_write, 0, "write to the game's source; undo a write"},
    {{'W'}, dialog_undo_write, 0, NULL},
    {{'y'}, dialog_copy, 0, "copy the constants to your clipboard"},
    {{'!'}, dialog_notes, 0, "read the notes in full"},
    {{PRESS_ESCAPE}, cancel, 0, "close or cancel; it never quits"},
    {{'?'}, show_help, 0, "this help"},
    {{'q'}, dialog_quit, 0, "quit"},
    {.run = NULL},
};

const Action *actions_table(void) {
    return ACTIONS;
}

void actions_press(App *app, int key) {
    const Action *action = action_for_key(view_at(app->view)->actions, key);
    action = action ? action : action_for_key(ACTIONS, key);
    app->dragged_row = ROW_NONE;
    if (!panel_type(app, key) && action)

        action->run(app, action->amount);
}
