#include "level/flights.h"

#include "base/common.h"
#include "base/progress.h"
#include "physics/outcome.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In tiles: the stretch of x in which only the outermost players go on, and the step of height
// within which inexact ones count as alike.
static const double COARSE_STRETCH = 2, FINE_STRETCH = 0.5, COARSE_HEIGHT = 0.5, FINE_HEIGHT = 0.25;

// Speeds count as alike in this many steps up to that of the launch.
enum { SPEED_STEPS = 6 };

// How many times in a rise the button may be let go, or pressed again.
enum { COARSE_CHOICES = 2, FINE_CHOICES = 10 };

// What stays the same while one platform is left.
typedef struct {
    Flights *flights;
    const Jump *jump;
    double stretch, height_step, speed_step;
    int exact_frames;
    int frames_between_choices;
    bool release_matters;
} Play;

static uint64_t mix(uint64_t hash, double number) {
    const int64_t whole = (int64_t)(number + 1e12);
    hash = (hash ^ (uint64_t)whole) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static uint64_t key_of(const Play *play, const Runner *runner) {
    const Player *player = &runner->player;
    const Hero *hero = &player->hero;
    const double fineness = runner->is_exact ? 1e3 : 1;
    const bool is_in_window = hero->is_held && hero->ticks < hero->window;
    const int run =
        isinf(play->jump->accel) ? 0 : (int)lround(2 * hero->run_speed / play->jump->run);
    int state = player->air_jumps_used;
    state = 2 * state +
            (hero->is_held && play->release_matters && (hero->speed_now > 0 || is_in_window));
    state = 2 * state + runner->is_exact;
    state = 2 * state + (player->wall != 0);
    state = 2 * state + (!player->has_jumped && player->frames_off_ground <= play->jump->coyote);
    uint64_t key = mix(1, state + 4096.0 * (run + 8.0 * player->kick));
    key = mix(key, is_in_window ? hero->ticks : 0);
    key = mix(key, hero->x / play->stretch);
    key = mix(key, hero->height.rounded / play->height_step * fineness + 0.37);
    return mix(key, hero->speed_now / play->speed_step * fineness + 0.37) | 1U;
}

static Seen *find_slot(const SeenTable *table, uint64_t key) {
    size_t at = (size_t)(key >> 1) & (table->capacity - 1);
    while (table->slots[at].key != 0 && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static Seen *seen_at(SeenTable *table, uint64_t key) {
    if (2 * table->count >= table->capacity) {
        SeenTable larger = {.count = table->count,
                            .capacity = table->capacity > 0 ? 2 * table->capacity : 1024};
        larger.slots = memory_zeroed(larger.capacity, sizeof(Seen));
        for (size_t i = 0; i < table->capacity; i++)
            if (table->slots[i].key != 0)
                *find_slot(&larger, table->slots[i].key) = table->slots[i];
        free(table->slots);
        *table = larger;
    }
    Seen *seen = find_slot(table, key);
    if (seen->key == 0) {
        *seen = (Seen){key, INFINITY, -INFINITY, -1, -1, -1};
        table->count++;
    }
    return seen;
}

static SeenTable *table_at(const Play *play, double x) {
    enum { BAND_TILES = 8, BANDS = 1024 };
    Flights *flights = play->flights;
    while (flights->seen.count < BANDS)
        LIST_ADD(flights->seen, (SeenTable){0});
    return &flights->seen.items[(int64_t)(x / (BAND_TILES * flights->room->tile) + 1e9) % BANDS];
}

static void forget_seen(Flights *flights) {
    for (int i = 0; i < flights->seen.count; i++)
        free(flights->seen.items[i].slots);
    flights->seen.count = 0;
    flights->seen_count = 0;
}

// `index` is where the runner that this one outdoes is, or -1.
static int keep(Flights *flights, const Runner *runner, Controls controls, int index) {
    if (index < 0)
        index = LIST_ADD(flights->next, *runner);
    else
        flights->next.items[index] = *runner;
    flights->next.items[index].step =
        LIST_ADD(flights->steps, (PlayedStep){controls, runner->step});
    return index;
}

// Keeps the runner if he is left or right of all those like him. One who is still like he was has
// not yet been compared with anyone else, and goes on if he has not steered.
static void offer(const Play *play, Runner *runner, Controls controls, bool keeps_course) {
    Flights *flights = play->flights;
    const uint64_t key = key_of(play, runner), before = runner->key;
    const double x = runner->player.hero.x, tolerance = 1e3 * room_tolerance(flights->room);
    Seen *seen = seen_at(table_at(play, x), key);
    flights->seen_count += seen->frame < 0;
    runner->key = key;
    if (seen->frame != flights->frame)
        *seen = (Seen){key, seen->left, seen->right, flights->frame, -1, -1};
    const bool is_shared = seen->leftmost == seen->rightmost;
    if (x < seen->left - tolerance) {
        seen->leftmost = keep(flights, runner, controls, is_shared ? -1 : seen->leftmost);
        seen->left = x;
        if (x > seen->right)
            *seen = (Seen){key, x, x, flights->frame, seen->leftmost, seen->leftmost};
    } else if (x > seen->right + tolerance) {
        seen->rightmost = keep(flights, runner, controls, is_shared ? -1 : seen->rightmost);
        seen->right = x;
    } else if (key == before && keeps_course) {
        keep(flights, runner, controls, -1);
    }
}

// He may have landed with the button down.
static Controls last_controls(const Flights *flights, const Runner *runner) {
    if (runner->step < 0)
        return (Controls){.input.is_held = runner->player.frames_off_ground == 0};
    return flights->steps.items[runner->step].controls;
}

static void try_controls(const Play *play, const Runner *from, Controls controls, bool is_exact) {
    Flights *flights = play->flights;
    const Input last = last_controls(flights, from).input;
    Runner runner = *from;
    player_step(&runner.player, flights->room, controls);
    flights->frames_played++;
    // An engine may take a corner for either of its sides.
    if (runner.player.has_met_corner && runner.player.moves->body.has_margin)
        return;
    const Hero *hero = &runner.player.hero;
    // A long fall is not worth following exactly.
    runner.is_exact = is_exact && hero->ticks < play->exact_frames && !runner.player.is_on_spring;
    if (runner.player.frames_off_ground == 0) {
        runner.step = LIST_ADD(flights->steps, (PlayedStep){controls, runner.step});
        flights->land(flights, &runner);
    } else if (hero->height.rounded >= flights->room->bounds.bottom - flights->room->tile) {
        const bool keeps_course = controls.input.direction == last.direction &&
                                  controls.input.is_held == last.is_held && !controls.is_pressed;
        offer(play, &runner, controls,
              keeps_course && runner.player.frames_off_ground < FRAME_LIMIT);
    }
}

static void try_directions(const Play *play, const Runner *runner, bool is_held, bool is_pressed,
                           bool is_exact) {
    for (int direction = -1; direction <= 1; direction += play->flights->is_fine ? 1 : 2)
        try_controls(play, runner, (Controls){{is_held, direction}, is_pressed}, is_exact);
}

// A press needs the button to have been up. That is done for one frame, just before.
static void try_choices(const Play *play, const Runner *runner) {
    const Player *player = &runner->player;
    const Hero *hero = &player->hero;
    const bool was_held = last_controls(play->flights, runner).input.is_held;
    const bool is_rising = hero->speed_now > 0 || (hero->is_held && hero->ticks < hero->window);
    const bool is_due =
        hero->ticks % play->frames_between_choices == 1 % play->frames_between_choices;
    const bool can_jump = player_can_jump(player);
    const bool keeps_holding =
        was_held && (is_rising ? play->release_matters || !can_jump : !can_jump);
    try_directions(play, runner, keeps_holding, false, runner->is_exact);
    if (keeps_holding && is_rising && is_due && play->release_matters && play->flights->is_fine)
        try_directions(play, runner, false, false, false);
    if (was_held || !can_jump)
        return;
    const bool is_at_top =
        !is_rising && hero->speed_now > -2.5 * play->jump->gravity * jump_accel_dt(play->jump);
    const bool is_last_coyote =
        !player->has_jumped && player->frames_off_ground == play->jump->coyote;
    if (is_at_top || is_last_coyote || is_due ||
        (!player->has_jumped && player->frames_off_ground < play->jump->coyote))
        try_directions(play, runner, true, true,
                       runner->is_exact && (is_last_coyote || (is_at_top && player->wall == 0)));
}

// Runs one way until a wall or the edge, letting go for `pause` frames, and tries a jump on every
// frame. Returns the last runner who can turn round without falling off.
static Runner run_along(const Play *play, Runner runner, int direction, int pause) {
    Flights *flights = play->flights;
    Runners walked = {0};
    for (;;) {
        const bool pauses = pause > 0 && runner.player.hero.run_speed * direction > 0;
        const Controls controls = {{false, pauses ? 0 : direction}, false};
        pause -= pauses;
        if (!last_controls(flights, &runner).input.is_held)
            try_directions(play, &runner, true, true, true);
        LIST_ADD(walked, runner);
        player_step(&runner.player, flights->room, controls);
        if (runner.player.frames_off_ground > 0)
            offer(play, &runner, controls, true);
        runner.step = LIST_ADD(flights->steps, (PlayedStep){controls, runner.step});
        // One frame can carry him over a narrow gap.
        if (runner.player.frames_off_ground == 0)
            flights->land(flights, &runner);
        const bool is_stopped = runner.player.wall == direction &&
                                walked.items[walked.count - 1].player.wall == direction;
        if (runner.player.frames_off_ground > 0 || is_stopped ||
            ++flights->frames_played > SEARCH_MAX_FRAMES)
            break;
    }
    for (int i = walked.count; i-- > 0;) {
        Player turning = walked.items[i].player;
        runner = walked.items[i];
        while (turning.frames_off_ground == 0 && turning.hero.run_speed * direction > 0)
            player_step(&turning, flights->room, (Controls){{false, -direction}, false});
        if (turning.frames_off_ground == 0)
            break;
    }
    free(walked.items);
    return runner;
}

// Where he speeds up slowly, a pause brings him to the edge on another part of a frame.
static void run_to_and_fro(const Play *play, Runner runner) {
    const int rounds = play->flights->is_fine && !isinf(play->jump->accel) ? 3 : 1;
    runner = run_along(play, runner, -1, 0);
    for (int round = 0; round < rounds; round++) {
        runner = run_along(play, runner, 1, round);
        if (play->flights->is_fine || !isinf(play->jump->accel))
            runner = run_along(play, runner, -1, round);
    }
}

static Play play_of(Flights *flights, const Jump *jump) {
    const Jump full = jump_with_hold(jump, FRAME_LIMIT), tap = jump_with_hold(jump, 1);
    const Outcome rise = outcome_of_rise(&full);
    const double tile = flights->room->tile;
    const double top_speed = fmax(rise.top_speed, jump->gravity * jump_accel_dt(jump));
    return (Play){flights,
                  jump,
                  tile * (flights->is_fine ? FINE_STRETCH : COARSE_STRETCH),
                  tile * (flights->is_fine ? FINE_HEIGHT : COARSE_HEIGHT),
                  top_speed / SPEED_STEPS,
                  3 * rise.apex_frame + 4,
                  max_int(1, rise.apex_frame / (flights->is_fine ? FINE_CHOICES : COARSE_CHOICES)),
                  outcome_of_rise(&tap).height != rise.height || jump->apex_speed > 0};
}

void flights_play(Flights *flights, const Player *from) {
    // Forgetting who has been seen only repeats work, and it bounds the memory.
    enum { MOST_KEPT_SEEN = 1000000, FRAMES_BETWEEN_ASKING = 4 };
    const Play play = play_of(flights, &from->moves->jump);
    const Runner first = {*from, -1, true, 0};
    if (flights->seen_count > MOST_KEPT_SEEN)
        forget_seen(flights);
    flights->steps.count = flights->next.count = 0;
    flights->frame++;
    if (from->frames_off_ground > 0) {
        try_choices(&play, &first);
    } else {
        run_to_and_fro(&play, first);
    }
    while (flights->next.count > 0 && flights->frames_played < SEARCH_MAX_FRAMES &&
           progress_goes_on()) {
        const Runners runners = flights->next;
        flights->next = flights->now;
        flights->now = runners;
        flights->next.count = 0;
        flights->frame++;
        const bool asks = flights->asks_every_frame || flights->frame % FRAMES_BETWEEN_ASKING == 0;
        for (int i = 0; i < runners.count; i++)
            if (!asks || flights->is_of_use(flights, &runners.items[i].player))
                try_choices(&play, &runners.items[i]);
    }
}

Replay flights_route(const Flights *flights, const Runner *runner) {
    Replay route = {0};
    for (int step = runner->step; step >= 0; step = flights->steps.items[step].before)
        LIST_ADD(route, flights->steps.items[step].controls);
    for (int i = 0, k = route.count - 1; i < k; i++, k--) {
        const Controls controls = route.items[i];
        route.items[i] = route.items[k];
        route.items[k] = controls;
    }
    return route;
}

void flights_free(Flights *flights) {
    forget_seen(flights);
    free(flights->seen.items);
    free(flights->now.items);
    free(flights->next.items);
    free(flights->steps.items);
}
