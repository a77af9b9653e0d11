#include "draw/lesson.h"

#include "draw/lesson/sheet.h"
#include "settings/format.h"

#include <math.h>

static const struct {
    const char *title;
    void (*draw)(Sheet *sheet);
    bool draws_cells;
} PAGES[LESSON_PAGES] = {
    {"Why ceil: leftover speed still gets a frame", page_why_ceil, false},
    {"The loop", page_loop, false},
    {"Count the frames that rise", page_count, true},
    {"Without gravity: a rectangle", page_rectangle, true},
    {"Gravity takes out a triangle", page_triangle, true},
    {"Two triangles make a rectangle", page_two_triangles, true},
    {"Subtract, factor and check", page_subtract, false},
    {"What the order changes", page_orders, false},
};

static bool is_too_long(Plain plain) {
    return plain_rising_frames(plain) > FRAME_LIMIT - 2;
}

static Plain small_jump(Order order) {
    return (Plain){SMALL_FORCE, SMALL_GRAVITY, order};
}

// Drag can keep a real flight short while the plain jump beneath it would never end.
static Plain plain_to_teach(const Study *study) {
    return is_too_long(study->plain) ? small_jump(study->plain.order) : study->plain;
}

int lesson_loop_turns(const Study *study) {
    return (int)plain_rising_frames(plain_to_teach(study));
}

static void write_caveat(const Sheet *sheet, Text *out) {
    const Study *study = sheet->study;
    Plain plain = sheet->yours.plain;
    Phrase numbers =
        phrase("f~=~%s%s, g~=~%s", show(plain.force).text,
               study->jump.model->launches || is_too_long(study->plain) ? "" : " (top speed)",
               show(plain.gravity).text);
    if (is_too_long(study->plain))
        text_printf(out, "The plain jump beneath yours is too long to loop, so this is %s.",
                    numbers.text);
    else if (study->rounding_gain != 0)
        text_printf(out, "%s This is the plain jump, per frame: %s.", formula_rounding(study).text,
                    numbers.text);
    else if (study->complication)
        text_printf(
            out,
            "The formula misses your jump: %s. This is the plain jump beneath it, per frame: %s.",
            study->complication, numbers.text);
    else if (plain.force != study->jump.force || plain.gravity != study->jump.gravity)
        text_printf(out, "Your jump, converted to per-frame units: %s.", numbers.text);
}

static void draw_heading(Sheet *sheet, int page) {
    Text heading = {0};
    if (page >= LESSON_FIRST_DERIVE_PAGE)
        text_printf(&heading, "Step %d of %d: ", page, LESSON_PAGES - LESSON_FIRST_DERIVE_PAGE);
    text_add(&heading, PAGES[page].title);
    pane_take_top(&sheet->rest, pane_wrap(sheet->rest, ROLE_HEADING, heading.bytes));

    text_truncate(&heading, 0);
    if (page == 0 || sheet->options.repeats_caveat || sheet->study->complication)
        write_caveat(sheet, &heading);
    int rows = pane_wrap(sheet->rest, ROLE_WARNING, heading.bytes);
    pane_take_top(&sheet->rest, max_int(page > 0, rows));
    text_free(&heading);
}

static void draw_stand_in_notice(Sheet *sheet) {
    const char *why = sheet->yours.t == 0 ? "Your jump never rises" : "Yours is too big to draw";
    Phrase notice =
        phrase("%s, so this is f~=~%s, g~=~%s.%s", why, show(SMALL_FORCE).text,
               show(SMALL_GRAVITY).text, sheet->options.has_keys ? " Press z to use them." : "");
    pane_take_top(&sheet->rest, pane_wrap(sheet->rest, ROLE_TEXT, notice.text));
}

void lesson_draw(Canvas *canvas, const Study *study, int page, LessonOptions options) {
    enum { OVERFLOW_ROWS = 64 };
    Sheet sheet = {.rest = canvas_reset(canvas, options.width, options.height + OVERFLOW_ROWS),
                   .options = options,
                   .study = study,
                   .words = formula_wording(study->plain.order),
                   .yours = proof_of(plain_to_teach(study))};
    sheet.stand_in = sheet.yours.t == 0 || sheet.yours.t > sheet_frames_that_fit(&sheet);
    sheet.drawn = sheet.stand_in ? proof_of(small_jump(study->plain.order)) : sheet.yours;
    draw_heading(&sheet, page);
    PAGES[page].draw(&sheet);
    if (sheet.stand_in && PAGES[page].draws_cells)
        draw_stand_in_notice(&sheet);
}
