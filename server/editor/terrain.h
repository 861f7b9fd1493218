/// Terrain as a model that an editor can show.
#pragma once

#include "assets/search.h"
#include "base/error.h"

/// Writes HEIGHTMAP.obj, with a material and a texture, beside each of the map's heightmaps, and prints its path.
bool wk_export_terrain(const char *map, wk_search_folders folders, wk_error *err);
