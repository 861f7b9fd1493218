#include "assets/asset.h"

#include "base/memory.h"

#include <welkin/math.h>

enum { ALIGNMENT = 16 };

/// One walk over an asset's arrays serves both directions: it appends them to `out`, or finds them in `in`.
typedef struct {
    wk_buffer *out;
    wk_reader in;
} asset_walk;

static void *walk_array(asset_walk *walk, void *items, size_t count, size_t size) {
    if (count == 0)
        return nullptr;
    if (walk->out) {
        const uint8_t padding[ALIGNMENT] = {};
        wk_put(walk->out, padding, -walk->out->size % ALIGNMENT);
        wk_put(walk->out, items, count * size);
        return items;
    }
    wk_take(&walk->in, -walk->in.position % ALIGNMENT, 1);
    return (void *)wk_take(&walk->in, count, size);
}

#define WALK(walk, array, count) ((array) = walk_array(walk, array, count, sizeof *(array)))

/// Before it is unpacked, a pointer says only whether its array is there.
static void walk_image(asset_walk *walk, wk_image *image) {
    const size_t count = wk_image_pixel_count(image);
    WALK(walk, image->pixels, count);
    WALK(walk, image->grey16, image->grey16 ? count : 0);
    WALK(walk, image->indices, image->indices ? count : 0);
    WALK(walk, image->palette, image->indices ? WK_PALETTE_COLORS : 0);
}

static void walk_model(asset_walk *walk, wk_model *model) {
    WALK(walk, model->vertices, model->vertex_count);
    WALK(walk, model->weights, model->bone_count ? model->vertex_count : 0);
    WALK(walk, model->indices, model->index_count);
    WALK(walk, model->parts, model->part_count);
    WALK(walk, model->materials, model->material_count);
    WALK(walk, model->skins, (size_t)model->skin_count * model->material_count);
    WALK(walk, model->bones, model->bone_count);
    WALK(walk, model->sequences, model->sequence_count);
    WALK(walk, model->poses, model->pose_count);
    WALK(walk, model->frames, model->frame_count);
    WALK(walk, model->textures, model->texture_count);
    for (uint32_t i = 0; model->textures && i < model->texture_count; i++)
        walk_image(walk, &model->textures[i].image);
}

static void walk_asset(asset_walk *walk, wk_asset *asset) {
    if (asset->kind == WK_ASSET_IMAGE)
        walk_image(walk, &asset->image);
    else
        walk_model(walk, &asset->model);
}

void wk_asset_pack(const wk_asset *asset, wk_buffer *packed) {
    wk_asset copy = *asset;
    wk_put(packed, &copy, sizeof copy);
    walk_asset(&(asset_walk){.out = packed}, &copy);
}

static bool is_bool(const bool *flag) {
    return *(const unsigned char *)flag <= 1;
}

#define IS_TEXT(array) (memchr(array, '\0', sizeof(array)) != nullptr)

static bool is_range(uint64_t first, uint64_t count, uint64_t total) {
    return first + count <= total;
}

static bool is_index_or_none(int32_t index, uint32_t count) {
    return index >= WK_MODEL_NONE && index < (int64_t)count;
}

static bool image_is_sound(const wk_image *image) {
    return wk_image_check_size(image->width, image->height, WK_NOWHERE, nullptr) && is_bool(&image->has_alpha);
}

static bool parts_are_sound(const wk_model *model) {
    uint64_t checked = 0; // Parts do not overlap, which keeps this linear.
    for (uint32_t i = 0; i < model->part_count; i++) {
        const wk_model_part *part = &model->parts[i];
        if (!is_range(part->first_vertex, part->vertex_count, model->vertex_count) || part->first_index != checked ||
            !is_range(part->first_index, part->index_count, model->index_count) || part->index_count % 3 != 0 ||
            part->material >= model->material_count || !part->body_base || !part->body_count)
            return false;
        for (; checked < part->first_index + part->index_count; checked++)
            if (model->indices[checked] >= part->vertex_count)
                return false;
    }
    return true;
}

