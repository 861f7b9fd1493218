/// Sorts a tile's marked pixels by surface, and shades each surface's in batches.
#pragma once

#include "render/tiled/kernels/finishing.h"
#include "render/tiled/kernels/occlusion.h"
#include "render/tiled/kernels/terrain.h"

/// This and the other shade_ functions take their spans from the tile.
static void shade_planar(wk_tile *tile, const wk_paint *paint, const wk_planes *planes, int span_count) {
    const light_rate rate = rate_of_face(tile, paint, planes);
    batch work;
    for (int first = 0; first < span_count; first += BATCH_BLOCKS) {
        start_blocks(&work, &tile->spans[first], WK_MIN(BATCH_BLOCKS, span_count - first));
        map_planar(&work, paint, planes);
        light_planar(&work, paint, planes, rate);
        if (paint->colored)
            color_planar(&work, planes);
        finish_batch(tile, &work, paint);
    }
}

static void shade_terrain(wk_tile *tile, const wk_paint *paint, const wk_projection *projection, int span_count) {
    for (uint32_t cells = tile->output->plain_cells; cells; cells &= cells - 1) {
        const int surface = (int)(tile->cell_marks[__builtin_ctz(cells)] >> 16);
        if (surface >= WK_FIRST_SURFACE && tile->surfaces[surface].kind == WK_SURFACE_TERRAIN)
            fill_cells(tile, cells & -cells);
    }
    ground place;
    survey(&place, tile, paint, projection);
    batch work;
    for (int first = 0; first < span_count; first += BATCH_BLOCKS) {
        start_blocks(&work, &tile->spans[first], WK_MIN(BATCH_BLOCKS, span_count - first));
        map_terrain(&work, tile, paint, &place);
        finish_batch(tile, &work, paint);
    }
}

/// Adds some of a vector's pixels to the tile's list, and returns its new length.
INLINE int add_pixels(wk_tile *tile, int count, uint32_t lanes, int first_pixel, ints marks, ints z) {
    store_packed(&tile->pixels[count], lanes, shift_up(marks, 16) | counting_from(first_pixel));
    store_packed(&tile->pixel_z[count], lanes, z);
    return count + __builtin_popcount(lanes);
}

static int list_pixels(wk_tile *tile, int span_count) {
    const float *depths = tile->output->z;
    int count = 0;
    for (int i = 0; i < span_count; i++) {
        const wk_span span = tile->spans[i];
        EACH_PART (part) {
            const int pixel = (int)(span >> 16) * WK_BLOCK_PIXELS + part * LANES;
            count = add_pixels(tile, count, span >> part * LANES & ALL_LANES, pixel, load_ints(&tile->marks[pixel]),
                               load_ints(&depths[pixel]));
        }
    }
    return count;
}

/// Takes the tile's list of pixels, which must not be empty, in place of spans.
static void shade_pixels(wk_tile *tile, const wk_paint *paint, int count) {
    // The last vector is filled with copies of the last pixel.
    store_ints(&tile->pixels[count], same_ints((int32_t)tile->pixels[count - 1]));
    store_floats(&tile->pixel_z[count], same_floats(tile->pixel_z[count - 1]));
    batch work;
    work.spans = nullptr;
    for (int first = 0; first < count; first += BATCH_PIXELS) {
        work.pixels = &tile->pixels[first];
        work.pixel_z = &tile->pixel_z[first];
        work.count = WK_MIN(BATCH_PIXELS, count - first);
        work.vectors = work.texture.vectors = (work.count + LANES - 1) / LANES;
        map_pixels(&work, tile, paint);
        finish_batch(tile, &work, paint);
    }
}

