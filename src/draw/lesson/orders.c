// What the order of a frame's two statements changes, and the recap of all three.
#include "draw/lesson/cells.h"
#include "draw/lesson/scene.h"
#include "draw/table.h"
#include "settings/format.h"

static const char *order_name(Order order) {
    return setting_at(SET_ORDER)->choices((int)order);
}

// Its name and result, its code, and its stack. Returns the rows that it took.
static int draw_order(const Page *page, Order order, Pane column) {
    const Page other = page_in_order(page, order);
    const WorkedJump *worked = &other.worked;
    pane_text_fitted(
        pane_take_top(&column, 1), 0, 0, ROLE_HEADING,
        phrase("%s: t=%d, h=%s", order_name(order), worked->t, format_short(worked->height).text)
            .text);
    pane_text_fitted(pane_take_top(&column, 1), 0, 0, ROLE_MARK,
                     phrase("%s;  %s", worked->formula->loop[0], worked->formula->loop[1]).text);
    if (worked->t > 0)
        return 2 + cells_draw_bare(column, &other, stack_row);
    pane_text_fitted(pane_take_top(&column, 1), 0, 0, ROLE_TEXT, "no frame rises");

    const int feet = column.height - 1;
    pane_repeat(column, 0, feet, '_', column.width, ROLE_TEXT);
    hero_draw(column, 2, feet, hero_rows(column.height / 2), ROLE_ARC);
    return 3 + column.height;
}

static int draw_beside_move_first(const Page *page, Order order, Pane pane) {
    const int split = pane.width / 2 - 1;
    const int rows =
        draw_order(page, ORDER_MOVE_FIRST, pane_part(pane, 0, 0, split - 1, pane.height));
    return max_int(
        rows, draw_order(page, order, pane_part(pane, split, 0, pane.width - split, pane.height)));
}

static void write_gravity_first(const Page *page, Text *prose) {
    text_add(prose, "Some games run the two lines the other way round. Then frame 1 has already "
                    "lost a g, and climbs only f-g. "
                    "That is f/g~-~1 cells, so t~=~ceil(f/g~-~1). The losses run from 1 to t, so "
                    "two triangles are t+1 wide, and h~=~f*t~-~g*t*(t+1)/2.");
    if (page->worked.plain.force > 0)
        text_add(prose, " The stack has lost its first row.");
    else
        text_add(prose, " t is never below 0.");
}

static int draw_gravity_first(const Page *page, Pane pane) {
    return draw_beside_move_first(page, ORDER_GRAVITY_FIRST, pane);
}

const PageKind PAGE_GRAVITY_FIRST = {"When gravity comes first", write_gravity_first,
                                     draw_gravity_first, NULL, false};

static void write_average(const Page *page, Text *prose) {
    text_add(prose, "A third order moves by the average of the speeds before and after gravity. "
                    "Frame 1 then loses half a cell (marked /), and climbs f~-~g/2. "
                    "That is f/g~-~1/2 cells, so t~=~ceil(f/g~-~1/2). The losses run from 1/2 to "
                    "t~-~1/2, so two triangles are t wide, and h~=~f*t~-~g*t*t/2.");
    if (page->lesson->has_keys)
        text_add(prose, " Move the Order slider to see each page in that order.");
}

static int draw_average(const Page *page, Pane pane) {
    return draw_beside_move_first(page, ORDER_AVERAGE, pane);
}

const PageKind PAGE_AVERAGE = {"When the move uses the average speed", write_average, draw_average,
                               NULL, false};

static void write_recap(const Page *page, Text *prose) {
    text_add(prose,
             "t rounds up, since a remainder still climbs. If no frame rises, t is 0. h is a "
             "rectangle, f*t, less the triangle that gravity takes.\n"
             "Try f~=~10 and g~=~3 by hand: list the climbs, and then use the formula.");
    if (page->lesson->has_keys)
        text_add(
            prose,
            "  Then set the sliders to them, and press g to give your answer.\nThat is the whole "
            "lesson. Three extra pages follow.");
    else
        text_add(prose, " jumptune explain --worksheet has more.");
}

static int draw_recap(const Page *page, Pane pane) {
    enum { TABLE_ROWS = 1 + ORDER_COUNT, COLUMN_WIDTH = 26 };
    Table table = {.align = "lll", .marked_row = 1 + (int)page->worked.plain.order};
    table_add(&table, "order\tframes, t\theight, h");
    for (Order order = 0; order < ORDER_COUNT; order++)
        table_add(&table, "%s\tceil(%s)\t%s", order_name(order), formula_text(order)->ratio,
                  formula_text(order)->height);
    table_draw(&table, pane_part(pane, 2, 0, pane.width - 2, pane.height));
    table_free(&table);
    const int width = pane.width / ORDER_COUNT;
    if (!cells_have_room(pane, &page->worked, TABLE_ROWS + 2) || width < COLUMN_WIDTH)
        return TABLE_ROWS;
    int rows = 0;
    pane_take_top(&pane, TABLE_ROWS + 1);
    for (Order order = 0; order < ORDER_COUNT; order++)
        rows = max_int(rows,
                       draw_order(page, order,
                                  pane_part(pane, (int)order * width, 0, width - 1, pane.height)));
    return TABLE_ROWS + 1 + rows;
}

const PageKind PAGE_RECAP = {"Recap", write_recap, draw_recap, NULL, false};
