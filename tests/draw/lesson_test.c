// Every page of the lesson is true, cell for cell, and fits a projector.
#include "draw/lesson.h"
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// What a 60x20 screen leaves for a page.
enum { WIDTH = 59, HEIGHT = 15 };
enum {
    QUESTION,
    FRAMES,
    ROUNDING,
    STACK,
    RECTANGLE,
    TRIANGLE,
    COPY,
    SUBTRACT,
    ORDERS,
    TEXTBOOK,
    TRAPS,
    OWN_JUMP,
    RECAP
};

static const double EDGES[][2] = {{16, 3},    {6, 2}, {10, 3},        {1, 3},
                                  {900, 0.5}, {0, 1}, {6.5, 0.21875}, {1234.567, 0.2469135}};
static Canvas canvas;

static const char *drawn(void) {
    static Text text;
    text_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return text_string(&text);
}

// The page's words as one line, so that a phrase is found wherever it wraps.
static const char *page_of(Plain example, int page) {
    static Text prose;
    static Study own;
    own = own.jump.model ? own : study_from("");
    lesson_draw(&canvas, &(Lesson){example, &own, INT_MAX, 0, true}, page, WIDTH, HEIGHT);
    text_truncate(&prose, 0);
    for (const char *at = drawn(); *at; at++)
        text_add_char(&prose, (char)(*at == '\n' ? ' ' : *at));
    return prose.bytes;
}

// In the picture's rows, which start with a frame number. A "/" is a half.
static double count_cells(char glyph) {
    double count = 0;
    for (int y = 1; y < HEIGHT; y++) {
        bool is_row = canvas_at(&canvas, 0, y).glyph == ' ' &&
                      strchr("0123456789", canvas_at(&canvas, 5, y).glyph);
        for (int x = 8; is_row && x < WIDTH; x++) {
            Cell cell = canvas_at(&canvas, x, y);
            count += cell.role == ROLE_TEXT ? 0
                     : cell.glyph == glyph  ? 1
                     : cell.glyph == '/'    ? 0.5
                                            : 0;
        }
    }
    return count;
}

static void pictures_hold_exactly_the_triangles_cells(void **state) {
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        for (int quarters = 5; quarters <= 24; quarters++) {
            const Plain plain = {quarters * 0.075, 0.3, order};
            int t = (quarters - 2 * (int)order + 3) / 4;
            double triangle = t * (t - 1 + (int)order) / 2.0;
            page_of(plain, TRIANGLE);
            assert_near(count_cells('g'), triangle, 0);
            page_of(plain, COPY);
            assert_near(count_cells('g'), triangle, 0);
            assert_near(count_cells('o'), triangle, 0);
            page_of(plain, RECTANGLE);
            assert_int_equal(count_cells('='), t * (quarters / 4));
            assert_int_equal(count_cells('.'), quarters % 4 ? t : 0);
        }
    }
}

static void each_figure_is_that_of_the_loop(void **state) {
    (void)state;
    for (int i = 0; i < 6 * ORDER_COUNT; i++) {
        const Plain plain = {EDGES[i / ORDER_COUNT][0], EDGES[i / ORDER_COUNT][1],
                             (Order)(i % ORDER_COUNT)};
        double height = 0, last = 0;
        int t = 0;
        for (; plain.force - plain.gravity * (t + (int)plain.order / 2.0) > 0; t++)
            height += last = plain.force - plain.gravity * (t + (int)plain.order / 2.0);
        for (int page = FRAMES; page <= SUBTRACT && t == 0; page++)
            assert_contains(page_of(plain, page), "No frame rises");
        const double unrounded = plain.force * plain.force / 2 / plain.gravity;
        if (plain.force > 0)
            assert_contains(page_of(plain, TEXTBOOK), height == unrounded  ? "also reaches"
                                                      : height > unrounded ? " more."
                                                                           : " less.");
        if (t == 0) {
            assert_contains(page_of(plain, ORDERS), "no frame rises");
            continue;
        }
        assert_contains(page_of(plain, FRAMES),
                        phrase("t = %d, and the height is h = %.10g.", t, height).text);
        assert_contains(page_of(plain, FRAMES), last < plain.gravity
                                                    ? phrase("remainder of %g,", last).text
                                                    : "last whole g");
        assert_contains(page_of(plain, ROUNDING), last == plain.gravity      ? "all three agree"
                                                  : last < plain.gravity / 2 ? "as here"
                                                                             : "by luck");
        assert_contains(page_of(plain, SUBTRACT), phrase("%g = %.10g.", last, height).text);
        assert_contains(page_of(plain, ORDERS), phrase("t %d, h %.10g", t, height).text);
    }
}

static void the_slivers_are_on_the_side_of_the_error_and_shrink(void **state) {
    const Study own = study_from("");
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order += ORDER_GRAVITY_FIRST) {
        int before = INT_MAX;
        for (int halvings = 0; halvings <= LESSON_MAX_HALVINGS; halvings++) {
            int count[ROLE_COUNT] = {0};
            lesson_draw(&canvas, &(Lesson){{16, 3, order}, &own, 0, halvings, true}, TEXTBOOK,
                        WIDTH, HEIGHT);
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                count[canvas.cells[i].role]++;
            int slivers = count[order == ORDER_MOVE_FIRST ? ROLE_GAIN : ROLE_LOSS];
            assert_true(slivers > 0 && slivers < before);
            assert_int_equal(count[ROLE_GAIN] + count[ROLE_LOSS], slivers);
            before = slivers;
        }
    }
}

