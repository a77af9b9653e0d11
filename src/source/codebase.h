// All the files of a project, with an index of which scripts define, assign and use each name.
#ifndef JUMPTUNE_SOURCE_CODEBASE_H
#define JUMPTUNE_SOURCE_CODEBASE_H

#include "base/error.h"
#include "base/map.h"
#include "source/tree.h"

enum {
    SCRIPT_LIMIT_MEBIBYTES = 1,   // a longer script is generated, and is left out
    SCRIPTS_LIMIT_MEBIBYTES = 32, // of all of them
    SCENES_LIMIT_MEBIBYTES = 1024
};

enum { NO_FILE = -1 };

typedef struct {
    char *path;
    Symbol stem; // its name up to the last dot
    size_t size;
    const Language *language; // NULL for a file that is neither script nor data
    bool is_script;
    bool stands_alone; // a PICO-8 cartridge that includes no other file
    bool is_used;      // its tree or text has been asked for
    Text text;
    Tree tree;
} CodeFile;

typedef enum { NAME_DEFINED, NAME_ASSIGNED, NAME_USED } NameRole;

typedef struct {
    int file;
    int next; // 0 after the last
} Mention;

typedef struct {
    char *root; // NULL when there is only the one file
    int entry;  // the file that was named; NO_FILE for a folder
    LIST_OF(CodeFile) files;
    LIST_OF(Mention) mentions;
    Map first_mention;
    bool has_scene_index; // an engine has added its scenes to the index
    size_t parsed_bytes;  // of the scripts whose trees are kept
} Codebase;

// Called once for each script. The tree may be freed afterwards.
typedef void ScriptVisitor(void *context, const CodeFile *file);

// Lists the project that `path` is or belongs to. Free it even on failure.
bool codebase_open(const char *path, Codebase *codebase, Error *error);

// Parses every script, and makes the index.
void codebase_index(Codebase *codebase, ScriptVisitor *visit, void *context);
void codebase_free(Codebase *codebase);

// A script's statements, which last as long as the codebase. Empty if it cannot be read.
Node *codebase_tree(Codebase *codebase, int file);

// Any file's text, newly read. Empty if it cannot be read, or is binary.
Text codebase_read(const Codebase *codebase, int file);

void codebase_mention(Codebase *codebase, Symbol name, NameRole role, int file);

enum { MAX_MENTIONS = 48 };

typedef struct {
    int file[MAX_MENTIONS];
    int count;
} FileSet;

// The scripts in which the name has that role, in the language of `near` and nearest to it first.
FileSet codebase_mentions(const Codebase *codebase, Symbol name, NameRole role, int near);

// The file whose path ends with `tail`, in whole parts, and is nearest to `near`; or NO_FILE.
int codebase_find_file(const Codebase *codebase, const char *tail, int near);

// The script that an import names, such as "./player", "src.player" or "res://player.gd".
int codebase_find_module(const Codebase *codebase, const char *module, int from);

#endif
