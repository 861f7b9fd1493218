/// One pixel's work: sampling, light, fog, dither and blending.
#pragma once

#include "fixed/state.h"

#define WK_FX_INLINE [[gnu::always_inline]] static inline

/// A colour with a byte of room above each channel, so that one multiplication weighs all four.
typedef uint64_t wk_fx_spread;
#define WK_FX_CHANNELS UINT64_C(0x00ff00ff00ff00ff)

WK_FX_INLINE wk_fx_spread wk_fx_spread_of(uint32_t color) {
    return (color | (uint64_t)color << 24) & WK_FX_CHANNELS;
}
/// Channel 3 is alpha.
WK_FX_INLINE int wk_fx_channel(wk_fx_spread color, int channel) {
    return (int)(color >> (channel % 2 * 32 + channel / 2 * 16) & 0xff);
}
/// `weight` is from 0 to 256.
WK_FX_INLINE wk_fx_spread wk_fx_mix(wk_fx_spread from, wk_fx_spread to, unsigned weight) {
    return ((from << 8) + (to - from) * weight + UINT64_C(0x0080008000800080)) >> 8 & WK_FX_CHANNELS;
}
/// From 0 to 255, to from 0 to 256.
WK_FX_INLINE int wk_fx_weight(int byte) {
    return byte + (byte >> 7);
}
WK_FX_INLINE wk_fx_vec wk_fx_rgb(wk_fx_spread color) {
    return (wk_fx_vec){wk_fx_channel(color, 0), wk_fx_channel(color, 1), wk_fx_channel(color, 2)};
}
WK_FX_INLINE wk_fx_vec wk_fx_weights(uint32_t color) {
    return (wk_fx_vec){wk_fx_weight(color & 0xff), wk_fx_weight(color >> 8 & 0xff), wk_fx_weight(color >> 16 & 0xff)};
}
/// `light` has 256 for 1.
WK_FX_INLINE wk_fx_vec wk_fx_modulate(wk_fx_vec color, wk_fx_vec light) {
    return (wk_fx_vec){color.x * light.x >> 8, color.y * light.y >> 8, color.z * light.z >> 8};
}
WK_FX_INLINE wk_fx_vec wk_fx_add(wk_fx_vec a, wk_fx_vec b) {
    return (wk_fx_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
/// `weight` is from 0 to 256.
WK_FX_INLINE wk_fx_vec wk_fx_mix_rgb(wk_fx_vec from, wk_fx_vec to, int weight) {
    return (wk_fx_vec){from.x + ((to.x - from.x) * weight >> 8), from.y + ((to.y - from.y) * weight >> 8),
                       from.z + ((to.z - from.z) * weight >> 8)};
}
WK_FX_INLINE wk_fx_vec wk_fx_limit_rgb(wk_fx_vec color, int32_t limit) {
    return (wk_fx_vec){color.x < limit ? color.x : limit, color.y < limit ? color.y : limit,
                       color.z < limit ? color.z : limit};
}

/// A coordinate as 16.16 texels.
WK_FX_INLINE int32_t wk_fx_locate(int32_t coordinate, int side, bool clamp) {
    if (clamp && (uint32_t)coordinate >= WK_FX_UV_ONE)
        coordinate = coordinate < 0 ? 0 : WK_FX_UV_ONE - 1;
    return (coordinate & (WK_FX_UV_ONE - 1)) * side;
}
/// For a texel at most one past an edge.
WK_FX_INLINE int wk_fx_wrap(int texel, int side, bool clamp) {
    return texel < 0 ? (clamp ? 0 : side - 1) : texel == side ? (clamp ? side - 1 : 0) : texel;
}

/// The shade table's rows for the light's red, green and blue; nullptr reads true colour.
typedef const uint32_t *const *wk_fx_rows;

WK_FX_INLINE uint32_t wk_fx_fetch(const wk_fx_level *level, int at, wk_fx_rows rows) {
    if (!rows)
        return level->texels[at];
    const uint8_t index = level->indices[at];
    return (rows[0][index] & 0xff0000ff) | (rows[1][index] & 0xff00) | (rows[2][index] & 0xff0000);
}

/// Two texels side by side, the left one low.
WK_FX_INLINE uint64_t wk_fx_fetch_pair(const wk_fx_level *level, int row, int left, int right, wk_fx_rows rows) {
    const int start = row * level->width;
    return wk_fx_fetch(level, start + left, rows) | (uint64_t)wk_fx_fetch(level, start + right, rows) << 32;
}

WK_FX_INLINE wk_fx_spread wk_fx_sample(const wk_fx_level *level, int32_t u, int32_t v, bool clamp, bool bilinear,
                                       wk_fx_rows rows) {
    const int width = level->width, height = level->height;
    u = wk_fx_locate(u, width, clamp);
    v = wk_fx_locate(v, height, clamp);
    if (!bilinear)
        return wk_fx_spread_of(wk_fx_fetch(level, (v >> WK_FX_UV_BITS) * width + (u >> WK_FX_UV_BITS), rows));
    u -= WK_FX_UV_ONE / 2;
    v -= WK_FX_UV_ONE / 2;
    const int x = u >> WK_FX_UV_BITS, y = v >> WK_FX_UV_BITS;
    uint64_t upper, lower;
    if (!rows && (unsigned)x < (unsigned)width - 1 && (unsigned)y < (unsigned)height - 1) {
        __builtin_memcpy(&upper, &level->texels[y * width + x], sizeof upper);
        __builtin_memcpy(&lower, &level->texels[y * width + x + width], sizeof lower);
    } else {
        const int left = wk_fx_wrap(x, width, clamp), right = wk_fx_wrap(x + 1, width, clamp);
        upper = wk_fx_fetch_pair(level, wk_fx_wrap(y, height, clamp), left, right, rows);
        lower = wk_fx_fetch_pair(level, wk_fx_wrap(y + 1, height, clamp), left, right, rows);
    }
    if (upper == lower && (uint32_t)upper == upper >> 32) // As over most of a map of what glows.
        return wk_fx_spread_of((uint32_t)upper);
    const unsigned across = (unsigned)u >> 8 & 0xff, down = (unsigned)v >> 8 & 0xff;
    const uint64_t red_blue = wk_fx_mix(upper & WK_FX_CHANNELS, lower & WK_FX_CHANNELS, down);
    const uint64_t green_alpha = wk_fx_mix(upper >> 8 & WK_FX_CHANNELS, lower >> 8 & WK_FX_CHANNELS, down);
    return wk_fx_mix((uint32_t)red_blue | green_alpha << 32, red_blue >> 32 | green_alpha >> 32 << 32, across);
}

WK_FX_INLINE wk_fx_vec wk_fx_sample_light(const wk_fx_texture *lightmap, int32_t u, int32_t v) {
    const wk_fx_vec half = wk_fx_rgb(wk_fx_sample(&lightmap->levels[0], u, v, true, true, nullptr));
    return wk_fx_add(half, half);
}

/// `footprint` is the logarithm of the texels that a pixel covers.
WK_FX_INLINE const wk_fx_level *wk_fx_level_for(const wk_fx_texture *texture, int footprint) {
    return &texture->levels[wk_fx_clamp((footprint + WK_LOG_ONE * 3 / 2) >> 5, 0, texture->level_count - 1)];
}
static inline int wk_fx_log_texels(const wk_fx_texture *texture) {
    return texture ? wk_fx_log2((uint64_t)texture->levels[0].width * (uint64_t)texture->levels[0].height) : 0;
}

/// What to add before cutting 11 bits off: the PlayStation's 4x4 pattern, or a half.
WK_FX_INLINE int wk_fx_threshold(const wk_fx_scene *scene, int x, int y) {
    static const int8_t pattern[4][4] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};
    return scene->dither ? pattern[y & 3][x & 3] * 256 + 1152 : 1024;
}
/// With the alpha bit clear. Channels are from 0 to 255; 249 / 2048 takes them to from 0 to 31.
WK_FX_INLINE uint16_t wk_fx_pack(wk_fx_vec color, int threshold) {
    return (uint16_t)(((color.x * 249 + threshold) & 0xf800) | ((color.y * 249 + threshold) >> 11 << 6) |
                      ((color.z * 249 + threshold) >> 11 << 1));
}
WK_FX_INLINE int wk_fx_widen(int five_bits) {
    return five_bits << 3 | five_bits >> 2;
}
WK_FX_INLINE wk_fx_vec wk_fx_unpack(uint16_t pixel) {
    return (wk_fx_vec){wk_fx_widen(pixel >> 11), wk_fx_widen(pixel >> 6 & 31), wk_fx_widen(pixel >> 1 & 31)};
}

WK_FX_INLINE int wk_fx_fog_level(const wk_fx_frame *frame, int32_t nearness, int threshold) {
    const wk_fx_scene *scene = frame->scene;
    const int64_t within = wk_fx_max(0, wk_fx_min(wk_fx_depth(nearness), scene->fog_end) - scene->fog_start);
    return (int)wk_fx_min(((within * frame->fog_rate >> 21) + threshold) >> 11, WK_FX_FOG_LEVELS);
}
WK_FX_INLINE wk_fx_vec wk_fx_fog(const wk_fx_frame *frame, wk_fx_vec color, int level) {
    return (wk_fx_vec){frame->fog[level][0][color.x], frame->fog[level][1][color.y], frame->fog[level][2][color.z]};
}

/// The last steps for a colour in the world: the highlight, then fog.
WK_FX_INLINE wk_fx_vec wk_fx_finish(const wk_fx_frame *frame, const wk_fx_material *material, wk_fx_vec color,
                                    int32_t nearness, int threshold) {
    if (material->brighten)
        color = wk_fx_add(color, wk_fx_rgb(wk_fx_spread_of(material->brighten)));
    color = wk_fx_limit_rgb(color, 255);
    if (!(frame->fog_color >> 24))
        return color;
    const int level = wk_fx_fog_level(frame, nearness, threshold);
    if (material->mode != WK_FX_ADDITIVE)
        return wk_fx_fog(frame, color, level);
    // What lies behind already has the fog's colour, so a glow only dims.
    return wk_fx_sub(wk_fx_fog(frame, color, level), wk_fx_fog(frame, (wk_fx_vec){}, level));
}
