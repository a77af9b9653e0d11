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

// A game's floats may break an exact tie either way, as a slightly other gravity does.
static Agreement compare_across_tie(const Log *log, const Settings *settings) {
    static const double NUDGES[] = {1 - 1e-9, 1 + 1e-9};
    const Agreement exact = log_compare(log, settings);
    for (int i = 0; i < COUNT_OF(NUDGES) && !exact.matches; i++) {
        Settings nudged = *settings;
        nudged.value[SET_GRAVITY].number *= NUDGES[i];
        const Agreement agreement = log_compare(log, &nudged);
        if (agreement.matches)
            return agreement;
    }
    return exact;
}

Verdict verdict_of(const Log *log, const Settings *settings) {
    Verdict verdict = {.agreement = compare_across_tie(log, settings),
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

// A log that begins on its first jump's take-off has that jump's start, if it comes back to it.
static bool lacks_start(const Log *log) {
    const LoggedJump *first = &log->jumps.items[0];
    if (first->start > 0)
        return false;
    const int rest = first->frames + 2;
    return rest >= log->count || !log_is_same_height(log, log->heights[0], log->heights[rest]);
}

void agreement_add_notes(const Agreement *agreement, const Log *log, Notes *notes) {
    if (lacks_start(log))
        notes_add(
            notes,
            "the log begins in motion, at line %d; if the jump started before that, it is higher",
            log->lines[0]);
    if (log->is_summed)
        notes_add(notes, log->has_speeds_per_second
                             ? "the log was read as speeds per second, and not as positions"
                             : "the log was read as each frame's move; if it holds speeds per "
                               "second, give --units second");
    if (agreement->matches && agreement->shift != 0)
        notes_add(notes, "the whole logged jump is %s %s, as a collision margin makes it",
                  format_miss(agreement->shift).text, agreement->shift > 0 ? "higher" : "lower");
    if (!agreement->matches && *log->uneven.text)
        notes_add(notes, "the log may not have one row to a frame: %s; print in the physics step",
                  log->uneven.text);
}
