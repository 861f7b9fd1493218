#include "stress.h"

#include "fixed/frame.h"

#include <stdlib.h>

enum { SIDE = 8, VERTICES = 24, MATERIALS = 4, INSTANCES = 6, GRID = 9, FACES = VERTICES / 3, LISTS = 3 };

typedef struct {
    uint64_t state;
    int wild;
    uint32_t texels[256];
    uint8_t indices[SIDE * SIDE];
    wk_fx_texture textures[2];
    wk_fx_vertex vertices[VERTICES], overlay_vertices[VERTICES];
    wk_fx_vec normals[VERTICES];
    wk_fx_skin skin[VERTICES];
    uint32_t triangles[VERTICES];
    int32_t lightmap_uv[VERTICES][2];
    wk_fx_face faces[FACES];
    wk_fx_part parts[2];
    wk_fx_mesh meshes[2];
    wk_fx_material materials[MATERIALS];
    wk_fx_placement bones[2];
    wk_fx_instance instances[INSTANCES];
    wk_fx heights[GRID * GRID];
    const wk_fx_texture *lightmaps[1];
    wk_fx_polygons lists[LISTS];
    wk_fx_terrain terrain;
    wk_fx_sky skies[2];
    wk_fx_light lights[2];
} maker;

// Each draw is a statement of its own: compilers evaluate arguments and initialisers in different orders.
static uint32_t bits(maker *m) {
    m->state = m->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(m->state >> 32);
}

static int below(maker *m, int limit) {
    return (int)(bits(m) % (uint32_t)limit);
}

/// Within `usual` of zero; in a wild scene, of any size up to `limit`, and often just that.
static int32_t number(maker *m, int32_t usual, int32_t limit) {
    const int shift = below(m, 31), edge = below(m, 6);
    const int64_t reach = m->wild ? limit >> shift : usual;
    const int64_t value = m->wild && edge < 2 ? (edge ? limit : -limit) : bits(m) % (2 * reach + 1) - reach;
    return (int32_t)value;
}

static wk_fx_vec vector(maker *m, int32_t usual, int32_t limit) {
    const int32_t x = number(m, usual, limit), y = number(m, usual, limit), z = number(m, usual, limit);
    return (wk_fx_vec){x, y, z};
}

static wk_fx_vec position(maker *m, int units) {
    return vector(m, units * WK_FX_ONE, WK_FX_LIMIT);
}

static wk_fx_vec light(maker *m) {
    const int32_t r = below(m, 513), g = below(m, 513), b = below(m, 513);
    return (wk_fx_vec){r, g, b};
}

/// Turns about each axis by an angle with a rational sine.
static wk_fx_matrix rotation(maker *m) {
    wk_fx_matrix result = {{WK_FINE_ONE, 0, 0}, {0, WK_FINE_ONE, 0}, {0, 0, WK_FINE_ONE}};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t t = below(m, 41) - 20, norm = 64 + t * t;
        const int32_t c = (int32_t)((64 - t * t) * WK_FINE_ONE / norm), s = (int32_t)(16 * t * WK_FINE_ONE / norm);
        const wk_fx_matrix turn = {{0, 0, WK_FINE_ONE}, {c, -s, 0}, {s, c, 0}};
        result = wk_fx_compose(&turn, &result);
    }
    return result;
}

static wk_fx_placement placement(maker *m, int units) {
    wk_fx_placement made = {rotation(m)};
    made.offset = position(m, units);
    if (m->wild && below(m, 2)) {
        made.matrix.x = vector(m, 0, WK_FINE_LIMIT);
        made.matrix.z = vector(m, 0, WK_FINE_LIMIT);
    }
    return made;
}

