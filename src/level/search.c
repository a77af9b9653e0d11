// The order of the search: coarse flights from every platform, and fine ones only where they could
// help.
#include "level/search.h"

#include "base/common.h"
#include "base/progress.h"
#include "level/flights.h"
#include "physics/outcome.h"

#include <math.h>
#include <stdlib.h>

// The most that the player's moves can give, for dropping those who can reach nothing new.
typedef struct {
    double rise, air_rise; // of one jump
    double frames;         // of one jump
    double gravity;        // the weakest, per frame
    double max_fall, run;  // per frame
    bool is_boundless;     // wall jumps can carry him any distance
} Bounds;

typedef LIST_OF(int) Indexes;

// He runs in whole frames, so where he lands decides how near an edge he can come. That is his
// phase. While a search has played few frames, it also sets out in other phases than the first.
enum { PHASES = 4, FRAMES_FOR_FURTHER_ARRIVALS = 500000 };

typedef struct {
    Reached *reached;
    Bounds bounds;
    Indexes by_x;   // the platforms, by their left ends
    double widest;  // platform
    Indexes order;  // in which platforms were reached
    Ledges springs; // each as the place of a body that touches it
    bool has_spring_in_reach;
    Indexes targets; // the platforms near `from` that are not yet reached
    int from;        // the arrival that is being left
    uint8_t *phases; // for each platform, a bit for each phase that he has arrived in
    bool takes_further_arrivals;
} Search;

static Bounds bounds_of(const Moves *moves) {
    const Jump *jump = &moves->jump;
    Jump full = jump_with_air_at(jump, AIR_AT_OFF), air;
    full.hold = FRAME_LIMIT;
    full.ledge = NAN;
    air = full;
    air.force = jump->air_force;
    const Outcome outcome = outcome_of(&full), air_outcome = outcome_of(&air);
    double gravity = fmin(jump->gravity, fmin(jump->fall_gravity, jump->release_gravity));
    gravity *= jump->apex_speed > 0 ? fmin(1, jump->apex_scale) : 1;
    // Drag and rounding can make a rise or a fall last longer than gravity alone would.
    const double dt = jump_move_dt(jump), slack = jump->drag != 0 || jump_rounds(jump) ? 2 : 1;
    return (Bounds){outcome.height,
                    air_outcome.height,
                    max_int(outcome.air_frames, air_outcome.air_frames),
                    gravity * jump_accel_dt(jump) * dt / slack,
                    jump->max_fall * dt,
                    jump->run * dt,
                    moves->wall_frames > 0 || !(gravity > 0)};
}

// Whether a player who can still rise that far, in that many frames, might come to the platform.
static bool might_reach(const Bounds *bounds, double highest, double frames, double across,
                        const Ledge *ledge) {
    const double drop = highest - ledge->top;
    if (drop < -1e-6 * bounds->rise)
        return false;
    frames += 2 + sqrt(2 * fmax(0, drop) / bounds->gravity) + drop / bounds->max_fall;
    return across <= frames * bounds->run;
}

static double distance_across(double from, double to, const Ledge *ledge) {
    return fmax(0, fmax(ledge->from - to, from - ledge->to));
}

static bool might_reach_target(Flights *flights, const Player *player) {
    const Search *search = flights->context;
    const Bounds *bounds = &search->bounds;
    const Hero *hero = &player->hero;
    const int air_jumps = hero->jump->air_jumps - player->air_jumps_used;
    const double speed = fmax(0, hero->speed_now * hero->run_dt);
    const bool can_rise_fully =
        (hero->is_held && hero->ticks < hero->window) ||
        (!player->has_jumped && player->frames_off_ground <= hero->jump->coyote);
    const double rise = can_rise_fully ? bounds->rise : speed * speed / 2 / bounds->gravity + speed;
    const double frames =
        (can_rise_fully ? bounds->frames : speed / bounds->gravity) + air_jumps * bounds->frames;
    const double highest = hero->height.rounded + rise + air_jumps * bounds->air_rise;
    for (int i = 0; i < search->springs.count && search->has_spring_in_reach; i++)
        if (might_reach(bounds, highest, frames,
                        distance_across(hero->x, hero->x, &search->springs.items[i]),
                        &search->springs.items[i]))
            return true;
    for (int i = 0; i < search->targets.count; i++) {
        const int target = search->targets.items[i];
        const Ledge *ledge = &search->reached->ledges->items[target];
        if (search->reached->arrivals[target].is_reached)
            continue;
        if (bounds->is_boundless ||
            might_reach(bounds, highest, frames, distance_across(hero->x, hero->x, ledge), ledge))
            return true;
    }
    return false;
}

