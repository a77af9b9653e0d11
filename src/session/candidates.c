#include "session/candidates.h"

static Figures figures_in(const Project *project, const Settings *settings) {
    return project->has_jump ? reading_figures(&project->reading, settings) : figures_of(settings);
}

static bool add_candidate(Candidates *candidates, const Project *project, const Pin *pin,
                          const Study *study) {
    const Settings settings = pin_apply(pin, &study->settings);
    Candidate candidate = {.name = phrase("%s", pin->name),
                           .is_current = settings_equal(&settings, &study->settings)};
    Error unused;
    if (!study_outcome(&settings, &candidate.outcome, &unused))
        return false;
    candidate.jump = settings_jump(&settings);
    candidate.figures = figures_in(project, &settings);
    candidates->items[candidates->count++] = candidate;
    return true;
}

Candidates project_candidates(const Project *project, const Study *study) {
    Candidates candidates = {0};
    if ((project->has_jump || links_any(&project->links)) && !subject_lacks_number(project)) {
        Pin game = {"game", project_game_settings(project)};
        game.settings.value[SET_HOLD] = study->settings.value[SET_HOLD];
        candidates.has_game = add_candidate(&candidates, project, &game, study);
    }
    for (int i = 0; i < project->pins.count; i++)
        add_candidate(&candidates, project, &project->pins.items[i], study);
    candidates.current =
        candidates.count > 0 ? figures_in(project, &study->settings) : figures_unknown();
    return candidates;
}
