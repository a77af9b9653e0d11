// The last steps of the derivation: the formula, and what each order does to it.
#include "draw/lesson/sheet.h"

#include "settings/format.h"

#include <math.h>

// The jump in the pictures is small enough to check by hand.
static void draw_small_check(Sheet *sheet) {
    const Proof *drawn = &sheet->drawn;
    Text sum = {0};
    text_printf(&sum, "The jump that was drawn: %s - %s*%s = %s =",
                show(drawn->plain.force * drawn->t).text, show(drawn->plain.gravity).text,
                show(drawn->units).text, show(drawn->height).text);
    for (int frame = 1; frame <= drawn->t; frame++)
        text_printf(&sum, "%s%s", frame > 1 ? "+" : " ",
                    show(plain_climb(drawn->plain, frame)).text);
    pane_wrap(sheet->rest, ROLE_TEXT, sum.bytes);
    text_free(&sum);
}

void page_subtract(Sheet *sheet) {
    const Proof *proof = &sheet->yours;
    const Wording *words = sheet->words;
    Plain plain = proof->plain;
    Jump jump = jump_plain(plain.force, plain.gravity, plain.order);
    Outcome looped = outcome_of_rise_by_loop(&jump);

    Spread spread = spread_begin(sheet, PICTURE_WIDTH + 4);
    spread_line(&spread, ROLE_HEADING, "h = step 3's rectangle - the triangle");
    spread_line(&spread, ROLE_TEXT, "~~= %s", words->height);
    spread_line(&spread, ROLE_TEXT, "~~= %s*%d - %s*%s", show(plain.force).text, proof->t,
                show(plain.gravity).text, format_data(proof->units).text);
    spread_line(&spread, ROLE_TEXT, "~~= %s - %s", show(plain.force * proof->t).text,
                show(plain.gravity * proof->units).text);
    spread_line(&spread, ROLE_TEXT, "~~= %s", show(proof->height).text);
    spread.picture_rows++;
    spread_line(&spread, ROLE_MARK, "t = ceil(%s)", words->ratio);
    spread_line(&spread, ROLE_MARK, "h = %s", words->factored);
    if (proof->t > 0)
        spread_line(&spread, ROLE_TEXT, "~~= %s * %d", show(proof->height / proof->t).text,
                    proof->t);
    spread.picture_rows++;
    Table check = {.align = "lrr"};
    table_add(&check, "\tt\th\tformula\t%d\t%s\tloop\t%d\t%s", proof->t, show(proof->height).text,
              looped.apex_frame, show(looped.height).text);
    spread_table(&spread, &check);

    text_printf(&spread.prose,
                "The height is the rectangle less the triangle. The triangle holds %s %s of "
                "gravity, each worth g.\n\nBoth terms contain t, so factor it out.%s\n\n",
                format_data(proof->units).text, proof->units == 1 ? "unit" : "units",
                proof->t > 0 ? " The brackets then hold the mean climb." : "");
    bool agrees = looped.apex_frame == proof->t &&
                  fabs(looped.height - proof->height) <= 1e-9 * proof->height;
    text_add(&spread.prose, agrees ? "The loop, run frame by frame, gives the same."
                                   : "The loop differs, by rounding.");
    spread_end(sheet, &spread);
    if (sheet->stand_in)
        draw_small_check(sheet);
}

static int draw_order(Pane pane, Plain plain, bool is_current) {
    static const char *const FIRST_ROWS[ORDER_COUNT][3] = {{"- - - -", "g - - -", "g g - -"},
                                                           {"/ - - -", "g / - -", "g g / -"},
                                                           {"g - - -", "g g - -", "g g g -"}};
    const Wording *words = formula_wording(plain.order);
    int y = 0;
    pane_printf(pane, 0, y++, is_current ? ROLE_MARK : ROLE_HEADING, "%s%s",
                setting_at(SET_ORDER)->choices((int)plain.order), is_current ? " (yours)" : "");
    pane_printf(pane, 0, y++, ROLE_TEXT, "%s; %s", words->loop[0], words->loop[1]);
    for (int row = 0; row < 3; row++)
        pane_text(pane, 2, y++, ROLE_LOSS, FIRST_ROWS[plain.order][row]);
    pane_printf(pane, 0, y++, ROLE_TEXT, "t = ceil(%s)", words->ratio);
    pane_printf(pane, 0, y++, ROLE_TEXT, "h = %s", words->height);
    pane_printf(pane, 0, y++, ROLE_HEADING, "t %s, h %s", show(plain_rising_frames(plain)).text,
                show(plain_height(plain)).text);
    return y;
}

static void write_article(Plain plain, Text *out) {
    double t = plain_rising_frames((Plain){plain.force, plain.gravity, ORDER_MOVE_FIRST});
    plain.order = ORDER_GRAVITY_FIRST;
    double article = plain_height_after(plain, t);
    text_printf(
        out,
        "For gravity first, the Code of the Ninja article keeps t~=~ceil(f/g)~=~%s and gets %s",
        show(t).text, show(article).text);
    if (t == 0)
        text_add(out, ", as here: nothing moves.");
    else if (plain_climb(plain, t) == 0)
        text_add(out, ": one frame too many, though here that frame moves by 0.");
    else
        text_printf(out, ": one frame past the top, after a fall of %s.",
                    show(-plain_climb(plain, t)).text);
}

void page_orders(Sheet *sheet) {
    enum { COLUMN = 26 };
    Plain plain = sheet->yours.plain;
    bool side_by_side = sheet->rest.width >= ORDER_COUNT * COLUMN;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Pane column = pane_part(sheet->rest, side_by_side ? (int)order * COLUMN : 0, 0, COLUMN,
                                sheet->rest.height);
        int rows =
            draw_order(column, (Plain){plain.force, plain.gravity, order}, order == plain.order);
        if (!side_by_side || order == ORDER_COUNT - 1)
            pane_take_top(&sheet->rest, rows + 1);
    }
    Text prose = {0};
    text_add(&prose, "The sooner gravity acts, the more each row loses (/ is half a g; 3 rows "
                     "shown), so t may be one less. It is never below 0.\n");
    write_article(plain, &prose);
    text_add(&prose, "\nCode that applies gravity, then sets the jump speed, then moves, looks "
                     "gravity-first but behaves as move-first: the launch frame decides.");
    sheet->rest.width = min_int(sheet->rest.width, ORDER_COUNT * COLUMN);
    pane_wrap(sheet->rest, ROLE_TEXT, prose.bytes);
    text_free(&prose);
}
