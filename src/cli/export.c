// The export command: source code for the jump.
#include "export/export.h"
#include "cli/command.h"

#include <string.h>

bool run_export(Invocation *invocation, Error *error) {
    const Arguments *arguments = invocation->arguments;
    Study study;
    if (!arguments->option[OPTION_LANG]) {
        Text languages = {0};
        names_join(&languages, syntax_name_at, ", ");
        error_set(error, STATUS_BAD_INPUT, "export needs --lang, one of %s", languages.bytes);
        text_free(&languages);
        return false;
    }
    ExportOptions options = {
        .syntax = syntax_at(arguments->choice[OPTION_LANG]),
        .y_down =
            arguments->option[OPTION_Y]
                ? strcmp(option_at(OPTION_Y)->choices(arguments->choice[OPTION_Y]), "down") == 0
                : project_is_y_down(invocation->project),
        .only_constants = arguments->option[OPTION_ONLY] != NULL,
        .demo = arguments->option[OPTION_DEMO] != NULL};
    if (options.syntax->integer_variant && !settings_is_off(&invocation->settings, SET_SUBPIXELS))
        notes_add(&invocation->notes, "this code is in floats; --lang %s is in whole subpixels",
                  options.syntax->integer_variant);
    return invocation_study(invocation, &study, error) &&
           export_code(&study, options, &invocation->out, error);
}
