#include "source/source.h"

#include <stdlib.h>

static const Language *language_of_file(const char *path, const TextFile *file) {
    const Language *language = language_of(path);
    return language_refined(language ? language : language_fallback(), file->text.bytes);
}

static bool open_text(const char *path, const Drafts *drafts, Source *source, Error *error) {
    *source = (Source){.language = language_fallback()};
    if (!drafts_read(drafts, path, SOURCE_LIMIT_MEBIBYTES, &source->file, error))
        return false;
    source->language = language_of_file(path, &source->file);
    return true;
}

bool source_open_text(const char *path, Source *source, Error *error) {
    return open_text(path, NULL, source, error);
}

bool source_open(const char *path, const Drafts *drafts, Source *source, Error *error) {
    if (!open_text(path, drafts, source, error))
        return false;
    source_find_definitions(source);
    return true;
}

Source source_from_file(const char *path, const TextFile *file) {
    Source source = {.language = language_of_file(path, file)};
    text_add_span(&source.file.text, file->text.bytes, file->text.length);
    return source;
}

Source source_from_text(const char *text, const Language *language) {
    Source source = {.language = language};
    text_add(&source.file.text, text);
    source_find_definitions(&source);
    return source;
}

void source_find_definitions(Source *source) {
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
