// The README and the man pages say what the program does, and the code keeps to its layers.
#include "base/memory.h"
#include "cli/command.h"
#include "export/syntax.h"
#include "settings/preset.h"
#include "source/language.h"
#include "support/tty.h"
#include "tui/actions.h"

#include <stdlib.h>
#include <string.h>

// A page as words with a space on both sides, without roff's quotes and backslashes.
static const char *words_of(const char *page, bool tags_only) {
    static Text words;
    const char *source = read_project_file(page);
    bool wanted = !tags_only;
    text_truncate(&words, 0);
    for (const char *line = source; *line; line = strchr(line, '\n') + 1) {
        for (const char *at = line; wanted && *at != '\n'; at++) {
            if (strncmp(at, "\\f", 2) == 0)
                at += 2;
            else if (*at != '\\')
                text_add_char(&words, (char)(*at == '"' ? ' ' : *at));
        }
        text_add_char(&words, ' ');
        wanted = !tags_only || strncmp(line, ".TP\n", 4) == 0;
    }
    return words.bytes;
}

static void assert_all_named(const char *words, NameAt *names, const char *prefix) {
    for (int i = 0; names(i); i++)
        assert_contains(words, phrase(" %s%s ", prefix, names(i)).text);
}

static void assert_keys_named(const char *words, const Action *actions) {
    for (const Action *action = actions; action && action->run; action++)
        for (int k = 0; k < KEYS_PER_ACTION && action->keys[k] != 0; k++)
            assert_contains(words, phrase(" %s ", key_name(action->keys[k]).text).text);
}

static void the_manual_has_every_row_of_every_table(void **state) {
    (void)state;
    const char *tags = words_of("man/jumptune.1", true);
    assert_all_named(tags, command_name_at, "");
    assert_all_named(tags, any_option_name_at, "--");
    assert_keys_named(tags, actions_table());
    for (int i = 0; view_at(i); i++)
        assert_keys_named(tags, view_at(i)->actions);
    assert_all_named(words_of("man/jumptune.1", false), syntax_name_at, "");

    tags = words_of("man/jumptune.7", true);
    assert_all_named(tags, engine_name_at, "");
    assert_all_named(tags, preset_name_at, "");
    assert_all_named(tags, setting_at(SET_MODEL)->choices, "");
    for (int i = 0; language_at(i); i++)
        assert_contains(words_of("man/jumptune.5", false), language_at(i)->extensions);
}

static void help_fits_80_columns_and_names_every_option(void **state) {
    (void)state;
    assert_all_named(output_of("jumptune --help"), any_option_name_at, "--");
    assert_string_equal(run("jumptune --help | grep '.\\{81\\}'").out, "");
    assert_string_equal(output_of("jumptune --version"), "jumptune " PACKAGE_VERSION "\n");
}

static void the_readmes_screen_is_the_real_one(void **state) {
    (void)state;
    const char *picture = tty_picture(tty_jumptune(""));
    assert_contains(read_project_file("README"), picture);
}

// An example is an indented "$ command", any "> more of it", and its output.
static const char *check_example(const char *line) {
    Text command = {0}, expected = {0};
    do {
        text_add_span(&command, line + 6, strcspn(line, "\n") - 5);
        line = strchr(line, '\n') + 1;
    } while (strncmp(line, "    >     ", 10) == 0);
    for (; *line == '\n' || (strncmp(line, "    ", 4) == 0 && line[4] != '$');
         line = strchr(line, '\n') + 1)
        text_printf(&expected, "%.*s\n", *line == '\n' ? 0 : (int)strcspn(line, "\n") - 4,
                    line + 4);
    while (expected.length > 1 && expected.bytes[expected.length - 2] == '\n')
        text_truncate(&expected, expected.length - 1);
    assert_string_equal(output_of("{ %s } | sed 's/ *$//'", command.bytes), text_string(&expected));
    text_free(&command);
    text_free(&expected);
    return line - 1;
}