static void shade_surface(wk_tile *tile, wk_surface *surface, int span_count) {
    const wk_projection *projection = &tile->work->draws[surface->item->owner].projection;
    wk_paint paint;
    wk_paint_meshlet(&paint, tile->work, surface->item, surface->face);
    if (paint.store == WK_STORE_COLOR && (paint.id || tile->reshading))
        wk_log_ids(tile->output, tile->spans, span_count, paint.id);
    if (surface->kind == WK_SURFACE_FACE)
        wk_planes_of_face(&surface->planes, tile->origin, projection, surface->face);
    if (surface->kind == WK_SURFACE_MESH)
        shade_pixels(tile, &paint, list_pixels(tile, span_count));
    else if (surface->kind == WK_SURFACE_TERRAIN)
        shade_terrain(tile, &paint, projection, span_count);
    else
        shade_planar(tile, &paint, &surface->planes, span_count);
}

/// In place of a span, this stands for all sixteen blocks of the cell that starts at its block.
#define WHOLE_CELL 0

INLINE void link_span(wk_tile *tile, int link, uint32_t surface, wk_span span) {
    tile->linked_spans[link] = span;
    tile->next_span[link] = tile->first_span[surface];
    tile->first_span[surface] = link;
}

INLINE bool is_one_surface(const uint32_t *marks) {
    const ints first = same_ints((int32_t)marks[0]);
    ints differing = same_ints(0);
    UNROLLED
    for (int block = 0; block < 16; block++)
        EACH_PART (part)
            differing |= load_ints(&marks[block_in_cell(block) * WK_BLOCK_PIXELS + part * LANES]) ^ first;
    return equal_lanes(shift_down(differing, 16), same_ints(0)) == ALL_LANES;
}

INLINE int link_block(wk_tile *tile, int count, int block) {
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
        link_span(tile, ++count, surface, (uint32_t)block << 16 | pixels);
        left ^= pixels;
    } while (left);
    return count;
}

/// Gives each surface a list of spans, in the order of the cells.
static void link_spans(wk_tile *tile) {
    memset(tile->first_span, 0, tile->surface_count * sizeof *tile->first_span);
    for (int cell = WK_TILE_CELLS - 1, count = 0; cell >= 0; cell--) {
        const int first = first_block_of(cell);
        const uint32_t *marks = &tile->marks[first * WK_BLOCK_PIXELS];
        if (!(tile->used_cells >> cell & 1))
            continue;
        if (tile->output->plain_cells >> cell & 1)
            link_span(tile, ++count, tile->cell_marks[cell] >> 16, (uint32_t)first << 16 | WHOLE_CELL);
        else if (is_one_surface(marks))
            link_span(tile, ++count, marks[0] >> 16, (uint32_t)first << 16 | WHOLE_CELL);
        else
            for (int block = 15; block >= 0; block--)
                count = link_block(tile, count, first + block_in_cell(block));
    }
}

/// Copies a surface's spans to the tile's array, and returns their count.
INLINE int take_spans(wk_tile *tile, int surface) {
    int count = 0;
    for (int link = tile->first_span[surface]; link; link = tile->next_span[link]) {
        const wk_span span = tile->linked_spans[link];
        if ((span & WHOLE_BLOCK) != WHOLE_CELL) {
            tile->spans[count++] = span;
            continue;
        }
        list_whole_cell(&tile->spans[count], (int)(span >> 16));
        count += 16;
    }
    return count;
}

static void shade_marks(wk_tile *tile) {
    link_spans(tile);
    for (int surface = WK_FIRST_SURFACE; surface < tile->surface_count; surface++)
        if (tile->first_span[surface])
            shade_surface(tile, &tile->surfaces[surface], take_spans(tile, surface));
}

/// Frees the tables of surfaces and records part of the way through a tile.
static void shade_early(wk_tile *tile) {
    fill_cells(tile, UINT32_MAX);
    shade_marks(tile);
    for (int pixel = 0; pixel < WK_TILE_PIXELS; pixel += LANES)
        store_ints(&tile->marks[pixel], min_ints(load_ints(&tile->marks[pixel]), same_ints(WK_SURFACE_SHADED << 16)));
    tile->reshading = true;
    tile->surface_count = WK_FIRST_SURFACE;
    tile->record_count = 0;
}
