/// Rasterises a convex polygon: first the tile's cells, then a cell's blocks, then a block's pixels.
#pragma once

#include "render/tiled/kernels/occlusion.h"

typedef enum {
    MARK_PIXELS,     ///< Write z and a mark where the polygon is nearest.
    LIST_NEAREST,    ///< List those pixels as spans.
    LIST_SKY,        ///< List them, and those that show the sky. In plain cells, only the latter.
    LIST_EVERYTHING, ///< List all that it covers.
} raster_mode;

typedef struct {
    int32_t at_cells[WK_TILE_CELLS];
    ints to_blocks[PARTS], to_pixels[PARTS];
    int32_t block_rise; ///< From a block's first pixel to its best.
    uint32_t cut_cells;
} edge_walk;

typedef struct {
    edge_walk edges[WK_MAX_FACE_CORNERS + 1];
    floats to_blocks[PARTS], to_pixels[PARTS];
    float at_cells[WK_TILE_CELLS], cell_farthest[WK_TILE_CELLS], cell_nearest[WK_TILE_CELLS];
    floats nearest, farthest;
    uint32_t cut_cells;
    int edge_count;
} polygon_walk;

INLINE ints cell_columns(int vector) {
    return (counting_from(vector * LANES) & (WK_CELLS_ACROSS - 1)) * 16;
}
INLINE ints cell_rows(int vector) {
    return counting_from(vector * LANES) / WK_CELLS_ACROSS * 16;
}

/// Returns the cells that are wholly outside the edge.
INLINE uint32_t start_edge(edge_walk *walk, wk_edge edge) {
    const int32_t rise = WK_MAX(edge.x, 0) + WK_MAX(edge.y, 0), fall = WK_MIN(edge.x, 0) + WK_MIN(edge.y, 0);
    uint32_t outside = 0, cut = 0;
    UNROLLED
    for (int i = 0; i < CELL_VECTORS; i++) {
        const ints value = cell_columns(i) * edge.x + cell_rows(i) * edge.y + edge.start;
        store_ints(&walk->at_cells[i * LANES], value);
        outside |= negative_lanes(value + 15 * rise) << i * LANES;
        cut |= negative_lanes(value + 15 * fall) << i * LANES;
    }
    EACH_PART (part) {
        walk->to_pixels[part] = columns_of(part) * edge.x + rows_of(part) * edge.y;
        walk->to_blocks[part] = walk->to_pixels[part] * 4;
    }
    walk->block_rise = 3 * rise;
    walk->cut_cells = cut;
    return outside;
}

/// Returns the cells in which the polygon's plane is behind all that is drawn.
INLINE uint32_t start_depth(polygon_walk *walk, const wk_tile *tile, const wk_polygon *polygon) {
    const wk_plane z = polygon->z;
    // The margin covers rounding, since pixels add up their z in another order.
    const float margin = (fabsf(z.start) + fabsf(z.x) * WK_TILE_WIDTH + fabsf(z.y) * WK_TILE_HEIGHT) * 0x1p-21f;
    const float rise = 15 * (WK_MAX(z.x, 0) + WK_MAX(z.y, 0)) + margin,
                fall = 15 * (WK_MIN(z.x, 0) + WK_MIN(z.y, 0)) - margin;
    uint32_t hidden = 0;
    walk->nearest = same_floats(polygon->nearest);
    walk->farthest = same_floats(polygon->farthest);
    UNROLLED
    for (int i = 0; i < CELL_VECTORS; i++) {
        const floats value = plane_at(widen(z), to_floats(cell_columns(i)), to_floats(cell_rows(i)));
        const floats nearest = max_floats(min_floats(value + rise, walk->nearest), walk->farthest);
        store_floats(&walk->at_cells[i * LANES], value);
        store_floats(&walk->cell_nearest[i * LANES], nearest);
        store_floats(&walk->cell_farthest[i * LANES], value + fall);
        hidden |= negative_lanes((ints)(nearest - load_floats(&tile->farthest[i * LANES]))) << i * LANES;
    }
    EACH_PART (part) {
        walk->to_pixels[part] = to_floats(columns_of(part)) * z.x + to_floats(rows_of(part)) * z.y;
        walk->to_blocks[part] = walk->to_pixels[part] * 4;
    }
    return hidden;
}

