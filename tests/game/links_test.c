// Linked constants, read and written through the real program.
#include "session/write/write.h"
#include "support/shell.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A file whose one "@" stands for the number, before and after force is set to 7.25.
typedef struct {
    const char *path, *link, *text, *before, *after;
    double force;
} Sample;

static const Sample SAMPLES[] = {
    {"a.h", ":JUMP",
     "/* #define JUMP 1\n JUMP = 2 */\n#define JUMP_MAX 3\n// JUMP = 4\n#  define JUMP (-@) // up\n"
     "char *s = \"JUMP = 5\", q = '\"';\nint f(void) { return JUMP == 6 ? JUMP : 7; }\n",
     "6.5f", "7.25f", 6.5},
    {"a.cpp", ":kJump",
     "auto s = R\"x(\nkJump = 1;\n)x\"; int n = 1'000;\nconstexpr double kJump =\n    @, kJumpy = "
     "2;\n",
     "13.0 / 2", "7.25", 6.5},
    {"a.cs", ":jumpForce",
     "string p = @@\"C:\\\"; string s = \"jumpForce = 1f\";\n[SerializeField] float jumpForce = @; "
     "// 2f\n"
     "bool b = jumpForce >= 3f; float myjumpForce = 4f;\n",
     "12f", "7.25f", 12},
    {"b.cs", ":Jump", "public float Jump { get; set; } = @;\n", ".5F", "7.25F", 0.5},
    {"a.gd", ":JUMP_VELOCITY",
     "extends CharacterBody2D\n# const JUMP_VELOCITY = 1\n\"\"\"\nJUMP_VELOCITY = 2\n\"\"\"\n"
     "const JUMP_VELOCITY = -@\nfunc f():\n\tif JUMP_VELOCITY: x = 3\n\tvelocity.y = "
     "JUMP_VELOCITY\n",
     "400.0", "7.25", 400},
    {"b.gd", ":jump", "@@export var jump: float = @ # high\n", "4", "7.25", 4},
    {"c.gd", ":jump", "var jump := @ setget set_jump\n", "4.0", "7.25", 4},
    {"a.gml", ":jump_speed",
     "/// jump_speed = 1\n#macro jump_speed_max 2\njump_speed = -@;\nif (jump_speed < 3) s = "
     "\"jump_speed = 4\"\n",
     "7", "7.25", 7},
    {"a.lua", ":JUMP",
     "--[==[\nJUMP = 1 ]]\n]==]\nlocal s = [[\nJUMP = 2]] -- JUMP = 3\nlocal JUMP <const> = @\nif "
     "JUMP ~= 4 then end\n",
     "13/2", "7.25", 6.5},
    {"b.lua", ":jump", "player = { speed = 1, [\"jump\"] = @, jumps = 2 }\n", "5", "7.25", 5},
    {"c.lua", ":jump", "f(function() local grav, jump = 0.2, @ end)\n", "3", "7.25", 3},
    {"a.p8", ":up", "pico-8\nup=1\n__lua__\n// up=9\nup=@ down=.25\n__gfx__\nup=2\n", "3.5", "7.25",
     3.5},
    {"b.js", "@1#2", "body.setVelocity(0, -@, 3);\n", "330", "7.25", 330},
    {"c.cs", ":jump", "class P { float jump = @; }\n", "7", "7.25f", 7},
    {"a.js", ":jump",
     "const t = `\njump = 1`, r = /\"/; // jump: 2\nconst config = { jump: -@, x: a ? jump : 3 "
     "};\nif (jump === 4) {}\n",
     "330", "7.25", 330},
    {"a.py", ":JUMP",
     "'''\nJUMP = 1\n'''\nJUMP: Final[float] = @  # JUMP = 2\nWALL_JUMP = 3\nprint('JUMP = 4', "
     "JUMP <= 5)\n",
     "1e1", "7.25", 10},
    {"a.rs", ":JUMP",
     "/* /* JUMP = 1 */ JUMP = 2 */\nfn f<'a>(s: &'a str) { r#\"\nJUMP = 3\"#; }\npub const JUMP: "
     "f32 = @;\n",
     "6.5_f32", "7.25_f32", 6.5},
    {"a.asm", ":JumpSpeed",
     "; JumpSpeed: equ $100\n* JumpSpeed equ 2\nJumpSpeed: equ @ ; up\nJumpSpeed2 equ $200\n dc.b "
     "\"JumpSpeed = 3\"\n",
     "$680", "$740", 6.5},
    {"b.asm", "@2", "Sonic_Jump:\n\tmove.w\t#@,d2 ; 6.5 px\n", "$680", "$740", 6.5},
    {"c.asm", ":Up", "Up = @\n", "$F980", "$F8C0", 6.5},
    {"d.asm", ":Up", "Up EQU @\n", "0A00h", "740h", 10},
    {"a.s", ":UP", "\t.equ UP, -@\n", "0x6a0", "0x740", 6.625},
    {"a.json", ":jump", "{\"note\": \"jump: 1\", \"of\": \"jump\", \"max_jump\": 2,\n \"jump\": @}",
     "6.5", "7.25", 6.5},
    {"a.toml", ":jump",
     "# jump = 1\ntext = \"\"\"\njump = 2\n\"\"\"\nwall-jump = 3\nplayer.jump = @ # 4\n", "1_000.0",
     "7.25", 1000},
    {"a.ini", ":Jump", "; Jump=1\n[Player]\nTitle=it's Jump=2, Jump=3\nJump=@\n", "6", "7.25", 6},
    {"a.yaml", ":jump",
     "about: Sonic's jump: 1\ntext: |\n  jump: 2\n\n  jump: 3\nhero:\n  - jump: @ # jump: 4\n",
     "6.5", "7.25", 6.5},
    {"a.prefab", ":jumpForce",
     "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: jumpForce\n  jumpForce: @\n  m_Offset: "
     "{x: 0, y: 1}\n",
     "12", "7.25", 12},
    {"a.tscn", ":jump_speed",
     "[node name=\"jump_speed = 1\"]\ntext = \"\njump_speed = 2\"\njump_speed = -@\n", "400.0",
     "7.25", 400},
};

