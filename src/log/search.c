#include "log/search.h"

#include "base/memory.h"
#include "settings/scale.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRONTIER_SIZE = 48 };

// The hypotheses that are yet to be taken further, best last; and the one that has got furthest.
typedef struct {
    Hypothesis item[FRONTIER_SIZE];
    int count;
    Hypothesis furthest;
} Frontier;

// Where a hypothesis departs from the log.
typedef struct {
    const Hypothesis *parent;
    Evidence *evidence;
    Frontier *frontier;
    int index; // of the jump
    int frame; // from 0
    double speeds[LOG_MAX_FRAMES];
} Departure;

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

static void frontier_add(Frontier *frontier, const Hypothesis *hypothesis) {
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

// With a setting for every few frames, any curve could be matched.
static bool is_overfitted(const Hypothesis *hypothesis, const Evidence *evidence) {
    const int frames_per_setting = evidence->log->step < COARSE_STEP ? 3 : 4;
    return hypothesis->complexity > max_int(3, evidence_frames(evidence) / frames_per_setting);
}

// In a fine log, two rules may begin a frame apart.
static void consider(Departure *departure, Hypothesis hypothesis) {
    Evidence *evidence = departure->evidence;
    const Hypothesis *furthest = &departure->frontier->furthest;
    const bool is_outdone =
        furthest->frames == evidence_frames(evidence) &&
        furthest->complexity + 2 * oddities_of(furthest) <= hypothesis.complexity;
    if (evidence->work_left <= 0 || is_outdone || is_overfitted(&hypothesis, evidence))
        return;
    Hypothesis copy = hypothesis;
    // Late in a coarse log, a fit to all of it is better pinned down than one to the frames so far.
    if (evidence->is_thorough && evidence->is_strict &&
        hypothesis_extend(&copy, evidence, evidence_frames(evidence))) {
        frontier_add(departure->frontier, &copy);
        return;
    }
    copy = hypothesis;
    if (hypothesis_extend(&copy, evidence, departure->parent->frames + 2))
        frontier_add(departure->frontier, &copy);
    else if (evidence->is_thorough &&
             hypothesis_extend(&hypothesis, evidence, departure->parent->frames + 1))
        frontier_add(departure->frontier, &hypothesis);
}

static void consider_free(Departure *departure, Hypothesis hypothesis, SettingId id, Value value) {
    if (hypothesis_free(&hypothesis, departure->evidence, id, value))
        consider(departure, hypothesis);
}

static bool is_fixed(const Departure *departure, SettingId id) {
    return departure->evidence->fixed & setting_bit(id);
}

static double logged_speed(const Departure *departure, int frame) {
    const LoggedJump *logged = departure->evidence->jump[departure->index];
    frame = clamp_int(frame, 0, log_frames(logged) - 1);
    const Jump jump = settings_jump(&departure->parent->settings);
    return (log_height(departure->evidence->log, logged, frame + 1) -
            log_height(departure->evidence->log, logged, frame)) /
           jump_move_dt(&jump);
}

// The rules for what a release does, for a hypothesis that has one.
static void try_release_rules(Departure *departure, Hypothesis released, int frame) {
    const Model *model = settings_model(&released.settings);
    consider_free(departure, released, SET_RELEASE_GRAVITY, (Value){2, FORM_MULTIPLE});
    if (!model->cuts && (model != model_at(MODEL_IMPULSE) || is_fixed(departure, SET_MODEL)))
        return;
    const double left = logged_speed(departure, frame + 1), before = departure->speeds[frame];
    released.settings.value[SET_MODEL] = number_value(MODEL_CUT);
    if (!model->cuts) {
        released.complexity++;
        consider(departure, released);
        released.complexity--;
    }
    consider_free(departure, released, SET_CUT_SPEED, number_value(fmax(before / 20, left)));
    consider_free(departure, released, SET_CUT_SCALE,
                  number_value(fmax(0.05, fmin(0.95, left / before))));
}

static void try_release(Departure *departure, int frame) {
    Hypothesis released = *departure->parent;
    Press *press = &released.press[departure->index];
    if (press->hold < FRAME_LIMIT || frame + press->lead < 1)
        return;
    press->hold = frame + press->lead;
    released.complexity += departure->index == 0;
    if (!settings_idle_reason(&released.settings, SET_HOLD))
        consider(departure, released);
    if (departure->speeds[frame] > 0)
        try_release_rules(departure, released, frame);
}

// The threshold is known only to lie between two frames' speeds, until the fall narrows it.
static void try_hang(Departure *departure, int frame) {
    Hypothesis hangs = *departure->parent;
    const double before = frame > 0 ? departure->speeds[frame - 1] : 0,
                 speed = departure->speeds[frame];
    if (speed >= before || before <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        hangs.settings.value[SET_APEX_SPEED].number > 0 ||
        hangs.press[departure->index].hold <= frame)
        return;
    hangs.settings.value[SET_APEX_SPEED] = number_value((before + fabs(speed)) / 2);
    hangs.complexity++;
    if (is_fixed(departure, SET_APEX_SCALE))
        consider(departure, hangs);
    consider_free(departure, hangs, SET_APEX_SCALE, number_value(0.6));
}

static void try_other_threshold(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    double *threshold = &moved.settings.value[SET_APEX_SPEED].number;
    const double speed = -departure->speeds[frame];
    if (*threshold == 0 || speed <= 0 || is_fixed(departure, SET_APEX_SPEED) ||
        fabs(speed / *threshold - 1) > 0.9)
        return;
    *threshold = speed * (speed < *threshold ? 0.998 : 1.002);
    consider(departure, moved);
}

// A speed that is 0 on paper is a little to one side of it after a fit.
static void try_other_side_of_tie(Departure *departure, int frame) {
    Hypothesis moved = *departure->parent;
    const double speed = departure->speeds[frame],
                 change = fabs(departure->speeds[max_int(0, frame - 1)] - speed);
    const SettingId id = moved.free & setting_bit(SET_GRAVITY) ? SET_GRAVITY : SET_FORCE;
    if (fabs(speed) > change / 5 || !(moved.free & setting_bit(id)))
        return;
    moved.settings.value[id].number *= 1 + (id == SET_GRAVITY ? 1 : -1) *
                                               (2.5 * speed + copysign(1e-7 * change, speed)) /
                                               (change * frame);
    consider(departure, moved);
    if (!(moved.free & setting_bit(SET_FALL_GRAVITY)))
        consider_free(departure, moved, SET_FALL_GRAVITY, (Value){1.5, FORM_MULTIPLE});
}

static Value first_drag(const Settings *settings) {
    return number_value(settings_engine(settings)->drag_law == DRAG_KEPT
                            ? 0.9
                            : scale_typical(settings, SET_DRAG) / 10);
}

static void try_whole_jump_rules(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const Settings *settings = &parent->settings;
    const double falling = -logged_speed(departure, departure->frame + 1);
    if (departure->speeds[departure->frame] <= 0)
        consider_free(departure, *parent, SET_FALL_GRAVITY, (Value){1.5, FORM_MULTIPLE});
    if (falling > 0)
        consider_free(departure, *parent, SET_MAX_FALL, number_value(falling));
    if (falling > 0 && departure->evidence->is_thorough && departure->frame > 1)
        consider_free(departure, *parent, SET_MAX_FALL,
                      number_value(-departure->speeds[departure->frame - 2]));
    consider_free(departure, *parent, SET_DRAG, first_drag(settings));
    if (parent->press[departure->index].hold < FRAME_LIMIT)
        try_release_rules(departure, *parent,
                          clamp_int(parent->press[departure->index].hold, 0, departure->frame));
    if (departure->evidence->jump[departure->index]->air_number > 0)
        consider_free(departure, *parent, SET_AIR_FORCE, (Value){0.8, FORM_MULTIPLE});
    if (!parent->has_margin && departure->index == 0 &&
        departure->evidence->log->step < COARSE_STEP) {
        Hypothesis shifted = *parent;
        shifted.has_margin = true;
        shifted.complexity++;
        consider(departure, shifted);
    }
}

// A thrust that is let go shows only force less gravity, and then the gravity after the release. A
// weaker air jump tells them apart.
static void try_lighter_gravity(Departure *departure) {
    const Hypothesis *parent = departure->parent;
    const SettingSet needed = setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY);
    if (departure->index == 0 || parent->press[0].hold == FRAME_LIMIT ||
        settings_model(&parent->settings)->launches || (parent->free & needed) != needed)
        return;
    for (int times = 2; times <= 3; times++) {
        Hypothesis lighter = *parent;
        Value *value = lighter.settings.value;
        const double force = value[SET_FORCE].number;
        value[SET_FORCE].number -= value[SET_GRAVITY].number * (1 - 1.0 / times);
        value[SET_GRAVITY].number /= times;
        value[SET_FALL_GRAVITY].number *= times;
        value[SET_HOLD_TIME].number *=
            lighter.free & setting_bit(SET_HOLD_TIME) ? value[SET_FORCE].number / force : 1;
        consider_free(departure, lighter, SET_RELEASE_GRAVITY, (Value){times, FORM_MULTIPLE});
    }
}

