// The steps of the derivation that are drawn cell for cell. A cell is one gravity's worth of climb.
#include "draw/lesson/sheet.h"

#include "physics/exact.h"
#include "settings/format.h"

// The cells of one row, left to right. A count may end in a fraction, which takes a cell too.
typedef struct {
    double lost;   // "g"; half a cell is "/"
    double copied; // "o": the second triangle
    double left;   // "-"; part of a cell is "."
    double total;  // written at the end of the row
} Row;

typedef Row RowOf(const Proof *proof, int frame);

static double lost_by(const Proof *proof, int frame) {
    return frame - 1 + order_share(proof->plain.order);
}

static double force_in_cells(const Proof *proof) {
    return proof->ratio + order_share(proof->plain.order);
}

static int put_cells(Pane pane, int y, int from, int to, char glyph, Role role) {
    for (int cell = from; cell < to; cell++)
        pane_put(pane, ROW_LABEL_WIDTH + cell * CELL_PITCH, y, glyph, role);
    return max_int(from, to);
}

static void draw_row(Pane pane, int y, Row row) {
    double end = row.lost + row.copied + row.left;
    int cell = put_cells(pane, y, 0, (int)row.lost, 'g', ROLE_LOSS);
    cell = put_cells(pane, y, cell, (int)ceil(row.lost), '/', ROLE_LOSS);
    cell = put_cells(pane, y, cell, (int)(row.lost + row.copied), 'o', ROLE_GAIN);
    cell = put_cells(pane, y, cell, (int)exact_floor(end, 4 * end), '-', ROLE_TEXT);
    put_cells(pane, y, cell, (int)exact_ceil(end, 4 * end), '.', ROLE_MARK);
}

static Spread begin_picture(const Sheet *sheet, RowOf *row_of, const char *total) {
    const Proof *proof = &sheet->drawn;
    int end = ROW_LABEL_WIDTH + (proof->t + 1) * CELL_PITCH + 1;
    int widest = text_width(total);
    for (int frame = 1; frame <= proof->t; frame++)
        widest = max_int(widest, text_width(show(row_of(proof, frame).total).text));
    Spread spread = spread_begin(sheet, max_int(PICTURE_WIDTH, end + widest));
    pane_text(spread.picture, 0, 0, ROLE_HEADING, "frame");
    pane_text_right(spread.picture, end + widest, 0, ROLE_HEADING, total);
    for (int frame = 1; frame <= proof->t; frame++) {
        Row row = row_of(proof, frame);
        pane_text_right(spread.picture, ROW_LABEL_WIDTH - 2, frame, ROLE_TEXT,
                        phrase("%d", frame).text);
        draw_row(spread.picture, frame, row);
        pane_text_right(spread.picture, end + widest, frame, ROLE_TEXT, show(row.total).text);
    }
    spread.picture_rows = proof->t + 2;
    return spread;
}

static void draw_speed_key(Spread *spread, const Proof *proof, double cells) {
    double part = cells - exact_floor(cells, 4 * cells);
    if (exact_settle(part, 4 * cells) == 0)
        spread_line(spread, ROLE_TEXT, "A cell (-) is one g, %s.", show(proof->plain.gravity).text);
    else
        spread_line(spread, ROLE_TEXT, "A whole cell (-) is one g, %s; the part cell (.) is %s.",
                    show(proof->plain.gravity).text,
                    show(exact_tidy(part, cells) * proof->plain.gravity).text);
}

static Row climbing_row(const Proof *proof, int frame) {
    return (Row){.left = proof->ratio - (frame - 1), .total = plain_climb(proof->plain, frame)};
}

void page_count(Sheet *sheet) {
    const Proof *drawn = &sheet->drawn;
    const Proof *yours = &sheet->yours;
    const Wording *words = sheet->words;
    Spread spread = begin_picture(sheet, climbing_row, "climb");
    draw_speed_key(&spread, drawn, drawn->ratio);
    text_printf(&spread.prose,
                "Frame 1 climbs by %s, and each later one by a g less. So a frame rises for every "
                "g that fits into the first climb, and one more for any remainder. That is "
                "rounding up:\n\n~~t~=~ceil(%s)%s",
                words->first_climb, words->ratio, yours->ratio <= -1 ? ", but never below 0" : "");
    spread_figure(&spread, sheet, "f", show(drawn->plain.force), show(yours->plain.force));
    spread_figure(&spread, sheet, "g", show(drawn->plain.gravity), show(yours->plain.gravity));
    spread_figure(&spread, sheet, words->ratio, show_ratio(drawn->ratio), show_ratio(yours->ratio));
    spread_figure(&spread, sheet, "t", show(drawn->t), show(yours->t));
    spread_end(sheet, &spread);
}

