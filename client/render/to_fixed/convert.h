/// From the scene's floats to the integer renderer's numbers. Whatever is out of range is clamped into it.
#pragma once

#include "base/memory.h"
#include "fixed/scene.h"
#include "render/meshlets.h"
#include "render/renderer.h"

/// `value` times `one`, rounded, within `limit` of zero. NaN gives the lowest.
static inline int32_t wk_quantise(double value, double one, int32_t limit) {
    const double scaled = value * one;
    return !(scaled > -limit) ? -limit : scaled >= limit ? limit : (int32_t)(scaled + (scaled < 0 ? -0.5 : 0.5));
}
static inline wk_fx_vec wk_quantise_vec(wk_vec3 v, double one, int32_t limit) {
    return (wk_fx_vec){wk_quantise(v.x, one, limit), wk_quantise(v.y, one, limit), wk_quantise(v.z, one, limit)};
}
static inline wk_fx wk_to_fx(double units) {
    return wk_quantise(units, WK_FX_ONE, WK_FX_LIMIT);
}
static inline wk_fx_vec wk_to_fx_position(wk_vec3 v) {
    return wk_quantise_vec(v, WK_FX_ONE, WK_FX_LIMIT);
}
static inline wk_fx_vec wk_to_fx_fine(wk_vec3 v) {
    return wk_quantise_vec(v, WK_FINE_ONE, WK_FINE_LIMIT);
}
static inline int32_t wk_to_fx_uv(double repeats) {
    return wk_quantise(repeats, WK_FX_UV_ONE, WK_FX_LIMIT);
}
static inline uint32_t wk_to_fx_color(wk_color color) {
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

typedef struct {
    wk_fx_mesh details[WK_MAX_DETAILS]; ///< As those of its meshlets.
    float magnification; ///< The vertices are this much larger than the original's: 12 bits would crush a small model.
} wk_converted_mesh;

typedef struct {
    wk_fx top;
    wk_fx heights[];
} wk_converted_heightfield;

// Each is converted at its first use and kept with the original. A nullptr texture gives nullptr.
const wk_fx_texture *wk_to_fx_texture(const wk_texture *texture);
const wk_converted_mesh *wk_to_fx_mesh(const wk_mesh *mesh);
const wk_converted_heightfield *wk_to_fx_heightfield(const wk_heightfield *field);

/// The result points into `arena`.
wk_fx_scene wk_to_fx_scene(wk_arena *arena, const wk_scene *scene, const wk_view *view,
                           const wk_render_options *options);
