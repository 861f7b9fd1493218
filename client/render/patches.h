/// A heightfield's meshlets are square patches. One that is flat enough for its distance is drawn with larger cells.
#pragma once

#include "render/meshlets.h"

/// Two bits each for a patch and its south, north, west and east sides: how often the cells there are doubled.
/// Zero is the full mesh.
typedef uint16_t wk_coarseness;

/// `eye` and `forward` are in the heightfield's space, and `error` is what may be wrong at a depth of one unit.
wk_coarseness wk_patch_coarseness(const wk_meshlets *patches, int index, wk_vec3 eye, wk_vec3 forward, float error);
/// Lists the triangles of a patch that is not drawn in full, and returns their count. They meet its neighbours'
/// exactly.
int wk_patch_triangles(wk_coarseness coarseness, uint32_t triangles[WK_MESHLET_TRIANGLES]);
