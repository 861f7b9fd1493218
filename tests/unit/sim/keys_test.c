// From a map's text to entities.
#include "rig.h"

typedef struct {
    float speed;
    bool on;
} fan;

static void fan_tick(wk_entity *self, float dt) {
    const fan *f = self->data;
    if (f->on)
        self->angles.yaw += f->speed * dt;
}

static const wk_class fan_class = {
    .name = "prop_fan",
    .size = sizeof(fan),
    .tick = fan_tick,
    .fields = WK_FIELDS(WK_FIELD(fan, speed, WK_KEY, .init = "90", .help = "Degrees per second"),
                        WK_FIELD(fan, on, WK_KEY | WK_NET, .init = "1", .help = "Turning")),
};

typedef struct {
    wk_id partner;
    int limit;
} twin;

static const wk_class twin_class = {
    .name = "twin",
    .size = sizeof(twin),
    .fields = WK_FIELDS(WK_FIELD(twin, partner, WK_KEY), WK_FIELD(twin, limit, WK_SETTING, .init = "3", .max = 9)),
};
WK_MOD(&fan_class, &twin_class)

TEST(keys_and_defaults_fill_fields) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(prop_fan, KEY(targetname, "usual") KEY(speed, ""))
                                         ENTITY(prop_fan, KEY(targetname, "fast") KEY(speed, "1") KEY(SPEED, " 200 "))
                                             ENTITY(prop_fan, KEY(targetname, "off") KEY(on, "0")));
    rig_run(r, 1);
    assert_near(rig_find(r, "usual")->angles.yaw, 90, 0.01);
    assert_near(rig_find(r, "fast")->angles.yaw, 200, 0.01);
    assert_near(rig_find(r, "off")->angles.yaw, 0, 0);
    assert_int_equal(rig_find(r, "usual")->map_line, 16);
    assert_string_equal(wk_buffer_text(&r->warnings), "");
    rig_close(r);
}

TEST(a_fan_still_turns_smoothly_after_sixty_days) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(prop_fan, KEY(targetname, "fan")));
    r->time = 60 * 86400;
    rig_find(r, "fan")->angles.yaw = 90.0f * 60 * 86400;
    rig_tick(r);
    const float before = rig_find(r, "fan")->angles.yaw;
    rig_tick(r);
    assert_near(wk_turn(before, rig_find(r, "fan")->angles.yaw), 4.5, 0.01);
    rig_close(r);
}

TEST(a_bad_value_is_an_error_with_its_line_and_changes_nothing) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(prop_fan, KEY(targetname, "old")));
    assert_false(wk_sim_load_text(r->world, "mill.map", RIG_WORLD ENTITY(prop_fan, KEY(speed, "fast")), &r->err));
    assert_string_equal(r->err.text, "mill.map:18: prop_fan.speed: expected a number, got \"fast\"");
    rig_tick(r);
    assert_non_null(rig_find(r, "old"));
    rig_close(r);
}

TEST(unknown_names_and_wide_values_warn_once) {
    rig *r = rig_open(&wk_mod_entry,
                      ENTITY(prop_fam, "") ENTITY(prop_fam, "") ENTITY(prop_fan, KEY(sped, "1") KEY(_editor, "1"))
                          ENTITY(env_skybox, KEY(targetname, "sky") KEY(renderamt, "300")));
    assert_string_equal(
        wk_buffer_text(&r->warnings),
        "test.map:16: warning: unknown class \"prop_fam\"; did you mean \"prop_fan\"?\n"
        "test.map:24: warning: prop_fan: unknown key \"sped\"; did you mean \"speed\"?\n"
        "test.map:30: warning: env_skybox.renderamt: expected a whole number from 0 to 255, got \"300\"\n");
    assert_int_equal(rig_find(r, "sky")->renderamt, 255);
    rig_close(r);
}

