/// From view space to the screen: the frustum's five planes and the perspective divide.
#pragma once

#include "fixed/state.h"

enum { WK_FX_PLANES = 5 };

/// Negative outside the plane. Planes 0 to 3 are the sides, and 4 is the near one.
static inline int64_t wk_fx_plane_distance(const wk_fx_scene *scene, wk_fx_vec v, int plane) {
    if (plane == 4)
        return (int64_t)v.z - WK_FX_NEAR;
    const int64_t across = (plane < 2 ? (int64_t)v.x * scene->zoom_x : (int64_t)v.y * scene->zoom_y) >> WK_FX_BITS;
    return plane % 2 ? v.z - across : v.z + across;
}

/// A bit for each plane that the point is outside.
static inline unsigned wk_fx_outside(const wk_fx_scene *scene, wk_fx_vec v) {
    unsigned planes = 0;
#pragma GCC unroll 5
    for (int plane = 0; plane < WK_FX_PLANES; plane++)
        planes |= (unsigned)(wk_fx_plane_distance(scene, v, plane) < 0) << plane;
    return planes;
}

/// For a point inside the frustum.
static inline wk_fx_vec wk_fx_project(const wk_fx_scene *scene, wk_fx_vec v) {
    const int32_t nearness = wk_fx_nearness(v.z);
    // From 0 to 2^25 across the frame.
    const int64_t x = (((int64_t)v.x * scene->zoom_x >> WK_FX_BITS) * nearness + WK_FX_NEARNESS) >> 20;
    const int64_t y = (((int64_t)v.y * scene->zoom_y >> WK_FX_BITS) * nearness + WK_FX_NEARNESS) >> 20;
    return (wk_fx_vec){(wk_fx)(x * scene->width >> 13), (wk_fx)(y * scene->height >> 13), nearness};
}

/// Clips and projects in place; there must be room for WK_FX_MAX_CLIPPED corners. Returns how many are left, 0 if
/// the polygon is out of sight or faces away.
int wk_fx_clip(const wk_fx_scene *scene, wk_fx_corner *corners, int count, bool two_sided);

typedef enum { WK_FX_OUTSIDE, WK_FX_CROSSING, WK_FX_INSIDE } wk_fx_overlap;
wk_fx_overlap wk_fx_sphere_in_view(const wk_fx_scene *scene, wk_fx_sphere sphere);

/// Pixels from `left` and `top` up to, and not including, `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} wk_fx_rectangle;
/// Holds every pixel that the sphere can cover.
wk_fx_rectangle wk_fx_sphere_on_screen(const wk_fx_scene *scene, wk_fx_sphere sphere);
