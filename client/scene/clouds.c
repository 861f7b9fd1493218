#include "scene/clouds.h"

#include "base/memory.h"

enum { FACE_SIDE = 256, HAZE_SAMPLES = 128 };
static constexpr float DOME_FLATNESS = 3;
static constexpr float REPEATS_TO_HORIZON = 3;

// The near layer has holes where it is black, and shows the far one at another offset there.
static wk_vec3 cloud_texel(const wk_image *layers, uint32_t x, uint32_t y) {
    const uint32_t side = layers->height, shift = side / 3;
    const uint32_t near = y % side * layers->width + x % side;
    const uint32_t far = (y + shift) % side * layers->width + side + (x + shift) % side;
    const bool hole = layers->indices ? layers->indices[near] == 0
                                      : layers->pixels[near] >> 31 == 0 || (layers->pixels[near] & 0xffffff) == 0;
    const uint32_t color = layers->pixels[hole ? far : near];
    return wk_vec((float)(color & 255), (float)(color >> 8 & 255), (float)(color >> 16 & 255));
}

static wk_vec3 haze_of(const wk_image *layers) {
    wk_vec3 sum = {};
    for (uint32_t i = 0; i < HAZE_SAMPLES; i++)
        sum = wk_add(sum, cloud_texel(layers, i * 37, i * 11));
    return wk_scale(sum, 1.0f / HAZE_SAMPLES);
}

// The dome's rim smears the clouds, so they give way to their mean colour there.
static wk_color cloud_along(const wk_image *layers, wk_vec3 haze, wk_vec3 direction) {
    direction.z *= DOME_FLATNESS;
    direction = wk_normalize(direction);
    const float texels = REPEATS_TO_HORIZON * (float)layers->height;
    const float u = (direction.x + 2) * texels, v = (direction.y + 2) * texels;
    const uint32_t x = (uint32_t)u, y = (uint32_t)v;
    const wk_vec3 upper = wk_mix(cloud_texel(layers, x, y), cloud_texel(layers, x + 1, y), u - (float)x);
    const wk_vec3 lower = wk_mix(cloud_texel(layers, x, y + 1), cloud_texel(layers, x + 1, y + 1), u - (float)x);
    const wk_vec3 color = wk_mix(haze, wk_mix(upper, lower, v - (float)y), WK_CLAMP(direction.z * 1.5f, 0, 1));
    return (wk_color){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255};
}

wk_texture *wk_clouds_face(const wk_image *layers, wk_sky_face face) {
    wk_vec3 axes[3];
    wk_sky_face_axes(face, axes);
    const wk_vec3 haze = haze_of(layers);
    wk_color *pixels = WK_NEW(wk_color, FACE_SIDE * FACE_SIDE);
    for (int y = 0; y < FACE_SIDE; y++) {
        const wk_vec3 row = wk_along(axes[2], axes[1], 1 - (float)(2 * y + 1) / FACE_SIDE);
        for (int x = 0; x < FACE_SIDE; x++)
            pixels[y * FACE_SIDE + x] =
                cloud_along(layers, haze, wk_along(row, axes[0], (float)(2 * x + 1) / FACE_SIDE - 1));
    }
    wk_texture *texture = wk_texture_create(
        &(wk_texture_desc){.width = FACE_SIDE, .height = FACE_SIDE, .pixels = pixels, .no_mips = true});
    free(pixels);
    return texture;
}
