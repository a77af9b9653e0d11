// The derivation: the stack's area is a rectangle less a triangle.
#include "draw/lesson/cells.h"
#include "settings/format.h"

#include <math.h>

static void write_stack(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(
        prose,
        "This is the stack of the Tune view, for this jump. It has a row for each frame that rises "
        "(%s): first the speed lost to gravity, then what is left to climb. The height is "
        "all the climbs added up, so it is the area of the part that is left: %s.",
        no_wrap("t = %d", worked->t).text,
        no_wrap("h = %s", format_short(worked->height).text).text);
}

static int draw_stack(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){stack_row, {"lost", "climb"}, 0});
}

const PageKind PAGE_STACK = {"The stack's area is the height", write_stack, draw_stack, NULL, true};

static double force_in_cells(const WorkedJump *worked) {
    return worked->ratio + order_weight(worked->plain.order);
}

static void write_rectangle(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(
        prose,
        "To find that area without adding, first pretend that gravity takes nothing. Each of the t "
        "frames would climb the whole force f. That is a rectangle, t rows of f:\n~~%s",
        no_wrap("f*t = %s*%d = %s", format_short(worked->plain.force).text, worked->t,
                format_short(worked->plain.force * worked->t).text)
            .text);
}

static Row rectangle_row(const Page *page, int frame) {
    (void)frame;
    return (Row){.left = force_in_cells(&page->worked), .numbers = {page->worked.plain.force}};
}

static int draw_rectangle(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){rectangle_row, {"climb"}, 0});
}

const PageKind PAGE_RECTANGLE = {"Without gravity: a rectangle", write_rectangle, draw_rectangle,
                                 NULL, true};

static int count_triangle_stages(const WorkedJump *worked) {
    enum { MAX_STAGES = 6 };
    return min_int(worked->t, MAX_STAGES);
}

static int rows_built(const Page *page) {
    return (int)((double)page->worked.t * (page->stage + 1) / count_triangle_stages(&page->worked));
}

static void write_triangle(const Page *page, Text *prose) {
    static const char *const FIRST[ORDER_COUNT] = {
        "Frame 1 moves before gravity acts, so it loses nothing.",
        "Frame 1 moves at its mean speed, so it loses half a g.",
        "Frame 1 moves after gravity acts, so it loses one g."};
    static const char *const LAST[ORDER_COUNT] = {"t-1", "t-1/2", "t"};
    const WorkedJump *worked = &page->worked;
    text_printf(prose, "Now take out what gravity takes. %s Each later frame has lost one g more",
                FIRST[worked->plain.order]);
    if (!page->is_last_stage)
        text_printf(prose, ".\nFrame %d has lost %s. Press n to go on.", rows_built(page),
                    no_wrap("%s g", format_number(lost_by(worked, rows_built(page))).text).text);
    else
        text_printf(prose, ", so the last, frame t, has lost %s of them. %s",
                    no_wrap("%s = %s", LAST[worked->plain.order],
                            format_number(lost_by(worked, worked->t)).text)
                        .text,
                    worked->t > 2 ? "The losses form a triangle."
                                  : "With more frames the losses would form a triangle.");
}

static Row triangle_row(const Page *page, int frame) {
    Row row = stack_row(page, frame);
    row.numbers[0] = row.lost;
    return frame <= rows_built(page)
               ? row
               : (Row){.left = force_in_cells(&page->worked), .numbers = {NAN}};
}

static int draw_triangle(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){triangle_row, {"g's lost"}, rows_built(page)});
}

const PageKind PAGE_TRIANGLE = {"Gravity takes out a triangle", write_triangle, draw_triangle,
                                count_triangle_stages, true};

static int count_copy_stages(const WorkedJump *worked) {
    return worked->units > 0 ? 2 : 1;
}

static double pair_width(const WorkedJump *worked) {
    return 2 * worked->units / worked->t;
}

