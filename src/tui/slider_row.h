// What each slider stands for: its label and value, and the value one step along.
#ifndef JUMPTUNE_TUI_SLIDER_ROW_H
#define JUMPTUNE_TUI_SLIDER_ROW_H

#include "design/metric.h"
#include "tui/app.h"
#include "tui/slider_step.h"

bool row_applies(const App *app, int row);

// The rows that apply, in the order Down visits them. Returns how many.
int rows_in_order(const App *app, int rows[ROW_COUNT]);

// Whether it is one of the further settings, beyond the six that always show.
bool row_is_extra(int row);

const char *row_name(int row);
const char *row_help(int row);

// For a row that is not a setting: what moving it solves for.
Metric row_metric(int row);
Group row_group(int row);

// NULL unless it is a choice.
NameAt *row_choices(int row);
Value row_value(const App *app, int row);
Phrase row_text(const App *app, int row);

// `from`, moved by a step and kept within what the row may be.
Value row_stepped(const App *app, int row, Value from, int tenths);

// Where the knob is, from 0 to 1; and the value at such a place.
double row_share(App *app, int row);
Value row_value_at(const App *app, int row, double share);

#endif