static const char *filled(const char *text, const char *number, bool as_windows) {
    static Text file;
    text_truncate(&file, 0);
    text_add(&file, as_windows ? "\xEF\xBB\xBF" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '@' && at[1] != '@')
            text_add(&file, number);
        else
            text_printf(&file, "%s%c", *at == '\n' && as_windows ? "\r" : "", *at);
        at += *at == '@' && at[1] == '@';
    }
    return file.bytes;
}

static void in_every_language_a_write_changes_the_number_and_no_other_byte(void **state) {
    (void)state;
    for (int i = 0; i < 2 * COUNT_OF(SAMPLES); i++) {
        const Sample *sample = &SAMPLES[i / 2];
        write_file(sample->path, filled(sample->text, sample->before, i % 2));
        Phrase command = phrase("jumptune calc --format json --gravity 1 --link force=%s%s",
                                sample->path, sample->link);
        assert_near(json_number(output_of("%s", command.text), "force"), sample->force, 0);
        output_of("%s --force 7.25 --write", command.text);
        assert_string_equal(read_file(sample->path), filled(sample->text, sample->after, i % 2));
    }
}

static void assert_rewritten(const char *path, const char *before, const char *options,
                             const char *after) {
    write_file(path, before);
    output_of("jumptune %s --write", options);
    assert_string_equal(read_file(path), after);
}

static void a_write_keeps_the_constants_style(void **state) {
    (void)state;
    assert_rewritten("a.gd", "const V = -400.0\n",
                     "calc --engine godot-character --link force=a.gd:V --force 450",
                     "const V = -450.0\n");
    assert_rewritten(
        "a.cs", "[SerializeField] float gravityScale = 3f;\n",
        "calc --engine unity2d --link 'gravity=a.cs:gravityScale*9.81' --gravity 39.24",
        "[SerializeField] float gravityScale = 4f;\n");
    assert_rewritten("a.h", "#define V 0x6a0\n", "calc --link force=a.h:V --force 0x6BC",
                     "#define V 0x6bc\n");
    assert_rewritten("a.h", "int v = 1664;\n", "calc --subpixels 256 --link force=a.h:v --force 7",
                     "int v = 1792;\n");
    assert_rewritten("a.h", "int v = 65;\n", "calc --subpixels 256 --link force=a.h:v/10 --force 7",
                     "int v = 70;\n");
    assert_rewritten("a.h", "int v = 010;\n", "calc --link force=a.h:v --force 9",
                     "int v = 011;\n");
    assert_rewritten("a.h", "float v = -2 * 3.25f;\n", "calc --link force=a.h:v --force 7",
                     "float v = -7.0f;\n");
    assert_rewritten("a.h", "float l = 16;\n", "calc --link ledge=a.h:l --ledge -8",
                     "float l = -8;\n");
    assert_rewritten("a.py", "T = 0.2\n",
                     "calc --preset celeste --link hold-time=a.py:T --hold-time 15", "T = 0.25\n");
    assert_rewritten("a.py", "M = 2.5\n",
                     "calc --link 'fall-gravity=a.py:M*gravity' --fall-gravity 3x", "M = 3.0\n");
    assert_rewritten("a.py", "V = 1.0\nV = 2.0\n", "calc --link force=a.py:V@2 --force 3",
                     "V = 1.0\nV = 3.0\n");
    assert_rewritten("a.py", "f(V=6.5, G=0.5)\n",
                     "calc --link force=a.py:V --link gravity=./a.py:G --force 10.25 --gravity 1",
                     "f(V=10.25, G=1.0)\n");
}

