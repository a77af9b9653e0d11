// Giving a sample game's own functions and variables other names changes no figure without a doubt.
#include "support/random.h"
#include "support/shell.h"

#include "base/memory.h"
#include "source/codebase.h"

#include <stdlib.h>
#include <string.h>

// The environment's RENAMINGS sets another count, for a longer search.
enum { ROUNDS = 3, MOST_RENAMED = 4 };

// Most of them say that the thing is something which it is not.
static const char *const NAMES[] = {
    "is_power_on", "render_all", "draw_trail",      "play_sound", "on_ladder",  "is_dead",
    "is_grounded", "on_floor",   "in_air",          "is_jumping", "jump_force", "gravity_on",
    "enemy_speed", "wall_slide", "can_move",        "is_paused",  "vel_y",      "speed_x",
    "pos_y",       "delta_time", "check_collision", "init_level", "update_hud", "key_pressed",
    "max_health",  "the_player", "dash_timer",      "qzx",        "wibble"};

// Engines and libraries call or read these, so they are not the game's to rename.
static const char ENGINES_NAMES[] = "Update FixedUpdate LateUpdate Start Awake OnEnable OnJump "
                                    "OnMove main love load update draw create preload "
                                    "init constructor keypressed keyreleased setup self this x y z "
                                    "X Y Z velocity position gravity vspeed hspeed "
                                    "rect body pygame Phaser Matter Engine Bodies Body Runner "
                                    "World Composite Events window math new key";

static const char *const FIGURES[] = {"height", "min_height", "air_frames", "distance"};

typedef LIST_OF(Symbol) Names;

static void add_own_names(void *context, const CodeFile *file) {
    const Node *root = file->tree.root;
    for (const Node *node = root; node; node = node_walk(node, root)) {
        Symbol name = node->kind == NODE_FUNCTION || node->kind == NODE_DECLARE ? node->name : NULL;
        const bool is_typeless = !language_has(file->language, SYNTAX_IMPLICIT_THIS) ||
                                 language_has(file->language, SYNTAX_GML);
        if (node->kind == NODE_ASSIGN && node->first->kind == NODE_NAME && is_typeless)
            name = node->first->name;
        // A name after a dot may also be a library's, unless it follows the game's own object.
        if (node->kind == NODE_ASSIGN && node->first->kind == NODE_MEMBER &&
            symbol_among(node->first->first->name, "self this") && is_typeless)
            name = node->first->name;
        if (name && *name != '_' && !symbol_among(name, ENGINES_NAMES))
            LIST_ADD(*(Names *)context, name);
    }
}

// It may be a library's if it also follows some other object's dot, or is in a string or a path.
static bool is_only_the_games(Symbol name) {
    return run("grep -rqE "
               "'[\"/"
               "'\\'']%s\\b|(pygame|love|math|Math|Mathf|Time|time|Input|graphics|keyboard|timer|"
               "physics|event|clock|rect|body|cursors|ctx)[.:]%s\\b' game",
               name, name)
               .status != 0;
}

static Names own_names(void) {
    Names all = {0}, own = {0};
    Codebase codebase;
    Error error;
    assert_ok(codebase_open("game", NULL, &codebase, &error), error);
    codebase_index(&codebase, add_own_names, &all);
    codebase_free(&codebase);
    for (int i = 0; i < all.count; i++) {
        bool is_new = true;
        for (int k = 0; k < own.count; k++)
            is_new = is_new && own.items[k] != all.items[i];
        if (is_new)
            LIST_ADD(own, all.items[i]);
    }
    free(all.items);
    return own;
}

static void rename_some(Random *random, const Names *own, Text *done) {
    for (int count = random_int(random, 1, MOST_RENAMED); count > 0; count--) {
        Symbol from = own->items[random_int(random, 0, own->count - 1)];
        const char *to = NAMES[random_int(random, 0, COUNT_OF(NAMES) - 1)];
        if (!is_only_the_games(from) || run("grep -rqw %s game", to).status == 0)
            continue;
        output_of("grep -rlw %s game | while read -r f; do sed -i 's/\\b%s\\b/%s/g' \"$f\"; done",
                  from, from, to);
        text_printf(done, " %s to %s,", from, to);
    }
}

// A figure that is no longer found is not a wrong one.
static bool has_other_figure(const char *before, const char *after) {
    for (int i = 0; i < COUNT_OF(FIGURES); i++) {
        const Phrase none = phrase("\"%s\": null", FIGURES[i]);
        if (strstr(before, none.text) || strstr(after, none.text))
            continue;
        if (fabs(json_number(after, FIGURES[i]) / json_number(before, FIGURES[i]) - 1) > 1e-3)
            return true;
    }
    return false;
}

typedef struct {
    Random random;
    int rounds;
    int unchanged, silent; // renamed games that were read as before, and misread with no doubt
} Tally;

static void try_renamings(const char *folder, Tally *tally) {
    copy_game(folder);
    char *before = memory_copy_string(run("jumptune scan game --format json").out);
    Names own = strstr(before, "\"doubts\": []") ? own_names() : (Names){0};
    for (int round = 0; round < tally->rounds && own.count > 0; round++) {
        Text done = {0};
        copy_game(folder);
        rename_some(&tally->random, &own, &done);
        const char *after = run("jumptune scan game --format json").out;
        const bool is_sure = strstr(after, "\"doubts\": []");
        const bool is_misread = is_sure && has_other_figure(before, after);
        if (is_misread)
            print_error("%s is misread after renaming%s with no doubt\n", folder,
                        text_string(&done));
        tally->silent += is_misread;
        tally->unchanged += is_sure && !is_misread && done.length > 0;
        text_free(&done);
    }
    free(own.items);
    free(before);
}

static void other_names_change_no_figure_without_a_doubt(void **state) {
    const char *rounds = getenv("RENAMINGS");
    Tally tally = {.random = {20}, .rounds = rounds ? (int)strtol(rounds, NULL, 10) : ROUNDS};
    char *folders = memory_copy_string(
        output_of("cd \"$JUMPTUNE_SOURCE/tests\" && LC_ALL=C ls -d games/*/ reading/*/"));
    (void)state;
    for (char *folder = strtok(folders, "\n"); folder; folder = strtok(NULL, "\n"))
        try_renamings(folder, &tally);
    free(folders);
    assert_int_equal(tally.silent, 0);
    assert_true(tally.unchanged > 30 * tally.rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(other_names_change_no_figure_without_a_doubt)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
