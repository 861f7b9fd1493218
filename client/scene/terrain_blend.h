/// Which of a terrain's textures shows where: by height and by slope.
#pragma once

#include "render/scene.h"
#include "world/level.h"

/// The asset name of a layer's texture, from an env_terrain's keys, or "".
const char *wk_terrain_layer_texture(const wk_map_entity *keys, int layer);
/// As wk_terrain_instance's `blend`. nullptr if the keys name only the first layer.
wk_texture *wk_terrain_blend(const wk_terrain *terrain, const wk_map_entity *keys);
