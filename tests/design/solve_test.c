// Solving, retiming and reach.
#include "design/change.h"
#include "design/reach.h"
#include "design/retime.h"
#include "design/shorten.h"
#include "design/solve.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"
#include "settings/value_format.h"
#include "support/problem.h"
#include "support/random.h"
#include "support/shell.h"

static Settings solved(const Settings *settings, const Goal *goal, int case_number) {
    Solution solution;
    Error error;
    if (!solve(settings, goal, EFFORT_FULL, &solution, &error))
        FAIL_TEST("case %d: %s", case_number, error.message);
    return solution.settings;
}

// The values as printed with that many digits, typed back in.
static Settings retyped(const Settings *before, const Settings *after, int digits) {
    Settings typed = *before;
    Error error;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!values_equal(before->value[id], after->value[id]))
            assert_ok(parse_into(&typed, id, format_value_digits(id, after->value[id], digits).text,
                                 &error),
                      error);
    return typed;
}

static void a_random_jumps_height_is_hit_and_survives_printing(void **state) {
    Random random = {6};
    (void)state;
    for (int i = 0; i < 3000; i++) {
        Settings settings = random_unrounded_jump(&random);
        Goal goal = goal_none();
        goal.free = i % 3 == 0 ? SET_GRAVITY : SET_FORCE;
        if (i % 2 == 0)
            settings.value[goal.free].number *= random_between(&random, 0.9, 1.1);
        double height = goal.target[METRIC_HEIGHT] = metric_of(&settings, METRIC_HEIGHT);
        if (height == 0)
            continue;
        settings.value[goal.free].number *= exp(random_between(&random, -3, 3));
        Settings answer = solved(&settings, &goal, i);
        Settings from_json = retyped(&settings, &answer, DIGITS_DATA);
        Settings from_text = retyped(&settings, &answer, digits_to_retype(&settings, &answer));
        assert_near(metric_of(&from_json, METRIC_HEIGHT), height, 1e-9 * height);
        assert_near(metric_of(&from_text, METRIC_HEIGHT), height, 1e-5 * height);
    }
}

static void a_random_jumps_height_apex_and_distance_are_hit_together(void **state) {
    Random random = {7};
    (void)state;
    for (int i = 0; i < 600; i++) {
        Settings settings = random_unrounded_jump(&random);
        Goal goal = goal_none();
        settings.value[SET_AIR_AT].form = FORM_WORD;
        settings.value[SET_FORCE].number *= random_between(&random, 0.9, 1.1);
        goal.target[METRIC_HEIGHT] = metric_of(&settings, METRIC_HEIGHT);
        goal.target[METRIC_APEX] = metric_of(&settings, METRIC_APEX);
        goal.target[METRIC_DISTANCE] = 100;
        // Against drag, a low accel limits the speed whatever the run is.
        settings.value[SET_ACCEL].form = FORM_WORD;
        // Cut before its first move, a jump does not depend on force, and two targets need two
        // levers.
        bool cut_at_once = settings_model(&settings)->cuts && settings_jump(&settings).hold == 0;
        if (goal.target[METRIC_HEIGHT] == 0 || cut_at_once)
            continue;
        settings.value[SET_FORCE].number *= random_between(&random, 0.5, 2);
        settings.value[SET_GRAVITY].number *= random_between(&random, 0.7, 1.4);
        Settings answer = solved(&settings, &goal, i);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            if (goal_asks(&goal, metric))
                assert_near(metric_of(&answer, metric), goal.target[metric],
                            1e-9 * goal.target[metric]);
    }
}

static void height_and_apex_take_the_middle_of_the_frame(void **state) {
    (void)state;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        Settings settings = settings_defaults();
        Goal goal = goal_none();
        settings.value[SET_ORDER].number = order;
        goal.target[METRIC_HEIGHT] = 64;
        goal.target[METRIC_APEX] = 30;
        Settings answer = solved(&settings, &goal, (int)order);
        assert_near(answer.value[SET_GRAVITY].number, 128.0 / 900, 1e-14);
        assert_near(answer.value[SET_FORCE].number, 128.0 / 900 * (29.5 + (int)order / 2.0), 1e-13);
    }
}

