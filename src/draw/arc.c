#include "draw/arc.h"

#include "settings/format.h"
#include "settings/spell.h"

#include <math.h>

enum { CURVES_MOST = 5, KEYS_MOST = 12 };

typedef struct {
    Phrase entry[KEYS_MOST];
    Role role[KEYS_MOST];
    int count;
} Legend;

typedef struct {
    const Study *study;
    ArcOptions options;
    Jump jump, tap, full, air;
    Outcome outcome;
    double x_per_frame;
    Curve curve[CURVES_MOST]; // the jump itself last, so that it is on top
    int curve_count;
    bool shows_release, shows_textbook;
    Legend legend;
} Picture;

static void add_key(Legend *legend, Role role, Phrase entry) {
    legend->role[legend->count] = role;
    legend->entry[legend->count++] = entry;
}

static void add_curve(Picture *picture, Curve curve, const char *name) {
    picture->curve[picture->curve_count++] = curve;
    if (name)
        add_key(&picture->legend, curve.role, phrase("%c %s", curve.glyph, name));
}

static bool runs(const Jump *jump) {
    return jump->run > 0;
}

static void choose_curves(Picture *picture) {
    const Study *study = picture->study;
    const Study *pinned = picture->options.pinned;
    double x = picture->x_per_frame;
    if (pinned) {
        double pinned_x =
            runs(&study->jump) && runs(&pinned->jump) ? jump_distance(&pinned->jump, 1) : x;
        add_curve(picture,
                  (Curve){&pinned->jump, &pinned->outcome, pinned_x, 'o', ROLE_GHOST, 0, 0},
                  phrase("pinned %s", format_digits(pinned->outcome.height, 4).text).text);
    }
    if (study_air_height(study) > study->outcome.height)
        add_curve(picture, (Curve){&picture->air, &study->air_best, x, '^', ROLE_GHOST, 0, 0},
                  phrase("air %s", format_digits(study->air_best.height, 4).text).text);
    if (study->varies && picture->outcome.height != study->full.height)
        add_curve(picture, (Curve){&picture->full, &study->full, x, '\'', ROLE_GAIN, 0, 0},
                  phrase("full %s", format_digits(study->full.height, 4).text).text);
    if (study->varies && picture->jump.hold != TAP_HOLD)
        add_curve(picture, (Curve){&picture->tap, &study->smallest, x, 'x', ROLE_GAIN, 0, 0},
                  phrase("tap %s", format_digits(study->smallest.height, 4).text).text);
    add_curve(picture, (Curve){&picture->jump, &picture->outcome, x, '*', ROLE_ARC, 0, 0}, NULL);
}

static void compose(Picture *picture, const Study *study, ArcOptions options) {
    *picture = (Picture){.study = study,
                         .options = options,
                         .jump = study->jump,
                         .tap = jump_with_hold(&study->jump, TAP_HOLD),
                         .full = jump_with_hold(&study->jump, FRAME_LIMIT),
                         .air = jump_with_air_at(&study->jump, AIR_AT_APEX),
                         .outcome = study->outcome,
                         .x_per_frame = runs(&study->jump) ? jump_distance(&study->jump, 1) : 1,
                         .shows_textbook = options.textbook && study->textbook > 0};
    if (options.hold >= 0) {
        picture->jump.hold = options.hold;
        picture->outcome = outcome_of(&picture->jump);
    }
    picture->shows_release = study->varies && picture->jump.hold < picture->outcome.last_frame;

    Legend *legend = &picture->legend;
    if (picture->outcome.apex_frame > 0)
        add_key(legend, ROLE_MARK, phrase("A apex"));
    choose_curves(picture);
    if (study->varies)
        add_key(legend, ROLE_MARK, phrase("R release"));
    if (picture->shows_textbook)
        add_key(legend, ROLE_GHOST, phrase(": textbook"));
}

static Extent extent_of(const Picture *picture) {
    const Study *study = picture->study;
    const Settings *settings = &study->settings;
    Extent extent = {.tile = fmax(0, settings_amount(settings, SET_TILE)),
                     .x_unit = runs(&study->jump) ? spell_length_unit(settings) : "frames",
                     .x_is_frames = !runs(&study->jump)};
    for (int i = 0; i < picture->curve_count; i++)
        extent_include(&extent, &picture->curve[i]);
    extent.high = fmax(extent.high, fmax(study->jump.ledge, settings_amount(settings, SET_BODY)));
    if (picture->shows_textbook) {
        extent.high = fmax(extent.high, study->textbook);
        extent.right = fmax(extent.right, textbook_air_frames(study->plain) * picture->x_per_frame);
    }
    return extent;
}