// A rule that began a frame early or late can go unnoticed for a long time.
static void try_neighbours(Departure *departure) {
    // Each is about a frame's gravity on a usual threshold.
    static const double THRESHOLD_FACTORS[] = {0.85, 1.15, 0.7, 1.3, 1.5};
    const Hypothesis *parent = departure->parent;
    for (int i = 0;
         i < COUNT_OF(THRESHOLD_FACTORS) && parent->settings.value[SET_APEX_SPEED].number > 0 &&
         !is_fixed(departure, SET_APEX_SPEED);
         i++) {
        Hypothesis moved = *parent;
        moved.settings.value[SET_APEX_SPEED].number *= THRESHOLD_FACTORS[i];
        consider(departure, moved);
    }
    for (int frames = -1; frames <= 1; frames += 2) {
        Hypothesis moved = *parent;
        moved.press[0].hold += frames;
        if (parent->press[0].hold < FRAME_LIMIT && moved.press[0].hold > 0)
            consider(departure, moved);
        moved = *parent;
        moved.settings.value[SET_HOLD_TIME].number += frames;
        if (model_has_window(settings_model(&parent->settings)) &&
            !is_fixed(departure, SET_HOLD_TIME) && moved.settings.value[SET_HOLD_TIME].number > 0)
            consider(departure, moved);
    }
    // A script that plays the game holds each jump for as long.
    for (int i = 1; i <= departure->index && parent->press[0].hold < FRAME_LIMIT; i++) {
        Hypothesis same = *parent;
        same.press[i].hold = same.press[0].hold;
        consider(departure, same);
    }
}

