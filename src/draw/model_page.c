#include "draw/model_page.h"

#include "draw/chart.h"
#include "draw/table.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

enum { HOLD_TAP, HOLD_HALF, HOLD_FULL, HOLD_COUNT };

static Jump held_jump(const Variant *model, int hold) {
    const int frames[HOLD_COUNT] = {
        TAP_HOLD, max_int(TAP_HOLD, outcome_useful_hold(&model->jump) / 2), FRAME_LIMIT};
    return jump_with_hold(&model->jump, frames[hold]);
}

static Phrase share_of(const Variant *model, int hold) {
    const Jump jump = held_jump(model, hold);
    const double height = outcome_of_rise(&jump).height;
    return phrase("%.0f%%", model->outcome.height > 0 ? 100 * height / model->outcome.height : 100);
}

static void draw_table(Pane pane, const Comparison *models) {
    Table table = {.align = "llrrl"};
    table_add(&table, "\tmodel\ttap\thalf\tfeel");
    for (int i = 0; i < models->count; i++) {
        const Variant *model = &models->variant[i];
        table_add(&table, "%s\t%s\t%s\t%s\t%s", model->is_current ? ">" : "", model->name.text,
                  share_of(model, HOLD_TAP).text, share_of(model, HOLD_HALF).text,
                  model->jump.model->feel);
        if (model->is_current)
            table.marked_row = i + 1;
    }
    table_draw(&table, pane);
    table_free(&table);
}

// `start` is the x at which the model's arcs begin.
static void draw_arcs(const Chart *chart, const Variant *model, double start) {
    static const Role ROLES[HOLD_COUNT] = {ROLE_GAIN, ROLE_PINNED, ROLE_ARC};
    Point tops[HOLD_COUNT];
    for (int hold = 0; hold < HOLD_COUNT; hold++) {
        const Jump jump = held_jump(model, hold);
        const Outcome outcome = outcome_of(&jump);
        Series arc = series_of_flight(&jump, &outcome, 1);
        for (int i = 0; i < arc.points.count; i++)
            arc.points.items[i].x += start;
        chart_line(chart, &arc, hold == HOLD_FULL ? LINE_SOLID : LINE_DOTTED, ROLES[hold]);
        tops[hold] = series_top(&arc);
        series_free(&arc);
    }
    chart_mark(chart, tops[HOLD_HALF], 'h', ROLE_MARK);
    chart_mark(chart, tops[HOLD_TAP], 't', ROLE_MARK);
}

void model_page_draw(Pane pane, const Study *study, const Comparison *models) {
    enum { MIN_CHART_ROWS = 6 };
    const int rows = models->count + 1;
    const Pane title = pane_take_top(&pane, 1);
    const bool has_chart = pane.height >= rows + MIN_CHART_ROWS;
    int x = 0;
    if (has_chart)
        x = 2 + pane_printf(title, 0, 0, ROLE_TEXT, "%3s", length_unit_name(&study->settings));
    pane_text_fitted(title, x, 0, ROLE_HEADING,
                     phrase("The five models, each %s high: t is a tap, h a half hold",
                            format_level_length(&study->settings, study->full.height).text)
                         .text);
    draw_table(pane_take_bottom(&pane, has_chart ? rows : pane.height), models);
    if (!has_chart)
        return;
    double slot = 1, highest = 0;
    for (int i = 0; i < models->count; i++) {
        slot = fmax(slot, 1.1 * models->variant[i].outcome.air_frames);
        highest = fmax(highest, models->variant[i].outcome.height);
    }
    Axes axes = {0};
    const Chart chart =
        chart_begin(pane, &axes, (Extent){.high = highest, .right = slot * models->count});
    const Pane names = pane_part(pane, chart.plot.x - pane.x, pane.height - 1, chart.plot.width, 1);
    for (int i = 0; i < models->count; i++) {
        const Variant *model = &models->variant[i];
        const Pane name =
            pane_part(names, names.width * i / models->count, 0, names.width / models->count, 1);
        draw_arcs(&chart, model, i * slot);
        if (text_width(model->name.text) <= name.width)
            pane_text(name, (name.width - text_width(model->name.text)) / 2, 0,
                      model->is_current ? ROLE_MARK : ROLE_TEXT, model->name.text);
    }
}
