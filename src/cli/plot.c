// The plot command: the arc and the stack as plain text or SVG.
#include "cli/command.h"
#include "draw/overview.h"
#include "draw/plot_svg.h"
#include "session/candidates.h"
#include "session/jumps.h"
#include "session/other_arcs.h"
#include "settings/value_format.h"

#include <ctype.h>
#include <stdlib.h>

static bool read_size(const char *text, int *width, int *height, Error *error) {
    enum { MIN_WIDTH = 40, MIN_HEIGHT = 12, MAX_SIDE = 1000 };
    char *end;
    long columns = strtol(text, &end, 10);
    long rows = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < MIN_WIDTH || rows < MIN_HEIGHT || columns > MAX_SIDE || rows > MAX_SIDE)
        return FAIL(error, STATUS_BAD_INPUT,
                    "size: \"%.40s\" must be COLUMNSxROWS, from %dx%d to %dx%d", text, MIN_WIDTH,
                    MIN_HEIGHT, MAX_SIDE, MAX_SIDE);
    *width = (int)columns;
    *height = (int)rows;
    return true;
}

static void draw_caption(Pane *page, const Study *study) {
    const Settings *settings = &study->settings;
    Text caption = {0};
    text_printf(&caption, "force %s, gravity %s, %s\nheight %s at frame %d, airtime %s",
                format_value_with_unit(settings, SET_FORCE).text,
                format_value_with_unit(settings, SET_GRAVITY).text,
                format_value(SET_ORDER, settings->value[SET_ORDER]).text,
                format_length(settings, study->outcome.height).text, study->outcome.apex_frame,
                phrase_count(study->outcome.air_frames, "frame").text);
    pane_take_top(page, pane_wrap(*page, ROLE_TEXT, caption.bytes));
    text_truncate(&caption, 0);
    overview_changed_settings(settings, &caption);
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
    const Candidates candidates = project_candidates(invocation->project, &study);
    if (invocation->format == FORMAT_SVG) {
        plot_svg(&study, &candidates, &invocation->out);
        return true;
    }
    Canvas canvas = {0};
    Axes axes = {0};
    Pane page = canvas_reset(&canvas, width, height);
    draw_caption(&page, &study);
    ArcOptions options = {.axes = &axes, .candidates = &candidates, .cursor = -1, .hold = -1};
    if (invocation->log) {
        const Log flight = log_flight(invocation->log, log_tallest(invocation->log));
        options.logged = flight.heights + flight.jumps.items[0].start;
        options.logged_frames = log_flight_frames(&flight);
        options.logged_name = "logged";
    } else {
        const Departure *departure = &invocation->project->reading.departure;
        options.logged = departure->heights.items;
        options.logged_frames = departure->heights.count - 1;
        options.logged_name = "game";
    }
    JumpList jumps = {0};
    Error unused;
    if (project_may_have_jumps(invocation->project) &&
        !project_list_jumps(invocation->project, &jumps, &unused))
        jump_list_free(&jumps);
    OtherArcs others = other_arcs_make(&jumps, &invocation->settings, false);
    other_arcs_show(&others, &jumps, &options);
    overview_draw(page, &study, options);
    free(others.items);
    jump_list_free(&jumps);
    canvas_to_text(&canvas, &invocation->out);
    canvas_free(&canvas);
    return true;
}
