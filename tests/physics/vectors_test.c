// Every row of tests/vectors, through the real program.
#include "base/memory.h"
#include "support/shell.h"
#include "support/trace.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 5 };

static void for_each_row(const char *table, int expected_rows, void (*check)(char *const *cell)) {
    char *text = memory_copy_string(read_project_file(phrase("tests/vectors/%s.tsv", table).text));
    char *rest = NULL;
    int rows = 0;
    strtok_r(text, "\n", &rest);
    for (char *line; (line = strtok_r(NULL, "\n", &rest)); rows++) {
        char *cell[MAX_COLUMNS];
        for (int i = 0; i < MAX_COLUMNS; i++)
            cell[i] = strtok(i == 0 ? line : NULL, "\t");
        check(cell);
    }
    assert_int_equal(rows, expected_rows);
    free(text);
}

static void check_case(char *const *cell) {
    const char *json =
        output_of("set -f; options='%s'; jumptune calc --format json $options", cell[1]);
    double height = strtod(cell[2], NULL);
    if (!(fabs(json_number(json, "height") - height) <= 1e-9 * fmax(1, height)) ||
        json_number(json, "apex_frame") != strtod(cell[3], NULL) ||
        json_number(json, "air_frames") != strtod(cell[4], NULL))
        FAIL_TEST("%s:\n%s", cell[0], json);
}

static Trace recorded(const char *name) {
    return trace_read(read_project_file(phrase("tests/vectors/traces/%s.csv", name).text));
}

static void check_engine(char *const *cell) {
    Trace expected = recorded(cell[0]);
    Trace ours = trace_read(output_of("jumptune trace --format csv %s", cell[2]));
    assert_traces_agree(cell[0], &ours, &expected, fmax(1e-9, 2e-5 * expected.top));
}

static void check_game(char *const *cell) {
    Trace expected = recorded(cell[0]);
    Trace ours = trace_read(output_of("jumptune trace --format csv %s", cell[2]));
    if (strcmp(cell[1], "rise") == 0)
        ours.count = ours.apex_frame + 1;
    assert_int_equal(ours.count, expected.count);
    assert_traces_agree(cell[0], &ours, &expected, 1e-9);
}

static void cases_give_their_exact_results(void **state) {
    (void)state;
    for_each_row("cases", 48, check_case);
}

static void engines_follow_their_recordings(void **state) {
    (void)state;
    for_each_row("engines", 32, check_engine);
}

static void presets_follow_their_games(void **state) {
    (void)state;
    for_each_row("games", 22, check_game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(cases_give_their_exact_results),
        scratch_test(engines_follow_their_recordings),
        scratch_test(presets_follow_their_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
