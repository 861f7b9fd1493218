#include "render/meshlets.h"

#include "base/memory.h"

static constexpr float NO_CONE = 2.0f;

wk_meshlets *wk_meshlets_create(wk_meshlet *items, int count, int vertex_rows) {
    wk_meshlets *meshlets = WK_NEW(wk_meshlets, 1);
    const size_t vertex_count = count ? items[count - 1].first_vertex + items[count - 1].vertex_count : 0;
    meshlets->items = items;
    meshlets->count = count;
    meshlets->details[meshlets->detail_count++].count = count;
    meshlets->bounds_stride = count;
    meshlets->bounds = WK_NEW(float, (size_t)count *WK_BOUNDS_ROWS + WK_MAX_LANES);
    meshlets->vertex_stride = vertex_count;
    meshlets->vertices = WK_NEW(float, meshlets->vertex_stride *vertex_rows + WK_MAX_LANES);
    return meshlets;
}

void wk_meshlets_destroy(wk_meshlets *meshlets) {
    free(meshlets->items);
    free(meshlets->bounds);
    free(meshlets->vertices);
    free(meshlets->colors);
    free(meshlets->skin);
    free(meshlets->triangles);
    free(meshlets->planes);
    free(meshlets->faces);
    free(meshlets->patch_errors);
    free(meshlets);
}

void wk_meshlets_set_position(wk_meshlets *meshlets, int vertex, wk_vec3 position) {
    wk_set_column_vec(meshlets->vertices, meshlets->vertex_stride, vertex, position);
}

static wk_vec3 position_of(const wk_meshlets *meshlets, const wk_meshlet *meshlet, uint32_t vertex) {
    return wk_column_vec(meshlets->vertices, meshlets->vertex_stride, meshlet->first_vertex + vertex);
}

static wk_vec3 normal_of(const wk_meshlets *meshlets, const wk_meshlet *meshlet, int index) {
    if (meshlets->faces)
        return meshlets->faces[meshlet->first + index].normal;
    const uint32_t triangle = meshlets->triangles[meshlet->first + index];
    const wk_vec3 a = position_of(meshlets, meshlet, triangle & 255);
    return wk_normalize(wk_cross(wk_sub(position_of(meshlets, meshlet, triangle >> 8 & 255), a),
                                 wk_sub(position_of(meshlets, meshlet, triangle >> 16), a)));
}

static void fit_box(wk_meshlets *meshlets, int index) {
    const wk_meshlet *meshlet = &meshlets->items[index];
    const size_t stride = meshlets->bounds_stride;
    wk_box box = wk_empty_box();
    for (int vertex = 0; vertex < meshlet->vertex_count; vertex++) {
        const wk_vec3 position = position_of(meshlets, meshlet, vertex);
        const float distance = wk_length(position);
        box = wk_box_include(box, position);
        meshlets->reach = WK_MAX(distance, meshlets->reach);
    }
    wk_set_column_vec(&meshlets->bounds[WK_ROW_CENTER * stride], stride, index, wk_box_center(box));
    wk_set_column_vec(&meshlets->bounds[WK_ROW_EXTENT * stride], stride, index,
                      wk_scale(wk_sub(box.max, box.min), 0.5f));
}

static void set_plane(wk_meshlets *meshlets, const wk_meshlet *meshlet, int triangle, wk_vec3 normal) {
    const wk_vec3 corner = position_of(meshlets, meshlet, meshlets->triangles[triangle] & 255);
    wk_set_column_vec(meshlets->planes, meshlets->plane_stride, triangle, normal);
    meshlets->planes[3 * meshlets->plane_stride + triangle] = wk_dot(normal, corner);
}

static void fit_cone(wk_meshlets *meshlets, int index) {
    const wk_meshlet *meshlet = &meshlets->items[index];
    const size_t stride = meshlets->bounds_stride;
    wk_vec3 normals[WK_MESHLET_TRIANGLES], sum = {};
    for (int i = 0; i < meshlet->count; i++) {
        normals[i] = normal_of(meshlets, meshlet, i);
        sum = wk_add(sum, normals[i]);
        if (meshlets->planes)
            set_plane(meshlets, meshlet, meshlet->first + i, normals[i]);
    }
    const wk_vec3 axis = wk_normalize(sum);
    float cosine = 1;
    for (int i = 0; i < meshlet->count; i++)
        cosine = WK_MIN(cosine, wk_dot(axis, normals[i]));
    wk_set_column_vec(&meshlets->bounds[WK_ROW_AXIS * stride], stride, index, axis);
    meshlets->bounds[WK_ROW_SPREAD * stride + index] = cosine > 0 ? sqrtf(1 - cosine * cosine) + 0.001f : NO_CONE;
}

void wk_meshlets_finish(wk_meshlets *meshlets) {
    for (int index = 0; index < meshlets->count; index++) {
        fit_box(meshlets, index);
        fit_cone(meshlets, index);
    }
}
