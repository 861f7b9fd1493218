// The Outpost game, driven by the messages that its client sends.
#include "base/files.h"
#include "base/hash.h"
#include "rig.h"
#include "sim/sim.h"

#define PIECE(kind, name, side, place) ENTITY(outpost_##kind, KEY(targetname, name) KEY(team, side) KEY(origin, place))
#define RULES(keys) ENTITY(outpost_game, KEY(targetname, "game") KEY(stats, "maps/outpost/units.ini") keys)
#define BASES PIECE(hq, "home", "1", "0 600 0") PIECE(hq, "rival", "2", "3000 3000 0")

static int count(rig *r, const char *classname, int team) {
    int found = 0;
    WK_FOR (entity, wk_find_by_class(r->world, classname))
        found += entity->team == team;
    return found;
}

static int minerals(rig *r) {
    return (int)wk_get_number(wk_find_by_class(r->world, "outpost_team").items[0], "minerals");
}

static void tell(rig *r, wk_id player, const wk_entity *to, const char *message, const char *values) {
    assert_ok(rig_send(r, player, message, &to->id, 1, values), &r->err);
    rig_tick(r);
}

TEST(workers_mine_a_field_out_and_move_to_the_next) {
    rig *r = rig_open(nullptr, RULES(KEY(minerals, "0")) BASES PIECE(worker, "worker", "1", "200 600 0")
                                   ENTITY(outpost_minerals, KEY(origin, "500 600 0") KEY(amount, "20"))
                                       ENTITY(outpost_minerals, KEY(origin, "500 900 0") KEY(amount, "10")));
    rig_run(r, 60);
    assert_int_equal(minerals(r), 30);
    assert_int_equal(count(r, "outpost_minerals", 0), 0);
    assert_string_equal(rig_find(r, "worker")->sequence, "idle");
    assert_string_equal(wk_buffer_text(&r->warnings), "");
    rig_close(r);
}

TEST(a_player_builds_trains_and_wins) {
    rig *r =
        rig_open(nullptr, RULES(KEY(minerals, "450") KEY(peace, "9999")) PIECE(hq, "home", "1", "0 600 0")
                              ENTITY(outpost_hq, KEY(team, "2") KEY(origin, "3000 0 0") KEY(health, "300"))
                                  PIECE(trooper, "guard", "2", "2700 0 0") PIECE(worker, "worker", "1", "200 600 0"));
    const wk_id player = rig_join(r);
    tell(r, player, rig_find(r, "worker"), "outpost_build", "type=outpost_barracks;goal=600 0 0");
    const wk_entity *barracks = wk_find_by_class(r->world, "outpost_barracks").items[0];
    tell(r, player, barracks, "outpost_train", "type=outpost_trooper");
    assert_contains(wk_buffer_text(&r->heard), "not finished");
    rig_run(r, 25);
    assert_true(wk_get_number(barracks, "progress") == 1 && barracks->health == wk_get_number(barracks, "max_health"));
    tell(r, player, barracks, "outpost_rally", "goal=2200 0 0");
    for (int i = 0; i < 5; i++)
        tell(r, player, barracks, "outpost_train", "type=outpost_trooper");
    assert_int_equal(minerals(r), 0);
    rig_run(r, 60);
    assert_null(wk_find(r->world, "guard"));
    assert_near(wk_get_number(rig_find(r, "game"), "winner"), 1, 0);
    assert_contains(wk_buffer_text(&r->heard), "Victory");
    rig_close(r);
}

