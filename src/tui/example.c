#include "tui/example.h"

#include "draw/lesson.h"
#include "tui/app.h"

#include <string.h>

Settings example_settings(const App *app) {
    Settings settings = settings_defaults();
    settings.value[SET_FORCE].number = EXAMPLE_FORCE;
    settings.value[SET_GRAVITY].number = EXAMPLE_GRAVITY;
    settings.value[SET_ORDER] = app_own_settings(app)->value[SET_ORDER];
    return settings;
}

void example_show(App *app, bool is_shown) {
    Example *example = &app->example;
    if (is_shown == example->is_shown)
        return;
    if (is_shown && !example->hidden.entries) {
        const Settings settings = example_settings(app);
        history_start(&example->hidden, &settings, HISTORY_EXAMPLE_CAPACITY);
    }
    if (is_shown) {
        example->own = app->study;
        example->own_locked_height = app->locked_height;
    }
    const History shown = example->hidden;
    example->hidden = app->history;
    app->history = shown;
    app->locked_height = is_shown ? NAN : example->own_locked_height;
    example->is_shown = is_shown;
    example->is_automatic = false;
    memset(app->slider_top, 0, sizeof app->slider_top);
    app->scale_revision++;
    app_refresh(app);
}

void example_update_for_view(App *app) {
    Example *example = &app->example;
    if (view_at(app->view)->is_lesson && !example->is_shown &&
        !lesson_fits_as_example(&app->study)) {
        example_show(app, true);
        example->is_automatic = true;
    } else if (!view_at(app->view)->is_lesson && example->is_automatic) {
        example_show(app, false);
    }
}

void example_toggle(App *app, int amount) {
    (void)amount;
    example_show(app, !app->example.is_shown);
    app->example.is_automatic = app->example.is_shown && view_at(app->view)->is_lesson;
    app_show_message(app, app->example.is_shown
                              ? "Numbers small enough to count; z brings yours back."
                              : "Your own numbers are back.");
}
