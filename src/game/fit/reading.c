#include "game/fit/reading.h"

#include <math.h>
#include <stdlib.h>

double reading_figure(const Reading *reading, const Settings *settings, Metric metric) {
    const double figure = metric_of(settings, metric), own = reading->figures.of[metric];
    if (!(reading->figures.of[METRIC_HEIGHT] > 0))
        return figure;
    // A tap that was not found is not the full jump, whatever its force.
    if (metric == METRIC_MIN_HEIGHT && isnan(own) && figure == metric_of(settings, METRIC_HEIGHT))
        return NAN;
    if (!metric_hits(figure, metric_of(&reading->settings, metric)))
        return figure;
    // The settings' figure has no error from the game's floats, so it is kept where it agrees.
    return isnan(own) || (reading->departure.figures & metric_bit(metric)) ? own : figure;
}

Figures reading_figures(const Reading *reading, const Settings *settings) {
    Figures figures;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        figures.of[metric] = reading_figure(reading, settings, metric);
    return figures;
}

MetricSet reading_rough_figures(const Reading *reading, const Settings *settings) {
    MetricSet rough = reading->departure.figures;
    for (Metric metric = 0; metric < METRIC_COUNT && rough; metric++) {
        const double figure = metric_of(settings, metric);
        if (isnan(figure) || metric_hits(figure, metric_of(&reading->settings, metric)))
            rough &= ~metric_bit(metric);
    }
    return rough;
}

void departure_describe(const Departure *departure, Text *out) {
    text_printf(out,
                "%s:%d changes the motion in a way that no setting does, so the settings only come "
                "near the game's %s",
                departure->quote.path, departure->quote.line,
                departure->heights.count > 0 ? "jump" : "smallest jump");
}

static void number_free(Number *number) {
    for (int i = 0; i < number->copies.count; i++)
        free(number->copies.items[i].path);
    for (int i = 0; i < number->uses.count; i++)
        quote_free(&number->uses.items[i]);
    for (int i = 0; i < number->lookalikes.count; i++)
        quote_free(&number->lookalikes.items[i]);
    free(number->lookalikes.items);
    free(number->copies.items);
    free(number->uses.items);
    free(number->path);
}

void reading_free(Reading *reading) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        quote_free(&reading->origin[id].quote);
        free(reading->formula[id].items);
    }
    for (int i = 0; i < reading->numbers.count; i++)
        number_free(&reading->numbers.items[i]);
    for (int i = 0; i < reading->skipped.count; i++)
        quote_free(&reading->skipped.items[i]);
    free(reading->numbers.items);
    free(reading->skipped.items);
    free(reading->departure.heights.items);
    quote_free(&reading->departure.quote);
    doubts_free(&reading->doubts);
    watch_free(&reading->watch);
    *reading = (Reading){.read = 0};
}
