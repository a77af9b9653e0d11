// What --write and --short do around a command.
#ifndef JUMPTUNE_CLI_WRITE_H
#define JUMPTUNE_CLI_WRITE_H

#include "cli/command.h"

// Refuses a write that has nowhere to go, or that rests on a doubtful reading.
bool write_check(const Arguments *arguments, const Project *project, Error *error);

// So that the numbers printed are those of the constants written.
void write_keep_whole(Invocation *invocation);
bool write_prepare(Invocation *invocation, Error *error);

// Writes, and reports the edits and the jump that the files now give.
bool write_finish(Project *project, const Invocation *invocation, Error *error);

#endif
