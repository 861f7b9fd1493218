/// Fixed-point arithmetic. Every function is defined for every argument that its comment allows.
#pragma once

#include <stdint.h>

/// 20.12: positions in units and in pixels.
typedef int32_t wk_fx;
#define WK_FX_BITS 12
#define WK_FX_ONE (1 << WK_FX_BITS)
/// Coordinates in a scene lie within this of zero (262,144 units), so three products of them fit 64 bits.
#define WK_FX_LIMIT ((1 << 30) - 1)

/// 8.24, where 12 bits would show: rotations, directions and shares from 0 to 1.
#define WK_FINE_BITS 24
#define WK_FINE_ONE (1 << WK_FINE_BITS)
/// No entry of a scene's matrices is larger.
#define WK_FINE_LIMIT (64 * WK_FINE_ONE - 1)

/// Logarithms count sixteenths.
#define WK_LOG_ONE 16

typedef struct {
    int32_t x, y, z;
} wk_fx_vec;

/// The rows are 8.24.
typedef struct {
    wk_fx_vec x, y, z;
} wk_fx_matrix;

static inline int64_t wk_fx_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline int64_t wk_fx_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t wk_fx_abs(int64_t a) {
    return a < 0 ? -a : a;
}
static inline int32_t wk_fx_clamp(int64_t value, int32_t low, int32_t high) {
    return (int32_t)wk_fx_max(low, wk_fx_min(value, high));
}
static inline int32_t wk_fx_saturate(int64_t value) {
    return wk_fx_clamp(value, -INT32_MAX, INT32_MAX);
}
/// `share` is 8.24, from 0 to 1.
static inline int32_t wk_fx_lerp(int32_t from, int32_t to, int32_t share) {
    return (int32_t)(from + (((int64_t)to - from) * share >> WK_FINE_BITS));
}
/// Rounds down, by less than 2.4 sixteenths. Zero counts as one.
static inline int wk_fx_log2(uint64_t value) {
    const int zeros = __builtin_clzll(value | 1);
    return (63 - zeros) * WK_LOG_ONE + (int)(value << zeros >> 59 & 15);
}

/// `fine` is 8.24 within WK_FINE_LIMIT, or twice that when `v` is within WK_FX_LIMIT. The result has the format of `v`.
static inline int64_t wk_fx_dot(wk_fx_vec fine, wk_fx_vec v) {
    return ((int64_t)fine.x * v.x + (int64_t)fine.y * v.y + (int64_t)fine.z * v.z) >> WK_FINE_BITS;
}
/// The arguments are limited as for wk_fx_dot.
static inline wk_fx_vec wk_fx_transform(const wk_fx_matrix *m, wk_fx_vec v) {
    return (wk_fx_vec){wk_fx_saturate(wk_fx_dot(m->x, v)), wk_fx_saturate(wk_fx_dot(m->y, v)),
                       wk_fx_saturate(wk_fx_dot(m->z, v))};
}
static inline wk_fx_vec wk_fx_sub(wk_fx_vec a, wk_fx_vec b) {
    return (wk_fx_vec){wk_fx_saturate((int64_t)a.x - b.x), wk_fx_saturate((int64_t)a.y - b.y),
                       wk_fx_saturate((int64_t)a.z - b.z)};
}
static inline wk_fx_matrix wk_fx_transpose(const wk_fx_matrix *m) {
    return (wk_fx_matrix){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}
/// `second` after `first`.
static inline wk_fx_matrix wk_fx_compose(const wk_fx_matrix *second, const wk_fx_matrix *first) {
    const wk_fx_matrix columns = wk_fx_transpose(first);
    return (wk_fx_matrix){wk_fx_transform(&columns, second->x), wk_fx_transform(&columns, second->y),
                          wk_fx_transform(&columns, second->z)};
}