// A long fall can be steered to most places below, so there a fine search would add little.
static void find_targets(Search *search, const Player *player, bool is_fine) {
    enum { FINE_TILES_BELOW = 6 };
    const Bounds *bounds = &search->bounds;
    const Reached *reached = search->reached;
    const Ledge *ledges = reached->ledges->items;
    const Ledge here =
        search->from == NO_LEDGE
            ? (Ledge){player_height(player), .from = player->hero.x, .to = player->hero.x}
            : ledges[reached->arrivals[search->from].ledge];
    const Jump *jump = &player->moves->jump;
    const double highest = here.top + bounds->rise + jump->air_jumps * bounds->air_rise;
    const double frames = (1 + jump->air_jumps) * bounds->frames + jump->coyote;
    const double lowest =
        is_fine ? here.top - FINE_TILES_BELOW * reached->room->tile : reached->room->bounds.bottom;
    const double drop = fmax(0, highest - lowest);
    search->has_spring_in_reach = false;
    for (const Ledge *spring = search->springs.items;
         spring && spring < search->springs.items + search->springs.count; spring++)
        search->has_spring_in_reach |= might_reach(
            bounds, highest, frames, distance_across(here.from, here.to, spring), spring);
    const bool takes_all = bounds->is_boundless || search->has_spring_in_reach;
    const double range = takes_all ? INFINITY
                                   : bounds->run * (frames + 2 + sqrt(2 * drop / bounds->gravity) +
                                                    drop / bounds->max_fall);
    int first = 0;
    for (int last = search->by_x.count; first < last;) {
        const int middle = first + (last - first) / 2;
        if (ledges[search->by_x.items[middle]].from < here.from - range - search->widest)
            first = middle + 1;
        else
            last = middle;
    }
    search->targets.count = 0;
    for (int i = first;
         i < search->by_x.count && ledges[search->by_x.items[i]].from <= here.to + range; i++) {
        const int index = search->by_x.items[i];
        if (!reached->arrivals[index].is_reached && ledges[index].top >= lowest &&
            (takes_all ||
             might_reach(bounds, highest, frames,
                         distance_across(here.from, here.to, &ledges[index]), &ledges[index])))
            LIST_ADD(search->targets, index);
    }
}

static int ledge_under(const Reached *reached, const Player *player) {
    return ledges_find(reached->ledges, reached->room, player->hero.x, player_height(player));
}

static unsigned phase_bit(const Search *search, const Player *player) {
    const double frames = player->hero.x / search->bounds.run + 1e-3;
    return 1U << (int)fmin(PHASES - 1, PHASES * (frames - floor(frames)));
}

static void arrive(Search *search, int ledge, Replay route, const Player *player) {
    Reached *reached = search->reached;
    const int index = reached->arrivals[ledge].is_reached ? reached->arrival_count++ : ledge;
    reached->arrivals[index] = (Arrival){true, ledge, search->from, route, *player};
    search->phases[ledge] |= (uint8_t)phase_bit(search, player);
    reached->reached += index == ledge;
    if (index == ledge)
        LIST_ADD(search->order, ledge);
}

static void note_landing(Flights *flights, const Runner *runner) {
    Search *search = flights->context;
    const int ledge = ledge_under(search->reached, &runner->player);
    if (ledge == NO_LEDGE)
        return;
    const bool is_new_phase = search->takes_further_arrivals &&
                              !(search->phases[ledge] & phase_bit(search, &runner->player));
    if (is_new_phase || !search->reached->arrivals[ledge].is_reached)
        arrive(search, ledge, flights_route(flights, runner), &runner->player);
}

static void leave(Search *search, Flights *flights, int from) {
    const Player player =
        from == NO_LEDGE ? search->reached->start : search->reached->arrivals[from].player;
    search->from = from;
    find_targets(search, &player, flights->is_fine);
    if (search->targets.count > 0)
        flights_play(flights, &player);
}

// Only a player who would fall out of the level is steered from the start.
static void drop_from_start(Search *search, Flights *flights) {
    const Reached *reached = search->reached;
    Player player = reached->start;
    Replay route = {0};
    while (player.frames_off_ground > 0 && route.count < FRAME_LIMIT &&
           player_height(&player) >= reached->room->bounds.bottom) {
        player_step(&player, reached->room, (Controls){0});
        LIST_ADD(route, (Controls){0});
    }
    const int ledge = player.frames_off_ground == 0 ? ledge_under(reached, &player) : NO_LEDGE;
    if (ledge != NO_LEDGE) {
        arrive(search, ledge, route, &player);
        return;
    }
    free(route.items);
    leave(search, flights, NO_LEDGE);
}

