/// Geometry cut into small compact pieces, which the tiled back end culls and transforms one at a time.
#pragma once

#include "render/view.h"

#define WK_MESHLET_VERTICES 128
#define WK_MESHLET_TRIANGLES 128
#define WK_MAX_DETAILS 6
/// Arrays that are read a vector at a time have this many spare items at their end.
#define WK_MAX_LANES 16

/// Rows of wk_meshlets.vertices. A pose replaces those before WK_ROW_U.
enum { WK_ROW_X, WK_ROW_Y, WK_ROW_Z, WK_ROW_NORMAL, WK_ROW_U = WK_ROW_NORMAL + 3, WK_ROW_V, WK_VERTEX_ROWS };
/// Rows of wk_meshlets.bounds: a box, and a cone around the normals whose WK_ROW_SPREAD is the sine of its half angle.
enum { WK_ROW_CENTER = 0, WK_ROW_EXTENT = 3, WK_ROW_AXIS = 6, WK_ROW_SPREAD = 9, WK_BOUNDS_ROWS };

typedef struct {
    int first_vertex, vertex_count;
    int first, count; ///< Its triangles, or its faces.
    int material;
} wk_meshlet;

/// `dot(slope, point - anchor) + start`
typedef struct {
    wk_vec3 slope;
    float start;
} wk_gradient;

typedef struct {
    wk_vec3 anchor, normal;
    wk_gradient u, v, light_u, light_v;
    float light_low[2], light_high[2]; ///< The range of the lightmap coordinates, from 0 to just under 1.
    int lightmap;
    uint8_t first_corner, corner_count; ///< Among its meshlet's vertices.
} wk_flat_face;

/// A run of meshlets that makes up the whole mesh.
typedef struct {
    int first, count;
    int first_vertex, vertex_count;
    float error; ///< How far, in the mesh's units, it may look from the full mesh.
} wk_detail;

typedef struct wk_meshlets {
    wk_meshlet *items;
    int count;
    wk_detail details[WK_MAX_DETAILS]; ///< The full mesh, then ever coarser ones with no more meshlets than it.
    int detail_count;
    float *bounds; ///< WK_BOUNDS_ROWS rows, `bounds_stride` apart.
    size_t bounds_stride;
    float *vertices; ///< Rows `vertex_stride` apart. Faces and heightfields have only the positions.
    size_t vertex_stride;
    wk_color *colors; ///< nullptr, or one a vertex; and so is `skin`, whose weights fall and add up to 255.
    wk_mesh_skin *skin;
    uint32_t *triangles; ///< Three of the meshlet's vertices in the low bytes. nullptr if there are faces.
    /// Four rows, `plane_stride` apart: each triangle's normal, and how far along it the triangle lies. Models only.
    float *planes;
    size_t plane_stride;
    wk_flat_face *faces;
    struct wk_patch_errors *patch_errors; ///< For heightfields, one a meshlet; and so many of those make a row:
    int patches_across;
    int bone_count; ///< One more than the highest that a vertex names.
    float reach;    ///< No vertex is further from the origin.
} wk_meshlets;

/// The descriptions must have been checked.
wk_meshlets *wk_meshlets_of_triangles(const wk_mesh_desc *desc);
wk_meshlets *wk_meshlets_of_faces(const wk_faces_desc *desc);
wk_meshlets *wk_meshlets_of_heightfield(const wk_heightfield_desc *desc);
void wk_meshlets_destroy(wk_meshlets *meshlets);

/// The coarsest of an instance's details that is wrong by less than `error` pixels.
static inline int wk_choose_detail(const wk_instance *instance, const wk_view *view, float error) {
    const wk_meshlets *meshlets = instance->mesh->meshlets;
    const float depth =
        wk_dot(wk_sub(instance->origin, view->eye), view->forward) / wk_scale_of(instance) - meshlets->reach;
    int detail = 0;
    while (detail + 1 < meshlets->detail_count && meshlets->details[detail + 1].error * view->focal_x < error * depth)
        detail++;
    return detail;
}

// For those three builders.

/// Takes over `items`, and makes room for their vertices and bounds.
wk_meshlets *wk_meshlets_create(wk_meshlet *items, int count, int vertex_rows);
void wk_meshlets_set_position(wk_meshlets *meshlets, int vertex, wk_vec3 position);
/// Works out the bounds, once all else is filled in.
void wk_meshlets_finish(wk_meshlets *meshlets);

static inline wk_vec3 wk_column_vec(const float *rows, size_t stride, size_t column) {
    return wk_vec(rows[column], rows[stride + column], rows[2 * stride + column]);
}
static inline void wk_set_column_vec(float *rows, size_t stride, size_t column, wk_vec3 value) {
    rows[column] = value.x;
    rows[stride + column] = value.y;
    rows[2 * stride + column] = value.z;
}
