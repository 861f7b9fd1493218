// Doors, buttons, lifts, trains and rotors, with a player.
#include "rig.h"

#define DOORWAY BOX(100, -64, 0, 116, 64, 128)
#define SKY ENTITY(env_skybox, KEY(targetname, "sky"))

static wk_entity *only(rig *r, const char *classname) {
    const wk_entities found = wk_find_by_class(r->world, classname);
    assert_int_equal(found.count, 1);
    return found.items[0];
}

static bool sky_is_on(rig *r) {
    return wk_get_number(rig_find(r, "sky"), "on") != 0;
}

TEST(a_door_opens_when_touched_and_closes_after_its_wait) {
    rig *r = rig_open(nullptr, ENTITY(func_door, KEY(angle, "-1") KEY(lip, "8") KEY(wait, "2") DOORWAY));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, 0, 0.8f);
    assert_near(wk_get(r->world, player)->origin.x, 84, 0.1);
    rig_play(r, player, 0, 1, 0, 1.2f);
    assert_true(wk_get(r->world, player)->origin.x > 132);
    assert_near(wk_distance(only(r, "func_door")->origin, wk_vec(0, 0, 120)), 0, 0);
    rig_run(r, 3);
    assert_near(only(r, "func_door")->origin.z, 0, 0);
    assert_contains(wk_buffer_text(&r->heard), "sound sounds/door.wav");
    rig_close(r);
}

TEST(a_named_door_waits_to_be_fired_and_says_why) {
    rig *r =
        rig_open(nullptr, SKY ENTITY(func_door, KEY(targetname, "gate") KEY(target, "sky") KEY(message, "Locked\\nShut")
                                                    KEY(angle, "90") KEY(spawnflags, "32") DOORWAY));
    rig_play(r, rig_join(r), 0, 1, 0, 1);
    assert_near(rig_find(r, "gate")->origin.y, 0, 0);
    assert_contains(wk_buffer_text(&r->heard), "text Locked\nShut");
    rig_command(r, "fire gate");
    rig_run(r, 10);
    assert_near(rig_find(r, "gate")->origin.y, 128, 0);
    assert_false(sky_is_on(r));
    rig_command(r, "fire gate");
    rig_run(r, 2);
    assert_near(rig_find(r, "gate")->origin.y, 0, 0);
    rig_close(r);
}

TEST(the_halves_of_a_door_open_together) {
    rig *r = rig_open(nullptr, ENTITY(func_door, KEY(angle, "90") BOX(100, 40, 0, 116, 104, 128))
                                   ENTITY(func_door, KEY(angle, "270") BOX(100, -24, 0, 116, 40, 128)));
    rig_play(r, rig_join(r), 0, 1, 0, 1.5f);
    WK_FOR (door, wk_find_by_class(r->world, "func_door"))
        assert_near(fabsf(door->origin.y), 64, 0);
    rig_close(r);
}

TEST(a_blocked_door_hurts_and_turns_back) {
    rig *r = rig_open(nullptr, ENTITY(func_door, KEY(targetname, "press") KEY(angle, "-2") KEY(dmg, "7")
                                                     BOX(-64, -64, 100, 64, 64, 200)));
    const wk_id player = rig_join(r);
    rig_command(r, "fire press");
    rig_play(r, player, 0, 0, 0, 2);
    assert_near(wk_get(r->world, player)->health, 93, 0);
    assert_near(wk_get(r->world, player)->origin.z, 0, 0.1);
    assert_near(rig_find(r, "press")->origin.z, 0, 0);
    rig_close(r);
}

TEST(a_door_pushes_a_player_who_has_room) {
    rig *r = rig_open(nullptr, ENTITY(func_door, KEY(targetname, "ram") KEY(angle, "0") KEY(wait, "-1")
                                                     BOX(-240, -64, 0, -40, 64, 99)));
    const wk_id player = rig_join(r);
    rig_command(r, "fire ram");
    rig_play(r, player, 0, 0, 0, 3);
    assert_near(rig_find(r, "ram")->origin.x, 200, 0);
    assert_near(wk_get(r->world, player)->origin.x, 178, 3);
    rig_close(r);
}

