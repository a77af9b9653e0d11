// The plot and the stack are true, can be read, and fit.
#include "draw/comparison.h"
#include "draw/formula.h"
#include "draw/frames.h"
#include "draw/overview.h"
#include "draw/stack.h"
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

// What an 80x24 screen leaves for a view.
enum { WIDTH = 79, HEIGHT = 17 };

static Canvas canvas;

static const char *drawn(void) {
    static Text text;
    text_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return text_string(&text);
}

static void a_glyph_shows_the_slope_and_the_height_in_its_cell(void **state) {
    (void)state;
    line_draw(canvas_reset(&canvas, 8, 3), 2, (Point){0, 0.55}, (Point){7, 1.425}, LINE_SOLID,
              ROLE_ARC);
    // In eighths, from 0.05 to 0.925 of the way up the cell.
    assert_string_equal(drawn(), "\n__.---''\n");
    line_draw(canvas_reset(&canvas, 8, 4), 3, (Point){0, 3}, (Point){3, 0}, LINE_SOLID, ROLE_ARC);
    assert_string_equal(drawn(), "\\\n \\\n  \\\n");
    line_draw(canvas_reset(&canvas, 8, 3), 2, (Point){0, 0.6}, (Point){7, 0.6}, LINE_DOTTED,
              ROLE_ARC);
    assert_string_equal(drawn(), "\n. . . .\n");
}

static void the_three_orders_give_three_different_arcs(void **state) {
    Canvas arcs[ORDER_COUNT] = {{0}};
    Axes axes = {0};
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Study study =
            study_from(phrase("--order %s", setting_at(SET_ORDER)->choices((int)order)).text);
        Pane arc = overview_draw(canvas_reset(&arcs[order], WIDTH, HEIGHT), &study,
                                 (ArcOptions){.axes = &axes, .cursor = -1, .hold = -1});
        for (Order other = 0; other < order; other++) {
            int differing = 0;
            // Below the heading and the label of the apex.
            for (int i = 2 * arc.width; i < arc.width * arc.height; i++)
                differing += canvas_at(&arcs[order], i % arc.width, i / arc.width).glyph !=
                             canvas_at(&arcs[other], i % arc.width, i / arc.width).glyph;
            assert_true(differing >= 20);
        }
    }
    for (Order order = 0; order < ORDER_COUNT; order++)
        canvas_free(&arcs[order]);
}

static void frames_that_lie_far_apart_are_each_marked(void **state) {
    Axes axes = {0};
    (void)state;
    // 4 and 1 land on frame 9, so there are ten points with the ground.
    Study study = study_from("--force 4 --gravity 1");
    arc_draw(canvas_reset(&canvas, WIDTH, HEIGHT), &study,
             (ArcOptions){.axes = &axes, .cursor = -1, .hold = -1});
    assert_int_equal(count_of(strchr(drawn(), '\n'), "o"), 10);
}

// Each has a colour of its own here, which shows where one has drawn over another.
static void no_curve_in_compare_crosses_another(void **state) {
    static const SettingId COMPARED[] = {SET_FORCE, SET_GRAVITY, SET_ORDER,
                                         SET_MODEL, SET_RATE,    SET_DRAG};
    Study study = study_from("");
    static Comparison comparison;
    (void)state;
    for (int i = 0; i < COUNT_OF(COMPARED); i++) {
        Axes axes = {0};
        compare_setting(&study, COMPARED[i], NAN, EFFORT_FULL, &comparison);
        comparison_draw(canvas_reset(&canvas, WIDTH, HEIGHT), &study, &comparison, &axes);
        const int chart_rows = HEIGHT - comparison.count - 3;
        for (int y = 1; y < chart_rows; y++) {
            for (int x = 6; x < WIDTH - 1; x++) {
                Cell left = canvas_at(&canvas, x, y), right = canvas_at(&canvas, x + 1, y);
                if (left.glyph != ' ' && right.glyph != ' ' && left.role != right.role)
                    FAIL_TEST("two curves touch:\n%s", drawn());
            }
        }
        for (int letter = 0; letter < comparison.count; letter++) {
            bool is_labelled = false;
            for (int cell = WIDTH; cell < (chart_rows + 1) * WIDTH; cell++)
                is_labelled |= canvas_at(&canvas, cell % WIDTH, cell / WIDTH).glyph == 'a' + letter;
            assert_true(is_labelled);
        }
    }
}

