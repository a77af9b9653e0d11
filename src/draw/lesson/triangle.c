// The derivation: the stack's area is a rectangle less a triangle.
#include "draw/lesson/cells.h"
#include "settings/format.h"

#include <math.h>

static void write_stack(const Page *page, Text *prose) {
    const Proof *proof = &page->proof;
    text_printf(
        prose,
        "This is the stack of the Tune view, for this jump. It has a row for each frame that rises "
        "(%s): first the speed lost to gravity, then what is left to climb. The height is "
        "all the climbs added up, so it is the area of the part that is left: %s.",
        unbroken("t = %d", proof->t).text, unbroken("h = %s", figure(proof->height).text).text);
}

static int draw_stack(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){stack_row, {"lost", "climb"}, 0});
}

const PageKind PAGE_STACK = {"The stack's area is the height", write_stack, draw_stack, NULL, true};

static double force_in_cells(const Proof *proof) {
    return proof->ratio + order_share(proof->plain.order);
}

static void write_rectangle(const Page *page, Text *prose) {
    const Proof *proof = &page->proof;
    text_printf(
        prose,
        "To find that area without adding, first pretend that gravity takes nothing. Each of the t "
        "frames would climb the whole force f. That is a rectangle, t rows of f:\n~~%s",
        unbroken("f*t = %s*%d = %s", figure(proof->plain.force).text, proof->t,
                 figure(proof->plain.force * proof->t).text)
            .text);
}

static Row rectangle_row(const Page *page, int frame) {
    (void)frame;
    return (Row){.left = force_in_cells(&page->proof), .figures = {page->proof.plain.force}};
}

static int draw_rectangle(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){rectangle_row, {"climb"}, 0});
}

const PageKind PAGE_RECTANGLE = {"Without gravity: a rectangle", write_rectangle, draw_rectangle,
                                 NULL, true};

static int count_triangle_stages(const Proof *proof) {
    enum { MAX_STAGES = 6 };
    return min_int(proof->t, MAX_STAGES);
}

static int rows_built(const Page *page) {
    return (int)((double)page->proof.t * (page->stage + 1) / count_triangle_stages(&page->proof));
}

static void write_triangle(const Page *page, Text *prose) {
    static const char *const FIRST[ORDER_COUNT] = {
        "Frame 1 moves before gravity acts, so it loses nothing.",
        "Frame 1 moves at its mean speed, so it loses half a g.",
        "Frame 1 moves after gravity acts, so it loses one g."};
    static const char *const LAST[ORDER_COUNT] = {"t-1", "t-1/2", "t"};
    const Proof *proof = &page->proof;
    text_printf(prose, "Now take out what gravity takes. %s Each later frame has lost one g more",
                FIRST[proof->plain.order]);
    if (!page->is_last_stage)
        text_printf(prose, ".\nFrame %d has lost %s. Press n to go on.", rows_built(page),
                    unbroken("%s g", format_number(lost_by(proof, rows_built(page))).text).text);
    else
        text_printf(prose, ", so the last, frame t, has lost %s of them. %s",
                    unbroken("%s = %s", LAST[proof->plain.order],
                             format_number(lost_by(proof, proof->t)).text)
                        .text,
                    proof->t > 2 ? "The losses form a triangle."
                                 : "With more frames the losses would form a triangle.");
}

static Row triangle_row(const Page *page, int frame) {
    Row row = stack_row(page, frame);
    row.figures[0] = row.lost;
    return frame <= rows_built(page)
               ? row
               : (Row){.left = force_in_cells(&page->proof), .figures = {NAN}};
}

static int draw_triangle(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){triangle_row, {"g's lost"}, rows_built(page)});
}

const PageKind PAGE_TRIANGLE = {"Gravity takes out a triangle", write_triangle, draw_triangle,
                                count_triangle_stages, true};

static int count_copy_stages(const Proof *proof) {
    return proof->units > 0 ? 2 : 1;
}

static double pair_width(const Proof *proof) {
    return 2 * proof->units / proof->t;
}

static void write_copy(const Page *page, Text *prose) {
    const Proof *proof = &page->proof;
    if (!page->is_last_stage) {
        text_add(prose,
                 "How many g's does the triangle hold? There is a way to count them without "
                 "adding. Start by making a copy of it.\nPress n to turn the copy upside down.");
        return;
    }
    if (proof->units == 0) {
        text_add(prose, "With one frame, which loses nothing, the triangle is empty: t*(t-1)/2 is "
                        "0. Raise the force to see it and its copy.");
        return;
    }
    text_printf(
        prose,
        "A copy of the triangle, upside down, fits beside it. Every row is now as wide as the "
        "first and last losses together, %s. The triangle is half of those t rows:\n~~%s",
        unbroken("%s + %s = %s, which is %s", format_number(lost_by(proof, 1)).text,
                 format_number(lost_by(proof, proof->t)).text,
                 format_number(pair_width(proof)).text, proof->words->width)
            .text,
        unbroken("%s = %d*%s/2 = %s g's", proof->words->triangle, proof->t,
                 format_number(pair_width(proof)).text, format_data(proof->units).text)
            .text);
}

static Row copy_row(const Page *page, int frame) {
    const Proof *proof = &page->proof;
    const double lost = lost_by(proof, frame);
    if (page->is_last_stage)
        return (Row){
            .lost = lost, .copied = pair_width(proof) - lost, .figures = {pair_width(proof)}};
    return (Row){.lost = lost,
                 .gap = ceil(lost_by(proof, proof->t)) + 1 - lost,
                 .copied = lost,
                 .figures = {2 * lost}};
}

static int draw_copy(const Page *page, Pane pane) {
    return cells_draw(pane, page, (Cells){copy_row, {"cells"}, 0});
}

const PageKind PAGE_COPY = {"Two triangles make a rectangle", write_copy, draw_copy,
                            count_copy_stages, true};

static void write_subtract(const Page *page, Text *prose) {
    enum { MAX_TERMS = 6 };
    const Proof *proof = &page->proof;
    text_printf(prose,
                "The height is the rectangle less the triangle, whose %s cells are each worth g. "
                "Taking out the common t gives %s. To check, add the climbs: ",
                proof->words->triangle, unbroken("h = %s", proof->words->factored).text);
    for (int frame = 1; frame <= proof->t; frame++) {
        if (proof->t > MAX_TERMS && frame == 3) {
            text_add(prose, " + ...");
            frame = proof->t;
        }
        text_printf(prose, "%s%s", frame > 1 ? " + " : "",
                    figure(plain_climb(proof->plain, frame)).text);
    }
    text_printf(prose, " =~%s.", figure(proof->height).text);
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
    const Proof *proof = &page->proof;
    const Plain plain = proof->plain;
    const Phrase product = phrase("%s*%d", figure(plain.force).text, proof->t);
    const int column = 7 + max_int(text_width("rectangle"), text_width(product.text));
    draw_difference(pane, 0, "h =", phrase("rectangle"), phrase("triangle"), column);
    draw_difference(pane, 1, "  =", phrase("f*t"), phrase("g*%s", proof->words->triangle), column);
    draw_difference(pane, 2, "  =", product,
                    phrase("%s*%s", figure(plain.gravity).text, format_data(proof->units).text),
                    column);
    draw_difference(pane, 3, "  =", figure(plain.force * proof->t),
                    figure(plain.gravity * proof->units), column);
    pane_printf(pane, 4, 4, ROLE_HEADING, "= %s", figure(proof->height).text);
    return 5;
}

const PageKind PAGE_SUBTRACT = {"Subtract: the height formula", write_subtract, draw_subtract, NULL,
                                true};