TEST(a_rotating_door_swings_away_from_the_player) {
    for (int side = -1; side <= 1; side += 2) {
        rig *r = rig_open(nullptr, ENTITY(func_door_rotating, KEY(wait, "-1") BOX(100, -64, 0, 108, 64, 128)
                                                                  TEXTURED_BOX(96, -72, 0, 112, -56, 128, "origin")));
        const wk_id player = rig_join(r);
        wk_teleport(wk_get(r->world, player), wk_vec(104 + 100 * (float)side, 20, 1), (wk_angles){});
        rig_play(r, player, side < 0 ? 0 : 180, 1, 0, 2.5f);
        assert_near(only(r, "func_door_rotating")->angles.yaw, 90 * side, 0);
        assert_true((wk_get(r->world, player)->origin.x - 104) * (float)side < -50);
        rig_close(r);
    }
}

TEST(the_use_key_presses_a_button_that_comes_back) {
    rig *r = rig_open(nullptr, SKY ENTITY(func_button, KEY(target, "sky") BOX(40, -16, 48, 52, 16, 80)));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, 0, 0.5f);
    assert_true(sky_is_on(r));
    rig_play(r, player, 0, 0, WK_BUTTON_USE, 0.5f);
    assert_false(sky_is_on(r));
    assert_near(only(r, "func_button")->origin.x, 8, 0);
    assert_int_equal(only(r, "func_button")->frame, 1);
    rig_play(r, player, 0, 0, WK_BUTTON_USE, 2);
    assert_false(sky_is_on(r));
    assert_int_equal(only(r, "func_button")->frame, 0);
    rig_close(r);
}

TEST(a_lift_carries_a_player_up_and_waits) {
    rig *r = rig_open(nullptr, ENTITY(func_plat, KEY(height, "300") BOX(40, -100, 292, 240, 100, 308)));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, 0, 0.4f);
    rig_play(r, player, 0, 0, 0, 8);
    assert_near(wk_get(r->world, player)->origin.z, 308, 0.2);
    assert_ptr_equal(wk_ground_entity(wk_get(r->world, player)), only(r, "func_plat"));
    rig_play(r, player, 180, 1, 0, 4);
    assert_near(only(r, "func_plat")->origin.z, -300, 0);
    rig_close(r);
}

TEST(a_train_carries_its_rider_round_its_corners) {
    rig *r = rig_open(
        nullptr, SKY ENTITY(func_train, KEY(targetname, "train") KEY(target, "a") BOX(900, 0, 0, 1028, 128, 16))
                     ENTITY(path_corner, KEY(targetname, "a") KEY(target, "b") KEY(origin, "0 0 100"))
                         ENTITY(path_corner, KEY(targetname, "b") KEY(target, "c") KEY(origin, "200 0 300")
                                                 KEY(wait, "1") KEY(speed, "400"))
                             ENTITY(path_corner, KEY(targetname, "c") KEY(origin, "200 400 100") KEY(message, "sky")));
    const wk_id player = rig_join(r);
    wk_teleport(wk_get(r->world, player), wk_vec(10, 0, 109), (wk_angles){});
    rig_play(r, player, 0, 0, 0, 0.5f);
    rig_command(r, "fire train");
    rig_play(r, player, 0, 0, 0, 4.7f);
    assert_true(sky_is_on(r));
    rig_play(r, player, 0, 0, 0, 0.5f);
    assert_false(sky_is_on(r));
    assert_near(wk_distance(wk_get(r->world, player)->origin, wk_vec(210, 400, 108)), 0, 0.5);
    rig_close(r);
}

TEST(a_rotor_carries_its_rider_and_sleeps_when_off) {
    rig *r = rig_open(nullptr, ENTITY(func_rotating, KEY(targetname, "disc") KEY(speed, "45") KEY(spawnflags, "1")
                                                         BOX(-100, -200, 0, 300, 200, 8)
                                                             TEXTURED_BOX(92, -8, 0, 108, 8, 8, "origin")));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 0, 0, 2);
    assert_near(rig_find(r, "disc")->angles.yaw, 90, 0.01);
    assert_near(wk_distance(wk_get(r->world, player)->origin, wk_vec(100, -100, 8)), 0, 8);
    rig_command(r, "fire disc");
    wk_sim_leave(r->world, player);
    rig_run(r, 1);
    assert_int_equal(r->result->changed_count, 0);
    rig_close(r);
}

