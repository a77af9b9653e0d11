// The hero and the ledge, his jump frame by frame, and why the count of frames rounds up.
#include "draw/lesson/cells.h"
#include "draw/lesson/scene.h"
#include "draw/table.h"
#include "settings/format.h"

#include <math.h>

static void write_ledge(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "A game moves in steps, called frames. Speed is the distance moved in one. The "
                "hero jumps with a speed called the force, %s. "
                "Gravity takes %s off his speed in each frame. A physics textbook says he rises %s",
                no_wrap("f = %s", format_short(worked->plain.force).text).text,
                no_wrap("g = %s", format_short(worked->plain.gravity).text).text,
                no_wrap("f*f/(2*g) = %s", format_short(worked->textbook).text).text);
    if (worked->ledge == 0)
        text_add(prose, ". Raise the force to give him a ledge.");
    else
        text_printf(prose, ", %s the ledge. Does the game agree?",
                    worked->textbook < worked->ledge ? "and misses" : "and reaches");
    if (page->lesson->has_keys)
        text_add(prose, " Press n to see, or g to guess.");
}

static int draw_ledge(const Page *page, Pane pane) {
    enum { CODE_WIDTH = 23 };
    const WorkedJump *worked = &page->worked;
    const Phrase lines[] = {phrase("The game's code"),
                            phrase("y = 0  (his height)"),
                            phrase("v = f  (his speed)"),
                            phrase("each frame:"),
                            phrase("  %s", worked->formula->loop[0]),
                            phrase("  %s", worked->formula->loop[1]),
                            phrase("(+= adds, -= takes)")};
    Pane code = pane_take_right(&pane, max_int(CODE_WIDTH, pane.width / 3));
    pane_take_top(&code, (code.height - COUNT_OF(lines)) / 2);
    for (int y = 0; y < COUNT_OF(lines); y++)
        pane_text_fitted(code, 3, y, y == 0 ? ROLE_HEADING : ROLE_TEXT, lines[y].text);
    scene_draw(pane, worked, (Scene){.shows_textbook = true});
    return pane.height;
}

const PageKind PAGE_LEDGE = {"Can he reach the ledge?", write_ledge, draw_ledge, NULL, false};

static int count_frame_stages(const WorkedJump *worked) {
    enum { MAX_STAGES = 6 };
    return min_int(worked->t, MAX_STAGES);
}

// A long jump shows its first frame, and then leaps on evenly to its last.
static int frame_of_stage(const Page *page) {
    const int last_stage = count_frame_stages(&page->worked) - 1;
    return last_stage == 0 ? 1 : 1 + (int)lround((page->worked.t - 1.0) * page->stage / last_stage);
}

static void write_verdict(const WorkedJump *worked, Text *prose) {
    text_printf(prose, " So %s %s, to the height %s. ",
                no_wrap("t = %s", phrase_count(worked->t, "frame").text).text,
                worked->t == 1 ? "rises" : "rise",
                no_wrap("h = %s", format_short(worked->height).text).text);
    if (worked->height == worked->textbook)
        text_add(prose, "He just reaches the ledge, as the textbook said.");
    else
        text_printf(prose, "He %s the ledge: the textbook was wrong.",
                    worked->height > worked->ledge ? "reaches" : "misses");
}

