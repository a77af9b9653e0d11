// What takes over the keys for a while: a field to type in, a text to read or confirm, a list.
#ifndef JUMPTUNE_TUI_DIALOGS_DIALOG_H
#define JUMPTUNE_TUI_DIALOGS_DIALOG_H

#include "base/error.h"
#include "draw/canvas.h"
#include "settings/settings.h"
#include "source/folder.h"
#include "source/source.h"
#include "tui/decoder.h"

typedef struct App App;

typedef struct {
    void (*draw)(App *app, Pane pane);
    void (*handle)(App *app, Event event);
    bool is_one_row;    // drawn in place of the keys, with the view still showing
    bool follows_files; // the project may be read again while it is open
} Dialog;

typedef struct {
    Phrase prompt;
    Text text;
    size_t cursor;
    bool (*accept)(App *app, const char *text, Error *error); // false keeps the field open
} Field;

typedef struct {
    Phrase title;
    Text text;
    int first_row, rows_shown, rows;
    bool (*answer)(App *app, int key); // true if it took the key; may be NULL
} Pager;

// Choosing a file, and then a number in it.
typedef struct {
    FolderFiles files;
    Text filter;
    char *path; // NULL while the file is being chosen
    Source source;
    Definitions numbers;
} Picker;

typedef struct {
    const Dialog *open; // NULL for none
    const char *hints;
    Field field;
    Pager pager;
    int selected; // in a list
    Pane list;
    int list_first;
    SettingId corrected; // in the origins
    Picker picker;
    bool overwrites;     // the write would undo a change that was made while it was asked about
    Text confirmed_path; // an existing file that the user has agreed to save over
} Dialogs;

void dialog_open(App *app, const Dialog *dialog, const char *hints);
void dialog_close(App *app);
void dialogs_free(Dialogs *dialogs);

// -1 or 1 for a key or wheel turn that moves through a list; otherwise 0.
int dialog_list_direction(Event event);

void field_open(App *app, Phrase prompt, bool (*accept)(App *app, const char *text, Error *error));

// Returns the empty text, for the caller to fill.
Text *pager_open(App *app, Phrase title, const char *hints, bool (*answer)(App *app, int key));

void picker_open(App *app);
void picker_free(Picker *picker);

// Gives the setting that is selected in the origins a value or a link, and shows the origins again.
bool origins_correct(App *app, const char *value, const char *link, Error *error);

// These are actions.
void dialog_type_value(App *app, int amount);
void dialog_pick_preset(App *app, int amount);
void dialog_origins(App *app, int amount);
void dialog_help(App *app, int amount);
void dialog_notes(App *app, int amount);
void dialog_copy(App *app, int amount);
void dialog_save(App *app, int elsewhere);
void dialog_write(App *app, int amount);
void dialog_quit(App *app, int amount);

#endif