static void expand(const Hypothesis *parent, Evidence *evidence, Frontier *frontier) {
    enum { MAX_LOOK_BACK = 9 };
    Departure departure = {
        .parent = parent, .evidence = evidence, .frontier = frontier, .frame = parent->frames};
    double misses[LOG_MAX_FRAMES];
    departure.index = evidence_locate(evidence, &departure.frame);
    const LoggedJump *logged = evidence->jump[departure.index];
    const Jump jump = settings_jump(&parent->settings);
    follow_misses(evidence->log, logged, &jump, parent->press[departure.index], log_frames(logged),
                  false, misses, departure.speeds);
    try_whole_jump_rules(&departure);
    try_lighter_gravity(&departure);
    if (evidence->is_thorough)
        try_neighbours(&departure);
    // A change of gravity takes n frames to add up to the tolerance, and a fit hides it for as long
    // again.
    const double gravity = 8 * logged->height / logged->frames / logged->frames;
    const int look_back =
        (int)fmin(MAX_LOOK_BACK, 2 + 3 * sqrt(log_tolerance(evidence->log, logged) / gravity));
    for (int frame = min_int(departure.frame + 1, log_frames(logged) - 1);
         frame >= max_int(0, departure.frame - look_back); frame--) {
        try_release(&departure, frame);
        try_hang(&departure, frame);
        try_other_threshold(&departure, frame);
        try_other_side_of_tie(&departure, frame);
    }
    // Drag or a wrong gravity can hide a release for longer still.
    for (int frame = departure.frame - look_back - 1; frame > 0 && evidence->is_strict; frame--)
        if (departure.speeds[frame] > 0)
            try_release(&departure, frame);
}

static Frontier *frontier_make(const Hypothesis *nearest) {
    Frontier *frontier = memory_resize(NULL, 1, sizeof *frontier);
    frontier->count = 0;
    frontier->furthest = *nearest;
    return frontier;
}

// Frees the frontier.
static bool is_searching(const Frontier *frontier, const Evidence *evidence) {
    return frontier->furthest.frames < evidence_frames(evidence) && evidence->work_left > 0;
}

