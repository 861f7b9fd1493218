// Making textures and meshes, from good and bad descriptions.
#include "base/memory.h"
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

static const wk_material plain = {.unlit = true, .two_sided = true};

TEST(descriptions_out_of_range_are_refused) {
    const wk_mesh_vertex vertices[3] = {};
    const wk_face_corner corners[3] = {};
    const float heights[4] = {};
    const uint32_t good[3] = {0, 1, 2}, bad[3] = {0, 1, 3};
    assert_null(wk_texture_create(&(wk_texture_desc){0, 1, &RED}));
    assert_null(wk_texture_create(&(wk_texture_desc){1, WK_MAX_TEXTURE_SIDE + 1, &RED}));
    assert_null(wk_mesh_create(&(wk_mesh_desc){vertices, nullptr, nullptr, 3, bad, 3, &(wk_mesh_part){0, 3}, 1}));
    assert_null(wk_mesh_create(&(wk_mesh_desc){vertices, nullptr, nullptr, 3, good, 3, &(wk_mesh_part){1, 3}, 1}));
    assert_null(
        wk_mesh_create(&(wk_mesh_desc){vertices, nullptr, nullptr, 3, good, 3, &(wk_mesh_part){INT32_MAX, 3}, 1}));
    assert_null(wk_mesh_create_faces(&(wk_faces_desc){corners, 3, &(wk_mesh_face){-1, 3}, 1}));
    assert_null(wk_heightfield_create(&(wk_heightfield_desc){1, 4, 8, heights}));
    assert_null(wk_heightfield_create(&(wk_heightfield_desc){2, WK_MAX_HEIGHTFIELD_SIDE + 1, 8, heights}));
    assert_null(wk_heightfield_create(&(wk_heightfield_desc){2, 2, NAN, heights}));
}

static wk_color draw_mesh(wk_mesh *mesh, float distance) {
    assert_non_null(mesh);
    const wk_instance instance = {mesh, &plain, 1, .origin = {distance, 0, 0}};
    const wk_color color = draw_middle((wk_scene){.instances = &instance, .instance_count = 1});
    wk_mesh_destroy(mesh);
    return color;
}

TEST(empty_meshes_draw_nothing) {
    assert_color(draw_mesh(wk_mesh_create(&(wk_mesh_desc){}), 0), {0, 0, 0});
    assert_color(draw_mesh(wk_mesh_create_faces(&(wk_faces_desc){}), 0), {0, 0, 0});
}

TEST(a_face_may_have_many_corners_and_straight_ones) {
    wk_face_corner round[WK_MAX_FACE_CORNERS], square[WK_MAX_FACE_CORNERS];
    for (int i = 0; i < WK_MAX_FACE_CORNERS; i++) {
        const float angle = 2 * WK_PI * (float)i / WK_MAX_FACE_CORNERS;
        round[i] = (wk_face_corner){{0, 9 * cosf(angle), 9 * sinf(angle)}};
        square[i] = (wk_face_corner){wk_scale(round[i].position, 1 / fmaxf(fabsf(cosf(angle)), fabsf(sinf(angle))))};
    }
    const wk_mesh_face face = {0, WK_MAX_FACE_CORNERS, {1, 0, 0}};
    assert_color(draw_mesh(wk_mesh_create_faces(&(wk_faces_desc){round, WK_MAX_FACE_CORNERS, &face, 1}), 20),
                 {255, 255, 255});
    assert_color(draw_mesh(wk_mesh_create_faces(&(wk_faces_desc){square, WK_MAX_FACE_CORNERS, &face, 1}), 20),
                 {255, 255, 255});
}

static float wild_number(wk_rng *rng) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e20f, 1e9f, 1e-40f, 0};
    return wk_rng_below(rng, 40) ? wk_rng_between(rng, -60, 60) : wild[wk_rng_below(rng, WK_COUNT(wild))];
}

static void fill_wildly(wk_rng *rng, void *things, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(float))
        memcpy((char *)things + at, &(float){wild_number(rng)}, sizeof(float));
}