typedef struct {
    double from;
    int index;
} Placed;

static int compare_placed(const void *a, const void *b) {
    const double difference = ((const Placed *)a)->from - ((const Placed *)b)->from;
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : ((const Placed *)a)->index - ((const Placed *)b)->index;
}

static void sort_by_x(Search *search, const Ledges *ledges) {
    Placed *placed = memory_zeroed((size_t)ledges->count + 1, sizeof *placed);
    for (int i = 0; i < ledges->count; i++) {
        placed[i] = (Placed){ledges->items[i].from, i};
        search->widest = fmax(search->widest, ledges->items[i].to - ledges->items[i].from);
    }
    qsort(placed, (size_t)ledges->count, sizeof *placed, compare_placed);
    for (int i = 0; i < ledges->count; i++)
        LIST_ADD(search->by_x, placed[i].index);
    free(placed);
}

static Ledges springs_of(const Room *room, Body body) {
    Ledges springs = {0};
    for (int i = 0; i < room->blocks.count; i++) {
        const Box box = room->blocks.items[i].box;
        if (room->blocks.items[i].kind == BLOCK_SPRING)
            LIST_ADD(springs, (Ledge){box.bottom - body.height, .from = box.left - body.width / 2,
                                      .to = box.right + body.width / 2});
    }
    return springs;
}

Reached search_room(const Room *room, const Ledges *ledges, const Player *start) {
    Reached reached = {room, ledges, *start,
                       .arrivals =
                           memory_zeroed(PHASES * (size_t)ledges->count + 1, sizeof(Arrival)),
                       ledges->count};
    Search search = {&reached, bounds_of(start->moves),
                     .springs = springs_of(room, start->moves->body), .from = NO_LEDGE,
                     .phases = memory_zeroed((size_t)ledges->count + 1, 1)};
    Flights coarse = {room, false, &search, note_landing, .is_of_use = might_reach_target},
            fine = coarse;
    fine.is_fine = true;
    sort_by_x(&search, ledges);
    drop_from_start(&search, &coarse);
    int left_coarsely = 0, left_finely = 0, further = ledges->count;
    while (!reached.is_cut_short) {
        search.takes_further_arrivals =
            coarse.frames_played + fine.frames_played < FRAMES_FOR_FURTHER_ARRIVALS;
        if (left_coarsely < search.order.count)
            leave(&search, &coarse, search.order.items[left_coarsely++]);
        else if (left_finely < search.order.count)
            leave(&search, &fine, search.order.items[left_finely++]);
        else if (further < reached.arrival_count && search.takes_further_arrivals)
            leave(&search, &fine, further++);
        else
            break;
        reached.is_cut_short =
            coarse.frames_played + fine.frames_played >= SEARCH_MAX_FRAMES || !progress_goes_on();
    }
    free(search.phases);
    flights_free(&coarse);
    flights_free(&fine);
    free(search.by_x.items);
    free(search.springs.items);
    free(search.order.items);
    free(search.targets.items);
    return reached;
}

void reached_free(Reached *reached) {
    for (int i = 0; reached->arrivals && i < reached->arrival_count; i++)
        free(reached->arrivals[i].route.items);
    free(reached->arrivals);
    reached->arrivals = NULL;
}

const Player *reached_departure(const Reached *reached, int ledge) {
    const int from = reached->arrivals[ledge].from;
    return from == NO_LEDGE ? &reached->start : &reached->arrivals[from].player;
}

typedef struct {
    const Ledge *ledge;
    Miss miss;
} Approach;

static bool note_approach(Flights *flights, const Player *player) {
    Approach *approach = flights->context;
    const Hero *hero = &player->hero;
    const Miss miss = {distance_across(hero->x, hero->x, approach->ledge),
                       fmax(0, approach->ledge->top - hero->height.rounded)};
    if (hypot(miss.across, miss.up) < hypot(approach->miss.across, approach->miss.up))
        approach->miss = miss;
    return hero->speed_now > 0 || player_can_jump(player) ||
           miss.up < hypot(approach->miss.across, approach->miss.up) + flights->room->tile;
}

static void note_last_approach(Flights *flights, const Runner *runner) {
    note_approach(flights, &runner->player);
}

Miss search_nearest_miss(const Reached *reached, int from, int ledge) {
    Approach approach = {&reached->ledges->items[ledge], {INFINITY, INFINITY}};
    Flights flights = {reached->room,      false,         &approach,
                       note_last_approach, note_approach, .asks_every_frame = true};
    flights_play(&flights, from == NO_LEDGE ? &reached->start : &reached->arrivals[from].player);
    flights_free(&flights);
    return approach.miss;
}
