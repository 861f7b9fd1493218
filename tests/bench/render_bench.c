// Times the tiled back end's features through renderer.h, on generated scenes.
#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/renderer.h"

#include <stdio.h>

enum { FRAMES = 24, GROUND_SIDE = 257, TEXTURE_SIDE = 256, BONES = 16 };
static constexpr float CELL = 32.0f;
static constexpr float SPREAD = 1500.0f;

typedef struct {
    wk_rng rng;
    wk_texture *texture;
    wk_mesh *figure;
    wk_heightfield *field;
    wk_terrain_instance ground;
    wk_sky_layer sky;
    wk_material material;
    wk_skin_matrix bones[BONES];
    wk_arena arena;
} studio;

static wk_texture *make_texture(wk_rng *rng, int side) {
    wk_color *pixels = WK_NEW(wk_color, side * side);
    for (int i = 0; i < side * side; i++) {
        const uint8_t shade = (uint8_t)(100 + wk_rng_below(rng, 100));
        pixels[i] = (wk_color){shade, shade, shade, i % side < side * 2 / 3 ? 255 : 0};
    }
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){side, side, pixels});
    free(pixels);
    return texture;
}

/// A skinned, ribbed barrel of 2 * rings * rings triangles, 50 units high.
static wk_mesh *make_figure(int rings) {
    const int count = (rings + 1) * (rings + 1);
    wk_mesh_vertex *vertices = WK_NEW(wk_mesh_vertex, count);
    wk_mesh_skin *skin = WK_NEW(wk_mesh_skin, count);
    WK_ARRAY(uint32_t) indices = {};
    for (int i = 0; i < count; i++) {
        const int ring = i / (rings + 1), side = i % (rings + 1), bone = ring * (BONES - 2) / rings;
        const float u = (float)side / (float)rings, v = (float)ring / (float)rings;
        const wk_vec3 out = {cosf(2 * WK_PI * u), sinf(2 * WK_PI * u), 0};
        vertices[i] =
            (wk_mesh_vertex){wk_along(wk_vec(0, 0, 50 * v), out, sinf(WK_PI * v) * (14 + sinf(20 * v))), out, u, v};
        skin[i] = (wk_mesh_skin){{bone, bone + 1}, {180, 75}};
        const uint32_t quad[6] = {i, i + 1, i + rings + 2, i, i + rings + 2, i + rings + 1};
        for (int corner = 0; corner < 6 && ring < rings && side < rings; corner++)
            WK_PUSH(indices, quad[corner]);
    }
    wk_mesh *mesh = wk_mesh_create(&(wk_mesh_desc){vertices, nullptr, skin, count, indices.items, (int)indices.count,
                                                   &(wk_mesh_part){0, (int)indices.count}, 1});
    WK_RELEASE(indices);
    free(vertices);
    free(skin);
    return mesh;
}

static wk_heightfield *make_field(int side) {
    float *heights = WK_NEW(float, side *side);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            heights[row * side + column] = 20 * sinf((float)row / 7) * sinf((float)column / 5) - 20;
    wk_heightfield *field = wk_heightfield_create(&(wk_heightfield_desc){side, side, CELL, heights});
    free(heights);
    return field;
}

static wk_vec3 somewhere(studio *self, float height) {
    const float x = wk_rng_between(&self->rng, -SPREAD, SPREAD);
    return wk_vec(x, wk_rng_between(&self->rng, -SPREAD, SPREAD), height);
}

static wk_scene landscape(const studio *self) {
    return (wk_scene){.terrains = &self->ground, .terrain_count = 1, .skies = &self->sky, .sky_count = 1};
}

static wk_scene with_figures(studio *self, int count, wk_instance kind) {
    wk_instance *figures = WK_ARENA_NEW(&self->arena, wk_instance, count);
    for (int i = 0; i < count; i++) {
        figures[i] = kind;
        figures[i].mesh = self->figure;
        figures[i].materials = kind.materials ? kind.materials : &self->material;
        figures[i].material_count = 1;
        figures[i].origin = somewhere(self, 0);
        figures[i].angles.yaw = (float)i;
        figures[i].id = i + 1;
    }
    wk_scene scene = landscape(self);
    scene.instances = figures;
    scene.instance_count = count;
    return scene;
}

static wk_scene with_billboards(studio *self, int count, wk_draw_mode mode, float size) {
    wk_billboard *boards = WK_ARENA_NEW(&self->arena, wk_billboard, count);
    for (int i = 0; i < count; i++)
        boards[i] = (wk_billboard){somewhere(self, 40), {0, -size, 0}, {0, 0, size}, self->texture, .mode = mode};
    wk_scene scene = landscape(self);
    scene.billboards = boards;
    scene.billboard_count = count;
    return scene;
}

static wk_scene with_lights(studio *self, int count) {
    wk_point_light *lights = WK_ARENA_NEW(&self->arena, wk_point_light, count);
    for (int i = 0; i < count; i++)
        lights[i] = (wk_point_light){somewhere(self, 30), 200, {1, 0.6f, 0.2f}};
    wk_scene scene = landscape(self);
    scene.lights = lights;
    scene.light_count = count;
    return scene;
}

