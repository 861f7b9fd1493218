/// Shadow rays over terrain. They need only a yes or a no, which is many times cheaper than a sweep's answer.
#pragma once

#include "world/terrain.h"

/// The box around all of the terrain that is solid.
wk_box wk_terrain_solid(const wk_terrain *terrain);
/// True if any of the way from `from` to `from + travel` is in the terrain.
bool wk_terrain_blocks(const wk_terrain *terrain, wk_vec3 from, wk_vec3 travel);
