#include "convert/m3.h"

enum { STANDARD = 1, COMPOSITE = 3, MAX_SECTION_VISITS = 64 };
enum { TWO_SIDED = 0x8, UNLIT = 0x10 };
enum { INVERTED = 0x10, PLAIN_COLOR = 0x400 };
enum { CHANNELS_RGB, CHANNELS_RGBA, CHANNELS_ALPHA, CHANNELS_RED, CHANNELS_GREEN, CHANNELS_BLUE };
enum { GLOW_ADD = 2, GLOW_TEAM = 4, GLOW_TEAM_DIFFUSE = 5 };

/// Stands in for a diffuse map that is absent, as many are without the game's own files, and for a team's colour
/// where alpha is needed for holes.
static const uint32_t NEUTRAL = 0xff8c8680;

/// Where a version of MAT_ keeps its references to layers, and its emissive modes.
typedef struct {
    uint32_t diffuse, emissive, mask, modes;
} material_fields;

typedef struct {
    const char *path; // "" for an unused layer.
    uint32_t color, flags, uv_source, channels;
    float multiplier;
    float uv_offset[2], uv_tiling[2];
} m3_layer;

static int64_t find_opaque(wk_m3 *file, uint32_t use, int *visits) {
    const uint8_t *entry = wk_m3_at(&file->uses, use);
    const uint32_t type = entry ? wk_u32_at(entry, 0) : 0, number = entry ? wk_u32_at(entry, 4) : 0;
    if (type == STANDARD && number < file->standards.count)
        return wk_u32_at(wk_m3_at(&file->standards, number), 20) == 0 ? (int64_t)number : -1;
    if (type != COMPOSITE || number >= file->composites.count)
        return -1;
    const wk_m3_array sections = wk_m3_follow(file, wk_m3_at(&file->composites, number) + 16, "CMS_");
    int64_t faded = -1; // A section whose alpha is zero at rest is for another state, and only a last resort.
    for (uint32_t i = 0; i < sections.count && ++*visits < MAX_SECTION_VISITS; i++) {
        const uint8_t *section = wk_m3_at(&sections, i);
        const int64_t found = find_opaque(file, wk_u32_at(section, 0), visits);
        if (found >= 0 && wk_f32_at(section, 12) > 0)
            return found;
        faded = faded < 0 ? found : faded;
    }
    return faded;
}

int64_t wk_m3_opaque_material(wk_m3 *file, uint32_t use) {
    return find_opaque(file, use, &(int){});
}

static material_fields fields_of(uint32_t version) {
    return version == 15   ? (material_fields){52, 88, 136, 216}
           : version <= 18 ? (material_fields){52, 100, 148, 228}
           : version == 19 ? (material_fields){52, 100, 148, 276}
                           : (material_fields){64, 112, 160, 288};
}

static const char *text_at(wk_m3 *file, const uint8_t *reference) {
    const wk_m3_array text = wk_m3_follow(file, reference, "CHAR");
    return text.count ? wk_arena_copy(&file->import->arena, text.records, WK_MIN(text.count, WK_ASSET_NAME_SIZE)) : "";
}

static m3_layer layer_at(wk_m3 *file, const uint8_t *reference) {
    const wk_m3_array layers = wk_m3_follow(file, reference, "LAYR");
    const uint8_t *record = layers.records;
    if (!record)
        return (m3_layer){.path = "", .uv_tiling = {1, 1}};
    m3_layer layer = {.path = text_at(file, record + 4),
                      .color = wk_rgba(record[26], record[25], record[24], record[27]),
                      .flags = wk_u32_at(record, 36),
                      .uv_source = wk_u32_at(record, 40),
                      .channels = wk_u32_at(record, 44),
                      .multiplier = wk_f32_at(record, 56)};
    const uint8_t *mapping = record + (layers.version >= 24 ? 196 : 188);
    for (int axis = 0; axis < 2; axis++) {
        const float tiling = wk_f32_at(mapping, 64 + 4 * axis);
        layer.uv_offset[axis] = wk_f32_at(mapping, 4 * axis);
        layer.uv_tiling[axis] = tiling != 0 ? tiling : 1;
    }
    return layer;
}

/// A model has one set of texture coordinates, so only a layer that is mapped like the diffuse one can be used.
static bool is_mapped_like(const m3_layer *layer, const m3_layer *diffuse) {
    bool same = layer->uv_source == diffuse->uv_source;
    for (int axis = 0; axis < 2; axis++)
        same &=
            layer->uv_offset[axis] == diffuse->uv_offset[axis] && layer->uv_tiling[axis] == diffuse->uv_tiling[axis];
    return same;
}

static bool has_map(wk_import *import, const m3_layer *layer) {
    if (!layer->path[0] || layer->flags & PLAIN_COLOR)
        return false;
    const bool found = wk_import_probe(import, layer->path);
    if (!found)
        wk_import_warn(import, "drawn without %s and any other texture that is missing", layer->path);
    return found;
}

static wk_image *read_map(wk_import *import, const m3_layer *layer) {
    wk_source source;
    if (import->model.texture_pixels > WK_MAX_TEXTURE_PIXELS || !wk_import_read(import, layer->path, &source))
        return nullptr;
    wk_image *image = wk_decode_image(import, &source);
    if (!image)
        wk_import_warn(import, "%s", import->err->text);
    return image;
}

static uint32_t mix_colors(uint32_t from, uint32_t to, uint32_t amount) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((from >> shift & 255) * (255 - amount) + (to >> shift & 255) * amount) / 255 << shift;
    return mixed;
}

