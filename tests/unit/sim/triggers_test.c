// Triggers and the entities that pass firings on.
#include "rig.h"

#define AT_START BOX(-64, -64, 0, 64, 64, 128)

static void tally_use(wk_entity *self, const wk_use *) {
    self->frame++;
}
static const wk_class tally_class = {.name = "tally", .use = tally_use};
WK_MOD(&tally_class)

#define TALLY ENTITY(tally, KEY(targetname, "tally"))

static int fired(rig *r) {
    return rig_find(r, "tally")->frame;
}

TEST(trigger_multiple_repeats_and_trigger_once_does_not) {
    rig *r =
        rig_open(&wk_mod_entry, TALLY ENTITY(trigger_multiple, KEY(target, "tally") KEY(wait, "0.5") AT_START)
                                    ENTITY(trigger_once, KEY(target, "tally") KEY(message, "Hello") AT_START)
                                        ENTITY(trigger_multiple, KEY(target, "tally") KEY(spawnflags, "2") AT_START));
    rig_play(r, rig_join(r), 0, 0, 0, 2);
    assert_int_equal(fired(r), 5);
    assert_string_equal(wk_buffer_text(&r->heard), "text Hello -1 0.3 255 255 255 0 2.5 0.5 0\n");
    rig_close(r);
}

TEST(a_relay_can_turn_off_and_trigger_auto_starts_things) {
    rig *r = rig_open(nullptr,
                      ENTITY(light, KEY(targetname, "lamp") KEY(spawnflags, "1"))
                          ENTITY(trigger_auto, KEY(target, "lamp") KEY(delay, "1"))
                              ENTITY(trigger_relay, KEY(targetname, "off") KEY(target, "lamp") KEY(triggerstate, "0")));
    rig_command(r, "fire off");
    rig_run(r, 1);
    assert_false(wk_get_number(rig_find(r, "lamp"), "on"));
    rig_run(r, 0.2f);
    assert_true(wk_get_number(rig_find(r, "lamp"), "on"));
    assert_int_equal(rig_find(r, "lamp")->scope, WK_SCOPE_GLOBAL);
    rig_command(r, "fire off");
    assert_false(wk_get_number(rig_find(r, "lamp"), "on"));
    rig_close(r);
}

TEST(a_counter_fires_once) {
    rig *r = rig_open(&wk_mod_entry,
                      TALLY ENTITY(trigger_counter, KEY(targetname, "count") KEY(target, "tally") KEY(count, "3")));
    for (int i = 1; i <= 6; i++) {
        rig_command(r, "fire count");
        assert_int_equal(fired(r), i >= 3);
    }
    rig_close(r);
}

TEST(a_manager_fires_in_turn_and_can_restart_itself) {
    rig *r = rig_open(
        &wk_mod_entry,
        TALLY ENTITY(multi_manager, KEY(targetname, "plan") KEY(tally, "0") "\"tally#1\" \"0.5\"\n" KEY(plan, "2")));
    rig_command(r, "fire plan");
    rig_command(r, "fire plan");
    assert_int_equal(fired(r), 1);
    rig_run(r, 1);
    assert_int_equal(fired(r), 2);
    rig_run(r, 4);
    assert_int_equal(fired(r), 6);
    assert_string_equal(wk_buffer_text(&r->warnings), "");
    rig_close(r);
}

TEST(a_multisource_unlocks_when_all_its_inputs_are_on) {
    rig *r =
        rig_open(&wk_mod_entry, TALLY ENTITY(multisource, KEY(targetname, "lock"))
                                    ENTITY(trigger_relay, KEY(targetname, "a") KEY(target, "lock"))
                                        ENTITY(multi_manager, KEY(targetname, "b") KEY(lock, "0"))
                                            ENTITY(trigger_once, KEY(target, "tally") KEY(master, "lock") AT_START));
    const wk_id player = rig_join(r);
    rig_command(r, "fire a");
    rig_command(r, "fire a");
    rig_command(r, "fire b");
    rig_play(r, player, 0, 0, 0, 1);
    assert_int_equal(fired(r), 0);
    rig_command(r, "fire a");
    rig_tick(r);
    assert_int_equal(fired(r), 1);
    rig_close(r);
}

TEST(a_hurt_player_dies_and_comes_back) {
    rig *r = rig_open(nullptr, ENTITY(trigger_hurt, KEY(targetname, "acid") KEY(dmg, "40") AT_START));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 0, 0, 1);
    assert_near(wk_get(r->world, player)->health, 60, 0);
    rig_play(r, player, 0, 0, 0, 1.5f);
    assert_near(wk_get(r->world, player)->health, 0, 0);
    rig_command(r, "fire acid");
    rig_play(r, player, 0, 0, 0, 2);
    assert_near(wk_get(r->world, player)->health, 100, 0);
    assert_contains(rig_command(r, "entities player_info"), "\"name\": \"Ada\", \"score\": 0, \"deaths\": 1");
    rig_close(r);
}

TEST(wind_carries_a_player) {
    rig *r = rig_open(nullptr, ENTITY(trigger_push, KEY(angle, "90") KEY(speed, "200") BOX(-64, -64, 0, 64, 900, 128)));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 0, 0, 1.05f);
    assert_near(wk_get(r->world, player)->origin.y, 200, 11);
    rig_close(r);
}

