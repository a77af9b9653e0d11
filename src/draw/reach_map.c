#include "draw/reach_map.h"

#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

enum { PLATFORM_WIDTH = 4, MAX_TILE_WIDTH = 4 };

typedef struct {
    const ReachTable *table;
    Pane plot;      // right of the platform's edge
    int tile_width; // in columns
    int tiles_each; // how many tiles across one block stands for
} Map;

// Draws a block as "[]", or as "::" if it needs an air jump. One column wide, it is "=" or ":".
static void draw_block(const Map *map, int block, int y, bool needs_air_jump) {
    const int x = block * map->tile_width, width = map->tile_width;
    const Role role = needs_air_jump ? ROLE_GAIN : ROLE_ARC;
    if (needs_air_jump)
        pane_repeat(map->plot, x, y, ':', width - (width > 2), role);
    else if (width == 1)
        pane_put(map->plot, x, y, '=', role);
    else
        pane_printf(map->plot, x, y, role, "[%*s]", width - 2, "");
}

static void draw_row(const Map *map, const ReachRow *row, int y, Pane gaps) {
    const double one_jump_gap = isnan(row->gap) ? -1 : reach_in_tiles(map->table, row->gap);
    const double air_jump_gap =
        isnan(row->air_gap) ? one_jump_gap : reach_in_tiles(map->table, row->air_gap);
    for (int block = 0; (double)block * map->tiles_each <= air_jump_gap; block++)
        draw_block(map, block, y, (double)block * map->tiles_each > one_jump_gap);
    pane_text_right(gaps, 5, y, ROLE_TEXT,
                    one_jump_gap < 0 ? "-" : format_number(one_jump_gap).text);
    if (!isnan(row->air_gap))
        pane_text_right(gaps, gaps.width, y, ROLE_TEXT, format_number(air_jump_gap).text);
}

static void draw_scale(const Map *map, Pane row) {
    const double label_spacing = round_number_above(fmax(1, 4.0 / map->tile_width));
    const int indent = map->plot.x - row.x;
    for (int label = 0; (label * label_spacing + 1) * map->tile_width + 2 < map->plot.width;
         label++)
        pane_text(row, indent + (int)(label * label_spacing) * map->tile_width, 0, ROLE_TEXT,
                  format_number(label * label_spacing * map->tiles_each).text);
    pane_text_right(row, row.width, 0, ROLE_TEXT, "tiles");
}

static void draw_heading(Pane pane, const Study *study, const Map *map) {
    const Settings *settings = &study->settings;
    const bool has_run = study->jump.run > 0, has_tile = !settings_is_off(settings, SET_TILE);
    int x = pane_text(pane, 0, 0, ROLE_HEADING, "Blocks you can land on");
    pane_text_fitted(pane, x + 2, 0, ROLE_TEXT,
                     phrase("%s one jump%s", map->tile_width > 1 ? "[]" : "=",
                            study->jump.air_jumps > 0 ? "  :: with air jumps" : "")
                         .text);
    if (pane.height > 1)
        pane_text_fitted(
            pane, 0, 1, has_run && has_tile ? ROLE_TEXT : ROLE_MARK,
            phrase("Tile %s%s, run %s %s%s%s", format_length(settings, map->table->tile).text,
                   has_tile ? "" : " (assumed)", format_number(reach_jump(study).run).text,
                   speed_unit_name(settings).text, has_run ? "" : " (assumed)",
                   has_run && has_tile ? "" : "; press m to set them")
                .text);
}

void reach_map_draw(Pane pane, const Study *study, const ReachTable *table) {
    const bool has_air_jumps = study->jump.air_jumps > 0;
    const Pane heading = pane_take_top(&pane, pane.height >= 10 ? 2 : 1),
               scale = pane_take_bottom(&pane, 1);
    const Pane labels = pane_take_left(&pane, 6),
               gaps = pane_take_right(&pane, has_air_jumps ? 10 : 5);
    const Pane platform = pane_take_left(&pane, PLATFORM_WIDTH);
    const double blocks = reach_in_tiles(table, table->widest) + 1;
    const Map map = {table, pane, (int)fmax(1, fmin(MAX_TILE_WIDTH, floor(pane.width / blocks))),
                     (int)fmin(1e9, ceil(blocks / max_int(1, pane.width)))};
    // The top row has the headings, and is where the hero stands if no ledge is higher.
    const int highest = table->rows.items[table->rows.count - 1].tiles;
    // Rows below the ground give way first. Only then are ledges skipped, and evenly.
    const int below =
        clamp_int(pane.height - 2 - highest, min_int(1, pane.height - 3), REACH_TILES_BELOW);
    const int above = clamp_int(pane.height - 2 - below, 0, highest);
    const int ground = above + 1, last = ground + max_int(0, below);
    draw_heading(heading, study, &map);
    pane_text(labels, 0, 0, ROLE_TEXT, "ledge");
    pane_text(gaps, 2, 0, ROLE_TEXT, has_air_jumps ? "gap  air" : "gap");
    pane_put(platform, PLATFORM_WIDTH - 1, ground - 1, '@', ROLE_HEADING);
    for (int y = 1; y <= last; y++) {
        const int tiles = y < ground ? (ground - y) * highest / above : ground - y;
        const ReachRow *row = &table->rows.items[tiles + REACH_TILES_BELOW];
        pane_text_right(labels, 5, y, ROLE_TEXT, format_signed(row->tiles).text);
        pane_repeat(platform, 0, y, '#', y >= ground ? PLATFORM_WIDTH : 0, ROLE_TEXT);
        draw_row(&map, row, y, gaps);
    }
    draw_scale(&map, (Pane){scale.canvas, scale.x, min_int(scale.y, pane.y + last + 1), scale.width,
                            scale.height});
}
