// An interpreter that follows a game's statements through one jump.
//
// The game is not run, and no call leaves this program. Arithmetic is done on terms (term.h). A
// library call returns an unknown value, unless idioms/ has a row for it. Collision tests are
// answered for a jump from flat ground that hits nothing, and input tests for one press of one
// button.
//
// The launch is the statement that starts the jump, the move is the one that adds the speed to the
// position, and the route (route.h) is the chain of calls that leads to them.
#ifndef JUMPTUNE_GAME_WALK_WALKER_H
#define JUMPTUNE_GAME_WALK_WALKER_H

#include "game/route.h"
#include "game/walk/heap.h"
#include "game/words.h"

typedef struct Platform Platform;

typedef enum {
    FLOW_NORMAL,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_RETURN,
    FLOW_STOP // the main loop has been reached
} Flow;

// Which buttons count as pressed.
typedef enum {
    BUTTONS_NAMED_JUMP, // "jump", or the space bar
    BUTTONS_UP,
    BUTTONS_LETTERS,
    BUTTONS_ONE,  // Scenario.button
    BUTTONS_RIGHT // for measuring the run, without a jump
} Buttons;
_Static_assert(BUTTONS_LETTERS == BUTTONS_NAMED_JUMP + 2 && BUTTONS_ONE == BUTTONS_LETTERS + 1,
               "they are tried in this order");

// The input for one jump, and how its launch is reached. Times are frame numbers.
typedef struct {
    Buttons buttons;
    int press, release;
    int press_interval; // the button is let go and pressed again this often; 0 for never
    Symbol button;
    bool counts_delta_in_frames; // a time step that no caller passes is 1 frame, not seconds
    bool calls_launch;           // the launch's function is called as the button's handler
    bool runs_launch_only;       // with calls_launch: only the launch statement is followed
    bool is_forced; // the launch's conditions are treated as true, even if they evaluate false
} Scenario;

// An assumption. It is reported as a doubt if the jump depends on it.
typedef struct {
    const Node *node;
    const char *reason; // a sentence with one %s, for the name
    Symbol name;
} Guess;

// Code that a limit kept from being followed. It is a doubt if it could change the jump.
typedef struct {
    const Node *node;
    const char *reason;
} Omission;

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
    bool launches_when_drawn;
    bool is_launched_by_flag, is_moved_by_engine;
    Symbol unknown_force; // the name that the launch needed, if it was not found
    const char *engine;   // the engine that moves the player, as in the settings; may be NULL
    int drag;             // term: the engine's drag
    const Node *position_statement; // at which the position was found
    const Node *push;               // the last statement to add a force
    bool moves_when_drawn;          // and not in a fixed step
    int threshold; // term: of the numbers the speed was compared with in this frame, the nearest
    int guess;     // 1 + the index of a guess that the motion depends on; 0 for none
    const Node *changes[4]; // the statements that changed speed or position in this frame
    int change_count;
} Motion;

// An lvalue: the object and field that a name or a member refers to.
typedef struct {
    int object;
    Symbol name;
} Place;

typedef struct {
    Codebase *codebase;
    const Route *route;
    const Platform *platform;
    Heap heap;
    Terms terms;
    LIST_OF(Guess) guesses;
    LIST_OF(Omission) omissions;
    Map omitted;      // the nodes of those
    bool *has_loaded; // for each file, whether its code or its data has been used
    Map idioms, literal_terms, key_positions, vector_precisions; // caches
    LIST_OF(Symbol) keys;
    Map wanted;   // names that the jump needed but were unknown, for recall() to look up
    Map followed; // the statements that have changed the speed, and the functions that were entered
    int globals;  // object
    int registry; // object: the modules, classes and instances that have been made

    // The current statement.
    int scope;
    const Language *language;
    const Node *statement;
    Flow flow;
    Datum returned;
    Datum written, overwritten; // the last write's new and old value, unless horizontal or a bool
    int depth;
    long steps, step_limit;
    long searched;     // nodes visited in searches for definitions
    int route_calls;   // how many functions on the route have been entered
    int level_guesses; // how many conditions that depend on the level have been guessed

    // The game.
    int player; // the object whose method the launch is in
    int actor;  // the object that jumps: `player`, unless it is passed as an argument
    const Node *main_loop;
    int main_scope;
    double rate;              // drawn frames a second
    int found_rate;           // term: the rate that the game asks for; 0 if it asks for none
    int fixed_rate;           // term: physics steps a second; 0 if the engine has none of its own
    bool has_fixed_rate;      // the engine keeps to `found_rate` whatever the display's is
    bool counts_drawn_frames; // the player moves when a frame is drawn, and not in physics steps
    double up;                // the sign of a rise; 0 if either will do
    int step;                 // term: the seconds of a frame
    int fixed_step;           // term: the seconds of a physics step
    int delta;                // term: whichever of the two is being followed
    int drawn_frames;

    // The jump.
    Scenario scenario;
    int frame;       // -1 during set-up
    bool is_drawing; // in code that runs once a drawn frame, and not once a physics step
    bool has_stepped_bodies;
    bool has_polled;     // this frame's event has been delivered
    bool has_seen_input; // an earlier drawn frame of this step got the press or release
    bool has_reached_launch;
    bool has_own_jump_key;  // Godot's "jump" action does not share the space bar with ui_accept
    Symbol seen_button[12]; // the buttons that the code has tested
    int seen_button_count;
    Motion motion;
} Walker;

