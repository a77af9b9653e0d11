#include "draw/chart.h"

#include "physics/flight.h"

#include <stdlib.h>
#include <string.h>

void extent_include(Extent *extent, const Curve *curve) {
    extent->high = fmax(extent->high, curve->outcome->height);
    extent->low = fmin(extent->low, jump_floor(curve->jump));
    extent->right = fmax(extent->right, curve->outcome->last_frame * curve->x_per_frame);
}

static int widest_y_label(const Axis *y) {
    int width = 3;
    for (int cell = -y->cells_below; cell <= y->cells - y->cells_below; cell++)
        if (cell % y->cells_per_tick == 0)
            width = max_int(width, text_width(axis_label(y, cell / y->cells_per_tick).text));
    return width;
}

static void draw_y_axis(Pane gutter, const Axis *y, int ground) {
    for (int row = 0; row < gutter.height; row++) {
        int cell = ground - row;
        if (cell % y->cells_per_tick == 0)
            pane_text_right(gutter, gutter.width - 1, row, ROLE_TEXT,
                            axis_label(y, cell / y->cells_per_tick).text);
        pane_put(gutter, gutter.width - 1, row, cell == 0 ? '+' : '|', ROLE_TEXT);
    }
}

static void draw_x_axis(const Chart *chart, Pane labels, const Axis *x, const char *unit) {
    int indent = chart->field.x - labels.x;
    int unit_at = labels.width - text_width(unit);
    int free_from = 0;
    for (int column = 0; column < chart->field.width; column++) {
        bool ticked = column % x->cells_per_tick == 0;
        pane_put(chart->field, column, chart->ground, ticked && column > 0 ? '+' : '-', ROLE_TEXT);
        if (!ticked)
            continue;
        Phrase label = axis_label(x, column / x->cells_per_tick);
        int at = indent + column - text_width(label.text) / 2;
        if (at >= free_from && at + text_width(label.text) < unit_at)
            free_from = pane_text(labels, at, 0, ROLE_TEXT, label.text) + 1;
    }
    pane_text(labels, unit_at, 0, ROLE_TEXT, unit);
}

Chart chart_begin(Pane pane, Axes *axes, Extent extent) {
    Pane labels = pane_take_bottom(&pane, 1);
    axis_fit(&axes->y, (AxisNeed){extent.low, extent.high, max_int(1, pane.height - 1),
                                  pane.height < 7 ? 1 : 2, extent.tile, false});
    Pane gutter = pane_take_left(&pane, widest_y_label(&axes->y) + 1);
    axis_fit(&axes->x, (AxisNeed){0, extent.right, max_int(1, pane.width - 1), 5,
                                  extent.x_is_frames ? 0 : extent.tile, extent.x_is_frames});
    Chart chart = {pane, axis_cells_per_unit(&axes->x), axis_cells_per_unit(&axes->y),
                   pane.height - 1 - axes->y.cells_below};
    // Blanks in the arc's own colour let a terminal redraw it without switching colours.
    pane_fill(pane, ' ', ROLE_ARC);
    draw_y_axis(gutter, &axes->y, chart.ground);
    draw_x_axis(&chart, labels, &axes->x, extent.x_unit);
    return chart;
}

// A landing overshoots the ground, and is drawn on it.
static int row_of(const Chart *chart, double height, double floor) {
    double row = chart->ground + 0.5 - (height > floor ? height : floor) * chart->rows_per_unit;
    return row < 0 ? 0 : row >= chart->field.height ? chart->field.height - 1 : (int)row;
}

int chart_row(const Chart *chart, double height) {
    return row_of(chart, height, -INFINITY);
}

typedef struct {
    int column, row;
} Point;

static Point point_of(const Chart *chart, const Curve *curve, const Flight *flight) {
    double column = flight->frame * curve->x_per_frame * chart->columns_per_unit + 0.5;
    return (Point){column < chart->field.width ? (int)column : chart->field.width - 1,
                   row_of(chart, flight->hero.height.rounded, flight->floor)};
}

// Dots fill the gap between frames that lie apart, so that the eye can follow a short flight.
static void join(const Chart *chart, Point from, Point to, Role role) {
    int across = to.column - from.column;
    int down = to.row - from.row;
    int steps = max_int(across, down < 0 ? -down : down);
    for (int i = 1; i < steps; i++) {
        int column = from.column + (int)lround((double)across * i / steps);
        int row = from.row + (int)lround((double)down * i / steps);
        if (pane_glyph(chart->field, column, row) == ' ')
            pane_put(chart->field, column, row, '.', role);
    }
}

static void plot(const Chart *chart, const Curve *curve, int column, int row) {
    bool is_free = strchr(" .-+", pane_glyph(chart->field, column, row)) != NULL;
    if (is_free || curve->turns == 0 || column % curve->turns == curve->turn)
        pane_put(chart->field, column, row, curve->glyph, curve->role);
}

static void draw_frame_by_frame(const Chart *chart, const Curve *curve) {
    Flight flight = flight_start(curve->jump);
    Point last = point_of(chart, curve, &flight);
    do {
        Point point = point_of(chart, curve, &flight);
        join(chart, last, point, curve->role);
        plot(chart, curve, point.column, point.row);
        last = point;
    } while (flight_step(&flight));
}

// A steep stretch fills the rows between, half in each column, so that the line is unbroken.
static void line_to(const Chart *chart, const Curve *curve, Point *last, Point point) {
    for (int row = min_int(last->row, point.row) + 1; row < max_int(last->row, point.row); row++)
        plot(chart, curve,
             2 * abs(row - last->row) < abs(point.row - last->row) ? last->column : point.column,
             row);
    plot(chart, curve, point.column, point.row);
    *last = point;
}

// With more frames than columns, each column shows the height at its own middle.
static void draw_column_by_column(const Chart *chart, const Curve *curve,
                                  double columns_per_frame) {
    Flight flight = flight_start(curve->jump);
    Point last = point_of(chart, curve, &flight);
    plot(chart, curve, last.column, last.row);
    while (flight_step(&flight)) {
        int column = last.column + 1;
        double overshoot = flight.frame * columns_per_frame - column;
        if (overshoot >= 0 && column < chart->field.width) {
            double height =
                flight.hero.height.rounded - flight.hero.climb * overshoot / columns_per_frame;
            line_to(chart, curve, &last, (Point){column, row_of(chart, height, flight.floor)});
        }
    }
    line_to(chart, curve, &last, point_of(chart, curve, &flight));
}

void chart_curve(const Chart *chart, const Curve *curve) {
    double columns_per_frame = curve->x_per_frame * chart->columns_per_unit;
    if (columns_per_frame > 0 && columns_per_frame < 1)
        draw_column_by_column(chart, curve, columns_per_frame);
    else
        draw_frame_by_frame(chart, curve);
}

void chart_mark(const Chart *chart, const Curve *curve, int frame, char glyph, Role role) {
    Flight flight = flight_start(curve->jump);
    flight_seek(&flight, frame);
    Point point = point_of(chart, curve, &flight);
    pane_put(chart->field, point.column, point.row, glyph, role);
}

void chart_parabola(const Chart *chart, Plain plain, double x_per_frame, char glyph) {
    for (int column = 0; column < chart->field.width; column++) {
        double frame = column / (chart->columns_per_unit * x_per_frame);
        if (frame <= textbook_air_frames(plain))
            pane_put(chart->field, column, row_of(chart, textbook_height_at(plain, frame), 0),
                     glyph, ROLE_GHOST);
    }
}
