#include "game/probe/trial.h"

#include "base/progress.h"
#include "game/guess/route.h"
#include "game/probe/outline.h"

#include <math.h>
#include <stdlib.h>

// Steps of evaluation, which take about a tenth of a second for each 700,000.
enum {
    SET_UP_STEPS = 600000,
    SEARCH_STEPS = 250000, // for all the tries to make the player jump
    OUTLINE_STEPS = 100000,
    JUMP_STEPS = 3000000 // for all the jumps once one is found
};

// In Hz, for a game that sets no frame rate.
enum { DEFAULT_RATE = 60 };

// Rates that differ by less than this are the same, and need no second run.
static const double RATE_TOLERANCE = 1e-9;

void trial_allow_steps(Trial *trial, long steps) {
    trial->walker.last_step = progress_goes_on() ? trial->walker.steps + steps : 0;
}

static TrialResult result_of(const Track *track, Scenario scenario) {
    if (track->rise > 0)
        return scenario.is_forced ? TRIAL_FORCED : TRIAL_NATURAL;
    if (track->motion.launch || track->motion.unknown_force)
        return TRIAL_NO_APEX;
    return TRIAL_NO_JUMP;
}

// Runs a scenario, and keeps it if its result is the best so far. True if the player jumps.
static bool attempt(Trial *trial, Scenario scenario) {
    if (walker_is_exhausted(&trial->walker))
        return false;
    scenario.press = PRESS_FRAME;
    scenario.release = NEVER;
    Track track = track_follow(&trial->walker, scenario, TO_APEX);
    // Another button may make the player dash or climb, so it counts only if it reaches this
    // launch.
    if ((scenario.buttons != BUTTONS_NAMED_JUMP && !trial->walker.game->has_reached_launch) ||
        (track.rise > 0 && !(track.height > 0)))
        track_free(&track);
    const TrialResult result = result_of(&track, scenario);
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
        trial->walker.game->motion = (Motion){.lift_off_frame = -1};
    return result >= TRIAL_FORCED;
}

