// What --write, --format diff, --short and the preview do around a command.
#ifndef JUMPTUNE_CLI_WRITE_H
#define JUMPTUNE_CLI_WRITE_H

#include "cli/command.h"

#include <stdio.h>

// Whether the edits are to be made or printed as a diff, and not only shown.
bool arguments_ask_for_edits(const Arguments *arguments);

// Fails if there is no constant to write to, or if the reading of the game has doubts.
bool write_check(const Project *project, Error *error);

// Rounds settings that are linked to integer constants, so that the numbers printed are those
// written.
void write_round_integers(Invocation *invocation);

// Prepares the write of the invocation's settings, and adopts the settings that it would give.
bool invocation_prepare_write(Invocation *invocation, Error *error);

// Adds the diff to the output, or without --write the preview.
bool invocation_show_write(Invocation *invocation, Error *error);
bool invocation_commit_write(Invocation *invocation, Error *error);
void invocation_describe_write(const Invocation *invocation, bool is_made, Text *out);
void invocation_free_write(Invocation *invocation);

// Once files have changed, output that fails no longer fails the command.
void print_after_change(FILE *stream, const Text *text);

// The reading that the invocation's settings belong to: the game's, or the prepared write's.
const Reading *invocation_reading(const Invocation *invocation);

#endif
