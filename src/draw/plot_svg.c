#include "draw/plot_svg.h"

#include "draw/comparison.h"
#include "draw/svg.h"
#include "physics/flight.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>
#include <string.h>

// In the picture's own pixels.
enum {
    WIDTH = 920,
    LEFT = 60,
    TOP = 84,
    PLOT_WIDTH = 560,
    PLOT_HEIGHT = 320,
    STACK_LEFT = 680,
    STACK_WIDTH = 220,
    LINE_HEIGHT = 20,
    TABLE_TOP = TOP + PLOT_HEIGHT + 66
};

// These can be told apart with any common colour blindness, and each arc has its letter too.
static const char *const COLOURS[MAX_VARIANTS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#555",    "#882255"};

typedef struct {
    Text *out;
    const Study *study;
    double right, high; // in frames, and in the game's lengths
} Plot;

static Point place(const Plot *plot, Point point) {
    return (Point){LEFT + point.x / plot->right * PLOT_WIDTH,
                   TOP + (1 - point.y / plot->high) * PLOT_HEIGHT};
}

static void add_axes(const Plot *plot) {
    const Settings *settings = &plot->study->settings;
    const bool has_tile = !settings_is_off(settings, SET_TILE);
    const double unit = has_tile ? settings_amount(settings, SET_TILE) : 1;
    const double y_tick = round_number_above(plot->high / unit / 10);
    const double x_tick = round_number_above(fmax(1, plot->right / 12));
    for (int i = 0; i * y_tick * unit <= plot->high; i++) {
        const double y = place(plot, (Point){0, i * y_tick * unit}).y;
        svg_box(plot->out, LEFT, y, PLOT_WIDTH, 1, i == 0 ? SVG_INK : "#ddd");
        svg_text(plot->out, LEFT - 8, y + 4, "end", format_short(i * y_tick).text);
    }
    for (int i = 0; i * x_tick <= plot->right; i++)
        svg_text(plot->out, place(plot, (Point){i * x_tick, 0}).x, TOP + PLOT_HEIGHT + 16, "middle",
                 format_short(i * x_tick).text);
    svg_text(plot->out, 16, TOP - 12, "start",
             phrase("Height, %s", has_tile ? "tiles" : length_unit_name(settings)).text);
    svg_text(plot->out, LEFT + PLOT_WIDTH, TOP + PLOT_HEIGHT + 32, "end", "frames");
}

// Returns its top.
static Point add_arc(const Plot *plot, Jump jump, const char *colour, bool is_dashed) {
    jump.ledge = NAN;
    const Outcome outcome = outcome_of(&jump);
    Series arc = series_of_flight(&jump, &outcome, 1);
    const Point top = place(plot, series_top(&arc));
    for (int i = 0; i < arc.points.count; i++)
        arc.points.items[i] = place(plot, arc.points.items[i]);
    svg_line(plot->out, arc.points.items, arc.points.count, colour, is_dashed);
    series_free(&arc);
    return top;
}

static void add_variant(const Plot *plot, const Variant *variant, int index) {
    if (variant->figures.of[METRIC_MIN_HEIGHT] < variant->figures.of[METRIC_HEIGHT])
        add_arc(plot, jump_with_hold(&variant->jump, TAP_HOLD), COLOURS[index], true);
    const Point top = add_arc(plot, variant->jump, COLOURS[index], false);
    svg_dot(plot->out, top.x, top.y, COLOURS[index]);
    svg_text(plot->out, top.x, top.y - 8, "middle", phrase("%c", 'a' + index).text);
    svg_box(plot->out, 16, TABLE_TOP + (index + 1) * LINE_HEIGHT - 10, 12, 12, COLOURS[index]);
}

static void add_table(Text *out, const Study *study, const Comparison *comparison) {
    static const int COLUMNS[] = {36, 56, 340, 450, 540, 640, 760};
    Table table = comparison_table_of_candidates(study, comparison);
    const char *cell = table.cells.bytes;
    for (int i = 0; i < table.cell_count; i++, cell += strlen(cell) + 1) {
        const int column = i % COUNT_OF(COLUMNS), row = i / COUNT_OF(COLUMNS);
        svg_text(out, COLUMNS[column], TABLE_TOP + row * LINE_HEIGHT,
                 table.align[column] == 'r' ? "end" : "start", cell);
    }
    table_free(&table);
}

// A long rise shows frames that are evenly apart.
static void add_stack(Text *out, const Study *study, const char *name) {
    enum { MAX_ROWS = 160 };
    const int frames = study->outcome.apex_frame, stride = (frames + MAX_ROWS - 1) / MAX_ROWS;
    const double widest = ceil(study->outcome.top_speed * jump_move_dt(&study->jump) * 1e6) / 1e6;
    double fastest = jump_launch_speed(&study->jump) * jump_move_dt(&study->jump);
    svg_text(out, STACK_LEFT, TOP - 12, "start", phrase("Speed stack: %s", name).text);
    Flight flight = flight_start(&study->jump);
    while (flight.frame < frames && flight_step(&flight)) {
        const double climb = fmax(0, flight.hero.climb),
                     row = (double)PLOT_HEIGHT * stride / frames;
        const double y = TOP + (flight.frame - 1.0) / frames * PLOT_HEIGHT;
        fastest = fmax(fastest, climb);
        const double scale = STACK_WIDTH / fmax(widest, fastest), lost = (fastest - climb) * scale;
        if ((flight.frame - 1) % stride != 0)
            continue;
        svg_box(out, STACK_LEFT, y, lost, row * 0.85, "#f0c9a8");
        svg_box(out, STACK_LEFT + lost, y, climb * scale, row * 0.85, "#5b9bd5");
    }
    svg_text(out, STACK_LEFT - 8, TOP + 10, "end", "frame 1");
    svg_text(out, STACK_LEFT - 8, TOP + PLOT_HEIGHT, "end", phrase("%d", frames).text);
    svg_text(out, STACK_LEFT, TOP + PLOT_HEIGHT + 16, "start", "speed lost");
    svg_text(out, STACK_LEFT + STACK_WIDTH, TOP + PLOT_HEIGHT + 16, "end", "speed kept: the climb");
}

void plot_svg(const Study *study, const Candidates *candidates, Text *out) {
    const Settings *settings = &study->settings;
    Plot plot = {out, study, .right = 1};
    Comparison comparison;
    const char *name = "";
    compare_candidates(study, candidates, &comparison);
    for (int i = 0; i < comparison.count; i++) {
        Variant *variant = &comparison.variant[i];
        plot.right = fmax(plot.right, variant->outcome.air_frames);
        plot.high = fmax(plot.high, 1.06 * variant->outcome.height);
        if (variant->is_current)
            name = variant->name.text;
        if (candidates->count == 0)
            variant->figures = figures_of(settings);
    }
    plot.high = plot.high > 0 ? plot.high : 1;
    svg_begin(out, WIDTH, TABLE_TOP + (comparison.count + 1) * LINE_HEIGHT,
              "Jumps, frame by frame");
    svg_text(out, 16, 44, "start",
             phrase("%s: force %s, gravity %s. A dashed arc is a tap.", name,
                    format_value_with_unit(settings, SET_FORCE).text,
                    format_value_with_unit(settings, SET_GRAVITY).text)
                 .text);
    add_axes(&plot);
    for (int i = 0; i < comparison.count; i++)
        add_variant(&plot, &comparison.variant[i], i);
    add_stack(out, study, name);
    add_table(out, study, &comparison);
    svg_end(out);
}
