/// Draws a level's geometry: the world's brushes, terrain and brush entities.
#pragma once

#include "scene/draft.h"
#include "scene/geometry.h"

/// For one frame. Start from `{.geometry = ...}`, which may be nullptr.
typedef struct {
    const wk_geometry *geometry;
    bool light_only; ///< Surfaces are plain grey.
    /// One for each surface, made when first needed: by whether the alternate textures show, and by render mode.
    const wk_material *materials[2][WK_RENDER_ADDITIVE + 1];
} wk_brushes;

void wk_draw_world(wk_draft *draft, wk_brushes *brushes);
/// An entity whose model is "*N".
void wk_draw_brushes(wk_draft *draft, wk_brushes *brushes, const wk_entity *entity);
