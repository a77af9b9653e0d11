#include "cli/command.h"

#include "cli/report.h"
#include "design/notes.h"
#include "game/rewrite.h"
#include "settings/scale.h"
#include "settings/spell.h"

#include <stdio.h>

static const Command COMMANDS[] = {
    {"calc", "", "the height, apex and airtime", run_calc, true},
    {"trace", "", "one row a frame", run_trace, true},
    {"plot", "", "the arc and the stack as plain text", run_plot, false},
    {"explain", "", "the lesson as plain text", run_explain, false},
    {"sweep", " NAME=VALUES...", "a row for each value: rate=30,60 force=5:8:0.25", run_sweep,
     true},
    {"models", "", "the five models, tuned to one height", run_models, true},
    {"presets", "", "the presets, with heights and sources", run_presets, true},
    {"solve", "", "constants for a height, apex, tap or distance", run_solve, true},
    {"retime", " --to RATE", "the same jump at another rate", run_retime, true},
    {"export", " --lang LANG", "source code for the jump", run_export, false},
};

const Command *command_at(int index) {
    return index < COUNT_OF(COMMANDS) ? &COMMANDS[index] : NULL;
}

const char *command_name_at(int index) {
    return index < COUNT_OF(COMMANDS) ? COMMANDS[index].name : NULL;
}

bool invocation_study(Invocation *invocation, Study *study, Error *error) {
    if (!study_make(&invocation->settings, study, error))
        return false;
    notes_on_jump(study, &invocation->notes);
    return true;
}

static bool fail_with_suggestion(const Project *project, Error *error) {
    Survey survey;
    Text options = {0};
    if (survey_source(project->source_path, &project->settings, &survey, error)) {
        survey_spell_options(&survey, &options);
        if (survey.chosen[SET_GRAVITY] < 0)
            text_printf(&options, " (%s)", survey_describe_stand_in(&survey).text);
        if (survey.chosen[SET_FORCE] < 0)
            text_printf(&options,
                        " (no name looks like a jump's; add --link force=FILE:NAME, such as %s)",
                        survey.candidates[0].name);
        error_set(error, STATUS_BAD_INPUT, "%s is source code, so name its constants: %s",
                  project->source_path, options.bytes);
    }
    text_free(&options);
    survey_free(&survey);
    return false;
}

// So that the numbers printed are those of the constants written.
static void keep_whole_constants_whole(Invocation *invocation) {
    Settings *settings = &invocation->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!settings->source[id].whole)
            continue;
        Value asked = settings->value[id] = scale_in_form(settings, id, settings->source[id].form);
        scale_snap(settings, id);
        if (!values_equal(asked, settings->value[id]))
            notes_add(&invocation->notes, "%s is linked to a whole number, so %s became %s",
                      setting_at(id)->name, spell_short(id, asked).text,
                      spell_short(id, settings->value[id]).text);
    }
}

static bool write_links(Project *project, const Invocation *invocation, Error *error) {
    Rewrite rewrite;
    Text changes = {0};
    bool ok = rewrite_plan(&project->links, &invocation->settings, &rewrite, error);
    const Edit *conflict = rewrite_conflict(&rewrite);
    if (ok && conflict)
        ok = FAIL(error, STATUS_NO_ANSWER,
                  "%s:%d has changed since it was read; nothing was written",
                  rewrite.path[conflict->file], conflict->line);
    rewrite_describe(&rewrite, &changes);
    Text unlinked = {0};
    project_name_unlinked_changes(project, &project->settings, &invocation->settings, &unlinked);
    text_printf(&changes, "%s%s", text_string(&unlinked), unlinked.length > 0 ? ".\n" : "");
    text_free(&unlinked);
    ok = ok && rewrite_apply(&rewrite, &project->links, &invocation->settings, error);
    if (ok)
        fprintf(invocation->format == FORMAT_TEXT ? stdout : stderr, "%s%s\n%s",
                invocation->format == FORMAT_TEXT ? "\n" : "",
                rewrite.edit_count > 0 ? "Written:"
                                       : "Nothing to write: no linked constant changed.",
                text_string(&changes));
    text_free(&changes);
    rewrite_free(&rewrite);
    return ok;
}

bool command_run(const Command *command, const Arguments *arguments, Project *project,
                 Error *error) {
    bool writes = arguments->option[OPTION_WRITE] != NULL;
    if (project_needs_links(project))
        return fail_with_suggestion(project, error);
    if (writes && !links_any(&project->links))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--write needs a linked constant, such as --link force=player.h:JUMP_FORCE");

    Invocation invocation = {arguments,
                             (Format)arguments->choice[OPTION_FORMAT],
                             project->settings,
                             project->notes,
                             {0}};
    if (writes)
        keep_whole_constants_whole(&invocation);
    bool ok = command->run(&invocation, error);
    if (ok) {
        fputs(text_string(&invocation.out), stdout);
        ok = output_flush(error);
    }
    if (ok) {
        text_truncate(&invocation.out, 0);
        report_notes(&invocation.notes, &invocation.out);
        fputs(text_string(&invocation.out), stderr);
    }
    text_free(&invocation.out);
    if (!ok)
        return false;

    // A failed write must not cost the save: that is where the tuning survives.
    Error save_error;
    bool written = !writes || write_links(project, &invocation, error);
    const char *save_path = arguments->option[OPTION_SAVE];
    bool saved = !save_path || project_save(project, save_path, &invocation.settings,
                                            written ? error : &save_error);
    return written && saved;
}
