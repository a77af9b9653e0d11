#include "game/probe/track.h"

#include "base/progress.h"
#include "game/guess/trigger.h"

#include <math.h>
#include <stdlib.h>

enum {
    WAIT_FRAMES = 16,        // for a crouch before the jump
    FIRST_FRAME = 2,         // the frames before it are followed once, by track_prepare
    SETTLING_FRAMES = 90,    // for a speed that goes on growing while the player stands
    MAX_RISE_STEPS = 400,    // a longer rise is taken to have no apex
    MAX_UNSLOWED_STEPS = 96, // and so is one that goes this far without slowing
    MAX_FALL_STEPS = 800,    // a longer fall is taken to have no landing
    MAX_RUN_UP = 300, // frames; a run that is still gaining speed after them has no top speed
    STEADY_STEPS = 6  // drawn frames and physics steps repeat their pattern within this many
};

// A difference smaller than this share of the height is rounding error.
static const double TIE_TOLERANCE = 1e-9;

// A run that gains less than this share of its speed in STEADY_STEPS is at its top speed.
static const double RUN_TOLERANCE = 2e-4;

// Resets the walker for a new jump, keeping the speed and position slots that an earlier one found.
static void begin(Walker *walker, Scenario scenario) {
    Game *game = walker->game;
    const Motion known = game->motion;
    if (!progress_goes_on())
        walker->last_step = 0;
    heap_restore(&walker->heap);
    game->scenario = scenario;
    game->drawn_frames = FIRST_FRAME;
    game->motion = (Motion){.lift_off_frame = -1, .up = game->up};
    game->has_reached_launch = false;
    game->trigger = (TriggerProgress){.phase = TRIGGER_WAITS};
    walker->essential_marks = MARKS_OF_ROUTE;
    if (known.lift_off_frame < 0)
        return;
    game->motion.speed = known.speed;
    game->motion.position = known.position;
    game->motion.position_statement = known.position_statement;
    game->motion.up = known.up;
    game->motion.is_moved_by_engine = known.is_moved_by_engine && !known.position;
    game->motion.running_body = known.body;
}

static void follow_frame(Walker *walker, int frame) {
    Motion *motion = &walker->game->motion;
    walker->frame = frame;
    walker->flow = FLOW_NORMAL;
    walker->game->has_polled = false;
    motion->moved = motion->speed_at_move = motion->threshold = 0;
    motion->change_count = motion->move_count = 0;
    motion->across[0] = motion->across[1] = 0;
    motion->is_across_unknown = false;
    walker->game->platform->step(walker);
    const Trigger *trigger = walker->game->scenario.trigger;
    if (walker->game->trigger.phase == TRIGGER_IS_DUE && trigger->entry &&
        frame == walker->game->trigger.due_frame)
        platform_enter_trigger(walker, trigger);
}

void track_prepare(Walker *walker) {
    walker->game->scenario = (Scenario){.press = PRESS_FRAME, .release = NEVER};
    for (int i = 0; walker->game->route->is_never_stopped && i < SETTLING_FRAMES; i++)
        follow_frame(walker, 0);
    for (int frame = 0; frame < FIRST_FRAME; frame++)
        follow_frame(walker, frame);
    heap_save(&walker->heap);
}

// A statement that changed the motion in this frame but not in the last. Any other is preferred to
// the gravity statement.
static const Node *new_change(const Motion *now, const Motion *before) {
    const Node *found = NULL;
    for (int i = 0; i < now->change_count; i++) {
        bool is_new = true;
        for (int k = 0; k < before->change_count; k++)
            is_new = is_new && before->changes[k] != now->changes[i];
        if (is_new && (!found || (found == now->gravity_statement && now->changes[i] != now->move)))
            found = now->changes[i];
    }
    return found;
}

// Repeats the press every press_interval frames. The button is up for two frames, since a game may
// poll it only every other step.
static void repeat_press(Scenario *scenario, int frame) {
    if (scenario->press_interval == 0)
        return;
    if (frame == scenario->press + scenario->press_interval)
        scenario->press = frame;
    scenario->release = scenario->press + scenario->press_interval - 2;
}

// The term of the last frame's move along the ground.
static int move_across(Walker *walker) {
    const Motion *motion = &walker->game->motion;
    Terms *terms = &walker->terms;
    const int x = motion->across[0];
    const int z = motion->across[1];
    const int along = fabs(term_at(terms, z)->value) > fabs(term_at(terms, x)->value) ? z : x;
    const double length = hypot(term_at(terms, x)->value, term_at(terms, z)->value);
    return length > 0 ? term_scaled(terms, along, length / term_at(terms, along)->value) : 0;
}

double track_climb(const Walker *walker, const Track *track, int step) {
    return term_at(&walker->terms, track->steps.items[step].moved)->value * track->motion.up;
}

