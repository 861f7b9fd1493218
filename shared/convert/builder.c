#include "convert/builder.h"

#include "base/text.h"

#include <meshoptimizer.h>
#include <stdio.h>

/// A corner keeps its face's own normal when the mean of the faces around it leans further away than this cosine.
static constexpr float CREASE = 0.85f;
/// Far beyond any real model, and small enough that products of coordinates stay finite.
static constexpr float LARGEST_COORDINATE = 1e9f;

void wk_builder_free(wk_builder *builder) {
    WK_EACH (part, builder->parts)
        WK_RELEASE(part->corners);
    WK_EACH (image, builder->images)
        wk_image_free(*image);
    void *const arrays[] = {builder->materials.items,     builder->skins.items,    builder->bones.items,
                            builder->sequences.items,     builder->poses.items,    builder->frames.items,
                            builder->parts.items,         builder->textures.items, (void *)builder->images.items,
                            builder->vertices.items,      builder->weights.items,  builder->indices.items,
                            builder->finished_parts.items};
    for (size_t i = 0; i < WK_COUNT(arrays); i++)
        free(arrays[i]);
    wk_table_free(&builder->part_numbers);
    wk_table_free(&builder->texture_numbers);
    *builder = (wk_builder){};
}

static uint32_t channel(float value) {
    return (uint32_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f);
}

uint32_t wk_rgba_from_floats(float red, float green, float blue, float alpha) {
    return wk_rgba(channel(red), channel(green), channel(blue), channel(alpha));
}

wk_model_material wk_material_named(const char *name) {
    wk_model_material material = {
        .color = WK_WHITE, .diffuse = WK_MODEL_NONE, .emissive = WK_MODEL_NONE, .alpha = WK_ALPHA_TEAM};
    wk_set_text(material.name, sizeof material.name, name);
    return material;
}

uint32_t wk_builder_add_material(wk_builder *builder, const wk_model_material *material) {
    WK_PUSH(builder->materials, *material);
    return (uint32_t)builder->materials.count - 1;
}

int32_t wk_builder_add_reference(wk_builder *builder, const char *reference) {
    wk_table_entry *known = wk_table_insert(&builder->texture_numbers, reference);
    if (!known->number) {
        wk_model_texture texture = {};
        wk_set_text(texture.name, sizeof texture.name, reference);
        WK_PUSH(builder->textures, texture);
        known->number = builder->textures.count;
    }
    return (int32_t)known->number - 1;
}

int32_t wk_builder_add_image(wk_builder *builder, wk_image *image) {
    builder->texture_pixels += wk_image_pixel_count(image);
    if (builder->texture_pixels > WK_MAX_TEXTURE_PIXELS) { // Finishing will fail; until then, keep memory down.
        wk_image_free(image);
        image = wk_image_new(1, 1);
    }
    wk_image_scan_alpha(image);
    WK_PUSH(builder->images, image);
    WK_PUSH(builder->textures, (wk_model_texture){.image = *image});
    return (int32_t)builder->textures.count - 1;
}

void wk_builder_use_body(wk_builder *builder, uint32_t material, uint32_t base, uint32_t count, uint32_t choice) {
    char key[48];
    (void)snprintf(key, sizeof key, "%x %x %x %x", material, base, count, choice);
    wk_table_entry *known = wk_table_insert(&builder->part_numbers, key);
    if (!known->number) {
        const wk_model_part part = {
            .material = material, .body_base = base, .body_count = count, .body_choice = choice};
        WK_PUSH(builder->parts, (wk_builder_part){.part = part});
        known->number = builder->parts.count;
    }
    builder->current_part = known->number - 1;
}

void wk_builder_use(wk_builder *builder, uint32_t material) {
    wk_builder_use_body(builder, material, 1, 1, 0);
}

static bool are_usable(const float *numbers, int count) {
    bool usable = true;
    for (int i = 0; i < count; i++)
        usable &= fabsf(numbers[i]) < LARGEST_COORDINATE;
    return usable;
}

bool wk_builder_add_triangle(wk_builder *builder, const wk_corner corners[3]) {
    if (++builder->triangle_count > WK_MAX_TRIANGLES)
        return false;
    for (int i = 0; i < 3; i++)
        if (!are_usable(corners[i].vertex.position, 3))
            return true;
    for (int i = 0; i < 3; i++) {
        wk_corner corner = corners[i];
        wk_model_vertex *vertex = &corner.vertex;
        wk_vec_store(are_usable(vertex->normal, 3) ? wk_normalize(wk_vec_from(vertex->normal)) : (wk_vec3){},
                     vertex->normal);
        if (!are_usable(vertex->uv, 2))
            vertex->uv[0] = vertex->uv[1] = 0;
        WK_PUSH(builder->parts.items[builder->current_part].corners, corner);
    }
    return true;
}

