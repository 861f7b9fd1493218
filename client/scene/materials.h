/// From a model's materials to the renderer's.
#pragma once

#include "scene/draft.h"

/// All that makes one entity's materials differ from another's with the same model.
typedef struct {
    int skin, body;
    wk_render_mode mode;
    wk_color team; ///< Zero for none.
} wk_outfit;

wk_outfit wk_outfit_of(const wk_entity *entity);
/// One for each part of the model, good for this frame; nullptr while a texture is loading. Asking again for a model
/// and outfit in one frame costs next to nothing.
const wk_material *wk_materials_of(wk_draft *draft, wk_resource *model, wk_outfit outfit);
wk_draw_mode wk_draw_mode_of(wk_alpha_use alpha);
