// An interpreter that follows a game's statements.
//
// The game is not run, and no call leaves this program. Arithmetic is done on terms (term.h). What
// the project does not define, and what cannot be evaluated, is asked of the host (host.h).
#ifndef JUMPTUNE_EVAL_WALKER_H
#define JUMPTUNE_EVAL_WALKER_H

#include "game/eval/host.h"
#include "game/eval/term.h"
#include "source/function.h"

typedef enum {
    FLOW_NORMAL,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_RETURN,
    FLOW_STOP // the main loop has been reached
} Flow;

// A value that had to be supplied. It is reported as a doubt if the jump depends on it.
typedef struct {
    const Node *node;
    const char *reason; // a sentence with one %s, for the name; NULL if the name has no value
    Symbol name;
} Guess;

// Code that a limit kept from being followed. It is a doubt if it could change the jump.
typedef struct {
    const Node *node;
    const char *reason;
} Omission;

struct Walker {
    Codebase *codebase;
    const Library *library;
    const Guesser *guesser;
    struct Game *game;        // the host's own state
    unsigned essential_marks; // a node with one of these gets its own step limit
    bool has_assumptions;     // Guesser.assumed is asked only if so

    Heap heap;
    Terms terms;
    LIST_OF(Guess) guesses;
    LIST_OF(Omission) omissions;
    Map omitted;      // the nodes of those
    bool *has_loaded; // for each file, whether its code or its data has been used
    Map followed;     // the functions that were entered, and the statements that the host adds
    Map literal_terms, key_positions, vector_precisions, class_positions; // caches
    LIST_OF(Node *) class_definitions;
    LIST_OF(Symbol) keys;
    int globals;  // object
    int registry; // object: the modules, classes and instances that have been made
    int player;   // object: it is the instance of its own class, whatever others are made

    // The current statement.
    int frame; // -1 during set-up
    int scope;
    const Language *language;
    const Node *statement;
    Flow flow;
    Datum returned;
    Datum written, overwritten; // the new and old value of the last write that the host noted
    int depth;
    long steps, step_limit; // the limit is that of the current call
    long last_step;         // the limit on all its work, which the host sets
    long effects;           // the host counts here what it needs a statement for
    long searched;          // nodes visited in searches for definitions
    int essential_calls;    // how many essential functions have been entered
};

// Evaluation steps allowed on entering a scope, and for each essential statement. More would follow
// longer code, but spend longer on code that has nothing to do with the jump.
enum { STEPS_PER_ENTRY = 60000 };

// A larger number is not converted to a float, whose range ends near 3.4e38.
#define MAX_FLOAT_VALUE 1e30

// A larger number is not used as an index or a key code, since it may not fit an int.
#define MAX_INDEX_VALUE 1e9

static inline bool walker_has_syntax(const Walker *walker, unsigned syntax) {
    return language_has(walker->language, syntax);
}

static inline int walker_first_index(const Walker *walker) {
    return walker_has_syntax(walker, SYNTAX_LUA) ? 1 : 0;
}

static inline bool walker_is_essential(const Walker *walker, const Node *node) {
    return node && (node->marks & walker->essential_marks);
}

// "this" in the current statement; 0 for none.
static inline int walker_self(const Walker *walker) {
    return object_at(&walker->heap, walker->scope)->self;
}

// An unknown value if there is no such argument.
static inline Datum call_argument(const Call *call, int index) {
    return index >= 0 && index < call->count ? call->argument[index] : datum_unknown(NULL);
}

// walker.c. The host's fields are left for the caller to set.
void walker_start(Walker *walker, Codebase *codebase, const Node *statement);
void walker_free(Walker *walker);
bool walker_is_over_budget(const Walker *walker);
// Whether the limits on all its work have been reached, and not only those of one call.
bool walker_is_exhausted(const Walker *walker);

void walker_omit(Walker *walker, const Node *node, const char *reason);
// Counts one node of a search for a definition. False once the limit is reached.
bool walker_may_search(Walker *walker);
int walker_guess(Walker *walker, const Node *node, const char *reason, Symbol name);
Symbol walker_key(Walker *walker, const char *prefix, Symbol name);
int walker_list(Walker *walker, const char *name);
// An unknown that can be given fields.
Datum opaque_new(Walker *walker, Symbol name);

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
#define VECTOR_TYPES                                                                               \
    "vector2 vector3 vector2i vector2f vector3f vector2d vec vec2 vec3 vec2f vec2d float2 float3 " \
    "v2"
bool is_vector_type(Symbol name);
Datum vector_from_call(Walker *walker, const Call *call);

// compare.c
Datum logical_not(Datum truth);
bool comparison_holds(Operation operation, double left, double right);
Datum comparison_unknown(int likely_truth, Datum left, Datum right);
Datum compare(Walker *walker, Operation operation, Datum left, Datum right);

// fields.c
Datum object_by_type(Walker *walker, Datum object);
Datum field_read(Walker *walker, Datum object, Symbol name);
Datum field_named(Walker *walker, int object, const char *name);
Datum slot_read(Walker *walker, int slot);
// As slot_read, without asking the guesser.
Datum slot_value(Walker *walker, int slot);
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
int instance_existing(Walker *walker, int class);
int instance_of(Walker *walker, int class);

// evaluate.c
// Suspends the function at `node`, until the host ends the wait.
Datum walk_await(Walker *walker, const Node *node, Datum awaited);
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
// Follows what comes after an "await" in its function.
void walk_rest(Walker *walker, const Node *await);

// loops.c
void walk_while(Walker *walker, const Node *node);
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
Datum call_function(Walker *walker, Datum function, const Call *call);
Datum call_with(Walker *walker, Datum function, int count, const Datum *arguments);

// Calls the first of the methods, separated by spaces, that the object has. False if it has none.
bool call_method(Walker *walker, int object, const char *names, int count, const Datum *arguments);

// arguments.c
void collect_arguments(Walker *walker, Node *first, Call *call);
void bind_arguments(Walker *walker, const Node *function, int self, const Call *call);
// Copies the "ref" and "out" parameters in a function's scope back to the caller's variables.
void write_back_references(Walker *walker, const Node *function, int scope, const Call *call);
Node *overload_for(const Walker *walker, Node *function, const Call *call);

// entry.c
Datum function_at(Walker *walker, Node *function);
Datum evaluate_in_its_file(Walker *walker, Node *value);
Datum walk_statement_alone(Walker *walker, Node *statement, Node *part, int self);

#endif
