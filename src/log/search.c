#include "log/search.h"

#include "log/rules.h"
#include "settings/scale.h"

#include <math.h>
#include <stdlib.h>

static bool is_searching(const Frontier *frontier, const Evidence *evidence) {
    return frontier->furthest.frames < evidence_frames(evidence) && evidence->work_left > 0;
}

// Expands the best hypothesis up to `times` times, while it follows at least `min_frames`.
static void expand_best(Frontier *frontier, Evidence *evidence, int times, int min_frames) {
    for (; times > 0 && frontier->count > 0 &&
           frontier->item[frontier->count - 1].frames >= min_frames &&
           is_searching(frontier, evidence);
         times--) {
        const Hypothesis parent = frontier->item[--frontier->count];
        rules_try_all(&parent, evidence, frontier);
    }
}

// Runs the search to its end, and frees the frontier.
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
                              int hidden_frames, int window) {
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
    hypothesis_add_parameter(
        &guess, evidence, SET_GRAVITY,
        number_value(gravity * scale_of_per_frame(&guess.settings, SET_GRAVITY)));
    hypothesis_add_parameter(&guess, evidence, SET_FORCE,
                             number_value(force * settings_amount(settings, SET_MASS) *
                                          scale_of_per_frame(&guess.settings, SET_FORCE)));
    if (model->window == WINDOW_FADES) {
        hypothesis_add_parameter(&guess, evidence, SET_HOLD_TIME, number_value(window));
    } else if (model_has_window(model) && !(evidence->fixed & setting_bit(SET_HOLD_TIME))) {
        guess.settings.value[SET_HOLD_TIME] = number_value(window);
        guess.complexity++;
    }
    for (int i = 0; i < MAX_FITTED_JUMPS; i++)
        guess.press[i] = (Press){FRAME_LIMIT, i == 0 || evidence->jump[i] == NULL ||
                                                      evidence->jump[i]->air_number == 0
                                                  ? hidden_frames
                                                  : 0};
    return guess;
}

// Adds starting hypotheses for one length of the window (the frames in which the button acts).
// Gravity shows only after the window, so each is fitted to a few frames past it. Drag and an early
// release act sooner, so each gets a starting hypothesis of its own.
static void add_starts(Frontier *frontier, Evidence *evidence, Hypothesis guess, int window) {
    // In a log of whole pixels, drag and a release do not show that early, and are left to
    // rules_try_all.
    const bool is_fine = evidence->log->step < 1;
    const int min_frames =
        max_int(2, window - guess.press[0].hidden_frames + (is_fine || window == 0 ? 2 : 4));
    for (int has_drag = 0; has_drag <= ((window > 0 && is_fine) || evidence->is_thorough);
         has_drag++) {
        Hypothesis start = guess;
        if (has_drag && !hypothesis_add_parameter(&start, evidence, SET_DRAG,
                                                  rules_initial_drag(&start.settings)))
            return;
        if (hypothesis_extend(&start, evidence, min_frames + has_drag)) {
            frontier_add(frontier, &start);
            if (start.frames > min_frames + 2)
                return;
        }
        if (settings_model(&guess.settings)->window != WINDOW_FADES ||
            (evidence->fixed & setting_bit(SET_HOLD_TIME)) || !(is_fine || evidence->is_thorough))
            continue;
        start = guess;
        start.press[0].hold = window;
        start.settings.value[SET_HOLD_TIME].number = 1.5 * window;
        start.complexity++;
        if ((!has_drag || hypothesis_add_parameter(&start, evidence, SET_DRAG,
                                                   rules_initial_drag(&start.settings))) &&
            hypothesis_extend(&start, evidence, min_frames + has_drag))
            frontier_add(frontier, &start);
    }
}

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

// Whether the jump could start as this model does. A launch's first move is its fastest. A thrust's
// moves grow, unless it lasts only a frame or two.
static bool could_start(const Model *model, const Evidence *evidence) {
    const double noise =
        MOVE_DIFFERENCE_ERROR * evidence->log->noise + log_collision_margin(evidence->jump[0]);
    const double growth = fastest_move(evidence, 2, LOG_MAX_FRAMES) - logged_move(evidence, 1);
    return model->launches ? growth <= noise : growth > (evidence->is_thorough ? -noise : 0);
}

