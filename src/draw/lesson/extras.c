// The optional pages: frame rates, the jump button, and the formula on the jump that is being
// tuned.
#include "draw/arc.h"
#include "draw/lesson/cells.h"

#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

enum { BAR_START = 24, NUMBER_WIDTH = 10 };

// The example is taken to be a game at the first of these.
static const int RATES[] = {30, 60, 144};

static WorkedJump at_rate(const WorkedJump *worked, int rate) {
    const double length = (double)RATES[0] / rate;
    const Plain plain = worked->plain;
    return work_out((Plain){plain.force * length, plain.gravity * length * length, plain.order});
}

static void write_rates(const Page *page, Text *prose) {
    static const char *const EFFECTS[ORDER_COUNT] = {
        "A full frame's extra g/2 is now a quarter the size, and there are only twice as many: "
        "he jumps lower.",
        "In this order a row's gain and loss cancel, so the height hardly changes. In the other "
        "two it does.",
        "A full frame's missing g/2 is now a quarter the size, and there are only twice as "
        "many: he jumps higher."};
    text_printf(prose,
                "Say this is at 30 frames a second. At 60 a frame is half as long, so climbs are "
                "half as big: f/2. "
                "g is the drop from one climb to the next. It is halved with the climbs, and again "
                "since the next comes twice as soon: g/4. %s",
                EFFECTS[page->worked.plain.order]);
}

static void draw_bar(Pane pane, Phrase label, double height, const WorkedJump *worked) {

    const double per_unit =
        (pane.width - BAR_START - NUMBER_WIDTH) / fmax(worked->height, worked->textbook);
    const int end = (int)lround(height * per_unit),
              textbook = (int)lround(worked->textbook * per_unit);
    const int middle = (pane.height - 1) / 2;
    pane_text(pane, 0, middle, ROLE_TEXT, label.text);
    for (int y = 0; y < pane.height; y++) {
        int x = pane_repeat(pane, BAR_START, y, '=', min_int(end, textbook), ROLE_ARC);
        x = pane_repeat(pane, x, y, '+', max_int(0, end - textbook), ROLE_GAIN);
        pane_repeat(pane, x, y, 'x', max_int(0, textbook - end), ROLE_WARNING);
        if (y == middle)
            pane_text_fitted(pane, pane.width - NUMBER_WIDTH + 1, y, ROLE_HEADING,
                             format_short(height).text);
    }
}

static int draw_rates(const Page *page, Pane pane) {
    const WorkedJump *worked = &page->worked;
    const int count = COUNT_OF(RATES) + 1, pitch = (pane.height - 2) / count;
    const int filled = pitch - (pitch > 1);
    pane_text(pane, 0, 0, ROLE_HEADING, "rate  f       g         how high he jumps");
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        const WorkedJump other = at_rate(worked, RATES[i]);
        const Phrase label =
            phrase("%4d  %-7.4g %.4g", RATES[i], other.plain.force, other.plain.gravity);
        draw_bar(pane_part(pane, 0, 1 + i * pitch, pane.width, filled), label, other.height,
                 worked);
    }
    draw_bar(pane_part(pane, 0, 1 + COUNT_OF(RATES) * pitch, pane.width, filled),
             phrase("no frames: textbook"), worked->textbook, worked);
    const int rows = 1 + count * pitch;
    cells_draw_key(pane_part(pane, 0, rows, pane.width, 1),
                   pane_part(pane, BAR_START, 1, pane.width - BAR_START - NUMBER_WIDTH, rows - 1),
                   "");
    return rows + 1;
}

const PageKind PAGE_RATES = {"Why the frame rate changes a jump", write_rates, draw_rates, NULL,
                             true};

static int frames_held(const WorkedJump *worked) {
    return max_int(1, worked->t / 3);
}

static void write_button(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_add(prose, "Both jumps start alike, since the game cannot know how long the button will "
                    "stay down. So add a rule: letting go on the way up sets his speed to 0");
    if (worked->t == 1)
        text_add(prose,
                 ". Here only one frame rises, so that loses nothing; raise the force to see it.");
    else
        text_add(prose, ", and the rest of the stack is lost. Holding keeps those rows.");
    text_add(
        prose,
        " Other games work the other way: while it is held they push him up, or hold gravity off.");
}

static Row released_row(const Page *page, int frame) {
    const Row row = stack_row(page, frame);
    return frame <= frames_held(&page->worked) ? row : (Row){.lost = row.lost + row.left};
}

static int draw_button(const Page *page, Pane pane) {
    const WorkedJump *worked = &page->worked;
    const int held = frames_held(worked);
    Pane left = pane_take_left(&pane, pane.width / 2 - 2);
    pane_take_right(&left, 2);
    pane_text_fitted(pane_take_top(&left, 1), 0, 0, ROLE_MARK, "button held");
    pane_text_fitted(pane_take_top(&left, 1), 0, 0, ROLE_HEADING,
                     phrase("h = %s", format_short(worked->height).text).text);
    pane_text_fitted(pane_take_top(&pane, 1), 0, 0, ROLE_MARK,
                     phrase("let go after frame %d", held).text);
    pane_text_fitted(
        pane_take_top(&pane, 1), 0, 0, ROLE_HEADING,
        phrase("h = %s", format_short(plain_height_after(worked->plain, held)).text).text);
    pane.width = left.width;
    cells_draw_bare(left, page, stack_row);
    return 2 + cells_draw_bare(pane, page, released_row);
}

const PageKind PAGE_BUTTON = {"How holding the button jumps higher", write_button, draw_button,
                              NULL, true};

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
                    "The same two formulas work at any size. Stepped frame by frame, this jump "
                    "reaches %s, as they say.",
                    height.text);
    const Plain example = page->lesson->example;
    if (page->lesson->has_keys &&
        (example.force != own->plain.force || example.gravity != own->plain.gravity))
        text_add(prose, " The sliders hold the lesson's example; z puts this jump on them.");
}

static int draw_own_jump(const Page *page, Pane pane) {
    enum { MIN_ARC_ROWS = 10 };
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
    pane_take_top(&pane, COUNT_OF(lines) + 1);
    if (pane.height < MIN_ARC_ROWS)
        return COUNT_OF(lines);
    Axes axes = {0};
    arc_draw(pane, page->lesson->own,
             (ArcOptions){.axes = &axes, .textbook = true, .cursor = -1, .hold = -1});
    return COUNT_OF(lines) + 1 + pane.height;
}

const PageKind PAGE_OWN_JUMP = {"The jump in the Tune view", write_own_jump, draw_own_jump, NULL,
                                false};
