/// Walking an entity to a place by way of <welkin/path.h>.
#pragma once

#include <welkin/welkin.h>

/// Zeroed is ready to set out.
typedef struct {
    wk_waypoint next;
    wk_vec3 place; ///< What `next` was found for.
    float heading;
    float until_plan;
    float last_distance; ///< From `next`, when it was found.
    int stalls;          ///< Plans in a row that brought it no nearer.
    wk_vec3 left_at;     ///< Where its last step ended.
    float flat_ahead;    ///< How much further the way is known to be open and flat.
} wk_walker;

/// Takes one step. `goal` is shared with the rest of a group, and `place` is the entity's own spot near it.
/// Returns true when it is there, or as near as it can get.
bool wk_walk(wk_entity *self, wk_walker *walker, wk_vec3 goal, wk_vec3 place, float speed, float dt);
/// Turns towards a heading at a unit's pace. Returns true once it faces about that way.
bool wk_face(wk_entity *self, float heading, float dt);

static inline float wk_ground_distance(wk_vec3 a, wk_vec3 b) {
    return wk_length(wk_vec(a.x - b.x, a.y - b.y, 0));
}
