#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    error->code = ERROR_OTHER;
}

void error_prefix(Error *error, const char *format, ...) {
    Text whole = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&whole, format, arguments);
    va_end(arguments);
    text_add(&whole, error->message);
    snprintf(error->message, sizeof error->message, "%s", whole.bytes);
    text_free(&whole);
}

void notes_add(Notes *notes, const char *format, ...) {
    if (notes->count == MAX_NOTES) {
        snprintf(notes->line[MAX_NOTES - 1], sizeof notes->line[0],
                 "there are more notes than the %d shown", MAX_NOTES - 1);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes->line[notes->count++], sizeof notes->line[0], format, arguments);
    va_end(arguments);
}
