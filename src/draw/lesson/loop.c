// The first step of the derivation: the loop itself, turn by turn.
#include "draw/lesson/sheet.h"

#include "physics/flight.h"
#include "settings/format.h"

static void add_turn(Table *table, const Flight *flight, int cursor) {
    if (flight->frame == cursor)
        table->marked_row = table_rows(table);
    table_add(table, "%s\t%d\t%s\t%s", flight->frame == cursor ? "@" : "", flight->frame,
              show(flight_height(flight)).text, show(flight_speed(flight)).text);
}

// A few turns around the cursor, and always the last.
static void draw_turns(Spread *spread, const Sheet *sheet, const Jump *jump, int cursor) {
    enum { ROWS_AROUND = 12 };
    int t = sheet->yours.t;
    int rows = max_int(4, sheet->options.height - ROWS_AROUND);
    int first = clamp_int(cursor - (rows - 3), 0, t - rows + 1);
    bool skips = first + rows - 1 < t;
    Table table = {.align = "lrrr"};
    table_add(&table, " \tt\ty\tv");
    Flight flight = flight_start(jump);
    for (int turn = first; turn <= min_int(t, first + rows - (skips ? 3 : 1)); turn++) {
        flight_seek(&flight, turn);
        add_turn(&table, &flight, cursor);
    }
    if (skips) {
        table_add(&table, "\t...\t\t");
        flight_seek(&flight, t);
        add_turn(&table, &flight, cursor);
    }
    spread_table(spread, &table);
}

void page_loop(Sheet *sheet) {
    const Proof *proof = &sheet->yours;
    const Wording *words = sheet->words;
    Jump jump = jump_plain(proof->plain.force, proof->plain.gravity, proof->plain.order);
    int cursor = clamp_int(sheet->options.cursor, sheet->options.has_keys ? 0 : -1, proof->t);

    Spread spread = spread_begin(sheet, PICTURE_WIDTH);
    spread_line(&spread, ROLE_TEXT, "t = 0;  y = 0;  v = f");
    spread_line(&spread, ROLE_TEXT, "while (v%s > 0) {", words->first_climb + 1);
    spread_line(&spread, ROLE_TEXT, "~~~~%s", words->loop[0]);
    spread_line(&spread, ROLE_TEXT, "~~~~%s", words->loop[1]);
    spread_line(&spread, ROLE_TEXT, "~~~~t += 1");
    spread_line(&spread, ROLE_TEXT, "}");
    spread.picture_rows++;
    draw_turns(&spread, sheet, &jump, cursor);

    text_printf(&spread.prose,
                "A jump starts with a speed v equal to the force, f~=~%s. Each frame the game adds "
                "speed to the height y, and gravity, g~=~%s, takes speed away.\n\n",
                show(proof->plain.force).text, show(proof->plain.gravity).text);
    if (proof->t == 0)
        text_add(&spread.prose, "The loop runs while the next move is upward. Here not even the "
                                "first is, so the height h is 0. ");
    else
        text_printf(&spread.prose,
                    "The loop runs while the next move is upward. t counts its turns: it stops "
                    "after %s, at the height h~=~%s. ",
                    phrase_count(proof->t, "frame").text,
                    show(outcome_of_rise_by_loop(&jump).height).text);
    text_add(&spread.prose, "The next steps find t and h without looping.");
    if (sheet->options.has_keys && proof->t > 0)
        text_add(&spread.prose, "\n\n] runs a frame (@); [ goes back.");
    spread_end(sheet, &spread);
}
