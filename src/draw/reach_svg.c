#include "draw/reach_svg.h"

#include "draw/svg.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

// In the picture's own pixels.
enum {
    MARGIN_LEFT = 56,
    MARGIN_RIGHT = 120,
    MARGIN_TOP = 100,
    MARGIN_BOTTOM = 52,
    MIN_WIDTH = 620,
    MAX_PLOT_SIZE = 1000,
    MAX_TILE = 36,
    LINE_HEIGHT = 14
};
enum { PLATFORM_TILES = 2 };

// The two blues differ in lightness, so they can be told apart in grey too.
#define ONE_JUMP_COLOUR "#5b9bd5"
#define AIR_JUMP_COLOUR "#cfe2f5"

typedef struct {
    Text *out;
    const ReachTable *table;
    double tile;           // the side of a tile, in pixels
    double columns, above; // tiles to the right of the edge, and above the ground
} Picture;

// These convert tiles right of the edge, and tiles above the ground, to pixels.
static double x_of(const Picture *picture, double tiles) {
    return MARGIN_LEFT + (PLATFORM_TILES + tiles) * picture->tile;
}

static double y_of(const Picture *picture, double tiles) {
    return MARGIN_TOP + (picture->above - tiles) * picture->tile;
}

static void add_text(Text *out, double x, double y, const char *anchor, Phrase text) {
    svg_text(out, x, y, anchor, text.text);
}

// A block can be landed on if the gap before it can be crossed.
static void add_blocks(const Picture *picture, const ReachRow *row, double gap, const char *fill) {
    if (!isnan(gap))
        svg_box(picture->out, x_of(picture, 0), y_of(picture, row->tiles),
                (reach_in_tiles(picture->table, gap) + 1) * picture->tile, picture->tile, fill);
}

static void add_grid(const Picture *picture, double spacing) {
    const double bottom = -REACH_TILES_BELOW - 1;
    text_add(picture->out, "<path stroke=\"#000\" stroke-opacity=\"0.15\" d=\"");
    for (int line = 0; line * spacing <= picture->columns; line++)
        text_printf(picture->out, "M%.2f %.2fV%.2f", x_of(picture, line * spacing),
                    y_of(picture, picture->above), y_of(picture, bottom));
    for (int line = (int)ceil(bottom / spacing); line * spacing <= picture->above; line++)
        text_printf(picture->out, "M%.2f %.2fH%.2f", x_of(picture, 0),
                    y_of(picture, line * spacing), x_of(picture, picture->columns));
    text_add(picture->out, "\"/>\n");
}

static void add_labels(const Picture *picture, bool has_air_jumps) {
    const ReachTable *table = picture->table;
    const double right = x_of(picture, picture->columns) + 8,
                 bottom = y_of(picture, -REACH_TILES_BELOW - 1);
    const double rows_apart = round_number_above(fmax(1, LINE_HEIGHT / picture->tile)),
                 columns_apart = round_number_above(fmax(1, 2 * LINE_HEIGHT / picture->tile));
    for (const ReachRow *row = table->rows.items; row < table->rows.items + table->rows.count;
         row++) {
        const double y = y_of(picture, row->tiles - 0.5) + 4;
        const Phrase gap =
            isnan(row->gap) ? phrase("none") : format_number(reach_in_tiles(table, row->gap));
        if (fmod(row->tiles, rows_apart) != 0)
            continue;
        add_text(picture->out, MARGIN_LEFT - 8, y, "end", format_signed(row->tiles));
        add_text(picture->out, right, y, "start",
                 has_air_jumps ? phrase("%s (%s)", gap.text,
                                        format_number(reach_in_tiles(table, row->air_gap)).text)
                               : gap);
    }
    for (int label = 0; label * columns_apart < picture->columns; label++)
        add_text(picture->out, x_of(picture, label * columns_apart + 0.5), bottom + 16, "middle",
                 format_number(label * columns_apart));
    add_text(picture->out, MARGIN_LEFT - 8, MARGIN_TOP - 6, "end", phrase("ledge"));
    add_text(picture->out, right, MARGIN_TOP - 6, "start",
             phrase("widest gap%s", has_air_jumps ? " (air)" : ""));
    add_text(picture->out, x_of(picture, 0), bottom + 36, "start",
             phrase("empty tiles between the edge and the block"));
}

