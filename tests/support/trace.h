// Heights by frame, read from CSV.
#ifndef JUMPTUNE_TESTS_SUPPORT_TRACE_H
#define JUMPTUNE_TESTS_SUPPORT_TRACE_H

enum { MAX_TRACE_FRAMES = 1000 };

typedef struct {
    double height[MAX_TRACE_FRAMES];
    int count;
    double top;
    int apex_frame;
} Trace;

// Finds the header, which may follow a banner. The height is the second column if that is called
// "height", and otherwise the third.
Trace trace_read(const char *csv);

// Asserts that each frame's heights agree. A tie may move the landing, so the lengths may differ by
// one frame if `expected` is within `tolerance` of 0 at the last frame that both have.
void assert_traces_agree(const char *name, const Trace *actual, const Trace *expected,
                         double tolerance);

#endif
