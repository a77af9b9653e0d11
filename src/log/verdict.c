#include "log/verdict.h"

#include "log/explain.h"
#include "physics/outcome.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

static bool has_full_jump(const Log *log, const Settings *settings) {
    const LoggedJump *tallest = &log->jumps.items[log_tallest(log)];
    Jump jump = settings_jump(settings);
    jump.hold = FRAME_LIMIT;
    jump.air_at = AIR_AT_OFF;
    return tallest->height >= outcome_of(&jump).height - 2 * log_tolerance(log, tallest) -
                                  log_collision_margin(tallest);
}

Verdict verdict_of(const Log *log, const Settings *settings) {
    Verdict verdict = {.agreement = log_compare(log, settings),
                       .wrong_setting = SETTING_COUNT,
                       .corrected = *settings};
    if (verdict.agreement.matches)
        verdict.has_full_jump = has_full_jump(log, settings);
    else
        verdict.wrong_setting = log_explain(log, &verdict.corrected);
    return verdict;
}

Phrase format_miss(double miss) {
    // Less than this is floating-point error.
    const double negligible = 1e-9;
    return format_digits(fabs(miss) < negligible ? 0 : fabs(miss), 2);
}

Phrase agreement_summary(const Agreement *agreement) {
    return phrase("%s, %s, largest error %s", phrase_count(agreement->jumps, "jump").text,
                  phrase_count(agreement->frames, "frame").text,
                  format_miss(agreement->worst).text);
}

Phrase agreement_departure(const Agreement *agreement) {
    return phrase("frame %d%s (line %d) is %s %s in the log", agreement->frame,
                  agreement->jumps > 1 ? phrase(" of jump %d", agreement->departed + 1).text : "",
                  agreement->line, format_miss(agreement->miss).text,
                  agreement->miss < 0 ? "higher" : "lower");
}

Phrase verdict_explanation(const Verdict *verdict) {
    const SettingId id = verdict->wrong_setting;
    if (id == SETTING_COUNT)
        return (Phrase){""};
    return phrase("%s %s would explain it", setting_at(id)->name,
                  format_value(id, verdict->corrected.value[id]).text);
}

// A measured rate may be off by this fraction without a note, since timestamps jitter.
#define MAX_RATE_ERROR 0.02

bool log_has_other_rate(const Log *log, const Settings *settings) {
    return log->rate > 0 &&
           fabs(log->rate / settings_amount(settings, SET_RATE) - 1) > MAX_RATE_ERROR;
}

Phrase log_describe_rate(const Log *log, const Settings *settings) {
    return phrase("the log has %s rows a second, and rate is %s", format_number(log->rate).text,
                  format_number(settings_amount(settings, SET_RATE)).text);
}

void agreement_add_notes(const Agreement *agreement, const Log *log, Notes *notes) {
    if (agreement->matches && agreement->shift != 0)
        notes_add(notes, "the whole logged jump is %s %s, as a collision margin makes it",
                  format_miss(agreement->shift).text, agreement->shift > 0 ? "higher" : "lower");
    if (!agreement->matches && *log->uneven.text)
        notes_add(notes, "the log may not have one row to a frame: %s; print in the physics step",
                  log->uneven.text);
}
