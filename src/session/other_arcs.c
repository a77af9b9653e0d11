#include "session/other_arcs.h"

#include "session/jumps.h"

#include <math.h>

OtherArcs other_arcs_make(const JumpList *list, const Settings *tuned, bool keeps) {
    OtherArcs arcs = {0};
    for (int i = 0; i < list->jumps.count; i++) {
        const ListedJump *jump = &list->jumps.items[i];
        OtherArc arc = {.name = jump->name, .height = NAN, .is_in_doubt = jump_is_in_doubt(jump)};
        Error unused;
        if (jump->is_subject)
            continue;
        const Settings settings = jump_when_tuned(list, i, tuned, keeps);
        if (jump_has_height(jump) && study_outcome(&settings, &arc.outcome, &unused)) {
            arc.jump = settings_jump(&settings);
            arc.height = reading_figure(&jump->reading, &settings, METRIC_HEIGHT);
        }
        LIST_ADD(arcs, arc);
    }
    return arcs;
}

void other_arcs_show(const OtherArcs *arcs, const JumpList *list, ArcOptions *options) {
    options->others = arcs->items;
    options->other_count = arcs->count;
    options->name = arcs->count > 0 ? list->jumps.items[jump_list_subject(list)].name : NULL;
}
