// The decoder, slider arithmetic and history, and the whole app under random input.
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"
#include "tui/actions.h"
#include "tui/input.h"
#include "tui/layout.h"
#include "tui/slider_row.h"
#include "tui/startup.h"
#include "tui/tuning.h"

#include <string.h>

// Feeds each piece `gap` seconds after the last, and names the events that come out.
static const char *decoded(const char *const *pieces, int count, double gap) {
    static Text names;
    Decoder decoder = decoder_start(NULL, NULL);
    text_truncate(&names, 0);
    for (int i = 0; i < count; i++) {
        decoder_feed(&decoder, pieces[i], strlen(pieces[i]), i * gap);
        for (int late = 0; late <= 1; late++) {
            for (Event event; decoder_next(&decoder, (i + late) * gap, &event);) {
                if (event.kind == EVENT_KEY || event.kind == EVENT_PASTED)
                    text_printf(&names, "%s%s ", event.kind == EVENT_PASTED ? "+" : "",
                                key_name(event.key).text);
                else
                    text_printf(&names, "mouse%d@%d,%d ", (int)event.kind - EVENT_CLICK, event.x,
                                event.y);
            }
        }
    }
    return text_string(&names);
}

static void sequences_are_taken_whole(void **state) {
    static const char *const CASES[][2] = {
        {"\033[A\033OA\033[1;2C\033[1~\033OF", "Up Up Shift-Right Home End "},
        {"\033[15;5~\033[?62;4c\033[[B\033[2$x", "x "},
        {"\033]11;rgb:1/2/3\a\033P1$r2\033\\x", "x "},
        {"\033q", "Esc q "},
        {"\033\033[B", "Esc Down "},
        {"\033[<0;5;7M\033[<32;6;7M\033[<0;6;7m\033[<65;1;1M\033[<2;1;1M",
         "mouse0@4,6 mouse1@5,6 mouse2@5,6 mouse4@0,0 "},
        {"\033[M %'", "mouse0@4,6 "},
        {"\033[200~q\0332\033[201~q", "+q +Esc +2 q "},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(decoded(CASES[i], 1, 0), CASES[i][1]);
}

static void lag_never_turns_a_sequence_into_digits(void **state) {
    (void)state;
    assert_string_equal(decoded((const char *[]){"\033", "[", "1;", "2C"}, 4, 0.05),
                        "Shift-Right ");
    assert_string_equal(decoded((const char *[]){"\033[1", ";2", "C"}, 3, 0.9), "Shift-Right ");
    assert_string_equal(decoded((const char *[]){"\033", "[1;2C"}, 2, 0.5), "Esc Shift-Right ");
    assert_string_equal(decoded((const char *[]){"\033", "[", "2"}, 3, 0.5), "Esc [ 2 ");

    char digits[DECODER_MAX_FEED] = {0};
    memset(digits, '3', sizeof digits - 1);
    assert_string_equal(
        decoded((const char *[]){"\033]52;", digits, digits, "\033", "\\x"}, 5, 0.01), "x ");
}

static void steps_are_round_and_go_the_way_of_travel(void **state) {
    const StepScale plain = {.unit = 1};
    const StepScale subpixels = {.unit = 1.0 / 256, .whole = true, .binary = true};
    (void)state;
    assert_near(slider_step(6.5, STEP_NORMAL, plain), 6.6, 0);
    assert_near(slider_step(6.5, -STEP_COARSE, plain), 5.5, 0);
    assert_near(slider_step(6.5, STEP_FINE, plain), 6.51, 0);
    assert_near(slider_step(0.21875, STEP_NORMAL, plain), 0.22, 0);
    assert_near(slider_step(0.21875, -STEP_NORMAL, plain), 0.215, 0);
    assert_near(slider_step(10, STEP_NORMAL, plain), 10.2, 0);
    assert_near(slider_step(10, -STEP_NORMAL, plain), 9.9, 0);
    assert_near(slider_step(6.5, STEP_NORMAL, subpixels), 0x690 / 256.0, 0);
    assert_near(slider_step(6.5, -STEP_FINE, subpixels), 0x67F / 256.0, 0);
}

typedef struct {
    Project project;
    App app;
    Canvas canvas;
} Rig;

static void start_rig(Rig *rig, Request request) {
    Error error;
    *rig = (Rig){0};
    assert_ok(project_open(&request, &rig->project, &error), error);
    assert_ok(app_start(&rig->app, &rig->project, &error), error);
}

static void free_rig(Rig *rig) {
    app_free(&rig->app);
    project_free(&rig->project);
    canvas_free(&rig->canvas);
}

static void on_every_slider_right_then_left_gives_back_the_very_settings(void **state) {
    (void)state;
    for (int preset = 0; preset_at(preset); preset++) {
        Rig rig;
        start_rig(&rig, (Request){.preset = preset_name_at(preset)});
        App *app = &rig.app;
        for (int row = 0; row < ROW_COUNT; row++) {
            app->row = row;
            int before = app->history.now;
            for (int i = 0; i < 3 && row_applies(app, row); i++)
                actions_press(app, PRESS_RIGHT);
            for (int moves = app->history.now - before; moves > 0; moves--)
                actions_press(app, PRESS_LEFT);
            assert_true(settings_equal(&app->study.settings, &app->at_start));
        }
        free_rig(&rig);
    }
}

static void the_users_numbers_outlast_a_long_time_with_small_ones(void **state) {
    Rig rig;
    (void)state;
    start_rig(&rig, (Request){.preset = "quake"});
    actions_press(&rig.app, 'z');
    for (int i = 0; i < 2000; i++)
        actions_press(&rig.app, i % 2 ? 'l' : 'h');
    actions_press(&rig.app, 'z');
    assert_true(settings_equal(&rig.app.study.settings, &rig.app.at_start));
    free_rig(&rig);
}

// No "/" or "~", so that a file saved under a random name stays in the scratch folder.
static Event random_event(Random *random, const Canvas *canvas) {
    static const char TYPED[] = "0123456789.-ex$s";
    int actions = 0;
    while (actions_table()[actions].run)
        actions++;
    if (random_chance(random, 20))
        return (Event){.kind = (EventKind)random_int(random, EVENT_CLICK, EVENT_WHEEL_DOWN),
                       .x = random_int(random, 0, canvas->width),
                       .y = random_int(random, 0, random_chance(random, 50) ? 5 : canvas->height)};
    int key =
        actions_table()[random_int(random, 0, random_chance(random, 40) ? 7 : actions - 1)].keys[0];
    if (random_chance(random, 15))
        key = random_chance(random, 30)   ? PRESS_ESCAPE
              : random_chance(random, 30) ? PRESS_ENTER
                                          : TYPED[random_int(random, 0, 15)];
    if (random_chance(random, 2))
        key = random_int(random, 128, PRESS_DELETE);
    return (Event){.kind = key < PRESS_UP && random_chance(random, 2) ? EVENT_PASTED : EVENT_KEY,
                   .key = key};
}

static void a_hundred_thousand_random_events_leave_it_sound(void **state) {
    Random random = {12};
    int changes = 0;
    (void)state;
    for (int round = 0; round < 50; round++) {
        Rig rig;
        App *app = &rig.app;
        int width = 80, height = 24;
        write_file("a.h", "int jump_speed = 0x680;\nfloat gravity = 0.25f, other = 3;\n");
        start_rig(&rig, round % 4 == 0 ? (Request){.file = "a.h"}
                                       : (Request){.preset = preset_name_at(round % 14)});
        for (int i = 0; i < 2000; i++) {
            if (random_chance(&random, 2)) {
                width = random_chance(&random, 20) ? random_int(&random, 1, 45)
                                                   : random_int(&random, 40, 130);
                height = random_int(&random, 1, 40);
            }
            layout_draw(app, canvas_reset(&rig.canvas, width, height));
            const Settings before = app->study.settings;
            app->now += 0.03;
            input_handle(app, random_event(&random, &rig.canvas));
            play_advance(app);
            changes += !settings_equal(&before, &app->study.settings);
            assert_true(
                app->study.outcome.ends &&
                settings_equal(&app->study.settings, &history_current(&app->history)->settings));
            // Long flights would make the test slow without making it any more searching.
            if (app->study.outcome.last_frame > 2000)
                tuning_reset(app, 0);
        }
        free_rig(&rig);
    }
    assert_true(changes > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(sequences_are_taken_whole),
        scratch_test(lag_never_turns_a_sequence_into_digits),
        scratch_test(steps_are_round_and_go_the_way_of_travel),
        scratch_test(on_every_slider_right_then_left_gives_back_the_very_settings),
        scratch_test(the_users_numbers_outlast_a_long_time_with_small_ones),
        scratch_test(a_hundred_thousand_random_events_leave_it_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
