#include "game/track.h"

#include <math.h>
#include <stdlib.h>

enum {
    WAIT_FRAMES = 16,     // for a crouch before the jump
    FIRST_FRAME = 2,      // the frames before it are followed once, by track_prepare
    SETTLING_FRAMES = 90, // for a speed that goes on growing while the player stands
    MAX_RISE_STEPS = 400, // a longer rise is taken to have no apex
    RUN_FRAMES = 70,      // allows 60 frames after the press to reach top speed
    STEADY_FRAMES = 3     // a run speed that stays the same for this long is the top speed
};

// A fall smaller than this share of the height is rounding error, not the end of the rise.
static const double APEX_TOLERANCE = 1e-9;

// The relative tolerance for the second frame's run speed being twice the first's.
static const double GAIN_TOLERANCE = 1e-6;

// Resets the walker for a new jump, keeping the speed and position slots that an earlier one found.
static void begin(Walker *walker, Scenario scenario) {
    const Motion known = walker->motion;
    heap_restore(&walker->heap);
    walker->scenario = scenario;
    walker->drawn_frames = FIRST_FRAME;
    walker->motion = (Motion){.lift_off_frame = -1, .up = walker->up};
    walker->has_reached_launch = false;
    if (known.lift_off_frame >= 0) {
        walker->motion.speed = known.speed;
        walker->motion.position = known.position;
        walker->motion.position_statement = known.position_statement;
        walker->motion.up = known.up;
        walker->motion.is_moved_by_engine = known.is_moved_by_engine && !known.position;
    }
}

static void follow_frame(Walker *walker, int frame) {
    Motion *motion = &walker->motion;
    walker->frame = frame;
    walker->flow = FLOW_NORMAL;
    walker->has_polled = false;
    motion->moved = motion->speed_at_move = motion->threshold = motion->change_count =
        motion->move_count = 0;
    for (int i = 0; frame <= walker->scenario.press && i < walker->heap.slots.count; i++) {
        Slot *slot = slot_at(&walker->heap, i);
        slot->resting_change = slot->last_change;
        slot->last_change = 0;
    }
    walker->platform->step(walker);
}

void track_prepare(Walker *walker) {
    walker->scenario = (Scenario){.press = PRESS_FRAME, .release = INT32_MAX};
    for (int i = 0; walker->route->is_never_stopped && i < SETTLING_FRAMES; i++)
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

Track track_follow(Walker *walker, Scenario scenario, int fall) {
    Track track = {.rise = 0};
    const Motion *motion = &walker->motion;
    double height = 0;
    begin(walker, scenario);
    for (int frame = FIRST_FRAME; !walker_is_over_budget(walker); frame++) {
        const Motion before = *motion;
        repeat_press(&walker->scenario, frame);
        follow_frame(walker, frame);
        if (is_on_ground(walker) && frame < scenario.press + WAIT_FRAMES)
            continue;
        if (is_on_ground(walker) ||
            track.steps.count >= (track.rise ? track.rise + fall : MAX_RISE_STEPS))
            break;
        Datum speed = slot_at(&walker->heap, motion->speed)->value;
        LIST_ADD(track.steps,
                 (Step){motion->move_count, motion->moved,
                        motion->speed_at_move        ? motion->speed_at_move
                        : speed.kind == DATUM_NUMBER ? speed.id
                                                     : 0,
                        motion->threshold, motion->guess, new_change(motion, &before)});
        double climb = term_at(&walker->terms, motion->moved)->value * motion->up;
        height += climb;
        if (!track.rise && climb < -APEX_TOLERANCE * height) {
            track.rise = track.steps.count - 1;
            track.height = height - climb;
        }
    }
    track.motion = *motion;
    return track;
}

void track_free(Track *track) {
    free(track->steps.items);
    *track = (Track){.rise = 0};
}

// The slot of the horizontal speed, found by name: vx for vy, and hsp for vsp. 0 if there is none.
static int horizontal_slot(const Walker *walker, int vertical) {
    const Slot *slot = slot_at(&walker->heap, vertical);
    Phrase name = phrase("%s", vertical ? slot->name : "");
    char *axis = strrchr(name.text, 'y') ? strrchr(name.text, 'y') : strrchr(name.text, 'Y');
    if (axis)
        --*axis;
    else if (*name.text == 'v')
        *name.text = 'h';
    return vertical && strcmp(name.text, slot->name) != 0
               ? heap_own_slot(&walker->heap, slot->owner, symbol_from(name.text))
               : 0;
}

RunTrack track_run(Walker *walker, Scenario scenario) {
    const Motion jumped = walker->motion;
    scenario = (Scenario){BUTTONS_RIGHT, PRESS_FRAME, INT32_MAX,
                          .counts_delta_in_frames = scenario.counts_delta_in_frames};
    begin(walker, scenario);
    Datum speed = datum_nil();
    int steady = 0, first = 0, moving = 0;
    bool gains_steadily = false;
    for (int frame = FIRST_FRAME;
         frame < RUN_FRAMES && steady < STEADY_FRAMES && !walker_is_over_budget(walker); frame++) {
        follow_frame(walker, frame);
        Datum now = slot_at(&walker->heap, horizontal_slot(walker, jumped.speed))->value;
        steady = now.kind == DATUM_NUMBER && now.number > 0 && now.number == speed.number
                     ? steady + 1
                     : 0;
        moving += now.kind == DATUM_NUMBER && now.number > 0;
        first = moving == 1 ? now.id : first;
        gains_steadily |=
            moving == 2 && fabs(now.number - 2 * speed.number) < GAIN_TOLERANCE * now.number;
        speed = now;
    }
    walker->motion = jumped;
    return steady == STEADY_FRAMES ? (RunTrack){speed.id, gains_steadily ? first : 0}
                                   : (RunTrack){0, 0};
}