TEST(what_is_refused_costs_nothing) {
    static const char *const cases[][4] = {
        {"worker", "outpost_build", "type=outpost_turret;goal=100 600 0", "cannot build there"},
        {"worker", "outpost_build", "type=outpost_turret;goal=0 0 0", "cannot build there"},
        {"worker", "outpost_build", "type=outpost_turret;goal=9000 0 0", "cannot build there"},
        {"worker", "outpost_build", "type=outpost_hq;goal=900 0 0", "Not enough"},
        {"worker", "outpost_build", "type=outpost_tank;goal=900 0 0", "Only a worker"},
        {"worker", "outpost_build", "type=home;goal=900 0 0", "Only a worker"},
        {"home", "outpost_train", "type=outpost_tank", "cannot be trained"},
        {"home", "outpost_train", "type=outpost_worker", "as many units"},
    };
    rig *r = rig_open(nullptr, RULES(KEY(unit_limit, "1")) BASES PIECE(worker, "worker", "1", "200 600 0"));
    const wk_id player = rig_join(r);
    rig_run(r, 1);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        wk_buffer_truncate(&r->heard, 0);
        tell(r, player, rig_find(r, cases[i][0]), cases[i][1], cases[i][2]);
        assert_contains(wk_buffer_text(&r->heard), cases[i][3]);
    }
    assert_false(rig_send(r, player, "outpost_train", &rig_find(r, "rival")->id, 1, "type=outpost_worker"));
    assert_int_equal(minerals(r), 400);
    rig_close(r);
}

TEST(turrets_defend_but_not_through_walls) {
    rig *r =
        rig_open(nullptr, RULES("") PIECE(turret, "turret", "1", "0 1000 0") PIECE(worker, "exposed", "2", "400 1000 0")
                              PIECE(worker, "covered", "2", "-400 1000 0")
                                  ENTITY(func_group, BOX(-220, 500, 0, -200, 1500, 200)));
    rig_run(r, 10);
    assert_null(wk_find(r->world, "exposed"));
    assert_near(rig_find(r, "covered")->health, 50, 0);
    assert_contains(wk_buffer_text(&r->heard), "outpost_blast");
    rig_close(r);
}

TEST(the_rifle_hurts_enemies_at_its_own_pace) {
    rig *r = rig_open(nullptr, RULES("") BASES PIECE(barracks, "theirs", "2", "500 0 0"));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 0, WK_BUTTON_ATTACK, 2);
    assert_near(rig_find(r, "theirs")->health, 780, 2);
    rig_play(r, player, 90, 0, WK_BUTTON_ATTACK, 2);
    assert_near(rig_find(r, "home")->health, 2500, 0);
    rig_close(r);
}

TEST(the_computer_hunts_down_a_sniper) {
    rig *r = rig_open(nullptr, RULES(KEY(minerals, "0")) PIECE(hq, "home", "1", "-2000 0 0")
                                   PIECE(hq, "rival", "2", "2500 0 0") PIECE(walker, "guard", "2", "2500 400 0"));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 0, WK_BUTTON_ATTACK, 2);
    rig_run(r, 14);
    assert_true(rig_find(r, "rival")->health < 2500);
    assert_true(wk_get(r->world, player)->health < 100);
    rig_close(r);
}

TEST(cancelling_gives_back_what_is_not_lost) {
    rig *r = rig_open(nullptr, RULES("") BASES PIECE(worker, "worker", "1", "200 600 0"));
    const wk_id player = rig_join(r);
    wk_entity *home = rig_find(r, "home");
    for (int i = 0; i < 2; i++)
        tell(r, player, home, "outpost_train", "type=outpost_worker");
    for (int i = 0; i < 3; i++) {
        tell(r, player, home, "outpost_cancel", "");
        assert_int_equal(minerals(r), i == 0 ? 350 : 400);
    }
    for (int harm = 0; harm <= 40; harm += 40) {
        tell(r, player, rig_find(r, "worker"), "outpost_build", "type=outpost_barracks;goal=900 0 0");
        wk_entity *site = wk_find_by_class(r->world, "outpost_barracks").items[0];
        site->health -= (float)harm;
        tell(r, player, site, "outpost_cancel", "");
        assert_int_equal(minerals(r), harm ? 325 : 400);
    }
    rig_run(r, 10);
    assert_int_equal(count(r, "outpost_barracks", 1), 0);
    assert_int_equal(count(r, "outpost_worker", 1), 1);
    rig_close(r);
}

