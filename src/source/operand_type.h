// The numbers that an assembler will take in place of an operand.
#ifndef JUMPTUNE_SOURCE_OPERAND_TYPE_H
#define JUMPTUNE_SOURCE_OPERAND_TYPE_H

#include "source/source.h"

// By the directive or instruction on its line, and for an equate by the lines that use it.
// `size` is that of its present value.
NumberType operand_type(const Source *source, const Definition *definition, double size);

#endif
