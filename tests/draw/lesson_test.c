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
    LEDGE,
    FRAMES,
    ROUNDING,
    STACK,
    RECTANGLE,
    TRIANGLE,
    COPY,
    SUBTRACT,
    GRAVITY_FIRST,
    AVERAGE,
    TEXTBOOK,
    SPRING,
    RECAP,
    RATES,
    BUTTON,
    OWN_JUMP
};

// The first SHORT_EDGES have figures of few digits.
enum { SHORT_EDGES = 7 };
static const double EDGES[][2] = {{16, 3}, {6, 2},         {15, 3},
                                  {10, 3}, {1, 3},         {900, 0.5},
                                  {0, 1},  {6.5, 0.21875}, {1234.567, 0.2469135}};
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

static Plain edge_at(int index) {
    const double *edge = EDGES[index / ORDER_COUNT];
    return (Plain){edge[0], edge[1], (Order)(index % ORDER_COUNT)};
}

typedef struct {
    int t;
    double height, last_climb;
} Rise;

// Runs the game's loop for at most that many frames.
static Rise rise_of(Plain plain, int frames) {
    Rise rise = {0};
    double climb = plain.force - plain.gravity * (int)plain.order / 2;
    while (climb > 1e-9 && rise.t < frames) {
        rise = (Rise){rise.t + 1, rise.height + climb, climb};
        climb -= plain.gravity;
    }
    return rise;
}

