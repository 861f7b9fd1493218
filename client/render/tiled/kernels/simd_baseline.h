/// Four lanes, on any processor: SIMDe gives each SSE4.1 operation in the best form that the target has.
#pragma once

#include <simde/x86/sse4.1.h>

#define LANES 4
#define OP(name) simde_mm_##name
#define NATIVE_INTS simde__m128i
#define NATIVE_FLOATS simde__m128
#include "render/tiled/kernels/simd.h"

INLINE uint32_t negative_lanes(ints value) {
    return simde_mm_movemask_ps((simde__m128)value);
}
INLINE uint32_t equal_lanes(ints a, ints b) {
    return negative_lanes(a == b);
}
INLINE ints repeat_quad(const void *from) {
    return (ints)simde_mm_loadu_si128(from);
}

INLINE void store_unless_negative(void *to, ints test, ints value) {
    const ints keep = test >> 31;
    simde_mm_storeu_si128(to, (simde__m128i)((repeat_quad(to) & keep) | (value & ~keep)));
}
INLINE void store_lanes(void *to, uint32_t lanes, ints value) {
    store_unless_negative(to, (same_ints((int32_t)lanes) & (ints){1, 2, 4, 8}) == 0, value);
}
INLINE void store_where_greater(void *to, ints a, ints b, ints value) {
    store_unless_negative(to, a <= b, value);
}
INLINE void store_packed(void *to, uint32_t lanes, ints value) {
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const int32_t item = value[lane];
        memcpy(to, &item, sizeof item);
        to = (int32_t *)to + (lanes >> lane & 1);
    }
}
INLINE ints join_quads(const void *const *at) {
    return repeat_quad(at[0]);
}
INLINE void split_quads(void *const *at, ints value) {
    simde_mm_storeu_si128(at[0], (simde__m128i)value);
}
INLINE int32_t item_of(const void *table, uint32_t index) {
    int32_t item;
    memcpy(&item, (const int32_t *)table + index, sizeof item);
    return item;
}
INLINE ints look_up(const void *table, ints index) {
    return (ints){item_of(table, index[0]), item_of(table, index[1]), item_of(table, index[2]),
                  item_of(table, index[3])};
}
INLINE ints gather(const void *table, const uint32_t *indices) {
    return look_up(table, repeat_quad(indices));
}
