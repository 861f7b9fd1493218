/// Transforms one meshlet's vertices for one tile.
#pragma once

#include "render/tiled/kernels/wide.h"

#define SUBPIXEL_BITS 8

/// A vertex's `outside` has a bit for each side of the tile that it lies beyond, and this sign if it has no snapped
/// position.
#define NOT_SNAPPED INT32_MIN
#define BEYOND_SIDES 31

INLINE ints sign_as_bit(floats value, int bit) {
    return shift_down((ints)value, 31 - bit) & 1 << bit;
}

INLINE ints sides_beyond(wk_origin origin, floats x, floats y, floats w) {
    const float left = (float)origin.x - 1, top = (float)origin.y - 1;
    const floats ahead = w - WK_NEAR_PLANE, guard = w * WK_GUARD_BAND - max_floats(magnitude(x), magnitude(y));
    return sign_as_bit(x - w * left, 0) | sign_as_bit(w * (left + WK_TILE_WIDTH + 1) - x, 1) |
           sign_as_bit(y - w * top, 2) | sign_as_bit(w * (top + WK_TILE_HEIGHT + 1) - y, 3) | sign_as_bit(ahead, 4) |
           (((ints)ahead | (ints)guard) & NOT_SNAPPED);
}

INLINE void place_vertices(wk_tile *tile, const wk_draw *draw, const wk_meshlet *meshlet, bool snap, bool classify) {
    const wk_projection projection = draw->projection;
    const wk_origin origin = tile->origin;
    const wk_rows shape = wk_shape_at(draw, meshlet->first_vertex);
    for (int first = 0, count = meshlet->vertex_count; first < count; first += LANES) {
        const wide_vec3 offset = offset_from(load_vec3(shape.first + first, shape.stride), projection.eye);
        const floats x = dot_with(offset, projection.rows[0]), y = dot_with(offset, projection.rows[1]);
        const floats w = dot_with(offset, projection.rows[2]), z = 1 / w, fine = z * (1 << SUBPIXEL_BITS);
        const ints outside = classify ? sides_beyond(origin, x, y, w) : same_ints(0);
        if (classify) {
            store_floats(&tile->clip[0][first], x);
            store_floats(&tile->clip[1][first], y);
            store_floats(&tile->clip[2][first], w);
            store_ints(&tile->outside[first], outside);
        }
        if (snap)
            store_columns(&tile->places[first], sizeof(wk_quad), round_floats(x * fine) - (origin.x << SUBPIXEL_BITS),
                          round_floats(y * fine) - (origin.y << SUBPIXEL_BITS), (ints)(z * projection.nudge), outside);
    }
}

static void light_vertices(wk_tile *tile, const wk_draw *draw, const wk_meshlet *meshlet) {
    const wk_meshlets *meshlets = draw->meshlets;
    const size_t stride = meshlets->vertex_stride;
    const wk_vec3 to_light = draw->to_light;
    const wk_rows shape = wk_shape_at(draw, meshlet->first_vertex);
    const float *normals = shape.first + WK_ROW_NORMAL * shape.stride;
    const float *u = meshlets->vertices + WK_ROW_U * stride + meshlet->first_vertex, *v = u + stride;
    const wk_color *tints = meshlets->colors ? meshlets->colors + meshlet->first_vertex : nullptr;
    for (int first = 0, count = meshlet->vertex_count; first < count; first += LANES) {
        const floats facing = clamp_floats(dot_with(load_vec3(normals + first, shape.stride), to_light), 0, 1);
        store_columns(&tile->attributes[first], sizeof(wk_quad), load_ints(u + first), load_ints(v + first),
                      (ints)facing, tints ? load_ints(tints + first) : same_ints(-1));
    }
}

INLINE wk_point point_of(const wk_tile *tile, int vertex) {
    return (wk_point){tile->clip[0][vertex], tile->clip[1][vertex], tile->clip[2][vertex]};
}

static wk_corner corner_of(const wk_tile *tile, int vertex, float nudge) {
    const wk_quad *place = &tile->places[vertex], *attributes = &tile->attributes[vertex];
    wk_corner corner = {.snapped = place->ints[3] >= 0,
                        .u = attributes->floats[0],
                        .v = attributes->floats[1],
                        .light = attributes->floats[2]};
    memcpy(&corner.color, &attributes->ints[3], sizeof corner.color);
    corner.z = corner.snapped ? place->floats[2] : nudge;
    corner.point = corner.snapped ? (wk_point){place->ints[0] * 0x1p-8 + tile->origin.x,
                                               place->ints[1] * 0x1p-8 + tile->origin.y, 1}
                                  : point_of(tile, vertex);
    return corner;
}
