// The derivation: the stack's area is a rectangle less a triangle.
#include "draw/lesson/cells.h"
#include "draw/line.h"
#include "settings/format.h"

#include <math.h>

// A long jump's picture has rows for only some frames, and the first is always one.
static int marked_frame(const Page *page) {
    enum { MOST_WITH_ALL_ROWS = 6, USUAL_FRAME = 2 };
    const int t = page->worked.t, cursor = page->lesson->cursor;
    if (t > MOST_WITH_ALL_ROWS)
        return 1;
    return min_int(t, cursor >= 1 ? cursor : USUAL_FRAME);
}

static void write_stack(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    const int frame = marked_frame(page);
    text_printf(prose,
                "The stack has a row for each rising frame: the speed lost so far, and the rest, "
                "which he climbs. "
                "Row %d is point %d on the arc, where he climbs %s, from %s to %s. All the climbs "
                "add up to the height, so the area that is not lost is %s.",
                frame, frame, format_short(plain_climb(worked->plain, frame)).text,
                format_short(plain_height_after(worked->plain, frame - 1)).text,
                format_short(plain_height_after(worked->plain, frame)).text,
                no_wrap("h = %s", format_short(worked->height).text).text);
}

// The rise, with the number of each frame at the height where it ends.
static void draw_arc(Pane pane, const WorkedJump *worked, int marked) {
    enum { MOST_NUMBERED = 9 };
    pane_text_fitted(pane_take_top(&pane, 1), 0, 0, ROLE_HEADING, "The arc, by frame");
    const Pane scale = pane_take_left(&pane, 1 + text_width(format_short(worked->height).text));
    const int floor = pane.height - 1;
    const double columns = (pane.width - 2.0) / worked->t, rows = floor / worked->height;
    const int step = max_int(1, worked->t / pane.width);
    pane_text(scale, 0, 0, ROLE_TEXT, format_short(worked->height).text);
    pane_text(scale, 0, floor, ROLE_TEXT, "0");
    for (int frame = marked - 1; frame <= marked; frame++) {
        const double height = plain_height_after(worked->plain, frame);
        const Phrase label = format_short(height);
        const int y = floor - (int)lround(height * rows);
        if (y > 0 && y < floor && text_width(label.text) < scale.width)
            pane_text(scale, 0, y, ROLE_MARK, phrase("%-*s", scale.width, label.text).text);
    }
    pane_repeat(pane, 0, floor, '_', pane.width, ROLE_TEXT);
    for (int frame = 0; frame < worked->t; frame += step) {
        const int next = min_int(frame + step, worked->t);
        line_draw(pane, floor,
                  (Point){frame * columns, plain_height_after(worked->plain, frame) * rows},
                  (Point){next * columns, plain_height_after(worked->plain, next) * rows},
                  LINE_DOTTED, ROLE_ARC);
    }
    for (int frame = 1; frame <= worked->t && (frame == 1 || worked->t <= MOST_NUMBERED); frame++) {
        const int x = (int)lround(frame * columns);
        const int y = floor - (int)lround(plain_height_after(worked->plain, frame) * rows);
        const int from = floor - (int)lround(plain_height_after(worked->plain, frame - 1) * rows);
        for (int below = y + 1; frame == marked && below <= from; below++)
            pane_put(pane, x, below, '^', ROLE_GAIN);
        pane_put(pane, x, y, '0' + frame, frame == marked ? ROLE_SELECTED : ROLE_HEADING);
    }
}

static int draw_stack(const Page *page, Pane pane) {
    const Pane key = pane_take_bottom(&pane, 1);
    draw_arc(pane_take_left(&pane, pane.width * 3 / 8), &page->worked, marked_frame(page));
    pane.height++;
    cells_draw(pane, page, (Cells){stack_row, {"lost", "climb"}, marked_frame(page), .key = key});
    return pane.height;
}

const PageKind PAGE_STACK = {"The stack, and why its area is a height", write_stack, draw_stack,
                             NULL, true};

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
    return cells_draw(pane, page, (Cells){rectangle_row, .headings = {"climb"}});
}

const PageKind PAGE_RECTANGLE = {"Without gravity: a rectangle", write_rectangle, draw_rectangle,
                                 NULL, true};

