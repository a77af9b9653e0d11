// The models command: each model, tuned to the same height.
#include "cli/report.h"
#include "design/change.h"
#include "draw/comparison.h"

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
        rows_number(&rows, variant->smallest);
        rows_string(&rows, variant->jump.model->feel);
    }
    rows_end(&rows);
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
    Table table = comparison_of_models(&comparison, false);
    table_to_text(&table, &invocation->out);
    table_free(&table);
    return true;
}