TEST(a_breakable_gives_way_to_blows_and_fires) {
    rig *r = rig_open(nullptr,
                      SKY ENTITY(func_breakable, KEY(health, "40") KEY(target, "sky") BOX(40, -64, 0, 48, 64, 128)));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, WK_BUTTON_USE, 0.5f);
    assert_near(only(r, "func_breakable")->health, 15, 0);
    rig_play(r, player, 0, 1, 0, 0.1f);
    rig_play(r, player, 0, 1, WK_BUTTON_USE, 0.5f);
    assert_false(sky_is_on(r));
    assert_true(wk_get(r->world, player)->origin.x > 64);
    rig_close(r);
}

TEST(a_secret_door_steps_aside_and_returns) {
    rig *r = rig_open(nullptr, ENTITY(func_door_secret, KEY(targetname, "panel") KEY(angle, "90") DOORWAY));
    rig_command(r, "fire panel");
    rig_run(r, 5);
    assert_near(wk_distance(rig_find(r, "panel")->origin, wk_vec(16, 128, 0)), 0, 0);
    rig_run(r, 9);
    assert_near(wk_length(rig_find(r, "panel")->origin), 0, 0);
    rig_close(r);
}

TEST(ladders_are_climbed_and_water_is_swum) {
    rig *r = rig_open(nullptr, ENTITY(func_wall, BOX(100, -64, 0, 200, 64, 900))
                                   ENTITY(func_ladder, BOX(92, -32, 0, 100, 32, 900))
                                       ENTITY(func_water, KEY(skin, "-5") BOX(-900, -64, 0, -500, 64, 200))
                                           ENTITY(func_illusionary, BOX(40, -64, 0, 50, 64, 200)));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, 0, 2);
    assert_true(wk_get(r->world, player)->origin.z > 100);
    wk_teleport(wk_get(r->world, player), wk_vec(-700, 0, 50), (wk_angles){});
    rig_play(r, player, 0, 0, 0, 1);
    assert_true(wk_sim_player(r->world, player)->move.flags & WK_PLAYER_SWIMMING);
    assert_near(wk_get(r->world, player)->health, 50, 1);
    rig_close(r);
}

TEST(sound_number_zero_mutes_a_door) {
    rig *r = rig_open(nullptr, ENTITY(func_door, KEY(targetname, "gate") KEY(movesnd, "0") KEY(stopsnd, "4") DOORWAY));
    rig_command(r, "fire gate");
    rig_run(r, 1);
    assert_null(strstr(wk_buffer_text(&r->heard), "door.wav"));
    assert_contains(wk_buffer_text(&r->heard), "door_stop.wav");
    rig_close(r);
}

TEST(quakes_buttons_and_secret_doors_show_their_messages) {
    static const char *const things[] = {ENTITY(func_button, KEY(spawnflags, "256") KEY(message, "Psst") DOORWAY),
                                         ENTITY(func_door_secret, KEY(message, "Psst") DOORWAY)};
    for (size_t i = 0; i < WK_COUNT(things); i++) {
        rig *r = rig_open(nullptr, things[i]);
        rig_play(r, rig_join(r), 0, 1, 0, 1);
        assert_contains(wk_buffer_text(&r->heard), "text Psst");
        rig_close(r);
    }
}

RUN_TESTS(cmocka_unit_test(sound_number_zero_mutes_a_door),
          cmocka_unit_test(quakes_buttons_and_secret_doors_show_their_messages),
          cmocka_unit_test(a_door_opens_when_touched_and_closes_after_its_wait),
          cmocka_unit_test(a_named_door_waits_to_be_fired_and_says_why),
          cmocka_unit_test(the_halves_of_a_door_open_together), cmocka_unit_test(a_blocked_door_hurts_and_turns_back),
          cmocka_unit_test(a_door_pushes_a_player_who_has_room),
          cmocka_unit_test(a_rotating_door_swings_away_from_the_player),
          cmocka_unit_test(the_use_key_presses_a_button_that_comes_back),
          cmocka_unit_test(a_lift_carries_a_player_up_and_waits),
          cmocka_unit_test(a_train_carries_its_rider_round_its_corners),
          cmocka_unit_test(a_rotor_carries_its_rider_and_sleeps_when_off),
          cmocka_unit_test(a_breakable_gives_way_to_blows_and_fires),
          cmocka_unit_test(a_secret_door_steps_aside_and_returns),
          cmocka_unit_test(ladders_are_climbed_and_water_is_swum))
