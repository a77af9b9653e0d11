#include "draw/lesson/sheet.h"

#include "physics/exact.h"

enum { GUTTER = 3, PROSE_WIDTH_LEAST = 28, PROSE_WIDTH_MOST = 60 };

Proof proof_of(Plain plain) {
    double t = plain_rising_frames(plain);
    double ratio = plain_ratio(plain);
    return (Proof){.plain = plain,
                   .ratio = ratio,
                   .t = (int)t,
                   .remainder = t > 0 && ratio != t ? plain_climb(plain, t) : 0,
                   .units = plain_gravity_units(plain.order, t),
                   .height = plain_height(plain)};
}

static bool is_narrow(const Sheet *sheet, int picture_width) {
    return sheet->rest.width < picture_width + GUTTER + PROSE_WIDTH_LEAST;
}

int sheet_frames_that_fit(const Sheet *sheet) {
    // A page's heading, the picture's own, its key, and room for the caveat.
    enum { ROWS_AROUND = 8, COLUMNS_AROUND = ROW_LABEL_WIDTH + 12, ALWAYS = 6 };
    int width = max_int(PICTURE_WIDTH, sheet->options.width - GUTTER - PROSE_WIDTH_MOST);
    return max_int(ALWAYS, min_int(sheet->options.height - ROWS_AROUND,
                                   (width - COLUMNS_AROUND) / CELL_PITCH));
}

Spread spread_begin(const Sheet *sheet, int picture_width) {
    Pane rest = sheet->rest;
    return (Spread){
        .picture = is_narrow(sheet, picture_width) ? rest : pane_take_left(&rest, picture_width),
        .figures = {.align = "lrr"}};
}

void spread_end(Sheet *sheet, Spread *spread) {
    Pane side = sheet->rest;
    if (spread->picture.width == side.width)
        pane_take_top(&side, spread->picture_rows + 1);
    else
        pane_take_left(&side, spread->picture.width + GUTTER);
    side.width = min_int(side.width, PROSE_WIDTH_MOST);
    pane_take_top(&side, pane_wrap(side, ROLE_TEXT, text_string(&spread->prose)));
    if (table_rows(&spread->figures) > 0) {
        pane_take_top(&side, 1);
        table_draw(&spread->figures, pane_take_top(&side, table_rows(&spread->figures)));
    }
    pane_take_top(&sheet->rest, max_int(spread->picture_rows, side.y - sheet->rest.y) + 1);
    text_free(&spread->prose);
    table_free(&spread->figures);
}

static Pane picture_rest(const Spread *spread) {
    Pane rest = spread->picture;
    pane_take_top(&rest, spread->picture_rows);
    return rest;
}

void spread_line(Spread *spread, Role role, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    spread->picture_rows += max_int(1, pane_wrap(picture_rest(spread), role, line.bytes));
    text_free(&line);
}

void spread_table(Spread *spread, Table *table) {
    table_draw(table, picture_rest(spread));
    spread->picture_rows += table_rows(table);
    table_free(table);
}

void spread_figure(Spread *spread, const Sheet *sheet, const char *name, Phrase drawn,
                   Phrase yours) {
    if (table_rows(&spread->figures) == 0)
        table_add(&spread->figures, "\t%s\t%s", sheet->stand_in ? "drawn" : "",
                  sheet->study->complication ? "plain" : "yours");
    table_add(&spread->figures, "%s\t%s\t%s", name, sheet->stand_in ? drawn.text : "", yours.text);
}
