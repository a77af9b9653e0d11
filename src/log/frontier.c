#include "log/frontier.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

Frontier *frontier_make(const Hypothesis *fallback) {
    Frontier *frontier = memory_resize(NULL, 1, sizeof *frontier);
    frontier->count = 0;
    frontier->furthest = *fallback;
    return frontier;
}

// Counts the multiples that are on the opposite side of 1 from nearly every game's. Such a value
// usually means that one rule is imitating another.
static int count_unusual_values(const Hypothesis *hypothesis) {
    const Value *value = hypothesis->settings.value;
    const SettingSet free = hypothesis->free;
    return ((free & setting_bit(SET_RELEASE_GRAVITY)) && value[SET_RELEASE_GRAVITY].number < 1) +
           ((free & setting_bit(SET_FALL_GRAVITY)) && value[SET_FALL_GRAVITY].number < 1) +
           ((free & setting_bit(SET_APEX_SCALE)) && value[SET_APEX_SCALE].number > 1);
}

// An unusual value counts as this many more settings, so that usual explanations come first.
enum { UNUSUAL_PENALTY = 2 };

// The frames that follow, minus a penalty for each setting. Any setting can make one more frame
// follow, so the penalty is more than 1.
static int score_of(const Hypothesis *hypothesis) {
    enum { PENALTY_FRAMES = 3 };
    return hypothesis->frames -
           PENALTY_FRAMES *
               (hypothesis->complexity + UNUSUAL_PENALTY * count_unusual_values(hypothesis));
}

static bool is_better(const Hypothesis *a, const Hypothesis *b) {
    return score_of(a) != score_of(b) ? score_of(a) > score_of(b) : a->cost < b->cost;
}

static bool is_further(const Hypothesis *a, const Hypothesis *b) {
    return a->frames != b->frames ? a->frames > b->frames : is_better(a, b);
}

// Whether both have the same rules starting on the same frames, and so would fit to the same
// values.
static bool is_duplicate(const Hypothesis *a, const Hypothesis *b) {
    const Value *x = a->settings.value, *y = b->settings.value;
    return a->frames == b->frames && a->free == b->free && a->has_margin == b->has_margin &&
           memcmp(a->press, b->press, sizeof a->press) == 0 &&
           values_equal(x[SET_MODEL], y[SET_MODEL]) &&
           ceil(x[SET_HOLD_TIME].number) == ceil(y[SET_HOLD_TIME].number) &&
           fabs(x[SET_APEX_SPEED].number - y[SET_APEX_SPEED].number) <=
               x[SET_APEX_SPEED].number / 1000;
}

// Whether gravity is almost 0 until the release, which only imitates the sustain model.
static bool is_degenerate(const Hypothesis *hypothesis) {
    const double max_multiple = 20;
    return (hypothesis->free & setting_bit(SET_RELEASE_GRAVITY)) &&
           hypothesis->settings.value[SET_RELEASE_GRAVITY].form == FORM_MULTIPLE &&
           hypothesis->settings.value[SET_RELEASE_GRAVITY].number > max_multiple;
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

bool frontier_can_prune(const Frontier *frontier, const Evidence *evidence, int complexity) {
    const Hypothesis *furthest = &frontier->furthest;
    return furthest->frames == evidence_frames(evidence) &&
           furthest->complexity + UNUSUAL_PENALTY * count_unusual_values(furthest) <= complexity;
}
