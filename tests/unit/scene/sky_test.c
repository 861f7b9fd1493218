#include "set.h"

#define SKY(name, keys) ENTITY(env_skybox, KEY(targetname, name) KEY(skyset, name) keys)

static void toggle(film_set *set, const char *name, const char *on, const char *time) {
    set_field(set, name, "on", on);
    set_field(set, name, "toggled", time);
}

TEST(frames_and_rotation_follow_the_clock) {
    film_set *set = set_open();
    set_sky(set, "storm0", 10);
    set_sky(set, "storm1", 11);
    set_sky(set, "storm2", 12);
    set_load(set, EMPTY_WORLD SKY("storm", KEY(frames, "3") KEY(framerate, "2") KEY(rotation, "10")));
    for (int step = 0; step < 5; step++) {
        const wk_sky_layer *layer = set_scene(set, 5184000 + step * 0.5)->skies;
        assert_int_equal(red_of(layer->faces[WK_SKY_UP]), 10 + step % 3);
        assert_float_equal(layer->rotation.yaw, step * 5, 1e-3);
    }
    set_close(set);
}

TEST(a_cross_fade_lets_nothing_show_through_and_takes_daylight_with_it) {
    film_set *set = set_open();
    set_sky(set, "noon", 1);
    set_sky(set, "dark", 2);
    set_load(set, EMPTY_WORLD SKY("noon", KEY(fade, "4"))
                      SKY("dark", KEY(fade, "4") KEY(starton, "0") KEY(daylight, "0 0 255")));
    assert_int_equal(set_scene(set, 1)->sky_count, 1);
    toggle(set, "noon", "0", "10");
    toggle(set, "dark", "1", "10");
    const wk_scene *scene = set_scene(set, 11);
    assert_int_equal(scene->skies[0].color.a, 255);
    assert_int_equal(scene->skies[1].color.a, 64);
    assert_float_equal(scene->sun.directed.x, 0.75f * scene->sun.directed.z, 0.01);
    scene = set_scene(set, 14);
    assert_int_equal(scene->sky_count, 1);
    assert_int_equal(red_of(scene->skies[0].faces[0]), 2);

    toggle(set, "noon", "1", "20");
    toggle(set, "dark", "0", "20");
    scene = set_scene(set, 21);
    assert_int_equal(scene->skies[0].color.a, 255);
    assert_int_equal(scene->skies[1].color.a, 191);
    set_close(set);
}

TEST(a_sky_that_is_off_is_loaded_after_the_first_frame_and_before_it_is_needed) {
    film_set *set = set_open();
    set_sky(set, "dark", 2);
    set_load(set, EMPTY_WORLD SKY("dark", KEY(starton, "0")));
    assert_true(wk_scenery_wait(set->scenery, &set->shot, WK_WAIT_ASSETS, INT64_MAX));
    wk_scenery_build(set->scenery, &set->shot);
    assert_int_equal(wk_scenery_status(set->scenery).total, 1);
    assert_true(wk_scenery_wait(set->scenery, &set->shot, WK_WAIT_ASSETS, INT64_MAX));
    set_field(set, "dark", "on", "1");
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->sky_count, 1);
    set_close(set);
}

TEST(fog_fades_in_and_a_fade_is_for_its_owner) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(env_fog, KEY(targetname, "fog") KEY(start, "100") KEY(end, "900") KEY(fade, "2"))
                      ENTITY(env_fade, KEY(targetname, "fade") KEY(duration, "2") KEY(holdtime, "1")
                                           KEY(rendercolor, "255 0 0")));
    assert_int_equal(set_scene(set, 1)->fade.a, 0);
    toggle(set, "fog", "1", "10");
    set_field(set, "fade", "started", "10");
    const wk_scene *scene = set_scene(set, 11);
    assert_true(scene->fog.start == 100 && scene->fog.end == 900 && scene->fog.color.a == 127);
    assert_true(scene->fade.r == 255 && scene->fade.a == 127);
    assert_int_equal(set_scene(set, 12.5)->fade.a, 255);
    assert_int_equal(set_scene(set, 13.5)->fade.a, 0);
    set_field(set, "fade", "owner", "99");
    assert_int_equal(set_scene(set, 11)->fade.a, 0);
    set_close(set);
}

RUN_TESTS(cmocka_unit_test(frames_and_rotation_follow_the_clock),
          cmocka_unit_test(a_cross_fade_lets_nothing_show_through_and_takes_daylight_with_it),
          cmocka_unit_test(a_sky_that_is_off_is_loaded_after_the_first_frame_and_before_it_is_needed),
          cmocka_unit_test(fog_fades_in_and_a_fade_is_for_its_owner))
