// All the ways to leave one platform, played side by side, frame by frame.
#ifndef JUMPTUNE_LEVEL_FLIGHTS_H
#define JUMPTUNE_LEVEL_FLIGHTS_H

#include "level/search.h"

#include <stdint.h>

// A player, and the last of the controls that brought him there.
typedef struct {
    Player player;
    int step;      // in `steps`; -1 at the start
    bool is_exact; // he has made no choice that lowers the jump, so he is merged only with his like
    uint64_t key;
} Runner;

typedef struct {
    Controls controls;
    int before; // -1 for the first
} PlayedStep;

// The players of one key that have been seen: the least and the greatest x.
typedef struct {
    uint64_t key; // 0 for an empty slot
    double left, right;
    int frame;               // in which the next two were last set
    int leftmost, rightmost; // in `next`; -1 for none
} Seen;

typedef struct {
    Seen *slots;
    size_t count, capacity;
} SeenTable;

typedef LIST_OF(Runner) Runners;

// Starts as {0}, but for the first six.
typedef struct Flights {
    const Room *room;
    bool is_fine; // tries short holds, and keeps players that are nearer together
    void *context;
    void (*land)(struct Flights *flights, const Runner *runner);
    bool (*is_of_use)(struct Flights *flights, const Player *player); // asked every few frames
    bool asks_every_frame;

    // Kept from one platform to the next. Each band of the room has its own, which stays in the
    // cache.
    LIST_OF(SeenTable) seen;
    size_t seen_count;
    Runners now, next;
    LIST_OF(PlayedStep) steps;
    int frame;
    long frames_played;
} Flights;

// Plays until every runner has landed, fallen out or been dropped.
void flights_play(Flights *flights, const Player *from);

// The controls from the start of flights_play.
Replay flights_route(const Flights *flights, const Runner *runner);
void flights_free(Flights *flights);

#endif
