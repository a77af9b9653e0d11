#include "game/trial.h"

#include "io/path.h"

#include <math.h>
#include <stdlib.h>

// Enough of the fall to reach the terminal speed of most games.
enum { FALL_STEPS = 100 };

static bool has_scenes(const Codebase *codebase) {
    for (int i = 0; i < codebase->files.count; i++)
        if (path_has_extension(codebase->files.items[i].path, "tscn unity prefab"))
            return true;
    return false;
}

void trial_start(Trial *trial, Codebase *codebase, Node *launch) {
    const Platform *platform = platform_of(codebase, launch->file);
    *trial = (Trial){.route = route_find(codebase, launch, platform->callbacks), .platform = platform, .has_scenes = has_scenes(codebase)};
    trial->placements = platform_placements(platform, codebase, &trial->route);
}

// Keeps the scenario if it does better than any so far.
static bool attempt(Trial *trial, Scenario scenario) {
    scenario.press = PRESS_FRAME;
    scenario.release = INT32_MAX;
    Track track = track_follow(&trial->walker, scenario, 1);
    TrialResult result = track.rise > 0 ? (scenario.is_forced ? TRIAL_FORCED : TRIAL_NATURAL)
                         : track.motion.launch || track.motion.unknown_force ? TRIAL_NO_TOP : TRIAL_NO_JUMP;
    bool is_better = result > trial->result;
    if (is_better) {
        track_free(&trial->track);
        trial->track = track;
        trial->scenario = scenario;
        trial->result = result;
    } else {
        track_free(&track);
    }
    if (result < TRIAL_FORCED)
        trial->walker.motion = (Motion){.lift_off_frame = -1};
    return result >= TRIAL_FORCED;
}

static bool try_buttons(Trial *trial, bool calls_roots) {
    for (Buttons buttons = BUTTONS_NAMED_JUMP; buttons <= BUTTONS_LETTERS; buttons++)
        if (attempt(trial, (Scenario){buttons, .calls_roots = calls_roots}))
            return true;
    return false;
}

// Forcing the launch shows which button its condition tests, and that may then be enough.
static bool try_forcing(Trial *trial, bool calls_roots, bool calls_launch) {
    Scenario scenario = {BUTTONS_NAMED_JUMP, .calls_launch = calls_launch, .calls_roots = calls_roots, .is_forced = true};
    trial->walker.learnt_button = NULL;
    bool jumps = attempt(trial, scenario);
    if (!trial->walker.learnt_button)
        return jumps;
    scenario.buttons = BUTTONS_LEARNT;
    scenario.is_forced = false;
    if (attempt(trial, scenario))
        return true;
    if (jumps)
        trial->scenario.buttons = BUTTONS_LEARNT;
    return jumps;
}

static void find_scenario(Trial *trial) {
    bool has_roots = trial->platform == &PLATFORM_LOOP;
    if (!try_buttons(trial, false) && !try_forcing(trial, false, false) && !(has_roots && try_buttons(trial, true)))
        try_forcing(trial, has_roots, true);
}

static void set_up(Trial *trial, Codebase *codebase, int placement, double rate) {
    if (trial->walker.codebase)
        walker_free(&trial->walker);
    track_free(&trial->track);
    trial->result = TRIAL_NO_JUMP;
    walker_start(&trial->walker, codebase, &trial->route, trial->platform, rate);
    trial->platform->set_up(&trial->walker, placement < trial->placements.count ? &trial->placements.items[placement] : NULL);
    heap_save(&trial->walker.heap);
}

void trial_run(Trial *trial, Codebase *codebase, int placement, double rate) {
    Walker *walker = &trial->walker;
    set_up(trial, codebase, placement, rate > 0 ? rate : 60);
    find_scenario(trial);
    double asked = term_at(&walker->terms, walker->found_rate)->value;
    if (rate == 0 && asked > 0 && fabs(asked - walker->rate) > 1e-9) {
        set_up(trial, codebase, placement, asked);
        find_scenario(trial);
    }
    if (trial->result < TRIAL_FORCED)
        return;
    // The first jump found the speed and the position. Knowing them, the player can stand properly.
    walker->motion = trial->track.motion;
    walker->counts_drawn_frames = trial->track.motion.moves_when_drawn;
    Track track = track_follow(walker, trial->scenario, FALL_STEPS);
    track_free(track.rise > 0 ? &trial->track : &track);
    if (track.rise > 0)
        trial->track = track;
}

void trial_free(Trial *trial) {
    if (trial->walker.codebase)
        walker_free(&trial->walker);
    track_free(&trial->track);
    free(trial->placements.items);
}