TEST(half_lifes_and_quakes_own_keys_are_known) {
    rig *r =
        rig_open(&wk_mod_entry, ENTITY(func_door_rotating, KEY(renderfx, "0") KEY(locked_sound, "2") KEY(sounds, "1"))
                                    ENTITY(func_wall, KEY(targetname, "glass") KEY(alpha, ".4") KEY(renderfx, "3"))
                                        ENTITY(prop_fan, KEY(sounds, "1")));
    assert_string_equal(wk_buffer_text(&r->warnings),
                        "test.map:26: warning: func_wall: Half-Life's key \"renderfx\" does nothing here\n"
                        "test.map:30: warning: prop_fan: unknown key \"sounds\"\n");
    assert_int_equal(rig_find(r, "glass")->rendermode, WK_RENDER_TEXTURE);
    assert_int_equal(rig_find(r, "glass")->renderamt, 102);
    rig_close(r);
}

TEST(angles_have_three_spellings) {
    rig *r =
        rig_open(nullptr, ENTITY(prop_model, KEY(targetname, "yaw") KEY(angle, "45"))
                              ENTITY(prop_model, KEY(targetname, "up") KEY(angle, "-1"))
                                  ENTITY(prop_model, KEY(targetname, "both") KEY(mangle, "10 20 30") KEY(angle, "5")));
    assert_near(rig_find(r, "yaw")->angles.yaw, 45, 0);
    assert_near(rig_find(r, "up")->angles.pitch, -90, 0);
    assert_near(rig_find(r, "both")->angles.yaw, 20, 0);
    rig_close(r);
}

TEST(a_reference_key_names_an_entity_further_down) {
    rig *r = rig_open(&wk_mod_entry,
                      ENTITY(twin, KEY(targetname, "a") KEY(partner, "b")) ENTITY(twin, KEY(targetname, "b")));
    assert_int_equal(wk_get_id(rig_find(r, "a"), "partner").bits, rig_find(r, "b")->id.bits);
    rig_close(r);
}

TEST(a_setting_field_follows_the_console) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(twin, KEY(targetname, "a")));
    assert_near(wk_get_number(rig_find(r, "a"), "limit"), 3, 0);
    rig_command(r, "limit 7");
    assert_false(wk_console_run(r->console, "limit 10", &r->answer, &r->err));
    rig_tick(r);
    assert_near(wk_get_number(rig_find(r, "a"), "limit"), 7, 0);
    rig_close(r);
}

TEST(the_console_lists_and_fires) {
    rig *r = rig_open(nullptr, ENTITY(env_skybox, KEY(targetname, "sky") KEY(origin, "1 2 3.5")));
    assert_contains(rig_command(r, "entities env_skybox"), "\"on\": true");
    assert_contains(rig_command(r, "entities env_skybox"), "3.5]");
    assert_string_equal(rig_command(r, "fire sky"), "{\"fired\": 1}\n");
    assert_contains(rig_command(r, "entities env_skybox"), "\"on\": false");
    assert_contains(rig_command(r, "entities env_switch"), "env_skybox");
    wk_spawn(r->world, "env_switch", wk_vec(0, 0, 0));
    assert_null(strstr(rig_command(r, "entities env_switch"), "env_skybox"));
    assert_string_equal(rig_command(r, "entities prop_model"), "[]\n");
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(half_lifes_and_quakes_own_keys_are_known),
          cmocka_unit_test(a_fan_still_turns_smoothly_after_sixty_days),
          cmocka_unit_test(keys_and_defaults_fill_fields),
          cmocka_unit_test(a_bad_value_is_an_error_with_its_line_and_changes_nothing),
          cmocka_unit_test(unknown_names_and_wide_values_warn_once), cmocka_unit_test(angles_have_three_spellings),
          cmocka_unit_test(a_reference_key_names_an_entity_further_down),
          cmocka_unit_test(a_setting_field_follows_the_console), cmocka_unit_test(the_console_lists_and_fires))
