/// What an entity is to collision. The server and prediction must agree on it.
#pragma once

#include "world/sweep.h"
#include <welkin/entity.h>

/// The brushes that the entity's model names as "*N", or nullptr.
const wk_brush_model *wk_entity_brushes(const wk_entity *entity, const wk_level *level);
/// Its id is the entity's. Players are stopped by all but WK_SOLID_NOT, _TRIGGER and _HITBOX, which walk through
/// each other: leave those out of a player's space.
wk_obstacle wk_entity_obstacle(const wk_entity *entity, const wk_level *level);

/// Whether the entity belongs in the space that players move through.
static inline bool wk_affects_walkers(const wk_entity *entity) {
    return entity->solid == WK_SOLID_BLOCKS || entity->solid == WK_SOLID_LADDER || entity->solid == WK_SOLID_WATER;
}
