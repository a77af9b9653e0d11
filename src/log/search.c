#include "log/search.h"

#include "log/rules.h"
#include "settings/scale.h"

#include <math.h>
#include <stdlib.h>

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
        rules_try_all(&parent, evidence, frontier);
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
        if (has_drag &&
            !hypothesis_free(&start, evidence, SET_DRAG, rules_first_drag(&start.settings)))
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
             hypothesis_free(&start, evidence, SET_DRAG, rules_first_drag(&start.settings))) &&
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
