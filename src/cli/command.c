#include "cli/command.h"

#include "cli/report.h"
#include "cli/write.h"
#include "design/notes.h"
#include "game/links/survey.h"
#include "io/path.h"
#include "session/saving.h"

#include <stdio.h>

static const Command COMMANDS[] = {
    {"calc", "", "the height, apex and airtime", run_calc, true},
    {"scan", " PATH", "a game's jump, with origins and doubts", run_scan, true},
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
    if (!write_prepare(invocation, error) || !study_make(&invocation->settings, study, error))
        return false;
    notes_on_jump(study, TIE_IN_TIMING, &invocation->notes);
    return true;
}

// Says what to link. Scan has looked and has no answer; for the others it is bad usage.
static bool fail_without_jump(const Command *command, const Project *project, Error *error) {
    Survey survey = {0};
    Text advice = {0};
    Error unused;
    bool has_force = !(project->assumed & setting_bit(SET_FORCE));
    bool has_names = !has_force && !path_is_folder(project->game_path) &&
                     survey_source(project->game_path, &project->settings, &survey, &unused) &&
                     survey.chosen[SET_FORCE] >= 0;
    if (has_names) {
        text_add(&advice, "if these are its constants, add ");
        survey_spell_options(&survey, &advice);
        if (survey.chosen[SET_GRAVITY] < 0)
            text_add(&advice,
                     survey.unread_gravity_line > 0
                         ? phrase(" (line %d's gravity is not a number, so that one is assumed)",
                                  survey.unread_gravity_line)
                               .text
                         : " (it has no gravity, so that one is assumed)");
    } else {
        text_add(&advice,
                 has_force
                     ? "add --link gravity=FILE:NAME, or --gravity"
                     : "name its constants with --link force=FILE:NAME --link gravity=FILE:NAME");
    }
    error_set(error, command->run == run_scan ? STATUS_NO_ANSWER : STATUS_BAD_INPUT, "%s; %s",
              project->no_jump.message, advice.bytes);
    text_free(&advice);
    survey_free(&survey);
    return false;
}

bool command_run(const Command *command, const Arguments *arguments, Project *project,
                 Error *error) {
    bool writes = arguments->option[OPTION_WRITE] != NULL;
    if (project_lacks_jump(project))
        return fail_without_jump(command, project, error);
    if (writes && !write_check(arguments, project, error))
        return false;

    Invocation invocation = {.arguments = arguments,
                             .project = project,
                             .format = (Format)arguments->choice[OPTION_FORMAT],
                             .settings = project->settings,
                             .notes = project->notes};
    if (writes)
        write_keep_whole(&invocation);
    bool ok = command->run(&invocation, error);
    if (ok) {
        fputs(text_string(&invocation.out), stdout);
        ok = output_flush(error);
    }
    if (ok) {
        text_truncate(&invocation.out, 0);
        report_doubts(&invocation, &invocation.out);
        report_notes(&invocation.notes, &invocation.out);
        fputs(text_string(&invocation.out), stderr);
    }
    text_free(&invocation.out);

    // A failed write must not cost the save: that is where the tuning survives.
    Error save_error;
    bool written = ok && (!writes || write_finish(project, &invocation, error));
    write_plan_free(&invocation.plan);
    if (!ok)
        return false;
    const char *save_path = arguments->option[OPTION_SAVE];
    bool saved = !save_path || project_save(project, save_path, &invocation.settings,
                                            written ? error : &save_error);
    return written && saved;
}
