// The player's moves, frame by frame.
#ifndef JUMPTUNE_ENGINES_MOTION_H
#define JUMPTUNE_ENGINES_MOTION_H

#include "game/eval/walker.h"

// What has been found out about the player's vertical motion.
typedef struct {
    int speed, position; // slots; 0 until they are found
    int body;            // the engine's physics body that has that speed
    double up;           // 1 or -1: the sign of a rise; 0 until it is known
    // The first statement to launch, to move up, to change the speed after the launch, and to
    // round.
    const Node *launch, *move, *gravity_statement, *rounding;
    int launch_term;
    int launch_frame;
    int lift_off_frame;       // -1 while on the ground
    int risen;                // term: the distance moved since lift-off
    int moved;                // term: the distance moved in this frame
    int move_count;           // in this frame
    int speed_at_move;        // term
    double resting_move;      // the largest move attempted before the launch
    bool is_rounded;          // the motion goes through a rounding, even one that changes nothing
    bool has_landing;         // a statement was found that zeroes the speed on the ground
    bool has_gravity_at_rest; // gravity changes the speed while the player stands
    bool is_overruled;        // a false condition was overridden, and no button or flag explains it
    int forced_count;         // how many of the launch's conditions were overridden
    bool launch_repeats;      // on a later frame
    bool changes_when_drawn;  // the speed does, in flight, and not in a fixed step
    bool is_launched_by_flag, is_moved_by_engine;
    Symbol unknown_force;     // the name that the launch needed, if it was not found
    Symbol unknown_in_flight; // the first that gravity or the move needed
    const char *engine;       // the engine that moves the player, as in the settings; may be NULL
    int drag;                 // term: the engine's drag
    const Node *position_statement; // at which the position was found
    const Node *push;               // the last statement to add a force
    bool moves_when_drawn;          // and not in a fixed step
    int threshold; // term: of the numbers the speed was compared with in this frame, the nearest
    int guess;     // 1 + the index of a guess that the motion depends on; 0 for none
    const Node *changes[4]; // the statements that changed speed or position in this frame
    int change_count;

    // Along the ground, in this frame.
    int across[2];          // terms: the engine's moves along x and z
    bool is_across_unknown; // one of them could not be worked out
    int run_position;       // slot: the x that the game moves itself; 0 until it is found
    int run_start;          // the frame on which it was found
    int running_body;       // the body that an earlier jump launched
} Motion;

// Adds the current statement to Motion.changes.
void motion_note_change(Walker *walker);
void motion_move(Walker *walker, Datum distance);
// The engine moves the player by a vector, times the term `step` unless that is 0.
void motion_move_by_engine(Walker *walker, Datum vector, int step);
// `axis` is 0 for x and 2 for z.
void motion_move_across(Walker *walker, int axis, Datum distance);
void motion_note_rounding(Walker *walker, Datum number, double rounded);
void motion_note_comparison(Walker *walker, Datum left, Datum right);

#endif