static void a_counted_stack_holds_exactly_the_triangles_cells(void **state) {
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        for (int quarters = 5; quarters <= 40; quarters++) {
            Study study = study_from(phrase("--force %d*0.075 --gravity 0.3 --order %s", quarters,
                                            setting_at(SET_ORDER)->choices((int)order))
                                         .text);
            int t = (quarters - 2 * (int)order + 3) / 4;
            double cells = 0;
            stack_draw(canvas_reset(&canvas, 32, 15), &study, -1);
            for (int i = 32; i < 32 * (t + 1); i++)
                cells += canvas.cells[i].glyph == 'g' ? 1 : canvas.cells[i].glyph == '/' ? 0.5 : 0;
            assert_near(cells, t * (t - 1 + (int)order) / 2.0, 0);
        }
    }
}

static void a_scaled_stack_states_its_true_scale(void **state) {
    (void)state;
    for (int i = 0; preset_at(i); i++) {
        Study study = study_from(phrase("--preset %s", preset_name_at(i)).text);
        stack_draw(canvas_reset(&canvas, 34, 8 + i), &study, -1);
        const char *words = strstr(drawn(), "kept; ") ? "kept; " : "A mark is ";
        const char *key = strstr(drawn(), words);
        assert_non_null(key);
        const double scale = strtod(key + strlen(words), NULL);
        for (const char *line = strchr(drawn(), '\n') + 1; *line == ' ';
             line = strchr(line, '\n') + 1) {
            Phrase row = phrase("%.*s", (int)strcspn(line, "\n"), line);
            assert_near(count_of(row.text, "=") * scale, strtod(strrchr(row.text, ' '), NULL),
                        1.1 * scale);
        }
    }
    Study study = study_from("--force 4999.25 --gravity 1");
    stack_draw(canvas_reset(&canvas, 34, 14), &study, -1);
    assert_contains(drawn(), "\n 5000 xxx");
    assert_contains(drawn(), "5000 climbs (10 shown)");
}

static void a_jump_that_never_rises_does_not_land(void **state) {
    int first = 0;
    (void)state;
    Study study = study_from("--force 1 --gravity 3 --order gravity-first");
    frames_draw(canvas_reset(&canvas, 60, HEIGHT), &study, 1, &first);
    assert_lacks(drawn(), "lands");
    assert_contains(drawn(), "never leaves the ground");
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
        const int height = random_int(&random, 6, 60), width = random_int(&random, 39, 200);
        overview_draw(
            canvas_reset(&canvas, width, height), &study,
            (ArcOptions){.axes = &axes, .textbook = i % 2 == 0, .cursor = -1, .hold = -1});
        if (canvas.clipped_glyphs > 0 ||
            (study.outcome.apex_frame > 0 && canvas.height >= 14 && !strstr(drawn(), "apex")))
            FAIL_TEST("something is cut off:\n%s", drawn());
    }
}

static void an_axis_holds_still_until_it_must_move(void **state) {
    (void)state;
    Axis axis = {0};
    axis_fit(&axis, (AxisRange){0, 99.84, 12, 2, 0, false});
    const Axis first = axis;
    for (int height = 60; height <= 110; height++) {
        axis_fit(&axis, (AxisRange){0, height, 12, 2, 0, false});
        assert_near(axis_cells_per_unit(&axis), axis_cells_per_unit(&first), 0);
    }
    axis_fit(&axis, (AxisRange){0, 140, 12, 2, 0, false});
    assert_true(140 * axis_cells_per_unit(&axis) <= 12);
    axis_fit(&axis, (AxisRange){0, 20, 12, 2, 0, false});
    assert_true(20 * axis_cells_per_unit(&axis) >= 6);
}

// Eight frames of 1 - 0.5 build a speed of 4, and 4 + 3.5 + ... + 0.5 is 18.
static void the_plain_jump_beside_a_thrust_is_named_by_its_top_speed(void **state) {
    (void)state;
    Study study = study_from("--model thrust --force 1 --gravity 0.5 --hold-time 8");
    formula_draw(canvas_reset(&canvas, WIDTH, 3), &study);
    assert_contains(drawn(), "A launch at its top speed would reach 18.");
    study = study_from("--model sustain --force 4 --gravity 0.5 --hold-time 8");
    formula_draw(canvas_reset(&canvas, WIDTH, 3), &study);
    assert_contains(drawn(), "Force and gravity alone reach 18.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glyph_shows_the_slope_and_the_height_in_its_cell),
        cmocka_unit_test(the_three_orders_give_three_different_arcs),
        cmocka_unit_test(frames_that_lie_far_apart_are_each_marked),
        cmocka_unit_test(no_curve_in_compare_crosses_another),
        cmocka_unit_test(a_counted_stack_holds_exactly_the_triangles_cells),
        cmocka_unit_test(a_scaled_stack_states_its_true_scale),
        cmocka_unit_test(a_jump_that_never_rises_does_not_land),
        cmocka_unit_test(the_overview_cuts_nothing_off_at_any_size),
        cmocka_unit_test(the_plain_jump_beside_a_thrust_is_named_by_its_top_speed),
        cmocka_unit_test(an_axis_holds_still_until_it_must_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