static Step step_taken(const Walker *walker, const Motion *before) {
    const Motion *motion = &walker->game->motion;
    const Datum speed = slot_at(&walker->heap, motion->speed)->value;
    Step step = {.move_count = motion->move_count,
                 .moved = motion->moved,
                 .speed = motion->speed_at_move,
                 .threshold = motion->threshold,
                 .guess = motion->guess,
                 .change = new_change(motion, before)};
    if (!step.speed && speed.kind == DATUM_NUMBER)
        step.speed = speed.id;
    return step;
}

void track_add_step(const Walker *walker, Track *track, Step step) {
    const int index = LIST_ADD(track->steps, step);
    const double climb = track_climb(walker, track, index);
    track->reached += climb;
    if (!track->rise && climb < -TIE_TOLERANCE * track->height)
        track->rise = index;
    if (!track->rise && climb > TIE_TOLERANCE * track->height) {
        track->apex = index + 1;
        track->height = track->reached;
    }
    if (track->rise && !track->landing && track->reached <= TIE_TOLERANCE * track->height)
        track->landing = index + 1;
}

static bool falls_steadily(const Walker *walker, const Track *track) {
    const int last = track->steps.count - 1;
    const Terms *terms = &walker->terms;
    const double speed = term_at(terms, track->steps.items[last].moved)->unrounded;
    if (last - STEADY_STEPS < track->rise)
        return false;
    for (int step = last - STEADY_STEPS; step < last; step++) {
        const double earlier = term_at(terms, track->steps.items[step].moved)->unrounded;
        if (fabs(earlier - speed) > TIE_TOLERANCE * fabs(speed))
            return false;
    }
    return true;
}

static bool rises_for_ever(const Walker *walker, const Track *track) {
    const int count = track->steps.count;
    if (count < MAX_UNSLOWED_STEPS || count % STEADY_STEPS != 0)
        return false;
    double early = 0, late = 0;
    for (int step = 0; step < MAX_UNSLOWED_STEPS / 2; step++) {
        early += track_climb(walker, track, count - MAX_UNSLOWED_STEPS + step);
        late += track_climb(walker, track, count - 1 - step);
    }
    return late >= early * (1 - TIE_TOLERANCE) || count - track->apex >= MAX_UNSLOWED_STEPS / 2;
}

static bool is_complete(const Walker *walker, const Track *track, Extent extent) {
    const int fallen = track->steps.count - track->rise;
    if (!track->rise)
        return track->steps.count >= MAX_RISE_STEPS || rises_for_ever(walker, track);
    if (extent.lands && !track->landing)
        return fallen >= MAX_FALL_STEPS;
    return fallen >= extent.fall || (extent.lands && falls_steadily(walker, track));
}

static void record_step(Walker *walker, const Motion *before, Track *track) {
    const Motion *motion = &walker->game->motion;
    Step step = step_taken(walker, before);
    const int along_ground = walker->game->scenario.run ? move_across(walker) : 0;
    step.rightward =
        motion->is_across_unknown ? NAN : term_at(&walker->terms, motion->across[0])->value;
    if (!track->landing)
        track->distance +=
            motion->is_across_unknown ? NAN : term_at(&walker->terms, along_ground)->value;
    track->motion = *motion;
    track_add_step(walker, track, step);
}

// Makes a ground jump, and returns the frame after the first that falls; 0 if none does.
static int jump_until_falling(Walker *walker, int frame) {
    const Motion *motion = &walker->game->motion;
    const int last = walker->game->scenario.press + MAX_RISE_STEPS;
    for (; frame < last && !walker_is_over_budget(walker); frame++) {
        follow_frame(walker, frame);
        if (term_at(&walker->terms, motion->moved)->value * motion->up < 0)
            return frame + 1;
        if (is_on_ground(walker) && frame >= walker->game->scenario.press + WAIT_FRAMES)
            break;
    }
    return 0;
}

// Brings the player to where the trigger finds him, and returns that frame; 0 if he is not there.
static int lead_to_trigger(Walker *walker, int frame) {
    enum { FRAMES_RELEASED = 2 };
    Scenario *scenario = &walker->game->scenario;
    const bool is_by_button = scenario->trigger->is_by_button;
    const int release = scenario->release;
    const bool is_tap = release == scenario->press + 1;
    int due = scenario->press;
    if (scenario->start != START_STANDING) {
        scenario->release = NEVER;
        frame = jump_until_falling(walker, frame);
        due = frame + FRAMES_RELEASED;
        if (is_by_button || is_tap)
            scenario->release = frame;
    }
    if (frame == 0)
        return 0;
    for (; frame < due; frame++)
        follow_frame(walker, frame);
    if (is_by_button)
        scenario->press = due;
    if (is_by_button || !is_tap)
        scenario->release = is_tap ? due + 1 : release;
    trigger_make_due(walker, due);
    return due;
}

