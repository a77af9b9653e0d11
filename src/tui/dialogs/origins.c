// Where each setting came from and what is in doubt, with a way to correct any of them.
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"
#include "tui/reload.h"
#include "tui/tuning.h"

// Lists the settings that have an origin, and then the rest, so that any setting can be linked.
static int list_settings(const App *app, SettingId settings[SETTING_COUNT]) {
    int count = 0;
    for (int is_found = 1; is_found >= 0; is_found--)
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (project_has_origin(app->project, id) == is_found)
                settings[count++] = id;
    return count;
}

static void draw_row(const App *app, Pane row, SettingId id) {
    enum { VALUE_AT = 19, ORIGIN_AT = 46, NARROW = 60 };
    const Settings *settings = &app->project->settings;
    Origin origin = project_origin(app->project, id);
    bool is_selected = id == app->dialogs.origin_setting;
    Text where = {0};
    text_add(&where, project_has_origin(app->project, id) ? origin_describe(&origin) : "");
    if (origin.quote.path) {
        // Shorten a long path from the left, to keep the file name.
        int room = max_int(8, row.width - ORIGIN_AT - (int)where.length - 10);
        int excess = (int)strlen(origin.quote.path) - room;
        text_printf(&where, " %s%s:%d", excess > 3 ? "..." : "",
                    origin.quote.path + (excess > 3 ? excess : 0), origin.quote.line);
    }
    pane_put(row, 1, 0, is_selected ? '>' : ' ', ROLE_HEADING);
    pane_text(row, 3, 0, is_selected ? ROLE_SELECTED : ROLE_TEXT, setting_at(id)->name);
    int x = pane_text(row, VALUE_AT, 0, ROLE_TEXT,
                      (row.width < NARROW ? format_value(id, settings->value[id])
                                          : format_value_with_unit(settings, id))
                          .text);
    pane_text_fitted(row, row.width < NARROW ? x + 1 : max_int(x + 1, ORIGIN_AT), 0,
                     origin.from == FROM_ASSUMED ? ROLE_WARNING : ROLE_TEXT, where.bytes);
    text_free(&where);
}

// The doubts take at most half of the pane; "!" shows them all.
static void draw_doubts(const Project *project, Pane *pane) {
    int room = pane->height / 2;
    for (int i = 0; i < project->doubts.count && room > 0; i++) {
        Text doubt = {0};
        text_printf(&doubt, "Doubt: %s", project->doubts.items[i].text);
        int rows = wrapped_rows(doubt.bytes, pane->width - 1);
        bool fits = rows < room || (rows == room && i + 1 == project->doubts.count);
        Pane lines = pane_take_top(pane, fits ? rows : 1);
        pane_take_left(&lines, 1);
        pane_wrap_verbatim(lines, ROLE_WARNING,
                           fits ? doubt.bytes
                                : phrase("%s: ! shows them all.",
                                         phrase_count(project->doubts.count, "doubt").text)
                                      .text);
        room = fits ? room - rows : 0;
        text_free(&doubt);
    }
}

// The first that an assumption settles; NULL for none.
static const Doubt *doubt_to_answer(const Project *project) {
    for (int i = 0; i < project->doubts.count; i++)
        if (project->doubts.items[i].name)
            return &project->doubts.items[i];
    return NULL;
}

static void draw_answers(const Project *project, Pane *pane) {
    const Doubt *doubt = doubt_to_answer(project);
    Text answers = {0};
    if (!doubt || pane->height < 4)
        return;
    if (doubt->untaken)
        text_printf(&answers, "Press 1 for %s=%s, or 2 for =%s.", doubt->name, doubt->taken,
                    doubt->untaken);
    else
        text_printf(&answers, "Press 1 to accept the figures despite %s.", doubt->name);
    pane_text_fitted(pane_take_top(pane, 1), 1, 0, ROLE_HEADING, answers.bytes);
    text_free(&answers);
}

static void answer_doubt(App *app, bool as_taken) {
    const Doubt *doubt = doubt_to_answer(app->project);
    const Settings before = app->project->settings;
    Error error;
    if (!doubt || (!as_taken && !doubt->untaken))
        return;
    if (project_assume(app->project,
                       (Assumption){doubt->name, as_taken ? doubt->taken : doubt->untaken}, &error))
        reload_merge_settings(app, &before, 0);
    else
        app_show_error(app, &error);
}

static void draw_likely_lines(App *app, Pane *pane) {
    enum { MOST_SHOWN = 3, MIN_LIST_ROWS = 5 };
    const LikelyNumbers *likely = picker_likely_numbers(app);
    const int count =
        likely ? min_int(min_int(likely->count, MOST_SHOWN), pane->height - MIN_LIST_ROWS) : 0;
    if (count <= 0)
        return;
    pane_printf(pane_take_top(pane, 1), 1, 0, ROLE_TEXT,
                "Likely lines for the %s; Enter chooses among them:",
                setting_at(app->dialogs.origin_setting)->name);
    for (int i = 0; i < count; i++)
        picker_draw_likely(&app->dialogs.picker, &likely->items[i], pane_take_top(pane, 1),
                           ROLE_MARK);
    pane_take_top(pane, 1);
}

