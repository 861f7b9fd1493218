/// The last stages of shading, which all surfaces share: from colour and light to pixels on the tile.
#pragma once

#include "render/tiled/kernels/atmosphere.h"
#include "render/tiled/kernels/sampling.h"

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
        work->texture.uv[i] = (ints)((words)uv + scroll + (paint->warp ? ripple : (words){0}));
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
    const int vectors = work->vectors;
    if (work->light_varies) {
        for (int i = 0; i < vectors; i++)
            work->result[i] = pack(multiply_rounded(work->color[i].low, work->light[i].low),
                                   multiply_rounded(work->color[i].high, work->light[i].high));
        return;
    }
    const words light = same_factors(paint->ambient);
    for (int i = 0; i < vectors; i++)
        work->result[i] =
            pack(multiply_rounded(work->color[i].low, light), multiply_rounded(work->color[i].high, light));
}

static void add_emissive(batch *work, const wk_paint *paint) {
    const float scale =
        (float)paint->emissive->levels[0].width / (float)leading_size(paint->diffuse, paint->emissive).width;
    sample(work->spare, &work->texture, (sampling){paint->emissive, scale, paint->nearest, paint->clamp});
    const words glow = multiply_rounded(same_color(paint->glow, 128), same_pairs(514, 514)) & ~alpha_channel();
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->result[i] = add_bytes(work->result[i], pack(multiply_rounded(work->spare[i].low, glow),
                                                          multiply_rounded(work->spare[i].high, glow)));
}

static void brighten(batch *work, wk_color color) {
    for (int i = 0, vectors = work->vectors; i < vectors; i++)
        work->result[i] = add_bytes(work->result[i], same_ints(color.r | color.g << 8 | color.b << 16));
}

static void set_ids(wk_tile_output *output, wk_span span, uint32_t id) {
    const uint32_t block = span >> 16;
    uint32_t *ids = &output->ids[block * WK_BLOCK_PIXELS];
    if (!output->has_ids[block]) {
        if (!id)
            return;
        EACH_PART (part)
            store_ints(&ids[part * LANES], same_ints(0));
        output->has_ids[block] = true;
    }
    EACH_PART (part)
        store_lanes(&ids[part * LANES], span >> part * LANES, same_ints((int32_t)id));
}

INLINE ints blend_pixels(ints behind, ints front, bool add) {
    const colors back = unpack(behind), fore = unpack(front);
    const words low = share_of(spread_channel(fore.low, 3) << WK_COLOR_SHIFT),
                high = share_of(spread_channel(fore.high, 3) << WK_COLOR_SHIFT);
    return add ? pack(back.low + multiply_rounded(fore.low, low), back.high + multiply_rounded(fore.high, high))
               : pack(mix(back.low, fore.low, low), mix(back.high, fore.high, high));
}

INLINE void store_blocks(wk_tile *tile, const batch *work, const wk_paint *paint, wk_store store) {
    const bool sets_id = paint->sets_id && (paint->id || tile->reshading);
    const ints mark = same_ints((paint->is_sky ? WK_SURFACE_SKY : WK_SURFACE_SHADED) << 16);
    for (int block = 0, count = work->count; block < count; block++) {
        const wk_span span = work->spans[block];
        const ints *result = &work->result[block * PARTS];
        uint32_t solid = store == WK_STORE_MASKED || store == WK_STORE_BLENDED ? ~WHOLE_BLOCK : UINT32_MAX;
        EACH_PART (part)
            solid |= negative_lanes(result[part]) << part * LANES;
        EACH_PART (part) {
            const size_t pixel = (span >> 16) * WK_BLOCK_PIXELS + part * LANES;
            const uint32_t lanes = (store == WK_STORE_MASKED ? span & solid : span) >> part * LANES;
            const bool blends = store == WK_STORE_BLENDED || store == WK_STORE_ADDED;
            store_lanes(&tile->colors[pixel], lanes,
                        blends ? blend_pixels(load_ints(&tile->colors[pixel]), result[part], store == WK_STORE_ADDED)
                               : result[part]);
            if (store == WK_STORE_SOLID || store == WK_STORE_MASKED) {
                float *z = &tile->output->z[pixel];
                store_lanes(z, lanes, (ints)max_floats(1 / work->w[block * PARTS + part], load_floats(z)));
                store_lanes(&tile->marks[pixel], lanes, mark);
            }
        }
        if (sets_id)
            set_ids(tile->output, span & solid, paint->id);
    }
}

static void store_batch(wk_tile *tile, const batch *work, const wk_paint *paint) {
    if (!work->spans) {
        const uint32_t *pixels = work->pixels, *result = (const uint32_t *)work->result;
        for (int first = 0, count = work->count; first < count; first += 4) {
            UNROLLED
            for (int i = first; i < first + 4; i++)
                tile->colors[pixels[i] & 0xffff] = result[i];
        }
    } else if (paint->store == WK_STORE_COLOR) {
        store_blocks(tile, work, paint, WK_STORE_COLOR);
    } else {
        store_blocks(tile, work, paint, paint->store);
    }
}

/// Vertex colours, if the paint has them, are in `spare`.
static void finish_batch(wk_tile *tile, batch *work, const wk_paint *paint) {
    if (!paint->terrain) {
        if (paint->warp || paint->scroll_u != 0 || paint->scroll_v != 0)
            move_texture(work, paint, tile->work->scene->time);
        sample(work->color, &work->texture, (sampling){paint->diffuse, 1, paint->nearest, paint->clamp});
    }
    if (paint->teamed)
        apply_team(work, paint->team);
    else if (paint->ignores_alpha)
        drop_alpha(work);
    if (paint->colored)
        apply_vertex_colors(work);
    if (paint->lit && tile->light_count)
        add_point_lights(work, tile, paint);
    apply_light(work, paint);
    if (paint->emissive)
        add_emissive(work, paint);
    if (paint->brighten.r | paint->brighten.g | paint->brighten.b)
        brighten(work, paint->brighten);
    if (paint->fogged)
        apply_fog(work, &tile->work->scene->fog, paint->store == WK_STORE_ADDED);
    store_batch(tile, work, paint);
}
