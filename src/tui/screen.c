#include "tui/screen.h"

#include "base/escape.h"
#include "base/progress.h"
#include "session/command_line.h"
#include "session/recovery.h"
#include "session/saving.h"
#include "tui/input.h"
#include "tui/jumps.h"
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

// A reading that is over sooner than this after a key does not flicker.
#define SECONDS_BETWEEN_PROGRESS 0.15

typedef struct {
    App app;
    Decoder decoder;
    Canvas canvas;
    int fatal_signal; // 0 for none
    bool hung_up;
    bool redraw_pending;
    bool mouse, is_open, has_failed_to_open; // the terminal
    const char *fallback_term;
    const char *opened; // the name of what is first read; NULL once it has been
    bool has_key;       // one from during that reading is waiting
    bool is_working,
        is_interrupted;   // on what can wait for a pause in the keys; a key has stopped that
    double next_progress; // when a reading is next watched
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

// A key stops the work, which then starts again once the keys have paused.
static void work_while_idle(Screen *screen) {
    enum { PAUSE_MS = 100 };
    App *app = &screen->app;
    const View *view = view_at(app->view);
    const bool lists_jumps = jumps_need_listing(app);
    if ((!lists_jumps && !view->work_while_idle) || screen->has_key || app->is_playing_room)
        return;
    if (screen->is_interrupted && wait_for_input(PAUSE_MS, -1))
        return;
    screen->is_working = true;
    screen->is_interrupted = false;
    if (lists_jumps)
        jumps_list(app);
    bool has_news = lists_jumps && app->other_arcs.count > 0;
    if (view->work_while_idle && !screen->is_interrupted)
        has_news |= view->work_while_idle(app);
    screen->is_working = false;
    if (has_news && !screen->is_interrupted)
        draw(screen);
}

static void loop(Screen *screen) {
    while (is_running(screen)) {
        overlay_update(&screen->app);
        draw(screen);
        work_while_idle(screen);
        wait_for_input(screen->has_key ? 0 : milliseconds_to_wait(screen),
                       overlay_descriptor(&screen->app));
        screen->app.now = seconds_now();
        screen->has_key = false;
        screen->next_progress = screen->app.now + SECONDS_BETWEEN_PROGRESS;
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
    bool unsaved = !settings_equal(own, &project->last_saved) ||
                   project_has_unwritten(project, own) || project->has_unsaved_links ||
                   project->has_unsaved_pins;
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

static bool open_terminal(Screen *screen) {
    if (!screen->is_open && !screen->has_failed_to_open)
        screen->is_open = terminal_open(screen->mouse, &screen->fallback_term);
    screen->has_failed_to_open = !screen->is_open;
    return screen->is_open;
}

// Only a first key can quit. Any other waits for the game, with all that follow it.
static void take_first_key(Screen *screen) {
    enum { CONTROL_C = 3 };
    char key;
    if (screen->has_key || !wait_for_input(0, -1) || read(STDIN_FILENO, &key, 1) != 1)
        return;
    screen->has_key = true;
    if (key == 'q')
        screen->app.quit = true;
    else if (key == CONTROL_C)
        screen->fatal_signal = SIGINT;
    else
        decoder_feed(&screen->decoder, &key, 1, seconds_now());
}

static void draw_first_reading(Screen *screen) {
    int width, height;
    terminal_size(&width, &height);
    Pane pane = canvas_reset(&screen->canvas, width, height);
    pane_text_fitted(pane, 1, 0, ROLE_HEADING, symbol_printf("Reading %s ...", screen->opened));
    pane_text(pane_take_bottom(&pane, 1), 1, 0, ROLE_TEXT, "q quit");
    terminal_paint(&screen->canvas);
}

// The project is being replaced, so the last picture is kept and only its bottom row changes.
static void draw_later_reading(Screen *screen) {
    Pane pane = canvas_pane(&screen->canvas);
    const Pane row = pane_take_bottom(&pane, 1);
    pane_fill(row, ' ', ROLE_TEXT);
    pane_text(row, 1, 0, ROLE_HEADING, "Reading the game again ...");
    terminal_paint(&screen->canvas);
}

static bool watch_reading(void *context) {
    Screen *screen = context;
    if (screen->is_working) {
        screen->is_interrupted = screen->is_interrupted || wait_for_input(0, -1);
        return !screen->is_interrupted;
    }
    if (seconds_now() >= screen->next_progress && open_terminal(screen)) {
        screen->next_progress = seconds_now() + SECONDS_BETWEEN_PROGRESS;
        handle_signals(screen);
        if (screen->opened) {
            take_first_key(screen);
            draw_first_reading(screen);
        } else {
            draw_later_reading(screen);
        }
    }
    return !screen->opened || is_running(screen);
}

static void start_view(Screen *screen, ScreenOptions options) {
    App *app = &screen->app;
    view_show(app, options.view);
    mention_unsaved_tuning(app);
    if (screen->fallback_term)
        app_show_message(app, "%s%sTERM=%.40s is unknown here; using %s.",
                         text_string(&app->message), app->message.length > 0 ? " " : "",
                         getenv("TERM"), screen->fallback_term);
}

static ScreenResult tune(Screen *screen, Project *project, ScreenOptions options, Tail *tail,
                         Error *error) {
    char *resumed_save = project->resumed_save;
    ScreenResult result = SCREEN_FAILED;
    project->resumed_save = NULL;
    if (app_start(&screen->app, project, error))
        result = open_terminal(screen) ? SCREEN_DONE : SCREEN_UNAVAILABLE;
    if (result == SCREEN_DONE) {
        screen->app.overlay.tail = tail;
        screen->app.save_path = options.save_path ? options.save_path : resumed_save;
        start_view(screen, options);
        loop(screen);
        progress_watch(NULL, NULL);
        terminal_close();
        screen->is_open = false;
        result = leave(screen, error) ? SCREEN_DONE : SCREEN_FAILED;
    }
    app_free(&screen->app);
    free(resumed_save);
    return result;
}

static ScreenResult run_on_terminal(const Request *request, ScreenOptions options, Tail *tail,
                                    Error *error) {
    Screen screen = {.decoder = decoder_start(getenv("ESCDELAY"), terminal_lookup_key),
                     .mouse = options.mouse,
                     .opened = request->file ? request->file : "the game"};
    ScreenResult result = SCREEN_FAILED;
    Project project;
    if (!signals_catch(error))
        return SCREEN_FAILED;
    progress_watch(watch_reading, &screen);
    Request for_screen = *request;
    for_screen.is_for_screen = true;
    const bool has_opened = project_open(&for_screen, &project, error);
    screen.opened = NULL;
    if (!is_running(&screen))
        result = SCREEN_DONE;
    else if (has_opened)
        result = tune(&screen, &project, options, tail, error);
    progress_watch(NULL, NULL);
    if (screen.is_open)
        terminal_close();
    project_free(&project);
    canvas_free(&screen.canvas);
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

ScreenResult screen_run(const Request *request, ScreenOptions options, Error *error) {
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
            ? run_on_terminal(request, options, options.log_path ? &tail : NULL, error)
            : SCREEN_UNAVAILABLE;
    // Restore standard input: the caller falls back to the plot command, which reads the log from
    // it.
    if (result == SCREEN_UNAVAILABLE && reads_stdin)
        dup2(tail.descriptor, STDIN_FILENO);
    if (options.log_path)
        tail_close(&tail);
    return result;
}
