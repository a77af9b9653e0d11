#include "design/reach.h"

#include "physics/envelope.h"
#include "physics/exact.h"
#include "settings/format.h"
#include "settings/value_format.h"

// A longer hold is not always a higher jump, so holds up to this many frames are tried one by one,
// and only longer ones by bisection. A rise over four times as long is only bisected, to save time.
enum { MAX_LINEAR_HOLDS = 120 };

static bool clears_at_hold(const Jump *jump, int hold) {
    Jump held = jump_with_hold(jump, hold);
    Outcome rise = outcome_of_rise(&held);
    return !rise.ends || exact_zero_if_tie(rise.height - jump->ledge, 4 * rise.height) >= 0;
}

static int shortest_hold(const Study *study) {
    int longest = max_int(TAP_HOLD, study->full.apex_frame + 1);
    int last_linear =
        longest <= 4 * MAX_LINEAR_HOLDS ? min_int(longest, MAX_LINEAR_HOLDS) : TAP_HOLD;
    for (int hold = TAP_HOLD; hold <= last_linear; hold++)
        if (clears_at_hold(&study->jump, hold))
            return hold;
    if (!clears_at_hold(&study->jump, longest))
        return -1;
    for (int too_short = last_linear; longest - too_short > 1;) {
        int middle = (too_short + longest) / 2;
        if (clears_at_hold(&study->jump, middle))
            longest = middle;
        else
            too_short = middle;
    }
    return longest;
}

double reach_gap(const Jump *jump, const Outcome *outcome) {
    // Limits the work. If it is not enough, coyote time is left out.
    const double max_steps = 1e8;
    int frame = outcome->ledge_last;
    Envelope envelope;
    if (frame >= 0 && jump->coyote > 0 && !isnan(jump->run) && !jump_presses_in_air(jump)) {
        if (!envelope_make(jump, (EnvelopeQuery){jump_floor(jump), jump->coyote, 0, max_steps},
                           &envelope))
            return NAN;
        frame = envelope_last_frame(&envelope, jump->ledge);
        envelope_free(&envelope);
    }
    return frame < 0 ? NAN : jump_distance(jump, frame);
}

Reach reach_of(const Study *study) {
    const Outcome *outcome = &study->outcome;
    double size = 2 * outcome->height + fabs(study->jump.ledge);
    bool clears = outcome->ledge_first >= 0;
    return (Reach){
        .clears = clears,
        .margin = exact_denoise(exact_zero_if_tie(outcome->height - study->jump.ledge, size), size),
        .first_frame = outcome->ledge_first,
        .last_frame = outcome->ledge_last,
        .shortest_hold = shortest_hold(study),
        .gap = reach_gap(&study->jump, outcome)};
}

void reach_describe(const Study *study, Text *out) {
    const Settings *settings = &study->settings;
    Reach reach = reach_of(study);
    text_printf(out, "%s %s by %s", format_number(study->jump.ledge).text,
                reach.clears ? "cleared" : "missed",
                format_length(settings, round_to_digits(fabs(reach.margin), DIGITS_SHOWN)).text);
    if (reach.clears)
        text_printf(out, ", frames %d-%d", reach.first_frame, reach.last_frame);
    if (study->is_variable_height && reach.shortest_hold >= 0)
        text_printf(out, ", shortest hold %d", reach.shortest_hold);
    if (!isnan(reach.gap))
        text_printf(out, ", widest gap %s", format_number(reach.gap).text);
}
