// Hides what is not code, so that nothing in a comment or a string is mistaken for a constant.
#ifndef JUMPTUNE_FILES_MASK_H
#define JUMPTUNE_FILES_MASK_H

#include "base/text.h"
#include "files/language.h"

// Returns a new string with the same length and line ends, in which comments are spaces, strings
// are runs of '"', and a string that is a key has only lost its quotes.
char *mask_source(const Text *text, const Language *language);

#endif
