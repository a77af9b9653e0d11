// Exported code, run by each language's real toolchain, reproduces the trace.
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"
#include "support/trace.h"

#include <stdlib.h>
#include <string.h>

// With the presets, these take every model, order, unit, drag law and branch.
static const char *const JUMPS[] = {
    "--engine unity2d --model thrust --force 30 --hold-time 0.3s --mass 1.5",
    "--engine unity2d --model sustain --force 6 --hold-time 0.3s --hold 8",
    "--engine unity2d --model cut --force 8 --hold 3",
    "--engine unity2d --model fade --force 60 --hold-time 0.3s",
    "--model cut --hold 4 --cut-scale 0.4 --cut-speed 3 --order average --ledge -30",
    "--units mixed --force 310 --gravity 11 --release-gravity 2x --hold 6 --drag 0.01",
    "--engine box2d --force 400 --gravity 980 --drag 0.3",
    "--engine phaser --force 520 --gravity 1100 --drag 250 --order average",
    "--engine rapier --force 12 --gravity 25 --drag 1.5 --order average --fall-gravity 2x",
    "--engine chipmunk --force 8.3 --gravity 22 --drag 0.4",
    "--force 13 --gravity 0.7 --round-move up",
    "--force 5 --gravity 0.1 --round-move zero --order gravity-first",
    "--force 280 --gravity 620 --units second --round-move down --substeps 3",
    "--force 9.25 --gravity 0.75 --round-move nearest --round-speed down",
    "--force 270 --gravity 800 --units second --order average --rate 125 --round-speed nearest",
    "--force 9 --gravity 1.3 --round-speed up --run 3 --accel 0.2 --coyote 5",
    "--force 6.1 --gravity 18 --units frame-speed --drag 0.5 --substeps 2 --buffer 0.1s",
    "--engine box2d3 --force 12 --gravity 40 --drag 2 --run 5 --accel 30",
    "--engine jolt --air-jumps 1",
    "--engine unreal --air-jumps 2 --air-at 20",
    "--engine gamemaker --force 9.1 --air-jumps 3 --air-at apex --air-force 0.7x",
    "--air-jumps 2 --air-at apex --model cut --cut-scale 0.5 --hold 6 --air-force 5",
    "--air-jumps 2 --air-at 12 --model fade --force 1.3 --air-force 0.9 --hold 7 --mass 1.2",
    "--preset mario --hold 5",
    "--preset mega-man --hold 5",
};

static void assert_reproduces(const char *language, const char *file, const char *command) {
    int presets = names_count(preset_name_at);
    for (int i = 0; i < presets + COUNT_OF(JUMPS); i++) {
        Phrase options = i < presets ? phrase("--preset %s", preset_name_at(i))
                                     : phrase("%s", JUMPS[i - presets]);
        Trace expected = trace_read(output_of("jumptune trace --format csv %s", options.text));
        // Each language takes the other direction for a jump than the one before it did.
        const char *up = (i + language[0]) % 2 ? "up" : "down";
        output_of("jumptune export --lang %s --demo --y %s %s >%s", language, up, options.text,
                  file);
        Trace actual = trace_read(output_of("%s", command));
        assert_traces_agree(options.text, &actual, &expected, 1e-4 * expected.top);
    }
}

static void c_runs_under_gcc(void **state) {
    (void)state;
    skip_without("gcc");
    assert_reproduces(
        "c", "jump.c",
        "gcc -std=c99 -Wall -Wextra -Wdouble-promotion -Werror jump.c -lm -o jump && ./jump");
}

static void csharp_runs_under_mono(void **state) {
    (void)state;
    skip_without("mcs");
    assert_reproduces("csharp", "Jump.cs", "mcs -warnaserror Jump.cs && mono Jump.exe");
}

static void gdscript_runs_under_godot(void **state) {
    (void)state;
    skip_without("godot3-server");
    // Godot 3's exit status says nothing of the script; the trace does.
    assert_reproduces("gdscript", "jump.gd", "HOME=$PWD timeout 60 godot3-server -s jump.gd; true");
}

static void lua_runs(void **state) {
    (void)state;
    skip_without("lua5.4");
    assert_reproduces("lua", "jump.lua", "lua5.4 jump.lua");
}

static void javascript_runs_under_node(void **state) {
    (void)state;
    skip_without("node");
    assert_reproduces("js", "jump.js", "node jump.js");
}

static void python_runs(void **state) {
    (void)state;
    skip_without("python3");
    assert_reproduces("python", "jump.py", "python3 jump.py");
}

static void only_what_is_needed_is_exported(void **state) {
    (void)state;
    const char *code = output_of("jumptune export --lang c");
    assert_lacks(code, "if (");
    assert_lacks(code, "main");
    assert_lacks(code, " tie");
    assert_contains(output_of("jumptune export --lang c --force 5 --gravity 0.1"), "exact tie");
    code = output_of("jumptune export --lang python --only constants --y down");
    assert_contains(code, "JUMP_FORCE = -6.5");
    assert_lacks(code, "def ");
}

static void assembly_is_hex_equates(void **state) {
    (void)state;
    const char *code = output_of("jumptune export --lang asm --preset sonic --y down");
    assert_contains(code, "JUMP_FORCE equ -$680");
    assert_contains(code, "GRAVITY equ $38");
    assert_contains(output_of("jumptune export --lang asm --force 0.42 --gravity 0.08"),
                    "Before rounding to that grid it reached 1.32");
}

