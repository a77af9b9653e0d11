#include "level/formats/tiled_cells.h"

#include <math.h>
#include <stdlib.h>

#ifdef HAVE_TILED
#include <zlib.h>

// Never unpacks more than the layer's size says.
static bool unpack(Text *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = 32 + MAX_WBITS };
    Text unpacked = {0};
    text_reserve(&unpacked, size + 1);
    z_stream stream = {.next_in = (Bytef *)bytes->bytes,
                       .avail_in = (uInt)bytes->length,
                       .next_out = (Bytef *)unpacked.bytes,
                       .avail_out = (uInt)size + 1};
    const bool ok =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    unpacked.length = stream.total_out;
    inflateEnd(&stream);
    text_free(bytes);
    *bytes = unpacked;
    return ok;
}
#endif

static TileNumbers read_base64(const char *data, const char *compression, int count, Level *level) {
    TileNumbers numbers = {0};
    Text bytes = {0};
    base64_decode(data, &bytes);
    if (*compression && !symbol_among(symbol_from(compression), "zlib gzip"))
        level_refuse(level, "its layers are packed with %.20s; save it with zlib, gzip or CSV",
                     compression);
#ifdef HAVE_TILED
    else if (*compression && !unpack(&bytes, 4 * (size_t)count))
        level_refuse(level, "a layer does not unpack to its %d cells", count);
#else
    else if (*compression)
        level_refuse(level,
                     "this jumptune was built without expat and zlib, which Tiled's maps need");
#endif
    for (size_t at = 0; at + 4 <= bytes.length && numbers.count <= count && !level->problem;
         at += 4)
        LIST_ADD(numbers, word_at(bytes.bytes + at));
    text_free(&bytes);
    return numbers;
}

static TileNumbers read_list(const char *data, int count, Level *level) {
    static const char SEPARATORS[] = ", \t\r\n";
    TileNumbers numbers = {0};
    for (const char *at = data + strspn(data, SEPARATORS); *at && numbers.count <= count;
         at += strspn(at, SEPARATORS)) {
        char *end;
        LIST_ADD(numbers, (uint32_t)strtoul(at, &end, 10));
        if (end == at) {
            level_refuse(level, "a layer has \"%.10s\" in place of a tile's number", at);
            break;
        }
        at = end;
    }
    return numbers;
}

TileNumbers tile_numbers_read(const Element *format, const Element *holder, int count,
                              Level *level) {
    const char *encoding = element_text(format, "encoding"),
               *compression = element_text(format, "compression");
    const char *data = element_text(holder, "data");
    TileNumbers numbers = {0};
    if (data && encoding && strcmp(encoding, "base64") == 0)
        numbers = read_base64(data, compression ? compression : "", count, level);
    else if (data)
        numbers = read_list(data, count, level);
    for (const Element *tile = data ? NULL : holder->first; tile; tile = tile->next)
        if (element_is(tile, "tile"))
            LIST_ADD(numbers, (uint32_t)fmin(UINT32_MAX, fmax(0, element_number(tile, "gid", 0))));
    if (numbers.count != count)
        level_refuse(level, "a layer does not have the %d cells that its size says", count);
    return numbers;
}
