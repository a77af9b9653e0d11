// Logs made from known settings must fit back to their arc, and other curves must not.
#include "design/metric.h"
#include "log/fit.h"
#include "physics/flight.h"
#include "support/logging.h"
#include "support/shell.h"

#include <stdlib.h>

// False if there is no jump in the text.
static bool fit_text(Text *text, LogFit *fit, Log *log) {
    const Settings known = settings_defaults();
    Error error;
    const bool has_jump = log_parse(text, NULL, log, &error);
    if (has_jump)
        *fit = log_fit(log, &known, 0, false);
    text_free(text);
    return has_jump;
}

// The settings flown afresh. A thrust may start a frame or two before it shows, which `shift`
// allows for. A log need not tell the last frame in the air from the landing.
static double distance_when_flown(const Jump *jump, int air_hold, int shift,
                                  const PlayedJump *played) {
    Hero hero = hero_at_rest(jump);
    double worst = 0;
    hero_launch(&hero, jump->force);
    for (int frame = 1 + shift, hold = jump->hold, flown = 0; frame < played->frames - 1;
         frame++, flown++) {
        if (flown > 0 && flown == jump->air_at) {
            hero_launch(&hero, jump->air_force);
            hold = air_hold;
        }
        hero_step(&hero, (Input){.is_held = hero.ticks < hold});
        worst = fmax(worst, fabs(sum_value(&hero.height) - played->height[max_int(0, frame)]));
    }
    return worst;
}

// From the true heights, and not from the log's. How long an air jump is held is the player's
// doing.
static double distance_from_arc(const Settings *settings, const PlayedJump *played) {
    enum { MAX_SHIFT = 3, LONGEST_HOLD = 60 };
    const Jump jump = settings_jump(settings);
    double least = INFINITY;
    for (int shift = -MAX_SHIFT; shift <= MAX_SHIFT; shift++)
        for (int hold = jump.air_at > 0 ? 1 : LONGEST_HOLD; hold <= LONGEST_HOLD; hold++)
            least = fmin(least, distance_when_flown(&jump, hold < LONGEST_HOLD ? hold : FRAME_LIMIT,
                                                    shift, played));
    return least;
}

// For any one frame. A rounded row is within half a pixel of the true height, and a fit within a
// pixel of that row. An air jump is measured from its own rounded take-off.
static double tolerance_for(const PlayedJump *played, bool is_whole) {
    // The last of six digits is 0.001 px. A round number that fits as well may be a few of those
    // off.
    const bool has_fractions =
        !is_whole && played->settings.value[SET_ROUND_MOVE].number == ROUND_OFF;
    return (has_fractions ? 0.01 : 1.5) * (1 + played->settings.value[SET_AIR_JUMPS].number);
}

static void assert_jumps_fit_back(bool is_whole) {
    for (int seed = 1; seed <= 1000; seed++) {
        Random random = {(uint64_t)seed};
        const PlayedJump played = random_played_jump(&random);
        Text text = {0};
        LogFit fit;
        Log log;
        print_log(&random, played.height, played.frames, is_whole, &text);
        if (!fit_text(&text, &fit, &log) || !fit.agreement.matches)
            FAIL_TEST("seed %d has no match", seed);
        const double distance = distance_from_arc(&fit.settings, &played);
        const double height_miss = fabs(metric_of(&fit.settings, METRIC_HEIGHT) -
                                        metric_of(&played.settings, METRIC_HEIGHT));
        const bool has_air_jump = played.settings.value[SET_AIR_JUMPS].number > 0;
        if (distance > tolerance_for(&played, is_whole) || (height_miss > 1 && !has_air_jump))
            FAIL_TEST("seed %d is %g from its arc and %g from its height", seed, distance,
                      height_miss);
        log_free(&log);
    }
}

static void jumps_printed_at_six_digits_fit_back_to_their_arc(void **state) {
    (void)state;
    assert_jumps_fit_back(false);
}

static void jumps_printed_as_whole_pixels_fit_back_to_within_a_pixel(void **state) {
    (void)state;
    assert_jumps_fit_back(true);
}

enum { MAX_PLAY_JUMPS = 4, MAX_PAUSE = 200, MAX_SPAWN_FRAMES = 90 };

typedef struct {
    double height[1 + MAX_SPAWN_FRAMES + MAX_PLAY_JUMPS * (MAX_PAUSE + MAX_PLAYED_FRAMES)];
    int frames;
} Play;

static void add_move(Play *play, double move) {
    play->height[play->frames + 1] = play->height[play->frames] + move;
    play->frames++;
}

// The hero may drop in from above. Before each jump it stands, or walks on a gentle slope.
static void play_jumps(Random *random, const PlayedJump *played, int jumps, Play *play) {
    const int spawn_frames =
        random_chance(random, 50) ? random_int(random, 5, MAX_SPAWN_FRAMES) : 0;
    const double max_fall = random_between(random, 4, 20);
    for (int frame = 1; frame <= spawn_frames; frame++)
        add_move(play, -fmin(0.4 * frame, max_fall));
    for (int i = 0; i < jumps; i++) {
        const double slope = random_chance(random, 25) ? -0.25 : 0;
        for (int pause = random_int(random, 10, MAX_PAUSE); pause > 0; pause--)
            add_move(play, pause > 5 ? slope : 0);
        for (int frame = 1; frame <= played->frames; frame++)
            add_move(play, played->height[frame] - played->height[frame - 1]);
    }
}

