/// The wide types, and the operations that every instruction set spells alike. An instruction set's header defines
/// LANES, OP(name), NATIVE_INTS and NATIVE_FLOATS, includes this, and then defines what is declared at the end.
#pragma once

#include <stdint.h>
#include <string.h>

#define INLINE [[gnu::always_inline]] static inline
#define UNROLLED _Pragma("GCC unroll 16")
/// A quad is four lanes. Shuffles and interleaves never cross one.
#define QUADS (LANES / 4)

typedef int32_t ints __attribute__((vector_size(LANES * 4)));
typedef uint32_t uints __attribute__((vector_size(LANES * 4)));
typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int16_t words __attribute__((vector_size(LANES * 4)));

#define BINARY(name, type, native, instruction)             \
    INLINE type name(type a, type b) {                      \
        return (type)OP(instruction)((native)a, (native)b); \
    }
BINARY(min_ints, ints, NATIVE_INTS, min_epi32)
BINARY(max_ints, ints, NATIVE_INTS, max_epi32)
BINARY(max_words, ints, NATIVE_INTS, max_epi16)
// These two give `b` if either is not a number.
BINARY(min_floats, floats, NATIVE_FLOATS, min_ps)
BINARY(max_floats, floats, NATIVE_FLOATS, max_ps)
BINARY(interleave_low, ints, NATIVE_INTS, unpacklo_epi32)
BINARY(interleave_high, ints, NATIVE_INTS, unpackhi_epi32)
BINARY(low_halves, ints, NATIVE_INTS, unpacklo_epi64)
BINARY(high_halves, ints, NATIVE_INTS, unpackhi_epi64)
BINARY(interleave_low_bytes, ints, NATIVE_INTS, unpacklo_epi8)
BINARY(interleave_high_bytes, ints, NATIVE_INTS, unpackhi_epi8)
BINARY(shuffle_bytes, ints, NATIVE_INTS, shuffle_epi8)
// The sum of the products of a lane's two signed words.
BINARY(dot_words, ints, NATIVE_INTS, madd_epi16)
// The sum of the products of a word's two bytes: unsigned in `a`, signed in `b`.
BINARY(dot_bytes, words, NATIVE_INTS, maddubs_epi16)
// a * b / 65536, unsigned.
BINARY(multiply_high, words, NATIVE_INTS, mulhi_epu16)
// a * b / 32768, signed and rounded.
BINARY(multiply_rounded, words, NATIVE_INTS, mulhrs_epi16)
// These saturate, as unsigned numbers.
BINARY(subtract_words, words, NATIVE_INTS, subs_epu16)
BINARY(subtract_bytes, ints, NATIVE_INTS, subs_epu8)
BINARY(add_bytes, ints, NATIVE_INTS, adds_epu8)
BINARY(narrow_to_bytes, words, NATIVE_INTS, packus_epi16)

INLINE ints round_floats(floats value) {
    return (ints)OP(cvtps_epi32)((NATIVE_FLOATS)value);
}
INLINE floats square_roots(floats value) {
    return (floats)OP(sqrt_ps)((NATIVE_FLOATS)value);
}
INLINE ints same_ints(int32_t value) {
    return (ints)OP(set1_epi32)(value);
}
INLINE floats same_floats(float value) {
    return (floats)OP(set1_ps)(value);
}

/// A bit for each lane.
INLINE uint32_t negative_lanes(ints value);
INLINE uint32_t equal_lanes(ints a, ints b);
/// Memory is aligned. Lanes that are not stored keep what they held.
INLINE void store_unless_negative(void *to, ints test, ints value);
INLINE void store_where_greater(void *to, ints a, ints b, ints value);
INLINE void store_lanes(void *to, uint32_t lanes, ints value);
/// Stores the chosen lanes side by side. It may write a whole vector.
INLINE void store_packed(void *to, uint32_t lanes, ints value);
/// Quad q comes from, or goes to, `at[q * 4]`.
INLINE ints join_quads(const void *const *at);
INLINE void split_quads(void *const *at, ints value);
INLINE ints repeat_quad(const void *from);
/// From a table of eight.
INLINE ints look_up(const void *table, ints index);
INLINE ints gather(const void *table, const uint32_t *indices);
