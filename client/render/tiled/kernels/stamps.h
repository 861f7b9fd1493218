/// Rasterises small triangles, a block of a triangle's box at a time.
#pragma once

#include "render/tiled/kernels/shading.h"
#include "render/tiled/kernels/triangles.h"

INLINE size_t triangle_of(uint32_t stamp) {
    return stamp >> 8 & 255;
}
INLINE size_t first_pixel_of(uint32_t stamp) {
    return (stamp >> 16) * 4 + (stamp & 255) * WK_TILE_WIDTH;
}

/// The triangle's z at each pixel of the block, made negative where it does not cover the pixel.
INLINE void stamp_depths(ints z[PARTS], const wk_tile *tile, const small_triangles *small, uint32_t stamp) {
    const size_t triangle = triangle_of(stamp);
    const wk_block_line *columns = &tile->block_columns[stamp >> 18], *rows = &tile->block_rows[(stamp & 255) >> 2];
    const floats along = load_floats(columns->places) * small->z[0][triangle] + small->z[2][triangle];
    EACH_PART (part) {
        const ints place = load_ints(columns->packed) | load_ints(&rows->packed[part * LANES]);
        ints outside = same_ints(0);
        UNROLLED
        for (int edge = 0; edge < 3; edge++)
            outside |= dot_words(same_ints(small->slopes[edge][triangle]), place) + small->starts[edge][triangle];
        z[part] =
            (ints)(along + load_floats(&rows->places[part * LANES]) * small->z[1][triangle]) | (outside & INT32_MIN);
    }
}

INLINE void keep_nearest(float *depths, uint32_t *marks, const ints z[PARTS], ints mark) {
    EACH_PART (part) {
        const ints old = load_ints(&depths[part * LANES]);
        store_ints(&depths[part * LANES], max_ints(z[part], old));
        store_where_greater(&marks[part * LANES], z[part], old, mark);
    }
}

INLINE void mark_stamps(wk_tile *tile, const small_triangles *small) {
    float *depths = tile->output->z;
    for (const uint32_t *next = small->stamps, *end = next + small->stamp_count; next < end; next++) {
        const uint32_t stamp = *next;
        ints z[PARTS];
        stamp_depths(z, tile, small, stamp);
        keep_nearest(&depths[first_pixel_of(stamp)], &tile->marks[first_pixel_of(stamp)], z,
                     same_ints(small->marks[triangle_of(stamp)]));
    }
}

/// A medium triangle's values at the first pixel of each block of its box.
typedef struct {
    int32_t edges[3][WK_SMALL_BLOCKS];
    float z[WK_SMALL_BLOCKS];
    uint32_t pixels[WK_SMALL_BLOCKS];
} block_values;

/// Returns a bit for each block that no edge rules out.
INLINE uint64_t find_blocks(block_values *to, const wk_tile *tile, const small_triangles *small, size_t triangle,
                            wide_plane z) {
    const int32_t *walk = tile->block_walks[small->widths[triangle]], count = small->block_counts[triangle];
    uint64_t blocks = 0;
    for (int first = 0; first < count; first += LANES) {
        const ints places = load_ints(&walk[first]) + small->first_blocks[triangle];
        ints outside = same_ints(0);
        UNROLLED
        for (int edge = 0; edge < 3; edge++) {
            const ints slopes = same_ints(small->slopes[edge][triangle]);
            const ints value = dot_words(slopes, places) + small->starts[edge][triangle];
            store_ints(&to->edges[edge][first], value);
            outside |= value + dot_words(max_words(slopes, same_ints(0)), (ints)same_pairs(3, 3));
        }
        store_ints(&to->pixels[first], dot_words(places, (ints)same_pairs(WK_TILE_WIDTH, 4)));
        store_floats(&to->z[first], plane_at(z, to_floats(places >> 16), to_floats(places & 0xffff)));
        blocks |= (uint64_t)(lanes_below(count, first) & ~negative_lanes(outside)) << first;
    }
    return blocks;
}

INLINE void mark_medium(wk_tile *tile, const small_triangles *small, size_t triangle) {
    const wide_plane plane = widen((wk_plane){small->z[0][triangle], small->z[1][triangle], small->z[2][triangle]});
    const ints mark = same_ints(small->marks[triangle]);
    float *depths = tile->output->z;
    block_values values;
    uint64_t blocks = find_blocks(&values, tile, small, triangle, plane);
    ints edge_steps[3][PARTS], z[PARTS];
    floats z_steps[PARTS];
    EACH_PART (part) {
        UNROLLED
        for (int edge = 0; edge < 3; edge++)
            edge_steps[edge][part] =
                dot_words(same_ints(small->slopes[edge][triangle]), pair_words(rows_of(part), columns_of(part)));
        z_steps[part] = plane.x * to_floats(columns_of(part)) + plane.y * to_floats(rows_of(part));
    }
    for (; blocks; blocks &= blocks - 1) {
        const size_t block = __builtin_ctzll(blocks);
        EACH_PART (part) {
            const ints outside = (edge_steps[0][part] + values.edges[0][block]) |
                                 (edge_steps[1][part] + values.edges[1][block]) |
                                 (edge_steps[2][part] + values.edges[2][block]);
            z[part] = (ints)(z_steps[part] + values.z[block]) | (outside & INT32_MIN);
        }
        keep_nearest(&depths[values.pixels[block]], &tile->marks[values.pixels[block]], z, mark);
    }
}

static void mark_small_triangles(wk_tile *tile, const small_triangles *small) {
    mark_stamps(tile, small);
    for (int i = 0; i < small->medium.count; i++)
        mark_medium(tile, small, small->medium.items[i]);
}

/// For what is not opaque: shades every pixel of every triangle that is in front of the tile's depths.
static void paint_stamps(wk_tile *tile, const wk_paint *paint, const small_triangles *small) {
    const float *depths = tile->output->z;
    const int count = small->stamp_count;
    for (int first = 0; first < count; first += WK_TILE_BLOCKS) {
        int pixel_count = 0;
        for (int i = first; i < WK_MIN(first + WK_TILE_BLOCKS, count); i++) {
            const uint32_t stamp = small->stamps[i];
            ints z[PARTS];
            stamp_depths(z, tile, small, stamp);
            EACH_PART (part) {
                const int pixel = (int)first_pixel_of(stamp) + part * LANES;
                const uint32_t lanes = negative_lanes(z[part] >= load_ints(&depths[pixel]));
                pixel_count =
                    add_pixels(tile, pixel_count, lanes, pixel, same_ints(small->marks[triangle_of(stamp)]), z[part]);
            }
        }
        if (pixel_count)
            shade_pixels(tile, paint, pixel_count);
    }
}
