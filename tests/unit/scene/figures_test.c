#include "set.h"

#define BOX_MODEL KEY(model, "box.obj")
#define TROOPER KEY(model, "models/outpost/trooper.lua")

static void assert_drawn(const wk_scene *scene, int models, int sprites) {
    assert_int_equal(scene->instance_count, models);
    assert_int_equal(scene->billboard_count, sprites);
}

TEST(the_model_mode_chooses_between_models_and_sprites) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(unit, AHEAD BOX_MODEL KEY(sprite, "dot.png")) ENTITY(building, AHEAD BOX_MODEL)
                      ENTITY(building, AHEAD BOX_MODEL KEY(progress, "0.5"))
                          ENTITY(env_sprite, AHEAD KEY(model, "dot.png")));
    assert_drawn(set_scene(set, 0), 1, 3);
    set_option(set, "r_models=all");
    assert_drawn(set_scene(set, 0), 2, 2);
    set_option(set, "r_models=sprites");
    assert_drawn(set_scene(set, 0), 0, 4);
    set_close(set);
}

TEST(an_unfinished_building_is_a_sprite_even_while_units_wait_for_theirs) {
    film_set *set = set_open();
    set_option(set, "r_models=all");
#define TURNED(yaw) ENTITY(unit, AHEAD BOX_MODEL KEY(angle, yaw))
    set_load(set, EMPTY_WORLD TURNED("45") TURNED("90") TURNED("135") TURNED("180")
                      ENTITY(building, AHEAD BOX_MODEL KEY(targetname, "site")));
    assert_drawn(set_scene(set, 0), 5, 0);
    set_option(set, "r_models=buildings");
    set_field(set, "site", "progress", "0.5");
    assert_drawn(wk_scenery_build(set->scenery, &set->shot), 1, 4);
    set_close(set);
}

TEST(a_sprite_made_from_a_model_has_its_size_from_each_side) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(unit, AHEAD BOX_MODEL KEY(targetname, "box") KEY(scale, "10")));
    const wk_billboard *front = set_scene(set, 0)->billboards;
    assert_float_equal(wk_length(front->right), 10, 1);
    assert_float_equal(wk_length(front->up), 30, 2);
    assert_float_equal(front->center.z, 30, 1);
    set_field(set, "box", "angles", "0 90 0");
    assert_float_equal(wk_length(set_scene(set, 0)->billboards->right), 20, 1.5);
    set_close(set);
}

TEST(a_portrait_is_there_once_its_model_has_loaded) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD);
    assert_null(wk_scenery_portrait(set->scenery, "box.obj", (wk_color){}));
    set_scene(set, 0);
    const wk_texture_level *portrait = wk_scenery_portrait(set->scenery, "box.obj", (wk_color){})->levels;
    wk_scenery_build(set->scenery, &set->shot);
    assert_in_range(portrait->height, portrait->width, 128);
    assert_int_equal(portrait->pixels[0].a, 0);
    assert_int_equal(portrait->pixels[portrait->height / 2 * portrait->width + portrait->width / 2].a, 255);
    set_close(set);
}

TEST(a_footprint_scales_a_model_by_area_unless_it_has_a_scale) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(building, AHEAD BOX_MODEL KEY(targetname, "hall") KEY(footprint, "80 40 50")
                                                   KEY(angle, "30")));
    const wk_instance *hall = set_scene(set, 0)->instances;
    assert_float_equal(hall->scale, 20, 0.01);
    assert_float_equal(hall->angles.yaw, 30, 0.01);
    set_field(set, "hall", "scale", "3");
    assert_float_equal(set_scene(set, 0)->instances->scale, 3, 0.01);
    set_close(set);
}

TEST(a_sheet_has_a_column_for_each_heading_and_a_row_for_each_moment) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(unit, AHEAD KEY(targetname, "it") KEY(sprite, "dot.png") KEY(headings, "8")
                                               KEY(frames, "4") KEY(angle, "180")));
    const wk_billboard *facing = set_scene(set, 0)->billboards;
    assert_true(facing->u0 == 0 && facing->v0 == 0);
    assert_float_equal(facing->center.z - facing->up.z, 0, 0.01);
    set_field(set, "it", "angles", "0 90 0"); // Its left is to the eye.
    const wk_billboard *turned = set_scene(set, 0.75)->billboards;
    assert_true(turned->u0 == 0.25f && turned->u1 == 0.375f && turned->v0 == 0.75f);
    set_close(set);
}

