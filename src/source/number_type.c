#include "source/number_type.h"

#include "base/common.h"
#include "base/map.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

// Type names, folded (see symbol_folded). The parser renames "unsigned char" to uint8_t, and Java's
// byte to int8_t. A plain char is signed on most machines.
static const struct {
    const char *names;
    NumberType type;
} TYPES[] = {
    {"float f32 single", {.kind = TYPE_FLOAT, .storage = STORED_SINGLE}},
    {"double f64 real realt number", {.kind = TYPE_FLOAT}},
    {"decimal", {.kind = TYPE_FLOAT, .storage = STORED_DECIMAL}},
    {"int long signed integer enum int32t int64t int32 int64 i32 i64 isize s32",
     {.kind = TYPE_INTEGER}},
    {"unsigned uint ulong sizet uint32t uint64t uint32 uint64 u32 u64 usize",
     {.kind = TYPE_INTEGER, .is_unsigned = true}},
    {"int8t int8 sint8 sbyte char i8 s8",
     {.kind = TYPE_INTEGER, .low = INT8_MIN, .high = INT8_MAX}},
    {"uint8t uint8 byte uchar u8", {.kind = TYPE_INTEGER, .high = UINT8_MAX, .is_unsigned = true}},
    {"int16t int16 sint16 short i16 s16",
     {.kind = TYPE_INTEGER, .low = INT16_MIN, .high = INT16_MAX}},
    {"uint16t uint16 ushort u16", {.kind = TYPE_INTEGER, .high = UINT16_MAX, .is_unsigned = true}},
};

NumberType number_type_named(Symbol name) {
    static Map rows; // 1 + the row of each name that has been asked for; past the last for none
    if (!name)
        return (NumberType){.kind = TYPE_UNSTATED};
    int row = map_get(&rows, name, 0) - 1;
    if (row < 0) {
        row = 0;
        while (row < COUNT_OF(TYPES) && !symbol_among(symbol_folded(name), TYPES[row].names))
            row++;
        map_set(&rows, name, 0, row + 1);
    }
    return row < COUNT_OF(TYPES) ? TYPES[row].type : (NumberType){.kind = TYPE_UNSTATED};
}

NumberType number_type_with_range(int low, int high) {
    return (NumberType){.kind = TYPE_INTEGER, .low = low, .high = high, .is_unsigned = low >= 0};
}

NumberType number_types_intersect(NumberType a, NumberType b) {
    if (a.kind == TYPE_UNSTATED || b.kind == TYPE_UNSTATED)
        return a.kind == TYPE_UNSTATED ? b : a;
    if (a.high > 0 && b.high > 0)
        return number_type_with_range(max_int(a.low, b.low), min_int(a.high, b.high));
    if (a.high > 0 || b.high > 0)
        return a.high > 0 ? a : b;
    if (a.kind == TYPE_FLOAT && b.kind == TYPE_FLOAT)
        return a.storage == STORED_DOUBLE ? b : a;
    return a.kind == TYPE_FLOAT || b.is_unsigned ? b : a;
}

double storage_round(Storage storage, double value) {
    return storage == STORED_SINGLE        ? (double)(float)value
           : storage == STORED_FIXED_16_16 ? trunc(value * 65536) / 65536
                                           : value;
}

double storage_error(Storage storage, double value) {
    return storage == STORED_SINGLE        ? fabs(value) * FLT_EPSILON / 2
           : storage == STORED_FIXED_16_16 ? 1.0 / 65536
                                           : 0;
}
