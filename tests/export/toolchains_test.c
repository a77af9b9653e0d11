// Exported code, run by each language's real toolchain, reproduces the trace.
#include "settings/preset.h"
#include "support/shell.h"
#include "support/trace.h"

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
        "gcc -std=c99 -Wall -Wextra -Wdouble-promotion -Werror jump.c -o jump && ./jump");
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
