#include "light/bake.h"
#include "light/lightmaps.h"
#include "studio.h"

#define KEY(key, value) "\"" #key "\" \"" value "\"\n"
#define ENTITY(name, keys) "{\n" KEY(classname, #name) keys "}\n"
#define ABOVE KEY(origin, "0 0 128")

static const wk_vec3 NOON = {1, 1, 1};
// A roof whose east edge is above the origin.
static const wk_box ROOF = {{-512, -512, 64}, {0, 512, 72}};

typedef struct {
    char *cache;
    wk_level *level;
    wk_lightmaps *maps;
} lit_level;

static lit_level light_up(const char *world_keys, const wk_box *box, const char *entities) {
    lit_level lit = {studio_new_cache(), studio_level(world_keys, box, box != nullptr, entities), nullptr};
    lit.maps = studio_bake(lit.level, nullptr);
    return lit;
}

static void put_away(lit_level lit) {
    wk_lightmaps_destroy(lit.maps);
    wk_level_free(lit.level);
    wk_remove_scratch(lit.cache);
}

static int red_at(lit_level lit, float x, float y) {
    return studio_floor_light(lit.level, lit.maps, x, y).r;
}

static int red_under(const char *entities, float x) {
    const lit_level lit = light_up("", nullptr, entities);
    const int red = red_at(lit, x, 0);
    put_away(lit);
    return red;
}

TEST(a_level_with_no_lights_or_with_bake_off_has_no_lightmaps) {
    wk_level *dark =
        studio_level(KEY(_minlight, "50"), nullptr, 0, ENTITY(light, KEY(light, "0")) ENTITY(light_dynamic, ""));
    wk_level *off = studio_level(KEY(_bake, "0"), nullptr, 0, ENTITY(light, ABOVE));
    assert_null(wk_lightmaps_create(dark, nullptr));
    assert_null(wk_lightmaps_create(off, nullptr));
    wk_level_free(dark);
    wk_level_free(off);
}

TEST(quakes_falloffs_give_quakes_values) {
    assert_in_range(red_under(ENTITY(light, ABOVE), 0), 85, 87); // Half of 300 - 128.
    assert_int_equal(red_under(ENTITY(light, ABOVE), 288), 0);
    assert_in_range(red_under(ENTITY(light, ABOVE KEY(wait, "2")), 0), 21, 23);
    assert_in_range(red_under(ENTITY(light, ABOVE KEY(_falloff, "256")), 0), 74, 76);
    assert_in_range(red_under(ENTITY(light, KEY(origin, "0 0 256") KEY(delay, "1")), 0), 74, 76);
    assert_in_range(red_under(ENTITY(light, KEY(origin, "0 0 256") KEY(delay, "2")), 0), 37, 39);
    assert_in_range(red_under(ENTITY(light_fluoro, KEY(origin, "0 0 900") KEY(delay, "3")), 0), 149, 151);
    assert_in_range(red_under(ENTITY(light, ABOVE KEY(delay, "4") KEY(light, "100")) ENTITY(light, ABOVE), 0), 85, 87);
    assert_in_range(red_under(ENTITY(light, ABOVE KEY(light, "-200")) ENTITY(light, ABOVE), 0), 49, 51);
}

TEST(colours_are_read_in_every_spelling) {
    static const char *const spellings[] = {
        ENTITY(light, ABOVE KEY(_color, "255 128 0")), ENTITY(light, ABOVE KEY(color, "1 0.5 0")),
        ENTITY(light, ABOVE KEY(light, "255 128 0 300")), ENTITY(light, ABOVE KEY(_light, "255 128 0 200")),
        ENTITY(light, ABOVE KEY(_light, "200 100 0"))};
    for (size_t i = 0; i < WK_COUNT(spellings); i++) {
        const lit_level lit = light_up("", nullptr, spellings[i]);
        const wk_color light = studio_floor_light(lit.level, lit.maps, 0, 0);
        assert_in_range(light.r, 80, 140);
        assert_in_range(light.g, light.r / 2 - 1, light.r / 2 + 1);
        assert_int_equal(light.b, 0);
        put_away(lit);
    }
}

