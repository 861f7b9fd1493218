/// Geometry that is prepared once and drawn in many frames: models, brush faces and heightfields.
/// None of it refers to a texture or a renderer, and any thread may create it.
#pragma once

#include "render/texture.h"

#define WK_MAX_BONES 256
#define WK_MAX_FACE_CORNERS 64
#define WK_MAX_HEIGHTFIELD_SIDE 4097

typedef struct {
    wk_vec3 position, normal;
    float u, v; ///< In repeats of the texture; v runs down the image.
} wk_mesh_vertex;

typedef struct {
    uint8_t bones[4];
    uint8_t weights[4]; ///< Shares of their sum. A vertex with no weight stays at rest.
} wk_mesh_skin;

/// A run of triangles, counter-clockwise seen from outside, that share a material.
typedef struct {
    int first_index, index_count;
    int material; ///< Indexes an instance's materials.
} wk_mesh_part;

typedef struct {
    const wk_mesh_vertex *vertices;
    const wk_color *colors;   ///< Optional, one a vertex.
    const wk_mesh_skin *skin; ///< Optional, one a vertex.
    int vertex_count;
    const uint32_t *indices;
    int index_count;
    const wk_mesh_part *parts;
    int part_count;
} wk_mesh_desc;

typedef struct {
    wk_vec3 position;
    float u, v;             ///< In repeats of the texture.
    float light_u, light_v; ///< From 0 to 1 across the lightmap, whose texel centres are at (i + 0.5) / size.
} wk_face_corner;

/// A flat convex polygon, counter-clockwise seen from outside, whose coordinates are linear across it.
typedef struct {
    int first_corner, corner_count; ///< From 3 to WK_MAX_FACE_CORNERS corners; other faces are left out.
    wk_vec3 normal;
    int material; ///< Indexes an instance's materials.
    int lightmap; ///< Indexes an instance's lightmaps.
} wk_mesh_face;

typedef struct {
    const wk_face_corner *corners;
    int corner_count;
    const wk_mesh_face *faces;
    int face_count;
} wk_faces_desc;

/// Read-only outside this module. It holds either triangles or faces; the other description is empty.
typedef struct wk_mesh {
    wk_mesh_desc triangles; ///< Copies of what it was made from.
    wk_faces_desc faces;
    wk_box bounds;
    struct wk_meshlets *meshlets;
    wk_backend_cache *cache;
} wk_mesh;

/// Copies the description. nullptr if an index or a range is out of bounds.
wk_mesh *wk_mesh_create(const wk_mesh_desc *desc);
/// For brushes. Give all of a level's faces to one mesh: it is split up for culling. nullptr as above.
wk_mesh *wk_mesh_create_faces(const wk_faces_desc *desc);
void wk_mesh_destroy(wk_mesh *mesh);

/// Cells are split from south-west to north-east.
typedef struct {
    int columns, rows; ///< Vertices, from 2 to WK_MAX_HEIGHTFIELD_SIDE each way.
    float cell_size;
    const float *heights; ///< In units above the origin. Row 0 is the southern one.
} wk_heightfield_desc;

/// Read-only outside this module.
typedef struct wk_heightfield {
    wk_heightfield_desc grid; ///< A copy.
    wk_box bounds;
    wk_texture *sunlight; ///< The default sun as a lightmap, in the layout of wk_terrain_instance's.
    struct wk_meshlets *meshlets;
    wk_backend_cache *cache;
} wk_heightfield;

/// nullptr if a size is out of range.
wk_heightfield *wk_heightfield_create(const wk_heightfield_desc *desc);
void wk_heightfield_destroy(wk_heightfield *field);
/// By central differences, one-sided at the border.
wk_vec3 wk_heightfield_normal(const wk_heightfield_desc *grid, int column, int row);
