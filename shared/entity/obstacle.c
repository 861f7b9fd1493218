#include "entity/obstacle.h"

const wk_brush_model *wk_entity_brushes(const wk_entity *entity, const wk_level *level) {
    if (!entity->model || entity->model[0] != '*')
        return nullptr;
    int index = 0;
    for (const char *digit = entity->model + 1; *digit >= '0' && *digit <= '9' && index < WK_MAP_MAX_ENTITIES; digit++)
        index = index * 10 + (*digit - '0');
    return index > 0 && index < level->map->entity_count ? wk_level_model(level, index) : nullptr;
}

// Half-Life's contents numbers, which func_water keeps in its skin.
static uint32_t liquid_of(const wk_entity *entity) {
    return entity->skin == -4 ? WK_FILL_SLIME : entity->skin == -5 ? WK_FILL_LAVA : WK_FILL_WATER;
}

static uint32_t fill_of(const wk_entity *entity, bool has_brushes) {
    switch (entity->solid) {
    case WK_SOLID_BLOCKS:
        return has_brushes ? 0 : WK_FILL_SOLID;
    case WK_SOLID_HITBOX:
        return WK_FILL_BODY;
    case WK_SOLID_LADDER:
        return WK_FILL_LADDER;
    case WK_SOLID_WATER:
        return liquid_of(entity);
    default:
        return WK_FILL_PASSABLE;
    }
}

wk_obstacle wk_entity_obstacle(const wk_entity *entity, const wk_level *level) {
    const wk_brush_model *model = wk_entity_brushes(entity, level);
    return (wk_obstacle){.id = entity->id.bits,
                         .model = model,
                         .box = {entity->mins, entity->maxs},
                         .origin = entity->origin,
                         .angles = model ? entity->angles : (wk_angles){},
                         .fill = fill_of(entity, model != nullptr)};
}
