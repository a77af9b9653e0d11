// How values depend on units and rate, and which values a setting may take.
#ifndef JUMPTUNE_SETTINGS_SCALE_H
#define JUMPTUNE_SETTINGS_SCALE_H

#include "settings/settings.h"

// Re-expresses every value in other units, so that the arc stays.
void scale_to_units(Settings *settings, Units units);

// Re-expresses every value at another rate, so that speeds and times in seconds stay.
void scale_to_rate(Settings *settings, double rate);

// What one pixel a frame (or a frame squared) is as a value of this speed or acceleration.
double scale_of_per_frame(const Settings *settings, SettingId id);

// The spacing of the values a setting can take in its present form; 0 if it takes any.
double scale_grid(const Settings *settings, SettingId id);

// Moves a value to the nearest point of its grid that it may take.
void scale_snap(Settings *settings, SettingId id);

// Ten frames at 60 Hz are 0.1666...s, and rounded up they are eleven. This makes such a duration a
// short number inside its last frame, 0.16s, wherever only the count of frames matters.
void scale_steady_duration(Settings *settings, SettingId id);

// A fair size for the setting in its present form, for when its own value is 0 or "off".
double scale_typical(const Settings *settings, SettingId id);

// The same amount in another form, which must suit the setting.
Value scale_in_form(const Settings *settings, SettingId id, Form form);

#endif