static void every_model_hits_a_smallest_jump_with_its_height(void **state) {
    (void)state;
    for (int i = 0; i < names_count(model_name_at) * ORDER_COUNT * 2; i++) {
        Settings settings = settings_defaults();
        Goal goal = goal_none();
        settings.value[SET_MODEL].number = i % names_count(model_name_at);
        settings.value[SET_ORDER].number = i / names_count(model_name_at) % ORDER_COUNT;
        goal.target[METRIC_HEIGHT] = 64;
        goal.target[METRIC_MIN_HEIGHT] = 16;
        goal.target[METRIC_APEX] = i < names_count(model_name_at) * ORDER_COUNT ? NAN : 24;
        Settings answer = solved(&settings, &goal, i);
        assert_near(metric_of(&answer, METRIC_HEIGHT), 64, 1e-8);
        if (goal_asks(&goal, METRIC_APEX))
            assert_near(metric_of(&answer, METRIC_APEX), 24, 0);
        answer.value[SET_HOLD] = number_value(1);
        assert_near(metric_of(&answer, METRIC_HEIGHT), 16, 1e-8);
    }
}

static void an_answer_on_a_narrow_branch_far_from_the_start_is_found(void **state) {
    (void)state;
    // Only a gravity that brings the speed under cut-above by the release escapes the cut.
    Settings settings =
        settings_from("--force 116 --gravity 3.25 --model cut --hold 12 --cut-above 80");
    Goal goal = goal_none();
    goal.free = SET_GRAVITY;
    goal.target[METRIC_HEIGHT] = 116 * 36 - 3.25 * 36 * 35 / 2;
    settings.value[SET_GRAVITY].number = 0.01;
    assert_near(solved(&settings, &goal, 0).value[SET_GRAVITY].number, 3.25, 1e-9);
}

static void three_targets_are_met_from_any_starting_window(void **state) {
    static const char *const MODELS[] = {"thrust --force 60", "sustain --force 6",
                                         "fade --force 90"};
    (void)state;
    for (int i = 0; i < 12; i++) {
        Settings settings =
            settings_from(phrase("--engine unity3d --gravity 33 --model %s --hold-time %d",
                                 MODELS[i % 3], i < 6 ? 4 : 25)
                              .text);
        Goal goal = goal_none();
        for (Metric metric = METRIC_HEIGHT; metric <= METRIC_MIN_HEIGHT; metric++)
            goal.target[metric] = metric_of(&settings, metric);
        settings.value[SET_GRAVITY].number = 20;
        settings.value[SET_HOLD_TIME] = (Value){i % 2 ? 0.06 : 1.5, FORM_SECONDS};
        Settings answer = solved(&settings, &goal, i);
        for (Metric metric = METRIC_HEIGHT; metric <= METRIC_MIN_HEIGHT; metric++)
            assert_near(metric_of(&answer, metric), goal.target[metric],
                        1e-9 * goal.target[metric]);
    }
}

static void answers_that_count_frames_survive_a_float(void **state) {
    static const struct {
        const char *options;
        Metric metric;
        double target;
        SettingId free;
    } CASES[] = {{"--preset celeste", METRIC_HEIGHT, 23, SET_HOLD_TIME},
                 {"--run 3", METRIC_DISTANCE, 200, SET_FORCE}};
    (void)state;
    for (int i = 0; i < 2 * COUNT_OF(CASES); i++) {
        Settings settings = settings_from(CASES[i / 2].options);
        Goal goal = goal_none();
        goal.free = CASES[i / 2].free;
        goal.target[CASES[i / 2].metric] = CASES[i / 2].target;
        Settings answer = solved(&settings, &goal, i);
        double reached = metric_of(&answer, CASES[i / 2].metric);
        answer.value[goal.free].number *= i % 2 ? 1 + 1e-6 : 1 - 1e-6;
        assert_near(metric_of(&answer, CASES[i / 2].metric), reached, 0);
    }
}

