// Reads each game of kinds.txt, which says what its jump is.
#include "support/shell.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Writes the files that follow the game's heading. "--- !" is Unity's YAML, and not a path.
static void write_game(const char *game) {
    Text text = {0};
    Phrase path = {""};
    output_of("rm -rf game");
    for (const char *line = game;; line += strcspn(line, "\n") + 1) {
        int length = (int)strcspn(line, "\n");
        bool is_path = starts_with(line, "--- ") && line[4] != '!';
        if ((is_path || !*line) && *path.text) {
            output_of("mkdir -p \"$(dirname %s)\"", path.text);
            write_file(path.text, text.bytes);
        }
        if (!*line)
            break;
        if (is_path) {
            path = phrase("game/%.*s", length - 4, line + 4);
            text_truncate(&text, 0);
        } else {
            text_printf(&text, "%.*s\n", length, line);
        }
    }
    text_free(&text);
}

static double height_of(const char *jump) {
    char *rest;
    double speed = strtod(jump, &rest), gravity = strtod(rest, &rest), rate = strtod(rest, &rest);
    double height = 0;
    if (starts_with(rest, " gravity"))
        speed -= gravity / rate;
    if (starts_with(rest, " gravity again"))
        height += speed / rate;
    while (speed > 0) {
        height += speed / rate;
        speed -= gravity / rate;
    }
    return height;
}

static bool has_stated_figures(const char *game, const char *json) {
    for (const char *at = game; (at = strstr(at, "\nfigure ")); at++) {
        const int length = (int)strcspn(at + 8, " ");
        const Phrase key = phrase("%.*s", length, at + 8);
        const char *value = at + 9 + length;
        const bool is_found = strstr(json, phrase("\"%s\": ", key.text).text) &&
                              !strstr(json, phrase("\"%s\": null", key.text).text);
        if (is_found == starts_with(value, "null"))
            return false;
        if (is_found && !(fabs(json_number(json, key.text) / strtod(value, NULL) - 1) < 1e-5))
            return false;
    }
    return true;
}

static bool is_read_as_stated(const char *game, Run scan) {
    const char *jump = strstr(game, "\njump "), *doubt = strstr(game, "\ndoubt ");
    const char *doubts = strstr(scan.out, "\"doubts\": [");
    if (doubt && starts_with(doubt, "\ndoubt no jump"))
        return scan.status == 1;
    if (scan.status != 0 || !doubts ||
        (jump && fabs(json_number(scan.out, "height") / height_of(jump + 6) - 1) > 1e-6))
        return false;
    if (!has_stated_figures(game, scan.out))
        return false;
    bool has_none = starts_with(doubts, "\"doubts\": []");
    if (!doubt)
        return has_none;
    return !has_none &&
           strstr(doubts, phrase("%.*s", (int)strcspn(doubt + 7, "\n"), doubt + 7).text);
}

static void every_kind_of_game_is_read(void **state) {
    (void)state;
    char *kinds = memory_copy_string(read_project_file("tests/game/kinds.txt"));
    int games = 0, misread = 0;
    for (const char *start = strstr(kinds, "\n=== "); start; games++) {
        const char *next = strstr(start + 1, "\n=== ");
        char *game = memory_copy_span(start, next ? (size_t)(next - start) : strlen(start));
        write_game(game);
        Run scan = run("jumptune scan game --format json");
        if (!is_read_as_stated(game, scan)) {
            print_error("%.*s\n%s\n", (int)strcspn(game + 1, "\n"), game + 1,
                        run("jumptune scan game 2>&1").out);
            misread++;
        }
        free(game);
        start = next;
    }
    free(kinds);
    assert_true(games > 10);
    assert_int_equal(misread, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_kind_of_game_is_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
