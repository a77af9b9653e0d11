// A dialog that links a setting to any number in any of the project's files.
#include "io/path.h"
#include "tui/dialogs/dialog.h"
#include "tui/jumps.h"

#include <stdlib.h>
#include <strings.h>

static const char FILE_HINTS[] = "Type to narrow  Up/Down select  Enter open  Esc back";
static const char LIKELY_HINTS[] = "Up/Down select  Enter pick  Tab any other number  Esc back";
static const char NUMBER_HINTS[] =
    "Type to narrow  Up/Down select  Enter pick  Tab another file  Esc back";

static void close_file(Picker *picker) {
    source_close(&picker->source);
    free(picker->numbers.items);
    free(picker->path);
    picker->numbers = (Definitions){0};
    picker->path = NULL;
}

void picker_free(Picker *picker) {
    close_file(picker);
    folder_files_free(&picker->files);
    text_free(&picker->filter);
    picker->has_searched = false;
}

static int item_count(const Picker *picker) {
    if (picker->shown)
        return picker->shown->count;
    return picker->path ? picker->numbers.count : picker->files.count;
}

// A number's line, cut to the part around it.
static Span context_of(const Picker *picker, int index) {
    // The most bytes kept on each side of the number.
    enum { BEFORE = 44, AFTER = 120 };
    const char *text = picker->source.file.text.bytes;
    Span number = picker->numbers.items[index].value, span = number;
    while (span.start > 0 && number.start - span.start < BEFORE &&
           !strchr("\r\n", text[span.start - 1]))
        span.start--;
    while (span.end - number.end < AFTER && !strchr("\r\n", text[span.end]))
        span.end++;
    return span_trim(text, span);
}

static bool is_listed(const Picker *picker, int index) {
    if (picker->shown)
        return true;
    const char *text =
        picker->path ? picker->source.file.text.bytes : picker->files.items[index].path;
    if (picker->filter.length == 0)
        return picker->path || language_of(text);
    Span span =
        picker->path ? context_of(picker, index) : (Span){0, language_of(text) ? strlen(text) : 0};
    for (; span.start + picker->filter.length <= span.end; span.start++)
        if (strncasecmp(text + span.start, picker->filter.bytes, picker->filter.length) == 0)
            return true;
    return false;
}

// The next listed item from `index` on, in that direction; -1 for none.
static int next_listed(const Picker *picker, int index, int direction) {
    while (index >= 0 && index < item_count(picker) && !is_listed(picker, index))
        index += direction;
    return index < item_count(picker) ? index : -1;
}