static void write_frames(const Page *page, Text *prose) {
    static const char *const FIRST[ORDER_COUNT] = {
        "he moves before gravity acts, so he climbs his whole speed,",
        "gravity has taken half of g on average, so he climbs",
        "gravity acts before he moves, so he climbs"};
    const WorkedJump *worked = &page->worked;
    const int frame = frame_of_stage(page);
    const double height = plain_height_after(worked->plain, frame);
    const Phrase climb = format_short(plain_climb(worked->plain, frame));
    if (frame == 1)
        text_printf(prose, "Frame 1: %s %s.", FIRST[worked->plain.order],
                    no_wrap("%s = %s", worked->formula->first_climb, climb.text).text);
    else if (frame < worked->t)
        text_printf(prose,
                    "Frame %d: gravity has left him %s less than in frame %d. He climbs %s, to %s.",
                    frame, format_short(worked->plain.gravity).text, frame - 1, climb.text,
                    format_short(height).text);
    else if (worked->remainder > 0)
        text_printf(prose, "Frame %d: only %s is left, less than one g, but he still climbs by it.",
                    frame, climb.text);
    else
        text_printf(prose, "Frame %d: he climbs the last whole g, %s.", frame, climb.text);
    const double before = plain_height_after(worked->plain, frame - 1);
    if (page->is_last_stage) {
        text_add(prose, " The next frame would not go up.");
        write_verdict(worked, prose);
    } else if (frame == 1) {
        text_add(prose, " The row beside him shows that climb.");
    } else if (before <= worked->textbook && height > worked->textbook) {
        text_printf(prose, " That is already more than the textbook's %s.",
                    format_short(worked->textbook).text);
    } else if (height < worked->ledge) {
        text_printf(prose, " The ledge is %s higher.", format_short(worked->ledge - height).text);
    } else {
        text_add(prose, " He is up to the ledge, and still rising.");
    }
}

static Row climbing_row(const Page *page, int frame) {
    const Plain plain = page->worked.plain;
    return (Row){.left = page->worked.ratio - (frame - 1),
                 .numbers = {plain_climb(plain, frame), plain_height_after(plain, frame)}};
}

static int draw_frames(const Page *page, Pane pane) {
    const WorkedJump *worked = &page->worked;
    const int frame = frame_of_stage(page);
    const Pane key = pane_take_bottom(&pane, 1);
    const Pane scene = pane_take_left(&pane, pane.width * 3 / 8);
    scene_draw(scene, worked,
               (Scene){plain_height_after(worked->plain, frame),
                       plain_height_after(worked->plain, frame - 1), false});
    pane.height++;
    cells_draw(pane, page, (Cells){climbing_row, {"climb", "height"}, frame, frame, .key = key});
    return pane.height;
}

const PageKind PAGE_FRAMES = {"His jump, frame by frame", write_frames, draw_frames,
                              count_frame_stages, true};

static void write_rounding(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "How many frames rise? Each takes one g off the climb, so each whole g in the "
                "first climb gives one frame. Any remainder, however "
                "small, gives one more. So t rounds up: %s. ",
                no_wrap("t = ceil(%s)", worked->formula->ratio).text);
    if (worked->remainder == 0)
        text_add(prose, "Here there is no remainder, so all three agree. With one, floor would "
                        "lose its frame, and so would round if it is under half a g.");
    else if (round(worked->ratio) < worked->t)
        text_add(prose, "Floor loses the remainder's frame. So does round when the remainder is "
                        "under half a g, as here.");
    else
        text_add(prose, "Floor loses the remainder's frame. Round is right here only by luck: it "
                        "loses any remainder under half a g.");
}

static int draw_rounding(const Page *page, Pane pane) {
    enum { TABLE_ROWS = 6 };
    const WorkedJump *worked = &page->worked;
    const struct {
        const char *name, *way;
        double t;
    } ways[] = {{"floor", "down", floor(worked->ratio)},
                {"round", "nearest", round(worked->ratio)},
                {"ceil", "up", worked->t}};
    int rows = 0;
    if (cells_have_room(pane, worked, TABLE_ROWS + 1))
        rows =
            1 + cells_draw(pane_part(pane, 0, 0, pane.width, pane.height - TABLE_ROWS - 1), page,
                           (Cells){climbing_row, {"climb", "height"}, .marked_frame = worked->t});
    pane_take_top(&pane, rows);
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
    return rows + TABLE_ROWS;
}

const PageKind PAGE_ROUNDING = {"Why ceil, and not floor or round", write_rounding, draw_rounding,
                                NULL, true};
