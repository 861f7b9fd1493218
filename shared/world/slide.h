/// Moving a box by its velocity: along what it meets, and up steps.
#pragma once

#include "world/player.h"

typedef struct {
    const wk_space *space;
    wk_box box;
    wk_vec3 origin, velocity;
    bool walking; ///< Slopes that can be stood on cost no speed, and steeper ones are walls.
    bool blocked; ///< Set on meeting anything but such a slope.
    wk_move_events events;
} wk_slider;

/// What the box would meet, without moving it.
wk_sweep_hit wk_slider_test(const wk_slider *slider, wk_vec3 offset);
/// Moves to where the sweep ended, and notes what it touched.
void wk_slider_follow(wk_slider *slider, const wk_sweep_hit *hit);
void wk_slide(wk_slider *slider, float seconds);
/// As wk_slide, but over a step if that gets further.
void wk_slide_and_step(wk_slider *slider, float seconds);

static inline bool wk_is_ground(const wk_sweep_hit *hit) {
    return hit->fraction < 1 && !hit->stuck && hit->normal.z >= WK_PLAYER_SLOPE;
}
static inline wk_vec3 wk_level_part(wk_vec3 v) {
    return wk_vec(v.x, v.y, 0);
}
