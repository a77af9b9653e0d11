// Opening a project again: after a change to its files, a pick, an assumption or another subject.
#include "session/project.h"

#include "design/study.h"
#include "settings/value_format.h"

#include <string.h>

// Puts the project's current links into the request, since their lines may have moved since it was
// opened.
static bool request_links(const Project *project, SettingSet replaced,
                          Text formatted[SETTING_COUNT], Request *request, Error *error) {
    request->link_count = 0;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!project->links.link[id].path || (replaced & setting_bit(id)))
            continue;
        if (!link_format_current(&project->links.link[id], &project->settings, &formatted[id],
                                 error))
            return false;
        request->links[request->link_count++] = formatted[id].bytes;
    }
    return true;
}

// While the launch is missing, some other statement may pass for one, though only with a doubt.
static bool check_jump_is_kept(const Project *project, const Project *opened, Error *error) {
    const Reading *before = &project->reading, *now = &opened->reading;
    if (!project->has_jump)
        return true;
    if (!opened->has_jump) {
        *error = opened->no_jump;
        return false;
    }
    const bool was_sure = before->is_by_button && before->doubts.count == 0;
    if (was_sure && !now->is_by_button && now->doubts.count > 0)
        return FAIL(error, STATUS_NO_ANSWER, "%s", now->doubts.items[0].text);
    return true;
}

// What is to differ when the project is opened again.
typedef struct {
    SettingId id; // SETTING_COUNT for none
    const char *value, *link;
    const char *jump; // NULL to keep the subject
} Difference;

// The options, with those given on the screen on top. Another jump has a force of its own.
static void merge_options(Difference difference, Layer *options, Phrase *chosen, Layer *merged) {
    if (difference.id < SETTING_COUNT) {
        chosen[difference.id] = phrase("%s", difference.value ? difference.value : "");
        options->text[difference.id] = NULL;
    }
    if (difference.jump) {
        *chosen[SET_FORCE].text = '\0';
        options->text[SET_FORCE] = NULL;
    }
    *merged = *options;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (*chosen[id].text)
            merged->text[id] = chosen[id].text;
}

// A force link goes with its jump, unless that is the only one.
static bool carry_jumps(const Project *project, Difference difference, NamedJumps *named,
                        Error *error) {
    const bool has_own_force =
        project->links.link[SET_FORCE].path || (!project->game_path && !project->settings_path);
    Symbol name = project->subject ? project->subject : symbol_from(JUMP_GROUND_NAME);
    *named = subject_named_jumps(project, &project->settings);
    if (difference.jump && !project->subject && has_own_force && !named_jumps_find(named, name))
        named_jumps_set(
            named, name,
            symbol_from(format_value_exact(SET_FORCE, project->settings.value[SET_FORCE]).text),
            &project->links.link[SET_FORCE]);
    if (difference.id != SET_FORCE || !named_jumps_find(named, name))
        return true;
    const char *force = difference.link ? strchr(difference.link, '=') + 1 : difference.value;
    return named_jumps_add(named, symbol_printf("%s=%s", name, force), NULL, &name, error);
}

static bool can_keep_reading(Project *project, Difference difference) {
    const bool keeps_ground =
        difference.jump && strchr(difference.jump, '=') && !project->reading.subject;
    return project->game_path && (difference.id < SETTING_COUNT || keeps_ground) &&
           !project_find_change(project);
}

static bool reopen(Project *project, Difference difference, Error *error) {
    Request request = project->request;
    Layer options = request.options;
    Text formatted[SETTING_COUNT] = {{0}};
    Phrase chosen[SETTING_COUNT];
    NamedJumps named = {0};
    memcpy(chosen, project->chosen, sizeof chosen);
    merge_options(difference, &options, chosen, &request.options);
    request.resume = false;
    request.file = project->settings_path ? project->settings_path : project->game_path;
    request.game = project->game_path;
    request.jump = difference.jump ? difference.jump : project->subject;
    request.named = &named;
    request.unchanged = can_keep_reading(project, difference) ? project : NULL;
    SettingSet replaced = difference.id < SETTING_COUNT ? setting_bit(difference.id) : 0;
    if (difference.jump || project->is_subject_named)
        replaced |= setting_bit(SET_FORCE);

    Project opened = {.settings_path = NULL};
    Outcome outcome;
    bool ok = carry_jumps(project, difference, &named, error) &&
              request_links(project, replaced, formatted, &request, error);
    if (difference.link && !(project->is_subject_named && difference.id == SET_FORCE))
        request.links[request.link_count++] = difference.link;
    ok = ok && project_open(&request, &opened, error) &&
         check_jump_is_kept(project, &opened, error) &&
         study_outcome(&opened.settings, &outcome, error);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        text_free(&formatted[id]);
    named_jumps_free(&named);
    if (ok) {
        // Drops the request's file names and links, whose strings are freed here.
        opened.request = (Request){.preset = request.preset,
                                   .is_for_screen = request.is_for_screen,
                                   .level = request.level,
                                   .solid = request.solid,
                                   .start = request.start,
                                   .options = options,
                                   .assumed_count = request.assumed_count};
        memcpy(opened.request.assumed, request.assumed, sizeof request.assumed);
        memcpy(opened.chosen, chosen, sizeof chosen);
        opened.has_unsaved_links = project->has_unsaved_links || difference.link;
        opened.has_unsaved_pins = project->has_unsaved_pins;
        if (opened.has_unsaved_pins)
            opened.pins = project->pins;
        opened.resumed_path = project->resumed_path;
        project->resumed_path = NULL;
    }
    Project *dropped = ok ? project : &opened;
    if (request.unchanged)
        dropped->reading = (Reading){0};
    project_free(dropped);
    if (ok)
        *project = opened;
    return ok;
}

bool project_reopen(Project *project, SettingId id, const char *value, const char *link,
                    Error *error) {
    return reopen(project, (Difference){id, value, link, NULL}, error);
}

bool project_choose_jump(Project *project, const char *jump, Error *error) {
    return reopen(project, (Difference){.id = SETTING_COUNT, .jump = jump}, error);
}

bool request_assume(Request *request, const char *text, Error *error) {
    if (request->assumed_count == MAX_ASSUME_OPTIONS)
        return FAIL(error, STATUS_BAD_INPUT,
                    "assume can be given %d times; put more in a settings file",
                    MAX_ASSUME_OPTIONS);
    request->assumed[request->assumed_count++] = symbol_from(text);
    return true;
}

bool project_assume(Project *project, Assumption assumption, Error *error) {
    if (!request_assume(&project->request,
                        symbol_printf("%s=%s", assumption.name, assumption.value), error))
        return false;
    if (project_reopen(project, SETTING_COUNT, NULL, NULL, error))
        return true;
    project->request.assumed_count--;
    return false;
}

const char *project_find_change(Project *project) {
    const char *changed = stamps_find_change(&project->files);
    return changed ? changed : watch_find_change(&project->reading.watch);
}

bool project_has_files(const Project *project) {
    return project->files.count > 0 || project->game_path;
}

// The files are stamped before they are read, so that an edit in between counts as a change.
bool project_reload(Project *project) {
    Error error;
    stamps_renew(&project->files);
    watch_renew(&project->reading.watch);
    if (project_reopen(project, SETTING_COUNT, NULL, NULL, &error))
        return true;
    error_prefix(&error,
                 "%s cannot be read just now, so the tuning and the last reading are kept: ",
                 project->game_path ? "the game" : "a file");
    project->unreadable = error;
    return false;
}
