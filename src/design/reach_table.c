#include "design/reach_table.h"

#include "physics/envelope.h"
#include "physics/exact.h"
#include "settings/format.h"

#include <stdlib.h>

// The tile that is set, or else a round size that suits the jump.
static double reach_tile(const Study *study) {
    enum { MAX_TILES_HIGH = 8 };
    if (!settings_is_off(&study->settings, SET_TILE))
        return settings_amount(&study->settings, SET_TILE);
    return study->full.height > 0 ? round_number_above(study->full.height / MAX_TILES_HIGH) : 1;
}

Jump reach_jump(const Study *study) {
    Jump jump = study->jump;
    if (!(jump.run > 0))
        jump.run = round_to_digits(2 * fmax(study->full.height, reach_tile(study)) /
                                       max_int(1, study->full.air_frames) / jump_move_dt(&jump),
                                   1);
    return jump;
}

static double gap_to(const Jump *jump, const Envelope *envelope, double ledge, bool is_standing) {
    const int frame = envelope->height ? envelope_last_frame(envelope, ledge) : -1;
    return frame < 0     ? NAN
           : is_standing ? jump_standing_distance(jump, frame)
                         : jump_distance(jump, frame);
}

bool reach_table_make(const Study *study, Effort effort, ReachTable *table, Error *error) {
    const Jump jump = reach_jump(study);
    // About a second of work, or a hundredth of that.
    const double max_steps = effort == EFFORT_FULL ? 1e9 : 1e7;
    Envelope one = {0}, air = {0}, standing = {0};
    *table = (ReachTable){.tile = reach_tile(study)};
    const double lowest = -REACH_TILES_BELOW * table->tile;
    bool ok =
        (envelope_make(&jump, (EnvelopeQuery){lowest, jump.coyote, 0, max_steps}, &one) &&
         (jump.air_jumps == 0 ||
          envelope_make(&jump, (EnvelopeQuery){lowest, jump.coyote, jump.air_jumps, max_steps},
                        &air)) &&
         (isinf(jump.accel) ||
          envelope_make(&jump, (EnvelopeQuery){lowest, 0, 0, max_steps}, &standing))) ||
        FAIL(error, STATUS_NO_ANSWER,
             "this flight is too long to try every frame of coyote time and of its air jumps");
    const double top = fmax(one.top, air.top),
                 highest = exact_floor(top / table->tile, fmax(one.size, air.size) / table->tile);
    if (ok && (highest + REACH_TILES_BELOW >= REACH_MAX_ROWS ||
               highest * max_int(one.frames, air.frames) > max_steps))
        ok = FAIL(error, STATUS_NO_ANSWER,
                  "a jump %s tiles high has too many ledges to list; use a larger tile",
                  format_number(highest).text);
    for (int tiles = -REACH_TILES_BELOW; ok && tiles <= highest; tiles++) {
        const double ledge = exact_denoise(tiles * table->tile, abs(tiles) * table->tile);
        const ReachRow row = {tiles, ledge, gap_to(&jump, &one, ledge, false),
                              gap_to(&jump, &air, ledge, false),
                              gap_to(&jump, &standing, ledge, true)};
        table->widest = fmax(table->widest, fmax(row.gap, row.air_gap));
        LIST_ADD(table->rows, row);
    }
    envelope_free(&one);
    envelope_free(&air);
    envelope_free(&standing);
    return ok;
}

void reach_table_free(ReachTable *table) {
    free(table->rows.items);
    *table = (ReachTable){0};
}

double reach_in_tiles(const ReachTable *table, double gap) {
    return exact_floor(gap / table->tile, gap / table->tile);
}
