// The reach command: the widest gap to each height of ledge.
#include "cli/command.h"
#include "draw/reach_svg.h"
#include "session/levels.h"
#include "settings/value_format.h"

static void print_rows(Format format, const ReachTable *table) {
    static const Column COLUMNS[] = {
        {"ledge", 11}, {"gap", 11}, {"air_gap", 11}, {"standing_gap", 12}};
    Rows rows = rows_begin(format, COLUMNS, COUNT_OF(COLUMNS));
    for (const ReachRow *row = table->rows.items;
         row < table->rows.items + table->rows.count && output_is_open(); row++) {
        rows_number(&rows, row->ledge);
        rows_number(&rows, row->gap);
        rows_number(&rows, row->air_gap);
        rows_number(&rows, row->standing_gap);
    }
    rows_end(&rows);
}

bool run_reach(Invocation *invocation, Error *error) {
    Study study;
    ReachTable table;
    if (!invocation_study(invocation, &study, error))
        return false;
    if (!(study.jump.run > 0))
        return FAIL(error, STATUS_BAD_INPUT, "reach needs the run speed; give --run, in %s",
                    speed_unit_name(&study.settings).text);
    if (!reach_table_make(&study, EFFORT_FULL, &table, error))
        return false;
    if (settings_is_off(&study.settings, SET_TILE))
        notes_add(&invocation->notes, "tile is not set; assuming %s",
                  format_length(&study.settings, table.tile).text);
    if (project_may_have_levels(invocation->project))
        notes_add(&invocation->notes,
                  "this table is for any level; jumptune levels checks the game's own");
    if (invocation->format == FORMAT_SVG)
        reach_svg(&study, &table, &invocation->out);
    else
        print_rows(invocation->format, &table);
    reach_table_free(&table);
    return true;
}
