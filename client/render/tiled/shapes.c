#include "render/tiled/shapes.h"

#define SUBPIXELS 256
/// The size given to an edge's larger slope, and the limit of its start: together they keep a tile within 32 bits.
#define EDGE_SLOPE 0x1p21
#define EDGE_LIMIT 0x1p30
#define OVERLAP (EDGE_SLOPE / 64)

static wk_point on_tile(wk_point point, wk_origin origin) {
    return (wk_point){point.x - origin.x * point.w, point.y - origin.y * point.w, point.w};
}

/// The line through two points, positive on the inner side of a polygon that faces the eye.
static wk_point line_through(wk_point a, wk_point b) {
    return (wk_point){b.y * a.w - b.w * a.y, b.w * a.x - b.x * a.w, b.x * a.y - b.y * a.x};
}

static double dot(wk_point a, wk_point b) {
    return a.x * b.x + a.y * b.y + a.w * b.w;
}

/// Adds the edge of a line, times `scale`. The reverse line gives exactly the other pixels. False if none is inside.
static bool add_scaled_edge(wk_polygon *polygon, wk_point line, double scale, double growth) {
    const double start = line.w * scale + growth;
    if (!(fabs(start) < EDGE_LIMIT))
        return start > 0;
    const double x = line.x * scale, y = line.y * scale;
    if (!(fabs(x) <= 2 * EDGE_SLOPE && fabs(y) <= 2 * EDGE_SLOPE))
        return false;
    wk_edge edge = {(int32_t)lrint(x), (int32_t)lrint(y)};
    const bool owns_ties = edge.x > 0 || (edge.x == 0 && edge.y > 0);
    edge.start = (int32_t)((llrint(start * SUBPIXELS) - !owns_ties) >> 8);
    const int32_t across = edge.x * (WK_TILE_WIDTH - 1), down = edge.y * (WK_TILE_HEIGHT - 1);
    polygon->edges[polygon->edge_count] = edge;
    polygon->edge_count += edge.start + WK_MIN(across, 0) + WK_MIN(down, 0) < 0;
    return edge.start + WK_MAX(across, 0) + WK_MAX(down, 0) >= 0;
}

static bool add_edge(wk_polygon *polygon, wk_point line, double side, double growth) {
    const double slope = WK_MAX(fabs(line.x), fabs(line.y));
    return slope > 0 ? add_scaled_edge(polygon, line, side * EDGE_SLOPE / slope, growth) : line.w * side >= 0;
}

/// Sets the range of z from that of w, and cuts off what is before the near plane.
static bool limit_depth(wk_polygon *polygon, double least, double most, float nudge) {
    polygon->nearest = (float)(nudge / WK_MAX(least, WK_NEAR_PLANE));
    polygon->farthest = (float)(nudge / most);
    if (least >= WK_NEAR_PLANE)
        return true;
    const wk_point cut = {polygon->z.x, polygon->z.y, polygon->z.start - (double)polygon->nearest};
    return most > WK_NEAR_PLANE && add_edge(polygon, cut, -1, 0);
}

/// Planes that each give 1 for one corner and 0 for the others. Returns a number that is positive if they face the eye.
static double weigh(wk_point weights[3], wk_origin origin, const wk_corner corners[3]) {
    const wk_point points[3] = {on_tile(corners[0].point, origin), on_tile(corners[1].point, origin),
                                on_tile(corners[2].point, origin)};
    weights[0] = line_through(points[1], points[2]);
    weights[1] = line_through(points[2], points[0]);
    weights[2] = line_through(points[0], points[1]);
    const double volume = dot(weights[0], points[0]), share = 1 / volume;
    for (int i = 0; i < 3; i++) {
        const double scale = corners[i].z * share;
        weights[i] = (wk_point){weights[i].x * scale, weights[i].y * scale, weights[i].w * scale};
    }
    return volume;
}

static wk_plane plane_of(const wk_point weights[3], double a, double b, double c) {
    return (wk_plane){(float)(a * weights[0].x + b * weights[1].x + c * weights[2].x),
                      (float)(a * weights[0].y + b * weights[1].y + c * weights[2].y),
                      (float)(a * weights[0].w + b * weights[1].w + c * weights[2].w)};
}

