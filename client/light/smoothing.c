#include "light/smoothing.h"

#include "base/hash.h"

enum { MAX_NEIGHBOURS = 64 };

typedef struct {
    uint64_t place;
    wk_chart *chart;
    int index;
    float angle; // Between its two edges: how much its face counts there.
} corner;

static int by_place(const void *left, const void *right) {
    const corner *a = left, *b = right;
    return a->place != b->place ? (a->place > b->place ? 1 : -1) : (a->chart > b->chart) - (a->chart < b->chart);
}

static corner corner_of(wk_chart *chart, int index) {
    const wk_face *face = chart->face;
    const wk_vec3 point = face->points[index], world = wk_add(point, chart->offset);
    const int32_t place[3] = {(int32_t)lroundf(world.x * 4), (int32_t)lroundf(world.y * 4),
                              (int32_t)lroundf(world.z * 4)};
    const wk_vec3 next = wk_sub(face->points[(index + 1) % face->point_count], point);
    const wk_vec3 last = wk_sub(face->points[(index + face->point_count - 1) % face->point_count], point);
    return (corner){wk_checksum(place, sizeof place, 0), chart, index,
                    atan2f(wk_length(wk_cross(next, last)), wk_dot(next, last))};
}

static void smooth_corner(wk_atlas *atlas, const corner *own, const corner *meeting, size_t count) {
    wk_chart *chart = own->chart;
    const wk_face *face = chart->face;
    wk_vec3 sum = {};
    for (const corner *other = meeting; other < meeting + WK_MIN(count, MAX_NEIGHBOURS); other++)
        if (wk_dot(other->chart->face->normal, face->normal) >= chart->smooth_cosine)
            sum = wk_along(sum, other->chart->face->normal, other->angle);
    if (wk_length(sum) == 0 || wk_dot(wk_normalize(sum), face->normal) > 0.9999f)
        return;
    if (!chart->normals) {
        chart->normals = WK_ARENA_NEW(&atlas->memory, wk_vec3, face->point_count);
        for (int i = 0; i < face->point_count; i++)
            chart->normals[i] = face->normal;
    }
    chart->normals[own->index] = wk_normalize(sum);
}

void wk_smooth_charts(wk_atlas *atlas) {
    WK_ARRAY(corner) corners = {};
    WK_EACH (chart, atlas->charts)
        for (int i = 0; chart->face && chart->smooth_cosine != 0 && i < chart->face->point_count; i++)
            WK_PUSH(corners, corner_of(chart, i));
    if (corners.count > 1)
        qsort(corners.items, corners.count, sizeof(corner), by_place);
    for (size_t first = 0, end = 0; first < corners.count; first = end) {
        while (end < corners.count && corners.items[end].place == corners.items[first].place)
            end++;
        for (size_t i = first; i < end; i++)
            smooth_corner(atlas, &corners.items[i], &corners.items[first], end - first);
    }
    WK_RELEASE(corners);
}

// Mean value coordinates, which along an edge depend only on its ends, so that neighbours agree there.
wk_vec3 wk_chart_normal(const wk_chart *chart, wk_vec3 point) {
    const wk_face *face = chart->face;
    if (!chart->normals)
        return face->normal;
    point = wk_sub(point, chart->offset);
    wk_vec3 sum = {};
    for (int i = 0, last = face->point_count - 1; i < face->point_count; last = i++) {
        const wk_vec3 a = wk_sub(face->points[last], point), b = wk_sub(face->points[i], point);
        const float to_a = WK_MAX(wk_length(a), 1e-3f), to_b = WK_MAX(wk_length(b), 1e-3f);
        const float half_tangent = wk_length(wk_cross(a, b)) / WK_MAX(to_a * to_b + wk_dot(a, b), 1e-4f);
        sum =
            wk_along(wk_along(sum, chart->normals[last], half_tangent / to_a), chart->normals[i], half_tangent / to_b);
    }
    return wk_length(sum) > 0 ? wk_normalize(sum) : face->normal;
}
