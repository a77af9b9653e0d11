#include "files/number_type.h"

#include <stdint.h>

// Where languages disagree on a type's sign, it is given the benefit of the doubt.
static const struct {
    const char *names;
    NumberType type;
} TYPES[] = {
    {" float double f32 f64 real real_t number decimal single ", {TYPE_FLOAT, 0}},
    {" int long unsigned signed uint ulong integer enum size_t int32_t int64_t uint32_t uint64_t"
     " int32 int64 i32 i64 isize s32 u32 u64 usize ",
     {TYPE_INTEGER, 0}},
    {" int8_t sbyte i8 s8 ", {TYPE_INTEGER, INT8_MAX}},
    {" uint8_t byte char u8 ", {TYPE_INTEGER, UINT8_MAX}},
    {" int16_t int16 i16 s16 ", {TYPE_INTEGER, INT16_MAX}},
    {" uint16_t ushort short u16 ", {TYPE_INTEGER, UINT16_MAX}},
};

NumberType number_type_named(const Source *source, Span word) {
    // This is asked of every word in a file, and most can be told from any type at a glance.
    enum { SHORTEST = 2, LONGEST = 8 };
    size_t length = word.end - word.start;
    for (int i = 0; i < COUNT_OF(TYPES) && length >= SHORTEST && length <= LONGEST; i++)
        if (source_word_is_among(source, word, TYPES[i].names))
            return TYPES[i].type;
    return (NumberType){TYPE_UNSTATED, 0};
}
