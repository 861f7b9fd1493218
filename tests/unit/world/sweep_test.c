#include "base/random.h"
#include "levels.h"
#include "world/shadow.h"
#include "world/sweep.h"

static const wk_box point = {}, cube = {{-16, -16, -16}, {16, 16, 16}};

static wk_level *hills(void) {
    wk_buffer text = {};
    wk_print(&text, WORLDSPAWN);
    wk_write_entity(&text, "env_terrain", "\"heightmap\" \"hills\" \"origin\" \"-1024 -1024 100\"\n");
    wk_write_entity(&text, "env_terrain", "\"heightmap\" \"absent\"\n");
    wk_level *level = wk_finish_level(&text);
    wk_add_hills(level);
    return level;
}

static wk_vec3 random_point(wk_rng *rng, float reach) {
    const float x = wk_rng_between(rng, -reach, reach), y = wk_rng_between(rng, -reach, reach);
    return wk_vec(x, y, wk_rng_between(rng, -reach, reach));
}

TEST(sweeps_stop_just_short) {
    wk_buffer text = wk_write_floor();
    wk_write_box(&text, wk_vec(-50, -50, 40), wk_vec(50, 50, 50), "clip");
    wk_level *level = wk_finish_level(&text);
    const wk_space space = {.level = level};
    const wk_vec3 above = {0, 0, 100}, below = {0, 0, -100};
    const wk_sweep_hit shot = wk_sweep(&space, above, below, point, WK_STOPS_SHOTS);
    assert_true(shot.end.z == WK_SWEEP_GAP && shot.normal.z == 1 && shot.fill == WK_FILL_SOLID && !shot.stuck);
    assert_float_equal(wk_sweep(&space, above, below, cube, WK_STOPS_WALKERS).end.z, 66 + WK_SWEEP_GAP, 1e-4);
    assert_true(wk_sweep(&space, wk_vec(0, 0, 15), above, cube, WK_STOPS_SHOTS).stuck);
    assert_true(wk_sweep(&space, wk_vec(0, 0, 16), wk_vec(99, 0, 16), cube, WK_STOPS_SHOTS).fraction == 1);
    wk_level_free(level);
}

TEST(nothing_slips_along_a_seam) {
    wk_buffer text = wk_write_floor();
    wk_write_box(&text, wk_vec(100, -50, 0), wk_vec(110, 0, 50), "a");
    wk_write_box(&text, wk_vec(100, 0, 0), wk_vec(110, 50, 50), "a");
    wk_level *level = wk_finish_level(&text);
    assert_true(wk_sweep(&(wk_space){level}, wk_vec(0, 0, 9), wk_vec(200, 0, 9), point, WK_STOPS_SHOTS).fraction <
                0.5f);
    assert_false(wk_light_reaches(level, wk_vec(0, 0, 9), wk_vec(200, 0, 9)));
    assert_int_equal(wk_fill_at(level, wk_vec(105, 0, 9)), WK_FILL_SOLID);
    wk_level_free(level);
}

TEST(obstacles_move_turn_and_can_be_ignored) {
    wk_buffer text = wk_write_floor();
    wk_write_entity(&text, "func_door", "");
    wk_write_box(&text, wk_vec(0, -2, 0), wk_vec(100, 2, 100), "door");
    wk_level *level = wk_finish_level(&text);
    const wk_obstacle obstacles[] = {
        {.id = 5, .model = wk_level_model(level, 1), .origin = {200, 0, 0}, .angles.yaw = 90},
        {.id = 6, .box = cube, .origin = {100, 50, 50}, .fill = WK_FILL_BODY}};
    wk_space space = {level, obstacles, 2};
    const wk_vec3 from = {0, 50, 50}, to = {400, 50, 50};
    assert_int_equal(wk_sweep(&space, from, to, cube, WK_STOPS_WALKERS).id, 6);
    assert_int_equal(wk_sweep(&space, obstacles[1].origin, to, cube, WK_STOPS_WALKERS).id, 5);
    assert_int_equal(wk_fill_in(&space, obstacles[1].origin, point), WK_FILL_BODY);
    space.ignore = 6;
    const wk_sweep_hit hit = wk_sweep(&space, from, to, cube, WK_STOPS_WALKERS);
    assert_float_equal(hit.end.x, 182, 0.05);
    assert_float_equal(hit.normal.x, -1, 1e-5);
    assert_true(wk_obstacle_touches(obstacles, wk_box_move(cube, wk_vec(190, 50, 50))));
    assert_false(wk_obstacle_touches(obstacles, wk_box_move(cube, wk_vec(250, 0, 50))));
    wk_level_free(level);
}

TEST(rays_land_on_the_terrain_at_its_height) {
    wk_level *level = hills();
    assert_int_equal(level->terrain_count, 1);
    const wk_terrain *terrain = level->terrains;
    wk_rng rng = {1};
    for (int i = 0; i < 2000; i++) {
        const wk_vec3 at = i ? random_point(&rng, 1024) : wk_vec(0, 0, 0);
        const float height = wk_terrain_height(terrain, at.x, at.y);
        const wk_sweep_hit hit =
            wk_sweep(&(wk_space){level}, wk_vec(at.x, at.y, 999), wk_vec(at.x, at.y, 0), point, WK_FILL_SOLID);
        assert_float_equal(hit.end.z, height, 0.6);
        assert_int_equal(wk_fill_at(level, wk_vec(at.x, at.y, height - 1)), WK_FILL_SOLID);
        assert_int_equal(wk_fill_at(level, hit.end), 0);
    }
    wk_level_free(level);
}

