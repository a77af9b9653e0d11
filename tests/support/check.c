#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_failed(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void check_near(const char *file, int line, double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        check_failed(file, line, "%.17g is not within %g of %.17g", actual, tolerance, expected);
}

void check_text(const char *file, int line, const char *text, const char *part, bool wanted) {
    if ((strstr(text, part) != NULL) != wanted)
        check_failed(file, line, "%s \"%s\" in:\n%s", wanted ? "expected" : "did not expect", part,
                     text);
}

void check_ok(const char *file, int line, bool ok, const Error *error) {
    if (!ok)
        check_failed(file, line, "failed: %s", error->message);
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}