// Records the first step that does not fall. Returns the next frame, or 0.
static int fire_trigger(Walker *walker, int frame, Track *track) {
    enum { FRAMES_TO_FIRE = 3 };
    const Game *game = walker->game;
    frame = lead_to_trigger(walker, frame);
    for (const int last = frame + FRAMES_TO_FIRE; frame > 0 && frame < last; frame++) {
        const Motion before = game->motion;
        follow_frame(walker, frame);
        // A body may take the speed only after one more move down.
        const bool falls = term_at(&walker->terms, game->motion.moved)->value * game->motion.up < 0;
        if (game->trigger.phase != TRIGGER_HAS_FIRED || falls)
            continue;
        if (game->motion.move_count == 0)
            continue;
        record_step(walker, &before, track);
        return frame + 1;
    }
    return game->trigger.phase == TRIGGER_HAS_FIRED ? frame : 0;
}

// Follows the frames from `frame` on.
static void record_flight(Walker *walker, int frame, Extent extent, Track *track) {
    Game *game = walker->game;
    // Most buttons that are tried are not the jump's, so they get only the time to be noticed.
    const bool is_likely = game->scenario.buttons == BUTTONS_NAMED_JUMP || game->motion.speed;
    int last_wait = game->scenario.press + (is_likely ? WAIT_FRAMES : WAIT_FRAMES / 4);
    if (game->scenario.trigger)
        last_wait = frame = fire_trigger(walker, frame, track);
    for (; frame > 0 && !is_complete(walker, track, extent); frame++) {
        const Motion before = game->motion;
        if (walker_is_over_budget(walker))
            break;
        repeat_press(&game->scenario, frame);
        follow_frame(walker, frame);
        if (!is_on_ground(walker))
            record_step(walker, &before, track);
        else if (frame >= last_wait)
            break;
    }
    track->motion = game->motion;
    track->trigger = game->trigger;
    if (game->scenario.trigger && track->steps.count > 0)
        track->motion.lift_off_frame = walker->frame + 1 - track->steps.count;
    if (!track->rise)
        track->height = 0;
    if (!track->landing || !(track->distance > 0))
        track->distance = NAN;
}

Track track_follow(Walker *walker, Scenario scenario, Extent extent) {
    Track track = {.rise = 0};
    begin(walker, scenario);
    record_flight(walker, FIRST_FRAME, extent, &track);
    return track;
}

int track_find_launch_speed(Walker *walker, Scenario scenario) {
    const Motion known = walker->game->motion;
    scenario.start = START_STANDING;
    scenario.press = NEVER;
    begin(walker, scenario);
    trigger_make_due(walker, FIRST_FRAME);
    follow_frame(walker, FIRST_FRAME);
    // A force acts in the next step.
    if (walker->game->trigger.phase == TRIGGER_IS_REACHED)
        follow_frame(walker, FIRST_FRAME + 1);
    const bool has_fired = walker->game->trigger.phase == TRIGGER_HAS_FIRED;
    const int speed = has_fired ? walker->game->motion.launch_term : 0;
    walker->game->motion = known;
    return speed;
}

static void note_run_step(RunUp *run_up, int moved) {
    if (!run_up->first)
        run_up->first = moved;
    else if (!run_up->second)
        run_up->second = moved;
    run_up->last = moved;
}

// Runs until the speed stops growing, and returns the next frame. 0 if it has no top speed.
static int run_to_top_speed(Walker *walker, RunUp *run_up) {
    // The longest move in this group of STEADY_STEPS frames, and in the group before.
    double fastest = 0, fastest_before = 0;
    for (int frame = FIRST_FRAME; frame < MAX_RUN_UP && !walker_is_over_budget(walker); frame++) {
        follow_frame(walker, frame);
        const int moved = move_across(walker);
        if (moved)
            note_run_step(run_up, moved);
        fastest = fmax(fastest, term_at(&walker->terms, moved)->value);
        if (frame < PRESS_FRAME || frame % STEADY_STEPS != 0)
            continue;
        const bool is_steady = fabs(fastest - fastest_before) <= RUN_TOLERANCE * fastest;
        if (is_steady && (fastest > 0 || frame > PRESS_FRAME + WAIT_FRAMES))
            return fastest > 0 ? frame + 1 : 0;
        fastest_before = fastest;
        fastest = 0;
    }
    return 0;
}

Track track_follow_running(Walker *walker, Scenario scenario) {
    const Motion known = walker->game->motion;
    Track track = {.rise = 0};
    scenario.run = FIRST_FRAME + 1;
    scenario.press = NEVER;
    begin(walker, scenario);
    const int press = run_to_top_speed(walker, &track.run_up);
    walker->game->scenario.press = press;
    if (press)
        record_flight(walker, press, TO_LANDING, &track);
    else
        track.distance = NAN;
    walker->game->motion = known;
    return track;
}

void track_free(Track *track) {
    free(track->steps.items);
    *track = (Track){.rise = 0};
}
