// The chains of calls from a game's frame to its launch, gravity and move statements.
#ifndef JUMPTUNE_GAME_ENGINES_ROUTE_H
#define JUMPTUNE_GAME_ENGINES_ROUTE_H

#include "source/function.h"

// A Node's marks.
typedef enum {
    MARK_TO_LAUNCH = 1 << 0, // the launch is in it, or is called from it
    MARK_TO_MOTION = 1 << 1, // likewise for gravity or the move
    MARK_GAME_STATE_TEST =
        1 << 2,         // a condition on the route that tests the game's state, not the jump's
    MARK_MOVE = 1 << 3, // adds the speed to a position
    MARK_MAIN_LOOP = 1 << 4,
    MARK_SEARCHED = 1 << 5, // the next three marks have been computed
    MARK_SETS_SPEED = 1 << 6,
    MARK_STOPS = 1 << 7,    // sets the speed to 0, or says that the player has landed
    MARK_EXITS = 1 << 8,    // contains a return, break or continue
    MARK_HAS_MOVE = 1 << 9, // the move, as opposed to gravity alone, is in it or called from it
    MARK_CALLS = 1 << 10,   // the route goes on through a call in it

    // A long statement that does nothing to the player is no longer followed, unless it is needed.
    MARK_WAS_IDLE = 1 << 11, // once
    MARK_IS_IDLE = 1 << 12,
    MARK_IS_NEEDED = 1 << 13,

    // See trigger.h.
    MARK_TO_TRIGGER = 1 << 14, // the statement being tried is in it, or is called from it
    MARK_MAY_LAUNCH = 1 << 15  // one of the statements that are tried

} Mark;

enum { MARKS_OF_ROUTE = MARK_TO_LAUNCH | MARK_TO_MOTION };

// A call, and the function that it has to reach.
typedef struct {
    Node *call, *function;
} CallEdge;

// Shared equally by the three chains: launch, gravity and move.
enum { MAX_HOPS = 30 };

typedef struct {
    Node *launch;
    Symbol speed;          // the name of what the launch sets: "vy", or "velocity" for velocity.y
    bool is_short;         // only the calls that surely lead here are followed back
    bool is_never_stopped; // the launch adds to a speed that no statement sets to 0 on the ground
    bool is_flag;          // the launch only sets a flag, such as is_jumping
    Node *gravity, *move;  // may be NULL
    CallEdge hop[MAX_HOPS];
    int hop_count;

    // Where each chain of calls starts: a function that nothing calls, or a file's statements.
    Node *launch_root, *gravity_root, *move_root;
    Node *main_loop;
    bool launch_polls;       // launch_root is called on every frame, and not on an event
    bool launch_takes_event; // its first parameter is the event
} Route;

#endif
