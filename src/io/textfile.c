#include "io/textfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

static const char UTF8_BOM[] = "\xEF\xBB\xBF";

static bool read_bytes(const char *path, int limit_mebibytes, TextFile *file, Error *error) {
    size_t limit = (size_t)limit_mebibytes << 20;
    int fd = open(path, O_RDONLY | O_NOCTTY);
    ssize_t got = fd < 0 || fstat(fd, &file->status) != 0 ? -1 : 1;
    size_t size = got > 0 && S_ISREG(file->status.st_mode) ? (size_t)file->status.st_size : 0;
    bool too_big = size > limit;
    char block[65536];
    text_reserve(&file->text, too_big ? 0 : size);
    text_add(&file->text, "");
    while (got > 0 && !too_big && (got = read(fd, block, sizeof block)) > 0) {
        text_add_span(&file->text, block, (size_t)got);
        too_big = file->text.length > limit;
    }
    int cause = errno;
    if (fd >= 0)
        close(fd);
    if (got < 0)
        return FAIL(error, STATUS_NO_ANSWER, "cannot read %s: %s", path, strerror(cause));
    return !too_big ||
           FAIL(error, STATUS_NO_ANSWER, "%s is past the limit of %d MiB", path, limit_mebibytes);
}

static void detect_encoding(TextFile *file) {
    const char *bytes = file->text.bytes;
    if (file->text.length < 2)
        return;
    bool little_bom = memcmp(bytes, "\xFF\xFE", 2) == 0;
    bool big_bom = memcmp(bytes, "\xFE\xFF", 2) == 0;
    file->has_bom = little_bom || big_bom || strncmp(bytes, UTF8_BOM, 3) == 0;
    // Without a byte-order mark, UTF-16 is detected by the zero byte in its first character, which
    // is assumed to be ASCII.
    if (little_bom || (bytes[0] != 0 && bytes[1] == 0))
        file->encoding = ENCODING_UTF16_LITTLE;
    else if (big_bom || (bytes[0] == 0 && bytes[1] != 0))
        file->encoding = ENCODING_UTF16_BIG;
}

static uint32_t unit_at(const char *at, Encoding encoding) {
    bool big = encoding == ENCODING_UTF16_BIG;
    return (uint32_t)(unsigned char)at[!big] << 8 | (unsigned char)at[big];
}

static void add_unit(Text *bytes, uint32_t unit, Encoding encoding) {
    bool big = encoding == ENCODING_UTF16_BIG;
    text_add_char(bytes, (char)(big ? unit >> 8 : unit & 0xFF));
    text_add_char(bytes, (char)(big ? unit & 0xFF : unit >> 8));
}

static void add_utf8(Text *text, uint32_t code_point) {
    static const uint32_t LEAD[] = {0, 0xC0, 0xE0, 0xF0};
    int continuations = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text_add_char(text, (char)(LEAD[continuations] | code_point >> (6 * continuations)));
    while (continuations-- > 0)
        text_add_char(text, (char)(0x80 | (code_point >> (6 * continuations) & 0x3F)));
}

// A lone surrogate is kept as if it were a character, so that it comes back on writing.
static void decode_utf16(TextFile *file) {
    Text bytes = file->text;
    file->text = (Text){0};
    text_add(&file->text, "");
    for (size_t i = file->has_bom ? 2 : 0; i < bytes.length; i += 2) {
        uint32_t code_point = unit_at(bytes.bytes + i, file->encoding);
        uint32_t next = i + 2 < bytes.length ? unit_at(bytes.bytes + i + 2, file->encoding) : 0;
        if (code_point >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        add_utf8(&file->text, code_point);
    }
    text_free(&bytes);
}

bool textfile_read(const char *path, int limit_mebibytes, TextFile *file, Error *error) {
    *file = (TextFile){0};
    if (read_bytes(path, limit_mebibytes, file, error))
        return textfile_decode(path, file, error);
    text_free(&file->text);
    return false;
}

bool textfile_decode(const char *path, TextFile *file, Error *error) {
    detect_encoding(file);
    bool is_truncated = file->encoding != ENCODING_BYTES && file->text.length % 2 != 0;
    if (file->encoding != ENCODING_BYTES && !is_truncated)
        decode_utf16(file);
    else if (file->has_bom && !is_truncated)
        text_replace(&file->text, 0, strlen(UTF8_BOM), "");
    if (is_truncated || strlen(file->text.bytes) != file->text.length) {
        text_free(&file->text);
        return FAIL(error, STATUS_BAD_INPUT, "%s is not a text file; save it as UTF-8 or UTF-16",
                    path);
    }
    return true;
}

void textfile_encode(const TextFile *file, const Text *text, Text *bytes) {
    if (file->encoding == ENCODING_BYTES) {
        text_add(bytes, file->has_bom ? UTF8_BOM : "");
        text_add_span(bytes, text_string(text), text->length);
        return;
    }
    if (file->has_bom)
        add_unit(bytes, 0xFEFF, file->encoding);
    for (size_t i = 0; i < text->length;) {
        uint32_t code_point = (unsigned char)text->bytes[i++];
        int continuations = (code_point >= 0xC0) + (code_point >= 0xE0) + (code_point >= 0xF0);
        code_point &= continuations > 0 ? 0x3FU >> continuations : 0xFF;
        while (continuations-- > 0 && i < text->length)
            code_point = code_point << 6 | ((unsigned char)text->bytes[i++] & 0x3FU);
        if (code_point >= 0x10000)
            add_unit(bytes, 0xD800 | ((code_point - 0x10000) >> 10 & 0x3FF), file->encoding);
        add_unit(bytes, code_point >= 0x10000 ? 0xDC00 | (code_point & 0x3FF) : code_point,
                 file->encoding);
    }
}
