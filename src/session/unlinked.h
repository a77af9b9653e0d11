// Changed settings that have no number in the game's source, so a write leaves them out.
#ifndef JUMPTUNE_SESSION_UNLINKED_H
#define JUMPTUNE_SESSION_UNLINKED_H

#include "base/text.h"
#include "settings/settings.h"

SettingSet unlinked_changes(const Settings *before, const Settings *after);

// Whether the game's jump differs from `after` if the settings in `left_out` stay as `before`.
bool unlinked_changes_matter(const Settings *before, const Settings *after, SettingSet left_out);

// Such as "gravity 0.5, rate 50".
void unlinked_changes_list(const Settings *after, SettingSet changes, Text *out);

#endif
