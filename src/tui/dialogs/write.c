// Writing the tuning to the game's source, after showing each change.
#include "base/escape.h"
#include "session/unlinked.h"
#include "session/write/preview.h"
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"
#include "tui/reload.h"

#include <stdlib.h>

static bool answer_write(App *app, int key);

static void drop_write(WriteDialog *dialog) {
    if (dialog->write)
        write_free(dialog->write);
    free(dialog->write);
    dialog->write = NULL;
}

void write_dialog_free(WriteDialog *dialog) {
    drop_write(dialog);
    free(dialog->left_out.items);
    *dialog = (WriteDialog){0};
}

static void close_with_error(App *app, const Error *error) {
    dialog_close(app);
    app_show_error(app, error);
    text_add(&app->message, ". Your tuning is still here; S saves it elsewhere.");
}

static bool prepare(App *app, Error *error) {
    WriteDialog *dialog = &app->dialogs.write;
    const Settings *settings = &app->study.settings;
    const Settings in_files = settings_in_files(app->project);
    WriteRequest request = {.settings = *settings,
                            .asked = settings->given,
                            .is_short = true,
                            .left_out = dialog->left_out,
                            .leaves_others = app->leaves_others};
    write_request_keep_height(&request, &app->project->reading, &in_files);
    drop_write(dialog);
    dialog->write = memory_zeroed(1, sizeof *dialog->write);
    return write_prepare(app->project, &request, dialog->write, error);
}

static SettingSet unlinked_tuning(const App *app) {
    return unlinked_changes(&app->at_start, &app->study.settings);
}

static bool leaves_out_part_of_jump(const App *app) {
    return unlinked_changes_matter(&app->at_start, &app->study.settings, unlinked_tuning(app));
}

static bool has_doubts(const App *app) {
    const Write *write = app->dialogs.write.write;
    return write_find_doubt(write) || write->intent.corrections;
}

static void describe_write(const App *app, Text *out) {
    const Write *write = app->dialogs.write.write;
    const double shown = app->study.outcome.height;
    const double reached = attempt_figure(&write->result, METRIC_HEIGHT);
    preview_edits(write, out);
    text_add_char(out, '\n');
    preview_figures(write, out);
    if (write->request.aim_count > 0 && reached > shown * (1 + WRITE_OVER_TOLERANCE))
        text_printf(out, "\nThe game's numbers move in steps. The lowest that reaches %s is %s.\n",
                    format_length(&app->study.settings, shown).text,
                    preview_overshoot(reached, shown).text);
    if (leaves_out_part_of_jump(app)) {
        text_add(out, "\nThe game will not have the jump shown until you also give it ");
        unlinked_changes_list(&app->study.settings, unlinked_tuning(app), out);
        text_add(out, ".\n");
    }
    if (write->intent.corrections) {
        text_add(out, "\nDoubt: the game's files contradict your ");
        unlinked_changes_list(&app->study.settings, write->intent.corrections, out);
        text_add(out, ".\n");
    }
    for (int i = 0; i < app->project->doubts.count; i++) {
        text_add(out, "\nDoubt: ");
        escape_for_terminal(out, app->project->doubts.items[i].text);
        text_add_char(out, '\n');
    }
}

// Only "y" overwrites someone else's change, writes despite doubts, or writes part of a jump.
static bool needs_explicit_yes(const App *app) {
    return app->dialogs.write.overwrites || has_doubts(app) || leaves_out_part_of_jump(app);
}

static const char *title_of(const App *app) {
    if (app->dialogs.write.overwrites)
        return "A constant has changed in the file. Overwrite it?";
    if (has_doubts(app))
        return "Write these changes, despite the doubts?";
    if (leaves_out_part_of_jump(app))
        return "Write these changes, without the rest?";
    return "Write these changes?";
}

static bool offers_others(const App *app) {
    const Write *write = app->dialogs.write.write;
    for (int i = 0; i < write->jumps.jumps.count; i++)
        if (write->others[i].fate == FATE_KEPT || write->others[i].fate == FATE_LEFT)
            return true;
    return false;
}

static const char *hints_of(const App *app) {
    const bool has_copies = preview_copy(app->dialogs.write.write, 1) != NULL;
    const char *others = app->leaves_others ? "o keep other jumps  " : "o leave other jumps  ";
    return symbol_printf(
        "%s  %s%sEsc cancel", needs_explicit_yes(app) ? "y write" : "Enter or y write",
        offers_others(app) ? others : "", has_copies ? "x leave out a copy  " : "");
}

