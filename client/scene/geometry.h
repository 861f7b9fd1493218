/// A level's brushes and terrain in the renderer's form. It is made on the loading thread, and outlives the level.
#pragma once

#include "light/lightmaps.h"
#include "render/scene.h"
#include "scene/art.h"
#include "world/level.h"

typedef struct {
    const char *name;
    int width, height; ///< What the meshes' texture coordinates assume.
                       /// For a name that starts with "+": the frames of its own animation, and of the alternate one.
    const char **frames[2];
    int frame_counts[2];
} wk_geometry_texture;

/// What a material number in the meshes stands for.
typedef struct {
    int texture;
    wk_face_kind kind;
    float opacity;
} wk_geometry_surface;

typedef struct {
    wk_mesh *mesh; ///< nullptr if the entity has nothing to draw.
    wk_vec3 center;
    float radius;
} wk_geometry_model;

typedef struct {
    wk_heightfield *field;
    wk_vec3 origin;
    const char *textures[WK_TERRAIN_LAYERS]; ///< "" for a layer that it lacks.
    float texture_size;
    wk_texture *blend; ///< nullptr with only one layer.
} wk_geometry_terrain;

typedef struct {
    wk_geometry_texture *textures; ///< As in the level.
    int texture_count;
    WK_ARRAY(wk_geometry_surface) surfaces;
    wk_geometry_model *models; ///< By the index of their entity in the map.
    int model_count;
    wk_geometry_terrain *terrains;
    int terrain_count;
    const char *sky;         ///< The name of worldspawn's sky, or "".
    const char *clouds;      ///< The texture of the first sky face, or "".
    float frame_rate;        ///< Of animated textures.
    wk_lightmaps *lightmaps; ///< nullptr unless its light is baked.
    wk_arena memory;
} wk_geometry;

/// Has only the textures' names. Give them sizes, then call `wk_geometry_build`.
wk_geometry *wk_geometry_create(const wk_level *level);
/// Light that is still right is taken over from `earlier`, which may be nullptr; the rest is left to be baked.
void wk_geometry_build(wk_geometry *geometry, const wk_level *level, wk_art_source *source,
                       const wk_lightmaps *earlier);
/// nullptr is allowed.
void wk_geometry_destroy(wk_geometry *geometry);
