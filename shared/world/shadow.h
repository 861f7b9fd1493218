/// Rays for baking light. Terrain and the world's opaque brushes cast shadows; entities, liquids, masked and unseen
/// brushes do not. Start rays a little off the surface: one that starts inside a brush is blocked.
#pragma once

#include "world/level.h"

/// True if nothing lies between the two points.
bool wk_light_reaches(const wk_level *level, wk_vec3 from, wk_vec3 to);
/// True if a ray along the unit vector meets a sky brush, or leaves the level, before anything stops it.
bool wk_sky_reaches(const wk_level *level, wk_vec3 from, wk_vec3 direction);
