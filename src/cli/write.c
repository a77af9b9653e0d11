#include "cli/write.h"

#include "base/escape.h"
#include "design/shorten.h"
#include "io/diff.h"
#include "io/path.h"
#include "session/unlinked.h"
#include "session/write/patch.h"
#include "session/write/preview.h"
#include "settings/format.h"
#include "settings/scale.h"
#include "settings/value_format.h"

#include <limits.h>
#include <stdlib.h>

bool arguments_ask_for_edits(const Arguments *arguments) {
    return arguments->option[OPTION_WRITE] || arguments->choice[OPTION_FORMAT] == FORMAT_DIFF;
}

// With one source file and its constants named by links, the doubts are about a reading that is not
// used.
static bool links_replace_reading(const Arguments *arguments, const Project *project) {
    const bool is_force_read =
        project_read_settings(project) & ~project->stated & setting_bit(SET_FORCE);
    return links_any(&project->links) && !is_force_read && !arguments->option[OPTION_LOG] &&
           !(project->game_path && path_is_folder(project->game_path));
}

bool write_check(const Project *project, Error *error) {
    if (subject_lacks_number(project))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--write: the game has no number for the jump %.60s; add the launch to the "
                    "game, or link it with --jump NAME=FILE:CONSTANT",
                    project->subject);
    if (!project_can_write(project))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--write needs a game's folder, or a linked constant such as --link "
                    "force=player.h:JUMP_FORCE");
    return true;
}

