// The models command: each model, tuned to the same height.
#include "cli/report.h"
#include "design/change.h"
#include "design/compare.h"
#include "draw/table.h"
#include "settings/format.h"

#include <math.h>

static void print_model_rows(Format format, const Comparison *comparison) {
    static const Column COLUMNS[] = {{"model", 0},      {"force", 0},      {"height", 0},
                                     {"apex_frame", 0}, {"air_frames", 0}, {"min_height", 0},
                                     {"feel", 0}};
    Rows rows = rows_begin(format, COLUMNS, COUNT_OF(COLUMNS));
    for (const Variant *variant = comparison->variant;
         variant < comparison->variant + comparison->count; variant++) {
        report_value_cell(&rows, SET_MODEL, variant->settings.value[SET_MODEL]);
        rows_number(&rows, variant->jump.force);
        report_outcome_cells(&rows, &variant->outcome);
        rows_number(&rows, variant->figures.of[METRIC_MIN_HEIGHT]);
        rows_string(&rows, variant->jump.model->feel);
    }
    rows_end(&rows);
}

static Table table_of(const Comparison *comparison) {
    Table table = {.align = "lrrrrl"};
    table_add(&table, "model\tforce\theight\tsmallest\trange\tfeel");
    for (int i = 0; i < comparison->count; i++) {
        const Variant *variant = &comparison->variant[i];
        const double height = variant->outcome.height, tap = variant->figures.of[METRIC_MIN_HEIGHT];
        table_add(&table, "%s\t%s\t%s\t%s\t%s\t%s", variant->name.text,
                  format_digits(variant->jump.force, DIGITS_SHOWN).text, format_number(height).text,
                  format_digits(tap, DIGITS_SHOWN).text,
                  tap < height ? phrase("%.0f-100%%", 100 * tap / height).text : "none",
                  variant->jump.model->feel);
    }
    return table;
}

bool run_models(Invocation *invocation, Error *error) {
    Study study;
    Comparison comparison;
    // Every model is tried, so clear `given` to avoid notes that a setting has no effect.
    invocation->settings.given = 0;
    if (!invocation_study(invocation, &study, error))
        return false;
    compare_setting(&study, SET_MODEL, NAN, EFFORT_FULL, &comparison);
    for (int model = 0; model_at(model) && model_at(comparison.count); model++) {
        Settings tuned;
        if (!change_to_model(&study.settings, model, EFFORT_FULL, &tuned, error))
            notes_add(&invocation->notes, "%s is left out: %.250s", model_name_at(model),
                      error->message);
    }
    if (invocation->format != FORMAT_TEXT) {
        print_model_rows(invocation->format, &comparison);
        return true;
    }
    Table table = table_of(&comparison);
    table_to_text(&table, &invocation->out);
    table_free(&table);
    return true;
}
