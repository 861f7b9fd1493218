/// Puts a batch's finished pixels on the tile.
#pragma once

#include "render/tiled/kernels/batch.h"

INLINE ints lit_pixels(colors color, colors light) {
    return pack(multiply_rounded(color.low, light.low), multiply_rounded(color.high, light.high));
}

INLINE ints blend_pixels(ints behind, ints front, bool add) {
    const colors back = unpack(behind), fore = unpack(front);
    const words low = share_of(spread_channel(fore.low, 3) << WK_COLOR_SHIFT),
                high = share_of(spread_channel(fore.high, 3) << WK_COLOR_SHIFT);
    return add ? pack(back.low + multiply_rounded(fore.low, low), back.high + multiply_rounded(fore.high, high))
               : pack(mix(back.low, fore.low, low), mix(back.high, fore.high, high));
}

/// For blocks that are drawn over shaded pixels.
static void merge_blocks(wk_tile *tile, const batch *work, const wk_paint *paint) {
    const wk_store store = paint->store;
    const bool blends = store == WK_STORE_BLENDED || store == WK_STORE_ADDED;
    const ints mark = same_ints((paint->is_sky ? WK_SURFACE_SKY : WK_SURFACE_SHADED) << 16);
    float *depths = tile->output->z;
    wk_span solid[BATCH_BLOCKS];
    for (int block = 0, count = work->count; block < count; block++) {
        const wk_span span = work->spans[block];
        const ints *result = &work->result[block * PARTS];
        uint32_t opaque = store == WK_STORE_SOLID ? UINT32_MAX : ~WHOLE_BLOCK;
        EACH_PART (part)
            opaque |= negative_lanes(result[part]) << part * LANES;
        solid[block] = span & opaque;
        EACH_PART (part) {
            const size_t pixel = (span >> 16) * WK_BLOCK_PIXELS + part * LANES;
            uint32_t *color = &tile->colors[pixel];
            if (blends) {
                store_lanes(color, span >> part * LANES,
                            blend_pixels(load_ints(color), result[part], store == WK_STORE_ADDED));
                continue;
            }
            const uint32_t lanes = (span & opaque) >> part * LANES;
            store_lanes(color, lanes, result[part]);
            store_lanes(&depths[pixel], lanes,
                        (ints)max_floats(1 / work->w[block * PARTS + part], load_floats(&depths[pixel])));
            store_lanes(&tile->marks[pixel], lanes, mark);
        }
    }
    if (paint->sets_id)
        wk_log_ids(tile->output, solid, work->count, paint->id);
}

typedef enum { FROM_RESULT, LIT_EVENLY, LIT_UNEVENLY } block_source;

INLINE void store_blocks(wk_tile *tile, const batch *work, words even_light, block_source source) {
    const wk_span *spans = work->spans;
    for (size_t block = 0, count = work->count; block < count; block++) {
        const wk_span span = spans[block];
        uint32_t *to = &tile->colors[(size_t)(span >> 16) * WK_BLOCK_PIXELS];
        ints pixels[PARTS];
        EACH_PART (part) {
            const size_t i = block * PARTS + part;
            pixels[part] = source == FROM_RESULT
                               ? work->result[i]
                               : lit_pixels(work->color[i],
                                            source == LIT_EVENLY ? (colors){even_light, even_light} : work->light[i]);
        }
        if ((span & WHOLE_BLOCK) == WHOLE_BLOCK) {
            EACH_PART (part)
                store_ints(&to[part * LANES], pixels[part]);
        } else {
            EACH_PART (part)
                store_lanes(&to[part * LANES], span >> part * LANES, pixels[part]);
        }
    }
}

/// One at a time, since a pixel may be in the batch more than once.
static void merge_pixels(wk_tile *tile, const batch *work, const wk_paint *paint) {
    for (int i = 0; i < work->count; i++) {
        const uint32_t pixel = work->pixels[i] & 0xffff;
        const int32_t color = ((const int32_t *)work->result)[i];
        const bool opaque = color < 0;
        if (paint->store != WK_STORE_MASKED) {
            tile->colors[pixel] = blend_pixels(same_ints((int32_t)tile->colors[pixel]), same_ints(color),
                                               paint->store == WK_STORE_ADDED)[0];
        } else if (opaque && work->pixel_z[i] >= tile->output->z[pixel]) {
            tile->colors[pixel] = color;
            tile->output->z[pixel] = work->pixel_z[i];
            tile->marks[pixel] = WK_SURFACE_SHADED << 16;
        } else {
            continue;
        }
        if (opaque && paint->sets_id)
            wk_log_ids(tile->output, &(wk_span){pixel / WK_BLOCK_PIXELS << 16 | 1u << pixel % WK_BLOCK_PIXELS}, 1,
                       paint->id);
    }
}

INLINE void store_pixels(wk_tile *tile, const batch *work) {
    const uint32_t *pixels = work->pixels, *result = (const uint32_t *)work->result;
    for (int first = 0, count = work->count; first < count; first += 4) {
        UNROLLED
        for (int i = first; i < first + 4; i++)
            tile->colors[pixels[i] & 0xffff] = result[i];
    }
}

static void store_batch(wk_tile *tile, const batch *work, const wk_paint *paint) {
    if (paint->store != WK_STORE_COLOR)
        (work->spans ? merge_blocks : merge_pixels)(tile, work, paint);
    else if (work->spans)
        store_blocks(tile, work, (words){}, FROM_RESULT);
    else
        store_pixels(tile, work);
}
