#include "session/unlinked.h"

#include "design/metric.h"
#include "settings/value_format.h"

#include <math.h>

SettingSet unlinked_changes(const Settings *before, const Settings *after) {
    SettingSet changes = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (after->source[id].unit == 0 && !settings_inactive_reason(after, id) &&
            !values_equal(before->value[id], after->value[id]))
            changes |= setting_bit(id);
    return changes;
}

bool unlinked_changes_matter(const Settings *before, const Settings *after, SettingSet left_out) {
    // The relative change that shortening a number may cause; see design/shorten.h.
    const double tolerance = 1e-4;
    Settings written = *after;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if ((left_out & setting_bit(id)) && !setting_is_about_play(id))
            written.value[id] = before->value[id];
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        double promised = metric_of(after, metric);
        if (fabs(metric_of(&written, metric) - promised) > tolerance * promised)
            return true;
    }
    return false;
}

void unlinked_changes_list(const Settings *after, SettingSet changes, Text *out) {
    const char *separator = "";
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!(changes & setting_bit(id)))
            continue;
        text_printf(out, "%s%s %s", separator, setting_at(id)->name,
                    format_value(id, after->value[id]).text);
        separator = ", ";
    }
}
