// Writing the tuning to the game's source, after showing each change.
#include "base/escape.h"
#include "session/unlinked.h"
#include "session/writing.h"
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"
#include "tui/reload.h"

#include <string.h>

static void show_write_error(App *app, Error *error) {
    app_show_error(app, error);
    text_add(&app->message, ". Your tuning is still here; S saves it elsewhere.");
}

static bool answer_write(App *app, int key);

static bool plan_write(const App *app, WritePlan *plan, Rewrite *rewrite, Error *error) {
    const Settings *settings = &app->study.settings;
    const WriteOptions options = {.asked = settings->given, .is_short = true, .is_stored = true};
    *rewrite = (Rewrite){.edit_count = 0};
    return write_plan(app->project, settings, options, plan, error) &&
           write_edits(app->project, plan, rewrite, error);
}

static SettingSet unlinked_tuning(const App *app) {
    return unlinked_changes(&app->at_start, &app->study.settings);
}

static bool leaves_out_part_of_jump(const App *app) {
    return unlinked_changes_matter(&app->at_start, &app->study.settings, unlinked_tuning(app));
}

static void describe_write(const App *app, const Rewrite *rewrite, Text *out) {
    rewrite_describe(rewrite, out);
    if (leaves_out_part_of_jump(app)) {
        text_add(out, "\nThe game will not have the jump shown until you also give it ");
        unlinked_changes_list(&app->study.settings, unlinked_tuning(app), out);
        text_add(out, ".\n");
    }
    for (int i = 0; i < app->project->doubts.count; i++) {
        text_add(out, "\nDoubt: ");
        escape_for_terminal(out, app->project->doubts.items[i]);
        text_add_char(out, '\n');
    }
}

// Only "y" overwrites someone else's change, writes despite doubts, or writes part of a jump.
static bool needs_explicit_yes(const App *app, const Rewrite *rewrite) {
    return rewrite_conflict(rewrite) || app->dialogs.overwrites || app->project->doubts.count > 0 ||
           leaves_out_part_of_jump(app);
}

static void preview(App *app, const Rewrite *rewrite) {
    bool conflicts = rewrite_conflict(rewrite) || app->dialogs.overwrites;
    const char *title = conflicts ? "A constant has changed in the file. Overwrite it?"
                        : app->project->doubts.count > 0
                            ? "Write these changes, despite the doubts?"
                        : leaves_out_part_of_jump(app) ? "Write these changes, without the rest?"
                                                       : "Write these changes?";
    text_truncate(&app->dialogs.previewed, 0);
    describe_write(app, rewrite, &app->dialogs.previewed);
    text_add(pager_open(app, phrase("%s", title),
                        conflicts                          ? "y overwrite  Esc cancel"
                        : needs_explicit_yes(app, rewrite) ? "y write  Esc cancel"
                                                           : "Enter or y write  Esc cancel",
                        answer_write),
             text_string(&app->dialogs.previewed));
}

static void apply_write(App *app, const WritePlan *plan, Rewrite *rewrite) {
    Project *project = app->project;
    const Settings before = project->settings;
    const Phrase place = phrase("%s%s", rewrite->path[rewrite->edit[0].file],
                                rewrite->source_count > 1 ? " and more" : "");
    bool is_read_again = project->reading.read != 0;
    Error error;
    if (!write_apply(project, plan, rewrite, 0, &error)) {
        show_write_error(app, &error);
        return;
    }
    SettingSet written = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        written |= plan->settings.source[id].unit > 0 ? setting_bit(id) : 0;
    if (is_read_again) {
        reload_merge_settings(app, &before, written);
    } else if (!settings_equal(&plan->settings, &app->study.settings)) {
        history_push(&app->history, &plan->settings, (Move){0});
        app_refresh(app);
    }
    app_show_message(
        app, "Wrote %s to %s.%s", phrase_count(rewrite->edit_count, "constant").text, place.text,
        is_read_again ? phrase(" Read again, the jump is %s high.",
                               format_length(&app->study.settings, app->study.full.height).text)
                            .text
                      : "");
}

// Reloads the files first, since they may have changed while the preview was open.
static bool answer_write(App *app, int key) {
    if (key != 'y' && key != PRESS_ENTER && key != 'w')
        return false;
    WritePlan plan;
    Rewrite rewrite;
    Text changes = {0};
    Error error;
    const Settings before = app->project->settings;
    if (app->project->reading.read && reload_now(app))
        app->dialogs.overwrites |= !settings_equal(&before, &app->project->settings);
    bool ok = plan_write(app, &plan, &rewrite, &error);
    describe_write(app, &rewrite, &changes);
    if (!ok) {
        dialog_close(app);
        show_write_error(app, &error);
    } else if (strcmp(text_string(&changes), text_string(&app->dialogs.previewed)) != 0) {
        preview(app, &rewrite);
        app_show_message(app, "The file has just changed; look again.");
    } else if (key == 'y' || !needs_explicit_yes(app, &rewrite)) {
        dialog_close(app);
        apply_write(app, &plan, &rewrite);
    }
    text_free(&changes);
    rewrite_free(&rewrite);
    write_plan_free(&plan);
    return true;
}

static void mention_what_has_no_link(App *app) {
    Text names = {0};
    unlinked_changes_list(&app->study.settings, unlinked_tuning(app), &names);
    if (names.length > 0)
        app_show_message(app, "Changed but not linked, so not written: %s.", names.bytes);
    text_free(&names);
}

void dialog_write(App *app, int amount) {
    (void)amount;
    WritePlan plan;
    Rewrite rewrite;
    Error error;
    if (!project_can_write(app->project)) {
        app_show_message(
            app, app->project->game_path
                     ? "No constant was found in the game; press o to link one."
                     : "Nothing is linked. Open the game's folder (jumptune .) or use --link.");
        return;
    }
    example_show(app, false);
    app->dialogs.overwrites = false;
    if (!plan_write(app, &plan, &rewrite, &error)) {
        show_write_error(app, &error);
    } else {
        if (rewrite.edit_count > 0)
            preview(app, &rewrite);
        else
            app_show_message(app, "Nothing to write: no linked constant has changed.");
        mention_what_has_no_link(app);
    }
    rewrite_free(&rewrite);
    write_plan_free(&plan);
}
