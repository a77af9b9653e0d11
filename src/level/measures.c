#include "level/measures.h"

#include "game/probe/trial.h"
#include "io/path.h"
#include "level/find.h"
#include "settings/format.h"
#include "source/folder.h"

#include <stdlib.h>

enum { TILE, BODY, WIDTH };

static void take(Measure *measure, SettingId setting, double value, const Quote *quote) {
    if (!measure->quote.path && quote->path && value >= 1e-6 && value <= 1e9)
        *measure = (Measure){setting, round_to_digits(value, DIGITS_SHOWN), quote_copy(quote)};
}

static void take_from_level(Measures *measures, Level level) {
    take(&measures->of[TILE], SET_TILE, level.room.tile, &level.tile_quote);
    take(&measures->of[BODY], SET_BODY, level.body.height, &level.body_quote);
    take(&measures->of[WIDTH], SET_WIDTH, level.body.width, &level.body_quote);
    level_free(&level);
}

static void take_from_scene(Measures *measures, const LevelSource *source, int file) {
    SceneParts parts = {0};
    take_from_level(measures, scene_level_read(source, file, &parts));
    free(parts.parts.items);
}

// The scene whose jump is shown comes first. A Godot game may add its player to a level in code.
static void measure_scenes(Measures *measures, const LevelSource *source, const Trial *trial) {
    enum { MAX_PLAYERS_SCENES = 3 };
    Codebase *codebase = source->codebase;
    const Placement *first = trial_first_placement(trial);
    if (first)
        take_from_scene(measures, source, first->file);
    for (int i = 0; first && i < min_int(MAX_PLAYERS_SCENES, trial->instances.count) &&
                    !measures->of[TILE].quote.path;
         i++)
        if (trial->instances.items[i].file != first->file && trial->instances.items[i].rank >= 0)
            take_from_scene(measures, source, trial->instances.items[i].file);
    for (int file = 0; file < codebase->files.count && !measures->of[TILE].quote.path; file++) {
        const char *path = codebase->files.items[file].path;
        if (path_has_extension(path, "tscn") && !strstr(path, "addons/") &&
            excerpt_find(scene_text(codebase, file), "type=\"TileMap"))
            take_from_scene(measures, source, file);
    }
}

// What the code gives the names of a tile's size.
typedef struct {
    const Node *number;
    bool is_unclear; // it has several values, or one that is computed
} TileConstant;

static void note_values(TileConstant *tile, const Node *root, Symbol name) {
    for (const Node *node = root; node; node = node_walk(node, root)) {
        const bool is_assigned = node_is(node, NODE_ASSIGN) && node_last_name(node->first) == name;
        if (!is_assigned && !(node_is(node, NODE_DECLARE) && node->name == name && node->first))
            continue;
        const Node *value = node_child(node, is_assigned);
        if (node_is(value, NODE_NUMBER) && (!tile->number || tile->number->number == value->number))
            tile->number = value;
        else if (!node_is(value, NODE_NAME) && !node_is(value, NODE_MEMBER))
            tile->is_unclear = true;
    }
}

// False if the code has no such name.
static bool measure_constants(Measures *measures, Codebase *codebase, int near) {
    static const char *const NAMES[] = {"TILE_SIZE", "TILESIZE", "tile_size",   "tileSize",
                                        "TileSize",  "tilesize", "TILE_HEIGHT", "TILE"};
    TileConstant tile = {0};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        for (NameRole role = NAME_DEFINED; role <= NAME_ASSIGNED; role++) {
            const FileSet files = codebase_mentions(codebase, symbol_from(NAMES[i]), role, near);
            for (int k = 0; k < files.count; k++)
                note_values(&tile, codebase_tree(codebase, files.file[k]), symbol_from(NAMES[i]));
        }
    }
    if (!tile.number || tile.is_unclear)
        return tile.is_unclear;
    const int file = tile.number->file;
    Quote quote =
        quote_in_scene(codebase, file, codebase->files.items[file].text.bytes + tile.number->start);
    take(&measures->of[TILE], SET_TILE, tile.number->number, &quote);
    quote_free(&quote);
    return true;
}

static void measure_first_map(Measures *measures, const LevelSource *source) {
    FolderFiles files = {0};
    Error unused;
    if (source->codebase->root)
        folder_list_named(source->codebase->root, "tmx tmj json", &files, &unused);
    for (int i = 0; i < files.count && !measures->of[TILE].quote.path; i++) {
        TextFile file;
        if (!textfile_read(files.items[i].path, 1, &file, &unused))
            continue;
        if (path_is_of_map(files.items[i].path) || tiled_looks_like_map(&file.text))
            take_from_level(measures, tiled_level_read(source, files.items[i].path, &file.text));
        text_free(&file.text);
    }
    folder_files_free(&files);
}

void measures_find(void *context, Trial *trial) {
    Measures *measures = context;
    Codebase *codebase = trial->walker.codebase;
    const int script = trial->track.motion.launch->file;
    const LevelSource source = {codebase, codebase->files.items[script].path,
                                .only_measures = true};
    if (trial->platform == &PLATFORM_GODOT || trial->platform == &PLATFORM_UNITY)
        measure_scenes(measures, &source, trial);
    else if (!measure_constants(measures, codebase, script))
        measure_first_map(measures, &source);
}

const Measure *measures_get(const Measures *measures, SettingId id) {
    for (int i = 0; i < COUNT_OF(measures->of); i++)
        if (measures->of[i].quote.path && measures->of[i].setting == id)
            return &measures->of[i];
    return NULL;
}

Measures measures_copy(const Measures *measures) {
    Measures copy = *measures;
    for (int i = 0; i < COUNT_OF(copy.of); i++)
        copy.of[i].quote = quote_copy(&measures->of[i].quote);
    return copy;
}

void measures_free(Measures *measures) {
    for (int i = 0; i < COUNT_OF(measures->of); i++)
        quote_free(&measures->of[i].quote);
}