/// The colour that a layer makes of a texel, with no alpha.
static uint32_t layer_color(const m3_layer *layer, uint32_t texel) {
    texel = layer->flags & INVERTED ? ~texel : texel;
    if (layer->channels == CHANNELS_RGB || layer->channels > CHANNELS_BLUE)
        return texel & 0xffffff;
    if (layer->channels == CHANNELS_RGBA)
        return mix_colors(0, texel, texel >> 24);
    return (texel >> (layer->channels == CHANNELS_ALPHA ? 24 : 8 * (layer->channels - CHANNELS_RED)) & 255) * 0x010101;
}

static int32_t add_glow_map(wk_import *import, const m3_layer *layer) {
    if (layer->channels == CHANNELS_RGB && !(layer->flags & INVERTED))
        return wk_builder_add_reference(&import->model, layer->path);
    wk_image *image = read_map(import, layer);
    if (!image)
        return WK_MODEL_NONE;
    for (size_t i = 0; i < wk_image_pixel_count(image); i++)
        image->pixels[i] = layer_color(layer, image->pixels[i]) | wk_rgba(0, 0, 0, 255);
    return wk_builder_add_image(&import->model, image);
}

/// Takes the first of the two emissive layers that adds a map.
static void add_glow(wk_m3 *file, const uint8_t *record, const m3_layer *diffuse, wk_model_material *material) {
    const material_fields fields = fields_of(file->standards.version);
    for (uint32_t i = 0; i < 2 && material->emissive == WK_MODEL_NONE; i++) {
        const m3_layer layer = layer_at(file, record + fields.emissive + 12 * i);
        const uint32_t mode = wk_u32_at(record, fields.modes + 4 * i);
        const bool by_team = mode == GLOW_TEAM || mode == GLOW_TEAM_DIFFUSE;
        const float strength = layer.multiplier * wk_f32_at(record, 48);
        if ((mode != GLOW_ADD && !by_team) || !(strength > 0) || !is_mapped_like(&layer, diffuse) ||
            !has_map(file->import, &layer))
            continue;
        material->emissive = add_glow_map(file->import, &layer);
        if (material->emissive != WK_MODEL_NONE) {
            material->glow = wk_rgba_from_floats(strength, strength, strength, 0);
            material->flags |= by_team ? WK_SURFACE_TEAM_GLOW : 0;
        }
    }
}

/// Moves the mask into the image's alpha. Returns whether it makes any hole.
static bool cut_holes(wk_image *image, const m3_layer *diffuse, const wk_image *mask, const m3_layer *layer,
                      uint32_t threshold) {
    bool any = false;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            uint32_t *pixel = &image->pixels[y * image->width + x];
            const uint32_t texel =
                mask->pixels[y * mask->height / image->height * mask->width + x * mask->width / image->width];
            const bool solid =
                (layer->channels == CHANNELS_RGBA ? texel >> 24 : layer_color(layer, texel) & 255) >= threshold;
            *pixel = mix_colors(NEUTRAL, *pixel, diffuse->channels == CHANNELS_RGBA ? *pixel >> 24 : 255) |
                     (solid ? 255u << 24 : 0);
            any |= !solid;
        }
    }
    return any;
}

static int32_t add_masked_map(wk_m3 *file, const uint8_t *record, const m3_layer *diffuse) {
    const uint32_t threshold = wk_u32_at(record, 40) & 255;
    const m3_layer layer = layer_at(file, record + fields_of(file->standards.version).mask);
    if (!threshold || !is_mapped_like(&layer, diffuse) || !has_map(file->import, &layer))
        return WK_MODEL_NONE;
    wk_image *mask = read_map(file->import, &layer), *image = read_map(file->import, diffuse);
    const bool cut = mask && image && cut_holes(image, diffuse, mask, &layer, threshold);
    wk_image_free(mask);
    if (cut)
        return wk_builder_add_image(&file->import->model, image);
    wk_image_free(image);
    return WK_MODEL_NONE;
}

static void add_diffuse(wk_m3 *file, const uint8_t *record, const m3_layer *layer, wk_model_material *material) {
    material->alpha = layer->channels == CHANNELS_RGBA ? WK_ALPHA_TEAM : WK_ALPHA_IGNORED;
    if (!has_map(file->import, layer))
        material->color = layer->flags & PLAIN_COLOR ? layer->color | wk_rgba(0, 0, 0, 255) : NEUTRAL;
    else if ((material->diffuse = add_masked_map(file, record, layer)) != WK_MODEL_NONE)
        material->alpha = WK_ALPHA_CUTOUT;
    else
        material->diffuse = wk_builder_add_reference(&file->import->model, layer->path);
}

wk_m3_surface wk_m3_add_material(wk_m3 *file, uint32_t number) {
    const uint8_t *record = wk_m3_at(&file->standards, number);
    const uint32_t flags = wk_u32_at(record, 16);
    const m3_layer diffuse = layer_at(file, record + fields_of(file->standards.version).diffuse);
    wk_model_material material = wk_material_named(text_at(file, record));
    material.flags = (flags & TWO_SIDED ? WK_SURFACE_TWO_SIDED : 0) | (flags & UNLIT ? WK_SURFACE_UNLIT : 0);
    add_diffuse(file, record, &diffuse, &material);
    add_glow(file, record, &diffuse, &material);
    wk_m3_surface surface = {.known = true, .material = wk_builder_add_material(&file->import->model, &material)};
    surface.uv_set = diffuse.uv_source == 1 ? 1 : diffuse.uv_source == 9 ? 2 : diffuse.uv_source == 10 ? 3 : 0;
    memcpy(surface.uv_offset, diffuse.uv_offset, sizeof surface.uv_offset);
    memcpy(surface.uv_tiling, diffuse.uv_tiling, sizeof surface.uv_tiling);
    return surface;
}