static bool check_doubts(const Invocation *invocation, Error *error) {
    const Project *project = invocation->project;
    const Doubt *doubt = write_find_doubt(invocation->write);
    if (!doubt || !arguments_ask_for_edits(invocation->arguments))
        return true;
    if (links_replace_reading(invocation->arguments, project))
        return true;
    return FAIL(error, STATUS_NO_ANSWER,
                "there is a doubt; --despite-doubts writes all the same: %s", doubt->text);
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

// Retime saves the changes that have no link, since its constants would be wrong at the old rate.
static SettingSet settings_to_save(const Invocation *invocation) {
    const bool saves =
        invocation->project->settings_path && invocation->arguments->option[OPTION_TO];
    return saves ? ~(SettingSet)0 : 0;
}

// The new rate of retime is exempt: the user sets that in the game.
static bool check_all_is_linked(const Invocation *invocation, Error *error) {
    const Settings *before = &invocation->project->settings, *after = &invocation->settings;
    SettingSet left_out = invocation->write->intent.unwritten;
    if (invocation->arguments->option[OPTION_TO])
        left_out &= ~setting_bit(SET_RATE);
    if (!unlinked_changes_matter(before, after, left_out))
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

static bool check_corrections(const Invocation *invocation, Error *error) {
    Text names = {0};
    if (!invocation->write->intent.corrections)
        return true;
    unlinked_changes_list(&invocation->settings, invocation->write->intent.corrections, &names);
    error_set(error, STATUS_NO_ANSWER,
              "the settings file says %s, which the game's files contradict; remove that, or "
              "write with --despite-doubts",
              names.bytes);
    text_free(&names);
    return false;
}

static bool parse_left_out(const Arguments *arguments, FileLines *places, Error *error) {
    for (int i = 0; i < arguments->left_out_count; i++) {
        const char *text = arguments->left_out[i];
        const char *colon = strrchr(text, ':');
        char *end = NULL;
        const long line = colon ? strtol(colon + 1, &end, 10) : 0;
        if (line <= 0 || line > INT_MAX || *end)
            return FAIL(error, STATUS_BAD_INPUT, "leave-out: \"%.200s\" should be FILE:LINE", text);
        LIST_ADD(*places, (FileLine){symbol_from_span(text, (size_t)(colon - text)), (int)line});
    }
    return true;
}

static SettingSet asked_settings(const Invocation *invocation) {
    const Arguments *arguments = invocation->arguments;
    SettingSet asked = invocation->settings.given;
    if (arguments->option[OPTION_FOR])
        asked |= setting_bit((SettingId)arguments->choice[OPTION_FOR]);
    if (arguments->option[OPTION_TO])
        asked |= setting_bit(SET_RATE);
    return asked;
}

// A short number that the user typed stays as it is.
static void shorten_unlinked(Invocation *invocation) {
    Settings *settings = &invocation->settings;
    SettingSet which = unlinked_changes(&invocation->project->settings, settings);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const bool is_asked = asked_settings(invocation) & setting_bit(id);
        if (setting_is_about_play(id) || (is_asked && is_short_number(settings->value[id].number)))
            which &= ~setting_bit(id);
    }
    shorten_settings(settings, which);
}

static bool prepare(Invocation *invocation, Error *error) {
    const Arguments *arguments = invocation->arguments;
    invocation->write = memory_zeroed(1, sizeof *invocation->write);
    if (!write_prepare(invocation->project, &invocation->request, invocation->write, error))
        return false;
    if (arguments->option[OPTION_DESPITE_DOUBTS])
        return true;
    return check_doubts(invocation, error) && check_corrections(invocation, error) &&
           check_all_is_linked(invocation, error);
}

static void drop_write(Invocation *invocation) {
    if (invocation->write)
        write_free(invocation->write);
    free(invocation->write);
    invocation->write = NULL;
}

// Calc and retime give the figures of the settings as they were asked for, and leave those of the
// game's own numbers to the preview.
static bool shows_written_settings(const Invocation *invocation) {
    const Arguments *arguments = invocation->arguments;
    if (arguments_ask_for_edits(arguments) || arguments->option[OPTION_SHORT])
        return true;
    return invocation->project->has_jump && arguments->command->run == run_solve;
}

const Reading *invocation_reading(const Invocation *invocation) {
    if (invocation->write && shows_written_settings(invocation))
        return &invocation->write->result.reading;
    return &invocation->project->reading;
}

static bool needs_write(const Invocation *invocation) {
    const Arguments *arguments = invocation->arguments;
    if (!arguments->command || !strstr(option_at(OPTION_WRITE)->commands, arguments->command->name))
        return false;
    if (!project_can_write(invocation->project))
        return false;
    if (shows_written_settings(invocation))
        return true;
    return invocation->format == FORMAT_TEXT &&
           project_has_unwritten(invocation->project, &invocation->settings);
}

static bool show_patch(Invocation *invocation, const Patch *patch, Error *error) {
    const Jump jump = settings_jump(&invocation->settings);
    if (!jump.model->launches && jump.window == 1)
        notes_add(&invocation->notes,
                  "for so high a tap the push lasts one frame, so release-gravity alone lowers the "
                  "tap; a lower one gives a longer push");
    if (patch->caution)
        notes_add(&invocation->notes, "%s", patch->caution);
    const bool is_doubted = patch->doubt && !invocation->arguments->option[OPTION_DESPITE_DOUBTS];
    if (patch->obstacle || is_doubted) {
        const char *reason =
            patch->obstacle
                ? patch->obstacle
                : symbol_printf("--despite-doubts makes a patch, but there is a doubt: %s",
                                patch->doubt);
        text_add(&invocation->out, patch->lines.bytes);
        error_set(&invocation->failure, STATUS_NO_ANSWER,
                  "these lines are for you to place and to check: %s", reason);
        return true;
    }
    notes_add(&invocation->notes,
              "read with this patch, the game's jump is %s high, with its apex on frame %s, and a "
              "tap is %s",
              format_length(&invocation->settings, patch->figures.of[METRIC_HEIGHT]).text,
              format_number(patch->figures.of[METRIC_APEX]).text,
              format_length(&invocation->settings, patch->figures.of[METRIC_MIN_HEIGHT]).text);
    return diff_format(&patch->drafts, &invocation->out, error);
}

// A write changes only numbers.
static bool prepare_patch(Invocation *invocation, Error *error) {
    static const char ADVICE[] =
        "the game's jump is fixed, so this needs new lines; --format diff prints them as a patch";
    if (invocation->arguments->option[OPTION_WRITE])
        return FAIL(error, STATUS_NO_ANSWER, "nothing was written: %s", ADVICE);
    if (invocation->format != FORMAT_DIFF) {
        notes_add(&invocation->notes, "%s", ADVICE);
        return true;
    }
    Patch patch;
    const bool ok = patch_make(invocation->project, &invocation->request, &patch, error) &&
                    show_patch(invocation, &patch, error);
    patch_free(&patch);
    return ok;
}

bool invocation_prepare_write(Invocation *invocation, Error *error) {
    const Arguments *arguments = invocation->arguments;
    WriteRequest *request = &invocation->request;
    if (arguments->option[OPTION_SHORT])
        shorten_unlinked(invocation);
    if (!needs_write(invocation))
        return true;
    request->settings = invocation->settings;
    request->asked = asked_settings(invocation);
    request->is_short = arguments->option[OPTION_SHORT] != NULL;
    request->leaves_others = arguments->choice[OPTION_OTHERS] == OTHERS_LEAVE;
    request->despite_doubts = arguments->option[OPTION_DESPITE_DOUBTS] != NULL;
    request->saved = settings_to_save(invocation);
    if (arguments->command->run != run_calc)
        write_request_keep_height(request, &invocation->project->reading,
                                  &invocation->project->settings);
    if (!parse_left_out(arguments, &request->left_out, error))
        return false;
    if (patch_is_needed(invocation->project, &invocation->settings))
        return prepare_patch(invocation, error);
    if (prepare(invocation, error)) {
        if (shows_written_settings(invocation))
            invocation->settings = invocation->write->result.judged;
        return true;
    }
    drop_write(invocation);
    if (arguments_ask_for_edits(arguments)) {
        error_prefix(error, "nothing was written: ");
        return false;
    }
    notes_add(&invocation->notes, "--write would refuse: %s", error->message);
    return true;
}

static void describe_unlinked(const Write *write, Text *out) {
    if (!write->intent.unwritten)
        return;
    if (write->request.saved) {
        text_add(out, "Not linked, so saved in ");
        escape_for_terminal(out, write->project->settings_path);
        text_add(out, " and left for you to set in the game: ");
    } else {
        text_add(out, "Changed but not linked, so not written: ");
    }
    unlinked_changes_list(&write->request.settings, write->intent.unwritten, out);
    text_add(out, ".\n");
}

void invocation_describe_write(const Invocation *invocation, bool is_made, Text *out) {
    const Write *write = invocation->write;
    const bool has_edits = edits_count(&write->edits) > 0;
    if (invocation->format == FORMAT_TEXT)
        text_add_char(out, '\n');
    if (!has_edits)
        text_add(out, "Nothing to write: no number of the game's has to change.\n");
    else
        text_add(out, is_made ? "Written:\n" : "--write would change:\n");
    preview_edits(write, out);
    describe_unlinked(write, out);
    if (!has_edits)
        return;
    text_add_char(out, '\n');
    preview_figures(write, out);
    text_add(out, is_made ? "\nRead again, " : "\nRead with these changes, ");
    preview_height(write, out);
    text_add_char(out, '\n');
}

static void note_files_outside(Invocation *invocation) {
    const Drafts *drafts = &invocation->write->edits.drafts;
    bool is_outside = false;
    for (int i = 0; i < drafts->count; i++) {
        char *path = path_from_here(drafts->items[i].path);
        is_outside |= drafts->items[i].replacements.count > 0 && strncmp(path, "../", 3) == 0;
        free(path);
    }
    if (is_outside)
        notes_add(&invocation->notes, "patch and git refuse a path that starts with ../, so make "
                                      "the diff in a folder that holds the game");
}

bool invocation_show_write(Invocation *invocation, Error *error) {
    if (!invocation->write)
        return true;
    if (invocation->format == FORMAT_DIFF) {
        note_files_outside(invocation);
        return diff_format(&invocation->write->edits.drafts, &invocation->out, error);
    }
    const bool has_edits = edits_count(&invocation->write->edits) > 0;
    if (has_edits && invocation->format == FORMAT_TEXT &&
        !invocation->arguments->option[OPTION_WRITE])
        invocation_describe_write(invocation, false, &invocation->out);
    return true;
}

// Prepares it again when a file changed meanwhile. Each retry means that another writer finished,
// so MAX_TRIES writers can run at once.
bool invocation_commit_write(Invocation *invocation, Error *error) {
    enum { MAX_TRIES = 16 };
    for (int tries = 1; !write_commit(invocation->write, error); tries++) {
        if (error->code != ERROR_CHANGED || tries == MAX_TRIES)
            return false;
        drop_write(invocation);
        if (!prepare(invocation, error)) {
            error_prefix(error, "nothing was written: ");
            return false;
        }
    }
    return true;
}

void invocation_free_write(Invocation *invocation) {
    drop_write(invocation);
    free(invocation->request.left_out.items);
}

void print_after_change(FILE *stream, const Text *text) {
    fputs(text_string(text), stream);
    fflush(stream);
    clearerr(stream);
}