static void whole_constants_stay_whole(void **state) {
    (void)state;
    // With gravity 1, a force of 4 reaches 10 and 5 reaches 15.
    assert_rewritten("a.h", "int v = 9;\n", "solve --gravity 1 --link force=a.h:v --height 11",
                     "int v = 5;\n");
    assert_rewritten("a.h", "#define V 9\n", "calc --link force=a.h:V --force 6.3",
                     "#define V 6\n");
    assert_rewritten("a.asm", "Spring: equ $A00\n",
                     "solve --preset sonic-spring --link force=a.asm:Spring --height 5body",
                     "Spring: equ $921\n");
}

static void every_integer_declaration_stays_whole(void **state) {
    static const char *const CASES[][2] = {
        {"a.gd", "export (int) var v = @\n"},
        {"a.gd", "var v := @\n"},
        {"a.cs", "public int a = 1, v = @;\n"},
        {"a.h", "enum { a = 1,\n v = @ };\n"},
        {"a.h", "const int\n v = @;\n"},
        {"a.rs", "P { a: 1.0, v: @ }\n"},
        {"a.cpp", "constexpr int v{@};\n"},
        {"a.cs", "public int v => @;\n"},
        {"a.asm", "v: dc.w @\n"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_file(CASES[i][0], filled(CASES[i][1], "12", false));
        output_of("jumptune calc --link force=%s:v --force 7.25 --write", CASES[i][0]);
        assert_string_equal(read_file(CASES[i][0]), filled(CASES[i][1], "7", false));
    }
    assert_rewritten("a.gd", "export (float) var v = 12\n", "calc --link force=a.gd:v --force 7.25",
                     "export (float) var v = 7.25\n");
    assert_rewritten("a.h", "int a;\nfloat b, v = 1;\n", "calc --link force=a.h:v --force 7.25",
                     "int a;\nfloat b, v = 7.25;\n");
}

static void fixed_point_keeps_its_scale_sign_and_width(void **state) {
    (void)state;
    assert_rewritten("a.h", "int v = 6.5f * 256;\n",
                     "calc --subpixels 256 --link force=a.h:v --force 7", "int v = 1792;\n");
    assert_rewritten("a.h", "#define V (6 << 8)\n",
                     "calc --subpixels 256 --link force=a.h:V --force 7", "#define V (1792)\n");
    assert_rewritten("a.asm", "V = $FB\n", "calc --subpixels 1 --link force=a.asm:V --force 6",
                     "V = $FA\n");
    assert_rewritten("a.asm", "V = $70\n", "calc --subpixels 256 --link force=a.asm:V --force 0x90",
                     "V = $90\n");
    assert_rewritten("a.asm", "V = $FFF980\n", "calc --link force=a.asm:V --force 7",
                     "V = $FFF900\n");
    assert_rewritten("a.h", "#define V -0x9000\n",
                     "calc --subpixels 4096 --link force=a.h:V --force 7", "#define V -0x7000\n");
    write_file("a.h", "#define V (4.5 * 256)\nuint8_t u = 200;\n");
    assert_refused(run("jumptune calc --subpixels 256 --link force=a.h:V"), 2, "*1 or /256");
    assert_contains(run("jumptune calc --link force=a.h:u --force 265 --write").err,
                    "cannot hold 265");
}

static void what_a_write_leaves_out_is_said(void **state) {
    (void)state;
    write_file("a.gd", "const TILE = 16\nconst GRAVITY = 100 * TILE\nconst JUMP_FORCE = 600.0\n");
    assert_contains(
        output_of("jumptune solve --engine godot-character --link "
                  "force=a.gd:JUMP_FORCE --height 64 --apex 0.25s --write --despite-doubts"),
        "not written: gravity 2048");
    assert_contains(output_of("jumptune calc --preset celeste --link hold-time=a.gd:TILE"),
                    "16 was read as seconds");
}

static void utf16_source_stays_utf16(void **state) {
    (void)state;
    output_of("printf '\\377\\376v\\0=\\0006\\0;\\0/\\0/\\0\\75\\330\\0\\336' >a.cs");
    output_of("jumptune calc --link force=a.cs:v --force 7 --write");
    output_of("printf '\\377\\376v\\0=\\0007\\0;\\0/\\0/\\0\\75\\330\\0\\336' | cmp - a.cs");
}

static void what_cannot_be_read_safely_is_refused(void **state) {
    static const char *const CASES[][4] = {
        {"a.h", "float g = 7/32;\n", ":g", "integer division"},
        {"a.h", "\nfloat g = BASE * 2;\n", ":g",
         "a.h:2: g = \"BASE * 2\" refers to other variables or constants"},
        {"a.h", "float g = 2\n  * scale;\n", ":g", "refers to other variables or constants"},
        {"a.ini", "g = 6,5\n", ":g", "decimal comma"},
        {"a.asm", "g = $F91Bm\n", ":g", "link a constant that is a number"},
        {"a.h", "tall ? g = '7' : 0;\n", ":g", "is not a number"},
        {"a.gd", "var g = $Face\n", ":g", "refers to other"},
        {"a.py", "g = 1\nx = 0\ng = 2\n", ":g", "lines 1, 3"},
        {"a.py", "GRAVITY = 1\nSPEED = 2\n", ":GRAVTY", "names: GRAVITY"},
        {"a.asm", " move.w #$680,$12(a0)\n", "@1", "2 numbers"},
        {"a.py", "g = 0\n", ":g", "a.py:1: gravity: \"0\" must be above 0"},
        {"a.py", "g = 1\n", "", "SETTING=FILE:NAME"},
        {"a.py", "g = 1\n", ":g/0", "not a scale"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_file(CASES[i][0], CASES[i][1]);
        assert_refused(run("jumptune calc --link gravity=%s%s", CASES[i][0], CASES[i][2]), 2,
                       CASES[i][3]);
    }
    assert_refused(run("jumptune calc --link gravity=none.h:g"), 1, "cannot read none.h");
    assert_refused(run("dd if=/dev/null of=big.h bs=1048576 seek=65 2>/dev/null; jumptune calc "
                       "--link force=big.h:v"),
                   1, "64 MiB");
    write_file("a.asm", "Up equ $F980\n");
    assert_contains(output_of("jumptune calc --link force=a.asm:Up"), "two's complement");
}

static void a_command_suggests_links_for_source(void **state) {
    (void)state;
    write_file("player.gd",
               "extends CharacterBody2D\nconst SPEED = 300.0\nconst JUMP_VELOCITY = -400.0\n");
    assert_refused(run("jumptune calc player.gd"), 2, "--link force=FILE:NAME");
    write_file("s.asm", "JumpSpeed: equ $680\nGravity: equ $38\n");
    assert_refused(run("jumptune calc s.asm"), 2, "written in assembly");
}

static void a_write_keeps_the_mode_and_follows_symlinks(void **state) {
    (void)state;
    output_of("mkdir real && echo 'V = 6.5' >real/a.py && chmod 751 real/a.py && ln -s real/a.py "
              "link.py");
    output_of("jumptune calc --link force=link.py:V --force 7 --write && test -L link.py");
    assert_string_equal(read_file("real/a.py"), "V = 7.0\n");
    assert_contains(output_of("ls -l real/a.py"), "-rwxr-x--x");
    assert_string_equal(output_of("ls -A real"), "a.py\n");
}

static const char BIG_SOURCE[] =
    "{ echo 'V = 6.5'; seq 3000 | sed 's/^/# /'; } >a.py && cp a.py whole";

static void
a_full_disk_or_a_read_only_file_leaves_the_file_whole_and_the_tuning_saved(void **state) {
    // A limit on file size fails a write part of the way through, as a full disk does.
    static const char *const OBSTACLES[][2] = {{"ulimit -f 8", "cannot write a.py"},
                                               {"chmod 444 a.py", "read-only"}};
    (void)state;
    for (int i = 0; i < COUNT_OF(OBSTACLES); i++) {
        output_of("%s; rm -f kept.jump", BIG_SOURCE);
        Run result = run("%s; jumptune calc --link force=a.py:V --force 7 --write --save kept.jump",
                         OBSTACLES[i][0]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, OBSTACLES[i][1]);
        assert_string_equal(output_of("cmp a.py whole && ls -A"), "a.py\nkept.jump\nwhole\n");
        assert_contains(read_file("kept.jump"), "force = 7\n");
        assert_contains(output_of("jumptune calc kept.jump"),
                        "has force = 7, but the linked source has 6.5");
    }
}

static Project open_linked(const char *link, double new_force) {
    Request request = {.links = {link}, .link_count = 1};
    Project project;
    Error error;
    assert_ok(project_open(&request, &project, &error), error);
    project.settings.value[SET_FORCE].number = new_force;
    return project;
}

static bool write_back(Project *project, Error *error) {
    Write write;
    const WriteRequest request = {.settings = project->settings};
    const bool ok = write_prepare(project, &request, &write, error) &&
                    write_commit(&write, error) && write_reopen(&write, project, error);
    write_free(&write);
    return ok;
}

static void a_kill_during_the_write_leaves_the_file_whole(void **state) {
    (void)state;
    output_of("%s", BIG_SOURCE);
    pid_t child = fork();
    if (child == 0) {
        // With SIGXFSZ left fatal, the kernel kills the writer when it is 4096 bytes in.
        Project project = open_linked("force=a.py:V", 7);
        Error error;
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096});
        _exit(write_back(&project, &error));
    }
    int status;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
    output_of("cmp a.py whole");
}

