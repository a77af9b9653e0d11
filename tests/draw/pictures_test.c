// The lesson and the stack are true, cell for cell, and fit.
#include "draw/lesson.h"
#include "draw/overview.h"
#include "draw/stack.h"
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"

#include <string.h>

// What an 80x24 screen leaves for a page.
enum { WIDTH = 79, HEIGHT = 18 };
enum { WHY_CEIL, LOOP, COUNTING, RECTANGLE, TRIANGLE, TWO_TRIANGLES, SUBTRACT, ORDERS };

static const char *const ORDER_NAMES[] = {"move-first", "average", "gravity-first"};
static Canvas canvas;

static const char *drawn(void) {
    static Text text;
    text_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return text_string(&text);
}

static const char *page_of(const Study *study, int page) {
    lesson_draw(&canvas, study, page, (LessonOptions){WIDTH, HEIGHT, 0, true, true});
    return drawn();
}

// The page's words as one line, so that a phrase is found wherever it wraps.
static const char *prose_of(const Study *study, int page) {
    static Text prose;
    text_truncate(&prose, 0);
    lesson_draw(&canvas, study, page, (LessonOptions){40, HEIGHT, 0, true, true});
    for (const char *at = drawn(); *at; at++)
        text_add_char(&prose, (char)(*at == '\n' ? ' ' : *at));
    return prose.bytes;
}

static Study plain_study(const char *numbers, Order order) {
    return study_from(phrase("%s --order %s", numbers, ORDER_NAMES[order]).text);
}

// Within the first `width` columns of the rows that start with a frame number. A "/" is a half.
static double count_cells(char glyph, int width) {
    double count = 0;
    for (const char *line = drawn(); *line; line = strchr(line, '\n') + 1) {
        size_t indent = strspn(line, " ");
        size_t digits = strspn(line + indent, "0123456789");
        bool is_row = indent > 0 && digits > 0 && indent + digits <= 4 &&
                      strncmp(line + indent + digits, " frame", 6) != 0;
        for (size_t x = indent + digits; is_row && (int)x < width && line[x] != '\n'; x++)
            count += line[x] == glyph ? 1 : line[x] == '/' ? 0.5 : 0;
    }
    return count;
}

static void the_defaults_show_the_articles_figures(void **state) {
    static const struct {
        int page;
        const char *figure;
    } FIGURES[] = {{WHY_CEIL, "29.714"},         {WHY_CEIL, "(#) of 0.15625"},
                   {WHY_CEIL, "29   99.6875"},   {WHY_CEIL, "30  99.84375"},
                   {WHY_CEIL, "99.8214"},        {WHY_CEIL, "96.5714"},
                   {RECTANGLE, "195"},           {TWO_TRIANGLES, "435"},
                   {SUBTRACT, "195 - 95.15625"}, {SUBTRACT, "h = (f - (t-1)*g/2) * t"},
                   {ORDERS, "93.34375"},         {ORDERS, "93.28125"}};
    Study study = study_from("");
    (void)state;
    for (int i = 0; i < COUNT_OF(FIGURES); i++)
        assert_contains(page_of(&study, FIGURES[i].page), FIGURES[i].figure);
}

static void unscaled_pictures_hold_exactly_the_triangles_cells(void **state) {
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        for (int quarters = 5; quarters <= 40; quarters++) {
            Study study =
                plain_study(phrase("--force %d*0.075 --gravity 0.3", quarters).text, order);
            int t = (quarters - 2 * (int)order + 3) / 4;
            double triangle = t * (t - 1 + (int)order) / 2.0;
            int picture = 6 + 2 * (t + 1);
            page_of(&study, TRIANGLE);
            assert_near(count_cells('g', picture), triangle, 0);
            page_of(&study, TWO_TRIANGLES);
            assert_near(count_cells('g', picture), triangle, 0);
            assert_near(count_cells('o', picture), triangle, 0);
            page_of(&study, RECTANGLE);
            assert_int_equal(count_cells('-', picture), t * (quarters / 4));
            assert_int_equal(count_cells('.', picture), quarters % 4 ? t : 0);
            stack_draw(canvas_reset(&canvas, 32, 14), &study, -1);
            assert_near(count_cells('g', 4 + t + 1), triangle, 0);
        }
    }
}

static void a_scaled_stack_says_so_and_keeps_its_last_row(void **state) {
    (void)state;
    Study study = study_from("--force 4999.25 --gravity 1");
    stack_draw(canvas_reset(&canvas, 34, 14), &study, -1);
    assert_contains(drawn(), "of 5000 frames, scaled");
    assert_contains(drawn(), "\n 5000 ggg");
    assert_contains(drawn(), "g-    0.3\n");
}

static void the_stack_shows_real_gains_and_losses(void **state) {
    (void)state;
    // The moves are 2, 4, 6 under thrust, and then 5 down to 1.
    Study study =
        study_from("--model thrust --force 3 --gravity 1 --hold-time 3 --order gravity-first");
    stack_draw(canvas_reset(&canvas, 34, 14), &study, -1);
    assert_int_equal(count_of(drawn(), "+2.00"), 3);
    assert_int_equal(count_of(drawn(), "-1.00"), 5);
    assert_lacks(drawn(), "gg");
}

