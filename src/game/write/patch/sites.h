// Where in a game's scripts the lines for a jump model can go, and what things are called there.
#ifndef JUMPTUNE_GAME_WRITE_PATCH_SITES_H
#define JUMPTUNE_GAME_WRITE_PATCH_SITES_H

#include "game/probe/trial.h"

// How a language writes a statement. Each format has one %s, or none.
typedef struct {
    unsigned trait; // a SyntaxTrait that only this language has
    const char *comment, *open_if, *else_if, *otherwise, *close, *terminator;
    const char *both, *either, *negation, *yes, *no, *float_suffix;
    const char *declare_flag, *declare_number; // NULL where none is needed
    bool is_camel_case, lacks_compound_assignment;
} ScriptSyntax;

// A point at which lines are added. Its texts are valid code there.
typedef struct {
    Symbol path; // NULL if there is no such point
    size_t offset;
    int line;
    Symbol indent;
    Symbol speed;
    Symbol fetch, store; // statements around a use of `speed`, if that is a copy; or NULL
    Symbol owner;        // "self." or the like, before the names of the jump's state
    Symbol held;         // whether the jump button is down
    Symbol time_step;    // in seconds; NULL where the game counts frames
    bool is_per_step;    // it runs once in each physics step
    Symbol function;     // the heading of a function that must be added around the lines; or NULL
} PatchPoint;

typedef enum {
    POINT_BEFORE_GRAVITY,
    POINT_BEFORE_MOVE,
    POINT_BEFORE_MOVES_SETUP,
    POINT_AFTER_MOVE,
    POINT_IN_CALLBACK,
    POINT_COUNT
} PointKind;

typedef struct {
    const ScriptSyntax *syntax;
    Symbol indent_step;
    double speed_scale; // the code's value for an upward speed of 1 in the settings
    PatchPoint launch;  // just after it
    size_t launch_start;
    bool shares_line, needs_braces, lacks_terminator; // of the launch
    bool is_charged;                                  // it comes when the button is let go
    bool is_launch_deferred; // it may change the speed only in the engine's next step

    // For lines that a person places.
    PatchPoint gravity, move; // their statements; `gravity` has the names to use
    const char *rigid_place;  // where they go if the engine moves the body; otherwise NULL

    PatchPoint steps[POINT_COUNT];
    PatchPoint declarations[POINT_COUNT]; // for each of those; no path where none is needed
    Symbol rising, last_speed, timer;     // the names of the jump's state
    const char *obstacle;                 // why no patch can be made; NULL if one may be tried
} PatchSites;

// A ReadingOptions.visit, for a PatchSites.
void patch_sites_find(void *context, Trial *trial);

// names.c
const ScriptSyntax *script_syntax_of(const Language *language);
Symbol node_text(const Codebase *codebase, const Node *node);

// Whether an expression that is written at `from` means the same at the statement `to`.
bool expression_is_visible(const Codebase *codebase, const Node *expression, const Node *to);

// Whether the player's speed is that of a body, which the engine slows and moves.
bool trial_is_rigid(const Trial *trial);

// Fills in the point's speed and owner, from a statement that changes the speed. Returns the
// expression that they are built on, or NULL if the statement has another form or another target.
const Node *point_take_speed(PatchPoint *point, Trial *trial, const Node *statement);

// held.c: whether a function that leads to the launch is named for a release of the button.
bool launch_follows_release(const Trial *trial);

// The game's test of its jump button, as a test of whether that is down. It is valid at
// `to`. NULL if there is none, or if the game can also jump in a way that it does not cover. A
// variable may only tell of the press, so one is taken only for lines that `will_be_tried`.
Symbol held_test_find(Trial *trial, const Node *to, bool will_be_tried);

#endif
