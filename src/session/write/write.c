#include "session/write/write.h"

#include "jumpfile/jumpfile.h"
#include "session/write/record.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

void write_request_keep_height(WriteRequest *request, const Reading *reading,
                               const Settings *before) {
    const Settings *settings = &request->settings;
    const bool is_rough = reading->departure.figures & metric_bit(METRIC_HEIGHT);
    if (is_rough && (request->asked & (setting_bit(SET_FORCE) | setting_bit(SET_GRAVITY))))
        return;
    for (int i = 0; i < request->aim_count; i++)
        if (request->aims[i].metric == METRIC_HEIGHT)
            return;
    for (SettingId id = SET_FORCE; id <= SET_GRAVITY; id++) {
        if (values_equal(settings->value[id], before->value[id]) || settings->source[id].unit == 0)
            continue;
        request->aims[request->aim_count++] =
            (Aim){id, METRIC_HEIGHT, reading_figure(reading, settings, METRIC_HEIGHT), NULL};
        return;
    }
}

// The project's reading lacks the copies and uses, which take longer to find.
static bool read_for_write(const Project *project, Reading *reading, JumpList *jumps,
                           Error *error) {
    const Settings in_files = project_files_settings(project);
    ReadingOptions options = project_reading_options(project);
    options.is_for_write = true;
    options.list = jumps;
    *reading = (Reading){.settings = settings_defaults()};
    if (project->unreadable.status != STATUS_OK) {
        *error = project->unreadable;
        return false;
    }
    if (!project_read_jumps(project, options, &in_files, reading, error))
        return false;
    if (project->reading.read && !settings_equal(&reading->settings, &project->reading.settings))
        return FAIL(error, STATUS_NO_ANSWER, "%s has changed since it was read",
                    project->game_path);
    if (reading->is_entry_unused)
        return FAIL(error, STATUS_NO_ANSWER,
                    "the player's jump does not use %s; name the file that it does use, or the "
                    "game's folder",
                    project->game_path);
    reading_add_links(reading, &project->links, &project->settings);
    return true;
}

// A value that the file lacks gets a line at its end.
static void save_setting(JumpFile *file, Draft *draft, SettingId id, Value value) {
    const Phrase text = format_value_exact(id, value);
    if (!jumpfile_find(file, (int)id))
        jumpfile_append(file, setting_at(id)->name, text.text);
    for (int i = 0; i < file->count; i++)
        if (file->entries[i].key == (int)id)
            draft_replace(draft, file->entries[i].value, text.text);
}

static bool draft_settings_file(Write *write, Error *error) {
    const SettingSet saved = write->request.saved & write->intent.unwritten;
    Drafts *drafts = &write->edits.drafts;
    int index;
    if (!saved)
        return true;
    if (!drafts_open(drafts, write->project->settings_path, JUMPFILE_LIMIT_MEBIBYTES, &index,
                     error))
        return false;
    Draft *draft = &drafts->items[index];
    const size_t end = draft->original.text.length;
    JumpFile file = {.path = draft->path};
    text_add(&file.file.text, draft->original.text.bytes);
    const bool ok = jumpfile_parse(&file, error);
    for (SettingId id = 0; id < SETTING_COUNT && ok; id++)
        if (saved & setting_bit(id))
            save_setting(&file, draft, id, write->request.settings.value[id]);
    if (file.file.text.length > end)
        draft_replace(draft, (Span){end, end}, file.file.text.bytes + end);
    jumpfile_free(&file);
    return ok;
}

static bool check_left_out(const Write *write, Error *error) {
    for (int i = 0; i < write->request.left_out.count; i++) {
        const FileLine place = write->request.left_out.items[i];
        if (!edits_leave_out(&write->edits, place))
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s:%d is not one of the copies that this write changes", place.path,
                        place.line);
    }
    return true;
}

static bool find_values(Write *write, Error *error) {
    attempt_free(&write->result);
    return attempt_plan(write, &write->request.settings, write->intent.changed, &write->result,
                        error) &&
           attempt_try(write, &write->result, error) && check_left_out(write, error) &&
           write_correct(write, error);
}

// A fraction can set off code that whole numbers never did, such as a carried remainder. False if
// no whole number was given a fraction for an aim.
static bool keep_numbers_whole(Write *write) {
    bool has_any = false;
    for (int i = 0; i < write->reading.numbers.count && write->request.aim_count > 0; i++) {
        Site *site = &write->reading.numbers.items[i].site;
        const double value = write->result.values[i];
        if (site->kind != SITE_LINKED && site->value == round(site->value) && value != round(value))
            has_any = site->is_whole = true;
    }
    return has_any;
}

bool write_prepare(const Project *project, const WriteRequest *request, Write *write,
                   Error *error) {
    *write = (Write){.project = project, .request = *request};
    if (!read_for_write(project, &write->reading, &write->jumps, error))
        return false;
    if (!intent_of(project, &write->reading, request, &write->intent, error))
        return false;
    Settings now = project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (write->reading.read & ~write->intent.kept & setting_bit(id))
            now.value[id] = write->reading.settings.value[id];
    write->before = settings_of_files(write, &project->reading, &now);
    if (!find_values(write, error)) {
        Error unused;
        if (!keep_numbers_whole(write) || !find_values(write, &unused))
            return false;
    }
    return write_keep_others(write, error) && draft_settings_file(write, error);
}

const Doubt *write_find_doubt(const Write *write) {
    const Figures before = figures_of(&write->before), after = figures_of(&write->result.judged);
    MetricSet set = 0;
    for (int i = 0; i < write->request.aim_count; i++)
        set |= metric_bit(write->request.aims[i].metric);
    if (!set)
        set = figures_differing(&before, &after);
    return doubts_find(&write->project->doubts, set ? set : metric_bit(METRIC_HEIGHT));
}

static bool record_write(void *context, Error *error) {
    Write *write = context;
    return record_store(write, &write->record, error);
}

bool write_commit(Write *write, Error *error) {
    const char *changed = watch_find_change(&write->reading.watch);
    if (drafts_count_replacements(&write->edits.drafts) == 0)
        return true;
    if (changed)
        return FAIL_AS(ERROR_CHANGED, error, STATUS_NO_ANSWER, "%s has changed since it was read",
                       changed);
    if (drafts_write(&write->edits.drafts, &(CommitHook){record_write, write}, error)) {
        records_prune(write->record);
        return true;
    }
    if (error->code == ERROR_PARTLY_WRITTEN)
        error_prefix(error, "only some files were changed, and jumptune undo restores them: ");
    else if (write->record)
        unlink(write->record);
    return false;
}

bool write_reopen(const Write *write, Project *project, Error *error) {
    const SettingSet written =
        write->intent.changed | (write->request.saved & write->intent.unwritten);
    SettingSet linked = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Link *link = &project->links.link[id];
        if (link->was_written || (link->path && (written & setting_bit(id))))
            linked |= setting_bit(id);
        if (written & setting_bit(id)) {
            project->request.options.text[id] = NULL;
            *project->chosen[id].text = '\0';
        }
    }
    if (!project_reopen(project, SETTING_COUNT, NULL, NULL, error))
        return false;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        project->links.link[id].was_written = linked & setting_bit(id);
    return true;
}

void write_free(Write *write) {
    reading_free(&write->reading);
    edits_free(&write->edits);
    attempt_free(&write->result);
    jump_list_free(&write->jumps);
    free(write->others);
    write->others = NULL;
    free(write->record);
    write->record = NULL;
}
