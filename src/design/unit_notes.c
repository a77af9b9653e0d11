#include "design/unit_notes.h"

#include "physics/exact.h"
#include "settings/format.h"

#include <stdlib.h>
#include <string.h>

// Losing more than this fraction of the speed each frame is unlikely to be meant.
#define MAX_LIKELY_DRAG 0.5

// A jump is suspiciously brief if its force is less than this many gravities and it peaks by this
// frame.
#define BRIEF_FORCE_RATIO 2.5
enum { BRIEF_APEX_FRAME = 3 };

// From here up, the gravity of a brief jump is more likely per second, like 9.81, than per frame.
#define MIN_PER_SECOND_GRAVITY 5

static void note_rate(const Jump *jump, Notes *notes) {
    if (jump->rate >= 1)
        return;
    Phrase step = exact_is_whole(1 / jump->rate)
                      ? phrase("1/%s", format_number(1 / jump->rate).text)
                      : format_number(jump->rate);
    notes_add(notes, "rate %s is less than one frame a second; if it is the time step, use --dt %s",
              step.text, step.text);
}

static void note_drag(const Jump *jump, Notes *notes) {
    bool is_per_frame =
        jump->engine->drag_law == DRAG_PER_60TH || !units_scale_acceleration(jump->units);
    if (is_per_frame && jump->drag > MAX_LIKELY_DRAG && jump->drag < 1)
        notes_add(notes,
                  "drag %s is the share lost each frame; if that is the share kept, use --drag %s",
                  format_number(jump->drag).text, format_number(1 - jump->drag).text);
}

// Tables of old games write 4 pixels and 192 subpixels as 4.192.
static void note_pixels_and_subpixels(const Settings *settings, SettingId id, Notes *notes) {
    const double value = settings->value[id].number,
                 subpixels = settings_amount(settings, SET_SUBPIXELS);
    const Phrase typed = format_without_exponent(value, DIGITS_DATA);
    const char *point = strchr(typed.text, '.');
    if (point && !exact_is_whole(value * subpixels) && strtod(point + 1, NULL) < subpixels)
        notes_add(notes,
                  "%s %s is not a whole number of subpixels; if it is pixels and subpixels, use "
                  "--%s %s+%ssp",
                  setting_at(id)->name, typed.text, setting_at(id)->name,
                  format_number(floor(value)).text, format_number(strtod(point + 1, NULL)).text);
}

static void note_subpixels(const Study *study, Notes *notes) {
    const Settings *settings = &study->settings;
    const Jump *jump = &study->jump;
    const double subpixels = settings_amount(settings, SET_SUBPIXELS);
    bool are_whole = exact_is_whole(jump->force) && exact_is_whole(jump->gravity);
    if (isnan(subpixels) || jump->units != UNITS_FRAME || settings->source[SET_FORCE].unit > 0)
        return;
    if (subpixels == 1 && !are_whole && jump->round_move == ROUND_OFF)
        notes_add(notes, "subpixels 1 does not round the motion; for a position in whole pixels, "
                         "use --round-move up, down, zero or nearest");
    if (subpixels > 1 && are_whole && jump->force >= subpixels)
        notes_add(notes,
                  "force and gravity are in pixels; if they count subpixels, use --force %ssp "
                  "--gravity %ssp",
                  format_number(jump->force).text, format_number(jump->gravity).text);
    for (SettingId id = SET_FORCE; id <= SET_GRAVITY; id++)
        if (settings->given & setting_bit(id))
            note_pixels_and_subpixels(settings, id, notes);
}

static void note_units(const Study *study, Notes *notes) {
    // Even a jump on the moon peaks sooner.
    enum { MAX_SECONDS_TO_APEX = 4 };
    const Jump *jump = &study->jump;
    const int apex = study->outcome.apex_frame;
    bool is_brief = jump->force > 0 && jump->force < BRIEF_FORCE_RATIO * jump->gravity &&
                    study->full.apex_frame <= BRIEF_APEX_FRAME;
    double plain_seconds = plain_rising_frames(study->plain) / jump->rate;
    // Nobody means a jump of a few frames at these sizes, but 400 and 980 are common per second.
    if (jump->units == UNITS_FRAME && jump->gravity >= MIN_PER_SECOND_GRAVITY && is_brief)
        notes_add(notes,
                  "these values look per second, but units is frame, so the jump peaks on frame "
                  "%d; try --units second",
                  apex);
    if (jump->units == UNITS_MIXED && is_brief)
        notes_add(notes,
                  "the jump peaks on frame %d; if only gravity is multiplied by the time step, use "
                  "--units frame-speed",
                  apex);
    if (jump->units == UNITS_SECOND && jump->rate >= 1 && plain_seconds > MAX_SECONDS_TO_APEX &&
        apex > MAX_SECONDS_TO_APEX * jump->rate)
        notes_add(
            notes,
            "the jump rises for %s seconds; if gravity is added with no delta, use %s--units mixed",
            format_digits(study_seconds(study, apex), 3).text,
            engine_takes_units(jump->engine, UNITS_MIXED) ? "" : "--engine plain ");
}

void notes_on_meaning(const Study *study, Notes *notes) {
    note_rate(&study->jump, notes);
    note_units(study, notes);
    note_drag(&study->jump, notes);
    note_subpixels(study, notes);
}
