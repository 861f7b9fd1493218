/// Turns convex polygons into edge functions and attribute planes on one tile. It works in homogeneous coordinates,
/// so nothing is ever clipped: the near plane is one more edge.
#pragma once

#include "render/tiled/work.h"

/// Pixels are inside where `x * column + y * row + start` is not negative.
typedef struct {
    int32_t x, y, start;
} wk_edge;

typedef struct {
    wk_edge edges[WK_MAX_FACE_CORNERS + 1]; ///< Only those that cut the tile.
    int edge_count;
    wk_plane z;
    float nearest, farthest; ///< The range of z, which rounding must not leave where a polygon is seen edge-on.
} wk_polygon;

/// Each attribute is its plane divided by `z`.
typedef struct {
    wk_plane z, u, v;
    wk_plane light[2]; ///< How squarely the surface faces the light, or else its lightmap coordinates.
    wk_plane color[4];
} wk_planes;

/// The frame position of a tile's first pixel.
typedef struct {
    int x, y;
} wk_origin;

/// For a triangle or a parallelogram. False if it misses the tile, or faces away and is not two-sided.
bool wk_polygon_of_corners(wk_polygon *polygon, wk_origin origin, const wk_corner *corners, int count, bool two_sided);
void wk_planes_of_corners(wk_planes *planes, wk_origin origin, const wk_corner corners[3], bool colored);

/// The z plane of a face. False if the eye lies in its plane.
bool wk_depth_of_face(wk_plane *z, wk_origin origin, const wk_projection *projection, const wk_flat_face *face);
/// `polygon->z` must be set. With `overlap` it grows by a hair, which closes T-junctions. False if it misses the tile.
bool wk_polygon_of_face(wk_polygon *polygon, wk_origin origin, const wk_point *points, int count, bool facing,
                        bool overlap, float nudge);
/// `planes->z` must be set.
void wk_planes_of_face(wk_planes *planes, wk_origin origin, const wk_projection *projection, const wk_flat_face *face);
/// The part of each pixel's ray that lies along `direction`.
static inline wk_plane wk_ray_plane(wk_origin origin, const wk_projection *projection, wk_vec3 direction) {
    const float x = wk_dot(direction, projection->rays[0]), y = wk_dot(direction, projection->rays[1]);
    return (wk_plane){x, y, wk_dot(direction, projection->rays[2]) + x * (float)origin.x + y * (float)origin.y};
}
