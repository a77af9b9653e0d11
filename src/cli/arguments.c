#include "cli/arguments.h"

#include "cli/command.h"
#include "export/syntax.h"
#include "level/find.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/preset.h"

#include <string.h>
#include <unistd.h>

static const char *format_name(int index) {
    static const char *const NAMES[] = {
        [FORMAT_TEXT] = "text", [FORMAT_CSV] = "csv",   [FORMAT_JSON] = "json",
        [FORMAT_SVG] = "svg",   [FORMAT_DIFF] = "diff", NULL};
    return NAMES[index];
}

static const char *view_name(int index) {
    static const char *const NAMES[] = {"1", "2", "3", "4", "5", "6", NULL};
    return NAMES[index];
}

static const char *direction_name(int index) {
    static const char *const NAMES[] = {"up", "down", NULL};
    return NAMES[index];
}

static const char *others_name(int index) {
    static const char *const NAMES[] = {[OTHERS_KEEP] = "keep", [OTHERS_LEAVE] = "leave", NULL};
    return NAMES[index];
}

static const char *part_name(int index) {
    return index == 0 ? "constants" : NULL;
}

static const char *shell_name(int index) {
    static const char *const NAMES[] = {"bash", "zsh", NULL};
    return NAMES[index];
}

static const char SCREEN[] = "the screen", DRAWING_COMMANDS[] = "plot, reach and levels";

