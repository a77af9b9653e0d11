#include "game/track.h"

#include <math.h>
#include <stdlib.h>

enum {
    WAIT_FRAMES = 16, // for a crouch before the jump
    FIRST_FRAME = 2,
    SETTLING_FRAMES = 90, // for a speed that goes on growing while the player stands
    MAX_RISE_STEPS = 400,
    RUN_FRAMES = 70
};

// What an earlier jump has found out about the player is kept.
static void begin(Walker *walker, Scenario scenario) {
    const Motion known = walker->motion;
    heap_restore(&walker->heap);
    walker->scenario = scenario;
    walker->drawn_frames = FIRST_FRAME;
    walker->motion = (Motion){.lift_off_frame = -1, .up = walker->up};
    walker->has_met_launch = false;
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
    walker->flow = FLOW_ON;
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

// Gravity's own statement is the answer only if no other is new.
static const Node *new_change(const Motion *now, const Motion *before) {
    const Node *found = NULL;
    for (int i = 0; i < now->change_count; i++) {
        bool is_new = true;
        for (int k = 0; k < before->change_count; k++)
            is_new = is_new && before->changes[k] != now->changes[i];
        if (is_new && (!found || (found == now->pull && now->changes[i] != now->move)))
            found = now->changes[i];
    }
    return found;
}

// A game may look at the button only every other step, so it is up for two.
static void work_button(Scenario *scenario, int frame) {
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
    for (int frame = FIRST_FRAME; !walker_is_spent(walker); frame++) {
        const Motion before = *motion;
        work_button(&walker->scenario, frame);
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
        if (!track.rise && climb < -1e-9 * height) {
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

// The slot beside the vertical speed: vx for vy, and hsp for vsp.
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
    for (int frame = FIRST_FRAME; frame < RUN_FRAMES && steady < 3 && !walker_is_spent(walker);
         frame++) {
        follow_frame(walker, frame);
        Datum now = slot_at(&walker->heap, horizontal_slot(walker, jumped.speed))->value;
        steady = now.kind == DATUM_NUMBER && now.number > 0 && now.number == speed.number
                     ? steady + 1
                     : 0;
        moving += now.kind == DATUM_NUMBER && now.number > 0;
        first = moving == 1 ? now.id : first;
        gains_steadily |= moving == 2 && fabs(now.number - 2 * speed.number) < 1e-6 * now.number;
        speed = now;
    }
    walker->motion = jumped;
    return steady == 3 ? (RunTrack){speed.id, gains_steadily ? first : 0} : (RunTrack){0, 0};
}
