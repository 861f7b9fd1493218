#include "world/hulls.h"

#include "world/sweep.h"

// So shallow an overlap is only rounding.
#define TOUCH 0.001
// A move is stopped if it would end closer than this, and is stopped twice as far out. The slack between the two
// lets a box slide along a slope although its position is rounded.
#define CLEARANCE (WK_SWEEP_GAP / 2.0)

typedef WK_ARRAY(wk_plane) planes;

static void add_new_plane(planes *list, wk_plane plane) {
    WK_EACH (known, *list)
        if (wk_ddot(known->normal, plane.normal) > 1 - 1e-9)
            return;
    WK_PUSH(*list, plane);
}

// Moves the plane out to touch the brush. False if it has to move, and so is not a bevel of the edge that it was on.
static bool rest_on(const wk_brush *brush, wk_plane *plane) {
    double highest = 0;
    for (const wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        for (int i = 0; i < side->polygon.count; i++) {
            const double height = wk_above(plane, side->polygon.points[i]);
            if (height > 4 * WK_ON_PLANE)
                return false;
            highest = WK_MAX(highest, height);
        }
    }
    plane->distance += highest;
    return true;
}

// Each edge is in two sides, once each way, so one sign of the cross product is enough.
static void add_edge_bevels(planes *list, const wk_brush *brush, wk_dvec from, wk_dvec to) {
    const wk_dvec edge = wk_dsub(to, from);
    if ((edge.x != 0) + (edge.y != 0) + (edge.z != 0) < 2)
        return;
    for (int axis = 0; axis < 3; axis++) {
        wk_plane bevel = {.normal = wk_dcross(edge, wk_unit_axis(axis))};
        if (!wk_make_unit(&bevel.normal))
            continue;
        bevel.distance = wk_ddot(bevel.normal, from);
        if (rest_on(brush, &bevel))
            add_new_plane(list, bevel);
    }
}

static wk_hull hull_of(const wk_brush *brush, planes *list, wk_arena *memory) {
    list->count = 0;
    for (int i = 0; i < brush->side_count; i++)
        WK_PUSH(*list, brush->sides[i].plane);
    wk_plane box[6];
    wk_box_planes(wk_widen(brush->bounds.min), wk_widen(brush->bounds.max), box);
    for (int i = 0; i < 6; i++)
        add_new_plane(list, box[i]);
    for (int i = 0; i < brush->side_count; i++) {
        const wk_polygon polygon = brush->sides[i].polygon;
        for (int k = 0; k < polygon.count; k++)
            add_edge_bevels(list, brush, polygon.points[k], polygon.points[(k + 1) % polygon.count]);
    }
    const wk_plane *kept = wk_arena_copy(memory, list->items, list->count * sizeof(wk_plane));
    return (wk_hull){kept, brush->side_count, (int)list->count, brush->fill};
}

const wk_hulls *wk_hulls_build(const wk_brush *brushes, size_t count, wk_arena *memory) {
    wk_hull *items = WK_ARENA_NEW(memory, wk_hull, count);
    wk_box *boxes = WK_NEW(wk_box, count);
    planes list = {};
    for (size_t i = 0; i < count; i++) {
        items[i] = hull_of(&brushes[i], &list, memory);
        boxes[i] = brushes[i].bounds;
    }
    wk_hulls *hulls = WK_ARENA_NEW(memory, wk_hulls, 1);
    *hulls = (wk_hulls){items, wk_tree_build(memory, boxes, count)};
    WK_RELEASE(list);
    free(boxes);
    return hulls;
}

// How far the box reaches from its centre along a unit vector.
static inline double reach(const wk_probe *probe, wk_dvec normal) {
    const wk_dvec *half = probe->half;
    if (!probe->is_turned)
        return fabs(normal.x) * half[0].x + fabs(normal.y) * half[1].y + fabs(normal.z) * half[2].z;
    return fabs(wk_ddot(normal, half[0])) + fabs(wk_ddot(normal, half[1])) + fabs(wk_ddot(normal, half[2]));
}

wk_ray wk_probe_ray(const wk_probe *probe) {
    const wk_dvec half = {reach(probe, wk_unit_axis(0)), reach(probe, wk_unit_axis(1)), reach(probe, wk_unit_axis(2))};
    const wk_box box = {wk_narrow(wk_dsub(probe->start, half)), wk_narrow(wk_dalong(probe->start, half, 1))};
    return wk_ray_of(wk_box_grow(box, 0.25f), wk_narrow(wk_dsub(probe->end, probe->start)));
}

static int planes_for(const wk_probe *probe, const wk_hull *hull) {
    return probe->is_point ? hull->side_count : hull->plane_count;
}

bool wk_probe_inside(const wk_probe *probe, const wk_hull *hull) {
    // A point on the seam between two brushes must be in one of them, so it is taken to be a little to one side.
    const wk_dvec start = wk_dalong(probe->start, (wk_dvec){1.1e-4, 1.3e-4, 1.7e-4}, probe->is_point);
    const double depth = probe->is_point ? 0 : TOUCH;
    for (int i = planes_for(probe, hull) - 1; i >= 0; i--)
        if (wk_above(&hull->planes[i], start) - reach(probe, hull->planes[i].normal) >= -depth)
            return false;
    return true;
}

bool wk_probe_clears(const wk_probe *probe, const wk_plane *plane) {
    const double least = reach(probe, plane->normal) + CLEARANCE;
    return wk_above(plane, probe->start) >= least && wk_above(plane, probe->end) >= least;
}

static bool record(wk_probe *probe, const wk_hull *hull, double fraction, wk_dvec normal) {
    if (fraction >= probe->fraction)
        return false;
    probe->fraction = fraction;
    probe->normal = normal;
    probe->fill = hull->fill;
    probe->stuck = fraction == -INFINITY;
    return true;
}

bool wk_probe_hull(wk_probe *probe, const wk_hull *hull) {
    const wk_plane *met = nullptr;
    double enter = 0, leave = 1, stop = -INFINITY;
    bool grazes = false;
    for (const wk_plane *plane = hull->planes, *end = plane + planes_for(probe, hull); plane < end; plane++) {
        const double extent = reach(probe, plane->normal);
        const double from = wk_above(plane, probe->start) - extent, to = wk_above(plane, probe->end) - extent;
        if (from < -TOUCH) {
            leave = to > 0 ? fmin(leave, from / (from - to)) : leave;
        } else if (probe->is_point && from < TOUCH && fabs(to) < TOUCH) {
            grazes = true; // Or a shot along the seam between two brushes would pass both.
        } else if (to >= CLEARANCE || to >= from) {
            return false;
        } else {
            const double fraction = (from - WK_SWEEP_GAP) / (from - to);
            enter = fmax(enter, (from - CLEARANCE) / (from - to));
            met = fraction > stop ? plane : met;
            stop = WK_MAX(stop, fraction);
        }
    }
    if (!met)
        return !grazes && record(probe, hull, -INFINITY, (wk_dvec){0, 0, 1});
    return enter < leave && record(probe, hull, stop, met->normal);
}
