// Fitting air jumps, coyote time and the jump buffer.
#include "game/fit/fit.h"

#include "game/guess/words.h"

#include <math.h>

// A game that accepts this many air jumps is taken to have no limit, which is flight.
enum { PRESSES_TRIED = 5 };

enum {
    // The most steps from the apex to the press. Half that is tried too, for another speed.
    LATE_DELAY = 8,
    EXTRA_STEPS = 4 // followed after the last press, for its effect to show
};

// Coyote time and the buffer count frames if whole and in this range, and seconds if short enough.
enum { MIN_WINDOW_FRAMES = 2, MAX_WINDOW_FRAMES = 30 };
static const double MAX_WINDOW_SECONDS = 0.5;

// A step that gains less than this share of the first step's move is not an air jump.
static const double MIN_AIR_JUMP_GAIN = 0.25;

// As a share of gravity. Two rises whose second steps differ by more are of different kinds.
static const double MAX_LOSS_DIFFERENCE = 0.5;

typedef struct {
    int count;
    int first_climb; // term
    const Node *node;
    double loss; // of climb, from its second step to its third
} AirJumps;

// Presses the button again `delay` steps after the apex, and then repeatedly at the same interval.
static AirJumps press_in_air(const Fit *fit, Scenario scenario, int delay, int presses) {
    const Track *held = fit->track;
    const double launch = fit_value(fit, fit_climb(fit, held, 0));
    scenario.press_interval = held->motion.lift_off_frame - PRESS_FRAME + held->rise + delay;
    const Extent extent = {.fall = presses * scenario.press_interval - held->rise + EXTRA_STEPS};
    Track track = track_follow(fit->walker, scenario, extent);
    AirJumps jumps = {0};
    // Stops near the starting height: the walk has no ground, but the game's code may land the
    // player.
    double height = held->height;
    for (int step = held->rise; step < track.steps.count && height > 0; step++) {
        const Step *at = &track.steps.items[step];
        int climb = fit_climb(fit, &track, step);
        double gain = fit_value(fit, climb) - fit_value(fit, fit_climb(fit, &track, step - 1));
        height += fit_value(fit, climb);
        if (gain < launch * MIN_AIR_JUMP_GAIN || fit_value(fit, climb) <= 0 ||
            at->guess != held->steps.items[held->rise].guess)
            continue;
        if (jumps.count++ == 0)
            jumps = (AirJumps){1, climb, at->change ? at->change : held->motion.launch,
                               fit_value(fit, fit_pull(fit, &track, step + 1))};
    }
    track_free(&track);
    return jumps;
}

void fit_air_jumps(Fit *fit, Scenario scenario) {
    const int late_delay = clamp_int(fit->track->rise / 2, 2, LATE_DELAY);
    const int early_delay = late_delay / 2;
    if (scenario.is_forced || press_in_air(fit, scenario, early_delay, 1).count == 0)
        return;
    const AirJumps soon = press_in_air(fit, scenario, early_delay, PRESSES_TRIED);
    fit->has_endless_air_jumps = soon.count == PRESSES_TRIED;
    if (fit->has_endless_air_jumps)
        return;
    // No setting models an air jump that adds to the speed, so both delays must give the same
    // result.
    const AirJumps later = press_in_air(fit, scenario, late_delay, soon.count + 1);
    if (later.count != soon.count ||
        !fit_agree(fit_value(fit, later.first_climb), fit_value(fit, soon.first_climb)))
        return;
    // The settings give it the ground jump's kind of rise, such as one that is held up.
    const double ground_loss = fit_value(fit, fit_pull(fit, fit->track, fit->first + 1));
    if (fabs(soon.loss - ground_loss) > MAX_LOSS_DIFFERENCE * fabs(fit_value(fit, fit->pull)))
        return;
    Terms *terms = &fit->walker->terms;
    int ground = fit_climb(fit, fit->track, fit->first);
    fit_choose(fit, SET_AIR_JUMPS, soon.count, soon.node);
    if (fit_agree(fit_value(fit, soon.first_climb), fit_value(fit, ground)))
        return;
    int extra = term_scaled(terms, term_make(terms, TERM_SUBTRACT, soon.first_climb, ground),
                            1 / fit->move_dt);
    fit_set(fit, SET_AIR_FORCE, term_make(terms, TERM_ADD, fit->term[SET_FORCE], extra),
            FORM_NUMBER, soon.node);
}

static bool is_read_in_launch_file(const Fit *fit, Symbol name) {
    const Node *root = codebase_tree(fit->walker->codebase, fit->track->motion.launch->file);
    for (const Node *node = root; node; node = node_walk(node, root))
        if (node->name == name && node->kind != NODE_DECLARE &&
            node_enclosing(node, NODE_FUNCTION) &&
            !(node_is(node->parent, NODE_ASSIGN) && node->parent->first == node))
            return true;
    return false;
}

static bool holds_positive_literal(const Walker *walker, const Slot *slot) {
    return slot->value.kind == DATUM_NUMBER && slot->value.number > 0 &&
           term_at(&walker->terms, slot->value.id)->kind == TERM_SITE;
}

// The term of the positive literal held by variables whose names contain `part` and all of `words`.
// 0 unless there is exactly one such literal.
static int find_named(const Fit *fit, const char *part, unsigned words) {
    const Walker *walker = fit->walker;
    int found = 0;
    for (int i = 1; i < walker->heap.slots.count; i++) {
        const Slot *slot = slot_at(&walker->heap, i);
        if (!slot->name || !holds_positive_literal(walker, slot))
            continue;
        const bool is_named =
            strstr(symbol_folded(slot->name), part) && (words_of(slot->name) & words) == words;
        if (!is_named || !is_read_in_launch_file(fit, slot->name))
            continue;
        if (found && found != slot->value.id)
            return 0;
        found = slot->value.id;
    }
    return found;
}

// A jump from flat ground shows neither, so they are found by name. Their size tells seconds from
// frames.
void fit_coyote_and_buffer(Fit *fit) {
    const struct {
        SettingId id;
        int term;
    } found[] = {{SET_COYOTE, find_named(fit, "coyote", 0)},
                 {SET_BUFFER, find_named(fit, "buffer", WORD_JUMP)}};
    for (int i = 0; i < COUNT_OF(found); i++) {
        double value = fit_value(fit, found[i].term);
        bool is_frames =
            value >= MIN_WINDOW_FRAMES && value <= MAX_WINDOW_FRAMES && value == round(value);
        if (found[i].term && (is_frames || value <= MAX_WINDOW_SECONDS))
            fit_set(fit, found[i].id, found[i].term, is_frames ? FORM_NUMBER : FORM_SECONDS, NULL);
    }
}