static const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_PRESET] = {TOPIC_OPENING, "preset", "NAME", "start from a published game's jump", NULL,
                       preset_name_at},
    [OPTION_LINK] = {TOPIC_OPENING, "link", "LINK",
                     "take a setting from source: force=player.h:JUMP", NULL, NULL},
    [OPTION_ASSUME] = {TOPIC_OPENING, "assume", "NAME=VALUE", "settle a doubt about a game's code",
                       NULL, NULL},
    [OPTION_JUMP] = {TOPIC_OPENING, "jump", "NAME", "another jump, such as a spring; or new", NULL,
                     NULL},
    [OPTION_DT] = {TOPIC_OPENING, "dt", "TIME", "the rate, as a time step: 1/120, 0.015 or 15ms",
                   NULL, NULL},
    [OPTION_LEVEL] = {TOPIC_OPENING, "level", "FILE", "one level, in place of all the game's", NULL,
                      NULL},
    [OPTION_SOLID] = {TOPIC_OPENING, "solid", "NAMES", "a level's solid layers or characters", NULL,
                      NULL},
    [OPTION_START] = {TOPIC_OPENING, "start", "X,Y", "the tile that the player starts in", NULL,
                      NULL},
    [OPTION_LOG] = {TOPIC_LOGS, "log", "FILE", "compare with the positions that a game printed",
                    NULL, NULL},
    [OPTION_COLUMN] = {TOPIC_LOGS, "column", "NAME|N", "which of the log's columns is the height",
                       NULL, NULL},
    [OPTION_EXPECT] = {TOPIC_LOGS, "expect", "TEST", "what must hold, such as 'height >= 3.5tiles'",
                       "check", NULL},
    [OPTION_SAVE] = {TOPIC_SAVING, "save", "FILE", "write a settings file", NULL, NULL},
    [OPTION_WRITE] = {TOPIC_SAVING, "write", NULL, "put changed constants back",
                      "calc, solve, retime", NULL},
    [OPTION_DESPITE_DOUBTS] = {TOPIC_SAVING, "despite-doubts", NULL,
                               "write, or pass a check, despite doubts",
                               "calc, solve, retime, check", NULL},
    [OPTION_LEAVE_OUT] = {TOPIC_SAVING, "leave-out", "FILE:LINE",
                          "do not change that copy of a number", "calc, solve, retime", NULL},
    [OPTION_OTHERS] = {TOPIC_SAVING, "others", "keep|leave",
                       "retune the other jumps to their heights, or not", "calc, solve, retime",
                       others_name},
    [OPTION_SHORT] = {TOPIC_SAVING, "short", NULL,
                      "the fewest digits that reach the target within 0.01 %",
                      "calc, solve, retime", NULL},
    [OPTION_RESUME] = {TOPIC_OPENING, "resume", NULL, "restore tuning that a lost connection left",
                       NULL, NULL},
    [OPTION_FORMAT] = {TOPIC_OUTPUT, "format", "FORMAT",
                       "text, csv or json; svg for a picture; diff for a write", NULL, format_name},
    [OPTION_VIEW] = {TOPIC_OUTPUT, "view", "1..6", "the view to open", SCREEN, view_name},
    [OPTION_NO_MOUSE] = {TOPIC_OUTPUT, "no-mouse", NULL, "leave the mouse to the terminal", SCREEN,
                         NULL},
    [OPTION_SIZE] = {TOPIC_OUTPUT, "size", "80x24", "columns and rows", "plot", NULL},
    [OPTION_WORKSHEET] = {TOPIC_OUTPUT, "worksheet", NULL, "print exercises", "explain", NULL},
    [OPTION_ANSWERS] = {TOPIC_OUTPUT, "answers", NULL, "print the worked answers", "explain", NULL},
    [OPTION_SEED] = {TOPIC_OUTPUT, "seed", "N", "another set of exercises", "explain", NULL},
    [OPTION_HEIGHT] = {TOPIC_SOLVE, "height", "HEIGHT", "the height to reach", "solve", NULL},
    [OPTION_APEX] = {TOPIC_SOLVE, "apex", "DURATION", "the time to the top", "solve", NULL},
    [OPTION_AIRTIME] = {TOPIC_SOLVE, "airtime", "DURATION", "the time to the landing", "solve",
                        NULL},
    [OPTION_MIN_HEIGHT] = {TOPIC_SOLVE, "min-height", "HEIGHT", "the height of a one-frame tap",
                           "solve", NULL},
    [OPTION_DISTANCE] = {TOPIC_SOLVE, "distance", "DISTANCE", "how far the jump carries", "solve",
                         NULL},
    [OPTION_LIKE] = {TOPIC_SOLVE, "like", "PRESET", "its arc and timing, at your height", "solve",
                     preset_name_at},
    [OPTION_FOR] = {TOPIC_SOLVE, "for", "SETTING", "the setting to change", "solve",
                    setting_name_at},
    [OPTION_TO] = {TOPIC_SOLVE, "to", "RATE", "the new frame rate", "retime", NULL},
    [OPTION_LANG] = {TOPIC_EXPORT, "lang", "LANG", "the language", "export", syntax_name_at},
    [OPTION_Y] = {TOPIC_EXPORT, "y", "up|down", "which way y points", "export", direction_name},
    [OPTION_ONLY] = {TOPIC_EXPORT, "only", "constants", "leave the step function out", "export",
                     part_name},
    [OPTION_DEMO] = {TOPIC_EXPORT, "demo", NULL, "add an entry point that prints the trace",
                     "export", NULL},
    [OPTION_COMPLETION] = {TOPIC_OTHER, "completion", "SHELL", "print completion for bash or zsh",
                           NULL, shell_name},
    [OPTION_HELP] = {TOPIC_OTHER, "help", NULL, "print this help", NULL, NULL},
    [OPTION_VERSION] = {TOPIC_OTHER, "version", NULL, "print the version", NULL, NULL},
};

const Option *option_at(OptionId id) {
    return &OPTIONS[id];
}

const char *any_option_name_at(int index) {
    if (index < SETTING_COUNT)
        return setting_name_at(index);
    return index - SETTING_COUNT < OPTION_COUNT ? OPTIONS[index - SETTING_COUNT].name : NULL;
}

