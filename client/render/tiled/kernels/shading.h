/// Sorts a tile's marked pixels by surface, and shades each surface's in batches.
#pragma once

#include "render/tiled/kernels/finishing.h"
#include "render/tiled/kernels/terrain.h"

/// This and the other shade_ functions take their spans from the tile.
static void shade_planar(wk_tile *tile, const wk_paint *paint, const wk_planes *planes, int span_count) {
    batch work;
    for (int first = 0; first < span_count; first += BATCH_BLOCKS) {
        start_blocks(&work, &tile->spans[first], WK_MIN(BATCH_BLOCKS, span_count - first));
        map_planar(&work, paint, planes);
        light_planar(&work, paint, planes);
        if (paint->colored)
            color_planar(&work, planes);
        finish_batch(tile, &work, paint);
    }
}

static void shade_terrain(wk_tile *tile, const wk_paint *paint, const wk_projection *projection, int span_count) {
    batch work;
    for (int first = 0; first < span_count; first += BATCH_BLOCKS) {
        start_blocks(&work, &tile->spans[first], WK_MIN(BATCH_BLOCKS, span_count - first));
        map_terrain(&work, tile, paint, projection);
        finish_batch(tile, &work, paint);
    }
}

/// Packs the spans' pixels side by side, and fills the last vector with copies of the last.
static int list_pixels(wk_tile *tile, int span_count) {
    const float *depths = tile->output->z;
    int count = 0;
    for (const wk_span *span = tile->spans; span < tile->spans + span_count; span++) {
        const wk_span bits = *span;
        EACH_PART (part) {
            const int pixel = (int)(bits >> 16) * WK_BLOCK_PIXELS + part * LANES;
            const uint32_t lanes = bits >> part * LANES & ALL_LANES;
            store_packed(&tile->pixels[count], lanes,
                         shift_up(load_ints(&tile->marks[pixel]), 16) | counting_from(pixel));
            store_packed(&tile->pixel_z[count], lanes, load_ints(&depths[pixel]));
            count += __builtin_popcount(lanes);
        }
    }
    store_ints(&tile->pixels[count], same_ints((int32_t)tile->pixels[count - 1]));
    store_floats(&tile->pixel_z[count], same_floats(tile->pixel_z[count - 1]));
    return count;
}

static void shade_mesh(wk_tile *tile, const wk_paint *paint, int span_count) {
    const int count = list_pixels(tile, span_count);
    batch work;
    work.spans = NULL;
    for (int first = 0; first < count; first += BATCH_PIXELS) {
        work.pixels = &tile->pixels[first];
        work.count = WK_MIN(BATCH_PIXELS, count - first);
        work.vectors = work.texture.vectors = (work.count + LANES - 1) / LANES;
        map_pixels(&work, tile, paint, &tile->pixel_z[first]);
        finish_batch(tile, &work, paint);
    }
    for (int i = 0; i < span_count && (paint->id || tile->reshading); i++)
        set_ids(tile->output, tile->spans[i], paint->id);
}

static void shade_surface(wk_tile *tile, wk_surface *surface, int span_count) {
    const wk_projection *projection = &tile->work->draws[surface->item->owner].projection;
    wk_paint paint;
    wk_paint_meshlet(&paint, tile->work, surface->item, surface->face);
    if (surface->kind == WK_SURFACE_FACE)
        wk_planes_of_face(&surface->planes, tile->origin, projection, surface->face);
    if (surface->kind == WK_SURFACE_MESH)
        shade_mesh(tile, &paint, span_count);
    else if (surface->kind == WK_SURFACE_TERRAIN)
        shade_terrain(tile, &paint, projection, span_count);
    else
        shade_planar(tile, &paint, &surface->planes, span_count);
}

/// Gives each surface a list of spans, in the order of the blocks.
static void link_spans(wk_tile *tile) {
    memset(tile->first_span, 0, tile->surface_count * sizeof *tile->first_span);
    int count = 0;
    for (int row = (tile->height - 1) / 4; row >= 0; row--)
        for (int block = row * WK_BLOCKS_ACROSS + (tile->width - 1) / 4; block >= row * WK_BLOCKS_ACROSS; block--) {
            const uint32_t *marks = &tile->marks[block * WK_BLOCK_PIXELS];
            ints surfaces[PARTS];
            EACH_PART (part)
                surfaces[part] = shift_down(load_ints(&marks[part * LANES]), 16);
            uint32_t left = WHOLE_BLOCK;
            do {
                const uint32_t surface = marks[__builtin_ctz(left)] >> 16;
                uint32_t pixels = 0;
                EACH_PART (part)
                    pixels |= equal_lanes(surfaces[part], same_ints((int32_t)surface)) << part * LANES;
                tile->linked_spans[++count] = (uint32_t)block << 16 | pixels;
                tile->next_span[count] = tile->first_span[surface];
                tile->first_span[surface] = count;
                left ^= pixels;
            } while (left);
        }
}

/// Copies a surface's spans to the tile's array, and returns their count.
INLINE int take_spans(wk_tile *tile, int surface) {
    int count = 0;
    for (int link = tile->first_span[surface]; link; link = tile->next_span[link])
        tile->spans[count++] = tile->linked_spans[link];
    return count;
}

static void shade_marks(wk_tile *tile) {
    link_spans(tile);
    for (int surface = WK_FIRST_SURFACE; surface < tile->surface_count; surface++)
        if (tile->first_span[surface])
            shade_surface(tile, &tile->surfaces[surface], take_spans(tile, surface));
    tile->reshading = true;
}

/// Frees the tables of surfaces and records part of the way through a tile.
static void shade_early(wk_tile *tile) {
    shade_marks(tile);
    for (int pixel = 0; pixel < WK_TILE_PIXELS; pixel += LANES)
        store_ints(&tile->marks[pixel], min_ints(load_ints(&tile->marks[pixel]), same_ints(WK_SURFACE_SHADED << 16)));
    tile->surface_count = WK_FIRST_SURFACE;
    tile->record_count = 0;
}
