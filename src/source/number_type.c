#include "source/number_type.h"

#include "base/common.h"

// Folded names. Where languages disagree on a type's sign, it is given the benefit of the doubt.
static const struct {
    const char *names;
    NumberType type;
} TYPES[] = {
    {"float f32 single", {TYPE_FLOAT, 0, true}},
    {"double f64 real realt number decimal", {TYPE_FLOAT, 0, false}},
    {"int long unsigned signed uint ulong integer enum sizet int32t int64t uint32t uint64t "
     "int32 int64 i32 i64 isize s32 u32 u64 usize",
     {TYPE_INTEGER, 0, false}},
    {"int8t sbyte i8 s8", {TYPE_INTEGER, INT8_MAX, false}},
    {"uint8t byte char u8", {TYPE_INTEGER, UINT8_MAX, false}},
    {"int16t int16 i16 s16", {TYPE_INTEGER, INT16_MAX, false}},
    {"uint16t ushort short u16", {TYPE_INTEGER, UINT16_MAX, false}},
};

NumberType number_type_named(Symbol name) {
    for (int i = 0; i < COUNT_OF(TYPES) && name; i++)
        if (symbol_among(symbol_folded(name), TYPES[i].names))
            return TYPES[i].type;
    return (NumberType){TYPE_UNSTATED, 0, false};
}
