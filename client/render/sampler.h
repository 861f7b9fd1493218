/// A texture laid out for the tiled back end's SIMD fetches.
#pragma once

#include "render/texture.h"

/// A texel and the one below it, with their bytes interleaved: r r g g b b a a. Each row ends with a copy of its first
/// pair, so one 16-byte load brings the four texels of any bilinear sample, at twice the memory of a plain image.
typedef struct {
    uint8_t bytes[8];
} wk_texel_pair;

/// The tables have an entry for every possible level: the last real one repeats.
typedef struct wk_sampler {
    int32_t size[WK_MAX_TEXTURE_LEVELS];       ///< Width in the low half, height in the high half.
    int32_t half_texel[WK_MAX_TEXTURE_LEVELS]; ///< In 65536ths of the width and height, packed likewise.
    int32_t first_texel[WK_MAX_TEXTURE_LEVELS];
    int32_t first_pair[WK_MAX_TEXTURE_LEVELS];
    wk_color *texels;
    wk_texel_pair *pairs;
} wk_sampler;