static int draw_span(Pane row, int x, Role role, const char *text, Span span) {
    Phrase part = phrase("%.*s", (int)(span.end - span.start), text + span.start);
    for (char *tab = part.text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return pane_text(row, x, 0, role, part.text);
}

void picker_draw_likely(const Picker *picker, const LikelyNumber *number, Pane row, Role role) {
    const int width = row.width * 2 / 5;
    Symbol place =
        symbol_printf("%s:%d", path_name(picker->files.items[number->file].path), number->line);
    pane_text_fitted(pane_take_left(&row, width), 3, 0, ROLE_TEXT, place);
    pane_text_fitted(row, 1, 0, role, number->text.text);
}

static void draw_item(const Picker *picker, Pane row, int index, bool is_selected) {
    pane_put(row, 1, 0, is_selected ? '>' : ' ', ROLE_HEADING);
    if (picker->shown) {
        picker_draw_likely(picker, &picker->shown->items[index], row,
                           is_selected ? ROLE_SELECTED : ROLE_MARK);
        return;
    }
    if (!picker->path) {
        pane_text_fitted(row, 3, 0, is_selected ? ROLE_SELECTED : ROLE_TEXT,
                         picker->files.items[index].path);
        return;
    }
    const char *text = picker->source.file.text.bytes;
    Span number = picker->numbers.items[index].value, line = context_of(picker, index);
    int x = pane_printf(row, 3, 0, ROLE_TEXT, "%5d  ", picker->numbers.items[index].line);
    // On a narrow screen, cut the start of the line so that the number is visible.
    int excess = x + (int)(number.end - line.start) + 2 - row.width;
    line.start += (size_t)clamp_int(excess, 0, (int)(number.start - line.start));
    x = pane_text(row, draw_span(row, x, ROLE_TEXT, text, (Span){line.start, number.start}), 0,
                  ROLE_MARK, "[");
    x = pane_text(row, draw_span(row, x, is_selected ? ROLE_SELECTED : ROLE_MARK, text, number), 0,
                  ROLE_MARK, "]");
    draw_span(row, x, ROLE_TEXT, text, (Span){number.end, line.end});
}

static void draw(App *app, Pane pane) {
    const Dialogs *dialogs = &app->dialogs;
    const Picker *picker = &dialogs->picker;
    Text title = {0};
    Symbol sought = setting_at(dialogs->origin_setting)->name;
    if (picker->new_jump)
        sought = symbol_printf("force of %s", picker->new_jump);
    if (picker->shown)
        text_printf(&title, "Which line has the %s? The likeliest is first.", sought);
    else if (picker->path)
        text_printf(&title, "Which number is the %s, in %s?", sought, picker->path);
    else
        text_printf(&title, "Which file has the %s?", sought);
    pane_text_fitted(pane_take_top(&pane, 1), 1, 0, ROLE_HEADING, title.bytes);
    text_free(&title);
    Pane filter = pane_take_top(&pane, 1);
    if (picker->filter.length > 0)
        pane_text_fitted(filter, pane_text(filter, 1, 0, ROLE_TEXT, "Only those with: "), 0,
                         ROLE_MARK, picker->filter.bytes);
    int first = dialogs->selected;
    for (int above = 0; above < pane.height / 2 && next_listed(picker, first - 1, -1) >= 0; above++)
        first = next_listed(picker, first - 1, -1);
    if (first < 0)
        pane_text(pane, 3, 0, ROLE_TEXT,
                  picker->path ? "There is no such number." : "There is no such file.");
    for (int i = first; i >= 0 && pane.height > 0; i = next_listed(picker, i + 1, 1))
        draw_item(picker, pane_take_top(&pane, 1), i, i == dialogs->selected);
}

static void show_list(App *app, size_t offset) {
    Picker *picker = &app->dialogs.picker;
    text_truncate(&picker->filter, 0);
    picker->shown = NULL;
    app->dialogs.hints = picker->path ? NUMBER_HINTS : FILE_HINTS;
    app->dialogs.selected = next_listed(picker, 0, 1);
    for (int i = picker->numbers.count - 1; i >= 0 && picker->numbers.items[i].value.end > offset;
         i--)
        app->dialogs.selected = i;
}

static void open_file(App *app, const char *path, size_t offset) {
    Picker *picker = &app->dialogs.picker;
    Error error;
    if (source_open(path, NULL, &picker->source, &error)) {
        picker->path = memory_copy_string(path);
        picker->numbers =
            definitions_of_numbers(&picker->source.file.text, picker->source.language, 0);
    } else {
        app_show_error(app, &error);
    }
    show_list(app, offset);
}

// Links by name if the number is the whole value of a uniquely named definition, since a name
// survives edits. Otherwise links by line and position.
static void format_link(const Picker *picker, int index, const char *target, Text *out) {
    const Definition *number = &picker->numbers.items[index];
    const Definitions *definitions = &picker->source.definitions;
    const char *text = picker->source.file.text.bytes;
    text_printf(out, "%s=%s", target, picker->path);
    for (const Definition *own = definitions->items;
         own && own < definitions->items + definitions->count; own++) {
        Phrase name =
            phrase("%.*s", (int)(own->name.end - own->name.start), text + own->name.start);
        int name_count = 0;
        if (own->value.start != number->value.start || own->value.end != number->value.end ||
            strpbrk(name.text, " :@*"))
            continue;
        for (int i = 0; i < definitions->count; i++)
            name_count += definition_is_named(text, &definitions->items[i], name.text);
        if (name_count == 1) {
            text_printf(out, ":%s", name.text);
            return;
        }
    }
    int position = 1;
    while (position <= index && number[-position].line == number->line)
        position++;
    bool has_more = index + 1 < picker->numbers.count && number[1].line == number->line;
    text_printf(out, position > 1 || has_more ? "@%d#%d" : "@%d", number->line, position);
}

static bool link_number(App *app, Error *error) {
    const Picker *picker = &app->dialogs.picker;
    Symbol jump = picker->new_jump;
    Text link = {0};
    format_link(picker, app->dialogs.selected,
                jump ? jump : setting_at(app->dialogs.origin_setting)->name, &link);
    const bool ok =
        jump ? jumps_choose(app, link.bytes, error) : origins_correct(app, NULL, link.bytes, error);
    text_free(&link);
    if (ok && jump) {
        app->project->has_unsaved_links = true;
        dialog_origins(app, 0);
    }
    return ok;
}

static void choose(App *app) {
    Dialogs *dialogs = &app->dialogs;
    Picker *picker = &dialogs->picker;
    Error error;
    if (picker->shown) {
        const LikelyNumber *number = &picker->shown->items[dialogs->selected];
        open_file(app, picker->files.items[number->file].path, number->offset);
    } else if (!picker->path) {
        open_file(app, picker->files.items[dialogs->selected].path, 0);
        return;
    }
    if (picker->path && dialogs->selected >= 0 && !link_number(app, &error))
        app_show_error(app, &error);
}

static void move_selection(Dialogs *dialogs, int direction, int steps) {
    for (int next; steps > 0 && (next = next_listed(&dialogs->picker, dialogs->selected + direction,
                                                    direction)) >= 0;
         steps--)
        dialogs->selected = next;
}

static void handle(App *app, Event event) {
    enum { PAGE = 10 };
    Dialogs *dialogs = &app->dialogs;
    Picker *picker = &dialogs->picker;
    int key = event.kind == EVENT_KEY || event.kind == EVENT_PASTED ? event.key : 0;
    const SettingId id = dialogs->origin_setting;
    if ((key >= ' ' && key < 0x7F) || key == PRESS_BACKSPACE) {
        if (picker->shown)
            show_list(app, 0);
        if (key != PRESS_BACKSPACE)
            text_add_char(&picker->filter, (char)key);
        else if (picker->filter.length > 0)
            text_truncate(&picker->filter, picker->filter.length - 1);
        dialogs->selected = next_listed(picker, 0, 1);
    } else if (event.kind == EVENT_PASTED) {
        return;
    } else if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP) {
        move_selection(dialogs, key == PRESS_PAGE_DOWN ? 1 : -1, PAGE);
    } else if (dialog_list_direction(event) != 0) {
        move_selection(dialogs, dialog_list_direction(event), 1);
    } else if (key == PRESS_ENTER && dialogs->selected >= 0) {
        choose(app);
    } else if (key == PRESS_TAB) {
        close_file(picker);
        show_list(app, 0);
    } else if (key == PRESS_ESCAPE) {
        dialog_origins(app, 0);
        dialogs->origin_setting = id;
    }
}

