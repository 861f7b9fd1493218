/// The scene while it is being put together. Its memory is kept from frame to frame.
#pragma once

#include "light/lightmaps.h"
#include "render/view.h"
#include "scene/library.h"
#include "scene/scenery.h"

typedef struct {
    const wk_shot *shot;
    wk_library *library;
    const wk_level *level;    ///< nullptr if there is none.
    wk_lightmaps *lightmaps;  ///< nullptr unless the level's light is baked.
    uint32_t lightmap_serial; ///< Differs for each `lightmaps`.
    wk_vec3 daylight;         ///< What the skies multiply sunlight by.
    wk_vec3 sunshine;         ///< The way that models cast shadows; zero if they cast none.
    bool looks_ahead;         ///< What does not show yet, but soon may, is loaded too.
    wk_view view;
    wk_vec3 level_right; ///< The view's right, without its roll.
    /// Sine and cosine of half the field of view, across and down.
    float sin_across, cos_across, sin_down, cos_down;
    wk_arena memory; ///< Lasts as long as the scene.
    WK_ARRAY(wk_instance) instances;
    WK_ARRAY(wk_terrain_instance) terrains;
    WK_ARRAY(wk_billboard) billboards;
    WK_ARRAY(wk_triangle_list) triangle_lists;
    WK_ARRAY(wk_sky_layer) skies;
    WK_ARRAY(wk_point_light) lights;
    wk_scene scene; ///< Its lists are set by `wk_draft_finish`.
} wk_draft;

void wk_draft_start(wk_draft *draft, const wk_shot *shot, wk_library *library);
wk_scene *wk_draft_finish(wk_draft *draft);
void wk_draft_free(wk_draft *draft);

/// Whether any of a sphere may be in view. False for one that is not finite.
static inline bool wk_draft_sees(const wk_draft *draft, wk_vec3 center, float radius) {
    const wk_vec3 offset = wk_sub(center, draft->view.eye);
    const float depth = wk_dot(offset, draft->view.forward);
    return fabsf(wk_dot(offset, draft->view.right)) * draft->cos_across - depth * draft->sin_across <= radius &&
           fabsf(wk_dot(offset, draft->view.down)) * draft->cos_down - depth * draft->sin_down <= radius &&
           radius < INFINITY;
}

/// Which of `count` frames shows, counting round and round.
static inline int wk_cycle(double frames, int count) {
    const double place = floor(frames) - count * floor(frames / count);
    return place > 0 && place < count ? (int)place : 0;
}
