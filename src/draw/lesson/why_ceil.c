// Why t rounds up: the force in pieces, the last frames close up, and four answers compared.
#include "draw/lesson/sheet.h"

#include "physics/exact.h"
#include "settings/format.h"

#include <string.h>

enum { WIDE_PICTURE = 45 };

static int draw_whole_pieces(Pane pane, int x, int count) {
    for (int i = 0; i < count; i++)
        x = pane_text(pane, pane_text(pane, x, 0, ROLE_LOSS, "g"), 0, ROLE_TEXT, "|");
    return x;
}

static void draw_pieces(Pane pane, const Sheet *sheet) {
    const Proof *proof = &sheet->yours;
    int whole = proof->t - (proof->remainder > 0);
    int x = pane_printf(pane, 0, 0, ROLE_TEXT, "%s |", sheet->words->first_climb);
    if (x + 2 * proof->t <= pane.width) {
        x = draw_whole_pieces(pane, x, whole);
    } else {
        int each_end = max_int(1, (pane.width - x - 24) / 4);
        x = draw_whole_pieces(pane, x, each_end);
        x = pane_printf(pane, x, 0, ROLE_TEXT, " ... %d more ... |", whole - 2 * each_end);
        x = draw_whole_pieces(pane, x, each_end);
    }
    if (proof->remainder > 0)
        pane_text(pane, pane_text(pane, x, 0, ROLE_MARK, "#"), 0, ROLE_TEXT, "|");
}

static void write_pieces(const Sheet *sheet, Text *out) {
    const Proof *proof = &sheet->yours;
    Phrase first = show(plain_climb(proof->plain, 1));
    if (proof->t == 0) {
        text_printf(out,
                    "The first frame would climb %s = %s: there is nothing to cut into pieces.",
                    sheet->words->first_climb, first.text);
        return;
    }
    text_printf(out, "%s = %s of %s", first.text,
                phrase_count(proof->t - (proof->remainder > 0), "piece").text,
                show(proof->plain.gravity).text);
    if (proof->remainder > 0)
        text_printf(out, ", and a remainder (#) of %s.", show(proof->remainder).text);
    else
        text_add(out, ", with no remainder.");
    Phrase ratio = phrase("%s = %s", sheet->words->ratio, show_ratio(proof->ratio).text);
    for (char *space = ratio.text; (space = strchr(space, ' '));)
        *space = '~';
    text_printf(out, " %s", ratio.text);
}

// The bars are scaled to these few frames, so the last shows however small a part of the jump it
// is.
static void draw_close_up(Spread *spread, const Proof *proof) {
    enum { RISING_SHOWN = 3, BAR_MOST = 14 };
    int first = max_int(1, proof->t - RISING_SHOWN + 1);
    Table table = {.align = "rrrl", .marked_row = proof->t > 0 ? proof->t - first + 1 : 0};
    Table sizing = {.align = "rrr"};
    table_add(&sizing, "frame\theight\tclimb");
    for (int pass = 0; pass < 2; pass++) {
        int room = clamp_int(spread->picture.width - table_width(&sizing) - 2, 1, BAR_MOST);
        if (pass == 1)
            table_add(&table, "frame\theight\tclimb\t");
        for (int frame = first; frame <= proof->t + 1; frame++) {
            double climb = plain_climb(proof->plain, frame);
            table_add(pass == 0 ? &sizing : &table, "%d\t%s\t%s", frame,
                      show(plain_height_after(proof->plain, frame)).text, show_signed(climb).text);
            int cells =
                climb > 0 ? max_int(1, (int)lround(room * climb / plain_climb(proof->plain, first)))
                          : 0;
            bool partial = frame == proof->t && proof->remainder > 0;
            if (pass == 1)
                table_add(&table, "%.*s", cells, partial ? "##############" : "==============");
        }
    }
    table_free(&sizing);
    spread_table(spread, &table);
}

