// Collects what a reader finds and makes a wk_model of it: triangles grouped by material, shared corners welded,
// missing normals computed.
#pragma once

#include "assets/asset.h"
#include "base/memory.h"
#include "base/table.h"

#include <welkin/math.h>

enum {
    WK_MAX_TRIANGLES = 2000000,
    WK_MAX_MATERIALS = 4096,
    WK_MAX_TEXTURE_PIXELS = 96 << 20, // All the pictures inside one model.
};

#define WK_WHITE UINT32_MAX

typedef struct {
    wk_model_vertex vertex; // A zero normal is computed.
    wk_model_weights weights;
} wk_corner;

typedef struct {
    wk_model_part part;
    WK_ARRAY(wk_corner) corners;
} wk_builder_part;

/// Zeroed is empty. Readers fill the first group of members directly.
typedef struct {
    WK_ARRAY(wk_model_material) materials;
    WK_ARRAY(uint32_t) skins;
    WK_ARRAY(wk_model_bone) bones;
    WK_ARRAY(wk_model_sequence) sequences;
    WK_ARRAY(wk_bone_pose) poses;
    WK_ARRAY(wk_model_frame) frames;
    uint32_t sprite_orientation, sprite_alpha;

    WK_ARRAY(wk_builder_part) parts;
    wk_table part_numbers, texture_numbers;
    size_t current_part, triangle_count, texture_pixels;
    WK_ARRAY(wk_model_texture) textures;
    WK_ARRAY(wk_image *) images;
    WK_ARRAY(wk_model_vertex) vertices;
    WK_ARRAY(wk_model_weights) weights;
    WK_ARRAY(uint32_t) indices;
    WK_ARRAY(wk_model_part) finished_parts;
} wk_builder;

void wk_builder_free(wk_builder *builder);

/// Returns a plain white material for the reader to change and add.
wk_model_material wk_material_named(const char *name);
uint32_t wk_builder_add_material(wk_builder *builder, const wk_model_material *material);
/// Returns the texture that names this outside file.
int32_t wk_builder_add_reference(wk_builder *builder, const char *reference);
/// Takes the image and returns its texture.
int32_t wk_builder_add_image(wk_builder *builder, wk_image *image);

/// Later triangles have this material, and belong to this choice of this body group.
void wk_builder_use_body(wk_builder *builder, uint32_t material, uint32_t base, uint32_t count, uint32_t choice);
/// Later triangles have this material and are always drawn.
void wk_builder_use(wk_builder *builder, uint32_t material);
/// Drops a triangle with numbers that are not finite. False once the model has too many: stop, and finishing fails.
bool wk_builder_add_triangle(wk_builder *builder, const wk_corner corners[3]);

/// Points `model` into the builder. Fails if a limit was passed.
bool wk_builder_finish(wk_builder *builder, wk_model *model, wk_where where, wk_error *err);

static inline wk_vec3 wk_vec_from(const float v[3]) {
    return wk_vec(v[0], v[1], v[2]);
}

static inline void wk_vec_store(wk_vec3 v, float out[3]) {
    memcpy(out, &v, sizeof v);
}

/// Turns a vector from a file with Y up and +Z in front to Z up and +X in front.
static inline wk_vec3 wk_from_y_up(float x, float y, float z) {
    return wk_vec(z, x, y);
}

/// Packs channels from 0 to 1.
uint32_t wk_rgba_from_floats(float red, float green, float blue, float alpha);
