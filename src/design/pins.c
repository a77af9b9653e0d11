#include "design/pins.h"

#include "base/memory.h"
#include "design/study.h"
#include "settings/layer.h"
#include "settings/value_format.h"

#include <stdlib.h>
#include <string.h>

static bool is_pinned(SettingId id) {
    return !setting_is_about_play(id) || id == SET_HOLD || id == SET_TIMER;
}

bool pins_add(Pins *pins, const char *name, const Settings *settings, Error *error) {
    const Span span = span_trim(name, (Span){0, strlen(name)});
    Pin pin = {.settings = *settings};
    if (span.end == span.start || span.end - span.start > MAX_PIN_NAME_BYTES || strchr(name, ':'))
        return FAIL(error, STATUS_BAD_INPUT, "a pin's name has 1 to %d bytes, and no colon",
                    MAX_PIN_NAME_BYTES);
    memcpy(pin.name, name + span.start, span.end - span.start);
    int index = 0;
    while (index < pins->count && strcmp(pins->items[index].name, pin.name) != 0)
        index++;
    if (index == MAX_PINS)
        return FAIL(error, STATUS_BAD_INPUT,
                    "there can be %d pins; use the name of one to replace it", MAX_PINS);
    pins->items[index] = pin;
    pins->count = max_int(pins->count, index + 1);
    return true;
}

void pins_remove(Pins *pins, int index) {
    pins->count--;
    memmove(&pins->items[index], &pins->items[index + 1],
            (size_t)(pins->count - index) * sizeof(Pin));
}

int pins_find(const Pins *pins, const Settings *settings) {
    for (int i = 0; i < pins->count; i++) {
        const Settings applied = pin_apply(&pins->items[i], settings);
        if (settings_equal(&applied, settings))
            return i;
    }
    return -1;
}

Settings pin_apply(const Pin *pin, const Settings *settings) {
    Settings applied = *settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!is_pinned(id) || values_equal(applied.value[id], pin->settings.value[id]))
            continue;
        applied.value[id] = pin->settings.value[id];
        applied.chosen |= setting_bit(id);
        applied.given |= pin->settings.given & setting_bit(id);
    }
    return applied;
}

void pin_format(const Pin *pin, Text *out) {
    const Settings *settings = &pin->settings;
    text_printf(out, "%s:", pin->name);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Value usual =
            id == SET_ENGINE ? setting_at(id)->initial : settings_engine_default(settings, id);
        if (is_pinned(id) && (setting_is_main(id) || !values_equal(settings->value[id], usual)))
            text_printf(out, " %s=%s", setting_at(id)->name,
                        format_value_exact(id, settings->value[id]).text);
    }
}

// The layer points into `words`, which is cut up.
static bool parse_values(char *words, Layer *layer, Error *error) {
    char *rest = NULL;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        char *equals = strchr(word, '=');
        if (!equals)
            return FAIL(error, STATUS_BAD_INPUT, "\"%.40s\" should be SETTING=VALUE", word);
        *equals = '\0';
        const int id = names_find(setting_name_at, word);
        if (id < 0)
            return FAIL(error, STATUS_BAD_INPUT, "unknown setting \"%.40s\"", word);
        layer->text[id] = equals + 1;
    }
    return true;
}

bool pins_parse(Pins *pins, const char *text, Error *error) {
    if (!strchr(text, ':'))
        return FAIL(error, STATUS_BAD_INPUT,
                    "a pin is written as in \"floaty: force=5 gravity=0.15\"");
    char *name = memory_copy_string(text);
    char *values = strchr(name, ':');
    *values++ = '\0';
    Settings settings = settings_defaults();
    Layer layer = {0};
    Outcome outcome;
    bool ok = parse_values(values, &layer, error) && layer_apply(&layer, &settings, error);
    settings_fill_from_engine(&settings);
    ok = ok && study_outcome(&settings, &outcome, error) && pins_add(pins, name, &settings, error);
    free(name);
    return ok;
}