static bool store_option(Arguments *arguments, OptionId id, const char *value, Error *error) {
    const Option *option = &OPTIONS[id];
    Request *request = &arguments->request;
    arguments->option[id] = value;
    if (id == OPTION_LINK && request->link_count == SETTING_COUNT)
        return FAIL(error, STATUS_BAD_INPUT, "--link is given more often than there are settings");
    if (id == OPTION_LINK)
        request->links[request->link_count++] = value;
    if (id == OPTION_EXPECT && request->expected_count == COUNT_OF(request->expected))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--expect can be given %d times; put the rest in a settings file",
                    COUNT_OF(request->expected));
    if (id == OPTION_ASSUME && !request_assume(request, value, error))
        return false;
    if (id == OPTION_EXPECT)
        request->expected[request->expected_count++] = value;
    if (id == OPTION_LEAVE_OUT && arguments->left_out_count == COUNT_OF(arguments->left_out))
        return FAIL(error, STATUS_BAD_INPUT, "--leave-out can be given %d times",
                    COUNT_OF(arguments->left_out));
    if (id == OPTION_LEAVE_OUT)
        arguments->left_out[arguments->left_out_count++] = value;
    return !option->choices ||
           names_choose(option->choices, option->name, value, &arguments->choice[id], error);
}

// Returns how many words it took, or 0 on failure.
static int parse_option(const char *word, const char *next, Arguments *arguments, Error *error) {
    const char *name_start = strcmp(word, "-h") == 0 ? "help" : word + strspn(word, "-");
    size_t length = strcspn(name_start, "=");
    Phrase name = phrase("%.*s", (int)(length < 60 ? length : 60), name_start);
    int index =
        word[1] == '-' || name_start != word + 1 ? names_find(any_option_name_at, name.text) : -1;
    if (index < 0) {
        const char *nearest = names_nearest(any_option_name_at, name.text);
        return FAIL(error, STATUS_BAD_INPUT, "unknown option %.*s%s; %s", (int)(name_start - word),
                    word, name.text,
                    nearest ? phrase("did you mean --%s?", nearest).text
                            : "jumptune --help lists them");
    }
    const char *attached = name_start[length] == '=' ? name_start + length + 1 : NULL;
    bool is_switch = index >= SETTING_COUNT && !OPTIONS[index - SETTING_COUNT].argument;
    if (is_switch && attached)
        return FAIL(error, STATUS_BAD_INPUT, "--%s takes no value", name.text);
    if (!is_switch && !attached && (!next || strncmp(next, "--", 2) == 0))
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value", name.text);

    const char *value = is_switch ? "" : attached ? attached : next;
    if (index < SETTING_COUNT)
        arguments->request.options.text[index] = value;
    else if (!store_option(arguments, (OptionId)(index - SETTING_COUNT), value, error))
        return 0;
    return is_switch || attached ? 1 : 2;
}

static bool parse_operand(const char *word, bool may_be_command, Arguments *arguments,
                          Error *error) {
    int command = may_be_command && !arguments->command ? names_find(command_name_at, word) : -1;
    bool is_file = access(word, F_OK) == 0;
    if (command >= 0) {
        arguments->command = command_at(command);
    } else if (arguments->command && arguments->command->run == run_sweep && strchr(word, '=') &&
               !is_file) {
        if (arguments->sweep_count == COUNT_OF(arguments->sweep))
            return FAIL(error, STATUS_BAD_INPUT,
                        "sweep takes one or two NAME=VALUES, and \"%.60s\" is a third", word);
        arguments->sweep[arguments->sweep_count++] = word;
    } else if (may_be_command && !arguments->command && !is_file && !strpbrk(word, "./")) {
        const char *nearest = names_nearest(command_name_at, word);
        return FAIL(error, STATUS_BAD_INPUT, "unknown command or file \"%.60s\"; %s", word,
                    nearest ? phrase("did you mean %s?", nearest).text
                            : "jumptune --help lists the commands");
    } else if (arguments->command && arguments->command->run == run_fit &&
               !arguments->log_operand) {
        arguments->log_operand = word;
    } else if (arguments->request.file) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "one FILE at most, but found both \"%.200s\" and \"%.200s\"",
                    arguments->request.file, word);
    } else {
        arguments->request.file = word;
    }
    return true;
}

