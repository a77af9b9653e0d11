// Pinning the tuning under a name.
#include "tui/dialogs/dialog.h"

#include <string.h>

static Phrase unused_name(const Pins *pins) {
    for (int number = 1;; number++) {
        const Phrase name = phrase("pin %d", number);
        bool is_used = false;
        for (int i = 0; i < pins->count; i++)
            is_used |= strcmp(pins->items[i].name, name.text) == 0;
        if (!is_used)
            return name;
    }
}

static bool accept_name(App *app, const char *text, Error *error) {
    Pins *pins = &app->project->pins;
    const Phrase usual = unused_name(pins);
    if (!pins_add(pins, *text ? text : usual.text, &app->study.settings, error))
        return false;
    app->project->has_unsaved_pins = true;
    app_refresh(app);
    app_show_message(app, "Pinned. 5 compares the pins, and a goes to each. p on one removes it.");
    return true;
}

void dialog_pin(App *app, int amount) {
    Pins *pins = &app->project->pins;
    (void)amount;
    example_show(app, false);
    const int index = pins_find(pins, &app->study.settings);
    if (index < 0) {
        field_open(app, phrase("Name of the pin (%s)", unused_name(pins).text), accept_name);
        return;
    }
    app_show_message(app, "Pin removed: %s.", pins->items[index].name);
    pins_remove(pins, index);
    app->project->has_unsaved_pins = true;
    app_refresh(app);
}
