// The table of commands, and what every one of them is given.
#ifndef JUMPTUNE_CLI_COMMAND_H
#define JUMPTUNE_CLI_COMMAND_H

#include "cli/arguments.h"
#include "cli/row_printer.h"
#include "design/study.h"
#include "log/verdict.h"
#include "session/write/write.h"

// The size of what plot and explain print.
enum { PAGE_WIDTH = 80, PAGE_HEIGHT = 24 };

typedef struct {
    const Arguments *arguments;
    Project *project;
    Format format;
    Settings settings; // a command that changes them leaves its result here, to be saved or written
    Notes notes;       // any left at the end go to standard error
    bool has_shown_doubts, lists_origins;
    WriteRequest request; // a command that solves leaves its aims here
    Write *write;         // the prepared write; NULL if there is none
    Text out;             // printed at the end; long tables stream instead
    const Log *log;       // NULL without one
    Verdict verdict;      // the log compared with the project's settings; unset for fit
    Text json_members;    // members that this command adds to calc's JSON object
    Error failure;        // reported after the output is printed; STATUS_OK for none
} Invocation;

struct Command {
    const char *name;
    const char *operands;
    const char *help;
    bool (*run)(Invocation *invocation, Error *error);
    bool prints_data;      // has CSV and JSON
    bool needs_no_project; // it works even on a game that cannot be read
};

// NULL past the last.
const Command *command_at(int index);
const char *command_name_at(int index);

// Runs it, and then does what --write and --save ask. `project` is NULL if it needs none.
bool command_run(const Command *command, const Arguments *arguments, Project *project,
                 Error *error);

// Studies the invocation's settings and adds the notes on them.
bool invocation_study(Invocation *invocation, Study *study, Error *error);

// Puts the game's own figures in the study, or adds a doubt where it only comes near them.
void invocation_take_figures(Invocation *invocation, Study *study);

// The platforms that cannot be reached, in all the levels. Fails if any level cannot be searched.
bool invocation_count_unreachable(Invocation *invocation, int *count, Error *error);

bool run_calc(Invocation *invocation, Error *error);
bool run_scan(Invocation *invocation, Error *error);
bool run_jumps(Invocation *invocation, Error *error);
bool run_fit(Invocation *invocation, Error *error);
bool run_check(Invocation *invocation, Error *error);
bool run_trace(Invocation *invocation, Error *error);
bool run_plot(Invocation *invocation, Error *error);
bool run_explain(Invocation *invocation, Error *error);
bool run_sweep(Invocation *invocation, Error *error);
bool run_reach(Invocation *invocation, Error *error);
bool run_levels(Invocation *invocation, Error *error);
bool run_models(Invocation *invocation, Error *error);
bool run_presets(Invocation *invocation, Error *error);
bool run_solve(Invocation *invocation, Error *error);
bool run_retime(Invocation *invocation, Error *error);
bool run_export(Invocation *invocation, Error *error);
bool run_history(Invocation *invocation, Error *error);
bool run_undo(Invocation *invocation, Error *error);

#endif