static bool check_options_suit_command(const Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    const char *name = command ? command->name : SCREEN;
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (arguments->option[id] && OPTIONS[id].commands && !strstr(OPTIONS[id].commands, name))
            return FAIL(error, STATUS_BAD_INPUT, "--%s is for %s, not for %s", OPTIONS[id].name,
                        OPTIONS[id].commands, name);
    for (int i = 0; command && command->needs_no_project && any_option_name_at(i); i++)
        if (i < SETTING_COUNT ? arguments->request.options.text[i]
                              : arguments->option[i - SETTING_COUNT])
            return FAIL(error, STATUS_BAD_INPUT, "%s takes a FILE and no option, but found --%s",
                        name, any_option_name_at(i));
    if (arguments->option[OPTION_COLUMN] && !arguments->option[OPTION_LOG])
        return FAIL(error, STATUS_BAD_INPUT, "--column needs a log");
    if (arguments->choice[OPTION_FORMAT] == FORMAT_SVG)
        return strstr(DRAWING_COMMANDS, name) ||
               FAIL(error, STATUS_BAD_INPUT, "format: only %s have svg", DRAWING_COMMANDS);
    if (arguments->choice[OPTION_FORMAT] == FORMAT_DIFF &&
        !strstr(OPTIONS[OPTION_WRITE].commands, name))
        return FAIL(error, STATUS_BAD_INPUT, "format: only %s have diff",
                    OPTIONS[OPTION_WRITE].commands);
    if (arguments->choice[OPTION_FORMAT] != FORMAT_TEXT && !(command && command->prints_data))
        return FAIL(error, STATUS_BAD_INPUT, "format: %s has only text; calc and trace have %s",
                    name, format_name(arguments->choice[OPTION_FORMAT]));
    return true;
}

static bool take_time_step(Arguments *arguments, Error *error) {
    const char **rate_text = &arguments->request.options.text[SET_RATE];
    double rate;
    if (*rate_text)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--dt and --rate say the same thing; give one of them");
    if (!parse_time_step(arguments->option[OPTION_DT], &rate, error))
        return false;
    arguments->rate = format_exact(rate);
    *rate_text = arguments->rate.text;
    return true;
}

static bool lists_jumps(const Arguments *arguments) {
    if (!arguments->command)
        return false;
    if (arguments->command->run == run_scan)
        return arguments->choice[OPTION_FORMAT] == FORMAT_TEXT;
    return arguments->command->run == run_jumps || arguments->command->run == run_levels ||
           arguments->command->run == run_plot;
}

bool arguments_parse(int count, char *const *words, Arguments *arguments, Error *error) {
    *arguments = (Arguments){0};
    bool options_ended = false;
    for (int i = 0, taken; i < count; i += taken) {
        const char *word = words[i];
        taken = 1;
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!options_ended && word[0] == '-' && word[1] != '\0')
            taken = parse_option(word, i + 1 < count ? words[i + 1] : NULL, arguments, error);
        else
            taken = parse_operand(word, !options_ended, arguments, error);
        if (taken == 0)
            return false;
    }
    // With --log, fit's first operand is FILE rather than LOG.
    if (!arguments->option[OPTION_LOG])
        arguments->option[OPTION_LOG] = arguments->log_operand;
    else if (arguments->log_operand &&
             !parse_operand(arguments->log_operand, false, arguments, error))
        return false;
    arguments->request.preset = arguments->option[OPTION_PRESET];
    arguments->request.level = arguments->option[OPTION_LEVEL];
    arguments->request.solid = arguments->option[OPTION_SOLID];
    arguments->request.start = arguments->option[OPTION_START];
    if (!arguments->request.level && arguments->request.file &&
        path_is_of_map(arguments->request.file)) {
        arguments->request.level = arguments->request.file;
        arguments->request.file = NULL;
    }
    arguments->request.jump = arguments->option[OPTION_JUMP];
    arguments->request.lists_jumps = lists_jumps(arguments);
    arguments->request.resume = arguments->option[OPTION_RESUME] != NULL;
    if (arguments->option[OPTION_DT] && !take_time_step(arguments, error))
        return false;
    return arguments->option[OPTION_HELP] || check_options_suit_command(arguments, error);
}