static void add_arc(const Picture *picture, const Study *study) {
    Jump jump = jump_with_air_at(&study->jump, AIR_AT_OFF);
    jump.ledge = -REACH_TILES_BELOW * picture->table->tile;
    const Outcome outcome = outcome_of(&jump);
    Series arc = series_of_flight(&jump, &outcome, jump_distance(&jump, 1));
    for (int i = 0; i < arc.points.count; i++) {
        Point *point = &arc.points.items[i];
        *point = (Point){x_of(picture, point->x / picture->table->tile),
                         y_of(picture, point->y / picture->table->tile)};
    }
    // Leave out the last point, the landing, since it was clamped to the floor.
    svg_line(picture->out, arc.points.items, arc.points.count - 1, SVG_INK, false);
    series_free(&arc);
}

static void add_heading(Text *out, const Study *study, const ReachTable *table) {
    enum { LEFT = 16, KEY_Y = 66, SWATCH = 12, KEY_WIDTH = 150 };
    const Settings *settings = &study->settings;
    const Jump *jump = &study->jump;
    double x = LEFT;
    add_text(out, LEFT, 44, "start",
             phrase("Tiles of %s. Jump %s tiles high. Run %s.%s",
                    format_length(settings, table->tile).text,
                    format_digits(study->outcome.height / table->tile, 3).text,
                    format_value_with_unit(settings, SET_RUN).text,
                    jump->coyote > 0
                        ? phrase(" Coyote time %s.", phrase_count(jump->coyote, "frame").text).text
                        : ""));
    svg_box(out, x, KEY_Y - 10, SWATCH, SWATCH, ONE_JUMP_COLOUR);
    add_text(out, x + SWATCH + 6, KEY_Y, "start", phrase("one running jump"));
    if (jump->air_jumps > 0) {
        x += KEY_WIDTH;
        svg_box(out, x, KEY_Y - 10, SWATCH, SWATCH, AIR_JUMP_COLOUR);
        add_text(out, x + SWATCH + 6, KEY_Y, "start",
                 phrase("with %s", phrase_count(jump->air_jumps, "air jump").text));
    }
    if (!isinf(jump->accel)) {
        x += KEY_WIDTH;
        svg_dot(out, x + SWATCH / 2.0, KEY_Y - 4, SVG_INK);
        add_text(out, x + SWATCH + 6, KEY_Y, "start", phrase("farthest from standing"));
    }
}

void reach_svg(const Study *study, const ReachTable *table, Text *out) {
    Picture picture = {out, table, 0, reach_in_tiles(table, table->widest) + 1,
                       table->rows.items[table->rows.count - 1].tiles + 1};
    picture.tile = fmin(
        MAX_TILE, MAX_PLOT_SIZE / fmax(picture.columns + PLATFORM_TILES, table->rows.count + 1));
    const double width = fmax(MIN_WIDTH, ceil(x_of(&picture, picture.columns) + MARGIN_RIGHT)),
                 height = ceil(y_of(&picture, -REACH_TILES_BELOW - 1) + MARGIN_BOTTOM);
    svg_begin(out, width, height, "Blocks that the jump can land on");
    add_heading(out, study, table);
    for (const ReachRow *row = table->rows.items; row < table->rows.items + table->rows.count;
         row++) {
        add_blocks(&picture, row, row->air_gap, AIR_JUMP_COLOUR);
        add_blocks(&picture, row, row->gap, ONE_JUMP_COLOUR);
        if (!isnan(row->standing_gap))
            svg_dot(out, x_of(&picture, reach_in_tiles(table, row->standing_gap) + 0.5),
                    y_of(&picture, row->tiles - 0.5), SVG_INK);
    }
    svg_box(out, x_of(&picture, -PLATFORM_TILES), y_of(&picture, 0), PLATFORM_TILES * picture.tile,
            (REACH_TILES_BELOW + 1) * picture.tile, "#555");
    // Lines closer than 6 pixels would only make it grey.
    add_grid(&picture, round_number_above(fmax(1, 6 / picture.tile)));
    add_arc(&picture, study);
    add_labels(&picture, study->jump.air_jumps > 0);
    svg_end(out);
}
