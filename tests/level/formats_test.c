// The readers of levels, on one level that samples/ has in each format. Its tiles are 16 px. A
// step is two tiles above the floor, and a ledge is four above the step.
#include "support/shell.h"

#include <string.h>

static const char *const SAMPLES[] = {"godot3.tscn", "godot4.tscn", "scene.unity",
                                      "map.tmx",     "map.tmj",     "rows.txt"};

// 6 + 5.75 + ... + 0.25 is 75, which clears four tiles. A force of 5 gives 52.5.
static void open_samples(void) {
    copy_game("level/samples");
    write_file("a.jump", "force = 6\ngravity = 0.25\nrun = 2\ntile = 16\nbody = 14\nwidth = 12\n");
}

static Run levels_of(const char *level, const char *options) {
    return run("jumptune levels a.jump --level game/%s %s", level, options);
}

static void skip_without_tiled(void) {
#ifndef HAVE_TILED
    skip_without("expat and zlib");
#endif
}

static void every_format_loses_the_same_ledge(void **state) {
    (void)state;
    skip_without_tiled();
    open_samples();
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        assert_contains(levels_of(SAMPLES[i], "--format csv").out, ",3,3,0,0\n");
        assert_contains(levels_of(SAMPLES[i], "--force 5 --format csv").out, ",3,2,1,0\n");
        const char *text = levels_of(SAMPLES[i], "--force 5").out;
        // Unity numbers its rows upward.
        assert_contains(text, strstr(SAMPLES[i], "unity") ? "lost: columns 9 to 11 of row 6"
                                                          : "lost: columns 9 to 11 of row 1");
        assert_contains(text, "0.72 tiles too high"); // (64 - 52.5) / 16
    }
}

static void a_higher_jump_gains_it(void **state) {
    (void)state;
    open_samples();
    output_of("sed -i 's/force = 6/force = 5/' a.jump");
    assert_contains(levels_of("rows.txt", "--force 6 --format csv").out, ",3,3,0,1\n");
}

static void check_counts_what_is_out_of_reach(void **state) {
    static const char CHECK[] = "jumptune check a.jump --level game/rows.txt --expect";
    (void)state;
    open_samples();
    assert_int_equal(run("%s 'unreachable = 0'", CHECK).status, 0);
    assert_int_equal(run("%s 'unreachable = 0' --force 5", CHECK).status, 1);
    assert_int_equal(run("%s 'unreachable <= 1' --force 5", CHECK).status, 0);
}

static void a_file_as_users_save_it_reads_the_same(void **state) {
    static const char *const CHANGES[] = {"sed 's/$/\\r/'", "(printf '\\357\\273\\277'; cat)",
                                          "head -c -1"};
    (void)state;
    skip_without_tiled();
    open_samples();
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        for (int k = 0; k < COUNT_OF(CHANGES); k++) {
            output_of("%s <original/%s >game/%s", CHANGES[k], SAMPLES[i], SAMPLES[i]);
            assert_contains(levels_of(SAMPLES[i], "--force 5 --format csv").out, ",3,2,1,0\n");
        }
    }
}

static void a_map_may_be_named_in_capitals(void **state) {
    (void)state;
    skip_without_tiled();
    open_samples();
    output_of("mv game/map.tmx game/MAP.TMX");
    assert_contains(levels_of("MAP.TMX", "--format csv").out, ",3,3,0,0\n");
}

static void a_layer_of_the_background_is_not_solid(void **state) {
    (void)state;
    skip_without_tiled();
    open_samples();
    output_of("sed -i '/<layer/s/name=\"[^\"]*\"/name=\"bgTerrain\"/' game/map.tmx");
    assert_refused(levels_of("map.tmx", ""), 1, "--solid");
}

static void what_is_not_found_is_asked_for(void **state) {
    (void)state;
    open_samples();
    output_of("tr '#@' 'o.' <original/rows.txt >game/rows.txt");
    assert_refused(levels_of("rows.txt", ""), 1, "--solid");
    assert_refused(levels_of("rows.txt", "--solid o"), 1, "--start");
    assert_contains(levels_of("rows.txt", "--solid o --start 1,6 --format csv").out, ",3,3,0,0\n");
    write_file("game/a.ldtk", "{}");
    assert_refused(levels_of("a.ldtk", ""), 2, "Tiled maps and rows of text");
}

static void a_map_that_cannot_be_read_is_refused_by_its_cause(void **state) {
    static const struct {
        const char *sample, *edit, *reason;
    } CASES[] = {
        {"map.tmx", "s/orthogonal/isometric/", "isometric"},
        {"map.tmx", "s/width=\"12\" height=\"8\"/width=\"90000\" height=\"90000\"/", "4,000,000"},
        {"map.tmx", "/^1,1,1,1,1,1/d", "does not have the 96 cells"},
        {"map.tmj", "s/zlib/zstd/", "zstd"},
        {"map.tmj", "s/\"height\": 8/\"height\": 4/", "does not unpack to its 48 cells"},
        {"rows.txt", "s/\\./o/g", "--solid"},
        {"rows.txt", "s/^\\./\\t/", "tabs"}};
    (void)state;
    skip_without_tiled();
    open_samples();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        output_of("sed '%s' original/%s >game/%s", CASES[i].edit, CASES[i].sample, CASES[i].sample);
        assert_refused(levels_of(CASES[i].sample, ""), 1, CASES[i].reason);
    }
}

static void a_slip_of_rotation_leaves_the_floors_whole(void **state) {
    (void)state;
    open_samples();
    output_of("sed -i 's/^format = 1/rotation = 0.0003\\n&/' game/godot3.tscn");
    assert_contains(levels_of("godot3.tscn", "--format csv").out, ",3,3,0,0\n");
}

static void a_shape_that_is_never_closed_ends_with_its_tile_set(void **state) {
    (void)state;
    open_samples();
    output_of("sed -i '/^} ]/d' game/godot3.tscn");
    assert_contains(levels_of("godot3.tscn", "--format csv").out, ",3,3,0,0\n");
}

static void the_svg_marks_what_is_lost(void **state) {
    (void)state;
    open_samples();
    assert_contains(levels_of("rows.txt", "--force 5 --format svg").out, "1 lost");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_format_loses_the_same_ledge),
        scratch_test(a_higher_jump_gains_it),
        scratch_test(check_counts_what_is_out_of_reach),
        scratch_test(a_file_as_users_save_it_reads_the_same),
        scratch_test(a_map_may_be_named_in_capitals),
        scratch_test(a_layer_of_the_background_is_not_solid),
        scratch_test(what_is_not_found_is_asked_for),
        scratch_test(a_map_that_cannot_be_read_is_refused_by_its_cause),
        scratch_test(a_slip_of_rotation_leaves_the_floors_whole),
        scratch_test(a_shape_that_is_never_closed_ends_with_its_tile_set),
        scratch_test(the_svg_marks_what_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
