/// The sky: worldspawn's, then each env_skybox in the map's order.
#pragma once

#include "scene/draft.h"
#include "scene/geometry.h"
#include "scene/looks.h"

#define WK_MAX_SKY_FRAMES 64

typedef WK_ARRAY(const wk_entity *) wk_skyboxes;

/// `geometry` may be nullptr. Sorts `skyboxes`. Returns the colour by which they multiply sunlight.
wk_vec3 wk_draw_skies(wk_draft *draft, const wk_geometry *geometry, wk_looks *looks, wk_skyboxes *skyboxes);