static void the_examples_are_real(void **state) {
    char *readme = memory_copy_string(read_project_file("README"));
    int examples = 0;
    (void)state;
    for (const char *at = readme; (at = strstr(at, "\n    $ ")); examples++)
        at = check_example(at + 1);
    free(readme);
    assert_true(examples >= 3);
    assert_contains(
        output_of(
            "sed -n '/^.SH EXAMPLES/,$ s/\\\\//gp' \"$JUMPTUNE_SOURCE/man/jumptune.1\" | sh -e"),
        "$921");
}

static void a_folder_includes_only_from_those_below_it(void **state) {
    static const char *const LAYERS[] = {"base", "io",     "physics",  "settings", "design",
                                         "draw", "export", "jumpfile", "source",   "log",
                                         "game", "level",  "session",  "tui",      "cli"};
    (void)state;
    for (int lower = 0; lower < COUNT_OF(LAYERS); lower++)
        for (int upper = lower + 1; upper < COUNT_OF(LAYERS); upper++)
            assert_int_equal(
                run("grep -r '#include \"%s/' \"$JUMPTUNE_SOURCE/src/%s\" --include='*.[ch]'",
                    LAYERS[upper], LAYERS[lower])
                    .status,
                1);
    assert_string_equal(
        output_of("cd \"$JUMPTUNE_SOURCE\"; grep -rl --include='*.[ch]' '<curses.h>' src; "
                  "! grep -r --include='*.[ch]' '#include \"tui/' src/cli"),
        "src/tui/terminal.c\n");
}

// The evaluator knows no word list and no engine, and the engines know no word list.
static void the_readers_folders_include_only_from_those_below_them(void **state) {
    static const char *const LAYERS[] = {"eval", "engines", "guess", "probe", "fit", "write"};
    (void)state;
    for (int lower = 0; lower < COUNT_OF(LAYERS); lower++) {
        Text allowed = {0};
        for (int i = 0; i <= lower; i++)
            text_printf(&allowed, " -e '\"game/%s/'", LAYERS[i]);
        assert_string_equal(run("grep -r '#include \"game/' \"$JUMPTUNE_SOURCE/src/game/%s\" "
                                "--include='*.[ch]' | grep -v %s",
                                LAYERS[lower], allowed.bytes)
                                .out,
                            "");
        text_free(&allowed);
    }
    assert_string_equal(run("cd \"$JUMPTUNE_SOURCE/src\" && grep -r 'physics/\\|design/' game/eval "
                            "--include='*.[ch]'")
                            .out,
                        "");
}

// Nothing stands on the actions but the input that presses them, and the app's state stands on no
// dialog.
static void the_app_its_dialogs_and_its_actions_have_no_cycle(void **state) {
    (void)state;
    assert_string_equal(
        output_of("cd \"$JUMPTUNE_SOURCE/src/tui\" && grep -rl 'tui/actions.h' . | sort"),
        "./actions.c\n./input.c\n./mouse.c\n");
    assert_int_equal(run("cd \"$JUMPTUNE_SOURCE/src/tui\" && grep -E "
                         "'tui/(dialogs/dialog|input|mouse).h' app.[ch] dialogs/state.h")
                         .status,
                     1);
}

static void each_command_has_a_file_of_its_name(void **state) {
    (void)state;
    for (int i = 0; command_at(i); i++)
        assert_contains(read_project_file(phrase("src/cli/%s.c", command_name_at(i)).text),
                        phrase("bool run_%s(", command_name_at(i)).text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tty_test(the_manual_has_every_row_of_every_table),
        tty_test(help_fits_80_columns_and_names_every_option),
        tty_test(the_readmes_screen_is_the_real_one),
        tty_test(the_examples_are_real),
        tty_test(a_folder_includes_only_from_those_below_it),
        tty_test(the_readers_folders_include_only_from_those_below_them),
        scratch_test(the_app_its_dialogs_and_its_actions_have_no_cycle),
        scratch_test(each_command_has_a_file_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
