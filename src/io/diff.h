// Drafts as a unified diff, for `patch -p1` or `git apply`.
#ifndef JUMPTUNE_IO_DIFF_H
#define JUMPTUNE_IO_DIFF_H

#include "io/draft.h"

// Paths are from the current folder. Fails for a file in UTF-16, which a diff cannot hold.
bool diff_format(const Drafts *drafts, Text *out, Error *error);

#endif
