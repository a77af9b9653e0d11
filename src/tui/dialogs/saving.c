// Keeping the tuning: saving settings, writing linked constants, and asking before quitting.
#include "base/escape.h"
#include "io/path.h"
#include "game/rewrite.h"
#include "tui/app.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool refuses_small_numbers(App *app) {
    bool is_small = history_now(&app->history)->is_small;
    if (is_small)
        app_say(app, "These are the small numbers; z brings yours back first.");
    return is_small;
}

static bool save_to(App *app, const char *path, Error *error) {
    if (!project_save(app->project, path, history_own_settings(&app->history), error))
        return false;
    app_say(app, "Saved %s.%s", app->project->settings_path,
            project_has_unwritten(app->project, &app->study.settings)
                ? " The source is unchanged until w."
                : "");
    return true;
}

static bool accept_path(App *app, const char *typed, Error *error) {
    Text *confirmed = &app->dialogs.confirmed_path;
    Text path = {0};
    const char *home = getenv("HOME");
    Span name = span_trim(typed, (Span){0, strlen(typed)});
    if (home && strncmp(typed + name.start, "~/", 2) == 0) {
        text_add(&path, home);
        name.start++;
    }
    text_add_span(&path, typed + name.start, name.end - name.start);
    bool ok;
    if (path.length == 0) {
        ok = FAIL(error, STATUS_BAD_INPUT, "Type a file name, such as hero.jump.");
    } else if (access(path.bytes, F_OK) == 0 && strcmp(path.bytes, text_string(confirmed)) != 0) {
        text_truncate(confirmed, 0);
        text_add(confirmed, path.bytes);
        ok =
            FAIL(error, STATUS_BAD_INPUT, "%s exists; Enter again changes its values.", path.bytes);
    } else {
        ok = save_to(app, path.bytes, error);
    }
    text_free(&path);
    return ok;
}

void dialog_save(App *app, int elsewhere) {
    const char *path = app->save_path ? app->save_path : app->project->settings_path;
    Error error;
    if (refuses_small_numbers(app) || (path && !elsewhere && save_to(app, path, &error)))
        return;
    if (path && !elsewhere)
        app_complain(app, &error);
    text_truncate(&app->dialogs.confirmed_path, 0);
    field_open(app, phrase("Save as"), accept_path);
}

static void complain_of_write(App *app, Error *error) {
    app_complain(app, error);
    text_add(&app->message, ". Your tuning is still here; S saves it elsewhere.");
}

static bool answer_write(App *app, int key);

static void preview(App *app, const Rewrite *rewrite) {
    bool conflicts = rewrite_conflict(rewrite) != NULL;
    rewrite_describe(
        rewrite, pager_open(app,
                            phrase(conflicts ? "A constant has changed in the file. Overwrite it?"
                                             : "Write these changes?"),
                            conflicts ? "y overwrite  Esc cancel" : "Enter or y write  Esc cancel",
                            answer_write));
}

// The files are read again, since the question may have stood for a long time.
static bool answer_write(App *app, int key) {
    if (key != 'y' && key != PRESS_ENTER && key != 'w')
        return false;
    Links *links = &app->project->links;
    Rewrite rewrite;
    Text changes = {0};
    Error error;
    bool ok = rewrite_plan(links, &app->study.settings, &rewrite, &error);
    rewrite_describe(&rewrite, &changes);
    if (ok && strcmp(text_string(&changes), text_string(&app->dialogs.pager.text)) != 0) {
        preview(app, &rewrite);
        app_say(app, "The file has just changed; look again.");
    } else if (!ok || key == 'y' || !rewrite_conflict(&rewrite)) {
        dialog_close(app);
        if (ok && rewrite_apply(&rewrite, links, &app->study.settings, &error)) {
            project_note_written(app->project, &app->study.settings);
            app_say(app, "Wrote %s to %s%s.", phrase_count(rewrite.edit_count, "constant").text,
                    rewrite.path[rewrite.edit[0].file],
                    rewrite.source_count > 1 ? " and more" : "");
        } else {
            complain_of_write(app, &error);
        }
    }
    text_free(&changes);
    rewrite_free(&rewrite);
    return true;
}

static void mention_what_has_no_link(App *app) {
    Text names = {0};
    project_name_unlinked_changes(app->project, &app->at_start, &app->study.settings, &names);
    if (names.length > 0)
        app_say(app, "%s.", names.bytes);
    text_free(&names);
}

void dialog_write(App *app, int amount) {
    (void)amount;
    Rewrite rewrite;
    Error error;
    if (!links_any(&app->project->links)) {
        app_say(app,
                "Nothing is linked. Open the game's source (jumptune player.gd) or use --link.");
        return;
    }
    if (refuses_small_numbers(app))
        return;
    if (!rewrite_plan(&app->project->links, &app->study.settings, &rewrite, &error)) {
        complain_of_write(app, &error);
    } else {
        if (rewrite.edit_count > 0)
            preview(app, &rewrite);
        else
            app_say(app, "Nothing to write: no linked constant has changed.");
        mention_what_has_no_link(app);
    }
    rewrite_free(&rewrite);
}

static bool answer_quit(App *app, int key) {
    if (key != 'y' && key != 'q' && key != 's' && key != 'w')
        return false;
    dialog_close(app);
    app->quit = key == 'y' || key == 'q';
    if (key == 's')
        dialog_save(app, 0);
    if (key == 'w')
        dialog_write(app, 0);
    return true;
}

void dialog_quit(App *app, int amount) {
    (void)amount;
    const Settings *own = history_own_settings(&app->history);
    bool unsaved = !app->save_path && project_has_unsaved(app->project, own);
    bool unwritten = project_has_unwritten(app->project, own);
    app->quit = !unsaved && !unwritten;
    if (app->quit)
        return;
    Text *text = pager_open(app, phrase("Quit without saving?"),
                            "y quit  s save  w write  Esc stay", answer_quit);
    if (unsaved) {
        escape_for_terminal(text, app->project->settings_path);
        text_add(text, " has unsaved changes; s saves them.\n");
    }
    if (unwritten)
        text_add(text, "Linked constants have unsaved changes; w writes them to the source.\n");
}