// Finds the single button that jumps, since a group of buttons may include the run button too.
static void narrow_to_one_button(Trial *trial) {
    Walker *walker = &trial->walker;
    Scenario alone = trial->scenario;
    alone.buttons = BUTTONS_ONE;
    for (int i = 0; i < walker->game->seen_button_count; i++) {
        alone.button = walker->game->seen_button[i];
        if (!button_is_in_group(alone.button, trial->scenario.buttons))
            continue;
        walker->game->motion = (Motion){.lift_off_frame = -1};
        Track track = track_follow(walker, alone, TO_APEX);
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
static bool has_seen_group(const Game *game, Buttons group) {
    for (int i = 0; i < game->seen_button_count; i++)
        if (button_is_in_group(game->seen_button[i], group))
            return true;
    return false;
}

// An unknown condition may launch the player though the code has asked about none of these buttons.
static bool needs_other_buttons(const Game *game, Buttons group) {
    return !game->has_tested_jump_button && group < BUTTONS_LETTERS &&
           has_seen_group(game, BUTTONS_LETTERS);
}

// The usual buttons come first, and then each of the others that the code asks about.
static bool try_buttons(Trial *trial, Scenario scenario) {
    Game *game = trial->walker.game;
    for (scenario.buttons = BUTTONS_NAMED_JUMP; scenario.buttons <= BUTTONS_LETTERS;
         scenario.buttons++) {
        if (!attempt(trial, scenario))
            continue;
        if (needs_other_buttons(game, scenario.buttons)) {
            scenario.buttons = BUTTONS_LETTERS;
            trial->result = TRIAL_FORCED;
            attempt(trial, scenario);
            trial->result = TRIAL_NATURAL;
        }
        if (trial->scenario.buttons == BUTTONS_LETTERS)
            narrow_to_one_button(trial);
        return true;
    }
    for (int i = 0; i < game->seen_button_count && trial->result == TRIAL_NO_JUMP; i++) {
        scenario.button = game->seen_button[i];
        if (attempt(trial, scenario))
            return true;
    }
    return false;
}

// A forced launch may show that only a flag such as can_move is in the way.
static void try_with_gates_open(Trial *trial, Scenario scenario) {
    Walker *walker = &trial->walker;
    Record *record = walker->game->record;
    if (record->granted.count == 0 || record->uses_granted)
        return;
    record->uses_granted = true;
    guesser_try(walker, record->tried);
    walker->game->motion = (Motion){.lift_off_frame = -1};
    record->uses_granted = try_buttons(trial, scenario);
    guesser_try(walker, record->tried);
}

static bool try_forced(Trial *trial, Scenario scenario) {
    scenario.is_forced = true;
    if (attempt(trial, scenario))
        return true;
    scenario.calls_launch = true;
    if (attempt(trial, scenario))
        return true;
    scenario.runs_launch_only = true;
    if (trial->route.is_flag || (trial->platform == &PLATFORM_LOOP && !trial->route.is_short))
        return false;
    return attempt(trial, scenario);
}

static bool try_all(Trial *trial, Scenario scenario) {
    if (try_buttons(trial, scenario))
        return true;
    try_forced(trial, scenario);
    try_with_gates_open(trial, scenario);
    return trial->result >= TRIAL_FORCED;
}

// Finds a scenario in which the player jumps. A run that lacked values is repeated, with those
// names now looked up.
static void find_scenario(Trial *trial) {
    enum { RETRIES = 3 }; // each may find further names to look up, at the cost of a full run
    const Walker *walker = &trial->walker;
    bool jumps = false;
    for (size_t wanted = SIZE_MAX, tries = 0;
         wanted != walker->game->wanted.count && tries < RETRIES; tries++) {
        if (walker_is_exhausted(walker))
            break;
        wanted = walker->game->wanted.count;
        trial->result = TRIAL_NO_JUMP;
        trial->walker.game->motion = (Motion){.lift_off_frame = -1};
        jumps = try_all(trial, (Scenario){.is_forced = false});
    }
    if (!jumps && trial->result == TRIAL_NO_APEX && trial->route.is_short)
        jumps = try_all(trial, (Scenario){.counts_delta_in_frames = true});
    // Most games' y points down, but not all.
    if (!jumps && trial->result == TRIAL_NO_APEX && trial->platform == &PLATFORM_LOOP) {
        trial->walker.game->up = 1;
        jumps = try_all(trial, (Scenario){.is_forced = false});
    }
    if (jumps || (trial->platform == &PLATFORM_LOOP && !trial->route.is_short))
        return;
    trial_allow_steps(trial, OUTLINE_STEPS);
    Track outline = outline_follow(&trial->walker);
    bool is_like_jump = outline.rise >= MIN_RISE_STEPS && outline.height > 0;
    track_free(is_like_jump ? &trial->track : &outline);
    if (is_like_jump) {
        trial->track = outline;
        trial->result = TRIAL_OUTLINE;
    }
}

static void stop_game(Trial *trial) {
    if (!trial->walker.codebase)
        return;
    trial->earlier_steps = trial_steps(trial);
    guesser_detach(&trial->walker);
    game_free(&trial->walker);
}

static void set_up(Trial *trial, Codebase *codebase, const Placement *placement, double rate) {
    Walker *walker = &trial->walker;
    stop_game(trial);
    track_free(&trial->track);
    trial->result = TRIAL_NO_JUMP;
    trial->placement = placement;
    game_start(walker, codebase, &trial->route, trial->platform, rate);
    guesser_attach(walker, trial->given);
    guesser_try(walker, trial->tried);
    walker->game->record->run = RUN_SET_UP;
    trial_allow_steps(trial, SET_UP_STEPS);
    trial->platform->set_up(walker, placement);
    walker->game->record->run = RUN_FIRST_FRAMES;
    trial_allow_steps(trial, SEARCH_STEPS);
    track_prepare(walker);
    walker->game->record->run = 0;
    trial_allow_steps(trial, SEARCH_STEPS);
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

void trial_start(Trial *trial, Codebase *codebase, Node *launch, bool is_short,
                 const Assumptions *given) {
    const Platform *platform = platform_of(codebase, launch->file);
    *trial = (Trial){.route = route_find(codebase, launch, platform->callbacks, is_short),
                     .platform = platform,
                     .given = given,
                     .has_scenes = codebase_has_scenes(codebase)};
    trial->instances = platform_placements(platform, codebase, &GAME_GUESSER, &trial->route);
    keep_users_of_entry(trial, codebase);
    trial->placements = placements_distinct(&trial->instances);
}

const Placement *trial_first_placement(const Trial *trial) {
    return trial->placements.count > 0 ? &trial->placements.items[0] : NULL;
}

// The first jump found the speed and position slots. With those known, this one starts from a
// correct standing state.
static void follow_from_rest(Trial *trial) {
    Game *game = trial->walker.game;
    trial_allow_steps(trial, JUMP_STEPS);
    game->motion = trial->track.motion;
    game->counts_drawn_frames = trial->track.motion.moves_when_drawn;
    game->record->run = RUN_HELD;
    Track track = track_follow(&trial->walker, trial->scenario, TO_APEX);
    game->record->run = 0;
    if (track.rise == 0) {
        game->motion = trial->track.motion;
        track_free(&track);
        return;
    }
    track_free(&trial->track);
    trial->track = track;
}

void trial_run(Trial *trial, Codebase *codebase, const Placement *placement, double rate) {
    Walker *walker = &trial->walker;
    set_up(trial, codebase, placement, rate > 0 ? rate : DEFAULT_RATE);
    find_scenario(trial);
    double asked = term_at(&walker->terms, walker->game->found_rate)->value;
    if (rate == 0 && asked > 0 && fabs(asked - walker->game->rate) > RATE_TOLERANCE) {
        set_up(trial, codebase, placement, asked);
        find_scenario(trial);
    }
    if (trial->result >= TRIAL_FORCED)
        follow_from_rest(trial);
}

void trial_resume(Trial *trial) {
    const Route *route = &trial->route;
    trial->route = route_find(trial->walker.codebase, route->launch, trial->platform->callbacks,
                              route->is_short);
}

long trial_steps(const Trial *trial) {
    // The time to make a slot and restore it for each jump, and to search a node, in steps.
    enum { STEPS_PER_SLOT = 5, SEARCHES_PER_STEP = 6 };
    const Walker *walker = &trial->walker;
    return trial->earlier_steps + walker->steps + (long)STEPS_PER_SLOT * walker->heap.slots.count +
           walker->searched / SEARCHES_PER_STEP;
}

void trial_repeat(Trial *trial, double rate) {
    Walker *walker = &trial->walker;
    Map wanted = walker->game->wanted;
    const double up = walker->game->up;
    Record *record = walker->game->record;
    const Assumptions granted = record->granted;
    const bool uses_granted = record->uses_granted;
    walker->game->wanted = (Map){0};
    record->granted = (Assumptions){0};
    set_up(trial, walker->codebase, trial->placement, rate > 0 ? rate : walker->game->rate);
    map_free(&walker->game->wanted);
    walker->game->wanted = wanted;
    walker->game->up = up;
    walker->game->record->granted = granted;
    walker->game->record->uses_granted = uses_granted;
    guesser_try(walker, trial->tried);
    if (attempt(trial, trial->scenario))
        follow_from_rest(trial);
}

void trial_move(Trial *trial, const Placement *placement) {
    const bool had_jump = trial->result >= TRIAL_FORCED;
    trial->placement = placement;
    if (had_jump)
        trial_repeat(trial, 0);
    if (trial->result < TRIAL_FORCED)
        trial_run(trial, trial->walker.codebase, placement, 0);
}

void trial_run_best(Trial *trial, Codebase *codebase) {
    // Each costs a full run. The rest are still compared with the one that is shown.
    enum { PLACEMENTS_TRIED = 3 };
    Placement *placements = trial->placements.items;
    const int count = min_int(trial->placements.count, PLACEMENTS_TRIED);
    trial_run(trial, codebase, trial_first_placement(trial), 0);
    for (int i = 1; i < count && trial->result != TRIAL_NATURAL; i++) {
        if (i == 1 && trial_steps(trial) > SEARCH_STEPS / 2)
            return;
        const Placement tried = placements[i];
        trial_run(trial, codebase, &placements[i], 0);
        if (trial->result == TRIAL_NATURAL) {
            trial->placement = &placements[0];
            placements[i] = placements[0];
            placements[0] = tried;
        } else if (i == count - 1) {
            trial_run(trial, codebase, &placements[0], 0);
        }
    }
}

void trial_free(Trial *trial) {
    stop_game(trial);
    track_free(&trial->track);
    free(trial->instances.items);
    free(trial->placements.items);
}
