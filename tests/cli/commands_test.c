// What scripts rely on: commands, keys, columns and exit codes.
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

static void calc_prints_the_height_and_its_rivals(void **state) {
    (void)state;
    const char *text = output_of("jumptune calc");
    assert_contains(text, "99.84375 px\napex            frame 30");
    assert_contains(text, "96.57143 px (-3.3%)");
    assert_contains(text, "average         96.5625");
    assert_contains(text, "gravity-first   93.34375");
    assert_lacks(text, "note");
    assert_contains(output_of("jumptune --force=-2.1 calc --gravity 0.3 --format csv"),
                    "\n8.4,7,15,7.35,,2.1,");
}

static void json_has_the_promised_keys(void **state) {
    static const char *const PARTS[] = {
        "\"height\": 10,",
        "\"apex_frame\": 4,",
        "\"air_frames\": 9,",
        "\"textbook_height\": 8,",
        "\"distance\": 18,",
        "\"clears\": true, \"margin\": 1, \"first_frame\": 3, \"last_frame\": 6, \"gap\": 12",
        "\"notes\": []",
        "\"force\": 4,",
        "\"order\": \"move-first\"",
        "\"hold\": \"full\"",
        "\"fall-gravity\": \"1x\"",
        "\"tile\": \"off\""};
    (void)state;
    const char *json =
        output_of("jumptune calc --force 4 --gravity 1 --run 2 --ledge 9 --format json");
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        assert_contains(json, PARTS[i]);
    assert_contains(output_of("jumptune calc --model thrust --format json"),
                    "\"textbook_height\": null,\n  \"distance\": null");
}

static void json_is_well_formed_whatever_a_name_holds(void **state) {
    static const char *const COMMANDS[] = {"calc --preset mario --ledge 99",
                                           "calc ./*.jump",
                                           "trace",
                                           "sweep order=all hold=1,full",
                                           "models",
                                           "presets",
                                           "solve --height 9",
                                           "retime --to 50"};
    (void)state;
    skip_without("python3");
    write_file("a.py", "V = 1\n");
    write_file("q\"\\\033\n\xFF.jump", "force = 2\nlink = force=a.py:V\n");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        output_of("jumptune %s --format json | python3 -m json.tool", COMMANDS[i]);
}

static void trace_has_its_columns_and_no_noise(void **state) {
    (void)state;
    const char *csv = output_of("jumptune trace --force 5 --gravity 0.1 --rate 50 --format csv");
    assert_contains(csv, "frame,time,height,speed,moved\n0,0,0,5,0\n1,0.02,5,4.9,5\n");
    assert_contains(csv, "\n49,0.98,127.4,0.1,0.2\n50,1,127.5,0,0.1\n");
    assert_contains(csv, "\n101,2.02,0,-5.1,-5\n");
    assert_lacks(csv, "99999");
    assert_lacks(csv, "00000");
}

static void sweep_takes_lists_ranges_and_pairs(void **state) {
    (void)state;
    assert_string_equal(output_of("jumptune sweep rate=30,60,144 --units second --order "
                                  "gravity-first --force 20 --gravity 50 --format csv"),
                        "rate,height,apex_frame,air_frames\n30,3.66666666666667,11,23\n60,3."
                        "83333333333333,23,47\n144,3.93084490740741,57,115\n");
    assert_string_equal(
        output_of("jumptune sweep force=0.1:0.3:0.1 --gravity 0.1 --format csv"),
        "force,height,apex_frame,air_frames\n0.1,0.1,1,3\n0.2,0.3,2,5\n0.3,0.6,3,7\n");
    const char *pairs = output_of("jumptune sweep order=all hold=0:30 --model cut --format csv");
    assert_contains(
        pairs, "order,hold,height,apex_frame,air_frames\nmove-first,0,0,0,0\nmove-first,1,6.5,1,");
    assert_int_equal(count_of(pairs, "\n"), 1 + 3 * 31);
    assert_contains(output_of("jumptune sweep engine=all --force 400 --gravity 980 --format csv"),
                    "\nbox2d,8.3777");
}

