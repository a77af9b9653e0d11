#include "draw/comparison.h"

#include "design/change.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

static const Role ROLES[] = {ROLE_GAIN, ROLE_PINNED, ROLE_LOSS, ROLE_TEXT, ROLE_WARNING};

static char letter_of(int index) {
    return (char)('a' + index);
}

static Role role_of(const Comparison *comparison, int index) {
    return comparison->variant[index].is_current ? ROLE_ARC : ROLES[index % COUNT_OF(ROLES)];
}

Table comparison_table_of_candidates(const Study *study, const Comparison *comparison) {
    const Settings *settings = &study->settings;
    Table table = {.align = "llrrrrr"};
    table_add(&table, "\tname\theight\ttap\tapex\tairtime\t%s",
              study->jump.run > 0 ? "distance" : "");
    for (int i = 0; i < comparison->count; i++) {
        const Variant *variant = &comparison->variant[i];
        const double *of = variant->figures.of;
        table_add(&table, "%c", letter_of(i));
        table_add_verbatim(&table, variant->name.text);
        table_add(&table, "%s\t%s\tframe %s\t%s\t%s",
                  format_level_length(settings, of[METRIC_HEIGHT]).text,
                  format_level_length(settings, of[METRIC_MIN_HEIGHT]).text,
                  format_short(of[METRIC_APEX]).text,
                  isnan(of[METRIC_AIRTIME]) ? "not found"
                                            : phrase_count(of[METRIC_AIRTIME], "frame").text,
                  study->jump.run > 0 ? format_level_length(settings, of[METRIC_DISTANCE]).text
                                      : "");
    }
    return table;
}

static Phrase heading_of(const Settings *settings, SettingId id) {
    const Phrase unit = setting_unit_name(settings, id);
    return phrase("%s%s%s", setting_at(id)->name, *unit.text ? ", " : "", unit.text);
}

static Table table_of(const Study *study, const Comparison *comparison) {
    const Settings *settings = &study->settings;
    const SettingId id = comparison->setting;
    if (id == SETTING_COUNT)
        return comparison_table_of_candidates(study, comparison);
    bool force_varies = false;
    for (int i = 0; i < comparison->count; i++)
        force_varies |= id != SET_FORCE && comparison->variant[i].jump.force != study->jump.force;

    Table table = {.align = "llrrrrr"};
    table_add(&table, "\t%s\theight\tchange\tapex\tairtime\t%s", heading_of(settings, id).text,
              force_varies ? heading_of(settings, SET_FORCE).text : "");
    for (int i = 0; i < comparison->count; i++) {
        const Variant *variant = &comparison->variant[i];
        const Outcome *outcome = &variant->outcome;
        table_add(&table, "%c\t%s\t%s\t%s\tframe %d\t%.3f s\t%s", letter_of(i), variant->name.text,
                  format_level_length(settings, outcome->height).text,
                  variant->is_current
                      ? "now"
                      : format_error_percent(outcome->height, study->outcome.height).text,
                  outcome->apex_frame, outcome->air_frames / variant->jump.rate,
                  force_varies ? format_short(variant->jump.force).text : "");
    }
    return table;
}

static Phrase title_of(const Study *study, SettingId id) {
    if (id == SETTING_COUNT)
        return phrase("The pins");
    if (id == SET_RATE && study->jump.units == UNITS_FRAME)
        return phrase("By rate: in per-frame units, the same arc played faster");
    if (id == SET_HOLD)
        return study->is_variable_height ? phrase("By frames held")
                                         : phrase("By frames held, which makes no difference here");
    return phrase("By %s", setting_at(id)->name);
}

typedef struct {
    Series series[MAX_VARIANTS];
    Extent extent;
} Arcs;

static Arcs arcs_of(const Study *study, const Comparison *comparison) {
    bool in_seconds = comparison->setting == SET_RATE || comparison->setting == SET_ENGINE;
    bool in_distance = comparison->setting == SET_RUN;
    Arcs arcs = {.extent = {.x_unit = in_seconds    ? "seconds"
                                      : in_distance ? length_unit_name(&study->settings)
                                                    : "frames",
                            .x_is_frames = !in_seconds && !in_distance}};
    for (int i = 0; i < comparison->count; i++) {
        const Variant *variant = &comparison->variant[i];
        double x_per_frame = in_seconds    ? 1 / variant->jump.rate
                             : in_distance ? fmax(0, jump_distance(&variant->jump, 1))
                                           : 1;
        arcs.series[i] = series_of_flight(&variant->jump, &variant->outcome, x_per_frame);
        extent_include(&arcs.extent, &arcs.series[i]);
    }
    return arcs;
}

// Whether the arcs can be told apart when overlaid: each must lie well inside its neighbour, in
// both height and length.
static bool can_overlay(const Comparison *comparison, const Arcs *arcs, Pane pane) {
    const double min_rows = 1.4, min_columns = 4;
    for (int i = 1; i < comparison->count; i++) {
        const Series *a = &arcs->series[i - 1], *b = &arcs->series[i];
        double rows = (series_top(b).y - series_top(a).y) / arcs->extent.high * (pane.height - 3);
        double columns = (series_at(b, INFINITY).x - series_at(a, INFINITY).x) /
                         arcs->extent.right * (pane.width - 6);
        if (!(fabs(rows) >= min_rows && fabs(columns) >= min_columns && rows * columns > 0))
            return false;
    }
    return true;
}