TEST(players_join_together_or_against_each_other) {
    rig *r = rig_open(nullptr, RULES("") BASES ENTITY(info_player_start, KEY(team, "2") KEY(origin, "2500 2500 36")));
    for (int i = 0; i < 2; i++)
        rig_join(r);
    assert_int_equal(count(r, "player", 1), 2);
    rig_command(r, "outpost_versus 1");
    rig_run(r, 10);
    const wk_entity *newcomer = wk_get(r->world, rig_join(r));
    assert_true(newcomer->team == 2 && newcomer->origin.x == 2500);
    rig_close(r);
}

TEST(faults_in_the_statistics_are_named_by_line) {
    char *folder = wk_make_scratch(), *map = wk_format("%s/a.map", folder);
    free(wk_write_scratch(folder, "a.ini", "[outpost_tank]\r\nMax_Health = 7\r\nspeed = fast\r\ncolour = 1\r\n"));
    rig *r = rig_open(nullptr, nullptr);
    const char *text = RIG_WORLD PIECE(tank, "tank", "1", "200 0 0") ENTITY(outpost_game, KEY(stats, "a.ini"));
    assert_ok(wk_sim_load_text(r->world, map, text, &r->err), &r->err);
    assert_near(rig_find(r, "tank")->health, 7, 0);
    assert_contains(wk_buffer_text(&r->warnings), "a.ini:3: warning: speed: expected a number");
    assert_contains(wk_buffer_text(&r->warnings), "a.ini:4: warning: outpost_type has no key \"colour\"");
    rig_close(r);
    free(map);
    wk_remove_scratch(folder);
}

TEST(a_mod_adds_a_kind_and_is_reloaded_while_it_works) {
    static const wk_class drone = {.name = "drone", .extends = "outpost_unit", .mins = {-8, -8, 0}, .maxs = {8, 8, 16}};
    const wk_mod mod = {WK_ABI_VERSION, (const wk_class *const[]){&drone, nullptr}};
    char *folder = wk_make_scratch(), *map = wk_format("%s/a.map", folder);
    free(wk_write_scratch(folder, "a.ini",
                          "[outpost_hq]\ncost = 1\n[drone]\nmaker = outpost_hq\nseconds = 1\ncargo = 9\n"));
    rig *r = rig_open(&mod, nullptr);
    const char *text = RIG_WORLD BASES ENTITY(outpost_game, KEY(stats, "a.ini") KEY(minerals, "0") KEY(unit_limit, "1"))
        ENTITY(outpost_minerals, KEY(origin, "500 600 0") KEY(amount, "18"));
    assert_ok(wk_sim_load_text(r->world, map, text, &r->err), &r->err);
    tell(r, rig_join(r), rig_find(r, "home"), "outpost_train", "type=drone");
    rig_run(r, 3);
    rig_set_mod(r, &mod);
    rig_run(r, 30);
    assert_int_equal(minerals(r), 18);
    rig_close(r);
    free(map);
    wk_remove_scratch(folder);
}

static rig *open_demo(const char *command) {
    rig *r = rig_open(nullptr, nullptr);
    rig_command(r, command);
    assert_ok(wk_sim_load_map(r->world, "maps/outpost.map", &r->err), &r->err);
    assert_string_equal(wk_buffer_text(&r->warnings), "");
    return r;
}

TEST(a_new_player_sees_twenty_units_on_the_move) {
    rig *r = open_demo("sv_seed 1");
    const wk_entity *player = wk_get(r->world, rig_join(r));
    wk_entity before[64];
    size_t seen = 0;
    WK_FOR (unit, wk_find_near(r->world, player->origin, 1500, "outpost_unit"))
        if (fabsf(wk_turn(player->angles.yaw, wk_angles_of(wk_sub(unit->origin, player->origin)).yaw)) < 45 &&
            seen < WK_COUNT(before))
            before[seen++] = *unit;
    rig_run(r, 2);
    int moved = 0;
    for (size_t i = 0; i < seen; i++)
        moved += wk_distance(before[i].origin, wk_get(r->world, before[i].id)->origin) > 32;
    assert_in_range(moved, 20, 64);
    rig_close(r);
}

