// The physics against exact arithmetic.
#include "physics/flight.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/shell.h"

// In whole numbers, doubled so that half a gravity is whole too.
static Outcome in_integers(long long force, long long gravity, Order order, double unit) {
    Outcome exact = {0};
    long long best = 0;
    for (long long y = 0, v = 2 * force, frame = 1; frame == 1 || y > 0 || v > 0; frame++) {
        y += v - gravity * (int)order;
        v -= 2 * gravity;
        exact.apex_frame = y > best ? (int)frame : exact.apex_frame;
        best = y > best ? y : best;
        exact.air_frames = best > 0 ? (int)frame : 0;
    }
    exact.height = (double)best / 2 / unit;
    return exact;
}

static void assert_plain_jump_is_exact(long long force, long long gravity, Order order,
                                       double unit) {
    Outcome exact = in_integers(force, gravity, order, unit);
    Jump jump = jump_plain((double)force / unit, (double)gravity / unit, order);
    const Outcome ours[] = {outcome_of(&jump), outcome_by_loop(&jump)};
    for (int i = 0; i < COUNT_OF(ours); i++)
        if (ours[i].apex_frame != exact.apex_frame || ours[i].air_frames != exact.air_frames ||
            !(fabs(ours[i].height - exact.height) <= 1e-12 * exact.height))
            FAIL_TEST("%lld and %lld over %g, order %d, %s: %.15g at %d, lands %d; exactly %.15g "
                      "at %d, lands %d",
                      force, gravity, unit, (int)order, i == 0 ? "closed form" : "loop",
                      ours[i].height, ours[i].apex_frame, ours[i].air_frames, exact.height,
                      exact.apex_frame, exact.air_frames);
}

static void closed_form_and_loop_match_integers_on_100000_jumps(void **state) {
    static const double UNITS[] = {10, 100, 1000, 1e5, 256, 30, 121};
    Random random = {1};
    (void)state;
    for (int i = 0; i < 100000; i++) {
        long long gravity = random_int(&random, 1, 9999);
        long long force = gravity * random_int(&random, 0, 99) +
                          (i % 2 == 0 ? 0 : random_int(&random, 1, (int)gravity));
        const double unit = UNITS[random_int(&random, 0, COUNT_OF(UNITS) - 1)];
        assert_plain_jump_is_exact(force, gravity, (Order)random_int(&random, 0, ORDER_COUNT - 1),
                                   unit);
    }
}

static void long_flights_tell_a_tie_from_a_near_miss(void **state) {
    Random random = {2};
    (void)state;
    for (int i = 0; i < 18; i++) {
        long long gravity = random_int(&random, 100000, 999999);
        assert_plain_jump_is_exact(gravity * random_int(&random, 100000, 499000) + i % 3 - 1,
                                   gravity, (Order)(i / 3 % ORDER_COUNT), 1e9);
    }
}

static void mixtures_of_models_and_modifiers_match_fractions(void **state) {
    Random random = {3};
    int exact = 0, speed_ties = 0, landing_ties = 0, rounding = 0, pressing = 0;
    (void)state;
    for (int i = 0; i < 8000; i++) {
        Settings settings = random_jump(&random);
        Jump jump = settings_jump(&settings);
        Outcome ours = outcome_of(&jump);
        OracleResult verdict = oracle_simulate(&settings);
        if (ours.apex_frame != verdict.apex_frame || ours.air_frames != verdict.air_frames ||
            !(fabs(ours.height - verdict.height) <= 1e-11 * verdict.height) ||
            !(fabs(outcome_of_rise(&jump).height - ours.height) <= 1e-12 * ours.height))
            FAIL_TEST("jump %d: %.15g at %d, lands %d; exactly %.15g at %d, lands %d", i,
                      ours.height, ours.apex_frame, ours.air_frames, verdict.height,
                      verdict.apex_frame, verdict.air_frames);
        exact += verdict.exact;
        rounding += jump_rounds(&jump);
        pressing += jump_presses_in_air(&jump);
        speed_ties += verdict.speed_hit_zero;
        landing_ties += verdict.height_hit_zero;
    }
    assert_true(exact > 5000 && speed_ties > 1000 && landing_ties > 200);
    assert_true(rounding > 1000 && pressing > 500);
}

