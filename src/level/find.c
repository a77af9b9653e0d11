#include "level/find.h"

#include "base/progress.h"
#include "io/path.h"
#include "source/folder.h"

#include <stdlib.h>

static const char SCENES[] = "tscn unity", MAPS[] = "tmx tmj TMX TMJ", SCRIPTS[] = "py js ts lua";

bool path_is_of_map(const char *path) {
    return path_has_extension(path, MAPS);
}

Level scene_level_read(const LevelSource *source, int file, SceneParts *parts) {
    const bool is_godot = path_has_extension(source->codebase->files.items[file].path, "tscn");
    Level level = (is_godot ? godot_level_read : unity_level_read)(source, file, parts);
    level.has_margin = true;
    return level;
}

static bool read_named_scene(LevelSource source, const char *path, Levels *levels, Error *error) {
    Codebase codebase;
    SceneParts parts = {0};
    source.codebase = &codebase;
    const bool ok = codebase_open(path, NULL, &codebase, error);
    if (ok) {
        Level level = scene_level_read(&source, codebase.entry, &parts);
        if (!parts.has_tiles)
            level_refuse(&level, "it has no tile map");
        LIST_ADD(*levels, level);
    }
    free(parts.parts.items);
    codebase_free(&codebase);
    return ok;
}

// Unless `is_named`, only what looks like a level is taken for one.
static void read_text(const LevelSource *source, const char *path, const Text *text, bool is_named,
                      Levels *levels) {
    const bool is_json = path_has_extension(path, "json");
    if (path_is_of_map(path) || (is_json && tiled_looks_like_map(text))) {
        const Level level = tiled_level_read(source, path, text);
        LIST_ADD(*levels, level);
    } else if (language_of(path) && !is_json) {
        script_levels_read(source, path, text, levels);
    } else if (!is_json && (is_named || text_looks_like_level(text))) {
        const Level level = text_level_read(source, path, text);
        LIST_ADD(*levels, level);
    }
}

static void keep_only(Levels *levels, const bool *is_kept) {
    int count = 0;
    for (int i = 0; i < levels->count; i++) {
        if (is_kept[i])
            levels->items[count++] = levels->items[i];
        else
            level_free(&levels->items[i]);
    }
    levels->count = count;
}

bool levels_read_file(LevelSource source, const char *path, Levels *levels, Error *error) {
    const char *colon = strrchr(path, ':');
    const bool has_line = colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")];
    const Symbol file = has_line ? symbol_from_span(path, (size_t)(colon - path)) : path;
    TextFile text = {0};
    if (path_has_extension(file, SCENES))
        return read_named_scene(source, file, levels, error);
    if (!path_has_extension(file, "ldtk csv png yy p8 scn tres prefab xml") &&
        !textfile_read(file, LEVEL_MAX_MEBIBYTES, &text, error))
        return false;
    if (text.text.bytes)
        read_text(&source, file, &text.text, true, levels);
    text_free(&text.text);
    bool *is_kept = memory_zeroed((size_t)levels->count + 1, sizeof *is_kept);
    for (int i = 0; i < levels->count; i++)
        is_kept[i] = !has_line || symbol_is(levels->items[i].name, path);
    keep_only(levels, is_kept);
    free(is_kept);
    if (levels->count == 0)
        return FAIL(error, STATUS_BAD_INPUT,
                    "found no level in %s; " LEVEL_FORMATS
                    ". For rows of other characters, give --solid",
                    path);
    return true;
}

// Where one scene with tiles is in another, the level is the innermost that has the player.
static void drop_parts_and_wrappers(const Codebase *codebase, Levels *levels,
                                    const SceneParts *parts, const int *level_of) {
    bool *is_kept = memory_zeroed((size_t)levels->count + 1, sizeof *is_kept);
    for (int i = 0; i < levels->count; i++)
        is_kept[i] = true;
    for (int file = 0; file < codebase->files.count; file++) {
        const int outer = level_of[file] - 1;
        for (int i = 0; outer >= 0 && i < parts[file].parts.count; i++) {
            const int inner = level_of[parts[file].parts.items[i]] - 1;
            if (inner >= 0)
                is_kept[levels->items[inner].body_quote.path ? outer : inner] = false;
        }
    }
    keep_only(levels, is_kept);
    free(is_kept);
}

static bool is_left_out(const char *path) {
    return strstr(path, "addons/") || strstr(path, "Samples/") || strstr(path, "Examples");
}

static void find_scenes(const LevelSource *source, Levels *levels) {
    const Codebase *codebase = source->codebase;
    SceneParts *parts = memory_zeroed((size_t)codebase->files.count + 1, sizeof *parts);
    int *level_of = memory_zeroed((size_t)codebase->files.count + 1, sizeof *level_of);
    const size_t root_length =
        codebase->root && strcmp(codebase->root, ".") != 0 ? strlen(codebase->root) : 0;
    for (int file = 0; file < codebase->files.count && progress_goes_on(); file++) {
        const char *path = codebase->files.items[file].path;
        if (!path_has_extension(path, SCENES) || is_left_out(path + root_length))
            continue;
        Level level = scene_level_read(source, file, &parts[file]);
        if (parts[file].has_tiles)
            level_of[file] = 1 + LIST_ADD(*levels, level);
        else
            level_free(&level);
    }
    drop_parts_and_wrappers(codebase, levels, parts, level_of);
    for (int file = 0; file < codebase->files.count; file++)
        free(parts[file].parts.items);
    free(parts);
    free(level_of);
}

static bool find_maps_and_rows(const LevelSource *source, const char *root, Levels *levels,
                               Error *error) {
    FolderFiles files;
    const bool ok = folder_list_named(
        root, phrase("%s %s json txt lvl level map", MAPS, SCRIPTS).text, &files, error);
    for (int i = 0; i < files.count && ok && progress_goes_on(); i++) {
        const char *path = files.items[i].path;
        TextFile text;
        Error unreadable;
        if (textfile_read(path, LEVEL_MAX_MEBIBYTES, &text, &unreadable)) {
            read_text(source, path, &text.text, false, levels);
            text_free(&text.text);
        } else if (path_is_of_map(path)) {
            LIST_ADD(*levels,
                     (Level){symbol_from(path), .problem = symbol_from(unreadable.message)});
        }
    }
    folder_files_free(&files);
    return ok;
}

bool levels_find(LevelSource source, const char *game, Levels *levels, Error *error) {
    Codebase codebase;
    source.codebase = &codebase;
    bool ok = codebase_open(game, NULL, &codebase, error);
    if (ok)
        find_scenes(&source, levels);
    if (ok && levels->count == 0 && codebase.root)
        ok = find_maps_and_rows(&source, codebase.root, levels, error);
    codebase_free(&codebase);
    return ok;
}
