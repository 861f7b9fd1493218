/// Shades terrain. Its texture coordinates follow from where a pixel is in the world, and that from its depth, so
/// shading need not know which triangle it shows.
#pragma once

#include "render/tiled/kernels/surfaces.h"

/// How far each pixel of a batch is from the eye.
typedef struct {
    floats east[BATCH_VECTORS], north[BATCH_VECTORS];
    wk_vec3 eye; ///< From the terrain's origin.
} ground;

static void locate_ground(ground *to, batch *work, const wk_tile *tile, const wk_projection *projection) {
    block_plane east, north;
    spread_plane(&east, work, wk_ray_plane(tile->origin, projection, wk_vec(1, 0, 0)), 1);
    spread_plane(&north, work, wk_ray_plane(tile->origin, projection, wk_vec(0, 1, 0)), 1);
    const float *depths = tile->output->z;
    to->eye = projection->eye;
    for (int block = 0, count = work->count; block < count; block++) {
        const size_t pixel = (work->spans[block] >> 16) * WK_BLOCK_PIXELS;
        EACH_PART (part) {
            const int i = block * PARTS + part;
            const floats z = load_floats(&depths[pixel + part * LANES]), w = 1 / z;
            work->w[i] = w;
            work->texture.footprints[i] = shift_up(load_ints(&tile->marks[pixel + part * LANES]), 16) - 4 * (ints)z;
            to->east[i] = value_at(&east, block, part) * w;
            to->north[i] = value_at(&north, block, part) * w;
        }
    }
}

/// Coordinates that are `scale * place + start` on each axis.
INLINE void map_ground(samples *to, const ground *from, float scale_u, float start_u, float scale_v, float start_v) {
    const double eye_u = (double)from->eye.x * scale_u + start_u, eye_v = (double)from->eye.y * scale_v + start_v;
    const float first_u = (float)(eye_u - floor(eye_u)) * REPEAT, first_v = (float)(eye_v - floor(eye_v)) * REPEAT;
    for (int i = 0, vectors = to->vectors; i < vectors; i++)
        to->uv[i] =
            pack_uv(from->east[i] * (scale_u * REPEAT) + first_u, from->north[i] * (scale_v * REPEAT) + first_v, false);
}

static void sample_layer(colors *to, batch *work, const ground *place, const wk_terrain_layer *layer, bool nearest) {
    const float scale = layer->size > 0 ? 1 / layer->size : 1;
    const wk_texture_level size = leading_size(layer->texture, NULL);
    map_ground(&work->texture, place, scale, 0, -scale, 0);
    work->texture.levels = LEVEL_BY_PIXEL;
    sample(to, &work->texture, (sampling){layer->texture, (float)WK_MAX(size.width, size.height) * scale, nearest});
}

/// For a texture that lies once over the whole terrain.
static void sample_cover(colors *to, batch *work, const ground *place, const wk_heightfield *field,
                         const wk_texture *cover) {
    const float width = (float)cover->levels[0].width, height = (float)cover->levels[0].height;
    map_ground(&work->texture, place, (width - 1) / width / field->bounds.max.x, 0.5f / width,
               (height - 1) / height / field->bounds.max.y, 0.5f / height);
    work->texture.levels = LEVEL_TOP;
    sample(to, &work->texture, (sampling){cover});
}

/// Lays the other layers over the first. A batch skips those of which it shows nothing.
static void blend_layers(batch *work, const ground *place, const wk_terrain_instance *terrain, bool nearest) {
    const int vectors = work->vectors;
    colors *shares = work->light;
    sample_cover(shares, work, place, terrain->field, terrain->blend);
    words any = {0};
    for (int i = 0; i < vectors; i++)
        any |= shares[i].low | shares[i].high;
    for (int layer = 1; layer < WK_TERRAIN_LAYERS; layer++) {
        if (!terrain->layers[layer].texture ||
            equal_lanes((ints)spread_channel(any, layer - 1), same_ints(0)) == ALL_LANES)
            continue;
        sample_layer(work->spare, work, place, &terrain->layers[layer], nearest);
        for (int i = 0; i < vectors; i++)
            work->color[i] = (colors){
                mix(work->color[i].low, work->spare[i].low, share_of(spread_channel(shares[i].low, layer - 1))),
                mix(work->color[i].high, work->spare[i].high, share_of(spread_channel(shares[i].high, layer - 1)))};
    }
}

static void map_terrain(batch *work, const wk_tile *tile, const wk_paint *paint, const wk_projection *projection) {
    const wk_terrain_instance *terrain = paint->terrain;
    ground place;
    locate_ground(&place, work, tile, projection);
    sample_layer(work->color, work, &place, &terrain->layers[0], paint->nearest);
    if (terrain->blend)
        blend_layers(work, &place, terrain, paint->nearest);
    sample_cover(work->light, work, &place, terrain->field, paint->lightmap);
    const words tint = same_factors(paint->tint);
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->light[i] =
            (colors){multiply_rounded(work->light[i].low, tint), multiply_rounded(work->light[i].high, tint)};
    work->light_varies = true;
}
