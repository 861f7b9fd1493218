/// The integer back end beside the tiled one.
#include "base/memory.h"
#include "props.h"
#include "support/test.h"

enum { WIDTH = 320, HEIGHT = 200, BLOCK = 4 };

/// By PSNR after averaging blocks of pixels, and by ids and depths.
static void assert_alike(const wk_scene *scene, wk_render_options options) {
    wk_renderer *tiled = wk_renderer_create(&(wk_render_options){.filter = options.filter, .threads = 1});
    options.backend = WK_BACKEND_FIXED;
    wk_renderer *fixed = wk_renderer_create(&options);
    const wk_frame *expected = wk_renderer_draw(tiled, scene, WIDTH, HEIGHT),
                   *got = wk_renderer_draw(fixed, scene, WIDTH, HEIGHT);
    double squares = 0, same = 0;
    for (int block = 0; block < WIDTH * HEIGHT / (BLOCK * BLOCK); block++) {
        wk_vec3 error = {};
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            const int x = block % (WIDTH / BLOCK) * BLOCK + i % BLOCK, y = block / (WIDTH / BLOCK) * BLOCK + i / BLOCK;
            const wk_color a = pixel_at(expected, x, y), b = pixel_at(got, x, y);
            error = wk_add(error, wk_vec(a.r - b.r, a.g - b.g, a.b - b.b));
            const wk_pixel_hit there = wk_renderer_pick(tiled, x, y), here = wk_renderer_pick(fixed, x, y);
            same += there.id == here.id && (there.depth == here.depth || fabsf(there.depth / here.depth - 1) < 0.05f);
        }
        squares += wk_dot(error, error) / (3 * BLOCK * BLOCK);
    }
    wk_renderer_destroy(tiled);
    wk_renderer_destroy(fixed);
    assert_in_range((int)(10 * log10(255.0 * 255 * WIDTH * HEIGHT / (squares + 1))), 28, 200);
    assert_in_range((int)(100 * same / (WIDTH * HEIGHT)), 96, 100);
}

TEST(scenes_with_everything_look_alike) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        fair *made = fair_create(seed);
        // Brushes never clamp, and the tiled back end moves their coordinates by whole repeats.
        for (size_t i = 0; i < WK_COUNT(made->materials); i++)
            made->materials[i].clamp = false;
        assert_alike(&made->scene,
                     (wk_render_options){.filter = seed % 2, .no_dither = seed == 3, .sort_all = seed == 4});
        fair_destroy(made);
    }
}

TEST(terrain_is_right_at_any_angle_and_at_the_edge_of_the_world) {
    wk_rng rng = {5};
    wk_heightfield *field = hills(&rng, 65, 49, 32, 200);
    wk_texture *ground = noise_texture(&rng, 16, 16);
    const wk_terrain_instance terrain = {field, {129000, -131000, 100000}, {{ground, 512}}, .id = 7};
    const wk_camera cameras[] = {
        {{900, 700, 400}, {0, 20}},    {{900, 700, 400}, {45, 135}},     {{900, 700, 900}, {90, 0}},
        {{900, 700, 300}, {-20, 270}}, {{900, 700, 400}, {30, 77, 100}}, {{-700, -300, 600}, {15, 30, 180}},
    };
    for (size_t i = 0; i < WK_COUNT(cameras); i++) {
        wk_scene scene = {cameras[i], .background = BLUE, .terrains = &terrain, .terrain_count = 1};
        scene.camera.origin = wk_add(scene.camera.origin, terrain.origin);
        assert_alike(&scene, (wk_render_options){});
    }
    wk_texture_destroy(ground);
    wk_heightfield_destroy(field);
}

