// Picks the screen or a command, and turns a failure into one line and an exit status.
#include "base/escape.h"
#include "cli/command.h"
#include "cli/usage.h"
#include "tui/screen.h"

#include <signal.h>
#include <stdio.h>

static bool run_command(const Command *command, const Arguments *arguments, Error *error) {
    Project project;
    if (command->needs_no_project)
        return command_run(command, arguments, NULL, error);
    const bool ok = project_open(&arguments->request, &project, error) &&
                    command_run(command, arguments, &project, error);
    project_free(&project);
    return ok;
}

static bool run_screen(const Arguments *arguments, Error *error) {
    const ScreenOptions options = {.view = arguments->choice[OPTION_VIEW],
                                   .mouse = !arguments->option[OPTION_NO_MOUSE],
                                   .save_path = arguments->option[OPTION_SAVE],
                                   .log_path = arguments->option[OPTION_LOG],
                                   .log_column = arguments->option[OPTION_COLUMN]};
    const ScreenResult result = screen_run(&arguments->request, options, error);
    if (result != SCREEN_UNAVAILABLE)
        return result == SCREEN_DONE;
    return run_command(command_at(names_find(command_name_at, "plot")), arguments, error);
}

static bool open_and_run(const Arguments *arguments, Error *error) {
    Text usage = {0};
    if (usage_text(arguments, &usage)) {
        fputs(usage.bytes, stdout);
        text_free(&usage);
        return true;
    }
    if (arguments->command)
        return run_command(arguments->command, arguments, error);
    return run_screen(arguments, error);
}

int main(int argc, char **argv) {
    // Ignore these signals, so that the write fails instead and the error can be handled.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Arguments arguments;
    Error error;
    bool ok = arguments_parse(argc - 1, argv + 1, &arguments, &error) &&
              open_and_run(&arguments, &error) && output_flush(&error);
    if (ok)
        return STATUS_OK;
    Text line = {0};
    escape_for_terminal(&line, error.message);
    fflush(stdout);
    if (line.length > 0)
        fprintf(stderr, "jumptune: %s\n", line.bytes);
    text_free(&line);
    return (int)error.status;
}
