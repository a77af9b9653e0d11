#include "tui/arc_play.h"

#include "settings/value_format.h"
#include "tui/app.h"

// A typical display's refresh rate, in Hz. Redraws are limited to twice this.
#define REFRESH_RATE 60.0

static Outcome outcome_played(const App *app) {
    Jump jump = jump_with_hold(&app->study.jump, app->play.hold);
    return outcome_of(&jump);
}

static void start(App *app, bool by_mouse) {
    if (!view_at(app->view)->shows_arc)
        view_show(app, view_index(&VIEW_TUNE));
    app->play = (Play){.is_running = true,
                       .by_mouse = by_mouse,
                       .started = app->now,
                       .hold = by_mouse ? FRAME_LIMIT : app->study.jump.hold};
    app->play.last_frame = outcome_played(app).last_frame;
}

void play_toggle(App *app, int amount) {
    (void)amount;
    if (app->play.is_running)
        play_stop(app);
    else
        start(app, false);
}

void play_press(App *app) {
    start(app, true);
}

static int frame_now(const App *app) {
    return (int)fmin(FRAME_LIMIT, (app->now - app->play.started) * app->study.jump.rate);
}

static void report(App *app) {
    const Play *play = &app->play;
    Phrase held = play->hold < play->last_frame ? phrase_count(play->hold, "frame")
                                                : phrase("all %d frames", play->last_frame);
    app_show_message(app, "Held %s: reached %s.%s", held.text,
                     format_length(&app->study.settings, outcome_played(app).height).text,
                     app->study.is_variable_height ? ""
                                                   : " Hold makes no difference to this jump.");
}

void play_release(App *app) {
    Play *play = &app->play;
    if (!play->is_running || !play->by_mouse || play->hold < FRAME_LIMIT)
        return;
    // The current frame counts as held, since it began with the button down.
    play->hold = min_int(FRAME_LIMIT, frame_now(app) + 1);
    play->last_frame = outcome_played(app).last_frame;
    report(app);
}

void play_stop(App *app) {
    app->play = (Play){0};
}

void play_advance(App *app) {
    Play *play = &app->play;
    if (!play->is_running)
        return;
    play->frame = min_int(frame_now(app), play->last_frame);
    play->is_running = frame_now(app) <= play->last_frame && frame_now(app) < FRAME_LIMIT;
    if (!play->is_running && play->by_mouse)
        report(app);
}

double play_deadline(const App *app) {
    const Play *play = &app->play;
    if (!play->is_running)
        return INFINITY;
    return fmax(play->started + (play->frame + 1) / app->study.jump.rate,
                app->now + 1 / (2 * REFRESH_RATE));
}
