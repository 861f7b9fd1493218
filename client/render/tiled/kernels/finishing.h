/// The last stages of shading, which all surfaces share: from colour and light to pixels on the tile.
#pragma once

#include "render/tiled/kernels/atmosphere.h"
#include "render/tiled/kernels/sampling.h"
#include "render/tiled/kernels/storing.h"

/// Scrolls and ripples the texture coordinates.
static void move_texture(batch *work, const wk_paint *paint, double time) {
    const words scroll =
        same_pairs((uint32_t)llrintf(paint->scroll_u * REPEAT), (uint32_t)llrintf(paint->scroll_v * REPEAT));
    const uint32_t phase = (uint32_t)llrint(time * REPEAT / 4);
    for (int i = 0; i < work->vectors; i++) {
        const ints uv = work->texture.uv[i];
        // Two parabolas stand in for a sine.
        const words angle = (words)(shift_up(uv, 16) | shift_down(uv, 16)) + same_pairs(phase, phase);
        const words ripple = multiply_rounded(angle, INT16_MAX - (angle ^ angle >> 15)) >> 1;
        work->texture.uv[i] = (ints)((words)uv + scroll + (paint->warp ? ripple : (words){}));
    }
}

static void apply_team(batch *work, wk_color team) {
    const words color = same_color(team, 1 << WK_COLOR_SHIFT), alpha = alpha_channel();
    for (int i = 0, vectors = work->vectors; i < vectors; i++) {
        const colors texel = work->color[i];
        work->color[i] =
            (colors){(mix(color, texel.low, share_of(spread_channel(texel.low, 3))) & ~alpha) | (WHITE & alpha),
                     (mix(color, texel.high, share_of(spread_channel(texel.high, 3))) & ~alpha) | (WHITE & alpha)};
    }
}

static void drop_alpha(batch *work) {
    const words alpha = alpha_channel();
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->color[i] =
            (colors){(work->color[i].low & ~alpha) | (WHITE & alpha), (work->color[i].high & ~alpha) | (WHITE & alpha)};
}

static void apply_vertex_colors(batch *work) {
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->color[i] = (colors){multiply_rounded(work->color[i].low, work->spare[i].low),
                                  multiply_rounded(work->color[i].high, work->spare[i].high)};
}

static void apply_light(batch *work, const wk_paint *paint) {
    const words even = same_factors(paint->ambient);
    const int vectors = work->vectors;
    if (work->light_varies)
        for (int i = 0; i < vectors; i++)
            work->result[i] = lit_pixels(work->color[i], work->light[i]);
    else
        for (int i = 0; i < vectors; i++)
            work->result[i] = lit_pixels(work->color[i], (colors){even, even});
}

INLINE sampling emissive_sampling(const wk_paint *paint) {
    const float scale =
        (float)paint->emissive->levels[0].width / (float)leading_size(paint->diffuse, paint->emissive).width;
    return (sampling){paint->emissive, scale, paint->nearest, paint->clamp};
}

static void sample_diffuse(batch *work, const wk_paint *paint, taps *emissive) {
    const sampling how = {paint->diffuse, 1, paint->nearest, paint->clamp};
    taps aimed;
    start_sampling(&aimed, &work->texture, how);
    if (paint->emissive)
        start_sampling(emissive, &work->texture, emissive_sampling(paint));
    finish_sampling(work->color, &aimed, work->vectors, how);
}

static void add_emissive(batch *work, const wk_paint *paint, const taps *aimed) {
    finish_sampling(work->spare, aimed, work->vectors, emissive_sampling(paint));
    const words glow = multiply_rounded(same_color(paint->glow, 128), same_pairs(514, 514)) & ~alpha_channel();
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->result[i] = add_bytes(work->result[i], lit_pixels(work->spare[i], (colors){glow, glow}));
}

static void brighten(batch *work, wk_color color) {
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->result[i] = add_bytes(work->result[i], same_ints(color.r | color.g << 8 | color.b << 16));
}

/// Brings into the cache, while the processor is busy with shading, a little more of the tile's place in the frame, and
/// of the next tile's depths.
INLINE void fetch_ahead(wk_tile *tile) {
    for (int i = 0; i < 4 && tile->fetched_rows < WK_TILE_HEIGHT; i++, tile->fetched_rows++) {
        const int row = tile->fetched_rows;
        const size_t bytes = WK_TILE_WIDTH * sizeof(wk_color);
        prefetch(&tile->rows[(size_t)row * tile->work->stride], 0, bytes, true);
        if (tile->next_is_dense)
            prefetch(tile->output, sizeof *tile->output + row * bytes, bytes, true);
    }
}

/// Vertex colours, if the paint has them, are in `spare`.
static void finish_batch(wk_tile *tile, batch *work, const wk_paint *paint) {
    fetch_ahead(tile);
    taps emissive;
    if (paint->warp || paint->scroll_u != 0 || paint->scroll_v != 0)
        move_texture(work, paint, tile->work->scene->time);
    if (!paint->terrain)
        sample_diffuse(work, paint, &emissive);
    if (paint->teamed)
        apply_team(work, paint->team);
    else if (paint->ignores_alpha)
        drop_alpha(work);
    if (paint->colored)
        apply_vertex_colors(work);
    if (paint->lit && tile->light_count)
        add_point_lights(work, tile, paint);
    const bool brightens = paint->brighten.r | paint->brighten.g | paint->brighten.b;
    const bool fogged = paint->fogged && reaches_fog(work, &tile->work->scene->fog);
    if (paint->emissive || brightens || fogged || paint->store != WK_STORE_COLOR || !work->spans) {
        apply_light(work, paint);
        if (paint->emissive)
            add_emissive(work, paint, &emissive);
        if (brightens)
            brighten(work, paint->brighten);
        if (fogged)
            apply_fog(work, &tile->work->scene->fog, paint->store == WK_STORE_ADDED);
        store_batch(tile, work, paint);
    } else if (work->light_varies) {
        store_blocks(tile, work, (words){}, LIT_UNEVENLY);
    } else {
        store_blocks(tile, work, same_factors(paint->ambient), LIT_EVENLY);
    }
}
