/// The sun's shadows of models on terrain: each is the model's outline from the sun's side, laid along the ground.
#pragma once

#include "scene/impostors.h"

/// How many of its radii a model's shadow may reach from its origin.
#define WK_SILHOUETTE_REACH 2.5f

/// The terrain that a model of this radius stands on, if it is near enough to the eye for a shadow; else nullptr.
const wk_terrain *wk_silhouette_ground(const wk_draft *draft, wk_vec3 origin, float radius);
/// `outline` is upright, and faces the sun.
void wk_draw_silhouette(wk_draft *draft, const wk_terrain *ground, wk_vec3 origin, float radius,
                        const wk_billboard *outline);
