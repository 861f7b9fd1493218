#include "props.h"

#include "base/memory.h"

wk_texture *plain_texture(wk_color color) {
    return wk_texture_create(&(wk_texture_desc){.width = 1, .height = 1, .pixels = &color});
}

static wk_color random_color(wk_rng *rng) {
    const uint64_t bits = wk_rng_next(rng);
    return (wk_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)};
}

wk_texture *noise_texture(wk_rng *rng, int width, int height) {
    wk_color *pixels = WK_NEW(wk_color, width * height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = random_color(rng);
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){.width = width, .height = height, .pixels = pixels});
    free(pixels);
    return texture;
}

wk_mesh *ball_mesh(int rings, bool colored) {
    const int sides = 2 * rings, count = (rings + 1) * (sides + 1);
    wk_mesh_vertex *vertices = WK_NEW(wk_mesh_vertex, count);
    wk_color *colors = WK_NEW(wk_color, count);
    wk_mesh_skin *skin = WK_NEW(wk_mesh_skin, count);
    uint32_t *indices = WK_NEW(uint32_t, 6 * rings * sides);
    int index_count = 0;
    for (int i = 0; i < count; i++) {
        const int ring = i / (sides + 1), side = i % (sides + 1);
        const float v = (float)ring / (float)rings, turn = 2 * WK_PI * (float)(side % sides) / (float)sides;
        const float radius = ring % rings ? sinf(WK_PI * v) : 0;
        const wk_vec3 point = {radius * cosf(turn), radius * sinf(turn), cosf(WK_PI * v)};
        vertices[i] = (wk_mesh_vertex){point, point, (float)side / (float)sides, v};
        colors[i] = (wk_color){(uint8_t)(255 * v), 255, (uint8_t)(255 - 255 * v), 255};
        skin[i] = (wk_mesh_skin){{0, 1}, {2 * ring >= rings ? 100 : 0, 2 * ring <= rings ? 100 : 0}};
        const uint32_t quad[6] = {i, i + sides + 1, i + sides + 2, i, i + sides + 2, i + 1};
        for (int corner = 0; corner < 6 && ring < rings && side < sides; corner++)
            indices[index_count++] = quad[corner];
    }
    wk_mesh *mesh = wk_mesh_create(&(wk_mesh_desc){vertices, colored ? colors : nullptr, skin, count, indices,
                                                   index_count, &(wk_mesh_part){0, index_count, 0}, 1});
    free(vertices);
    free(colors);
    free(skin);
    free(indices);
    return mesh;
}

wk_mesh *box_mesh(bool inward) {
    wk_face_corner corners[24];
    wk_mesh_face faces[6];
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const float side = face % 2 ? 1 : -1, winding = inward ? -side : side;
        for (int i = 0; i < 4; i++) {
            const float s = i == 1 || i == 2 ? 1 : -1, t = (i >= 2 ? 1.0f : -1.0f) * winding;
            float place[3];
            place[axis] = side;
            place[(axis + 1) % 3] = s;
            place[(axis + 2) % 3] = t;
            corners[4 * face + i] = (wk_face_corner){{place[0], place[1], place[2]}, s, t, (s + 1) / 2, (t + 1) / 2};
        }
        const wk_vec3 normal = {axis == 0 ? winding : 0, axis == 1 ? winding : 0, axis == 2 ? winding : 0};
        faces[face] = (wk_mesh_face){4 * face, 4, normal, face, 0};
    }
    return wk_mesh_create_faces(&(wk_faces_desc){corners, 24, faces, 6});
}

wk_heightfield *hills(wk_rng *rng, int columns, int rows, float cell_size, float height) {
    float *heights = WK_NEW(float, columns *rows);
    for (int i = 0; i < columns * rows; i++)
        heights[i] = wk_rng_between(rng, 0, height);
    wk_heightfield *field = wk_heightfield_create(&(wk_heightfield_desc){columns, rows, cell_size, heights});
    free(heights);
    return field;
}

wk_color pixel_at(const wk_frame *frame, int x, int y) {
    return frame->pixels[y * frame->stride + x];
}

wk_color draw_pixel(const wk_scene *scene, wk_filter filter, int x, int y) {
    wk_renderer *renderer = wk_renderer_create(&(wk_render_options){.filter = filter, .threads = 1});
    const wk_color color = pixel_at(wk_renderer_draw(renderer, scene, PROBE_SIDE, PROBE_SIDE), x, y);
    wk_renderer_destroy(renderer);
    return color;
}

wk_color draw_middle(wk_scene scene) {
    return draw_pixel(&scene, WK_FILTER_BILINEAR, PROBE_SIDE / 2, PROBE_SIDE / 2);
}

int color_distance(wk_color a, wk_color b) {
    return WK_MAX(abs(a.r - b.r), WK_MAX(abs(a.g - b.g), abs(a.b - b.b)));
}

static wk_vec3 random_point(wk_rng *rng, float reach) {
    const float x = wk_rng_between(rng, -reach, reach), y = wk_rng_between(rng, -reach, reach);
    return wk_vec(x, y, wk_rng_between(rng, -reach, reach) / 4);
}

static bool one_in(wk_rng *rng, uint32_t odds) {
    return wk_rng_below(rng, odds) == 0;
}

