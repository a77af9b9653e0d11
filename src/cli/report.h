// Prints a jump's results in text, CSV or JSON, for calc, solve, retime and other commands.
#ifndef JUMPTUNE_CLI_REPORT_H
#define JUMPTUNE_CLI_REPORT_H

#include "cli/command.h"

// For people: the height, apex and airtime, and whatever else applies.
void report_outcome(const Study *study, Text *out);

// For people: a line for each setting that differs.
void report_changes(const Settings *before, const Settings *after, Text *out);

// Adds the project's doubts, unless they have been shown already.
void report_doubts(Invocation *invocation, Text *out);
void report_notes(const Notes *notes, Text *out);

// Finishes the output. CSV prints the results and leaves notes and doubts for standard error; JSON
// adds all three to `out`; text adds only the notes and doubts.
void report_finish(Invocation *invocation, const Study *study);

// Adds a member of that name to the JSON that report_finish prints.
void report_json_agreement(Invocation *invocation, const char *name, const Agreement *agreement);

// jumps.c: a line for each of the project's jumps, if it has several.
void report_jumps_in_short(const Invocation *invocation, Text *out);

// Starts a line with its label.
void report_label(Text *out, const char *label);

// Adds a setting's value as a cell: a number if it is a bare number, and otherwise a string.
void report_value_cell(Rows *rows, SettingId id, Value value);

// The height, the apex frame and the frames in the air.
void report_outcome_cells(Rows *rows, const Outcome *outcome);

#endif
