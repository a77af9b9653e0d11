#include "draw/frames.h"

#include "draw/formula.h"
#include "physics/flight.h"
#include "settings/format.h"

static const char *frames_event(const Study *study, const Flight *flight) {
    const int frame = flight->frame;
    if (frame == 0)
        return "ground";
    if (frame == study->outcome.apex_frame)
        return "apex";
    if (frame == study->outcome.last_frame)
        return "lands";
    if (frame > 1 && flight->hero.ticks == 1)
        return "again";
    return study->is_variable_height && flight->hero.ticks == study->jump.hold + 1 ? "let go" : "";
}

// Formats a number, with fewer digits if the column is too narrow for all of them.
static Phrase format_to_width(double value, int width) {
    Phrase text = format_number(value);
    for (int digits = DIGITS_SHOWN; digits >= 1 && text_width(text.text) > width; digits--)
        text = phrase("%.*g", digits, value);
    return text;
}

int frames_draw(Pane pane, const Study *study, int cursor, int *first) {
    enum { EVENT_WIDTH = 7, MAX_NUMBER_WIDTH = 12 };
    const bool is_grounded = study->outcome.air_frames == 0;
    const Phrase remark = is_grounded
                              ? phrase("No move is upward, so the jump never leaves the ground.")
                              : formula_rounding(study);
    const bool rounds_move = study->jump.round_move != ROUND_OFF;
    if (*remark.text && pane.height > 6)
        pane_wrap(pane_take_bottom(&pane, wrapped_rows(remark.text, pane.width)), ROLE_WARNING,
                  remark.text);
    int rows = pane.height - 1;
    int last = study->outcome.air_frames;
    cursor = min_int(cursor, last);
    *first = clamp_int(clamp_int(*first, cursor - rows + 1, cursor), 0, last - rows + 1);

    int label = max_int(5, text_width(phrase("%d", last).text) + 1);
    int columns = pane.width - label - EVENT_WIDTH >= 30 ? 3 : 2;
    int width = min_int(MAX_NUMBER_WIDTH, (pane.width - label - EVENT_WIDTH) / columns);
    const char *const HEADINGS[] = {"height", "climb", rounds_move ? "rounding" : "end speed"};
    pane_text_right(pane, label, 0, ROLE_HEADING, "frame");
    for (int i = 0; i < columns; i++)
        pane_text_right(pane, label + (i + 1) * width, 0, ROLE_HEADING, HEADINGS[i]);

    Flight flight = flight_start(&study->jump);
    for (int row = 1; row <= rows && *first + row - 1 <= last; row++) {
        flight_seek(&flight, *first + row - 1);
        const double numbers[] = {
            flight_height(&flight), flight_climb(&flight),
            rounds_move ? exact_denoise(flight.hero.rounding, fabs(flight.hero.climb) + 2)
                        : flight_speed(&flight)};
        Role role = flight.frame == cursor ? ROLE_SELECTED : ROLE_TEXT;
        if (flight.frame == cursor)
            pane_repeat(pane, pane_text(pane, 0, row, role, "@"), row, ' ',
                        label + columns * width - 1, role);
        pane_text_right(pane, label, row, role, phrase("%d", flight.frame).text);
        for (int i = 0; i < columns; i++)
            pane_text_right(pane, label + (i + 1) * width, row, role,
                            format_to_width(numbers[i], width - 1).text);
        pane_text(pane, label + columns * width + 1, row, ROLE_MARK, frames_event(study, &flight));
    }
    return rows;
}
