// What the readers have in common.
#include "level/formats/formats.h"

#include "io/path.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_same_file(const LevelSource *source, int script, const char *path) {
    const char *own = script == NO_FILE ? NULL : source->codebase->files.items[script].path;
    if (!own || !path || strcmp(path_name(own), path_name(path)) != 0)
        return false;
    char *first = path_resolve(own), *second = path_resolve(path);
    const bool is_same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return is_same;
}

bool level_source_is_player(const LevelSource *source, int script) {
    return is_same_file(source, script, source->player);
}

int level_source_spring(const LevelSource *source, int script) {
    for (int i = 0; i < source->spring_count; i++)
        if (is_same_file(source, script, source->springs[i][0]) ||
            is_same_file(source, script, source->springs[i][1]))
            return i;
    return -1;
}

void level_add_spring(Level *level, Affine affine, Box box, int spring) {
    const int index = level->room.blocks.count;
    level_add_box(level, affine, box, BLOCK_SPRING);
    if (index < level->room.blocks.count)
        level->room.blocks.items[index].spring = spring;
}

void level_place_player(Level *level, Box body) {
    level->has_start = true;
    level->start = (Point){(body.left + body.right) / 2, body.bottom};
    level->body = (Body){.width = body.right - body.left, .height = body.top - body.bottom};
}

int start_rank_of_name(const char *name) {
    if (omission_of_name(name) ||
        name_has_word(name, "button menu animation audio sound music camera label restart timer"))
        return 0;
    return 2 * name_has_word(name, "player hero") + name_has_word(name, "start spawn");
}

void level_ask_for_solid(Level *level, const LevelSource *source, const Text *layers) {
    level_refuse(level, "%s; give --solid with one or more of its layers: %s",
                 source->solid ? "--solid names none of its layers that has tiles"
                               : "no tile in it is marked as solid",
                 layers->length > 0 ? layers->bytes : "it has none");
}

NumberList numbers_read(const char *at) {
    NumberList numbers = {0};
    while (*at && !strchr(")]}", *at) && numbers.count <= 3 * LEVEL_MAX_CELLS) {
        char *end = NULL;
        const double number = isdigit((unsigned char)*at) || *at == '-' ? strtod(at, &end) : 0;
        const bool is_number = end && end != at;
        if (is_number)
            LIST_ADD(numbers, number);
        at = is_number ? end : at + 1;
    }
    return numbers;
}

void base64_decode(const char *at, Text *bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    for (int count = 0; *at && (strchr(DIGITS, *at) || isspace((unsigned char)*at)); at++) {
        if (isspace((unsigned char)*at))
            continue;
        bits = (bits << 6 | (unsigned)(strchr(DIGITS, *at) - DIGITS)) & 0xFFFFU;
        count += 6;
        if (count >= 8) {
            count -= 8;
            text_add_char(bytes, (char)(bits >> count & 0xFFU));
        }
    }
}

Excerpt scene_text(Codebase *codebase, int file) {
    CodeFile *data = &codebase->files.items[file];
    if (!data->text.bytes)
        data->text = codebase_read(codebase, file);
    return (Excerpt){file, data->text.bytes, data->text.bytes,
                     data->text.bytes + data->text.length};
}

Quote quote_in_scene(const Codebase *codebase, int file, const char *at) {
    const CodeFile *scene = &codebase->files.items[file];
    return quote_in_text(scene->path, &scene->text, at);
}

Quote quote_in_text(const char *path, const Text *text, const char *at) {
    int line = 1;
    for (const char *byte = text->bytes; byte < at; byte++)
        line += *byte == '\n';
    return quote_at(path, text, (size_t)(at - text->bytes), line);
}

uint32_t word_at(const char *bytes) {
    uint32_t word = 0;
    for (int i = 4; i-- > 0;)
        word = word << 8 | (unsigned char)bytes[i];
    return word;
}
