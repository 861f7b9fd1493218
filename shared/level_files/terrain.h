/// Giving a level its terrain from image files. Servers and clients must do it alike.
#pragma once

#include "assets/loader.h"
#include "world/level.h"

/// wk_level_load_terrain, with the heightmaps that the loader finds.
void wk_level_load_heightmaps(wk_level *level, wk_loader *loader, const wk_report *report);
