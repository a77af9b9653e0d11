// Trying one set of values: the edits are made in memory, and the game is read from them.
#include "design/study.h"
#include "session/game_layer.h"
#include "session/write/write.h"

#include <stdlib.h>

Settings settings_of_files(const Write *write, const Reading *reading, const Settings *judged) {
    const Project *project = write->project;
    Settings settings = project->has_jump ? reading->settings : *judged;
    for (SettingId id = 0; id < SETTING_COUNT && !project->has_jump; id++)
        if (write->intent.unwritten & ~write->request.saved & setting_bit(id))
            settings.value[id] = project->settings.value[id];
    settings.value[SET_TILE] = judged->value[SET_TILE];
    return settings;
}

static bool read_game(Write *write, Attempt *attempt, Error *error) {
    const Project *project = write->project;
    ReadingOptions options = project_reading_options(project);
    options.drafts = &write->edits.drafts;
    write->trials++;
    const bool has_jump = reading_make(project->game_path, options, &attempt->reading, error);
    if (project->has_jump && !has_jump) {
        error_prefix(error, "with these numbers the game would have no jump that can be read: ");
        return false;
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const bool was_given = game_layer_gives(&project->reading, project->has_jump, id);
        if (write->intent.kept & setting_bit(id))
            continue;
        if (was_given || game_layer_gives(&attempt->reading, has_jump, id))
            attempt->judged.value[id] = attempt->reading.settings.value[id];
    }
    return true;
}

static bool read_links(const Write *write, Attempt *attempt, Error *error) {
    Links links = links_copy(&write->project->links);
    Settings read = attempt->planned;
    Notes unused = {0};
    bool ok = links_read(&links, &write->edits.drafts, &attempt->planned, &read, &unused, error);
    for (SettingId id = 0; id < SETTING_COUNT && ok; id++) {
        const Link *link = &links.link[id];
        if (!link->path)
            continue;
        const bool was_changed = link->raw != write->project->links.link[id].raw;
        if (was_changed && !(write->intent.changed & setting_bit(id)) &&
            edits_change_line(&write->edits, link->path, link->quote.line))
            ok = FAIL(error, STATUS_NO_ANSWER,
                      "%s:%d: %s and another setting share this constant, but now differ",
                      link->path, link->quote.line, setting_at(id)->name);
        if (!(write->intent.checked_links & setting_bit(id)))
            attempt->judged.value[id] = read.value[id];
    }
    links_free(&links);
    return ok;
}

bool attempt_try(Write *write, Attempt *attempt, Error *error) {
    const Project *project = write->project;
    Outcome outcome;
    attempt->judged = attempt->planned;
    if (!edits_make(&write->edits, &write->reading, &project->links, attempt->values,
                    &write->request.left_out, error))
        return false;
    if (project->reading.read && !read_game(write, attempt, error))
        return false;
    if (!read_links(write, attempt, error))
        return false;
    attempt->alone = settings_of_files(write, &attempt->reading, &attempt->judged);
    return study_outcome(&attempt->judged, &outcome, error);
}

double attempt_figure(const Attempt *attempt, Metric metric) {
    return reading_figure(&attempt->reading, &attempt->judged, metric);
}

void attempt_free(Attempt *attempt) {
    free(attempt->values);
    reading_free(&attempt->reading);
    attempt->values = NULL;
}