static float pose_difference(const wk_skin_matrix *a, const wk_skin_matrix *b, int count) {
    float sum = 0;
    for (int i = 0; i < count * 12; i++)
        sum += fabsf(a[i / 12].m[i % 12 / 4][i % 4] - b[i / 12].m[i % 12 / 4][i % 4]);
    return sum;
}

static wk_skin_matrix *pose_at(film_set *set, double time, int *count) {
    const wk_instance *instance = set_scene(set, time)->instances;
    assert_true((*count = instance->bone_count) > 0);
    return wk_copy(instance->bones, (size_t)*count * sizeof(wk_skin_matrix));
}

TEST(a_sequence_runs_from_its_start_time_and_blends_into_the_next) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(prop_model, KEY(origin, "60 0 0") TROOPER KEY(targetname, "it")));
    assert_null(set_scene(set, 0)->instances->bones);
    int count = 0;
    set_field(set, "it", "sequence", "WALK");
    set_field(set, "it", "animtime", "10");
    wk_skin_matrix *walking = pose_at(set, 10.15, &count);
    set_field(set, "it", "animtime", "5184000");
    wk_skin_matrix *months_later = pose_at(set, 5184000.15, &count);
    set_field(set, "it", "sequence", "idle");
    wk_skin_matrix *changing = pose_at(set, 5184000.151, &count), *idle = pose_at(set, 5184001, &count);
    assert_true(pose_difference(walking, months_later, count) < 0.01f);
    assert_true(pose_difference(walking, changing, count) < pose_difference(walking, idle, count) / 10);
    free(walking);
    free(months_later);
    free(changing);
    free(idle);
    set_close(set);
}

TEST(what_is_invisible_out_of_view_or_the_viewer_is_left_out) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(prop_model, AHEAD BOX_MODEL KEY(targetname, "a"))
                      ENTITY(prop_model, AHEAD BOX_MODEL KEY(targetname, "b"))
                          ENTITY(prop_model, KEY(origin, "-300 0 0") BOX_MODEL)
                              ENTITY(prop_model, KEY(origin, "300 302 0") BOX_MODEL));
    assert_drawn(set_scene(set, 0), 3, 0);
    set_field(set, "a", "invisible", "1");
    set->shot.viewer = wk_find(set->world, "b")->id;
    assert_drawn(set_scene(set, 0), 1, 0);
    set_close(set);
}

TEST(a_glow_keeps_its_size_on_screen) {
    film_set *set = set_open();
    set_load(set,
             EMPTY_WORLD ENTITY(env_sprite, AHEAD KEY(model, "dot.png") KEY(targetname, "it") KEY(rendermode, "3")));
    const wk_billboard near = *set_scene(set, 0)->billboards;
    set_field(set, "it", "origin", "3000 0 0");
    const wk_billboard far = *set_scene(set, 0)->billboards;
    assert_int_equal(far.mode, WK_DRAW_ADDITIVE);
    assert_float_equal(near.up.z / near.center.x, far.up.z / far.center.x, 1e-4);
    set_close(set);
}

RUN_TESTS(cmocka_unit_test(the_model_mode_chooses_between_models_and_sprites),
          cmocka_unit_test(a_sprite_made_from_a_model_has_its_size_from_each_side),
          cmocka_unit_test(a_portrait_is_there_once_its_model_has_loaded),
          cmocka_unit_test(an_unfinished_building_is_a_sprite_even_while_units_wait_for_theirs),
          cmocka_unit_test(a_footprint_scales_a_model_by_area_unless_it_has_a_scale),
          cmocka_unit_test(a_sheet_has_a_column_for_each_heading_and_a_row_for_each_moment),
          cmocka_unit_test(a_sequence_runs_from_its_start_time_and_blends_into_the_next),
          cmocka_unit_test(what_is_invisible_out_of_view_or_the_viewer_is_left_out),
          cmocka_unit_test(a_glow_keeps_its_size_on_screen))
