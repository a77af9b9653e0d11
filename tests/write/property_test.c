// Random writes to the sample games: each does what it reports or changes nothing, can be undone,
// and equals its diff.
#include "base/memory.h"
#include "support/random.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

enum { WRITES_PER_GAME = 4 };

typedef struct {
    Phrase command;
    double target; // of the game's own height; 0 if the command sets none
} Request;

static Request random_request(Random *random, double height, double force, double apex) {
    static const char *const FACTS[] = {"--tile 16", "--ledge 1", "--body 2", "--short"};
    static const char *const OTHERS[] = {"--mass 2",  "--order average", "--hold 4",
                                         "--rate 50", "--model cut",     "--max-fall 9"};
    const double factor = random_between(random, 0.5, 1.8);
    const int kind = random_int(random, 0, 9);
    Request request = {phrase("solve . --height %.4g", height * factor), height * factor};
    if (kind == 0)
        request = (Request){phrase("calc . --force %.4g", force * factor), 0};
    else if (kind == 1)
        request = (Request){phrase("retime . --to 50"), 0};
    else if (kind <= 3)
        request.command =
            phrase("%s --apex %.0f", request.command.text, apex + random_int(random, -2, 6));
    else if (kind == 4)
        request.command = phrase("%s --min-height %.4g", request.command.text, request.target / 2);
    else if (kind == 5)
        request = (Request){phrase("%s %s", request.command.text,
                                   OTHERS[random_int(random, 0, COUNT_OF(OTHERS) - 1)]),
                            0};
    if (random_chance(random, 60))
        request.command = phrase("%s %s", request.command.text,
                                 FACTS[random_int(random, 0, COUNT_OF(FACTS) - 1)]);
    if (random_chance(random, 60))
        request.command = phrase("%s --despite-doubts", request.command.text);
    return request;
}

static void check_report(const char *game, const Request *request, const char *report) {
    static const char READ_AGAIN[] = "Read again, the game's jump is ";
    const char *sentence = strstr(report, READ_AGAIN);
    const double reported = sentence ? strtod(sentence + strlen(READ_AGAIN), NULL) : NAN;
    const double scanned = json_number(output_of("jumptune scan game --format json"), "height");
    // The target was typed with four digits.
    if (fabs(reported / scanned - 1) > 1e-6 || scanned < request->target * (1 - 1e-3))
        FAIL_TEST("%s: %s reported %g, and the game reaches %g", game, request->command.text,
                  reported, scanned);
    if (!sentence)
        assert_game_is_unchanged();
}

// Returns whether it changed the game.
static bool check_write(const char *game, const Request *request) {
    const int diff_status =
        run("cd game && jumptune %s --format diff >../diff", request->command.text).status;
    assert_game_is_unchanged();
    const Run write = run("cd game && jumptune %s --write", request->command.text);
    // A patch that adds lines is printed, but never written.
    if (diff_status != 0 || write.status == 0 || !strstr(write.err, "--format diff"))
        assert_int_equal(write.status, diff_status);
    if (write.status != 0) {
        assert_in_range(write.status, 1, 2);
        assert_game_is_unchanged();
        return false;
    }
    const bool has_changed = strstr(write.out, "Written:") != NULL;
    check_report(game, request, write.out);
    if (!has_changed)
        return false;
    output_of(
        "rm -rf patched && cp -R original patched && (cd patched && patch -s -p1 <../diff) && "
        "diff -r game patched && jumptune undo game");
    assert_game_is_unchanged();
    return true;
}

static void a_write_does_what_it_reports_or_changes_nothing(void **state) {
    Random random = {19};
    int written = 0, tried = 0;
    (void)state;
    skip_without("patch");
    char *games = memory_copy_string(
        output_of("cd \"$JUMPTUNE_SOURCE\"/tests && ls -d games/*/ writes/*/ | grep -v no-jump"));
    for (const char *game = strtok(games, "\n"); game; game = strtok(NULL, "\n")) {
        copy_game(game);
        const char *scan = output_of("jumptune scan game --format json");
        const double height = json_number(scan, "height"), force = json_number(scan, "force");
        const double apex = json_number(scan, "apex_frame");
        for (int i = 0; i < WRITES_PER_GAME; i++, tried++) {
            const Request request = random_request(&random, height, force, apex);
            written += check_write(game, &request);
        }
    }
    free(games);
    // Both outcomes must be common, or the test shows little.
    assert_in_range(written, tried / 3, tried - tried / 10);
}

static void a_diff_applies_to_files_as_people_save_them(void **state) {
    static const char *const FILES[][2] = {
        {"a.py", "\xEF\xBB\xBFV = 6.5\r\nG = 0.5\r\n"},
        {"a.py", "V = 6.5\n\n\n\n\n\n\n\n\nG = 0.5"},
        {"my jump.py", "G = 0.5; V = 6.5\n# end"},
        {"\xD1\x81 \"q\".c", "float V = 3.25f *\n  2;\n\n\n\n\n\n\nfloat G = 0.5f;\n"}};
    static const char *const TOOLS[] = {"patch -s --binary -p1", "git apply"};
    (void)state;
    skip_without("patch");
    skip_without("git");
    for (int i = 0; i < COUNT_OF(FILES) * COUNT_OF(TOOLS); i++) {
        const char *name = FILES[i / 2][0];
        output_of("rm -rf game original && mkdir game");
        write_file(phrase("game/%s", name).text, FILES[i / 2][1]);
        output_of("cp -R game original && cd game && jumptune calc --link 'force=%s:V' --link "
                  "'gravity=%s:G' --force 10.25 --gravity 1 --format diff --write >../diff && "
                  "cd ../original && %s <../diff",
                  name, name, TOOLS[i % 2]);
        assert_game_is_unchanged();
        assert_contains(read_file(phrase("game/%s", name).text), "V = 10.25");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_write_does_what_it_reports_or_changes_nothing),
        scratch_test(a_diff_applies_to_files_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
