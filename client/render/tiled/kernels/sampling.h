/// Texture filtering.
#pragma once

#include "render/sampler.h"
#include "render/tiled/kernels/batch.h"

#define REPEAT 65536.0f

/// Footprints are measured in the texels of this one of a material's textures.
INLINE wk_texture_level leading_size(const wk_texture *diffuse, const wk_texture *emissive) {
    return diffuse ? diffuse->levels[0] : emissive ? emissive->levels[0] : (wk_texture_level){1, 1};
}

/// From coordinates that are already times REPEAT.
INLINE ints pack_uv(floats u, floats v, bool clamp) {
    if (clamp) {
        u = clamp_floats(u, 0, REPEAT - 1);
        v = clamp_floats(v, 0, REPEAT - 1);
    }
    return pair_words(round_floats(u), round_floats(v));
}

typedef struct {
    const wk_texture *texture;
    float scale; ///< Its texels in one unit of the footprints.
    bool nearest, clamp;
} sampling;

/// Where each sample's texels are, and how to weigh them.
typedef struct {
    alignas(64) uint32_t offsets[BATCH_PIXELS];
    ints weights[BATCH_VECTORS]; ///< The right column's in 32768ths; then the upper and lower rows' in 64ths.
} taps;

typedef struct {
    ints size, half_texel, first;
} level_shape;

/// Added to a footprint's bits, it leaves the level in the top byte.
INLINE int32_t level_shift(float scale) {
    return wk_float_bits(scale * scale) - 2 * wk_float_bits(1);
}

INLINE level_shape shape_of_level(const wk_sampler *sampler, ints footprint, int32_t shift, bool nearest) {
    const ints level = clamp_ints((footprint + shift) >> 24, 0, WK_MAX_TEXTURE_LEVELS - 1);
    return (level_shape){look_up(sampler->size, level), look_up(sampler->half_texel, level),
                         look_up(nearest ? sampler->first_texel : sampler->first_pair, level)};
}

INLINE void aim(taps *to, int vector, words uv, level_shape level, bool nearest, bool clamp) {
    const words half = (words)level.half_texel, size = (words)level.size;
    if (!nearest && clamp) {
        uv = subtract_words(uv, half);
        uv -= subtract_words(uv, ~(half + half));
    } else if (!nearest) {
        uv -= half;
    }
    const ints steps = shift_up(level.size, 16) + (nearest ? 1 : 0x10001);
    store_ints(&to->offsets[vector * LANES], dot_words((ints)multiply_high(uv, size), steps) + level.first);
    if (!nearest)
        to->weights[vector] =
            (ints)(multiply_high(uv * size, same_pairs(32768, 64)) * same_pairs(1, 255) + same_pairs(0, 64));
}

INLINE void aim_all(taps *to, const samples *from, const sampling *how, bool nearest, bool clamp) {
    const wk_sampler *sampler = how->texture->sampler;
    const int vectors = from->vectors;
    const int32_t shift = level_shift(how->scale);
    if (from->levels == LEVEL_TOP || how->texture->level_count == 1) {
        const level_shape top = {same_ints(sampler->size[0]), same_ints(sampler->half_texel[0]), same_ints(0)};
        for (int i = 0; i < vectors; i++)
            aim(to, i, (words)from->uv[i], top, nearest, clamp);
    } else if (from->levels == LEVEL_BY_PIXEL) {
        for (int i = 0; i < vectors; i++)
            aim(to, i, (words)from->uv[i], shape_of_level(sampler, from->footprints[i], shift, nearest), nearest,
                clamp);
    } else {
        int32_t sizes[BATCH_BLOCKS], halves[BATCH_BLOCKS], firsts[BATCH_BLOCKS];
        EACH_GROUP (group, vectors / PARTS) {
            const level_shape shape = shape_of_level(sampler, from->footprints[group], shift, nearest);
            store_ints(&sizes[group * LANES], shape.size);
            store_ints(&halves[group * LANES], shape.half_texel);
            store_ints(&firsts[group * LANES], shape.first);
        }
        for (int block = 0; block < vectors / PARTS; block++) {
            const level_shape shape = {same_ints(sizes[block]), same_ints(halves[block]), same_ints(firsts[block])};
            EACH_PART (part)
                aim(to, block * PARTS + part, (words)from->uv[block * PARTS + part], shape, nearest, clamp);
        }
    }
}

INLINE words filter_pixels(ints first, ints second, words rows, words columns) {
    return mix(dot_bytes((words)low_halves(first, second), rows), dot_bytes((words)high_halves(first, second), rows),
               columns);
}

INLINE colors fetch_bilinear(const wk_texel_pair *pairs, const taps *from, int vector) {
    const void *at[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = &pairs[from->offsets[vector * LANES + lane]];
    const colors columns = spread(from->weights[vector], 0), rows = spread(from->weights[vector], 1);
    return (colors){filter_pixels(join_quads(at), join_quads(at + 1), rows.low, columns.low),
                    filter_pixels(join_quads(at + 2), join_quads(at + 3), rows.high, columns.high)};
}

/// Finds the texels, and asks for a few of each block ahead of time, which lets far more cache misses overlap.
static void start_sampling(taps *to, const samples *from, sampling how) {
    if (!how.texture)
        return;
    if (how.nearest)
        aim_all(to, from, &how, true, false);
    else if (how.clamp)
        aim_all(to, from, &how, false, true);
    else
        aim_all(to, from, &how, false, false);
    if (from->levels != LEVEL_BY_PIXEL || how.nearest)
        return;
    const wk_texel_pair *pairs = how.texture->sampler->pairs;
    for (int i = 0, count = from->vectors * LANES; i + 7 < count; i += 8) {
        __builtin_prefetch(&pairs[to->offsets[i]]);
        __builtin_prefetch(&pairs[to->offsets[i + 7]]);
    }
}

/// A nullptr texture is white.
static void finish_sampling(colors *to, const taps *from, int vectors, sampling how) {
    if (!how.texture) {
        fill_colors(to, vectors, same_pairs(WHITE, WHITE));
    } else if (how.nearest) {
        const wk_color *texels = how.texture->sampler->texels;
        for (int i = 0; i < vectors; i++) {
            const colors texel = unpack(gather(texels, &from->offsets[i * LANES]));
            to[i] = (colors){texel.low << WK_COLOR_SHIFT, texel.high << WK_COLOR_SHIFT};
        }
    } else {
        const wk_texel_pair *pairs = how.texture->sampler->pairs;
        for (int i = 0; i < vectors; i++)
            to[i] = fetch_bilinear(pairs, from, i);
    }
}

INLINE void sample(colors *to, const samples *from, sampling how) {
    taps aimed;
    start_sampling(&aimed, from, how);
    finish_sampling(to, &aimed, from->vectors, how);
}
