// The order of the lesson's pages, and the layout of a page.
#include "draw/lesson.h"

#include "draw/lesson/page.h"
#include "draw/lesson/scene.h"
#include "physics/exact.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>

enum { STAGED_PROSE_CHARACTERS = 260 };

static const PageKind *const PAGES[] = {&PAGE_LEDGE,         &PAGE_FRAMES,
                                        &PAGE_ROUNDING,      [LESSON_DERIVE_PAGE] = &PAGE_STACK,
                                        &PAGE_RECTANGLE,     &PAGE_TRIANGLE,
                                        &PAGE_COPY,          &PAGE_SUBTRACT,
                                        &PAGE_GRAVITY_FIRST, &PAGE_AVERAGE,
                                        &PAGE_TEXTBOOK,      &PAGE_SPRING,
                                        &PAGE_RECAP,         [LESSON_CORE_PAGES] = &PAGE_RATES,
                                        &PAGE_BUTTON,        &PAGE_OWN_JUMP};
_Static_assert(COUNT_OF(PAGES) == LESSON_PAGES, "every page is counted");

// The shortest number in the middle half of the range.
static double round_number_between(double a, double b) {
    const double middle = (a + b) / 2;
    for (int digits = 1; digits < DIGITS_SHOWN; digits++)
        if (fabs(round_to_digits(middle, digits) - middle) < fabs(a - b) / 4)
            return round_to_digits(middle, digits);
    return middle;
}

WorkedJump work_out(Plain plain) {
    const double height = plain_height(plain), smooth = textbook_height(plain);
    const double textbook = exact_zero_if_tie(height - smooth, 4 * smooth) == 0 ? height : smooth;
    double t = plain_rising_frames(plain);
    double ratio = plain_ratio(plain);
    return (WorkedJump){.plain = plain,
                        .formula = formula_text(plain.order),
                        .ratio = ratio,
                        .t = (int)t,
                        .remainder = t > 0 && ratio != t ? plain_climb(plain, t) : 0,
                        .units = plain_gravity_coefficient(plain.order, t),
                        .height = height,
                        .textbook = textbook,
                        .ledge = round_number_between(height, textbook)};
}

Phrase no_wrap(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Phrase joined = phrase("%s", text_string(&text));
    for (char *space = joined.text; (space = strchr(space, ' '));)
        *space = '~';
    text_free(&text);
    return joined;
}

void add_climbs(const WorkedJump *worked, Text *out) {
    enum { MAX_TERMS = 7 };
    for (int frame = 1; frame <= worked->t; frame++) {
        if (worked->t > MAX_TERMS && frame == 3) {
            text_add(out, " + ...");
            frame = worked->t;
        }
        text_printf(out, "%s%s", frame > 1 ? " + " : "",
                    format_short(plain_climb(worked->plain, frame)).text);
    }
}

Page page_in_order(const Page *page, Order order) {
    Page other = *page;
    other.worked = work_out((Plain){page->worked.plain.force, page->worked.plain.gravity, order});
    return other;
}

bool lesson_fits_as_example(const Study *study) {
    // What a 60x20 screen has rows for.
    enum { MAX_FRAMES = 6 };
    return !study->complication && study->plain.force == study->jump.force &&
           study->plain.gravity == study->jump.gravity && study->outcome.apex_frame <= MAX_FRAMES;
}

// Drag can keep the real flight short even though its plain jump is past the frame limit.
Plain lesson_plain_of(const Study *study) {
    return plain_rising_frames(study->plain) > FRAME_LIMIT
               ? (Plain){EXAMPLE_FORCE, EXAMPLE_GRAVITY, study->plain.order}
               : study->plain;
}

int lesson_stage_count(const Lesson *lesson, int page) {
    const WorkedJump worked = work_out(lesson->example);
    return PAGES[page]->count_stages && worked.t > 0 ? PAGES[page]->count_stages(&worked) : 1;
}

static void write_no_rise(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(
        prose,
        "Frame 1 would climb %s, which is not upward. No frame rises, so t and the height h are "
        "both 0, and the hero stays on the ground. Raise the force to get a jump.",
        no_wrap("%s = %s", worked->formula->first_climb,
                format_short(plain_climb(worked->plain, 1)).text)
            .text);
}

static Phrase title_of(int page) {
    if (page < LESSON_CORE_PAGES)
        return phrase("%d of %d: %s", page + 1, LESSON_CORE_PAGES, PAGES[page]->title);
    return phrase("Extra %d of %d: %s", page + 1 - LESSON_CORE_PAGES,
                  LESSON_PAGES - LESSON_CORE_PAGES, PAGES[page]->title);
}

static int draw_no_rise(const Page *page, Pane pane) {
    scene_draw(pane, &page->worked, (Scene){.hero = 0});
    return pane.height;
}

void lesson_draw(Canvas *canvas, const Lesson *lesson, int page_number, int width, int height) {
    enum { SPARE_ROWS = 64, MAX_PROSE_WIDTH = 110, MIN_PICTURE_ROWS = 7, ROWS_WITHOUT_GAPS = 10 };
    const PageKind *kind = PAGES[page_number];
    const int stages = lesson_stage_count(lesson, page_number);
    const Page page = {lesson, work_out(lesson->example), min_int(lesson->stage, stages - 1),
                       lesson->stage >= stages - 1};
    const bool is_empty = kind->needs_rise && page.worked.t == 0;
    Pane rest = canvas_reset(canvas, width, height + SPARE_ROWS);
    Text prose = {0};
    (is_empty ? write_no_rise : kind->write)(&page, &prose);

    // The prose is drawn once only to count its rows.
    int prose_rows =
        pane_wrap(pane_part(rest, 0, 0, MAX_PROSE_WIDTH, rest.height), ROLE_TEXT, prose.bytes);
    pane_fill(rest, ' ', ROLE_TEXT);
    // The picture must keep its size from one stage to the next.
    if (stages > 1)
        prose_rows =
            max_int(prose_rows, STAGED_PROSE_CHARACTERS / min_int(width, MAX_PROSE_WIDTH) + 1);
    pane_take_top(&rest, pane_wrap(rest, ROLE_HEADING, title_of(page_number).text));
    const int free_rows = height - rest.y - prose_rows;
    const int gap = free_rows > ROWS_WITHOUT_GAPS + 1;
    pane_take_top(&rest, gap);
    const Pane picture =
        pane_part(rest, 0, 0, rest.width, max_int(MIN_PICTURE_ROWS, free_rows - 2 * gap));
    const int rows = (is_empty ? draw_no_rise : kind->draw)(&page, picture);
    pane_take_top(&rest, rows + (rows + gap < free_rows));
    pane_wrap(pane_part(rest, 0, 0, MAX_PROSE_WIDTH, rest.height), ROLE_TEXT, prose.bytes);
    text_free(&prose);
}
