// Writing a file loses nothing: neither another writer's edit, nor what the file system knows of
// it.
#include "session/saving.h"
#include "session/write/write.h"
#include "support/shell.h"

#include <unistd.h>

#define SET_FORCE_TO_7 "jumptune calc --link force=a.py:V --force 7 --write"

static void two_writers_at_once_keep_both_edits(void **state) {
    (void)state;
    for (int round = 0; round < 60; round++) {
        write_file("a.py", "V = 6\nG = 1\n");
        output_of(SET_FORCE_TO_7
                  " & jumptune calc --link gravity=a.py:G --gravity 2 --write && wait $!");
        assert_string_equal(read_file("a.py"), "V = 7\nG = 2\n");
    }
}

static void acls_and_extended_attributes_stay(void **state) {
    (void)state;
    skip_without("setfacl");
    skip_without("setfattr");
    write_file("a.py", "V = 6\n");
    // Not every file system has both, and one that has neither must still keep the mode.
    run("chmod 640 a.py; setfacl -m u:12345:rw a.py; setfattr -n user.note -v mine a.py");
    output_of("(getfacl -n a.py; getfattr -d a.py) >before; " SET_FORCE_TO_7);
    output_of("(getfacl -n a.py; getfattr -d a.py) | cmp - before");
    assert_string_equal(read_file("a.py"), "V = 7\n");
}

static void the_owner_stays(void **state) {
    (void)state;
    write_file("a.py", "V = 6\n");
    if (geteuid() == 0)
        output_of("chown 12345:23456 a.py");
    output_of("ls -ln a.py | cut -d' ' -f1-4 >before; " SET_FORCE_TO_7);
    output_of("ls -ln a.py | cut -d' ' -f1-4 | cmp - before");
    assert_string_equal(read_file("a.py"), "V = 7\n");
}

static void hard_linked_names_stay_one_file(void **state) {
    (void)state;
    write_file("a.py", "V = 6\nG = 1\n");
    output_of("ln a.py b.py; " SET_FORCE_TO_7 " --link gravity=b.py:G --gravity 2.5");
    assert_string_equal(read_file("b.py"), "V = 7\nG = 2.5\n");
    output_of("test a.py -ef b.py");
}

// The signal is sent as soon as the temporary file shows. The file is large, so that there is time.
static void a_signal_leaves_a_whole_file_and_no_other(void **state) {
    (void)state;
    output_of("mkdir game; cd game; (echo 'V = 6'; seq 400000 | sed 's/^/# line /') >a.py; "
              "sed '1s/6/7/' a.py >../written");
    run("cd game; (while [ ! -f ../done ]; do set -- .[!.]* *; if [ -f \"$1\" ] || [ $# -gt 2 ]; "
        "then kill -INT $(cat ../pid); break; fi; done) & "
        "sh -c 'echo $$ >../pid; exec " SET_FORCE_TO_7 "'; touch ../done; wait");
    assert_string_equal(output_of("ls -A game"), "a.py\n");
    output_of("cmp game/a.py written");
}

typedef struct {
    const char *path, *text;
} Edited;

static Edited edit_during_sync;

// Replaces the C library's in this program. A folder is synced just after a file in it is replaced,
// which can take long enough for someone to edit that file.
int fsync(int fd) {
    struct stat status;
    if (edit_during_sync.path && fstat(fd, &status) == 0 && S_ISDIR(status.st_mode))
        write_file(edit_during_sync.path, edit_during_sync.text);
    return 0;
}

static void an_edit_made_as_a_save_ends_is_not_saved_over(void **state) {
    (void)state;
    const char *edit = "force = 7\ngravity = 0.125 # edited\n";
    Project project;
    Error error;
    write_file("a.jump", "force = 7\ngravity = 0.25\n");
    assert_ok(project_open(&(Request){.file = "a.jump"}, &project, &error), error);
    Settings settings = project.settings;
    settings.value[SET_FORCE].number = 8;
    edit_during_sync = (Edited){"a.jump", edit};
    assert_ok(project_save(&project, "a.jump", &settings, &error), error);
    edit_during_sync = (Edited){0};
    assert_non_null(stamps_find_change(&project.files));
    assert_false(project_save(&project, "a.jump", &settings, &error));
    assert_string_equal(read_file("a.jump"), edit);
    project_free(&project);
}

static Settings open_linked_and_tune(Project *project) {
    Error error;
    write_file("a.py", "JUMP = 7\n");
    write_file("a.jump", "gravity = 0.25\nlink = force=a.py:JUMP\n");
    assert_ok(project_open(&(Request){.file = "a.jump"}, project, &error), error);
    Settings settings = project->settings;
    settings.value[SET_FORCE].number = 8;
    return settings;
}

static void a_source_edited_during_a_save_counts_as_changed(void **state) {
    (void)state;
    Project project;
    Error error;
    const Settings settings = open_linked_and_tune(&project);
    edit_during_sync = (Edited){"a.py", "JUMP = 9.5\n"};
    assert_ok(project_save(&project, "a.jump", &settings, &error), error);
    edit_during_sync = (Edited){0};
    assert_non_null(stamps_find_change(&project.files));
    project_free(&project);
}

// The project is opened again after a write, so it has the edit or else counts as changed.
static void a_file_edited_during_a_write_is_not_missed(void **state) {
    (void)state;
    Project project;
    Error error;
    Write write;
    const WriteRequest request = {.settings = open_linked_and_tune(&project)};
    assert_ok(write_prepare(&project, &request, &write, &error), error);
    edit_during_sync = (Edited){"a.jump", "gravity = 0.125\nlink = force=a.py:JUMP\n"};
    assert_ok(write_commit(&write, &error), error);
    edit_during_sync = (Edited){0};
    assert_ok(write_reopen(&write, &project, &error), error);
    assert_near(project.settings.value[SET_FORCE].number, 8, 0);
    assert_near(project.settings.value[SET_GRAVITY].number, 0.125, 0);
    assert_null(project_find_change(&project));
    write_free(&write);
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(two_writers_at_once_keep_both_edits),
        scratch_test(acls_and_extended_attributes_stay),
        scratch_test(an_edit_made_as_a_save_ends_is_not_saved_over),
        scratch_test(a_source_edited_during_a_save_counts_as_changed),
        scratch_test(a_file_edited_during_a_write_is_not_missed),
        scratch_test(the_owner_stays),
        scratch_test(hard_linked_names_stay_one_file),
        scratch_test(a_signal_leaves_a_whole_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
