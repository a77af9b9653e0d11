// The opening question, its answer frame by frame, and why the count of frames rounds up.
#include "draw/lesson/cells.h"
#include "draw/table.h"
#include "settings/format.h"

#include <math.h>

static void write_question(const Page *page, Text *prose) {
    text_printf(prose,
                "A game moves in steps, called frames. A jump starts with a speed "
                "called the force, %s, and gravity, %s, takes that much speed off in each frame. "
                "How many frames rise, and how high do they get?",
                unbroken("f = %s", figure(page->proof.plain.force).text).text,
                unbroken("g = %s", figure(page->proof.plain.gravity).text).text);
    if (page->lesson->has_keys)
        text_add(prose, "\nPress g to guess, or n to see.");
}

static int draw_question(const Page *page, Pane pane) {
    static const char *const MEANINGS[ORDER_COUNT][2] = {
        {"climb by the speed", "then gravity slows it"},
        {"climb by the mean speed", "then gravity slows it"},
        {"gravity slows the speed", "then climb by what is left"}};
    const Proof *proof = &page->proof;
    Table table = {.align = "ll"};
    table_add(&table, "The game's code\t");
    table_add(&table, "y = 0; v = %s\ty is height, v speed", figure(proof->plain.force).text);
    table_add(&table, "each frame:\t");
    for (int i = 0; i < 2; i++)
        table_add(&table, "  %s\t%s", proof->words->loop[i], MEANINGS[proof->plain.order][i]);
    table_draw(&table, pane_part(pane, 2, 0, pane.width - 2, pane.height));
    const int rows = table_rows(&table);
    table_free(&table);
    return rows;
}

const PageKind PAGE_QUESTION = {"How high will this jump go?", write_question, draw_question, NULL,
                                false};

static void write_frames(const Page *page, Text *prose) {
    const Proof *proof = &page->proof;
    text_printf(
        prose, "Frame 1 climbs %s, and each frame would climb %s less than the one before. ",
        unbroken("%s = %s", proof->words->first_climb, figure(plain_climb(proof->plain, 1)).text)
            .text,
        figure(proof->plain.gravity).text);
    if (proof->remainder > 0)
        text_printf(prose,
                    "Frame %d has only a remainder of %s, less than one g, but it still climbs. ",
                    proof->t, figure(proof->remainder).text);
    else
        text_printf(prose, "Frame %d has the last whole g, and the next climbs 0. ", proof->t);
    text_printf(prose, "So the frames that rise number %s, and the height is %s.",
                unbroken("t = %d", proof->t).text,
                unbroken("h = %s", figure(proof->height).text).text);
}

static Row climbing_row(const Page *page, int frame) {
    const Plain plain = page->proof.plain;
    return (Row){.left = page->proof.ratio - (frame - 1),
                 .figures = {plain_climb(plain, frame), plain_height_after(plain, frame)}};
}

static int draw_frames(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){climbing_row, {"climb", "height"}, page->proof.t});
}

const PageKind PAGE_FRAMES = {"The answer, frame by frame", write_frames, draw_frames, NULL, true};

static void write_rounding(const Page *page, Text *prose) {
    const Proof *proof = &page->proof;
    text_printf(prose,
                "Each whole g in the first climb gives one frame, and any remainder, however "
                "small, gives one more. So t always rounds up: %s. ",
                unbroken("t = ceil(%s)", proof->words->ratio).text);
    if (proof->remainder == 0)
        text_add(prose, "Here there is no remainder, so all three agree. With one, floor always "
                        "loses that frame, and round loses it if it is under half a g.");
    else if (round(proof->ratio) < proof->t)
        text_add(prose, "Floor always loses that last frame. Round loses it when the remainder is "
                        "under half a g, as here.");
    else
        text_add(prose, "Floor always loses that last frame. Round is right here only by luck: it "
                        "loses any remainder under half a g.");
}

static int draw_rounding(const Page *page, Pane pane) {
    const Proof *proof = &page->proof;
    const struct {
        const char *name, *way;
        double t;
    } ways[] = {{"floor", "down", floor(proof->ratio)},
                {"round", "nearest", round(proof->ratio)},
                {"ceil", "up", proof->t}};
    Table table = {.align = "llrrl", .marked_row = COUNT_OF(ways)};
    pane_text_fitted(pane, 2, 0, ROLE_TEXT,
                     phrase("first climb / g = %s / %s = %s",
                            figure(plain_climb(proof->plain, 1)).text,
                            figure(proof->plain.gravity).text, format_ratio(proof->ratio).text)
                         .text);
    table_add(&table, "\trounds\tt\theight\t");
    for (int i = 0; i < COUNT_OF(ways); i++)
        table_add(&table, "%s\t%s\t%s\t%s\t%s", ways[i].name, ways[i].way,
                  format_number(ways[i].t).text,
                  format_number(plain_height_after(proof->plain, ways[i].t)).text,
                  ways[i].t == proof->t ? "right" : phrase("misses frame %d", proof->t).text);
    table_draw(&table, pane_part(pane, 2, 2, pane.width - 2, pane.height - 2));
    table_free(&table);
    return 3 + COUNT_OF(ways);
}

const PageKind PAGE_ROUNDING = {"Why ceil, and not floor or round", write_rounding, draw_rounding,
                                NULL, true};
