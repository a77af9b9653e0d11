// What each slider stands for: its label and value, and the value one step along.
#ifndef JUMPTUNE_TUI_SLIDER_ROW_H
#define JUMPTUNE_TUI_SLIDER_ROW_H

#include "design/metric.h"
#include "tui/app.h"
#include "tui/slider_step.h"

bool row_applies(const App *app, int row);

// The rows that apply, in the order Down visits them. Returns how many.
int rows_in_order(const App *app, int rows[ROW_COUNT]);

// Whether it is an extra setting, as opposed to one of the six main sliders.
bool row_is_extra(int row);

const char *row_name(int row);
const char *row_help(int row);

// The metric that moving a result row (height, apex or tap) solves for.
Metric row_metric(int row);

// The heading that it is under in the list of settings.
const char *row_heading(const App *app, int row);

// The names of the row's choices; NULL for a numeric row.
NameAt *row_choices(int row);
Value row_value(const App *app, int row);
Phrase row_text(const App *app, int row);

// `from`, moved by a step and clamped to the row's limits.
Value row_stepped(const App *app, int row, Value from, int tenths);

// The knob's position from 0 to 1, which also updates the bar's range; and the value at a position.
double row_fraction(App *app, int row);
Value row_value_at(const App *app, int row, double fraction);

#endif