/// Flies towards the middle, and prints the mean frame time.
static void time_frames(const char *what, const char *input, wk_scene scene, int height, wk_render_options options) {
    wk_renderer *renderer = wk_renderer_create(&options);
    double total = 0;
    for (int frame = -1; frame < FRAMES; frame++) {
        scene.camera = (wk_camera){{-1.3f * SPREAD + 20.0f * (float)frame, 0, 400}, {18, (float)frame - 12}};
        const float time = wk_renderer_draw(renderer, &scene, height * 16 / 9, height)->milliseconds;
        total += frame < 0 ? 0 : time;
    }
    printf("%s\t%s\t%.2f\tms\n", what, input, total / FRAMES);
    wk_renderer_destroy(renderer);
}

static void time_usual(const char *what, int count, wk_scene scene) {
    char input[64];
    snprintf(input, sizeof input, "%d on terrain, 1080p", count);
    time_frames(what, input, scene, 1080, (wk_render_options){});
}

static void time_features(studio *self, int times) {
    const wk_material masked = {self->texture, .mode = WK_DRAW_MASKED, .two_sided = true};
    time_usual("models of 2,048 triangles", 500 * times, with_figures(self, 500 * times, (wk_instance){}));
    time_usual("skinned models", 500 * times,
               with_figures(self, 500 * times, (wk_instance){.bones = self->bones, .bone_count = BONES}));
    time_usual("masked models", 50 * times, with_figures(self, 50 * times, (wk_instance){.materials = &masked}));
    time_usual("blended models", 50 * times, with_figures(self, 50 * times, (wk_instance){.mode = WK_DRAW_BLENDED}));
    time_usual("sprites", 500 * times, with_billboards(self, 500 * times, WK_DRAW_MASKED, 20));
    time_usual("particles", 2000 * times, with_billboards(self, 2000 * times, WK_DRAW_ADDITIVE, 6));
    time_usual("point lights", 20 * times, with_lights(self, 20 * times));
}

static void time_options(studio *self) {
    const wk_scene crowd = with_figures(self, 500, (wk_instance){});
    time_frames("terrain and sky", "1080p", landscape(self), 1080, (wk_render_options){});
    wk_terrain_instance layered = self->ground;
    layered.layers[1] = layered.layers[2] = layered.layers[3] = layered.layers[0];
    layered.blend = self->texture;
    wk_scene foggy = landscape(self);
    foggy.terrains = &layered;
    foggy.fog = (wk_fog){{150, 160, 170, 255}, 500, 6000};
    time_frames("four terrain layers and fog", "1080p", foggy, 1080, (wk_render_options){});
    time_frames("500 models", "4K", crowd, 2160, (wk_render_options){});
    time_frames("500 models", "1080p, nearest", crowd, 1080, (wk_render_options){.filter = WK_FILTER_NEAREST});
    time_frames("500 models", "1080p, one thread", crowd, 1080, (wk_render_options){.threads = 1});
    time_frames("500 models", "1080p, four lanes", crowd, 1080, (wk_render_options){.simd = WK_SIMD_SSE4});
}

static int64_t report_since(int64_t start, const char *what, int count, const char *things) {
    printf("%s\t%d %s\t%.1f\tms\n", what, count, things, wk_milliseconds(wk_now() - start));
    return wk_now();
}

static void time_preparing(studio *self, int rings, int side) {
    int64_t start = wk_now();
    wk_mesh_destroy(make_figure(rings));
    start = report_since(start, "prepare a model", 2 * rings * rings, "triangles");
    wk_texture_destroy(make_texture(&self->rng, 2 * side));
    start = report_since(start, "prepare a texture", 2 * side, "pixels a side");
    wk_heightfield_destroy(make_field(side + 1));
    report_since(start, "prepare terrain", side, "cells a side");
}

int main(void) {
    studio self = {.figure = make_figure(32), .field = make_field(GROUND_SIDE)};
    self.texture = make_texture(&self.rng, TEXTURE_SIDE);
    self.ground =
        (wk_terrain_instance){self.field, {-CELL * GROUND_SIDE / 2, -CELL * GROUND_SIDE / 2, 0}, {{self.texture, 256}}};
    self.material = (wk_material){self.texture, .team_color = true};
    for (int face = 0; face < WK_SKY_FACES; face++)
        self.sky.faces[face] = self.texture;
    for (int bone = 0; bone < BONES; bone++)
        self.bones[bone] = (wk_skin_matrix){{{1, 0, 0, 3 * sinf((float)bone / 3)}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    time_options(&self);
    time_features(&self, 1);
    time_features(&self, 10);
    time_preparing(&self, 70, 256);
    time_preparing(&self, 222, 810);
    wk_arena_free(&self.arena);
    wk_heightfield_destroy(self.field);
    wk_mesh_destroy(self.figure);
    wk_texture_destroy(self.texture);
}
