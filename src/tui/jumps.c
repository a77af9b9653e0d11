#include "tui/jumps.h"

#include "base/progress.h"
#include "session/jumps.h"

bool jumps_need_listing(const App *app) {
    return !app->has_current_jumps && project_may_have_jumps(app->project);
}

// If the game cannot be read just now, the reload says so.
void jumps_list(App *app) {
    JumpList list;
    Error unused;
    const bool is_read = project_list_jumps(app->project, &list, &unused);
    app->has_current_jumps = progress_goes_on();
    if (!is_read || !app->has_current_jumps) {
        jump_list_free(&list);
        app->files_revision++;
        return;
    }
    if (list.jumps.count != app->jumps.jumps.count && list.jumps.count > 1)
        app->scale_revision++;
    jump_list_free(&app->jumps);
    app->jumps = list;
    app->files_revision++;
    app_refresh_other_arcs(app);
}

bool jumps_choose(App *app, const char *jump, Error *error) {
    Project *project = app->project;
    const Settings *own = app_own_settings(app);
    if (project_has_unwritten(project, own))
        return FAIL(error, STATUS_NO_ANSWER,
                    "This jump's tuning would be lost. First write it with w, or drop it with r.");
    if (!settings_equal(own, &project->settings) && !settings_equal(own, &project->last_saved))
        return FAIL(error, STATUS_NO_ANSWER,
                    "This jump's tuning would be lost. First save it with s, or drop it with r.");
    if (!project_choose_jump(project, jump, error))
        return false;
    jump_list_free(&app->jumps);
    app->has_current_jumps = false;
    app_restart(app);
    if (jumps_need_listing(app))
        jumps_list(app);
    return true;
}

static void describe_subject(App *app) {
    if (app->jumps.jumps.count == 0)
        return;
    const ListedJump *jump = &app->jumps.jumps.items[jump_list_subject(&app->jumps)];
    if (jump->statement.path)
        app_show_message(app, "The sliders are now %s's, launched at %s:%d.", jump->name,
                         jump->statement.path, jump->statement.line);
    else
        app_show_message(app, "The sliders are now %s's.", jump->name);
}

void jumps_choose_next(App *app, int amount) {
    const JumpList *list = &app->jumps;
    Error error;
    if (jumps_need_listing(app))
        jumps_list(app);
    const int subject = jump_list_subject(list);
    int next = subject;
    for (int i = 1; i < list->jumps.count && next == subject; i++) {
        const int index = (subject + i * amount) % list->jumps.count;
        if (jump_has_height(&list->jumps.items[index]))
            next = index;
    }
    if (next == subject)
        app_show_message(
            app, "There is no other jump with one height. In a game, o and then n points at one.");
    else if (jumps_choose(app, next == 0 ? JUMP_GROUND_NAME : list->jumps.items[next].name, &error))
        describe_subject(app);
    else
        app_show_error(app, &error);
}