// Evaluation steps allowed on entering a scope, and for each statement on the route. More would
// follow longer code, but spend longer on code that has nothing to do with the jump.
enum { STEPS_PER_ENTRY = 60000 };

// Further arguments are omitted, so that a Call has a fixed size.
enum { MAX_ARGUMENTS = 12 };

// A larger number is not converted to a float, whose range ends near 3.4e38.
#define MAX_FLOAT_VALUE 1e30

// A larger number is not used as an index or a key code, since it may not fit an int.
#define MAX_INDEX_VALUE 1e9

typedef struct {
    const Node *node; // NULL when the engine makes the call
    Symbol name;      // see symbol_folded
    Datum receiver;   // DATUM_ABSENT for none
    Symbol receiver_name;
    bool is_constructor;
    int count;
    Datum argument[MAX_ARGUMENTS];
    const Node *argument_node[MAX_ARGUMENTS];
    Symbol argument_name[MAX_ARGUMENTS];
} Call;

// walker.c
void walker_start(Walker *walker, Codebase *codebase, const Route *route, const Platform *platform,
                  double rate);
void walker_free(Walker *walker);
void walker_set_rates(Walker *walker, int fixed_rate);
bool walker_is_over_budget(const Walker *walker);

// Whether the limits on all its work have been reached, and not only those of one call.
bool walker_is_exhausted(const Walker *walker);
void walker_omit(Walker *walker, const Node *node, const char *reason);

// Counts one node of a search for a definition. False once the limit is reached.
bool walker_may_search(Walker *walker);
bool walker_has_syntax(const Walker *walker, unsigned syntax);
int walker_guess(Walker *walker, const Node *node, const char *reason, Symbol name);
Symbol walker_key(Walker *walker, const char *prefix, Symbol name);
int walker_list(Walker *walker, const char *name);

// The state that walker_enter saves and walker_leave restores.
typedef struct {
    int scope;
    const Language *language;
    const Node *statement;
    long steps_left;
} Context;

Context walker_enter(Walker *walker, int scope, int file);
void walker_leave(Walker *walker, Context context);

// arithmetic.c
Datum number_of_term(const Walker *walker, int term);
Datum number_constant(Walker *walker, double value);
Datum number_default(Walker *walker, const char *name, double value);
Datum number_guessed(Walker *walker, Datum number, const Node *node, const char *reason,
                     Symbol name);
bool number_is_from_launch(const Walker *walker, Datum number);
Datum number_rounded(Walker *walker, Datum number, double (*round_with)(double));
Datum number_as_integer(Walker *walker, Datum number);
Datum operate(Walker *walker, Operation operation, Datum left, Datum right);
Datum negate(Walker *walker, Datum value);

// precision.c. A precision is DATUM_IS_SINGLE, DATUM_IS_DOUBLE or 0.
Datum number_with_storage(const Walker *walker, Datum value, Storage storage);
Datum number_as_stored_in(Walker *walker, Datum value, int slot);
uint8_t precision_of_result(const Walker *walker, Datum left, Datum right);
double precision_round(uint8_t precision, double number);

// vector.c
Datum vector_make(Walker *walker, Datum x, Datum y, Datum z);
Datum vector_constant(Walker *walker, double x, double y, double z);
bool is_vector(const Walker *walker, Datum datum);
Datum vector_part(Walker *walker, Datum vector, int axis);
Datum vector_operate(Walker *walker, Operation operation, Datum left, Datum right);
Datum vector_length(Walker *walker, Datum vector);
void vector_assign(Walker *walker, int object, Datum vector);
Symbol vector_axis_name(int axis);

// compare.c
Datum compare(Walker *walker, Operation operation, Datum left, Datum right);

// fields.c
Datum object_by_type(Walker *walker, Datum object);
Datum field_read(Walker *walker, Datum object, Symbol name);
Datum field_named(Walker *walker, int object, const char *name);
Datum slot_read(Walker *walker, int slot);
void field_write(Walker *walker, int object, Symbol name, Datum value);
void slot_write(Walker *walker, int slot, Datum value);
Symbol field_key(Walker *walker, Datum object, Datum index);

