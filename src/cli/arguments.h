// Parses the command line. The options that are settings come from the table of settings.
#ifndef JUMPTUNE_CLI_ARGUMENTS_H
#define JUMPTUNE_CLI_ARGUMENTS_H

#include "session/project.h"

typedef enum {
    OPTION_PRESET,
    OPTION_LINK,
    OPTION_ASSUME,
    OPTION_JUMP,
    OPTION_DT,
    OPTION_LEVEL,
    OPTION_SOLID,
    OPTION_START,
    OPTION_LOG,
    OPTION_COLUMN,
    OPTION_EXPECT,
    OPTION_SAVE,
    OPTION_WRITE,
    OPTION_DESPITE_DOUBTS,
    OPTION_LEAVE_OUT,
    OPTION_OTHERS,
    OPTION_SHORT,
    OPTION_RESUME,
    OPTION_FORMAT,
    OPTION_VIEW,
    OPTION_NO_MOUSE,
    OPTION_SIZE,
    OPTION_WORKSHEET,
    OPTION_ANSWERS,
    OPTION_SEED,
    OPTION_HEIGHT,
    OPTION_APEX,
    OPTION_AIRTIME,
    OPTION_MIN_HEIGHT,
    OPTION_DISTANCE,
    OPTION_LIKE,
    OPTION_FOR,
    OPTION_TO,
    OPTION_LANG,
    OPTION_Y,
    OPTION_ONLY,
    OPTION_DEMO,
    OPTION_COMPLETION,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} OptionId;

// In the order that the help lists them.
typedef enum {
    TOPIC_OPENING,
    TOPIC_SAVING,
    TOPIC_LOGS,
    TOPIC_SOLVE,
    TOPIC_OUTPUT,
    TOPIC_EXPORT,
    TOPIC_OTHER,
    TOPIC_COUNT
} Topic;

typedef struct {
    Topic topic;
    const char *name;
    const char *argument; // NULL for a switch
    const char *help;
    const char *commands; // those that take it, such as "calc, solve"; NULL for all
    NameAt *choices;
} Option;

typedef struct Command Command;

enum { MAX_LEFT_OUT = 100 };

// The choices of --others.
enum { OTHERS_KEEP, OTHERS_LEAVE };

typedef struct {
    const Command *command; // NULL for the screen
    Request request;
    const char *option[OPTION_COUNT]; // NULL if absent; "" for a switch
    int choice[OPTION_COUNT];         // 0 if absent
    const char *sweep[2];
    int sweep_count;
    const char *left_out[MAX_LEFT_OUT];
    int left_out_count;
    const char *log_operand; // the LOG of "fit LOG"
    Phrase rate;             // from --dt; the request points to it
} Arguments;

const Option *option_at(OptionId id);

// Every option's name: the settings first, and then each OptionId. NULL past the last.
const char *any_option_name_at(int index);

// The result points into `words`.
bool arguments_parse(int count, char *const *words, Arguments *arguments, Error *error);

#endif
