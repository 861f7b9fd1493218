/// Moving a point or a box through a level and the things in it. Nothing here allocates or changes anything.
#pragma once

#include "world/level.h"

/// A sweep stops this far from what it hits, so that the next one starts outside.
#define WK_SWEEP_GAP 0.03125f

/// Something that is not part of the level: a brush entity or a box.
typedef struct {
    uint32_t id;                 ///< The caller's name for it; never 0.
    const wk_brush_model *model; ///< nullptr for a box.
    wk_box box;                  ///< About `origin`; unused with a model.
    wk_vec3 origin;
    wk_angles angles; ///< Boxes do not turn.
    uint32_t fill;    ///< WK_FILL_ bits. With a model, 0 leaves each brush what its texture makes it.
} wk_obstacle;

typedef struct {
    const wk_level *level; ///< May be nullptr, to test the obstacles alone.
    const wk_obstacle *obstacles;
    size_t obstacle_count;
    uint32_t ignore; ///< The id of an obstacle to leave out, or 0.
} wk_space;

typedef struct {
    float fraction; ///< Of the way that was travelled; 1 if nothing was hit.
    wk_vec3 end;
    wk_vec3 normal; ///< Of what was hit.
    uint32_t id;    ///< Of the obstacle that was hit; 0 for the level.
    uint32_t fill;  ///< Of what was hit; 0 if nothing was.
    bool stuck;     ///< It began inside something, and did not move.
} wk_sweep_hit;

/// Moves `box`, given about its origin, from `start` towards `end`, until it meets any of the WK_FILL_ bits in `mask`.
/// A zeroed box is a point.
wk_sweep_hit wk_sweep(const wk_space *space, wk_vec3 start, wk_vec3 end, wk_box box, uint32_t mask);
/// The WK_FILL_ bits of all that the box, given about `origin`, is in. Only touching is not being in.
uint32_t wk_fill_in(const wk_space *space, wk_vec3 origin, wk_box box);
/// The same for a point and the level alone.
uint32_t wk_fill_at(const wk_level *level, wk_vec3 point);
/// True if the box, given in the world, is in the obstacle's very brushes, whatever fills them. For triggers.
bool wk_obstacle_touches(const wk_obstacle *obstacle, wk_box box);
/// A box in the world that holds the obstacle as it is turned.
wk_box wk_obstacle_bounds(const wk_obstacle *obstacle);
