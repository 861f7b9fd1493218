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
/// Red, green and blue times those of a light, up to white. Alpha stays.
static inline wk_color wk_shade(wk_color color, wk_vec3 light) {
    const wk_vec3 lit = {color.r * light.x + 0.5f, color.g * light.y + 0.5f, color.b * light.z + 0.5f};
    return (wk_color){(uint8_t)WK_CLAMP(lit.x, 0, 255), (uint8_t)WK_CLAMP(lit.y, 0, 255),
                      (uint8_t)WK_CLAMP(lit.z, 0, 255), color.a};
}
static inline wk_color wk_mix_colors(wk_color from, wk_color to, float share) {
    return (wk_color){(uint8_t)(wk_lerp(from.r, to.r, share) + 0.5f), (uint8_t)(wk_lerp(from.g, to.g, share) + 0.5f),
                      (uint8_t)(wk_lerp(from.b, to.b, share) + 0.5f), (uint8_t)(wk_lerp(from.a, to.a, share) + 0.5f)};
}
/// White is 1, 1, 1.
static inline wk_vec3 wk_light_of(wk_color color) {
    return wk_scale(wk_vec(color.r, color.g, color.b), 1.0f / 255);
}

/// What `rendermode`, `renderamt` and `rendercolor` come to.
typedef struct {
    wk_color tint;
    wk_draw_mode mode; ///< WK_DRAW_OPAQUE leaves it to the materials.
} wk_finish;

static inline wk_finish wk_finish_of(const wk_entity *entity) {
    wk_finish finish = {.tint = wk_tint_of(entity)};
    if (entity->rendermode == WK_RENDER_NORMAL)
        return finish;
    const uint8_t amount = wk_amount_of(entity);
    if (entity->rendermode == WK_RENDER_COLOR)
        finish.tint = entity->rendercolor;
    if (amount == 0)
        finish.mode = WK_DRAW_HIDDEN;
    else if (entity->rendermode == WK_RENDER_GLOW || entity->rendermode == WK_RENDER_ADDITIVE)
        finish.mode = WK_DRAW_ADDITIVE;
    else if (entity->rendermode != WK_RENDER_SOLID && amount < 255)
        finish.mode = WK_DRAW_BLENDED;
    finish.tint.a = finish.mode == WK_DRAW_OPAQUE ? 255 : amount;
    return finish;
}

/// Applies the two render modes that change the material itself.
static inline wk_material wk_restyle(wk_material material, wk_render_mode mode) {
    if (material.mode == WK_DRAW_HIDDEN || material.mode == WK_DRAW_SKY)
        return material;
    if (mode == WK_RENDER_COLOR)
        return (wk_material){.unlit = true, .two_sided = material.two_sided, .shading = WK_SHADE_SOLID};
    if (mode == WK_RENDER_SOLID && material.mode == WK_DRAW_OPAQUE && !material.team_color)
        material.mode = WK_DRAW_MASKED;
    return material;
}