static wk_fx_material material(maker *m) {
    const uint32_t flags = bits(m), color = bits(m);
    wk_fx_material made = {.diffuse = flags & 3 ? &m->textures[flags & 1] : nullptr,
                           .emissive = flags & 4 ? m->textures : nullptr,
                           .color = flags & 8 ? color : WK_FX_WHITE,
                           .glow = flags & 16 ? color >> 2 & 0x3f3f3f : 0,
                           .team = ~color,
                           .id = flags >> 30,
                           .brighten = flags >> 30 == 1 ? 0x202020 : 0,
                           .shading = flags & 32 ? flags >> 6 & 3 : WK_FX_TEXTURED,
                           .two_sided = flags & 0x300,
                           .clamp = flags & 0x400,
                           .team_color = (flags & 0x1800) == 0,
                           .warp = flags & 0x2000,
                           .bilinear = flags & 0x4000};
    made.mode = below(m, WK_FX_HIDDEN);
    made.layer = number(m, 2, 64);
    made.scroll_u = number(m, WK_FX_UV_ONE, WK_FX_LIMIT);
    return made;
}

static void make_textures(maker *m) {
    for (int i = 0; i < 256; i++)
        m->texels[i] = bits(m);
    for (int i = 0; i < SIDE * SIDE; i++)
        m->indices[i] = (uint8_t)bits(m);
    m->textures[0] =
        (wk_fx_texture){{{SIDE, SIDE - 1, m->texels, m->indices}, {3, 1, m->texels, m->indices}}, 2, m->texels[0]};
    m->textures[1] = m->textures[0];
    m->textures[1].palette = m->texels;
    m->lightmaps[0] = m->textures;
}

static void make_meshes(maker *m) {
    const wk_fx_sphere bounds = {{}, m->wild ? INT32_MAX : 180 * WK_FX_ONE};
    for (int i = 0; i < VERTICES; i++) {
        const wk_fx_vec uv = vector(m, WK_FX_UV_ONE, WK_FX_LIMIT);
        m->vertices[i] = (wk_fx_vertex){position(m, 100), uv.x, uv.y};
        m->vertices[i].color = bits(m) | 0x80808080;
        m->overlay_vertices[i] = m->vertices[i];
        m->overlay_vertices[i].position = position(m, 20);
        m->normals[i] = vector(m, WK_FINE_ONE / 2, WK_FINE_LIMIT);
        m->lightmap_uv[i][0] = uv.z;
        m->lightmap_uv[i][1] = uv.x;
        const uint16_t weight = (uint16_t)below(m, 257);
        m->skin[i] = (wk_fx_skin){{0, 1, 2}, {weight, (256 - weight) / 2, (257 - weight) / 2}};
        m->triangles[i] = (uint32_t)below(m, VERTICES);
    }
    for (int i = 0; i < FACES; i++)
        m->faces[i] = (wk_fx_face){i * 3, 3, i % MATERIALS, i % 2, m->normals[i], bounds};
    m->parts[0] = (wk_fx_part){0, VERTICES / 2, 0};
    m->parts[1] = (wk_fx_part){VERTICES / 2, VERTICES / 2, 1};
    m->meshes[0] =
        (wk_fx_mesh){m->vertices, VERTICES, m->normals, m->skin, m->triangles, m->parts, 2, .bounds = bounds};
    m->meshes[1] = (wk_fx_mesh){m->vertices,         VERTICES,
                                .faces = m->faces,   .lightmap_uv = (const int32_t (*)[2])m->lightmap_uv,
                                .face_count = FACES, .bounds = bounds};
}

static void make_things(maker *m) {
    for (int i = 0; i < MATERIALS; i++)
        m->materials[i] = material(m);
    for (int i = 0; i < 2; i++) {
        m->bones[i] = placement(m, 10);
        m->lights[i].reach.center = position(m, 100);
        m->lights[i].reach.radius = abs(number(m, 300 * WK_FX_ONE, WK_FX_LIMIT));
        m->lights[i].color = light(m);
        m->skies[i].rotation = rotation(m);
        m->skies[i].color = bits(m) | (i ? 0 : WK_FX_WHITE);
        m->skies[i].distance = i * abs(number(m, 400 * WK_FX_ONE, WK_FX_LIMIT));
        for (int face = 0; face < 6; face++)
            m->skies[i].faces[face] = m->textures;
    }
    for (int i = 0; i < INSTANCES; i++) {
        wk_fx_instance *made = &m->instances[i];
        *made = (wk_fx_instance){&m->meshes[i % 2], m->materials, MATERIALS, m->lightmaps, 1, m->bones, i % 3};
        made->placement = placement(m, 150);
        made->scale = m->wild ? WK_FINE_LIMIT : WK_FINE_ONE;
        made->ambient = light(m);
        made->directed = light(m);
        made->light_direction = vector(m, WK_FINE_ONE / 2, WK_FINE_LIMIT);
    }
    for (int i = 0; i < LISTS; i++)
        m->lists[i] = (wk_fx_polygons){i ? m->vertices + 12 : m->overlay_vertices, 1, 2 + LISTS - i, material(m)};
}