static Log log_of(Random *random, const double *heights, int frames, bool is_whole) {
    Text text = {0};
    Log log;
    Error error;
    print_log(random, heights, frames, is_whole, &text);
    if (!log_parse(&text, NULL, &log, &error))
        FAIL_TEST("%s", error.message);
    text_free(&text);
    return log;
}

static bool ends_with_a_fall(const Log *log) {
    int landing = log->count - 1;
    while (log->heights[landing] == log->heights[landing - 1])
        landing--;
    return log->heights[landing] < log->heights[landing - 1];
}

// Upside down, a fall, a pause on the ground and the next launch also rise, stop and turn back.
static void pauses_and_falls_between_jumps_do_not_turn_a_log_upside_down(void **state) {
    (void)state;
    for (int seed = 1; seed <= 1000; seed++) {
        Random random = {(uint64_t)seed};
        const PlayedJump played = random_played_jump(&random);
        const int jumps = random_int(&random, 1, MAX_PLAY_JUMPS);
        Play play = {.frames = 0};
        play_jumps(&random, &played, jumps, &play);
        Log log = log_of(&random, play.height, play.frames, seed % 2);
        int from_ground = 0;
        for (int i = 0; i < log.jumps.count; i++)
            from_ground += log.jumps.items[i].air_number == 0;
        if (!ends_with_a_fall(&log))
            FAIL_TEST("seed %d is read upside down", seed);
        if (from_ground != jumps)
            FAIL_TEST("seed %d: %d jumps from the ground were read as %d", seed, jumps,
                      from_ground);
        log_free(&log);
    }
}

static PlayedJump weak_thrust_jump(Random *random) {
    const double gravity = random_between(random, 0.2, 1);
    const int hold = random_int(random, 20, 60);
    // At least 16 px high, so that the jump shows in whole pixels.
    const double thrust =
        fmax(gravity * random_between(random, 1.05, 2.5), gravity + 2 * 16.0 / (hold * hold));
    PlayedJump played = {.frames = 0};
    double speed = 0;
    do {
        speed += (played.frames < hold ? thrust : 0) - gravity;
        played.height[played.frames + 1] = fmax(0, played.height[played.frames] + speed);
        played.frames++;
    } while (played.height[played.frames] > 0);
    return played;
}

// Upside down, a thrust that barely exceeds gravity looks like a long fall.
static void a_weak_thrust_does_not_turn_a_log_upside_down(void **state) {
    (void)state;
    for (int seed = 1; seed <= 1000; seed++) {
        Random random = {(uint64_t)seed};
        const PlayedJump played = weak_thrust_jump(&random);
        Play play = {.frames = 0};
        play_jumps(&random, &played, random_int(&random, 1, MAX_PLAY_JUMPS), &play);
        Log log = log_of(&random, play.height, play.frames, seed % 2);
        if (!ends_with_a_fall(&log))
            FAIL_TEST("seed %d is read upside down", seed);
        log_free(&log);
    }
}

// Curves that games use in place of gravity, from 0 at each end to 1 in the middle.
static double other_curve(int kind, double t) {
    const double from_middle = fabs(2 * t - 1);
    switch (kind) {
    case 0:
        return sin(acos(-1) * t);
    case 1:
        return 1 - pow(from_middle, 3);
    case 2:
        return 1 - pow(from_middle, 1.5);
    case 3:
        return sqrt(1 - from_middle * from_middle);
    case 4:
        return (1 - cos(2 * acos(-1) * t)) / 2;
    default:
        return 1 - pow(from_middle, 4);
    }
}

static void no_curve_outside_the_model_is_called_a_match(void **state) {
    (void)state;
    Random random = {7};
    int fitted = 0;
    for (int i = 0; i < 60; i++) {
        const int frames = random_int(&random, 20, 70);
        const double height = random_between(&random, 30, 300);
        double heights[MAX_PLAYED_FRAMES];
        for (int frame = 0; frame <= frames; frame++)
            heights[frame] = height * other_curve(i % 6, (double)frame / frames);
        Text text = {0};
        LogFit fit;
        Log log;
        print_log(&random, heights, frames, false, &text);
        if (!fit_text(&text, &fit, &log))
            continue;
        fitted++;
        if (fit.agreement.matches)
            FAIL_TEST("curve %d, %g high over %d frames, was matched", i % 6, height, frames);
        log_free(&log);
    }
    assert_true(fitted >= 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_printed_at_six_digits_fit_back_to_their_arc),
        cmocka_unit_test(jumps_printed_as_whole_pixels_fit_back_to_within_a_pixel),
        cmocka_unit_test(pauses_and_falls_between_jumps_do_not_turn_a_log_upside_down),
        cmocka_unit_test(a_weak_thrust_does_not_turn_a_log_upside_down),
        cmocka_unit_test(no_curve_outside_the_model_is_called_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
