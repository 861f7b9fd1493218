/// Small levels to light, and a way to read their light.
#pragma once

#include "base/bytes.h"
#include "light/lightmaps.h"
#include "support/test.h"

/// Map text for a box brush.
void studio_print_box(wk_buffer *text, wk_box box, const char *texture);
/// A floor at height 0 with more brushes, worldspawn keys and entities. An env_terrain gets a ridge that runs north.
wk_level *studio_level(const char *world_keys, const wk_box *boxes, size_t box_count, const char *entities);
/// Points the user's cache at an empty folder, for wk_remove_scratch.
char *studio_new_cache(void);
/// Bakes it and shows all of it.
wk_lightmaps *studio_bake(const wk_level *level, const wk_lightmaps *earlier);
void studio_settle(wk_lightmaps *maps, double time, wk_vec3 daylight);
/// The luxel nearest to a point of the floor.
wk_color studio_floor_light(const wk_level *level, const wk_lightmaps *maps, float x, float y);
