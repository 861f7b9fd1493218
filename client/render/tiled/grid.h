/// A frame is cut into tiles, a tile into cells of 16 by 16 pixels, and a cell into blocks of 4 by 4.
#pragma once

#include <welkin/core.h>

#define WK_TILE_WIDTH 128
#define WK_TILE_HEIGHT 64
#define WK_TILE_PIXELS (WK_TILE_WIDTH * WK_TILE_HEIGHT)
/// A set of a tile's cells fits in 32 bits.
#define WK_CELLS_ACROSS (WK_TILE_WIDTH / 16)
#define WK_TILE_CELLS (WK_TILE_PIXELS / 256)
/// A tile's pixels are stored by blocks, one cache line each, row after row of blocks.
#define WK_BLOCK_PIXELS 16
#define WK_BLOCKS_ACROSS (WK_TILE_WIDTH / 4)
#define WK_TILE_BLOCKS (WK_TILE_PIXELS / WK_BLOCK_PIXELS)

/// A block's number in the high half, and a bit for each of some of its pixels in the low half.
typedef uint32_t wk_span;

/// `x * column + y * row + start`, for a pixel of the tile.
typedef struct {
    float x, y, start;
} wk_plane;

static inline int wk_pixel_index(int x, int y) {
    return (y / 4 * WK_BLOCKS_ACROSS + x / 4) * WK_BLOCK_PIXELS + y % 4 * 4 + x % 4;
}
