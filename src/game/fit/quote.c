#include "game/fit/quote.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

Quote quote_at(const char *path, const Text *text, size_t offset, int line) {
    enum { CONTEXT = 100 }; // bytes kept on each side of the offset in a long line
    Span span = span_trim(text_string(text),
                          span_of_line(text, offset < text->length ? offset : text->length));
    span.start = offset > span.start + CONTEXT && offset < span.end ? offset - CONTEXT : span.start;
    span.end =
        span.end - span.start > 2 * (size_t)CONTEXT ? span.start + 2 * (size_t)CONTEXT : span.end;
    Quote quote = {memory_copy_string(path), line, offset,
                   memory_copy_span(text_string(text) + span.start, span.end - span.start)};
    for (char *tab = quote.text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return quote;
}

void quote_free(Quote *quote) {
    free(quote->path);
    free(quote->text);
    *quote = (Quote){.path = NULL};
}

Quote quote_copy(const Quote *quote) {
    Quote copy = *quote;
    if (!quote->path)
        return copy;
    copy.path = memory_copy_string(quote->path);
    copy.text = memory_copy_string(quote->text);
    return copy;
}
