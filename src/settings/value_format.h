// Formats the values of settings, as they are typed and as the screen shows them.
#ifndef JUMPTUNE_SETTINGS_VALUE_FORMAT_H
#define JUMPTUNE_SETTINGS_VALUE_FORMAT_H

#include "settings/settings.h"

// Reads back as the very same value.
Phrase format_value_exact(SettingId id, Value value);

// At most `digits` significant digits.
Phrase format_value_digits(SettingId id, Value value, int digits);

// For people.
Phrase format_value(SettingId id, Value value);

// Whether the value is a bare number, and so a number in JSON.
bool value_is_bare_number(SettingId id, Value value);

// A count of subpixels: "$680", or "0x680" for those who write it so.
Phrase format_subpixels(const Settings *settings, double subpixels);

// The setting in hex; empty unless it is a speed or a gravity that is a whole number of subpixels,
// or was read as one.
Phrase format_value_hex(const Settings *settings, SettingId id);

// "px/frame"; empty where the value has none, or carries its own.
Phrase setting_unit_name(const Settings *settings, SettingId id);

// "6.5 ($680) px/frame".
Phrase format_value_with_unit(const Settings *settings, SettingId id);

// "px", "m" or a preset's own.
const char *length_unit_name(const Settings *settings);
Phrase speed_unit_name(const Settings *settings);

// "99.84375 px".
Phrase format_length(const Settings *settings, double length);

// "6.24 tiles" where there is a tile, and otherwise "99.84375 px". NAN is "not found".
Phrase format_level_length(const Settings *settings, double length);

// "6.24 tiles, 2.56 bodies"; empty when neither is set.
Phrase format_in_tiles(const Settings *settings, double length);

#endif
