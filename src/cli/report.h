// What a jump comes to, as calc, solve and retime all print it.
#ifndef JUMPTUNE_CLI_REPORT_H
#define JUMPTUNE_CLI_REPORT_H

#include "cli/command.h"

// For people: the height, apex and airtime, and whatever else applies.
void report_outcome(const Study *study, Text *out);

// For people: a line for each setting that differs.
void report_changes(const Settings *before, const Settings *after, Text *out);

// Those that the output has not had yet.
void report_doubts(Invocation *invocation, Text *out);
void report_notes(const Notes *notes, Text *out);

// Prints the data in CSV or JSON, and in text or JSON takes the notes into the output.
void report_finish(Invocation *invocation, const Study *study);

// Adds a member of that name to the JSON that report_finish prints.
void report_json_agreement(Invocation *invocation, const char *name, const Agreement *agreement);

// Starts a line with its label.
void report_label(Text *out, const char *label);

// A value as a cell: a number if it is a bare one.
void report_value_cell(Rows *rows, SettingId id, Value value);

// The height, the apex frame and the frames in the air.
void report_outcome_cells(Rows *rows, const Outcome *outcome);

#endif
