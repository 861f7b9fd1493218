// Which thing each pixel shows, and how far away it is.
#include "base/memory.h"
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

#define WIDTH 300
#define HEIGHT 170
#define BALLS 40

static const wk_material white[6] = {{.unlit = true}, {.unlit = true}, {.unlit = true},
                                     {.unlit = true}, {.unlit = true}, {.unlit = true}};

static wk_camera random_camera(wk_rng *rng, float reach) {
    wk_camera camera = {};
    for (int i = 0; i < 3; i++) {
        camera.origin = wk_vec(camera.origin.y, camera.origin.z, wk_rng_between(rng, -reach, reach));
        camera.angles = (wk_angles){camera.angles.yaw, camera.angles.roll, wk_rng_between(rng, -180, 180)};
    }
    return camera;
}

static int count_pixels(const wk_frame *frame, wk_color color) {
    int count = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            count += color_distance(pixel_at(frame, x, y), color) <= 1;
    return count;
}

/// From anywhere inside, every pixel is covered; added light shows that none is covered twice.
static void check_enclosure(wk_mesh *mesh, wk_draw_mode mode) {
    const wk_color grey = {100, 100, 100, 255};
    wk_material materials[6];
    for (int i = 0; i < 6; i++)
        materials[i] = (wk_material){.color = grey, .mode = mode, .unlit = true, .two_sided = true};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    wk_rng rng = {1};
    for (int view = 0; view < 25; view++) {
        const wk_instance instance = {
            .mesh = mesh, .materials = materials, .material_count = 6, .scale = 30.0f * (float)(1 + view * view)};
        const wk_scene scene = {
            .camera = random_camera(&rng, instance.scale * 0.35f), .instances = &instance, .instance_count = 1};
        assert_int_equal(count_pixels(wk_renderer_draw(renderer, &scene, WIDTH, HEIGHT), grey), WIDTH * HEIGHT);
    }
    wk_renderer_destroy(renderer);
}

TEST(closed_meshes_have_no_cracks_and_no_overlaps) {
    wk_mesh *meshes[] = {ball_mesh(4, false), ball_mesh(12, false), ball_mesh(70, false), box_mesh(true)};
    for (size_t i = 0; i < WK_COUNT(meshes); i++) {
        check_enclosure(meshes[i], WK_DRAW_OPAQUE);
        check_enclosure(meshes[i], WK_DRAW_ADDITIVE);
        wk_mesh_destroy(meshes[i]);
    }
}

/// The depth at which a ray meets a ball grown by `margin`, or INFINITY.
static float depth_of_ball(const wk_instance *ball, wk_vec3 eye, wk_vec3 ray, float margin) {
    const wk_vec3 offset = wk_sub(ball->origin, eye);
    const float middle = wk_dot(offset, ray) / wk_dot(ray, ray), radius = ball->scale * margin;
    const wk_vec3 miss = wk_along(offset, ray, -middle);
    const float squared = (radius * radius - wk_dot(miss, miss)) / wk_dot(ray, ray);
    return squared > 0 && middle > 0 ? middle - sqrtf(squared) : INFINITY;
}

/// How far, in radii, the drawn ball may be from a true one: its facets, and a fifth of a pixel for a coarser mesh.
static float slack_of(const wk_instance *ball, const wk_view *view) {
    return 0.003f + 0.2f * wk_length(ball->origin) / view->focal_x / ball->scale;
}

TEST(the_nearest_thing_wins_as_a_ray_cast_says) {
    wk_mesh *mesh = ball_mesh(40, false);
    wk_renderer *renderer = wk_renderer_create(nullptr);
    wk_rng rng = {2};
    wk_instance balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        const wk_camera place = random_camera(&rng, 1);
        balls[i] = (wk_instance){mesh,
                                 white,
                                 1,
                                 .origin = wk_scale(wk_normalize(place.origin), 150.0f + 15.0f * (float)i),
                                 .angles = place.angles,
                                 .scale = wk_rng_between(&rng, 10, 120),
                                 .id = i + 1};
    }
    for (int turn = 0; turn < 4; turn++) {
        const wk_scene scene = {.camera = random_camera(&rng, 5), .instances = balls, .instance_count = BALLS};
        const wk_view view = wk_view_of(&scene.camera, WIDTH, HEIGHT);
        wk_renderer_draw(renderer, &scene, WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i += 3) {
            const int x = i % WIDTH, y = i / WIDTH;
            const wk_vec3 ray = wk_sub(wk_view_unproject(&view, (float)x + 0.5f, (float)y + 0.5f, 1), view.eye);
            const wk_pixel_hit hit = wk_renderer_pick(renderer, x, y);
            for (int ball = 0; ball < BALLS; ball++)
                assert_true(hit.depth <= depth_of_ball(&balls[ball], view.eye, ray, 1 - slack_of(&balls[ball], &view)));
            if (hit.id)
                assert_float_equal(wk_distance(hit.position, balls[hit.id - 1].origin) / balls[hit.id - 1].scale, 1,
                                   slack_of(&balls[hit.id - 1], &view));
            else
                assert_true(isinf(hit.depth));
        }
    }
    wk_renderer_destroy(renderer);
    wk_mesh_destroy(mesh);
}

