/// Light from lightmaps, which are sampled more sparsely than textures.
#pragma once

#include "render/tiled/kernels/sampling.h"

/// In a frame with fewer pixels than this, 2 by 2 of them would show as steps, and there is time to spare.
#define FEW_PIXELS (1024 * 640)
/// In texels of the lightmap: how large a block may be and still take one sample for all its pixels.
#define EVEN_BLOCK (1.0f / 12)

typedef enum { BY_PIXEL, BY_PATCH, BY_BLOCK } light_rate;

INLINE bool is_small_frame(const wk_tile *tile) {
    return tile->work->width * tile->work->height < FEW_PIXELS;
}

/// A patch is 2 by 2 pixels that share a sample. A quad
/// holds a block's patches, the left two first. This gives their middles.
INLINE void locate_patches(const batch *work, int vector, floats *x, floats *y) {
    static const float across[4] = {0.5f, 0.5f, 2.5f, 2.5f}, down[4] = {0.5f, 2.5f, 0.5f, 2.5f};
    // Reading the tables in the pieces in which they were written spares waiting for the stores.
    const int first = vector * QUADS & -8;
    const ints blocks = rows_of(0) + (vector * QUADS - first);
    *x = (floats)look_up(&work->block_x[first], blocks) + (floats)repeat_quad(across);
    *y = (floats)look_up(&work->block_y[first], blocks) + (floats)repeat_quad(down);
}

INLINE int patch_vectors(const batch *work) {
    return (work->count + QUADS - 1) / QUADS;
}

/// Gives each pixel its patch's colour.
INLINE void spread_patches(colors *to, const colors *patches, size_t block_count) {
    for (size_t block = 0; block < block_count; block++) {
        const colors *from = &patches[block / QUADS];
        const ints left = repeat_quad((const wk_quad *)&from->low + block % QUADS),
                   right = repeat_quad((const wk_quad *)&from->high + block % QUADS);
        EACH_PART (part) {
            const ints pattern = 0x03020100 + (columns_of(part) & 1) * 0x04040404 + (rows_of(part) >> 1) * 0x08080808;
            to[block * PARTS + part] =
                (colors){(words)shuffle_bytes(left, pattern), (words)shuffle_bytes(right, pattern)};
        }
    }
}

static void sample_light(colors *to, const wk_paint *paint, const samples *places) {
    sample(to, places, (sampling){paint->lightmap, .clamp = true});
    const words tint = same_factors(paint->tint) & ~alpha_channel(),
                opacity = same_factors(paint->ambient) & alpha_channel();
    for (int i = 0; i < places->vectors; i++)
        to[i] = (colors){multiply_rounded(to[i].low, tint) | opacity, multiply_rounded(to[i].high, tint) | opacity};
}

static void light_by_pixels(batch *work, const wk_paint *paint, const samples *places) {
    sample_light(work->light, paint, places);
    work->light_varies = true;
}

static void light_by_patches(batch *work, const wk_paint *paint, const samples *places) {
    colors patches[BATCH_VECTORS / 4];
    sample_light(patches, paint, places);
    spread_patches(work->light, patches, work->count);
    work->light_varies = true;
}

static void light_by_blocks(batch *work, const wk_paint *paint, const samples *places) {
    colors blocks[BATCH_BLOCKS / LANES];
    wk_factors in_order[BATCH_BLOCKS];
    sample_light(blocks, paint, places);
    for (int i = 0; i < places->vectors; i++) {
        void *at[LANES + 1];
        UNROLLED
        for (int lane = 0; lane < LANES; lane += 4) {
            at[lane] = &in_order[i * LANES + lane];
            at[lane + 1] = &in_order[i * LANES + lane + 2];
        }
        split_quads(at, (ints)blocks[i].low);
        split_quads(at + 1, (ints)blocks[i].high);
    }
    for (int block = 0, count = work->count; block < count; block++)
        fill_colors(&work->light[block * PARTS], PARTS, same_factors(in_order[block]));
}

/// Whether, with no filtering, a face is so close all over the tile that a block needs only one sample. The classic
/// renderers likewise have one for each texel of the texture, which is a sixteenth of the lightmap's.
static bool has_even_blocks(const wk_paint *paint, const wk_planes *planes) {
    if (!paint->nearest || paint->light != WK_LIGHT_MAPPED)
        return false;
    const floats x = to_floats(columns_of(0) & 1) * WK_TILE_WIDTH, y = to_floats(columns_of(0) >> 1) * WK_TILE_HEIGHT;
    const wide_plane z = widen(planes->z);
    const wk_texture_level *size = paint->lightmap->levels;
    const floats footprint =
        footprint_of(scale_plane(widen(planes->light[0]), (float)size->width),
                     scale_plane(widen(planes->light[1]), (float)size->height), z, x, y, 1 / plane_at(z, x, y));
    return negative_lanes(footprint < EVEN_BLOCK * EVEN_BLOCK / 8) == ALL_LANES;
}

INLINE light_rate rate_of_face(const wk_tile *tile, const wk_paint *paint, const wk_planes *planes) {
    return is_small_frame(tile) ? BY_PIXEL : has_even_blocks(paint, planes) ? BY_BLOCK : BY_PATCH;
}

static void light_face(batch *work, const wk_paint *paint, const wk_planes *planes, light_rate rate) {
    const wide_plane z = widen(planes->z), u = widen(planes->light[0]), v = widen(planes->light[1]);
    const float low_u = paint->face->light_low[0] * REPEAT, high_u = paint->face->light_high[0] * REPEAT;
    const float low_v = paint->face->light_low[1] * REPEAT, high_v = paint->face->light_high[1] * REPEAT;
    samples places;
    places.levels = LEVEL_TOP;
    places.vectors = rate == BY_BLOCK   ? (work->count + LANES - 1) / LANES
                     : rate == BY_PATCH ? patch_vectors(work)
                                        : work->vectors;
    for (int i = 0; i < places.vectors; i++) {
        floats x, y;
        if (rate == BY_BLOCK)
            locate_blocks(work, i, &x, &y);
        else if (rate == BY_PATCH)
            locate_patches(work, i, &x, &y);
        else
            locate_pixels(work, i, &x, &y);
        const floats w = REPEAT / plane_at(z, x, y);
        places.uv[i] = pack_uv(clamp_floats(plane_at(u, x, y) * w, low_u, high_u),
                               clamp_floats(plane_at(v, x, y) * w, low_v, high_v), false);
    }
    (rate == BY_BLOCK ? light_by_blocks : rate == BY_PATCH ? light_by_patches : light_by_pixels)(work, paint, &places);
}
