// What colour each pixel gets.
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

#define SIDE 64 // Of the largest sky face.

/// The west side of a thing due east, which is drawn as a face, as large triangles and as small ones in turn.
static void check_surface(wk_material material, wk_instance instance, wk_color wanted) {
    wk_mesh *meshes[] = {box_mesh(false), ball_mesh(30, false), ball_mesh(30, false)};
    for (int i = 0; i < 3; i++) {
        instance.mesh = meshes[i];
        instance.materials = &material;
        instance.material_count = 1;
        instance.scale = i == 1 ? 1000 : 20;
        instance.origin = wk_vec(instance.scale + 6, 0, 0);
        assert_color(draw_middle((wk_scene){.instances = &instance, .instance_count = 1}),
                     {wanted.r, wanted.g, wanted.b});
        wk_mesh_destroy(meshes[i]);
    }
}

TEST(colour_is_diffuse_times_sun_plus_emissive) {
    wk_texture *diffuse = plain_texture((wk_color){200, 100, 40, 255}),
               *emissive = plain_texture((wk_color){0, 20, 240, 255});
    // Facing west, the sun gives 0.35 + 0.65 / 2.
    check_surface((wk_material){diffuse}, (wk_instance){}, (wk_color){135, 68, 27});
    check_surface((wk_material){diffuse, emissive}, (wk_instance){}, (wk_color){135, 88, 255});
    check_surface((wk_material){diffuse, .glow = {10, 0, 0, 255}, .unlit = true}, (wk_instance){},
                  (wk_color){210, 100, 40});
    check_surface((wk_material){diffuse, .color = {255, 128, 255, 255}, .unlit = true},
                  (wk_instance){.tint = {128, 255, 255, 255}}, (wk_color){100, 50, 40});
    check_surface((wk_material){diffuse},
                  (wk_instance){.own_light = true, .light = {{0.5f, 0, 0}, {0, 2, 0}, {-1, 0, 0}}},
                  (wk_color){100, 200, 0});
    wk_texture_destroy(diffuse);
    wk_texture_destroy(emissive);
}

TEST(alpha_mixes_in_the_team_colour) {
    wk_texture *diffuse = plain_texture((wk_color){200, 0, 0, 64});
    check_surface((wk_material){diffuse, .unlit = true, .team_color = true}, (wk_instance){.team = {0, 0, 200}},
                  (wk_color){50, 0, 150});
    wk_texture_destroy(diffuse);
}

TEST(filters_blend_or_do_not_and_textures_repeat_or_clamp) {
    const wk_color texels[3] = {{0, 0, 0, 255}, {240, 240, 240, 255}, {120, 120, 120, 255}};
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){.width = 3, .height = 1, .pixels = texels});
    const wk_color white = {255, 255, 255, 255};
    const wk_colored_vertex wall[] = {
        {{10, 10, -50}, 0, 0, white}, {{10, -20, 0}, 2, 0, white}, {{10, 10, 50}, 0, 0, white}};
    wk_triangle_list list = {wall, 3, {texture}};
    const wk_scene scene = {.triangle_lists = &list, .triangle_list_count = 1};
    // A texel is 16 pixels wide, and pixel 11 is 3.5 pixels past the middle of the first.
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 11, 32), {52, 52, 52});
    assert_color(draw_pixel(&scene, WK_FILTER_NEAREST, 11, 32), {0, 0, 0});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 47, 32), {64, 64, 64});
    assert_color(draw_pixel(&scene, WK_FILTER_NEAREST, 50, 32), {0, 0, 0});
    list.material.clamp = true;
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 0, 32), {0, 0, 0});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 50, 32), {120, 120, 120});
    wk_texture_destroy(texture);
}

TEST(distant_ground_is_mip_mapped_and_near_ground_is_in_perspective) {
    wk_color squares[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        squares[i] = i % 16 < 8 ? RED : BLUE;
    wk_rng rng = {1};
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){.width = 16, .height = 16, .pixels = squares});
    wk_texture *unlit = plain_texture((wk_color){WK_LIGHTMAP_ONE, WK_LIGHTMAP_ONE, WK_LIGHTMAP_ONE, 255});
    wk_heightfield *field = hills(&rng, 65, 65, 64, 0);
    const wk_terrain_instance ground = {field, {0, -2048, -40}, {{texture, 100}}, .lightmap = unlit};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    const wk_frame *frame = wk_renderer_draw(renderer, &(wk_scene){.terrains = &ground, .terrain_count = 1}, 400, 400);
    assert_color(pixel_at(frame, 200, 204), {128, 0, 128});
    for (int y = 240; y < 400; y++) {
        const float place = fmodf(40 * 200 / ((float)y + 0.5f - 200), 100);
        if (fabsf(fmodf(place, 50) - 25) < 15)
            assert_color(pixel_at(frame, 123, y), {place < 50 ? 255 : 0, 0, place < 50 ? 0 : 255});
    }
    wk_renderer_destroy(renderer);
    wk_heightfield_destroy(field);
    wk_texture_destroy(unlit);
    wk_texture_destroy(texture);
}

/// Each texel's colour is its direction.
static wk_texture *compass_face(wk_sky_face face, int size) {
    wk_color texels[SIDE * SIDE];
    wk_vec3 axes[3];
    wk_sky_face_axes(face, axes);
    for (int i = 0; i < size * size; i++) {
        const int column = i % size, row = i / size;
        const float s = (2.0f * (float)column + 1) / (float)size - 1, t = 1 - (2.0f * (float)row + 1) / (float)size;
        const wk_vec3 ray = wk_scale(wk_normalize(wk_along(wk_along(axes[2], axes[0], s), axes[1], t)), 100);
        texels[i] = (wk_color){(uint8_t)(128.5f + ray.x), (uint8_t)(128.5f + ray.y), (uint8_t)(128.5f + ray.z), 255};
    }
    return wk_texture_create(&(wk_texture_desc){.width = size, .height = size, .pixels = texels, .no_mips = true});
}

