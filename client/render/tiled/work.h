/// What a frame's threads share: the scene, cut into items that each have a rectangle and a depth on the screen.
#pragma once

#include "render/patches.h"
#include "render/renderer.h"
#include "render/tiled/output.h"

/// Vertices are snapped to 256ths of a pixel while they are within this many pixels of the frame's corner.
#define WK_GUARD_BAND 8191.0f

/// Between the stages of shading a colour's 255 is 255 * 64, and light that leaves it as it is has this value.
#define WK_COLOR_SHIFT 6
#define WK_LIGHT_ONE 512

/// In pixels, both ends included.
typedef struct {
    int16_t left, top, right, bottom;
} wk_rect;

/// From an object's space to the screen. Throughout the back end, pixel centres have whole coordinates, w is the
/// distance along the view direction, and z is 1 / w: it is linear on the screen, and larger is nearer.
typedef struct {
    wk_vec3 eye;     ///< In the object's space.
    wk_vec3 rows[3]; ///< Dotted with `point - eye`, they give x * w, y * w and w.
    wk_vec3 rays[3]; ///< The inverse: `point = eye + (rays[0] * x + rays[1] * y + rays[2]) * w`.
    float nudge;     ///< Multiplies z, for layers.
} wk_projection;

/// A position on the frame, times w. Snapped vertices have w = 1.
typedef struct {
    double x, y, w;
} wk_point;

typedef struct {
    wk_point point;
    float z; ///< The z that goes with `point` if that is snapped; otherwise the nudge.
    bool snapped;
    float u, v, light;
    wk_color color;
} wk_corner;

#define WK_AT_REST SIZE_MAX
#define WK_MANY_OWNERS (-1)

typedef struct {
    const wk_detail *detail; ///< nullptr if the mesh is left out.
    size_t pose;             ///< Where in the work's poses, or WK_AT_REST.
} wk_choice;

/// A placed mesh: one of `instance` and `terrain` is set.
typedef struct {
    wk_projection projection;
    wk_vec3 to_light; ///< In the object's space.
    const wk_instance *instance;
    const wk_terrain_instance *terrain;
    const wk_meshlets *meshlets;
    const wk_detail *posed; ///< nullptr at rest.
    const float *pose;      ///< That detail's positions and normals, then its bounds, in rows like the meshlets' own.
} wk_draw;

typedef enum { WK_ITEM_MESHLET, WK_ITEM_BILLBOARD, WK_ITEM_TRIANGLE, WK_ITEM_OVERLAY } wk_item_kind;
/// In the order in which a tile draws them.
typedef enum { WK_PASS_OPAQUE, WK_PASS_MASKED, WK_PASS_BLENDED, WK_PASS_OVERLAY } wk_pass;
#define WK_PASS_SHIFT 30

typedef struct {
    wk_rect rect;
    float nearest;  ///< No part has a larger z.
    uint32_t order; ///< The pass in the top bits, then the place within it.
    uint32_t owner; ///< Which draw, billboard, triangle list or overlay quad.
    uint32_t index; ///< Which of its meshlets or triangles.
    uint8_t kind, mode;
    unsigned coarseness : 15; ///< Of a terrain's patch.
    bool unbounded : 1;       ///< It may cross the near plane or the guard band.
} wk_item;

/// A share of the culling: a run of instances' draws, billboards or overlay quads, or of one list's triangles or one
/// terrain's patches.
typedef struct {
    wk_item_kind kind;
    int first, count;
    int owner;         ///< The list or the terrain, or else WK_MANY_OWNERS.
    size_t first_item; ///< Its items are written from here on.
    int item_count;
} wk_cull_job;

/// Red, green, blue and alpha.
typedef struct {
    int16_t channels[4];
} wk_factors;

/// A point light in view space.
typedef struct {
    wk_vec3 place;
    wk_factors color; ///< In the scale of a lightmap's samples.
    float radius;
    wk_rect rect;
} wk_view_light;

