/// Decides whether what has been drawn on a tile already hides an item.
#pragma once

#include "render/tiled/kernels/wide.h"

#define CELL_VECTORS (WK_TILE_CELLS / LANES)

INLINE int first_block_of(unsigned cell) {
    return (int)(cell / WK_CELLS_ACROSS * 4 * WK_BLOCKS_ACROSS + cell % WK_CELLS_ACROSS * 4);
}
INLINE float cell_left(unsigned cell) {
    return (float)(cell % WK_CELLS_ACROSS << 4);
}
INLINE float cell_top(unsigned cell) {
    return (float)(cell / WK_CELLS_ACROSS << 4);
}
/// How far one of a cell's sixteen blocks is from its first.
INLINE int block_in_cell(unsigned index) {
    return (int)(index / 4 * WK_BLOCKS_ACROSS + index % 4);
}

INLINE void list_whole_cell(wk_span spans[16], int first_block) {
    EACH_PART (part)
        store_ints(&spans[part * LANES], shift_up(rows_of(part) * WK_BLOCKS_ACROSS + columns_of(part), 16) +
                                             (first_block << 16 | (int32_t)WHOLE_BLOCK));
}

/// Of a rectangle on the tile.
INLINE uint32_t cells_of(wk_rect rect) {
    const uint32_t columns = (2u << (rect.right >> 4)) - (1u << (rect.left >> 4));
    const uint32_t rows = UINT32_MAX >> (24 - (rect.bottom >> 4) * 8) & UINT32_MAX << (rect.top >> 4) * 8;
    return columns * 0x01010101u & rows;
}

INLINE wk_rect rect_on_tile(const wk_tile *tile, wk_rect rect) {
    return (wk_rect){WK_MAX(rect.left - tile->origin.x, 0), WK_MAX(rect.top - tile->origin.y, 0),
                     WK_MIN(rect.right - tile->origin.x, WK_TILE_WIDTH - 1),
                     WK_MIN(rect.bottom - tile->origin.y, WK_TILE_HEIGHT - 1)};
}

static void fill_cell(wk_tile *tile, int cell) {
    const wide_plane plane = widen(tile->output->cell_z[cell]);
    const ints mark = same_ints((int32_t)tile->cell_marks[cell]);
    const int first = first_block_of(cell);
    const floats x = to_floats(columns_of(0)) + cell_left(cell);
    float *z = &tile->output->z[first * WK_BLOCK_PIXELS];
    uint32_t *marks = &tile->marks[first * WK_BLOCK_PIXELS];
    floats across[4], down[PARTS];
    UNROLLED
    for (int column = 0; column < 4; column++)
        across[column] = (x + 4.0f * (float)column) * plane.x + plane.start;
    EACH_PART (part)
        down[part] = to_floats(rows_of(part)) + cell_top(cell);
    UNROLLED
    for (int block = 0; block < 16; block++)
        EACH_PART (part) {
            const int pixel = block_in_cell(block) * WK_BLOCK_PIXELS + part * LANES;
            store_floats(&z[pixel], across[block % 4] + (down[part] + (float)(block & 12)) * plane.y);
            store_ints(&marks[pixel], mark);
        }
}

/// Writes the pixels of those of the cells that are plain, so that they can be read and changed one by one.
INLINE void fill_cells(wk_tile *tile, uint32_t cells) {
    for (cells &= tile->output->plain_cells, tile->output->plain_cells ^= cells; cells; cells &= cells - 1)
        fill_cell(tile, __builtin_ctz(cells));
}

/// A positive z compares as its bits do.
INLINE int32_t refresh_cell(wk_tile *tile, int cell) {
    const float *z = &tile->output->z[first_block_of(cell) * WK_BLOCK_PIXELS];
    ints least[2] = {load_ints(z), load_ints(z)};
    UNROLLED
    for (int block = 0; block < 16; block++)
        EACH_PART (part)
            least[block & 1] =
                min_ints(least[block & 1], load_ints(&z[block_in_cell(block) * WK_BLOCK_PIXELS + part * LANES]));
    const int32_t farthest = least_lane(min_ints(least[0], least[1]));
    memcpy(&tile->farthest[cell], &farthest, sizeof farthest);
    tile->stale_cells &= ~(1u << cell);
    return farthest;
}

INLINE bool shows_in_cell(const wk_tile *tile, int cell, wk_rect rect, int32_t nearest) {
    const int cell_x = cell % WK_CELLS_ACROSS * 4, cell_y = cell / WK_CELLS_ACROSS * 4;
    const int left = WK_MAX(rect.left >> 2, cell_x), right = WK_MIN(rect.right >> 2, cell_x + 3);
    ints least = same_ints(INT32_MAX);
    for (int y = WK_MAX(rect.top >> 2, cell_y); y <= WK_MIN(rect.bottom >> 2, cell_y + 3); y++) {
        // Repeating the last block is quicker than a loop whose length cannot be guessed.
        UNROLLED
        for (int x = 0; x < 4; x++)
            EACH_PART (part)
                least = min_ints(
                    least,
                    load_ints(&tile->output->z[(y * WK_BLOCKS_ACROSS + WK_MIN(left + x, right)) * WK_BLOCK_PIXELS +
                                               part * LANES]));
    }
    return negative_lanes(least - nearest);
}

/// Whether anything as near as `nearest` could show in a rectangle of the tile.
static bool may_show(wk_tile *tile, wk_rect rect, float nearest) {
    const int32_t bits = wk_float_bits(nearest) + 1;
    uint32_t open = 0;
    UNROLLED
    for (int i = 0; i < CELL_VECTORS; i++)
        open |= negative_lanes(load_ints(&tile->farthest[i * LANES]) - bits) << i * LANES;
    open &= cells_of(rect);
    if (open & tile->output->plain_cells)
        return true;
    for (; open; open &= open - 1) {
        const int cell = __builtin_ctz(open);
        if (shows_in_cell(tile, cell, rect, bits))
            return true;
        if (tile->stale_cells >> cell & 1)
            refresh_cell(tile, cell);
    }
    return false;
}
