// Copying the constants, or the lines that a new model needs, to the clipboard.
#include "base/escape.h"
#include "export/export.h"
#include "io/diff.h"
#include "session/write/patch.h"
#include "settings/value_format.h"
#include "tui/dialogs/dialog.h"

static void add_remark(Text *text, const char *label, const char *remark) {
    if (!remark)
        return;
    text_printf(text, "%s: ", label);
    escape_for_terminal(text, remark);
    text_add_char(text, '\n');
}

static void open_patch(App *app, const Patch *patch) {
    Error error;
    if (patch->obstacle) {
        text_add(&app->clipboard, patch->lines.bytes);
    } else if (!diff_format(&patch->drafts, &app->clipboard, &error)) {
        app_show_error(app, &error);
        return;
    }
    Text *text =
        pager_open(app, phrase("The game needs new lines. Copied, if your terminal allows it:"),
                   PAGER_HINTS, NULL);
    if (patch->obstacle)
        text_printf(text, "They are for you to place and to check: %s.\n", patch->obstacle);
    else
        text_printf(
            text, "Give this to git apply. Read with it, the jump is %s high, and a tap %s.\n",
            format_level_length(&app->study.settings, patch->figures.of[METRIC_HEIGHT]).text,
            format_level_length(&app->study.settings, patch->figures.of[METRIC_MIN_HEIGHT]).text);
    add_remark(text, "Doubt", patch->doubt);
    add_remark(text, "Note", patch->caution);
    text_add_char(text, '\n');
    for (const char *at = app->clipboard.bytes; *at; at++)
        if (*at == '\t')
            text_add(text, "    ");
        else if (*at != '\r')
            text_add_char(text, *at);
}

bool dialog_patch(App *app) {
    const Settings *settings = &app->study.settings;
    const WriteRequest request = {
        .settings = *settings, .asked = settings->given, .leaves_others = app->leaves_others};
    Patch patch;
    Error error;
    if (!patch_is_needed(app->project, settings))
        return false;
    text_truncate(&app->clipboard, 0);
    if (patch_make(app->project, &request, &patch, &error))
        open_patch(app, &patch);
    else
        app_show_error(app, &error);
    patch_free(&patch);
    return true;
}

void dialog_copy(App *app, int amount) {
    (void)amount;
    example_show(app, false);
    if (dialog_patch(app))
        return;
    ExportOptions options = project_export_options(app->project);
    options.only_constants = true;
    Error error;
    text_truncate(&app->clipboard, 0);
    if (export_code(&app->study, options, &app->clipboard, &error))
        text_add(
            pager_open(app,
                       phrase("Copied, if your terminal allows it. If not, Shift-drag over these:"),
                       PAGER_HINTS, NULL),
            app->clipboard.bytes);
    else
        app_show_error(app, &error);
}
