// Modal dialogs: a field to type in, a text to read or confirm, or a list.
#ifndef JUMPTUNE_TUI_DIALOGS_DIALOG_H
#define JUMPTUNE_TUI_DIALOGS_DIALOG_H

#include "tui/app.h"

#define PAGER_HINTS "n b page  Esc close"

void dialog_open(App *app, const Dialog *dialog, const char *hints);
void dialog_close(App *app);
void dialogs_free(Dialogs *dialogs);

// -1 or 1 for a key or wheel turn that moves through a list; otherwise 0.
int dialog_list_direction(Event event);

void field_open(App *app, Phrase prompt, bool (*accept)(App *app, const char *text, Error *error));

// Returns the empty text, for the caller to fill.
Text *pager_open(App *app, Phrase title, const char *hints, bool (*answer)(App *app, int key));

// `new_jump` is the name of a further jump, whose force is to be picked; or NULL.
void picker_open(App *app, Symbol new_jump);

// The likely numbers for the setting selected in the origins dialog, if it has no origin; or NULL.
const LikelyNumbers *picker_likely_numbers(App *app);
void picker_draw_likely(const Picker *picker, const LikelyNumber *number, Pane row, Role role);
void picker_free(Picker *picker);

void write_dialog_free(WriteDialog *dialog);

// Gives the setting selected in the origins dialog a value or a link, and reopens that dialog.
bool origins_correct(App *app, const char *value, const char *link, Error *error);

// Shows and copies the lines that the tuning needs. False if the game's numbers are enough.
bool dialog_patch(App *app);

// Lists the view's keys, and then those of every view.
void dialog_help(App *app, const Action *common);

// These are actions.
void dialog_type_value(App *app, int amount);
void dialog_pick_preset(App *app, int amount);
void dialog_pin(App *app, int amount);
void dialog_origins(App *app, int amount);
void dialog_notes(App *app, int amount);
void dialog_copy(App *app, int amount);
void dialog_save(App *app, int elsewhere);
void dialog_write(App *app, int amount);
void dialog_undo_write(App *app, int amount);
void dialog_quit(App *app, int amount);

#endif
