// Choosing which of a source file's constants are the jump's.

#include "tui/actions.h"
#include "tui/tuning.h"

static const SettingId QUESTIONS[] = {SET_FORCE, SET_GRAVITY, SET_UNITS, SET_ENGINE, SET_SUBPIXELS};

static void describe_answer(const Survey *survey, SettingId id, Text *out) {
    static const char *const UNITS[UNITS_COUNT] = {"frame: all per frame",
                                                   "second: all per second, times delta",
                                                   "mixed: gravity is added without delta"};
    if (id == SET_UNITS)
        text_add(out, UNITS[survey->units]);
    else if (id == SET_ENGINE)
        text_add(out, engine_name_at(survey->engine));
    else if (id == SET_SUBPIXELS)
        text_add(out,
                 survey->subpixels > 0 ? phrase("%d to the pixel", survey->subpixels).text : "off");
    else if (survey->chosen[id] >= 0)
        text_printf(out, "%s = %s%s", survey->candidates[survey->chosen[id]].name,
                    survey->candidates[survey->chosen[id]].written, survey_scale(survey, id));
    else if (id == SET_GRAVITY)
        text_add(out, survey_describe_stand_in(survey).text);
    else
        text_add(out, "none");
}

static void draw_constants(Dialogs *dialogs, Pane pane) {
    const Survey *survey = &dialogs->survey;
    SettingId asked = QUESTIONS[dialogs->selected] == SET_GRAVITY ? SET_GRAVITY : SET_FORCE;
    pane_text(pane_take_top(&pane, 1), 3, 0, ROLE_HEADING,
              phrase_count(survey->count, "numeric constant").text);
    dialogs->list = pane;
    dialogs->list_first =
        clamp_int(survey->chosen[asked] - pane.height / 2, 0, survey->count - pane.height);
    for (int y = 0, i = dialogs->list_first; y < pane.height && i < survey->count; y++, i++) {
        const char *role = i == survey->chosen[SET_FORCE]     ? "force"
                           : i == survey->chosen[SET_GRAVITY] ? "gravity"
                                                              : "";
        Text line = {0};
        text_printf(&line, "%-7s line %-4d %s = %s", role, survey->candidates[i].line,
                    survey->candidates[i].name, survey->candidates[i].written);
        pane_text_fitted(pane, 3, y, *role ? ROLE_MARK : ROLE_TEXT, line.bytes);
        text_free(&line);
    }
}

static void draw(App *app, Pane pane) {
    Dialogs *dialogs = &app->dialogs;
    int gap = pane.height > 14;
    Text text = {0};
    text_printf(&text, "Which constants are the jump's in %s?", dialogs->survey.path);
    pane_take_top(&pane, gap);
    pane_text_fitted(pane_take_top(&pane, 1 + gap), 1, 0, ROLE_HEADING, text.bytes);
    for (int i = 0; i < COUNT_OF(QUESTIONS); i++) {
        Pane row = pane_take_top(&pane, 1);
        text_truncate(&text, 0);
        describe_answer(&dialogs->survey, QUESTIONS[i], &text);
        pane_put(row, 1, 0, i == dialogs->selected ? '>' : ' ', ROLE_HEADING);
        pane_text(row, 3, 0, i == dialogs->selected ? ROLE_SELECTED : ROLE_TEXT,
                  setting_at(QUESTIONS[i])->name);
        pane_text_fitted(row, 14, 0, ROLE_TEXT, text.bytes);
    }
    text_free(&text);
    pane_take_top(&pane, gap);
    draw_constants(dialogs, pane);
}

static int cycle(int value, int direction, int count) {
    return (value + direction + count) % count;
}

static void change_answer(Survey *survey, SettingId id, int direction) {
    if (id == SET_UNITS) {
        survey->units = (Units)cycle((int)survey->units, direction, UNITS_COUNT);
        survey->engine = survey->units == UNITS_SECOND ? survey->engine : ENGINE_PLAIN;
    } else if (id == SET_ENGINE) {
        survey->engine = cycle(survey->engine, direction, names_count(engine_name_at));
        survey->units = survey->engine == ENGINE_PLAIN ? survey->units : UNITS_SECOND;
    } else if (id == SET_SUBPIXELS) {
        int doubled = survey->subpixels == 0 ? 16 : min_int(survey->subpixels, 32768) * 2;
        survey->subpixels = direction > 0            ? doubled
                            : survey->subpixels > 16 ? survey->subpixels / 2
                                                     : 0;
    } else {
        survey->chosen[id] = cycle(survey->chosen[id] + 1, direction, survey->count + 1) - 1;
    }
}

static void confirm(App *app) {
    Error error;
    if (!project_link(app->project, app->request, &app->dialogs.survey, &error)) {
        app_complain(app, &error);
        return;
    }
    dialog_close(app);
    app_restart(app);
}

static void handle(App *app, Event event) {
    Dialogs *dialogs = &app->dialogs;
    SettingId id = QUESTIONS[dialogs->selected];
    const Action *action = event.kind == EVENT_KEY ? action_of_key(event.key) : NULL;
    int clicked = dialogs->list_first + event.y - dialogs->list.y;
    dialogs->selected =
        clamp_int(dialogs->selected + dialog_list_direction(event), 0, COUNT_OF(QUESTIONS) - 1);
    if (event.kind == EVENT_CLICK && pane_contains(dialogs->list, event.x, event.y) &&
        clicked < dialogs->survey.count)
        dialogs->survey.chosen[id == SET_GRAVITY ? SET_GRAVITY : SET_FORCE] = clicked;
    else if (action && action->run == tuning_step)
        change_answer(&dialogs->survey, id, action->amount > 0 ? 1 : -1);
    else if (action && event.key == PRESS_ENTER)
        confirm(app);
    else if (action && event.key == PRESS_ESCAPE)
        dialog_close(app);
    else if (action && event.key == 'q')
        app->quit = true;
}

bool dialog_choose_links(App *app, Error *error) {
    static const Dialog CHOOSER = {draw, handle, false};
    dialog_open(app, &CHOOSER,
                "Enter confirm  Left/Right change  Up/Down select  Esc link nothing  q quit");
    return survey_source(app->project->source_path, &app->project->settings, &app->dialogs.survey,
                         error);
}
