// Settings files.
#include "session/settings_file.h"
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"

#include <unistd.h>

static void settings_survive_saving_and_loading_exactly(void **state) {
    Random random = {11};
    (void)state;
    for (int i = 0; i < 500; i++) {
        Settings settings = i % 3 == 0 ? preset_settings(preset_at(i % 13)) : random_jump(&random);
        Links links = {0};
        Error error;
        settings.value[SET_FORCE].number *= i % 2 ? 1 : exp(random_between(&random, -12, 12));
        if (random_chance(&random, 30))
            settings.value[SET_HOLD_TIME] =
                (Value){random_between(&random, 0.1, 9), i % 2 ? FORM_SECONDS : FORM_NUMBER};
        if (random_chance(&random, 30))
            settings.value[SET_SUBPIXELS] = number_value(random_int(&random, 1, 10) * 10);
        if (random_chance(&random, 30))
            settings.value[SET_LEDGE] = number_value(random_between(&random, -50, 50));
        // Most saves go over the last one's file.
        if (i % 5 == 0)
            unlink("a.jump");
        assert_ok(settings_file_save("a.jump", &(Saved){.settings = &settings, .links = &links},
                                     &(struct stat){0}, &error),
                  error);
        Settings loaded = settings_from("a.jump");
        if (!settings_equal(&loaded, &settings))
            FAIL_TEST("save %d came back changed:\n%s", i, read_file("a.jump"));
    }
}

static void files_as_people_save_them_read_the_same(void **state) {
    static const char *const FILES[] = {
        "force = 7\r\nfall-gravity = 2x\r\n",
        "force = 7\rfall-gravity = 2x\r",
        "\xEF\xBB\xBF"
        "force=7\nfall-gravity=2x",
        "[Jump]\n  FORCE: \"7\" ; up\n\tFall_Gravity = '2X' # down\n",
        "version = 1\n# force = 1\n; force = 2\nforce = #$700 # hex\nforce = 7,0\n\n\nfall-gravity "
        "= 2x;\n",
        "force\xC2\xA0=\xC2\xA0\xE2\x80\x9C"
        "7\xE2\x80\x9D\nfall gravity = 2x\n",
    };
    Settings clean = settings_from("--force 7 --fall-gravity 2x");
    (void)state;
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        write_file("a.jump", FILES[i]);
        Settings settings = settings_from("a.jump");
        assert_true(settings_equal(&settings, &clean));
    }
    output_of("printf '\\376\\377\\0f\\0o\\0r\\0c\\0e\\0=\\0009' >a.jump");
    assert_near(settings_from("a.jump").value[SET_FORCE].number, 9, 0);
}

static void faults_name_their_line(void **state) {
    static const char *const CASES[][2] = {
        {"\ngravty = 1\n", "a.jump:2: unknown setting \"gravty\"; did you mean gravity?"},
        {"force = 1\n\nforce = 2\n", "a.jump:3: force is \"2\" here but \"1\" on line 1"},
        {"wings = 2\nversion = 3\n", "version 3 is newer"},
        {"gravity = 0\n", "a.jump:1: gravity: \"0\" must be above 0"},
        {"force 7\n", "a.jump:1: \"force 7\" should be name = value"},
        {"preset = sonik\n", "did you mean sonic?"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_file("a.jump", CASES[i][0]);
        assert_refused(run("jumptune calc a.jump"), 2, CASES[i][1]);
    }
    assert_contains(output_of(": >a.jump; jumptune calc a.jump"), "a.jump holds no settings");
    assert_refused(run("seq 200000 | sed 's/^/#/' >a.jump; jumptune calc a.jump"), 1, "1 MiB");
}

static void saving_over_a_file_changes_only_the_values_that_changed(void **state) {
    (void)state;
    write_file("a.jump",
               "# hero\r\nsubpixels = 256\r\nGravity: 7/32 ; heavy\r\nforce = \"$680\" # high");
    output_of("jumptune calc a.jump --force 7 --run 2 --save a.jump");
    assert_string_equal(read_file("a.jump"), "# hero\r\nsubpixels = 256\r\nGravity: 7/32 ; "
                                             "heavy\r\nforce = \"$700\" # high\r\nrun = $200\r\n");
}

static void saving_never_destroys_another_kind_of_file(void **state) {
    (void)state;
    write_file("notes.txt", "my notes\n");
    write_file("a.py", "force = 1\n");
    assert_int_equal(run("jumptune calc --save notes.txt").status, 2);
    assert_int_equal(run("jumptune calc --save a.py").status, 2);
    assert_string_equal(output_of("cat notes.txt a.py"), "my notes\nforce = 1\n");
}

static void links_are_relative_to_the_settings_file(void **state) {
    (void)state;
    output_of("mkdir tuning 'C# src' && echo 'V = 9' >'C# src/a \"b\".py'");
    output_of("jumptune calc --link 'force=C# src/a \"b\".py:V' --save tuning/a.jump");
    assert_contains(read_file("tuning/a.jump"), "force=../C# src/");
    output_of("mkdir moved && mv tuning 'C# src' moved/");
    assert_near(json_number(output_of("jumptune calc moved/tuning/a.jump --format json"), "force"),
                9, 0);
}

static void a_version_1_file_opens_whole(void **state) {
    (void)state;
    write_file("a.h", "#define G 0x40\n");
    write_file("a.jump", "version = 1\npreset = sonic\nforce = $600\norder = average\nhold = 0.1s\n"
                         "fall-gravity = 2.5x\nrun = off\nlink = gravity=a.h:G\n");
    Settings expected = settings_from("--preset sonic --force 6 --gravity 0.25 --order average "
                                      "--hold 0.1s --fall-gravity 2.5x --run off");
    Settings opened = settings_from("a.jump");
    assert_true(settings_equal(&opened, &expected));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(settings_survive_saving_and_loading_exactly),
        scratch_test(files_as_people_save_them_read_the_same),
        scratch_test(faults_name_their_line),
        scratch_test(saving_over_a_file_changes_only_the_values_that_changed),
        scratch_test(saving_never_destroys_another_kind_of_file),
        scratch_test(links_are_relative_to_the_settings_file),
        scratch_test(a_version_1_file_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
