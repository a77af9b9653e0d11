#include "source/source.h"

#include <stdlib.h>

bool source_open_text(const char *path, Source *source, Error *error) {
    const Language *language = language_of(path);
    *source = (Source){.language = language ? language : language_fallback()};
    if (!textfile_read(path, SOURCE_LIMIT_MEBIBYTES, &source->file, error))
        return false;
    source->language = language_refined(source->language, source->file.text.bytes);
    return true;
}

bool source_open(const char *path, Source *source, Error *error) {
    if (!source_open_text(path, source, error))
        return false;
    source_parse_again(source);
    return true;
}

Source source_from_text(const char *text, const Language *language) {
    Source source = {.language = language};
    text_add(&source.file.text, text);
    source_parse_again(&source);
    return source;
}

void source_parse_again(Source *source) {
    free(source->definitions.items);
    source->declared.count = 0;
    source->definitions = definitions_find(&source->file.text, source->language, &source->declared);
}

void source_close(Source *source) {
    text_free(&source->file.text);
    free(source->definitions.items);
    free(source->declared.items);
    source->definitions = source->declared = (Definitions){0};
}
