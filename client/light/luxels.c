#include "light/luxels.h"

#include "light/smoothing.h"
#include "world/shadow.h"

enum { NO_SOURCE = -1 };
// In luxels. Filtering reads those within a diagonal of the face.
static constexpr float FURTHEST_SHOWN = 1.45f;
static constexpr float INSET = 0.03f;
static constexpr float ROOM = 0.7f;

// A face's outline on the patch's grid, in x and y, anticlockwise.
typedef struct {
    wk_vec3 start, direction;
    float length;
} edge;

typedef struct {
    WK_ARRAY(edge) edges;
    wk_vec3 middle;
} outline;

wk_vec3 wk_luxel_point(const wk_patch *patch, float x, float y) {
    const wk_chart *chart = patch->chart;
    return wk_along(wk_chart_point(chart, (float)patch->x + x, (float)patch->y + y),
                    chart->face ? chart->face->normal : wk_vec(0, 0, 1), wk_chart_lift(chart));
}

static wk_vec3 on_grid(const wk_patch *patch, int corner) {
    const wk_chart *chart = patch->chart;
    const wk_vec3 point = wk_add(chart->face->points[corner % chart->face->point_count], chart->offset);
    return wk_vec((wk_component(point, chart->s_axis) - chart->first_s) / chart->s_step - (float)patch->x,
                  (wk_component(point, chart->t_axis) - chart->first_t) / chart->t_step - (float)patch->y, 0);
}

static outline outline_of(const wk_patch *patch) {
    const wk_face *face = patch->chart->face;
    const bool mirrored = wk_component(face->normal, (patch->chart->t_axis + 1) % 3) < 0;
    outline shape = {};
    for (int i = 0; i < face->point_count; i++) {
        const wk_vec3 start = on_grid(patch, i + mirrored), span = wk_sub(on_grid(patch, i + !mirrored), start);
        shape.middle = wk_along(shape.middle, start, 1 / (float)face->point_count);
        if (wk_length(span) > INSET)
            WK_PUSH(shape.edges, (edge){start, wk_normalize(span), wk_length(span)});
    }
    return shape;
}

// Negative outside.
static float depth_inside(const outline *shape, wk_vec3 at) {
    float depth = shape->edges.count >= 3 ? INFINITY : 0;
    WK_EACH (side, shape->edges)
        depth = WK_MIN(depth, wk_cross(side->direction, wk_sub(at, side->start)).z);
    return depth;
}

static wk_vec3 nearest_inside(const outline *shape, wk_vec3 at) {
    wk_vec3 best = shape->middle;
    float best_square = wk_dot(wk_sub(best, at), wk_sub(best, at));
    WK_EACH (side, shape->edges) {
        const float along = wk_dot(wk_sub(at, side->start), side->direction);
        const wk_vec3 point = wk_along(side->start, side->direction, WK_CLAMP(along, 0, side->length));
        const float square = wk_dot(wk_sub(point, at), wk_sub(point, at));
        if (square < best_square) {
            best = point;
            best_square = square;
        }
    }
    const float to_middle = wk_distance(best, shape->middle);
    return to_middle > 4 * INSET ? wk_mix(best, shape->middle, 4 * INSET / to_middle) : shape->middle;
}

static bool is_open(const wk_level *level, wk_vec3 point) {
    return wk_light_reaches(level, point, point);
}

// A luxel beside its face stays on the grid, where the next face has one too, unless a wall is in the way.
static bool place_on_face(const wk_level *level, const wk_patch *patch, const outline *shape, wk_vec3 at,
                          wk_luxel *luxel) {
    const float depth = depth_inside(shape, at);
    if (depth < -FURTHEST_SHOWN)
        return false;
    const wk_vec3 nearest = depth >= INSET ? at : nearest_inside(shape, at);
    const wk_vec3 anchor = wk_luxel_point(patch, nearest.x, nearest.y);
    *luxel = (wk_luxel){.point = anchor, .normal = wk_chart_normal(patch->chart, anchor), .roomy = depth >= ROOM};
    if (depth >= INSET)
        return is_open(level, anchor);
    if (wk_distance(nearest, at) > FURTHEST_SHOWN + 4 * INSET)
        return false;
    luxel->point = wk_luxel_point(patch, at.x, at.y);
    if (wk_light_reaches(level, anchor, wk_mix(anchor, luxel->point, 1.02f)))
        return true;
    luxel->point = anchor;
    return is_open(level, anchor);
}

static bool place_on_terrain(const wk_level *level, const wk_patch *patch, wk_vec3 at, wk_luxel *luxel) {
    const wk_terrain *terrain = patch->chart->terrain;
    const wk_vec3 point = wk_luxel_point(patch, at.x, at.y);
    const float step = terrain->cell_size;
    const float east =
        wk_terrain_height(terrain, point.x + step, point.y) - wk_terrain_height(terrain, point.x - step, point.y);
    const float north =
        wk_terrain_height(terrain, point.x, point.y + step) - wk_terrain_height(terrain, point.x, point.y - step);
    *luxel = (wk_luxel){.point = point, .normal = wk_normalize(wk_vec(-east, -north, 2 * step)), .roomy = true};
    return is_open(level, point);
}

// Spreads outwards from the luxels that have a source, which `queue` lists.
static void share_sources(const wk_patch *patch, wk_luxel *luxels, int *queue, int count) {
    for (int next = 0; next < count && count < patch->width * patch->height; next++) {
        const int i = queue[next], x = i % patch->width, y = i / patch->width;
        const int neighbours[4] = {x > 0 ? i - 1 : i, x + 1 < patch->width ? i + 1 : i, y > 0 ? i - patch->width : i,
                                   y + 1 < patch->height ? i + patch->width : i};
        for (int n = 0; n < 4; n++) {
            if (luxels[neighbours[n]].source == NO_SOURCE) {
                luxels[neighbours[n]] = luxels[i];
                queue[count++] = neighbours[n];
            }
        }
    }
}

bool wk_place_luxels(const wk_level *level, const wk_patch *patch, wk_luxel luxels[WK_PATCH_LUXELS]) {
    outline shape = patch->chart->face ? outline_of(patch) : (outline){};
    int open[WK_PATCH_LUXELS], count = 0;
    for (int y = 0, i = 0; y < patch->height; y++) {
        for (int x = 0; x < patch->width; x++, i++) {
            const wk_vec3 at = {(float)x, (float)y, 0};
            const bool placed = patch->chart->face ? place_on_face(level, patch, &shape, at, &luxels[i])
                                                   : place_on_terrain(level, patch, at, &luxels[i]);
            luxels[i].source = placed ? i : NO_SOURCE;
            if (placed)
                open[count++] = i;
        }
    }
    WK_RELEASE(shape.edges);
    share_sources(patch, luxels, open, count);
    return count > 0;
}