typedef struct {
    wk_tile *tile;
    float *z;
    ints mark;
    ints all_failed; ///< Negative in every lane until a pixel is marked.
    int span_count;
} raster_target;

/// `outside` is negative for pixels that the polygon does not cover.
INLINE void draw_block(raster_target *target, raster_mode mode, int block, const floats z[PARTS],
                       const ints outside[PARTS]) {
    uint32_t passed = 0;
    EACH_PART (part) {
        const int pixel = block * WK_BLOCK_PIXELS + part * LANES;
        ints behind = mode == LIST_EVERYTHING ? same_ints(0) : (ints)z[part] - load_ints(&target->z[pixel]);
        if (mode == LIST_SKY)
            behind &= -shift_down(load_ints(&target->tile->marks[pixel]), 16);
        const ints failed = outside[part] | behind;
        if (mode == MARK_PIXELS) {
            store_unless_negative(&target->z[pixel], failed, (ints)z[part]);
            store_unless_negative(&target->tile->marks[pixel], failed, target->mark);
            target->all_failed &= failed;
        } else {
            passed |= (negative_lanes(failed) ^ ALL_LANES) << part * LANES;
        }
    }
    if (mode != MARK_PIXELS) {
        target->tile->spans[target->span_count] = (uint32_t)block << 16 | passed;
        target->span_count += passed != 0;
    }
}

INLINE void draw_whole_cell(raster_target *target, raster_mode mode, const polygon_walk *walk, int cell,
                            const float *block_z) {
    if (mode == LIST_EVERYTHING) {
        list_whole_cell(&target->tile->spans[target->span_count], first_block_of(cell));
        target->span_count += 16;
        return;
    }
    const ints outside[PARTS] = {};
    floats to_pixels[PARTS];
    EACH_PART (part)
        to_pixels[part] = walk->to_pixels[part];
    for (int row = 0; row < 4; row++) {
        UNROLLED
        for (int column = 0; column < 4; column++) {
            floats z[PARTS];
            EACH_PART (part)
                z[part] = to_pixels[part] + block_z[row * 4 + column];
            draw_block(target, mode, first_block_of(cell) + row * WK_BLOCKS_ACROSS + column, z, outside);
        }
    }
}

INLINE void draw_cut_cell(raster_target *target, raster_mode mode, const polygon_walk *walk, int cell,
                          const float *block_z) {
    struct {
        int32_t at_blocks[16];
        const ints *to_pixels;
    } cuts[WK_MAX_FACE_CORNERS + 1];
    int cut_count = 0;
    uint32_t missed = 0;
    for (const edge_walk *edge = walk->edges; edge < walk->edges + walk->edge_count; edge++) {
        EACH_PART (part) {
            const ints value = edge->to_blocks[part] + edge->at_cells[cell];
            store_ints(&cuts[cut_count].at_blocks[part * LANES], value);
            missed |= negative_lanes(value + edge->block_rise) << part * LANES;
        }
        cuts[cut_count].to_pixels = edge->to_pixels;
        cut_count += (int)(edge->cut_cells >> cell & 1);
    }
    for (uint32_t blocks = missed ^ WHOLE_BLOCK; blocks; blocks &= blocks - 1) {
        const int index = __builtin_ctz(blocks);
        ints outside[PARTS] = {};
        floats z[PARTS];
        for (int i = 0; i < cut_count; i++)
            EACH_PART (part)
                outside[part] |= cuts[i].to_pixels[part] + cuts[i].at_blocks[index];
        EACH_PART (part)
            z[part] = min_floats(max_floats(walk->to_pixels[part] + block_z[index], walk->farthest), walk->nearest);
        draw_block(target, mode, first_block_of(cell) + block_in_cell(index), z, outside);
    }
}

typedef enum { BEHIND, CROSSING, IN_FRONT } standing;