static const wk_entity *any_of(rig *r, const char *classname) {
    const wk_entities found = wk_find_by_class(r->world, classname);
    return found.count ? found.items[wk_random_int(r->world, 0, (int)found.count - 1)] : nullptr;
}

static void give_random_order(rig *r, wk_id player) {
    static const char *const messages[] = {"order",         "outpost_assault", "outpost_stop",
                                           "outpost_build", "outpost_train",   "outpost_rally"};
    const int which = wk_random_int(r->world, 0, 5);
    const wk_entity *to = any_of(r, which < 4 ? "unit" : "building"), *target = any_of(r, "");
    wk_buffer values = {};
    if (which == 3 || which == 4)
        wk_print(&values, "type=%s;", any_of(r, "outpost_type")->targetname);
    if (which == 0)
        wk_print(&values, "target=%u;", target->id.bits);
    if (which != 2 && which != 4)
        wk_print(&values, "goal=%d %d 100;", wk_random_int(r->world, -4000, 2000),
                 wk_random_int(r->world, -4000, 2000));
    if (which < 2)
        wk_print(&values, "queue=%d;", wk_random_int(r->world, 0, 1));
    wk_buffer_truncate(&values, values.size ? values.size - 1 : 0);
    if (to)
        rig_send(r, player, messages[which], &to->id, 1, wk_buffer_text(&values));
    wk_buffer_free(&values);
}

TEST(no_orders_put_a_unit_in_a_wall_or_a_team_in_debt) {
    rig *r = open_demo("sv_seed 5");
    const wk_id player = rig_join(r);
    for (int round = 0; round < 1500; round++) {
        give_random_order(r, player);
        rig_run(r, 0.15f);
        assert_true(minerals(r) >= 0);
        WK_FOR (unit, wk_find_by_class(r->world, "unit"))
            assert_int_equal(wk_fill_at(wk_sim_level(r->world), wk_add(unit->origin, wk_vec(0, 0, 32))), 0);
    }
    rig_close(r);
}

// A checksum of how the match ended.
static uint64_t play_match(const char *seed) {
    rig *r = open_demo(seed);
    rig_command(r, "outpost_demo 1");
    const wk_entity *game = wk_find_by_class(r->world, "outpost_game").items[0];
    while (wk_get_number(game, "over") == 0) {
        assert_true(r->time < 3600);
        wk_buffer_truncate(&r->heard, 0);
        rig_run(r, 1);
    }
    const int winner = (int)wk_get_number(game, "winner");
    assert_in_range(winner, 1, 2);
    assert_int_equal(count(r, "outpost_hq", 3 - winner), 0);
    assert_true(count(r, "outpost_factory", winner) > 0);
    const char *entities = rig_command(r, "entities");
    const uint64_t checksum = wk_checksum(entities, strlen(entities), 0);
    rig_close(r);
    return checksum;
}

TEST(two_computers_finish_a_seeded_match_the_same_way_each_time) {
    const uint64_t first = play_match("sv_seed 3");
    assert_true(play_match("sv_seed 3") == first);
    assert_true(play_match("sv_seed 4") != first);
}

RUN_TESTS(cmocka_unit_test(workers_mine_a_field_out_and_move_to_the_next),
          cmocka_unit_test(a_player_builds_trains_and_wins), cmocka_unit_test(what_is_refused_costs_nothing),
          cmocka_unit_test(turrets_defend_but_not_through_walls),
          cmocka_unit_test(the_rifle_hurts_enemies_at_its_own_pace), cmocka_unit_test(the_computer_hunts_down_a_sniper),
          cmocka_unit_test(cancelling_gives_back_what_is_not_lost),
          cmocka_unit_test(players_join_together_or_against_each_other),
          cmocka_unit_test(faults_in_the_statistics_are_named_by_line),
          cmocka_unit_test(a_mod_adds_a_kind_and_is_reloaded_while_it_works),
          cmocka_unit_test(a_new_player_sees_twenty_units_on_the_move),
          cmocka_unit_test(no_orders_put_a_unit_in_a_wall_or_a_team_in_debt),
          cmocka_unit_test(two_computers_finish_a_seeded_match_the_same_way_each_time))
