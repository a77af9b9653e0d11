// All the files of a project, with an index of which scripts define, assign and use each name.
#ifndef JUMPTUNE_SOURCE_CODEBASE_H
#define JUMPTUNE_SOURCE_CODEBASE_H

#include "base/error.h"
#include "base/map.h"
#include "io/draft.h"
#include "source/tree.h"
#include "source/watch.h"

enum {
    SCRIPT_LIMIT_MEBIBYTES = 1,   // a longer script is assumed to be generated, and is skipped
    SCRIPTS_LIMIT_MEBIBYTES = 32, // all scripts together; bounds the time spent parsing
    SCENES_LIMIT_MEBIBYTES = 1024 // all scenes together; they are searched, not parsed
};

enum { NO_FILE = -1 };

typedef struct {
    char *path;
    Symbol stem; // its name up to the last dot
    size_t size;
    const Language *language; // NULL for a file that is neither script nor data
    bool is_script;
    bool stands_alone; // a PICO-8 cartridge that includes no other file
    bool has_main;     // so it is not of one program with any other file that has
    bool has_value_index;
    bool is_output; // a build makes it; see build_output.h
    Text text;
    Tree tree;
} CodeFile;

typedef enum { NAME_DEFINED, NAME_ASSIGNED, NAME_USED } NameRole;

// One entry in the linked list of files that have a given name in a given role.
typedef struct {
    int file;
    int next; // index in `mentions`; 0 after the last
} Mention;

// One entry in the linked list of the values that a file gives a name.
typedef struct {
    Node *node;
    int next; // index in `values`; 0 after the last
} GivenValue;

// Files by their indexes. The array lasts as long as the codebase.
typedef struct {
    const int *file;
    int count;
} FileSet;

// A limit that kept part of the project from being read.
typedef struct {
    int file;
    const char *reason; // follows the file's name; NULL if no limit was reached
} LimitReached;

typedef struct {
    char *root;           // NULL when there is only the one file
    int entry;            // the file that was named; NO_FILE for a folder
    const Drafts *drafts; // read in place of their files; may be NULL
    Watch watch;
    LIST_OF(CodeFile) files;
    LIST_OF(Mention) mentions;
    Map first_mention;
    LIST_OF(GivenValue) values;
    Map first_value;
    bool has_scene_index;    // an engine has added its scenes to the index
    bool has_endless_scenes; // scenes within scenes are no longer followed
    LimitReached limit;      // the first
    size_t parsed_bytes;     // total size of the scripts whose trees are in memory

    // The results of codebase_mentions so far.
    LIST_OF(FileSet) sets;
    Map set_positions;
    Arena set_files;
} Codebase;

// Called once for each script. The tree may be freed afterwards.
typedef void ScriptVisitor(void *context, const CodeFile *file);

// Lists the files of the project that `path` is or belongs to. Free the codebase even on failure.
bool codebase_open(const char *path, const Drafts *drafts, Codebase *codebase, Error *error);

// Parses every script, and makes the index.
void codebase_index(Codebase *codebase, ScriptVisitor *visit, void *context);
void codebase_free(Codebase *codebase);

// A script's statements, which last as long as the codebase. Empty if it cannot be read.
Node *codebase_tree(Codebase *codebase, int file);

// Any file's text, newly read. Empty if it cannot be read, or is binary.
Text codebase_read(const Codebase *codebase, int file);

// Adds to the index that `file` has the name in that role.
void codebase_mention(Codebase *codebase, Symbol name, NameRole role, int file);

// Records that a limit kept the file, or what it leads to, from being read.
void codebase_reach_limit(Codebase *codebase, int file, const char *reason);

bool codebase_has_scenes(const Codebase *codebase);

// Whether `from` can use the names in `other`. A PICO-8 cartridge with no #include shares none.
bool codebase_can_see(const Codebase *codebase, int from, int other);

// The files in which the name has that role, nearest to the file `near` first. Unless `near` is
// NO_FILE, only files in its language are included.
FileSet codebase_mentions(Codebase *codebase, Symbol name, NameRole role, int near);

// The index in `values` of the first value that the file gives the name; 0 for none.
int codebase_first_value(Codebase *codebase, Symbol name, int file);

// The file nearest to `near` whose last path components are `tail`; or NO_FILE.
int codebase_find_file(const Codebase *codebase, const char *tail, int near);

// The script that an import names, such as "./player", "src.player" or "res://player.gd".
int codebase_find_module(const Codebase *codebase, const char *module, int from);

#endif
