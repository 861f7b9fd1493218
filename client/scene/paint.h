/// Colours as entities and assets give them.
#pragma once

#include "render/scene.h"
#include <welkin/entity.h>

#define WK_WHITE ((wk_color){255, 255, 255, 255})

static inline bool wk_is_black(wk_color color) {
    return (color.r | color.g | color.b) == 0;
}
/// From 0xAABBGGRR.
static inline wk_color wk_unpack_color(uint32_t bits) {
    return (wk_color){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24};
}
/// `rendercolor`, opaque. Black is what editors write when there is no tint.
static inline wk_color wk_tint_of(const wk_entity *entity) {
    const wk_color color = entity->rendercolor;
    return wk_is_black(color) ? WK_WHITE : (wk_color){color.r, color.g, color.b, 255};
}
static inline uint8_t wk_amount_of(const wk_entity *entity) {
    return (uint8_t)WK_CLAMP(entity->renderamt, 0, 255);
}
/// Whether `teamcolor` was given at all, black included.
static inline bool wk_has_team_color(const wk_entity *entity) {
    return entity->teamcolor.a != 0 || !wk_is_black(entity->teamcolor);
}
