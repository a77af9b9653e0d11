#include "game/scenes.h"

#include "game/choice.h"
#include "game/fit/origins.h"
#include "game/fit/uses.h"
#include "game/guess/words.h"
#include "game/write/copies.h"
#include "io/path.h"
#include "settings/format.h"

#include <stdlib.h>

static const char *scene_path(const Codebase *codebase, const Placement *placement) {
    return codebase->files.items[placement->file].path;
}

static void doubt_other_height(Reading *reading, Trial *trial, const Placement *placement) {
    const Codebase *codebase = trial->walker.codebase;
    const Fit fit = fit_rise(&trial->walker, &trial->track);
    JumpCode code = jump_code_find(&trial->walker);
    Reading other = {0};
    Doubt doubt = {.kind = DOUBT_OF_OTHER_JUMP, .other.of[METRIC_HEIGHT] = trial->track.height};
    SettingId first = SET_FORCE;
    origins_record(&other, &fit, &code);
    for (SettingId id = SETTING_COUNT; id-- > 0;) {
        const bool is_in_both = fit.read & reading->read & setting_bit(id);
        if (is_in_both && !values_equal(fit.settings.value[id], reading->settings.value[id])) {
            doubt.settled_by |= setting_bit(id);
            first = id;
        }
    }
    const Quote *quote = &other.origin[first].quote;
    const char *scene = scene_path(codebase, placement);
    doubts_add(&reading->doubts, doubt,
               "%s:%d gives %s %s in %s, which reaches %s; the jump shown is that of %s. Name a "
               "scene in place of the folder to read it alone.",
               quote->path ? quote->path : scene, quote->line, setting_at(first)->name,
               format_number(fit.settings.value[first].number).text, path_name(scene),
               format_number(trial->track.height).text,
               path_name(scene_path(codebase, trial_first_placement(trial))));
    reading_free(&other);
    jump_code_free(&code);
}

void scenes_doubt_others(Reading *reading, Trial *trial, TrialResult result) {
    const double height = reading->figures.of[METRIC_HEIGHT];
    for (int i = 1; i < trial->placements.count; i++) {
        trial_move(trial, &trial->placements.items[i]);
        if (trial->result >= result && heights_differ(trial->track.height, height))
            doubt_other_height(reading, trial, &trial->placements.items[i]);
    }
}

static bool has_loaded_number(const Fit *fit, const Site *site) {
    const Terms *terms = &fit->walker->terms;
    Formula formula = formula_of(terms, fit->track->motion.risen);
    bool has_number = false;
    for (int i = 0; i < terms->sites.count; i++)
        if (terms->sites.items[i].file == site->file && terms->sites.items[i].start == site->start)
            has_number |= formula_has_site(&formula, i);
    free(formula.items);
    return has_number;
}

// An enemy may have the player's script.
static void note_other_user(Reading *reading, const Fit *fit, const Placement *placement) {
    const Codebase *codebase = fit->walker->codebase;
    if (words_in_path(scene_path(codebase, placement), codebase->root) & WORD_SAMPLE)
        return;
    for (int i = 0; i < reading->numbers.count; i++) {
        Number *number = &reading->numbers.items[i];
        if (number->site.kind < SITE_WORLD && has_loaded_number(fit, &number->site))
            number_add_use(number, quote_at(scene_path(codebase, placement), &(Text){0}, 0, 0));
    }
}

// A test scene or a menu may show the player just as the game has it.
static bool is_spare_copy(const Codebase *codebase, const Placement *instance,
                          const Placement *shown) {
    const unsigned words = words_in_path(scene_path(codebase, instance), codebase->root);
    const bool is_enemy = (words | words_of(instance->node)) & WORD_ENEMY;
    if (instance->file == shown->file && instance->node == shown->node)
        return true;
    return !is_enemy && instance->hash == shown->hash;
}

void scenes_find_copies(Reading *reading, Codebase *codebase, Trial *trial, bool *is_players) {
    const Placement *shown = trial_first_placement(trial);
    for (int i = 0; i < trial->instances.count; i++) {
        const Placement *instance = &trial->instances.items[i];
        const bool is_player =
            instance->rank > EXCLUDED_RANK || is_spare_copy(codebase, instance, shown);
        if (codebase->files.items[instance->file].is_output)
            continue;
        trial_run(trial, codebase, instance, 0);
        if (trial->result < TRIAL_OUTLINE)
            continue;
        const Fit fit = fit_with_probes(trial);
        if (!is_player) {
            note_other_user(reading, &fit, instance);
            continue;
        }
        copies_find_in_jump(reading, &fit);
        for (int file = 0; file < codebase->files.count; file++)
            is_players[file] |= trial->walker.has_loaded[file];
    }
}