// In the picture's rows that start with a frame number. A cell with a "/" is half lost.
static double count_cells(char glyph) {
    double count = 0;
    for (int y = 1; y < HEIGHT; y++) {
        if (canvas_at(&canvas, 0, y).glyph != ' ' ||
            !strchr("0123456789", canvas_at(&canvas, 5, y).glyph))
            continue;
        for (int x = 7; x < WIDTH; x++) {
            const Cell cell = canvas_at(&canvas, x, y);
            const bool starts_cell = canvas_at(&canvas, x - 1, y).glyph == ' ';
            const bool is_after_loss = canvas_at(&canvas, x - 1, y).glyph == 'g';
            if (cell.glyph == glyph && starts_cell)
                count++;
            else if (cell.glyph == '/' && glyph == 'g')
                count += is_after_loss ? -0.5 : 0.5;
            else if (cell.glyph == '/' && glyph == 'o')
                count += 0.5;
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
    for (int i = 0; i < SHORT_EDGES * ORDER_COUNT; i++) {
        const Plain plain = edge_at(i);
        const Rise rise = rise_of(plain, INT_MAX);
        if (plain.order != ORDER_MOVE_FIRST)
            assert_contains(page_of(plain, plain.order == ORDER_AVERAGE ? AVERAGE : GRAVITY_FIRST),
                            phrase("t=%d, h=%.10g", rise.t, rise.height).text);
        if (rise.t > 0)
            assert_contains(page_of(plain, TEXTBOOK), phrase("h = %.10g.", rise.height).text);
        for (int page = FRAMES; page <= SUBTRACT && rise.t == 0; page++)
            assert_contains(page_of(plain, page), "No frame rises");
        if (rise.t == 0)
            continue;
        assert_contains(page_of(plain, FRAMES), phrase("t = %d frame", rise.t).text);
        assert_contains(page_of(plain, FRAMES), phrase("h = %.10g.", rise.height).text);
        assert_contains(page_of(plain, SUBTRACT),
                        phrase("%g = %.10g.", rise.last_climb, rise.height).text);
        if (rise.last_climb == plain.gravity)
            assert_contains(page_of(plain, ROUNDING), "all three agree");
        else
            assert_contains(page_of(plain, ROUNDING),
                            rise.last_climb < plain.gravity / 2 ? "as here" : "by luck");
        const Rise tap = rise_of(plain, max_int(1, rise.t / 3));
        assert_contains(page_of(plain, BUTTON), phrase("h = %.10g ", tap.height).text);
    }
}

static void the_ledge_lies_between_the_textbook_and_the_game(void **state) {
    (void)state;
    for (int i = 0; i < SHORT_EDGES * ORDER_COUNT; i++) {
        const Plain plain = edge_at(i);
        const Rise rise = rise_of(plain, INT_MAX);
        const double textbook = plain.force * plain.force / 2 / plain.gravity;
        if (rise.t == 0)
            continue;
        assert_contains(page_of(plain, LEDGE),
                        textbook < rise.height ? "and misses" : "and reaches");
        const char *last = page_of(plain, FRAMES);
        if (rise.height == textbook)
            assert_contains(last, "as the textbook said");
        else
            assert_contains(last, rise.height > textbook ? "He reaches" : "He misses");
    }
}

static void the_springs_force_reaches_five_bodies_in_the_loop(void **state) {
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        const char *result = strstr(page_of((Plain){16, 3, order}, SPRING), ") / 7 = ");
        assert_non_null(result);
        const double force = strtod(result + strlen(") / 7 = "), NULL);
        assert_near(rise_of((Plain){force, 3, order}, INT_MAX).height, 5 * 14, 1e-9);
    }
}

static void shorter_frames_bring_the_height_toward_the_textbooks(void **state) {
    (void)state;
    // Twice the rate: half the force and a quarter of the gravity.
    assert_contains(
        page_of((Plain){16, 3, ORDER_MOVE_FIRST}, RATES),
        phrase(" %g ", rise_of((Plain){8, 0.75, ORDER_MOVE_FIRST}, INT_MAX).height).text);
}

static void the_textbooks_line_halves_a_cell_of_each_row(void **state) {
    (void)state;
    // From 13 down to 10 the average is 11.5.
    assert_contains(page_of((Plain){16, 3, ORDER_MOVE_FIRST}, TEXTBOOK),
                    "2 ggg +\\= === === === .        11.5       13");
    assert_contains(page_of((Plain){16, 3, ORDER_GRAVITY_FIRST}, TEXTBOOK),
                    "2 ggg g\\x === === === .        11.5       10");
}

static void the_recap_is_at_most_18_presses_away(void **state) {
    const Lesson lesson = {.example = {EXAMPLE_FORCE, EXAMPLE_GRAVITY, ORDER_MOVE_FIRST}};
    int presses = 0;
    (void)state;
    for (int page = 0; page < RECAP; page++)
        presses += lesson_stage_count(&lesson, page);
    assert_in_range(presses, RECAP, 18);
}

static void pictures_grow_to_fill_a_projector(void **state) {
    enum { LARGE_WIDTH = 159, LARGE_HEIGHT = 45 };
    const Study own = study_from("");
    (void)state;
    for (int i = 0; i < SHORT_EDGES * ORDER_COUNT; i++) {
        const Lesson lesson = {edge_at(i), &own, INT_MAX, 0, true};
        for (int page = 0; page < LESSON_PAGES; page++) {
            lesson_draw(&canvas, &lesson, page, LARGE_WIDTH, LARGE_HEIGHT);
            if (canvas_used_rows(&canvas) < LARGE_HEIGHT * 2 / 3)
                FAIL_TEST("this does not fill the screen:\n%s", drawn());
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
        const Plain plain = edge_at(i);
        assert_fits(plain, &own, 159, 45);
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
    assert_contains(output_of("jumptune explain --force 10 --gravity 3"), "10 + 7 + 4 + 1");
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
        scratch_test(the_ledge_lies_between_the_textbook_and_the_game),
        scratch_test(the_springs_force_reaches_five_bodies_in_the_loop),
        scratch_test(shorter_frames_bring_the_height_toward_the_textbooks),
        scratch_test(the_textbooks_line_halves_a_cell_of_each_row),
        scratch_test(the_recap_is_at_most_18_presses_away),
        scratch_test(pictures_grow_to_fill_a_projector),
        scratch_test(every_page_keeps_its_picture_and_its_sentence_together),
        scratch_test(the_learners_own_jump_comes_last_with_its_caveat),
        scratch_test(a_wrong_guess_is_told_its_mistake),
        scratch_test(the_worksheets_key_is_right_for_any_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
