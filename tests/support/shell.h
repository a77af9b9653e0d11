// Runs the real program in a scratch folder, which also holds its XDG_STATE_HOME.
#ifndef JUMPTUNE_TESTS_SUPPORT_SHELL_H
#define JUMPTUNE_TESTS_SUPPORT_SHELL_H

#include "design/study.h"
#include "support/check.h"

// A cmocka setup and teardown. Between them the scratch folder is the current one.
int scratch_enter(void **state);
int scratch_leave(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

typedef struct {
    int status;            // 128 plus the number, for a signal
    const char *out, *err; // valid until the next run
} Run;

// Runs a shell command, in which "jumptune" is the one just built.
Run run(const char *format, ...) PRINTF_LIKE(1, 2);

// As run, but it must succeed. Returns its output.
const char *output_of(const char *format, ...) PRINTF_LIKE(1, 2);

// Asserts the exit status, one line on standard error that holds `reason`, and no standard output.
void assert_refused(Run result, int status, const char *reason);

bool has_program(const char *name);

// Says what is missing, and skips the test.
void skip_without(const char *program);

void write_file(const char *path, const char *text);

// Copies a folder of tests/ to "game", and again to "original" to compare with.
void copy_game(const char *folder);
void assert_game_is_unchanged(void);

// The lines that "game" now has in place of the original's, each file's after its name.
const char *changed_lines(void);

// The result is valid until the next read.
const char *read_file(const char *path);

// A file of the source tree.
const char *read_project_file(const char *path);

// The number after the first "key": in some JSON.
double json_number(const char *json, const char *key);

// The settings that these command-line options give. They are split at spaces and parsed by the
// real code.
Settings settings_from(const char *options);
Study study_from(const char *options);

#endif
