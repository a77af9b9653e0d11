// The retime command: the same jump at another rate.
#include "design/retime.h"
#include "cli/report.h"
#include "settings/format.h"
#include "settings/parse.h"

bool run_retime(Invocation *invocation, Error *error) {
    const Settings before = invocation->settings;
    const char *to = invocation->arguments->option[OPTION_TO];
    const Setting rate_setting = {.name = "to", .quantity = QUANTITY_NUMBER, .above_zero = true};
    Value rate;
    Study old;
    Study study;
    if (!to)
        return FAIL(error, STATUS_BAD_INPUT, "retime needs --to RATE, such as --to 50");
    if (!parse_value(&rate_setting, to, &before, &rate, error) ||
        !study_make(&before, &old, error) ||
        !retime(&before, rate.number, &invocation->settings, &invocation->notes, error) ||
        !invocation_study(invocation, &study, error))
        return false;
    if (invocation->format == FORMAT_TEXT) {
        report_changes(&before, &invocation->settings, &invocation->out);
        report_outcome(&study, &invocation->out);
        report_label(&invocation->out, phrase("at %s Hz", format_number(old.jump.rate).text).text);
        text_printf(&invocation->out, "height %s, airtime %s s\n",
                    format_number(old.outcome.height).text,
                    format_digits(study_seconds(&old, old.outcome.air_frames), 4).text);
    }
    report_finish(invocation, &study);
    return true;
}
