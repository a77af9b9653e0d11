#include "io/textfile.h"

#include "base/common.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static const char *const MARKS[] = {[ENCODING_BYTES] = "\xEF\xBB\xBF",
                                    [ENCODING_UTF16_LITTLE] = "\xFF\xFE",
                                    [ENCODING_UTF16_BIG] = "\xFE\xFF"};
static const char *const NAMES[] = {
    [ENCODING_UTF16_LITTLE] = "UTF-16LE", [ENCODING_UTF16_BIG] = "UTF-16BE"};

// Adds the converted bytes to `out`. False if they are not valid.
static bool convert(const char *from, const char *to, const Text *in, size_t start, Text *out) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t in_left = in->length - start;
    // A character takes at most twice the bytes in one of these as in the other.
    size_t out_left = 2 * in_left + 1;
    char *converted = memory_resize(NULL, out_left, 1);
    char *in_at = in->bytes + start, *out_at = converted;
    const bool ok =
        in_left == 0 || iconv(converter, &in_at, &in_left, &out_at, &out_left) != (size_t)-1;
    text_add_span(out, converted, (size_t)(out_at - converted));
    free(converted);
    iconv_close(converter);
    return ok;
}

bool textfile_read(const char *path, int limit_mebibytes, TextFile *file, Error *error) {
    *file = (TextFile){0};
    if (read_bytes(path, limit_mebibytes, file, error))
        return textfile_decode(path, file, error);
    text_free(&file->text);
    return false;
}

bool textfile_decode(const char *path, TextFile *file, Error *error) {
    for (int i = 0; i < COUNT_OF(MARKS) && !file->has_bom; i++) {
        file->has_bom = strncmp(file->text.bytes, MARKS[i], strlen(MARKS[i])) == 0;
        file->encoding = file->has_bom ? (Encoding)i : ENCODING_BYTES;
    }
    const size_t mark = file->has_bom ? strlen(MARKS[file->encoding]) : 0;
    bool ok = true;
    if (file->encoding != ENCODING_BYTES) {
        Text bytes = file->text;
        file->text = (Text){0};
        text_add(&file->text, "");
        ok = convert(NAMES[file->encoding], "UTF-8", &bytes, mark, &file->text);
        text_free(&bytes);
    } else if (file->has_bom) {
        text_replace(&file->text, 0, mark, "");
    }
    if (ok && strlen(file->text.bytes) == file->text.length)
        return true;
    text_free(&file->text);
    return FAIL(error, STATUS_BAD_INPUT,
                "%s is not a text file; save it as UTF-8, or as UTF-16 with a byte-order mark",
                path);
}

// Text that was decoded from UTF-16 is valid, and an edit adds only ASCII.
void textfile_encode(const TextFile *file, const Text *text, Text *bytes) {
    text_add(bytes, file->has_bom ? MARKS[file->encoding] : "");
    if (file->encoding == ENCODING_BYTES)
        text_add_span(bytes, text_string(text), text->length);
    else
        convert("UTF-8", NAMES[file->encoding], text, 0, bytes);
}
