#include "game/trial.h"

#include "game/outline.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>

// The fall is followed for twice as long as the rise, and for at least this many steps, which
// reach the terminal speed of most games.
enum { MIN_FALL_STEPS = 100 };

// In Hz, for a game that sets no frame rate.
enum { DEFAULT_RATE = 60 };

// Rates that differ by less than this are the same, and need no second run.
static const double RATE_TOLERANCE = 1e-9;

static bool has_scenes(const Codebase *codebase) {
    for (int i = 0; i < codebase->files.count; i++)
        if (path_has_extension(codebase->files.items[i].path, "tscn unity prefab"))
            return true;
    return false;
}

// Runs a scenario, and keeps it if its result is the best so far. True if the player jumps.
static bool attempt(Trial *trial, Scenario scenario) {
    scenario.press = PRESS_FRAME;
    scenario.release = INT32_MAX;
    Track track = track_follow(&trial->walker, scenario, 1);
    // Another button may make the player dash or climb, so it counts only if it reaches this
    // launch.
    if ((scenario.buttons != BUTTONS_NAMED_JUMP && !trial->walker.has_reached_launch) ||
        (track.rise > 0 && !(track.height > 0)))
        track_free(&track);
    TrialResult result = track.rise > 0 ? (scenario.is_forced ? TRIAL_FORCED : TRIAL_NATURAL)
                         : track.motion.launch || track.motion.unknown_force ? TRIAL_NO_APEX
                                                                             : TRIAL_NO_JUMP;
    bool is_better = result > trial->result || trial->result == TRIAL_NO_JUMP;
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

// Finds the single button that jumps, since a group of buttons may include the run button too.
static void narrow_to_one_button(Trial *trial) {
    Walker *walker = &trial->walker;
    Scenario alone = trial->scenario;
    alone.buttons = BUTTONS_ONE;
    for (int i = 0; i < walker->seen_button_count; i++) {
        alone.button = walker->seen_button[i];
        if (!button_is_in_group(alone.button, trial->scenario.buttons))
            continue;
        walker->motion = (Motion){.lift_off_frame = -1};
        Track track = track_follow(walker, alone, 1);
        bool jumps = track.rise >= MIN_RISE_STEPS && track.height > 0;
        track_free(jumps ? &trial->track : &track);
        if (jumps) {
            trial->track = track;
            trial->scenario = alone;
            return;
        }
    }
}

// The usual buttons come first, and then each of the others that the code asks about.
static bool try_buttons(Trial *trial, Scenario scenario) {
    const Walker *walker = &trial->walker;
    for (scenario.buttons = BUTTONS_NAMED_JUMP; scenario.buttons <= BUTTONS_LETTERS;
         scenario.buttons++) {
        if (!attempt(trial, scenario))
            continue;
        if (scenario.buttons == BUTTONS_LETTERS)
            narrow_to_one_button(trial);
        return true;
    }
    for (int i = 0; i < walker->seen_button_count && trial->result == TRIAL_NO_JUMP; i++) {
        scenario.button = walker->seen_button[i];
        if (attempt(trial, scenario))
            return true;
    }
    return false;
}

static bool try_all(Trial *trial, Scenario scenario) {
    if (try_buttons(trial, scenario))
        return true;
    scenario.is_forced = true;
    if (attempt(trial, scenario))
        return true;
    scenario.calls_launch = true;
    if (attempt(trial, scenario))
        return true;
    scenario.runs_launch_only = true;
    return (trial->route.is_short || trial->platform != &PLATFORM_LOOP) && !trial->route.is_flag &&
           attempt(trial, scenario);
}

// Finds a scenario in which the player jumps. A run that lacked values is repeated, with those
// names now looked up.
static void find_scenario(Trial *trial) {
    enum { RETRIES = 3 }; // each may find further names to look up, at the cost of a full run
    const Walker *walker = &trial->walker;
    bool jumps = false;
    for (size_t wanted = SIZE_MAX, tries = 0; wanted != walker->wanted.count && tries < RETRIES;
         tries++) {
        wanted = walker->wanted.count;
        trial->result = TRIAL_NO_JUMP;
        trial->walker.motion = (Motion){.lift_off_frame = -1};
        jumps = try_all(trial, (Scenario){.is_forced = false});
    }
    if (!jumps && trial->result == TRIAL_NO_APEX && trial->route.is_short)
        jumps = try_all(trial, (Scenario){.counts_delta_in_frames = true});
    // Most games' y points down, but not all.
    if (!jumps && trial->result == TRIAL_NO_APEX && trial->platform == &PLATFORM_LOOP) {
        trial->walker.up = 1;
        jumps = try_all(trial, (Scenario){.is_forced = false});
    }
    if (jumps || (trial->platform == &PLATFORM_LOOP && !trial->route.is_short))
        return;
    Track outline = outline_follow(&trial->walker);
    bool is_like_jump = outline.rise >= MIN_RISE_STEPS && outline.height > 0;
    track_free(is_like_jump ? &trial->track : &outline);
    if (is_like_jump) {
        trial->track = outline;
        trial->result = TRIAL_OUTLINE;
    }
}

static void set_up(Trial *trial, Codebase *codebase, const Placement *placement, double rate) {
    if (trial->walker.codebase)
        walker_free(&trial->walker);
    track_free(&trial->track);
    trial->result = TRIAL_NO_JUMP;
    walker_start(&trial->walker, codebase, &trial->route, trial->platform, rate);
    trial->platform->set_up(&trial->walker, placement);
    track_prepare(&trial->walker);
}

// Where a scene or a resource was named, only the instances that load it count, if any does.
static void keep_users_of_entry(Trial *trial, Codebase *codebase) {
    Placements users = {0};
    if (codebase->entry == NO_FILE || codebase->files.items[codebase->entry].is_script)
        return;
    for (int i = 0; i < trial->instances.count; i++) {
        set_up(trial, codebase, &trial->instances.items[i], DEFAULT_RATE);
        if (trial->walker.has_loaded[codebase->entry])
            LIST_ADD(users, trial->instances.items[i]);
    }
    if (users.count == 0)
        return;
    free(trial->instances.items);
    trial->instances = users;
}

void trial_start(Trial *trial, Codebase *codebase, Node *launch, bool is_short) {
    const Platform *platform = platform_of(codebase, launch->file);
    *trial = (Trial){.route = route_find(codebase, launch, platform->callbacks, is_short),
                     .platform = platform,
                     .has_scenes = has_scenes(codebase)};
    trial->instances = platform_placements(platform, codebase, &trial->route);
    keep_users_of_entry(trial, codebase);
    trial->placements = placements_distinct(&trial->instances);
}

const Placement *trial_first_placement(const Trial *trial) {
    return trial->placements.count > 0 ? &trial->placements.items[0] : NULL;
}

void trial_run(Trial *trial, Codebase *codebase, const Placement *placement, double rate) {
    Walker *walker = &trial->walker;
    set_up(trial, codebase, placement, rate > 0 ? rate : DEFAULT_RATE);
    find_scenario(trial);
    double asked = term_at(&walker->terms, walker->found_rate)->value;
    if (rate == 0 && asked > 0 && fabs(asked - walker->rate) > RATE_TOLERANCE) {
        set_up(trial, codebase, placement, asked);
        find_scenario(trial);
    }
    if (trial->result < TRIAL_FORCED)
        return;
    // The first jump found the speed and position slots. With those known, this run starts from a
    // correct standing state.
    walker->motion = trial->track.motion;
    walker->counts_drawn_frames = trial->track.motion.moves_when_drawn;
    Track track =
        track_follow(walker, trial->scenario, max_int(MIN_FALL_STEPS, 2 * trial->track.rise));
    track_free(track.rise > 0 ? &trial->track : &track);
    if (track.rise > 0)
        trial->track = track;
}

void trial_run_best(Trial *trial, Codebase *codebase) {
    // Each costs a full run. The rest are still compared with the one that is shown.
    enum { PLACEMENTS_TRIED = 3 };
    Placement *placements = trial->placements.items;
    const int count = min_int(trial->placements.count, PLACEMENTS_TRIED);
    trial_run(trial, codebase, trial_first_placement(trial), 0);
    for (int i = 1; i < count && trial->result != TRIAL_NATURAL; i++) {
        const Placement tried = placements[i];
        trial_run(trial, codebase, &tried, 0);
        if (trial->result == TRIAL_NATURAL) {
            placements[i] = placements[0];
            placements[0] = tried;
        } else if (i == count - 1) {
            trial_run(trial, codebase, &placements[0], 0);
        }
    }
}

void trial_free(Trial *trial) {
    if (trial->walker.codebase)
        walker_free(&trial->walker);
    track_free(&trial->track);
    free(trial->instances.items);
    free(trial->placements.items);
}