static void on_a_grid_the_answer_is_the_least_that_reaches(void **state) {
    Random random = {8};
    (void)state;
    for (int i = 0; i < 300; i++) {
        Settings settings = settings_from(i % 2 ? "--preset mario" : "--preset sonic --model fade");
        Goal goal = goal_none();
        double height = goal.target[METRIC_HEIGHT] = random_between(&random, 5, 500);
        Settings answer = solved(&settings, &goal, i);
        double subpixels = answer.value[SET_FORCE].number * 256;
        assert_near(subpixels, round(subpixels), 0);
        assert_true(metric_of(&answer, METRIC_HEIGHT) >= height);
        answer.value[SET_FORCE].number -= 1.0 / 256;
        assert_true(metric_of(&answer, METRIC_HEIGHT) < height);
    }
}

static void any_numeric_setting_can_be_solved_for(void **state) {
    static const struct {
        const char *options;
        SettingId free;
        double height, expected;
    } CASES[] = {
        {"--force 8 --gravity 1", SET_MASS, 10, 2}, // 4 + 3 + 2 + 1
        {"--force 1 --gravity 1 --model sustain", SET_HOLD_TIME, 8,
         7},                                                   // seven frames of 1, and one more
        {"--force 4 --gravity 1 --model cut", SET_HOLD, 7, 2}, // 4 + 3
        {"--force 4 --gravity 1 --model cut --hold 1", SET_CUT_SPEED, 7, 2}, // 4 + 2 + 1
        {"--force 4 --gravity 1", SET_DRAG, 5.75, 0.5},                      // 4 + 1.5 + 0.25
        {"--force 20 --gravity 50 --units second --order gravity-first", SET_RATE, 805.0 / 216, 36},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Settings settings = settings_from(CASES[i].options);
        Goal goal = goal_none();
        goal.free = CASES[i].free;
        goal.target[METRIC_HEIGHT] = CASES[i].height;
        assert_near(solved(&settings, &goal, i).value[goal.free].number, CASES[i].expected, 1e-9);
    }
}

static void retiming_keeps_every_presets_height_and_airtime_or_says_why(void **state) {
    static const double RATES[] = {30, 50, 60, 120};
    (void)state;
    for (int i = 0; preset_at(i / 8); i++) {
        Settings before = preset_settings(preset_at(i / 8));
        Settings after;
        Notes notes = {0};
        Error error;
        double rate = RATES[i % 4];
        if (i % 8 >= 4)
            before.value[SET_SUBPIXELS].form = FORM_WORD;
        assert_ok(retime(&before, rate, &after, &notes, &error), error);
        double height = metric_of(&before, METRIC_HEIGHT);
        double frames = metric_of(&before, METRIC_AIRTIME) * rate / before.value[SET_RATE].number;
        bool excused = notes.count > 0 && !settings_is_off(&before, SET_SUBPIXELS);
        assert_near(metric_of(&after, METRIC_HEIGHT), height, (excused ? 0.005 : 1e-9) * height);
        assert_near(metric_of(&after, METRIC_AIRTIME), frames, 1 + 1e-9);
    }
}

static void retiming_converts_windows_speeds_and_drag(void **state) {
    (void)state;
    Settings before = settings_from(
        "--rate 30 --model sustain --hold-time 6 --hold 4 --run 3 --max-fall 8 --drag 0.19");
    Settings after;
    Notes notes = {0};
    Error error;
    assert_ok(retime(&before, 60, &after, &notes, &error), error);
    assert_near(after.value[SET_HOLD_TIME].number, 12, 0);
    assert_near(after.value[SET_HOLD].number, 8, 0);
    assert_near(after.value[SET_RUN].number, 1.5, 0);
    assert_near(after.value[SET_MAX_FALL].number, 4, 0);
    assert_near(after.value[SET_DRAG].number, 0.1, 1e-14); // 0.9 * 0.9 = 0.81
}

static void reach_counts_the_frames_at_or_above_the_ledge(void **state) {
    (void)state;
    // The heights are 4, 7, 9, 10, 10, 9, 7, 4, 0.
    Study study = study_from("--force 4 --gravity 1 --model cut --ledge 9 --run 2");
    Reach reach = reach_of(&study);
    assert_true(reach.clears);
    assert_near(reach.margin, 1, 0);
    assert_int_equal(reach.first_frame, 3);
    assert_int_equal(reach.last_frame, 6);
    assert_int_equal(reach.shortest_hold, 3);
    assert_near(reach.gap, 12, 0);

    study = study_from("--force 2.1 --gravity 0.3 --ledge 8.4");
    assert_true(reach_of(&study).clears);
    study = study_from("--force 4 --gravity 1 --ledge 10.5");
    assert_false(reach_of(&study).clears);
    assert_near(reach_of(&study).margin, -0.5, 0);
}