TEST(a_paletted_room_has_no_cracks_and_takes_light_tint_and_fog) {
    wk_rng rng = {6};
    wk_color palette[256], pixels[64];
    uint8_t indices[64];
    for (int i = 0; i < 256; i++)
        palette[i] = (wk_color){i, 255 - i, 128 + i / 2, 255};
    for (int i = 0; i < 64; i++)
        pixels[i] = palette[indices[i] = (uint8_t)wk_rng_below(&rng, 256)];
    wk_texture *wall = wk_texture_create(&(wk_texture_desc){8, 8, pixels, .indices = indices, .palette = palette});
    wk_texture *light = plain_texture((wk_color){160, 90, 60, 255});
    wk_mesh *room = box_mesh(true);
    const wk_material one = {wall, .color = {255, 255, 160, 255}}, materials[] = {one, one, one, one, one, one};
    const wk_instance instance = {room, materials, 6, (const wk_texture *[]){light}, 1, .scale = 300, .id = 1};
    wk_renderer *fixed = wk_renderer_create(&(wk_render_options){WK_BACKEND_FIXED});
    for (int turn = 0; turn < 6; turn++) {
        // Some of these stand against a wall.
        const wk_scene scene = {
            {{turn * 58.0f, 0, -turn * 58.0f}, {wk_rng_between(&rng, -90, 90), wk_rng_between(&rng, 0, 360)}},
            .fog = {{20, 40, 200, 200}, 50, 700},
            .instances = &instance,
            .instance_count = 1};
        assert_alike(&scene, (wk_render_options){.filter = turn % 2});
        wk_renderer_draw(fixed, &scene, WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(wk_renderer_pick(fixed, i % WIDTH, i / WIDTH).id, 1);
    }
    wk_renderer_destroy(fixed);
    wk_mesh_destroy(room);
    wk_texture_destroy(light);
    wk_texture_destroy(wall);
}

/// The red halfway across the screen of a receding triangle that is red only at its far corner.
static int red_halfway(wk_shading shading, int forced) {
    const wk_color black = {0, 0, 0, 255};
    const wk_colored_vertex vertices[] = {
        {{10, 8, 5}, .color = black}, {{10, 8, -5}, .color = black}, {{70, -56, 0}, .color = RED}};
    wk_texture *halves = wk_texture_create(&(wk_texture_desc){2, 1, (const wk_color[]){RED, black}, .no_mips = true});
    const wk_triangle_list list = {vertices, 3, {halves, .shading = shading, .two_sided = true, .clamp = true}};
    wk_renderer *fixed =
        wk_renderer_create(&(wk_render_options){WK_BACKEND_FIXED, .shading = forced, .no_dither = true});
    const wk_scene scene = {.triangle_lists = &list, .triangle_list_count = 1};
    const int red = pixel_at(wk_renderer_draw(fixed, &scene, WIDTH, HEIGHT), WIDTH / 2, HEIGHT / 2).r;
    wk_renderer_destroy(fixed);
    wk_texture_destroy(halves);
    return red;
}

TEST(each_shading_mode_interpolates_in_its_own_way) {
    // An eighth of the way along the surface. Untextured modes paint the texture's average, which is half red.
    const int expected[] = {[WK_SHADE_TEXTURED] = 255 / 8,
                            [WK_SHADE_SOLID] = 128 / 3,
                            [WK_SHADE_GOURAUD] = 128 / 2,
                            [WK_SHADE_PERSPECTIVE_GOURAUD] = 128 / 8};
    for (int shading = 0; shading < 4; shading++) {
        assert_in_range(red_halfway(shading, 0), expected[shading] - 4, expected[shading] + 4);
        assert_int_equal(red_halfway(3 - shading, 1 + shading), red_halfway(shading, 0));
    }
}

RUN_TESTS(cmocka_unit_test(scenes_with_everything_look_alike),
          cmocka_unit_test(terrain_is_right_at_any_angle_and_at_the_edge_of_the_world),
          cmocka_unit_test(a_paletted_room_has_no_cracks_and_takes_light_tint_and_fog),
          cmocka_unit_test(each_shading_mode_interpolates_in_its_own_way))
