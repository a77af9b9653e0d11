// Numbers that were probably meant in another sense are answered as typed, with a note.
#include "design/notes.h"
#include "settings/preset.h"
#include "support/random.h"
#include "support/shell.h"

static void each_note_says_what_to_type(void **state) {
    static const char *const CASES[][2] = {
        {"--rate 1/120 --units second", "--dt 1/120"},
        {"--rate 0.015", "--dt 0.015"},
        {"--drag 0.98", "--drag 0.02"},
        {"--subpixels 256 --force 4.192", "--force 4+192sp"},
        {"--subpixels 16 --force 87 --gravity 3", "--force 87sp --gravity 3sp"},
        {"--subpixels 1 --force 13 --gravity 0.7", "--round-move"},
        {"--engine godot-character --force 550 --gravity 20", "use --units mixed"},
        {"--engine phaser --force 550 --gravity 20", "--engine plain --units mixed"},
        {"--units mixed --force 5 --gravity 20", "--units frame-speed"},
        {"--engine box2d --force 400 --gravity 980", "--engine box2d3"}};
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(output_of("jumptune calc %s", CASES[i][0]), CASES[i][1]);
    assert_near(settings_from("--subpixels 256 --force 4+192sp").value[SET_FORCE].number, 4.75, 0);
}

static void real_games_get_no_such_note(void **state) {
    (void)state;
    for (int i = 0; preset_at(i); i++)
        assert_lacks(output_of("jumptune calc --preset %s", preset_name_at(i)), "use --");
    for (int i = 0; engine_at(i); i++)
        assert_lacks(output_of("jumptune calc --engine %s", engine_name_at(i)), "use --");
}

static void a_tie_is_told_by_what_hangs_on_it(void **state) {
    (void)state;
    // 5 - 50 * 0.1 is 0, and a frame that moves by nothing changes no height.
    Study study = study_from("--force 5 --gravity 0.1");
    assert_int_equal(tie_in_outcome(&study), TIE_IN_TIMING);
    study = study_from("--force 5 --gravity 0.1 --ledge 127.5");
    assert_int_equal(tie_in_outcome(&study), TIE_IN_HEIGHT);
    study = study_from("--force 5 --gravity 0.1 --round-move up");
    assert_int_equal(tie_in_outcome(&study), TIE_IN_HEIGHT);
    study = study_from("--force 5 --gravity 0.125 --round-move up");
    assert_int_equal(tie_in_outcome(&study), TIE_NONE);
}

static void the_rise_alone_shows_a_tie_in_height(void **state) {
    (void)state;
    Random random = {1};
    int ties = 0;
    for (int i = 0; i < 20000; i++) {
        const Settings settings = random_jump(&random);
        Study study;
        Error error;
        assert_ok(study_make(&settings, &study, &error), error);
        const bool has_tie = tie_in_outcome(&study) == TIE_IN_HEIGHT;
        if (tie_changes_height(&study) != has_tie)
            FAIL_TEST("jump %d: the rise and the whole flight disagree", i);
        ties += has_tie;
    }
    assert_true(ties >= 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_note_says_what_to_type),
        scratch_test(real_games_get_no_such_note),
        scratch_test(a_tie_is_told_by_what_hangs_on_it),
        cmocka_unit_test(the_rise_alone_shows_a_tie_in_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
