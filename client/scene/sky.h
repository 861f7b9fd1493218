/// The sky: worldspawn's, then each env_skybox in the map's order.
#pragma once

#include "scene/draft.h"
#include "scene/geometry.h"
#include "scene/looks.h"

typedef WK_ARRAY(const wk_entity *) wk_skyboxes;

/// `geometry` may be NULL. Sorts `skyboxes`.
void wk_draw_skies(wk_draft *draft, const wk_geometry *geometry, wk_looks *looks, wk_skyboxes *skyboxes);
