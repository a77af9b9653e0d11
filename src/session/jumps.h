// All of a project's jumps: those that are read from its game, and those that it names.
#ifndef JUMPTUNE_SESSION_JUMPS_H
#define JUMPTUNE_SESSION_JUMPS_H

#include "game/fit/jump_list.h"
#include "session/project.h"

// The settings as the files give them, with no option on a linked or a read one.
Settings project_files_settings(const Project *project);

// Reads the game again, as `options` say, into `subject` and `list`. The named jumps are those of
// `settings`. Free both even on failure.
bool project_read_jumps(const Project *project, ReadingOptions options, const Settings *settings,
                        Reading *subject, Error *error);

// Whether it has a game or named jumps.
bool project_may_have_jumps(const Project *project);

// As project_read_jumps, for the files as they are.
bool project_list_jumps(Project *project, JumpList *list, Error *error);

// NULL for a jump that was read.
const Links *project_links_of_jump(const Project *project, const ListedJump *jump);

int jump_list_subject(const JumpList *list);

// A jump's settings once the subject's are `tuned`. If `keeps`, one that has a number of its own
// gets the force that keeps its height.
Settings jump_when_tuned(const JumpList *list, int index, const Settings *tuned, bool keeps);

// The force with which the settings reach that height. False if none does.
bool settings_reach_height(Settings *settings, double height);

#endif
