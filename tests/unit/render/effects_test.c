// Lightmaps, point lights, fog, terrain layers, vertex colours and poses.
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

static const wk_material grey = {.color = {100, 100, 100, 255}};

TEST(lightmaps_brighten_darken_and_follow_updates) {
    const wk_color texels[4] = {{64, 128, 255, 255}, {64, 128, 255, 255}, {64, 128, 255, 255}, {64, 128, 255, 255}};
    wk_texture *lightmap = wk_texture_create(&(wk_texture_desc){2, 2, texels, .no_mips = true});
    wk_mesh *box = box_mesh(false);
    const wk_instance wall = {box, &grey, 1, (const wk_texture *[]){lightmap}, 1, .origin = {200, 0, 0}, .scale = 100};
    const wk_scene scene = {.instances = &wall, .instance_count = 1};
    assert_color(draw_middle(scene), {50, 100, 199});
    // This texel is at the top right.
    wk_texture_update(lightmap, 0, 1, 1, 1, &(wk_color){0, 0, 0, 255});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, PROBE_SIDE - 4, 4), {0, 0, 0});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 4, 4), {50, 100, 199});
    assert_in_range(draw_middle(scene).g, 72, 78);
    wk_mesh_destroy(box);
    wk_texture_destroy(lightmap);
}

TEST(sparse_light_in_a_large_frame_agrees_with_a_small_frame) {
    enum { SMALL = 128, TIMES = 7, LARGE = SMALL * TIMES };
    wk_rng rng = {4};
    wk_texture *lightmap = noise_texture(&rng, 4, 4);
    wk_mesh *box = box_mesh(false);
    wk_heightfield *field = hills(&rng, 9, 9, 25, 0);
    const wk_instance wall = {box, &grey, 1, (const wk_texture *[]){lightmap}, 1, .origin = {180, 0, 0}, .scale = 100};
    const wk_terrain_instance ground = {field, {-100, -100, -80}, .lightmap = lightmap, .tint = grey.color};
    const wk_scene scenes[2] = {{.instances = &wall, 1}, {.camera.angles.pitch = 90, .terrains = &ground, 1}};
    wk_renderer *small = wk_renderer_create(nullptr);
    for (int i = 0; i < 4; i++) {
        wk_renderer *large = wk_renderer_create(&(wk_render_options){.filter = i % 2});
        const wk_frame *exact = wk_renderer_draw(small, &scenes[i / 2], SMALL, SMALL),
                       *sparse = wk_renderer_draw(large, &scenes[i / 2], LARGE, LARGE);
        for (int y = 0; y < SMALL; y++)
            for (int x = 0; x < SMALL; x++)
                assert_in_range(color_distance(pixel_at(exact, x, y),
                                               pixel_at(sparse, x * TIMES + TIMES / 2, y * TIMES + TIMES / 2)),
                                0, 4);
        wk_renderer_destroy(large);
    }
    wk_renderer_destroy(small);
    wk_heightfield_destroy(field);
    wk_mesh_destroy(box);
    wk_texture_destroy(lightmap);
}

TEST(point_lights_fall_off_to_their_radius) {
    wk_mesh *meshes[2] = {box_mesh(false), ball_mesh(40, false)};
    for (int i = 0; i < 2; i++) {
        const wk_instance thing = {meshes[i], &grey, 1, .origin = {150, 0, 0}, .scale = 50, .own_light = true};
        wk_point_light light = {{50, 0, 0}, 100, {2, 1, 0}};
        const wk_scene scene = {.instances = &thing, .instance_count = 1, .lights = &light, .light_count = 1};
        assert_color(draw_middle(scene), {112, 56, 0});
        light.radius = 49;
        assert_color(draw_middle(scene), {0, 0, 0});
        wk_mesh_destroy(meshes[i]);
    }
}

TEST(fog_grows_with_depth_and_a_fade_covers_all_but_the_overlay) {
    wk_billboard card = {{150, 0, 0}, {0, -9, 0}, {0, 0, 9}, .color = RED};
    wk_scene scene = {.fog = {BLUE, 100, 300}, .background = GREEN, .billboards = &card, .billboard_count = 1};
    assert_color(draw_middle(scene), {191, 0, 64});
    card.mode = WK_DRAW_ADDITIVE;
    assert_color(draw_middle(scene), {191, 255, 0});
    scene.billboard_count = 0;
    scene.fog.covers_sky = true;
    assert_color(draw_middle(scene), {0, 0, 255});
    scene.fade = (wk_color){255, 0, 0, 51};
    assert_color(draw_middle(scene), {51, 0, 204});
    scene.overlay = &(wk_overlay_quad){0, 0, PROBE_SIDE, PROBE_SIDE, .color = GREEN};
    scene.overlay_count = 1;
    assert_color(draw_middle(scene), {0, 255, 0});
}