static void solve_gives_the_worked_answers(void **state) {
    static const char *const CASES[][4] = {
        {"--preset sonic-spring --height 5body", "> $921", "195.070",
         "$920  9.125        height 194.906"},
        {"--preset sonic-spring --height 5body --subpixels off", "9.127232", "195 px", "textbook"},
        {"--units second --order gravity-first --gravity 22 --height 3", "11.67312", "11.4891",
         "2.905"},
        {"--subpixels 512 --gravity 0x20 --height 48.75", "> 0x4E0", "0x4DF", "0x4E1"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = output_of("jumptune solve %s", CASES[i][0]);
        for (int part = 1; part < 4; part++)
            assert_contains(text, CASES[i][part]);
    }
    assert_near(json_number(output_of("jumptune solve --height 64 --apex 0.41s --format json"),
                            "apex_frame"),
                25, 0);
}

static void models_are_tuned_to_one_height(void **state) {
    (void)state;
    assert_string_equal(output_of("jumptune models | awk '{ printf \"%%s %%s, \", $1, $3 }'"),
                        "model height, impulse 99.84375, thrust 99.84375, sustain 99.84375, cut "
                        "99.84375, fade 99.84375, ");
}

static void plot_and_explain_keep_to_their_size(void **state) {
    (void)state;
    assert_int_equal(count_of(output_of("jumptune plot --size 60x20"), "\n"), 20);
    assert_string_equal(output_of("jumptune plot --size 60x20 | grep '.\\{61\\}'; jumptune explain "
                                  "| grep '.\\{81\\}'; true"),
                        "");
    const char *lesson = output_of("jumptune explain");
    assert_int_equal(count_of(lesson, " of 13: "), 13);
    assert_lacks(lesson, "Press");
}

static void notes_warn_of_what_a_developer_would_want_to_know(void **state) {
    static const char *const CASES[][2] = {
        {"--force 400 --gravity 980", "look per second"},
        {"--force 0.1 --gravity 0.5 --order gravity-first", "never leaves the ground"},
        {"--engine box2d --force 400 --gravity 980", "speed cap"},
        {"--model thrust --rate 50 --hold-time 0.3s", "float32 timer would add a frame"},
        {"--force 0x680", "256 to the pixel"},
        {"--cut-speed 2", "cut-speed has no effect"},
        {"--force 5 --gravity 0.1", "tie"},
        {"--preset mario --gravity 0.5", "a tap jumps higher"},
        {"--preset sonic --force 3", "release cuts nothing"},
        {"--preset super-metroid", "up to the apex only"},
    };
    static const char *const QUIET[] = {"--force 6 --gravity 0.5", "--force 4 --gravity 1",
                                        "--preset sonic-spring", "--preset minecraft"};
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(output_of("jumptune calc %s | grep '^note: '", CASES[i][0]), CASES[i][1]);
    for (int i = 0; i < COUNT_OF(QUIET); i++)
        assert_lacks(output_of("jumptune calc %s", QUIET[i]), "note");
}

static void failures_are_one_line_with_the_right_status(void **state) {
    static const struct {
        const char *arguments, *reason;
        int status;
    } CASES[] = {
        {"calc --gravity 0", "gravity: \"0\" must be above 0", 2},
        {"calc --force nan", "not a number", 2},
        {"calc --force 1/0", "divides by zero", 2},
        {"calc --gravty 1", "unknown option --gravty; did you mean --gravity?", 2},
        {"calc --force", "needs a value", 2},
        {"clac", "did you mean calc?", 2},
        {"calc --height 3", "is for solve", 2},
        {"plot --format json", "only text", 2},
        {"plot --size 3x3", "40x12", 2},
        {"--view 7", "view", 2},
        {"calc --engine box2d --units frame", "must be second", 2},
        {"calc --engine bullet --drag 2", "at most 1", 2},
        {"calc --write", "needs a game's folder, or a linked constant", 2},
        {"solve", "needs a target", 2},
        {"solve --height 3 --for order", "not a number", 2},
        {"retime", "--to", 2},
        {"export", "--lang", 2},
        {"sweep force=1:2:0", "step", 2},
        {"sweep gravity=0:1", "above 0", 2},
        {"calc --force \"$(printf '\\033[2J\\n.')\"", "\\x1B[2J\\x0A", 2},
        {"calc --force 1e9 --gravity 1e-9", "1,000,000 frames", 1},
        {"trace --force 1e9 --gravity 1e-9 --drag 1e-9", "1,000,000 frames", 1},
        {"sweep force=0:1e4 gravity=1:1e3", "10,000,000", 1},
        {"calc none.jump", "cannot read none.jump", 1},
        {"calc --resume", "no unsaved tuning", 1},
        {"solve --engine box2d --gravity 980 --height 100",
         "speed cap of box2d limits it; the nearest is 8.37", 1},
        {"solve --model cut --min-height 1", "the nearest is 6.5", 1},
        {"solve --height 10 --min-height 20", "the full jump limits it", 1},
        {"solve --height 10 --for tile", "does not change it", 1},
        {"solve --preset celeste --apex 5", "hold-time; the nearest is 12", 1},
        {"calc --save a.jump >&-", "standard output: Bad file", 1},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(run("jumptune %s", CASES[i].arguments), CASES[i].status, CASES[i].reason);
}

static void bash_completes_from_the_tables(void **state) {
    static const char *const CASES[][2] = {{"so", "solve\n"},
                                           {"calc --cut-s", "--cut-speed --cut-scale\n"},
                                           {"--preset mar", "mario mario-run\n"},
                                           {"--order = g", "gravity-first\n"}};
    (void)state;
    skip_without("bash");
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(
            output_of("bash -c 'eval \"$(jumptune --completion bash)\"; COMP_WORDS=(jumptune %s); "
                      "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _jumptune; echo \"${COMPREPLY[*]}\"'",
                      CASES[i][0]),
            CASES[i][1]);
}

static void air_jumps_and_a_standing_start_are_reported(void **state) {
    (void)state;
    const char *json = output_of("jumptune calc --air-jumps 2 --run 2 --accel 0.75 --format json");
    assert_near(json_number(json, "height"), 99.84375, 0);
    assert_near(json_number(json, "air_height"), 3 * 99.84375, 0);
    assert_near(json_number(json, "standing_distance"), 0.75 + 1.5 + 59 * 2, 0);
    assert_contains(output_of("jumptune calc --format json"), "\"air_height\": null");
    assert_contains(output_of("jumptune calc --format csv"), ",body,ledge,round-move,");
    assert_int_equal(count_of(output_of("jumptune models --format csv"), "\n"),
                     1 + names_count(model_name_at));
}

static void the_new_settings_survive_a_file(void **state) {
    (void)state;
    output_of("jumptune calc --round-move zero --round-speed down --substeps 2 --air-jumps 1 "
              "--air-at apex "
              "--air-force 0.8x --coyote 0.1s --buffer 4 --run 3 --accel 0.2 --units frame-speed "
              "--gravity 80 "
              "--dt 15ms --format json --save a.jump >saved; jumptune calc a.jump --format json | "
              "cmp - saved");
    assert_contains(read_file("a.jump"), "air-at = apex\n");
}

static void powers_roots_and_time_steps_are_read_or_refused(void **state) {
    (void)state;
    assert_near(settings_from("--force pow(2,3)").value[SET_FORCE].number, 8, 0);
    assert_near(settings_from("--force 2**3**2/sqrt(6,25)").value[SET_FORCE].number, 204.8, 0);
    assert_near(settings_from("--ledge -2**2").value[SET_LEDGE].number, -4, 0);
    assert_contains(output_of("jumptune sweep 'force=pow(2,3),9' --format csv"), "\n8,");
    assert_near(json_number(output_of("jumptune calc --dt 0.02s --format json"), "rate"), 50, 0);
    assert_refused(run("jumptune calc --force 'sqrt(-4)'"), 2, "negative");
    assert_refused(run("jumptune calc --force 'pow(2)'"), 2, "second number");
    assert_refused(run("jumptune calc --force '9**999'"), 1, "past the limit");
    assert_refused(run("jumptune calc --dt 0"), 2, "dt");
    assert_refused(run("jumptune calc --dt 1/60 --rate 60"), 2, "one of them");
    assert_refused(run("jumptune calc --substeps 33"), 1, "limit of 32");
    assert_refused(run("jumptune calc --round-speed nearest"), 1, "round-speed undoes");
    assert_refused(run("jumptune calc --engine gamemaker --units second"), 2, "must be frame");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(calc_prints_the_height_and_its_rivals),
        scratch_test(json_has_the_promised_keys),
        scratch_test(json_is_well_formed_whatever_a_name_holds),
        scratch_test(trace_has_its_columns_and_no_noise),
        scratch_test(sweep_takes_lists_ranges_and_pairs),
        scratch_test(solve_gives_the_worked_answers),
        scratch_test(models_are_tuned_to_one_height),
        scratch_test(plot_and_explain_keep_to_their_size),
        scratch_test(notes_warn_of_what_a_developer_would_want_to_know),
        scratch_test(failures_are_one_line_with_the_right_status),
        scratch_test(bash_completes_from_the_tables),
        scratch_test(air_jumps_and_a_standing_start_are_reported),
        scratch_test(the_new_settings_survive_a_file),
        scratch_test(powers_roots_and_time_steps_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
