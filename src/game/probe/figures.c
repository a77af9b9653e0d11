#include "game/probe/figures.h"

#include "design/study.h"

#include <math.h>

// A fall of this many steps reaches the terminal speed of most games.
enum { LONG_FALL_STEPS = 100 };

static Track follow(Trial *trial, unsigned run, Extent extent) {
    Game *game = trial->walker.game;
    Scenario scenario = trial->scenario;
    if (run == RUN_TAP)
        scenario.release = scenario.press + TAP_HOLD;
    game->motion = trial->track.motion;
    game->record->run = run;
    const Track track = run == RUN_RUNNING ? track_follow_running(&trial->walker, scenario)
                                           : track_follow(&trial->walker, scenario, extent);
    game->record->run = 0;
    game->motion = trial->track.motion;
    return track;
}

// A player who does not run may lack a value that can be looked up, or be held by a wrong guess.
static Track find_run(Trial *trial) {
    enum { MAX_TRIED = 6 };
    Walker *walker = &trial->walker;
    Record *record = walker->game->record;
    const size_t wanted = walker->game->wanted.count;
    Track running = follow(trial, RUN_RUNNING, TO_LANDING);
    if (isnan(running.distance) && walker->game->wanted.count > wanted) {
        track_free(&running);
        running = follow(trial, RUN_RUNNING, TO_LANDING);
    }
    for (int i = 0, tried = 0;
         i < record->choices.count && tried < MAX_TRIED && !running.run_up.first; i++) {
        const Choice choice = record->choices.items[i];
        if (choice.reason || !(choice.runs & RUN_RUNNING))
            continue;
        tried++;
        record->for_run = (Assumption){choice.name, choice.other};
        guesser_try(walker, NULL);
        track_free(&running);
        running = follow(trial, RUN_RUNNING, TO_LANDING);
    }
    if (isnan(running.distance))
        record->for_run = (Assumption){0};
    guesser_try(walker, NULL);
    return running;
}

Probes probes_follow_standing(Trial *trial) {
    if (trial->result == TRIAL_OUTLINE)
        return (Probes){.running.distance = NAN};
    const Extent long_fall = {max_int(LONG_FALL_STEPS, 2 * trial->track.rise), true};
    Track held = follow(trial, RUN_HELD, long_fall);
    track_free(held.rise > 0 ? &trial->track : &held);
    if (held.rise > 0)
        trial->track = held;
    return (Probes){.tap = follow(trial, RUN_TAP, TO_APEX), .running.distance = NAN};
}

Probes probes_follow(Trial *trial) {
    Probes probes = probes_follow_standing(trial);
    if (trial->result != TRIAL_OUTLINE)
        probes.running = find_run(trial);
    return probes;
}

void probes_free(Probes *probes) {
    track_free(&probes->tap);
    track_free(&probes->running);
}

static void take_held_figures(Figures *figures, const Track *held) {
    figures->of[METRIC_HEIGHT] = held->height;
    figures->of[METRIC_APEX] = held->apex;
    figures->of[METRIC_AIRTIME] = held->landing ? (double)held->landing : NAN;
}

// Where the launch had to be forced, a release that changes nothing may not have been heard.
static double tap_height(const Trial *trial, const Track *tap) {
    const bool is_heard = !trial->scenario.is_forced || trial->walker.game->has_tested_jump_button;
    if (tap->rise == 0 || (!is_heard && tap->height == trial->track.height))
        return NAN;
    return tap->height;
}

Figures probes_figures(const Trial *trial, const Probes *probes) {
    Figures figures;
    take_held_figures(&figures, &trial->track);
    figures.of[METRIC_MIN_HEIGHT] = tap_height(trial, &probes->tap);
    figures.of[METRIC_DISTANCE] = probes->running.distance;
    return figures;
}

static Figures figures_of_runs(Trial *trial, unsigned runs, Figures figures) {
    if (runs & RUN_HELD) {
        Track held = follow(trial, RUN_HELD, TO_LANDING);
        const bool jumps = held.rise >= MIN_RISE_STEPS;
        take_held_figures(&figures, &held);
        track_free(&held);
        if (!jumps)
            return figures_unknown();
    }
    if ((runs & RUN_TAP) && !isnan(figures.of[METRIC_MIN_HEIGHT])) {
        Track tap = follow(trial, RUN_TAP, TO_APEX);
        figures.of[METRIC_MIN_HEIGHT] = tap_height(trial, &tap);
        track_free(&tap);
    }
    if ((runs & RUN_RUNNING) && !isnan(figures.of[METRIC_DISTANCE])) {
        Track running = follow(trial, RUN_RUNNING, TO_LANDING);
        figures.of[METRIC_DISTANCE] = running.distance;
        track_free(&running);
    }
    return figures;
}

Figures figures_assuming(Trial *trial, const Assumptions *tried, unsigned runs,
                         const Figures *figures) {
    Figures result = figures_unknown();
    if (runs & RUN_SET_UP) {
        trial->tried = tried;
        trial_repeat(trial, 0);
        trial->tried = NULL;
        runs |= RUN_HELD | RUN_TAP | RUN_RUNNING;
    } else {
        guesser_try(&trial->walker, tried);
    }
    if (trial->result >= TRIAL_FORCED)
        result = figures_of_runs(trial, runs, *figures);
    guesser_try(&trial->walker, NULL);
    return result;
}
