#include "draw/overview.h"
#include "tui/app.h"

void tune_draw(App *app, Pane pane) {
    app->places.arc = overview_draw(pane, &app->study, view_arc_options(app));
}
