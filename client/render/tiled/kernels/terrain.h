/// Shades terrain. Its texture coordinates follow from where a pixel is in the world, and that from its depth, so
/// shading need not know which triangle it shows.
#pragma once

#include "render/tiled/kernels/surfaces.h"

/// Texture coordinates, times REPEAT, as `start + scale * offset`, for an offset from the eye to the east and north.
typedef struct {
    float start[2], scale[2];
} ground_map;

/// What all of a terrain's batches on one tile share.
typedef struct {
    const wk_terrain_instance *terrain;
    wk_plane east, north; ///< Of each pixel's ray.
    ground_map layers[WK_TERRAIN_LAYERS], lightmap, blend;
    float texel_scales[WK_TERRAIN_LAYERS];
    int32_t top_footprint; ///< Below this, every layer is at its top level.
} ground;

/// How far from the eye some pixels or patches are.
typedef struct {
    floats east[BATCH_VECTORS], north[BATCH_VECTORS];
} ground_offsets;

/// For a texture that lies once over the whole terrain.
static ground_map map_of_cover(const wk_texture *cover, wk_vec3 size, wk_vec3 eye) {
    const float width = (float)cover->levels[0].width, height = (float)cover->levels[0].height;
    const float across = (width - 1) / width * REPEAT / size.x, up = (height - 1) / height * REPEAT / size.y;
    return (ground_map){{REPEAT / 2 / width + across * eye.x, REPEAT / 2 / height + up * eye.y}, {across, up}};
}

static void survey(ground *to, const wk_tile *tile, const wk_paint *paint, const wk_projection *projection) {
    const wk_terrain_instance *terrain = to->terrain = paint->terrain;
    const wk_vec3 eye = projection->eye;
    to->top_footprint = INT32_MAX;
    to->east = wk_ray_plane(tile->origin, projection, wk_vec(1, 0, 0));
    to->north = wk_ray_plane(tile->origin, projection, wk_vec(0, 1, 0));
    to->lightmap = map_of_cover(paint->lightmap, terrain->field->bounds.max, eye);
    if (terrain->blend)
        to->blend = map_of_cover(terrain->blend, terrain->field->bounds.max, eye);
    for (int i = 0; i < (terrain->blend ? WK_TERRAIN_LAYERS : 1); i++) {
        const double scale = terrain->layers[i].size > 0 ? 1.0 / terrain->layers[i].size : 1, u = eye.x * scale,
                     v = -eye.y * scale;
        const wk_texture_level size = leading_size(terrain->layers[i].texture, nullptr);
        to->layers[i] = (ground_map){{(float)(u - floor(u)) * REPEAT, (float)(v - floor(v)) * REPEAT},
                                     {(float)scale * REPEAT, (float)-scale * REPEAT}};
        to->texel_scales[i] = (float)scale * (float)WK_MAX(size.width, size.height);
        to->top_footprint = WK_MIN(to->top_footprint, (1 << 24) - level_shift(to->texel_scales[i]));
    }
}

INLINE ints map_offset(ground_map map, floats east, floats north, bool clamp) {
    return pack_uv(east * map.scale[0] + map.start[0], north * map.scale[1] + map.start[1], clamp);
}

INLINE void map_offsets(samples *to, const ground_offsets *from, ground_map map, bool clamp) {
    for (int i = 0, vectors = to->vectors; i < vectors; i++)
        to->uv[i] = map_offset(map, from->east[i], from->north[i], clamp);
}

/// Also maps the first layer, and leaves in `depths` the z of the terrain's own pixels and 0 for the others.
static void locate_ground(ground_offsets *to, float *depths, batch *work, const wk_tile *tile, const ground *place) {
    block_plane east, north;
    spread_plane(&east, work, place->east, 1);
    spread_plane(&north, work, place->north, 1);
    const float *tile_z = tile->output->z;
    const ground_map map = place->layers[0];

    for (int block = 0, count = work->count; block < count; block++) {
        const wk_span span = work->spans[block];
        const size_t pixel = (size_t)(span >> 16) * WK_BLOCK_PIXELS;
        EACH_PART (part) {
            const int i = block * PARTS + part;
            const floats z = load_floats(&tile_z[pixel + part * LANES]), w = 1 / z;
            const floats x = value_at(&east, block, part) * w, y = value_at(&north, block, part) * w;
            work->w[i] = w;
            work->texture.footprints[i] = shift_up(load_ints(&tile->marks[pixel + part * LANES]), 16) - 4 * (ints)z;
            work->texture.uv[i] = map_offset(map, x, y, false);
            to->east[i] = x;
            to->north[i] = y;
            store_floats(&depths[i * LANES], z);
        }
        if ((span & WHOLE_BLOCK) != WHOLE_BLOCK)
            EACH_PART (part)
                store_lanes(&depths[block * WK_BLOCK_PIXELS + part * LANES], ~span >> part * LANES, same_ints(0));
    }
}

