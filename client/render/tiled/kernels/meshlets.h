/// Draws one meshlet on a tile: opaque ones leave marks to be shaded later, and the rest are shaded at once.
#pragma once

#include "render/tiled/kernels/cull.h"
#include "render/tiled/kernels/polygons.h"
#include "render/tiled/kernels/stamps.h"

/// Shades a triangle or a parallelogram straight onto the tile.
static void paint_corners(wk_tile *tile, const wk_paint *paint, const wk_corner *corners, int count, bool two_sided,
                          raster_mode mode) {
    wk_polygon polygon;
    if (!wk_polygon_of_corners(&polygon, tile->origin, corners, count, two_sided))
        return;
    const int span_count = list_polygon(tile, &polygon, mode);
    if (!span_count)
        return;
    wk_planes planes;
    wk_planes_of_corners(&planes, tile->origin, corners, paint->colored);
    shade_planar(tile, paint, &planes, span_count);
}

INLINE uint32_t next_mark(const wk_tile *tile, const wk_item *item) {
    return item->mode == WK_DRAW_SKY ? WK_SURFACE_SKY : (uint32_t)tile->surface_count << 16;
}

INLINE wk_surface *add_surface(wk_tile *tile, wk_surface_kind kind, const wk_item *item) {
    wk_surface *surface = &tile->surfaces[tile->surface_count];
    tile->surface_count += item->mode != WK_DRAW_SKY;
    surface->kind = kind;
    surface->item = item;
    surface->face = nullptr;
    return surface;
}

/// The mark of the surface that a draw's meshlets of one material share.
static uint32_t shared_mark(wk_tile *tile, const wk_item *item, wk_surface_kind kind) {
    const wk_meshlet *meshlets = tile->work->draws[item->owner].meshlets->items;
    const int material = meshlets[item->index].material;
    uint16_t *recent =
        &tile->recent_surfaces[(item->owner + (uint32_t)material * 37) % WK_COUNT(tile->recent_surfaces)];
    const wk_surface *surface = &tile->surfaces[*recent];
    if (*recent >= WK_FIRST_SURFACE && *recent < tile->surface_count && surface->kind == kind &&
        surface->item->owner == item->owner && meshlets[surface->item->index].material == material)
        return (uint32_t)*recent << 16;
    const uint32_t mark = next_mark(tile, item);
    *recent = mark >> 16;
    add_surface(tile, kind, item);
    return mark;
}

static triangle_style style_of(wk_tile *tile, const wk_item *item, const wk_draw *draw, const wk_material *material) {
    if (draw->terrain)
        return (triangle_style){.mark = shared_mark(tile, item, WK_SURFACE_TERRAIN),
                                .is_terrain = true,
                                .is_opaque = true,
                                .east = wk_ray_plane(tile->origin, &draw->projection, wk_vec(1, 0, 0)),
                                .north = wk_ray_plane(tile->origin, &draw->projection, wk_vec(0, 1, 0))};
    const wk_texture_level size = leading_size(material->diffuse, material->emissive);
    const bool opaque = wk_pass_of(item->mode) == WK_PASS_OPAQUE;
    return (triangle_style){.mark = opaque ? shared_mark(tile, item, WK_SURFACE_MESH) : 0,
                            .is_opaque = opaque,
                            .colored = draw->meshlets->colors != nullptr,
                            .texels_wide = (float)size.width,
                            .texels_high = (float)size.height};
}

/// The mip scale is taken at the point of the tile that is nearest the triangle's middle.
static uint32_t large_terrain_scale(const wk_tile *tile, const triangle_style *style, const wk_polygon *polygon,
                                    const wk_corner corners[3]) {
    const double w = WK_MAX(corners[0].point.w + corners[1].point.w + corners[2].point.w, 1);
    const floats x = clamp_floats(
        same_floats((float)((corners[0].point.x + corners[1].point.x + corners[2].point.x) / w - tile->origin.x)), 0,
        WK_TILE_WIDTH);
    const floats y = clamp_floats(
        same_floats((float)((corners[0].point.y + corners[1].point.y + corners[2].point.y) / w - tile->origin.y)), 0,
        WK_TILE_HEIGHT);
    const wide_plane z = widen(polygon->z);
    return terrain_scale(style, z, x, y, clamp_floats(plane_at(z, x, y), polygon->farthest, polygon->nearest))[0];
}

static void mark_large_triangle(wk_tile *tile, const wk_item *item, const triangle_style *style,
                                const wk_corner corners[3], bool two_sided) {
    wk_polygon polygon;
    if (!wk_polygon_of_corners(&polygon, tile->origin, corners, 3, two_sided))
        return;
    if (style->is_terrain)
        mark_polygon(tile, &polygon, style->mark | large_terrain_scale(tile, style, &polygon, corners));
    else if (mark_polygon(tile, &polygon, next_mark(tile, item)))
        wk_planes_of_corners(&add_surface(tile, WK_SURFACE_TRIANGLE, item)->planes, tile->origin, corners,
                             style->colored);
}

/// Transforms a meshlet and lists those of its triangles that may show.
static void list_triangles(wk_tile *tile, const wk_item *item, const wk_draw *draw, bool two_sided, triangle_list *kept,
                           triangle_list *unsnapped) {
    const wk_meshlets *meshlets = draw->meshlets;
    const wk_meshlet *meshlet = &meshlets->items[item->index];
    const uint32_t *triangles = &meshlets->triangles[meshlet->first];
    int count = meshlet->count;
    triangle_list fewer;
    if (meshlets->planes && !two_sided && !draw->posed) {
        list_facing(&fewer, draw, meshlet);
        triangles = fewer.items;
        count = fewer.count;
    } else if (item->coarseness) {
        count = wk_patch_triangles(item->coarseness, fewer.items);
        store_ints(&fewer.items[count], same_ints(0));
        triangles = fewer.items;
    }
    kept->count = unsnapped->count = 0;
    if (count && item->unbounded) {
        place_vertices(tile, draw, meshlet, true, true);
        cull_triangles(tile, triangles, count, two_sided, true, kept, unsnapped);
    } else if (count) {
        place_vertices(tile, draw, meshlet, true, false);
        cull_triangles(tile, triangles, count, two_sided, false, kept, unsnapped);
    }
}