typedef struct {
    const wk_scene *scene;
    const wk_view *view;
    wk_projection world; ///< For points in world space.
    wk_lighting sun;
    float unseen_error; ///< In pixels: how wrong a coarser mesh may be.
    bool nearest_filter;
    int width, height, stride, tiles_across;

    const wk_choice *choices; ///< For the instances.
    wk_draw *draws;           ///< For the instances, then the terrains.
    wk_cull_job *jobs;
    int job_count;
    wk_item *items;
    uint32_t *footprints; ///< Each item's tiles, as wk_footprint packs them.
    float *poses;

    const wk_sky_layer *skies[WK_MAX_SKY_LAYERS];
    wk_corner sky_corners[WK_MAX_SKY_LAYERS][WK_SKY_FACES][4];
    int sky_count;
    wk_view_light lights[WK_MAX_POINT_LIGHTS];
    int light_count;

    wk_color *pixels; ///< Whole tiles wide and high.
    wk_tile_output *outputs;
} wk_work;

/// A range of tiles, packed so that it holds a tile when none of its bytes exceeds that tile's own.
static inline uint32_t wk_footprint(uint32_t left, uint32_t top, uint32_t right, uint32_t bottom) {
    return left | top << 8 | (255 - right) << 16 | (255 - bottom) << 24;
}

static inline int32_t wk_float_bits(float value) {
    const union {
        float value;
        int32_t bits;
    } pun = {value};
    return pun.bits;
}

static inline wk_pass wk_pass_of(wk_draw_mode mode) {
    return mode == WK_DRAW_MASKED                                ? WK_PASS_MASKED
           : mode == WK_DRAW_BLENDED || mode == WK_DRAW_ADDITIVE ? WK_PASS_BLENDED
                                                                 : WK_PASS_OPAQUE;
}

/// Solid things go near to far by their nearest points, and blended ones far to near by their middles.
static inline uint32_t wk_order_of(wk_pass pass, float nearest, float middle) {
    const uint32_t most = (1u << WK_PASS_SHIFT) - 1;
    const uint32_t place = (uint32_t)wk_float_bits(pass == WK_PASS_BLENDED ? middle : nearest) >> 1 & most;
    return (uint32_t)pass << WK_PASS_SHIFT | (pass == WK_PASS_BLENDED ? place : (most - place) & ~0x3fffu);
}

static inline void wk_add_item(const wk_work *work, wk_cull_job *job, const wk_item *item) {
    const size_t at = job->first_item + job->item_count++;
    const wk_rect rect = item->rect;
    work->items[at] = *item;
    work->footprints[at] = wk_footprint((uint32_t)rect.left / WK_TILE_WIDTH, (uint32_t)rect.top / WK_TILE_HEIGHT,
                                        (uint32_t)rect.right / WK_TILE_WIDTH, (uint32_t)rect.bottom / WK_TILE_HEIGHT);
}

static inline size_t wk_pose_stride(const wk_detail *detail) {
    return ((size_t)detail->vertex_count + WK_MAX_LANES - 1) / WK_MAX_LANES * WK_MAX_LANES;
}
/// In floats.
static inline size_t wk_pose_size(const wk_detail *detail) {
    return wk_pose_stride(detail) * WK_ROW_U + (size_t)detail->count * WK_BOUNDS_ROWS + WK_MAX_LANES;
}

typedef struct {
    const float *first;
    size_t stride;
} wk_rows;

/// Positions and normals, from a vertex on.
static inline wk_rows wk_shape_at(const wk_draw *draw, int vertex) {
    return draw->posed ? (wk_rows){draw->pose + (vertex - draw->posed->first_vertex), wk_pose_stride(draw->posed)}
                       : (wk_rows){draw->meshlets->vertices + vertex, draw->meshlets->vertex_stride};
}
static inline wk_rows wk_bounds_at(const wk_draw *draw, int meshlet) {
    return draw->posed ? (wk_rows){draw->pose + wk_pose_stride(draw->posed) * WK_ROW_U + (meshlet - draw->posed->first),
                                   draw->posed->count}
                       : (wk_rows){draw->meshlets->bounds + meshlet, draw->meshlets->bounds_stride};
}