static bool lacks_normal(const wk_corner *corner) {
    const wk_vec3 normal = wk_vec_from(corner->vertex.normal);
    return wk_dot(normal, normal) < 0.5f;
}

/// Of the triangle that holds this corner, and as long as twice its area.
static wk_vec3 face_normal(const wk_corner *corners, size_t corner) {
    const wk_corner *first = corners + corner / 3 * 3;
    const wk_vec3 origin = wk_vec_from(first[0].vertex.position);
    return wk_cross(wk_sub(wk_vec_from(first[1].vertex.position), origin),
                    wk_sub(wk_vec_from(first[2].vertex.position), origin));
}

static void compute_missing_normals(wk_corner *corners, size_t count) {
    size_t first = 0;
    while (first < count && !lacks_normal(&corners[first]))
        first++;
    if (first == count)
        return;
    uint32_t *places = WK_NEW(uint32_t, count);
    const struct meshopt_Stream positions = {corners->vertex.position, sizeof(wk_vec3), sizeof *corners};
    wk_vec3 *sums = WK_NEW(wk_vec3, meshopt_generateVertexRemapMulti(places, nullptr, count, count, &positions, 1));
    for (size_t i = 0; i < count; i++)
        sums[places[i]] = wk_add(sums[places[i]], face_normal(corners, i));
    for (size_t i = first; i < count; i++) {
        if (!lacks_normal(&corners[i]))
            continue;
        const wk_vec3 flat = wk_normalize(face_normal(corners, i)), smooth = wk_normalize(sums[places[i]]);
        wk_vec_store(wk_dot(flat, smooth) > CREASE ? smooth : flat, corners[i].vertex.normal);
    }
    free(sums);
    free(places);
}

static void weld(wk_builder *builder, wk_builder_part *open) {
    const size_t count = open->corners.count;
    const wk_corner *corners = open->corners.items;
    wk_model_part part = open->part;
    part.first_index = (uint32_t)builder->indices.count;
    part.index_count = (uint32_t)count;
    part.first_vertex = (uint32_t)builder->vertices.count;
    WK_RESERVE(builder->indices, part.first_index + count);
    builder->indices.count += count;
    uint32_t *indices = builder->indices.items + part.first_index;
    meshopt_generateVertexRemap(indices, nullptr, count, corners, count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        if (indices[i] == part.vertex_count) { // Vertices are numbered in order of first use.
            WK_PUSH(builder->vertices, corners[i].vertex);
            WK_PUSH(builder->weights, corners[i].weights);
            part.vertex_count++;
        }
    }
    WK_PUSH(builder->finished_parts, part);
}

static bool check_limits(const wk_builder *builder, wk_where where, wk_error *err) {
    if (builder->triangle_count > WK_MAX_TRIANGLES)
        return wk_fail(err, where, "over the limit of %d triangles", WK_MAX_TRIANGLES);
    if (builder->materials.count > WK_MAX_MATERIALS)
        return wk_fail(err, where, "over the limit of %d materials", WK_MAX_MATERIALS);
    if (builder->texture_pixels > WK_MAX_TEXTURE_PIXELS)
        return wk_fail(err, where, "its pictures are over the limit of %d pixels in all", WK_MAX_TEXTURE_PIXELS);
    return true;
}

bool wk_builder_finish(wk_builder *builder, wk_model *model, wk_where where, wk_error *err) {
    if (!check_limits(builder, where, err))
        return false;
    WK_EACH (part, builder->parts) {
        compute_missing_normals(part->corners.items, part->corners.count);
        if (part->corners.count)
            weld(builder, part);
        WK_RELEASE(part->corners);
    }
    *model = (wk_model){
        .vertices = builder->vertices.items,
        .vertex_count = (uint32_t)builder->vertices.count,
        .weights = builder->weights.items,
        .indices = builder->indices.items,
        .index_count = (uint32_t)builder->indices.count,
        .parts = builder->finished_parts.items,
        .part_count = (uint32_t)builder->finished_parts.count,
        .materials = builder->materials.items,
        .material_count = (uint32_t)builder->materials.count,
        .textures = builder->textures.items,
        .texture_count = (uint32_t)builder->textures.count,
        .skins = builder->skins.items,
        .skin_count = (uint32_t)(builder->skins.count / WK_MAX(builder->materials.count, 1)),
        .bones = builder->bones.items,
        .bone_count = (uint32_t)builder->bones.count,
        .sequences = builder->sequences.items,
        .sequence_count = (uint32_t)builder->sequences.count,
        .poses = builder->poses.items,
        .pose_count = (uint32_t)builder->poses.count,
        .frames = builder->frames.items,
        .frame_count = (uint32_t)builder->frames.count,
        .sprite_orientation = builder->sprite_orientation,
        .sprite_alpha = builder->sprite_alpha,
    };
    WK_EACH (vertex, builder->vertices)
        model->has_colors |= vertex->color != WK_WHITE;
    wk_model_measure(model);
    return true;
}
