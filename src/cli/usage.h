// Help and shell completion, from the tables of commands, options and settings.
#ifndef JUMPTUNE_CLI_USAGE_H
#define JUMPTUNE_CLI_USAGE_H

#include "cli/arguments.h"

// For --help, --version and --completion. False if none of them is asked for.
bool usage_text(const Arguments *arguments, Text *out);

#endif
