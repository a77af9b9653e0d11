#include "session/jumps.h"

#include "design/aim.h"
#include "game/write/edits.h"

#include <math.h>

Settings project_files_settings(const Project *project) {
    Settings settings = project->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (project->links.link[id].path)
            settings.value[id] = project->links.link[id].value;
    return settings;
}

static ListedJump described_jump(Symbol name, const Settings *settings, const Link *link) {
    const bool is_ground = symbol_is(name, JUMP_GROUND_NAME);
    ListedJump jump = {.name = name,
                       .kind = is_ground ? JUMP_GROUND : JUMP_OTHER,
                       .reading = {.settings = *settings, .figures = figures_of(settings)},
                       .multiple_of = NO_JUMP,
                       .own_number = NO_NUMBER};
    if (!link->path)
        return jump;
    const Links links = {.link[SET_FORCE] = *link};
    reading_add_links(&jump.reading, &links, settings);
    jump.own_number = 0;
    jump.statement = quote_copy(&link->quote);
    return jump;
}

// One that is named replaces one that was read under that name.
static void add_described(JumpList *list, ListedJump jump) {
    int index = jump_list_index_of(list, jump.name);
    if (jump.kind == JUMP_GROUND && list->jumps.count > 0)
        index = 0;
    if (index == NO_JUMP) {
        LIST_ADD(list->jumps, jump);
        return;
    }
    listed_jump_free(&list->jumps.items[index]);
    list->jumps.items[index] = jump;
}

static bool add_named(const Project *project, const NamedJump *named, const Drafts *drafts,
                      Settings settings, JumpList *list, Error *error) {
    NamedJump jump = {named->name, named->force, links_copy(&named->links)};
    if (symbol_is(named->name, JUMP_GROUND_NAME)) {
        settings.value[SET_MODEL] = project->ground_settings.value[SET_MODEL];
        settings.value[SET_AIR_JUMPS] = project->ground_settings.value[SET_AIR_JUMPS];
    } else {
        settings_make_plain_launch(&settings);
    }
    const bool ok = named_jump_apply(&jump, drafts, &settings, error);
    if (ok)
        add_described(list, described_jump(jump.name, &settings, &jump.links.link[SET_FORCE]));
    links_free(&jump.links);
    return ok;
}

static void add_subject(const Project *project, const Settings *settings, JumpList *list) {
    Symbol name = project->subject ? project->subject : symbol_from(JUMP_GROUND_NAME);
    for (int i = 0; i < list->jumps.count; i++)
        list->jumps.items[i].is_subject = false;
    ListedJump jump = described_jump(name, settings, &project->links.link[SET_FORCE]);
    jump.is_subject = true;
    jump.own_number = NO_NUMBER;
    add_described(list, jump);
}

static bool add_named_jumps(const Project *project, const Drafts *drafts, const Settings *settings,
                            JumpList *list, Error *error) {
    Symbol subject = project->subject ? project->subject : symbol_from(JUMP_GROUND_NAME);
    const bool is_described = project->is_subject_named || list->jumps.count == 0;
    if (list->jumps.count == 0)
        add_described(list, described_jump(symbol_from(JUMP_GROUND_NAME), &project->ground_settings,
                                           &(Link){0}));
    for (int i = 0; i < project->named.count; i++) {
        const NamedJump *named = &project->named.items[i];
        if (named != named_jumps_find(&project->named, subject)) {
            if (!add_named(project, named, drafts, *settings, list, error))
                return false;
        } else if (is_described) {
            add_subject(project, settings, list);
        }
    }
    if (is_described)
        add_subject(project, settings, list);
    return true;
}

bool project_read_jumps(const Project *project, ReadingOptions options, const Settings *settings,
                        Reading *subject, Error *error) {
    Error no_jump;
    *subject = (Reading){.settings = settings_defaults()};
    if (project->reading.read && !reading_make(project->game_path, options, subject, &no_jump) &&
        project->has_jump) {
        *error = no_jump;
        return false;
    }
    return add_named_jumps(project, options.drafts, settings, options.list, error);
}

bool project_may_have_jumps(const Project *project) {
    return project->has_jump || project->named.count > 0 || project->subject;
}

bool project_list_jumps(Project *project, JumpList *list, Error *error) {
    const Settings settings = project_files_settings(project);
    ReadingOptions options = project_reading_options(project);
    Reading unused;
    options.list = list;
    *list = project->listed;
    project->listed = (JumpList){0};
    if (list->jumps.count > 0)
        return add_named_jumps(project, NULL, &settings, list, error);
    const bool ok = project_read_jumps(project, options, &settings, &unused, error);
    reading_free(&unused);
    return ok;
}

const Links *project_links_of_jump(const Project *project, const ListedJump *jump) {
    const NamedJump *named = named_jumps_find(&project->named, jump->name);
    return named ? &named->links : NULL;
}

int jump_list_subject(const JumpList *list) {
    int index = 0;
    while (index + 1 < list->jumps.count && !list->jumps.items[index].is_subject)
        index++;
    return index;
}

bool settings_reach_height(Settings *settings, double height) {
    const Aim aim = {SET_FORCE, METRIC_HEIGHT, height, NULL};
    Error unused;
    return aim_setting(settings, &aim, EFFORT_LIVE, &unused);
}

// A jump may have a gravity of its own, which is then taken to change in proportion.
static void follow_change(Settings *own, const Settings *before, const Settings *after,
                          SettingId id) {
    const Value from = before->value[id], to = after->value[id];
    if (values_equal(from, to))
        return;
    const bool has_ratio =
        from.form == to.form && own->value[id].form == from.form && from.number != 0;
    if (values_equal(own->value[id], from))
        own->value[id] = to;
    else if (has_ratio && quantity_is_motion(setting_at(id)->quantity))
        own->value[id].number *= to.number / from.number;
}

static bool can_be_kept(const ListedJump *jump) {
    if (jump->own_number == NO_NUMBER || jump_is_in_doubt(jump))
        return false;
    return !jump->reading.numbers.items[jump->own_number].is_shared;
}

Settings jump_when_tuned(const JumpList *list, int index, const Settings *tuned, bool keeps) {
    const ListedJump *jump = &list->jumps.items[index];
    const Settings *before = &list->jumps.items[jump_list_subject(list)].reading.settings;
    Settings settings = jump->reading.settings;
    if (jump->is_subject)
        return *tuned;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (id != SET_FORCE && id != SET_MODEL && setting_at(id)->group != GROUP_AIR)
            follow_change(&settings, before, tuned, id);
    if (jump->multiple_of != NO_JUMP) {
        const Settings base = jump_when_tuned(list, jump->multiple_of, tuned, keeps);
        follow_change(&settings, &list->jumps.items[jump->multiple_of].reading.settings, &base,
                      SET_FORCE);
    } else if (keeps && can_be_kept(jump) && !settings_equal(&settings, &jump->reading.settings)) {
        settings_reach_height(&settings, metric_of(&jump->reading.settings, METRIC_HEIGHT));
    }
    return settings;
}
