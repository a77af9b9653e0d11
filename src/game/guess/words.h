// Classifying names by the words in them, to break ties and decide what the code leaves open.
#ifndef JUMPTUNE_GAME_GUESS_WORDS_H
#define JUMPTUNE_GAME_GUESS_WORDS_H

#include "source/tree.h"

typedef enum {
    WORD_JUMP = 1 << 0,
    WORD_GRAVITY = 1 << 1,
    WORD_SPEED = 1 << 2,
    WORD_VERTICAL = 1 << 3,
    WORD_HORIZONTAL = 1 << 4,
    WORD_POSITION = 1 << 5,
    WORD_GROUND = 1 << 6,
    WORD_ON_GROUND = 1 << 7, // surely a flag, such as is_grounded
    WORD_AIR = 1 << 8,
    WORD_IN_AIR = 1 << 9, // surely a flag that holds whenever the ground does not
    WORD_COLLISION = 1 << 10,
    WORD_SPECIAL = 1 << 11, // a state that a free jump is not in: ladder, water, dash, damage
    WORD_INPUT = 1 << 12,
    WORD_PLAYER = 1 << 13,
    WORD_ENEMY = 1 << 14,    // or anything else that moves and is not the player
    WORD_ENABLING = 1 << 15, // true in ordinary play: alive, active, can_move
    WORD_TIME_STEP = 1 << 16,
    WORD_DRAWING = 1 << 17, // or sound
    WORD_SET_UP = 1 << 18,
    WORD_UPDATE = 1 << 19,
    WORD_QUANTITY = 1 << 20, // a measure or a setting, and so not a flag
    WORD_PAST = 1 << 21,
    WORD_RELEASE = 1 << 22,
    WORD_SAMPLE = 1 << 23 // tests, demos, add-ons and backups
} WordKind;

// The set of WordKinds in a name; empty for NULL.
unsigned words_of(Symbol name);

static inline bool words_have(Symbol name, unsigned any_of) {
    return (words_of(name) & any_of) != 0;
}

// `points` if the words have any of those kinds, and otherwise 0.
static inline int words_points(unsigned words, unsigned any_of, int points) {
    return words & any_of ? points : 0;
}

// The WordKinds of every name and string in an expression or statement.
unsigned words_in(const Node *node);

// The WordKinds of the part of a file's path below `root`.
unsigned words_in_path(const char *path, const char *root);

// Whether the folded name has any of the fragments, which are separated by spaces.
bool words_contain(Symbol name, const char *fragments);

// The same, except that a fragment of up to four letters must start one of the name's words.
bool words_suggest(Symbol name, const char *fragments);

// Whether it is a name such as health, hp or lives.
bool words_name_health(Symbol name);

// Whether it is the name of a screen on which the game is not played.
bool words_name_menu(Symbol name);

// Whether it is a name such as y, pos_y or bottom, and not one such as vel_y or offset_y.
bool words_name_height(Symbol name);

#endif