static void edits_made_meanwhile_are_kept(void **state) {
    static const char *const CASES[][4] = {
        {"force=a.py:V", "V = 6.5\n", "# new\nV = 6.5\nW = 1\n", "# new\nV = 7.0\nW = 1\n"},
        {"force=a.py:V@2", "V = 1.0\nV = 6.5\n", "\nV = 1.0\nV = 6.5\n", "\nV = 1.0\nV = 7.0\n"},
        {"force=a.py@1", "jump(6.5)\n", "run(3)\njump(6.5)\n", "run(3)\njump(7.0)\n"},
        {"force=a.py:V", "V = 6.5\n", "V = 9.0\n", NULL},
        {"force=a.py@1", "jump(6.5)\n", "run(6.5)\n", NULL},
        {"force=a.py:V", "V = 6.5\n", "W = 6.5\n", NULL},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        write_file("a.py", CASES[i][1]);
        Project project = open_linked(CASES[i][0], 7);
        write_file("a.py", CASES[i][2]);
        assert_int_equal(write_back(&project, &error), CASES[i][3] != NULL);
        assert_string_equal(read_file("a.py"), CASES[i][3] ? CASES[i][3] : CASES[i][2]);
        assert_int_equal(project_has_unwritten(&project, &project.settings), CASES[i][3] == NULL);
        project_free(&project);
    }
}

