/// Terrain as collision sees it: each triangle is the top of a prism.
#pragma once

#include "world/hulls.h"

/// The z down to which a terrain is solid.
static inline float wk_terrain_bottom(const wk_terrain *terrain) {
    return WK_MIN(terrain->origin.z, terrain->bounds.min.z) - 64;
}

/// The highest point of each block of cells. Blocks of level 0 are one cell, and each level doubles their sides.
typedef struct wk_terrain_peaks {
    int top_level;
    struct {
        int columns, rows;
        float *heights;
    } levels[14];
} wk_terrain_peaks;

/// Records the terrain in the probe, and returns true, if it is met sooner than anything so far.
bool wk_probe_terrain(wk_probe *probe, const wk_terrain *terrain);
