#include "game/guess/guess.h"

#include "base/memory.h"

#include <stdlib.h>

static ButtonUse use_of_button(Symbol name) {
    const unsigned words = words_of(name);
    const bool names_move = words_contain(name, "move walk");
    const bool names_side = words_contain(name, "left mouse");
    ButtonUse use = {.is_jump = (words & (WORD_JUMP | WORD_SPECIAL)) == WORD_JUMP,
                     .is_horizontal = words & WORD_HORIZONTAL,
                     .is_vertical = words & WORD_VERTICAL,
                     .is_other_move = words & (WORD_SPECIAL | WORD_GROUND)};
    if (!names_side && !use.is_vertical && !use.is_other_move)
        use.is_steering = use.is_horizontal || names_move;
    return use;
}

static Ownership owner_by_words(unsigned words) {
    return (Ownership){.is_players = words & WORD_PLAYER,
                       .is_enemys = words & WORD_ENEMY,
                       .is_special = words & WORD_SPECIAL,
                       .is_sample = words & WORD_SAMPLE};
}

// An AnimationPlayer is not the player.
static Ownership owner_of_name(Symbol name) {
    const unsigned words = words_of(name);
    return owner_by_words(words & WORD_DRAWING ? words & ~(unsigned)WORD_PLAYER : words);
}

static Ownership owner_of_file(const Codebase *codebase, int index) {
    const CodeFile *file = &codebase->files.items[index];
    Ownership owner = owner_by_words(words_in_path(file->path, codebase->root));
    owner.is_menu = words_name_menu(file->stem);
    return owner;
}

static bool may_tune_jump(Symbol property) {
    return words_have(property, WORD_JUMP | WORD_GRAVITY);
}

static bool is_rectangle(Symbol name) {
    return words_contain(name, "rect hitbox");
}

static bool is_clock(Symbol parameter) {
    return !words_have(parameter, WORD_TIME_STEP | WORD_INPUT | WORD_PLAYER) &&
           !symbol_is(parameter, "step");
}

const GameGuesser GAME_GUESSER = {.use_of_button = use_of_button,
                                  .owner_of_name = owner_of_name,
                                  .owner_of_file = owner_of_file,
                                  .may_tune_jump = may_tune_jump,
                                  .is_rectangle = is_rectangle,
                                  .rect_rounds = choose_rect_rounding,
                                  .is_clock = is_clock,
                                  .unknown_call = guess_unknown_call,
                                  .find_player = guess_player,
                                  .assumed_number = guess_assumed_number,
                                  .gravity_set_elsewhere = guess_gravity};

static const Guesser GUESSER = {.assumed = guess_assumed,
                                .truth = guess_truth,
                                .comparison = guess_comparison,
                                .operands = guess_operands,
                                .takes_branch = guess_branch,
                                .arm = guess_arm,
                                .skips = guess_skips,
                                .after_statement = guess_after_statement,
                                .is_main_loop = guess_is_main_loop,
                                .extra_item = guess_extra_item,
                                .with_object = guess_with_object,
                                .read = guess_read,
                                .write = guess_write,
                                .missing_field = guess_missing_field,
                                .missing_global = find_definition_value,
                                .callee = guess_callee,
                                .call = guess_call,
                                .argument = guess_argument,
                                .instance = guess_instance};

void guesser_attach(Walker *walker, const Assumptions *given) {
    walker->guesser = &GUESSER;
    walker->game->guesser = &GAME_GUESSER;
    walker->game->record = memory_zeroed(1, sizeof(Record));
    walker->game->record->given = given;
    guesser_try(walker, NULL);
}

void guesser_detach(Walker *walker) {
    Record *record = walker->game->record;
    free(record->choices.items);
    free(record->line_names.items);
    map_free(&record->choice_of_name);
    map_free(&record->used);
    map_free(&record->collision_flags);
    free(record->granted.items);
    map_free(&record->reached);
    map_free(&record->lines);
    map_free(&record->level_tests);
    free(record);
}

void guesser_try(Walker *walker, const Assumptions *tried) {
    Record *record = walker->game->record;
    record->tried = tried;
    if (tried)
        map_free(&record->reached);
    walker->has_assumptions = tried || record->uses_granted || record->for_run.name ||
                              (record->given && record->given->count > 0);
}
