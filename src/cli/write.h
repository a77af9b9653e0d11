// What --write and --short do around a command.
#ifndef JUMPTUNE_CLI_WRITE_H
#define JUMPTUNE_CLI_WRITE_H

#include "cli/command.h"

// Fails if there is no constant to write to, or if the reading of the game has doubts.
bool write_check(const Arguments *arguments, const Project *project, Error *error);

// Rounds settings that are linked to integer constants, so that the numbers printed are those
// written.
void write_round_integers(Invocation *invocation);

// Plans the write for --write, --short, or solve on a game, and adopts the planned settings.
bool write_prepare(Invocation *invocation, Error *error);

// Writes, and reports the edits and the jump that the files now give.
bool write_finish(Project *project, const Invocation *invocation, Error *error);

#endif
