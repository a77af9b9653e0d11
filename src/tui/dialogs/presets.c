// The preset picker.
#include "settings/preset.h"
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"
#include "tui/tuning.h"

static void draw(App *app, Pane pane) {
    Dialogs *dialogs = &app->dialogs;
    const Preset *selected = preset_at(dialogs->selected);
    pane_text(pane_take_top(&pane, 1), 1, 0, ROLE_HEADING,
              project_can_write(app->project) ? "Presets: their timing, at your game's height"
                                              : "Presets");
    if (pane.height > names_count(preset_name_at) + 3 && selected->limit)
        pane_wrap(pane_part(pane, 3, names_count(preset_name_at) + 1, pane.width - 3, 2), ROLE_TEXT,
                  phrase("%s is %s.", selected->name, selected->limit).text);
    dialogs->list = pane;
    dialogs->list_first = max_int(0, dialogs->selected - pane.height + 1);
    for (int y = 0; y < pane.height && preset_at(dialogs->list_first + y); y++) {
        const Preset *preset = preset_at(dialogs->list_first + y);
        Settings settings = preset_settings(preset);
        pane_put(pane, 1, y, preset == selected ? '>' : ' ', ROLE_HEADING);
        pane_text(pane, 3, y, preset == selected ? ROLE_SELECTED : ROLE_TEXT, preset->name);
        pane_text(pane, 18, y, ROLE_TEXT,
                  format_length(&settings, metric_of(&settings, METRIC_HEIGHT)).text);
        if (pane.width >= 60)
            pane_text_fitted(pane, 34, y, ROLE_TEXT, preset->source);
    }
}

static void handle(App *app, Event event) {
    Dialogs *dialogs = &app->dialogs;
    int key = event.kind == EVENT_KEY ? event.key : 0;
    int clicked = dialogs->list_first + event.y - dialogs->list.y;
    bool picks = event.kind == EVENT_CLICK && pane_contains(dialogs->list, event.x, event.y) &&
                 preset_at(clicked);
    Error error;
    dialogs->selected = picks ? clicked
                              : clamp_int(dialogs->selected + dialog_list_direction(event), 0,
                                          names_count(preset_name_at) - 1);
    const bool chooses = picks || key == PRESS_ENTER || key == 'a';
    // A game keeps its own rate, units and scale.
    const bool keeps_height = key == 'a' || project_can_write(app->project);
    if (chooses && !(keeps_height ? tuning_like_preset
                                  : tuning_preset)(app, preset_at(dialogs->selected), &error))
        app_show_error(app, &error);
    else if (chooses || key == PRESS_ESCAPE || key == 'q' || key == 'P')
        dialog_close(app);
}

void dialog_pick_preset(App *app, int amount) {
    static const Dialog PICKER = {draw, handle, false, false};
    const Preset *current = app->study.settings.preset;
    (void)amount;
    dialog_open(app, &PICKER,
                project_can_write(app->project)
                    ? "Up/Down select  Enter tune like it  Esc cancel"
                    : "Up/Down select  Enter load  a like it, at your height  Esc cancel");
    app->dialogs.selected = current ? names_find(preset_name_at, current->name) : 0;
}
