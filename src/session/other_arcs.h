// The arcs of the jumps that are not the subject, for a plot.
#ifndef JUMPTUNE_SESSION_OTHER_ARCS_H
#define JUMPTUNE_SESSION_OTHER_ARCS_H

#include "draw/arc.h"
#include "game/fit/jump_list.h"

typedef LIST_OF(OtherArc) OtherArcs;

// As they are once the subject is `tuned`; `keeps` is as for jump_when_tuned.
OtherArcs other_arcs_make(const JumpList *list, const Settings *tuned, bool keeps);
void other_arcs_show(const OtherArcs *arcs, const JumpList *list, ArcOptions *options);

#endif
