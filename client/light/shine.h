/// What one lamp gives one point.
#pragma once

#include "light/lamps.h"
#include "world/shadow.h"

/// Before angle and shadow. Also gives the unit vector towards the lamp.
static inline float wk_shine_at(const wk_lamp *lamp, wk_vec3 point, wk_vec3 *towards) {
    if (lamp->kind != WK_LAMP_POINT) {
        *towards = wk_scale(lamp->direction, -1);
        return lamp->strength;
    }
    const wk_vec3 offset = wk_sub(lamp->origin, point);
    const float distance = wk_length(offset);
    *towards = wk_scale(offset, 1 / WK_MAX(distance, 0.01f));
    const float cone = (-wk_dot(*towards, lamp->direction) - lamp->cos_outer) / (lamp->cos_inner - lamp->cos_outer);
    return distance < lamp->range ? wk_lamp_strength_at(lamp, distance) * WK_CLAMP(cone, 0, 1) : 0;
}

/// Light from lamps of both sorts: see wk_lamp's `squared`.
typedef struct {
    wk_vec3 plain, squares;
} wk_light_sum;

/// Adds `count` lamps like this one.
static inline void wk_add_shine(wk_light_sum *sum, const wk_lamp *lamp, float strength, float count) {
    const wk_vec3 light = wk_scale(lamp->color, strength);
    if (lamp->squared)
        sum->squares = wk_along(sum->squares, wk_vec(light.x * light.x, light.y * light.y, light.z * light.z), count);
    else
        sum->plain = wk_along(sum->plain, light, count);
}

static inline wk_vec3 wk_light_total(wk_light_sum sum) {
    return wk_add(sum.plain, wk_vec(sqrtf(sum.squares.x), sqrtf(sum.squares.y), sqrtf(sum.squares.z)));
}

/// `last` is as for wk_next_light_reaches.
static inline bool wk_sample_reaches(const wk_level *level, const wk_lamp *lamp, int sample, wk_vec3 point, int *last) {
    return lamp->kind == WK_LAMP_POINT ? wk_next_light_reaches(level, point, lamp->samples[sample], last)
                                       : wk_next_sky_reaches(level, point, lamp->samples[sample], last);
}
