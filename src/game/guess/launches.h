// Ranking the statements that look like the launch.
#ifndef JUMPTUNE_GAME_GUESS_LAUNCHES_H
#define JUMPTUNE_GAME_GUESS_LAUNCHES_H

#include "base/list.h"
#include "source/function.h"

// A statement that may be the launch.
typedef struct {
    int file;
    uint32_t start, end;
    int score;
} Launch;

typedef struct {
    const Codebase *codebase;
    LIST_OF(Launch) list;
} Launches;

// A ScriptVisitor, whose context is a Launches.
void launches_collect(void *context, const CodeFile *file);

// Puts the likeliest first. Those in a build's output are dropped, unless there are no others.
void launches_rank(Launches *launches);
Node *launch_node(Codebase *codebase, const Launch *candidate);

#endif
