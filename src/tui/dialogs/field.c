// A one-line text input field.
#include "tui/dialogs/dialog.h"

#include <limits.h>
#include <string.h>

enum { MAX_FIELD_LENGTH = 4096, PRESS_CTRL_U = 'U' - '@' };

// The next boundary between UTF-8 characters.
static size_t next_character(const Field *field, size_t at, int direction) {
    while (direction < 0 ? at > 0 : at < field->text.length) {
        at = direction < 0 ? at - 1 : at + 1;
        if (((unsigned char)field->text.bytes[at] & 0xC0) != 0x80)
            break;
    }
    return at;
}

static Phrase character_after(const Field *field, size_t at) {
    if (at == field->text.length)
        return phrase(" ");
    return phrase("%.*s", (int)(next_character(field, at, 1) - at), field->text.bytes + at);
}

static void draw(App *app, Pane row) {
    const Field *field = &app->dialogs.field;
    pane_take_left(&row, pane_printf(row, 1, 0, ROLE_HEADING, "%s: ", field->prompt.text));
    // Scroll the text so that the cursor is visible.
    size_t start = field->cursor;
    for (int room = row.width - 5; start > 0; start = next_character(field, start, -1)) {
        room -= text_width(character_after(field, next_character(field, start, -1)).text);
        if (room < 0)
            break;
    }
    int x = 0;
    for (size_t at = start; at <= field->text.length;
         at += strlen(character_after(field, at).text)) {
        const Phrase glyph = character_after(field, at);
        if (x + text_width(glyph.text) > row.width)
            break;
        x = pane_text(row, x, 0, at == field->cursor ? ROLE_SELECTED : ROLE_TEXT, glyph.text);
    }
}

static void erase_to(Field *field, size_t to) {
    size_t start = to < field->cursor ? to : field->cursor;
    text_replace(&field->text, start, to + field->cursor - 2 * start, "");
    field->cursor = start;
}

static void insert(Field *field, int byte) {
    if (field->text.length < MAX_FIELD_LENGTH)
        text_replace(&field->text, field->cursor++, 0, phrase("%c", byte).text);
}

static void edit(Field *field, Event event) {
    int key = event.key;
    if (key >= ' ' && key != PRESS_BACKSPACE && key <= UCHAR_MAX) {
        insert(field, key);
    } else if (event.kind == EVENT_PASTED) {
        // Two pasted lines must not run together into one number.
        if (key == '\n' || key == '\r' || key == '\t')
            insert(field, ' ');
    } else if (key == PRESS_BACKSPACE || key == PRESS_DELETE) {
        erase_to(field, next_character(field, field->cursor, key == PRESS_DELETE ? 1 : -1));
    } else if (key == PRESS_CTRL_U) {
        erase_to(field, 0);
    } else if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        field->cursor = next_character(field, field->cursor, key == PRESS_RIGHT ? 1 : -1);
    } else if (key == PRESS_HOME || key == PRESS_END) {
        field->cursor = key == PRESS_END ? field->text.length : 0;
    }
}

static void handle(App *app, Event event) {
    Field *field = &app->dialogs.field;
    Error error;
    if (event.kind == EVENT_KEY && event.key == PRESS_ENTER) {
        const Field asked = *field;
        if (!field->accept(app, text_string(&field->text), &error))
            app_show_error(app, &error);
        else if (app->dialogs.open && app->dialogs.open->handle == handle &&
                 field->accept == asked.accept)
            dialog_close(app);
    } else if (event.kind == EVENT_KEY && event.key == PRESS_ESCAPE) {
        dialog_close(app);
    } else if (event.kind == EVENT_KEY || event.kind == EVENT_PASTED) {
        edit(field, event);
    }
}

void field_open(App *app, Phrase prompt, bool (*accept)(App *app, const char *text, Error *error)) {
    static const Dialog FIELD = {draw, handle, true, false};
    Field *field = &app->dialogs.field;
    text_truncate(&field->text, 0);
    *field = (Field){prompt, field->text, 0, accept};
    dialog_open(app, &FIELD, "Enter accepts  Esc cancels");
}