// A sustain ends at no less than this fraction of its fastest move. It is below 1 to allow for
// drag.
#define MIN_SUSTAINED_FRACTION 0.6

// Whether the model's window could end on this frame. A thrust's ends at the fastest move, and a
// fade's after it.
static bool could_end_window(const Model *model, const Evidence *evidence, int frame) {
    const double fastest = fastest_move(evidence, 1, LOG_MAX_FRAMES);
    const double near =
        fastest_move(evidence, model->window == WINDOW_FADES ? 1 : frame - 1, frame + 1);
    return near >= (model->window == WINDOW_SUSTAINS ? MIN_SUSTAINED_FRACTION * fastest
                                                     : fastest - MOVE_ERROR * evidence->log->noise);
}

static void try_model(Frontier *frontier, Evidence *evidence, const Settings *settings, int index,
                      int hidden_frames) {
    // Both limit the time spent on one model. MAX_WINDOW is a second at 60 frames a second.
    enum { EARLY_EXPANSIONS = 3, MAX_WINDOW = 60 };
    const Model *model = model_at(index);
    const int rise = rising_frames(evidence);
    const int longest = model_has_window(model) ? min_int(MAX_WINDOW, rise + 1) : 0;
    // A fade's hold-time is fitted, so in a log of whole pixels every fourth window is enough.
    const int stride =
        model->window == WINDOW_FADES && evidence->log->step >= 1 && !evidence->is_thorough ? 4 : 1;
    for (int window = model_has_window(model);
         window <= longest && is_searching(frontier, evidence); window += stride)
        if (window == 0 || could_end_window(model, evidence, window - hidden_frames))
            add_starts(frontier, evidence,
                       first_guess(settings, evidence, index, hidden_frames, window), window);
    // Expand a plain jump, or one that follows most of the rise, straight away. It is likely to be
    // right, and then the other models need not be tried.
    expand_best(frontier, evidence, EARLY_EXPANSIONS, model_has_window(model) ? rise * 3 / 4 : 0);
}

// In multiples of the noise. Before a first move this small, others may have been rounded to 0.
enum { SMALL_FIRST_MOVE = 8 };

Hypothesis search_from_scratch(const Settings *settings, Evidence *evidence) {
    // How many of a thrust's first moves can have been too small to show.
    const int max_extra_hidden =
        log_height(evidence->log, evidence->jump[0], 1) < SMALL_FIRST_MOVE * evidence->log->noise
            ? 2
            : 0;
    const int min_hidden_frames =
        settings_jump(settings).order == ORDER_MOVE_FIRST && settings_jump(settings).substeps == 1;
    const bool is_model_fixed = evidence->fixed & setting_bit(SET_MODEL);
    const Hypothesis fallback =
        first_guess(settings, evidence, (int)settings->value[SET_MODEL].number, 0,
                    !settings_model(settings)->launches);
    Frontier *frontier = frontier_make(&fallback);
    for (int extra_hidden = 0; extra_hidden <= max_extra_hidden; extra_hidden++) {
        for (int index = 0; model_at(index); index++) {
            const Model *model = model_at(index);
            const bool is_possible = is_model_fixed ? model == settings_model(settings)
                                                    : !model->cuts && could_start(model, evidence);
            if (is_possible && (extra_hidden == 0 || !model->launches))
                try_model(frontier, evidence, settings, index,
                          model->launches ? 0 : min_hidden_frames + extra_hidden);
        }
    }
    return search(frontier, evidence);
}

Hypothesis search_resume(const Hypothesis *hypothesis, Evidence *evidence) {
    Hypothesis start = *hypothesis;
    hypothesis_extend(&start, evidence, hypothesis->frames);
    Frontier *frontier = frontier_make(&start);
    frontier_add(frontier, &start);
    return search(frontier, evidence);
}
