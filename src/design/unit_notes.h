// Notes on numbers that were probably meant in other units. Each says what to type instead.
#ifndef JUMPTUNE_DESIGN_UNIT_NOTES_H
#define JUMPTUNE_DESIGN_UNIT_NOTES_H

#include "design/study.h"

void notes_on_meaning(const Study *study, Notes *notes);

#endif
