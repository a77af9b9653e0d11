#include "session/command_line.h"

#include "base/escape.h"
#include "settings/preset.h"
#include "settings/value_format.h"

static void add_option(Text *out, const char *name, const char *value) {
    text_printf(out, " --%s ", name);
    escape_for_shell(out, value);
}

void project_command_line(const Project *project, const Settings *settings, Text *out) {
    Settings base = settings->preset ? preset_settings(settings->preset) : settings_defaults();
    base.value[SET_ENGINE] = settings->value[SET_ENGINE];
    settings_fill_from_engine(&base);
    base.value[SET_ENGINE] = setting_at(SET_ENGINE)->initial;
    text_add(out, "jumptune");
    if (project->game_path) {
        text_add_char(out, ' ');
        escape_for_shell(out, project->game_path);
    }
    for (int i = 0; i < project->assumptions.count; i++) {
        text_add(out, " --assume ");
        assumption_format(project->assumptions.items[i], out);
    }
    // A named jump's link is given below, as the force's.
    if (project->subject)
        add_option(out, "jump", project->is_subject_named ? JUMP_NEW : project->subject);
    if (project->has_jump)
        base = project->reading.settings;
    if (settings->preset)
        add_option(out, "preset", settings->preset->name);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Link *link = &project->links.link[id];
        if (link->path) {
            Text formatted = {0};
            link_format(link, link->path, &formatted);
            add_option(out, "link", formatted.bytes);
            text_free(&formatted);
        }
        bool needed = link->path ? link_differs(link, settings)
                                 : (setting_is_main(id) && !project->has_jump) ||
                                       (project->stated & setting_bit(id)) ||
                                       (!values_equal(settings->value[id], base.value[id]) &&
                                        !(project->has_jump && id == SET_TIMER));
        if (needed && !project_has_measured(project, settings, id))
            add_option(out, setting_at(id)->name, format_value_exact(id, settings->value[id]).text);
    }
}