/// A patch is taken to lie at the z of its nearest pixel.
static void locate_ground_patches(ground_offsets *to, const float *depths, const batch *work, const ground *place) {
    for (int i = 0; i < patch_vectors(work); i++) {
        const void *at[LANES];
        UNROLLED
        for (int row = 0; row < LANES; row++)
            at[row] = &depths[(i * LANES + row) * 4];
        const ints top = max_ints(join_quads(at), join_quads(at + 1)),
                   bottom = max_ints(join_quads(at + 2), join_quads(at + 3));
        const ints left = interleave_low(top, bottom), right = interleave_high(top, bottom);
        const floats w = 1 / (floats)max_ints(low_halves(left, right), high_halves(left, right));
        floats x, y;
        locate_patches(work, i, &x, &y);
        to->east[i] = plane_at(widen(place->east), x, y) * w;
        to->north[i] = plane_at(widen(place->north), x, y) * w;
    }
}

INLINE sampling sampling_of(const ground *place, int layer, bool nearest) {
    return (sampling){place->terrain->layers[layer].texture, place->texel_scales[layer], nearest};
}

/// Lays the other layers over the first. A batch skips those of which it shows nothing.
static void blend_layers(batch *work, const ground *place, const ground_offsets *pixels, const samples *patches,
                         bool nearest) {
    colors patch_shares[BATCH_VECTORS / 4], shares[BATCH_VECTORS];
    sample(patch_shares, patches, (sampling){place->terrain->blend, .clamp = true});

    words any = {};
    for (int i = 0; i < patches->vectors; i++)
        any |= patch_shares[i].low | patch_shares[i].high;
    if (equal_lanes((ints)(any & ~alpha_channel()), same_ints(0)) == ALL_LANES)
        return;
    spread_patches(shares, patch_shares, work->count);
    for (int layer = 1; layer < WK_TERRAIN_LAYERS; layer++) {
        if (!place->terrain->layers[layer].texture ||
            equal_lanes((ints)spread_channel(any, layer - 1), same_ints(0)) == ALL_LANES)
            continue;
        map_offsets(&work->texture, pixels, place->layers[layer], false);
        sample(work->spare, &work->texture, sampling_of(place, layer, nearest));
        for (int i = 0, vectors = work->vectors; i < vectors; i++)
            work->color[i] = (colors){
                mix(work->color[i].low, work->spare[i].low, share_of(spread_channel(shares[i].low, layer - 1))),
                mix(work->color[i].high, work->spare[i].high, share_of(spread_channel(shares[i].high, layer - 1)))};
    }
}

static void light_ground_pixels(batch *work, const wk_paint *paint, const ground *place, const ground_offsets *pixels) {
    samples places;
    places.levels = LEVEL_TOP;
    places.vectors = work->vectors;
    map_offsets(&places, pixels, place->lightmap, true);
    light_by_pixels(work, paint, &places);
}

static void map_terrain(batch *work, const wk_tile *tile, const wk_paint *paint, const ground *place) {
    ground_offsets pixels, patch_offsets;
    alignas(64) float depths[BATCH_PIXELS];
    locate_ground(&pixels, depths, work, tile, place);
    work->texture.levels =
        range_of(work->texture.footprints, work->vectors).most < place->top_footprint ? LEVEL_TOP : LEVEL_BY_PIXEL;
    // The first layer's texels arrive while the patches are worked out.
    const sampling first_layer = sampling_of(place, 0, paint->nearest);
    taps aimed;
    start_sampling(&aimed, &work->texture, first_layer);
    locate_ground_patches(&patch_offsets, depths, work, place);
    samples patches;
    patches.levels = LEVEL_TOP;
    patches.vectors = patch_vectors(work);
    if (is_small_frame(tile)) {
        light_ground_pixels(work, paint, place, &pixels);
    } else {
        map_offsets(&patches, &patch_offsets, place->lightmap, true);
        light_by_patches(work, paint, &patches);
    }
    finish_sampling(work->color, &aimed, work->vectors, first_layer);
    if (place->terrain->blend) {
        map_offsets(&patches, &patch_offsets, place->blend, true);
        blend_layers(work, place, &pixels, &patches, paint->nearest);
    }
}
