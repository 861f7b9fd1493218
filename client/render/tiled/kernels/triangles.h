/// Culls a meshlet's triangles, and sets up the small ones, a vector of triangles at a time.
#pragma once

#include "render/tiled/kernels/vertices.h"

/// A small triangle's sides fit in signed words.
#define SMALL_EXTENT INT16_MAX
/// An opaque triangle whose box has more blocks than this is medium: worth a loop of its own.
#define MOST_STAMPS 6
#define ROOM (WK_MESHLET_TRIANGLES + LANES)

typedef struct {
    uint32_t items[ROOM];
    int count;
} triangle_list;

/// The small triangles of a meshlet, and the blocks that each may touch.
typedef struct {
    int32_t slopes[3][ROOM]; ///< An edge's x in the high half and its y in the low.
    int32_t starts[3][ROOM];
    float z[3][ROOM];
    int32_t marks[ROOM];
    // The blocks of a triangle's box. The first has its x in the high half and its y in the low.
    int32_t first_blocks[ROOM], widths[ROOM], block_counts[ROOM];
    int32_t stamp_counts[ROOM]; ///< The same count, or 0 for triangles that are not drawn as stamps.
    triangle_list medium;       ///< By their places in these arrays.
    /// A stamp is one block of one triangle: like a first block, with the triangle in the second byte.
    uint32_t stamps[WK_MESHLET_TRIANGLES * WK_SMALL_BLOCKS + LANES];
    int stamp_count;
} small_triangles;

typedef struct {
    ints x, y, z, outside;
} wide_vertex;

