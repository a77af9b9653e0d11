// The physics against exact arithmetic.
#include "physics/flight.h"
#include "settings/scale.h"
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
        assert_plain_jump_is_exact(force, gravity, (Order)random_int(&random, 0, ORDER_COUNT - 1),
                                   UNITS[random_int(&random, 0, COUNT_OF(UNITS) - 1)]);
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
    int exact = 0, speed_ties = 0, landing_ties = 0;
    (void)state;
    for (int i = 0; i < 4000; i++) {
        Settings settings = random_jump(&random);
        Jump jump = settings_jump(&settings);
        Outcome ours = outcome_of(&jump);
        Verdict verdict = oracle_judge(&settings);
        if (ours.apex_frame != verdict.apex_frame || ours.air_frames != verdict.air_frames ||
            !(fabs(ours.height - verdict.height) <= 1e-11 * verdict.height) ||
            !(fabs(outcome_of_rise(&jump).height - ours.height) <= 1e-12 * ours.height))
            FAIL_TEST("jump %d: %.15g at %d, lands %d; exactly %.15g at %d, lands %d", i,
                      ours.height, ours.apex_frame, ours.air_frames, verdict.height,
                      verdict.apex_frame, verdict.air_frames);
        exact += verdict.exact;
        speed_ties += verdict.speed_hit_zero;
        landing_ties += verdict.height_hit_zero;
    }
    assert_true(exact > 2500 && speed_ties > 1000 && landing_ties > 200);
}

static void strides_give_the_very_bits_that_single_steps_do(void **state) {
    Random random = {14};
    int frames = 0, strides = 0;
    (void)state;
    for (int i = 0; i < 1500; i++) {
        Settings settings = random_jump(&random);
        scale_to_rate(&settings, settings.value[SET_RATE].number * random_int(&random, 5, 40));
        Jump jump = settings_jump(&settings);
        jump.ledge = i % 2 ? NAN : random_between(&random, -1, 1) * outcome_of(&jump).height;
        Flight stepped = flight_start(&jump);
        for (Flight strode = stepped; strode.frame < 20000 && flight_stride(&strode, FRAME_LIMIT);
             strides++) {
            bool was_above = sum_compare(&stepped.height, jump.ledge) >= 0;
            for (bool is_long = strode.frame > stepped.frame + 1; stepped.frame < strode.frame;
                 frames++) {
                assert_true(flight_step(&stepped));
                assert_true(!is_long ||
                            ((stepped.climb > 0) == (strode.climb > 0) &&
                             (sum_compare(&stepped.height, jump.ledge) >= 0) == was_above));
            }
            assert_memory_equal(&strode.height, &stepped.height, sizeof(Sum));
            assert_memory_equal(&strode.speed, &stepped.speed, sizeof(Sum));
            assert_true(strode.top_speed == stepped.top_speed && strode.landed == stepped.landed);
        }
    }
    assert_true(strides < frames / 2);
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
        cmocka_unit_test(strides_give_the_very_bits_that_single_steps_do),
        cmocka_unit_test(a_speed_of_exactly_zero_picks_fall_gravity),
        cmocka_unit_test(a_negative_ledge_lengthens_the_flight),
        cmocka_unit_test(a_float32_timer_runs_a_frame_long),
        cmocka_unit_test(the_frame_limit_is_a_million),
        cmocka_unit_test(multiplies_and_adds_are_not_fused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
