// The calc command: the height, apex and airtime.
#include "cli/report.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

static void add_alternative_height(Text *out, const char *label, const Study *study,
                                   double height) {
    Phrase error = format_error_percent(height, study->figures.of[METRIC_HEIGHT]);
    if (isnan(height))
        return;
    report_label(out, label);
    text_printf(out, *error.text ? "%s (%s)\n" : "%s%s\n",
                format_length(&study->settings, height).text, error.text);
}

bool run_calc(Invocation *invocation, Error *error) {
    Study study;
    if (!invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_outcome(&study, &invocation->out);
        text_add_char(&invocation->out, '\n');
        add_alternative_height(&invocation->out, "textbook", &study, study.textbook);
        for (Order order = 0; order < ORDER_COUNT; order++)
            if (order != study.jump.order)
                add_alternative_height(&invocation->out, setting_at(SET_ORDER)->choices((int)order),
                                       &study, study_height_in_order(&study, order));
    }
    report_finish(invocation, &study);
    return true;
}
