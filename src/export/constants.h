// The named constants that a jump's exported code uses.
#ifndef JUMPTUNE_EXPORT_CONSTANTS_H
#define JUMPTUNE_EXPORT_CONSTANTS_H

#include "export/code.h"
#include "settings/settings.h"

// Writes exactly the constants that the exported functions refer to for these settings.
void constants_write(const Code *code, const Settings *settings);

#endif
