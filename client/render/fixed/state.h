/// What the stages of the integer renderer share.
#pragma once

#include "fixed/frame.h"

#define WK_FX_NEAR (4 * WK_FX_ONE)
#define WK_FX_NEAREST ((int32_t)(WK_FX_NEARNESS / WK_FX_NEAR))
/// Each clipping plane can add a corner.
#define WK_FX_MAX_CLIPPED (WK_FX_MAX_CORNERS + 8)
#define WK_FX_SHADE_LEVELS 64
#define WK_FX_FOG_LEVELS 64
#define WK_FX_LIGHT_TILE_BITS 4

/// What is interpolated across a polygon. A lightmapped one has its place in the lightmap instead of light.
enum { WK_FX_U, WK_FX_V, WK_FX_RED, WK_FX_GREEN, WK_FX_BLUE, WK_FX_ALPHA, WK_FX_VALUES };
enum { WK_FX_LIGHT_U = WK_FX_RED, WK_FX_LIGHT_V = WK_FX_GREEN };

/// A corner in view space, or on the screen with z as its nearness.
typedef struct {
    wk_fx_vec at;
    int32_t values[WK_FX_VALUES];
} wk_fx_corner;

typedef struct {
    const wk_fx_material *material;
    const wk_fx_texture *lightmap;
    bool point_lights; ///< Added at each pixel, for faces too large to light at their corners.
    bool overlay;      ///< Not in the world: no depth, id or fog.
} wk_fx_surface;

/// An entry of a depth-ordered list: a polygon on the screen, or an instance of a triangle mesh.
typedef struct {
    wk_fx_surface surface;
    const wk_fx_instance *instance;
    int first_corner, corner_count;
    int next;
} wk_fx_item;

/// Memory that grows and is kept between frames.
typedef struct {
    void *data;
    size_t size;
} wk_fx_block;

/// An ordering table: a chain of items for each step of depth, so that nothing is compared.
enum { WK_FX_ORDER_STEPS = 4096 };
typedef struct {
    int first[WK_FX_ORDER_STEPS], last[WK_FX_ORDER_STEPS];
} wk_fx_order;

/// A palette under one tint, at every level of light.
typedef struct {
    uint64_t palette_key, used_in;
    uint32_t tint;
    uint32_t colors[WK_FX_SHADE_LEVELS + 1][256];
} wk_fx_shades;

enum { WK_FX_SHADE_TABLES = 256 };

struct wk_fx_frame {
    const wk_fx_scene *scene;
    wk_fx_target target;
    uint64_t number;
    wk_fx_block color, nearness, ids, items, corners, vertices, survivors, part_links, light_tiles, rays;
    int item_count, corner_count;
    wk_fx_order solid, blended;

    wk_fx_shades *shades[WK_FX_SHADE_TABLES];
    uint32_t fog_color; ///< What `fog` was made for.
    uint8_t fog[WK_FX_FOG_LEVELS + 1][3][256];
    int64_t fog_rate;

    wk_fx_light lights[WK_FX_MAX_LIGHTS]; ///< In view space.
    int light_columns;
    /// The ray through pixel x, y is (ray_x + x * ray_dx, ray_y + y * ray_dy, 1) in view space; 8.24.
    int32_t ray_x, ray_dx, ray_y, ray_dy;
};

/// At least `size` bytes, with the old contents.
void *wk_fx_reserve(wk_fx_block *block, size_t size);

static inline int32_t wk_fx_nearness(int32_t depth) {
    return (int32_t)((uint64_t)WK_FX_NEARNESS / (uint32_t)depth);
}
static inline wk_fx wk_fx_depth(int32_t nearness) {
    return wk_fx_saturate((int64_t)((uint64_t)WK_FX_NEARNESS / (uint32_t)(nearness | 1)));
}
/// The first pixel whose centre is at or after a position. Spans end before it, so neighbours share no pixel.
static inline int wk_fx_pixel(wk_fx position) {
    return (position + WK_FX_ONE / 2 - 1) >> WK_FX_BITS;
}
static inline wk_fx_vec wk_fx_ray(const wk_fx_frame *frame, int x, int y) {
    return (wk_fx_vec){frame->ray_x + x * frame->ray_dx, frame->ray_y + y * frame->ray_dy, WK_FINE_ONE};
}

// geometry.c
/// Queues a face mesh's faces, or a whole triangle mesh.
void wk_fx_add_instance(wk_fx_frame *frame, const wk_fx_instance *instance);
void wk_fx_add_polygons(wk_fx_frame *frame, const wk_fx_polygons *polygons);
void wk_fx_draw_overlay(wk_fx_frame *frame, const wk_fx_polygons *polygons);
void wk_fx_draw_triangles(wk_fx_frame *frame, const wk_fx_instance *instance);

// order.c
void wk_fx_clear_lists(wk_fx_frame *frame);
void wk_fx_queue_polygon(wk_fx_frame *frame, const wk_fx_surface *surface, const wk_fx_corner *corners, int count);
void wk_fx_queue_instance(wk_fx_frame *frame, const wk_fx_instance *instance, int32_t nearness);
/// Near to far, so that what is hidden is not shaded.
void wk_fx_draw_solid_list(wk_fx_frame *frame);
/// Far to near.
void wk_fx_draw_blended_list(wk_fx_frame *frame);
static inline bool wk_fx_is_blended(const wk_fx_frame *frame, const wk_fx_material *material) {
    return frame->scene->sort_all || material->mode == WK_FX_BLENDED || material->mode == WK_FX_ADDITIVE;
}

// spans.c
/// The corners are on the screen, within WK_FX_LIMIT, and run either way round.
void wk_fx_fill(wk_fx_frame *frame, const wk_fx_surface *surface, const wk_fx_corner *corners, int count);

// terrain.c, sky.c
void wk_fx_draw_terrain(wk_fx_frame *frame, const wk_fx_terrain *terrain);
void wk_fx_draw_sky(wk_fx_frame *frame);

// tables.c
/// Good until the next call.
const wk_fx_shades *wk_fx_shades_of(wk_fx_frame *frame, const wk_fx_texture *texture, uint32_t tint);
void wk_fx_prepare_fog(wk_fx_frame *frame);
void wk_fx_fade(wk_fx_frame *frame);

// lights.c
void wk_fx_prepare_lights(wk_fx_frame *frame);
/// A bit for each light that reaches a sphere in view space.
uint64_t wk_fx_lights_near(const wk_fx_frame *frame, wk_fx_sphere sphere);
wk_fx_vec wk_fx_add_lights(const wk_fx_frame *frame, uint64_t lights, wk_fx_vec position, wk_fx_vec light);
/// For what a pixel shows. Only when the scene has lights.
wk_fx_vec wk_fx_light_pixel(const wk_fx_frame *frame, int x, int y, int32_t nearness, wk_fx_vec light);
