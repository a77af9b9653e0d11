// The record of writes, taking them back, and writes that are cut short.
#include "session/write/write.h"
#include "support/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void history_lists_the_writes_and_undo_takes_the_newest(void **state) {
    (void)state;
    copy_game("writes/built-output");
    assert_contains(output_of("jumptune history game"), "No write is recorded");
    assert_refused(run("jumptune undo game"), 1, "no write to undo");
    // Gravity comes first, so a force of 8 gives 7.5 + 7 + ... + 0.5.
    output_of(
        "jumptune calc game --force 8 --write && jumptune calc game/game.ts --force 4 --write");
    output_of("cd game && jumptune undo");
    assert_string_equal(output_of("jumptune history game | sed 's/^20[-0-9]* [0-9:]*  //'"),
                        "height 60 px to 14 px  (undone)\n  game/game.ts:1  8.0 to 4.0\n"
                        "height 105 px to 60 px\n  game/game.ts:1  10.5 to 8.0\n");
    output_of("jumptune calc game --save a.jump && jumptune undo a.jump");
    assert_game_is_unchanged();
    assert_refused(run("jumptune undo game"), 1, "no write to undo");
}

static void undo_leaves_other_projects_alone(void **state) {
    (void)state;
    copy_game("writes/built-output");
    output_of("cp -R game other && jumptune calc game --force 8 --write && jumptune calc other "
              "--force 4 --write");
    output_of("jumptune undo game");
    assert_game_is_unchanged();
    assert_contains(read_file("other/game.ts"), "= 4.0;");
}

static void undo_finds_each_number_again_or_refuses(void **state) {
    static const char BEFORE[] = "def fly():\n    v = 7.0\ndef hop():\n    v = 6.5\n    land()\n";
    static const char *const CASES[][2] = {
        {"# new\ndef fly():\n    v = 7.0\ndef hop():\n    v  =  7.0 # good\n    land()\n",
         "# new\ndef fly():\n    v = 7.0\ndef hop():\n    v  =  6.5 # good\n    land()\n"},
        {"def hop():\r\n    v = 7.0\r\n    land()\r\ndef fly():\r\n    v = 7.0\r\n",
         "def hop():\r\n    v = 6.5\r\n    land()\r\ndef fly():\r\n    v = 7.0\r\n"},
        {"def dive():\n    v = 7.0\ndef fly():\n    v = 9\ndef hop():\n    v = 7.0\n    land()\n",
         "def dive():\n    v = 7.0\ndef fly():\n    v = 9\ndef hop():\n    v = 6.5\n    land()\n"},
        {"def fly():\n    v = 7.0\ndef hop():\n    v = 7.05\n    land()\n", NULL},
        {"def fly():\n    v = 7.0\n", NULL},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        write_file("a.py", BEFORE);
        output_of("jumptune calc --link force=a.py@4 --force 7 --write");
        write_file("a.py", CASES[i][0]);
        const Run undo = run("jumptune undo a.py");
        if (!CASES[i][1])
            assert_refused(undo, 1, "a.py:4");
        assert_string_equal(read_file("a.py"), CASES[i][1] ? CASES[i][1] : CASES[i][0]);
    }
}

static void undo_changes_every_file_or_none(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    output_of("jumptune calc game --force 500 --write && sed -i s/500/510/ game/level3.tscn");
    assert_refused(run("jumptune undo game"), 1, "game/level3.tscn:8 has changed since");
    assert_contains(read_file("game/level1.tscn"), "500");
}

static void undo_restores_the_settings_file_of_a_retime(void **state) {
    (void)state;
    output_of("mkdir game");
    write_file("game/a.py", "V = 6.5\nG = 0.21875\n");
    write_file("game/a.jump", "link = force=a.py:V\nlink = gravity=a.py:G");
    output_of("cp -R game original && jumptune retime game/a.jump --to 50 --write");
    assert_contains(read_file("game/a.jump"), "\nrate = 50\n");
    output_of("jumptune undo game/a.jump");
    assert_game_is_unchanged();
}

