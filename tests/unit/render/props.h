/// Things for the renderer's tests to draw.
#pragma once

#include "base/random.h"
#include "render/renderer.h"

#define RED ((wk_color){255, 0, 0, 255})
#define GREEN ((wk_color){0, 255, 0, 255})
#define BLUE ((wk_color){0, 0, 255, 255})

wk_texture *plain_texture(wk_color color);
wk_texture *noise_texture(wk_rng *rng, int width, int height);
/// Of radius 1, with u around it and v from its top. Its upper half follows bone 1.
wk_mesh *ball_mesh(int rings, bool colored);
/// From -1 to 1, facing out or in. Face 2 * axis + side has that number's material, and lightmap 0 all over it.
wk_mesh *box_mesh(bool inward);
wk_heightfield *hills(wk_rng *rng, int columns, int rows, float cell_size, float height);

wk_color pixel_at(const wk_frame *frame, int x, int y);
#define PROBE_SIDE 64
/// These two draw a frame of PROBE_SIDE by PROBE_SIDE, and return one pixel.
wk_color draw_pixel(const wk_scene *scene, wk_filter filter, int x, int y);
wk_color draw_middle(wk_scene scene);
/// The largest difference in red, green or blue.
int color_distance(wk_color a, wk_color b);
#define assert_color(got, ...) assert_in_range(color_distance(got, (wk_color)__VA_ARGS__), 0, 2)

#define FAIR_THINGS 60

/// A seeded scene with some of everything.
typedef struct {
    uint64_t seed;
    wk_scene scene;
    wk_texture *textures[5];
    wk_mesh *meshes[4];
    wk_heightfield *field;
    wk_material materials[FAIR_THINGS + 6];
    wk_instance instances[FAIR_THINGS];
    wk_skin_matrix bones[2];
    wk_terrain_instance terrain;
    wk_billboard billboards[FAIR_THINGS];
    wk_colored_vertex vertices[FAIR_THINGS];
    wk_triangle_list triangles;
    wk_sky_layer skies[2];
    wk_point_light lights[4];
    wk_overlay_quad overlay[4];
} fair;

fair *fair_create(uint64_t seed);
void fair_destroy(fair *self);
/// Of every pixel's colour, depth and id.
uint64_t frame_digest(const wk_renderer *renderer, const wk_frame *frame);
