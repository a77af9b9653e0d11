#include "draw/arc.h"

#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Series series;
    Role role;
    Phrase label;
    char letter; // for a jump that is listed below the plot; otherwise 0
} Curve;

typedef struct {
    const Study *study;
    ArcOptions options;
    Jump jump; // as set, or as it is being played
    Outcome outcome;
    double x_per_frame;
    LIST_OF(Curve) curves; // the jump itself first, then the arcs for comparison
    Series logged;
} Picture;

static bool has_run_speed(const Jump *jump) {
    return jump->run > 0;
}

static void add_curve(Picture *picture, Series series, Role role, const char *name, double height) {
    LIST_ADD(picture->curves,
             (Curve){series, role, phrase("%s %s", name, format_digits(height, 4).text), 0});
}

static void add_flight(Picture *picture, Jump jump, const Outcome *outcome, Role role,
                       const char *name) {
    double x_per_frame = has_run_speed(&picture->jump) && has_run_speed(&jump)
                             ? jump_distance(&jump, 1)
                             : picture->x_per_frame;
    add_curve(picture, series_of_flight(&jump, outcome, x_per_frame), role, name, outcome->height);
}

// A much higher jump would flatten the one that is tuned, so only the start of its rise is drawn.
static void add_others(Picture *picture) {
    const double limit = 2 * picture->study->full.height;
    for (int i = 0; i < picture->options.other_count; i++) {
        const OtherArc *other = &picture->options.others[i];
        if (isnan(other->height))
            continue;
        Series series = series_of_flight(&other->jump, &other->outcome, picture->x_per_frame);
        const bool is_cut = limit > 0 && series_cut_at_height(&series, limit);
        const Phrase label = phrase(is_cut ? "%.12s goes on up" : "%.12s", other->name);
        LIST_ADD(picture->curves, (Curve){series, ROLE_PINNED, label, other_arc_letter(i)});
    }
}

static void choose_curves(Picture *picture) {
    const Study *study = picture->study;
    const Candidates *candidates = picture->options.candidates;
    add_flight(picture, picture->jump, &picture->outcome, ROLE_ARC, "apex");
    if (study->is_variable_height && picture->jump.hold != TAP_HOLD)
        add_flight(picture, jump_with_hold(&study->jump, TAP_HOLD), &study->smallest, ROLE_GAIN,
                   "tap");
    if (study->is_variable_height && picture->outcome.height != study->full.height)
        add_flight(picture, jump_with_hold(&study->jump, FRAME_LIMIT), &study->full, ROLE_GAIN,
                   "full");
    if (study_air_height(study) > study->outcome.height && picture->options.other_count == 0)
        add_flight(picture, jump_with_air_at(&study->jump, AIR_AT_APEX), &study->air_best,
                   ROLE_GAIN, "air");
    for (int i = 0; candidates && i < candidates->count; i++) {
        const Candidate *candidate = &candidates->items[i];
        if (!candidate->is_current)
            add_flight(picture, candidate->jump, &candidate->outcome, ROLE_PINNED,
                       candidate->name.text);
    }
    if (picture->options.textbook && study->textbook > 0)
        add_curve(picture, series_of_parabola(study->plain, picture->x_per_frame), ROLE_LOSS,
                  "textbook", study->textbook);
    add_others(picture);
    const double *logged = picture->options.logged;
    for (int frame = 0; logged && frame <= picture->options.logged_frames; frame++)
        LIST_ADD(picture->logged.points,
                 (Point){frame * picture->x_per_frame, logged[frame] - logged[0]});
}

static Extent extent_of(const Picture *picture) {
    const Study *study = picture->study;
    const Settings *settings = &study->settings;
    Extent extent = {.tile = fmax(0, settings_amount(settings, SET_TILE)),
                     .x_unit = has_run_speed(&study->jump) ? length_unit_name(settings) : "frames",
                     .x_is_frames = !has_run_speed(&study->jump)};
    for (int i = 0; i < picture->curves.count; i++)
        extent_include(&extent, &picture->curves.items[i].series);
    extent_include(&extent, &picture->logged);
    extent.high = fmax(extent.high, fmax(study->jump.ledge, settings_amount(settings, SET_BODY)));
    return extent;
}

static void draw_ledge(const Chart *chart, double ledge) {
    int row = chart_row(chart, ledge);
    int from = chart->plot.width / 3;
    pane_repeat(chart->plot, from, row, '=', chart->plot.width - from, ROLE_TEXT);
    if (chart->plot.width - from > 12)
        pane_text_right(chart->plot, chart->plot.width, row, ROLE_TEXT, " ledge");
}

static void draw_body(const Chart *chart, Pane column, double body) {
    int head = min_int(chart->ground - 1, chart_row(chart, body));
    for (int row = max_int(0, head); row < chart->ground; row++)
        pane_text(column, 0, row, ROLE_TEXT,
                  row == head                ? " o "
                  : row == chart->ground - 1 ? "/ \\"
                  : row == head + 1          ? "/|\\"
                                             : " | ");
}

// Draws a wall of tiles in bands of two patterns. Returns how many tiles a band stands for.
static double draw_tiles(const Chart *chart, Pane column, double tile) {
    double per_band = round_number_above(fmax(1, 0.999 / (tile * chart->rows_per_unit)));
    for (int row = 0; row < chart->ground; row++) {
        double band = floor((chart->ground - row - 0.5) / (chart->rows_per_unit * tile * per_band));
        pane_text(column, 1, row, ROLE_TEXT, fmod(band, 2) == 0 ? "##" : "[]");
    }
    return per_band;
}

