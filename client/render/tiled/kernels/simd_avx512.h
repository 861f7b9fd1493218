/// Sixteen lanes. The intrinsics must have been declared, so that a test can put emulated ones in their place.
#pragma once

#define LANES 16
#define OP(name) _mm512_##name
#define NATIVE_INTS __m512i
#define NATIVE_FLOATS __m512
#include "render/tiled/kernels/simd.h"

INLINE uint32_t negative_lanes(ints value) {
    return _mm512_movepi32_mask((__m512i)value);
}
INLINE uint32_t equal_lanes(ints a, ints b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}
INLINE void store_lanes(void *to, uint32_t lanes, ints value) {
    // A blend and a whole store: a later load need not wait for it, as it must for a masked store.
    _mm512_store_si512(to, _mm512_mask_blend_epi32((__mmask16)lanes, _mm512_load_si512(to), (__m512i)value));
}
INLINE void store_unless_negative(void *to, ints test, ints value) {
    _mm512_store_si512(
        to, _mm512_mask_blend_epi32(_mm512_movepi32_mask((__m512i)test), (__m512i)value, _mm512_load_si512(to)));
}
INLINE void store_where_greater(void *to, ints a, ints b, ints value) {
    store_lanes(to, _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b), value);
}
INLINE void store_packed(void *to, uint32_t lanes, ints value) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi32((__m512i)value, (__mmask16)lanes, (__m512i)value));
}
INLINE ints join_quads(const void *const *at) {
    __m512i joined = _mm512_castsi128_si512(_mm_loadu_si128(at[0]));
    joined = _mm512_inserti32x4(joined, _mm_loadu_si128(at[4]), 1);
    joined = _mm512_inserti32x4(joined, _mm_loadu_si128(at[8]), 2);
    return (ints)_mm512_inserti32x4(joined, _mm_loadu_si128(at[12]), 3);
}
INLINE void split_quads(void *const *at, ints value) {
    _mm_storeu_si128(at[0], _mm512_castsi512_si128((__m512i)value));
    _mm_storeu_si128(at[4], _mm512_extracti32x4_epi32((__m512i)value, 1));
    _mm_storeu_si128(at[8], _mm512_extracti32x4_epi32((__m512i)value, 2));
    _mm_storeu_si128(at[12], _mm512_extracti32x4_epi32((__m512i)value, 3));
}
INLINE ints repeat_quad(const void *from) {
    return (ints)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
}
INLINE ints look_up(const void *table, ints index) {
    return (ints)_mm512_permutexvar_epi32((__m512i)index, _mm512_castsi256_si512(_mm256_loadu_si256(table)));
}
INLINE ints gather(const void *table, const uint32_t *indices) {
    return (ints)_mm512_i32gather_epi32(_mm512_loadu_si512(indices), table, 4);
}