static Row rectangle_row(const Proof *proof, int frame) {
    (void)frame;
    return (Row){.left = force_in_cells(proof), .total = proof->plain.force};
}

void page_rectangle(Sheet *sheet) {
    const Proof *drawn = &sheet->drawn;
    const Proof *yours = &sheet->yours;
    Spread spread = begin_picture(sheet, rectangle_row, "climb");
    draw_speed_key(&spread, drawn, force_in_cells(drawn));
    text_add(&spread.prose, "The height is all the climbs added up. Pretend for a moment that "
                            "gravity took nothing: each of the t frames would climb the whole "
                            "force. That is a rectangle, t rows of f:\n\n~~f*t");
    spread_figure(&spread, sheet, "f", show(drawn->plain.force), show(yours->plain.force));
    spread_figure(&spread, sheet, "t", show(drawn->t), show(yours->t));
    spread_figure(&spread, sheet, "f*t", show(drawn->plain.force * drawn->t),
                  show(yours->plain.force * yours->t));
    spread_end(sheet, &spread);
}

static Row triangle_row(const Proof *proof, int frame) {
    double lost = lost_by(proof, frame);
    return (Row){.lost = lost, .left = force_in_cells(proof) - lost, .total = lost};
}

static Phrase last_loss(const Proof *proof) {
    return proof->t > 0 ? show(lost_by(proof, proof->t)) : phrase("-");
}

void page_triangle(Sheet *sheet) {
    static const char *const LOSSES[ORDER_COUNT] = {
        "Frame 1 moves before gravity acts, and loses nothing. Each later frame has lost one more, "
        "so frame t has lost t-1.",
        "Frame 1 moves at the mean of its speeds before and after gravity, and loses a half. Each "
        "later frame has lost one more, so frame t has lost t-1/2.",
        "Frame 1 moves after gravity acts, and has lost one. Each later frame has lost one more, "
        "so frame t has lost t."};
    const Proof *drawn = &sheet->drawn;
    Order order = drawn->plain.order;
    Spread spread = begin_picture(sheet, triangle_row, "lost");
    spread_line(&spread, ROLE_TEXT, "A g marks %s of climb lost%s.",
                show(drawn->plain.gravity).text, order == ORDER_AVERAGE ? "; a / half that" : "");
    text_printf(&spread.prose,
                "Now mark the climb that gravity takes from each row, counting in g's. %s %s",
                LOSSES[order],
                drawn->t == 1
                    ? "With more frames the marks would form a triangle."
                    : "The marks form a triangle, and what they leave is the real climb.");
    spread_figure(&spread, sheet, "t", show(drawn->t), show(sheet->yours.t));
    spread_figure(&spread, sheet, "lost by frame t", last_loss(drawn), last_loss(&sheet->yours));
    spread_end(sheet, &spread);
}

static double pair_width(const Proof *proof) {
    return proof->t > 0 ? 2 * proof->units / proof->t : 0;
}

static Row paired_row(const Proof *proof, int frame) {
    double lost = lost_by(proof, frame);
    return (Row){.lost = lost, .copied = pair_width(proof) - lost, .total = pair_width(proof)};
}

void page_two_triangles(Sheet *sheet) {
    const Proof *drawn = &sheet->drawn;
    const Proof *yours = &sheet->yours;
    const Wording *words = sheet->words;
    Spread spread = begin_picture(sheet, paired_row, "cells");
    if (drawn->units == 0)
        spread_line(&spread, ROLE_TEXT, "With t = 1 both triangles are empty.");
    else
        spread_line(&spread, ROLE_TEXT, "The triangle is g, its copy o%s.",
                    drawn->plain.order == ORDER_AVERAGE ? "; a / is half of each" : "");
    text_printf(&spread.prose,
                "To count the g's, turn a copy of the triangle upside down and fit it beside the "
                "first. Now all t rows are %s cells wide, and the triangle is half of that "
                "rectangle:\n\n~~%s units of gravity",
                words->width, words->triangle);
    spread_figure(&spread, sheet, "rows, t", show(drawn->t), show(yours->t));
    spread_figure(&spread, sheet, phrase("width, %s", words->width).text, show(pair_width(drawn)),
                  yours->t > 0 ? show(pair_width(yours)) : phrase("-"));
    spread_figure(&spread, sheet, "both", format_data(2 * drawn->units),
                  format_data(2 * yours->units));
    spread_figure(&spread, sheet, "one triangle", format_data(drawn->units),
                  format_data(yours->units));
    spread_end(sheet, &spread);
}
