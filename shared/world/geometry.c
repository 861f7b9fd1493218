#include "world/geometry.h"

void wk_box_planes(wk_dvec low, wk_dvec high, wk_plane planes[6]) {
    for (int axis = 0; axis < 3; axis++) {
        const wk_dvec normal = wk_unit_axis(axis);
        planes[axis] = (wk_plane){normal, wk_ddot(normal, high)};
        planes[axis + 3] = (wk_plane){wk_dscale(normal, -1), -wk_ddot(normal, low)};
    }
}

// With `cross(normal, tangent)` it makes right-handed axes on the plane.
static wk_dvec tangent_of(wk_dvec normal) {
    wk_dvec tangent = wk_dcross(wk_unit_axis(fabs(normal.z) < 0.7 ? 2 : 0), normal);
    wk_make_unit(&tangent);
    return tangent;
}

wk_polygon wk_polygon_on(wk_arena *memory, const wk_plane *plane, double reach) {
    const wk_dvec center = wk_dscale(plane->normal, plane->distance);
    const wk_dvec across = tangent_of(plane->normal), up = wk_dcross(plane->normal, across);
    const wk_polygon square = {WK_ARENA_NEW(memory, wk_dvec, 4), 4};
    for (int i = 0; i < 4; i++)
        square.points[i] = wk_dalong(wk_dalong(center, across, i % 3 ? reach : -reach), up, i < 2 ? -reach : reach);
    return square;
}

wk_polygon wk_polygon_copy(wk_arena *memory, wk_polygon polygon) {
    if (polygon.count > 0)
        polygon.points = wk_arena_copy(memory, polygon.points, (size_t)polygon.count * sizeof(wk_dvec));
    return polygon;
}

wk_box wk_polygon_bounds(wk_polygon polygon) {
    wk_box bounds = wk_empty_box();
    for (int i = 0; i < polygon.count; i++)
        bounds = wk_box_include(bounds, wk_narrow(polygon.points[i]));
    return bounds;
}

static wk_side side_of(double height) {
    return (wk_side)((height > WK_ON_PLANE) * WK_SIDE_FRONT + (height < -WK_ON_PLANE) * WK_SIDE_BACK);
}

wk_side wk_polygon_side(wk_polygon polygon, const wk_plane *plane) {
    unsigned sides = WK_SIDE_ON;
    for (int i = 0; i < polygon.count; i++)
        sides |= side_of(wk_above(plane, polygon.points[i]));
    return (wk_side)sides;
}

static wk_polygon cut(wk_arena *memory, wk_polygon polygon, const wk_plane *plane, wk_side dropped) {
    wk_polygon kept = {WK_ARENA_NEW(memory, wk_dvec, (size_t)polygon.count * 3 / 2 + 1), 0};
    wk_dvec from = polygon.points[polygon.count - 1];
    double from_height = wk_above(plane, from);
    for (int i = 0; i < polygon.count; i++) {
        const wk_dvec to = polygon.points[i];
        const double height = wk_above(plane, to);
        if ((side_of(from_height) | side_of(height)) == WK_SIDE_BOTH)
            kept.points[kept.count++] = wk_dalong(from, wk_dsub(to, from), from_height / (from_height - height));
        if (side_of(height) != dropped)
            kept.points[kept.count++] = to;
        from = to;
        from_height = height;
    }
    return kept;
}

wk_polygon wk_polygon_split(wk_arena *memory, wk_polygon polygon, const wk_plane *plane, wk_polygon *front) {
    const wk_side side = wk_polygon_side(polygon, plane);
    const wk_polygon none = {};
    if (front)
        *front = side == WK_SIDE_BOTH    ? cut(memory, polygon, plane, WK_SIDE_BACK)
                 : side == WK_SIDE_FRONT ? polygon
                                         : none;
    return side == WK_SIDE_BOTH ? cut(memory, polygon, plane, WK_SIDE_FRONT) : side == WK_SIDE_FRONT ? none : polygon;
}

typedef struct {
    double across, up;
    wk_dvec point;
} flat_point;

static int compare_flat(const void *left, const void *right) {
    const flat_point *a = left, *b = right;
    return a->across != b->across ? (a->across < b->across ? -1 : 1) : (a->up > b->up) - (a->up < b->up);
}

static bool turns_left(const flat_point *a, const flat_point *b, const flat_point *c) {
    return (b->across - a->across) * (c->up - a->up) > (b->up - a->up) * (c->across - a->across);
}

// Andrew's monotone chain. `chain` has room for twice `count`; the result is how many corners it holds.
static size_t wrap(const flat_point *sorted, size_t count, flat_point *chain) {
    size_t length = 0;
    for (int half = 0; half < 2; half++) {
        const size_t start = length;
        for (size_t i = 0; i < count; i++) {
            const flat_point *next = &sorted[half ? count - 1 - i : i];
            while (length >= start + 2 && !turns_left(&chain[length - 2], &chain[length - 1], next))
                length--;
            chain[length++] = *next;
        }
        length--;
    }
    return length;
}

static bool is_corner(wk_dvec before, wk_dvec point, wk_dvec after) {
    const wk_dvec chord = wk_dsub(after, before), area = wk_dcross(wk_dsub(point, before), chord);
    return wk_ddot(area, area) > WK_ON_PLANE * WK_ON_PLANE * wk_ddot(chord, chord);
}

wk_polygon wk_polygon_around(wk_arena *memory, const wk_polygon *polygons, size_t count, wk_dvec normal) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += (size_t)polygons[i].count;
    flat_point *points = WK_ARENA_NEW(memory, flat_point, 3 * total), *chain = points + total, *next = points;
    const wk_dvec across = tangent_of(normal), up = wk_dcross(normal, across);
    for (const wk_polygon *polygon = polygons; polygon < polygons + count; polygon++)
        for (const wk_dvec *point = polygon->points; point < polygon->points + polygon->count; point++)
            *next++ = (flat_point){wk_ddot(*point, across), wk_ddot(*point, up), *point};
    qsort(points, total, sizeof *points, compare_flat);

    const size_t length = wrap(points, total, chain);
    wk_polygon around = {WK_ARENA_NEW(memory, wk_dvec, length), 0};
    for (size_t i = 0; i < length; i++) {
        const wk_dvec before = around.count ? around.points[around.count - 1] : chain[length - 1].point;
        const wk_dvec after = i + 1 < length ? chain[i + 1].point : around.points[0];
        if (is_corner(before, chain[i].point, after))
            around.points[around.count++] = chain[i].point;
    }
    return around;
}
