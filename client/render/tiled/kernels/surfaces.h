/// The first stages of shading, which differ with the kind of surface. They leave a batch's depth, colour and light.
#pragma once

#include "render/tiled/kernels/lightmaps.h"

/// Facing is passed on in this scale.
#define FULLY_FACING 16384.0f

static void start_blocks(batch *work, const wk_span *spans, int count) {
    work->spans = spans;
    work->count = count;
    work->vectors = work->texture.vectors = count * PARTS;
    work->light_varies = false;
    EACH_GROUP (group, count) {
        const ints block = shift_down(load_ints(&spans[group * LANES]), 16);
        store_floats(&work->block_x[group * LANES], to_floats((block & (WK_BLOCKS_ACROSS - 1)) * 4));
        store_floats(&work->block_y[group * LANES], to_floats(shift_down(block, 5) * 4));
    }
}

/// A plane's values over a batch of blocks.
typedef struct {
    float at_blocks[BATCH_BLOCKS];
    floats to_pixels[PARTS];
} block_plane;

INLINE void spread_plane(block_plane *to, const batch *work, wk_plane plane, float scale) {
    const wide_plane wide = scale_plane(widen(plane), scale);
    EACH_GROUP (group, work->count)
        store_floats(&to->at_blocks[group * LANES], plane_at(wide, load_floats(&work->block_x[group * LANES]),
                                                             load_floats(&work->block_y[group * LANES])));
    EACH_PART (part)
        to->to_pixels[part] = wide.x * to_floats(columns_of(part)) + wide.y * to_floats(rows_of(part));
}
INLINE floats value_at(const block_plane *plane, int block, int part) {
    return plane->to_pixels[part] + plane->at_blocks[block];
}

INLINE colors light_by_facing(floats facing, words ambient, words directed) {
    const colors share = spread(round_floats(clamp_floats(facing, 0, FULLY_FACING)), 0);
    return (colors){ambient + multiply_rounded(directed, share.low), ambient + multiply_rounded(directed, share.high)};
}

/// From values up to 255 to 32768ths.
INLINE ints vertex_share(floats value) {
    return round_floats(clamp_floats(value * 128.5f, 0, INT16_MAX));
}

INLINE void map_blocks(batch *work, const wk_planes *planes, bool clamp) {
    block_plane z, u, v;
    spread_plane(&z, work, planes->z, 1);
    spread_plane(&u, work, planes->u, REPEAT);
    spread_plane(&v, work, planes->v, REPEAT);
    for (int block = 0, count = work->count; block < count; block++)
        EACH_PART (part) {
            const floats w = 1 / value_at(&z, block, part);
            work->w[block * PARTS + part] = w;
            work->texture.uv[block * PARTS + part] =
                pack_uv(value_at(&u, block, part) * w, value_at(&v, block, part) * w, clamp);
        }
}

static void map_planar(batch *work, const wk_paint *paint, const wk_planes *planes) {
    if (paint->clamp)
        map_blocks(work, planes, true);
    else
        map_blocks(work, planes, false);
    work->texture.levels = paint->no_mips ? LEVEL_TOP : LEVEL_BY_BLOCK;
    if (paint->no_mips)
        return;
    const wk_texture_level size = leading_size(paint->diffuse, paint->emissive);
    const wide_plane z = widen(planes->z), u = scale_plane(widen(planes->u), (float)size.width),
                     v = scale_plane(widen(planes->v), (float)size.height);
    EACH_GROUP (group, work->count) {
        floats x, y;
        locate_blocks(work, group, &x, &y);
        work->texture.footprints[group] = (ints)footprint_of(u, v, z, x, y, 1 / plane_at(z, x, y));
    }
}

static void light_planar(batch *work, const wk_paint *paint, const wk_planes *planes, light_rate rate) {
    work->light_varies = paint->light != WK_LIGHT_FLAT;
    if (paint->light == WK_LIGHT_MAPPED)
        light_face(work, paint, planes, rate);
    if (paint->light != WK_LIGHT_FACING)
        return;
    const words ambient = same_factors(paint->ambient), directed = same_factors(paint->directed);
    block_plane facing;
    spread_plane(&facing, work, planes->light[0], FULLY_FACING);
    for (int block = 0, count = work->count; block < count; block++)
        EACH_PART (part)
            work->light[block * PARTS + part] =
                light_by_facing(value_at(&facing, block, part) * work->w[block * PARTS + part], ambient, directed);
}

/// Leaves the vertex colours in `spare`.
static void color_planar(batch *work, const wk_planes *planes) {
    block_plane channels[4];
    for (int channel = 0; channel < 4; channel++)
        spread_plane(&channels[channel], work, planes->color[channel], 1);
    for (int block = 0, count = work->count; block < count; block++)
        EACH_PART (part) {
            ints shares[4];
            UNROLLED
            for (int channel = 0; channel < 4; channel++)
                shares[channel] =
                    vertex_share(value_at(&channels[channel], block, part) * work->w[block * PARTS + part]);
            work->spare[block * PARTS + part] = join_channels(shares[0], shares[1], shares[2], shares[3]);
        }
}

/// Reads one plane of each pixel's record, and gives its value there. `spare` is the value stored with the plane.
INLINE floats record_value(const wk_quad *const records[LANES], int quad, floats x, floats y, ints *spare) {
    const void *at[LANES];
    ints columns[4];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = &records[lane][quad];
    load_columns(columns, at);
    if (spare)
        *spare = columns[3];
    return plane_at((wide_plane){(floats)columns[0], (floats)columns[1], (floats)columns[2]}, x, y);
}

INLINE void find_records(const wk_quad *records[LANES], const wk_quad *table, size_t size, const uint32_t *pixels) {
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        records[lane] = &table[(pixels[lane] >> 16) * size];
}

/// For pixels of small triangles, each of which has its own record. Leaves any vertex colours in `spare`.
static void map_pixels(batch *work, const wk_tile *tile, const wk_paint *paint) {
    const words ambient = same_factors(paint->ambient), directed = same_factors(paint->directed);
    const bool clamp = paint->clamp, colored = paint->colored;
    work->texture.levels = LEVEL_BY_PIXEL;
    work->light_varies = true;
    for (int i = 0, vectors = work->vectors; i < vectors; i++) {
        const wk_quad *records[LANES];
        floats x, y;
        locate_pixels(work, i, &x, &y);
        find_records(records, (const wk_quad *)tile->records, WK_COUNT(*tile->records), &work->pixels[i * LANES]);
        const floats w = 1 / load_floats(&work->pixel_z[i * LANES]), fine = w * REPEAT;
        const floats u = record_value(records, 0, x, y, &work->texture.footprints[i]) * fine;
        work->texture.uv[i] = pack_uv(u, record_value(records, 1, x, y, nullptr) * fine, clamp);
        work->light[i] =
            light_by_facing(record_value(records, 2, x, y, nullptr) * (w * FULLY_FACING), ambient, directed);
        work->w[i] = w;
        if (!colored)
            continue;
        find_records(records, (const wk_quad *)tile->color_records, WK_COUNT(*tile->color_records),
                     &work->pixels[i * LANES]);
        ints shares[4];
        for (int channel = 0; channel < 4; channel++)
            shares[channel] = vertex_share(record_value(records, channel, x, y, nullptr) * w);
        work->spare[i] = join_channels(shares[0], shares[1], shares[2], shares[3]);
    }
}
