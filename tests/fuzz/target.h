// What libFuzzer calls, and what every target needs.
#ifndef JUMPTUNE_TESTS_FUZZ_TARGET_H
#define JUMPTUNE_TESTS_FUZZ_TARGET_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Stops the fuzzer, which then keeps the input, when a property does not hold.
static inline void require(bool holds) {
    if (!holds)
        abort();
}

#endif
