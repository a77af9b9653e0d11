// How values depend on units and rate, and which values a setting may take.
#ifndef JUMPTUNE_SETTINGS_SCALE_H
#define JUMPTUNE_SETTINGS_SCALE_H

#include "settings/settings.h"

// Re-expresses every value in other units, so that the arc stays.
void scale_to_units(Settings *settings, Units units);

// Re-expresses every value at another rate, so that speeds and times in seconds stay.
void scale_to_rate(Settings *settings, double rate);

// The factor that converts this speed or acceleration from per-frame units to the current units; 1
// for any other setting.
double scale_of_per_frame(const Settings *settings, SettingId id);

// The spacing of the values a setting can take in its present form; 0 if it takes any.
double scale_grid(const Settings *settings, SettingId id);

// Moves a value to the nearest point of its grid that it may take.
void scale_snap(Settings *settings, SettingId id);

// Rounds a duration in seconds down to a short decimal, if that leaves every frame count the same.
// Ten frames at 60 Hz are 0.1666...s, which printed as 0.1667s would read back as eleven; this
// gives 0.166s.
void scale_shorten_duration(Settings *settings, SettingId id);

// A typical value for the setting in its present form, for when its own value is 0 or "off".
double scale_typical(const Settings *settings, SettingId id);

// The same amount in another form, which must suit the setting.
Value scale_in_form(const Settings *settings, SettingId id, Form form);

#endif
