/// Eight lanes.
#pragma once

#include <immintrin.h>

#define LANES 8
#define OP(name) _mm256_##name
#define NATIVE_INTS __m256i
#define NATIVE_FLOATS __m256
#include "render/tiled/kernels/simd.h"

INLINE uint32_t negative_lanes(ints value) {
    return _mm256_movemask_ps((__m256)value);
}
INLINE uint32_t equal_lanes(ints a, ints b) {
    return negative_lanes(a == b);
}
INLINE void store_unless_negative(void *to, ints test, ints value) {
    _mm256_store_ps(to, _mm256_blendv_ps((__m256)value, _mm256_load_ps(to), (__m256)test));
}
INLINE void store_lanes(void *to, uint32_t lanes, ints value) {
    store_unless_negative(to, (ints)((uints)same_ints((int32_t)~lanes) << (uints){31, 30, 29, 28, 27, 26, 25, 24}),
                          value);
}
INLINE void store_where_greater(void *to, ints a, ints b, ints value) {
    _mm256_store_si256(to, _mm256_blendv_epi8(_mm256_load_si256(to), (__m256i)value, (__m256i)(a > b)));
}
INLINE void store_packed(void *to, uint32_t lanes, ints value) {
    static const int32_t orders[16][4] = {{},  {},     {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                          {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const __m256 packed = _mm256_permutevar_ps(
        (__m256)value, _mm256_loadu2_m128i((const void *)orders[lanes >> 4 & 15], (const void *)orders[lanes & 15]));
    _mm256_storeu2_m128((float *)to + __builtin_popcount(lanes & 15), to, packed);
}
INLINE ints join_quads(const void *const *at) {
    return (ints)_mm256_loadu2_m128i(at[4], at[0]);
}
INLINE void split_quads(void *const *at, ints value) {
    _mm256_storeu2_m128i(at[4], at[0], (__m256i)value);
}
INLINE ints repeat_quad(const void *from) {
    return (ints)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
}
INLINE ints look_up(const void *table, ints index) {
    return (ints)_mm256_permutevar8x32_epi32(_mm256_loadu_si256(table), (__m256i)index);
}
INLINE ints gather(const void *table, const uint32_t *indices) {
    // The gather instruction is slower than this on most processors that stop at AVX2.
#define LANE(lane) _mm256_broadcast_ss((const float *)table + indices[lane])
    const __m256 low =
        _mm256_blend_ps(_mm256_blend_ps(LANE(0), LANE(1), 0x02), _mm256_blend_ps(LANE(2), LANE(3), 0x08), 0x0c);
    const __m256 high =
        _mm256_blend_ps(_mm256_blend_ps(LANE(4), LANE(5), 0x20), _mm256_blend_ps(LANE(6), LANE(7), 0x80), 0xc0);
#undef LANE
    return (ints)_mm256_blend_ps(low, high, 0xf0);
}
