/// Effects as tables, so that changing one costs a new table and no more work for each pixel.
#include "fixed/pixel.h"

#include <stdlib.h>

enum { PROBES = 8 };

static void fill_shades(wk_fx_shades *shades, const wk_fx_texel *palette) {
    for (int level = 0; level <= WK_FX_SHADE_LEVELS; level++) {
        const int32_t light = level * WK_FX_LIGHT_LIMIT / WK_FX_SHADE_LEVELS;
        const wk_fx_vec tinted = wk_fx_modulate(wk_fx_weights(shades->tint), (wk_fx_vec){light, light, light});
        for (int index = 0; index < 256; index++) {
            const wk_fx_vec color =
                wk_fx_limit_rgb(wk_fx_modulate(wk_fx_rgb(wk_fx_spread_of(palette[index])), tinted), 255);
            shades->colors[level][index] =
                (palette[index] & 0xff000000) | (uint32_t)(color.x | color.y << 8 | color.z << 16);
        }
    }
}

const wk_fx_shades *wk_fx_shades_of(wk_fx_frame *frame, const wk_fx_texture *texture, uint32_t tint) {
    tint &= 0xffffff;
    const size_t home = (size_t)((texture->palette_key + tint) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    wk_fx_shades *stalest = nullptr;
    for (size_t probe = 0; probe < PROBES; probe++) {
        wk_fx_shades **slot = &frame->shades[(home + probe) % WK_FX_SHADE_TABLES];
        if (!*slot) {
            stalest = *slot = wk_fx_reserve(&(wk_fx_block){}, sizeof **slot);
            break;
        }
        if ((*slot)->palette_key == texture->palette_key && (*slot)->tint == tint) {
            (*slot)->used_in = frame->number;
            return *slot;
        }
        if (!stalest || (*slot)->used_in < stalest->used_in)
            stalest = *slot;
    }
    stalest->palette_key = texture->palette_key;
    stalest->tint = tint;
    stalest->used_in = frame->number;
    fill_shades(stalest, texture->palette);
    return stalest;
}

/// Each value of each channel, mixed with `color` by `share` (of 256) of its alpha.
static void fill_mixes(uint8_t table[3][256], uint32_t color, int share) {
    const int weight = wk_fx_weight((int)(color >> 24)) * share >> 8;
    for (int channel = 0; channel < 3; channel++)
        for (int value = 0; value < 256; value++)
            table[channel][value] =
                (uint8_t)((value * (256 - weight) + (int)(color >> channel * 8 & 0xff) * weight + 128) >> 8);
}

void wk_fx_prepare_fog(wk_fx_frame *frame) {
    const wk_fx_scene *scene = frame->scene;
    frame->fog_rate = ((int64_t)WK_FX_FOG_LEVELS << 32) / wk_fx_max((int64_t)scene->fog_end - scene->fog_start, 1);
    for (int level = 0; scene->fog != frame->fog_color && level <= WK_FX_FOG_LEVELS; level++)
        fill_mixes(frame->fog[level], scene->fog, level * 256 / WK_FX_FOG_LEVELS);
    frame->fog_color = scene->fog;
}

void wk_fx_fade(wk_fx_frame *frame) {
    if (!(frame->scene->fade >> 24))
        return;
    uint8_t table[3][256];
    fill_mixes(table, frame->scene->fade, 256);
    uint16_t *pixel = frame->target.color;
    for (int y = 0; y < frame->target.height; y++)
        for (int x = 0; x < frame->target.width; x++, pixel++) {
            const wk_fx_vec color = wk_fx_unpack(*pixel),
                            faded = {table[0][color.x], table[1][color.y], table[2][color.z]};
            *pixel = wk_fx_pack(faded, wk_fx_threshold(frame->scene, x, y)) | (*pixel & 1);
        }
}
