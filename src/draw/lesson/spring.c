// The formula turned round: the force of a spring that throws the hero five times his height.
#include "draw/lesson/scene.h"
#include "settings/format.h"

enum { BODIES = 5 };

// In move-first, with the example's gravity, this makes the force a whole number.
static double body_of(const WorkedJump *worked) {
    return round_to_digits(14 * worked->plain.gravity / EXAMPLE_GRAVITY, 2);
}

static WorkedJump spring_of(const WorkedJump *worked) {
    Plain plain = worked->plain;
    plain.force = plain_force_for_height(plain, BODIES * body_of(worked));
    return work_out(plain);
}

static void write_spring(const Page *page, Text *prose) {
    const WorkedJump spring = spring_of(&page->worked);
    text_printf(prose,
                "The hero is %s tall. What spring throws him five times as high? First find t. The "
                "last climb is at most g, or another frame would rise. So the one before is at "
                "most 2g, and "
                "the first at most t*g. Take the least t that is enough, and solve the formula for "
                "f.\nCheck: ",
                format_short(body_of(&page->worked)).text);
    add_climbs(&spring, prose);
    text_printf(prose, " =~%s.", format_short(spring.height).text);
}

// The most that a jump of that many frames can climb.
static Phrase most_of(int frames, double gravity) {
    return phrase("%dg+...+g = %s", frames, format_short(gravity * frames * (frames + 1) / 2).text);
}

// The hero at the top of his flight, beside a scale in his own heights.
static void draw_throw(Pane pane, int body) {
    enum { SCALE_WIDTH = 10 };
    const int floor = (BODIES + 1) * body - 1;
    for (int i = 1; i <= BODIES; i++)
        pane_printf(pane, 0, floor - i * body, ROLE_TEXT, i == 1 ? "%d hero   -" : "%d heroes -",
                    i);
    const int x = SCALE_WIDTH + body + 1;
    const int middle = (x + hero_draw(pane, x, body - 1, body, ROLE_ARC) - 1) / 2;
    for (int y = body; y < floor; y++)
        pane_put(pane, middle, y, '^', ROLE_GAIN);
    pane_repeat(pane, 0, floor, '_', pane.width - 1, ROLE_TEXT);
    pane_text(pane, middle - 4, floor, ROLE_MARK, "spring");
}

static int draw_spring(const Page *page, Pane pane) {
    enum { THROW_WIDTH = 11, LINE_WIDTH = 42 };
    const WorkedJump spring = spring_of(&page->worked);
    const double gravity = spring.plain.gravity;
    const int t = spring.t, body = hero_rows(pane.height / (BODIES + 1));
    const Phrase lines[] = {
        phrase("h = 5*%s = %s", format_short(body_of(&page->worked)).text,
               format_short(spring.height).text),
        phrase("t = %d: at most %s, too low", t - 1, most_of(t - 1, gravity).text),
        phrase("t = %d: at most %s, enough", t, most_of(t, gravity).text),
        phrase("h = %s, so", spring.formula->height),
        phrase("f = (h + g*%s) / t", spring.formula->triangle),
        phrase("  = (%s + %s*%s) / %d = %s", format_short(spring.height).text,
               format_short(gravity).text, format_short(spring.units).text, t,
               format_short(spring.plain.force).text)};
    draw_throw(pane_take_left(&pane, THROW_WIDTH + 4 * body), body);
    for (int y = 0; y < COUNT_OF(lines); y++)
        pane_text_fitted(pane, (pane.width - LINE_WIDTH) / 3 + 2, y * body,
                         y + 1 == COUNT_OF(lines) ? ROLE_HEADING : ROLE_TEXT, lines[y].text);
    return (BODIES + 1) * body;
}

const PageKind PAGE_SPRING = {"A spring for five times his height", write_spring, draw_spring, NULL,
                              false};
