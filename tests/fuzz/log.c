// Checks that any log is refused, or gives jumps that lie within its rows and can be compared with
// settings.
#include "fuzz/target.h"
#include "log/compare.h"

static void check_log(const Log *log) {
    const Settings settings = settings_defaults();
    require(log->jumps.count > 0);
    for (int i = 0; i < log->jumps.count; i++) {
        const LoggedJump *jump = &log->jumps.items[i];
        require(jump->start >= 0 && jump->frames > 0 && jump->start + jump->frames < log->count &&
                jump->height > 0);
    }
    const Agreement agreement = log_compare(log, &settings);
    require(agreement.matches == (agreement.followed == log->jumps.count));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = memory_copy_span((const char *)data, size);
    Text text = {0};
    Log log;
    Error error;
    text_add(&text, bytes);
    if (log_parse(&text, size % 16 == 1 ? "2" : NULL, &log, &error)) {
        check_log(&log);
        log_free(&log);
    }
    text_free(&text);
    free(bytes);
    return 0;
}
