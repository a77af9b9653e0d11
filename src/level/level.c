#include "level/level.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

void level_refuse(Level *level, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (!level->problem)
        level->problem = symbol_from(text.bytes);
    text_free(&text);
}

static Phrase letters_of(const char *name) {
    Phrase letters = {""};
    for (size_t count = 0; *name && count + 1 < sizeof letters.text; name++)
        if (!strchr("_- ", *name))
            letters.text[count++] = (char)tolower((unsigned char)*name);
    return letters;
}

bool name_has_word(const char *name, const char *words) {
    const Phrase letters = letters_of(name ? name : "");
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (strstr(letters.text, phrase("%.*s", (int)length, word).text))
            return true;
        word += length;
    }
    return false;
}

bool name_is_listed(const char *name, const char *list) {
    for (const char *item = list; name && *item; item += *item == ',') {
        const Span span = span_trim(item, (Span){0, strcspn(item, ",")});
        if (strlen(name) == span.end - span.start &&
            strncasecmp(item + span.start, name, strlen(name)) == 0)
            return true;
        item += strcspn(item, ",");
    }
    return false;
}

static const struct {
    LevelOmission omission;
    const char *name, *words;
} OMISSIONS[] = {
    {OMITS_SLOPES, "slopes", ""},
    {OMITS_MOVING_PLATFORMS, "moving platforms", "moving movable elevator"},
    {OMITS_LADDERS, "ladders", "ladder"},
    {OMITS_ENEMIES, "enemies", "enemy enemies monster slime boss"},
    {OMITS_HAZARDS, "hazards", "spike lava hazard"},
    {OMITS_SPRINGS, "springs that were not read", "spring trampoline jumppad bouncepad"},
    {OMITS_OTHER_SHAPES, "colliders of other shapes", ""}};

unsigned omission_of_name(const char *name) {
    for (int i = 0; i < COUNT_OF(OMISSIONS); i++)
        if (name_has_word(name, OMISSIONS[i].words))
            return OMISSIONS[i].omission;
    return 0;
}

void omissions_describe(unsigned omissions, Text *out) {
    for (int i = 0; i < COUNT_OF(OMISSIONS); i++) {
        if (!(omissions & OMISSIONS[i].omission))
            continue;
        omissions &= ~(unsigned)OMISSIONS[i].omission;
        text_add(out, OMISSIONS[i].name);
        if (omissions)
            text_add(out, omissions & (omissions - 1) ? ", " : " and ");
    }
}

Point level_to_tiles(const Level *level, Point point) {
    const double up = (point.y - level->origin.y) / level->room.tile;
    return (Point){(point.x - level->origin.x) / level->room.tile, level->is_y_down ? -up : up};
}

Point level_from_tiles(const Level *level, Point tiles) {
    const double tile = level->room.tile;
    return (Point){level->origin.x + tiles.x * tile,
                   level->origin.y + (level->is_y_down ? -tiles.y : tiles.y) * tile};
}

void level_scale(Level *level, double tile) {
    const double factor = tile / level->room.tile;
    const Affine scaling = {.xx = factor, .yy = factor};
    for (int i = 0; i < level->room.blocks.count; i++)
        level->room.blocks.items[i].box = affine_bounds(scaling, level->room.blocks.items[i].box);
    level->origin = affine_apply(scaling, level->origin);
    level->start = affine_apply(scaling, level->start);
    level->room.tile = tile;
}

Body level_body_with_margin(const Level *level, Body body) {
    body.height += level->has_margin ? level->room.tile / 1000 : 0;
    body.has_margin = level->has_margin;
    return body;
}

void level_finish(Level *level) {
    Room *room = &level->room;
    if (!(room->tile >= 1e-6 && room->tile <= 1e9))
        level_refuse(level, "its tiles have no usable size");
    if (room->blocks.count == 0)
        level_refuse(level, "nothing in it is solid");
    const double limit = LEVEL_MAX_TILES_ACROSS * room->tile;
    for (int i = 0; i < room->blocks.count && !level->problem; i++) {
        const Box box = room->blocks.items[i].box;
        if (!(box.left >= -limit && box.right <= limit && box.bottom >= -limit && box.top <= limit))
            level_refuse(level, "it is past the limit of 100,000 tiles from its origin");
    }
    if (!(fabs(level->start.x) <= limit && fabs(level->start.y) <= limit))
        level->has_start = false;
    if (level->problem)
        room_free(room);
    else
        room_finish(room);
}

void level_free(Level *level) {
    room_free(&level->room);
    quote_free(&level->tile_quote);
    quote_free(&level->body_quote);
}

void levels_free(Levels *levels) {
    for (int i = 0; i < levels->count; i++)
        level_free(&levels->items[i]);
    free(levels->items);
    *levels = (Levels){0};
}
