// Units, and the checks on what clients tell them.
#include "rig.h"

#define UNITS                                                                     \
    ENTITY(unit, KEY(targetname, "ours") KEY(team, "1") KEY(origin, "100 100 0")) \
    ENTITY(unit, KEY(targetname, "theirs") KEY(team, "2") KEY(origin, "-100 100 0"))

TEST(a_unit_walks_where_it_is_ordered) {
    rig *r = rig_open(nullptr, UNITS);
    assert_ok(rig_send(r, rig_join(r), "order", &rig_find(r, "ours")->id, 1, "goal=100 400 0"), &r->err);
    rig_run(r, 8);
    assert_true(wk_distance(rig_find(r, "ours")->origin, wk_vec(100, 400, 0)) < 24);
    assert_near(rig_find(r, "ours")->angles.yaw, 90, 10);
    rig_close(r);
}

TEST(an_order_must_name_only_the_senders_units) {
    rig *r = rig_open(nullptr, UNITS);
    const wk_id player = rig_join(r), both[] = {rig_find(r, "ours")->id, rig_find(r, "theirs")->id};
    assert_false(rig_send(r, player, "order", both, 2, "goal=0 900 0"));
    assert_contains(r->err.text, "not the sender's");
    assert_false(rig_send(r, player, "order", &player, 1, "goal=0 900 0"));
    assert_false(rig_send(r, player, "order", (wk_id[]){both[0], both[0]}, 2, "goal=0 900 0"));
    assert_false(rig_send(r, player, "order", both, 1, "goal=1e30 0 0"));
    assert_false(wk_sim_receive(r->world, player, "\xff\xff\xff", 3, &r->err));
    rig_run(r, 1);
    assert_near(rig_find(r, "ours")->origin.y, 100, 0);
    assert_near(rig_find(r, "theirs")->origin.y, 100, 0);
    rig_close(r);
}

TEST(a_flood_of_orders_is_limited) {
    rig *r = rig_open(nullptr, UNITS);
    const wk_id player = rig_join(r), unit = rig_find(r, "ours")->id;
    int accepted = 0;
    for (int i = 0; i < 100; i++)
        accepted += rig_send(r, player, "order", &unit, 1, "");
    assert_int_equal(accepted, 20);
    rig_tick(r);
    assert_true(rig_send(r, player, "order", &unit, 1, ""));
    rig_close(r);
}

TEST(a_player_walks_into_a_trigger_that_changes_the_sky) {
    rig *r =
        rig_open(nullptr, ENTITY(env_skybox, KEY(targetname, "sky"))
                              ENTITY(trigger_multiple, KEY(target, "sky") KEY(wait, "5") BOX(200, -50, 0, 201, 50, 99))
                                  ENTITY(building, KEY(origin, "500 0 0")));
    const wk_id player = rig_join(r);
    rig_play(r, player, 0, 1, 0, 0.3f);
    assert_true(wk_get_number(rig_find(r, "sky"), "on"));
    rig_play(r, player, 0, 1, 0, 3);
    assert_false(wk_get_number(rig_find(r, "sky"), "on"));
    assert_in_range((int)wk_get(r->world, player)->origin.x, 300, 500 - 16);
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(a_unit_walks_where_it_is_ordered),
          cmocka_unit_test(an_order_must_name_only_the_senders_units), cmocka_unit_test(a_flood_of_orders_is_limited),
          cmocka_unit_test(a_player_walks_into_a_trigger_that_changes_the_sky))