static void draw_triangles(wk_tile *tile, const wk_item *item, const wk_draw *draw, const wk_meshlet *meshlet) {
    const wk_material *material = draw->instance ? &draw->instance->materials[meshlet->material] : nullptr;
    const bool two_sided = material && material->two_sided;
    triangle_list kept, large;
    list_triangles(tile, item, draw, two_sided, &kept, &large);
    if (kept.count + large.count == 0)
        return;
    if (material)
        light_vertices(tile, draw, meshlet);

    const bool opaque = wk_pass_of(item->mode) == WK_PASS_OPAQUE;
    wk_paint paint;
    if (!opaque) {
        wk_paint_meshlet(&paint, tile->work, item, nullptr);
        tile->record_count = 0;
    }
    const triangle_style style = style_of(tile, item, draw, material);
    small_triangles small;
    set_up_triangles(tile, &small, &style, &kept, &large);
    const uint32_t cells = small.stamp_count + small.medium.count ? cells_of(rect_on_tile(tile, item->rect)) : 0;
    fill_cells(tile, cells);
    tile->stale_cells |= cells;
    if (opaque)
        mark_small_triangles(tile, &small);
    else
        paint_stamps(tile, &paint, &small);
    for (int i = 0; i < large.count; i++) {
        wk_corner corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = corner_of(tile, (int)(large.items[i] >> 8 * corner & 255), draw->projection.nudge);
        if (opaque)
            mark_large_triangle(tile, item, &style, corners, two_sided);
        else
            paint_corners(tile, &paint, corners, 3, two_sided, LIST_NEAREST);
    }
}

static void draw_face(wk_tile *tile, const wk_item *item, const wk_draw *draw, const wk_flat_face *face, bool facing) {
    const bool opaque = wk_pass_of(item->mode) == WK_PASS_OPAQUE;
    wk_point points[WK_MAX_FACE_CORNERS];
    for (int i = 0; i < face->corner_count; i++)
        points[i] = point_of(tile, face->first_corner + i);
    wk_polygon polygon;
    if (!wk_depth_of_face(&polygon.z, tile->origin, &draw->projection, face) ||
        !wk_polygon_of_face(&polygon, tile->origin, points, face->corner_count, facing, opaque, draw->projection.nudge))
        return;
    if (opaque) {
        if (mark_polygon(tile, &polygon, next_mark(tile, item))) {
            wk_surface *surface = add_surface(tile, WK_SURFACE_FACE, item);
            surface->face = face;
            surface->planes.z = polygon.z;
        }
        return;
    }
    const int span_count = list_polygon(tile, &polygon, LIST_NEAREST);
    if (span_count)
        shade_surface(tile, &(wk_surface){WK_SURFACE_FACE, item, face, {.z = polygon.z}}, span_count);
}

static void draw_faces(wk_tile *tile, const wk_item *item, const wk_draw *draw, const wk_meshlet *meshlet) {
    const bool two_sided = draw->instance->materials[meshlet->material].two_sided;
    place_vertices(tile, draw, meshlet, false, true);
    const wk_flat_face *faces = &draw->meshlets->faces[meshlet->first];
    for (const wk_flat_face *face = faces; face < faces + meshlet->count; face++) {
        int32_t beyond = BEYOND_SIDES;
        for (int i = 0; i < face->corner_count; i++)
            beyond &= tile->outside[face->first_corner + i];
        if (beyond)
            continue;
        const bool facing = wk_dot(face->normal, wk_sub(draw->projection.eye, face->anchor)) > 0;
        if (facing || two_sided)
            draw_face(tile, item, draw, face, facing);
    }
}

/// A large box's rectangle says little, so its sides are tested against the tile's.
static bool box_misses_tile(const wk_tile *tile, const wk_draw *draw, int index) {
    const wk_rows bounds = wk_bounds_at(draw, index);
    const wk_vec3 offset =
        wk_sub(wk_column_vec(bounds.first + WK_ROW_CENTER * bounds.stride, bounds.stride, 0), draw->projection.eye);
    const wk_vec3 extent = wk_column_vec(bounds.first + WK_ROW_EXTENT * bounds.stride, bounds.stride, 0);
    const projected_box box =
        project_box(&draw->projection, (wide_vec3){same_floats(offset.x), same_floats(offset.y), same_floats(offset.z)},
                    (wide_vec3){same_floats(extent.x), same_floats(extent.y), same_floats(extent.z)});
    const float left = (float)tile->origin.x - 1, top = (float)tile->origin.y - 1;
    return beyond_rect(&box, left, top, left + WK_TILE_WIDTH + 1, top + WK_TILE_HEIGHT + 1)[0] < 0;
}

static void draw_meshlet(wk_tile *tile, const wk_item *item) {
    const wk_draw *draw = &tile->work->draws[item->owner];
    const wk_meshlet *meshlet = &draw->meshlets->items[item->index];
    const bool large = item->rect.right - item->rect.left > WK_TILE_WIDTH;
    if (large && box_misses_tile(tile, draw, (int)item->index))
        return;
    if (draw->meshlets->faces)
        draw_faces(tile, item, draw, meshlet);
    else
        draw_triangles(tile, item, draw, meshlet);
}