static void draw_ledge(const Chart *chart, double ledge) {
    int row = chart_row(chart, ledge);
    int from = chart->field.width / 3;
    pane_repeat(chart->field, from, row, '=', chart->field.width - from, ROLE_TEXT);
    if (chart->field.width - from > 12)
        pane_text_right(chart->field, chart->field.width, row, ROLE_TEXT, " ledge");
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

// A wall of tiles, alternating in two patterns. Returns how many tiles a band stands for.
static double draw_tiles(const Chart *chart, Pane column, double tile) {
    double per_band = round_number_above(fmax(1, 0.999 / (tile * chart->rows_per_unit)));
    for (int row = 0; row < chart->ground; row++) {
        double band = floor((chart->ground - row - 0.5) / (chart->rows_per_unit * tile * per_band));
        pane_text(column, 1, row, ROLE_TEXT, fmod(band, 2) == 0 ? "##" : "[]");
    }
    return per_band;
}

static void draw_legend(Pane pane, const Legend *legend, const char *unit) {
    int x = pane_printf(pane, 0, 0, ROLE_TEXT, "%3s", unit) + 2;
    int y = 0;
    for (int i = 0; i < legend->count; i++) {
        int width = text_width(legend->entry[i].text);
        if (x + width > pane.width && y + 1 < pane.height) {
            x = text_width(unit) < 3 ? 5 : text_width(unit) + 2;
            y++;
        }
        if (x + width > pane.width)
            return;
        pane_text(pane, x, y, ROLE_TEXT, legend->entry[i].text);
        pane_put(pane, x, y, legend->entry[i].text[0], legend->role[i]);
        x += width + 2;
    }
}

static void draw_curves(const Chart *chart, const Picture *picture) {
    const Curve *main = &picture->curve[picture->curve_count - 1];
    if (picture->shows_textbook)
        chart_parabola(chart, picture->study->plain, picture->x_per_frame, ':');
    for (const Curve *curve = picture->curve; curve <= main; curve++)
        chart_curve(chart, curve);
    if (picture->study->varies) {
        Curve released = *main;
        released.jump = picture->shows_release ? &picture->jump : &picture->tap;
        chart_mark(chart, &released, released.jump->hold, 'R', ROLE_MARK);
    }
    if (picture->outcome.apex_frame > 0)
        chart_mark(chart, main, picture->outcome.apex_frame, 'A', ROLE_MARK);
    if (picture->options.cursor >= 0)
        chart_mark(chart, main, picture->options.cursor, '@', ROLE_SELECTED);
}

void arc_draw(Pane pane, const Study *study, ArcOptions options) {
    enum { SCALE_WIDTH = 3, KEY_WIDTH = 11 };
    const Settings *settings = &study->settings;
    Picture picture;
    compose(&picture, study, options);
    bool roomy = pane.height >= 8;
    bool has_tile = roomy && !settings_is_off(settings, SET_TILE);
    bool has_body = roomy && !settings_is_off(settings, SET_BODY);

    bool long_legend = (picture.legend.count + has_tile) * KEY_WIDTH > pane.width;
    Pane legend = pane_take_top(&pane, !roomy ? 0 : long_legend && pane.height > 10 ? 2 : 1);
    Pane tiles = pane_take_right(&pane, has_tile ? SCALE_WIDTH : 0);
    Pane body = pane_take_right(&pane, has_body ? SCALE_WIDTH : 0);
    Chart chart = chart_begin(pane, options.axes, extent_of(&picture));

    if (!isnan(study->jump.ledge))
        draw_ledge(&chart, study->jump.ledge);
    if (has_body)
        draw_body(&chart, body, settings_amount(settings, SET_BODY));
    if (has_tile) {
        double per_band = draw_tiles(&chart, tiles, settings_amount(settings, SET_TILE));
        add_key(&picture.legend, ROLE_TEXT,
                per_band == 1 ? phrase("## tile") : phrase("## %s tiles", show(per_band).text));
    }
    draw_curves(&chart, &picture);
    if (legend.height > 0)
        draw_legend(legend, &picture.legend, spell_length_unit(settings));
}
