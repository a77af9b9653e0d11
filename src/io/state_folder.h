// The folder for what the program keeps between runs: $XDG_STATE_HOME/jumptune.
#ifndef JUMPTUNE_IO_STATE_FOLDER_H
#define JUMPTUNE_IO_STATE_FOLDER_H

#include "base/text.h"

void state_folder_append(Text *path);

// Makes the folders that a file's path needs. Errors are ignored: writing the file then fails, and
// reports the cause.
void state_folder_prepare(char *path);

// Appends a name that no other file has, and that sorts after the names made before it.
void state_folder_append_new_name(Text *path);

#endif
