/// Small tools over the wide types.
#pragma once

#include "render/tiled/tile.h"

/// Vectors in a block of pixels, or in any sixteen things.
#define PARTS (WK_BLOCK_PIXELS / LANES)
#define ALL_LANES ((1u << LANES) - 1)
#define WHOLE_BLOCK 0xffffu
#define EACH_PART(part) \
    UNROLLED            \
    for (int part = 0; part < PARTS; part++)

INLINE ints load_ints(const void *from) {
    ints value;
    memcpy(&value, from, sizeof value);
    return value;
}
INLINE floats load_floats(const float *from) {
    return (floats)load_ints(from);
}
INLINE void store_ints(void *to, ints value) {
    memcpy(to, &value, sizeof value);
}
INLINE void store_floats(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}
INLINE floats to_floats(ints value) {
    return __builtin_convertvector(value, floats);
}
INLINE floats magnitude(floats value) {
    return (floats)((ints)value & INT32_MAX);
}
INLINE floats clamp_floats(floats value, float low, float high) {
    return min_floats(max_floats(value, same_floats(low)), same_floats(high));
}
INLINE ints clamp_ints(ints value, int32_t low, int32_t high) {
    return min_ints(max_ints(value, same_ints(low)), same_ints(high));
}
INLINE ints shift_up(ints value, int bits) {
    return (ints)((uints)value << bits);
}
INLINE ints shift_down(ints value, int bits) {
    return (ints)((uints)value >> bits);
}
INLINE ints pair_words(ints low, ints high) {
    return (low & 0xffff) | shift_up(high, 16);
}
INLINE words same_pairs(uint32_t low, uint32_t high) {
    return (words)same_ints((int32_t)((low & 0xffff) | high << 16));
}

/// Starts loading the bytes that lie `ahead` of a place. They need not exist.
INLINE void prefetch(const void *place, size_t ahead, size_t bytes, bool to_write) {
    UNROLLED
    for (size_t at = 0; at < bytes; at += 64)
        if (to_write)
            __builtin_prefetch((const void *)((uintptr_t)place + ahead + at), 1);
        else
            __builtin_prefetch((const void *)((uintptr_t)place + ahead + at));
}

/// `first`, `first` + 1 and so on.
INLINE ints counting_from(int first) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(numbers) + first;
}
/// Where a part's lanes lie in a square of 4 by 4.
INLINE ints columns_of(int part) {
    return counting_from(part * LANES) & 3;
}
INLINE ints rows_of(int part) {
    return counting_from(part * LANES) >> 2;
}
/// The lanes that hold one of `count` things, in the vector that starts at `first`.
INLINE uint32_t lanes_below(int count, int first) {
    return ALL_LANES >> (LANES - WK_MIN(count - first, LANES));
}

INLINE void transpose(ints rows[4]) {
    const ints a = interleave_low(rows[0], rows[1]), b = interleave_high(rows[0], rows[1]);
    const ints c = interleave_low(rows[2], rows[3]), d = interleave_high(rows[2], rows[3]);
    rows[0] = low_halves(a, c);
    rows[1] = high_halves(a, c);
    rows[2] = low_halves(b, d);
    rows[3] = high_halves(b, d);
}

/// Each lane reads four values from its own address.
INLINE void load_columns(ints columns[4], const void *const at[LANES]) {
    UNROLLED
    for (int i = 0; i < 4; i++)
        columns[i] = join_quads(at + i);
    transpose(columns);
}

/// Each lane writes four values, `stride` bytes after the last lane's.
INLINE void store_columns(void *first, size_t stride, ints a, ints b, ints c, ints d) {
    ints columns[4] = {a, b, c, d};
    void *at[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = (char *)first + lane * stride;
    transpose(columns);
    UNROLLED
    for (int i = 0; i < 4; i++)
        split_quads(at + i, columns[i]);
}

INLINE int32_t least_lane(ints value) {
    value = min_ints(value, high_halves(value, value));
    value = min_ints(value, high_halves(interleave_low(value, value), interleave_low(value, value)));
    int32_t least = value[0];
    UNROLLED
    for (int quad = 1; quad < QUADS; quad++)
        least = WK_MIN(least, value[quad * 4]);
    return least;
}

typedef struct {
    int32_t least, most;
} int_range;

/// Positive floats are ordered as their bits are, so this serves them too.
INLINE int_range range_of(const void *values, int vectors) {
    ints least = load_ints(values), most = least;
    for (int i = 1; i < vectors; i++) {
        least = min_ints(least, load_ints((const ints *)values + i));
        most = max_ints(most, load_ints((const ints *)values + i));
    }
    return (int_range){least_lane(least), ~least_lane(~most)};
}

typedef struct {
    floats x, y, z;
} wide_vec3;

INLINE wide_vec3 load_vec3(const float *rows, size_t stride) {
    return (wide_vec3){load_floats(rows), load_floats(rows + stride), load_floats(rows + 2 * stride)};
}
INLINE wide_vec3 offset_from(wide_vec3 point, wk_vec3 origin) {
    return (wide_vec3){point.x - origin.x, point.y - origin.y, point.z - origin.z};
}
INLINE floats dot_with(wide_vec3 a, wk_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
INLINE floats wide_dot(wide_vec3 a, wide_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// A plane in each lane.
typedef struct {
    floats x, y, start;
} wide_plane;

INLINE wide_plane widen(wk_plane plane) {
    return (wide_plane){same_floats(plane.x), same_floats(plane.y), same_floats(plane.start)};
}
INLINE floats plane_at(wide_plane plane, floats x, floats y) {
    return plane.x * x + plane.y * y + plane.start;
}

/// The square of the longer side of a pixel's footprint in u and v, doubled. Its binary exponent, halved, is the
/// nearest mip level.
INLINE floats footprint_of(wide_plane u, wide_plane v, wide_plane z, floats x, floats y, floats w) {
    const floats here_u = plane_at(u, x, y) * w, here_v = plane_at(v, x, y) * w;
    const floats u_x = u.x - here_u * z.x, v_x = v.x - here_v * z.x, u_y = u.y - here_u * z.y, v_y = v.y - here_v * z.y;
    return max_floats(u_x * u_x + v_x * v_x, u_y * u_y + v_y * v_y) * (w * w * 2);
}
INLINE wide_plane scale_plane(wide_plane plane, float factor) {
    return (wide_plane){plane.x * factor, plane.y * factor, plane.start * factor};
}