// For as long as the best has at least `least_frames`.
static void expand_best(Frontier *frontier, Evidence *evidence, int times, int least_frames) {
    for (; times > 0 && frontier->count > 0 &&
           frontier->item[frontier->count - 1].frames >= least_frames &&
           is_searching(frontier, evidence);
         times--) {
        const Hypothesis parent = frontier->item[--frontier->count];
        expand(&parent, evidence, frontier);
    }
}

// Frees the frontier.
static Hypothesis search(Frontier *frontier, Evidence *evidence) {
    expand_best(frontier, evidence, INT32_MAX, 0);
    const Hypothesis furthest = frontier->furthest;
    free(frontier);
    return furthest;
}

static int rising_frames(const Evidence *evidence) {
    const LoggedJump *logged = evidence->jump[0];
    int rise = 1;
    while (rise < log_frames(logged) && log_height(evidence->log, logged, rise) < logged->height)
        rise++;
    return rise;
}

// Rough values from the jump's height and length, for least squares to start from.
static Hypothesis first_guess(const Settings *settings, const Evidence *evidence, int model_index,
                              int lead, int window) {
    const LoggedJump *logged = evidence->jump[0];
    const Model *model = model_at(model_index);
    const int rise = rising_frames(evidence), coasting = max_int(1, rise - window);
    Hypothesis guess = {.settings = *settings};
    const double gravity =
        2 *
        fmax(logged->height / 10,
             logged->height - log_height(evidence->log, logged, rise - coasting)) /
        coasting / coasting;
    const double force = model->launches
                             ? log_height(evidence->log, logged, 1)
                             : gravity * rise / window * (model->window == WINDOW_FADES ? 2 : 1);
    guess.settings.value[SET_MODEL] = number_value(model_index);
    hypothesis_free(&guess, evidence, SET_GRAVITY,
                    number_value(gravity * scale_of_per_frame(&guess.settings, SET_GRAVITY)));
    hypothesis_free(&guess, evidence, SET_FORCE,
                    number_value(force * settings_amount(settings, SET_MASS) *
                                 scale_of_per_frame(&guess.settings, SET_FORCE)));
    if (model->window == WINDOW_FADES) {
        hypothesis_free(&guess, evidence, SET_HOLD_TIME, number_value(window));
    } else if (model_has_window(model) && !(evidence->fixed & setting_bit(SET_HOLD_TIME))) {
        guess.settings.value[SET_HOLD_TIME] = number_value(window);
        guess.complexity++;
    }
    for (int i = 0; i < MAX_FITTED_JUMPS; i++)
        guess.press[i] = (Press){
            FRAME_LIMIT,
            i == 0 || evidence->jump[i] == NULL || evidence->jump[i]->air_number == 0 ? lead : 0};
    return guess;
}

// Gravity shows only once the window has closed, so a start is fitted to a few frames past it. Drag
// and an early release act before that, and each gets a start of its own.
static void add_starts(Frontier *frontier, Evidence *evidence, Hypothesis guess, int window) {
    // In whole pixels, drag and a release show no sooner than any other rule, and are found as
    // those are.
    const bool is_fine = evidence->log->step < 1;
    const int least = max_int(2, window - guess.press[0].lead + (is_fine || window == 0 ? 2 : 4));
    for (int has_drag = 0; has_drag <= ((window > 0 && is_fine) || evidence->is_thorough);
         has_drag++) {
        Hypothesis start = guess;
        if (has_drag && !hypothesis_free(&start, evidence, SET_DRAG, first_drag(&start.settings)))
            return;
        if (hypothesis_extend(&start, evidence, least + has_drag)) {
            frontier_add(frontier, &start);
            if (start.frames > least + 2)
                return;
        }
        if (settings_model(&guess.settings)->window != WINDOW_FADES ||
            (evidence->fixed & setting_bit(SET_HOLD_TIME)) || !(is_fine || evidence->is_thorough))
            continue;
        start = guess;
        start.press[0].hold = window;
        start.settings.value[SET_HOLD_TIME].number = 1.5 * window;
        start.complexity++;
        if ((!has_drag ||
             hypothesis_free(&start, evidence, SET_DRAG, first_drag(&start.settings))) &&
            hypothesis_extend(&start, evidence, least + has_drag))
            frontier_add(frontier, &start);
    }
}