static void write_copy(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    if (!page->is_last_stage) {
        text_add(prose,
                 "How many g's does the triangle hold? There is a way to count them without "
                 "adding. Start by making a copy of it.\nPress n to turn the copy upside down.");
        return;
    }
    if (worked->units == 0) {
        text_add(prose, "With one frame, which loses nothing, the triangle is empty: t*(t-1)/2 is "
                        "0. Raise the force to see it and its copy.");
        return;
    }
    text_printf(
        prose,
        "A copy of the triangle, upside down, fits beside it. Every row is now as wide as the "
        "first and last losses together, %s. The triangle is half of those t rows:\n~~%s",
        no_wrap("%s + %s = %s, which is %s", format_number(lost_by(worked, 1)).text,
                format_number(lost_by(worked, worked->t)).text,
                format_number(pair_width(worked)).text, worked->formula->width)
            .text,
        no_wrap("%s = %d*%s/2 = %s g's", worked->formula->triangle, worked->t,
                format_number(pair_width(worked)).text, format_data(worked->units).text)
            .text);
}

static Row copy_row(const Page *page, int frame) {
    const WorkedJump *worked = &page->worked;
    const double lost = lost_by(worked, frame);
    if (page->is_last_stage)
        return (Row){
            .lost = lost, .copied = pair_width(worked) - lost, .numbers = {pair_width(worked)}};
    return (Row){.lost = lost,
                 .gap = ceil(lost_by(worked, worked->t)) + 1 - lost,
                 .copied = lost,
                 .numbers = {2 * lost}};
}

static int draw_copy(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){copy_row, {"cells"}, 0});
}

const PageKind PAGE_COPY = {"Two triangles make a rectangle", write_copy, draw_copy,
                            count_copy_stages, true};

static void write_subtract(const Page *page, Text *prose) {
    enum { MAX_TERMS = 6 };
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "The height is the rectangle less the triangle, whose %s cells are each worth g. "
                "Taking out the common t gives %s. To check, add the climbs: ",
                worked->formula->triangle, no_wrap("h = %s", worked->formula->factored).text);
    for (int frame = 1; frame <= worked->t; frame++) {
        if (worked->t > MAX_TERMS && frame == 3) {
            text_add(prose, " + ...");
            frame = worked->t;
        }
        text_printf(prose, "%s%s", frame > 1 ? " + " : "",
                    format_short(plain_climb(worked->plain, frame)).text);
    }
    text_printf(prose, " =~%s.", format_short(worked->height).text);
}

// Each term has the colour of its cells.
static void draw_difference(Pane pane, int y, const char *start, Phrase rectangle, Phrase triangle,
                            int column) {
    pane_text(pane, 2, y, ROLE_TEXT, start);
    pane_text(pane, 6, y, ROLE_ARC, rectangle.text);
    pane_text(pane, column, y, ROLE_TEXT, "-");
    pane_text_fitted(pane, column + 2, y, ROLE_LOSS, triangle.text);
}

static int draw_subtract(const Page *page, Pane pane) {
    const WorkedJump *worked = &page->worked;
    const Plain plain = worked->plain;
    const Phrase product = phrase("%s*%d", format_short(plain.force).text, worked->t);
    const int column = 7 + max_int(text_width("rectangle"), text_width(product.text));
    draw_difference(pane, 0, "h =", phrase("rectangle"), phrase("triangle"), column);
    draw_difference(pane, 1, "  =", phrase("f*t"), phrase("g*%s", worked->formula->triangle),
                    column);
    draw_difference(
        pane, 2, "  =", product,
        phrase("%s*%s", format_short(plain.gravity).text, format_data(worked->units).text), column);
    draw_difference(pane, 3, "  =", format_short(plain.force * worked->t),
                    format_short(plain.gravity * worked->units), column);
    pane_printf(pane, 4, 4, ROLE_HEADING, "= %s", format_short(worked->height).text);
    return 5;
}

const PageKind PAGE_SUBTRACT = {"Subtract: the height formula", write_subtract, draw_subtract, NULL,
                                true};
