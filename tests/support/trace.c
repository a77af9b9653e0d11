#include "support/trace.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

Trace trace_read(const char *csv) {
    Trace trace = {0};
    const char *line = strstr(csv, "frame,");
    if (!line)
        FAIL_TEST("no trace in:\n%s", csv);
    int column = strncmp(line, "frame,height", 12) == 0 ? 1 : 2;
    while ((line = strchr(line, '\n')) && line[1] >= '0' && line[1] <= '9') {
        char *end;
        assert_int_equal(strtol(++line, &end, 10), trace.count);
        assert_true(trace.count < MAX_TRACE_FRAMES);
        double height = 0;
        for (int i = 0; i < column; i++)
            height = strtod(end + 1, &end);
        if (height > trace.top) {
            trace.top = height;
            trace.apex_frame = trace.count;
        }
        trace.height[trace.count++] = height;
    }
    return trace;
}

void assert_traces_agree(const char *name, const Trace *actual, const Trace *expected,
                         double tolerance) {
    int shared = min_int(actual->count, expected->count);
    int extra = abs(actual->count - expected->count);
    if (shared < 2 || extra > 1 || (extra == 1 && fabs(expected->height[shared - 1]) > tolerance))
        FAIL_TEST("%s: %d frames, not %d", name, actual->count, expected->count);
    for (int frame = 0; frame < shared; frame++)
        if (!(fabs(actual->height[frame] - expected->height[frame]) <= tolerance))
            FAIL_TEST("%s: frame %d is at %.12g, not %.12g", name, frame, actual->height[frame],
                      expected->height[frame]);
}
