#include "session/log_layer.h"

#include "settings/scale.h"

#include <math.h>
#include <stdlib.h>

bool project_clear_doubts(Project *project) {
    Doubts *doubts = &project->doubts;
    const int before = doubts->count;
    doubts->count = 0;
    for (int i = 0; i < before; i++) {
        if (doubts->items[i].kind == DOUBT_OF_READING)
            free(doubts->items[i].text);
        else
            doubts->items[doubts->count++] = doubts->items[i];
    }
    return doubts->count < before;
}

bool project_disputes_log_rate(const Project *project, const Log *log) {
    const Settings *settings = &project->settings;
    const bool is_rate_known = (settings->chosen & ~project->assumed) & setting_bit(SET_RATE);
    const bool rate_matters = settings_units(settings) != UNITS_FRAME;
    return (is_rate_known || rate_matters) && log_has_other_rate(log, settings);
}

void project_note_log(Project *project, const Log *log, const char *log_path,
                      const Verdict *verdict) {
    const Agreement *agreement = &verdict->agreement;
    agreement_add_notes(agreement, log, &project->notes);
    if (project_disputes_log_rate(project, log))
        doubts_add(&project->doubts, (Doubt){.kind = DOUBT_OF_LOG}, "%s: %s", log_path,
                   log_describe_rate(log, &project->settings).text);
    else if (log_has_other_rate(log, &project->settings))
        notes_add(&project->notes, "%s", log_describe_rate(log, &project->settings).text);
    if (verdict->has_full_jump && !project_disputes_log_rate(project, log) &&
        project_clear_doubts(project))
        notes_add(&project->notes, "%s matches the source, so this jump's doubts are cleared",
                  log_path);
    if (agreement->matches && !verdict->has_full_jump)
        notes_add(&project->notes, "%s has no full jump, so it does not confirm the height",
                  log_path);
}

void project_doubt_for_log(Project *project, const char *log_path, const Verdict *verdict) {
    const Phrase explanation = verdict_explanation(verdict);
    doubts_add(&project->doubts, (Doubt){.kind = DOUBT_OF_LOG}, "%s: %s%s%s", log_path,
               agreement_departure(&verdict->agreement).text, *explanation.text ? "; " : "",
               explanation.text);
}

// Whether the units must be kept: they were given, or some value was given in them.
static bool has_units(const Project *project, const Settings *settings) {
    bool has_any = project->has_jump || links_any(&project->links) || settings->preset;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings->given & setting_bit(id))
            has_any |=
                id == SET_UNITS || id == SET_ENGINE || quantity_is_motion(setting_at(id)->quantity);
    return has_any;
}

static LogFit fit_from_scratch(const Project *project, const Settings *settings, SettingSet fixed,
                               const Log *log) {
    Settings known = *settings;
    const bool is_rate_known = (settings->chosen & ~project->assumed) & setting_bit(SET_RATE);
    if (log->rate > 0 && !is_rate_known)
        known.value[SET_RATE] = number_value(log->rate);
    if ((log->rate > 0 || is_rate_known) && !has_units(project, settings))
        scale_to_units(&known, UNITS_SECOND);
    const bool has_order = ((settings->chosen & ~project->assumed) & setting_bit(SET_ORDER)) ||
                           settings_engine(settings) != engine_at(ENGINE_PLAIN);
    return log_fit(log, &known, fixed, has_order);
}

bool project_has_own_jump(const Project *project) {
    return project->has_jump || project->settings_path || links_any(&project->links) ||
           project->settings.preset;
}

// Tries the project's own jump, unchanged or with one setting corrected. If that matches the log,
// it is preferred to a fit from scratch.
static bool fit_own_jump(const Settings *settings, SettingSet fixed, const Log *log, LogFit *fit) {
    const Verdict verdict = verdict_of(log, settings);
    *fit = (LogFit){.settings = verdict.corrected,
                    .agreement = log_compare(log, &verdict.corrected),
                    .force_in_order = {NAN, NAN, NAN}};
    if (verdict.agreement.matches && !verdict.has_full_jump)
        notes_add(&fit->notes, "the log has no full jump, so it does not confirm the height");
    return verdict.agreement.matches ||
           (fit->agreement.matches && !(fixed & setting_bit(verdict.wrong_setting)));
}

LogFit project_fit_log(const Project *project, const Settings *settings, SettingSet fixed,
                       const Log *log) {
    LogFit fit;
    if (!project_has_own_jump(project) || !fit_own_jump(settings, fixed, log, &fit))
        fit = fit_from_scratch(project, settings, fixed, log);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (values_equal(fit.settings.value[id], settings->value[id]))
            continue;
        fit.settings.given |= setting_bit(id);
        fit.settings.chosen |= setting_bit(id);
    }
    return fit;
}