// Where the comment is missing, floats must follow the trace.
static void a_trace_that_floats_could_leave_has_a_comment(void **state) {
    static const char *const ORDERS[] = {"move-first", "average", "gravity-first"};
    Random random = {15};
    int followed = 0;
    (void)state;
    skip_without("gcc");
    assert_contains(
        output_of(
            "jumptune export --lang c --force 6 --gravity 0.6 --fall-gravity 2x --order average"),
        "exact tie");
    for (int i = 0; i < 40; i++) {
        int force = random_int(&random, 3, 12), tenths = random_int(&random, 1, 9);
        Phrase options = phrase("--force %d --gravity 0.%d --fall-gravity %dx --order %s", force,
                                tenths, 1 + i % 2, ORDERS[i % 3]);
        if (strstr(output_of("jumptune export --lang c --demo %s | tee jump.c", options.text),
                   " tie"))
            continue;
        Trace expected = trace_read(output_of("jumptune trace --format csv %s", options.text));
        Trace actual = trace_read(output_of("gcc jump.c && ./a.out"));
        assert_traces_agree(options.text, &actual, &expected, 1e-4 * expected.top);
        followed++;
    }
    assert_true(followed >= 10);
}

static void integer_c_reaches_the_height_that_it_and_the_assembly_claim(void **state) {
    static const char *const CASES[] = {
        "--preset sonic --hold 5",
        "--drag 0.001",
        "--drag 0.03 --order gravity-first --ledge -20",
        "--order average --gravity 0.21 --max-fall 3",
        "--model cut --hold 3 --cut-scale 0.45 --subpixels 16",
        "--model thrust --force 1.1 --mass 1.3 --hold-time 9",
        "--model fade --force 1.1 --mass 0.7 --hold-time 0.21s",
        "--mass 1.7 --apex-speed 1.5 --apex-scale 0.3 --release-gravity 2x --hold 14",
        "--air-jumps 2 --air-at 14 --air-force 0.7x --mass 1.3 --run 2 --accel 0.1 --coyote 4",
        "--units second --force 400 --gravity 980 --subpixels 4096"};
    (void)state;
    skip_without("gcc");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *code = output_of("jumptune export --lang c-int --demo --y %s %s | tee jump.c",
                                     i % 2 ? "up" : "down", CASES[i]);
        assert_lacks(code, "float");
        Phrase claim = phrase("%.*s", (int)strcspn(code + 3, "\n"), code + 3);
        Trace actual =
            trace_read(output_of("gcc -std=c99 -Wall -Wconversion -Werror jump.c && ./a.out"));
        assert_near(strtod(claim.text + strlen("Reaches "), NULL), actual.top, 1e-6 * actual.top);
        assert_contains(
            claim.text,
            phrase("on frame %d and lands on frame %d", actual.apex_frame, actual.count - 1).text);
        assert_contains(output_of("jumptune export --lang asm %s", CASES[i]), claim.text);
    }
    assert_contains(run("jumptune export --lang c --subpixels 256").err, "--lang c-int");
    assert_refused(run("jumptune export --lang c-int --gravity 1/256 --drag 0.1"), 1,
                   "never lands");
    assert_refused(run("jumptune export --lang c-int --force 50000 --gravity 900"), 1, "32 bits");
}

static void equates_are_accepted_by_their_assemblers(void **state) {
    (void)state;
    assert_contains(output_of("jumptune export --lang rgbasm --force 0x680"),
                    "\nDEF JUMP_FORCE EQU $680 ");
    skip_without("ca65");
    skip_without("nasm");
    output_of(
        "jumptune export --lang ca65 --preset sonic --y down >a.s; "
        "echo '.word JUMP_FORCE & $FFFF, GRAVITY' >>a.s; ca65 a.s && ld65 -t none a.o -o a.bin");
    assert_string_equal(output_of("echo $(od -An -td2 a.bin)"), "-1664 56\n");
    output_of("jumptune export --lang asm --preset sonic --y down >a.asm; "
              "echo 'dw JUMP_FORCE, GRAVITY' >>a.asm; nasm a.asm -o b.bin && cmp a.bin b.bin");
}

static void the_run_and_the_press_window_are_exported(void **state) {
    (void)state;
    skip_without("python3");
    output_of("jumptune export --lang python --run 2 --accel 0.75 --coyote 4 --buffer 2 >jump.py");
    // 0.75, 1.5, and then 2 twice.
    assert_string_equal(
        output_of("python3 -c 'from jump import *; j = Jump(); [j.step() for _ in range(4)]; "
                  "print(j.x, jump_is_due(4, 2), jump_is_due(5, 0), jump_is_due(0, 3))'"),
        "6.25 True False False\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(c_runs_under_gcc),
        scratch_test(csharp_runs_under_mono),
        scratch_test(gdscript_runs_under_godot),
        scratch_test(lua_runs),
        scratch_test(javascript_runs_under_node),
        scratch_test(python_runs),
        scratch_test(only_what_is_needed_is_exported),
        scratch_test(assembly_is_hex_equates),
        scratch_test(a_trace_that_floats_could_leave_has_a_comment),
        scratch_test(integer_c_reaches_the_height_that_it_and_the_assembly_claim),
        scratch_test(equates_are_accepted_by_their_assemblers),
        scratch_test(the_run_and_the_press_window_are_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