static void changing_model_keeps_the_height_and_engine_converts_units(void **state) {
    (void)state;
    Settings settings = settings_defaults();
    Error error;
    for (int i = 1; i <= names_count(model_name_at); i++) {
        assert_ok(change_setting(&settings, SET_MODEL, number_value(i % names_count(model_name_at)),
                                 NAN, EFFORT_LIVE, &error),
                  error);
        assert_near(metric_of(&settings, METRIC_HEIGHT), 99.84375, 1e-9);
    }
    assert_ok(change_setting(&settings, SET_ENGINE,
                             number_value(names_find(engine_name_at, "love")), NAN, EFFORT_LIVE,
                             &error),
              error);
    assert_near(settings.value[SET_FORCE].number, 6.5 * 60, 1e-9);
    assert_near(settings.value[SET_GRAVITY].number, 0.21875 * 3600, 0);
}

static void assert_meets(const Settings *start, const Goal *goal, int case_number) {
    Settings answer = solved(start, goal, case_number);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (goal_asks(goal, metric))
            assert_near(metric_of(&answer, metric), goal->target[metric],
                        1e-9 * goal->target[metric]);
}

static void a_thousand_solvable_problems_are_all_solved(void **state) {
    Random random = {1};
    (void)state;
    for (int i = 0; i < 1000; i++) {
        Problem problem = random_problem(&random);
        assert_meets(&problem.start, &problem.goal, i);
    }
}

static void three_targets_need_no_hint_of_the_cut_speed(void **state) {
    (void)state;
    Settings settings = settings_from("--model cut --hold 10");
    Goal goal = goal_none();
    goal.target[METRIC_HEIGHT] = 96;
    goal.target[METRIC_APEX] = 20;
    goal.target[METRIC_MIN_HEIGHT] = 12;
    assert_meets(&settings, &goal, 0);
}

static void with_rounding_the_force_is_well_inside_the_lowest_step_that_reaches(void **state) {
    Random random = {16};
    (void)state;
    for (int i = 0; i < 300; i++) {
        Settings settings = settings_defaults();
        Goal goal = goal_none();
        settings.value[SET_GRAVITY].number = random_int(&random, 2, 20) / 20.0;
        settings.value[SET_ORDER].number = i % ORDER_COUNT;
        settings.value[SET_ROUND_MOVE].number = random_int(&random, ROUND_UP, ROUND_NEAREST);
        const double target = goal.target[METRIC_HEIGHT] = random_int(&random, 40, 600) / 2.0;
        Settings answer = solved(&settings, &goal, i);
        const double height = metric_of(&answer, METRIC_HEIGHT),
                     force = answer.value[SET_FORCE].number;
        assert_true(height >= target);
        // These gravities put every edge on a multiple of 1/40, so this visits each step below.
        for (int fortieths = 0; fortieths < 40 * force; fortieths++) {
            answer.value[SET_FORCE].number = (fortieths + 0.5) / 40;
            double lower = metric_of(&answer, METRIC_HEIGHT);
            assert_true(lower < target || lower == height);
        }
        for (int side = -1; side <= 1; side += 2) {
            answer.value[SET_FORCE].number = force + side * 0.003;
            assert_near(metric_of(&answer, METRIC_HEIGHT), height, 0);
        }
    }
}

static void airtime_is_met_by_gravity_or_with_an_apex_by_the_fall(void **state) {
    (void)state;
    Settings settings = settings_defaults();
    Goal goal = goal_none();
    goal.target[METRIC_AIRTIME] = 40;
    Settings answer = solved(&settings, &goal, 0);
    assert_near(metric_of(&answer, METRIC_AIRTIME), 40, 0);
    assert_near(metric_of(&answer, METRIC_HEIGHT), 99.84375, 1e-8);
    assert_true(values_equal(answer.value[SET_FALL_GRAVITY], settings.value[SET_FALL_GRAVITY]));
    goal.target[METRIC_APEX] = 28;
    assert_meets(&settings, &goal, 1);
    assert_true(solved(&settings, &goal, 1).value[SET_FALL_GRAVITY].number > 4);
}

