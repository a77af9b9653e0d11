#include "tui/screen.h"

#include "base/escape.h"
#include "session/command_line.h"
#include "session/recovery.h"
#include "session/saving.h"
#include "tui/input.h"
#include "tui/layout.h"
#include "tui/reload.h"
#include "tui/signals.h"
#include "tui/startup.h"
#include "tui/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    App app;
    Decoder decoder;
    Canvas canvas;
    int fatal_signal; // 0 for none
    bool hung_up;
    bool redraw_pending;
} Screen;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// During play in the room, redraws are skipped while the terminal is busy, so that a slow terminal
// does not delay the frames.
static void draw(Screen *screen) {
    const App *app = &screen->app;
    int width, height;
    screen->redraw_pending = app->is_playing_room && !terminal_is_ready();
    if (screen->redraw_pending)
        return;
    terminal_size(&width, &height);
    layout_draw(&screen->app, canvas_reset(&screen->canvas, width, height));
    terminal_paint(&screen->canvas);
    // Do this after painting, since the main and alternate screens each have their own keyboard
    // mode.
    if (app->is_playing_room)
        terminal_ask_for_key_releases();
    terminal_report_key_releases(app->is_playing_room && app->has_key_releases);
    if (screen->app.clipboard.length > 0)
        terminal_copy(screen->app.clipboard.bytes);
    text_truncate(&screen->app.clipboard, 0);
}

static void handle_signals(Screen *screen) {
    for (int signal_number; (signal_number = signals_next()) != 0;) {
        if (signal_number == SIGTSTP)
            terminal_suspend();
        else if (signal_number == SIGCONT)
            terminal_resume();
        else if (signal_number != SIGWINCH)
            screen->fatal_signal = signal_number;
    }
}

static bool is_running(const Screen *screen) {
    return !screen->app.quit && !screen->hung_up && !screen->fatal_signal;
}

// Handling a key can be slow, so signals are handled between keys.
static void handle_events(Screen *screen) {
    Event event;
    while (is_running(screen) && decoder_next(&screen->decoder, screen->app.now, &event)) {
        if (event.kind == EVENT_SIGNAL)
            kill(0, event.key);
        else
            input_handle(&screen->app, event);
        handle_signals(screen);
    }
}

// Waits for keys, a signal, or input on `log`, which may be -1. Returns whether there are keys. A
// negative time means no limit. Uses select because poll does not work on a terminal on macOS.
static bool wait_for_input(int milliseconds, int log) {
    struct timeval limit = {milliseconds / 1000, milliseconds % 1000 * 1000L};
    fd_set sources;
    FD_ZERO(&sources);
    FD_SET(STDIN_FILENO, &sources);
    FD_SET(signals_descriptor(), &sources);
    if (log >= 0)
        FD_SET(log, &sources);
    int ready = select(max_int(log, signals_descriptor()) + 1, &sources, NULL, NULL,
                       milliseconds < 0 ? NULL : &limit);
    return ready > 0 && FD_ISSET(STDIN_FILENO, &sources);
}

static void drain_input(Screen *screen) {
    // Bounded, so that a flood of input cannot delay the redraw for ever.
    enum { MAX_READS = 16 };
    for (int reads = 0; reads < MAX_READS && is_running(screen) && wait_for_input(0, -1); reads++) {
        char bytes[DECODER_MAX_FEED];
        ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count <= 0) {
            screen->hung_up = count == 0 || (errno != EINTR && errno != EAGAIN);
            return;
        }
        decoder_feed(&screen->decoder, bytes, (size_t)count, screen->app.now);
        handle_events(screen);
    }
}

// The time to the earliest deadline, or -1 if there is none.
static int milliseconds_to_wait(const Screen *screen) {
    // Keeps the result within an int.
    enum { MAX_WAIT_MS = 60000 };
    // How soon a skipped redraw is tried again.
    const double retry_seconds = 0.05;
    const App *app = &screen->app;
    const double deadlines[] = {decoder_deadline(&screen->decoder),
                                play_deadline(app),
                                view_deadline(app),
                                overlay_deadline(app),
                                reload_deadline(app),
                                screen->redraw_pending ? app->now + retry_seconds : INFINITY};
    double wake = INFINITY;
    for (int i = 0; i < COUNT_OF(deadlines); i++)
        wake = fmin(wake, deadlines[i]);
    return isinf(wake) ? -1 : (int)fmin(MAX_WAIT_MS, ceil(1000 * fmax(0, wake - seconds_now())));
}

