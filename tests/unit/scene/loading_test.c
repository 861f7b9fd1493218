#include "base/clock.h"
#include "base/text.h"
#include "set.h"

#include <malloc.h>

#define SLAB(texture)                                                                                              \
    "{\n( 64 0 0 ) ( 64 1 0 ) ( 64 0 1 ) " texture " 0 0 0 1 1\n( 80 0 0 ) ( 80 0 1 ) ( 80 1 0 ) skip 0 0 0 1 1\n" \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) skip 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) skip 0 0 0 1 1\n"              \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) skip 0 0 0 1 1\n( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) skip 0 0 0 1 1\n}\n"

// Draws frames until the condition on `scene` holds.
#define DRAW_UNTIL(set, condition)                                                             \
    for (const int64_t deadline = wk_now() + 120 * WK_SECOND;; wk_sleep(5 * WK_MILLISECOND)) { \
        const wk_scene *scene = set_scene(set, 0);                                             \
        if (condition)                                                                         \
            break;                                                                             \
        assert_true(wk_now() < deadline);                                                      \
    }

static float repeats_across(const wk_scene *scene) {
    const wk_faces_desc *faces = &scene->instances->mesh->faces;
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < faces->corner_count; i++) {
        low = fminf(low, faces->corners[i].u);
        high = fmaxf(high, faces->corners[i].u);
    }
    return high - low;
}

TEST(a_first_frame_does_not_wait_and_reports_what_it_lacks) {
    film_set *set = set_open();
    set_load(set, EMPTY_WORLD ENTITY(prop_model, AHEAD KEY(model, "box.obj")));
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->instance_count, 0);
    assert_true(wk_scenery_status(set->scenery).loaded < wk_scenery_status(set->scenery).total);
    assert_true(wk_scenery_status(set->scenery).share < 0); // A bar that stood at nothing would look stuck.
    assert_int_equal(set_scene(set, 0)->instance_count, 1);
    assert_true(wk_scenery_status(set->scenery).share == 1);
    assert_int_equal(wk_scenery_status(set->scenery).loaded, wk_scenery_status(set->scenery).total);
    set_close(set);
}

TEST(a_saved_texture_shows_with_its_new_size_and_a_missing_one_when_it_appears) {
    film_set *set = set_open();
    set_load(set, ENTITY(worldspawn, SLAB("brick")));
    set_scene(set, 0);
    set_image(set, "textures/brick.png", 32, 32, 1);
    DRAW_UNTIL(set, red_of(scene->instances->materials->diffuse) == 1 && repeats_across(scene) == 2);
    set_image(set, "textures/brick.png", 16, 16, 2);
    DRAW_UNTIL(set, red_of(scene->instances->materials->diffuse) == 2 && repeats_across(scene) == 4);
    set_close(set);
}

TEST(a_broken_save_leaves_the_old_art) {
    film_set *set = set_open();
    set_image(set, "witness.png", 4, 4, 1);
    set_load(set, EMPTY_WORLD ENTITY(env_sprite, AHEAD KEY(model, "dot.png"))
                      ENTITY(env_sprite, AHEAD KEY(model, "witness.png")));
    set_scene(set, 0);
    free(wk_write_scratch(set->folder, "dot.png", "half written"));
    for (uint8_t red = 2; red < 4; red++) {
        set_image(set, "witness.png", 4, 4, red);
        DRAW_UNTIL(set, red_of(scene->billboards[scene->billboard_count - 1].texture) == red);
    }
    assert_int_equal(red_of(set_scene(set, 0)->billboards[0].texture), 200);
    set_close(set);
}

TEST(a_new_level_keeps_the_art_whose_files_are_the_same) {
    film_set *set = set_open();
    const char *map = ENTITY(worldspawn, SLAB("brick")) ENTITY(env_sprite, AHEAD KEY(model, "dot.png"));
    set_image(set, "textures/brick.png", 32, 32, 1);
    set_load(set, map);
    const wk_texture *dot = set_scene(set, 0)->billboards->texture;
    set_image(set, "textures/brick.png", 32, 32, 2);
    set_load(set, map);
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->instance_count, 1);
    const wk_scene *scene = set_scene(set, 0);
    assert_ptr_equal(scene->billboards->texture, dot);
    assert_int_equal(red_of(scene->instances->materials->diffuse), 2);
    set_close(set);
}

TEST(animated_textures_cycle_and_switch_to_their_alternates) {
    film_set *set = set_open();
    set_image(set, "textures/+0sign.png", 16, 16, 1);
    set_image(set, "textures/+1sign.png", 16, 16, 2);
    set_image(set, "textures/+asign.png", 16, 16, 3);
    set_load(set, EMPTY_WORLD ENTITY(func_wall, KEY(targetname, "sign") SLAB("+0SIGN")));
    for (int tenth = 0; tenth < 4; tenth++)
        assert_int_equal(red_of(set_scene(set, tenth * 0.1 + 0.05)->instances->materials->diffuse), 1 + tenth % 2);
    set_field(set, "sign", "frame", "1");
    assert_int_equal(red_of(set_scene(set, 0)->instances->materials->diffuse), 3);
    set_close(set);
}

TEST(textures_stay_within_their_budget) {
    film_set *set = set_open();
    set_option(set, "r_texture_memory=6"); // Room for one.
    set_image(set, "a.png", 512, 512, 1);
    set_image(set, "b.png", 512, 512, 2);
    set_load(set, EMPTY_WORLD ENTITY(env_sprite, AHEAD KEY(targetname, "first") KEY(model, "a.png"))
                      ENTITY(env_sprite, AHEAD KEY(targetname, "second") KEY(model, "dot.png")));
    set_scene(set, 0);
    set_field(set, "first", "model", "dot.png");
    set_scene(set, 0);
    set_field(set, "first", "model", "b.png");
    assert_int_equal(set_scene(set, 0)->billboards[0].texture->levels[0].width, 512);

    set_field(set, "second", "model", "a.png");
    assert_int_equal(wk_scenery_build(set->scenery, &set->shot)->billboard_count, 1);
    const wk_billboard *shrunk = &set_scene(set, 0)->billboards[1];
    assert_true(red_of(shrunk->texture) == 1 && shrunk->texture->levels[0].width < 512 && shrunk->up.z == 256);
    set_close(set);
}

TEST(endless_new_names_take_bounded_memory) {
    film_set *set = set_open();
    wk_scenery_set_level(set->scenery, nullptr, nullptr);
    size_t early = 0;
    for (int frame = 0; frame < 200; frame++) {
        for (int i = 0; i < 1000; i++) {
            char *name = wk_format("%d/%d.png", frame, i);
            assert_null(wk_scenery_model(set->scenery, name));
            free(name);
        }
        wk_scenery_build(set->scenery, &set->shot);
        early = frame < 40 ? WK_MAX(early, mallinfo2().uordblks) : early;
    }
    assert_true(mallinfo2().uordblks <= early + early / 2);
    set_load(set, EMPTY_WORLD);
    set_close(set);
}

RUN_TESTS(cmocka_unit_test(a_first_frame_does_not_wait_and_reports_what_it_lacks),
          cmocka_unit_test(a_saved_texture_shows_with_its_new_size_and_a_missing_one_when_it_appears),
          cmocka_unit_test(a_broken_save_leaves_the_old_art),
          cmocka_unit_test(a_new_level_keeps_the_art_whose_files_are_the_same),
          cmocka_unit_test(animated_textures_cycle_and_switch_to_their_alternates),
          cmocka_unit_test(textures_stay_within_their_budget), cmocka_unit_test(endless_new_names_take_bounded_memory))