/// Of a plane, over all of a plain cell.
INLINE standing compare_with_plain(const wk_tile *tile, wk_plane z, int cell) {
    const wk_plane old = tile->output->cell_z[cell];
    const float x = z.x - old.x, y = z.y - old.y, spread = 7.5f * (fabsf(x) + fabsf(y));
    const float middle = z.start - old.start + x * (cell_left(cell) + 7.5f) + y * (cell_top(cell) + 7.5f);
    return middle >= spread ? IN_FRONT : middle < -spread ? BEHIND : CROSSING;
}

INLINE void draw_cell(raster_target *target, raster_mode mode, const polygon_walk *walk, int cell) {
    float block_z[16];
    EACH_PART (part)
        store_floats(&block_z[part * LANES], walk->to_blocks[part] + walk->at_cells[cell]);
    if (walk->cut_cells >> cell & 1)
        draw_cut_cell(target, mode, walk, cell, block_z);
    else
        draw_whole_cell(target, mode, walk, cell, block_z);
}

INLINE void mark_cell(raster_target *target, const polygon_walk *walk, wk_plane z, int cell) {
    wk_tile *tile = target->tile;
    const uint32_t bit = 1u << cell;
    if (tile->output->plain_cells & bit) {
        const standing place = compare_with_plain(tile, z, cell);
        if (place == BEHIND)
            return;
        if (place == IN_FRONT && !(walk->cut_cells & bit)) {
            tile->output->cell_z[cell] = z;
            tile->cell_marks[cell] = target->mark[0];
            tile->farthest[cell] = WK_MAX(walk->cell_farthest[cell], 0);
            target->all_failed = same_ints(0);
            return;
        }
        fill_cells(tile, bit);
    } else if (tile->stale_cells & bit && refresh_cell(tile, cell) > wk_float_bits(walk->cell_nearest[cell])) {
        return;
    }
    draw_cell(target, MARK_PIXELS, walk, cell);
    tile->stale_cells |= bit;
}

INLINE void list_cell(raster_target *target, raster_mode mode, const polygon_walk *walk, int cell) {
    wk_tile *tile = target->tile;
    if (mode == LIST_NEAREST)
        fill_cells(tile, 1u << cell);
    if (mode != LIST_SKY || !(tile->output->plain_cells >> cell & 1))
        draw_cell(target, mode, walk, cell);
    else if (tile->cell_marks[cell] >> 16 == WK_SURFACE_SKY)
        draw_cell(target, LIST_EVERYTHING, walk, cell);
}

/// Returns the number of spans listed; or when marking, whether any pixel was marked.
INLINE int rasterise(wk_tile *tile, const wk_polygon *polygon, raster_mode mode, uint32_t mark) {
    polygon_walk walk;
    const bool hides = mode == MARK_PIXELS || mode == LIST_NEAREST;
    const uint32_t hidden = start_depth(&walk, tile, polygon);
    uint32_t cells = tile->used_cells & ~(hides ? hidden : 0);
    walk.edge_count = polygon->edge_count;
    walk.cut_cells = 0;
    for (int i = 0; i < polygon->edge_count && cells; i++) {
        cells &= ~start_edge(&walk.edges[i], polygon->edges[i]);
        walk.cut_cells |= walk.edges[i].cut_cells;
    }
    raster_target target = {tile, tile->output->z, same_ints((int32_t)mark), same_ints(-1), 0};
    for (; cells; cells &= cells - 1)
        if (mode == MARK_PIXELS)
            mark_cell(&target, &walk, polygon->z, __builtin_ctz(cells));
        else
            list_cell(&target, mode, &walk, __builtin_ctz(cells));
    return mode == MARK_PIXELS ? negative_lanes(target.all_failed) != ALL_LANES : target.span_count;
}

static bool mark_polygon(wk_tile *tile, const wk_polygon *polygon, uint32_t mark) {
    return rasterise(tile, polygon, MARK_PIXELS, mark);
}

static int list_polygon(wk_tile *tile, const wk_polygon *polygon, raster_mode mode) {
    return mode == LIST_NEAREST ? rasterise(tile, polygon, LIST_NEAREST, 0)
           : mode == LIST_SKY   ? rasterise(tile, polygon, LIST_SKY, 0)
                                : rasterise(tile, polygon, LIST_EVERYTHING, 0);
}
