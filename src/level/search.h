// Finding the platforms that a player can reach from the start, and a route to each.
//
// Every route is played, frame by frame, so each really works. Of the players that differ only in x
// within a stretch, only the leftmost and the rightmost go on, so a very fine route may be missed.
#ifndef JUMPTUNE_LEVEL_SEARCH_H
#define JUMPTUNE_LEVEL_SEARCH_H

#include "level/platforms.h"
#include "physics/player.h"

typedef LIST_OF(Controls) Replay;

// How a platform was reached.
typedef struct {
    bool is_reached;
    int ledge;
    int from;      // the arrival before; NO_LEDGE from the start
    Replay route;  // from there
    Player player; // on arriving
} Arrival;

// It points to the room, the platforms and the moves that it was made from.
typedef struct {
    const Room *room;
    const Ledges *ledges;
    Player start;
    Arrival *arrivals; // the first at each platform, and then further ones
    int arrival_count;
    int reached;
    bool is_cut_short; // by SEARCH_MAX_FRAMES, or by progress_goes_on
} Reached;

// The frames that one search may play: about ten seconds of work.
enum { SEARCH_MAX_FRAMES = 100000000 };

Reached search_room(const Room *room, const Ledges *ledges, const Player *start);
void reached_free(Reached *reached);

// The player as he sets out on the route to that platform.
const Player *reached_departure(const Reached *reached, int ledge);

// How near the player comes to a platform from one that he reaches, across and upward.
typedef struct {
    double across, up;
} Miss;

Miss search_nearest_miss(const Reached *reached, int from, int ledge);

#endif
