#include "log/frontier.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

Frontier *frontier_make(const Hypothesis *nearest) {
    Frontier *frontier = memory_resize(NULL, 1, sizeof *frontier);
    frontier->count = 0;
    frontier->furthest = *nearest;
    return frontier;
}

// Frees the frontier.
// How many of its values are the other way round from nearly every game's. Such a value is more
// often one rule imitating another.
static int oddities_of(const Hypothesis *hypothesis) {
    const Value *value = hypothesis->settings.value;
    const SettingSet free = hypothesis->free;
    return ((free & setting_bit(SET_RELEASE_GRAVITY)) && value[SET_RELEASE_GRAVITY].number < 1) +
           ((free & setting_bit(SET_FALL_GRAVITY)) && value[SET_FALL_GRAVITY].number < 1) +
           ((free & setting_bit(SET_APEX_SCALE)) && value[SET_APEX_SCALE].number > 1);
}

// Any setting can make one more frame follow, so each has to earn more than that.
static int score_of(const Hypothesis *hypothesis) {
    enum { FRAMES_TO_EARN = 3 };
    return hypothesis->frames -
           FRAMES_TO_EARN * (hypothesis->complexity + 2 * oddities_of(hypothesis));
}

static bool is_better(const Hypothesis *a, const Hypothesis *b) {
    return score_of(a) != score_of(b) ? score_of(a) > score_of(b) : a->cost < b->cost;
}

static bool is_further(const Hypothesis *a, const Hypothesis *b) {
    return a->frames != b->frames ? a->frames > b->frames : is_better(a, b);
}

// The same rules, begun on the same frames, come to the same numbers.
static bool is_duplicate(const Hypothesis *a, const Hypothesis *b) {
    const Value *x = a->settings.value, *y = b->settings.value;
    return a->frames == b->frames && a->free == b->free && a->has_margin == b->has_margin &&
           memcmp(a->press, b->press, sizeof a->press) == 0 &&
           values_equal(x[SET_MODEL], y[SET_MODEL]) &&
           ceil(x[SET_HOLD_TIME].number) == ceil(y[SET_HOLD_TIME].number) &&
           fabs(x[SET_APEX_SPEED].number - y[SET_APEX_SPEED].number) <=
               x[SET_APEX_SPEED].number / 1000;
}

// Next to no gravity until a release is the sustain model in disguise.
static bool is_degenerate(const Hypothesis *hypothesis) {
    const double largest_multiple = 20;
    return (hypothesis->free & setting_bit(SET_RELEASE_GRAVITY)) &&
           hypothesis->settings.value[SET_RELEASE_GRAVITY].form == FORM_MULTIPLE &&
           hypothesis->settings.value[SET_RELEASE_GRAVITY].number > largest_multiple;
}

void frontier_add(Frontier *frontier, const Hypothesis *hypothesis) {
    if (is_degenerate(hypothesis))
        return;
    if (is_further(hypothesis, &frontier->furthest))
        frontier->furthest = *hypothesis;
    int at = 0;
    for (int i = 0; i < frontier->count; i++) {
        if (is_duplicate(hypothesis, &frontier->item[i]))
            return;
        at += is_better(hypothesis, &frontier->item[i]);
    }
    if (frontier->count < FRONTIER_SIZE) {
        memmove(frontier->item + at + 1, frontier->item + at,
                (size_t)(frontier->count++ - at) * sizeof *hypothesis);
        frontier->item[at] = *hypothesis;
    } else if (at > 0) {
        memmove(frontier->item, frontier->item + 1, (size_t)(at - 1) * sizeof *hypothesis);
        frontier->item[at - 1] = *hypothesis;
    }
}

bool frontier_outdoes(const Frontier *frontier, const Evidence *evidence, int complexity) {
    const Hypothesis *furthest = &frontier->furthest;
    return furthest->frames == evidence_frames(evidence) &&
           furthest->complexity + 2 * oddities_of(furthest) <= complexity;
}