TEST(a_sprite_is_picked_only_where_it_is_solid) {
    const wk_color halves[2] = {{255, 0, 0, 255}, {255, 0, 0, 0}};
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){.width = 2, .height = 1, .pixels = halves});
    wk_mesh *box = box_mesh(false);
    const wk_instance wall = {box, white, 6, .origin = {200, 0, 0}, .scale = 50, .id = 1};
    const wk_billboard sprites[] = {{{100, 0, 0}, {0, -20, 0}, {0, 0, 20}, texture, .mode = WK_DRAW_MASKED, .id = 2},
                                    {{400, 0, 0}, {0, -300, 0}, {0, 0, 20}, .mode = WK_DRAW_MASKED, .id = 3}};
    const wk_scene scene = {.instances = &wall, .instance_count = 1, .billboards = sprites, .billboard_count = 2};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    const wk_frame *frame = wk_renderer_draw(renderer, &scene, 200, 100);
    assert_int_equal(wk_renderer_pick(renderer, 90, 50).id, 2);
    assert_float_equal(wk_renderer_pick(renderer, 90, 50).depth, 100, 0.01f);
    assert_color(pixel_at(frame, 90, 50), {255, 0, 0});
    assert_int_equal(wk_renderer_pick(renderer, 110, 50).id, 1);
    assert_int_equal(wk_renderer_pick(renderer, 160, 50).id, 3);
    assert_int_equal(wk_renderer_pick(renderer, 5, 5).id, 0);
    assert_true(isinf(wk_renderer_pick(renderer, 200, 50).depth));
    wk_renderer_destroy(renderer);
    wk_mesh_destroy(box);
    wk_texture_destroy(texture);
}

TEST(the_near_plane_cuts_at_four_units) {
    wk_rng rng = {3};
    wk_heightfield *field = hills(&rng, 2, 2, 2000, 0);
    const wk_terrain_instance floor = {field, {-1000, -1000, -1}, .id = 9};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    wk_renderer_draw(renderer, &(wk_scene){.terrains = &floor, .terrain_count = 1}, 200, 200);
    // One unit below the eye, depth 4 is 25 pixels below the horizon.
    for (int y = 0; y < 200; y++)
        assert_int_equal(wk_renderer_pick(renderer, 70, y).id, y >= 100 && y < 125 ? 9 : 0);
    wk_renderer_destroy(renderer);
    wk_heightfield_destroy(field);
}

/// A bowl whose patches are anything from smooth to rough, so that neighbours are drawn with every pair of cell sizes.
static wk_heightfield *patchy_bowl(wk_rng *rng, int side, float cell_size) {
    float *heights = WK_NEW(float, side *side);
    for (int i = 0; i < side * side; i++) {
        const int x = i % side, y = i / side, east = x - side / 2, north = y - side / 2;
        wk_rng patch = {(uint64_t)((x + 4) / 16 * side + (y + 4) / 16)};
        const float roughness = wk_rng_between(&patch, 0, 1), steepness = 0.002f * (float)(x + y) / (float)side;
        heights[i] = steepness * (float)(east * east + north * north) +
                     (roughness > 0.6f ? wk_rng_between(rng, 0, 30) : 0) * roughness;
    }
    wk_heightfield *field = wk_heightfield_create(
        &(wk_heightfield_desc){.columns = side, .rows = side, .cell_size = cell_size, .heights = heights});
    free(heights);
    return field;
}