TEST(wild_geometry_is_survived) {
    enum { COUNT = 600, FACES = COUNT / 5 };
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (uint64_t seed = 0; seed < 20; seed++) {
        wk_rng rng = {seed};
        wk_mesh_vertex vertices[COUNT];
        wk_face_corner corners[COUNT];
        wk_mesh_face faces[FACES];
        float heights[COUNT];
        uint32_t indices[COUNT * 3];
        fill_wildly(&rng, vertices, sizeof vertices);
        fill_wildly(&rng, corners, sizeof corners);
        fill_wildly(&rng, heights, sizeof heights);
        for (int i = 0; i < COUNT * 3; i++)
            indices[i] = (i / 3 + wk_rng_below(&rng, 4)) % COUNT;
        for (int i = 0; i < FACES; i++)
            faces[i] = (wk_mesh_face){5 * i, i % 6, vertices[i].normal};
        wk_texture *texture = noise_texture(&rng, 37, 16);
        wk_mesh *model = wk_mesh_create(
            &(wk_mesh_desc){vertices, nullptr, nullptr, COUNT, indices, COUNT * 3, &(wk_mesh_part){0, COUNT * 3}, 1});
        wk_mesh *brushes = wk_mesh_create_faces(&(wk_faces_desc){corners, COUNT, faces, FACES});
        wk_heightfield *field = wk_heightfield_create(&(wk_heightfield_desc){20, COUNT / 20, 8, heights});
        const wk_material material = {texture, .mode = seed % 4, .two_sided = seed % 3};
        const wk_instance things[2] = {
            {model, &material, 1, .origin.x = (float)(seed * seed)},
            {brushes, &material, 1, (const wk_texture *[]){texture}, 1, .origin.x = (float)(seed * seed)}};
        const wk_scene scene = {.instances = things,
                                2,
                                &(wk_terrain_instance){field, {0, -80, -20}, {{texture, 30}}},
                                1,
                                .overlay = &(wk_overlay_quad){0, 0, 2, 2, .color = GREEN},
                                1};
        assert_color(pixel_at(wk_renderer_draw(renderer, &scene, 140, 70), 0, 0), {0, 255, 0});
        wk_heightfield_destroy(field);
        wk_mesh_destroy(brushes);
        wk_mesh_destroy(model);
        wk_texture_destroy(texture);
    }
    wk_renderer_destroy(renderer);
}

TEST(frames_of_any_size_are_filled) {
    static const int sizes[][2] = {{1, 1},  {129, 65}, {65, 129}, {WK_MAX_FRAME_SIDE, 3}, {2, WK_MAX_FRAME_SIDE},
                                   {0, -5}, {99999, 1}};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (size_t i = 0; i < WK_COUNT(sizes); i++) {
        const wk_color color = {(uint8_t)(30 * i), 7, 0, 255};
        const wk_frame *frame = wk_renderer_draw(renderer, &(wk_scene){.background = color}, sizes[i][0], sizes[i][1]);
        assert_int_equal(frame->width, WK_CLAMP(sizes[i][0], 1, WK_MAX_FRAME_SIDE));
        for (int pixel = 0; pixel < frame->width * frame->height; pixel++)
            assert_memory_equal(&frame->pixels[pixel / frame->width * frame->stride + pixel % frame->width], &color,
                                sizeof color);
    }
    wk_renderer_destroy(renderer);
}

TEST(an_overlay_at_its_own_size_is_copied_exactly) {
    enum { WIDTH = 301, HEIGHT = 47 };
    wk_rng rng = {5};
    wk_color *texels = WK_NEW(wk_color, WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        texels[i] = (wk_color){(uint8_t)wk_rng_below(&rng, 256), i % 2 * 255, 0, 255};
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){WIDTH, HEIGHT, texels});
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (int nearest = 0; nearest < 2; nearest++) {
        const wk_scene scene = {.overlay = &(wk_overlay_quad){9, 30, WIDTH, HEIGHT, texture, .nearest = nearest}, 1};
        const wk_frame *frame = wk_renderer_draw(renderer, &scene, 320, 80);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_in_range(color_distance(pixel_at(frame, 9 + i % WIDTH, 30 + i / WIDTH), texels[i]), 0,
                            nearest ? 0 : 2);
    }
    wk_renderer_destroy(renderer);
    wk_texture_destroy(texture);
    free(texels);
}

RUN_TESTS(cmocka_unit_test(descriptions_out_of_range_are_refused), cmocka_unit_test(empty_meshes_draw_nothing),
          cmocka_unit_test(a_face_may_have_many_corners_and_straight_ones), cmocka_unit_test(wild_geometry_is_survived),
          cmocka_unit_test(frames_of_any_size_are_filled),
          cmocka_unit_test(an_overlay_at_its_own_size_is_copied_exactly))
