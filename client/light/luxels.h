/// Where the luxels of a patch look for light.
#pragma once

#include "light/charts.h"

typedef struct {
    wk_vec3 point; ///< In the open, a little off the surface.
    wk_vec3 normal;
    /// The luxel whose light it takes: itself, unless it is inside a brush or too far from its face to show.
    int source;
    bool roomy; ///< The whole of its square is on the surface.
} wk_luxel;

/// Fills in the patch's luxels, row by row. False if none of them is in the open.
bool wk_place_luxels(const wk_level *level, const wk_patch *patch, wk_luxel luxels[WK_PATCH_LUXELS]);
/// As a luxel's `point`, at a position counted in luxels from the patch's first.
wk_vec3 wk_luxel_point(const wk_patch *patch, float x, float y);