static void make_terrain(maker *m) {
    wk_fx_terrain *made = &m->terrain;
    *made = (wk_fx_terrain){GRID,
                            GRID,
                            m->heights,
                            -WK_FX_LIMIT,
                            .layers = {m->textures, m->textures},
                            .blend = m->textures,
                            .lightmap = m->textures,
                            .origin = {-256 * WK_FX_ONE, -256 * WK_FX_ONE, -100 * WK_FX_ONE}};
    for (int i = 0; i < GRID * GRID; i++) {
        m->heights[i] = number(m, 40 * WK_FX_ONE, WK_FX_LIMIT);
        made->top = (wk_fx)wk_fx_max(made->top, m->heights[i]);
    }
    made->cell_size = m->wild ? (wk_fx)wk_fx_max(abs(number(m, 0, WK_FX_LIMIT)), WK_FX_ONE / 16) : 64 * WK_FX_ONE;
    made->repeats[0] = made->repeats[1] = abs(number(m, WK_FINE_ONE, WK_FINE_LIMIT));
    made->material = material(m);
    if (m->wild)
        made->origin = position(m, 0);
}

static uint64_t hash_target(const wk_fx_target *target) {
    uint64_t hash = 0;
    for (int i = 0; i < target->width * target->height; i++)
        hash = (hash ^ hash >> 29 ^ target->color[i] ^ (uint64_t)target->ids[i] << 16 ^
                (uint64_t)target->nearness[i] << 24) *
               0x100000001b3u;
    return hash;
}

uint64_t draw_seeded_scene(uint64_t seed, int wild) {
    maker made = {seed * 0x9e3779b97f4a7c15u, wild}, *m = &made;
    make_textures(m);
    make_meshes(m);
    make_things(m);
    make_terrain(m);
    const uint32_t flags = bits(m);
    wk_fx_scene scene = {wild ? 24 : 160,
                         wild ? 15 : 100,
                         .zoom_x = WK_FX_ONE,
                         .zoom_y = WK_FX_ONE * 8 / 5,
                         .fog = flags & 1 ? flags : 0,
                         .fade = flags & 2 ? flags >> 2 : 0,
                         .fog_covers_sky = flags & 4,
                         .bilinear = flags & 8,
                         .dither = flags & 16,
                         .sort_all = flags & 32,
                         .warp_phase = (int32_t)(flags >> 16),
                         .instances = m->instances,
                         .instance_count = INSTANCES,
                         .polygons = m->lists + 1,
                         .polygons_count = LISTS - 1,
                         .overlay = m->lists,
                         .overlay_count = 1,
                         .terrains = &m->terrain,
                         .terrain_count = 1,
                         .skies = m->skies,
                         .sky_count = 2,
                         .lights = m->lights,
                         .light_count = (int)(flags >> 6 & 2)};
    scene.eye = position(m, 60);
    scene.view = rotation(m);
    scene.fog_start = number(m, 100 * WK_FX_ONE, WK_FX_LIMIT);
    scene.fog_end = (wk_fx)wk_fx_max(number(m, 900 * WK_FX_ONE, WK_FX_LIMIT), scene.fog_start + 1);
    if (wild) {
        scene.zoom_x = WK_FX_ONE / 16 << below(m, 11);
        scene.zoom_y = WK_FX_ONE / 16 << below(m, 11);
    }
    wk_fx_frame *frame = wk_fx_create();
    for (int stage = 0; stage < WK_FX_STAGES; stage++)
        wk_fx_draw(frame, &scene, stage);
    const uint64_t hash = hash_target(wk_fx_result(frame));
    wk_fx_destroy(frame);
    return hash;
}
