// A launch other than the ground jump, such as a spring, and the way to it.
#ifndef JUMPTUNE_GAME_ENGINES_TRIGGER_H
#define JUMPTUNE_GAME_ENGINES_TRIGGER_H

#include "game/engines/route.h"

typedef struct Placement Placement;

enum { MAX_TRIGGER_HOPS = 6 };

typedef struct Trigger {
    Node *statement;                // sets the speed; NULL for whichever a press in the air reaches
    CallEdge hop[MAX_TRIGGER_HOPS]; // the calls that lead to it, innermost first
    int hop_count;
    Node *root; // the function or the file's statements at the top of those

    // In another object's code, the expression that is the player; otherwise NULL.
    const Node *player;
    bool is_by_button;

    // What is run at the end of the frame, since the frame itself does not reach the statement:
    // a function, a file's statements, or the statement alone. Otherwise NULL.
    Node *entry;

    // Where the other object comes from. Both may be NULL.
    const Placement *placement;
    Node *construction;
} Trigger;

typedef enum {
    TRIGGER_WAITS,
    TRIGGER_IS_DUE,     // each condition on the way to it is taken to hold
    TRIGGER_IS_REACHED, // its statement has begun, and the speed has yet to change
    TRIGGER_HAS_FIRED,
    TRIGGER_HAS_FAILED // its statement has set a speed that is unknown, or is not upward
} TriggerPhase;
_Static_assert(TRIGGER_WAITS == 0, "a jump starts with its progress zeroed");

typedef struct {
    TriggerPhase phase;
    int due_frame;
    bool has_made_call; // the innermost hop's
    bool has_entered_loop;
    bool has_set_copy;  // its statement has set a local variable, which may then become the speed
    bool adds_to_speed; // so its height depends on how fast the player was falling
    Symbol unknown;     // the name whose value it needed; NULL for none
} TriggerProgress;

#endif