// names.c
Datum name_read(Walker *walker, const Node *node);
Place name_place(Walker *walker, Symbol name);
Datum name_in_project(Walker *walker, Symbol name, int near);
int module_of(Walker *walker, int file);
Datum module_import(Walker *walker, Symbol module, int from);
void walk_import(Walker *walker, const Node *import);

// lookup.c
Datum evaluate_in_its_file(Walker *walker, Node *value);
Datum recall_button(Walker *walker, Symbol name);
void request_lookup(Walker *walker, Symbol name);
Datum find_definition_value(Walker *walker, Symbol name, int near);

// classes.c
int class_of(Walker *walker, Node *definition, int outer);
Node *class_definition(Walker *walker, Symbol name, int near);
int class_named(Walker *walker, Symbol name, int near);
int class_of_file(Walker *walker, int file);
int class_of_function(Walker *walker, const Node *function);
bool is_instance(const Walker *walker, int object, int class);
bool object_has_type(const Walker *walker, int object, Symbol type);
Datum enum_of(Walker *walker, const Node *definition, int scope);

// instances.c
int instance_new(Walker *walker, int class);
void instance_register(Walker *walker, int instance);
void instance_set_fields(Walker *walker, int instance, bool late);
bool instance_call_constructor(Walker *walker, int instance, int class, const Call *call);
Datum construct(Walker *walker, int class, const Call *call);
int instance_of(Walker *walker, int class);

// evaluate.c
Datum evaluate(Walker *walker, Node *node);
Datum converted_to_type(Walker *walker, Datum value, Symbol type);
Datum function_make(Walker *walker, Node *function, int scope, int home);

// literals.c
Site site_of_literal(const Walker *walker, const Node *number);
Datum evaluate_number(Walker *walker, const Node *node);
Datum evaluate_list(Walker *walker, const Node *node);
Datum evaluate_as_type(Walker *walker, Node *table, Symbol type);

// assignments.c
Datum evaluate_assignment(Walker *walker, Node *node);
void assign(Walker *walker, Node *target, Datum value);
void declare(Walker *walker, Node *declaration, int object);

// statements.c
Datum walk_block(Walker *walker, const Node *block);
Datum walk_switch(Walker *walker, const Node *node);
void walk_while(Walker *walker, const Node *loop);
void walk_each(Walker *walker, const Node *loop);
void walk_with(Walker *walker, const Node *node);

// conditions.c. truth_of gives 1 for true, -1 for false and 0 for unknown.
int truth_of(const Walker *walker, Datum datum);
Datum as_condition(Walker *walker, Datum datum);
Datum walk_logic(Walker *walker, const Node *node);
Datum walk_if(Walker *walker, const Node *node);

// calls.c
Datum walk_call(Walker *walker, const Node *node);

// functions.c
void collect_arguments(Walker *walker, Node *first, Call *call);
Datum walk_statement_alone(Walker *walker, Node *statement, Node *part);
Datum function_at(Walker *walker, Node *function);
Datum call_function(Walker *walker, Datum function, const Call *call);
Datum call_with(Walker *walker, Datum function, int count, const Datum *arguments);

// Calls the first of the methods, separated by spaces, that the object has. False if it has none.
bool call_method(Walker *walker, int object, const char *names, int count, const Datum *arguments);

// collisions.c
bool is_on_ground(const Walker *walker);
bool is_before_press(const Walker *walker);
bool is_launch_due(const Walker *walker);
bool is_set_from_floor_test(const Node *statement);
Datum sense_flag(Walker *walker, int slot);
bool answer_collision_call(Walker *walker, const Call *call, bool is_defined, Datum *result);

// buttons.c
typedef enum { BUTTON_HELD, BUTTON_PRESSED, BUTTON_RELEASED } ButtonTest;
_Static_assert(BUTTON_RELEASED == BUTTON_HELD + 2, "a loop runs over all three");
Datum button_state(Walker *walker, Datum button, Symbol source_name, ButtonTest test);
bool button_is_in_group(Symbol name, Buttons group);
bool is_input_frame(const Walker *walker);

// Unity's input system reports a press twice: as started, and then as performed.
typedef enum { PHASE_ANY, PHASE_STARTED, PHASE_PERFORMED } Phase;
Datum key_event(Phase phase);
Datum key_member(Walker *walker, Datum event, Symbol name);
Datum key_equals(Walker *walker, Datum other);
bool key_table_read(Walker *walker, Datum table, Symbol table_name, Datum key, Symbol source_name,
                    Datum *result);
void listeners_add(Walker *walker, Symbol event, Datum source, Datum function);
bool is_listener(Walker *walker, const Node *function);
void listeners_notify(Walker *walker);

// motion.c
bool motion_write(Walker *walker, int slot, Datum *value);
void motion_apply_landing(Walker *walker, const Node *statement);
void motion_move(Walker *walker, Datum distance);
void motion_move_by_speed(Walker *walker, Datum velocity, int step);

#endif
