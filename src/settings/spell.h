// Values out: as one would type them, and as the screen shows them.
#ifndef JUMPTUNE_SETTINGS_SPELL_H
#define JUMPTUNE_SETTINGS_SPELL_H

#include "settings/settings.h"

// Reads back as the very same value.
Phrase spell_exact(SettingId id, Value value);

// At most `digits` significant digits.
Phrase spell_digits(SettingId id, Value value, int digits);

// For people.
Phrase spell_short(SettingId id, Value value);

// Whether the value is a bare number, and so a number in JSON.
bool spells_as_number(SettingId id, Value value);

// A count of subpixels: "$680", or "0x680" for those who write it so.
Phrase spell_subpixels(const Settings *settings, double subpixels);

// The setting in hex; empty unless it is a speed or a gravity on the subpixel grid.
Phrase spell_hex(const Settings *settings, SettingId id);

// "px/frame"; empty where the value has none, or carries its own.
Phrase spell_unit(const Settings *settings, SettingId id);

// "6.5 ($680) px/frame".
Phrase spell_with_unit(const Settings *settings, SettingId id);

// "px", "m" or a preset's own.
const char *spell_length_unit(const Settings *settings);
Phrase spell_speed_unit(const Settings *settings);

// "99.84375 px".
Phrase spell_length(const Settings *settings, double length);

// "6.24 tiles, 2.56 bodies"; empty when neither is set.
Phrase spell_in_tiles(const Settings *settings, double length);

#endif
