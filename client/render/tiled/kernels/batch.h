/// Shading is a chain of short loops, each over a batch of pixels of one surface. This is what they pass on.
#pragma once

#include "render/tiled/kernels/wide.h"

#define BATCH_BLOCKS 32
#define BATCH_PIXELS (BATCH_BLOCKS * WK_BLOCK_PIXELS)
#define BATCH_VECTORS (BATCH_PIXELS / LANES)
/// Loops over the vectors of something that each of a batch's blocks has one of.
#define EACH_GROUP(group, block_count) \
    for (int group = 0, groups = ((block_count) + LANES - 1) / LANES; group < groups; group++)
#define WHITE (255 << WK_COLOR_SHIFT)

/// A word for each channel. `low` has the first two pixels of each quad, and `high` the other two.
typedef struct {
    words low, high;
} colors;

typedef enum { LEVEL_TOP, LEVEL_BY_BLOCK, LEVEL_BY_PIXEL } level_source;

/// Where to sample a texture.
typedef struct {
    ints uv[BATCH_VECTORS];         ///< In 65536ths of a repeat: u in the low half, v in the high.
    ints footprints[BATCH_VECTORS]; ///< As footprint_of gives them, for each block or each pixel.
    level_source levels;
    int vectors;
} samples;

typedef struct {
    samples texture;
    floats w[BATCH_VECTORS];
    colors color[BATCH_VECTORS], light[BATCH_VECTORS], spare[BATCH_VECTORS];
    ints result[BATCH_VECTORS];
    float block_x[BATCH_BLOCKS], block_y[BATCH_BLOCKS];
    const wk_span *spans; ///< The pixels are these blocks, or else these entries of the tile's `pixels`.
    const uint32_t *pixels;
    const float *pixel_z;
    int count, vectors;
    bool light_varies; ///< Otherwise the light is the paint's ambient.
} batch;

INLINE words same_factors(wk_factors factors) {
    typedef int64_t longs __attribute__((vector_size(LANES * 4)));
    int64_t bits;
    memcpy(&bits, &factors, sizeof bits);
    return (words)((longs){} + bits);
}
INLINE words same_color(wk_color color, int scale) {
    return same_factors((wk_factors){{(int16_t)(color.r * scale), (int16_t)(color.g * scale),
                                      (int16_t)(color.b * scale), (int16_t)(color.a * scale)}});
}
INLINE words alpha_channel(void) {
    return same_factors((wk_factors){{0, 0, 0, -1}});
}

/// Each word of the result is the word of its quad that the pattern names.
INLINE words shuffle_words(words value, int first, int second) {
    const uint32_t low = 0x01000100u + 0x02020202u * first, high = 0x01000100u + 0x02020202u * second;
    const uint32_t pattern[4] = {low, low, high, high};
    return (words)shuffle_bytes((ints)value, repeat_quad(pattern));
}
/// Gives all four channels of each pixel the low (0) or the high (1) half of its lane.
INLINE colors spread(ints value, int half) {
    return (colors){shuffle_words((words)value, half, 2 + half), shuffle_words((words)value, 4 + half, 6 + half)};
}
/// Gives all four channels one of them.
INLINE words spread_channel(words color, int channel) {
    return shuffle_words(color, channel, 4 + channel);
}

INLINE colors unpack(ints pixels) {
    return (colors){(words)interleave_low_bytes(pixels, same_ints(0)),
                    (words)interleave_high_bytes(pixels, same_ints(0))};
}
INLINE ints pack(words low, words high) {
    return (ints)narrow_to_bytes(low, high);
}
INLINE colors join_channels(ints red, ints green, ints blue, ints alpha) {
    const ints first = pair_words(red, green), second = pair_words(blue, alpha);
    return (colors){(words)interleave_low(first, second), (words)interleave_high(first, second)};
}

/// `share` is in 32768ths.
INLINE words mix(words from, words to, words share) {
    return from + multiply_rounded(to - from, share);
}
/// From a channel's value to 32768ths.
INLINE words share_of(words channel) {
    return channel + channel + (channel >> 7);
}

INLINE void fill_colors(colors *to, int vectors, words value) {
    for (int i = 0; i < vectors; i++)
        to[i] = (colors){value, value};
}

/// Each pixel's column and row on the tile.
INLINE void locate_pixels(const batch *work, int vector, floats *x, floats *y) {
    if (work->spans) {
        *x = to_floats(columns_of(vector % PARTS)) + work->block_x[vector / PARTS];
        *y = to_floats(rows_of(vector % PARTS)) + work->block_y[vector / PARTS];
        return;
    }
    const ints pixel = load_ints(&work->pixels[vector * LANES]);
    *x = to_floats((pixel >> 2 & (WK_TILE_WIDTH - 4)) | (pixel & 3));
    *y = to_floats((pixel >> 7 & (WK_TILE_HEIGHT - 4)) | (pixel >> 2 & 3));
}

/// The middle of each block.
INLINE void locate_blocks(const batch *work, int group, floats *x, floats *y) {
    *x = load_floats(&work->block_x[group * LANES]) + 1.5f;
    *y = load_floats(&work->block_y[group * LANES]) + 1.5f;
}
