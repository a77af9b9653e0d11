// The range of numbers that an assembler accepts for an operand.
#ifndef JUMPTUNE_SOURCE_OPERAND_TYPE_H
#define JUMPTUNE_SOURCE_OPERAND_TYPE_H

#include "source/source.h"

// Judged by the directive or instruction on its line, and for an equate by the lines that use it.
// `magnitude` is the absolute value that it has now.
NumberType operand_type(const Source *source, const Definition *definition, double magnitude);

#endif
