#include "set.h"

static const wk_vec3 SPOT = {300, 0, 0};

TEST(effects_start_with_the_next_shot_and_end_by_themselves) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD);
    set_scene(set, 1);
    wk_scenery_add_particles(set->scenery,
                             &(wk_particles){SPOT, .spread = 20, .count = 50, .speed = 100, .life = 2, .size = 4});
    wk_scenery_add_flash(set->scenery, &(wk_flash){SPOT, .radius = 100, .life = 1});
    assert_int_equal(set_scene(set, 50)->billboard_count, 50);
    const wk_scene *scene = set_scene(set, 50.5);
    for (int i = 0; i < 50; i++)
        assert_in_range(scene->billboards[i].center.z, 23, 50);
    assert_int_equal(scene->light_count, 1);
    scene = set_scene(set, 51.5);
    assert_in_range(scene->billboard_count, 10, 40);
    assert_int_equal(scene->light_count, 0);
    assert_int_equal(set_scene(set, 52)->billboard_count, 0);
    set_close(set);
}

TEST(a_tracer_flies_and_a_beam_with_no_life_shows_once) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD);
    wk_scenery_add_beam(set->scenery, &(wk_beam){SPOT, {300, 200, 0}, .width = 2, .life = 1, .length = 40});
    assert_float_equal(set_scene(set, 0)->billboards->center.y, 20, 0.01);
    assert_float_equal(set_scene(set, 0.5)->billboards->center.y, 100, 0.01);
    set_scene(set, 2);
    wk_scenery_add_beam(set->scenery, &(wk_beam){SPOT, {300, 200, 0}, .width = 2});
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->billboard_count, 1);
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->billboard_count, 0);
    set_close(set);
}

TEST(a_flood_of_effects_is_bounded_and_wild_numbers_are_dropped) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD);
    wk_scenery_add_particles(set->scenery,
                             &(wk_particles){SPOT, .count = 9, .speed = NAN, .life = INFINITY, .size = NAN});
    wk_scenery_add_beam(set->scenery, &(wk_beam){{NAN, 0, 0}, SPOT, .width = INFINITY, .life = NAN});
    assert_int_equal(set_scene(set, 0)->billboard_count, 0);
    for (int i = 0; i < 5000; i++) {
        wk_scenery_add_particles(set->scenery, &(wk_particles){SPOT, .count = INT32_MAX, .life = 1, .size = 1});
        wk_scenery_add_flash(set->scenery, &(wk_flash){SPOT, .radius = (float)(i + 1), .life = 1});
    }
    const wk_scene *scene = set_scene(set, 0);
    assert_int_equal(scene->billboard_count, 16384);
    assert_int_equal(scene->light_count, WK_MAX_POINT_LIGHTS);
    assert_true(scene->lights[WK_MAX_POINT_LIGHTS - 1].radius > 1700);
    set_close(set);
}

TEST(effect_entities_show_while_they_are_on) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(env_particles, AHEAD KEY(targetname, "smoke") KEY(rate, "100") KEY(life, "1"))
                      ENTITY(env_beam, AHEAD KEY(targetname, "ray") KEY(end, "300 0 100"))
                          ENTITY(light_dynamic, AHEAD KEY(radius, "77")));
    const wk_scene *scene = set_scene(set, 5184000);
    assert_in_range(scene->billboard_count, 60, 90);
    assert_true(scene->light_count == 1 && scene->lights->radius == 77);
    set_field(set, "smoke", "on", "0");
    scene = set_scene(set, 0);
    assert_true(scene->billboard_count == 1 && scene->billboards->center.z == 50);
    set_field(set, "ray", "on", "0");
    assert_int_equal(set_scene(set, 0)->billboard_count, 0);
    set_close(set);
}

RUN_TESTS(cmocka_unit_test(effects_start_with_the_next_shot_and_end_by_themselves),
          cmocka_unit_test(a_tracer_flies_and_a_beam_with_no_life_shows_once),
          cmocka_unit_test(a_flood_of_effects_is_bounded_and_wild_numbers_are_dropped),
          cmocka_unit_test(effect_entities_show_while_they_are_on))