static void the_height_is_the_greatest_in_the_trace(void **state) {
    Random random = {14};
    int second_rises = 0;
    (void)state;
    for (int i = 0; i < 3000; i++) {
        Settings settings = random_jump(&random);
        Jump jump = settings_jump(&settings);
        double greatest = 0;
        bool has_fallen = false, rises_again = false;
        for (Flight flight = flight_start(&jump); flight_step(&flight);) {
            greatest = fmax(greatest, flight_height(&flight));
            rises_again |= has_fallen && flight.hero.climb > 0;
            has_fallen |= flight.hero.climb < 0;
        }
        assert_near(outcome_of(&jump).height, greatest, 1e-11 * greatest);
        second_rises += rises_again;
    }
    assert_true(second_rises > 10);
}

static void a_player_can_drive_the_frame(void **state) {
    (void)state;
    Settings settings =
        settings_from("--force 4 --gravity 1 --model cut --cut-speed 1 --run 2 --accel 0.75");
    Jump jump = settings_jump(&settings);
    Hero hero = hero_at_rest(&jump);
    hero_launch(&hero, jump.force);
    // Up by 4 and 3, and then cut to 1. Pressing again without a launch undoes nothing.
    const Input inputs[] = {{true, 1}, {true, 1}, {false, 1}, {true, 1}, {true, -1}};
    const double heights[] = {4, 7, 8, 8, 7}, xs[] = {0.75, 2.25, 4.25, 6.25, 7.5};
    for (int frame = 0; frame < COUNT_OF(inputs); frame++) {
        hero_step(&hero, inputs[frame]);
        assert_near(sum_value(&hero.height), heights[frame], 0);
        assert_near(hero.x, xs[frame], 0);
        if (inputs[frame].direction > 0)
            assert_near(jump_standing_distance(&jump, frame + 1), xs[frame], 0);
    }
}

static void a_speed_of_exactly_zero_picks_fall_gravity(void **state) {
    (void)state;
    // Moves of 0.3, 0.2, 0.1 and 0; then, at five times the gravity, -0.5 and -1.
    Study study = study_from("--force 0.3 --gravity 0.1 --fall-gravity 5x");
    Flight flight = flight_start(&study.jump);
    flight_seek(&flight, 5);
    assert_near(flight_height(&flight), 0.1, 0);
    assert_int_equal(study.outcome.air_frames, 6);
}

static void a_negative_ledge_lengthens_the_flight(void **state) {
    (void)state;
    // After landing on frame 9, 4 and 1 go on to -5, -11 and -18.
    assert_int_equal(study_from("--force 4 --gravity 1 --ledge -11").outcome.air_frames, 11);
    assert_int_equal(study_from("--force 4 --gravity 1 --ledge -11.5").outcome.air_frames, 12);
}

static void a_float32_timer_runs_a_frame_long(void **state) {
    (void)state;
    assert_int_equal(study_from("--model thrust --rate 50 --hold-time 0.3s").jump.window, 15);
    assert_int_equal(
        study_from("--model thrust --rate 50 --hold-time 0.3s --timer float32").jump.window, 16);
}

static void the_frame_limit_is_a_million(void **state) {
    (void)state;
    // In the average order a jump lands on frame 2f/g.
    for (int beyond = 0; beyond <= 1; beyond++) {
        Jump jump = jump_plain(500000 + beyond * 0.5, 1, ORDER_AVERAGE);
        assert_int_equal(outcome_of(&jump).ends, !beyond);
        assert_int_equal(outcome_by_loop(&jump).ends, !beyond);
    }
}

static void multiplies_and_adds_are_not_fused(void **state) {
    (void)state;
    // (1 + 2^-30)^2 rounds to 1 + 2^-29. Fused, the sum would keep the 2^-60.
    volatile double near_one = 1 + 0x1p-30;
    double factor = near_one;
    assert_near(factor * factor - (1 + 0x1p-29), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_form_and_loop_match_integers_on_100000_jumps),
        cmocka_unit_test(long_flights_tell_a_tie_from_a_near_miss),
        cmocka_unit_test(mixtures_of_models_and_modifiers_match_fractions),
        cmocka_unit_test(the_height_is_the_greatest_in_the_trace),
        cmocka_unit_test(a_player_can_drive_the_frame),
        cmocka_unit_test(a_speed_of_exactly_zero_picks_fall_gravity),
        cmocka_unit_test(a_negative_ledge_lengthens_the_flight),
        cmocka_unit_test(a_float32_timer_runs_a_frame_long),
        cmocka_unit_test(the_frame_limit_is_a_million),
        cmocka_unit_test(multiplies_and_adds_are_not_fused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