static void the_words_are_true_at_the_edges(void **state) {
    (void)state;
    Study whole = study_from("--force 2.1 --gravity 0.3");
    assert_contains(prose_of(&whole, WHY_CEIL), "7 pieces of 0.3, with no remainder");
    assert_contains(prose_of(&whole, WHY_CEIL), "floor and ceil agree");
    assert_lacks(page_of(&whole, WHY_CEIL), "#");
    assert_contains(prose_of(&whole, ORDERS), "moves by 0");

    Study weak = study_from("--force 0.1 --gravity 0.5");
    assert_contains(prose_of(&weak, WHY_CEIL), "not one whole piece");
    assert_contains(prose_of(&weak, TWO_TRIANGLES), "both triangles are empty");

    for (Order order = 0; order < ORDER_COUNT; order++) {
        Study grounded = plain_study(
            order == ORDER_MOVE_FIRST ? "--force 0" : "--force 0.1 --gravity 0.5", order);
        assert_contains(prose_of(&grounded, WHY_CEIL), "No frame climbs");
        assert_contains(prose_of(&grounded, TRIANGLE), "Your jump never rises");
        assert_contains(prose_of(&grounded, SUBTRACT), "gives the same");
    }
    Study tall = study_from("--force 5000 --gravity 1");
    assert_contains(page_of(&tall, TWO_TRIANGLES), "12497500");
    assert_contains(page_of(&tall, TWO_TRIANGLES), "too big to draw");
}

static void a_jump_that_is_not_plain_says_so_and_teaches_the_one_beneath(void **state) {
    (void)state;
    // 105 and 900 a second at 60 Hz.
    Study celeste = study_from("--preset celeste");
    for (int page = 0; page < LESSON_PAGES; page++)
        assert_contains(prose_of(&celeste, page),
                        "plain jump beneath it, per frame: f = 1.75, g = 0.25");
    Study mario = study_from("--preset mario");
    assert_lacks(prose_of(&mario, WHY_CEIL), "beneath");
    mario = study_from("--preset mario --hold 5");
    assert_contains(prose_of(&mario, WHY_CEIL), "let go early");
}

static void assert_lesson_fits(const Study *study) {
    for (int page = 0; page < LESSON_PAGES; page++) {
        const char *text = page_of(study, page);
        if (canvas.cut_off > 0 || canvas_used_rows(&canvas) > HEIGHT)
            FAIL_TEST("this does not fit:\n%s", text);
    }
}

static void every_page_fits_80x24(void **state) {
    static const char *const EDGES[] = {"",
                                        "--force 0",
                                        "--force 0.1 --gravity 0.5",
                                        "--force 4 --gravity 1",
                                        "--force 10 --gravity 1",
                                        "--force 5000 --gravity 1",
                                        "--force 900 --gravity 0.5",
                                        "--force 0.42 --gravity 0.08",
                                        "--force 1234.567 --gravity 0.2469135",
                                        "--force 128/30 --gravity 128/900"};
    Random random = {9};
    Study study;
    Error error;
    (void)state;
    for (int i = 0; i < COUNT_OF(EDGES) * ORDER_COUNT; i++) {
        study = plain_study(EDGES[i / ORDER_COUNT], (Order)(i % ORDER_COUNT));
        assert_lesson_fits(&study);
    }
    for (int i = 0; i < 400; i++) {
        Settings settings = preset_at(i) ? preset_settings(preset_at(i)) : random_jump(&random);
        assert_ok(study_make(&settings, &study, &error), error);
        assert_lesson_fits(&study);
    }
}

static void the_overview_cuts_nothing_off_at_any_size(void **state) {
    Random random = {10};
    (void)state;
    for (int i = 0; i < 400; i++) {
        Settings settings = preset_at(i) ? preset_settings(preset_at(i)) : random_jump(&random);
        Study study;
        Error error;
        Axes axes = {0};
        if (i % 4 == 3)
            settings.value[SET_LEDGE] = number_value(random_between(&random, -5, 20));
        assert_ok(study_make(&settings, &study, &error), error);
        overview_draw(
            canvas_reset(&canvas, random_int(&random, 39, 200), random_int(&random, 6, 60)), &study,
            (ArcOptions){&axes, NULL, i % 2 == 0, -1, -1});
        if (canvas.cut_off > 0 || (study.outcome.apex_frame > 0 && !strchr(drawn(), 'A')))
            FAIL_TEST("something is cut off:\n%s", drawn());
    }
}

static void an_axis_holds_still_until_it_must_move(void **state) {
    (void)state;
    Axis axis = {0};
    axis_fit(&axis, (AxisNeed){0, 99.84, 12, 2, 0, false});
    const Axis first = axis;
    for (int height = 60; height <= 120; height++) {
        axis_fit(&axis, (AxisNeed){0, height, 12, 2, 0, false});
        assert_near(axis_cells_per_unit(&axis), axis_cells_per_unit(&first), 0);
    }
    axis_fit(&axis, (AxisNeed){0, 140, 12, 2, 0, false});
    assert_true(140 * axis_cells_per_unit(&axis) <= 12);
    axis_fit(&axis, (AxisNeed){0, 20, 12, 2, 0, false});
    assert_true(20 * axis_cells_per_unit(&axis) >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_show_the_articles_figures),
        cmocka_unit_test(unscaled_pictures_hold_exactly_the_triangles_cells),
        cmocka_unit_test(a_scaled_stack_says_so_and_keeps_its_last_row),
        cmocka_unit_test(the_stack_shows_real_gains_and_losses),
        cmocka_unit_test(the_words_are_true_at_the_edges),
        cmocka_unit_test(a_jump_that_is_not_plain_says_so_and_teaches_the_one_beneath),
        cmocka_unit_test(every_page_fits_80x24),
        cmocka_unit_test(the_overview_cuts_nothing_off_at_any_size),
        cmocka_unit_test(an_axis_holds_still_until_it_must_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
