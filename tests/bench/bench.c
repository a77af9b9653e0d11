// Measures jumptune beside its peers in one run, and says whether each target is met.
#include "bench/measure.h"
#include "support/tty.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "settings/preset.h"

static void end_ttys(void) {
    scratch_leave_ttys(NULL);
    scratch_enter(NULL);
}

// Milliseconds to the last byte before a pause.
static double until_painted(Tty *tty, double start) {
    struct pollfd output = {tty->master, POLLIN, 0};
    double last = NAN;
    for (int timeout_ms = 400; poll(&output, 1, timeout_ms) > 0; timeout_ms = 3) {
        last = seconds_now();
        tty_read(tty, 0);
    }
    return 1000 * (last - start);
}

// The median of 70 steps of force and gravity, on a pty at 80x24 as xterm-256color, against
// gnuplot's dumb terminal drawing the same arc.
static void measure_bytes(void) {
    Samples ours = {0};
    Tty *tty = tty_jumptune("");
    for (const char *key =
             "llllllllllhhhhhhhhhhhhhhhhhhhhlllllllllljllllllllllhhhhhhhhhhhhhhhhhhhh";
         *key; key++) {
        size_t before = tty->raw.length;
        tty_send(tty, phrase("%c", *key).text);
        until_painted(tty, 0);
        if (*key != 'j')
            ours.value[ours.count++] = (double)(tty->raw.length - before);
    }
    double peer = (double)strlen(output_of(
        "jumptune trace --format csv >arc.csv && gnuplot -e \"set terminal dumb size 80,24; "
        "set datafile separator ','; plot 'arc.csv' using 1:3 with lines notitle\""));
    report("bytes per slider step", median(&ours), "bytes", peer / 4,
           phrase("gnuplot: %.0f", peer));
    end_ttys();
}

// Running to and fro and jumping all the time, for five seconds.
static void measure_play(void) {
    enum { TURNS = 10 };
    Tty *tty = tty_jumptune("--preset celeste --air-jumps 1 --view 6");
    tty_press(tty, " ", "You are @");
    const size_t before = tty->raw.length;
    const double start = seconds_now();
    for (int turn = 1; turn <= TURNS; turn++) {
        tty_send(tty, turn % 2 ? LEFT " " : RIGHT " ");
        while (seconds_now() < start + turn / 2.0)
            tty_read(tty, 20);
    }
    report("bytes a second in play", (double)(tty->raw.length - before) / (seconds_now() - start),
           "bytes", 10000, phrase("celeste"));
    end_ttys();
}

static double first_paint(const char *command, const char *text) {
    Tty *tty = tty_start((TtyOptions){0}, "exec %s", command);
    double start = seconds_now();
    double taken = until_painted(tty, start);
    while (!strstr(tty_picture(tty), text))
        if (isnan(taken = until_painted(tty, start)))
            FAIL_TEST("%s never showed \"%s\":\n%s", command, text, tty_picture(tty));
    return taken;
}

// The median of 101 starts, against ncdu on an empty folder. The two are level, and may differ by
// 10% in one run.
static void measure_first_paint(void) {
    Samples ours = {0}, peer = {0};
    for (int i = 0; i < 101; i++) {
        output_of("mkdir empty");
        ours.value[ours.count++] = first_paint("jumptune", "q quit");
        peer.value[peer.count++] = first_paint("ncdu empty", "No items");
        end_ttys();
    }
    // Both times are mostly process start-up, so either may be faster in a given run; allow 10 %.
    report("first paint", median(&ours), "ms", 1.1 * median(&peer),
           phrase("ncdu: %.4g", median(&peer)));
}

static double proc_status_value(const Tty *tty, const char *name) {
    const char *line = strstr(read_file(phrase("/proc/%ld/status", (long)tty->child).text), name);
    return line ? strtod(line + strlen(name), NULL) : NAN;
}

// The median time from a key to its paint; 0 if the slider paints nothing.
static double key_time(Tty *tty, int view, int slider, int quiet_ms) {
    enum { PRESSES = 8 };
    Samples times = {0};
    tty_send(tty, phrase("r%dkkkkkkkk%.*s", view, slider, "jjjjjjjj").text);
    while (tty_read(tty, quiet_ms))
        continue;
    // Step left and right in turn, with a reset between, so that no step merely reverses the last.
    for (int i = 0; i < PRESSES; i++) {
        double start = seconds_now();
        tty_send(tty, i % 2 ? "r" : i % 4 ? "l" : "h");
        double taken = until_painted(tty, start);
        if (i % 2 == 0 && !isnan(taken))
            times.value[times.count++] = taken;
    }
    return times.count > 0 ? median(&times) : 0;
}

// The median for the slowest of the first seven sliders in any view, live solving included. A busy
// host can delay a paint by several ms, so a slider that seems slowest is measured three times, and
// its best counts.
static double slowest_key(Tty *tty, Phrase *where) {
    enum { SLIDERS = 7, RETRIES = 2 };
    double slowest = 0;
    for (int view = 1; view <= 6; view++) {
        for (int slider = 0; slider < SLIDERS; slider++) {
            double time = key_time(tty, view, slider, 60);
            // The slowest of hundreds of timings is often a pause of the machine's. So a slider
            // that seems slowest is timed again a little later, and its best time counts.
            for (int retry = 0; retry < RETRIES && time > slowest; retry++)
                time = fmin(time, key_time(tty, view, slider, 500));
            if (time > slowest) {
                slowest = time;
                *where = phrase("view %d, slider %d", view, slider + 1);
            }
        }
    }
    return slowest;
}