static void open_preview(App *app) {
    describe_write(app, pager_open(app, phrase("%s", title_of(app)), hints_of(app), answer_write));
}

static void mention_what_has_no_link(App *app) {
    Text names = {0};
    unlinked_changes_list(&app->study.settings, unlinked_tuning(app), &names);
    if (names.length > 0)
        app_show_message(app, "Changed but not linked, so not written: %s.", names.bytes);
    text_free(&names);
}

static void prepare_and_preview(App *app) {
    Error error;
    if (!prepare(app, &error)) {
        close_with_error(app, &error);
        return;
    }
    if (edits_count(&app->dialogs.write.write->edits) > 0) {
        open_preview(app);
    } else {
        dialog_close(app);
        app_show_message(app, "Nothing to write: no number of the game's has to change.");
    }
    mention_what_has_no_link(app);
}

static void describe_success(const Write *write, Text *out) {
    const Drafts *drafts = &write->edits.drafts;
    text_printf(out, "Wrote %s to %s%s. Read again, ",
                phrase_count(edits_count(&write->edits), "constant").text,
                drafts->items[write->edits.list.items[0].draft].path,
                drafts->count > 1 ? " and more" : "");
    preview_height(write, out);
    text_add(out, " W takes it back.");
}

static void commit(App *app) {
    Write *write = app->dialogs.write.write;
    const Settings before = settings_in_files(app->project);
    Text success = {0};
    Error error;
    dialog_close(app);
    if (!write_commit(write, &error)) {
        close_with_error(app, &error);
        return;
    }
    describe_success(write, &success);
    if (write_reopen(write, app->project, &error)) {
        reload_merge_settings(app, &before, ~write->intent.kept);
        app_show_message(app, "%s", success.bytes);
    } else {
        error_prefix(&error, "the change was written, but the game could not be read again: ");
        app_show_error(app, &error);
    }
    text_free(&success);
    drop_write(&app->dialogs.write);
}

static void toggle_left_out(FileLines *left_out, FileLine place) {
    for (int i = 0; i < left_out->count; i++) {
        if (left_out->items[i].path == place.path && left_out->items[i].line == place.line) {
            left_out->items[i] = left_out->items[--left_out->count];
            return;
        }
    }
    LIST_ADD(*left_out, place);
}

static bool accept_copy(App *app, const char *text, Error *error) {
    WriteDialog *dialog = &app->dialogs.write;
    const Edit *copy = preview_copy(dialog->write, (int)(strtol(text, NULL, 10) & INT16_MAX));
    if (!copy && *text)
        return FAIL(error, STATUS_BAD_INPUT, "Type the number of a copy, such as 1.");
    if (copy)
        toggle_left_out(&dialog->left_out,
                        (FileLine){symbol_from(dialog->write->edits.drafts.items[copy->draft].path),
                                   copy->line});
    prepare_and_preview(app);
    return true;
}

static bool answer_write(App *app, int key) {
    WriteDialog *dialog = &app->dialogs.write;
    if (key == 'x' && preview_copy(dialog->write, 1)) {
        field_open(app, phrase("Number of the copy to leave out, or to put back"), accept_copy);
        return true;
    }
    if (key == 'o' && offers_others(app)) {
        app->leaves_others = !app->leaves_others;
        app_refresh_other_arcs(app);
        prepare_and_preview(app);
        return true;
    }
    if (key != 'y' && key != PRESS_ENTER && key != 'w')
        return false;
    if (project_find_change(app->project)) {
        const Settings before = app->project->settings;
        reload_now(app);
        dialog->overwrites |= !settings_equal(&before, &app->project->settings);
        dialog->left_out.count = 0;
        app_show_message(app, "A file has just changed; look again.");
        prepare_and_preview(app);
    } else if (key == 'y' || !needs_explicit_yes(app)) {
        commit(app);
    }
    return true;
}

void dialog_write(App *app, int amount) {
    (void)amount;
    if (!project_can_write(app->project)) {
        app_show_message(
            app, app->project->game_path
                     ? "No constant was found in the game; press o to link one."
                     : "Nothing is linked. Open the game's folder (jumptune .) or use --link.");
        return;
    }
    example_show(app, false);
    write_dialog_free(&app->dialogs.write);
    reload_now(app);
    if (!dialog_patch(app))
        prepare_and_preview(app);
}
