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

// Finds the header, which may follow a banner, and takes the column called "height".
Trace trace_read(const char *csv);

// A tie may move the landing by a frame, so that is allowed if the shorter ends within `tolerance`
// of 0.
void assert_traces_agree(const char *name, const Trace *actual, const Trace *expected,
                         double tolerance);

#endif
