#include "render/tiled/tile.h"

#include "base/memory.h"

#define FEW_TO_SORT 40

wk_tile *wk_tile_create(void) {
    wk_tile *tile = wk_alloc_aligned(1, sizeof *tile);
    for (int width = 1; width <= WK_BLOCKS_ACROSS; width++)
        for (int i = 0; i < WK_SMALL_BLOCKS; i++)
            tile->block_walks[width][i] = i % width * 4 << 16 | i / width * 4;
    for (int pixel = 0; pixel < WK_TILE_PIXELS; pixel++) {
        const int index = pixel % WK_BLOCK_PIXELS, column = pixel / WK_BLOCK_PIXELS % WK_BLOCKS_ACROSS,
                  row = pixel / WK_BLOCK_PIXELS / WK_BLOCKS_ACROSS;
        const int x = column * 4 + index % 4, y = row * 4 + index / 4;
        tile->block_columns[column].places[index] = (float)x;
        tile->block_columns[column].packed[index] = x << 16;
        tile->block_rows[row].places[index] = (float)y;
        tile->block_rows[row].packed[index] = y;
    }
    return tile;
}

void wk_tile_begin_frame(wk_tile *tile, uint64_t *queues, size_t item_room) {
    tile->queue = queues;
    tile->spare_queue = queues + item_room;
    memset(tile->times, 0, sizeof tile->times);
}

void wk_tile_begin(wk_tile *tile, const wk_work *work, int index) {
    const wk_origin origin = {index % work->tiles_across * WK_TILE_WIDTH, index / work->tiles_across * WK_TILE_HEIGHT};
    tile->work = work;
    tile->output = &work->outputs[index];
    tile->origin = origin;
    tile->rows = &work->pixels[(size_t)origin.y * work->stride + origin.x];
    tile->fetched_rows = 0;
    tile->width = WK_MIN(WK_TILE_WIDTH, work->width - origin.x);
    tile->height = WK_MIN(WK_TILE_HEIGHT, work->height - origin.y);
    tile->stale_cells = 0;
    tile->record_count = 0;
    tile->surface_count = WK_FIRST_SURFACE;
    tile->reshading = false;
    memset(tile->farthest, 0, sizeof tile->farthest);
    memset(tile->cell_marks, 0, sizeof tile->cell_marks);
    memset(tile->output->cell_z, 0, sizeof tile->output->cell_z);
    tile->output->plain_cells = UINT32_MAX;
    tile->output->logged = 0;
    tile->output->has_ids = false;
    tile->light_count = 0;
    for (const wk_view_light *light = work->lights; light < work->lights + work->light_count; light++)
        if (light->rect.right >= origin.x && light->rect.left < origin.x + WK_TILE_WIDTH &&
            light->rect.bottom >= origin.y && light->rect.top < origin.y + WK_TILE_HEIGHT)
            tile->lights[tile->light_count++] = light;
}

static void insertion_sort(uint64_t *entries, int count) {
    for (int i = 1; i < count; i++) {
        const uint64_t entry = entries[i];
        int at = i;
        for (; at > 0 && entries[at - 1] > entry; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, int count, int shift) {
    uint32_t places[256] = {};
    for (int i = 0; i < count; i++)
        places[from[i] >> shift & 255]++;
    for (uint32_t value = 0, total = 0; value < 256; value++) {
        const uint32_t size = places[value];
        places[value] = total;
        total += size;
    }
    for (int i = 0; i < count; i++)
        to[places[from[i] >> shift & 255]++] = from[i];
}

const uint64_t *wk_tile_sort(wk_tile *tile, int count) {
    uint64_t *from = tile->queue, *to = tile->spare_queue, varying = 0;
    if (count <= FEW_TO_SORT) {
        insertion_sort(from, count);
        return from;
    }
    for (int i = 1; i < count; i++)
        varying |= from[i] ^ from[0];
    for (int shift = 32; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        sort_by_byte(from, to, count, shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}