static void add_legend_entry(Text *legend, Phrase entry) {
    text_printf(legend, "  %s", entry.text);
}

static void mark_frame(const Chart *chart, const Picture *picture, int frame, char glyph,
                       Role role) {
    chart_mark(chart, series_at(&picture->curves.items[0].series, frame * picture->x_per_frame),
               glyph, role);
}

// Marks the logged jump's highest frame, and others spaced out so that the arc shows between them.
static void draw_logged(const Chart *chart, const Series *logged, const char *name, Text *legend) {
    enum { COLUMNS_APART = 3 };
    if (logged->points.count < 2)
        return;
    const double x_per_frame = logged->points.items[1].x;
    const int stride = (int)fmin(logged->points.count,
                                 ceil(COLUMNS_APART / (chart->columns_per_unit * x_per_frame)));
    const Point top = series_top(logged);
    for (int frame = (int)lround(top.x / x_per_frame) % stride; frame < logged->points.count;
         frame += stride)
        chart_mark(chart, logged->points.items[frame], 'x', ROLE_MARK);
    add_legend_entry(legend, phrase("x %s %s", name, format_digits(top.y, 4).text));
}

// Draws the curves with their marks and labels. A label with no room by its curve goes in the
// legend.
static void draw_curves(const Chart *chart, const Picture *picture, Text *legend) {
    const Curve *own = &picture->curves.items[0];
    for (const Curve *curve = own + picture->curves.count - 1; curve >= own; curve--)
        chart_line(chart, &curve->series, curve == own ? LINE_SOLID : LINE_DOTTED, curve->role);
    if (picture->outcome.apex_frame > 0 && chart_can_mark_frames(chart, &own->series)) {
        chart_mark_points(chart, &own->series, 'o', ROLE_ARC);
        add_legend_entry(legend, phrase("o a frame"));
    }
    draw_logged(chart, &picture->logged, picture->options.logged_name, legend);
    if (picture->study->is_variable_height && picture->jump.hold < picture->outcome.last_frame) {
        mark_frame(chart, picture, picture->jump.hold, 'R', ROLE_MARK);
        add_legend_entry(legend, phrase("R release"));
    }
    const int cursor = picture->options.cursor;
    if (cursor >= 0)
        mark_frame(chart, picture, cursor, '@', ROLE_SELECTED);
    if (cursor >= 0 && picture->options.is_beside_stack) {
        const bool has_row = cursor >= 1 && cursor <= picture->study->outcome.apex_frame;
        add_legend_entry(legend,
                         phrase("@ frame %d%s", cursor,
                                has_row && chart->plot.width >= 36 ? ", as in the stack" : ""));
    }
    for (const Curve *curve = own; curve < own + picture->curves.count; curve++)
        if (curve->letter)
            chart_mark(chart, series_top(&curve->series), curve->letter, ROLE_MARK);
    for (const Curve *curve = own + (picture->outcome.apex_frame == 0);
         curve < own + picture->curves.count; curve++) {
        const Point top = series_top(&curve->series);
        if (curve->letter)
            chart_label_above(chart, top, curve->label.text, curve->role);
        else if (!chart_label(chart, top, curve->label.text, curve->role))
            add_legend_entry(legend, curve->label);
    }
}

// A shorter pane has no heading, tiles or body, which leaves all of it to the arc.
enum { MIN_DETAIL_ROWS = 8 };

void arc_draw(Pane pane, const Study *study, ArcOptions options) {
    enum { SCALE_WIDTH = 3 };
    const Settings *settings = &study->settings;
    Picture picture = {.study = study,
                       .options = options,
                       .jump = study->jump,
                       .outcome = study->outcome,
                       .x_per_frame =
                           has_run_speed(&study->jump) ? jump_distance(&study->jump, 1) : 1};
    if (options.hold >= 0) {
        picture.jump.hold = options.hold;
        picture.outcome = outcome_of(&picture.jump);
    }
    choose_curves(&picture);
    bool is_tall = pane.height >= MIN_DETAIL_ROWS;
    bool has_tile = is_tall && !settings_is_off(settings, SET_TILE);
    bool has_body = is_tall && !settings_is_off(settings, SET_BODY);
    Pane heading = pane_take_top(&pane, is_tall);
    Pane tiles = pane_take_right(&pane, has_tile ? SCALE_WIDTH : 0);
    Pane body = pane_take_right(&pane, has_body ? SCALE_WIDTH : 0);
    Chart chart = chart_begin(pane, options.axes, extent_of(&picture));
    Text legend = {0};

    if (!isnan(study->jump.ledge))
        draw_ledge(&chart, study->jump.ledge);
    draw_curves(&chart, &picture, &legend);
    if (has_body)
        draw_body(&chart, body, settings_amount(settings, SET_BODY));
    if (has_tile) {
        double per_band = draw_tiles(&chart, tiles, settings_amount(settings, SET_TILE));
        add_legend_entry(&legend, per_band == 1
                                      ? phrase("## tile")
                                      : phrase("## %s tiles", format_number(per_band).text));
    }
    if (is_tall) {
        int x = pane_printf(heading, 0, 0, ROLE_HEADING, "Height, %s", length_unit_name(settings));
        pane_text_fitted(heading, x, 0, ROLE_TEXT, text_string(&legend));
    }
    text_free(&legend);
    series_free(&picture.logged);
    for (int i = 0; i < picture.curves.count; i++)
        series_free(&picture.curves.items[i].series);
    free(picture.curves.items);
}
