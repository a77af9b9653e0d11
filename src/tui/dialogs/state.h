// The dialogs' state, which is part of App.
#ifndef JUMPTUNE_TUI_DIALOGS_STATE_H
#define JUMPTUNE_TUI_DIALOGS_STATE_H

#include "base/error.h"
#include "draw/canvas.h"
#include "game/guess/likely_numbers.h"
#include "session/write/write.h"
#include "source/folder.h"
#include "source/source.h"
#include "tui/decoder.h"

typedef struct App App;

typedef struct {
    void (*draw)(App *app, Pane pane);
    void (*handle)(App *app, Event event);
    bool is_one_row;    // drawn in place of the key hints, with the view still showing
    bool allows_reload; // the project may be read again while it is open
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

// Choosing one of the likely numbers; or else a file, and then a number in it.
typedef struct {
    FolderFiles files;
    Text filter;
    char *path; // NULL while the file is being chosen
    Source source;
    Definitions numbers;
    LikelyNumbers likely[SOUGHT_COUNT];
    bool has_searched;          // for those
    const LikelyNumbers *shown; // NULL while a file or its numbers are listed
    Symbol new_jump;            // the name of the jump whose force is picked; NULL for the subject
} Picker;

typedef struct {
    Write *write; // the one that is previewed; NULL for none
    FileLines left_out;
    bool overwrites; // it would undo a change to the file that was made during the preview
} WriteDialog;

typedef struct {
    const Dialog *open; // NULL for none
    const char *hints;
    Field field;
    Text waiting_value; // typed in tiles or bodies, while their size is asked for
    SettingId asked_size;
    Pager pager;
    int selected;             // the index of the selected list item
    Pane list;                // where the list was last drawn
    int list_first;           // the index of its first visible item
    SettingId origin_setting; // the one selected in the origins dialog
    Picker picker;
    WriteDialog write;
    Text record_to_undo; // its path
    Text confirmed_path; // an existing file that the user has agreed to save over
} Dialogs;

#endif