TEST(coarser_terrain_has_no_cracks) {
    enum { SIDE = 197, CELL = 16, MIDDLE = SIDE / 2 * CELL };
    wk_rng rng = {4};
    wk_heightfield *field = patchy_bowl(&rng, SIDE, CELL);
    const wk_terrain_instance ground = {field, {-MIDDLE, -MIDDLE}, .id = 9};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (int view = 0; view < 6; view++) {
        const wk_camera camera = {.origin = {0, 0, 200.0f + 100.0f * (float)view},
                                  .angles = {wk_rng_between(&rng, 75, 90), wk_rng_between(&rng, 0, 360)}};
        wk_renderer_draw(renderer, &(wk_scene){.camera = camera, .terrains = &ground, .terrain_count = 1}, 1920, 300);
        int holes = 0;
        for (int pixel = 0; pixel < 1920 * 300; pixel++)
            holes += isinf(wk_renderer_pick(renderer, pixel % 1920, pixel / 1920).depth) != 0;
        assert_int_equal(holes, 0);
    }
    wk_renderer_destroy(renderer);
    wk_heightfield_destroy(field);
}

TEST(a_crowded_tile_keeps_every_thing) {
    enum { ACROSS = 64, COUNT = ACROSS * ACROSS };
    wk_mesh *meshes[2] = {box_mesh(false), ball_mesh(12, false)};
    wk_instance *crowd = WK_NEW(wk_instance, COUNT);
    const wk_view view = wk_view_of(&(wk_camera){.fov = 10}, ACROSS, ACROSS);
    for (int i = 0; i < COUNT; i++) {
        const int x = i % ACROSS, y = i / ACROSS;
        const float depth = 1000 + (float)(i * 37 % 101);
        crowd[i] = (wk_instance){meshes[i % 2],
                                 white,
                                 6,
                                 .scale = 0.4f * depth / view.focal_x,
                                 .id = i + 1,
                                 .origin = wk_view_unproject(&view, (float)x + 0.5f, (float)y + 0.5f, depth),
                                 .tint = {(uint8_t)(x * 4), (uint8_t)(y * 4), 0, 255}};
    }
    wk_renderer *renderer = wk_renderer_create(nullptr);
    const wk_frame *frame = wk_renderer_draw(
        renderer, &(wk_scene){.camera.fov = 10, .instances = crowd, .instance_count = COUNT}, ACROSS, ACROSS);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(wk_renderer_pick(renderer, i % ACROSS, i / ACROSS).id, i + 1);
        assert_color(pixel_at(frame, i % ACROSS, i / ACROSS), {crowd[i].tint.r, crowd[i].tint.g, 0});
    }
    wk_renderer_destroy(renderer);
    free(crowd);
    wk_mesh_destroy(meshes[0]);
    wk_mesh_destroy(meshes[1]);
}

TEST(wild_numbers_spoil_only_their_own_thing) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 1e38f, -1e30f, 1e12f, 1e-30f, 0};
    wk_renderer *renderer = wk_renderer_create(nullptr);
    for (size_t i = 0; i < WK_COUNT(wild); i++) {
        fair *things = fair_create(i);
        for (int thing = 0; thing < FAIR_THINGS; thing++) {
            float *const targets[] = {&things->instances[thing].origin.x,   &things->instances[thing].scale,
                                      &things->instances[thing].angles.yaw, &things->billboards[thing].right.z,
                                      &things->vertices[thing].position.y,  &things->vertices[thing].u,
                                      &things->materials[thing].scroll_v};
            *targets[thing % WK_COUNT(targets)] = wild[i];
        }
        things->bones[1].m[0][1] = things->lights[0].radius = things->lights[1].color.x = things->overlay[0].width =
            wild[i];
        things->skies[1].distance = things->terrain.layers[0].size = things->scene.fog.end = wild[i];
        things->overlay[3] = (wk_overlay_quad){0, 0, 4, 4, .color = GREEN};
        assert_color(pixel_at(wk_renderer_draw(renderer, &things->scene, 200, 120), 1, 1), {0, 255, 0});
        things->scene.camera.origin.x = things->scene.camera.fov = wild[i];
        assert_color(pixel_at(wk_renderer_draw(renderer, &things->scene, 200, 120), 1, 1), {0, 255, 0});
        fair_destroy(things);
    }
    wk_renderer_destroy(renderer);
}

RUN_TESTS(cmocka_unit_test(closed_meshes_have_no_cracks_and_no_overlaps),
          cmocka_unit_test(the_nearest_thing_wins_as_a_ray_cast_says),
          cmocka_unit_test(a_sprite_is_picked_only_where_it_is_solid),
          cmocka_unit_test(the_near_plane_cuts_at_four_units), cmocka_unit_test(coarser_terrain_has_no_cracks),
          cmocka_unit_test(a_crowded_tile_keeps_every_thing), cmocka_unit_test(wild_numbers_spoil_only_their_own_thing))
