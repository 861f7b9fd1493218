/// Brushes as collision sees them, and the test of a moving box against one convex solid.
#pragma once

#include "world/brush.h"
#include "world/tree.h"

typedef struct {
    /// The sides, then bevels: planes that touch an edge or a corner, and keep a box from being stopped short there.
    const wk_plane *planes;
    int side_count, plane_count;
    uint32_t fill;
} wk_hull;

typedef struct wk_hulls {
    const wk_hull *items;
    wk_tree tree;
} wk_hulls;

/// A box on its way, in the space of the hulls, and the first thing that it has been found to meet.
typedef struct {
    wk_dvec start, end; ///< Of its centre.
    wk_dvec half[3];    ///< From the centre to three sides.
    bool is_point, is_turned;
    double fraction; ///< 1 until something is met. Negative if that was already closer than WK_SWEEP_GAP.
    wk_dvec normal;
    uint32_t fill;
    bool stuck;
} wk_probe;

/// Items are in the order of `brushes`.
const wk_hulls *wk_hulls_build(const wk_brush *brushes, size_t count, wk_arena *memory);

/// A ray that meets the bounds of all that the probe can.
wk_ray wk_probe_ray(const wk_probe *probe);
/// True if the probe, where it starts, is in the hull and not just touching it.
bool wk_probe_inside(const wk_probe *probe, const wk_hull *hull);
/// True if the whole of the probe's way is in front of the plane, so that it meets nothing behind it.
bool wk_probe_clears(const wk_probe *probe, const wk_plane *plane);
/// Records the hull in the probe, and returns true, if it is met sooner than anything so far.
bool wk_probe_hull(wk_probe *probe, const wk_hull *hull);
