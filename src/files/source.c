#include "files/source.h"

#include "files/mask.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool source_open(const char *path, Source *source, Error *error) {
    const Language *language = language_of(path);
    *source = (Source){.language = language ? language : language_fallback()};
    if (!textfile_read(path, SOURCE_LIMIT_MEBIBYTES, &source->file, error))
        return false;
    source->mask = mask_source(&source->file.text, source->language);
    return true;
}

Source source_from_text(const char *text, const Language *language) {
    Source source = {.language = language};
    text_add(&source.file.text, text);
    source.mask = mask_source(&source.file.text, language);
    return source;
}

void source_mask_again(Source *source) {
    free(source->mask);
    source->mask = mask_source(&source->file.text, source->language);
}

void source_close(Source *source) {
    text_free(&source->file.text);
    free(source->mask);
    source->mask = NULL;
}

bool source_word_is_among(const Source *source, Span word, const char *list) {
    size_t length = word.end - word.start;
    char spaced[16] = " ";
    if (length == 0 || length > sizeof spaced - 3)
        return false;
    for (size_t i = 0; i < length; i++)
        spaced[1 + i] = (char)tolower((unsigned char)source->mask[word.start + i]);
    spaced[1 + length] = ' ';
    return strstr(list, spaced) != NULL;
}
