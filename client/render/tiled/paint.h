/// A material, an instance and a light, boiled down to what the shading stages read.
#pragma once

#include "render/tiled/work.h"

typedef enum { WK_LIGHT_FLAT, WK_LIGHT_FACING, WK_LIGHT_MAPPED } wk_light_kind;
typedef enum {
    WK_STORE_COLOR,  ///< Depth is already settled.
    WK_STORE_SOLID,  ///< Depth too.
    WK_STORE_MASKED, ///< As solid, where alpha is half or more.
    WK_STORE_BLENDED,
    WK_STORE_ADDED,
} wk_store;

typedef struct {
    const wk_texture *diffuse, *emissive, *lightmap;
    const wk_terrain_instance *terrain;
    const wk_flat_face *face;
    wk_light_kind light;
    wk_factors tint;     ///< Four times WK_LIGHT_ONE is white.
    wk_factors ambient;  ///< Tinted.
    wk_factors directed; ///< Tinted, and doubled.
    wk_color team, glow;
    wk_color brighten; ///< Added last.
    float scroll_u, scroll_v;
    wk_store store;
    uint32_t id;
    bool sets_id, is_sky;
    bool nearest, no_mips, clamp, warp;
    bool teamed, colored, ignores_alpha, lit, fogged;
} wk_paint;

/// `face` is nullptr for triangles.
void wk_paint_meshlet(wk_paint *paint, const wk_work *work, const wk_item *item, const wk_flat_face *face);
/// For a billboard, a listed triangle or an overlay quad.
void wk_paint_flat(wk_paint *paint, const wk_work *work, const wk_item *item);
void wk_paint_sky(wk_paint *paint, const wk_work *work, const wk_sky_layer *layer, wk_sky_face face);
/// One colour, blended by its alpha.
void wk_paint_wash(wk_paint *paint, wk_color color);
