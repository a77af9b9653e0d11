// What the evaluator asks of the folders above it.
//
// It knows the languages and nothing else. Library answers for an engine and its libraries. Guesser
// answers where a value is unknown, and may use names to do so.
#ifndef JUMPTUNE_EVAL_HOST_H
#define JUMPTUNE_EVAL_HOST_H

#include "game/eval/heap.h"

typedef struct Walker Walker;

// Further arguments are omitted, so that a Call has a fixed size.
enum { MAX_ARGUMENTS = 12 };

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

// An lvalue: the object and field that a name or a member refers to.
typedef struct {
    int object;
    Symbol name;
} Place;

// A function that returns a bool fills `result` only when it returns true.
typedef struct {
    // A function, a member or an element that the project does not define.
    Datum (*call)(Walker *walker, const Call *call);
    bool (*member)(Walker *walker, Datum object, Symbol name, Datum *result);
    bool (*element)(Walker *walker, Datum table, Symbol table_name, Datum key, Symbol key_name,
                    Datum *result);
    // The one place behind a field that has several names.
    Place (*alias)(Walker *walker, Place place);
    bool (*keeps_whole_numbers)(const Walker *walker, int object);
    bool (*rounds_to_whole)(Walker *walker); // whether such an object rounds, or else truncates
    // What an editor would put in an unset variable of that type; 0 for nothing.
    int (*object_of_type)(Walker *walker, Symbol type, int near);
    // "source.event += function", and "source.onevent = function".
    void (*listen)(Walker *walker, Symbol event, Datum source, Datum function);
    // Has `rest` called when the wait is over. False if it never is.
    bool (*wait)(Walker *walker, Datum awaited, Datum rest);

    // A DATUM_KEY.
    Datum (*event_member)(Walker *walker, Datum event, Symbol name);
    Datum (*event_equals)(Walker *walker, Datum other);
    bool (*event_is_press)(const Walker *walker);
    Symbol (*event_as_index)(const Walker *walker);

    // These only watch.
    void (*note_assignment)(Walker *walker, const Node *target, Place place, Datum value);
    void (*note_rounding)(Walker *walker, Datum number, double rounded);
    void (*note_comparison)(Walker *walker, Datum left, Datum right);
} Library;

typedef struct {
    // The value that the user gives to a name or a call.
    bool (*assumed)(Walker *walker, const Node *node, Datum *result);

    // Conditions. `truth` turns an unknown into a bool, or into an unknown with a likely value.
    Datum (*truth)(Walker *walker, Datum unknown);
    Datum (*comparison)(Walker *walker, Operation operation, Datum left, Datum right);
    void (*operands)(Walker *walker, const Node *left_node, Datum *left, const Node *right_node,
                     Datum *right);
    bool (*takes_branch)(Walker *walker, const Node *node, Datum test);
    Node *(*arm)(Walker *walker, const Node *node, Node *matched, bool is_unsure);

    // Statements and loops.
    bool (*skips)(Walker *walker, Node *statement);
    // `idle_steps` is how many steps it took, or 0 if Walker.effects changed meanwhile.
    void (*after_statement)(Walker *walker, Node *statement, long idle_steps);
    bool (*is_main_loop)(Walker *walker, const Node *loop);
    // An object to run a loop with once more, after its `count` known items; 0 for none.
    int (*extra_item)(Walker *walker, const Node *loop, int count, bool has_entered_essential);
    int (*with_object)(Walker *walker, const Node *node);

    // Variables. `write` may change the value, and is false if the write is to be left out.
    Datum (*read)(Walker *walker, int slot);
    bool (*write)(Walker *walker, int slot, Datum *value);
    Datum (*missing_field)(Walker *walker, int slot);
    Datum (*missing_global)(Walker *walker, Symbol name, int near);

    // Calls. `call` runs one of the project's functions, or stands in for it.
    Datum (*callee)(Walker *walker, Call *call, Datum found);
    Datum (*call)(Walker *walker, Datum function, const Call *call);
    Datum (*argument)(Walker *walker, const Node *parameter, const Call *call, Datum given);
    int (*instance)(Walker *walker, int class);
} Guesser;

#endif
