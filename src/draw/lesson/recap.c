// The formula on the learner's own jump, and the recap.
#include "draw/lesson/page.h"
#include "draw/table.h"
#include "settings/format.h"
#include "settings/value_format.h"

static void write_own_jump(const Page *page, Text *prose) {
    const Study *own = page->lesson->own;
    const Phrase height = format_length(&own->settings, own->outcome.height);
    if (!own->jump.model->launches)
        text_add(prose, "Here f is the top speed. ");
    else if (own->plain.force != own->jump.force || own->plain.gravity != own->jump.gravity)
        text_add(prose, "These are your numbers, converted to one frame. ");
    if (own->complication)
        text_printf(prose,
                    "The formula is not exact for your jump, because %s. Stepped frame by frame, "
                    "it reaches %s. %s",
                    own->complication, height.text,
                    own->rounding_gain != 0 ? formula_rounding(own).text : "");
    else
        text_printf(prose,
                    "The same two lines work at any size. Stepped frame by frame, the jump in the "
                    "Tune view reaches %s, as they say.",
                    height.text);
}

static int draw_own_jump(const Page *page, Pane pane) {
    const Plain plain = page->lesson->own->plain;
    const FormulaText *formula = formula_text(plain.order);
    const double t = plain_rising_frames(plain), ratio = plain_ratio(plain);
    const Phrase lines[] = {
        phrase("f = %s, g = %s, %s", format_number(plain.force).text,
               format_number(plain.gravity).text, setting_at(SET_ORDER)->choices((int)plain.order)),
        phrase("t = ceil(%s) = ceil(%s)%s %s", formula->ratio, format_ratio(ratio).text,
               ratio <= -1 ? ", so" : " =", format_number(t).text),
        phrase("h = %s", formula->height),
        phrase("  = %s - %s", format_number(plain.force * t).text,
               format_number(plain.gravity * plain_gravity_coefficient(plain.order, t)).text),
        phrase("  = %s", format_number(plain_height(plain)).text),
        phrase("The textbook would say %s.", format_digits(textbook_height(plain), 6).text)};
    for (int y = 0; y < COUNT_OF(lines); y++)
        pane_text_fitted(pane, 2, y, y == 4 ? ROLE_HEADING : ROLE_TEXT, lines[y].text);
    return COUNT_OF(lines);
}

const PageKind PAGE_OWN_JUMP = {"Your own jump", write_own_jump, draw_own_jump, NULL, false};

static void write_recap(const Page *page, Text *prose) {
    text_add(prose, "t rounds up, since a remainder still climbs, and is never below 0. h is a "
                    "rectangle, f*t, less the triangle that gravity takes. The textbook leaves out "
                    "the slivers that frames make.\nNow work out f~=~10 and g~=~3 by hand.");
    text_add(prose, page->lesson->has_keys
                        ? " To check, set the sliders to them and press the g key to enter a guess."
                        : " jumptune explain --worksheet has more.");
}

static int draw_recap(const Page *page, Pane pane) {
    Table table = {.align = "lll", .marked_row = 1 + (int)page->worked.plain.order};
    table_add(&table, "order\tframes, t\theight, h");
    for (Order order = 0; order < ORDER_COUNT; order++)
        table_add(&table, "%s\tceil(%s)\t%s", setting_at(SET_ORDER)->choices((int)order),
                  formula_text(order)->ratio, formula_text(order)->height);
    table_draw(&table, pane_part(pane, 2, 0, pane.width - 2, pane.height));
    table_free(&table);
    return 1 + ORDER_COUNT;
}

const PageKind PAGE_RECAP = {"Recap", write_recap, draw_recap, NULL, false};
