// Escapes users' text for a terminal, for JSON, CSV and XML, and for a shell command.
#ifndef JUMPTUNE_BASE_ESCAPE_H
#define JUMPTUNE_BASE_ESCAPE_H

#include "base/text.h"

// Control characters and broken UTF-8 become \xNN, so the result is one harmless line.
void escape_for_terminal(Text *out, const char *string);

// A JSON string, with its quotes.
void escape_for_json(Text *out, const char *string);

// One field, quoted only if it needs to be. A spreadsheet would run a name that starts like a
// formula, so that gets a "'" before it.
void escape_for_csv(Text *out, const char *string);

// As escape_for_terminal, and with no markup.
void escape_for_xml(Text *out, const char *string);

// One shell word, quoted only if it needs to be.
void escape_for_shell(Text *out, const char *string);

#endif
