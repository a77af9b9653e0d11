// The commands that print something to read or keep: plot, explain and export.
#include "cli/command.h"
#include "draw/lesson.h"
#include "draw/overview.h"
#include "export/export.h"
#include "settings/spell.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

enum { PAGE_WIDTH = 80, PAGE_HEIGHT = 24 };

static bool read_size(const char *text, int *width, int *height, Error *error) {
    enum { WIDTH_LEAST = 40, HEIGHT_LEAST = 12, MOST = 1000 };
    char *end;
    long columns = strtol(text, &end, 10);
    long rows = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < WIDTH_LEAST || rows < HEIGHT_LEAST || columns > MOST || rows > MOST)
        return FAIL(error, STATUS_BAD_INPUT,
                    "size: \"%.40s\" must be COLUMNSxROWS, from %dx%d to %dx%d", text, WIDTH_LEAST,
                    HEIGHT_LEAST, MOST, MOST);
    *width = (int)columns;
    *height = (int)rows;
    return true;
}

static void draw_caption(Pane *page, const Study *study) {
    const Settings *settings = &study->settings;
    Text caption = {0};
    text_printf(&caption, "force %s, gravity %s, %s\nheight %s at frame %d, airtime %s",
                spell_with_unit(settings, SET_FORCE).text,
                spell_with_unit(settings, SET_GRAVITY).text,
                spell_short(SET_ORDER, settings->value[SET_ORDER]).text,
                spell_length(settings, study->outcome.height).text, study->outcome.apex_frame,
                phrase_count(study->outcome.air_frames, "frame").text);
    pane_take_top(page, pane_wrap(*page, ROLE_TEXT, caption.bytes));
    text_truncate(&caption, 0);
    overview_extras(settings, &caption);
    if (page->height > PAGE_HEIGHT / 2)
        pane_take_top(page, pane_wrap(*page, ROLE_TEXT, caption.bytes) + 1);
    text_free(&caption);
}

bool run_plot(Invocation *invocation, Error *error) {
    const char *size = invocation->arguments->option[OPTION_SIZE];
    int width = PAGE_WIDTH;
    int height = PAGE_HEIGHT;
    Study study;
    if ((size && !read_size(size, &width, &height, error)) ||
        !invocation_study(invocation, &study, error))
        return false;
    Canvas canvas = {0};
    Axes axes = {0};
    Pane page = canvas_reset(&canvas, width, height);
    draw_caption(&page, &study);
    ArcOptions options = {.axes = &axes, .cursor = -1, .hold = -1};
    if (invocation->log) {
        const Log flight = log_flight(invocation->log, log_tallest(invocation->log));
        options.logged = flight.heights + flight.jumps.items[0].start;
        options.logged_frames = log_flight_frames(&flight);
    }
    overview_draw(page, &study, options);
    canvas_to_text(&canvas, &invocation->out);
    canvas_free(&canvas);
    return true;
}

static bool print_worksheet(Invocation *invocation, Error *error) {
    const char *const *option = invocation->arguments->option;
    char *end = NULL;
    long seed = option[OPTION_SEED] ? strtol(option[OPTION_SEED], &end, 10) : 1;
    if (end && (*end || end == option[OPTION_SEED] || seed < 0 || seed > 999999999))
        return FAIL(error, STATUS_BAD_INPUT,
                    "seed: \"%.40s\" must be a whole number from 0 to 999999999",
                    option[OPTION_SEED]);
    lesson_worksheet((unsigned)seed, option[OPTION_ANSWERS] != NULL, &invocation->out);
    return true;
}

bool run_explain(Invocation *invocation, Error *error) {
    const char *const *option = invocation->arguments->option;
    Study study;
    if (option[OPTION_WORKSHEET] || option[OPTION_ANSWERS] || option[OPTION_SEED])
        return print_worksheet(invocation, error);
    if (!invocation_study(invocation, &study, error))
        return false;
    const Plain usual = {EXAMPLE_FORCE, EXAMPLE_GRAVITY, study.plain.order};
    const Lesson lesson = {
        .example = lesson_can_count(&study) ? study.plain : usual, .own = &study, .stage = INT_MAX};
    Canvas canvas = {0};
    for (int page = 0; page < LESSON_PAGES; page++) {
        lesson_draw(&canvas, &lesson, page, PAGE_WIDTH, PAGE_HEIGHT);
        text_add(&invocation->out, page > 0 ? "\n\n" : "");
        canvas_to_text(&canvas, &invocation->out);
    }
    canvas_free(&canvas);
    return true;
}

bool run_export(Invocation *invocation, Error *error) {
    const Arguments *arguments = invocation->arguments;
    Study study;
    if (!arguments->option[OPTION_LANG]) {
        Text languages = {0};
        names_join(&languages, syntax_name_at, ", ");
        error_set(error, STATUS_BAD_INPUT, "export needs --lang, one of %s", languages.bytes);
        text_free(&languages);
        return false;
    }
    ExportOptions options = {.syntax = syntax_at(arguments->choice[OPTION_LANG]),
                             .y_down = arguments->choice[OPTION_Y] != 0,
                             .only_constants = arguments->option[OPTION_ONLY] != NULL,
                             .demo = arguments->option[OPTION_DEMO] != NULL};
    if (options.syntax->integer_variant && !settings_is_off(&invocation->settings, SET_SUBPIXELS))
        notes_add(&invocation->notes, "this code is in floats; --lang %s is in whole subpixels",
                  options.syntax->integer_variant);
    return invocation_study(invocation, &study, error) &&
           export_code(&study, options, &invocation->out, error);
}
