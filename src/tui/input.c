#include "tui/input.h"

#include "tui/actions.h"
#include "tui/mouse.h"

void input_handle(App *app, Event event) {
    const View *view = view_at(app->view);
    if (event.kind == EVENT_KEY || event.kind == EVENT_CLICK)
        text_truncate(&app->message, 0);
    app->has_key_releases |= event.kind == EVENT_HAS_KEY_RELEASES;
    if ((!app->dialogs.open && view->handle && view->handle(app, event)) ||
        event.kind == EVENT_KEY_RELEASE || event.kind == EVENT_HAS_KEY_RELEASES)
        return;
    if (app->dialogs.open)
        app->dialogs.open->handle(app, event);
    else if (event.kind == EVENT_KEY)
        actions_press(app, event.key);
    else if (event.kind != EVENT_PASTED)
        mouse_handle(app, event);
}