static wk_material random_material(fair *self, wk_rng *rng) {
    wk_material material = {.diffuse = self->textures[wk_rng_below(rng, 5)], .scroll_u = one_in(rng, 5) ? 0.3f : 0};
    material.emissive = one_in(rng, 4) ? self->textures[1] : nullptr;
    material.mode = one_in(rng, 3) ? wk_rng_below(rng, WK_DRAW_HIDDEN + 1) : WK_DRAW_OPAQUE;
    material.two_sided = one_in(rng, 3);
    material.unlit = one_in(rng, 6);
    material.clamp = one_in(rng, 6);
    material.team_color = one_in(rng, 3);
    material.warp = one_in(rng, 6);
    return material;
}

static void add_thing(fair *self, wk_rng *rng, int i) {
    wk_instance *instance = &self->instances[i];
    *instance = (wk_instance){.mesh = self->meshes[i % 4],
                              .materials = &self->materials[i],
                              .material_count = 6,
                              .lightmaps = (const wk_texture *const *)self->textures,
                              .lightmap_count = i % 3,
                              .bones = self->bones,
                              .bone_count = i % 5 ? 0 : 2,
                              .id = i + 1};
    instance->origin = random_point(rng, 400);
    instance->angles = wk_angles_of(random_point(rng, 1));
    instance->scale = wk_rng_between(rng, 3, 50);
    instance->team = random_color(rng);
    wk_billboard *board = &self->billboards[i];
    *board = (wk_billboard){.texture = self->textures[i % 5], .mode = i % 4, .id = 100 + i};
    board->center = random_point(rng, 400);
    board->right = random_point(rng, 20);
    board->up = random_point(rng, 40);
    self->vertices[i] = (wk_colored_vertex){wk_add(self->billboards[i / 3].center, random_point(rng, 80)),
                                            (float)(i % 2), (float)(i % 3)};
    self->vertices[i].color = random_color(rng);
}

static void add_surroundings(fair *self, wk_rng *rng) {
    wk_texture *const *textures = self->textures;
    self->field = hills(rng, 60, 43, 24, 30);
    self->terrain = (wk_terrain_instance){
        self->field, {-700, -500, -90}, {{textures[0], 200}, {textures[1], 90}, {textures[2], 50}}, textures[3]};
    for (int face = 0; face < WK_SKY_FACES; face++)
        self->skies[0].faces[face] = self->skies[1].faces[face] = textures[face % 4];
    self->skies[1].color = (wk_color){255, 200, 100, 90};
    self->skies[1].distance = 500;
    self->skies[1].rotation.yaw = 33;
    for (int i = 0; i < 4; i++) {
        self->lights[i] = (wk_point_light){random_point(rng, 300), 200, {1, 0.5f, 0.2f}};
        self->overlay[i] = (wk_overlay_quad){
            40.3f * (float)i, 50, 70, 30, textures[i], .rotation = 25.0f * (float)i, .additive = i == 1,
            .nearest = i == 2};
    }
}

fair *fair_create(uint64_t seed) {
    static const int sizes[4][2] = {{64, 64}, {256, 128}, {48, 17}, {5, 3}};
    wk_rng rng = {seed};
    fair *self = WK_NEW(fair, 1);
    self->seed = seed;
    for (int i = 0; i < 4; i++) {
        self->textures[i] = noise_texture(&rng, sizes[i][0], sizes[i][1]);
        self->meshes[i] = i < 3 ? ball_mesh(3 + 9 * i, i == 1) : box_mesh(false);
    }
    for (size_t i = 0; i < WK_COUNT(self->materials); i++)
        self->materials[i] = random_material(self, &rng);
    for (int i = 0; i < FAIR_THINGS; i++)
        add_thing(self, &rng, i);
    add_surroundings(self, &rng);
    self->bones[0] = (wk_skin_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    self->bones[1] = (wk_skin_matrix){{{0.8f, -0.6f, 0, 0.5f}, {0.6f, 0.8f, 0, 0}, {0, 0, 1, 1}}};
    self->triangles = (wk_triangle_list){self->vertices, FAIR_THINGS, random_material(self, &rng), .id = 500};
    self->scene = (wk_scene){.time = 1.3,
                             .highlight = 7,
                             .fog = {{90, 100, 120, seed % 2 * 200}, 100, 900},
                             .fade = {200, 0, 0, seed % 3 * 20},
                             .instances = self->instances,
                             FAIR_THINGS,
                             &self->terrain,
                             1,
                             self->billboards,
                             FAIR_THINGS,
                             &self->triangles,
                             1,
                             self->skies,
                             2,
                             self->lights,
                             4,
                             self->overlay,
                             4};
    self->scene.camera.origin = random_point(&rng, 200);
    self->scene.camera.angles = wk_angles_of(random_point(&rng, 1));
    return self;
}

void fair_destroy(fair *self) {
    for (int i = 0; i < 4; i++) {
        wk_texture_destroy(self->textures[i]);
        wk_mesh_destroy(self->meshes[i]);
    }
    wk_heightfield_destroy(self->field);
    free(self);
}

uint64_t frame_digest(const wk_renderer *renderer, const wk_frame *frame) {
    wk_rng mixer = {};
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const wk_pixel_hit hit = wk_renderer_pick(renderer, x, y);
            uint32_t words[3] = {hit.id};
            memcpy(&words[1], &frame->pixels[y * frame->stride + x], sizeof *words);
            memcpy(&words[2], &hit.depth, sizeof *words);
            for (int i = 0; i < 3; i++)
                mixer.state = wk_rng_next(&mixer) ^ words[i];
        }
    return mixer.state;
}
