#include "cli/command.h"

#include "cli/report.h"
#include "cli/write.h"
#include "design/notes.h"
#include "io/path.h"
#include "log/moves.h"
#include "session/log_layer.h"
#include "session/saving.h"
#include "session/write/undo.h"

#include <stdio.h>

static const Command COMMANDS[] = {
    {"calc", "", "the height, apex and airtime", run_calc, true, false},
    {"scan", " PATH", "a game's jump, with origins and doubts", run_scan, true, false},
    {"jumps", "", "every jump of a game: air, wall, springs", run_jumps, true, false},
    {"fit", " LOG", "the settings that give a running game's log", run_fit, true, false},
    {"check", "", "fail unless --log and every --expect hold", run_check, true, false},
    {"trace", "", "one row a frame", run_trace, true, false},
    {"plot", "", "the arc, the pins and the stack", run_plot, false, false},
    {"explain", "", "the lesson as plain text", run_explain, false, false},
    {"sweep", " NAME=VALUES...", "a row for each value: rate=30,60 force=5:8:0.25", run_sweep, true,
     false},
    {"reach", "", "the widest gap to each height of ledge", run_reach, true, false},
    {"levels", "", "the platforms that a change loses or gains", run_levels, true, false},
    {"models", "", "each model, tuned to one height", run_models, true, false},
    {"presets", "", "the presets, with heights and sources", run_presets, true, false},
    {"solve", "", "constants for a height, apex, tap or distance", run_solve, true, false},
    {"retime", " --to RATE", "the same jump at another rate", run_retime, true, false},
    {"export", " --lang LANG", "source code for the jump", run_export, false, false},
    {"history", "", "the writes to a game, newest first", run_history, false, true},
    {"undo", "", "take back the newest write", run_undo, false, true},
};

const Command *command_at(int index) {
    return index < COUNT_OF(COMMANDS) ? &COMMANDS[index] : NULL;
}

const char *command_name_at(int index) {
    return index < COUNT_OF(COMMANDS) ? COMMANDS[index].name : NULL;
}

void invocation_take_figures(Invocation *invocation, Study *study) {
    const Reading *reading = invocation_reading(invocation);
    const MetricSet rough = reading_rough_figures(reading, &study->settings);
    Text departure = {0};
    if (!invocation->project->has_jump)
        return;
    study->figures = reading_figures(reading, &study->settings);
    if (!reading->departure.quote.path)
        return;
    departure_describe(&reading->departure, &departure);
    // A diff shows none of the settings' figures.
    if (rough && invocation->format != FORMAT_DIFF)
        doubts_add(
            &invocation->project->doubts, (Doubt){.spared = ~rough},
            "%s, and these figures are theirs. For the game's own, use solve, or calc --write.",
            departure.bytes);
    else
        notes_add(&invocation->notes, "%s; the figures are the game's own", departure.bytes);
    text_free(&departure);
}

bool invocation_study(Invocation *invocation, Study *study, Error *error) {
    if (!invocation_prepare_write(invocation, error) ||
        !study_make(&invocation->settings, study, error))
        return false;
    invocation_take_figures(invocation, study);
    notes_on_jump(study, TIE_IN_TIMING, &invocation->notes);
    return true;
}

// Fails with advice on what to link. The status is "no answer" for scan, and "bad input" for the
// other commands.
static bool fail_without_jump(const Command *command, const Project *project, Error *error) {
    const char *advice = "--link force=FILE:NAME --link gravity=FILE:NAME";
    if (!(project->assumed & setting_bit(SET_FORCE)))
        advice = "--link gravity=FILE:NAME or --gravity";
    return FAIL(error, command->run == run_scan ? STATUS_NO_ANSWER : STATUS_BAD_INPUT,
                "%s. Point at the numbers with %s, or print the player's y on each frame and give "
                "that log to jumptune fit",
                project->no_jump.message, advice);
}

static bool print_output(Invocation *invocation, Error *error) {
    fputs(text_string(&invocation->out), stdout);
    if (!output_flush(error))
        return false;
    text_truncate(&invocation->out, 0);
    report_doubts(invocation, &invocation->out);
    report_notes(&invocation->notes, &invocation->out);
    fputs(text_string(&invocation->out), stderr);
    *error = invocation->failure;
    return error->status == STATUS_OK;
}

static bool save(Project *project, const Invocation *invocation, Error *error) {
    const char *path = invocation->arguments->option[OPTION_SAVE];
    return !path || project_save(project, path, &invocation->settings, error);
}

// The tuning is saved even if the write fails, so that it is not lost. If it is the save that
// fails, the write is taken back, so that a failure changes none of the game's files.
static bool write_and_save(Project *project, Invocation *invocation, Error *error) {
    Error unused;
    if (!invocation->arguments->option[OPTION_WRITE])
        return save(project, invocation, error);
    if (!invocation_commit_write(invocation, error)) {
        save(project, invocation, &unused);
        return false;
    }
    Text report = {0};
    invocation_describe_write(invocation, true, &report);
    const bool saves = invocation->arguments->option[OPTION_SAVE] != NULL;
    const bool ok = !saves || (write_reopen(invocation->write, project, error) &&
                               save(project, invocation, error));
    if (ok)
        print_after_change(invocation->format == FORMAT_TEXT ? stdout : stderr, &report);
    else
        undo_after_failure(invocation->write, error);
    text_free(&report);
    return ok;
}

static bool run_with_log(const Command *command, const Arguments *arguments, Project *project,
                         const Log *log, Error *error) {
    const bool writes = arguments_ask_for_edits(arguments);
    Invocation invocation = {.arguments = arguments,
                             .project = project,
                             .format = (Format)arguments->choice[OPTION_FORMAT],
                             .settings = project->settings,
                             .log = log};
    if (log && command->run != run_fit) {
        invocation.verdict = verdict_of(log, &project->settings);
        project_note_log(project, log, arguments->option[OPTION_LOG], &invocation.verdict);
        // The check command reports a mismatch as a failure instead.
        if (command->run != run_check && !invocation.verdict.agreement.matches)
            project_doubt_for_log(project, arguments->option[OPTION_LOG], &invocation.verdict);
    }
    if (writes && !write_check(project, error))
        return false;
    invocation.notes = project->notes;
    if (writes)
        write_round_integers(&invocation);
    const bool ok = command->run(&invocation, error) && invocation_show_write(&invocation, error) &&
                    print_output(&invocation, error) && write_and_save(project, &invocation, error);
    text_free(&invocation.out);
    text_free(&invocation.json_members);
    invocation_free_write(&invocation);
    return ok;
}

bool command_run(const Command *command, const Arguments *arguments, Project *project,
                 Error *error) {
    const char *log_path = arguments->option[OPTION_LOG];
    Log log = {0};
    if (command->needs_no_project)
        return command->run(&(Invocation){.arguments = arguments}, error);
    if (project_lacks_jump(project) && command->run != run_fit)
        return fail_without_jump(command, project, error);
    if (log_path && !log_read(log_path, arguments->option[OPTION_COLUMN], &log, error))
        return false;
    if (log_path)
        log_scale_speeds(&log, units_have_speeds_per_second(settings_units(&project->settings)),
                         settings_amount(&project->settings, SET_RATE));
    const bool ok = run_with_log(command, arguments, project, log_path ? &log : NULL, error);
    log_free(&log);
    return ok;
}