static void retiming_carries_the_new_rules(void **state) {
    (void)state;
    Settings settings = settings_from(
        "--air-jumps 1 --air-force 5 --air-at 10 --coyote 6 --buffer 0.1s --run 3 --accel 0.5");
    Settings retimed;
    Notes notes = {0};
    Error error;
    assert_ok(retime(&settings, 120, &retimed, &notes, &error), error);
    Jump jump = settings_jump(&retimed);
    assert_true(jump.air_at == 20 && jump.coyote == 12 && jump.buffer == 12);
    assert_true(jump.air_force == 2.5 && jump.accel == 0.125);
    assert_near(metric_of(&retimed, METRIC_HEIGHT), metric_of(&settings, METRIC_HEIGHT), 1e-8);

    // Speeds are per frame here, so they halve; gravity is per second, so it only halves too.
    settings = settings_from("--units frame-speed --force 6 --gravity 18 --order average");
    assert_ok(retime(&settings, 120, &retimed, &notes, &error), error);
    assert_near(retimed.value[SET_FORCE].number, 3, 1e-9);
    assert_near(retimed.value[SET_GRAVITY].number, 9, 1e-9);

    settings = settings_from("--units second --force 280 --gravity 620 --round-move up");
    assert_ok(retime(&settings, 144, &retimed, &notes, &error), error);
    assert_near(metric_of(&retimed, METRIC_HEIGHT), 80, 0);
}

static void a_random_jumps_airtime_is_met_with_and_without_its_apex(void **state) {
    Random random = {17};
    (void)state;
    for (int i = 0; i < 600; i++) {
        Settings settings = random_unrounded_jump(&random);
        Goal goal = goal_none();
        // These leave fall-gravity little or no say in the airtime.
        settings.value[SET_MAX_FALL].form = settings.value[SET_AIR_AT].form = FORM_WORD;
        settings.value[SET_FORCE].number *= random_between(&random, 0.9, 1.1);
        if (metric_of(&settings, METRIC_APEX) < 10 ||
            (settings_model(&settings)->window == WINDOW_FADES && i % 2))
            continue;
        goal.target[METRIC_HEIGHT] = metric_of(&settings, METRIC_HEIGHT);
        goal.target[METRIC_AIRTIME] = metric_of(&settings, METRIC_AIRTIME);
        goal.target[METRIC_APEX] = i % 2 ? metric_of(&settings, METRIC_APEX) : NAN;
        settings.value[i % 2 ? SET_FALL_GRAVITY : SET_GRAVITY].number *=
            random_between(&random, 0.5, 2);
        assert_meets(&settings, &goal, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_jumps_height_is_hit_and_survives_printing),
        cmocka_unit_test(a_random_jumps_height_apex_and_distance_are_hit_together),
        cmocka_unit_test(height_and_apex_take_the_middle_of_the_frame),
        cmocka_unit_test(every_model_hits_a_smallest_jump_with_its_height),
        cmocka_unit_test(an_answer_on_a_narrow_branch_far_from_the_start_is_found),
        cmocka_unit_test(three_targets_are_met_from_any_starting_window),
        cmocka_unit_test(answers_that_count_frames_survive_a_float),
        cmocka_unit_test(on_a_grid_the_answer_is_the_least_that_reaches),
        cmocka_unit_test(any_numeric_setting_can_be_solved_for),
        cmocka_unit_test(retiming_keeps_every_presets_height_and_airtime_or_says_why),
        cmocka_unit_test(retiming_converts_windows_speeds_and_drag),
        cmocka_unit_test(reach_counts_the_frames_at_or_above_the_ledge),
        cmocka_unit_test(changing_model_keeps_the_height_and_engine_converts_units),
        cmocka_unit_test(a_thousand_solvable_problems_are_all_solved),
        cmocka_unit_test(three_targets_need_no_hint_of_the_cut_speed),
        cmocka_unit_test(with_rounding_the_force_is_well_inside_the_lowest_step_that_reaches),
        cmocka_unit_test(airtime_is_met_by_gravity_or_with_an_apex_by_the_fall),
        cmocka_unit_test(retiming_carries_the_new_rules),
        cmocka_unit_test(a_random_jumps_airtime_is_met_with_and_without_its_apex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