TEST(spots_light_their_cones_however_they_are_aimed) {
    static const char *const eastwards[] = {
        ENTITY(light, ABOVE KEY(mangle, "0 -45 0")),
        ENTITY(light, ABOVE KEY(target, "mark")) ENTITY(info_null, KEY(targetname, "mark") KEY(origin, "128 0 0")),
        ENTITY(light_spot, ABOVE KEY(_light, "255 255 255 200") KEY(pitch, "-45") KEY(angles, "0 0 0")),
        ENTITY(light_spot, ABOVE KEY(_light, "255 255 255 200") KEY(angles, "-45 0 0"))};
    for (size_t i = 0; i < WK_COUNT(eastwards); i++) {
        assert_true(red_under(eastwards[i], 128) > 40);
        assert_int_equal(red_under(eastwards[i], -128), 0);
    }
}

TEST(shadows_have_soft_edges_that_widen_with_the_sun) {
    int soft_luxels[2] = {};
    for (int wide = 0; wide < 2; wide++) {
        const lit_level lit =
            light_up(wide ? KEY(_sunlight, "200") KEY(_sunlight_penumbra, "60") : KEY(_sunlight, "200"), &ROOF, "");
        assert_int_equal(red_at(lit, -128, 0), 0);
        assert_int_equal(red_at(lit, 128, 0), 100);
        for (int x = -128; x < 128; x += 16)
            soft_luxels[wide] += red_at(lit, (float)x, 0) % 100 != 0;
        put_away(lit);
    }
    assert_in_range(soft_luxels[0], 1, 2);
    assert_true(soft_luxels[1] > soft_luxels[0]);
}

TEST(light_does_not_leak_under_a_thin_wall_off_the_grid) {
    const wk_box wall = {{5, -1024, 0}, {9, 1024, 512}};
    const lit_level lit = light_up("", &wall, ENTITY(light, KEY(origin, "-64 0 64")));
    assert_true(red_at(lit, -16, 0) > 80);
    assert_int_equal(red_at(lit, 12, 0), 0);
    put_away(lit);
}

TEST(the_dome_and_bounces_reach_what_the_lamp_cannot) {
    const lit_level dome = light_up(KEY(_sunlight2, "200"), &ROOF, "");
    assert_in_range(red_at(dome, -48, 0), 5, red_at(dome, 512, 0) / 2);
    put_away(dome);
    const wk_box wall = {{200, -512, 0}, {216, 512, 512}};
    const char *spot = ENTITY(light_spot, ABOVE KEY(_light, "255 255 255 400") KEY(angles, "0 0 0") KEY(_cone2, "30"));
    const lit_level bounced = light_up("", &wall, spot), direct = light_up(KEY(_bounce, "0"), &wall, spot);
    assert_true(red_at(bounced, 64, 0) > 5);
    assert_int_equal(red_at(direct, 64, 0), 0);
    put_away(bounced);
    put_away(direct);
}

TEST(terrain_is_lit_and_casts_shadows) {
    const lit_level lit = light_up(
        "", nullptr,
        ENTITY(env_terrain, KEY(origin, "0 0 8") KEY(heightmap, "ridge") KEY(cellsize, "16") KEY(height, "100"))
            ENTITY(light_environment, KEY(_light, "255 255 255 200") KEY(_diffuse_light, "0") KEY(pitch, "-45")));
    int count = 0;
    const wk_texture_level *page = &wk_lightmaps_pages(lit.maps, &count)[0]->levels[0];
    const wk_color *row = &page->pixels[16 * page->width];
    assert_in_range(row[8].r, 111, 115); // 1.6 * 200 * cos 45, halved.
    assert_int_equal(row[20].r, 0);
    assert_int_equal(row[28].r, row[8].r);
    put_away(lit);
}

