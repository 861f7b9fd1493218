/// What lies over the whole picture: env_fog, env_fade and the murk under water.
#pragma once

#include "scene/draft.h"
#include "scene/looks.h"

/// Zero it before each frame.
typedef struct {
    wk_fog fog;
    float fog_weight; ///< The sum of the presences of the fogs that are mixed into it.
    wk_color fade;
    uint32_t liquid; ///< WK_FILL_ bits of the water entities that the eye is in.
} wk_atmosphere;

void wk_add_fog(const wk_draft *draft, wk_atmosphere *atmosphere, wk_subject subject);
void wk_add_fade(const wk_draft *draft, wk_atmosphere *atmosphere, wk_subject subject);
/// An entity that is swum in.
void wk_add_water(const wk_draft *draft, wk_atmosphere *atmosphere, const wk_entity *water);
void wk_draw_atmosphere(wk_draft *draft, const wk_atmosphere *atmosphere);
