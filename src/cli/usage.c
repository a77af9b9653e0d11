#include "cli/usage.h"

#include "cli/command.h"
#include "settings/value_format.h"

#include <string.h>

enum { HELP_INDENT = 26, HELP_WIDTH = 80 };

static void add_entry(Text *out, const char *term, const char *help) {
    text_printf(out, "  %-*s ", HELP_INDENT - 3, term);
    for (int column = HELP_INDENT; *help;) {
        int length = (int)strcspn(help, " ");
        if (column > HELP_INDENT && column + 1 + length >= HELP_WIDTH) {
            text_printf(out, "\n%*s", HELP_INDENT, "");
            column = HELP_INDENT;
        }
        text_printf(out, "%s%.*s", column > HELP_INDENT ? " " : "", length, help);
        column += length + (column > HELP_INDENT);
        help += length + (help[length] == ' ');
    }
    text_add_char(out, '\n');
}

static void add_setting_help(Text *out, SettingId id) {
    const Setting *setting = setting_at(id);
    Text help = {0};
    text_add(&help, setting->help);
    if (setting->choices) {
        text_add(&help, ": ");
        names_join(&help, setting->choices, ", ");
    }
    text_printf(&help, " [%s]", format_value(id, setting->initial).text);
    add_entry(out, phrase("--%s", setting->name).text, help.bytes);
    text_free(&help);
}

static void add_option_help(Text *out, const Option *option) {
    Text help = {0};
    // Name the commands, except for export and solve, whose headings already do.
    if (option->commands && option->topic != TOPIC_EXPORT && strcmp(option->commands, "solve") != 0)
        text_printf(&help, "%s: ", option->commands);
    text_add(&help, option->help);
    if (option == option_at(OPTION_LANG)) {
        text_add(&help, ": ");
        names_join(&help, option->choices, ", ");
    }
    add_entry(out, phrase("--%s %s", option->name, option->argument ? option->argument : "").text,
              help.bytes);
    text_free(&help);
}

static const char *topic_heading(Topic topic) {
    switch (topic) {
    case TOPIC_OPENING:
        return "Where the jump comes from";
    case TOPIC_SAVING:
        return "Keeping it";
    case TOPIC_LOGS:
        return "Checking it";
    case TOPIC_SOLVE:
        return "For solve and retime";
    case TOPIC_OUTPUT:
        return "What is shown";
    case TOPIC_EXPORT:
        return "For export";
    case TOPIC_OTHER:
    case TOPIC_COUNT:
        break;
    }
    return "Other options";
}

static void add_help(Text *out) {
    text_add(out,
             "jumptune tunes a platformer's jump, with the height the game really reaches.\n\n");
    add_entry(out, "jumptune .", "open this folder's game on the tuning screen");
    add_entry(out, "jumptune scan .", "print its jump, and where each number is");
    add_entry(out, "jumptune fit run.log", "find the jump in positions that a game printed");
    add_entry(out, "jumptune --view 2", "the lesson");
    text_add(out, "  jumptune solve . --height 64 --write\n");
    add_entry(out, "", "change the game's constants to reach 64");
    text_add(
        out,
        "\nUsage: jumptune [OPTION]... [FILE]           the tuning screen\n"
        "       jumptune COMMAND [OPTION]... [FILE]\n"
        "FILE is a game's folder or source file, or a settings file (NAME.jump).\n\nCommands:\n");
    for (int i = 0; command_at(i); i++)
        add_entry(out, phrase("%s%s", command_at(i)->name, command_at(i)->operands).text,
                  command_at(i)->help);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        text_printf(out, "\n%s:\n", topic_heading(topic));
        for (OptionId id = 0; id < OPTION_COUNT; id++)
            if (option_at(id)->topic == topic)
                add_option_help(out, option_at(id));
    }
    text_add(out, "\nEach setting below takes a value; its default is in brackets.\n");
    for (Group group = 0; group < GROUP_COUNT; group++) {
        text_printf(out, "\n%s:\n", group_name(group));
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (setting_at(id)->group == group)
                add_setting_help(out, id);
    }
    text_add(out,
             "\nValues look like 6.5, 7/32, '$680', 0.3s, 2.5tiles or 5body.\n"
             "More: man jumptune; man 5 jumptune for files; man 7 jumptune for the physics.\n");
}

// A setting or an OptionId as an Option, indexed as in any_option_name_at.
static Option any_option(int index) {
    if (index >= SETTING_COUNT)
        return *option_at((OptionId)(index - SETTING_COUNT));
    const Setting *setting = setting_at((SettingId)index);
    return (Option){TOPIC_OTHER, setting->name, "VALUE", setting->help, NULL, setting->choices};
}

static void add_bash(Text *out) {
    text_add(out,
             "# bash completion for jumptune\n_jumptune() {\n"
             "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words\n"
             "    [[ $word == = ]] && word=\n"
             "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD-2]}\n"
             "    case $option in\n");
    for (int i = 0; any_option_name_at(i); i++) {
        Option option = any_option(i);
        if (!option.argument)
            continue;
        text_printf(out, "    --%s) words='", option.name);
        if (option.choices)
            names_join(out, option.choices, " ");
        text_add(out, "' ;;\n");
    }
    text_add(out, "    *) [[ $word == -* ]] && words='--");
    names_join(out, any_option_name_at, " --");
    text_add(out, "'\n       [[ $word != -* && $COMP_CWORD == 1 ]] && words='");
    names_join(out, command_name_at, " ");
    // The bash of macOS is 3.2, which has no mapfile.
    text_add(out, "' ;;\n    esac\n    COMPREPLY=()\n"
                  "    while IFS= read -r word; do COMPREPLY+=(\"$word\"); done < <(compgen -W "
                  "\"$words\" -- \"$word\")\n}\n"
                  "complete -o default -F _jumptune jumptune\n");
}

static void add_zsh(Text *out) {
    text_add(out, "#compdef jumptune\n_arguments -S \\\n");
    for (int i = 0; any_option_name_at(i); i++) {
        Option option = any_option(i);
        text_printf(out, "  \"*--%s%s[%s]", option.name, option.argument ? "=" : "", option.help);
        if (option.choices) {
            text_printf(out, ":%s:(", option.name);
            names_join(out, option.choices, " ");
            text_add_char(out, ')');
        } else if (option.argument) {
            text_printf(out, ":%s:%s", option.name,
                        strcmp(option.argument, "FILE") == 0 ? "_files" : " ");
        }
        text_add(out, "\" \\\n");
    }
    text_add(out, "  '1:command or file:{_alternative \"commands:command:(");
    names_join(out, command_name_at, " ");
    text_add(out, ")\" files:file:_files}' \\\n  '*:file:_files'\n");
}

bool usage_text(const Arguments *arguments, Text *out) {
    if (arguments->option[OPTION_HELP])
        add_help(out);
    else if (arguments->option[OPTION_VERSION])
        text_add(out, "jumptune " PACKAGE_VERSION "\n");
    else if (arguments->option[OPTION_COMPLETION])
        (strcmp(option_at(OPTION_COMPLETION)->choices(arguments->choice[OPTION_COMPLETION]),
                "bash") == 0
             ? add_bash
             : add_zsh)(out);
    return out->length > 0;
}
