// In any language: every text parses into a tree whose nodes lie within it, and a constant that is
// found can be rewritten, and is then found with its new value.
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
    if (!constant_format(source, &constant, raw, &literal, &error))
        return;
    Source edited = source_from_text(source->file.text.bytes, source->language);
    text_replace(&edited.file.text, constant.span.start, constant.span.end - constant.span.start,
                 literal.text);
    source_find_definitions(&edited);
    const Definition *found = NULL;
    for (int i = 0; i < edited.definitions.count; i++)
        if (edited.definitions.items[i].value.start == definition->value.start)
            found = &edited.definitions.items[i];
    require(found && constant_read(&edited, found, 256, &again, &error) && again.raw == raw);
    source_close(&edited);
}

static void check_tree(const Source *source) {
    Tree tree = tree_parse(&source->file.text, source->language, 0);
    for (const Node *node = tree.root; node; node = node_walk(node, tree.root)) {
        require(node->start <= source->file.text.length && node->end <= source->file.text.length);
        for (const Node *child = node->first; child; child = child->next)
            require(child->parent == node);
    }
    tree_free(&tree);
}

static void check_numbers(const Source *source) {
    Definitions numbers = definitions_of_numbers(&source->file.text, source->language, 0);
    Constant constant;
    Error error;
    for (int i = 0; i < numbers.count; i++)
        if (constant_read(source, &numbers.items[i], 256, &constant, &error))
            require(constant.span.end <= source->file.text.length);
    free(numbers.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MAX_CHECKED = 4 };
    char *text = memory_copy_span((const char *)data, size);
    for (int i = 0; i == 0 || language_at(i - 1); i++) {
        Source source =
            source_from_text(text, language_at(i) ? language_at(i) : language_fallback());
        check_tree(&source);
        check_numbers(&source);
        for (int k = 0; k < source.definitions.count; k++) {
            require(source.definitions.items[k].value.end <= source.file.text.length);
            if (k < MAX_CHECKED)
                check_rewrite(&source, &source.definitions.items[k]);
        }
        source_close(&source);
    }
    free(text);
    return 0;
}