static void loop(Screen *screen) {
    while (is_running(screen)) {
        overlay_update(&screen->app);
        draw(screen);
        wait_for_input(milliseconds_to_wait(screen), overlay_descriptor(&screen->app));
        screen->app.now = seconds_now();
        handle_signals(screen);
        drain_input(screen);
        handle_events(screen);
        play_advance(&screen->app);
        reload_if_changed(&screen->app);
        view_advance(&screen->app);
    }
}

static void mention_unsaved_tuning(App *app) {
    if (app->project->resumed_path) {
        recovery_claim(app->project->resumed_path);
        app_show_message(app, "Restored the unsaved tuning.");
        return;
    }
    char *waiting = recovery_find(NULL);
    if (waiting)
        app_show_message(
            app, "There is unsaved tuning from an earlier run: jumptune --resume restores it.");
    free(waiting);
}

static bool leave(Screen *screen, Error *error) {
    App *app = &screen->app;
    Project *project = app->project;
    bool saves = app->quit && app->save_path;
    if (saves)
        reload_now(app);
    const Settings *own = app_own_settings(app);
    Text line = {0};
    project_command_line(project, own, &line);
    bool ok = !saves || project_save(project, app->save_path, own, error);
    bool unsaved =
        !settings_equal(own, &project->last_saved) || project_has_unwritten(project, own);
    Error unused;
    bool is_kept = (ok && app->quit) || !unsaved ||
                   recovery_store(project, own, app->save_path, ok ? error : &unused);
    if (is_kept && project->resumed_path)
        unlink(project->resumed_path);
    if (!screen->hung_up) {
        puts(line.bytes);
        fflush(stdout);
    }
    text_free(&line);
    return ok && is_kept &&
           (!screen->hung_up || FAIL(error, STATUS_NO_ANSWER, "the terminal has gone"));
}

static ScreenResult run_on_terminal(Project *project, ScreenOptions options, Tail *tail,
                                    Error *error) {
    Screen screen = {.decoder = decoder_start(getenv("ESCDELAY"), terminal_lookup_key)};
    ScreenResult result = SCREEN_FAILED;
    const char *fallback_term;
    char *resumed_save = project->resumed_save;
    project->resumed_save = NULL;
    if (app_start(&screen.app, project, error) && signals_catch(error))
        result = terminal_open(options.mouse, &fallback_term) ? SCREEN_DONE : SCREEN_UNAVAILABLE;
    if (result == SCREEN_DONE) {
        screen.app.overlay.tail = tail;
        view_show(&screen.app, options.view);
        screen.app.save_path = options.save_path ? options.save_path : resumed_save;
        mention_unsaved_tuning(&screen.app);
        if (fallback_term)
            app_show_message(&screen.app, "%s%sTERM=%.40s is unknown here; using %s.",
                             text_string(&screen.app.message),
                             screen.app.message.length > 0 ? " " : "", getenv("TERM"),
                             fallback_term);
        loop(&screen);
        terminal_close();
        result = leave(&screen, error) ? SCREEN_DONE : SCREEN_FAILED;
    }
    app_free(&screen.app);
    canvas_free(&screen.canvas);
    free(resumed_save);
    signals_release(result == SCREEN_FAILED && !screen.hung_up ? 0 : screen.fatal_signal);
    return result;
}

// While a game's log comes in on standard input, the keys come from the terminal itself.
static void take_keys_from_terminal(void) {
    const int terminal = open("/dev/tty", O_RDWR);
    if (terminal < 0)
        return;
    dup2(terminal, STDIN_FILENO);
    close(terminal);
}

ScreenResult screen_run(Project *project, ScreenOptions options, Error *error) {
    const bool reads_stdin = options.log_path && strcmp(options.log_path, "-") == 0;
    Tail tail;
    if (!isatty(STDOUT_FILENO) || (!reads_stdin && !terminal_is_available()))
        return SCREEN_UNAVAILABLE;
    if (options.log_path && !tail_open(options.log_path, options.log_column, &tail, error))
        return SCREEN_FAILED;
    if (reads_stdin)
        take_keys_from_terminal();
    const ScreenResult result =
        terminal_is_available()
            ? run_on_terminal(project, options, options.log_path ? &tail : NULL, error)
            : SCREEN_UNAVAILABLE;
    // Restore standard input: the caller falls back to the plot command, which reads the log from
    // it.
    if (result == SCREEN_UNAVAILABLE && reads_stdin)
        dup2(tail.descriptor, STDIN_FILENO);
    if (options.log_path)
        tail_close(&tail);
    return result;
}
