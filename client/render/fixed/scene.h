/// A frame in integers alone: the twin of render/scene.h, whose comments give the meanings.
/// Colours are 0xAABBGGRR, texture coordinates 16.16 repeats, and light 256 for 1, at most 512.
#pragma once

#include "fixed/maths.h"

#include <stddef.h>

#define WK_FX_LIGHT_ONE 256
#define WK_FX_LIGHT_LIMIT 512
#define WK_FX_UV_BITS 16
#define WK_FX_UV_ONE (1 << WK_FX_UV_BITS)
#define WK_FX_WHITE 0xffffffffu
#define WK_FX_MAX_LEVELS 8
#define WK_FX_MAX_CORNERS 64
#define WK_FX_MAX_LIGHTS 64
#define WK_FX_MAX_SKIES 16
#define WK_FX_TERRAIN_LAYERS 4

/// The pixels belong to others, who hold them as four bytes.
typedef uint32_t __attribute__((may_alias, aligned(1))) wk_fx_texel;

typedef struct {
    int width, height; ///< At most 8192.
    const wk_fx_texel *texels;
    const uint8_t *indices; ///< With a palette.
} wk_fx_level;

typedef struct {
    wk_fx_level levels[WK_FX_MAX_LEVELS];
    int level_count;
    uint32_t average;           ///< What the untextured modes paint.
    const wk_fx_texel *palette; ///< nullptr, or 256 colours.
    uint64_t palette_key;       ///< Equal for equal palettes, which share shade tables.
} wk_fx_texture;

typedef enum { WK_FX_OPAQUE, WK_FX_MASKED, WK_FX_BLENDED, WK_FX_ADDITIVE, WK_FX_SKY, WK_FX_HIDDEN } wk_fx_mode;
typedef enum { WK_FX_TEXTURED, WK_FX_SOLID, WK_FX_GOURAUD, WK_FX_PERSPECTIVE_GOURAUD } wk_fx_shading;

/// A material together with what its instance adds.
typedef struct {
    const wk_fx_texture *diffuse, *emissive;
    uint32_t color, glow, team, id;
    uint32_t brighten; ///< Added, for the highlight.
    int32_t scroll_u, scroll_v;
    int layer; ///< From -64 to 64.
    wk_fx_mode mode;
    wk_fx_shading shading;
    bool two_sided, unlit, clamp, team_color, warp, bilinear;
} wk_fx_material;

typedef struct {
    wk_fx_vec position;
    int32_t u, v;
    uint32_t color;
} wk_fx_vertex;

typedef struct {
    uint8_t bones[4];
    uint16_t weights[4]; ///< They add up to 256, or to 0 for a vertex at rest.
} wk_fx_skin;

typedef struct {
    int first_index, index_count, material;
} wk_fx_part;

typedef struct {
    wk_fx_vec center;
    wk_fx radius;
} wk_fx_sphere;

typedef struct {
    int first_corner, corner_count, material, lightmap;
    wk_fx_vec normal; ///< 8.24.
    wk_fx_sphere bounds;
} wk_fx_face;

/// Triangles or faces, whose corners are the vertices.
typedef struct {
    const wk_fx_vertex *vertices;
    int vertex_count;
    const wk_fx_vec *normals; ///< With triangles; 8.24.
    const wk_fx_skin *skin;
    const uint32_t *indices;
    const wk_fx_part *parts;
    int part_count;
    const wk_fx_face *faces;
    const int32_t (*lightmap_uv)[2];
    int face_count;
    wk_fx_sphere bounds;
} wk_fx_mesh;

typedef struct {
    wk_fx_matrix matrix;
    wk_fx_vec offset;
} wk_fx_placement;

typedef struct {
    const wk_fx_mesh *mesh;
    const wk_fx_material *materials;
    int material_count;
    const wk_fx_texture *const *lightmaps;
    int lightmap_count;
    const wk_fx_placement *bones;
    int bone_count;
    wk_fx_placement placement; ///< Into the world.
    int32_t scale;             ///< Of that matrix; 8.24.
    wk_fx_vec ambient, directed;
    wk_fx_vec light_direction; ///< In the mesh's space; 8.24.
} wk_fx_instance;

/// Unlit convex polygons with the same number of corners: in the world, or in pixels for the overlay.
typedef struct {
    const wk_fx_vertex *vertices;
    int polygon_count, corners;
    wk_fx_material material;
} wk_fx_polygons;

typedef struct {
    int columns, rows; ///< At most 4097.
    const wk_fx *heights;
    wk_fx top;       ///< The greatest height.
    wk_fx cell_size; ///< At least 1/16 unit.
    wk_fx_vec origin;
    const wk_fx_texture *layers[WK_FX_TERRAIN_LAYERS], *blend, *lightmap;
    int32_t repeats[WK_FX_TERRAIN_LAYERS]; ///< Of each layer across one cell; 8.24.
    wk_fx_material material;
} wk_fx_terrain;

typedef struct {
    const wk_fx_texture *faces[6]; ///< Along +X, -X, +Y, -Y, +Z and -Z.
    wk_fx_matrix rotation;         ///< From the world into the cube.
    uint32_t color;
    wk_fx distance;
} wk_fx_sky;

typedef struct {
    wk_fx_sphere reach;
    wk_fx_vec color;
} wk_fx_light;

typedef struct {
    int width, height; ///< At most 8192.
    wk_fx_vec eye;
    wk_fx_matrix view;    ///< The rows are right, down and forward.
    wk_fx zoom_x, zoom_y; ///< The focal length over half the frame's side, from 1/16 to 64.
    int32_t warp_phase;   ///< 16.16 turns.
    uint32_t background, fade, fog;
    wk_fx fog_start, fog_end;
    bool fog_covers_sky, bilinear, dither, sort_all;

    const wk_fx_instance *instances;
    const wk_fx_polygons *polygons, *overlay;
    const wk_fx_terrain *terrains;
    const wk_fx_sky *skies; ///< In drawing order.
    const wk_fx_light *lights;
    int instance_count, polygons_count, overlay_count, terrain_count, sky_count, light_count;
} wk_fx_scene;
