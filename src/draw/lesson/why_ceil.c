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
                no_wrap("f = %s", format_short(page->worked.plain.force).text).text,
                no_wrap("g = %s", format_short(page->worked.plain.gravity).text).text);
    if (page->lesson->has_keys)
        text_add(prose, "\nPress g to guess, or n to see.");
}

static int draw_question(const Page *page, Pane pane) {
    static const char *const MEANINGS[ORDER_COUNT][2] = {
        {"climb by the speed", "then gravity slows it"},
        {"climb by the mean speed", "then gravity slows it"},
        {"gravity slows the speed", "then climb by what is left"}};
    const WorkedJump *worked = &page->worked;
    Table table = {.align = "ll"};
    table_add(&table, "The game's code\t");
    table_add(&table, "y = 0; v = %s\ty is height, v speed",
              format_short(worked->plain.force).text);
    table_add(&table, "each frame:\t");
    for (int i = 0; i < 2; i++)
        table_add(&table, "  %s\t%s", worked->formula->loop[i], MEANINGS[worked->plain.order][i]);
    table_draw(&table, pane_part(pane, 2, 0, pane.width - 2, pane.height));
    const int rows = table_rows(&table);
    table_free(&table);
    return rows;
}

const PageKind PAGE_QUESTION = {"How high will this jump go?", write_question, draw_question, NULL,
                                false};

static void write_frames(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "Frame 1 climbs %s, and each frame would climb %s less than the one before. ",
                no_wrap("%s = %s", worked->formula->first_climb,
                        format_short(plain_climb(worked->plain, 1)).text)
                    .text,
                format_short(worked->plain.gravity).text);
    if (worked->remainder > 0)
        text_printf(prose,
                    "Frame %d has only a remainder of %s, less than one g, but it still climbs. ",
                    worked->t, format_short(worked->remainder).text);
    else
        text_printf(prose, "Frame %d has the last whole g, and the next climbs 0. ", worked->t);
    text_printf(prose, "So the frames that rise number %s, and the height is %s.",
                no_wrap("t = %d", worked->t).text,
                no_wrap("h = %s", format_short(worked->height).text).text);
}

static Row climbing_row(const Page *page, int frame) {
    const Plain plain = page->worked.plain;
    return (Row){.left = page->worked.ratio - (frame - 1),
                 .numbers = {plain_climb(plain, frame), plain_height_after(plain, frame)}};
}

static int draw_frames(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){climbing_row, {"climb", "height"}, page->worked.t});
}

const PageKind PAGE_FRAMES = {"The answer, frame by frame", write_frames, draw_frames, NULL, true};

static void write_rounding(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "Each whole g in the first climb gives one frame, and any remainder, however "
                "small, gives one more. So t always rounds up: %s. ",
                no_wrap("t = ceil(%s)", worked->formula->ratio).text);
    if (worked->remainder == 0)
        text_add(prose, "Here there is no remainder, so all three agree. With one, floor always "
                        "loses that frame, and round loses it if it is under half a g.");
    else if (round(worked->ratio) < worked->t)
        text_add(prose, "Floor always loses that last frame. Round loses it when the remainder is "
                        "under half a g, as here.");
    else
        text_add(prose, "Floor always loses that last frame. Round is right here only by luck: it "
                        "loses any remainder under half a g.");
}

static int draw_rounding(const Page *page, Pane pane) {
    const WorkedJump *worked = &page->worked;
    const struct {
        const char *name, *way;
        double t;
    } ways[] = {{"floor", "down", floor(worked->ratio)},
                {"round", "nearest", round(worked->ratio)},
                {"ceil", "up", worked->t}};
    Table table = {.align = "llrrl", .marked_row = COUNT_OF(ways)};
    pane_text_fitted(
        pane, 2, 0, ROLE_TEXT,
        phrase("first climb / g = %s / %s = %s", format_short(plain_climb(worked->plain, 1)).text,
               format_short(worked->plain.gravity).text, format_ratio(worked->ratio).text)
            .text);
    table_add(&table, "\trounds\tt\theight\t");
    for (int i = 0; i < COUNT_OF(ways); i++)
        table_add(&table, "%s\t%s\t%s\t%s\t%s", ways[i].name, ways[i].way,
                  format_number(ways[i].t).text,
                  format_number(plain_height_after(worked->plain, ways[i].t)).text,
                  ways[i].t == worked->t ? "right" : phrase("misses frame %d", worked->t).text);
    table_draw(&table, pane_part(pane, 2, 2, pane.width - 2, pane.height - 2));
    table_free(&table);
    return 3 + COUNT_OF(ways);
}

const PageKind PAGE_ROUNDING = {"Why ceil, and not floor or round", write_rounding, draw_rounding,
                                NULL, true};