TEST(the_sky_has_no_seams_whatever_its_faces_sizes) {
    wk_texture *faces[WK_SKY_FACES];
    wk_sky_layer sky = {.rotation.yaw = 90};
    for (int face = 0; face < WK_SKY_FACES; face++)
        sky.faces[face] = faces[face] = compass_face(face, SIDE - 3 * face);
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (int turn = 0; turn < 16; turn++) {
        const wk_scene scene = {
            .camera.angles = {45.0f * (float)(turn % 5 - 2), 45.0f * (float)turn}, .skies = &sky, .sky_count = 1};
        const wk_frame *frame = wk_renderer_draw(renderer, &scene, 151, 99);
        const wk_view view = wk_view_of(&scene.camera, 151, 99);
        for (int y = 0; y < 99; y++)
            for (int x = 0; x < 151; x++) {
                const wk_vec3 ray =
                    wk_scale(wk_normalize(wk_view_unproject(&view, (float)x + 0.5f, (float)y + 0.5f, 1)), 100);
                assert_color(pixel_at(frame, x, y),
                             {(uint8_t)(128.5f + ray.y), (uint8_t)(128.5f - ray.x), (uint8_t)(128.5f + ray.z)});
            }
    }
    wk_renderer_destroy(renderer);
    for (int face = 0; face < WK_SKY_FACES; face++)
        wk_texture_destroy(faces[face]);
}

TEST(sky_layers_blend_and_cover_and_sky_faces_hide) {
    wk_texture *white = plain_texture((wk_color){255, 255, 255, 255});
    wk_mesh *box = box_mesh(false);
    wk_sky_layer skies[2] = {{{white, white, white, white, white, white}, BLUE}};
    skies[1] = skies[0];
    skies[1].color = (wk_color){255, 0, 0, 51};
    const wk_instance things[2] = {
        {box, &(wk_material){.color = GREEN, .unlit = true}, 1, .origin = {300, 0, 0}, .scale = 50},
        {box, &(wk_material){.mode = WK_DRAW_SKY}, 1, .origin = {100, 0, 0}, .scale = 50}};
    wk_scene scene = {.skies = skies, .sky_count = 2, .instances = things};
    assert_color(draw_middle(scene), {51, 0, 204});
    scene.instance_count = 1;
    assert_color(draw_middle(scene), {0, 255, 0});
    skies[1].distance = 200;
    assert_color(draw_middle(scene), {51, 204, 0});
    scene.instance_count = 2;
    assert_color(draw_middle(scene), {51, 0, 204});
    skies[0].faces[WK_SKY_DN] = nullptr;
    scene.background = (wk_color){0, 100, 0};
    assert_color(draw_middle(scene), {51, 80, 0});
    wk_mesh_destroy(box);
    wk_texture_destroy(white);
}

TEST(blended_things_go_far_to_near_and_the_overlay_goes_last) {
    const wk_billboard panes[] = {
        {{50, 0, 0}, {0, -9, 0}, {0, 0, 9}, .color = {255, 0, 0, 128}, .mode = WK_DRAW_BLENDED},
        {{90, 0, 0}, {0, -9, 0}, {0, 0, 9}, .color = {0, 0, 200, 255}, .mode = WK_DRAW_BLENDED},
        {{20, 0, 0}, {0, -9, 0}, {0, 0, 9}, .color = {0, 100, 0, 128}, .mode = WK_DRAW_ADDITIVE}};
    wk_scene scene = {.billboards = panes, .billboard_count = 3};
    assert_color(draw_middle(scene), {128, 50, 100});
    scene.overlay = &(wk_overlay_quad){32, 32, 1, 1, .color = {0, 0, 0, 128}};
    scene.overlay_count = 1;
    assert_color(draw_middle(scene), {64, 25, 50});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 33, 32), {128, 50, 100});
    assert_color(draw_pixel(&scene, WK_FILTER_BILINEAR, 32, 31), {128, 50, 100});
}

TEST(only_the_highlighted_id_is_brighter) {
    const wk_billboard sprite = {{50, 0, 0}, {0, -9, 0}, {0, 0, 9}, .color = {100, 100, 100, 255}, .id = 4};
    assert_int_equal(draw_middle((wk_scene){.billboards = &sprite, .billboard_count = 1, .highlight = 5}).r, 100);
    assert_in_range(draw_middle((wk_scene){.billboards = &sprite, .billboard_count = 1, .highlight = 4}).r, 120, 255);
}

RUN_TESTS(cmocka_unit_test(colour_is_diffuse_times_sun_plus_emissive), cmocka_unit_test(alpha_mixes_in_the_team_colour),
          cmocka_unit_test(filters_blend_or_do_not_and_textures_repeat_or_clamp),
          cmocka_unit_test(distant_ground_is_mip_mapped_and_near_ground_is_in_perspective),
          cmocka_unit_test(the_sky_has_no_seams_whatever_its_faces_sizes),
          cmocka_unit_test(sky_layers_blend_and_cover_and_sky_faces_hide),
          cmocka_unit_test(blended_things_go_far_to_near_and_the_overlay_goes_last),
          cmocka_unit_test(only_the_highlighted_id_is_brighter))