// The file that the setting comes from, or else the force; or else the game's path.
static const char *nearest_path(const App *app) {
    const Project *project = app->project;
    const char *path = project_origin(project, app->dialogs.origin_setting).quote.path;
    if (!path)
        path = project_origin(project, SET_FORCE).quote.path;
    return path ? path : project->game_path;
}

static void list_files(App *app) {
    const char *path = app->project->game_path ? app->project->game_path : nearest_path(app);
    char *root = folder_root_of(path ? path : ".");
    Error unused;
    picker_free(&app->dialogs.picker);
    if (root)
        folder_list(root, &app->dialogs.picker.files, NULL, &unused);
    free(root);
}

// NULL for none.
static const LikelyNumbers *likely_numbers(App *app, Sought sought) {
    Picker *picker = &app->dialogs.picker;
    if (!picker->has_searched) {
        list_files(app);
        likely_numbers_find(&picker->files, picker->likely);
        picker->has_searched = true;
    }
    return picker->likely[sought].count > 0 ? &picker->likely[sought] : NULL;
}

const LikelyNumbers *picker_likely_numbers(App *app) {
    const SettingId id = app->dialogs.origin_setting;
    if (!setting_is_force_or_gravity(id) || project_origin(app->project, id).from != FROM_ASSUMED)
        return NULL;
    return likely_numbers(app, id == SET_FORCE ? SOUGHT_FORCE : SOUGHT_GRAVITY);
}

// With no likely numbers, it opens at the one that the setting now comes from.
void picker_open(App *app, Symbol new_jump) {
    static const Dialog PICKER = {draw, handle, false, false};
    Picker *picker = &app->dialogs.picker;
    const LikelyNumbers *likely =
        new_jump ? likely_numbers(app, SOUGHT_SPRING) : picker_likely_numbers(app);
    const char *path = nearest_path(app);
    if (likely)
        close_file(picker);
    else
        list_files(app);
    picker->new_jump = new_jump;
    dialog_open(app, &PICKER, FILE_HINTS);
    if (!likely && path && !path_is_folder(path)) {
        open_file(app, path,
                  project_origin(app->project, app->dialogs.origin_setting).quote.offset);
        return;
    }
    show_list(app, 0);
    if (likely) {
        picker->shown = likely;
        app->dialogs.hints = LIKELY_HINTS;
        app->dialogs.selected = 0;
    }
}
