#include "cli/write.h"

#include "base/escape.h"
#include "design/aim.h"
#include "io/path.h"
#include "session/unlinked.h"
#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdio.h>

// With one source file and its constants named by links, the doubts are about a reading that is not
// used.
static bool links_replace_reading(const Arguments *arguments, const Project *project) {
    const bool is_force_read =
        project_read_settings(project) & ~project->stated & setting_bit(SET_FORCE);
    return links_any(&project->links) && !is_force_read && !arguments->option[OPTION_LOG] &&
           !(project->game_path && path_is_folder(project->game_path));
}

bool write_check(const Arguments *arguments, const Project *project, Error *error) {
    if (!project_can_write(project))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--write needs a game's folder, or a linked constant such as --link "
                    "force=player.h:JUMP_FORCE");
    if (project->doubts.count == 0 || arguments->option[OPTION_DESPITE_DOUBTS] ||
        links_replace_reading(arguments, project))
        return true;
    return FAIL(error, STATUS_NO_ANSWER,
                "not writing while there %s; --despite-doubts writes all the same: %s",
                project->doubts.count > 1 ? "are doubts" : "is a doubt", project->doubts.items[0]);
}

void write_round_integers(Invocation *invocation) {
    Settings *settings = &invocation->settings;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!settings->source[id].whole)
            continue;
        Value asked = settings->value[id] = scale_in_form(settings, id, settings->source[id].form);
        scale_snap(settings, id);
        if (!values_equal(asked, settings->value[id]))
            notes_add(&invocation->notes, "%s is linked to a whole number, so %s became %s",
                      setting_at(id)->name, format_value(id, asked).text,
                      format_value(id, settings->value[id]).text);
    }
}

// Fails if the jump needs a change that has no constant to write to. The new rate of retime is
// exempt: the user sets that in the game.
static bool check_all_is_linked(const Invocation *invocation, Error *error) {
    const Settings *before = &invocation->project->settings, *after = &invocation->settings;
    SettingSet left_out = unlinked_changes(before, after);
    if (invocation->arguments->option[OPTION_TO])
        left_out &= ~setting_bit(SET_RATE);
    if (!invocation->arguments->option[OPTION_WRITE] ||
        invocation->arguments->option[OPTION_DESPITE_DOUBTS] ||
        !unlinked_changes_matter(before, after, left_out))
        return true;
    Text names = {0};
    unlinked_changes_list(after, left_out, &names);
    error_set(error, STATUS_NO_ANSWER,
              "this jump also needs %s, with no constant linked to write it to; add a --link, or "
              "write the rest with --despite-doubts",
              text_string(&names));
    text_free(&names);
    return false;
}

bool write_prepare(Invocation *invocation, Error *error) {
    const Arguments *arguments = invocation->arguments;
    SettingSet asked = invocation->settings.given;
    bool is_short = arguments->option[OPTION_SHORT] != NULL;
    if (!arguments->option[OPTION_WRITE] && !is_short &&
        !(invocation->project->has_jump && arguments->command &&
          arguments->command->run == run_solve))
        return true;
    asked |=
        arguments->option[OPTION_FOR] ? setting_bit((SettingId)arguments->choice[OPTION_FOR]) : 0;
    asked |= arguments->option[OPTION_TO] ? setting_bit(SET_RATE) : 0;
    write_plan_free(&invocation->plan);
    const WriteOptions options = {asked, is_short, arguments->option[OPTION_WRITE] != NULL};
    if (write_plan(invocation->project, &invocation->settings, options, &invocation->plan, error) &&
        check_all_is_linked(invocation, error)) {
        invocation->settings = invocation->plan.settings;
        return true;
    }
    if (arguments->option[OPTION_WRITE]) {
        error_prefix(error, "nothing was written: ");
        return false;
    }
    notes_add(&invocation->notes, "--write would refuse: %s", error->message);
    return true;
}

// The relative error allowed between the height read back and the height printed. It leaves room
// for the rounding of the written constants.
#define HEIGHT_TOLERANCE 1e-3

static bool report_reading(const Project *project, const Invocation *invocation, bool had_doubts,
                           FILE *stream, Error *error) {
    Settings read = project->settings;
    read.value[SET_HOLD] = invocation->settings.value[SET_HOLD];
    double height = metric_of(&read, METRIC_HEIGHT),
           expected = metric_of(&invocation->settings, METRIC_HEIGHT);
    fprintf(stream, "\nRead again, the game's jump is %s high.\n",
            format_length(&read, height).text);
    return fabs(height - expected) <= HEIGHT_TOLERANCE * expected || had_doubts ||
           FAIL(error, STATUS_NO_ANSWER,
                "the change was written, but the game now reaches %s, not %s%s%s",
                format_number(height).text, format_number(expected).text,
                project->doubts.count > 0 ? ": " : "",
                project->doubts.count > 0 ? project->doubts.items[0] : "");
}

// Describes the changes that have no link, and returns those to save in the settings file. Retime
// saves them, since its constants would be wrong at the old rate.
static SettingSet describe_unlinked(const Project *project, const Invocation *invocation,
                                    Text *out) {
    SettingSet changes = unlinked_changes(&project->settings, &invocation->settings);
    bool is_saved = project->settings_path && invocation->arguments->option[OPTION_TO];
    if (!changes)
        return 0;
    if (is_saved) {
        text_add(out, "Not linked, so saved in ");
        escape_for_terminal(out, project->settings_path);
        text_add(out, " and left for you to set in the game: ");
    } else {
        text_add(out, "Changed but not linked, so not written: ");
    }
    unlinked_changes_list(&invocation->settings, changes, out);
    text_add(out, ".\n");
    return is_saved ? changes : 0;
}

static bool write_once(Project *project, const Invocation *invocation, Error *error) {
    FILE *stream = invocation->format == FORMAT_TEXT ? stdout : stderr;
    Rewrite rewrite;
    Text changes = {0};
    const bool had_doubts = project->doubts.count > 0;
    bool ok = write_edits(project, &invocation->plan, &rewrite, error);
    const Edit *conflict = rewrite_conflict(&rewrite);
    if (ok && conflict)
        ok = FAIL(error, STATUS_NO_ANSWER,
                  "%s:%d has changed since it was read; nothing was written",
                  rewrite.path[conflict->file], conflict->line);
    rewrite_describe(&rewrite, &changes);
    SettingSet saved = describe_unlinked(project, invocation, &changes);
    ok = ok && write_apply(project, &invocation->plan, &rewrite, saved, error);
    if (ok)
        fprintf(stream, "%s%s\n%s", stream == stdout ? "\n" : "",
                rewrite.edit_count > 0 ? "Written:"
                                       : "Nothing to write: no linked constant changed.",
                text_string(&changes));
    ok = ok && (rewrite.edit_count == 0 || !project->has_jump ||
                report_reading(project, invocation, had_doubts, stream, error));
    text_free(&changes);
    rewrite_free(&rewrite);
    return ok;
}

// Retries when a file changed during the write. Each retry means that another writer finished, so
// MAX_TRIES writers can run at once.
bool write_finish(Project *project, const Invocation *invocation, Error *error) {
    enum { MAX_TRIES = 16 };
    for (int tries = 1; !write_once(project, invocation, error); tries++)
        if (error->code != ERROR_CHANGED || tries == MAX_TRIES)
            return false;
    return true;
}
