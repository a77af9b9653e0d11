// The page that lays the textbook's smooth line over the stack.
#include "draw/lesson/cells.h"
#include "settings/format.h"

#include <math.h>

// With the speed lost smoothly, until none is left.
static double smooth_climb(Plain plain, int frame) {
    const double before = plain.force - plain.gravity * (frame - 1);
    const double after = fmax(0, before - plain.gravity);
    return (before * before - after * after) / (2 * plain.gravity);
}

static void write_textbook(const Page *page, Text *prose) {
    static const char *const IN_GAME[ORDER_COUNT] = {
        "This game loses speed only between frames, and so climbs the + parts too",
        "This game moves at a frame's average speed, so the two differ only at the top",
        "This game loses each g before it moves, and so misses the x parts"};
    const WorkedJump *worked = &page->worked;
    const Plain plain = worked->plain;
    text_printf(prose,
                "The textbook slows him smoothly, along the \\ marks: from %s to %s in frame 1, a "
                "climb of %s, and to 0 after %s frames. "
                "So it counts a triangle, f wide and f/g tall: %s. %s: %s.",
                format_short(plain.force).text,
                format_short(fmax(0, plain.force - plain.gravity)).text,
                format_short(smooth_climb(plain, 1)).text,
                no_wrap("f/g = %s", format_short(plain.force / plain.gravity).text).text,
                no_wrap("f*f/(2*g) = %s", format_short(worked->textbook).text).text,
                IN_GAME[plain.order], no_wrap("h = %s", format_short(worked->height).text).text);
}

static Row compared_row(const Page *page, int frame) {
    Row row = stack_row(page, frame);
    row.numbers[0] = smooth_climb(page->worked.plain, frame);
    return row;
}

static int draw_textbook(const Page *page, Pane pane) {
    return cells_draw(pane, page,
                      (Cells){compared_row, {"textbook", "game"}, .has_smooth_line = true});
}

const PageKind PAGE_TEXTBOOK = {"Why the textbook is wrong for a game", write_textbook,
                                draw_textbook, NULL, true};
