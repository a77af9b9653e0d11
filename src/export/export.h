// Source code that makes the jump: its constants, and a function that steps it.
#ifndef JUMPTUNE_EXPORT_EXPORT_H
#define JUMPTUNE_EXPORT_EXPORT_H

#include "design/study.h"
#include "export/syntax.h"

typedef struct {
    const Syntax *syntax;
    bool y_down;
    bool only_constants;
    bool demo; // add an entry point that prints the trace
} ExportOptions;

bool export_code(const Study *study, ExportOptions options, Text *out, Error *error);

#endif