static void a_shared_constant_is_written_only_when_its_settings_agree(void **state) {
    static const char LINKS[] =
        "calc --link fall-gravity=a.py:G --link release-gravity=a.py:G --fall-gravity 2";
    (void)state;
    write_file("a.py", "G = 0.5\n");
    assert_contains(run("jumptune %s --write", LINKS).err, "share this constant");
    assert_rewritten("a.py", "G = 0.5\n", phrase("%s --release-gravity 2", LINKS).text,
                     "G = 2.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(in_every_language_a_write_changes_the_number_and_no_other_byte),
        scratch_test(a_write_keeps_the_constants_style),
        scratch_test(whole_constants_stay_whole),
        scratch_test(every_integer_declaration_stays_whole),
        scratch_test(fixed_point_keeps_its_scale_sign_and_width),
        scratch_test(what_a_write_leaves_out_is_said),
        scratch_test(utf16_source_stays_utf16),
        scratch_test(what_cannot_be_read_safely_is_refused),
        scratch_test(a_command_suggests_links_for_source),
        scratch_test(a_write_keeps_the_mode_and_follows_symlinks),
        scratch_test(a_full_disk_or_a_read_only_file_leaves_the_file_whole_and_the_tuning_saved),
        scratch_test(a_kill_during_the_write_leaves_the_file_whole),
        scratch_test(edits_made_meanwhile_are_kept),
        scratch_test(a_shared_constant_is_written_only_when_its_settings_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
