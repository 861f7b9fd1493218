/// Draws a tile from start to finish. Each instruction set's source file includes this once, after its own header.
#pragma once

#include "base/clock.h"
#include "render/tiled/kernels/meshlets.h"

/// Queues the items whose rectangles meet the tile, and returns their count.
static int queue_items(wk_tile *tile) {
    const wk_work *work = tile->work;
    const uint32_t column = tile->origin.x / WK_TILE_WIDTH, row = tile->origin.y / WK_TILE_HEIGHT;
    const ints own = same_ints((int32_t)wk_footprint(column, row, column, row));
    int count = 0;
    for (const wk_cull_job *job = work->jobs; job < work->jobs + work->job_count; job++) {
        const uint32_t *footprints = &work->footprints[job->first_item];
        for (int first = 0, total = job->item_count; first < total; first += LANES) {
            uint32_t lanes = equal_lanes(subtract_bytes(load_ints(&footprints[first]), own), same_ints(0));
            if (!lanes)
                continue;
            for (lanes &= lanes_below(total, first); lanes; lanes &= lanes - 1) {
                const size_t item = job->first_item + first + __builtin_ctz(lanes);
                tile->queue[count++] = (uint64_t)work->items[item].order << 32 | item;
            }
        }
    }
    return count;
}

static void draw_flat(wk_tile *tile, const wk_item *item) {
    const bool one_sided =
        item->kind == WK_ITEM_TRIANGLE && !tile->work->scene->triangle_lists[item->owner].material.two_sided;
    wk_corner corners[4];
    wk_paint paint;
    wk_paint_flat(&paint, tile->work, item);
    paint_corners(tile, &paint, corners, wk_flat_corners(tile->work, item, corners), !one_sided,
                  item->kind == WK_ITEM_OVERLAY ? LIST_EVERYTHING : LIST_NEAREST);
}

/// Another thread may have written the next two items' draws and instances.
INLINE void prefetch_owners(const wk_work *work, const uint64_t queue[3]) {
    const wk_item *next = &work->items[(uint32_t)queue[1]], *later = &work->items[(uint32_t)queue[2]];
    if (later->kind == WK_ITEM_MESHLET)
        prefetch(&work->draws[later->owner], 0, sizeof(wk_draw), false);
    if (next->kind == WK_ITEM_MESHLET)
        prefetch(work->draws[next->owner].instance, 0, sizeof(wk_instance), false);
}

/// Draws the items of one pass from the front of the queue, and returns the rest.
static const uint64_t *draw_pass(wk_tile *tile, const uint64_t *queue, const uint64_t *end, wk_pass pass) {
    for (; queue < end && *queue >> (32 + WK_PASS_SHIFT) == pass; queue++) {
        const wk_item *item = &tile->work->items[(uint32_t)*queue];
        if (end - queue > 2)
            prefetch_owners(tile->work, queue);
        if (pass != WK_PASS_OVERLAY && !may_show(tile, rect_on_tile(tile, item->rect), item->nearest))
            continue;
        if (pass == WK_PASS_OPAQUE && (tile->surface_count + WK_MESHLET_TRIANGLES + 1 >= WK_TILE_SURFACES ||
                                       tile->record_count + WK_MESHLET_TRIANGLES > WK_TILE_RECORDS))
            shade_early(tile);
        if (item->kind == WK_ITEM_MESHLET)
            draw_meshlet(tile, item);
        else
            draw_flat(tile, item);
    }
    return queue;
}

/// Blends one colour over the tile's listed spans.
static void wash(wk_tile *tile, wk_color color, int span_count) {
    wk_paint paint;
    wk_paint_wash(&paint, color);
    shade_planar(tile, &paint, &(wk_planes){.z = {.start = 1}}, span_count);
}

static void draw_background(wk_tile *tile) {
    const wk_work *work = tile->work;
    const wk_sky_layer *first = work->sky_count ? work->skies[0] : nullptr;
    const int span_count = take_spans(tile, WK_SURFACE_SKY);
    tile->has_sky = span_count > 0;
    // An early shading may have left ids where a sky face was drawn later.
    if (tile->reshading)
        wk_log_ids(tile->output, tile->spans, span_count, 0);
    if (!first || wk_color_or_white(first->color).a < 255) {
        const wk_fog *fog = &work->scene->fog;
        wk_color color = work->scene->background;
        color.a = 255;
        wash(tile, color, span_count);
        if (fog->covers_sky)
            wash(tile, fog->color, span_count);
    }
}

static void draw_skies(wk_tile *tile) {
    const wk_work *work = tile->work;
    for (int layer = 0; layer < work->sky_count; layer++) {
        if (work->skies[layer]->distance > 0)
            fill_cells(tile, tile->used_cells);
        for (int face = 0; face < WK_SKY_FACES && (tile->has_sky || work->skies[layer]->distance > 0); face++) {
            wk_paint paint;
            wk_paint_sky(&paint, work, work->skies[layer], face);
            paint_corners(tile, &paint, work->sky_corners[layer][face], 4, false, LIST_SKY);
        }
    }
}

/// From blocks to the frame's rows.
static void write_rows(const wk_tile *tile) {
    const size_t stride = tile->work->stride;
    wk_color *row = tile->rows;
    for (int y = 0, height = tile->height; y < height; y++, row += stride) {
        const uint32_t *blocks = &tile->colors[y / 4 * WK_BLOCKS_ACROSS * WK_BLOCK_PIXELS + y % 4 * 4];
        UNROLLED
        for (int x = 0; x < WK_TILE_WIDTH; x += LANES) {
            const void *at[LANES];
            UNROLLED
            for (int lane = 0; lane < LANES; lane++)
                at[lane] = &blocks[(x + lane) / 4 * WK_BLOCK_PIXELS];
            store_ints(&row[x], join_quads(at) | (int32_t)0xff000000);
        }
    }
}

INLINE void end_stage(wk_tile *tile, wk_tile_stage stage, int64_t *start) {
    const int64_t now = wk_now();
    tile->times[stage] += now - *start;
    *start = now;
}

static void draw_tile(wk_tile *tile) {
    int64_t start = wk_now();
    tile->used_cells = cells_of((wk_rect){0, 0, (int16_t)(tile->width - 1), (int16_t)(tile->height - 1)});
    const int count = queue_items(tile);
    const uint64_t *queue = wk_tile_sort(tile, count), *end = queue + count;
    queue = draw_pass(tile, queue, end, WK_PASS_OPAQUE);
    end_stage(tile, WK_STAGE_RASTER, &start);

    tile->next_is_dense = __builtin_popcount(tile->output->plain_cells) < 8;
    shade_marks(tile);
    draw_background(tile);
    queue = draw_pass(tile, queue, end, WK_PASS_MASKED);
    draw_skies(tile);
    end_stage(tile, WK_STAGE_SHADE, &start);

    queue = draw_pass(tile, queue, end, WK_PASS_BLENDED);
    if (tile->work->scene->fade.a)
        wash(tile, tile->work->scene->fade, list_polygon(tile, &(wk_polygon){}, LIST_EVERYTHING));
    draw_pass(tile, queue, end, WK_PASS_OVERLAY);
    end_stage(tile, WK_STAGE_BLEND, &start);

    write_rows(tile);
    end_stage(tile, WK_STAGE_OUTPUT, &start);
}
