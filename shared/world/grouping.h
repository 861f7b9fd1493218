/// Which of a map's entities are only ways of arranging the world's brushes, and which are left out.
#pragma once

#include "world/brush.h"

/// True, and sets `use`, if the entity's brushes belong to the world.
bool wk_joins_world(const wk_map_entity *entity, wk_brush_use *use);
/// For each entity, whether it is in a TrenchBroom layer that is omitted from export. The caller frees the result.
bool *wk_find_omitted(const wk_map *map);
