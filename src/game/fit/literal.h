// A number of the reading, as a node of its script and as the value of a variable.
#ifndef JUMPTUNE_GAME_FIT_LITERAL_H
#define JUMPTUNE_GAME_FIT_LITERAL_H

#include "game/probe/jump_code.h"
#include "source/variable.h"

// NULL for a number that is in a scene or in no file.
Node *literal_of_site(Codebase *codebase, const Site *site);

// The literal with any sign, cast or vector around it: the value that a definition gives.
Node *literal_as_value(Node *literal);

// The literal's number, with the sign that stands before it.
double literal_signed(const Node *literal);

// The variable that the number is the value of. For a number in a scene, that is the member that
// the scene sets. False if there is none.
bool variable_of_site(const JumpCode *code, const Site *site, Variable *variable);

// Calls `visit` for each node that names the variable in that script.
typedef void ReferenceVisitor(void *context, Node *name);
void variable_visit_references(const JumpCode *code, const Variable *variable, int file,
                               ReferenceVisitor *visit, void *context);

// Whether the script's text has the name, which is cheaper to learn than what its tree has.
bool script_may_mention(Codebase *codebase, int file, Symbol name);

#endif
