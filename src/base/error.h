// Errors (a one-line message and an exit status) and notes (warnings).
#ifndef JUMPTUNE_BASE_ERROR_H
#define JUMPTUNE_BASE_ERROR_H

#include "base/common.h"

#include <stdbool.h>

typedef enum { STATUS_OK = 0, STATUS_NO_ANSWER = 1, STATUS_BAD_INPUT = 2 } Status;

// For a caller that treats some failures differently from the rest.
typedef enum {
    ERROR_OTHER,
    ERROR_NOT_A_NUMBER,   // the text is no number at all, as opposed to an invalid one
    ERROR_CHANGED,        // someone else has changed a file, so trying again may work
    ERROR_PARTLY_WRITTEN, // some files have changed, and could not be put back
    ERROR_NEEDS_TILE,     // a length is in tiles, and there is no tile
    ERROR_NEEDS_BODY,
    ERROR_NO_JUMP // a game was read, and its force or gravity was not found
} ErrorCode;

// The message may quote users' text as it came. Whoever shows it escapes it.
typedef struct {
    Status status;
    ErrorCode code;
    char message[1024];
} Error;

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts the place, such as a file and line, in front of the message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// For `return FAIL(...)`. A macro only so that analysers can see that it is false.
#define FAIL(...) (error_set(__VA_ARGS__), false)

#define FAIL_AS(error_code, error, ...)                                                            \
    (error_set(error, __VA_ARGS__), (error)->code = (error_code), false)

enum { MAX_NOTES = 40 };

typedef struct {
    int count;
    char line[MAX_NOTES][320];
} Notes;

// Past MAX_NOTES, the last one says that there are more.
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
