/// What a side's texture and flags mean, and how the texture lies on it.
#pragma once

#include "world/geometry.h"
#include "world/level.h"

typedef enum {
    WK_ROLE_PLAIN,
    WK_ROLE_HINT,   ///< Advice to a compiler: the brush is dropped.
    WK_ROLE_ORIGIN, ///< The brush only marks its entity's pivot.
} wk_surface_role;

typedef struct {
    wk_surface_role role;
    bool drawn;
    wk_face_kind kind;
    float opacity;
    uint32_t fill; ///< What this side would have its brush be; 0 if it leaves that to the others.
} wk_surface;

wk_surface wk_surface_of(const wk_map_side *side);
/// Sets the face's `u` and `v`, for points that are given about `pivot`.
void wk_project_texture(const wk_map_side *side, wk_dvec normal, wk_dvec pivot, wk_face *face);
