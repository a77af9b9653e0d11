#include "tui/overlay.h"

#include "io/path.h"
#include "session/log_layer.h"
#include "settings/format.h"
#include "settings/value_format.h"
#include "tui/tuning.h"

// While rows are arriving. Trades the overlay's delay against the cost of comparing the log again.
#define SECONDS_BETWEEN_READS 0.05

// While nothing is arriving. A file is polled, since POSIX has no way to wait for it to grow.
#define SECONDS_BETWEEN_QUIET_READS 0.25

int overlay_descriptor(const App *app) {
    const Overlay *overlay = &app->overlay;
    return overlay->tail && !overlay->tail->is_file && overlay->is_quiet ? overlay->tail->descriptor
                                                                         : -1;
}

double overlay_deadline(const App *app) {
    const Overlay *overlay = &app->overlay;
    return overlay->tail && overlay->tail->descriptor >= 0 && overlay_descriptor(app) < 0
               ? overlay->next_read
               : INFINITY;
}

static bool has_jump(const App *app) {
    return app->overlay.tail && app->overlay.tail->log.jumps.count > 0;
}

// The latest jump if the log is live, and otherwise the tallest.
static Log shown_flight(const Tail *tail) {
    return log_flight(&tail->log,
                      tail->is_live ? tail->log.jumps.count - 1 : log_tallest(&tail->log));
}

static void describe_flight(App *app, Text *status) {
    const Log flight = shown_flight(app->overlay.tail);
    const Settings *settings = app_own_settings(app);
    const Verdict verdict = verdict_of(&flight, settings);
    const Phrase explanation = verdict_explanation(&verdict),
                 worst = format_miss(verdict.agreement.worst);
    const bool has_other_rate =
        project_disputes_log_rate(app->project, &flight) && log_has_other_rate(&flight, settings);
    app->overlay.is_warning = !verdict.agreement.matches || has_other_rate;
    if (verdict.agreement.matches && has_other_rate)
        text_printf(status, "log: the heights match, but %s",
                    log_describe_rate(&flight, settings).text);
    else if (verdict.agreement.matches)
        text_printf(status, "log: matches this jump%s; largest error %s",
                    verdict.has_full_jump ? "" : ", let go early", worst.text);
    else
        text_printf(status, "log: largest error %s; %s. F fits it", worst.text,
                    *explanation.text
                        ? explanation.text
                        : phrase("differs from frame %d", verdict.agreement.frame).text);
    if (verdict.has_full_jump && !has_other_rate &&
        settings_equal(settings, &app->project->settings) && project_clear_doubts(app->project))
        app_show_message(app, "The log matches the source, so this jump's doubts are cleared.");
}

// Without a log, the game's own jump takes its place where the sliders cannot give it.
static void describe_departure(App *app) {
    const Reading *reading = &app->project->reading;
    const Departure *departure = &reading->departure;
    const bool is_held = departure->heights.count > 0;
    const double height = reading->figures.of[is_held ? METRIC_HEIGHT : METRIC_MIN_HEIGHT];
    Text *status = &app->overlay.status;
    text_truncate(status, 0);
    app->overlay.is_warning = true;
    if (!departure->quote.path || app->example.is_shown)
        return;
    text_printf(status, "The sliders only come near the game's %s of %s",
                is_held ? "jump (x)" : "tap", format_length(&reading->settings, height).text);
    if (is_held && !isnan(reading->figures.of[METRIC_AIRTIME]))
        text_printf(status, " in %s",
                    phrase_count(reading->figures.of[METRIC_AIRTIME], "frame").text);
    text_printf(status, ": %s:%d", path_name(departure->quote.path), departure->quote.line);
}

void overlay_update(App *app) {
    Overlay *overlay = &app->overlay;
    Tail *tail = overlay->tail;
    if (!tail) {
        describe_departure(app);
        return;
    }
    if (app->now >= overlay->next_read || overlay_descriptor(app) >= 0) {
        overlay->is_quiet = !tail_read(tail);
        overlay->log_has_changed |= !overlay->is_quiet;
        overlay->next_read =
            app->now + (overlay->is_quiet ? SECONDS_BETWEEN_QUIET_READS : SECONDS_BETWEEN_READS);
    }
    if (!overlay->log_has_changed && overlay->revision == app->revision)
        return;
    overlay->log_has_changed = false;
    overlay->revision = app->revision;
    overlay->is_warning = tail->error.status != STATUS_OK;
    text_truncate(&overlay->status, 0);
    if (overlay->is_warning)
        text_printf(&overlay->status, "log: %s", tail->error.message);
    else if (has_jump(app))
        describe_flight(app, &overlay->status);
    else
        text_add(&overlay->status,
                 tail->descriptor < 0 ? "log: it ended without a jump" : "log: waiting for a jump");
}

void overlay_add_to_arc(const App *app, ArcOptions *options) {
    const Departure *departure = &app->project->reading.departure;
    if (app->example.is_shown)
        return;
    if (!has_jump(app)) {
        options->logged = departure->heights.items;
        options->logged_frames = departure->heights.count - 1;
        options->logged_name = "game";
        return;
    }
    const Log flight = shown_flight(app->overlay.tail);
    options->logged = flight.heights + flight.jumps.items[0].start;
    options->logged_frames = log_flight_frames(&flight);
    options->logged_name = "logged";
}

// Fits the whole log, or failing that only the jump shown: the game may have changed partway
// through the log.
void overlay_adopt_fit(App *app, int amount) {
    (void)amount;
    if (!has_jump(app)) {
        app_show_message(app, "%s",
                         app->overlay.tail ? "The log has no jump yet."
                                           : "There is no log to fit; start with --log FILE.");
        return;
    }
    const Log *log = &app->overlay.tail->log, flight = shown_flight(app->overlay.tail);
    LogFit fit = project_fit_log(app->project, app_own_settings(app), 0, log);
    if (!fit.agreement.matches && flight.jumps.count < log->jumps.count)
        fit = project_fit_log(app->project, app_own_settings(app), 0, &flight);
    Error error;
    if (!fit.agreement.matches)
        app_show_message(app, "No settings give this log: the best fit differs from frame %d.",
                         fit.agreement.frame);
    else if (!tuning_replace(app, &fit.settings, &error))
        app_show_error(app, &error);
    else
        app_show_message(app, "Fitted to the log: %s. u undoes it.",
                         agreement_summary(&fit.agreement).text);
}
