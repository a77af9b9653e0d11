// The order of the lesson's pages, and the layout of a page.
#include "draw/lesson.h"

#include "draw/lesson/page.h"
#include "settings/format.h"

#include <math.h>
#include <string.h>

static const PageKind *const PAGES[] = {
    &PAGE_QUESTION,  &PAGE_FRAMES,   &PAGE_ROUNDING, [LESSON_DERIVE_PAGE] = &PAGE_STACK,
    &PAGE_RECTANGLE, &PAGE_TRIANGLE, &PAGE_COPY,     &PAGE_SUBTRACT,
    &PAGE_ORDERS,    &PAGE_TEXTBOOK, &PAGE_TRAPS,    &PAGE_OWN_JUMP,
    &PAGE_RECAP};
_Static_assert(COUNT_OF(PAGES) == LESSON_PAGES, "every page is counted");

WorkedJump work_out(Plain plain) {
    double t = plain_rising_frames(plain);
    double ratio = plain_ratio(plain);
    return (WorkedJump){.plain = plain,
                        .formula = formula_text(plain.order),
                        .ratio = ratio,
                        .t = (int)t,
                        .remainder = t > 0 && ratio != t ? plain_climb(plain, t) : 0,
                        .units = plain_gravity_coefficient(plain.order, t),
                        .height = plain_height(plain)};
}

Phrase format_short(double value) {
    Phrase exact = format_number(value);
    return strlen(exact.text) <= 9 ? exact : format_digits(value, 5);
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

bool lesson_page_is_textbook(int page) {
    return PAGES[page] == &PAGE_TEXTBOOK;
}

static void write_no_rise(const Page *page, Text *prose) {
    const WorkedJump *worked = &page->worked;
    text_printf(
        prose,
        "Frame 1 would climb %s, which is not upward. No frame rises, so t and the height h are "
        "both 0, and there is nothing to draw. Raise the force to get a jump.",
        no_wrap("%s = %s", worked->formula->first_climb,
                format_short(plain_climb(worked->plain, 1)).text)
            .text);
}

void lesson_draw(Canvas *canvas, const Lesson *lesson, int page_number, int width, int height) {
    enum { SPARE_ROWS = 64, MAX_PROSE_WIDTH = 76, MIN_PICTURE_ROWS = 7 };
    const PageKind *kind = PAGES[page_number];
    const int stages = lesson_stage_count(lesson, page_number);
    const Page page = {lesson, work_out(lesson->example), min_int(lesson->stage, stages - 1),
                       lesson->stage >= stages - 1};
    const bool is_empty = kind->needs_rise && page.worked.t == 0;
    Pane rest = canvas_reset(canvas, width, height + SPARE_ROWS);
    Text prose = {0};
    (is_empty ? write_no_rise : kind->write)(&page, &prose);

    // The prose is drawn once only to count its rows.
    const Pane column = pane_part(rest, 0, 0, MAX_PROSE_WIDTH, rest.height);
    const int prose_rows = pane_wrap(column, ROLE_TEXT, prose.bytes);
    pane_fill(rest, ' ', ROLE_TEXT);
    pane_take_top(
        &rest, pane_wrap(rest, ROLE_HEADING,
                         phrase("%d of %d: %s", page_number + 1, LESSON_PAGES, kind->title).text));
    const int free_rows = height - rest.y - prose_rows;
    const int gap = free_rows >= MIN_PICTURE_ROWS + 3;
    pane_take_top(&rest, gap);
    if (!is_empty) {
        int rows = kind->draw(&page, pane_part(rest, 0, 0, rest.width,
                                               max_int(MIN_PICTURE_ROWS, free_rows - 2 * gap)));
        pane_take_top(&rest, rows + (rows + gap < free_rows));
    }
    pane_wrap(pane_part(rest, 0, 0, MAX_PROSE_WIDTH, rest.height), ROLE_TEXT, prose.bytes);
    text_free(&prose);
}