bool wk_polygon_of_corners(wk_polygon *polygon, wk_origin origin, const wk_corner *corners, int count, bool two_sided) {
    wk_point weights[3];
    const double volume = weigh(weights, origin, corners), side = volume > 0 ? 1 : -1;
    if (!(volume > 0 || (two_sided && volume < 0)))
        return false;
    polygon->z = plane_of(weights, 1, 1, 1);
    polygon->edge_count = 0;
    double least = INFINITY, most = -INFINITY;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        const wk_corner *from = &corners[before], *to = &corners[i];
        const wk_point line = line_through(on_tile(from->point, origin), on_tile(to->point, origin));
        // Between snapped vertices the edge is exact, and so the same as a small neighbour's.
        if (from->snapped && to->snapped ? !add_scaled_edge(polygon, line, side * SUBPIXELS, 0)
                                         : !add_edge(polygon, line, side, 0))
            return false;
        least = WK_MIN(to->point.w / to->z, least);
        most = WK_MAX(to->point.w / to->z, most);
    }
    return limit_depth(polygon, least, most, 1);
}

void wk_planes_of_corners(wk_planes *planes, wk_origin origin, const wk_corner corners[3], bool colored) {
    const wk_corner *a = &corners[0], *b = &corners[1], *c = &corners[2];
    wk_point weights[3];
    weigh(weights, origin, corners);
    planes->z = plane_of(weights, 1, 1, 1);
    planes->u = plane_of(weights, a->u, b->u, c->u);
    planes->v = plane_of(weights, a->v, b->v, c->v);
    planes->light[0] = plane_of(weights, a->light, b->light, c->light);
    if (!colored)
        return;
    planes->color[0] = plane_of(weights, a->color.r, b->color.r, c->color.r);
    planes->color[1] = plane_of(weights, a->color.g, b->color.g, c->color.g);
    planes->color[2] = plane_of(weights, a->color.b, b->color.b, c->color.b);
    planes->color[3] = plane_of(weights, a->color.a, b->color.a, c->color.a);
}

bool wk_depth_of_face(wk_plane *z, wk_origin origin, const wk_projection *projection, const wk_flat_face *face) {
    const float distance = wk_dot(face->normal, wk_sub(face->anchor, projection->eye));
    *z = wk_ray_plane(origin, projection, wk_scale(face->normal, projection->nudge / distance));
    return fabsf(distance) > 1e-4f;
}

bool wk_polygon_of_face(wk_polygon *polygon, wk_origin origin, const wk_point *points, int count, bool facing,
                        bool overlap, float nudge) {
    double least = INFINITY, most = -INFINITY;
    polygon->edge_count = 0;
    wk_point from = on_tile(points[count - 1], origin);
    for (int i = 0; i < count; i++) {
        const wk_point to = on_tile(points[i], origin);
        if (!add_edge(polygon, line_through(from, to), facing ? 1 : -1, overlap ? OVERLAP : 0))
            return false;
        least = WK_MIN(to.w, least);
        most = WK_MAX(to.w, most);
        from = to;
    }
    return limit_depth(polygon, least, most, nudge);
}

static wk_plane gradient_plane(const wk_plane *z, wk_origin origin, const wk_projection *projection,
                               const wk_gradient *gradient, wk_vec3 eye) {
    const wk_plane along = wk_ray_plane(origin, projection, wk_scale(gradient->slope, projection->nudge));
    const float at_eye = wk_dot(gradient->slope, eye) + gradient->start;
    return (wk_plane){along.x + at_eye * z->x, along.y + at_eye * z->y, along.start + at_eye * z->start};
}

void wk_planes_of_face(wk_planes *planes, wk_origin origin, const wk_projection *projection, const wk_flat_face *face) {
    const wk_vec3 eye = wk_sub(projection->eye, face->anchor);
    planes->u = gradient_plane(&planes->z, origin, projection, &face->u, eye);
    planes->v = gradient_plane(&planes->z, origin, projection, &face->v, eye);
    planes->light[0] = gradient_plane(&planes->z, origin, projection, &face->light_u, eye);
    planes->light[1] = gradient_plane(&planes->z, origin, projection, &face->light_v, eye);
}
