#include "design/notes.h"

#include "design/unit_notes.h"
#include "physics/flight.h"
#include "settings/format.h"
#include "settings/preset.h"
#include "settings/value_format.h"

static void note_grounded(const Study *study, Notes *notes) {
    const Jump *jump = &study->jump;
    if (study->outcome.apex_frame > 0)
        return;
    const char *why = jump->order == ORDER_AVERAGE
                          ? "the first frame's mean speed is not upward"
                          : "gravity takes all its speed before the first move";
    if (jump->force == 0)
        why = "force is 0";
    else if (!jump->model->launches)
        why = jump->hold == 0 || jump->window == 0 ? "the thrust never acts"
                                                   : "the thrust does not beat gravity";
    else if (jump->model->cuts && jump->hold == 0)
        why = "the speed is cut before the first move";
    else if (engine_resistance(jump).keep == 0 || engine_resistance(jump).brake > 0)
        why = "drag and gravity take all its speed before the first move";
    notes_add(notes, "the jump never leaves the ground: %s", why);
}

static void note_button(const Study *study, Notes *notes) {
    const Jump *jump = &study->jump;
    if (study->is_variable_height && study->smallest.height > study->full.height)
        notes_add(notes, "a tap jumps higher than a held jump%s",
                  jump->release_gravity < jump->gravity ? ": release-gravity is below gravity"
                                                        : "");
    else if (jump->model->cuts && jump->force > 0 &&
             fmax(jump->cut_speed, jump->cut_above) >= jump_launch_speed(jump))
        notes_add(notes, "release cuts nothing: %s is not below the launch speed",
                  jump->cut_above > jump->cut_speed ? "cut-above" : "cut-speed");
}

static void note_cap(const Study *study, Notes *notes) {
    const Engine *engine = study->jump.engine;
    if (study->outcome.capped)
        notes_add(notes, "the speed cap of %s, %s %s, was hit%s", engine->name,
                  format_number(engine_resistance(&study->jump).cap).text,
                  speed_unit_name(&study->settings).text,
                  engine->move_cap > 0 && engine->in_metres
                      ? "; it expects metres, not pixels (for Box2D 3, use --engine box2d3)"
                  : engine->in_metres ? "; it expects metres, not pixels"
                                      : "");
}

static void note_timer(const Study *study, Notes *notes) {
    const Settings *settings = &study->settings;
    if (settings_inactive_reason(settings, SET_TIMER))
        return;
    int exact = frames_rounded_up(study->jump.hold_time);
    int in_float = frames_of_float32_timer(settings->value[SET_HOLD_TIME].number, study->jump.rate);
    if (in_float == exact)
        return;
    bool is_float = settings->value[SET_TIMER].number == TIMER_FLOAT32;
    notes_add(notes, "a float32 timer %s%s%s a frame: hold-time %s lasts %d frames, not %d",
              is_float ? "" : "would ", in_float > exact ? "add" : "drop", is_float ? "s" : "",
              format_value(SET_HOLD_TIME, settings->value[SET_HOLD_TIME]).text, in_float, exact);
}

static void note_hex(const Settings *settings, Notes *notes) {
    if (settings->guessed_hex)
        notes_add(notes, "hex was read at 256 to the pixel, because subpixels is off");
    if (settings->high_byte && settings->value[SET_SPEED_TYPE].number == SPEED_ANY)
        notes_add(notes, "force: its byte has the top bit set, and was read as positive; if the "
                         "game's speed is a signed byte, give --speed-type int8");
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings->wrapped_hex & setting_bit(id))
            notes_add(notes,
                      "%s: its hex has the top bit set, so it was read as negative (two's "
                      "complement), of size %s",
                      setting_at(id)->name, format_number(fabs(settings->value[id].number)).text);
}

static void note_inactive(const Settings *settings, Notes *notes) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const char *reason = settings_inactive_reason(settings, id);
        if (reason && (settings->given & setting_bit(id)) &&
            !values_equal(settings->value[id], settings_engine_default(settings, id)))
            notes_add(notes, "%s has no effect %s", setting_at(id)->name, reason);
    }
}

static void note_preset(const Settings *settings, Notes *notes) {
    if (settings->preset && settings->preset->limit)
        notes_add(notes, "%s is %s", settings->preset->name, settings->preset->limit);
}

static void note_tie(const Study *study, Tie least, Notes *notes) {
    const Tie tie = least < TIE_IN_HEIGHT       ? tie_in_outcome(study)
                    : tie_changes_height(study) ? TIE_IN_HEIGHT
                                                : TIE_NONE;
    if (tie >= least)
        notes_add(notes, "the jump sits on an exact tie; a game's floats may %s",
                  tie == TIE_IN_TIMING       ? "tip it by a frame"
                  : isnan(study->jump.ledge) ? "change its height"
                                             : "change its height, or whether it clears the ledge");
}

void notes_on_jump(const Study *study, Tie least_tie, Notes *notes) {
    notes_on_meaning(study, notes);
    note_grounded(study, notes);
    note_button(study, notes);
    note_cap(study, notes);
    note_hex(&study->settings, notes);
    note_inactive(&study->settings, notes);
    note_timer(study, notes);
    note_tie(study, least_tie, notes);
    note_preset(&study->settings, notes);
}
