// Fitting one jump, and an hour of play.
#include "bench/measure.h"
#include "support/shell.h"

// A jump every two seconds, held for 3 to 22 frames, with a rule for the release.
static void write_play(const char *path, int rows) {
    output_of("awk 'BEGIN { for (f = 0; f < %d; f++) { t = f %% 120; if (t == 20) { v = 5.5; hold "
              "= 3 + n++ * 7 %% 20 }"
              "if (t == 20 + hold && v > 2) v = 2; y += v; v -= 0.25; if (y <= 0) y = v = 0;"
              "printf \"frame=%%d pos=(%%.2f, %%.4f)\\n\", f, f * 1.5, 300 - y } }' >%s",
              rows, path);
}

// One jump is the slowest of the nine sample logs that have one. The hour has 216,000 rows and
// 1,800 jumps of different holds.
void measure_fit(void) {
    static const char *const LOGS[] = {
        "godot-print.txt",  "pygame-rect.txt",  "love-damped.txt",
        "json-lines.txt",   "three-jumps.log",  "spreadsheet.csv",
        "whole-pixels.txt", "onto-a-ledge.txt", "squared-counter.txt"};
    double slowest = 0;
    int slowest_at = 0;
    for (int i = 0; i < COUNT_OF(LOGS); i++) {
        output_of("cp -f \"$JUMPTUNE_SOURCE/tests/logs/%s\" one.log", LOGS[i]);
        const double time =
            cost_with_status(9, i == COUNT_OF(LOGS) - 1, WORDS("jumptune", "fit", "one.log"))
                .milliseconds;
        slowest_at = time > slowest ? i : slowest_at;
        slowest = fmax(slowest, time);
    }
    report("fit of one jump", slowest, "ms", 50, phrase("%s", LOGS[slowest_at]));
    write_play("tenth.log", 21600);
    write_play("hour.log", 216000);
    const Comparison growth =
        compare_costs(WORDS("jumptune", "fit", "tenth.log"), WORDS("jumptune", "fit", "hour.log"));
    report("fit of an hour", growth.second.milliseconds, "ms", 1000,
           phrase("%.0f MiB", growth.second.kibibytes / 1024));
    report("ten times the log: time", growth.ratio, "times", 12, phrase("%s", ""));
}
