// Writes the frame of physics/frame.c as exported code, with only the branches that a jump needs.
#ifndef JUMPTUNE_EXPORT_STEP_H
#define JUMPTUNE_EXPORT_STEP_H

#include "export/code.h"
#include "physics/jump.h"

// The launch speed, in the pseudocode of export/code.h.
Phrase step_launch_speed(const Code *code, const Jump *jump, const char *force);

bool step_reads_button(const Jump *jump);
bool step_keeps_force(const Jump *jump);
bool step_runs(const Jump *jump);
bool step_counts_frames(const Jump *jump);
bool step_remembers_release(const Jump *jump);

void step_write(Code *code, const Jump *jump);

#endif