static Symbol title_of(const Project *project) {
    if (project_assumes_force_or_gravity(project))
        return "The game's jump was not found. Point force and gravity at its numbers:";
    return symbol_printf("Where %s's numbers came from",
                         project->subject ? project->subject : "the jump");
}

static void draw(App *app, Pane pane) {
    const Project *project = app->project;
    Dialogs *dialogs = &app->dialogs;
    SettingId settings[SETTING_COUNT];
    int count = list_settings(app, settings), selected = 0;
    while (settings[selected] != dialogs->origin_setting)
        selected++;
    pane_take_top(&pane, pane.height > 14);
    pane_text_fitted(pane_take_top(&pane, 1 + (pane.height > 14)), 1, 0, ROLE_HEADING,
                     title_of(project));
    draw_likely_lines(app, &pane);
    draw_doubts(project, &pane);
    draw_answers(project, &pane);
    pane_take_top(&pane, project->doubts.count > 0 && pane.height > 8);
    Origin origin = project_origin(project, dialogs->origin_setting);
    Pane quote = pane_take_bottom(&pane, pane.height > 6 ? 2 : 1);
    if (origin.quote.path)
        pane_text_fitted(quote, 3, quote.height - 1, ROLE_MARK, origin.quote.text);
    dialogs->list = pane;
    dialogs->list_first = max_int(0, selected - pane.height + 1);
    for (int i = dialogs->list_first; i < count && pane.height > 0; i++)
        draw_row(app, pane_take_top(&pane, 1), settings[i]);
}

bool origins_correct(App *app, const char *value, const char *link, Error *error) {
    const SettingId id = app->dialogs.origin_setting;
    const Settings before = app->project->settings;
    if (!project_reopen(app->project, id, value, link, error))
        return false;
    reload_merge_settings(app, &before, setting_bit(id));
    memset(app->slider_top, 0, sizeof app->slider_top);
    app->scale_revision++;
    dialog_origins(app, 0);
    const bool needs_gravity =
        id == SET_FORCE && (app->project->assumed & setting_bit(SET_GRAVITY));
    app->dialogs.origin_setting = needs_gravity && link ? SET_GRAVITY : id;
    return true;
}

static bool accept_value(App *app, const char *text, Error *error) {
    return *text == '\0' || origins_correct(app, text, NULL, error);
}

static bool accept_jump_name(App *app, const char *text, Error *error) {
    if (strpbrk(text, "=:/@"))
        return FAIL(error, STATUS_BAD_INPUT, "A name cannot have =, :, / or @ in it.");
    app->dialogs.origin_setting = SET_FORCE;
    picker_open(app, symbol_from(*text ? text : "spring"));
    return true;
}

static void step_choice(App *app, int direction) {
    const Setting *setting = setting_at(app->dialogs.origin_setting);
    int count = names_count(setting->choices);
    Error error;
    int choice = ((int)app->project->settings.value[app->dialogs.origin_setting].number +
                  direction + count) %
                 count;
    if (!origins_correct(app, setting->choices(choice), NULL, &error))
        app_show_error(app, &error);
}

static void handle(App *app, Event event) {
    Dialogs *dialogs = &app->dialogs;
    SettingId settings[SETTING_COUNT];
    int count = list_settings(app, settings), selected = 0;
    int key = event.kind == EVENT_KEY ? event.key : 0;
    while (settings[selected] != dialogs->origin_setting)
        selected++;
    if (event.kind == EVENT_CLICK && pane_contains(dialogs->list, event.x, event.y))
        selected = dialogs->list_first + event.y - dialogs->list.y;
    dialogs->origin_setting =
        settings[clamp_int(selected + dialog_list_direction(event), 0, count - 1)];
    bool is_choice = setting_at(dialogs->origin_setting)->choices != NULL;
    if (is_choice && (key == PRESS_ENTER || key_horizontal(key) != 0))
        step_choice(app, key == PRESS_ENTER ? 1 : key_horizontal(key));
    else if (key == PRESS_ENTER)
        picker_open(app, NULL);
    else if (key == 'n')
        field_open(app, phrase("A name for the other jump, or Enter for spring"), accept_jump_name);
    else if (key == 's')
        dialog_save(app, 0);
    else if (key == 't')
        field_open(app, phrase("The game's %s", setting_at(dialogs->origin_setting)->name),
                   accept_value);
    else if (key == '1' || key == '2')
        answer_doubt(app, key == '1');
    else if (key == '!')
        dialog_notes(app, 0);
    else if (key == PRESS_ESCAPE || key == 'o')
        dialog_close(app);
    else if (key == 'q')
        dialog_quit(app, 0);
}

void dialog_origins(App *app, int amount) {
    example_show(app, false);
    static const Dialog ORIGINS = {draw, handle, false, true};
    (void)amount;
    if (!app->project->game_path && !links_any(&app->project->links)) {
        app_show_message(app, "No game is open. Start with its folder, as in: jumptune .");
        return;
    }
    dialog_open(app, &ORIGINS,
                "Enter change  t type a value  n another jump  s save  Esc to the jump  q quit");
    app->dialogs.origin_setting = SET_FORCE;
}
