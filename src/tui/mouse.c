#include "tui/mouse.h"

#include "tui/actions.h"
#include "tui/dialogs/dialog.h"
#include "tui/slider_draw.h"
#include "tui/slider_row.h"
#include "tui/tuning.h"

static int row_under(const App *app, Event event) {
    for (int row = 0; row < ROW_COUNT; row++)
        if (pane_contains(app->hit_areas.row[row], event.x, event.y) && row_applies(app, row))
            return row;
    return ROW_NONE;
}

// A whole drag is one entry in the history.
static void drag_to(App *app, int x) {
    int row = app->dragged_row;
    if (!row_applies(app, row))
        return;
    Value value = row_value_at(app, row, sliders_fraction_at(app, row, x));
    int entries = app->history.now;
    Error error;
    if (!tuning_set(app, row, value, (Move){0}, EFFORT_LIVE, &error)) {
        app_show_error(app, &error);
        return;
    }
    text_truncate(&app->message, 0);
    if (app->history.now == entries)
        return;
    if (app->drag_has_moved) {
        HistoryEntry latest = *history_current(&app->history);
        history_move(&app->history, -1);
        history_move(&app->history, -1);
        history_push(&app->history, &latest.settings, latest.move);
    }
    app->drag_has_moved = true;
}

static void click(App *app, Event event) {
    const HitAreas *hit_areas = &app->hit_areas;
    int row = row_under(app, event);
    app->dragged_row = ROW_NONE;
    for (int view = 0; view < VIEW_COUNT; view++)
        if (pane_contains(hit_areas->tab[view], event.x, event.y))
            view_show(app, view);
    if (row != ROW_NONE)
        app->row = row;
    if (row != ROW_NONE && pane_contains(hit_areas->bar[row], event.x, event.y)) {
        app->dragged_row = row;
        app->drag_has_moved = false;
        drag_to(app, event.x);
    } else if (pane_contains(hit_areas->help, event.x, event.y)) {
        dialog_help(app, actions_table());
    } else if (pane_contains(hit_areas->more, event.x, event.y)) {
        panel_open(app, 0);
    } else if (pane_contains(hit_areas->arc, event.x, event.y)) {
        play_press(app);
    }
}

static void turn_wheel(App *app, Event event) {
    int row = row_under(app, event);
    bool up = event.kind == EVENT_WHEEL_UP;
    app->dragged_row = ROW_NONE;
    text_truncate(&app->message, 0);
    if (row == ROW_NONE) {
        if (view_at(app->view)->scroll)
            view_at(app->view)->scroll(app, up ? -1 : 1);
        return;
    }
    app->row = row;
    tuning_step(app, up ? STEP_NORMAL : -STEP_NORMAL);
}

void mouse_handle(App *app, Event event) {
    if (event.kind == EVENT_CLICK) {
        click(app, event);
    } else if (event.kind == EVENT_DRAG) {
        if (app->dragged_row != ROW_NONE)
            drag_to(app, event.x);
    } else if (event.kind == EVENT_RELEASE) {
        app->dragged_row = ROW_NONE;
        play_release(app);
    } else {
        turn_wheel(app, event);
    }
}
