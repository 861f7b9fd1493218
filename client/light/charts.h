/// Where light is kept. Each lit face or terrain has a chart: a grid of luxels, placed in a page. Charts are cut into
/// patches, which are baked, cached and shown one by one.
#pragma once

#include "base/memory.h"
#include "world/level.h"

#define WK_PATCH_SIDE 16
#define WK_PATCH_LUXELS (WK_PATCH_SIDE * WK_PATCH_SIDE)
/// How far a luxel's rays may start from its place in the grid, in luxels.
#define WK_LUXEL_REACH 2

/// `face` and `terrain` point into the level.
typedef struct {
    const wk_face *face;
    const wk_terrain *terrain;
    wk_vec3 offset; ///< From the face's model to the world.
    /// The world axes along which luxels are counted. Faces in one plane share a grid, so they meet without a seam.
    int s_axis, t_axis;
    float first_s, first_t, s_step, t_step;
    int width, height; ///< 0 for a face that is not lit.
    int page, x, y;
    wk_vec3 least;       ///< Light.
    float smooth_cosine; ///< Of the widest angle with a neighbour that is shaded as a curve; 0 for none.
    wk_vec3 *normals;    ///< For each of the face's points; nullptr if it is shaded flat.
} wk_chart;

typedef struct {
    const wk_chart *chart;
    int x, y, width, height; ///< Within the chart.
    wk_box bounds;           ///< Holds every point from which its rays start.
    uint64_t place;          ///< A hash of its geometry.
} wk_patch;

typedef struct {
    int width, height;
} wk_page;

typedef struct {
    WK_ARRAY(wk_chart) charts; ///< Each terrain, then each face of each model.
    size_t *first_chart;       ///< Of each model.
    WK_ARRAY(wk_page) pages;   ///< Each terrain has the page of its own number.
    WK_ARRAY(wk_patch) patches;
    wk_arena memory;
} wk_atlas;

wk_atlas wk_atlas_lay_out(const wk_level *level);
void wk_atlas_free(wk_atlas *atlas);

/// The point in the world, on the chart's plane or terrain, at a position counted in luxels.
wk_vec3 wk_chart_point(const wk_chart *chart, float x, float y);
/// How far off the surface rays start. Terrain is shaded as if it were smooth, so its facets must not shadow it.
static inline float wk_chart_lift(const wk_chart *chart) {
    return chart->terrain ? 3 : 0.5f;
}