// A sweep must agree with testing the box at many places along its way.
static void check_sweep(const wk_space *space, wk_vec3 from, wk_vec3 to, wk_box box) {
    const wk_sweep_hit hit = wk_sweep(space, from, to, box, WK_FILL_SOLID);
    assert_int_equal(hit.stuck, wk_fill_in(space, from, box) != 0);
    if (hit.stuck)
        return;
    for (int i = 1; i <= 20; i++)
        assert_int_equal(wk_fill_in(space, wk_mix(from, hit.end, (float)i / 20), box), 0);
    if (hit.fraction < 1)
        assert_int_not_equal(wk_fill_in(space, hit.end, wk_box_grow(box, 1)), 0);
}

static wk_level *ramps(wk_rng *rng) {
    wk_buffer text = wk_write_floor();
    for (int i = 0; i < 200; i++) {
        const wk_vec3 low = random_point(rng, 900);
        wk_write_ramp(&text, low, wk_add(low, wk_add(random_point(rng, 100), wk_vec(110, 110, 110))));
    }
    return wk_finish_level(&text);
}

TEST(sweeps_agree_with_overlap_tests_and_shadow_rays) {
    wk_rng rng = {2};
    wk_level *levels[] = {hills(), ramps(&rng)};
    for (size_t which = 0; which < WK_COUNT(levels); which++) {
        const wk_space space = {levels[which]};
        int blocked = 0, disagreed = 0;
        for (int i = 0; i < 2000; i++) {
            const wk_vec3 from = random_point(&rng, 1000), to = random_point(&rng, 1000);
            check_sweep(&space, from, to, i % 2 ? cube : point);
            const bool clear = wk_sweep(&space, from, to, point, WK_FILL_SOLID).fraction == 1;
            blocked += !clear;
            disagreed += clear != wk_light_reaches(space.level, from, to);
        }
        assert_in_range(blocked, 200, 1800);
        assert_in_range(disagreed, 0, 2); // Only a sweep keeps a gap.
        wk_level_free(levels[which]);
    }
}

static bool sky_reaches(const wk_level *level, wk_vec3 from) {
    return wk_next_sky_reaches(level, from, wk_vec(0, 0, 1), &(int){-1});
}

TEST(sunlight_comes_through_the_sky_whatever_is_beyond) {
    wk_buffer text = wk_write_floor();
    wk_write_box(&text, wk_vec(-50, -50, 100), wk_vec(50, 50, 110), "sky1");
    wk_write_box(&text, wk_vec(-500, -500, 200), wk_vec(500, 500, 210), "roof");
    wk_write_box(&text, wk_vec(-900, -900, 50), wk_vec(900, 900, 60), "{fence");
    wk_level *level = wk_finish_level(&text);
    assert_true(sky_reaches(level, wk_vec(0, 0, 1)));
    assert_false(sky_reaches(level, wk_vec(200, 0, 1)));
    assert_true(sky_reaches(level, wk_vec(600, 0, 1)));
    wk_level_free(level);
}

TEST(the_shadow_key_overrules_the_class) {
    const char *const entities[][2] = {{"func_wall", ""},
                                       {"func_wall", "\"_shadow\" \"1\"\n"},
                                       {"func_detail", "\"_shadow\" \"-1\"\n"},
                                       {"func_detail", ""}};
    wk_buffer text = wk_write_floor();
    for (int i = 0; i < 4; i++) {
        wk_write_entity(&text, entities[i][0], entities[i][1]);
        wk_write_box(&text, wk_vec(i * 100, 0, 50), wk_vec(i * 100 + 50, 50, 60), "a");
    }
    wk_level *level = wk_finish_level(&text);
    for (int i = 0; i < 4; i++)
        assert_int_equal(sky_reaches(level, wk_vec(i * 100 + 9, 9, 1)), i % 2 == 0);
    wk_level_free(level);
}

TEST(a_wall_of_the_other_game_casts_no_shadow) {
    wk_buffer text = wk_write_floor();
    wk_write_entity(&text, "item_shells", "");
    for (int i = 0; i < 2; i++) {
        wk_write_entity(&text, "func_wall", i ? "\"_shadow\" \"1\" \"spawnflags\" \"2048\"\n" : "\"_shadow\" \"1\"\n");
        wk_write_box(&text, wk_vec(i * 100, 0, 50), wk_vec(i * 100 + 50, 50, 60), "a");
    }
    wk_level *level = wk_finish_level(&text);
    assert_false(sky_reaches(level, wk_vec(9, 9, 1)));
    assert_true(sky_reaches(level, wk_vec(109, 9, 1)));
    wk_level_free(level);
}

RUN_TESTS(cmocka_unit_test(a_wall_of_the_other_game_casts_no_shadow), cmocka_unit_test(sweeps_stop_just_short),
          cmocka_unit_test(nothing_slips_along_a_seam), cmocka_unit_test(obstacles_move_turn_and_can_be_ignored),
          cmocka_unit_test(rays_land_on_the_terrain_at_its_height),
          cmocka_unit_test(sweeps_agree_with_overlap_tests_and_shadow_rays),
          cmocka_unit_test(sunlight_comes_through_the_sky_whatever_is_beyond),
          cmocka_unit_test(the_shadow_key_overrules_the_class))
