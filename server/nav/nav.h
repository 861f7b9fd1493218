/// Finding the way over a level's floors, round whatever stands on them.
#pragma once

#include "world/sweep.h"

#include <welkin/path.h>

typedef struct wk_nav wk_nav;

/// The level must outlast the result.
wk_nav *wk_nav_create(const wk_level *level);
void wk_nav_destroy(wk_nav *nav);
/// Replaces what stands in the way.
void wk_nav_set_obstacles(wk_nav *nav, const wk_obstacle *obstacles, size_t count);
/// Sets how many floors may be searched before wk_nav_toward answers that it is not ready.
void wk_nav_allow(wk_nav *nav, int work);

// These do what <welkin/path.h> says of their namesakes. Points are finite.
wk_waypoint wk_nav_toward(wk_nav *nav, wk_vec3 from, wk_vec3 goal);
wk_vec3 wk_nav_slide(const wk_nav *nav, wk_vec3 from, wk_vec3 to);
wk_vec3 wk_nav_nearest(const wk_nav *nav, wk_vec3 point);
bool wk_nav_is_clear(const wk_nav *nav, wk_vec3 from, wk_vec3 to);