// Memory is the largest resident peak of any preset after those keys.
static void measure_presets(void) {
    double slowest = 0, memory = 0, idle = 0;
    Phrase slowest_at = {""};
    for (int i = 0; preset_at(i); i++) {
        Phrase where;
        Tty *tty = tty_jumptune(phrase("--preset %s", preset_name_at(i)).text);
        double time = slowest_key(tty, &where);
        if (time > slowest)
            slowest_at = phrase("%s, %s", preset_name_at(i), where.text);
        slowest = fmax(slowest, time);
        memory = fmax(memory, proc_status_value(tty, "VmHWM:") / 1024);
        double before =
            proc_status_value(tty, "\nvoluntary_ctxt_switches:") + (double)tty->raw.length;
        tty_read(tty, 1000);
        idle +=
            proc_status_value(tty, "\nvoluntary_ctxt_switches:") + (double)tty->raw.length - before;
        end_ttys();
    }
    report("key to paint, presets", slowest, "ms", 2, slowest_at);
    report("peak memory, presets", memory, "MiB", 4, phrase("the largest"));
    report("idle bytes and wake-ups", idle, "", 0, phrase("a second for each preset"));
}

static void measure_long_flights(void) {
    static const char *const FLIGHTS[][2] = {
        {"plain", "--force 500 --gravity 0.01"},
        {"with drag", "--force 540 --gravity 0.01 --drag 3e-6 --model cut --cut-speed 100"}};
    for (int i = 0; i < COUNT_OF(FLIGHTS); i++) {
        Phrase where;
        double time = slowest_key(tty_jumptune(FLIGHTS[i][1]), &where);
        report(phrase("key to paint, 1e5 frames %s", FLIGHTS[i][0]).text, time, "ms", 100, where);
        end_ttys();
    }
}

// Python runs the same loop and prints the same table.
static void measure_against_python(void) {
    static const char JUMP[] = "def jump(v, g):\n"
                               "    y = top = 0.0; n = apex = 0\n"
                               "    while True:\n"
                               "        y += v; v -= g; n += 1\n"
                               "        if y > top: top = y; apex = n\n"
                               "        if y <= 0 and v <= 0: return top, apex, n\n";
    Text script = {0};
    // Run the interpreter directly, since a version manager's wrapper would add to Python's time.
    Phrase python =
        phrase("%s", output_of("python3 -c 'import sys; print(sys.executable, end=\"\")'"));
    text_printf(&script, "%sprint(jump(6.5, 0.21875))", JUMP);
    double peer = cost_of(51, WORDS(python.text, "-c", script.bytes)).milliseconds;
    report("calc", cost_of(51, WORDS("jumptune", "calc")).milliseconds, "ms", peer / 8,
           phrase("Python: %.4g", peer));

    text_truncate(&script, 0);
    text_printf(&script,
                "%sfor i in range(1, 1000001):\n    f = 6 + i / 1e6; print('%%.15g,%%.15g,%%d,%%d' "
                "%% (f, *jump(f, 0.21875)))",
                JUMP);
    peer = cost_of(1, WORDS(python.text, "-c", script.bytes)).milliseconds;
    const Comparison rows =
        compare_costs(WORDS("jumptune", "sweep", "force=6.00001:7:0.00001", "--format", "csv"),
                      WORDS("jumptune", "sweep", "force=6.000001:7:0.000001", "--format", "csv"));
    report("sweep of a million rows", rows.second.milliseconds, "ms", peer / 3,
           phrase("Python: %.4g", peer));
    report("ten times the rows: memory", rows.second.kibibytes / rows.first.kibibytes, "times", 1.1,
           phrase("%.0f KiB", rows.second.kibibytes));
    report("ten times the rows: time", rows.ratio, "times", 12, phrase("%s", ""));
    text_free(&script);
}

// 900,000 frames, 1,000,000 rows and a 57 MiB source file, each against a tenth of it. The two
// commands run in turn nine times, and the median ratio counts.
static void measure_growth(void) {
    const Comparison frames = compare_costs(
        WORDS("jumptune", "trace", "--force", "450", "--gravity", "0.01", "--format", "csv"),
        WORDS("jumptune", "trace", "--force", "4500", "--gravity", "0.01", "--format", "csv"));
    report("ten times the frames: time", frames.ratio, "times", 12,
           phrase("900,000: %.4g ms", frames.second.milliseconds));
    output_of("for n in 100000 1000000; do seq $n | sed 's|.*|static const float constant_& = "
              "&.5f; // a comment|' >$n.h; done");
    const Comparison file =
        compare_costs(WORDS("jumptune", "calc", "--link", "force=100000.h:constant_7"),
                      WORDS("jumptune", "calc", "--link", "force=1000000.h:constant_7"));
    report("ten times the linked file: time", file.ratio, "times", 12,
           phrase("57 MiB: %.4g ms", file.second.milliseconds));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name, *needs;
        void (*measure)(void);
    } PARTS[] = {{"python", "python3", measure_against_python},
                 {"growth", "sh", measure_growth},
                 {"scan", "grep", measure_scan},
                 {"solve", "sh", measure_solver},
                 {"fit", "awk", measure_fit},
                 {"levels", "sh", measure_levels},
                 {"bytes", "gnuplot", measure_bytes},
                 {"play", "sh", measure_play},
                 {"start", "ncdu", measure_first_paint},
                 {"presets", "sh", measure_presets},
                 {"long", "sh", measure_long_flights}};
    scratch_enter(NULL);
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        if (argc > 1 && strcmp(argv[1], PARTS[i].name) != 0)
            continue;
        if (has_program(PARTS[i].needs))
            PARTS[i].measure();
        else
            printf("skipped: %s is not installed\n", PARTS[i].needs);
    }
    scratch_leave_ttys(NULL);
    return has_missed();
}