INLINE void load_corner(ints columns[4], const wk_quad *table, const uint32_t *triangles, int corner) {
    const void *at[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = &table[((const uint8_t *)&triangles[lane])[corner]];
    load_columns(columns, at);
}

INLINE wide_vertex load_vertex(const wk_tile *tile, const uint32_t *triangles, int corner) {
    ints columns[4];
    load_corner(columns, tile->places, triangles, corner);
    return (wide_vertex){columns[0], columns[1], columns[2], columns[3]};
}

/// The pixel centres in a triangle's box and on the tile; an empty range if there are none.
typedef struct {
    ints left, top, right, bottom;
    ints extent; ///< Of the whole triangle, in subpixels.
} wide_rect;

INLINE wide_rect box_of(wide_vertex a, wide_vertex b, wide_vertex c) {
    const ints left = min_ints(min_ints(a.x, b.x), c.x), right = max_ints(max_ints(a.x, b.x), c.x);
    const ints top = min_ints(min_ints(a.y, b.y), c.y), bottom = max_ints(max_ints(a.y, b.y), c.y);
    const int32_t up = (1 << SUBPIXEL_BITS) - 1;
    return (wide_rect){
        max_ints((left + up) >> SUBPIXEL_BITS, same_ints(0)), max_ints((top + up) >> SUBPIXEL_BITS, same_ints(0)),
        min_ints(right >> SUBPIXEL_BITS, same_ints(WK_TILE_WIDTH - 1)),
        min_ints(bottom >> SUBPIXEL_BITS, same_ints(WK_TILE_HEIGHT - 1)), max_ints(right - left, bottom - top)};
}

INLINE void append(triangle_list *list, uint32_t lanes, ints triangles) {
    store_packed(&list->items[list->count], lanes, triangles);
    list->count += __builtin_popcount(lanes);
}

/// A first cull that needs no vertices. It keeps what is nearly edge-on, since snapping may turn that over.
static void list_facing(triangle_list *facing, const wk_draw *draw, const wk_meshlet *meshlet) {
    const size_t stride = draw->meshlets->plane_stride;
    const float *planes = &draw->meshlets->planes[meshlet->first];
    const uint32_t *triangles = &draw->meshlets->triangles[meshlet->first];
    const wk_vec3 eye = draw->projection.eye;
    const float margin = (fabsf(eye.x) + fabsf(eye.y) + fabsf(eye.z)) / 512;
    int kept = 0;
    for (int first = 0, count = meshlet->count; first < count; first += LANES) {
        const floats height =
            dot_with(load_vec3(planes + first, stride), eye) - load_floats(planes + 3 * stride + first);
        const uint32_t lanes = lanes_below(count, first) & ~negative_lanes((ints)(height + margin));
        store_packed(&facing->items[kept], lanes, load_ints(&triangles[first]));
        kept += __builtin_popcount(lanes);
    }
    store_ints(&facing->items[kept], same_ints(0));
    facing->count = kept;
}

/// Lists the triangles that may cover a pixel, turned to face the eye, and apart from them those that are not snapped.
INLINE void cull_triangles(const wk_tile *tile, const uint32_t *triangles, int count, bool two_sided, bool unbounded,
                           triangle_list *kept, triangle_list *unsnapped) {
    for (int first = 0; first < count; first += LANES) {
        const uint32_t *group = &triangles[first];
        const wide_vertex a = load_vertex(tile, group, 0), b = load_vertex(tile, group, 1),
                          c = load_vertex(tile, group, 2);
        const wide_rect box = box_of(a, b, c);
        // Rounding can make the products equal but cannot swap them, so no triangle that faces the eye is lost.
        const ints away =
            (ints)(to_floats(b.y - a.y) * to_floats(c.x - a.x) - to_floats(b.x - a.x) * to_floats(c.y - a.y));
        ints corners = load_ints(group), culled = (box.right - box.left) | (box.bottom - box.top);
        uint32_t lanes = lanes_below(count, first);
        if (unbounded) {
            const uint32_t loose = negative_lanes(a.outside | b.outside | c.outside);
            const ints beyond = a.outside & b.outside & c.outside & BEYOND_SIDES;
            append(unsnapped, lanes & loose & equal_lanes(beyond, same_ints(0)), corners);
            lanes &= ~loose;
        }
        if (two_sided) {
            const ints difference = (corners ^ corners >> 8) & 0xff00 & away >> 31;
            corners ^= difference | difference << 8;
        } else {
            culled |= away;
        }
        append(kept, lanes & ~negative_lanes(culled), corners);
    }
    store_ints(&kept->items[kept->count], same_ints(0));
}

INLINE void set_up_edge(small_triangles *small, int first, int edge, wide_vertex from, wide_vertex to) {
    const ints x = to.y - from.y, y = from.x - to.x, slopes = pair_words(y, x);
    const ints yields_ties = (shift_up(x, 16) + y - 1) >> 31;
    const ints whole = dot_words(slopes, pair_words(from.y >> SUBPIXEL_BITS, from.x >> SUBPIXEL_BITS));
    const ints part = dot_words(slopes, pair_words(from.y, from.x) & 0x00ff00ff);
    store_ints(&small->slopes[edge][first], slopes);
    store_ints(&small->starts[edge][first], ((yields_ties - part) >> SUBPIXEL_BITS) - whole);
}

/// Turns values at the corners into a plane.
typedef struct {
    floats x[2], y[2]; ///< Slopes for each unit by which the second, or the third, corner exceeds the first.
    floats first_x, first_y;
} plane_maker;

INLINE plane_maker plane_maker_of(wide_vertex a, wide_vertex b, wide_vertex c) {
    const ints b_x = b.x - a.x, b_y = b.y - a.y, c_x = c.x - a.x, c_y = c.y - a.y;
    const floats share = (1 << SUBPIXEL_BITS) / to_floats(b_x * c_y - b_y * c_x);
    return (plane_maker){{to_floats(c_y) * share, to_floats(-b_y) * share},
                         {to_floats(-c_x) * share, to_floats(b_x) * share},
                         to_floats(a.x) * 0x1p-8f,
                         to_floats(a.y) * 0x1p-8f};
}

INLINE wide_plane make_plane(const plane_maker *maker, floats a, floats b, floats c) {
    const floats x = (b - a) * maker->x[0] + (c - a) * maker->x[1], y = (b - a) * maker->y[0] + (c - a) * maker->y[1];
    return (wide_plane){x, y, a - x * maker->first_x - y * maker->first_y};
}

/// What the small triangles of one meshlet have in common.
typedef struct {
    uint32_t mark;
    bool is_terrain, is_opaque, colored;
    float texels_wide, texels_high;
    wk_plane east, north; ///< On terrain, of each pixel's ray.
} triangle_style;

/// On terrain a mark holds the footprint at the triangle's middle times z^4, in the top bits of a float, from which
/// shading gets the footprint at any z. The exponent wraps, and wraps back.
INLINE ints terrain_scale(const triangle_style *style, wide_plane z, floats x, floats y, floats middle_z) {
    const floats footprint = footprint_of(widen(style->east), widen(style->north), z, x, y, 1 / middle_z);
    return shift_down((ints)footprint + 4 * (ints)middle_z + 0x8000, 16);
}

INLINE void store_plane(wk_quad *first, size_t stride, wide_plane plane, ints spare) {
    store_columns(first, stride, (ints)plane.x, (ints)plane.y, (ints)plane.start, spare);
}

typedef struct {
    plane_maker maker;
    floats z[3];
    wide_plane depth;
    floats middle_x, middle_y, middle_z;
} triangle_shapes;

INLINE wide_plane attribute_plane(const triangle_shapes *shapes, floats a, floats b, floats c) {
    return make_plane(&shapes->maker, a * shapes->z[0], b * shapes->z[1], c * shapes->z[2]);
}

INLINE void write_records(wk_tile *tile, const triangle_style *style, const uint32_t *group, int record,
                          const triangle_shapes *shapes) {
    ints a[4], b[4], c[4];
    load_corner(a, tile->attributes, group, 0);
    load_corner(b, tile->attributes, group, 1);
    load_corner(c, tile->attributes, group, 2);
    const wide_plane u = attribute_plane(shapes, (floats)a[0], (floats)b[0], (floats)c[0]);
    const wide_plane v = attribute_plane(shapes, (floats)a[1], (floats)b[1], (floats)c[1]);
    const floats footprint = footprint_of(scale_plane(u, style->texels_wide), scale_plane(v, style->texels_high),
                                          shapes->depth, shapes->middle_x, shapes->middle_y, 1 / shapes->middle_z);
    store_plane(&tile->records[record][0], sizeof *tile->records, u, (ints)footprint);
    store_plane(&tile->records[record][1], sizeof *tile->records, v, a[0]);
    store_plane(&tile->records[record][2], sizeof *tile->records,
                attribute_plane(shapes, (floats)a[2], (floats)b[2], (floats)c[2]), a[0]);

    for (int channel = 0; channel < 4 && style->colored; channel++) {
        const int shift = 8 * channel;
        const wide_plane color = attribute_plane(shapes, to_floats(a[3] >> shift & 255), to_floats(b[3] >> shift & 255),
                                                 to_floats(c[3] >> shift & 255));
        store_plane(&tile->color_records[record][channel], sizeof *tile->color_records, color, a[0]);
    }
}

/// Returns the lanes whose triangles are too large.
INLINE uint32_t set_up_group(wk_tile *tile, small_triangles *small, const triangle_style *style, const uint32_t *group,
                             int first, uint32_t lanes) {
    const wide_vertex a = load_vertex(tile, group, 0), b = load_vertex(tile, group, 1), c = load_vertex(tile, group, 2);
    const wide_rect box = box_of(a, b, c);
    const ints width = (box.right >> 2) - (box.left >> 2) + 1,
               count = dot_words(width, (box.bottom >> 2) - (box.top >> 2) + 1);
    const ints large = ((SMALL_EXTENT - box.extent) | (WK_SMALL_BLOCKS - count)) >> 31;
    const ints medium = style->is_opaque ? (MOST_STAMPS - count) >> 31 : same_ints(0);
    store_ints(&small->first_blocks[first], pair_words(box.top, box.left) & ~0x30003);
    store_ints(&small->widths[first], width);
    store_ints(&small->block_counts[first], count);
    store_ints(&small->stamp_counts[first], count & ~(large | medium));
    append(&small->medium, lanes & negative_lanes(medium & ~large), counting_from(first));
    set_up_edge(small, first, 0, a, b);
    set_up_edge(small, first, 1, b, c);
    set_up_edge(small, first, 2, c, a);

    triangle_shapes shapes = {.maker = plane_maker_of(a, b, c),
                              .z = {(floats)a.z, (floats)b.z, (floats)c.z},
                              .middle_x = to_floats(a.x + b.x + c.x) * (0x1p-8f / 3),
                              .middle_y = to_floats(a.y + b.y + c.y) * (0x1p-8f / 3),
                              .middle_z = ((floats)a.z + (floats)b.z + (floats)c.z) * (1.0f / 3)};
    shapes.depth = make_plane(&shapes.maker, shapes.z[0], shapes.z[1], shapes.z[2]);
    store_floats(&small->z[0][first], shapes.depth.x);
    store_floats(&small->z[1][first], shapes.depth.y);
    store_floats(&small->z[2][first], shapes.depth.start);
    ints detail = counting_from(tile->record_count + first);
    if (style->is_terrain)
        detail = terrain_scale(style, shapes.depth, shapes.middle_x, shapes.middle_y, shapes.middle_z);
    else
        write_records(tile, style, group, tile->record_count + first, &shapes);
    store_ints(&small->marks[first], detail | (int32_t)style->mark);
    return lanes & negative_lanes(large);
}

/// Lists every block of every triangle's box, so that drawing them is one loop with no branch to mispredict.
INLINE int list_stamps(const wk_tile *tile, small_triangles *small, int triangle_count) {
    int count = 0;
    for (int i = 0; i < triangle_count; i++) {
        const int32_t *walk = tile->block_walks[small->widths[i]], first = small->first_blocks[i] | i << 8;
        int done = 0;
        do {
            store_ints(&small->stamps[count + done], load_ints(&walk[done]) + first);
            done += LANES;
        } while (done < small->stamp_counts[i]);
        count += small->stamp_counts[i];
    }
    return count;
}

/// Sets up the small ones among `kept`, and adds the rest to `large`.
static void set_up_triangles(wk_tile *tile, small_triangles *small, const triangle_style *style,
                             const triangle_list *kept, triangle_list *large) {
    small->medium.count = 0;
    for (int first = 0; first < kept->count; first += LANES) {
        const uint32_t lanes =
            set_up_group(tile, small, style, &kept->items[first], first, lanes_below(kept->count, first));
        if (lanes)
            append(large, lanes, load_ints(&kept->items[first]));
    }
    tile->record_count += style->is_terrain ? 0 : kept->count;
    small->stamp_count = list_stamps(tile, small, kept->count);
}
