// The readers of level files. One that meets a fault sets the level's `problem`.
#ifndef JUMPTUNE_LEVEL_FORMATS_FORMATS_H
#define JUMPTUNE_LEVEL_FORMATS_FORMATS_H

#include "game/engines/platform.h"
#include "level/level.h"
#include "physics/player.h"

typedef struct {
    Codebase *codebase; // for scenes
    const char *player; // the path of his script; may be NULL
    const char *solid;  // the layers or characters that the user has named; may be NULL
    bool only_measures; // the tile and the body are wanted, and no blocks

    // The scripts that make an object one of the player's springs. Either may be NULL.
    const char *springs[MAX_SPRINGS][2];
    int spring_count;
} LevelSource;

// What a scene is made of, which tells a level from a part of one.
typedef struct {
    bool has_tiles;
    LIST_OF(int) parts; // the scenes that it has instances of, at any depth
} SceneParts;

// A level that has not been through level_finish.
Level godot_level_read(const LevelSource *source, int file, SceneParts *parts);
Level unity_level_read(const LevelSource *source, int file, SceneParts *parts);
Level tiled_level_read(const LevelSource *source, const char *path, const Text *text);
Level text_level_read(const LevelSource *source, const char *path, const Text *text);

// Adds a level for each run of lines that are one string each, and look like one.
void script_levels_read(const LevelSource *source, const char *path, const Text *text,
                        Levels *levels);

bool tiled_looks_like_map(const Text *text);
bool text_looks_like_level(const Text *text);

// shared.c

// The text lasts as long as the codebase.
Excerpt scene_text(Codebase *codebase, int file);

// The line that `at` points into.
Quote quote_in_scene(const Codebase *codebase, int file, const char *at);
Quote quote_in_text(const char *path, const Text *text, const char *at);

// Four bytes, the lowest first.
uint32_t word_at(const char *bytes);

// Which spring has that script; -1 for none.
int level_source_spring(const LevelSource *source, int script);
bool level_source_is_player(const LevelSource *source, int script);
void level_add_spring(Level *level, Affine affine, Box box, int spring);

// Takes the start and the body from the box around the player.
void level_place_player(Level *level, Box body);

// Whether an object is named for the start. Higher is likelier; 0 if it is not.
int start_rank_of_name(const char *name);

// For a level in which nothing is solid. `layers` is separated by commas.
void level_ask_for_solid(Level *level, const LevelSource *source, const Text *layers);

typedef LIST_OF(Point) Points;
typedef LIST_OF(double) NumberList;

// The numbers from `at` to the first ")", "]" or "}". Free the list.
NumberList numbers_read(const char *at);

// Stops at the first character that is not base 64 or white space.
void base64_decode(const char *at, Text *bytes);

#endif