TEST(a_teleport_moves_and_turns_a_player) {
    rig *r = rig_open(nullptr, ENTITY(trigger_teleport, KEY(target, "far") AT_START)
                                   ENTITY(info_teleport_destination,
                                          KEY(targetname, "far") KEY(origin, "900 0 0") KEY(angle, "135")));
    const wk_id player = rig_join(r);
    const uint8_t serial = wk_sim_player(r->world, player)->view_serial;
    rig_tick(r);
    const wk_player_view *view = wk_sim_player(r->world, player);
    assert_near(view->move.origin.x, 900, 0);
    assert_near(view->view.yaw, 135, 0);
    assert_int_equal(view->view_serial, serial + 1);
    assert_string_equal(wk_buffer_text(&r->warnings), "");
    rig_close(r);
}

TEST(a_teleport_loop_is_broken_and_named) {
    rig *r = rig_open(nullptr, ENTITY(trigger_teleport, KEY(target, "far") AT_START)
                                   ENTITY(trigger_teleport, KEY(target, "home") BOX(850, -64, 0, 950, 64, 128))
                                       ENTITY(info_teleport_destination, KEY(targetname, "far") KEY(origin, "900 0 0"))
                                           ENTITY(info_teleport_destination, KEY(targetname, "home")));
    const wk_id player = rig_join(r);
    for (int i = 0; i < 20; i++) {
        rig_play(r, player, 0, 0, 0, RIG_STEP);
        assert_near(wk_get(r->world, player)->origin.x, 900, 0);
    }
    assert_contains(wk_buffer_text(&r->warnings),
                    "broke a teleport loop: line 16 -> \"far\" -> line 28 -> \"home\" -> line 16");
    rig_play(r, player, 0, 1, 0, 0.6f);
    rig_play(r, player, 180, 1, 0, 1);
    assert_true(wk_get(r->world, player)->origin.x < 400);
    rig_close(r);
}

TEST(an_exit_asks_for_the_next_map_by_bare_name) {
    rig *r = rig_open(nullptr, ENTITY(trigger_changelevel, KEY(map, "e1m2") AT_START)
                                   ENTITY(trigger_changelevel,
                                          KEY(targetname, "bad") KEY(map, "../secret") BOX(900, 0, 0, 950, 9, 9)));
    rig_command(r, "fire bad");
    rig_tick(r);
    assert_null(r->result->next_map);
    rig_join(r);
    rig_tick(r);
    assert_string_equal(r->result->next_map, "e1m2");
    rig_close(r);
}

TEST(text_fades_and_sounds_reach_clients) {
    rig *r = rig_open(nullptr, ENTITY(game_text, KEY(targetname, "cue") KEY(message, "Run") KEY(y, "0.8"))
                                   ENTITY(env_fade, KEY(targetname, "cue"))
                                       ENTITY(env_fog, KEY(targetname, "cue") KEY(starton, "0"))
                                           ENTITY(ambient_generic, KEY(targetname, "cue") KEY(message, "a.wav")
                                                                       KEY(spawnflags, "33") KEY(health, "5"))
                                               ENTITY(ambient_generic, KEY(targetname, "hum") KEY(message, "b.wav")));
    rig_run(r, 1);
    rig_command(r, "fire cue");
    rig_tick(r);
    assert_string_equal(wk_buffer_text(&r->heard),
                        "text Run -1 0.8 255 255 255 0.3 3 0.5 1\nsound a.wav 0 0 0 0.5 0 1\n");
    assert_contains(rig_command(r, "entities env_fog"), "\"on\": true, \"toggled\": 1.0");
    assert_contains(rig_command(r, "entities env_fade"), "\"started\": 1.0");
    assert_true(wk_get_number(rig_find(r, "hum"), "playing"));
    rig_close(r);
}

TEST(a_start_obeys_its_master_and_fires_its_target) {
    rig *r = rig_open(&wk_mod_entry,
                      TALLY ENTITY(multisource, KEY(targetname, "lock")) ENTITY(trigger_relay, KEY(target, "lock"))
                          ENTITY(info_player_start, KEY(origin, "200 0 36") KEY(master, "lock"))
                              ENTITY(info_player_start, KEY(origin, "400 0 36") KEY(target, "tally")));
    rig_join(r);
    assert_int_equal(fired(r), 0);
    assert_near(wk_get(r->world, rig_join(r))->origin.x, 400, 0);
    assert_int_equal(fired(r), 1);
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(a_start_obeys_its_master_and_fires_its_target),
          cmocka_unit_test(trigger_multiple_repeats_and_trigger_once_does_not),
          cmocka_unit_test(a_relay_can_turn_off_and_trigger_auto_starts_things), cmocka_unit_test(a_counter_fires_once),
          cmocka_unit_test(a_manager_fires_in_turn_and_can_restart_itself),
          cmocka_unit_test(a_multisource_unlocks_when_all_its_inputs_are_on),
          cmocka_unit_test(a_hurt_player_dies_and_comes_back), cmocka_unit_test(wind_carries_a_player),
          cmocka_unit_test(a_teleport_moves_and_turns_a_player), cmocka_unit_test(a_teleport_loop_is_broken_and_named),
          cmocka_unit_test(an_exit_asks_for_the_next_map_by_bare_name),
          cmocka_unit_test(text_fades_and_sounds_reach_clients))
