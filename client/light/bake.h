/// Baking one patch.
#pragma once

#include "base/bytes.h"
#include "light/charts.h"
#include "light/lamps.h"

/// A patch that more channels reach has the rest baked as steady light.
#define WK_MAX_LAYERS 12

/// A patch's baked light is a run of layers: a channel's key, then red, green and blue for each luxel, where
/// WK_LIGHTMAP_ONE is full light.
static inline size_t wk_layer_size(const wk_patch *patch) {
    return sizeof(uint32_t) + 3 * (size_t)(patch->width * patch->height);
}

/// Replaces the list with the lamps that might light the patch, if nothing were in the way.
void wk_lamps_for(const wk_lamps *lamps, const wk_patch *patch, wk_lamp_list *found);
/// Appends the patch's layers. They depend only on the patch, those lamps and what casts shadows between them.
void wk_bake_patch(const wk_level *level, const wk_patch *patch, const wk_lamp_list *lamps, wk_buffer *layers);
