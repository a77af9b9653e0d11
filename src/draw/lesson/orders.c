// What the order of a frame's two statements changes, and two mistakes that are made about it.
#include "draw/lesson/cells.h"
#include "settings/format.h"

static Page in_order(const Page *page, Order order) {
    Page other = *page;
    other.worked = work_out((Plain){page->worked.plain.force, page->worked.plain.gravity, order});
    return other;
}

static void write_orders(const Page *page, Text *prose) {
    text_add(prose,
             "If gravity comes before the move, frame 1 climbs only f-g, so t~=~ceil(f/g~-~1), or "
             "0. The losses run from 1 to t, not 0 to t-1, so two triangles "
             "are t+1 wide. In average it loses half a g (/).");
    if (page->lesson->has_keys)
        text_add(prose, " Move the Order slider, and page back to see each step in that order.");
}

static int draw_orders(const Page *page, Pane pane) {
    enum { MAX_COLUMN = 25, TEXT_ROWS = 3 };
    const int width = min_int(MAX_COLUMN, pane.width / ORDER_COUNT);
    int rows = 1;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        const Page other = in_order(page, order);
        const WorkedJump *worked = &other.worked;
        Pane column = pane_part(pane, (int)order * width + 1, 0, width - 1, pane.height);
        bool is_current = order == page->worked.plain.order;
        pane_text_fitted(
            column, 0, 0, is_current ? ROLE_MARK : ROLE_HEADING,
            phrase(is_current ? "(%s)" : "%s", setting_at(SET_ORDER)->choices((int)order)).text);
        pane_text_fitted(column, 0, 1, ROLE_TEXT, worked->formula->height);
        Phrase result = phrase("t %d, h %s", worked->t, format_short(worked->height).text);
        pane_text_fitted(column, 0, 2, ROLE_TEXT, result.text);
        pane_take_top(&column, TEXT_ROWS);
        pane_take_right(&column, 1);
        if (worked->t > 0)
            rows = max_int(rows, cells_draw_bare(column, &other, stack_row));
        else
            pane_text_fitted(column, 0, 0, ROLE_TEXT, "no frame rises");
    }
    return TEXT_ROWS + rows;
}

const PageKind PAGE_ORDERS = {"When gravity comes first", write_orders, draw_orders, NULL, false};

static void write_traps(const Page *page, Text *prose) {
    const WorkedJump gravity_first = in_order(page, ORDER_GRAVITY_FIRST).worked;
    const int t = in_order(page, ORDER_MOVE_FIRST).worked.t;
    text_add(
        prose,
        "1. This code looks gravity-first, but on the launch frame the jump replaces the speed "
        "after gravity has acted. Frame 1 climbs all of f, so it is move-first.\n");
    text_printf(prose,
                "2. The article behind this proof (Code of the Ninja) keeps %s for gravity-first",
                no_wrap("t = ceil(f/g) = %d", t).text);
    if (t == 0)
        text_add(prose, ". With any force, that is one frame too many.");
    else if (plain_climb(gravity_first.plain, t) == 0)
        text_add(prose, ". That is one frame too many, though here that frame moves by 0.");
    else
        text_printf(prose, ". That adds a frame that falls, and gives %s where the height is %s.",
                    format_short(plain_height_after(gravity_first.plain, t)).text,
                    format_short(gravity_first.height).text);
}

static int draw_traps(const Page *page, Pane pane) {
    static const char *const LINES[] = {"each frame:", "  v -= g", "  if jump is pressed: v = f",
                                        "  y += v"};
    (void)page;
    for (int y = 0; y < COUNT_OF(LINES); y++)
        pane_text(pane, 2, y, y == 2 ? ROLE_MARK : ROLE_TEXT, LINES[y]);
    return COUNT_OF(LINES);
}

const PageKind PAGE_TRAPS = {"Two traps", write_traps, draw_traps, NULL, false};