static void write_close_up(const Proof *proof, Text *out) {
    if (proof->t == 0)
        text_add(out,
                 "No frame climbs, so t is 0 and so is the height. Raise the force to get a jump.");
    else if (proof->remainder == 0)
        text_printf(out,
                    "Gravity takes one piece of the speed each frame. Frame %d uses the last, and "
                    "the next does not climb.",
                    proof->t);
    else if (proof->t == 1)
        text_add(out, "There is not one whole piece, yet frame 1 still climbs by the remainder. So "
                      "t, the frames that rise, is 1.");
    else
        text_printf(out,
                    "Gravity takes one piece of the speed each frame. Frame %d has only the "
                    "remainder, but still climbs. So t rounds up.",
                    proof->t);
}

static void add_answer(Table *table, const char *name, Phrase t, double height, double truth) {
    double size = 4 * (fabs(height) + truth);
    double error = exact_tidy(exact_settle(height - truth, size), size);
    // A wrong answer must not round to the right one.
    bool looks_right = error != 0 && strcmp(show(height).text, show(truth).text) == 0;
    table_add(table, "%s\t%s\t%s\t%s", name, t.text,
              (looks_right ? format_digits(height, 10) : show(height)).text,
              error == 0 ? "0"
                         : phrase("%s%s", error > 0 ? "+" : "", format_digits(error, 5).text).text);
}

static void draw_answers(Spread *spread, const Proof *proof) {
    Jump jump = jump_plain(proof->plain.force, proof->plain.gravity, proof->plain.order);
    double truth = outcome_of_rise_by_loop(&jump).height;
    double unrounded = fmax(0, proof->ratio);
    Table table = {.align = "lrrr", .marked_row = 3};
    table_add(&table, "\tt\theight\terror");
    add_answer(&table, "floor", show(floor(unrounded)),
               plain_height_after(proof->plain, floor(unrounded)), truth);
    add_answer(&table, "unrounded", proof->ratio < 0 ? phrase("-") : show_ratio(unrounded),
               plain_height_after(proof->plain, unrounded), truth);
    add_answer(&table, "ceil", show(proof->t), proof->height, truth);
    add_answer(&table, "textbook", phrase("-"), textbook_height(proof->plain), truth);
    spread_table(spread, &table);
}

static void write_answers(const Proof *proof, Text *out) {
    text_add(out, "Each t is put in the height formula, and held against the loop. ");
    if (proof->t == 0)
        text_add(out, "A count of frames cannot go below 0.");
    else if (proof->remainder > 0)
        text_printf(out, "Floor misses frame %d; the textbook's f*f/(2*g) has no frames.",
                    proof->t);
    else
        text_add(out, "With no remainder, floor~and~ceil~agree.");
}

void page_why_ceil(Sheet *sheet) {
    Text pieces = {0};
    pane_take_top(
        &sheet->rest,
        pane_wrap(
            sheet->rest, ROLE_TEXT,
            "f is the force, g gravity, t the frames that rise. Ceil rounds up, floor down."));
    if (sheet->yours.t > 0)
        draw_pieces(pane_take_top(&sheet->rest, 1), sheet);
    write_pieces(sheet, &pieces);
    // A second line takes the place of the blank one.
    pane_take_top(&sheet->rest, max_int(2, pane_wrap(sheet->rest, ROLE_TEXT, pieces.bytes)));
    text_free(&pieces);

    Spread close_up = spread_begin(sheet, WIDE_PICTURE);
    draw_close_up(&close_up, &sheet->yours);
    write_close_up(&sheet->yours, &close_up.prose);
    spread_end(sheet, &close_up);

    Spread answers = spread_begin(sheet, WIDE_PICTURE);
    draw_answers(&answers, &sheet->yours);
    write_answers(&sheet->yours, &answers.prose);
    spread_end(sheet, &answers);
    if (sheet->options.has_keys && sheet->yours.remainder > 0 &&
        sheet->rest.y < sheet->options.height)
        pane_wrap(sheet->rest, ROLE_TEXT,
                  "Press e for the nearest force with no remainder: floor and ceil then meet.");
}
