// Finding the way on foot, for the server's code. Walkers go over terrain and the world's brushes, up steps and gentle
// slopes, and round cliffs, deep liquid and entities that are `WK_SOLID_BLOCKS` and at rest. Points are feet.
#pragma once

#include <welkin/class.h>

/// What a waypoint is.
typedef enum {
    WK_PATH_ON_THE_WAY, ///< A place to walk straight to, and then ask again
    WK_PATH_GOAL,       ///< The goal itself
    WK_PATH_NEAREST,    ///< As near as a walker can get to a goal that cannot be reached, such as a building
    WK_PATH_WAIT,       ///< Nothing yet: this tick's time for searching is spent, so ask again in the next
} wk_path_state;

/// The next leg of a walk.
typedef struct {
    wk_vec3 point;
    wk_path_state state;
} wk_waypoint;

/// Returns where to head next. Walkers with the same goal share one search, so give a group one goal until each can see
/// its own place. Ask again every second or so, since things get built. Where there is no ground, the way is straight.
WK_API wk_waypoint wk_path_toward(wk_world *world, wk_vec3 from, wk_vec3 goal);
/// Returns where a short step ends: on the ground, and turned along whatever is in its way.
WK_API wk_vec3 wk_path_step(wk_world *world, wk_vec3 from, wk_vec3 to);
/// Returns whether a walker can go straight from one point to the other. Give one point twice to test a place.
WK_API bool wk_path_is_clear(wk_world *world, wk_vec3 from, wk_vec3 to);
/// Returns the ground under the point if a walker can stand there, else the nearest such place if there is one close
/// by.
WK_API wk_vec3 wk_path_nearest(wk_world *world, wk_vec3 point);
/// Eases apart the entities of a class whose boxes overlap, and wakes those that it moves. Call it each tick from any
/// that is walking: only the first call of a tick does anything.
WK_API void wk_path_spread(wk_world *world, const char *classname, float seconds);