TEST(terrain_layers_lie_over_each_other_in_turn) {
    wk_rng rng = {1};
    wk_heightfield *field = hills(&rng, 9, 9, 25, 0);
    const wk_color shares[2] = {{0, 0, 0, 255}, {255, 102, 0, 255}};
    wk_texture *textures[] = {plain_texture(RED), plain_texture(GREEN), plain_texture(BLUE),
                              plain_texture((wk_color){128, 128, 128, 255}),
                              wk_texture_create(&(wk_texture_desc){1, 2, shares, .no_mips = true})};
    const wk_terrain_instance ground = {
        field, {}, {{textures[0], 50}, {textures[1], 50}, {textures[2], 50}}, textures[4], textures[3]};
    wk_scene scene = {.camera = {{100, 1, 10}, {90}}, .terrains = &ground, .terrain_count = 1};
    assert_color(draw_middle(scene), {254, 1, 0});
    scene.camera.origin.y = 100;
    assert_color(draw_middle(scene), {102, 102, 51});
    scene.camera.origin.y = 199.9f;
    assert_color(draw_middle(scene), {0, 153, 102});
    for (size_t i = 0; i < WK_COUNT(textures); i++)
        wk_texture_destroy(textures[i]);
    wk_heightfield_destroy(field);
}

TEST(vertex_colours_multiply) {
    wk_mesh *ball = ball_mesh(30, true);
    for (int near = 0; near < 2; near++) {
        const float scale = near ? 1000 : 20;
        const wk_instance thing = {ball, &(wk_material){.color = {200, 200, 200, 255}, .unlit = true}, 1,
                                   .origin = {scale + 6, 0, 0}, .scale = scale};
        assert_color(draw_middle((wk_scene){.instances = &thing, .instance_count = 1}), {100, 200, 100});
    }
    wk_mesh_destroy(ball);
}

TEST(bones_move_vertices_even_from_out_of_view) {
    wk_mesh *ball = ball_mesh(12, false);
    const wk_skin_matrix bones[2] = {{{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 30}}},
                                     {{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 30}}}};
    const wk_instance placed = {ball, &grey, 1, .origin = {40, 0, 0}, .angles.yaw = 90, .scale = 20};
    wk_instance posed = {ball, &grey, 1, .bones = bones, .bone_count = 2, .origin = {40, 0, -600}, .scale = 20};
    const wk_scene scenes[2] = {{.instances = &placed, .instance_count = 1},
                                {.instances = &posed, .instance_count = 1}};
    for (int i = 20; i < 44; i += 3)
        assert_in_range(color_distance(draw_pixel(&scenes[0], 0, i, i), draw_pixel(&scenes[1], 0, i, i)), 0, 1);
    assert_in_range(draw_middle(scenes[1]).r, 60, 75);
    // Without its bone the upper half stays at rest, far below.
    posed.bone_count = 1;
    assert_int_equal(draw_pixel(&scenes[1], 0, PROBE_SIDE / 2, 24).r, 0);
    wk_mesh_destroy(ball);
}

TEST(a_higher_layer_wins_in_one_plane) {
    wk_mesh *box = box_mesh(false);
    wk_instance walls[2] = {
        {box, &(wk_material){.color = RED, .unlit = true}, 1, .origin = {900, 0, 0}, .scale = 300},
        {box, &(wk_material){.color = GREEN, .unlit = true}, 1, .origin = {700, 0, 0}, .scale = 100}};
    for (int winner = 0; winner < 2; winner++) {
        walls[winner].layer = 1 + winner;
        assert_color(draw_middle((wk_scene){.camera.angles = {3, 2}, .instances = walls, .instance_count = 2}),
                     {winner ? 0 : 255, winner ? 255 : 0, 0});
    }
    wk_mesh_destroy(box);
}

RUN_TESTS(cmocka_unit_test(lightmaps_brighten_darken_and_follow_updates),
          cmocka_unit_test(sparse_light_in_a_large_frame_agrees_with_a_small_frame),
          cmocka_unit_test(point_lights_fall_off_to_their_radius),
          cmocka_unit_test(fog_grows_with_depth_and_a_fade_covers_all_but_the_overlay),
          cmocka_unit_test(terrain_layers_lie_over_each_other_in_turn), cmocka_unit_test(vertex_colours_multiply),
          cmocka_unit_test(bones_move_vertices_even_from_out_of_view),
          cmocka_unit_test(a_higher_layer_wins_in_one_plane))