// A thrust's moves grow at first, and a launch's do not.
static double logged_move(const Evidence *evidence, int frame) {
    return log_height(evidence->log, evidence->jump[0], frame) -
           log_height(evidence->log, evidence->jump[0], frame - 1);
}

static double fastest_move(const Evidence *evidence, int first, int last) {
    double fastest = 0;
    for (int frame = max_int(1, first); frame <= min_int(last, log_frames(evidence->jump[0]));
         frame++)
        fastest = fmax(fastest, logged_move(evidence, frame));
    return fastest;
}

// A launch's first move is its fastest. A thrust's moves grow, unless it lasts only a frame or two.
static bool could_start(const Model *model, const Evidence *evidence) {
    const double noise = 4.04 * evidence->log->noise + follow_margin(evidence->jump[0]);
    const double growth = fastest_move(evidence, 2, LOG_MAX_FRAMES) - logged_move(evidence, 1);
    return model->launches ? growth <= noise : growth > (evidence->is_thorough ? -noise : 0);
}

// A thrust's window closes at the fastest move, and a fade's after it. Drag slows a sustain a
// little.
static bool could_close(const Model *model, const Evidence *evidence, int frame) {
    const double fastest = fastest_move(evidence, 1, LOG_MAX_FRAMES);
    const double near =
        fastest_move(evidence, model->window == WINDOW_FADES ? 1 : frame - 1, frame + 1);
    return near >= (model->window == WINDOW_SUSTAINS ? 0.6 * fastest
                                                     : fastest - 2.02 * evidence->log->noise);
}

static void try_model(Frontier *frontier, Evidence *evidence, const Settings *settings, int index,
                      int lead) {
    enum { EARLY_EXPANSIONS = 3, MAX_WINDOW = 60 };
    const Model *model = model_at(index);
    const int rise = rising_frames(evidence);
    const int longest = model_has_window(model) ? min_int(MAX_WINDOW, rise + 1) : 0;
    // A fade's hold-time is fitted, so in whole pixels a start need only be near it.
    const int stride =
        model->window == WINDOW_FADES && evidence->log->step >= 1 && !evidence->is_thorough ? 4 : 1;
    for (int window = model_has_window(model);
         window <= longest && is_searching(frontier, evidence); window += stride)
        if (window == 0 || could_close(model, evidence, window - lead))
            add_starts(frontier, evidence, first_guess(settings, evidence, index, lead, window),
                       window);
    // The plain jump, or one that gets near the apex, is likely right, and trying it first saves
    // making the rest.
    expand_best(frontier, evidence, EARLY_EXPANSIONS, model_has_window(model) ? rise * 3 / 4 : 0);
}

Hypothesis search_from_scratch(const Settings *settings, Evidence *evidence) {
    // How many of a thrust's first moves can have been too small to show.
    const int unseen =
        log_height(evidence->log, evidence->jump[0], 1) < 8 * evidence->log->noise ? 2 : 0;
    const int least_lead =
        settings_jump(settings).order == ORDER_MOVE_FIRST && settings_jump(settings).substeps == 1;
    const bool is_model_fixed = evidence->fixed & setting_bit(SET_MODEL);
    const Hypothesis nearest =
        first_guess(settings, evidence, (int)settings->value[SET_MODEL].number, 0,
                    !settings_model(settings)->launches);
    Frontier *frontier = frontier_make(&nearest);
    for (int hidden = 0; hidden <= unseen; hidden++) {
        for (int index = 0; model_at(index); index++) {
            const Model *model = model_at(index);
            const bool is_possible = is_model_fixed ? model == settings_model(settings)
                                                    : !model->cuts && could_start(model, evidence);
            if (is_possible && (hidden == 0 || !model->launches))
                try_model(frontier, evidence, settings, index,
                          model->launches ? 0 : least_lead + hidden);
        }
    }
    return search(frontier, evidence);
}

Hypothesis search_on(const Hypothesis *hypothesis, Evidence *evidence) {
    Hypothesis start = *hypothesis;
    hypothesis_extend(&start, evidence, hypothesis->frames);
    Frontier *frontier = frontier_make(&start);
    frontier_add(frontier, &start);
    return search(frontier, evidence);
}
