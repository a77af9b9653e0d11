// The presets command: each preset, with its height and source.
#include "cli/report.h"
#include "settings/preset.h"

bool run_presets(Invocation *invocation, Error *error) {
    static const Column COLUMNS[] = {{"preset", -13},    {"height", 9},  {"apex_frame", 10},
                                     {"air_frames", 10}, {"source", -1}, {"limit", -1}};
    bool is_text = invocation->format == FORMAT_TEXT;
    Rows rows = rows_begin(invocation->format, COLUMNS, COUNT_OF(COLUMNS) - is_text);
    bool ok = true;
    for (int i = 0; preset_at(i) && ok; i++) {
        const Preset *preset = preset_at(i);
        Settings settings = preset_settings(preset);
        Outcome outcome = {0};
        ok = study_outcome(&settings, &outcome, error);
        rows_string(&rows, preset->name);
        report_outcome_cells(&rows, &outcome);
        rows_string(&rows, preset->source);
        if (!is_text)
            rows_string(&rows, preset->limit ? preset->limit : "");
        else if (preset->limit)
            text_printf(&invocation->out, "%s%s is %s.\n", invocation->out.length > 0 ? "" : "\n",
                        preset->name, preset->limit);
    }
    rows_end(&rows);
    return ok;
}
