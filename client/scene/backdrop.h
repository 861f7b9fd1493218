/// The level as it is shown: keeps its geometry in step with the level and its textures, and draws it.
#pragma once

#include "scene/draft.h"
#include "scene/geometry.h"

/// Zeroed is empty.
typedef struct {
    const wk_level *level;
    wk_geometry *geometry; ///< NULL at first, and the last level's until this one's is built.
    bool current, building;
    const wk_material *materials; ///< This frame's, one for each surface.
} wk_backdrop;

/// Cancel the worker first, here and before freeing.
void wk_backdrop_set_level(wk_backdrop *backdrop, const wk_level *level);
void wk_backdrop_free(wk_backdrop *backdrop);

/// Asks for the level's textures, and once they are known has the worker build its geometry.
void wk_backdrop_update(wk_backdrop *backdrop, wk_library *library, wk_worker *worker);
/// The world's brushes and terrain. Call it before drawing brush entities.
void wk_draw_world(wk_draft *draft, wk_backdrop *backdrop);
/// An entity whose model is "*N".
void wk_draw_brushes(wk_draft *draft, const wk_backdrop *backdrop, const wk_entity *entity);
