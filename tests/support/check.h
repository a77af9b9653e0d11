// cmocka, and the assertions that these tests keep needing.
#ifndef JUMPTUNE_TESTS_SUPPORT_CHECK_H
#define JUMPTUNE_TESTS_SUPPORT_CHECK_H

#include "base/error.h"
#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

// Fails the running test. Unlike cmocka's own, analysers can see that it does not return.
_Noreturn void check_failed(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
#define FAIL_TEST(...) check_failed(__FILE__, __LINE__, __VA_ARGS__)

void check_near(const char *file, int line, double actual, double expected, double tolerance);
void check_text(const char *file, int line, const char *text, const char *part, bool wanted);
void check_ok(const char *file, int line, bool ok, const Error *error);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(__FILE__, __LINE__, actual, expected, tolerance)
#define assert_contains(text, part) check_text(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) check_text(__FILE__, __LINE__, text, part, false)

// For a call that reports to `error`.
#define assert_ok(call, error) check_ok(__FILE__, __LINE__, call, &(error))

int count_of(const char *text, const char *part);

#endif