static bool surfaces_are_sound(const wk_model *model) {
    bool sound = model->sprite_orientation <= WK_SPRITE_PARALLEL_ROLLED && model->sprite_alpha <= WK_ALPHA_ADD;
    for (uint32_t i = 0; i < model->texture_count; i++) {
        const wk_model_texture *texture = &model->textures[i];
        sound &= IS_TEXT(texture->name) && (!texture->image.pixels || image_is_sound(&texture->image));
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        const wk_model_material *material = &model->materials[i];
        sound &= IS_TEXT(material->name) && is_index_or_none(material->diffuse, model->texture_count) &&
                 is_index_or_none(material->emissive, model->texture_count) && material->alpha <= WK_ALPHA_ADD;
    }
    for (size_t i = 0; i < (size_t)model->skin_count * model->material_count; i++)
        sound &= model->skins[i] < model->material_count;
    for (uint32_t i = 0; i < model->frame_count; i++) {
        const uint32_t texture = model->frames[i].texture;
        sound &= texture < model->texture_count && model->textures[texture].image.pixels;
    }
    return sound;
}

static bool skeleton_is_sound(const wk_model *model) {
    bool sound = model->bone_count <= WK_MODEL_MAX_BONES;
    for (uint32_t i = 0; i < model->bone_count; i++)
        sound &= IS_TEXT(model->bones[i].name) && is_index_or_none(model->bones[i].parent, i);
    for (uint32_t i = 0; model->weights && i < model->vertex_count; i++)
        for (int k = 0; k < 4; k++)
            sound &= model->weights[i].bones[k] < model->bone_count;
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        const wk_model_sequence *sequence = &model->sequences[i];
        sound &= IS_TEXT(sequence->name) && sequence->frame_count > 0 && isfinite(sequence->seconds) &&
                 is_range(sequence->first_pose, (uint64_t)sequence->frame_count * model->bone_count, model->pose_count);
    }
    return sound;
}

static bool asset_is_sound(const wk_asset *asset) {
    if (!IS_TEXT(asset->format) || !IS_TEXT(asset->warning))
        return false;
    if (asset->kind == WK_ASSET_IMAGE)
        return image_is_sound(&asset->image);
    const wk_model *model = &asset->model;
    return asset->kind == WK_ASSET_MODEL && is_bool(&model->has_colors) && parts_are_sound(model) &&
           surfaces_are_sound(model) && skeleton_is_sound(model);
}

wk_asset *wk_asset_unpack(wk_buffer *packed) {
    asset_walk walk = {.in = wk_reader_of(packed->data, packed->size)};
    wk_asset *asset = (wk_asset *)wk_take(&walk.in, 1, sizeof(wk_asset));
    if (asset)
        walk_asset(&walk, asset);
    if (!asset || walk.in.failed || !asset_is_sound(asset)) {
        wk_buffer_free(packed);
        return nullptr;
    }
    *packed = (wk_buffer){};
    return asset;
}

void wk_model_measure(wk_model *model) {
    wk_box box = model->vertex_count || model->frame_count ? wk_empty_box() : (wk_box){};
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const float *position = model->vertices[i].position;
        box = wk_box_include(box, wk_vec(position[0], position[1], position[2]));
    }
    for (uint32_t i = 0; i < model->frame_count; i++) {
        const wk_model_frame *frame = &model->frames[i];
        const wk_image *image = &model->textures[frame->texture].image;
        const float reach = fmaxf(fabsf(frame->left), fabsf(frame->left + (float)image->width));
        box = wk_box_union(box,
                           (wk_box){{-reach, -reach, frame->top - (float)image->height}, {reach, reach, frame->top}});
    }
    memcpy(model->mins, &box.min, sizeof model->mins);
    memcpy(model->maxs, &box.max, sizeof model->maxs);
}