static void write_triangle(const Page *page, Text *prose) {
    static const char *const FIRST[ORDER_COUNT] = {
        "Frame 1 moves before gravity acts, so it has lost nothing.",
        "Frame 1 moves at its average speed, so it has lost half a g.",
        "Frame 1 moves after gravity acts, so it has lost one g."};
    static const char *const LAST[ORDER_COUNT] = {"t-1", "t-1/2", "t"};
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "Now take out what gravity takes. %s Each later frame has lost one g more, so the "
                "last, frame t, has lost %s of them. %s",
                FIRST[worked->plain.order],
                no_wrap("%s = %s", LAST[worked->plain.order],
                        format_number(lost_by(worked, worked->t)).text)
                    .text,
                worked->t > 2 ? "The losses form a triangle."
                              : "With more frames the losses would form a triangle.");
}

static Row triangle_row(const Page *page, int frame) {
    Row row = stack_row(page, frame);
    row.numbers[0] = row.lost;
    return row;
}

static int draw_triangle(const Page *page, Pane pane) {
    return cells_draw(
        pane, page,
        (Cells){triangle_row, .headings = {"g's lost"}, .marked_frame = page->worked.t});
}

const PageKind PAGE_TRIANGLE = {"Gravity takes out a triangle", write_triangle, draw_triangle, NULL,
                                true};

static double pair_width(const WorkedJump *worked) {
    return 2 * worked->units / worked->t;
}

static void write_copy(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    if (worked->units == 0) {
        text_add(prose, "With one frame, which loses nothing, the triangle is empty: t*(t-1)/2 is "
                        "0. Raise the force to see it and its copy.");
        return;
    }
    text_printf(prose,
                "To count the triangle's cells, put a copy of it, upside down, beside it. Every "
                "row is now as wide as the first and last losses together: %s. The triangle is "
                "half of that rectangle:\n~~%s",
                no_wrap("%s + %s = %s, which is %s", format_number(lost_by(worked, 1)).text,
                        format_number(lost_by(worked, worked->t)).text,
                        format_number(pair_width(worked)).text, worked->formula->width)
                    .text,
                no_wrap("%s = %d*%s/2 = %s cells", worked->formula->triangle, worked->t,
                        format_number(pair_width(worked)).text, format_data(worked->units).text)
                    .text);
}

static Row copy_row(const Page *page, int frame) {
    const WorkedJump *worked = &page->worked;
    const double lost = lost_by(worked, frame);
    return (Row){
        .lost = lost, .copied = pair_width(worked) - lost, .numbers = {pair_width(worked)}};
}

static int draw_copy(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){copy_row, .headings = {"cells"}});
}

const PageKind PAGE_COPY = {"Two triangles make a rectangle", write_copy, draw_copy, NULL, true};

static void write_subtract(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(prose,
                "The height is the rectangle, t rows of f, less the triangle, whose %s cells are "
                "each worth g. To check, add the climbs: ",
                worked->formula->triangle);
    add_climbs(worked, prose);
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

static Row lost_row(const Page *page, int frame) {
    return (Row){.lost = lost_by(&page->worked, frame)};
}

static Row climbed_row(const Page *page, int frame) {
    return (Row){.left = stack_row(page, frame).left};
}

// Returns the rows that it took.
static int draw_three_shapes(const Page *page, Pane pane) {
    static const struct {
        const char *heading;
        Row (*row_of)(const Page *page, int frame);
    } SHAPES[] = {{"the rectangle", rectangle_row},
                  {"less the triangle", lost_row},
                  {"leaves the climbs", climbed_row}};
    const int width = pane.width / COUNT_OF(SHAPES);
    int rows = 0;
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        Pane column = pane_part(pane, i * width + 2, 0, width - 3, pane.height);
        pane_text_fitted(pane_take_top(&column, 1), 0, 0, ROLE_HEADING, SHAPES[i].heading);
        rows = 1 + cells_draw_bare(column, page, SHAPES[i].row_of);
    }
    return rows;
}

static int draw_subtract(const Page *page, Pane pane) {
    enum { FORMULA_ROWS = 5 };
    int rows = 0;
    if (cells_have_room(pane, &page->worked, FORMULA_ROWS))
        rows = 1 + draw_three_shapes(
                       page, pane_part(pane, 0, 0, pane.width, pane.height - FORMULA_ROWS - 1));
    pane_take_top(&pane, rows);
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
    return rows + FORMULA_ROWS;
}

const PageKind PAGE_SUBTRACT = {"Subtract: the height formula", write_subtract, draw_subtract, NULL,
                                true};
