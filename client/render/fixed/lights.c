/// Point lights: at the corners of models, and at each pixel of brushes and terrain.
#include "fixed/clip.h"
#include "fixed/pixel.h"

#include <string.h>

void wk_fx_prepare_lights(wk_fx_frame *frame) {
    const wk_fx_scene *scene = frame->scene;
    if (!scene->light_count)
        return;
    frame->light_columns = (scene->width >> WK_FX_LIGHT_TILE_BITS) + 1;
    const size_t size =
        (size_t)frame->light_columns * (size_t)((scene->height >> WK_FX_LIGHT_TILE_BITS) + 1) * sizeof(uint64_t);
    uint64_t *tiles = memset(wk_fx_reserve(&frame->light_tiles, size), 0, size);
    for (int i = 0; i < scene->light_count; i++) {
        wk_fx_light *light = &frame->lights[i];
        *light = scene->lights[i];
        light->reach.center = wk_fx_transform(&scene->view, wk_fx_sub(light->reach.center, scene->eye));
        if (wk_fx_sphere_in_view(scene, light->reach) == WK_FX_OUTSIDE)
            continue;
        const wk_fx_rectangle pixels = wk_fx_sphere_on_screen(scene, light->reach);
        for (int y = pixels.top >> WK_FX_LIGHT_TILE_BITS; y <= pixels.bottom >> WK_FX_LIGHT_TILE_BITS; y++)
            for (int x = pixels.left >> WK_FX_LIGHT_TILE_BITS; x <= pixels.right >> WK_FX_LIGHT_TILE_BITS; x++)
                tiles[y * frame->light_columns + x] |= UINT64_C(1) << i;
    }
}

/// Squares are taken of sixteenths of a unit, which leaves room for any two points.
static int64_t square(int64_t length) {
    return (length >> 8) * (length >> 8);
}

static int64_t square_distance(wk_fx_vec a, wk_fx_vec b) {
    return square((int64_t)a.x - b.x) + square((int64_t)a.y - b.y) + square((int64_t)a.z - b.z);
}

uint64_t wk_fx_lights_near(const wk_fx_frame *frame, wk_fx_sphere sphere) {
    uint64_t lights = 0;
    for (int i = 0; i < frame->scene->light_count; i++) {
        const wk_fx_sphere reach = frame->lights[i].reach;
        lights |=
            (uint64_t)(square_distance(reach.center, sphere.center) < square((int64_t)reach.radius + sphere.radius))
            << i;
    }
    return lights;
}

wk_fx_vec wk_fx_add_lights(const wk_fx_frame *frame, uint64_t lights, wk_fx_vec position, wk_fx_vec light) {
    for (; lights; lights &= lights - 1) {
        const wk_fx_light *source = &frame->lights[__builtin_ctzll(lights)];
        const int64_t reach = square(source->reach.radius),
                      spare = reach - square_distance(source->reach.center, position);
        if (spare > 0) {
            const int32_t share = (int32_t)(spare * 256 / reach), strength = share * share >> 8;
            light = wk_fx_add(light, wk_fx_modulate(source->color, (wk_fx_vec){strength, strength, strength}));
        }
    }
    return wk_fx_limit_rgb(light, WK_FX_LIGHT_LIMIT);
}

wk_fx_vec wk_fx_light_pixel(const wk_fx_frame *frame, int x, int y, int32_t nearness, wk_fx_vec light) {
    const uint64_t *tiles = frame->light_tiles.data;
    const uint64_t lights = tiles[(y >> WK_FX_LIGHT_TILE_BITS) * frame->light_columns + (x >> WK_FX_LIGHT_TILE_BITS)];
    if (!lights)
        return light;
    const wk_fx_vec ray = wk_fx_ray(frame, x, y);
    const int64_t depth = wk_fx_depth(nearness);
    const wk_fx_vec position = {wk_fx_saturate(ray.x * depth >> WK_FINE_BITS),
                                wk_fx_saturate(ray.y * depth >> WK_FINE_BITS), (wk_fx)depth};
    return wk_fx_add_lights(frame, lights, position, light);
}
