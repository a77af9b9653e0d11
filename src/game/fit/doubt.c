#include "game/fit/doubt.h"

#include "io/path.h"
#include "settings/format.h"

#include <stdlib.h>

// Takes over the text.
static void add_doubt(Doubts *doubts, Doubt doubt, Text *text) {
    for (int i = 0; i < doubts->count; i++) {
        Doubt *listed = &doubts->items[i];
        if (strcmp(listed->text, text->bytes) != 0)
            continue;
        if (listed->settled_by)
            listed->settled_by |= doubt.settled_by;
        listed->spared &= doubt.spared;
        text_free(text);
        return;
    }
    doubt.text = text->bytes;
    LIST_ADD(*doubts, doubt);
}

void doubts_add(Doubts *doubts, Doubt doubt, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    add_doubt(doubts, doubt, &text);
}

void doubts_add_at(Doubts *doubts, Doubt doubt, const Codebase *codebase, const Node *node,
                   const char *format, ...) {
    const char *path = codebase->files.items[node->file].path;
    Text text = {0};
    va_list arguments;
    text_printf(&text, "%s:%d: ", path, node->line);
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    doubt.name = symbol_printf("%s:%d", path_name(path), node->line);
    doubt.taken = symbol_from("guess");
    text_add(&text, ". Settle it with --log FILE, or accept the figures with --assume ");
    assumption_format((Assumption){doubt.name, doubt.taken}, &text);
    text_add_char(&text, '.');
    add_doubt(doubts, doubt, &text);
}

bool doubts_have(const Doubts *doubts, const char *text) {
    for (int i = 0; i < doubts->count; i++)
        if (strcmp(doubts->items[i].text, text) == 0)
            return true;
    return false;
}

const Doubt *doubts_find(const Doubts *doubts, MetricSet figures) {
    for (int i = 0; i < doubts->count; i++)
        if (figures & ~doubts->items[i].spared)
            return &doubts->items[i];
    return NULL;
}

void doubts_remove(Doubts *doubts, int index) {
    free(doubts->items[index].text);
    doubts->count--;
    for (int i = index; i < doubts->count; i++)
        doubts->items[i] = doubts->items[i + 1];
}

void doubts_free(Doubts *doubts) {
    for (int i = 0; i < doubts->count; i++)
        free(doubts->items[i].text);
    free(doubts->items);
    *doubts = (Doubts){0};
}

void figures_describe_change(MetricSet which, const Figures *from, const Figures *to, Text *out) {
    enum { DIGITS = 5 };
    const char *separator = "";
    // The apex changes with the height, and is named only where it changes alone.
    if (which != metric_bit(METRIC_APEX))
        which &= ~metric_bit(METRIC_APEX);
    // So does the tap of a jump that has one height.
    if (to->of[METRIC_MIN_HEIGHT] == to->of[METRIC_HEIGHT] && (which & metric_bit(METRIC_HEIGHT)))
        which &= ~metric_bit(METRIC_MIN_HEIGHT);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!(which & metric_bit(metric)))
            continue;
        text_printf(out, "%sthe %s is %s, not %s", separator, metric_label(metric),
                    format_digits(to->of[metric], DIGITS).text,
                    format_digits(from->of[metric], DIGITS).text);
        separator = "; ";
    }
}