static void the_last_100_writes_are_kept(void **state) {
    (void)state;
    write_file("a.py", "V = 1\n");
    output_of("for i in $(seq 2 104); do jumptune calc --link force=a.py:V --force $i --write || "
              "exit; done");
    assert_string_equal(output_of("jumptune history | grep -c height"), "100\n");
    assert_string_equal(output_of("jumptune history | tail -1"), "  a.py:1  4 to 5\n");
}

static void a_write_that_cannot_be_recorded_is_not_made(void **state) {
    (void)state;
    copy_game("writes/three-levels");
    const Run result = run("XDG_STATE_HOME=/dev/null jumptune calc game --force 500 --write");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "XDG_STATE_HOME");
    assert_game_is_unchanged();
}

typedef enum { FAULT_NONE, FAULT_ONCE, FAULT_FROM_THEN_ON, FAULT_KILL, FAULT_TERMINATE } Fault;

static Fault fault;

// Replaces the C library's in this program, to strike between the first level and the second.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its own are reserved
int rename(const char *from, const char *to) {
    static bool has_struck;
    const bool strikes = fault != FAULT_NONE && !has_struck && strstr(to, "level2");
    has_struck |= strikes;
    if (strikes && (fault == FAULT_KILL || fault == FAULT_TERMINATE)) {
        raise(fault == FAULT_KILL ? SIGKILL : SIGTERM);
    } else if (strikes || (has_struck && fault == FAULT_FROM_THEN_ON)) {
        errno = EIO;
        return -1;
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// Returns the wait status of a process that exits with the error's code.
static int write_with_fault(Fault injected) {
    int status;
    copy_game("writes/three-levels");
    if (fork() == 0) {
        Project project;
        Write write;
        Error error = {0};
        project_open(&(Request){.file = "game"}, &project, &error);
        WriteRequest request = {.settings = project.settings};
        request.settings.value[SET_FORCE].number = 500;
        fault = injected;
        const bool ok =
            write_prepare(&project, &request, &write, &error) && write_commit(&write, &error);
        _exit(ok ? 100 : (int)error.code);
    }
    wait(&status);
    return status;
}

static void a_failure_between_two_files_puts_the_first_back(void **state) {
    (void)state;
    const int status = write_with_fault(FAULT_ONCE);
    assert_int_equal(WEXITSTATUS(status), ERROR_OTHER);
    assert_game_is_unchanged();
    assert_contains(output_of("jumptune history game"), "No write");
}

static void undo_restores_what_a_failure_or_a_kill_leaves(void **state) {
    (void)state;
    int status = write_with_fault(FAULT_FROM_THEN_ON);
    assert_int_equal(WEXITSTATUS(status), ERROR_PARTLY_WRITTEN);
    assert_string_equal(changed_lines(), "level1.tscn\njump_speed = 500.0\n");
    output_of("jumptune undo game");
    assert_game_is_unchanged();

    status = write_with_fault(FAULT_KILL);
    assert_int_equal(WTERMSIG(status), SIGKILL);
    assert_string_equal(changed_lines(), "level1.tscn\njump_speed = 500.0\n");
    output_of("jumptune undo game");
    assert_game_is_unchanged();
}

static void a_signal_between_two_files_waits_for_the_last(void **state) {
    (void)state;
    const int status = write_with_fault(FAULT_TERMINATE);
    assert_int_equal(WTERMSIG(status), SIGTERM);
    assert_int_equal(count_of(changed_lines(), "500"), 3);
    output_of("jumptune undo game");
    assert_game_is_unchanged();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(history_lists_the_writes_and_undo_takes_the_newest),
        scratch_test(undo_leaves_other_projects_alone),
        scratch_test(undo_finds_each_number_again_or_refuses),
        scratch_test(undo_changes_every_file_or_none),
        scratch_test(undo_restores_the_settings_file_of_a_retime),
        scratch_test(the_last_100_writes_are_kept),
        scratch_test(a_write_that_cannot_be_recorded_is_not_made),
        scratch_test(a_failure_between_two_files_puts_the_first_back),
        scratch_test(undo_restores_what_a_failure_or_a_kill_leaves),
        scratch_test(a_signal_between_two_files_waits_for_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
