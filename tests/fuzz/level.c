// Checks that any bytes, in each format of level, give a problem or blocks that can be searched.
#include "fuzz/target.h"
#include "level/find.h"
#include "level/platforms.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const FILES[] = {"level.tscn", "Assets/level.unity", "level.tmx",
                                    "level.tmj",  "level.txt",          "level.py"};
static char folder[] = "/tmp/jumptune-fuzz-XXXXXX";

static Phrase in_folder(const char *name) {
    return phrase("%s/%s", folder, name);
}

static void remove_folder(void) {
    (void)rmdir(in_folder("Assets").text);
    (void)rmdir(folder);
}

static void check_level(Level *level) {
    if (!level->problem)
        level_finish(level);
    for (int i = 0; i < level->room.blocks.count && !level->problem; i++) {
        const Box box = level->room.blocks.items[i].box;
        require(isfinite(box.left) && box.left <= box.right);
        require(isfinite(box.top) && box.bottom <= box.top);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_folder;
    if (!has_folder)
        require(mkdtemp(folder) && mkdir(in_folder("Assets").text, 0700) == 0 &&
                atexit(remove_folder) == 0);
    has_folder = true;
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        const Phrase path = in_folder(FILES[i]);
        FILE *file = fopen(path.text, "wb");
        require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
        Levels levels = {0};
        Error error;
        const LevelSource source = {.solid = size % 4 == 0 ? "Ground" : NULL};
        if (levels_read_file(source, path.text, &levels, &error))
            for (int k = 0; k < levels.count; k++)
                check_level(&levels.items[k]);
        levels_free(&levels);
        require(unlink(path.text) == 0);
    }
    return 0;
}
