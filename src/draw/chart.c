#include "draw/chart.h"

#include <math.h>

void extent_include(Extent *extent, const Series *series) {
    for (int i = 0; i < series->points.count; i++) {
        const Point point = series->points.items[i];
        extent->high = point.y > extent->high ? point.y : extent->high;
        extent->low = point.y < extent->low ? point.y : extent->low;
        extent->right = point.x > extent->right ? point.x : extent->right;
    }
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
    int indent = chart->plot.x - labels.x;
    int unit_at = labels.width - text_width(unit);
    int free_from = 0;
    for (int column = 0; column < chart->plot.width; column++) {
        bool ticked = column % x->cells_per_tick == 0;
        pane_put(chart->plot, column, chart->ground, ticked && column > 0 ? '+' : '-', ROLE_TEXT);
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
    axis_fit(&axes->y, (AxisRange){extent.low, extent.high, max_int(1, pane.height - 1),
                                   pane.height < 7 ? 1 : 2, extent.tile, false});
    Pane gutter = pane_take_left(&pane, widest_y_label(&axes->y) + 1);
    axis_fit(&axes->x, (AxisRange){0, extent.right, max_int(1, pane.width - 1), 5,
                                   extent.x_is_frames ? 0 : extent.tile, extent.x_is_frames});
    Chart chart = {pane, axis_cells_per_unit(&axes->x), axis_cells_per_unit(&axes->y),
                   pane.height - 1 - axes->y.cells_below};
    // Blanks in the arc's own colour let a terminal redraw it without switching colours.
    pane_fill(pane, ' ', ROLE_ARC);
    draw_y_axis(gutter, &axes->y, chart.ground);
    if (extent.x_unit) {
        draw_x_axis(&chart, labels, &axes->x, extent.x_unit);
    } else {
        chart.columns_per_unit = extent.right > 0 ? (pane.width - 1) / extent.right : 1;
        pane_repeat(pane, 0, chart.ground, '-', pane.width, ROLE_TEXT);
    }
    return chart;
}

int chart_row(const Chart *chart, double height) {
    double row = chart->ground + 0.5 - height * chart->rows_per_unit;
    return row < 0 ? 0 : row >= chart->plot.height ? chart->plot.height - 1 : (int)row;
}

static int chart_column(const Chart *chart, double x) {
    double column = x * chart->columns_per_unit + 0.5;
    return column < 0 ? 0 : column < chart->plot.width ? (int)column : chart->plot.width - 1;
}

static Point in_cells(const Chart *chart, Point point) {
    return (Point){point.x * chart->columns_per_unit, point.y * chart->rows_per_unit};
}

void chart_line(const Chart *chart, const Series *series, LineStyle style, Role role) {
    const Point *points = series->points.items;
    for (int i = 1; i < series->points.count; i++)
        line_draw(chart->plot, chart->ground, in_cells(chart, points[i - 1]),
                  in_cells(chart, points[i]), style, role);
}

void chart_mark(const Chart *chart, Point point, char glyph, Role role) {
    pane_put(chart->plot, chart_column(chart, point.x), chart_row(chart, point.y), glyph, role);
}

bool chart_can_mark_frames(const Chart *chart, const Series *series) {
    // With less than one glyph of line between them, marks would hide the line.
    const double min_columns = 2;
    return series->has_every_frame && series->points.count > 1 &&
           in_cells(chart, series->points.items[1]).x -
                   in_cells(chart, series->points.items[0]).x >=
               min_columns;
}

void chart_mark_points(const Chart *chart, const Series *series, char glyph, Role role) {
    for (int i = 0; i < series->points.count; i++)
        chart_mark(chart, series->points.items[i], glyph, role);
}

// Whether there is room for a label, with a blank on each side so that it does not touch a line.
static bool is_free(Pane plot, int column, int row, int width) {
    if (column < 0 || column + width > plot.width || row < 0 || row >= plot.height)
        return false;
    for (int x = max_int(0, column - 1); x < min_int(plot.width, column + width + 1); x++)
        if (pane_glyph(plot, x, row) != ' ')
            return false;
    return true;
}

// A label moves sideways by at most its width and this many columns, so that it stays near its
// point.
enum { EXTRA_LABEL_SHIFT = 8 };

bool chart_label(const Chart *chart, Point point, const char *text, Role role) {
    static const int ROW_OFFSETS[] = {-1, 1, 0, 2};
    const int width = text_width(text), row = chart_row(chart, point.y);
    const int centred =
        clamp_int(chart_column(chart, point.x) - width / 2, 0, chart->plot.width - width);
    for (int shift = 0; shift <= width + EXTRA_LABEL_SHIFT; shift++) {
        for (int i = 0; i < 2 * COUNT_OF(ROW_OFFSETS); i++) {
            int column = centred + (i % 2 ? -shift : shift), y = row + ROW_OFFSETS[i / 2];
            // Go two rows down only directly below the point; elsewhere it would seem to label
            // another line.
            if ((ROW_OFFSETS[i / 2] < 2 || shift < 2) && is_free(chart->plot, column, y, width)) {
                pane_text(chart->plot, column, y, role, text);
                return true;
            }
        }
    }
    return false;
}

void chart_label_above(const Chart *chart, Point point, const char *text, Role role) {
    const int width = text_width(text), row = chart_row(chart, point.y);
    const int column = chart_column(chart, point.x), centred = max_int(0, column - width / 2);
    if (is_free(chart->plot, centred, row - 1, width))
        pane_text(chart->plot, centred, row - 1, role, text);
    else if (is_free(chart->plot, column + 2, row, width))
        pane_text(chart->plot, column + 2, row, role, text);
}
