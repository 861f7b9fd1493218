/// Point lights and fog, which need only each pixel's place in view space.
#pragma once

#include "render/tiled/kernels/batch.h"

typedef struct {
    floats x[BATCH_VECTORS], y[BATCH_VECTORS];
} view_places;

static void locate_in_view(view_places *to, const batch *work, const wk_tile *tile) {
    const wk_view *view = tile->work->view;
    const float left = (float)tile->origin.x + 0.5f - view->center_x,
                top = (float)tile->origin.y + 0.5f - view->center_y;
    const float across = 1 / view->focal_x, down = 1 / view->focal_y;
    for (int i = 0, vectors = work->vectors; i < vectors; i++) {
        floats x, y;
        locate_pixels(work, i, &x, &y);
        to->x[i] = (x + left) * across * work->w[i];
        to->y[i] = (y + top) * down * work->w[i];
    }
}

static void add_point_light(batch *work, const view_places *places, const wk_view_light *light, words tint) {
    const words color = multiply_rounded(same_factors(light->color), tint),
                most = same_pairs(4 * WK_LIGHT_ONE, 4 * WK_LIGHT_ONE);
    const wk_vec3 origin = light->place;
    const float fade = 1 / (light->radius * light->radius);
    for (int i = 0, vectors = work->vectors; i < vectors; i++) {
        const wide_vec3 offset = offset_from((wide_vec3){places->x[i], places->y[i], work->w[i]}, origin);
        const floats closeness = 1 - wide_dot(offset, offset) * fade;
        if (negative_lanes((ints)closeness) == ALL_LANES)
            continue;
        const floats within = max_floats(closeness, same_floats(0));
        const colors share = spread(round_floats(within * within * INT16_MAX), 0);
        const words low = work->light[i].low + multiply_rounded(color, share.low),
                    high = work->light[i].high + multiply_rounded(color, share.high);
        work->light[i] = (colors){low - subtract_words(low, most), high - subtract_words(high, most)};
    }
}

static void add_point_lights(batch *work, const wk_tile *tile, const wk_paint *paint) {
    const int_range depths = range_of(work->w, work->vectors);
    view_places places;
    bool located = false;
    for (int i = 0; i < tile->light_count; i++) {
        const wk_view_light *light = tile->lights[i];
        if (wk_float_bits(light->place.z + light->radius) < depths.least ||
            wk_float_bits(light->place.z - light->radius) > depths.most)
            continue;
        if (!located)
            locate_in_view(&places, work, tile);
        if (!work->light_varies)
            fill_colors(work->light, work->vectors, same_factors(paint->ambient));
        located = work->light_varies = true;
        add_point_light(work, &places, light, same_factors(paint->tint));
    }
}

INLINE bool reaches_fog(const batch *work, const wk_fog *fog) {
    return !(fog->start > 0) || range_of(work->w, work->vectors).most > wk_float_bits(fog->start);
}

/// Added light fades away in fog; everything else turns to the fog's colour.
static void apply_fog(batch *work, const wk_fog *fog, bool added) {
    const float densest = (float)fog->color.a * (INT16_MAX / 255.0f), start = fog->start;
    const float growth = densest / fmaxf(fog->end - start, 1e-3f);
    const words color = added ? (words){} : same_color(fog->color, 1), keep = ~alpha_channel();
    for (int i = 0, vectors = work->vectors; i < vectors; i++) {
        const colors share = spread(round_floats(clamp_floats((work->w[i] - start) * growth, 0, densest)), 0);
        const colors pixel = unpack(work->result[i]);
        work->result[i] = pack(mix(pixel.low, color, share.low & keep), mix(pixel.high, color, share.high & keep));
    }
}
