// Levels that are rows of text, in a file of their own or as strings in a script.
#include "level/formats/formats.h"

#include <stdlib.h>

typedef LIST_OF(Span) Rows;

static const char EMPTY[] = ". -_0";

static int count_in(const char *text, const Rows *rows, const char *characters) {
    int count = 0;
    for (int y = 0; y < rows->count; y++)
        for (size_t at = rows->items[y].start; at < rows->items[y].end; at++)
            count += strchr(characters, text[at]) != NULL;
    return count;
}

static size_t character_length(const char *at) {
    size_t length = 1;
    while (length < 4 && ((unsigned char)at[length] & 0xC0) == 0x80)
        length++;
    return length;
}

// A common style has X for solid and P for the player.
static Level read_rows(const LevelSource *source, Symbol name, const char *text, const Rows *rows) {
    const Affine grid = {.xx = 1, .yy = -1};
    const char start = count_in(text, rows, "@") > 0 ? '@' : 'P';
    const char *usual = count_in(text, rows, "#") >= count_in(text, rows, "X") ? "#" : "X";
    const char *solid = source->solid ? source->solid : usual;
    Level level = {name, .room.tile = 1, .is_y_down = true, .has_own_scale = true};
    if (count_in(text, rows, "\t") > 0)
        level_refuse(&level, "it has tabs, whose columns are not known; use spaces");
    if (!source->solid && count_in(text, rows, EMPTY) == 0)
        level_refuse(&level, "it has no spaces or dots; give the solid characters with --solid");
    for (int y = 0; y < rows->count && !level.problem; y++) {
        int x = 0;
        for (size_t at = rows->items[y].start; at < rows->items[y].end;
             at += character_length(text + at), x++) {
            if (strstr(solid, phrase("%.*s", (int)character_length(text + at), text + at).text))
                level_add_tile(&level, grid, (Point){x, y}, FULL_TILE, 0);
            else if (text[at] == '=')
                level_add_tile(&level, grid, (Point){x, y}, ONE_WAY_TILE, 0);
            else if (text[at] == start)
                level.start = (Point){x + 0.5, -y - 1.0};
        }
    }
    level.has_start = count_in(text, rows, phrase("%c", start).text) == 1;
    if (level.room.blocks.count == 0)
        level_refuse(&level, "it has no %s; give the solid characters with --solid", solid);
    return level;
}

static Rows lines_of(const Text *text) {
    Rows rows = {0};
    for (size_t at = 0; at < text->length && rows.count <= LEVEL_MAX_TILES_ACROSS;) {
        const size_t end = at + strcspn(text->bytes + at, "\r\n");
        LIST_ADD(rows, (Span){at, end});
        at = end + 1 + (strncmp(text->bytes + end, "\r\n", 2) == 0);
    }
    return rows;
}

Level text_level_read(const LevelSource *source, const char *path, const Text *text) {
    Rows rows = lines_of(text);
    Level level = {symbol_from(path), .room.tile = 1};
    if (text->length > LEVEL_MAX_CELLS || rows.count > LEVEL_MAX_TILES_ACROSS)
        level_refuse(&level, "it is past the limit of 4,000,000 cells in 100,000 rows");
    else
        level = read_rows(source, level.name, text_string(text), &rows);
    free(rows.items);
    return level;
}

// Prose and tables are mostly letters and digits.
static bool rows_look_like_level(const char *text, const Rows *rows) {
    enum { MIN_ROWS = 3, MIN_SOLID = 8 };
    size_t length = 0;
    for (int y = 0; y < rows->count; y++)
        length += rows->items[y].end - rows->items[y].start;
    const bool has_start = count_in(text, rows, "@") == 1 || count_in(text, rows, "P") == 1;
    return rows->count >= MIN_ROWS && has_start && count_in(text, rows, "#X") >= MIN_SOLID &&
           (size_t)count_in(text, rows, "#X=") + (size_t)count_in(text, rows, EMPTY) >=
               length * 4 / 5;
}

bool text_looks_like_level(const Text *text) {
    Rows rows = lines_of(text);
    const bool is_level = rows_look_like_level(text_string(text), &rows);
    free(rows.items);
    return is_level;
}

// The inside of the one string that the line has; empty if it has none, or more.
static Span string_of_line(const char *text, Span line) {
    const size_t open = line.start + strcspn(text + line.start, "\"'\r\n");
    if (open >= line.end)
        return (Span){0};
    const size_t close = open + 1 + strcspn(text + open + 1, phrase("%c\r\n", text[open]).text);
    if (close >= line.end || (open > line.start && !strchr(" \t[{(", text[open - 1])))
        return (Span){0};
    const char after = text[close + 1 + strspn(text + close + 1, " \t,;]})")];
    return strchr("\r\n#/-", after) ? (Span){open + 1, close} : (Span){0};
}

void script_levels_read(const LevelSource *source, const char *path, const Text *text,
                        Levels *levels) {
    enum { MIN_NAMED_ROWS = 5 };
    Rows lines = lines_of(text), rows = {0};
    for (int i = 0; i <= lines.count; i++) {
        const Span row = i < lines.count ? string_of_line(text->bytes, lines.items[i]) : (Span){0};
        if (row.start > 0) {
            LIST_ADD(rows, row);
            continue;
        }
        const bool is_named = source->solid && rows.count >= MIN_NAMED_ROWS &&
                              count_in(text->bytes, &rows, source->solid) > 2 * rows.count;
        if (is_named || rows_look_like_level(text->bytes, &rows)) {
            const Level level = read_rows(source, symbol_printf("%s:%d", path, i + 1 - rows.count),
                                          text->bytes, &rows);
            LIST_ADD(*levels, level);
        }
        rows.count = 0;
    }
    free(rows.items);
    free(lines.items);
}