static void assert_fits(Plain example, const Study *own, int width, int height) {
    for (int page = 0; page < LESSON_PAGES; page++) {
        Lesson lesson = {example, own, 0, 0, true};
        for (; lesson.stage < lesson_stage_count(&lesson, page); lesson.stage++) {
            lesson_draw(&canvas, &lesson, page, width, height);
            if (canvas.clipped_glyphs > 0 || canvas_used_rows(&canvas) > height)
                FAIL_TEST("this does not fit:\n%s", drawn());
        }
    }
}

static void every_page_keeps_its_picture_and_its_sentence_together(void **state) {
    Random random = {9};
    Study own = study_from("");
    Error error;
    (void)state;
    for (int i = 0; i < COUNT_OF(EDGES) * ORDER_COUNT; i++) {
        const Plain plain = {EDGES[i / ORDER_COUNT][0], EDGES[i / ORDER_COUNT][1],
                             (Order)(i % ORDER_COUNT)};
        assert_fits(plain, &own, WIDTH, HEIGHT);
        assert_fits(plain, &own, 79, 19);
    }
    for (int i = 0; i < 300; i++) {
        Settings settings = preset_at(i) ? preset_settings(preset_at(i)) : random_jump(&random);
        assert_ok(study_make(&settings, &own, &error), error);
        assert_fits(lesson_plain_of(&own), &own, WIDTH, HEIGHT);
    }
}

static void the_learners_own_jump_comes_last_with_its_caveat(void **state) {
    (void)state;
    const char *text = output_of("jumptune explain --preset celeste | tr '\\n' ' '");
    // 105 and 900 a second at 60 Hz.
    assert_true(strstr(text, "f = 16") < strstr(text, "f = 1.75, g = 0.25"));
    assert_contains(text, "not exact for your jump");
    assert_contains(output_of("jumptune explain --force 10 --gravity 3"), "4  .  ");
    // The article's figures.
    assert_contains(page_of((Plain){6.5, 0.21875, ORDER_MOVE_FIRST}, TRAPS),
                    "93.28125 where the height is 93.34375");
}

static void a_wrong_guess_is_told_its_mistake(void **state) {
    const Plain plain = {EXAMPLE_FORCE, EXAMPLE_GRAVITY, ORDER_MOVE_FIRST};
    (void)state;
    assert_contains(lesson_judge_frames(plain, 6).text, "Right");
    assert_contains(lesson_judge_frames(plain, 5).text, "floor or round");
    assert_lacks(lesson_judge_frames((Plain){17, 3, ORDER_MOVE_FIRST}, 5).text, "or round");
    assert_contains(lesson_judge_height(plain, 16 + 13 + 10 + 7 + 4 + 1).text, "Right");
    assert_contains(lesson_judge_height(plain, 16 + 13 + 10 + 7 + 4).text, "floor");
    assert_contains(lesson_judge_height(plain, 42.67).text, "textbook");
    assert_contains(lesson_judge_height(plain, 16 * 6 - 3 * 6 * 6 / 2.0).text, "t*t");
    assert_contains(lesson_judge_height(plain, 13 + 10 + 7 + 4 + 1).text, "gravity-first");
}

static void the_worksheets_key_is_right_for_any_seed(void **state) {
    (void)state;
    for (int seed = 0; seed < 20; seed++) {
        const char *key = output_of("jumptune explain --answers --seed %d", seed);
        for (int number = 1; number <= 5; number++) {
            char *at = strstr(key, phrase("\n%d.  f = ", number).text);
            assert_non_null(at);
            long speed = strtol(at + strlen("\n1.  f = "), &at, 10),
                 gravity = strtol(at + strlen(", g = "), &at, 10), height = 0;
            for (speed -= at[2] == 'g' ? gravity : 0; speed > 0; speed -= gravity)
                height += speed;
            const char *answer =
                strstr(at, phrase("= %ld%s", height, number == 1 ? "." : "\n").text);
            assert_true(answer && answer < strstr(at, phrase("\n%d.  ", number + 1).text));
        }
    }
    assert_lacks(output_of("jumptune explain --worksheet | tee one"), "The climbs are");
    output_of("jumptune explain --worksheet --seed 1 | cmp - one && ! jumptune explain --worksheet "
              "--seed 2 | cmp -s - one");
    assert_refused(run("jumptune explain --seed x"), 2, "whole number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(pictures_hold_exactly_the_triangles_cells),
        scratch_test(each_figure_is_that_of_the_loop),
        scratch_test(the_slivers_are_on_the_side_of_the_error_and_shrink),
        scratch_test(every_page_keeps_its_picture_and_its_sentence_together),
        scratch_test(the_learners_own_jump_comes_last_with_its_caveat),
        scratch_test(a_wrong_guess_is_told_its_mistake),
        scratch_test(the_worksheets_key_is_right_for_any_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
