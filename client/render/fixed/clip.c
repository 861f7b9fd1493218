#include "fixed/clip.h"

#include <string.h>

/// Always from the inner corner to the outer, so that polygons which share an edge cut it at the same point.
static wk_fx_corner cut(const wk_fx_corner *in, int64_t inside, const wk_fx_corner *out, int64_t outside) {
    // An edge can be 2^31 long and end a hair from the near plane, so the share takes 30 bits here.
    const int64_t length = inside - outside;
    const int excess = (int)wk_fx_max(0, wk_fx_log2((uint64_t)length) / WK_LOG_ONE - 31);
    const int64_t share = ((inside >> excess) << 30) / (length >> excess);
#define BETWEEN(member) (int32_t)(in->member + (((int64_t)out->member - in->member) * share >> 30))
    wk_fx_corner corner = {{BETWEEN(at.x), BETWEEN(at.y), BETWEEN(at.z)}};
    for (int i = 0; i < WK_FX_VALUES; i++)
        corner.values[i] = BETWEEN(values[i]);
#undef BETWEEN
    return corner;
}

static int clip_to_plane(const wk_fx_scene *scene, wk_fx_corner *corners, int count, int plane) {
    wk_fx_corner kept[WK_FX_MAX_CLIPPED];
    int kept_count = 0;
    const wk_fx_corner *from = &corners[count - 1];
    int64_t from_distance = wk_fx_plane_distance(scene, from->at, plane);
    for (int i = 0; i < count && kept_count + 2 <= WK_FX_MAX_CLIPPED; i++) {
        const wk_fx_corner *to = &corners[i];
        const int64_t distance = wk_fx_plane_distance(scene, to->at, plane);
        if ((distance < 0) != (from_distance < 0))
            kept[kept_count++] =
                distance < 0 ? cut(from, from_distance, to, distance) : cut(to, distance, from, from_distance);
        if (distance >= 0)
            kept[kept_count++] = *to;
        from = to;
        from_distance = distance;
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

/// A cut is rounded, which can leave it just outside a plane.
static wk_fx_vec project_cut(const wk_fx_scene *scene, wk_fx_vec v) {
    v.z = (wk_fx)wk_fx_max(v.z, WK_FX_NEAR);
    const wk_fx_vec at = wk_fx_project(scene, v);
    return (wk_fx_vec){wk_fx_clamp(at.x, 0, scene->width * WK_FX_ONE), wk_fx_clamp(at.y, 0, scene->height * WK_FX_ONE),
                       at.z};
}

int wk_fx_clip(const wk_fx_scene *scene, wk_fx_corner *corners, int count, bool two_sided) {
    unsigned any = 0, all = ~0u;
    for (int i = 0; i < count; i++) {
        const unsigned planes = wk_fx_outside(scene, corners[i].at);
        any |= planes;
        all &= planes;
    }
    if (all)
        return 0;
    for (int plane = WK_FX_PLANES - 1; plane >= 0 && count >= 3; plane--)
        if (any >> plane & 1)
            count = clip_to_plane(scene, corners, count, plane);
    if (count < 3)
        return 0;
    for (int i = 0; i < count; i++)
        corners[i].at = project_cut(scene, corners[i].at);
    int64_t area = 0;
    for (int i = 0, before = count - 1; i < count; before = i++)
        area += (int64_t)corners[before].at.x * corners[i].at.y - (int64_t)corners[i].at.x * corners[before].at.y;
    // Y runs down the screen, so a front face's area is negative.
    return area < 0 || two_sided ? count : 0;
}

wk_fx_overlap wk_fx_sphere_in_view(const wk_fx_scene *scene, wk_fx_sphere sphere) {
    wk_fx_overlap overlap = WK_FX_INSIDE;
    for (int plane = 0; plane < WK_FX_PLANES; plane++) {
        // A side's normal is (zoom, 1), whose length is at most the longer part plus half the shorter.
        const wk_fx zoom = plane == 4 ? 0 : plane < 2 ? scene->zoom_x : scene->zoom_y;
        const int64_t length = wk_fx_max(zoom, WK_FX_ONE) + wk_fx_min(zoom, WK_FX_ONE) / 2;
        const int64_t reach = (sphere.radius * length >> WK_FX_BITS) + WK_FX_ONE;
        const int64_t distance = wk_fx_plane_distance(scene, sphere.center, plane);
        if (distance < -reach)
            return WK_FX_OUTSIDE;
        if (distance < reach)
            overlap = WK_FX_CROSSING;
    }
    return overlap;
}

static int pixel_at(int64_t across, int64_t depth, wk_fx zoom, int side) {
    const int64_t from_center = across * zoom / depth;
    return wk_fx_clamp((from_center + WK_FX_ONE) * side >> (WK_FX_BITS + 1), -2, side + 2);
}

static void extent(wk_fx across, wk_fx_sphere sphere, wk_fx zoom, int side, int *first, int *end) {
    const int64_t low = (int64_t)across - sphere.radius, high = (int64_t)across + sphere.radius;
    const int64_t front = wk_fx_max((int64_t)sphere.center.z - sphere.radius, WK_FX_NEAR);
    const int64_t back = wk_fx_max((int64_t)sphere.center.z + sphere.radius, WK_FX_NEAR);
    *first = wk_fx_clamp(pixel_at(low, low < 0 ? front : back, zoom, side) - 1, 0, side);
    *end = wk_fx_clamp(pixel_at(high, high > 0 ? front : back, zoom, side) + 2, 0, side);
}

wk_fx_rectangle wk_fx_sphere_on_screen(const wk_fx_scene *scene, wk_fx_sphere sphere) {
    wk_fx_rectangle pixels;
    extent(sphere.center.x, sphere, scene->zoom_x, scene->width, &pixels.left, &pixels.right);
    extent(sphere.center.y, sphere, scene->zoom_y, scene->height, &pixels.top, &pixels.bottom);
    return pixels;
}
