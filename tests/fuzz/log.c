// Any text is refused or gives jumps that lie within its rows, and a fit that claims a match has
// one.
#include "fuzz/target.h"
#include "log/fit.h"

static void check_log(const Log *log, bool fits) {
    insist(log->jumps.count > 0);
    for (int i = 0; i < log->jumps.count; i++) {
        const LoggedJump *jump = &log->jumps.items[i];
        insist(jump->start >= 0 && jump->frames > 0 && jump->start + jump->frames < log->count &&
               jump->height > 0);
    }
    const Settings known = settings_defaults();
    follow_log(log, &known);
    if (!fits)
        return;
    const LogFit fit = log_fit(log, &known, 0, false);
    insist(fit.agreement.matches == follow_log(log, &fit.settings).matches);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *bytes = memory_copy_span((const char *)data, size);
    Text text = {0};
    Log log;
    Error error;
    text_add(&text, bytes);
    // A fit takes a thousand times as long as reading, so few inputs get one.
    if (log_parse(&text, size % 16 == 1 ? "2" : NULL, &log, &error)) {
        check_log(&log, size % 64 == 0);
        log_free(&log);
    }
    text_free(&text);
    free(bytes);
    return 0;
}
