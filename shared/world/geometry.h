/// Points, planes and convex polygons in double precision, which keeps brushes exact far from the origin.
#pragma once

#include "base/memory.h"

#include <welkin/math.h>

/// A point this close to a plane is on it.
#define WK_ON_PLANE 0.01

typedef struct {
    double x, y, z;
} wk_dvec;

/// Inside is where `dot(normal, point) <= distance`.
typedef struct {
    wk_dvec normal;
    double distance;
} wk_plane;

/// Anticlockwise from the front; empty if `count` is 0.
typedef struct {
    wk_dvec *points;
    int count;
} wk_polygon;

static inline wk_dvec wk_widen(wk_vec3 v) {
    return (wk_dvec){v.x, v.y, v.z};
}
static inline wk_vec3 wk_narrow(wk_dvec v) {
    return wk_vec((float)v.x, (float)v.y, (float)v.z);
}
static inline wk_dvec wk_dsub(wk_dvec a, wk_dvec b) {
    return (wk_dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline wk_dvec wk_dscale(wk_dvec v, double factor) {
    return (wk_dvec){v.x * factor, v.y * factor, v.z * factor};
}
static inline wk_dvec wk_dalong(wk_dvec start, wk_dvec direction, double distance) {
    return wk_dsub(start, wk_dscale(direction, -distance));
}
static inline double wk_ddot(wk_dvec a, wk_dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline wk_dvec wk_dcross(wk_dvec a, wk_dvec b) {
    return (wk_dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// False, with no change, if the vector is too short to have a direction.
static inline bool wk_make_unit(wk_dvec *v) {
    const double length = sqrt(wk_ddot(*v, *v));
    if (length < 1e-9)
        return false;
    *v = (wk_dvec){v->x / length, v->y / length, v->z / length};
    return true;
}
static inline wk_dvec wk_unit_axis(int axis) {
    return (wk_dvec){axis == 0, axis == 1, axis == 2};
}
static inline double wk_above(const wk_plane *plane, wk_dvec point) {
    return wk_ddot(plane->normal, point) - plane->distance;
}

typedef enum { WK_SIDE_ON, WK_SIDE_FRONT, WK_SIDE_BACK, WK_SIDE_BOTH } wk_side;

/// The six planes of a box.
void wk_box_planes(wk_dvec low, wk_dvec high, wk_plane planes[6]);
/// A square on the plane that reaches at least `reach` from the origin every way.
wk_polygon wk_polygon_on(wk_arena *memory, const wk_plane *plane, double reach);
wk_polygon wk_polygon_copy(wk_arena *memory, wk_polygon polygon);
wk_box wk_polygon_bounds(wk_polygon polygon);
wk_side wk_polygon_side(wk_polygon polygon, const wk_plane *plane);
/// The part behind the plane or on it, which may be `polygon` itself. The rest goes to `front`, which may be nullptr.
wk_polygon wk_polygon_split(wk_arena *memory, wk_polygon polygon, const wk_plane *plane, wk_polygon *front);
/// The smallest convex polygon that holds these, which lie on one plane.
wk_polygon wk_polygon_around(wk_arena *memory, const wk_polygon *polygons, size_t count, wk_dvec normal);
