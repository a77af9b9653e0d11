#include "support/shell.h"

#include "base/memory.h"
#include "cli/arguments.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Text scratch;

// The folder in an environment variable. `make check` sets JUMPTUNE_BUILD and JUMPTUNE_SOURCE.
static const char *folder_from(const char *variable) {
    const char *folder = getenv(variable);
    if (!folder)
        FAIL_TEST("%s is not set; run the tests with make check", variable);
    return folder;
}

static void set_variable(const char *name, const char *start, const char *end) {
    Text value = {0};
    text_printf(&value, "%s%s", start, end);
    setenv(name, value.bytes, 1);
    text_free(&value);
}

int scratch_enter(void **state) {
    static bool path_is_set;
    (void)state;
    if (!path_is_set) {
        const char *path = getenv("PATH");
        set_variable("PATH", ":", path ? path : "/usr/bin:/bin");
        set_variable("PATH", folder_from("JUMPTUNE_BUILD"), folder_from("PATH"));
        path_is_set = true;
    }
    // The path is short because the folder holds sockets, whose paths have a small length limit.
    text_truncate(&scratch, 0);
    text_add(&scratch, "/tmp/jumptune-test-XXXXXX");
    if (!mkdtemp(scratch.bytes) || chdir(scratch.bytes) != 0)
        return -1;
    set_variable("XDG_STATE_HOME", scratch.bytes, "/state");
    set_variable("LC_ALL", "C", "");
    unsetenv("NO_COLOR");
    unsetenv("ESCDELAY");
    unsetenv("TMUX");
    return 0;
}

int scratch_leave(void **state) {
    (void)state;
    return run("cd / && rm -rf %s", scratch.bytes).status | chdir("/");
}

static void read_all(int fd, Text *text) {
    char block[8192];
    text_truncate(text, 0);
    text_add(text, "");
    lseek(fd, 0, SEEK_SET);
    for (ssize_t got; (got = read(fd, block, sizeof block)) > 0;)
        text_add_span(text, block, (size_t)got);
}

static Run run_with(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

static Run run_with(const char *format, va_list arguments) {
    static Text captured[2];
    static Text command;
    text_truncate(&command, 0);
    text_vprintf(&command, format, arguments);
    FILE *files[] = {tmpfile(), tmpfile()};
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(fileno(files[0]), STDOUT_FILENO);
        dup2(fileno(files[1]), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command.bytes, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    for (int i = 0; i < 2; i++) {
        read_all(fileno(files[i]), &captured[i]);
        fclose(files[i]);
    }
    if (strstr(captured[1].bytes, "Sanitizer") || strstr(captured[1].bytes, "runtime error"))
        FAIL_TEST("%s:\n%s", command.bytes, captured[1].bytes);
    return (Run){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 captured[0].bytes, captured[1].bytes};
}

Run run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run result = run_with(format, arguments);
    va_end(arguments);
    return result;
}

const char *output_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run result = run_with(format, arguments);
    va_end(arguments);
    if (result.status != 0)
        FAIL_TEST("%s: exit %d\n%s%s", format, result.status, result.out, result.err);
    return result.out;
}

void assert_refused(Run result, int status, const char *reason) {
    assert_contains(result.err, reason);
    if (result.status != status || count_of(result.err, "\n") != 1 || *result.out)
        FAIL_TEST("expected exit %d and one line, but got exit %d and:\n%s%s", status,
                  result.status, result.out, result.err);
}

bool has_program(const char *name) {
    return run("command -v %s", name).status == 0;
}

void skip_without(const char *program) {
    if (has_program(program))
        return;
    print_message("%s is not installed\n", program);
    skip();
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        FAIL_TEST("cannot write %s", path);
}

const char *read_file(const char *path) {
    static Text contents;
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        FAIL_TEST("cannot read %s", path);
    read_all(fd, &contents);
    close(fd);
    return contents.bytes;
}

const char *read_project_file(const char *path) {
    static Text whole;
    text_truncate(&whole, 0);
    text_printf(&whole, "%s/%s", folder_from("JUMPTUNE_SOURCE"), path);
    return read_file(whole.bytes);
}

double json_number(const char *json, const char *key) {
    Phrase quoted = phrase("\"%s\": ", key);
    const char *at = strstr(json, quoted.text);
    char *end = NULL;
    double number = at ? strtod(at + strlen(quoted.text), &end) : 0;
    if (!at || end == at + strlen(quoted.text))
        FAIL_TEST("no number for %s in:\n%s", key, json);
    return number;
}

Settings settings_from(const char *options) {
    char *copy = memory_copy_string(options);
    char *words[128];
    int count = 0;
    for (char *word = strtok(copy, " "); word && count < COUNT_OF(words); word = strtok(NULL, " "))
        words[count++] = word;
    Arguments arguments;
    Project project;
    Error error;
    if (!arguments_parse(count, words, &arguments, &error) ||
        !project_open(&arguments.request, &project, &error))
        FAIL_TEST("%s: %s", options, error.message);
    project_free(&project);
    free(copy);
    return project.settings;
}

Study study_from(const char *options) {
    Settings settings = settings_from(options);
    Study study;
    Error error;
    assert_ok(study_make(&settings, &study, &error), error);
    return study;
}

void copy_game(const char *folder) {
    output_of("rm -rf game original && cp -R \"$JUMPTUNE_SOURCE\"/tests/%s game && "
              "chmod -R u+w game && cp -R game original",
              folder);
}

void assert_game_is_unchanged(void) {
    assert_string_equal(run("diff -r original game").out, "");
}

const char *changed_lines(void) {
    return output_of("diff -r -U0 original game | "
                     "sed -n 's|^+++ game/\\([^\t]*\\).*|\\1|p; s/^+[ \t]*//p'");
}