// Moves each arc into its own slot along the x axis, all at one scale.
static void place_side_by_side(const Comparison *comparison, Arcs *arcs) {
    // The fraction of its slot that the longest arc takes, which leaves a gap before the next.
    const double filled = 0.86;
    const double slot = (arcs->extent.right > 0 ? arcs->extent.right : 1) / filled;
    for (int i = 0; i < comparison->count; i++) {
        Series *series = &arcs->series[i];
        double start = i * slot + (slot - series_at(series, INFINITY).x) / 2;
        for (int k = 0; k < series->points.count; k++)
            series->points.items[k].x += start;
    }
    arcs->extent.right = comparison->count * slot;
    arcs->extent.x_unit = NULL;
}

static void draw_arcs(Pane pane, const Study *study, const Comparison *comparison, Axes *axes) {
    Arcs arcs = arcs_of(study, comparison);
    const bool overlays = can_overlay(comparison, &arcs, pane);
    if (!overlays)
        place_side_by_side(comparison, &arcs);
    Chart chart = chart_begin(pane, axes, arcs.extent);
    Pane below = pane_part(pane, chart.plot.x - pane.x, pane.height - 1, chart.plot.width, 1);
    for (int i = 0; i < comparison->count; i++)
        chart_line(&chart, &arcs.series[i], overlays && i % 2 ? LINE_DOTTED : LINE_SOLID,
                   role_of(comparison, i));
    for (int i = 0; i < comparison->count; i++) {
        chart_mark(&chart, series_top(&arcs.series[i]), letter_of(i), role_of(comparison, i));
        if (overlays) {
            chart_mark(&chart, series_at(&arcs.series[i], INFINITY), letter_of(i),
                       role_of(comparison, i));
        } else {
            Pane slot = pane_part(below, below.width * i / comparison->count, 0,
                                  below.width / comparison->count - 1, 1);
            Phrase value = comparison->variant[i].name;
            if (text_width(value.text) > slot.width)
                value = phrase("%c", letter_of(i));
            pane_text_fitted(slot, max_int(0, (slot.width + 1 - text_width(value.text)) / 2), 0,
                             role_of(comparison, i), value.text);
        }
        series_free(&arcs.series[i]);
    }
}

// Height against frames held, for holds up to the one that gives the full jump.
static void draw_hold_curve(Pane pane, const Study *study) {
    // Limits the frames simulated for the curve, so that a long jump still redraws quickly.
    enum { MAX_SAMPLED_FRAMES = 400000 };
    int longest = study->full.apex_frame + 1;
    Axes axes = {0};
    Chart chart = chart_begin(
        pane, &axes,
        (Extent){0, fmax(study->full.height, study->smallest.height), longest, 0, "held", true});
    int samples = clamp_int(MAX_SAMPLED_FRAMES / longest, 8, 2 * chart.plot.width);
    Series heights = {0};
    for (int hold = 0; hold <= longest; hold += max_int(1, longest / samples)) {
        Jump held = jump_with_hold(&study->jump, hold);
        LIST_ADD(heights.points, (Point){hold, outcome_of_rise(&held).height});
    }
    chart_line(&chart, &heights, LINE_SOLID, ROLE_ARC);
    series_free(&heights);
}

// A narrower pane has no room for the hold curve beside the arcs.
enum { MIN_TWO_CHART_WIDTH = 64 };

void comparison_draw(Pane pane, const Study *study, const Comparison *comparison, Axes *axes) {
    enum { MIN_CHART_ROWS = 5 };
    Table table = table_of(study, comparison);
    int rows = min_int(pane.height, table_rows(&table));
    Pane below = pane_take_bottom(&pane, pane.height > rows + MIN_CHART_ROWS ? rows : pane.height);
    Canvas whole = {0};
    Pane sheet = canvas_reset(&whole, below.width, table_rows(&table));
    table_draw(&table, sheet);
    for (int i = 0; i < comparison->count; i++)
        pane_put(sheet, 0, i + 1, letter_of(i), role_of(comparison, i));
    // If the table does not fit, drop its heading first.
    pane_copy(below, &whole, whole.height > below.height);
    canvas_free(&whole);
    table_free(&table);
    if (pane.height == 0)
        return;

    if (comparison->setting == SET_HOLD && study->is_variable_height &&
        pane.width >= MIN_TWO_CHART_WIDTH) {
        Pane side = pane_take_right(&pane, pane.width * 2 / 5);
        pane_take_right(&pane, 2);
        pane_text_fitted(pane_take_top(&side, 1), 0, 0, ROLE_HEADING, "Height against frames held");
        draw_hold_curve(side, study);
    }
    Pane title = pane_take_top(&pane, 1);
    int x = pane_printf(title, 0, 0, ROLE_TEXT, "%3s", length_unit_name(&study->settings));
    pane_text_fitted(title, x + 2, 0, ROLE_HEADING, title_of(study, comparison->setting).text);
    draw_arcs(pane, study, comparison, axes);
}
