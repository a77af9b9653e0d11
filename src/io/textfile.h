// Reads a text file as UTF-8, and remembers how to turn it back into the very same bytes.
#ifndef JUMPTUNE_IO_TEXTFILE_H
#define JUMPTUNE_IO_TEXTFILE_H

#include "base/error.h"
#include "base/text.h"

#include <sys/stat.h>

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

typedef struct {
    Text text;
    Encoding encoding;
    bool has_bom;       // a byte-order mark, which `text` leaves out
    struct stat status; // when it was read
} TextFile;

// Leaves nothing to free on failure.
bool textfile_read(const char *path, int limit_mebibytes, TextFile *file, Error *error);

// The second step of textfile_read: decodes the bytes in file->text in place. Frees them on
// failure.
bool textfile_decode(const char *path, TextFile *file, Error *error);

// Adds `text` to `bytes` in the file's own encoding.
void textfile_encode(const TextFile *file, const Text *text, Text *bytes);

#endif
