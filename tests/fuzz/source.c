// In any language, a constant that is found can be rewritten, and is then found with its new value.
#include "fuzz/target.h"
#include "source/constant.h"

#include <math.h>

static void check_rewrite(const Source *source, const Definition *definition) {
    Constant constant, again;
    Phrase literal;
    Error error;
    if (!constant_read(source, definition, 256, &constant, &error))
        return;
    double raw = signbit(constant.raw) ? -42 : 42;
    if (!constant_spell(source, &constant, raw, &literal, &error))
        return;
    Source edited = source_from_text(source->file.text.bytes, source->language);
    text_replace(&edited.file.text, constant.span.start, constant.span.end - constant.span.start,
                 literal.text);
    source_mask_again(&edited);
    Definition found;
    bool is_there = false;
    for (Scanner scanner = {.source = &edited}; !is_there && scanner_next(&scanner, &found);)
        is_there = found.name.start == definition->name.start;
    insist(is_there && constant_read(&edited, &found, 256, &again, &error) && again.raw == raw);
    source_close(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { CHECKED_MOST = 4 };
    char *text = memory_copy_span((const char *)data, size);
    for (int i = 0; i == 0 || language_at(i - 1); i++) {
        Source source =
            source_from_text(text, language_at(i) ? language_at(i) : language_fallback());
        Definition definition;
        Constant constant;
        Error error;
        int checked = 0;
        for (Scanner scanner = {.source = &source}; scanner_next(&scanner, &definition);) {
            insist(definition.value.end <= source.file.text.length);
            if (checked++ < CHECKED_MOST)
                check_rewrite(&source, &definition);
        }
        if (source_numbers_on_line(&source, 1, &definition) == 1 &&
            constant_read(&source, &definition, 256, &constant, &error))
            insist(constant.span.end <= source.file.text.length);
        source_close(&source);
    }
    free(text);
    return 0;
}
