// What the files of this folder share: the answers that make up a Guesser (eval/host.h).
#ifndef JUMPTUNE_GUESS_GUESS_H
#define JUMPTUNE_GUESS_GUESS_H

#include "game/guess/guesser.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"

// record.c
bool guess_assumed(Walker *walker, const Node *node, Datum *result);
bool choose_rect_rounding(Walker *walker, RectRule named);
Datum guess_assumed_number(Walker *walker, Symbol name);
// Records that an unknown condition is taken as `likely`, and returns that, unless it is assumed.
bool choose_truth(Walker *walker, const Node *condition, Symbol unknown, bool likely);
// Records a guess that goes against the code. False if the code is to be trusted. A NULL `name`
// stands for the node's line.
bool choose_to_overrule(Walker *walker, const Node *node, Symbol name, const char *reason);

// How far the player rises before a test for the ground lets go: 0, unless that is assumed.
double choose_probe_reach(Walker *walker, const Node *test, double radius);
// Notes each flag that keeps `test` from being `wanted`, and that only says whether play has begun.
void note_gates(Walker *walker, Node *test, bool wanted);

// truth.c
Datum guess_truth(Walker *walker, Datum unknown);
Datum guess_comparison(Walker *walker, Operation operation, Datum left, Datum right);
void guess_operands(Walker *walker, const Node *left_node, Datum *left, const Node *right_node,
                    Datum *right);

// branches.c
bool guess_branch(Walker *walker, const Node *node, Datum test);
Node *guess_arm(Walker *walker, const Node *node, Node *matched, bool is_unsure);

// flow.c
bool guess_skips(Walker *walker, Node *statement);
void guess_after_statement(Walker *walker, Node *statement, long idle_steps);
bool guess_is_main_loop(Walker *walker, const Node *loop);
int guess_extra_item(Walker *walker, const Node *loop, int count, bool has_entered_route);
int guess_with_object(Walker *walker, const Node *node);

// contacts.c
bool is_set_from_floor_test(const Node *statement);
void sense_flag(Walker *walker, int slot);
Datum guess_call(Walker *walker, Datum function, const Call *call);
Datum guess_unknown_call(Walker *walker, const Call *call);

// variables.c
Symbol holder_name(const Walker *walker, int slot);
// Whether the slot belongs to the actor, or to the actor's position.
bool belongs_to_actor(const Walker *walker, int slot);
Datum guess_read(Walker *walker, int slot);
bool guess_write(Walker *walker, int slot, Datum *value);
Datum guess_missing_field(Walker *walker, int slot);

// speed.c
bool is_persistent(const Walker *walker, int slot);
bool watch_write(Walker *walker, int slot, Datum *value);
void apply_landing(Walker *walker, const Node *statement);

// speed.c: makes `value` the launch speed.
void record_launch(Walker *walker, int slot, Datum *value);

// trigger.c. Each is false where it leaves the matter to the other guesses.
bool trigger_answers(Walker *walker, const Node *node, Datum *result);
bool trigger_picks_branch(const Walker *walker, const Node *node, bool *holds);
bool trigger_skips(const Walker *walker, const Node *statement);
bool trigger_takes_write(Walker *walker, int slot, Datum *value);

// run.c
bool may_be_run_position(const Walker *walker, int slot);
bool watch_run(Walker *walker, int slot, Datum value);

// lookup.c
Datum recall_button(Walker *walker, Symbol name);
Datum find_definition_value(Walker *walker, Symbol name, int near);

// callees.c
Datum guess_callee(Walker *walker, Call *call, Datum found);
Datum guess_argument(Walker *walker, const Node *parameter, const Call *call, Datum given);

// player.c
int guess_instance(Walker *walker, int class);
void guess_player(Walker *walker);

// gravity.c
Datum guess_gravity(Walker *walker, bool is_of_body);

#endif