TEST(styles_switches_and_daylight_change_the_pages_and_the_probes) {
    const lit_level lit = light_up(KEY(_sunlight, "40"), nullptr,
                                   ENTITY(light, ABOVE KEY(targetname, "lamp") KEY(spawnflags, "1"))
                                       ENTITY(light, KEY(origin, "800 0 128") KEY(pattern, "ma")));
    wk_probe_light probe;
    assert_true(wk_lightmaps_probe(lit.maps, wk_vec(0, 0, 32), &probe));
    const float unlit = wk_lightmaps_lighting(lit.maps, &probe).directed.x;
    assert_int_equal(red_at(lit, 0, 0), 20);
    assert_int_equal(red_at(lit, 800, 0), 106);

    wk_lightmaps_switch(lit.maps, 1, true);
    studio_settle(lit.maps, 0.15, NOON);
    assert_int_equal(red_at(lit, 0, 0), 106);
    assert_int_equal(red_at(lit, 800, 0), 20);
    assert_true(wk_lightmaps_lighting(lit.maps, &probe).directed.x > 4 * unlit);

    studio_settle(lit.maps, 0.15, wk_vec(0.5f, 1, 1));
    assert_int_equal(red_at(lit, 800, 0), 10);
    put_away(lit);
}

TEST(a_probe_faces_its_lamp_and_is_dim_in_shadow) {
    const lit_level lit = light_up("", &ROOF, ENTITY(light, KEY(origin, "100 0 200") KEY(light, "500")));
    wk_probe_light open, shaded;
    wk_lightmaps_probe(lit.maps, wk_vec(200, 0, 100), &open);
    wk_lightmaps_probe(lit.maps, wk_vec(-200, 0, 32), &shaded);
    const wk_lighting light = wk_lightmaps_lighting(lit.maps, &open), shade = wk_lightmaps_lighting(lit.maps, &shaded);
    assert_float_equal(light.direction.x, -0.707f, 0.01f);
    assert_true(light.ambient.x + light.directed.x > 1);
    assert_true(shade.ambient.x + shade.directed.x < 0.1f);
    put_away(lit);
}

TEST(lamps_and_switches_stop_at_their_limits) {
    wk_buffer text = {};
    for (int count = 1; count <= WK_MAX_LAMPS + 1; count++) {
        wk_print(&text, ENTITY(light, ABOVE KEY(targetname, "%d") KEY(spawnflags, "1")), count);
        if (count == WK_MAX_LAYERS - 1 || count == WK_MAX_LAYERS + 1)
            assert_int_equal(red_under(wk_buffer_text(&text), 0) > 0, count > WK_MAX_LAYERS);
    }
    wk_level *level = studio_level("", nullptr, 0, wk_buffer_text(&text));
    wk_lamps lamps = wk_lamps_read(level);
    assert_int_equal(lamps.all.count, WK_MAX_LAMPS);
    wk_lamps_free(&lamps);
    wk_level_free(level);
    wk_buffer_free(&text);
}

RUN_TESTS(cmocka_unit_test(lamps_and_switches_stop_at_their_limits),
          cmocka_unit_test(a_level_with_no_lights_or_with_bake_off_has_no_lightmaps),
          cmocka_unit_test(quakes_falloffs_give_quakes_values), cmocka_unit_test(colours_are_read_in_every_spelling),
          cmocka_unit_test(spots_light_their_cones_however_they_are_aimed),
          cmocka_unit_test(shadows_have_soft_edges_that_widen_with_the_sun),
          cmocka_unit_test(light_does_not_leak_under_a_thin_wall_off_the_grid),
          cmocka_unit_test(the_dome_and_bounces_reach_what_the_lamp_cannot),
          cmocka_unit_test(terrain_is_lit_and_casts_shadows),
          cmocka_unit_test(styles_switches_and_daylight_change_the_pages_and_the_probes),
          cmocka_unit_test(a_probe_faces_its_lamp_and_is_dim_in_shadow))
