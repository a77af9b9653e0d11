// Telling the files that a build makes from those that people write.
#ifndef JUMPTUNE_SOURCE_BUILD_OUTPUT_H
#define JUMPTUNE_SOURCE_BUILD_OUTPUT_H

#include "source/folder.h"

// Sets `is_output` for each file that is in dist, out or build, that tsconfig.json or a
// .gitignore calls output, or that has a TypeScript file of its name beside it.
void build_output_mark(const char *root, FolderFiles *files);

#endif
