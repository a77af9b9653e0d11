#include "physics/envelope.h"

#include "base/list.h"
#include "physics/frame.h"

#include <stdlib.h>

// Relative to the range of heights, and well above TIE_TOLERANCE.
#define BOUND_MARGIN 1e-9

typedef LIST_OF(double) Heights;

// The heights of a hero from frame 0, until it has fallen below `lowest` or `max_frames` have
// passed.
static Heights simulate(Hero hero, double lowest, int max_frames, double *size) {
    Heights heights = {0};
    LIST_ADD(heights, 0);
    while (heights.count <= max_frames) {
        hero_step(&hero, (Input){.is_held = hero.is_held && hero.ticks < hero.jump->hold});
        if (hero.speed_now <= 0 && sum_compare(&hero.height, lowest) < 0)
            break;
        LIST_ADD(heights, sum_value(&hero.height));
    }
    *size += hero.height.size;
    return heights;
}

static Heights simulate_launch(const Jump *jump, double force, double lowest, double *size) {
    Hero hero = hero_at_rest(jump);
    hero_launch(&hero, force);
    return simulate(hero, lowest, jump->frame_limit + 1, size);
}

static double max_height(const Heights *heights) {
    double top = 0;
    for (int frame = 0; frame < heights->count; frame++)
        top = fmax(top, heights->items[frame]);
    return top;
}

// The greatest height on each frame, over every way to follow `before` and then start `launch` on
// frame `first` or later.
static Heights add_launch(const Heights *before, const Heights *launch, int first, double lowest) {
    const int count = before->count + launch->count - 1;
    Heights best = {memory_resize(NULL, (size_t)count, sizeof(double)), count, count};
    for (int frame = 0; frame < count; frame++)
        best.items[frame] = frame < first ? before->items[frame] : -INFINITY;
    for (int start = first; start < before->count; start++) {
        for (int frame = 0; frame < launch->count; frame++) {
            const double height = before->items[start] + launch->items[frame];
            best.items[start + frame] =
                height > best.items[start + frame] ? height : best.items[start + frame];
        }
    }
    while (best.count > 1 && best.items[best.count - 1] < lowest)
        best.count--;
    return best;
}

// Replaces `heights` with the result of add_launch. False if that would exceed the steps that are
// left or the frame limit.
static bool extend(Heights *heights, const Heights *launch, int first, double lowest,
                   double *steps_left) {
    *steps_left -= (double)heights->count * launch->count;
    if (*steps_left < 0 || heights->count + launch->count > FRAME_LIMIT + 2)
        return false;
    const Heights longer = add_launch(heights, launch, first, lowest);
    free(heights->items);
    *heights = longer;
    return true;
}

bool envelope_make(const Jump *jump, EnvelopeQuery query, Envelope *envelope) {
    double size = 0, other_size = 0;
    Heights air =
        query.air_jumps > 0 ? simulate_launch(jump, jump->air_force, 0, &other_size) : (Heights){0};
    Heights ground = simulate_launch(jump, jump->force, 0, &other_size);
    const double air_top = max_height(&air), ground_top = max_height(&ground);
    free(air.items);
    free(ground.items);

    // A height is kept as long as the remaining jumps could bring it back up to `query.lowest`.
    // Each bound is lowered a little, so that rounding cannot drop a frame that ties with it.
    const double margin = BOUND_MARGIN * (ground_top + air_top - query.lowest);
    const double lowest = query.lowest - query.air_jumps * air_top - margin;
    Heights best = simulate(hero_at_rest(jump), lowest - ground_top, query.coyote, &size);
    ground = simulate_launch(jump, jump->force, lowest, &size);
    air = query.air_jumps > 0
              ? simulate_launch(jump, jump->air_force, lowest - ground_top, &other_size)
              : (Heights){0};
    bool ok = extend(&best, &ground, 0, lowest, &query.max_steps);
    for (int used = 1; used <= query.air_jumps && ok; used++)
        ok = extend(&best, &air, 1, lowest + used * air_top, &query.max_steps);
    free(air.items);
    free(ground.items);
    *envelope = (Envelope){best.items, best.count - 1, max_height(&best),
                           size + query.air_jumps * other_size};
    if (!ok)
        envelope_free(envelope);
    return ok;
}

void envelope_free(Envelope *envelope) {
    free(envelope->height);
    *envelope = (Envelope){0};
}

int envelope_last_frame(const Envelope *envelope, double height) {
    int frame = envelope->frames;
    while (frame >= 0 && exact_zero_if_tie(envelope->height[frame] - height, envelope->size) < 0)
        frame--;
    return frame;
}
